"""Enclosures of sums, products and integrals."""

import heapq
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

import gmpy2
import sympy
from gmpy2 import mpq

from symbounds.core.errors import LimitError
from symbounds.core.sympy_binders import NAMES, Parts
from symbounds.intervals.interval import (
    WHOLE_LINE,
    ZERO,
    Rounding,
    UndefinedError,
    Value,
    ends,
    rounding_at,
    size_in_bits,
)
from symbounds.intervals.near_zero import NearZero
from symbounds.intervals.operations import add, multiply, subtract
from symbounds.intervals.taylor import NotSmoothError, Taylor

MAX_TERMS = 100_000

_ORDER = 16
_MOST_PIECES = 1500
_LONGEST_EXACT = 4096
_SHRINKING = mpq(1, 2**8)

Evaluate = Callable[[sympy.Expr, Value, Rounding], Value]
"""The value of a part of the body, given that of the bound variable."""


def enclosed(head: type, parts: Parts, evaluate: Evaluate, rounding: Rounding) -> Value:
    """The value of a binder."""
    lower, upper = (evaluate(end, mpq(0), rounding) for end in (parts.lower, parts.upper))
    if head is sympy.Integral:
        return _Quadrature(parts, evaluate, rounding).between(lower, upper)
    if any(type(end) is tuple or end.denominator != 1 for end in (lower, upper)):
        is_exact = type(lower) is not tuple and type(upper) is not tuple
        raise UndefinedError(f"a {NAMES[head]} whose ends are not whole", certain=is_exact)
    if upper < lower - 1:
        raise UndefinedError(f"a {NAMES[head]} that runs backwards")
    if upper - lower >= MAX_TERMS:
        raise LimitError(f"a {NAMES[head]} may have {MAX_TERMS:,} terms")
    join, result = (add, mpq(0)) if head is sympy.Sum else (multiply, mpq(1))
    for index in range(int(lower), int(upper) + 1):
        result = join(result, evaluate(parts.body, mpq(index), rounding), rounding)
        is_long = type(result) is not tuple and size_in_bits(result) > _LONGEST_EXACT
        result = rounding.pair(result) if is_long else result
    return result


def rounding_for(wanted: Rounding) -> Rounding:
    """One of two precisions, so that results can be shared. The finer gives about 22 digits."""
    return rounding_at(63 if wanted.bits <= 64 else 80)


def coarsened(value: Value, rounding: Rounding) -> Value:
    """A value with no more bits than the rounding has, unless it is exact."""
    if type(value) is not tuple:
        return value
    return rounding.down.plus(value[0]), rounding.up.plus(value[1])


class _Subrange(NamedTuple):
    """A part of the range, with its integral. The least certain sorts first."""

    certainty: Any
    start: Value
    end: Value
    value: Value


class _Quadrature:
    """Halves the least certain piece, each by Taylor's theorem, until the whole is narrow."""

    def __init__(self, parts: Parts, evaluate: Evaluate, rounding: Rounding) -> None:
        self._body, self._variable, self._evaluate = parts.body, parts.variable, evaluate
        # A power of a tiny piece must not cost digits, nor a long sum of pieces.
        self._tolerance = mpq(1, 2 ** (rounding.bits - 4))
        self._rounding = rounding_at(rounding.bits + 64)
        self._taylor = Taylor(parts.variable, self._constant, _ORDER, self._rounding)
        self._doubt = UndefinedError("an integral that diverges", certain=False)

    def between(self, lower: Value, upper: Value) -> Value:
        """The integral, whose ends may be known only roughly."""
        if not all(
            map(gmpy2.is_finite, (*self._rounding.pair(lower), *self._rounding.pair(upper)))
        ):
            raise self._doubt
        (least, start), (end, most) = (map(mpq, ends(each)) for each in (lower, upper))
        if least > most:
            raise UndefinedError("an integral that runs backwards")
        if start > end:
            raise UndefinedError("an integral that runs backwards", certain=False)
        slivers = [
            self._sliver(*pair) for pair in ((least, start), (end, most)) if pair[0] < pair[1]
        ]
        rough = self._total(slivers)
        return rough if start == end else add(rough, self._refined(start, end), self._rounding)

    def _refined(self, start: Value, end: Value) -> Value:
        pieces, total = [self._piece(start, end)], WHOLE_LINE
        shortest = (end - start) * self._tolerance
        while len(pieces) < _MOST_PIECES:
            # Adding all the pieces up costs as much as splitting a few.
            for _ in range(1 + len(pieces) // 8):
                _, left, right, value = heapq.heappop(pieces)
                if not gmpy2.is_finite(_width(value)) and right - left < shortest:
                    heapq.heappush(pieces, self._at_the_end(left, right, is_end=right == end))
                    continue
                middle = _SHRINKING * right if left == 0 else _middle(left, right)
                for part in ((left, middle), (middle, right)):
                    heapq.heappush(pieces, self._piece(*part))
            before, total = total, self._total([piece.value for piece in pieces])
            size = sum(max(map(abs, map(float, ends(piece.value)))) for piece in pieces)
            is_stuck = len(pieces) > 200 and _width(total) > _width(before) * 0.98
            if gmpy2.is_finite(_width(total)) and (
                is_stuck or _width(total) <= self._tolerance * size
            ):
                return total
        if not gmpy2.is_finite(_width(total)):
            raise self._doubt
        return total

    def _at_the_end(self, start: Value, end: Value, *, is_end: bool) -> _Subrange:
        """A tiny last piece, on which rounding may take the root of log(3/u) below 0 at u = 3."""
        if not is_end:
            raise self._doubt
        self._evaluate(self._body, end, self._rounding)
        lenient = rounding_at(self._rounding.bits, True)
        values = self._evaluate(self._body, self._hull(start, end), lenient)
        value = multiply(values, (ZERO, lenient.pair(end - start)[1]), lenient)
        if not gmpy2.is_finite(_width(value)):
            raise self._doubt
        return _Subrange(0.0, start, end, value)

    def _piece(self, start: Value, end: Value) -> _Subrange:
        value = WHOLE_LINE
        for found in self._enclosures(start, end):
            low, high = self._rounding.pair(found)
            value = max(value[0], low), min(value[1], high)
        return _Subrange(-float(_width(value)), start, end, value)

    def _enclosures(self, start: Value, end: Value) -> Iterator[Value]:
        rounding = self._rounding
        try:
            yield multiply(self._over(start, end), end - start, rounding)
        except UndefinedError as error:
            if error.certain:
                raise
            self._doubt = error
            if start == 0 and end < 1:
                try:
                    yield NearZero(self._variable, self._constant, end, rounding).integral(
                        self._body
                    )
                except UndefinedError as other:
                    self._doubt = other
            return
        with suppress(NotSmoothError, UndefinedError):
            yield self._by_taylor(start, end)

    def _by_taylor(self, start: Value, end: Value) -> Value:
        """Odd powers cancel about the middle, and the last coefficient is taken on the whole."""
        rounding, half = self._rounding, (end - start) / 2
        series = list(self._taylor.series(self._body, rounding.pair(start + half)))
        series[-1] = self._taylor.series(self._body, self._hull(start, end))[-1]
        weights = ((k, 2 * half ** (k + 1) / (k + 1)) for k in range(0, _ORDER + 1, 2))
        return self._total([multiply(series[k], weight, rounding) for k, weight in weights])

    def _sliver(self, start: Value, end: Value) -> Value:
        """The integral over any part of a short stretch."""
        length = ZERO, self._rounding.pair(end - start)[1]
        return multiply(self._over(start, end), length, self._rounding)

    def _over(self, start: Value, end: Value) -> Value:
        return self._evaluate(self._body, self._hull(start, end), self._rounding)

    def _hull(self, start: Value, end: Value) -> Value:
        return self._rounding.pair(start)[0], self._rounding.pair(end)[1]

    def _constant(self, part: sympy.Expr) -> Value:
        return self._evaluate(part, mpq(0), self._rounding)

    def _total(self, values: list[Value]) -> Value:
        return reduce(lambda x, y: add(x, y, self._rounding), values, mpq(0))


def _middle(left: Value, right: Value) -> Value:
    """A range of many scales is split by scale."""
    if left > 0 and right > 8 * left:
        return left * 2 ** ((int(right / left).bit_length() - 1) // 2)
    return (left + right) / 2


def _width(value: Value) -> Any:
    rounding = rounding_at(63)
    return rounding.pair(subtract(value, value, rounding))[1]
