"""Ranges far out, where plain interval arithmetic meets infinity times zero.

With t = x on a range that runs to infinity, or t = 1/x on one that runs to zero, each quantity is
held as t^order times a range.
"""

from math import factorial, inf
from typing import NamedTuple

from gmpy2 import mpq

from symbounds.algebra.forms.polynomial import Monomial, Poly, Rational, Unknown, UnknownKind
from symbounds.algebra.forms.ranges import Range, Ranges, logarithm, point

_LOG_ORDER = mpq(1, 16)
_LOG_TURNS = 9_000_000  # beyond e^16, log(t)/t^(1/16) falls
_EXP_TERM = 12


class Growth(NamedTuple):
    order: Rational
    factor: Range


class Tail:
    """Growth in one positive symbol, towards infinity (direction 1) or zero (-1)."""

    def __init__(self, ranges: Ranges, symbol: Unknown, direction: int) -> None:
        self._ranges, self._symbol, self._direction = ranges, symbol, direction
        self._t = ranges.of_atom(symbol).power(direction)

    @property
    def is_far(self) -> bool:
        return bool(self._t.high == inf and self._t.low >= _LOG_TURNS)

    def of(self, poly: Poly) -> Growth:
        terms = [(self._of_monomial(monomial), c) for monomial, c in poly]
        order = max((growth.order for growth, _ in terms), default=0)
        factor = point(mpq(0))
        for growth, coefficient in terms:
            factor = factor.plus(self._lowered(growth, order).times(point(coefficient)))
        return Growth(order, factor)

    def settles(self, poly: Poly, strict: bool) -> bool:
        """Whether `poly` is above zero, judged against the order of each of its terms."""
        terms = [(self._of_monomial(m), self._ranges.of_monomial(m), c) for m, c in poly]
        for order in {0, *(growth.order for growth, _, _ in terms)}:
            factor = point(mpq(0))
            for growth, plain, coefficient in terms:
                both = self._lowered(growth, order).meet(self._lowered(Growth(0, plain), order))
                factor = factor.plus(both.times(point(coefficient)))
            if factor.is_above_zero(strict):
                return True
        return False

    def _lowered(self, growth: Growth, order: Rational) -> Range:
        """The range of the quantity over t^order."""
        gap = growth.order - order
        return growth.factor.times(self._t.power(gap)) if gap else growth.factor

    def _of_monomial(self, monomial: Monomial) -> Growth:
        order, factor = mpq(0), point(mpq(1))
        for atom, exponent in monomial:
            growth = self._of_power(atom, exponent)
            order, factor = order + growth.order, factor.times(growth.factor)
        return Growth(order, factor)

    def _of_power(self, atom: Unknown, exponent: Rational) -> Growth:
        plain = Growth(0, self._ranges.of_monomial(((atom, exponent),)))
        if self._symbol not in atom.symbols or atom.kind is UnknownKind.CALL:
            return plain
        if atom.kind is UnknownKind.SYMBOL:
            return Growth(self._direction * exponent, point(mpq(1)))
        inner = self.of(atom.args[0])
        if atom.kind is UnknownKind.EXP:
            return self._decay(Growth(inner.order, inner.factor.times(point(exponent)))) or plain
        growth = self._logarithm(inner, plain) if atom.kind is UnknownKind.LOG else inner
        if growth is plain or (exponent < 0 and not _is_away_from_zero(growth.factor)):
            return plain
        return Growth(growth.order * exponent, growth.factor.power(exponent))

    def _logarithm(self, inner: Growth, plain: Growth) -> Growth:
        if not inner.factor.low > 0:
            return plain
        if inner.order == 0:
            return Growth(0, logarithm(inner.factor))
        start = point(self._t.low)
        slow = Range(mpq(0), logarithm(start).times(start.power(-_LOG_ORDER)).high, True, False)
        rest = self._lowered(Growth(0, logarithm(inner.factor)), _LOG_ORDER)
        return Growth(_LOG_ORDER, slow.times(point(mpq(inner.order))).plus(rest))

    def _decay(self, exponent: Growth) -> Growth | None:
        """exp(-u) < n!/u^n, for positive u."""
        if exponent.order <= 0 or exponent.factor.high >= 0:
            return None
        most = factorial(_EXP_TERM) / exponent.factor.high**_EXP_TERM
        return Growth(-_EXP_TERM * exponent.order, Range(mpq(0), most))


def _is_away_from_zero(factor: Range) -> bool:
    return bool(factor.low > 0 or factor.high < 0)
