"""Roots, powers and logarithms. A rational result is found exactly, so log(log2(2)) is 0."""

import gmpy2
from gmpy2 import mpq

from symbounds.intervals.interval import (
    EXACT_BITS,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    WHOLE_LINE,
    ZERO,
    Pair,
    Real,
    Rounding,
    UndefinedError,
    Value,
    ends,
    size_in_bits,
)
from symbounds.intervals.operations import (
    EXACT_ONE,
    EXACT_ZERO,
    absolute,
    divide,
    multiply,
    negate,
    reciprocal,
    within,
)

_BAD_ROOT = "a root of a negative number"
_BAD_LOGARITHM = "a logarithm of a number that is not positive"
_NEAR_ONE = (mpq(15, 16), mpq(17, 16))
_NEAR_ZERO = (gmpy2.mpfr(-0.5), gmpy2.mpfr(0.5))


def radicand(a: Value, rounding: Rounding) -> Value:
    if a[0] >= ZERO if type(a) is tuple else a >= EXACT_ZERO:
        return a
    return within(a, ZERO, INFINITY, _BAD_ROOT, rounding)


def square_root(a: Value, rounding: Rounding) -> Value:
    a = radicand(a, rounding)
    if type(a) is not tuple:
        if gmpy2.is_square(a.denominator) and gmpy2.is_square(a.numerator):
            return mpq(gmpy2.isqrt(a.numerator), gmpy2.isqrt(a.denominator))
        a = rounding.pair(a)
    return rounding.down.sqrt(a[0]), rounding.up.sqrt(a[1])


def exponential(a: Value, rounding: Rounding) -> Value:
    if type(a) is not tuple and not a:
        return EXACT_ONE
    lower, upper = rounding.pair(a)
    return rounding.down.exp(lower), rounding.up.exp(upper)


def logarithm(a: Value, rounding: Rounding) -> Value:
    if type(a) is not tuple and _NEAR_ONE[0] < a < _NEAR_ONE[1]:
        return logarithm_of_one_plus(a - 1, rounding)
    lower, upper = rounding.pair(a)
    if lower > ZERO:
        return _positive_logarithm(lower, upper, rounding)
    if upper <= ZERO:
        raise UndefinedError(_BAD_LOGARITHM)
    rounding.doubt(_BAD_LOGARITHM)
    return MINUS_INFINITY, rounding.up.log(upper)


def _positive_logarithm(lower: Real, upper: Real, rounding: Rounding) -> Pair:
    """On a narrow interval, log(upper) <= log(lower) + (upper - lower)/lower saves a logarithm."""
    up = rounding.up
    least = rounding.down.log(lower)
    rise = up.div(up.sub(upper, lower), lower)
    if rise < rounding.narrow and not _NEAR_ZERO[0] < least < _NEAR_ZERO[1]:
        return least, up.add(up.next_above(least), rise)
    return least, up.log(upper)


def logarithm_of_one_plus(a: Value, rounding: Rounding) -> Value:
    """log(1 + a) for a > -1, accurate when a is tiny."""
    if type(a) is not tuple and not a:
        return EXACT_ZERO
    lower, upper = rounding.pair(a)
    return rounding.down.log1p(lower), rounding.up.log1p(upper)


def logarithm_to_base(a: Value, base: Value, rounding: Rounding) -> Value:
    """log(a)/log(base) for a whole base of at least 2."""
    if type(a) is not tuple and a > 0:
        above, up_count = gmpy2.remove(a.numerator, base.numerator)
        below, down_count = gmpy2.remove(a.denominator, base.numerator)
        if above == below:
            return mpq(up_count - down_count)
    lower, upper = rounding.pair(a)
    if base == 2 and lower > ZERO and not 0.5 < lower < 2:
        return rounding.down.log2(lower), rounding.up.log2(upper)
    return divide(logarithm(a, rounding), logarithm(base, rounding), rounding)


def power(base: Value, exponent: Value, rounding: Rounding) -> Value:
    """base**exponent, with 0**0 = 1 and a negative base only under a whole exponent."""
    if type(exponent) is tuple:
        return _real_power(base, exponent, rounding)
    if exponent < 0:
        return reciprocal(power(base, -exponent, rounding), rounding)
    if exponent.denominator == 1:
        return whole_power(base, exponent.numerator, rounding)
    base = radicand(base, rounding)
    root = _exact_root(base, exponent.denominator)
    if root is not None:
        return whole_power(root, exponent.numerator, rounding)
    if exponent.denominator == 2:
        return whole_power(square_root(base, rounding), exponent.numerator, rounding)
    return _real_power(base, exponent, rounding)


def whole_power(base: Value, count: int, rounding: Rounding) -> Value:
    """base**count for count >= 0."""
    if not count:
        return EXACT_ONE
    if type(base) is not tuple:
        if base in (0, 1, -1):
            return base if count % 2 else base * base
        if size_in_bits(base) * count <= EXACT_BITS:
            return base**count
    lower, upper = rounding.pair(base if count % 2 else absolute(base, rounding))
    if count >> 30:
        return _long_power((lower, upper), count, rounding)
    return rounding.down.pow(lower, count), rounding.up.pow(upper, count)


def _long_power(base: Value, count: int, rounding: Rounding) -> Value:
    # The count goes in as an MPFR number that holds it exactly, so that nothing rounds it.
    exponent = gmpy2.mpfr(count, max(2, count.bit_length()), rounding.down)
    return rounding.down.pow(base[0], exponent), rounding.up.pow(base[1], exponent)


def _exact_root(base: Value, degree: int) -> Value | None:
    if type(base) is tuple:
        return None
    if base in (0, 1):
        return base
    if degree > size_in_bits(base):
        return None
    above, above_is_exact = gmpy2.iroot(base.numerator, degree)
    below, below_is_exact = gmpy2.iroot(base.denominator, degree)
    return mpq(above, below) if above_is_exact and below_is_exact else None


def _real_power(base: Value, exponent: Value, rounding: Rounding) -> Value:
    lower, upper = ends(base)
    if lower > 0:
        return exponential(multiply(exponent, logarithm(base, rounding), rounding), rounding)
    least, most = rounding.pair(exponent)
    if lower < 0:
        if rounding.down.rint_ceil(least) <= most and type(exponent) is tuple:
            rounding.doubt(_BAD_ROOT)
            return WHOLE_LINE
        upper = ends(radicand(base, rounding))[1]
    return _power_from_zero(upper, (least, most), rounding)


def _power_from_zero(top: Value, exponent: Value, rounding: Rounding) -> Value:
    """x**exponent for x from 0 to `top`."""
    least, most = exponent
    if not top and most < 0:
        raise UndefinedError("a division by zero")
    if least < 0:
        rounding.doubt("a division by zero")
    if not top:
        return EXACT_ZERO if least > 0 else (ZERO, ONE)
    log_base = (MINUS_INFINITY, rounding.up.log(top))
    return exponential(multiply(exponent, log_base, rounding), rounding)


def logistic(x: Value, rounding: Rounding) -> Value:
    """1/(1 + exp(-x)): the probability whose log-odds are x."""
    lower, upper = rounding.pair(exponential(negate(x, rounding), rounding))
    down, up = rounding.down, rounding.up
    return down.div(ONE, up.add(ONE, upper)), up.div(ONE, down.add(ONE, lower))


def softplus(x: Value, rounding: Rounding) -> Value:
    """log(1 + exp(x)) for a finite pair x, without overflow."""
    if x[0] <= ZERO:
        return logarithm_of_one_plus(exponential(x, rounding), rounding)
    rest = logarithm_of_one_plus(exponential(negate(x, rounding), rounding), rounding)
    return rounding.down.add(x[0], rest[0]), rounding.up.add(x[1], rest[1])
