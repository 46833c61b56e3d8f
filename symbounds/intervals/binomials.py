"""Factorials, binomial coefficients and Sauer's sum, through their logarithms when large.

These are defined at whole numbers, so an interval argument stands for the whole numbers in it.
"""

from collections.abc import Callable
from typing import Any

import gmpy2
from gmpy2 import mpq, mpz

from symbounds.core.errors import LimitError
from symbounds.intervals.interval import (
    EXACT_BITS,
    INFINITY,
    ONE,
    ZERO,
    Pair,
    Rounding,
    UndefinedError,
    Value,
)
from symbounds.intervals.operations import (
    EXACT_ONE,
    EXACT_ZERO,
    add,
    is_short,
    multiply,
    negate,
    subtract,
    within,
)
from symbounds.intervals.roots_and_logs import (
    exponential,
    logarithm,
    logarithm_of_one_plus,
    whole_power,
)

MAX_TERMS = 2_000_000
"""The most terms of a binomial sum that are added up. Next to the mode that allows m = 10^11."""

_EXACT_SUM_BITS = 2**13
_BAD_COUNT = "a count that is negative or not whole"


def binomial_sum(m: int, d: int) -> int:
    """Sauer's sum, exactly."""
    if d >= m:
        return 1 << m
    term = total = gmpy2.mpz(1)
    for i in range(d):
        term = term * (m - i) // (i + 1)
        total += term
    return int(total)


def binomial_bits(m: int, d: int) -> int:
    """At least the size in bits of Sauer's sum, and so of C(m, d)."""
    return min(m, d * m.bit_length()) + 1


def counts(a: Value, rounding: Rounding) -> tuple[int, int | None]:
    """Whole numbers below and above the counts in a value; None where there is no upper one."""
    a = within(a, ZERO, INFINITY, _BAD_COUNT, rounding)
    if type(a) is not tuple:
        if a.denominator != 1:
            raise UndefinedError(_BAD_COUNT)
        return int(a), int(a)
    lower, upper = rounding.down.rint_ceil(a[0]), rounding.up.rint_floor(a[1])
    if lower > upper:
        raise UndefinedError(_BAD_COUNT)
    least = int(lower) if is_short(lower) else 1 << (EXACT_BITS - 1)
    return least, int(upper) if is_short(upper) else None


def log_factorial(n: int, rounding: Rounding) -> Pair:
    if n < 2:
        return ZERO, ZERO
    if n < 256:
        return rounding.pair(logarithm(mpq(gmpy2.fac(n)), rounding))
    # MPFR rounds correctly, so one evaluation of this costly function gives both ends.
    argument = gmpy2.mpfr(n + 1, n.bit_length() + 1, rounding.down)
    lower = rounding.down.lngamma(argument)
    return lower, rounding.up.next_above(lower)


def log_binomial(m: int, k: int, rounding: Rounding) -> Value:
    """log C(m, k) for 0 <= k <= m."""
    k = min(k, m - k)
    if binomial_bits(m, k) <= max(_EXACT_SUM_BITS, 8 * rounding.bits):
        return logarithm(mpq(gmpy2.comb(m, k)), rounding)
    fine = rounding.finer(m.bit_length() + 16)
    divisor = add(log_factorial(k, fine), log_factorial(m - k, fine), fine)
    return subtract(log_factorial(m, fine), divisor, fine)


def tail_over_last_term(m: int, k: int, odds_against: Value, rounding: Rounding) -> Pair:
    """The sum over i <= k of C(m, i) / odds_against**i, divided by its term at i = k <= m.

    Going down from k the ratio of neighbours falls, so a geometric series bounds what is left out.
    The terms are fixed-point integers, which is several times quicker than MPFR.
    """
    scale = max(rounding.bits, 64) + 48
    least, most = rounding.pair(odds_against)
    total, shortfall = _sum_of_ratios(m, k, mpq(least), scale)
    unit, up = mpz(1) << scale, rounding.up
    # The sum is a polynomial of degree k in the odds, with positive coefficients.
    widening = whole_power((ONE, up.div(most, least)), k, rounding)
    upper = up.mul(up.div(total + shortfall, unit), rounding.pair(widening)[1])
    return rounding.down.div(total, unit), upper


def _sum_of_ratios(m: int, k: int, odds: Value, scale: int) -> tuple[int, int]:
    """A lower bound on the sum in units of 2**-scale, and the most by which it falls short."""
    term = total = mpz(1) << scale
    step_above, step_below = odds.numerator, odds.denominator
    above, below = k * step_above, (m - k + 1) * step_below
    taken = 0
    while above and (term >> 16 or above >= below):
        term = term * above // below
        total += term
        above -= step_above
        below += step_below
        taken += 1
        if taken > MAX_TERMS:
            raise LimitError(f"a binomial sum here needs more than {MAX_TERMS:,} terms")
    # Each floor loses under one unit, and a later term inherits that loss times its ratio to the
    # term that had it. The terms rise and then fall, so no such ratio exceeds total / first.
    growth = (total >> scale) + 2
    slip = taken * growth
    left_out = (term + slip) * above // (below - above) + 1 if above else 0
    return total, taken * slip + left_out


def _log_binomial_sum(m: int, d: int, rounding: Rounding) -> Value:
    if 2 * d > m:
        fine = rounding.finer(m.bit_length())
        log_all = multiply(mpq(m), logarithm(mpq(2), fine), fine)
        if d >= m:
            return log_all
        # Beyond the middle, take the other tail away from 2^m.
        share = exponential(subtract(_log_binomial_sum(m, m - d - 1, fine), log_all, fine), fine)
        return add(log_all, logarithm_of_one_plus(negate(share, fine), fine), rounding)
    ratio = tail_over_last_term(m, d, EXACT_ONE, rounding)
    return add(log_binomial(m, d, rounding), logarithm(ratio, rounding), rounding)


def _binomial_sum(m: int, d: int, rounding: Rounding) -> Value:
    if binomial_bits(m, d) <= (EXACT_BITS if d >= m else max(_EXACT_SUM_BITS, rounding.bits)):
        return mpq(binomial_sum(m, d))
    return exponential(_log_binomial_sum(m, d, rounding.finer(32)), rounding)


def _factorial(n: int, rounding: Rounding) -> Value:
    if n * n.bit_length() <= EXACT_BITS:
        return mpq(gmpy2.fac(n))
    return exponential(log_factorial(n, rounding.finer(32)), rounding)


def _binomial(m: int, k: int, rounding: Rounding) -> Value:
    if k > m:
        return EXACT_ZERO
    k = min(k, m - k)
    if binomial_bits(m, k) <= EXACT_BITS:
        return mpq(gmpy2.comb(m, k))
    return exponential(log_binomial(m, k, rounding.finer(32)), rounding)


def _rising(function: Callable[..., Value], rounding: Rounding, *arguments: Value) -> Value:
    """The range of a function of counts that is non-decreasing in each of them."""
    ranges: Any = (counts(argument, rounding) for argument in arguments)
    least, most = zip(*ranges, strict=True)
    lowest = function(*least, rounding)
    if least == most:
        return lowest
    upper = INFINITY if None in most else rounding.pair(function(*most, rounding))[1]
    return rounding.pair(lowest)[0], upper


def factorial(n: Value, rounding: Rounding) -> Value:
    return _rising(_factorial, rounding, n)


def log_of_factorial(n: Value, rounding: Rounding) -> Value:
    return _rising(log_factorial, rounding, n)


def sauer_sum(m: Value, d: Value, rounding: Rounding) -> Value:
    return _rising(_binomial_sum, rounding, m, _at_most(d, m, rounding))


def log_of_sauer_sum(m: Value, d: Value, rounding: Rounding) -> Value:
    return _rising(_log_binomial_sum, rounding, m, _at_most(d, m, rounding))


def _at_most(d: Value, m: Value, rounding: Rounding) -> Value:
    """d without the part of its range beyond m, where the sum has stopped growing."""
    if type(d) is not tuple:
        return d
    return d[0], min(d[1], max(rounding.up.rint_ceil(d[0]), rounding.pair(m)[1]))


def binomial(m: Value, k: Value, rounding: Rounding) -> Value:
    return _over_row(_binomial, m, k, rounding)


def log_of_binomial(m: Value, k: Value, rounding: Rounding) -> Value:
    if counts(m, rounding)[0] < _or_infinity(counts(k, rounding)[1]):
        return logarithm(binomial(m, k, rounding), rounding)
    return _over_row(log_binomial, m, k, rounding)


def _over_row(function: Callable[..., Value], m: Value, k: Value, rounding: Rounding) -> Value:
    """The range of C(m, k) or its logarithm: it rises with m, and with k up to m/2."""
    (m_least, m_most), (k_least, k_most) = counts(m, rounding), counts(k, rounding)
    if (m_least, k_least) == (m_most, k_most):
        return function(m_least, k_least, rounding)
    edges = (k_least, m_least + 1 if k_most is None else k_most)
    lower = min(rounding.pair(function(m_least, edge, rounding))[0] for edge in edges)
    if m_most is None:
        return lower, INFINITY
    peak = max(k_least, min(m_most // 2, _or_infinity(k_most)))
    return lower, rounding.pair(function(m_most, peak, rounding))[1]


def _or_infinity(count: int | None) -> Any:
    return INFINITY if count is None else count
