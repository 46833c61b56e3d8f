"""Approximate values at many points at once. They steer searches and decide nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import add, mul
from typing import Any

import gmpy2
import sympy
from gmpy2 import mpfr

from symbounds.algebra.forms.polynomial import Monomial, Poly, Rational, Unknown, UnknownKind
from symbounds.algebra.forms.ranges import SLOTS, largest_arguments
from symbounds.core.errors import SymboundsError
from symbounds.intervals import Interval, compiled

Column = Sequence[Any]

_BITS = 256
_NOISE = 1e-30
_SPECIAL_BITS = 128
_NAN = mpfr("nan")


def precise() -> Any:
    """The context in which columns are computed, whatever the caller's may be."""
    return gmpy2.context(precision=_BITS)


def is_modest(value: Any) -> bool:
    """Whether a value is defined, and zero or of a size that makes a short rational."""
    return bool(value == 0 or 1e-300 < abs(value) < 1e300)


class Values:
    """Columns of values, given a column for each symbol. What is undefined or too large is NaN.

    The last `far` points are so extreme that 1 + x may round to 1. There, whatever has lost its
    digits is NaN too.
    """

    def __init__(self, column: Callable[[Unknown], Column], size: int, far: int = 0) -> None:
        self._column, self._far = column, min(far, size)
        self.size = size
        self._monomials: dict[Monomial, Column] = {(): [1] * size}
        self._polys: dict[Poly, Column] = {}

    def of(self, poly: Poly) -> Column:
        result = self._polys.get(poly)
        if result is None:
            result = [0] * self.size
            for monomial, c in poly:
                values = self.of_monomial(monomial)
                result = list(map(add, result, values if c == 1 else [c * v for v in values]))
            self._polys[poly] = result
        return result

    def of_monomial(self, monomial: Monomial) -> Column:
        result = self._monomials.get(monomial)
        if result is None:
            if len(monomial) > 1:
                result = list(map(mul, *map(self.of_monomial, (monomial[:-1], monomial[-1:]))))
            else:
                result = self._power(*monomial[0])
            self._monomials[monomial] = result
        return result

    def scale(self, poly: Poly) -> Column:
        """The sum of the sizes of the terms, against which rounding errors are judged."""
        result: Column = [0] * self.size
        for monomial, c in poly:
            size = abs(c)
            result = [
                r + size * abs(v) for r, v in zip(result, self.of_monomial(monomial), strict=True)
            ]
        return result

    def negative(self, poly: Poly) -> list[int]:
        """The points at which the value is clearly below zero."""
        values = self.of(poly)
        below = [index for index, value in enumerate(values) if value < 0]
        scale = self.scale(poly) if below else ()
        return [index for index in below if values[index] < -_NOISE * scale[index]]

    def vanishing(self, poly: Poly) -> list[int]:
        """The points at which the value looks like exactly zero."""
        return [
            index
            for index, (value, size) in enumerate(zip(self.of(poly), self.scale(poly), strict=True))
            if abs(value) <= _NOISE**2 * size and (size == 0 or 1e-9 < size < 1e15)
        ]

    def _power(self, atom: Unknown, exponent: Rational) -> Column:
        if atom.kind is UnknownKind.EXP:
            return [gmpy2.exp(exponent * value) or _NAN for value in self.of(atom.args[0])]
        if exponent == 1:
            return self._atom(atom)
        values = self.of_monomial(((atom, 1),))
        if exponent.denominator == 2:
            values, exponent = list(map(gmpy2.sqrt, values)), 2 * exponent
        if exponent.denominator != 1:
            return [gmpy2.exp(exponent * gmpy2.log(value)) for value in values]
        power = int(exponent)
        values = values if abs(power) <= 16 else list(map(mpfr, values))
        return [value**power if value or power > 0 else _NAN for value in values]

    def _argument(self, poly: Poly, root: int) -> Column:
        """The argument of a function whose value is zero at `root`."""
        values = self.of(poly)
        if not self._far or len(poly) < 2:
            return values
        pairs = zip(values[-self._far :], self.scale(poly)[-self._far :], strict=True)
        kept = (value if abs(value - root) > _NOISE * size else _NAN for value, size in pairs)
        return [*values[: -self._far], *kept]

    def _atom(self, atom: Unknown) -> Column:
        args = [self._argument(arg, int(atom.kind is UnknownKind.LOG)) for arg in atom.args]
        match atom.kind:
            case UnknownKind.SYMBOL:
                return self._column(atom)
            case UnknownKind.CONSTANT:
                return [compiled(atom.head).over({}, _BITS).upper] * self.size
            case UnknownKind.INTEGER:
                return [mpfr(atom.head)] * self.size
            case UnknownKind.LOG:
                if not atom.symbols and self.size:
                    return [gmpy2.log(args[0][0])] * self.size
                return list(map(gmpy2.log, args[0]))
            case UnknownKind.CALL:
                function = _PLAIN.get(atom.head) or (lambda *row: _special(atom.head, row))
                return [function(*map(mpfr, row)) for row in zip(*args, strict=True)]
        return args[0]


_PLAIN: dict[Any, Callable[..., Any]] = {
    sympy.Abs: abs,
    sympy.Max: lambda *row: _NAN if any(map(gmpy2.is_nan, row)) else max(row),
    sympy.Min: lambda *row: _NAN if any(map(gmpy2.is_nan, row)) else min(row),
    sympy.Pow: pow,
    sympy.floor: lambda value: gmpy2.rint_floor(value + abs(value) * _NOISE**2),
    sympy.ceiling: lambda value: gmpy2.rint_ceil(value - abs(value) * _NOISE**2),
}


@lru_cache(maxsize=4096)
def _special(function: Any, row: tuple[Any, ...]) -> Any:
    if not all(
        value <= most for value, most in zip(row, largest_arguments(function), strict=False)
    ):
        return _NAN
    box = {slot: Interval(value, value) for slot, value in zip(SLOTS, row, strict=False)}
    try:
        found = compiled(function(*box, evaluate=False)).over(box, _SPECIAL_BITS)
    except SymboundsError:
        return _NAN
    return found.upper if found.upper - found.lower <= abs(found.upper) * _NOISE / 100 else _NAN
