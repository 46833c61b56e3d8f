import pytest
import sympy
from sympy import Rational, exp, log, sqrt

import symbounds as sb
from symbounds.core.symbols import M, N, d, delta, emp_risk, epsilon, j, m, rad, rho
from tests.derivation.chains import DERIVED

POINT = {m: 700, delta: Rational(1, 30), epsilon: Rational(1, 9), N: 12, M: 3, d: 4, j: 5}
POINT |= {emp_risk: Rational(1, 7), rad: Rational(1, 11), rho: Rational(2, 5)}
VC = sqrt(2 * d * log(sympy.E * m / d) / m)


def c(ways):
    return sqrt(log(ways / delta) / (2 * m))


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ("hoeffding(a=0, b=1, epsilon=epsilon/2)+two_sided", 2 * exp(-m * epsilon**2 / 2)),
        ("hoeffding+rescale(-1, 1)+two_sided+complement", 1 - 2 * exp(-m * epsilon**2 / 2)),
        ("hoeffding+rescale(0, M)+two_sided+to_confidence", M * c(2)),
        ("finite_class+rescale(0, M)", emp_risk + M * c(N)),
        ("finite_class+rescale(-1, 1)+two_sided", 2 * c(2 * N)),
        ("finite_class+two_sided+to_tail", 2 * N * exp(-2 * m * epsilon**2)),
        ("finite_class+to_tail+rescale(0, M)", N * exp(-2 * m * epsilon**2 / M**2)),
        ("finite_class+excess_risk(twice)", 2 * c(2 * N)),
        ("finite_class+excess_risk", c(2 * N) + c(2)),
        ("rademacher(a=0, b=1)+rescale(0, M)", emp_risk + 2 * rad + M * c(1)),
        ("binary+excess_risk(twice)", 2 * rad + 2 * c(2)),
        ("vc+union(5)", emp_risk + VC + c(5)),
        ("vc+two_sided+union(5)", VC + c(10)),
        ("vc+union(weights=2^(-j))", emp_risk + VC + c(2**j)),
        ("margin+scaled_class(c=-3)", emp_risk + 6 * rad / rho + c(1)),
        ("margin+shifted_class+convex_hull", emp_risk + 2 * rad / rho + c(1)),
    ],
)
def test_the_constant_is_the_one_found_on_paper(chain, expected):
    assert abs((sb.theorem(chain).bound - expected).evalf(40, subs=POINT)) < 1e-30


@pytest.mark.parametrize(
    ("chain", "reason"),
    [
        ("binary+linear_rademacher", "real-valued class"),
        ("binary+contraction", "real-valued class"),
        ("margin+zero_one_loss", "class of losses"),
        ("margin+kernel_rademacher", "not the expected complexity"),
        ("binary_empirical+lemma(rad <= 1/m)", "the sample at hand"),
        ("hoeffding+sauer", "not among the quantities"),
        ("binary+hoeffding", "a tail bound"),
        ("vc+canonical_vc", "fixed before the sample"),
        ("margin(rho=emp_risk)", "use margin_uniform"),
        ("linear_margin(Lambda=sqrt(trace))", "chosen from the data"),
        ("linear_margin_uniform(Lambda=1/rho)", "chosen from the data"),
        ("margin_uniform(rho_max=rho)", "chosen from the data"),
        ("margin_uniform+contraction(L=1/rho)", "needs a fixed rho"),
        ("vc+assume(m < d)", "contradictory"),
        ("vc+assume(emp_risk <= 1/10)", "depends on the sample"),
        ("binary+weaken(emp_risk + rad)", "fails at"),
        ("margin+two_sided", "no other tail"),
        ("bennett+other_tail", "reflection"),
        ("catoni+other_tail", "no other tail"),
        ("hoeffding+two_sided+two_sided", "already two-sided"),
        ("margin+to_empirical", "stated range"),
        ("margin+excess_risk", "gap between the risk"),
        ("occam+excess_risk", "weight varies"),
        ("mcallester+other_tail+catoni+rescale(2, 5)", "rescal"),
        ("mcallester+other_tail+rescale(2, 5)+catoni", "no class meets the hypotheses of both"),
        ("binary+rescale(0, 2)", "no range"),
        ("finite_class_consistent+rescale(-1, 1)", "start at 0"),
        ("catoni+uniform_over(C)", "not provably decreasing"),
        ("linear_margin+uniform_over(Lambda)", "class does not depend"),
        ("vc+union(weights=1/j)", "sum of at most 1"),
        ("vc+union(5)+specialise(delta=1/d)", "shared by all"),
        ("rademacher(b=2)+to_ramp", "before they are set"),
        ("vc+to_ramp", "setting of rademacher"),
        ("bennett+to_confidence", "no closed form"),
        ("hoeffding+to_confidence(sqrt(log(1/delta)/(4*m)))", "fails at"),
    ],
)
def test_an_unsound_step_is_refused_with_its_reason(chain, reason):
    with pytest.raises(sb.UnsoundStepError, match=reason):
        sb.theorem(chain)


def test_an_upper_bound_cannot_stand_in_a_decreasing_position():
    falling = sb.theorem("binary").weaken("emp_risk + rad + exp(-2*rad) + sqrt(log(1/delta)/m)")
    with pytest.raises(sb.UnsoundStepError, match="cannot replace rad"):
        falling.using("vc_rademacher")


def test_a_chain_carries_every_assumption():
    chain = sb.theorem("binary").using("massart_growth").using("sauer_exponential")
    assert (m >= d) in chain.assumptions
    assert "H has VC dimension at most d" in map(str, chain.assumptions)
    with pytest.raises(sb.AssumptionError, match="needs m >= d; got m = 3, d = 10"):
        chain.evaluate(emp_risk=0, m=3, d=10, delta=0.1)


def test_a_range_must_hold_the_class_that_is_substituted():
    with pytest.raises(sb.AssumptionError, match=r"a <= -1; got a = 0 \(the default\)"):
        sb.theorem("rademacher+vc_rademacher").evaluate(emp_risk=0, m=30, d=1, delta=0.1)


def test_two_classes_keep_their_own_parameters():
    assert {"L", "L_2"} <= set(sb.theorem("rademacher+contraction+contraction").parameters)


def test_a_failure_probability_that_was_set_adds_up():
    assert sb.theorem("vc(delta=0.05)+two_sided").failure == Rational(1, 10)


def test_a_union_after_delta_is_set_keeps_each_bound_and_adds_the_failures():
    five = sb.theorem("vc(delta=0.05)+union(5)")
    expected = emp_risk + VC + c(1).subs(delta, Rational(1, 20))
    assert five.failure == 5 * Rational(1, 20)
    assert abs((five.bound - expected).evalf(40, subs=POINT)) < 1e-30
    assert [copies.count for copies in five.statement.unions] == [5]


def test_all_that_follows_from_a_lemma_rests_on_it():
    mine = sb.lemma("rad <= sqrt(k/m)", name="sparse", assuming="k > 0")
    derived = sb.theorem("binary").using(mine).two_sided().union(3).substitute(k=2)
    assert derived.rests_on == ("sparse",)
    assert "unproved lemma sparse" in " ".join(derived.latex(theorem=True).split())
    assert not derived.proved
    assert sb.theorem("binary+vc_rademacher").rests_on == ()


def test_a_lemma_that_may_fail_gets_half_of_delta():
    derived = sb.theorem("binary").using(sb.lemma("rad <= 1/(m*eta)", failure="eta"))
    expected = emp_risk + 2 / (m * delta) + c(2)
    assert derived.failure == delta
    assert abs((derived.bound - expected).evalf(40, subs=POINT)) < 1e-30


def test_a_union_of_different_bounds_stays_within_delta():
    both = sb.union("vc", "finite_class", shares=["1/4", "3/4"])
    assert [part.failure for part in both.parts] == [delta / 4, 3 * delta / 4]
    first, _ = both.evaluate(emp_risk=0, m=700, d=4, N=12, delta="1/30")
    assert abs(first.exact - (VC + c(4)).subs(POINT)).evalf() < 1e-14
    with pytest.raises(sb.UnsoundStepError, match="sum of at most 1"):
        sb.union("vc", "finite_class", shares=[1, 1])
    with pytest.raises(sb.UnsoundStepError, match="different things"):
        both.best()


def test_the_best_of_two_bounds_pays_for_both():
    best = sb.union("vc", "binary").best()
    value = best.evaluate(emp_risk=0, rad="1/11", m=700, d=4, delta="1/30")
    assert abs(value.exact - (rad + c(2)).subs(POINT)).evalf() < 1e-14


def test_a_value_chosen_from_the_data_needs_a_uniform_theorem():
    values = {"emp_risk": 0, "rad": 0.01, "rho": 0.5, "m": 100, "delta": 0.1}
    with pytest.raises(sb.UnsoundStepError, match="use margin_uniform"):
        sb.theorem("margin").evaluate(from_data=["rho"], **values)
    assert sb.theorem("margin_uniform").evaluate(from_data=["rho"], rho_max=1, **values).upper < 1


def test_renaming_keeps_a_count_whole():
    renamed = sb.theorem("vc").rename(m="size", d="v")
    with pytest.raises(sb.InputError, match="size must be a whole number"):
        renamed.evaluate(emp_risk=0, size=10.5, v=1, delta=0.1)
    with pytest.raises(sb.InputError, match="two things called d"):
        sb.theorem("vc").rename(m="d")
    with pytest.raises(sb.InputError, match="whole number"):
        sb.theorem("vc(m=k/2)")


@pytest.mark.parametrize("chain", DERIVED)
def test_every_line_of_a_derivation_has_a_reason_and_the_last_is_the_result(chain):
    bound = sb.theorem(chain)
    assert all(line.reason for line in bound.derivation)
    assert bound.derivation[-1].latex == bound.latex()


@pytest.mark.parametrize(
    ("chain", "cause"),
    [
        ("hoefding", "did you mean hoeffding"),
        ("vc+two_sidd", "did you mean two_sided"),
        ("vc+", "empty link"),
        ("two_sided", "follows a theorem"),
        ("vc+two_sided(3)", "cannot take these arguments"),
        ("vc+union(2.5)", "whole number"),
        ("vc+step", "no theorem or rule"),
        ("vc(m=__import__('os'))", ""),
        ("binary+lemma(risk <= 1)", "a lemma bounds one of"),
        ("binary+lemma(rad <= emp_rad)", "fixed parameters only"),
        ("vc" + "+isolate" * 200, "100 links"),
    ],
)
def test_a_chain_that_cannot_be_read_is_refused(chain, cause):
    with pytest.raises(sb.InputError, match=cause or None):
        sb.theorem(chain)


@pytest.mark.parametrize(
    ("chain", "reason"),
    [
        ("chi_square_upper+over_finite_class", "mean_square is defined for one variable"),
        ("vc_realizable+lemma(growth <= m^3)", "two sample sizes"),
    ],
)
def test_a_result_that_no_bound_can_state_is_refused_in_the_users_words(chain, reason):
    with pytest.raises(sb.UnsoundStepError, match=reason):
        sb.theorem(chain)
