"""Claims that a polynomial is not negative, and the proofs of them."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from symbounds.algebra.forms.polynomial import ZERO, Poly


class SignClaim(NamedTuple):
    """`poly >= 0`, or `poly > 0` if strict."""

    poly: Poly
    strict: bool = False

    def negated(self) -> "SignClaim":
        return SignClaim(-self.poly, not self.strict)


class ProverRule(Enum):
    """The kinds of step. Beside each is what a proof of that kind has as its `terms`."""

    GIVEN = "given"
    RANGES = "ranges"
    DEFINED = "defined"  # the claim holds because a root or a divisor is defined
    NUMBER = "number"
    BOXES = "boxes"  # in one symbol, the lowest and the highest point at which its range was cut
    SUM = "sum"  # a multiplier for each of the last premises; ranges settle what is left over
    CONTRADICTION = "contradiction"  # the same, where the premises add up to a false claim
    FACTORS = "factors"
    MEANS = "means"  # a, m and b, where m^2 = 4 a b
    POWERS = "powers"  # the smaller side, and the power
    SUBADDITIVITY = "subadditivity"  # the smaller side, and the parts of the larger
    CONCAVITY = "concavity"  # the larger side, the parts of the smaller, and their weights
    LOGARITHMS = "logarithms"  # the logarithms of the smaller side and of the larger
    EXPONENTIALS = "exponentials"  # the smaller side and the larger, up to a positive factor
    LEMMA = "lemma"  # its arguments
    MONOTONE = "monotone"  # the function's smaller value and its larger
    VALUE = "value"  # a symbol, and the only value that it can take
    CASES = "cases"  # what is not negative in one case, and not positive in the other
    CASE = "case"  # the symbol about which the case says more
    DERIVATIVE = "derivative"  # a symbol, where it starts, and 1 or -1 for the way that it moves
    REWRITING = "rewriting"


@dataclass(frozen=True, eq=False)
class Proof:
    """Why a claim holds.

    `reason` has a `{}` for each of `mentions`. The claim is shown with `smaller` on its left, if
    that is given. `case` holds the further suppositions under which it, and its premises, hold.
    `rule`, `terms` and the name of a stock `lemma` are what a checker needs to repeat the step.
    """

    claim: SignClaim
    rule: ProverRule
    reason: str
    premises: tuple["Proof", ...] = ()
    mentions: tuple[Poly, ...] = ()
    smaller: Poly = ZERO
    case: tuple[SignClaim, ...] = ()
    terms: tuple[Poly, ...] = ()
    lemma: str = ""


class Sign(NamedTuple):
    """`direction * poly` is not negative, by `proof`."""

    direction: int
    proof: Proof

    @property
    def strict(self) -> bool:
        return self.proof.claim.strict
