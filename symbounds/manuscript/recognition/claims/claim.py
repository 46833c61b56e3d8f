"""One link of a chain as a claim: a subject, a bound on it, and the chance that this fails.

Tails, complements, confidence bounds and sample sizes all come to this one form.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import sympy

from symbounds.manuscript.recognition.claims.inversion import Inverse
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, Subject, by_name

AT_MOST, AT_LEAST = ("<=", "<"), (">=", ">")


class ClaimShape(Enum):
    """How the author wrote the claim."""

    TAIL = auto()
    COMPLEMENT = auto()
    CONFIDENCE = auto()
    SURE = auto()
    EQUALITY = auto()
    SIZE = auto()


class FreeRate(NamedTuple):
    """A bound as it is `written`, and at the `best` value of its free `rate`.

    If it `is_claimed` for every rate, the best one is as much the author's as any other.
    """

    rate: sympy.Symbol
    written: sympy.Expr
    best: sympy.Expr
    is_claimed: bool


@dataclass(frozen=True)
class Claim:
    """`subject <= value`, except with probability `failure`.

    A `backwards` claim has its sign the wrong way round, within its event or `outside` it.
    `quantified` holds the parameters that
    range inside the probability, and a sample-size claim gives the `size` for an `accuracy`.
    `left` is the smaller side as the author arranged it. A claim about so many `copies` at once is
    kept as the claim about one of them, with its share of the failure probability. An
    `uncounted` index ranges inside the probability over values that we cannot count. `slip`
    says what is the wrong way round, if that is no sign. `change` has the author's symbols that
    were replaced, so as to give the threshold a name. The copies of a claim that `is_over_time`
    are the beginnings of one sum.
    """

    shape: ClaimShape
    subject: Subject
    value: sympy.Expr
    failure: sympy.Expr | None = None
    backwards: bool = False
    quantified: frozenset[sympy.Symbol] = frozenset()
    size: sympy.Symbol | None = None
    accuracy: sympy.Expr | None = None
    inverse: Inverse | None = None
    left: sympy.Expr | None = None
    outside: bool = False
    notes: tuple[str, ...] = ()
    copies: sympy.Expr = sympy.S.One
    uncounted: str = ""
    is_level_guessed: bool = False
    slip: str = ""
    is_strict: bool = False
    change: tuple[tuple[sympy.Symbol, sympy.Expr], ...] = ()
    is_over_time: bool = False
    free_rate: FreeRate | None = None

    @property
    def has_event(self) -> bool:
        return self.shape in (ClaimShape.TAIL, ClaimShape.COMPLEMENT)

    @property
    def expressions(self) -> tuple[sympy.Expr, ...]:
        parts = (
            self.value,
            self.failure,
            self.size,
            self.accuracy,
            self.left,
            self.copies,
            *(self.inverse or ()),
            self.free_rate and self.free_rate.written,
        )
        return tuple(part for part in parts if part is not None)

    @property
    def is_open(self) -> bool:
        """Whether this is a goal, with the threshold and the failure probability both free."""
        parts = (self.value.xreplace(dict.fromkeys(self.symbols - self.unknowns, 1)), self.failure)
        bare = all(part is not None and sympy.S(part).as_coeff_Mul()[1].is_Symbol for part in parts)
        return bare and len(self.unknowns) == 2

    @property
    def unknowns(self) -> frozenset[sympy.Symbol]:
        """Its symbols, but for the mean of which its threshold may be a share."""
        true = self.subject.true if self.subject.kind == "gap" else None
        return self.symbols - {true.symbol} if true else self.symbols

    @property
    def symbols(self) -> frozenset[sympy.Symbol]:
        return frozenset(
            self.value.free_symbols
            | (self.value if self.failure is None else self.failure).free_symbols
        )


def atoms_in(expr: sympy.Expr, setting: Setting) -> list[BoundAtom]:
    atoms = setting.reader.atoms
    return [atoms[symbol] for symbol in by_name(expr.free_symbols) if symbol in atoms]


def both_sides(subject: Subject) -> Subject:
    modulus = sympy.Abs(subject.expr, evaluate=False)
    return replace(subject, expr=modulus, two_sided=True, signed=subject.expr)
