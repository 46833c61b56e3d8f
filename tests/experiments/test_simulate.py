import dataclasses
import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sympy
from scipy import stats

import symbounds as sb
from symbounds.catalog import CATALOG
from symbounds.experiments.simulation import find_counterexample
from symbounds.statements.concepts import Hypothesis, Use


def only(name, experiment, **options):
    return sb.simulate(name, experiment=experiment, **options).experiments[-1]


def test_a_tail_is_shown_beside_its_bound_with_clopper_and_pearsons_interval():
    result = only("hoeffding", "coin", m=100, epsilon="0.15", search=2)
    tail = stats.binom.sf(59, 100, 0.45)
    assert result.chance[0] <= tail <= result.chance[1]
    assert float(result.bound) == pytest.approx(math.exp(-4.5), rel=1e-5)
    assert float(result.slack) == pytest.approx(math.exp(-4.5) - tail, rel=1e-5)
    interval = stats.binomtest(result.failures, result.trials).proportion_ci()
    assert list(map(float, result.interval)) == pytest.approx(list(interval), rel=1e-4)


@pytest.mark.parametrize(
    ("name", "claim", "chance"),
    [
        ("binary", None, 2.4e-7),
        ("vc", None, 6.2e-20),
        ("binary", "emp_risk + sqrt(log(1/delta)/(2*m))", 0.046),
    ],
)
def test_a_natural_class_is_too_loose_to_miss_even_the_complexity_term(name, claim, chance):
    options = {"claim": claim, "m": 100, "delta": "0.05", "trials": 20, "search": 1}
    simulation = sb.simulate(name, experiment="thresholds", **options)
    assert not simulation.refuted
    assert float(simulation.experiments[0].chance[1]) == pytest.approx(chance, rel=0.02)


def test_unequal_widths_give_the_tail_of_that_very_sum():
    widths, epsilon = [1, 2, 3, 7], 2.5
    sums = [np.dot(signs, widths) / 2 for signs in itertools.product([-1, 1], repeat=4)]
    result = only("mcdiarmid", "walk", c=widths, epsilon=epsilon, trials=1)
    assert result.chance == (np.mean(np.array(sums) >= epsilon),) * 2


ALL_SIGNS = np.array(list(itertools.product([-1.0, 1.0], repeat=3))).T
GROUPS = np.repeat(ALL_SIGNS[:, :4], 2, axis=0)
TABLE = np.array([(0, 1, 4), (3, 0, 1), (1, 4, 2), (4, 2, 0)]).T / 4
BALL = {"r": 2, "Lambda": 3, "B": 1}
SMALL_SETS = np.array([s for s in itertools.product([-1, 1], repeat=6) if s.count(1) <= 2]).T


@pytest.mark.parametrize(
    ("name", "experiment", "values", "hypotheses", "points"),
    [
        ("affine_rademacher", "orthogonal", BALL, sb.classes.Linear(Lambda=3, B=1), 2 * np.eye(6)),
        ("affine_rademacher", "line", BALL, sb.classes.Linear(Lambda=3, B=1), [2, -2, 2, 2, -2, 2]),
        ("l1_rademacher", "sign_columns", {"n": 4}, sb.classes.L1(), GROUPS),
        (
            "massart",
            "cube",
            {"N": 8},
            sb.classes.Finite(),
            np.r_[ALL_SIGNS, 0 * ALL_SIGNS] / 3**0.5,
        ),
        ("massart", "blocks", {"N": 3}, sb.classes.Finite(), np.repeat(np.eye(3), 2, 0) / 2**0.5),
        ("massart_growth", "opposites", {}, sb.classes.Finite(), [[1, -1]] * 4 + [[-1, 1]] * 2),
        ("massart_growth", "thresholds", {}, sb.classes.Thresholds(), range(6)),
        ("massart_growth", "intervals", {}, sb.classes.Intervals(), range(6)),
        ("vc_rademacher", "small_sets", {"d": 2}, sb.classes.Finite(), SMALL_SETS),
        ("convex_hull", "table", {}, sb.classes.Finite(), np.r_[TABLE, 0 * TABLE]),
    ],
)
def test_each_world_has_the_complexity_measured_on_its_points(
    name, experiment, values, hypotheses, points
):
    result = only(name, experiment, m=6, search=1, **values)
    measured = sb.empirical_rademacher(hypotheses, points, draws="all").value
    assert float(result.quantity) == pytest.approx(measured, rel=1e-5)


def test_sampling_refutes_only_at_a_stated_rate_and_only_where_nothing_is_exact():
    values = {"m": 10**9, "epsilon": "2e-5", "search": 2}
    wrong = sb.simulate("hoeffding", claim="exp(-10*m*epsilon^2)", **values)
    assert wrong.counterexample.evidence == "sampled"
    assert "false-alarm rate 1e-9" in str(wrong)
    # The tail is 0.103, so this claim is false, but 2,000 trials cannot be that sure of it.
    assert not sb.simulate("hoeffding", claim="0.095", **values).refuted


def test_the_counterexample_is_shrunk():
    found = sb.simulate("hoeffding", claim=r"e^{-4m\epsilon^2}", trials=1).counterexample
    assert (found.values["m"], found.values["epsilon"], found.chance) == (1, sympy.S.Half, 0.5)


def test_results_render_as_mathematics():
    assert r"\text{line} & 0.5 & 0.707107" in (
        sb.simulate("linear_rademacher", r=1, Lambda=1, m=2)._repr_latex_()
    )
    estimate = sb.empirical_rademacher(sb.classes.Thresholds(), [1, 2], draws="all")
    assert r"\approx 0.75 \in [0.749999999999, 0.750000000001]" in estimate._repr_latex_()


def test_surviving_is_never_called_true():
    assert str(sb.simulate("hyperplane_vc", n=2)) == "not refuted in 1 setting; that is no proof"


@pytest.mark.parametrize(
    "claim",
    [
        r"\widehat{R}_S(h) + \mathfrak{R}_m(\mathcal{H})/2",
        r"\hat R(h) + \frac12 \mathcal{R}_m(H)",
        sympy.Symbol("emp_risk") + sympy.Symbol("rad") / 2,
    ],
)
def test_claims_are_read_from_latex_and_from_sympy(claim):
    assert only("binary", "memoriser", claim=claim, m=9, search=1).bound == 0.5


def test_a_seed_gives_one_answer_on_any_number_of_workers():
    options = {"experiment": "coin", "search": 5, "trials": 1600}
    with ThreadPoolExecutor(3) as pool:
        shared = sb.simulate("hoeffding", seed=3, executor=pool, **options)
    assert shared == sb.simulate("hoeffding", seed=3, **options)
    assert shared.experiments != sb.simulate("hoeffding", seed=4, **options).experiments


def test_a_hypothesis_that_no_world_knows_is_never_taken_for_granted():
    wrong = dataclasses.replace(CATALOG["hoeffding"], bound=sympy.S.Zero)
    unknown = Use(Hypothesis("smooth", latex="the law has a density"), ("X",))
    assert find_counterexample(wrong)
    assert not find_counterexample(dataclasses.replace(wrong, hypotheses=(unknown,)))


@pytest.mark.parametrize(
    ("name", "drop", "values"),
    [
        ("linear_rademacher", "r >= 0", {"r": -1}),
        ("contraction", "L >= 0", {"L": -1}),
        ("finite_class", "N >= 1", {"N": 0}),
        ("stability", "beta >= 0", {"beta": -1}),
        ("bennett", "variance > 0", {"variance": -1}),
        ("massart", "r >= 0", {"r": -1}),
        ("hyperplane_vc", "n >= 1", {"n": 0}),
        ("binary", "m >= 1", {"m": 0}),
    ],
)
def test_hypotheses_that_nothing_meets_give_no_counterexample(name, drop, values):
    with pytest.raises(sb.InputError, match="no experiment can meet"):
        sb.simulate(name, claim="-1", drop=drop, search=2, **values)


def test_a_lemma_of_the_users_own_is_met_like_any_hypothesis():
    bound = sb.theorem("binary").using(sb.lemma("rad <= 1/10"))
    results = sb.simulate(bound, m=100, search=2, trials=1).experiments
    assert "opposites" in [result.experiment for result in results]
    assert "memoriser" not in [result.experiment for result in results]


def test_the_search_looks_near_the_values_that_are_fixed():
    options = {"claim": "sqrt(d*log(e*m/d)/m)", "experiment": "small_sets", "d": 400}
    assert 400 < sb.simulate("vc_rademacher", **options).counterexample.values["m"] <= 800


def test_values_far_from_the_usual_ones_are_still_tested():
    assert only("vc_rademacher", "opposites", d=10**7, search=3).values["m"] >= 10**7


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("vc", {"m": 3, "d": 9}, "vc needs m >= d"),
        ("vc", {"drop": "m >= 2*d"}, "has no condition m >= 2"),
        ("vc", {"experiment": "walk"}, "does not suit vc"),
        ("vc", {"experiment": "coins"}, "did you mean coin"),
        ("vc", {"trials": 0}, "trials must be"),
        ("vc", {"rho": 1}, "no parameter rho"),
        ("hoeffding", {"claim": "exp(-n)"}, "n is not a known name"),
        ("hoeffding", {"claim": "emp_risk"}, "cannot depend on the sample"),
        ("hoeffding", {"claim": ">= 0"}, "involves a probability"),
        ("hoeffding", {"m": "10^20"}, "within its limits"),
        ("mcdiarmid", {"c": "1,2", "claim": "c"}, "widths differ"),
    ],
)
def test_refusals_name_the_cause(name, options, message):
    with pytest.raises(sb.SymboundsError, match=message):
        sb.simulate(name, **{"search": 3, **options})
