"""Ranges whose ends may be open or infinite, which is what deciding a strict sign takes."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import inf, isqrt
from typing import Any, NamedTuple

import gmpy2
import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.polynomial import (
    Monomial,
    Poly,
    Rational,
    Unknown,
    UnknownKind,
    height,
)
from symbounds.core.errors import SymboundsError
from symbounds.intervals import Interval, compiled
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse

_BITS = 96
_MOST_BITS = 3000
_HUGE = mpq(2) ** _MOST_BITS
_DOWN = gmpy2.context(precision=_BITS, round=gmpy2.RoundDown)
_UP = gmpy2.context(precision=_BITS, round=gmpy2.RoundUp)


class Range(NamedTuple):
    """The reals between two rationals. An infinite end is the float `inf`, and is open."""

    low: Rational = -inf
    high: Rational = inf
    low_open: bool = True
    high_open: bool = True

    @property
    def is_empty(self) -> bool:
        touching = self.low == self.high and (self.low_open or self.high_open)
        return bool(self.low > self.high or touching)

    def is_above_zero(self, strict: bool) -> bool:
        return bool(self.low > 0 or (self.low == 0 and (self.low_open or not strict)))

    def sign(self, strict: bool = False) -> int:
        """1 or -1 if the range keeps to that side of zero, or else 0."""
        return 1 if self.is_above_zero(strict) else -1 if (-self).is_above_zero(strict) else 0

    def holds(self, value: Rational) -> bool:
        return not self.meet(point(value)).is_empty

    def meet(self, other: "Range") -> "Range":
        low, low_open = max((self.low, self.low_open), (other.low, other.low_open))
        high, closed = min((self.high, not self.high_open), (other.high, not other.high_open))
        return Range(low, high, low_open, not closed)

    def whole(self) -> "Range":
        """The least range that holds the same integers."""
        low, high = self.low, self.high
        if low != -inf:
            low = mpq(low // 1 + 1 if self.low_open else -(-low // 1))
        if high != inf:
            high = mpq(-(-high // 1) - 1 if self.high_open else high // 1)
        return closed(low, high)

    def __neg__(self) -> "Range":
        return Range(-self.high, -self.low, self.high_open, self.low_open)

    def plus(self, other: "Range") -> "Range":
        return Range(
            -inf if self.low == -inf or other.low == -inf else self.low + other.low,
            inf if self.high == inf or other.high == inf else self.high + other.high,
            self.low_open or other.low_open,
            self.high_open or other.high_open,
        )

    def times(self, other: "Range") -> "Range":
        lows = (self.low, self.low_open), (other.low, other.low_open)
        highs = (self.high, self.high_open), (other.high, other.high_open)
        if self.low >= 0 and other.low >= 0:
            (low, low_open), (high, high_open) = _corner(*lows), _corner(*highs)
            return Range(low, high, low_open, high_open)
        corners = [_corner(a, b) for a in (lows[0], highs[0]) for b in (lows[1], highs[1])]
        low, low_open = min(corners)
        high, reached = max((value, not is_open) for value, is_open in corners)
        return Range(low, high, low_open, not reached)

    def power(self, exponent: Rational) -> "Range":
        """The range of the power, over the part of this range where it is defined."""
        if exponent == 1:
            return self
        if exponent.denominator != 1:
            return _positive_power(self.meet(NOT_NEGATIVE), exponent)
        if exponent % 2 == 0:
            return _positive_power(self.size(), exponent)
        if self.low >= 0:
            return _positive_power(self, exponent)
        return -_positive_power(-self, exponent) if self.high <= 0 else _odd_power(self, exponent)

    def size(self) -> "Range":
        if self.sign():
            return self if self.low >= 0 else -self
        high, reached = max((self.high, not self.high_open), (-self.low, not self.low_open))
        return Range(mpq(0), high, False, not reached)


def closed(low: Rational, high: Rational) -> Range:
    return Range(low, high, low == -inf, high == inf)


def point(value: Rational) -> Range:
    return Range(value, value, False, False)


REALS = Range()
NOT_NEGATIVE = closed(mpq(0), inf)
POSITIVE = Range(mpq(0), inf)
_UNIT = closed(mpq(0), mpq(1))


def _corner(first: tuple[Rational, bool], second: tuple[Rational, bool]) -> tuple[Rational, bool]:
    (a, a_open), (b, b_open) = first, second
    if a == 0 or b == 0:
        return mpq(0), (a != 0 or a_open) and (b != 0 or b_open)
    if isinstance(a, float) or isinstance(b, float):
        return (inf if (a > 0) == (b > 0) else -inf), True
    return a * b, a_open or b_open


def _rounded(function: Callable[[Any, Any], Any], value: Rational, context: Any) -> Rational:
    """An increasing function at `value`, rounded the context's way to a rational of modest size."""
    return _modest(function(context, gmpy2.mpfr(value, _BITS, context)), context)


def _modest(result: Any, context: Any) -> Rational:
    if result > 0 and gmpy2.is_finite(result) and gmpy2.get_exp(result) < -_MOST_BITS:
        return 1 / _HUGE if context is _UP else mpq(0)
    if result > _HUGE:
        return inf if context is _UP else _HUGE
    return -inf if result == -inf else mpq(result)


def _image(function: Callable[[Any, Any], Any], over: Range) -> Range:
    """The range of a strictly increasing function."""
    low, high = _rounded(function, over.low, _DOWN), _rounded(function, over.high, _UP)
    return Range(low, high, over.low_open or low == -inf, over.high_open or high == inf)


def _positive_power(base: Range, exponent: Rational) -> Range:
    if base.is_empty or (exponent < 0 and base.high == 0):
        return NOT_NEGATIVE
    if exponent < 0:
        low = mpq(0) if base.high == inf else 1 / base.high
        high = inf if base.low == 0 else 1 / base.low
        base, exponent = Range(low, high, base.high_open, base.low_open or high == inf), -exponent
    above, below = int(exponent.numerator), int(exponent.denominator)
    bits = above * max(height(base.low), 1 if base.high == inf else height(base.high))
    if below == 1 and bits <= _MOST_BITS:
        high = inf if base.high == inf else base.high**above
        return Range(base.low**above, high, base.low_open, base.high_open)
    if max(above, below) >= 2**31:
        return POSITIVE if base.is_above_zero(True) else NOT_NEGATIVE
    image = _image(lambda context, x: context.pow(context.rootn(x, below), above), base)
    return image.meet(POSITIVE) if base.is_above_zero(True) else image


def _odd_power(base: Range, exponent: Rational) -> Range:
    if exponent < 0:
        return REALS
    below = _positive_power((-base).meet(NOT_NEGATIVE), exponent)
    above = _positive_power(base.meet(NOT_NEGATIVE), exponent)
    return Range(-below.high, above.high, below.high_open, above.high_open)


def logarithm(over: Range) -> Range:
    positive = over.meet(POSITIVE)
    return REALS if positive.is_empty else _image(lambda context, x: context.log(x), positive)


def exponential(over: Range) -> Range:
    return _image(lambda context, x: context.exp(x), over).meet(POSITIVE)


def _floor(over: Range) -> Range:
    low = -inf if over.low == -inf else mpq(over.low // 1)
    return Range(low, over.high, low == -inf, over.high_open).whole()


def _maximum(*ranges: Range) -> Range:
    low, low_open = max((each.low, each.low_open) for each in ranges)
    high, reached = max((each.high, not each.high_open) for each in ranges)
    return Range(low, high, low_open, not reached)


def _power_call(base: Range, _exponent: Range) -> Range:
    return NOT_NEGATIVE if base.low >= 0 else REALS


CALLS: dict[Any, Callable[..., Range]] = {
    sympy.Abs: Range.size,
    sympy.floor: _floor,
    sympy.ceiling: lambda over: -_floor(-over),
    sympy.Max: _maximum,
    sympy.Min: lambda *ranges: -_maximum(*(-each for each in ranges)),
    sympy.Pow: _power_call,
    sympy.binomial: lambda *_: NOT_NEGATIVE,
    sympy.factorial: lambda _: closed(mpq(1), inf),
    BinomialSum: lambda *_: closed(mpq(1), inf),
    BernoulliKL: lambda *_: NOT_NEGATIVE,
    KLInverse: lambda q, _: _UNIT.meet(Range(q.low, inf, q.low_open)),
    BinomialInverse: lambda *_: _UNIT,
}


_ENCLOSED = (KLInverse, BernoulliKL, BinomialInverse, BinomialSum, sympy.binomial, sympy.factorial)
SLOTS = tuple(sympy.Symbol(f"argument{index}") for index in range(3))
# The work grows with the number of terms in a binomial sum, and hardly with anything else.
_TERMS = {BinomialInverse: 0, BinomialSum: 1}
_MOST_TERMS = 10**6


def largest_arguments(function: Any) -> tuple[int, ...]:
    """Up to which size of each argument a special function is evaluated."""
    return tuple(
        _MOST_TERMS if _TERMS.get(function) == index else 10**30 for index in range(len(SLOTS))
    )


@lru_cache(maxsize=4096)
def _enclosed(function: Any, args: tuple[Range, ...]) -> Range:
    """What interval arithmetic says of a special function. Large arguments would take it long."""
    if function not in _ENCLOSED or any(arg.low < 0 or arg.is_empty for arg in args):
        return REALS
    box = {
        slot: Interval(min(arg.low, most), arg.high if arg.high <= most else inf)
        for slot, arg, most in zip(SLOTS, args, largest_arguments(function), strict=False)
    }
    try:
        found = compiled(function(*box, evaluate=False)).over(box, where_defined=True)
    except SymboundsError:
        return REALS
    return closed(_modest(found.lower, _DOWN), _modest(found.upper, _UP))


class Ranges:
    """The range of any polynomial, where it is defined and the atoms lie in the given ranges."""

    def __init__(self, given: Mapping[Unknown, Range]) -> None:
        self.given = given
        self._atoms: dict[Unknown, Range] = {}
        self._monomials: dict[Monomial, Range] = {}

    def of(self, poly: Poly) -> Range:
        result = point(mpq(0))
        for monomial, coefficient in poly:
            result = result.plus(_scaled(self.of_monomial(monomial), coefficient))
        return result

    def cost(self, poly: Poly) -> int:
        """The steps of work to charge for the range of `poly`."""
        sums = [atom for atom in poly.nested_atoms if atom.head in _TERMS]
        counts = (self.of(atom.args[_TERMS[atom.head]]).high for atom in sums)
        return poly.size // 2 + sum(isqrt(int(min(max(n, 0), _MOST_TERMS))) for n in counts)

    def of_monomial(self, monomial: Monomial) -> Range:
        result = self._monomials.get(monomial)
        if result is None:
            if len(monomial) > 1:
                result = self.of_monomial(monomial[:-1]).times(self.of_monomial(monomial[-1:]))
            elif monomial:
                result = self.of_atom(monomial[0][0]).power(monomial[0][1])
            else:
                result = point(mpq(1))
            self._monomials[monomial] = result
        return result

    def of_atom(self, atom: Unknown) -> Range:
        if atom not in self._atoms:
            self._atoms[atom] = self._from_arguments(atom).meet(self.given.get(atom, REALS))
        return self._atoms[atom]

    def _from_arguments(self, atom: Unknown) -> Range:
        args = [self.of(arg) for arg in atom.args]
        match atom.kind:
            case UnknownKind.SYMBOL:
                return REALS
            case UnknownKind.CONSTANT:
                return closed(*map(mpq, compiled(atom.head).over({}, _UP.precision)))
            case UnknownKind.INTEGER:
                return point(mpq(atom.head))
            case UnknownKind.EXP:
                return exponential(args[0])
            case UnknownKind.LOG:
                return logarithm(args[0])
            case UnknownKind.BASE:
                return args[0].meet(NOT_NEGATIVE)
            case UnknownKind.SUM:
                return args[0]
            case UnknownKind.CALL:
                return CALLS[atom.head](*args).meet(_enclosed(atom.head, tuple(args)))


def _scaled(over: Range, factor: Rational) -> Range:
    if factor < 0:
        over, factor = -over, -factor
    low = -inf if over.low == -inf else over.low * factor
    high = inf if over.high == inf else over.high * factor
    return Range(low, high, over.low_open, over.high_open)


def middle(reach: Range) -> Rational:
    """A point that halves the range: in ratio where it spans many sizes, or else in length."""
    low, high = reach.low, reach.high
    if low < 0:
        return mpq(0) if high > 0 else -middle(-reach)
    if high == inf:
        return max(2 * low, low * low) if low >= 1 else mpq(1)
    if low == 0:
        return min(high / 2, high * high) if high <= 1 else mpq(1)
    octaves = int(high / low).bit_length()
    return low * 2 ** (octaves // 2) if octaves > 2 else (low + high) / 2
