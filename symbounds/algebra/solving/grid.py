"""The values that a search may try for one parameter: whole numbers, or decimals of one length."""

import decimal
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import sympy
from gmpy2 import mpq

from symbounds.core.plain import plain
from symbounds.intervals import Interval, enclose
from symbounds.intervals.exactness import MAX_MAGNITUDE
from symbounds.intervals.typed_numbers import scaled

MOST_DIGITS = 1000
"""The most significant digits that a search can be asked for."""

WHOLE_DIGITS = 300
"""Every whole number of up to this many digits can be tried. Longer ones are rounded like reals."""

_SHORT_EXPONENT = 1000


@dataclass(frozen=True, slots=True)
class Point:
    """A value of the parameter: `number` exactly, and `near` for order. It may be an open end."""

    near: Decimal
    number: Any
    included: bool = True
    is_decimal: bool = True

    def text(self) -> str:
        """The exact value, as a decimal where it is one."""
        if not self.is_decimal:
            return plain(self.number)
        near = _context(len(self.near.as_tuple().digits) + 1).normalize(self.near)
        return format(near, "f" if -7 < near.adjusted() < WHOLE_DIGITS else "e").replace("e+", "e")

    @property
    def exact(self) -> sympy.Expr:
        if isinstance(self.number, sympy.Expr):
            return self.number
        return sympy.Rational(int(self.number.numerator), int(self.number.denominator))

    @property
    def is_remote(self) -> bool:
        return abs(self.near.adjusted()) > WHOLE_DIGITS

    @property
    def bits(self) -> int:
        """A precision that tells this point from its neighbours."""
        return (len(self.near.as_tuple().digits) // 12 + 2) * 64 if self.is_decimal else 192


LEFT_END = Point(Decimal("-Infinity"), -sympy.oo, included=False)
RIGHT_END = Point(Decimal("Infinity"), sympy.oo, included=False)


def span(a: Point, b: Point) -> Interval:
    return Interval(a.number, b.number) if a.near <= b.near else Interval(b.number, a.number)


def point_at(near: Decimal) -> Point:
    if abs(near.adjusted()) < _SHORT_EXPONENT:
        return Point(near, mpq(*near.as_integer_ratio()))
    sign, digits, exponent = near.as_tuple()
    return Point(near, scaled(int(Decimal((sign, digits, 0))), 10, int(exponent)))


def _context(digits: int) -> decimal.Context:
    return decimal.Context(digits, decimal.ROUND_HALF_EVEN, decimal.MIN_EMIN, decimal.MAX_EMAX)


class Grid:
    """Points between 10^-(10^8) and 10^(10^8) in size, and zero."""

    def __init__(self, digits: int, *, whole: bool) -> None:
        self.digits = digits
        self.whole = whole
        self._short = _context(digits)
        self.wide = _context(max(digits, WHOLE_DIGITS if whole else 0) + 20)

    def end(self, number: sympy.Expr, *, is_lower: bool, included: bool) -> Point:
        """An end of the range, which need not be on the grid."""
        enclosure = enclose(number, {}, self.wide.prec)
        near = self.wide.normalize(enclosure.upper if is_lower else enclosure.lower)
        return Point(near, number, included, enclosure.lower == enclosure.upper)

    def between(self, a: Point, b: Point) -> Point | None:
        """A point that splits the stretch evenly, in orders of magnitude if it spans several."""
        low, high = sorted((a.near, b.near))
        return self.snapped(self._middle(low, high), a, b)

    def snapped(self, guess: Decimal, a: Point, b: Point) -> Point | None:
        """The point nearest to the guess strictly between a and b, if there is one."""
        low, high = sorted((a.near, b.near))
        near = self.rounded(guess)
        if near <= low:
            near = self._next(low)
        elif near >= high:
            near = self._next(high.copy_negate()).copy_negate()
        in_range = not near or (near.is_finite() and abs(near.adjusted()) <= MAX_MAGNITUDE)
        return point_at(self.wide.normalize(near)) if in_range and low < near < high else None

    def _middle(self, low: Decimal, high: Decimal) -> Decimal:
        if low < 0 < high:
            return Decimal(0)
        if low < 0:
            return self._middle(high.copy_negate(), low.copy_negate()).copy_negate()
        if low < 1 < high and (not low or high.is_infinite()):
            return Decimal(1)
        if high.is_infinite():
            return _power_of_ten(2 * low.adjusted() + 1, low)
        if not low:
            return _power_of_ten(2 * high.adjusted() - 1, high)
        if high.adjusted() - low.adjusted() > 1:
            return Decimal((0, (1,), (low.adjusted() + high.adjusted()) // 2))
        return self.wide.divide(self.wide.add(low, high), 2)

    def _counts_by_one(self, near: Decimal) -> bool:
        return self.whole and near.is_finite() and near.adjusted() < WHOLE_DIGITS

    def rounded(self, near: Decimal) -> Decimal:
        if self._counts_by_one(near):
            return near.to_integral_value(decimal.ROUND_HALF_EVEN)
        return self._short.plus(near)

    def _next(self, near: Decimal) -> Decimal:
        if self._counts_by_one(near):
            return self.wide.add(near.to_integral_value(decimal.ROUND_FLOOR), 1)
        return self._short.next_plus(near)

    def are_neighbours(self, a: Point, b: Point) -> bool:
        """Whether the parameter can take no value between two points."""
        if not (self._counts_by_one(a.near) and self._counts_by_one(b.near)):
            return False
        return self.wide.subtract(a.near, b.near).copy_abs() <= 1


def _power_of_ten(exponent: int, last: Decimal) -> Decimal:
    """The next stop on the way to 0 or infinity; off the grid if the last was its edge."""
    if abs(last.adjusted()) < MAX_MAGNITUDE:
        exponent = max(-MAX_MAGNITUDE, min(exponent, MAX_MAGNITUDE))
    return Decimal((0, (1,), exponent))
