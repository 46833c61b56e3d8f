"""Enclosures of the tails of the Gaussian, gamma and Kolmogorov distributions."""

from functools import lru_cache, reduce
from itertools import count
from typing import Any

from gmpy2 import comb, mpq, mpz

from symbounds.experiments.worlds.laws import ALWAYS, DOWN, NEVER, UP, Chance, complement, enclosed
from symbounds.intervals.interval import rounding_at
from symbounds.intervals.operations import add, multiply, negate
from symbounds.intervals.roots_and_logs import exponential, logarithm

_ROUNDING = rounding_at(160)
_FAR = 60
"""Beyond this, the terms of the series for the upper tail fall below 2^-80 before they grow."""


@lru_cache(maxsize=2**13)
def gaussian_tail(x: mpq) -> Chance:
    """Pr[Z >= x] for a standard Gaussian."""
    if x < 0:
        return complement(gaussian_tail(-x))
    lower, upper = enclosed(x * x / 2)
    return DOWN.div(DOWN.erfc(UP.sqrt(upper)), 2), UP.div(UP.erfc(DOWN.sqrt(lower)), 2)


@lru_cache(maxsize=2**12)
def gamma_tails(shape: mpq, x: mpq) -> tuple[Chance, Chance]:
    """Pr[G <= x] and Pr[G >= x], where G has a density in proportion to g^(shape - 1) e^-g."""
    if x <= 0:
        return NEVER, ALWAYS
    is_far = x > max(shape, _FAR)
    series = _upper_series(shape, x) if is_far else _lower_series(shape, x)
    lower, upper = _ROUNDING.pair(multiply(_front(shape, x), series, _ROUNDING))
    tail = lower, min(upper, ALWAYS[1])
    return (complement(tail), tail) if is_far else (tail, complement(tail))


def _front(shape: mpq, x: mpq) -> Any:
    """x^shape e^-x / Gamma(shape + 1). The gamma function is taken beyond 2, where it rises."""
    lower, upper = enclosed(shape + 2)
    terms = (
        multiply(shape, logarithm(x, _ROUNDING), _ROUNDING),
        -x,
        logarithm(shape + 1, _ROUNDING),
        negate((DOWN.lngamma(lower), UP.lngamma(upper)), _ROUNDING),
    )
    return exponential(reduce(lambda a, b: add(a, b, _ROUNDING), terms), _ROUNDING)


def _lower_series(shape: mpq, x: mpq) -> Any:
    """The sum of x^k / ((shape + 1) ... (shape + k)). Its rest is below a geometric series."""
    term, total = ALWAYS, NEVER
    for k in count(1):
        ratio = x / (shape + k)
        if ratio < 1 and UP.mul_2exp(term[1], 150) < total[0]:
            break
        term, total = multiply(term, ratio, _ROUNDING), add(total, term, _ROUNDING)
    return _with_rest(total, term, 1 / (1 - ratio))


def _upper_series(shape: mpq, x: mpq) -> Any:
    """From repeated integration by parts: the terms are (shape - 1) ... (shape - k) / x^k."""
    term, total = ALWAYS, NEVER
    for k in count(1):
        ratio = (shape - k) / x
        if type(term) is not tuple or UP.mul_2exp(max(map(UP.abs, term)), 75) < 1:
            break
        term, total = multiply(term, ratio, _ROUNDING), add(total, term, _ROUNDING)
    return multiply(_with_rest(total, term, 1 / (1 - max(ratio, mpq(0)))), shape / x, _ROUNDING)


def _with_rest(total: Any, term: Any, most: mpq) -> Any:
    """The rest of a series lies between 0 and `most` times its first term."""
    return add(total, multiply(term, (NEVER[0], enclosed(most)[1]), _ROUNDING), _ROUNDING)


@lru_cache(maxsize=1024)
def kolmogorov_tail(m: int, epsilon: mpq) -> mpq:
    """Pr[sup |F_m - F| >= epsilon] for a continuous distribution function F.

    The gap is smaller just if each ordered point lies in a window of its own. The chance of that is
    Steck's determinant, which is expanded here along its last column.
    """
    if 2 * m * epsilon <= 1:
        return mpq(1)
    step, reach = epsilon.denominator, m * epsilon.numerator
    whole, inside = m * step, [mpz(1)]
    for k in range(1, m + 1):
        start = max(0, k * step - reach)
        overlaps = (max(0, min(whole, j * step + reach) - start) for j in range(k))
        terms = (comb(k, j) * (-size) ** (k - j) * inside[j] for j, size in enumerate(overlaps))
        inside.append(-sum(terms))
    return 1 - mpq(inside[m], whole**m)
