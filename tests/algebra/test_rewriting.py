import pytest
from sympy import E, Rational, exp, log, sqrt

from symbounds.algebra.loosening import absorb, merge_roots, split_roots
from symbounds.algebra.rates import rate
from symbounds.algebra.rewriting import collect, merge_logs, simplify, split_logs
from symbounds.core.errors import AssumptionError, InputError
from symbounds.intervals.functions import BinomialSum, KLInverse
from tests.algebra.claims import GROWTH, LOG_LOG, PAC, PAC_LEVEL, VC_TERM, confidence
from tests.algebra.language import (
    MARGIN,
    POSITIVE,
    SAMPLE,
    VC,
    a,
    b,
    counterexample,
    d,
    delta,
    growth,
    m,
    q,
    rad,
    rho,
    rho_max,
    where,
    x,
    y,
)  # fmt: skip

L = log(1 / delta)
VC_BOUND = q + VC_TERM + confidence(1)
COMPLEXITY = d * log(E * m / d)


def collect_m(expr, domain):
    return collect(expr, m, domain)


@pytest.mark.parametrize(
    ("way", "expr", "domain", "expected"),
    [
        (simplify, sqrt(2 * d * (1 + log(m) - log(d)) / m), VC, VC_TERM),
        (simplify, sqrt(2 * log((E * m / d) ** d) / m), VC, VC_TERM),
        (simplify, exp(d * log(m) - d * log(d) + d), VC, (E * m / d) ** d),
        (simplify, sqrt(x**2 + 2 * x * y + y**2) - y, POSITIVE, x),
        (simplify, VC_BOUND, VC, VC_BOUND),
        (merge_logs, (log(growth) + L) / m, GROWTH, log(growth / delta) / m),
        (merge_logs, x + log(m) / 2 + log(2) + L, SAMPLE, x + log(2 * sqrt(m) / delta)),
        (split_logs, sqrt(log(4 / delta) / m), SAMPLE, sqrt((log(4) + L) / m)),
        (split_logs, log(x * y), where(x < 0, y < 0), log(-x) + log(-y)),
        (collect_m, VC_BOUND, VC, q + (sqrt(2 * COMPLEXITY) + sqrt(L / 2)) / sqrt(m)),
        (merge_roots, sqrt(x) * sqrt(y), POSITIVE, sqrt(x * y)),
    ],
)
def test_an_equal_form(way, expr, domain, expected):
    found = way(expr, domain)
    assert (found.expr, found.is_equality) == (expected, True)
    assert found.proof.relation.args == (expr, expected)


@pytest.mark.parametrize(
    ("way", "expr", "domain", "expected"),
    [
        (split_roots, sqrt((log(growth) + L) / m), GROWTH, sqrt(log(growth) / m) + sqrt(L / m)),
        (merge_roots, sqrt(x) + 2 * sqrt(y), POSITIVE, sqrt(5 * (x + y))),
        (merge_roots, VC_BOUND, VC, q + sqrt(Rational(5, 2) * ((COMPLEXITY + L) / m))),
        (absorb, VC_BOUND, VC, q + sqrt(3 * ((COMPLEXITY + L) / m))),
        (absorb, q + 2 / sqrt(m) + 3 / m, SAMPLE, q + 5 / sqrt(m)),
        (absorb, VC_BOUND.subs(delta, Rational(1, 20)), VC, q + 3 * sqrt(COMPLEXITY / m)),
    ],
)
def test_a_weakening_is_marked(way, expr, domain, expected):
    found = way(expr, domain)
    assert (found.expr, found.is_equality) == (expected, False)
    assert counterexample(expr <= found.expr, domain, count=5) is None


def test_a_weakening_goes_the_way_of_the_bound():
    tail = exp(-sqrt(x + y))
    assert split_roots(tail, POSITIVE).expr == tail
    assert split_roots(tail, POSITIVE, lower=True).expr == exp(-sqrt(x) - sqrt(y))


def test_a_root_is_not_split_over_a_negative_term():
    assert split_roots(sqrt(x - y), where(x >= y, y >= 0)).expr == sqrt(x - y)


def test_what_may_be_undefined_is_not_rewritten():
    with pytest.raises(AssumptionError, match="needs x > 0"):
        merge_logs(log(x) + log(y), where(y > 0))


@pytest.mark.parametrize(
    ("expr", "domain", "symbols", "offset", "order"),
    [
        (VC_BOUND, VC, None, q, sqrt(d * log(m / d) / m) + sqrt(L / m)),
        (VC_BOUND, VC, [m], q, sqrt(log(m) / m)),
        (3 * (b - a) * confidence(2), SAMPLE.given(a < b), None, 0, (b - a) * sqrt(L / m)),
        (2 * rad / rho + LOG_LOG, MARGIN, [m], 2 * rad / rho, 1 / sqrt(m)),
        pytest.param(
            LOG_LOG, MARGIN, None, 0, sqrt(log(log(rho_max / rho)) / m), marks=pytest.mark.slow
        ),
        (sqrt(2 * x * L / m) + L / (3 * m), SAMPLE.given(x > 0), [m], 0, 1 / sqrt(m)),
        (sqrt(L / (2 * (m - 1))), SAMPLE.given(m >= 2), [m], 0, 1 / sqrt(m)),
        (KLInverse(q, PAC_LEVEL), PAC, [m], q, sqrt(log(m) / m)),
        (BinomialSum(m, d), where(m >= 0, d >= 0), [m], 0, m**d),
        (2 * exp(-2 * m * x**2), SAMPLE, [m], 0, exp(-2 * m * x**2)),
    ],
)
def test_a_rate_holds_with_its_constant(expr, domain, symbols, offset, order):
    found = rate(expr, domain, symbols)
    assert (found.offset, found.order) == (offset, order)
    assert not found.constant.has(*found.symbols)
    claim = expr <= found.offset + found.constant * found.order
    assert counterexample(claim, domain.given(*found.conditions), count=8) is None


def test_a_rate_says_what_must_be_large():
    assert rate(VC_TERM, VC).conditions == (m >= 3 * d,)
    assert rate(confidence(2), SAMPLE).conditions == (delta <= Rational(1, 3),)
    assert rate(confidence(1), SAMPLE).conditions == ()


def test_a_rate_needs_a_symbol_that_varies():
    with pytest.raises(InputError, match="does not depend"):
        rate(confidence(1), SAMPLE, [d])
