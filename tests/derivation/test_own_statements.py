"""A user's own assumptions add, scale, chain and are tuned, with delta accounted for."""

import json
import pickle
from decimal import Decimal
from itertools import product

import numpy as np
import pytest
import sympy
from sympy import Rational, Symbol, exp, log, sqrt

import symbounds as sb
from symbounds.core.errors import InputError, UnsoundStepError
from tests.derivation.certificate.test_export import rejections

n, lam, t = sympy.symbols("n lam t", positive=True)
A, B, C, delta = sympy.symbols("A B C delta")


def noise(level=delta):
    return sqrt(log(1 / level) / n)


FIRST = sb.assume(sympy.Le(A, noise()), failure=delta, name="variance")
SECOND = sb.assume(sympy.Le(B, lam + 1 / (lam * n)), name="bias")
THIRD = sb.assume(sympy.Le(C, log(1 / delta) / n), failure=delta, name="drift")


def same(first, second):
    point = {n: 7, lam: Rational(2, 3), t: Rational(1, 5), delta: Rational(1, 9)}
    point |= dict.fromkeys(sorted((first - second).free_symbols - point.keys(), key=str), 3)
    return abs((first - second).subs(point).evalf(30)) < 1e-25


def test_a_sure_bound_takes_none_of_delta():
    total = FIRST + SECOND
    assert (total.lhs, total.failure, total.rests_on) == (A + B, delta, ("variance", "bias"))
    assert same(total.rhs, noise() + lam + 1 / (lam * n))
    assert same((SECOND + FIRST).rhs, total.rhs) and total == pickle.loads(pickle.dumps(total))


def test_two_that_may_fail_divide_delta():
    assert same((FIRST + THIRD).rhs, noise(delta / 2) + log(2 / delta) / n)
    for shares in (["1/4", "3/4"], ["1/4", 0, "3/4"]):
        total = sb.add(FIRST, SECOND, THIRD, shares=shares)
        assert same(total.rhs - SECOND.rhs, noise(delta / 4) + log(4 / (3 * delta)) / n)
        assert total.failure == delta
    with pytest.raises(UnsoundStepError, match="sum of at most 1"):
        sb.add(FIRST, THIRD, shares=[1, 1])


def test_failures_that_are_set_or_named_apart_add_up():
    assert (FIRST.subs(delta, "1/10") + THIRD.subs(delta, "1/5")).failure == Rational(3, 10)
    assert (FIRST + THIRD.rename(delta="eta")).failure == delta + Symbol("eta")


def test_multiples_shifts_and_minima():
    moved = 2 * FIRST + lam
    assert moved.lhs == 2 * A + lam and same(moved.rhs, 2 * noise() + lam)
    assert same((FIRST / n).rhs, noise() / n)
    least = sb.minimum(FIRST, sb.assume("A <= 1/(n*delta)", failure=delta, name="markov"))
    assert same(least.rhs, sympy.Min(noise(delta / 2), 2 / (n * delta))) and least.failure == delta


@pytest.mark.parametrize(
    ("attempt", "refusal", "reason"),
    [
        (lambda: -1 * FIRST, UnsoundStepError, "scaling"),
        (lambda: FIRST * A, InputError, "must be fixed"),
        (lambda: FIRST - SECOND, InputError, "not subtracted"),
        (lambda: sb.minimum(FIRST, SECOND), UnsoundStepError, "different things"),
        (lambda: FIRST.using(SECOND), UnsoundStepError, "not in the bound"),
        (lambda: sb.assume("Q <= 1 - B").using(SECOND), UnsoundStepError, "not shown"),
        (lambda: FIRST.subs(n, A), UnsoundStepError, "chosen from the data"),
        (lambda: sb.assume("A <= 1", failure="A"), InputError, "no quantity|random"),
        (lambda: sb.assume("A <= 1", failure=2), InputError, "from 0 to 1"),
        (lambda: sb.assume("A = 1", failure=delta), InputError, "always holds"),
        (lambda: sb.add("assumed(A <= 0)", "assumed(A >= 1)"), UnsoundStepError, "contradictory"),
        (lambda: sb.add("vc", "vc(m=100)"), UnsoundStepError, "sizes m and 100"),
        (lambda: sb.add("hoeffding", FIRST), UnsoundStepError, "is a tail bound"),
    ],
)
def test_what_does_not_follow_is_refused(attempt, refusal, reason):
    with pytest.raises(refusal, match=reason):
        attempt()


def test_transitivity_makes_a_parameter_random_when_another_bound_measures_it():
    chained = sb.assume(sympy.Le(A, C + noise()), failure=delta, name="outer").using(THIRD)
    assert same(chained.rhs, log(2 / delta) / n + noise(delta / 2)) and chained.failure == delta
    assert C not in chained.statement.fixed
    assert same(
        sb.assume("Q <= 1 + 3*A + 3*B").using(FIRST + SECOND).rhs, 1 + 3 * (FIRST + SECOND).rhs
    )


@pytest.mark.parametrize(
    "form",
    [
        {"claim": A >= t, "tail": 2 * exp(-n * t**2)},
        {"claim": A <= t, "failure": 2 * exp(-n * t**2)},
    ],
)
def test_a_tail_is_inverted_and_joined_over_many(form):
    bound = sb.assume(**form).to_confidence().union(5)
    assert same(bound.rhs, sqrt(log(10 / delta) / n)) and "{A}_{j}" in bound.latex()


def test_a_lower_bound_is_an_upper_bound_on_the_opposite():
    bound = sb.assume(A >= -noise(), failure=delta)
    assert bound.lhs == -A and same(bound.rhs, noise())


def oracle_inequality():
    learner = sb.theorem("stability(M=1)+regularized_stability")
    minimises = sb.assume("emp_risk <= emp_best + a*W^2", name="minimiser")
    best = sb.theorem("hoeffding(a=0, b=1)+to_confidence+isolate").rename(
        emp_risk="emp_best", risk="best"
    )
    return learner.using(minimises).using(best)


def test_an_oracle_inequality_follows_from_stability():
    K, r, a, m, W, best = sympy.symbols("K r a m W best")
    beta, deviation = (K * r) ** 2 / (a * m), sqrt(log(2 / delta) / (2 * m))
    bound = oracle_inequality()
    assert same(bound.rhs, best + a * W**2 + beta + (2 * m * beta + 2) * deviation)
    assert bound.failure == delta and bound.rests_on == ("minimiser",)


def test_an_assumption_on_a_member_stands_inside_its_quantifier():
    bound = sb.theorem("vc+union(5)").using(sb.assume("emp_risk <= best", name="fit"))
    _, _, claim = " ".join(bound.latex(theorem=True).split()).partition(r"\mathcal{H}}_{j}$, if")
    assert "the unproved assumption fit" in claim


def test_one_theorem_under_two_names_is_about_two_variables():
    one = sb.theorem("hoeffding(a=0, b=1)+to_confidence")
    total = one + one.rename(emp_risk="other_mean", risk="other")
    assert len(total.lhs.free_symbols) == 4 and r"\mu^{(2)}" in total.latex()


CHAINS = [
    FIRST + SECOND + THIRD,
    (FIRST + SECOND).optimize(lam, formula=True).bound,
    sb.minimum(2 * FIRST + 1, sb.assume("2*A + 1 <= 3")),
    sb.assume(A >= t, tail=2 * exp(-n * t**2)).to_confidence().union("K"),
    sb.assume(A >= 1 + noise(), failure=delta),
    sb.add("vc", FIRST),
]


@pytest.mark.parametrize("bound", CHAINS, ids=range(len(CHAINS)))
def test_the_name_reads_back_and_every_form_names_the_assumptions(bound):
    again = sb.theorem(bound.name)
    assert again.rests_on == bound.rests_on and sb.compare(again, bound).relation == "equal"
    texts = repr(bound), bound.latex(theorem=True), bound.proof_latex(), bound.certificate().text
    assert all(name in text for name, text in product(bound.rests_on, texts))


@pytest.mark.coq
def test_coq_accepts_their_certificates():
    bounds = [*CHAINS, oracle_inequality()]
    assert rejections({bound.name: bound.certificate() for bound in bounds}) == {}


# Tuning


@pytest.mark.parametrize(
    ("chain", "name", "argument", "value"),
    [
        ("assumed(B <= u + 1/(u*k))", "u", "1/sqrt(k)", "2/sqrt(k)"),
        ("assumed(B <= u^2 + 16/u)", "u", "2", "12"),
        ("assumed(B <= u*W^2 + 2/sqrt(u*k))", "u", "(W**4*k)**(-1/3)", "3*(W**2/k)**(1/3)"),
        ("chernoff_method(psi=t^2*s^2/2)", "t", "epsilon/s**2", "exp(-m*epsilon**2/(2*s**2))"),
        (
            "pac_bayes_linear(kl=0, emp_risk=0)",
            "C",
            "sqrt(8*m*log(1/delta))",
            "sqrt(log(1/delta)/(2*m))",
        ),
        (
            "dudley_inverse_square(r=9)",
            "a",
            "3*A/sqrt(2*m)",
            "sqrt(72/m)*A*(1 + log(3*sqrt(2*m)/(2*A)))",
        ),
    ],
)
def test_the_best_value_is_found_and_proved(chain, name, argument, value):
    best = sb.theorem(chain).optimize(name, formula=True)
    assert best.is_best and same(best.argument, sympy.sympify(argument))
    assert same(best.bound.rhs, sympy.sympify(value))


def test_the_argument_is_in_the_users_symbols():
    best = (FIRST + SECOND).optimize(lam, formula=True)
    assert best.argument == 1 / sqrt(n) and best.rests_on == ("variance", "bias")


def test_without_a_closed_form_the_choice_attains_the_rate_and_says_so():
    best = sb.theorem("assumed(B <= u + u^2 + 1/(u*k), k >= 1)").optimize("u", formula=True)
    assert not best.is_best and "within a factor 2" in best.verdict
    for k in (1, 30, 10**6):
        grid = np.geomspace(1e-6, 1e3, 2000)
        assert float(best.bound.subs("k", k)) <= 2 * (grid + grid**2 + 1 / (grid * k)).min()
    # For small k the square takes over, and the same choice is far from the best.
    assert sb.theorem("assumed(B <= u + u^2 + 1/(u*m))").optimize("u", formula=True).factor is None


def test_a_maximum_is_not_offered_as_the_best_value():
    with pytest.raises(InputError, match="no formula"):
        sb.theorem("assumed(B <= u - u^2)").optimize("u", formula=True)


def test_a_parameter_is_tuned_beside_the_empirical_risk_but_not_by_it():
    bound, values = sb.theorem("covering_bound+ball_covering"), {"r": 1, "K": 1, "n": 3, "m": 10**4}
    found = [
        bound.optimize("u", emp_risk=risk, delta="0.05", digits=6, **values) for risk in (0, 0.5)
    ]
    assert float(found[0].argument) == pytest.approx(float(found[1].argument), rel=0.01)
    assert not bound.optimize("u", formula=True).argument.has(Symbol("emp_risk"))
    for chain, name in (("pac_bayes_linear", "C"), ("margin", "rho"), ("subgaussian_anytime", "C")):
        with pytest.raises(UnsoundStepError, match="chosen from the data"):
            sb.theorem(chain).optimize(name, formula=True)


def test_the_command_gives_text_that_eval_reads(run):
    found = json.loads(
        run("optimize 'assumed(B <= u + 1/(u*k))' --over u --formula k=50 --json")[1]
    )
    out = run(f"eval 'assumed(B <= u + 1/(u*k))' k=50 'u={found['argument']}' --json")[1]
    assert float(json.loads(out)["upper"]) == pytest.approx(float(sympy.sympify(found["bound"])))


# As SymPy


def test_subs_takes_what_sympys_takes():
    vc = sb.theorem("vc")
    assert vc.subs({"m": n}) == vc.subs(Symbol("m"), n) == vc.subs([("m", n)])
    assert vc.subs({"m": n}).rhs.diff(n) != 0


def test_a_bound_is_compared_with_any_expression():
    tail = sb.theorem("hoeffding(a=0, b=1)")
    assert sb.compare(tail, 1).relation == sb.compare(tail, "exp(-m*epsilon^2)").relation == "less"
    assert sb.compare(Rational(1, 2), tail).relation == "crosses"
    assert sb.compare(FIRST, noise()).relation == "equal"


def test_a_float_is_rounded_to_the_safe_side():
    for m in range(1, 40):
        tail = sb.theorem("hoeffding").evaluate(m=m, epsilon="0.1")
        success = sb.theorem("hoeffding+complement").evaluate(m=m, epsilon="0.1")
        assert Decimal(float(tail)) >= tail.upper and Decimal(float(success)) <= success.lower
    assert float(sb.theorem("hoeffding").evaluate(m=10**9, epsilon=1)) > 0


@pytest.mark.parametrize(
    ("name", "point", "varying"),
    [
        ("pac_bayes_kl", {"emp_risk": 0.1, "kl": 3, "m": 1000, "delta": 0.05}, "emp_risk"),
        ("pac_bayes_kl", {"emp_risk": 0.1, "kl": 3, "m": 1000, "delta": 0.05}, "kl"),
        ("test_set", {"errors": 4, "m": 50, "delta": 0.05}, "delta"),
    ],
)
def test_our_functions_differentiate_and_lambdify(name, point, varying):
    formula, symbols = sb.theorem(name).rhs, sympy.symbols(list(point))
    function = sympy.lambdify(symbols, formula)
    assert function(**point) == pytest.approx(float(sb.theorem(name).evaluate(**point)))
    low, high = function(**{**point, varying: point[varying] + np.array([-1e-6, 1e-6])})
    slope = sympy.lambdify(symbols, formula.diff(Symbol(varying)))(**point)
    assert slope == pytest.approx((high - low) / 2e-6, rel=1e-5)


def test_a_users_symbol_is_not_described_as_ours():
    assert sb.theorem("vc").subs("m", n).statement.description("n") == "the sample size"
    assert sb.theorem("vc").subs("d", 2 * n).statement.description("n") == ""
    assert FIRST.statement.description("n") == ""


def test_a_theorem_takes_a_title_and_a_label_as_text():
    text = sb.theorem("vc").latex(theorem=True, title=r"Main \input{x} 50%", label="thm:main")
    assert r"[Main \textbackslash{}input\{x\} 50\%]\label{thm:main}" in text
    with pytest.raises(InputError, match="label"):
        sb.theorem("vc").latex(theorem=True, label=r"a}\input{x")


def test_a_users_letters_are_in_the_alphabets_order():
    assert (THIRD + SECOND + FIRST).latex().startswith(r"A + B + C \le")


def test_a_limit_that_a_formula_makes_idle_is_dropped():
    depth, norm = Symbol("L", integer=True, positive=True), Symbol("M", positive=True)
    network = sb.theorem("frobenius_network").subs({"depth": depth, "Lambda": norm**depth})
    conditions = network.statement.conditions
    assert [str(c) for c in conditions if c.has(norm)] == ["M > 0"]


def test_what_may_fail_cannot_be_assumed_of_every_member():
    with pytest.raises(UnsoundStepError, match=r"one emp_risk for each member.*without a failure"):
        sb.theorem("vc+assumed(emp_risk <= 1/10, failure=delta)")
    assert sb.theorem("vc+assumed(emp_risk <= 1/10)").rests_on == ("mine",)


def test_a_union_over_time_has_a_quantity_for_each_time():
    always = FIRST.union(over=n, weights=1 / (n * (n + 1)))
    assert same(always.rhs, noise(delta / (n * (n + 1))))
    lines = always.latex(theorem=True).splitlines()
    words = " ".join(" ".join(line for line in lines if line[0] != "%").split())
    assert r"for all $n \ge 1$, \[ {A}_{n} \le" in words


def test_powers_with_unknown_exponents_are_tuned_to_their_least():
    tuned = sb.assume(sympy.Le(A, lam ** (2 * t) + 1 / (n * lam))).optimize(lam, formula=True)
    assert tuned.is_best and same(tuned.argument, (2 * n * t) ** (-1 / (2 * t + 1)))


def test_sympy_prints_a_bound_and_its_symbols_name_the_notation():
    assert sympy.latex(sb.theorem("vc")) == sb.theorem("vc").latex()
    assert FIRST.free_symbols == {A, n, delta}
    assert FIRST.latex(notation={n: "T"}).endswith("{T}}")
    assert "sample" not in SECOND.latex(theorem=True)


def test_a_lower_bound_is_printed_as_one():
    lower = sb.assume("A >= 1/n")
    assert lower.latex() == r"A \ge \frac{1}{n}"
    assert r"A \ge \frac{1}{n}." in lower.latex(theorem=True)
