"""The public strategies and assertion, used on every theorem and on derived bounds."""

from fractions import Fraction

import mpmath
import pytest
import sympy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import symbounds as sb
from symbounds.catalog import CATALOG
from symbounds.experiments.testing import assert_holds, valid_values
from symbounds.intervals import functions
from symbounds.statements.shape import Form

DERIVED = [
    "binary+massart_growth+sauer_exponential",
    "margin_uniform+linear_rademacher",
    "hoeffding+two_sided+to_confidence",
    "hoeffding+other_tail+complement",
    "finite_class+two_sided+rescale(0,M)",
    "rademacher+zero_one_loss+vc_rademacher",
    "rademacher+contraction+linear_rademacher",
    "vc+hyperplane_vc",
    "vc+union(5)",
    "binary+lemma(rad <= sqrt(k/m))",
    "subgaussian_mean+two_sided+to_confidence+union(K)",
    "margin+two_layer_relu",
    "margin+frobenius_network",
    "rademacher+dudley",
    "vc_tail+sauer",
    "multiclass_margin+linear_rademacher",
    "empirical_bernstein+two_sided",
    "bernstein+over_finite_class",
    "hoeffding+to_confidence+union(over=m, weights=1/(m*(m+1)))",
]
RISES_WITH = (
    "emp_risk rad emp_rad growth trace kl errors N L r Lambda B M beta sum_c2 variance n"
    " mu sigma psi p u k A J K V depth emp_variance growth2"
)
FALLS_WITH = "delta weight rho gamma"
ALSO_FALLS_WITH = {
    "chernoff_upper": "mu",
    "chernoff_lower": "mu",
    "johnson_lindenstrauss": "n",
    "ball_covering": "u",
    "srm": "p",
    "regularized_stability": "a",
}


def quickly(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def last_true(test, low, high):
    for _ in range(110):
        middle = (low + high) / 2
        low, high = (middle, high) if test(middle) else (low, middle)
    return low


def kl_inverse(q, t):
    def kl(p):
        return sum(u * mpmath.log(u / v) for u, v in ((q, p), (1 - q, 1 - p)) if u)

    return q if q == 1 else last_true(lambda p: p < 1 and kl(p) <= t, q, mpmath.mpf(1))


def binomial_inverse(errors, m, delta):
    ways = [mpmath.binomial(m, k) for k in range(int(errors) + 1)]

    def at_most(p):
        return mpmath.fsum(count * p**k * (1 - p) ** (m - k) for k, count in enumerate(ways))

    return last_true(lambda p: at_most(p) >= delta, mpmath.mpf(0), mpmath.mpf(1))


def binomial_sum(m, d):
    return mpmath.fsum(mpmath.binomial(m, k) for k in range(int(min(m, d)) + 1))


IN_MPMATH = {
    sympy.Add: lambda *terms: mpmath.fsum(terms),
    sympy.Mul: lambda *factors: mpmath.fprod(factors),
    sympy.Pow: mpmath.power,
    sympy.exp: mpmath.exp,
    sympy.log: mpmath.log,
    sympy.Abs: abs,
    sympy.Min: min,
    sympy.floor: lambda x: mpmath.floor(x * (1 + mpmath.mpf(10) ** -50)),
    functions.BernoulliKL: lambda q, p: (
        q * mpmath.log(q / p) + (1 - q) * mpmath.log((1 - q) / (1 - p))
    ),
    functions.KLInverse: kl_inverse,
    functions.BinomialInverse: binomial_inverse,
    functions.BinomialSum: binomial_sum,
}


def in_mpmath(expression, values):
    if expression.is_Symbol:
        value = Fraction(values[expression.name])
        return mpmath.mpf(value.numerator) / value.denominator
    if not expression.args:
        return mpmath.mpf(expression.evalf(70))
    return IN_MPMATH[expression.func](*(in_mpmath(part, values) for part in expression.args))


def values_of(bound):
    """mpmath sums binomial terms one by one, so those counts stay small.

    So do the exponents of a double exponential, which would pass the limit on a value's size.
    """
    if any(each.args[0].has(sympy.exp) for each in bound.bound.atoms(sympy.exp)):
        small = st.fractions(-3, 3, max_denominator=100)
        return valid_values(bound, **dict.fromkeys({"t", "b"} & {*bound.parameters}, small))
    is_summed = bound.bound.has(functions.BinomialSum, functions.BinomialInverse)
    return valid_values(bound, **({"m": st.integers(1, 40)} if is_summed else {}))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CATALOG, *DERIVED])
@quickly(12)
@given(data=st.data())
def test_the_enclosure_holds_mpmaths_value_and_the_bound_is_monotone(name, data):
    bound = sb.theorem(name)
    values = data.draw(values_of(bound))
    value = bound.evaluate(**values)
    with mpmath.workdps(60):
        truth = in_mpmath(bound.bound, values)
        doubt = abs(truth) * mpmath.mpf(10) ** -22 + mpmath.mpf(10) ** -30
        assert mpmath.mpf(str(value.lower)) - doubt <= truth <= mpmath.mpf(str(value.upper)) + doubt
    if bound.statement.form is Form.COMPLEMENT:
        return
    falls = [*FALLS_WITH.split(), *ALSO_FALLS_WITH.get(name, "").split()]
    falls += ["epsilon"] * (bound.statement.form is Form.TAIL)
    falls += ["mu"] * (name == "chernoff_moment" and values["t"] < 0)
    peaks = {"mu"} if name.startswith("chernoff_kl_") else set()  # largest near a mean of 1/2
    for key in sorted(values.keys() & {*RISES_WITH.split(), *falls} - peaks):
        is_whole = sympy.Symbol(key) in bound.statement.counts
        larger = values[key] + 1 if is_whole else values[key] + abs(values[key]) / 8
        try:
            moved = bound.evaluate(**{**values, key: larger})
        except sb.AssumptionError:
            continue
        low, high = (moved, value) if key in falls else (value, moved)
        assert low.lower <= high.upper, key


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CATALOG, *DERIVED])
def test_no_theorem_is_refuted(name):
    assert assert_holds(name, search=15, trials=5).experiments


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CATALOG, *DERIVED])
@quickly(3)
@given(data=st.data())
def test_the_bound_dominates_the_experiments_at_drawn_values(name, data):
    values = data.draw(valid_values(name))
    assert_holds(name, search=2, trials=5, **values)


@quickly(20)
@given(valid_values("vc", d=50, delta=st.sampled_from(["0.05", "0.01"])))
def test_given_values_are_kept_and_others_fit_them(values):
    assert values["d"] == 50 <= values["m"]
    assert values["delta"] in ("0.05", "0.01")
    assert 0 <= values["emp_risk"] <= 1


def test_impossible_values_are_refused_at_once():
    with pytest.raises(sb.AssumptionError, match="got m = 3, d = 9"):
        valid_values("vc", m=3, d=9)


def test_the_assertion_can_fail_and_tells_why():
    with pytest.raises(AssertionError, match=r"refuted exactly.*0\.5, above the claimed 0\.3679"):
        assert_holds("hoeffding", claim="exp(-4*m*epsilon^2)", experiment="coin")
