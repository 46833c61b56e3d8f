import dataclasses
from decimal import Decimal
from fractions import Fraction
from itertools import product

import mpmath
import numpy as np
import pytest
import sympy

import symbounds as sb
from symbounds.derivation.evaluation import Evaluator

VC = {"emp_risk": "0.05", "m": 50_000, "d": 10, "delta": "0.05"}


def test_the_enclosure_holds_the_value_to_every_digit_asked_for():
    value = sb.theorem("vc").evaluate(digits=60, **VC)
    with mpmath.workdps(90):
        truth = mpmath.mpf(1) / 20 + mpmath.sqrt(20 * mpmath.log(5000 * mpmath.e) / 50_000)
        truth += mpmath.sqrt(mpmath.log(20) / 100_000)
        assert mpmath.mpf(str(value.lower)) <= truth <= mpmath.mpf(str(value.upper))
    assert value.upper - value.lower == Decimal("1e-60")
    assert not value.vacuous


def test_terms_come_in_textbook_order_with_their_shares():
    terms = sb.theorem("vc").evaluate(**VC).terms
    assert [round(float(term.upper), 4) for term in terms] == [0.05, 0.0617, 0.0055]
    assert sum(term.share for term in terms) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(
    "twentieth",
    [
        "0.05",
        "1/20",
        "5e-2",
        0.05,
        np.float32(0.05),
        Fraction(1, 20),
        Decimal("0.05"),
        sympy.S(1) / 20,
    ],
)
def test_every_way_to_write_a_number_is_exact(twentieth):
    value = sb.theorem("contraction").evaluate(L=np.int64(3), emp_rad=twentieth)
    assert value.exact == sympy.Rational(3, 20)
    assert value.lower == value.upper == Decimal("0.15")


@pytest.mark.parametrize(
    ("name", "values", "vacuous"),
    [
        ("hoeffding_two_sided", {"m": 500, "epsilon": "1/50"}, True),
        ("hoeffding", {"m": 500, "epsilon": "1/50"}, False),
        ("hoeffding", {"m": 500, "epsilon": 0}, True),
        ("hoeffding+two_sided+complement", {"m": 500, "epsilon": "1/50"}, True),
        ("rademacher", {"emp_risk": 2, "rad": 1, "m": 100, "delta": 0.1, "b": 10}, False),
        ("vc_rademacher", {"m": 50, "d": 10}, True),
        ("sauer", {"m": 5, "d": 5}, True),
        ("sauer", {"m": 5, "d": 4}, False),
    ],
)
def test_vacuous_means_no_better_than_the_trivial_bound(name, values, vacuous):
    assert sb.theorem(name).evaluate(**values).vacuous is vacuous


def test_widths_are_a_list_or_one_number_with_m():
    mcdiarmid = sb.theorem("mcdiarmid")
    for widths in (
        {"c": [0.1, 0.2]},
        {"c": "0.1,0.2"},
        {"c": "0,0.1,sqrt(0.04)"},
        {"c": np.array([0.1, 0.2])},
        {"c": 0.1, "m": 5},
    ):
        assert mcdiarmid.evaluate(epsilon=1, **widths).exact == sympy.exp(-40)
    assert mcdiarmid.substitute(c=0.1).evaluate(epsilon=1, m=5).exact == sympy.exp(-40)


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("vc", VC | {"m": 369, "d": 1001}, "^vc needs m >= d; got m = 369, d = 1001$"),
        ("vc", VC | {"delta": "1.50"}, "needs delta < 1; got delta = 1.50"),
        ("vc", VC | {"emp_risk": 2}, "needs emp_risk <= 1"),
        ("vc", VC | {"m": 100.5}, "m must be a whole number; got m = 100.5"),
        ("vc", VC | {"delta": float("nan")}, "delta"),
        ("vc", VC | {"m": "7^7^7^7"}, "too large"),
        ("vc", VC | {"detla": 1}, "did you mean delta"),
        ("vc", {"m": 10}, "needs a value for emp_risk .*, d .*, delta"),
        ("occam", {"emp_risk": 0, "weight": 0, "m": 9, "delta": 0.1}, "needs weight > 0"),
        ("test_set", {"errors": 10, "m": 9, "delta": 0.1}, "needs errors <= m"),
        ("erm_sample_size", {"rad": 0, "m": 9, "epsilon": 0.1, "delta": 0.1}, "<= epsilon/2"),
        ("mcdiarmid", {"epsilon": 1, "c": 0.1}, "needs m beside a single width"),
        ("mcdiarmid", {"epsilon": 1, "c": [1, -1]}, "c >= 0"),
        ("mcdiarmid", {"epsilon": 1, "c": [0, 0]}, "not all 0"),
        ("mcdiarmid", {"epsilon": 1, "c": [1, 1], "m": 3}, "lists 2 widths, but m = 3"),
    ],
)
def test_bad_values_never_yield_a_number(name, values, message):
    with pytest.raises(sb.SymboundsError, match=message):
        sb.theorem(name).evaluate(**values)


def test_substitute_leaves_a_bound_in_the_other_symbols():
    partial = sb.theorem("vc").substitute(d=10, delta=0.05, emp_risk=0.05)
    assert partial.bound.free_symbols == {sympy.Symbol("m")}
    assert partial.evaluate(m=50_000).upper == sb.theorem("vc").evaluate(**VC).upper
    with pytest.raises(sb.AssumptionError, match="m >= 10; got m = 9"):
        partial.evaluate(m=9)
    with pytest.raises(sb.AssumptionError, match="m >= d"):
        sb.theorem("vc").substitute(m=3, d=10)


def test_results_are_frozen_and_render_as_mathematics():
    value = sb.theorem("vc").evaluate(digits=3, **VC)
    assert value._repr_latex_() == r"$\displaystyle R(h) \le 0.118$"
    with pytest.raises(dataclasses.FrozenInstanceError):
        value.upper = 0
    with pytest.raises(dataclasses.FrozenInstanceError):
        sb.theorem("vc").step = None


def test_solving_certifies_both_neighbours():
    values = {"emp_risk": 0, "d": 10, "delta": 0.05}
    assert sb.theorem("vc").solve("m", target="1e-7", **values).value == 82155764372964136
    # 1 - 2 exp(-2 m / 100) >= 0.95 from m = 50 log 40 = 184.4 on.
    success = sb.theorem("hoeffding+two_sided+complement")
    assert success.solve("m", target=0.95, epsilon=0.1).value == 185


def test_only_a_uniform_parameter_may_be_tuned_on_data():
    values = {"rad": 0.01, "m": 1000, "delta": 0.05}
    with pytest.raises(sb.UnsoundStepError, match="use margin_uniform"):
        sb.theorem("margin").optimize("rho", emp_risk="rho/2", **values)
    with pytest.raises(sb.UnsoundStepError, match="use margin_uniform"):
        sb.theorem("margin").substitute(emp_risk=0.1).optimize("rho", **values)
    uniform = sb.theorem("margin_uniform").substitute(rho_max=1, **values)
    grid = (Fraction(k, 100) for k in range(1, 101))
    least = min(uniform.evaluate(rho=rho, emp_risk=rho / 2).upper for rho in grid)
    for loss in ("rho/2", lambda rho: rho / 2):
        assert (
            least - Decimal("0.001")
            < uniform.optimize("rho", emp_risk=loss).enclosure.upper
            <= least
        )


def outcome(evaluator, values):
    try:
        value = evaluator.evaluate(values, 15)
    except sb.SymboundsError as refusal:
        return type(refusal), str(refusal)
    return value.lower, value.upper, value.values


@pytest.mark.parametrize(
    ("chain", "usual"),
    [
        ("vc", VC),
        ("hoeffding", {"m": 100, "epsilon": 0.1}),
        ("sauer", {"m": 100, "d": 3}),
        ("hoeffding(a=0, b=1)+assume(m*epsilon^2 >= 1/2)", {"m": 100, "epsilon": "0.1"}),
        ("test_set", {"errors": 3, "m": 100, "delta": "0.05"}),
    ],
)
def test_a_repeated_evaluation_gives_and_refuses_what_a_first_one_does(chain, usual):
    statement = sb.theorem(chain).statement
    used = Evaluator(statement)
    assert isinstance(outcome(used, usual)[0], Decimal)
    odd = [0, 1, -1, 2, 7, 2.0, 2.5, "1/3", "1e-400", "10^30", "sqrt(2)", "x", True, float("nan")]
    for name, value in product(usual, odd):
        values = {**usual, name: value}
        assert outcome(used, values) == outcome(Evaluator(statement), values), values
