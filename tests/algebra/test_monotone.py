import pytest
from sympy import Abs, Max, Ne, Rational, exp, floor, log, sqrt

from symbounds.algebra import monotonicity
from symbounds.intervals.functions import BinomialInverse, BinomialSum, KLInverse
from tests.algebra.claims import BENNETT, BERNSTEIN, ERRORS, KL, LOG_LOG, VARIANCE, VC_TERM, WIDTH
from tests.algebra.language import (
    MARGIN,
    POSITIVE,
    VC,
    a,
    b,
    d,
    delta,
    epsilon,
    growth,
    k,
    m,
    q,
    rad,
    rho,
    t,
    v,
    where,
    x,
    y,
)  # fmt: skip


@pytest.mark.parametrize(
    ("expr", "symbol", "domain", "direction"),
    [
        (2 * rad / rho + LOG_LOG, rad, MARGIN, 1),
        (2 * rad / rho + LOG_LOG, rho, MARGIN, -1),
        (sqrt(2 * log(growth) / m), growth, where(m >= 1, growth >= 1), 1),
        (VC_TERM, d, VC, 1),
        (VC_TERM, m, VC, -1),
        (VC_TERM, delta, VC, 0),
        (log(2 * x) - log(x), x, POSITIVE, 0),
        (exp(-2 * m * epsilon**2 / (b - a) ** 2), a, WIDTH, -1),
        (BERNSTEIN, epsilon, VARIANCE, -1),
        (BENNETT, epsilon, VARIANCE, -1),
        (BENNETT, v, VARIANCE, 1),
        (KLInverse(q, t / m), m, KL.given(m >= 1), -1),
        (BinomialInverse(k, m, delta), delta, ERRORS, -1),
        (log(BinomialSum(m, d)), d, VC, 1),
        (floor(x**2), x, where(x <= 0), -1),
        (Max(0, 1 - x / y), x, POSITIVE, -1),
        (y**x, x, where(y > 0, y <= 1), -1),
        (log(m) / m, m, where(m >= 3), -1),
    ],
)
def test_the_direction_is_found(expr, symbol, domain, direction):
    assert monotonicity(expr, symbol, domain) == direction


@pytest.mark.parametrize(
    ("expr", "symbol", "domain"),
    [
        (rad / rho, rad, where(rad >= 0)),
        (VC_TERM, d, where(m >= 1, d >= 1)),
        (log(m) / m, m, where(m >= 1)),
        (Abs(x), x, where()),
        # Each of these has a derivative of one sign on its domain, which is in two pieces.
        (1 / x, x, where(Ne(x, 0))),
        (x**3 - 3 * x, x, where(x**2 >= 1)),
        (1 / (m - Rational(3, 2)), m, where(m >= 1)),
    ],
)
def test_what_moves_both_ways_has_no_direction(expr, symbol, domain):
    assert monotonicity(expr, symbol, domain) is None
