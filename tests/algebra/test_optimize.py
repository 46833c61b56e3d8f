from fractions import Fraction

import pytest
import sympy
from sympy import Min, Rational, exp, log, oo, sqrt

from symbounds.algebra.solving.optimum import optimize
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError, InputError
from tests.intervals.oracle import at, holds, mp, real

m, q, rho, x, C = sympy.symbols("m q rho x C")
DOMAIN = Domain((m >= 1, q >= 0, q <= 1, rho > 0, C > 0), frozenset({m}))
MARGIN = q + 2 / (rho * sqrt(m))
CATONI = (1 - exp(-C * q - x)) / (1 - exp(-C))


@pytest.mark.parametrize("loss", [rho**2, Min(1, rho**2), lambda r: min(1, r * r)])
def test_a_loss_that_depends_on_the_parameter(loss):
    best = optimize(MARGIN, rho, at(m=10**4), DOMAIN, dependent={q: loss})
    argument = real(best.argument)
    assert abs(argument - mp.cbrt(0.01)) < 1e-13
    assert best.values[q] == best.argument**2
    assert holds(best.enclosure, argument**2 + 1 / (50 * argument))
    assert best.open_end is None


def test_catonis_constant_matches_the_dual_form():
    best = optimize(CATONI, C, at(q=0.1, x=0.01), DOMAIN, digits=10)
    least = mp.findroot(lambda p: 0.1 * mp.log(0.1 / p) + 0.9 * mp.log(0.9 / (1 - p)) - 0.01, 0.15)
    assert real(best.floor) <= least <= real(best.enclosure.upper) <= real(best.floor) + 3e-10


def test_the_lowest_of_several_valleys_is_found_however_narrow():
    expr = (x - 1) ** 2 / (1 + x**2) - 2 * exp(-(10**12) * (x - 777) ** 2)
    assert abs(optimize(expr, x, {}, Domain(), digits=10).argument - 777) < 1e-6


def test_a_whole_parameter_and_closed_ends():
    assert optimize(m / 10 + 200 / m, m, {}, DOMAIN).argument == 45
    best = optimize(MARGIN, rho, at(q=0, m=4), DOMAIN.given(3 * rho <= 1))
    assert (best.argument, best.text, best.open_end) == (Rational(1, 3), "1/3", None)


def test_a_condition_on_the_loss_limits_the_parameter():
    best = optimize(MARGIN, rho, at(m=1), DOMAIN, dependent={q: rho**3 / 1000 + Rational(9, 10)})
    assert 100 - 1e-10 < best.argument**3 <= 100


@pytest.mark.parametrize(
    ("expr", "symbol", "end", "infimum"),
    [(MARGIN, rho, oo, 0.1), (q + rho, rho, 0, 0.1), (CATONI.subs(q, 0), C, oo, 1 - mp.exp(-1))],
)
def test_an_infimum_at_an_open_end_is_reported(expr, symbol, end, infimum):
    best = optimize(expr, symbol, at(q=0.1, m=100, x=1), DOMAIN)
    assert best.open_end == end
    assert float(best.enclosure.upper) == pytest.approx(float(infimum), rel=1e-12)


def test_a_value_with_no_lower_bound():
    best = optimize(log(rho), rho, {}, DOMAIN)
    assert best.open_end == 0
    assert best.floor.is_infinite()


def test_a_step_function_is_tried_at_its_jumps():
    margins = [Fraction(i * i + 7, 997) for i in range(1, 40)]

    def loss(r):
        return Fraction(sum(margin < r for margin in margins), len(margins))

    best = optimize(MARGIN, rho, at(m=10**4), DOMAIN, dependent={q: loss}, candidates=margins)
    assert best.argument == min(margins, key=lambda r: loss(r) + 1 / (50 * r))
    assert best.floor is None


def test_refusals():
    with pytest.raises(AssumptionError, match=r"needs q <= 1; got q = 3/2 at rho = "):
        optimize(MARGIN, rho, at(m=1), DOMAIN, dependent={q: lambda r: 1.5})
    with pytest.raises(InputError, match="q = None cannot be used"):
        optimize(MARGIN, rho, at(m=1), DOMAIN, dependent={q: lambda r: None})
    with pytest.raises(InputError, match="does not depend on x"):
        optimize(MARGIN, x, at(m=1, q=0, rho=1), DOMAIN)
    with pytest.raises(InputError, match="no value was given for m"):
        optimize(MARGIN, rho, at(q=0), DOMAIN)
    with pytest.raises(AssumptionError, match="found no rho"):
        optimize(MARGIN, rho, at(m=1), DOMAIN, dependent={q: 2 + rho**2})
