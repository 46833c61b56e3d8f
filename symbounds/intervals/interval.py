"""Intervals, the rounding that keeps them true, and the two ways an evaluation can fail."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import gmpy2

from symbounds.core.errors import SymboundsError
from symbounds.intervals.selftest import require_directed_rounding

require_directed_rounding()

Real: TypeAlias = Any
"""An MPFR number. Only comparisons and `Rounding` may touch one: `-x` or `x + y` would round by
whatever gmpy2 context the caller happens to have set."""

Pair: TypeAlias = tuple[Real, Real]

Value: TypeAlias = Any
"""What a program computes with: a `gmpy2.mpq` for as long as the value is known exactly, and
otherwise a plain tuple of two MPFR endpoints."""

_PLAIN = gmpy2.context()
ZERO, ONE, INFINITY, MINUS_INFINITY = (
    gmpy2.mpfr(text, 2, 10, _PLAIN) for text in ("0", "1", "inf", "-inf")
)
WHOLE_LINE = (MINUS_INFINITY, INFINITY)

EXACT_BITS = 2**16
"""A power, factorial or binomial that would be longer than this is enclosed instead."""


class Interval(NamedTuple):
    """The reals from `lower` to `upper`. An infinite endpoint means that there is no bound."""

    lower: Real
    upper: Real


class UndefinedError(SymboundsError):
    """A root, logarithm, divisor or other argument that is outside its domain, or may be."""

    def __init__(self, what: str, certain: bool = True) -> None:
        super().__init__(what, certain)
        self.what = what
        self.certain = certain

    def __str__(self) -> str:
        if self.certain:
            return f"the value is undefined: it has {self.what}"
        return f"the value may be undefined: {self.what} could not be ruled out"


class Rounding:
    """A precision, with one MPFR context that rounds down and one that rounds up."""

    __slots__ = ("bits", "down", "narrow", "up", "where_defined")

    def __init__(self, bits: int, where_defined: bool) -> None:
        self.bits = bits
        self.where_defined = where_defined
        self.down = gmpy2.context(precision=bits, round=gmpy2.RoundDown)
        self.up = gmpy2.context(precision=bits, round=gmpy2.RoundUp)
        self.narrow = self.down.div_2exp(ONE, bits * 3 // 4)

    def pair(self, value: Value) -> Pair:
        """The endpoints of a value."""
        if type(value) is tuple:
            return value
        lower = self.down.div(value.numerator, value.denominator)
        # MPFR rounds correctly, and `rc` says whether it had to.
        return lower, self.up.next_above(lower) if lower.rc else lower

    def finer(self, extra_bits: int) -> "Rounding":
        """A rounding with at least this many more bits."""
        return rounding_at((self.bits + extra_bits + 63) // 64 * 64, self.where_defined)

    def doubt(self, what: str) -> None:
        """Report an argument that is only partly in its domain, unless that part is all we want."""
        if not self.where_defined:
            raise UndefinedError(what, certain=False)


@lru_cache(maxsize=256)
def rounding_at(bits: int, where_defined: bool = False) -> Rounding:
    return Rounding(bits, where_defined)


def ends(value: Value) -> tuple[Any, Any]:
    """The least and greatest that a value can be, unrounded, for comparisons."""
    return value if type(value) is tuple else (value, value)


def size_in_bits(number: Value) -> int:
    """The length of an exact value."""
    return int(max(number.numerator.bit_length(), number.denominator.bit_length()))
