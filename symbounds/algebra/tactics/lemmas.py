"""The stock inequalities of the field, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.normal import Normaliser
from symbounds.algebra.forms.polynomial import ONE, Poly, Unknown, number
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse

_HALF = mpq(1, 2)


@dataclass(frozen=True)
class StockInequality:
    """`gap` is not negative (positive, if strict) where it is defined and the conditions hold."""

    name: str
    reason: str
    gap: Callable[..., Poly]
    conditions: Callable[..., list[SignClaim]] = lambda *_: []
    strict: bool = False


def _over(n: Normaliser, above: Poly, below: Poly) -> Poly:
    return above * n.power(below, -1)


def _to_the(n: Normaliser, base: Poly, exponent: Poly) -> Poly:
    return n.apply(sympy.Pow, [base, exponent])


def _sauer(n: Normaliser, m: Poly, d: Poly) -> Poly:
    return _to_the(n, n.exp(ONE) * _over(n, m, d), d)


# In terms of log = log(p/q), for positive p and q.
LOG_LEMMAS = (
    StockInequality("log_tangent", "log x <= x - 1", lambda n, log, p, q: p - q - q * log),
    StockInequality(
        "log_below_ray", "log x <= x/e", lambda n, log, p, q: p * n.exp(-ONE) - q * log
    ),
    StockInequality(
        "log_above_fraction",
        "log x >= 2 (x - 1)/(x + 1) for x >= 1",
        lambda n, log, p, q: (p + q) * log - (p - q).scaled(2),
        lambda log, p, q: [SignClaim(p - q)],
    ),
    StockInequality(
        "bennett",
        "(1 + u) log(1 + u) - u >= u^2/(2 + 2u/3) for u >= 0",
        lambda n, log, p, q: (
            (p + q + q).scaled(2) * (p * log - p + q) - ((p - q) * (p - q)).scaled(3)
        ),
        lambda log, p, q: [SignClaim(p - q)],
    ),
)

# In terms of e^x = p/q, for positive p and q.
EXP_LEMMAS = (
    StockInequality("exp_tangent", "1 + x <= e^x", lambda n, x, p, q: p - q * (x + 1)),
    StockInequality("exp_above_ray", "e x <= e^x", lambda n, x, p, q: p - q * x * n.exp(ONE)),
    StockInequality(
        "exp_above_parabola",
        "1 + x + x^2/2 <= e^x for x >= 0",
        lambda n, x, p, q: p - q * ((x * x).scaled(_HALF) + x + 1),
        lambda x, p, q: [SignClaim(x)],
    ),
    StockInequality(
        "exp_below_parabola",
        "e^x <= 1 + x + x^2/2 for x <= 0",
        lambda n, x, p, q: q * ((x * x).scaled(_HALF) + x + 1) - p,
        lambda x, p, q: [SignClaim(-x)],
    ),
)

# In terms of the function's value f, and then its arguments.
FUNCTION_LEMMAS: dict[Any, tuple[StockInequality, ...]] = {
    sympy.Abs: (
        StockInequality("abs_above", "x <= |x|", lambda n, f, x: f - x),
        StockInequality("abs_above_opposite", "-x <= |x|", lambda n, f, x: f + x),
    ),
    sympy.floor: (
        StockInequality("floor_below", "floor(x) <= x", lambda n, f, x: x - f),
        StockInequality("floor_above", "x < floor(x) + 1", lambda n, f, x: f + 1 - x, strict=True),
    ),
    sympy.ceiling: (
        StockInequality("ceiling_above", "x <= ceiling(x)", lambda n, f, x: f - x),
        StockInequality(
            "ceiling_below", "ceiling(x) < x + 1", lambda n, f, x: x + 1 - f, strict=True
        ),
    ),
    sympy.factorial: (
        StockInequality("factorial_below", "k! <= k^k", lambda n, f, k: _to_the(n, k, k) - f),
        StockInequality(
            "factorial_above", "(k/e)^k <= k!", lambda n, f, k: f - _to_the(n, k * n.exp(-ONE), k)
        ),
    ),
    sympy.binomial: (
        StockInequality(
            "binomial_below_power", "C(m, k) <= m^k", lambda n, f, m, k: _to_the(n, m, k) - f
        ),
        StockInequality(
            "binomial_below_two", "C(m, k) <= 2^m", lambda n, f, m, k: _to_the(n, number(2), m) - f
        ),
        StockInequality(
            "binomial_below_sauer", "C(m, k) <= (e m/k)^k", lambda n, f, m, k: _sauer(n, m, k) - f
        ),
        StockInequality(
            "binomial_above_one",
            "1 <= C(m, k) for k <= m",
            lambda n, f, m, k: f - 1,
            lambda f, m, k: [SignClaim(m - k)],
        ),
        StockInequality(
            "binomial_above_power",
            "(m/k)^k <= C(m, k) for 1 <= k <= m",
            lambda n, f, m, k: f - _to_the(n, _over(n, m, k), k),
            lambda f, m, k: [SignClaim(m - k), SignClaim(k - 1)],
        ),
    ),
    BinomialSum: (
        StockInequality(
            "sum_below_sauer",
            "the binomial sum is at most (e m/d)^d for 1 <= d <= m",
            lambda n, f, m, d: _sauer(n, m, d) - f,
            lambda f, m, d: [SignClaim(m - d), SignClaim(d - 1)],
        ),
        StockInequality(
            "sum_below_power",
            "the binomial sum is at most (m + 1)^d",
            lambda n, f, m, d: _to_the(n, m + 1, d) - f,
        ),
        StockInequality(
            "sum_below_power_and_one",
            "the binomial sum is at most m^d + 1",
            lambda n, f, m, d: _to_the(n, m, d) + 1 - f,
        ),
        StockInequality(
            "sum_below_two",
            "the binomial sum is at most 2^m",
            lambda n, f, m, d: _to_the(n, number(2), m) - f,
        ),
        StockInequality(
            "sum_is_full",
            "the binomial sum is 2^m for m <= d",
            lambda n, f, m, d: f - _to_the(n, number(2), m),
            lambda f, m, d: [SignClaim(d - m)],
        ),
        StockInequality(
            "sum_above_two",
            "the binomial sum is at least 2^d for d <= m",
            lambda n, f, m, d: f - _to_the(n, number(2), d),
            lambda f, m, d: [SignClaim(m - d)],
        ),
        StockInequality(
            "sum_above_last",
            "the binomial sum is at least its last term",
            lambda n, f, m, d: f - n.apply(sympy.binomial, [m, d]),
        ),
    ),
    BernoulliKL: (
        StockInequality(
            "pinsker",
            "Pinsker's inequality: 2 (p - q)^2 <= kl(q, p)",
            lambda n, f, q, p: f - ((p - q) * (p - q)).scaled(2),
        ),
        StockInequality(
            "kl_above_relative",
            "(p - q)^2/(2p) <= kl(q, p) for q <= p",
            lambda n, f, q, p: (p * f).scaled(2) - (p - q) * (p - q),
            lambda f, q, p: [SignClaim(p - q)],
        ),
        StockInequality(
            "kl_below_relative",
            "(q - p)^2/(2q) <= kl(q, p) for p <= q",
            lambda n, f, q, p: (q * f).scaled(2) - (p - q) * (p - q),
            lambda f, q, p: [SignClaim(q - p)],
        ),
    ),
    KLInverse: (
        StockInequality("kl_inverse_above", "q <= klinv(q, t)", lambda n, f, q, t: f - q),
        StockInequality(
            "kl_inverse_pinsker",
            "Pinsker's inequality: klinv(q, t) <= q + sqrt(t/2)",
            lambda n, f, q, t: q + n.power(t.scaled(_HALF), _HALF) - f,
        ),
        StockInequality(
            "kl_inverse_relative",
            "klinv(q, t) <= q + sqrt(2 q t) + 2t",
            lambda n, f, q, t: q + n.power((q * t).scaled(2), _HALF) + t.scaled(2) - f,
        ),
        StockInequality(
            "kl_inverse_quadratic",
            "klinv(q, t) <= q + t + sqrt(t^2 + 2 q t)",
            lambda n, f, q, t: q + t + n.power(t * (t + q + q), _HALF) - f,
        ),
    ),
    BinomialInverse: (
        StockInequality(
            "binomial_inverse_chernoff",
            "Chernoff's bound: the binomial inverse is at most klinv(k/m, log(1/delta)/m)",
            lambda n, f, k, m, delta: (
                n.apply(KLInverse, [_over(n, k, m), _over(n, -n.log(delta), m)]) - f
            ),
        ),
        StockInequality(
            "binomial_inverse_median",
            "the binomial inverse is at least k/m for delta <= 1/2",
            lambda n, f, k, m, delta: m * f - k,
            lambda f, k, m, delta: [SignClaim(number(_HALF) - delta)],
        ),
    ),
}

# In terms of log = log(a + b e^x).
HOEFFDING = StockInequality(
    "hoeffding",
    "Hoeffding's lemma: log(1 - p + p e^x) <= p x + x^2/8",
    lambda n, log, a, b, x: (a + b) * (n.log(a + b) + (x * x).scaled(mpq(1, 8)) - log) + b * x,
    lambda log, a, b, x: [SignClaim(a), SignClaim(b)],
)

CATONI = StockInequality(
    "catoni",
    "klinv(q, t) <= (1 - exp(-C q - t))/(1 - exp(-C)) for C > 0",
    lambda n, f, q, t, c: _over(n, ONE - n.exp(-c * q - t), ONE - n.exp(-c)) - f,
    lambda f, q, t, c: [SignClaim(c, True)],
)

# The direction of a function in each argument; 0 where it has none.
MONOTONE: dict[Any, tuple[int, ...]] = {
    sympy.floor: (1,),
    sympy.ceiling: (1,),
    sympy.factorial: (1,),
    sympy.binomial: (1, 0),
    BinomialSum: (1, 1),
    KLInverse: (1, 1),
    BinomialInverse: (1, -1, -1),
}


def lemmas_about(call: Unknown) -> tuple[StockInequality, ...]:
    if call.head in (sympy.Max, sympy.Min):
        return tuple(_extreme(call.head, index) for index in range(len(call.args)))
    return FUNCTION_LEMMAS.get(call.head, ())


def _extreme(function: Any, index: int) -> StockInequality:
    if function is sympy.Max:
        return StockInequality("max_above", "a <= max(a, b)", lambda n, f, *args: f - args[index])
    return StockInequality("min_below", "min(a, b) <= a", lambda n, f, *args: args[index] - f)
