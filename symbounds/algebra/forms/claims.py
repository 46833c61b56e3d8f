"""Claims that a polynomial is not negative, and the proofs of them."""

from dataclasses import dataclass
from typing import NamedTuple

from symbounds.algebra.forms.polynomial import ZERO, Poly


class Claim(NamedTuple):
    """`poly >= 0`, or `poly > 0` if strict."""

    poly: Poly
    strict: bool = False

    def negated(self) -> "Claim":
        return Claim(-self.poly, not self.strict)


@dataclass(frozen=True, eq=False)
class Proof:
    """Why a claim holds.

    `reason` has a `{}` for each of `mentions`. The claim is shown with `smaller` on its left, if
    that is given. `case` holds the further suppositions under which it, and its premises, hold.
    """

    claim: Claim
    reason: str
    premises: tuple["Proof", ...] = ()
    mentions: tuple[Poly, ...] = ()
    smaller: Poly = ZERO
    case: tuple[Claim, ...] = ()


class Sign(NamedTuple):
    """`direction * poly` is not negative, by `proof`."""

    direction: int
    proof: Proof

    @property
    def strict(self) -> bool:
        return self.proof.claim.strict
