"""Sample points reach 10^250, where exponentials leave the range of any float."""

import math

import pytest
import sympy
from sympy import Ge, Gt, Le, exp, log

from symbounds.algebra import Proved, Refuted, prove
from symbounds.core.domain import Domain
from symbounds.intervals.floats import rough

k, u, v = sympy.symbols("k u v")


@pytest.mark.parametrize("growth", [exp(u**2 * v**2), exp(exp(u)), exp(u / 10**4), exp(-(u**2))])
def test_a_condition_with_a_huge_slope(growth):
    domain = Domain((Gt(k * growth, 0), Gt(u, 0)))
    assert isinstance(prove(Le(log(k * growth), log(k * growth) + u), domain), Proved)
    assert isinstance(prove(Ge(k, u), domain), Refuted)


@pytest.mark.parametrize(
    ("expr", "value"),
    [
        (1 / (1 + exp(u)), 0),
        (-exp(u), -math.inf),
        ((1 - u) ** 1001, -math.inf),
        (sympy.floor(exp(u)), math.inf),
        (sympy.Min(1, 10**400 * u), 1),
    ],
)
def test_an_overflow_in_a_rough_value_stays_in_its_part(expr, value):
    assert rough(expr, {u: 1000}) == value
