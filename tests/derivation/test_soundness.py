"""Chains and claims that invite a false theorem: a lost condition, a captured name, an escape."""

import json
import math
from math import comb

import pytest
import sympy
from sympy import Rational, Symbol, exp, log, sqrt

import symbounds as sb
from symbounds import algebra
from symbounds.algebra import Proved, Refuted, Undecided
from symbounds.core.errors import AssumptionError, InputError, UnsoundStepError
from symbounds.core.symbols import N, d, delta, emp_risk, epsilon, j, m, rad, rho, risk

STRUCTURAL = "vc+union(weights=1/(j*(j+1)))+specialise(d=j)"


def same(first, second):
    """Whether two formulas agree at a point where no two symbols have one value."""
    symbols = sorted((first - second).free_symbols, key=str)
    point = {symbol: Rational(k + 2, 2 * k + 23) for k, symbol in enumerate(symbols)}
    return abs((first - second).evalf(40, subs=point)) < 1e-30


def value(run, arguments):
    status, out, errors = run(f"eval {arguments} --json")
    assert status == 0, errors
    return float(json.loads(out)["upper"])


# A condition outlives the formula that needed it.


def test_a_bound_on_the_number_of_vectors_becomes_one_on_the_growth_function(run):
    chain = "massart+assume(N<=m)+weaken(r*sqrt(2*log(m))/m)+to_binary"
    status, out, errors = run(f"eval '{chain}' m=1000")
    assert status == 2 and not out and "growth" in errors
    status, out, errors = run(f"eval '{chain}' m=1000 growth=1001")
    assert status == 2 and not out and "growth <= m" in errors
    expected = math.sqrt(2 * math.log(1000) / 1000)
    assert value(run, f"'{chain}' m=1000 growth=1000") == pytest.approx(expected)


def test_a_bound_on_the_norm_becomes_one_on_the_length_of_a_sign_pattern():
    bound = sb.theorem("massart").assume("r <= 3").weaken("3*sqrt(2*log(N))/m").to_binary()
    assert float(bound.evaluate(m=9, growth=4).upper) == pytest.approx(
        math.sqrt(2 * math.log(4)) / 3
    )
    with pytest.raises(AssumptionError):
        bound.evaluate(m=10, growth=4)


FEW = "finite_class+assume(N<=10)+weaken(emp_risk+sqrt(log(10/delta)/(2*m)))"


@pytest.mark.parametrize(
    "rule",
    [
        "two_sided",
        "other_tail",
        "rescale(0,2)",
        "union(3)",
        "union(3)+union(2)",
        "union(over=m,weights=2^(-m))",
        "to_tail",
        "excess_risk",
        "excess_risk(twice)",
        "rename(delta=eta)+rename(eta=delta)",
    ],
)
def test_no_rule_forgets_a_condition_that_a_weakening_used(rule):
    bound = sb.theorem(f"{FEW}+{rule}")
    point = {"m": 500, "delta": "1/20", "emp_risk": 0, "epsilon": "1/5"}
    point = {name: point[name] for name in bound.parameters if name != "N"}
    bound.evaluate(N=10, **point)
    with pytest.raises(AssumptionError, match="N <= 10"):
        bound.evaluate(N=11, **point)


def test_a_range_that_was_assumed_narrow_cannot_be_widened():
    narrow = sb.theorem("hoeffding+assume(b-a<=1)+weaken(exp(-2*m*epsilon^2))")
    with pytest.raises(AssumptionError, match="b - a <= 1"):
        narrow.rescale(0, 10)


@pytest.mark.parametrize(("rule", "ways"), [("union(5)", 5), ("two_sided", 2)])
def test_a_bound_for_large_delta_only_is_not_used_at_a_share_of_delta(rule, ways):
    chain = "finite_class+assume(delta>=1/2)+weaken(emp_risk+sqrt(log(2*N)/(2*m)))"
    assert sb.theorem(f"{chain}+{rule}").failure == ways * delta


def test_nothing_can_be_assumed_of_what_the_sample_decides():
    with pytest.raises(UnsoundStepError, match="emp_risk depends on the sample"):
        sb.theorem("vc").assume("emp_risk <= 1/10")


# A quantity that was put for a parameter changes with the variable that it is about.


def test_a_failure_probability_that_is_the_mean_is_rescaled_with_it(run):
    chain = "hoeffding(a=0,b=1)+to_confidence+specialise(delta=risk)+rescale(0,1/100)"
    bound = sb.theorem(chain)
    assert bound.failure == 100 * risk
    assert same(bound.bound, sqrt(log(1 / (100 * risk)) / (2 * m)) / 100)
    assert "except with probability 100 mu" in run(f"derive '{chain}'")[1]


def chance_of_failing(statement, low, high, p, size):
    """The true chance and the one allowed, for a variable that is `high` with chance p."""
    point = {
        m: size,
        risk: low + p * (high - low),
        epsilon: (high - low) / 5,
        delta: Rational(1, 5),
    }
    if not all(condition.subs(point) for condition in statement.conditions):
        return None
    is_tail = statement.threshold is not None
    beyond = statement.left - (statement.threshold if is_tail else statement.bound)
    chance = 0
    for hits in range(size + 1):
        excess = beyond.subs({**point, emp_risk: low + (high - low) * Rational(hits, size)})
        if excess > 0 or (excess == 0 and is_tail and not statement.strict):
            chance += comb(size, hits) * p**hits * (1 - p) ** (size - hits)
    return chance, (statement.bound if is_tail else statement.failure).subs(point)


@pytest.mark.parametrize(
    "start",
    [
        "to_confidence+specialise(delta=risk)",
        "to_confidence+specialise(delta=1-risk)",
        "specialise(epsilon=risk)",
        "specialise(epsilon=1-risk)",
        "assume(risk>=1/2)+specialise(epsilon=risk)",
    ],
)
@pytest.mark.parametrize(
    ("rule", "low", "high"),
    [
        ("rescale(0,1/100)", 0, Rational(1, 100)),
        ("rescale(-3,5)", -3, 5),
        ("other_tail", 0, 1),
        ("two_sided", 0, 1),
    ],
)
def test_a_bound_in_terms_of_the_mean_holds_for_every_coin(start, rule, low, high):
    statement = sb.theorem(f"hoeffding(a=0,b=1)+{start}+{rule}").statement
    coins = [(Rational(k, 20), size) for k in (1, 5, 10, 19) for size in (1, 2, 7)]
    ends = sympy.sympify((low, high))
    results = list(filter(None, (chance_of_failing(statement, *ends, *coin) for coin in coins)))
    assert results and all(chance <= allowed for chance, allowed in results)


# What is bound stays bound.


def test_one_members_risk_does_not_bound_the_whole_class(run):
    line = "eval 'hoeffding(epsilon=risk)+over_finite_class' N=2 m=100 risk=0.4"
    status, out, errors = run(line)
    assert status == 2 and not out and "depends on the member" in errors


@pytest.mark.parametrize(
    "chain",
    [
        "bernstein(epsilon=risk)+over_finite_class",
        "hoeffding+to_confidence+specialise(delta=risk)+over_finite_class",
        "hoeffding+to_confidence+specialise(delta=risk)+over_weighted_class",
        "hoeffding(epsilon=emp_risk)",
        "hoeffding+over_finite_class+specialise(epsilon=risk)",
        "vc(delta=risk)",
        "vc(delta=emp_risk)",
        "occam(delta=weight)",
        "margin(rho=emp_risk)",
        "margin_uniform(delta=rho)",
        "vc+union(5)+specialise(m=j)",
        "vc+union(weights=1/(j*(j+1)))+specialise(delta=1/j)",
        "vc+union(over=m,weights=1/(m*(m+1)))+specialise(delta=1/m)",
        "rademacher+kernel_rademacher",
    ],
)
def test_what_is_fixed_in_advance_cannot_depend_on_the_sample_a_member_or_an_index(chain):
    with pytest.raises(UnsoundStepError):
        sb.theorem(chain)


def test_a_parameter_called_like_a_quantity_stays_a_parameter():
    bound = sb.theorem("rademacher+rename(emp_risk=x)+rename(delta=emp_risk)+to_ramp")
    statement, x = bound.statement, Symbol("x")
    assert bound.failure == emp_risk and emp_risk in statement.fixed
    assert statement.random(bound.bound) == (x,)
    assert same(bound.bound, x + 2 * rad / rho + sqrt(log(1 / emp_risk) / (2 * m)))


@pytest.mark.parametrize(
    ("chain", "old", "new", "rule"),
    [
        ("hoeffding", "m", "N", "over_finite_class"),
        ("hoeffding", "m", "delta", "to_confidence"),
        ("finite_class", "N", "epsilon", "to_tail"),
        ("vc", "d", "j", "union(5)"),
        ("vc", "d", "excess_risk", "excess_risk"),
        ("binary", "delta", "growth", "massart_growth"),
        ("binary", "delta", "emp_rad", "to_empirical"),
        ("hoeffding+to_confidence", "m", "weight", "over_weighted_class"),
    ],
)
def test_a_rule_does_not_capture_a_name_that_it_would_bring_in(chain, old, new, rule):
    usual = sb.theorem(f"{chain}+{rule}").statement
    renamed = sb.theorem(f"{chain}+rename({old}={new})+{rule}").statement
    assert len(renamed.symbols) == len(usual.symbols)
    (numbered,) = renamed.symbols - usual.symbols
    mine = next(s for s in (Symbol(new), numbered) if s not in renamed.meanings)
    theirs = numbered if mine == Symbol(new) else Symbol(new)
    assert same(renamed.bound, usual.bound.xreplace({Symbol(old): mine, Symbol(new): theirs}))


def test_two_names_can_be_swapped_but_not_merged():
    vc = sb.theorem("vc")
    assert same(vc.rename(d="m", m="d").bound, vc.bound.xreplace({d: m, m: d}))
    with pytest.raises(InputError, match="two things called m"):
        vc.rename(d="m")


# A condition is printed inside its quantifier.


@pytest.mark.parametrize(
    ("chain", "quantifier", "condition"),
    [
        (STRUCTURAL, r"for all $j \ge 1$", r"m \ge j"),
        ("vc+union(5)+specialise(d=2*j)", r"for all $j \le 5$", r"m \ge 2 j"),
        ("vc+union(over=m,weights=2^(-m))", r"for all $m \ge 1$", r"m \ge d"),
        ("vc+union(over=d,weights=2^(-d))", r"for all $d \ge 1$", r"m \ge d"),
        ("vc+assume(m>=100)+union(over=m,weights=2^(-m))", "for all $m", r"m \ge 100"),
        ("margin_uniform+assume(rho>=1/10)", r"for all", r"\rho \ge 0.1"),
        (
            "hoeffding+to_confidence+assume(risk<=1/10)+over_finite_class",
            "for all",
            r"R(h) \le 0.1",
        ),
    ],
)
def test_a_condition_on_what_ranges_follows_its_quantifier(run, chain, quantifier, condition):
    text = " ".join(run(f"latex '{chain}' --theorem")[1].split())
    _, _, claim = text.partition("with probability at least")
    assert quantifier in claim and condition in claim.partition(quantifier)[2]


def test_a_value_at_one_index_is_claimed_for_that_index_only(run):
    point = "j=3 m=1000 delta=0.05 emp_risk=0"
    out = run(f"eval '{STRUCTURAL}' {point}")[1]
    assert "for all h in H_3" in out and "for all j" not in out
    expected = math.sqrt(6 * math.log(math.e * 1000 / 3) / 1000) + math.sqrt(math.log(240) / 2000)
    assert value(run, f"'{STRUCTURAL}' {point}") == pytest.approx(expected)


def test_an_index_beyond_its_condition_has_no_value():
    with pytest.raises(AssumptionError, match="m >= j"):
        sb.theorem(STRUCTURAL).evaluate(j=30, m=10, delta="0.05", emp_risk=0)


def test_a_number_for_an_index_does_not_speak_for_the_others():
    bound = sb.theorem(STRUCTURAL).substitute(j=3)
    assert j not in bound.bound.free_symbols
    assert r"for all $j \ge 1$" not in " ".join(bound.latex(theorem=True).split())


# A claim holds only where both sides are defined.


@pytest.mark.parametrize(
    ("claim", "needed"),
    [
        ("'sqrt(x)^2 = x' --if 'x<0'", "x >= 0"),
        ("'x/x = 1'", "x != 0"),
        ("'exp(log(x)) = x'", "x > 0"),
        ("'1/x - 1/x = 0'", "x != 0"),
        ("'0*log(x) = 0'", "x > 0"),
        ("'1/(1/x) = x'", "x != 0"),
        ("'sqrt(x)*sqrt(x) >= x'", "x >= 0"),
        ("'log(x) <= log(x)'", "x > 0"),
        ("'(1/x)^0 = 1'", "x != 0"),
        ("'x^y/x^y = 1'", "x"),
        ("'x*y/y = x' --if 'x>0'", "y != 0"),
    ],
)
def test_cancelling_does_not_hide_where_a_claim_is_undefined(run, claim, needed):
    answer = json.loads(run(f"prove {claim} --json")[1])
    assert answer["answer"] == "undecided" and f"needs {needed}" in answer["reason"]


@pytest.mark.parametrize("claim", ["sqrt(x)^2 = x", "x/x = 1", "exp(log(x)) = x"])
def test_the_same_claims_hold_where_they_are_defined(claim):
    assert isinstance(sb.prove(claim), Undecided)
    assert isinstance(sb.prove(claim, assuming=["x > 0"]), Proved)


@pytest.mark.parametrize("extra", ["sqrt(x)^2", "x/x", "exp(log(x))", "1/x^2"])
def test_a_weakening_is_not_claimed_where_it_is_undefined(extra):
    try:
        bound = sb.theorem("hoeffding").weaken(f"exp(-2*m*epsilon^2/(b-a)^2) + {extra}")
    except UnsoundStepError:
        return
    # Either the weaker bound says where it holds, or what is left of it is true everywhere.
    x = Symbol("x")
    added = bound.bound - sb.theorem("hoeffding").bound
    for point in (-1, 0):
        is_allowed = all(c.subs(x, point) is not sympy.false for c in bound.statement.conditions)
        assert not is_allowed or sympy.simplify(added.subs(x, point)).is_nonnegative


# A user's symbols keep their assumptions and their identity.


@pytest.mark.parametrize(
    ("assumptions", "claim"),
    [
        ({"positive": True}, lambda x: x**3 + x >= x**2),
        ({"nonnegative": True}, lambda x: x**3 + x >= x**2),
        ({"negative": True}, lambda x: sympy.Le(x**3 + x, x**2, evaluate=False)),
        ({"integer": True}, lambda x: x**2 >= x),
        ({"integer": True, "positive": True}, lambda x: 1 / x <= x),
    ],
)
def test_the_assumptions_of_a_symbol_count(assumptions, claim):
    assert isinstance(sb.prove(claim(Symbol("x", **assumptions))), Proved)


def test_they_count_for_no_other_symbol_of_that_name():
    positive, plain = Symbol("x", positive=True), Symbol("x")
    assert sb.prove(positive**3 + positive >= positive**2)
    answer = sb.prove(plain**3 + plain >= plain**2)
    assert isinstance(answer, Refuted) and answer.witness[plain] < 0


def test_a_witness_is_in_the_users_symbol_and_meets_its_assumptions():
    x = Symbol("x", positive=True)
    answer = sb.prove(x**2 >= x)
    assert isinstance(answer, Refuted) and 0 < answer.witness[x] < 1


def test_the_users_own_symbol_comes_back():
    n = Symbol("n", positive=True)
    bound = sb.theorem("vc").substitute(m=n)
    by_hand = emp_risk + sqrt(2 * d * log(sympy.E * n / d) / n) + sqrt(log(1 / delta) / (2 * n))
    assert same(sympy.diff(bound.bound, n), sympy.diff(by_hand, n))


@pytest.mark.parametrize(
    "derive",
    [
        lambda n: sb.theorem("finite_class").substitute(m=n).two_sided().union(3),
        lambda n: sb.theorem("finite_class").specialise(m=2 * n),
        lambda n: sb.theorem("finite_class").rename(m=n),
        lambda n: sb.theorem("finite_class").rescale(0, n),
        lambda n: sb.theorem("finite_class").union(n),
        lambda n: sb.theorem("hoeffding").substitute(m=n).to_confidence(),
        lambda n: sb.theorem("binary").using(sb.theorem("vc_rademacher").substitute(d=n)),
        lambda n: sb.theorem("binary").using(sb.lemma(rad <= n / m)),
    ],
)
def test_it_comes_back_from_every_rule_and_in_every_part(derive):
    n = Symbol("n", positive=True, integer=True)
    bound = derive(n)
    assert n in bound.bound.free_symbols and Symbol("n") not in bound.statement.symbols


def test_one_users_symbol_does_not_reach_the_next_bound():
    sb.theorem("finite_class").substitute(m=Symbol("n", positive=True))
    assert Symbol("n") in sb.theorem("finite_class(m=n)").bound.free_symbols


def test_two_different_symbols_of_one_name_are_not_taken_for_one():
    first, second = Symbol("n", positive=True), Symbol("n", integer=True)
    with pytest.raises(InputError, match="two different symbols are called n"):
        sb.theorem("finite_class").substitute(m=first, N=second)


def test_an_assumption_that_a_step_used_is_a_condition_of_the_result():
    t = Symbol("t", positive=True)
    usual = exp(-2 * m * epsilon**2)
    bound = sb.theorem("hoeffding(a=0,b=1)").weaken(usual + t)
    for copy in (bound, sb.theorem(bound.name)):
        with pytest.raises(AssumptionError, match="t > 0"):
            copy.evaluate(m=1, epsilon=0, t=-1)


# What is sound is not refused.


def test_a_kernel_bound_fits_once_its_trace_is_bounded(run):
    point = "emp_risk=0.1 r=2 Lambda=3 m=10000 delta=0.05"
    expected = 0.1 + 2 * 2 * 3 / 100 + math.sqrt(math.log(20) / 20000)
    made = sb.theorem("rademacher").using(sb.theorem("kernel_rademacher").using("kernel_trace"))
    for chain in ("rademacher+kernel_rademacher+kernel_trace", made.name):
        assert value(run, f"'{chain}' {point}") == pytest.approx(expected)
        assert sb.theorem(chain) == made


def test_a_condition_on_the_mean_is_asked_of_each_member():
    bound = sb.theorem("hoeffding(a=0,b=1)+assume(risk<=1/10)+over_finite_class")
    assert same(bound.bound, N * exp(-2 * m * epsilon**2))
    assert r"\exists\, h \in \mathcal{H} : R(h) \le 0.1" in bound.latex(theorem=True)


def test_the_prover_itself_counts_the_assumptions_of_a_symbol():
    x = Symbol("x", positive=True)
    assert algebra.prove(x**3 + x >= x**2)
    assert algebra.prove(x**3 >= x**2).witness[x] > 0


def test_a_claim_that_sympy_has_decided_is_not_called_proved():
    with pytest.raises(InputError, match="already reduced this relation to True"):
        sb.prove(Symbol("x", positive=True) > 0)
