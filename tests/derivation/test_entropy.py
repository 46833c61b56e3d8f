"""Dudley's integral from an entropy or a covering number, and other values with a binder."""

import math

import mpmath
import pytest
import sympy
from sympy import Integral, Product, Rational, log, sqrt

import symbounds as sb
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.derivation.rules import entropy

POINT = {"r": 2, "m": 400, "a": Rational(1, 20), "A": 3, "p": 1, "d": 5}


def dudley(entropy, lower, upper, m):
    with mpmath.workdps(25):
        area = mpmath.quad(lambda u: mpmath.sqrt(entropy(u)), [lower, lower + 1e-6, upper])
        return float(4 * lower + 6 * mpmath.sqrt(2) * area / mpmath.sqrt(m))


def value(bound, **more):
    return float(bound.evaluate(**{n: {**POINT, **more}[n] for n in bound.parameters}).upper)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "formula", "function", "is_closed"),
    [
        ("dudley", "A^2/u^2", lambda u: 9 / u**2, True),
        ("dudley", "A/u", lambda u: 3 / u, True),
        ("dudley", "(A*log(2/u))^2", lambda u: (3 * mpmath.log(2 / u)) ** 2, None),
        ("dudley", "d", lambda u: 5, True),
        ("dudley(a=0)", "A/u", lambda u: 3 / u, True),
        ("dudley(a=0)", "(A/u)^(2/3)", lambda u: mpmath.cbrt(3 / u) ** 2, True),
        ("dudley(a=0)+assume(p < 2)", "(A/u)^p", lambda u: 3 / u, True),
        ("dudley", "d*log(3/u)", lambda u: 5 * mpmath.log(3 / u), False),
        ("dudley(a=0)", "d*log(3/u)", lambda u: 5 * mpmath.log(3 / u), False),
    ],
)
def test_the_value_is_that_of_the_integral(start, formula, function, is_closed):
    bound = sb.theorem(start).entropy(formula)
    assert is_closed in (None, not bound.bound.has(Integral))
    lower = 0 if "a=0" in start else mpmath.mpf(1) / 20
    assert value(bound) == pytest.approx(dudley(function, lower, 1, 400), rel=1e-10)
    assert sb.theorem(bound.name) == bound


def test_the_inverse_square_entry_is_a_case_of_the_rule():
    comparison = sb.compare("dudley+entropy(A^2/u^2)", "dudley_inverse_square")
    assert comparison.relation == "equal"


def test_a_wrong_primitive_is_not_believed(monkeypatch):
    monkeypatch.setattr(entropy, "_proposal", lambda root, u: (sqrt(u), sympy.S.Zero))
    assert sb.theorem("dudley(a=0)").entropy("1/u").bound.has(Integral)


@pytest.mark.parametrize(
    ("chain", "reason"),
    [
        ("dudley(a=0)+entropy(1/u^2)", "diverges at 0"),
        ("dudley(J=1)+entropy(1/u)", "no entropy integral"),
        ("massart+entropy(1/u)", "no entropy integral"),
        ("rademacher+dudley+entropy(emp_risk/u)", "fixed parameters"),
        ("dudley+packing_covering", "at every radius"),
        ("vc+ball_covering", "does not use"),
    ],
)
def test_what_does_not_follow_is_refused(chain, reason):
    with pytest.raises(UnsoundStepError, match=reason):
        sb.theorem(chain)


@pytest.mark.slow
def test_a_ball_goes_into_the_integral_and_that_into_the_rademacher_bound():
    bound = sb.theorem("rademacher+dudley+ball_covering")
    found = value(bound, emp_risk=0, a=0, b=1, a_2=0, r=1, r_2=2, K=3, n=4, delta="1/20")
    complexity = dudley(lambda u: 4 * mpmath.log(1 + 12 / u), 0, 0.5, 400)
    assert found == pytest.approx(2 * complexity + math.sqrt(math.log(20) / 800), rel=1e-10)


@pytest.mark.slow
def test_a_ball_of_its_own_radius_gives_the_constant_seven():
    bound = sb.theorem("dudley(a=0)+entropy(n*log(1 + 2*r/u))")
    assert 6.5 < bound.evaluate(r=1, n=1, m=1, digits=4).upper <= 7


@pytest.mark.slow
def test_a_sample_size_is_solved_for_but_not_what_stands_inside():
    bound = sb.theorem("dudley(a=1/10, r=1)+entropy(d*log(3/u))")
    area = (dudley(lambda u: 5 * mpmath.log(3 / u), mpmath.mpf(1) / 10, 0.5, 1) - 0.4) ** 2
    assert bound.solve("m", target="1/2", d=5).value == math.ceil(100 * area)
    with pytest.raises(InputError, match="stands inside"):
        bound.solve("d", target=1, m=100)


def test_the_depth_is_symbolic_with_a_product_of_norms():
    i, depth, M = sympy.symbols("i depth M")
    network = sb.theorem("frobenius_network(r=1, m=100)")
    factor = (1 + sqrt(2 * (depth - 1) * log(2))) / 10
    equal = network.substitute(Lambda=Product(M, (i, 1, depth))).bound
    assert sympy.simplify(equal / factor) == M**depth
    growing = network.substitute(Lambda=Product(1 + 1 / i, (i, 1, depth)))
    assert r"\prod_{i=1}^{\mathrm{depth}}" in growing.latex()
    expected = pytest.approx(float(6 * factor.subs(depth, 5)))
    assert value(growing, depth=5) == value(sb.theorem(growing.name), depth=5) == expected


def test_a_command_takes_a_product_whose_end_is_another_value(run):
    out = run("eval frobenius_network r=1 m=1 depth=1 'Lambda=product(1+1/i,i,1,depth)'")[1]
    assert out.splitlines()[0].endswith("<= 2")


@pytest.mark.parametrize("text", ["sum(i)", "integral(u, u, 0)", "product(i, 2*i, 1, 3)"])
def test_a_malformed_binder_says_how_to_write_one(text):
    with pytest.raises(InputError, match=r"variable, lower end|is no name"):
        sb.theorem("dudley").specialise(J=text)


def test_a_sum_that_may_be_undefined_proves_nothing():
    assert sb.prove("sum(1/i, i, 1, 10) <= 3")
    assert not sb.prove("sum(1/(i - 1), i, 1, n) <= sum(1/(i - 1), i, 1, n) + 1")
