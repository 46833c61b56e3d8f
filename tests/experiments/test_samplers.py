"""Simulations on a user's own sampler. Each expected chance comes from SciPy, or from a count."""

import itertools
import math
import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
import sympy
from scipy import stats

import symbounds as sb
from symbounds.experiments.simulation.sampled import estimates

classes = sb.classes
n = sympy.Symbol("n", positive=True)
A, B, delta = sympy.symbols("A B delta")
NO_COMPLEXITY = "emp_risk + sqrt(log(1/delta)/(2*m))"
QUICK = {"trials": 40, "holdout": 2000}


def coin(rng, size):
    return rng.integers(0, 2, size)


def gaussian(rng, size):
    return rng.normal(size=size)


def noise(rng, size):
    """The labels are fair coins, so every classifier has the risk 1/2."""
    return rng.uniform(-0.3, 0.3, (size, 8)), rng.choice([-1, 1], size)


def line(rng, size):
    x = rng.uniform(-1, 1, size)
    return x, np.where(x >= 0, 1, -1)


def is_near(result, chance):
    """The broken trials, and those with the undecided ones, enclose a likely binomial count."""
    row = result.experiments[0]
    fewest, most = stats.binom.interval(1 - 1e-6, row.trials, chance)
    return row.failures <= most and fewest <= row.failures + result.undecided


# One variable


def test_a_tail_is_the_binomial_one_and_refutes_only_what_is_below_it():
    setting = {"sampler": coin, "m": 100, "epsilon": "0.055", "trials": 1000}
    true = sb.simulate("hoeffding", **setting)
    tail = stats.binom.sf(55, 100, 0.5)
    assert not true.refuted and not true.violated and is_near(true, tail)
    assert true.estimates["risk"].lower < 0.5 < true.estimates["risk"].upper
    wrong = sb.simulate("hoeffding", claim="exp(-12*m*epsilon^2)", **setting)
    assert wrong.counterexample.allowed < wrong.counterexample.chance < tail
    assert not sb.simulate("hoeffding", claim="0.1357", **setting).refuted and tail < 0.1357


def test_a_poor_estimate_of_the_mean_raises_no_false_alarm():
    """Twenty draws miss the mean by more than epsilon, for most seeds."""
    for seed in range(6):
        result = sb.simulate(
            "hoeffding", sampler=coin, m=2000, epsilon=0.05, holdout=20, trials=50, seed=seed
        )
        assert not result.violated and result.experiments[0].failures == 0 < result.undecided


def test_an_unbounded_variable_is_tested_under_its_stated_variance():
    setting = {"sampler": gaussian, "m": 25, "epsilon": 0.2, "sigma": 1, "trials": 600}
    wrong = sb.simulate("subgaussian_mean", claim="exp(-3*m*epsilon^2/sigma^2)", **setting)
    assert wrong.refuted and is_near(wrong, stats.norm.sf(1))
    assert any("sub-Gaussian" in each for each in wrong.unchecked)
    assert "if the hypotheses not checked hold" in str(wrong)


def test_the_distance_between_distribution_functions_is_kolmogorovs():
    result = sb.simulate("dkw", sampler=gaussian, m=20, epsilon=0.2, trials=500)
    assert not result.refuted and is_near(result, stats.kstwo.sf(0.2, 20))


def test_a_function_of_the_sample_gets_its_mean_from_the_trials():
    result = sb.simulate(
        "mcdiarmid", sampler=coin, m=20, c=1, epsilon=2.5, emp_risk=np.sum, trials=500
    )
    assert result.estimates["risk"].lower < 10 < result.estimates["risk"].upper
    assert is_near(result, stats.binom.sf(12, 20, 0.5))


@pytest.mark.parametrize("size", [5, 60])
@pytest.mark.parametrize("p", [0.02, 0.5, 0.9])
def test_the_interval_for_a_bounded_mean_misses_no_more_than_it_may(size, p):
    found = [
        estimates.bounded_mean(estimates.Bracket.at(k / size), size, 0, 1, 0.1)
        for k in range(size + 1)
    ]
    misses = [k for k, span in enumerate(found) if not span.lower <= p <= span.upper]
    assert 0 < stats.binom.pmf(misses, size, p).sum() <= 0.1


def test_the_interval_from_a_variance_survives_a_heavy_tail():
    law, rng = stats.pareto(2.2), np.random.default_rng(0)
    samples = law.rvs((300, 200), random_state=rng)
    found = [estimates.mean_of_variance(x, law.var(), 0.05) for x in samples]
    assert np.mean([not s.lower <= law.mean() <= s.upper for s in found]) <= 0.05
    assert np.median([s.upper - s.lower for s in found]) < 8 * law.std() / math.sqrt(200)


# Classes


def test_stumps_keep_the_binary_bound_and_break_it_without_its_complexity():
    setting = {"sampler": noise, "hypotheses": classes.Stumps(), "m": 50, "delta": 0.05}
    true = sb.simulate("binary", trials=100, **setting)
    assert not true.refuted and not true.violated and true.experiments[0].failures == 0
    assert float(true.experiments[0].quantity) == pytest.approx(0.5, abs=0.01)
    assert len(true.checked) == 3 and "independent draws" in true.unchecked[0]
    assert sb.simulate("binary", claim=NO_COMPLEXITY, trials=150, **setting).refuted


def test_the_interval_for_the_complexity_holds_the_exact_one():
    """On any 8 distinct points a threshold's best sum is that of the best suffix of the signs."""
    signs = np.array(list(itertools.product([-1, 1], repeat=8)))
    exact = np.max([signs[:, k:].sum(1) - signs[:, :k].sum(1) for k in range(9)], axis=0).mean() / 8
    result = sb.simulate(
        "binary", sampler=line, hypotheses=classes.Thresholds(), m=8, delta=0.1, holdout=99
    )
    rad = result.estimates["rad"]
    assert rad.lower < exact < rad.upper < rad.lower + 0.25
    assert rad.value == pytest.approx(exact, abs=0.02)


def test_a_list_of_functions_fails_as_the_luckiest_of_so_many_coins():
    functions = [lambda X, k=k: np.sign(X[:, k]) for k in range(8)]
    setting = {"sampler": noise, "hypotheses": functions, "m": 25, "delta": 0.1, "trials": 400}
    result = sb.simulate("finite_class", claim="emp_risk + 0.16", **setting)
    assert result.refuted and is_near(result, 1 - stats.binom.sf(8, 25, 0.5) ** 8)
    assert result.experiments[0].values["N"] == 8


def test_a_consistent_threshold_has_the_risk_of_the_gap_around_the_truth():
    """It errs by epsilon if either side of the truth has no point within that much mass."""
    setting = {"sampler": line, "hypotheses": classes.Thresholds(), "m": 20, "epsilon": 0.1}
    result = sb.simulate("vc_realizable", claim="0.05", trials=400, **setting)
    assert result.refuted and is_near(result, 2 * 0.9**20 - 0.8**20)


def memoriser(signs, X):
    known = dict(zip(X[:, 0].tolist(), signs, strict=True))
    return lambda points: np.array([known.get(x, 1.0) for x in points[:, 0].tolist()])


def test_a_maximiser_of_ones_own_serves_as_a_class():
    own = classes.Custom(memoriser, bound=1, exact=True)
    setting = {"sampler": noise, "hypotheses": own, "m": 30, "delta": 0.05, **QUICK}
    true = sb.simulate("binary", **setting)
    assert not true.refuted and not true.violated and true.estimates["rad"].value > 0.999
    assert sb.simulate("binary", claim=NO_COMPLEXITY, **setting).refuted
    assert any("the maximiser is exact" in each for each in true.unchecked)


@pytest.mark.parametrize(
    ("chain", "hypotheses", "values"),
    [
        ("vc", classes.HalfSpaces(), {}),
        ("binary_empirical", classes.HalfSpaces(bias=False), {}),
        ("rademacher", classes.Stumps(), {}),
        ("margin+linear_rademacher", classes.Linear(Lambda=50), {"rho": 0.1, "r": 1}),
        ("margin", classes.L1(Lambda=50), {"rho": 0.1}),
        ("kernel_margin", classes.Kernel(gamma=30, Lambda=9), {"rho": 0.1}),
    ],
)
def test_bounds_hold_where_the_empirical_risk_alone_is_refuted(chain, hypotheses, values):
    setting = {
        "sampler": noise,
        "hypotheses": hypotheses,
        "m": 20,
        "delta": 0.05,
        **values,
        **QUICK,
    }
    true = sb.simulate(chain, **setting)
    assert not true.violated and true.experiments[0].failures == 0
    assert sb.simulate(chain, claim="emp_risk", **setting).refuted


def test_a_complexity_bound_is_refuted_just_below_where_it_is_tight():
    """On orthonormal points the linear class has the complexity 1/sqrt(m) exactly."""

    def orthonormal(rng, size):
        return np.linalg.qr(rng.normal(size=(size, size)))[0]

    setting = {"sampler": orthonormal, "hypotheses": classes.Linear(), "m": 9, "r": 1, "trials": 5}
    true = sb.simulate("linear_rademacher", **setting)
    assert not true.refuted and not true.violated and not true.unchecked
    assert sb.simulate("linear_rademacher", claim="0.9*Lambda*r/sqrt(m)", **setting).refuted


@pytest.mark.parametrize(
    "hypotheses", [classes.Thresholds(), classes.Intervals(), classes.Stumps()]
)
def test_an_ordered_class_fits_as_well_as_any_of_its_labellings(hypotheses):
    rng = np.random.default_rng(0)
    for _ in range(30):
        points = rng.integers(0, 5, (9, 2 if hypotheses == classes.Stumps() else 1)).astype(float)
        weights = rng.integers(-9, 10, 9).astype(float)
        best = (weights @ hypotheses.values(points)).max()
        assert weights @ hypotheses.fit(weights, points)(points) == best


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_stumps_shatter_as_many_points_as_they_say(columns):
    rng, stumps = np.random.default_rng(0), classes.Stumps()
    found = (sb.vc_dimension(stumps, rng.random((9, columns))) for _ in range(40))
    assert max(found) == stumps.dimension(columns)


# The user's own statements


def deviation(factor):
    return sb.assume(
        A <= factor * sympy.sqrt(sympy.log(1 / delta) / n), failure=delta, name="noise"
    )


def test_an_assumption_is_itself_tested():
    setting = {"sampler": gaussian, "n": 30, "delta": 0.05, "trials": 600}
    level = math.sqrt(math.log(20))
    true = sb.simulate(deviation(2), A=np.mean, **setting)
    wrong = sb.simulate(deviation(sympy.S.Half), quantities={A: np.mean}, **setting)
    assert not true.refuted and is_near(true, stats.norm.sf(2 * level))
    assert wrong.refuted and is_near(wrong, stats.norm.sf(level / 2))
    assert sb.simulate(deviation(2), claim=1 / n, A=np.mean, **setting).refuted


def test_a_sum_names_the_assumption_that_fails():
    total = deviation(2) + sb.assume(B <= 1 / n, name="bias")
    result = sb.simulate(total, sampler=gaussian, n=30, delta=0.05, A=np.mean, B=np.var, trials=50)
    assert not result.refuted and len(result.violated) == 1 and "bias" in result.violated[0]


def test_rounding_in_a_function_refutes_nothing():
    setting = {"sampler": line, "size": 10, "trials": 20}
    sure = sb.assume(A <= sympy.Rational(3, 10))
    assert not sb.simulate(sure, A=lambda X, y: 0.1 + 0.2, **setting).refuted and 0.1 + 0.2 > 0.3
    assert not sb.simulate(sure, A=lambda sample: (0.2, 0.9), **setting).refuted
    assert sb.simulate(sure, A=lambda sample: 0.30001, **setting).refuted


# Hypotheses


def drifting(rng, size):
    return rng.random(size) < rng.random()


TAIL = {"m": 30, "epsilon": 0.1, "trials": 400, "holdout": 10**5}
RISK = {"m": 30, "delta": 0.05, "hypotheses": classes.Stumps(), **QUICK}


@pytest.mark.parametrize(
    ("chain", "sampler", "values", "evidence"),
    [
        ("hoeffding", gaussian, TAIL, "a value is"),
        ("hoeffding", drifting, TAIL, "depend on each other"),
        ("hoeffding", coin, TAIL | {"risk": 0.4}, "risk is 0.4"),
        ("chebyshev", gaussian, TAIL | {"variance": 0.8}, "the variance of the draws"),
        ("bernstein", coin, TAIL | {"variance": 0.25, "b": 0.4}, "above its mean"),
        ("subgaussian_mean", lambda r, s: r.standard_t(3, s) / 2, TAIL | {"sigma": 1}, "too often"),
        ("binary", lambda r, s: (r.random(s), coin(r, s)), RISK, "2*y - 1"),
        ("binary", noise, RISK | {"hypotheses": classes.Linear()}, "scores"),
        ("binary+lemma(rad <= 1/m, name=small)", noise, RISK | {"trials": 200}, "small"),
        ("vc", noise, RISK | {"d": 2}, "it is 5"),
        ("finite_class", noise, RISK | {"N": 2}, "infinite"),
        ("finite_class", line, RISK | {"hypotheses": [lambda X: X - X.mean()]}, "left out"),
        (
            "linear_margin",
            noise,
            RISK | {"hypotheses": classes.Linear(), "r": 0.3, "rho": 1},
            "largest norm",
        ),
        ("mcdiarmid", coin, TAIL | {"c": 0.001, "emp_risk": np.mean}, "were not checked"),
    ],
)
def test_a_violated_hypothesis_refutes_nothing(chain, sampler, values, evidence):
    result = sb.simulate(chain, claim="0", sampler=sampler, **values)
    assert not result.refuted and any(evidence in each for each in result.violated)
    assert "nothing is refuted" in str(result) and "not tested" in result._repr_latex_()


def test_a_test_whose_sampler_violates_a_hypothesis_fails():
    with pytest.raises(AssertionError, match="violated"):
        sb.testing.assert_holds("hoeffding", sampler=gaussian, **TAIL)


# Refusals and results


@pytest.mark.parametrize(
    ("chain", "sampler", "values", "message"),
    [
        ("hoeffding", 3, TAIL, "must be a function"),
        ("hoeffding", lambda rng, size: 1 / 0, TAIL, "raised ZeroDivisionError"),
        ("hoeffding", lambda size: None, TAIL, r"called as draw\(rng, 30\)"),
        ("hoeffding", lambda rng, size: None, TAIL, "array of 30 draws"),
        ("hoeffding", lambda rng, size: rng.random(30), TAIL, "as `size` says"),
        ("hoeffding", lambda rng, size: np.full(size, np.nan), TAIL, "not a finite number"),
        ("hoeffding", lambda rng, size: ["a"] * size, TAIL, "real numbers"),
        ("hoeffding", lambda rng, size: rng.random((size, 2)), TAIL, "one number for each"),
        ("hoeffding", lambda _, size: np.random.default_rng(0).random(size), TAIL, "same sample"),
        ("hoeffding", line, TAIL, "one array"),
        ("hoeffding", coin, {"m": 5}, "needs a value for epsilon"),
        ("hoeffding", coin, TAIL | {"hypotheses": classes.Stumps()}, "no class"),
        ("binary", coin, RISK, "a pair"),
        ("binary", None, RISK, "needs sampler"),
        ("binary", lambda r, s: (r.random((s, s)), np.ones(s)), RISK, "changed the shape"),
        ("binary", noise, RISK | {"hypotheses": None}, "give a class"),
        ("binary", noise, RISK | {"hypotheses": "stumps"}, "must be a class"),
        ("binary", noise, RISK | {"hypotheses": [lambda X: X[:, 9]]}, "raised IndexError"),
        ("binary", noise, RISK | {"hypotheses": classes.Custom(lambda s, X: s)}, "the function"),
        ("assumed(A <= 1)", coin, {"A": np.mean}, "how many draws"),
        ("assumed(A <= 1)", coin, {"size": 5}, "nothing here measures A"),
        ("assumed(A <= 1)", coin, {"size": 5, "A": np.sort}, "a finite number"),
    ],
)
def test_refusals(chain, sampler, values, message):
    with pytest.raises(sb.InputError, match=message):
        sb.simulate(chain, sampler=sampler, **values)


def test_a_result_is_the_same_on_a_process_pool_and_after_pickling():
    setting = {"sampler": noise, **RISK, "trials": 110}
    result = sb.simulate("binary", **setting)
    with ProcessPoolExecutor(1) as pool:
        assert sb.simulate("binary", executor=pool, **setting) == result
    assert pickle.loads(pickle.dumps(result)) == result != sb.simulate("binary", seed=1, **setting)
    assert "<p>Not checked:</p>" in result._repr_html_()
