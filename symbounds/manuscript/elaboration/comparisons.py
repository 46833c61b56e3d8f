"""A comparison with 0, and the event that it holds."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import sympy
from sympy import Expr
from sympy.core.relational import Relational

from symbounds.latex.read.lowering import RELATIONS
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    INFINITY,
    Atom,
    Head,
    factors,
    is_event,
)

Sign = Literal["=", ">=", ">", "!="]


class ZeroComparison(NamedTuple):
    """`gap` is equal to, at least, above or different from 0."""

    gap: Expr
    sign: Sign

    @property
    def relation(self) -> Relational:
        return RELATIONS.get(self.sign, sympy.Ne)(self.gap, 0, evaluate=False)

    @property
    def negation(self) -> "ZeroComparison":
        opposite: dict[Sign, Sign] = {"=": "!=", "!=": "=", ">=": ">", ">": ">="}
        return ZeroComparison(-self.gap, opposite[self.sign])

    @property
    def event(self) -> Expr:
        if self.sign in ("=", "!="):
            zero = Atom(Head.ZERO, "", (self.gap,))
            return zero if self.sign == "=" else 1 - zero
        return Atom(Head.AT_MOST if self.sign == ">=" else Head.BELOW, "", (-self.gap,))

    @property
    def truth(self) -> bool | None:
        """Whether it holds, if its gap is a rational number."""
        if not self.gap.is_Rational:
            return None
        above, zero = self.gap.p > 0, self.gap.p == 0
        return bool({"=": zero, "!=": not zero, ">=": above or zero, ">": above}[self.sign])


def compared(left: Expr, sign: str, right: Expr) -> ZeroComparison:
    """`left sign right`, for any of =, !=, <, <=, > and >=."""
    if sign in ("<", "<="):
        return ZeroComparison(right - left, ">" if sign == "<" else ">=")
    signs: dict[str, Sign] = {"=": "=", "!=": "!=", ">": ">", ">=": ">="}
    return ZeroComparison(left - right, signs[sign])


def conditions(event: Expr) -> Iterator[ZeroComparison]:
    """What holds wherever an event does."""
    for part in factors(event):
        if isinstance(part, Atom) and part.is_a(Head.BETWEEN):
            index, first, last = part.parts
            yield from [ZeroComparison(index - first, ">=")] * (first != -INFINITY)
            yield from [ZeroComparison(last - index, ">=")] * (last != INFINITY)
        elif own := comparison_of(part):
            yield own
        elif own := comparison_of(1 - part):
            yield own.negation
        elif is_event(part) and part != ANYWHERE:
            yield ZeroComparison(part - 1, "=")


def comparison_of(event: Expr) -> ZeroComparison | None:
    """The comparison of which this is the indicator, if any."""
    signs: dict[Head, Sign] = {Head.AT_MOST: ">=", Head.BELOW: ">", Head.ZERO: "="}
    if isinstance(event, Atom) and event.head in signs:
        return ZeroComparison(-event.body, signs[event.head])
    return None


def holding(predicate: str, *parts: Expr) -> ZeroComparison:
    """That one of the predicates in `writing.PREDICATES` is true of its parts."""
    return ZeroComparison(Atom(Head.HOLDS, predicate, parts) - 1, "=")
