"""The four operations, order and whole parts: exact on rationals, rounded outward on intervals."""

import gmpy2
from gmpy2 import mpq

from symbounds.intervals.interval import (
    EXACT_BITS,
    INFINITY,
    MINUS_INFINITY,
    WHOLE_LINE,
    ZERO,
    Pair,
    Real,
    Rounding,
    UndefinedError,
    Value,
    ends,
)

EXACT_ZERO, EXACT_ONE = mpq(0), mpq(1)


def add(a: Value, b: Value, rounding: Rounding) -> Value:
    if type(a) is not tuple:
        if type(b) is not tuple:
            return a + b
        a = rounding.pair(a)
    elif type(b) is not tuple:
        b = rounding.pair(b)
    return rounding.down.add(a[0], b[0]), rounding.up.add(a[1], b[1])


def negate(a: Value, rounding: Rounding) -> Value:
    if type(a) is not tuple:
        return -a
    return rounding.down.minus(a[1]), rounding.up.minus(a[0])


def subtract(a: Value, b: Value, rounding: Rounding) -> Value:
    return add(a, negate(b, rounding), rounding)


def multiply(a: Value, b: Value, rounding: Rounding) -> Value:
    if type(a) is not tuple:
        if type(b) is not tuple:
            return a * b
        if not a:
            return a
        a = rounding.pair(a)
    elif type(b) is not tuple:
        if not b:
            return b
        b = rounding.pair(b)
    if a[0] > ZERO and b[0] > ZERO:
        return rounding.down.mul(a[0], b[0]), rounding.up.mul(a[1], b[1])
    return _signed_product(a, b, rounding)


def _signed_product(a: Pair, b: Pair, rounding: Rounding) -> Pair:
    # An infinite endpoint is never attained, so zero times it is zero.
    corners = [(x, y) if x and y else (ZERO, ZERO) for x in a for y in b]
    return (
        min(rounding.down.mul(x, y) for x, y in corners),
        max(rounding.up.mul(x, y) for x, y in corners),
    )


def reciprocal(a: Value, rounding: Rounding) -> Value:
    if type(a) is not tuple:
        if not a:
            raise UndefinedError("a division by zero")
        return EXACT_ONE / a
    lower, upper = a
    if lower > ZERO or upper < ZERO:
        return rounding.down.div(1, upper), rounding.up.div(1, lower)
    if lower == upper:
        raise UndefinedError("a division by zero")
    rounding.doubt("a division by zero")
    if not lower:
        return rounding.down.div(1, upper), INFINITY
    return WHOLE_LINE if upper else (MINUS_INFINITY, rounding.up.div(1, lower))


def divide(a: Value, b: Value, rounding: Rounding) -> Value:
    return multiply(a, reciprocal(b, rounding), rounding)


def absolute(a: Value, rounding: Rounding) -> Value:
    lower, upper = ends(a)
    if lower >= 0:
        return a
    if upper <= 0:
        return negate(a, rounding)
    return ZERO, max(rounding.up.minus(lower), upper)


def minimum(a: Value, b: Value, rounding: Rounding) -> Value:
    if ends(a)[1] <= ends(b)[0]:
        return a
    if ends(b)[1] <= ends(a)[0]:
        return b
    a, b = rounding.pair(a), rounding.pair(b)
    return min(a[0], b[0]), min(a[1], b[1])


def maximum(a: Value, b: Value, rounding: Rounding) -> Value:
    return negate(minimum(negate(a, rounding), negate(b, rounding), rounding), rounding)


def floor(a: Value, rounding: Rounding) -> Value:
    if type(a) is not tuple:
        return mpq(a.numerator // a.denominator)
    lower, upper = rounding.down.rint_floor(a[0]), rounding.up.rint_floor(a[1])
    return mpq(lower) if lower == upper and is_short(lower) else (lower, upper)


def ceiling(a: Value, rounding: Rounding) -> Value:
    return negate(floor(negate(a, rounding), rounding), rounding)


def is_short(number: Real) -> bool:
    """Whether an endpoint is finite and cheap to hold as a rational."""
    return not number or (gmpy2.is_finite(number) and abs(gmpy2.get_exp(number)) <= EXACT_BITS)


def within(a: Value, least: Real, most: Real, what: str, rounding: Rounding) -> Value:
    """An argument that has to lie in a closed range."""
    lower, upper = ends(a)
    if least <= lower and upper <= most:
        return a
    if upper < least or lower > most:
        raise UndefinedError(what)
    rounding.doubt(what)
    return max(lower, least), min(upper, most)
