import itertools
import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy.spatial.distance import cdist

from symbounds.core.errors import InputError, LimitError
from symbounds.experiments import classes, oracles
from symbounds.experiments.complexity.rademacher import empirical_rademacher

POINTS = np.random.default_rng(1).standard_normal((7, 3))


def signs_of(m):
    return np.array(list(itertools.product([-1.0, 1.0], repeat=m)))


def by_table(values):
    return (signs_of(len(values)) @ values).max(axis=1).mean() / len(values)


def by_gram(gram):
    signs = signs_of(len(gram))
    return np.sqrt(np.einsum("ti,ij,tj->t", signs, gram, signs)).mean() / len(gram)


def cuts(column):
    return np.array([np.where(column >= cut, 1.0, -1.0) for cut in [*column, np.inf]]).T


TIED = np.array([3.0, 1, 2, 2, 5, 3, 3])
BIAS = np.abs(signs_of(7).sum(axis=1)).mean() / 7
INSIDE = [np.where((low <= TIED) & (high >= TIED), 1.0, -1.0) for low in TIED for high in TIED]
STUMPS = np.hstack([side * cuts(column) for column in POINTS.T for side in (1, -1)])
CASES = [
    (classes.Linear(Lambda=2, B="1/2"), POINTS, 2 * by_gram(POINTS @ POINTS.T) + BIAS / 2),
    (classes.Linear(), np.tile(POINTS, 20), by_gram(20 * POINTS @ POINTS.T)),
    (classes.L1(Lambda=3, B=1), POINTS, 3 * by_table(np.hstack([POINTS, -POINTS])) + BIAS),
    (classes.Kernel("linear"), POINTS, by_gram(POINTS @ POINTS.T)),
    (classes.Kernel(gamma=0.3), POINTS, by_gram(np.exp(-0.3 * cdist(POINTS, POINTS) ** 2))),
    (classes.Kernel("polynomial", degree=3), POINTS, by_gram((POINTS @ POINTS.T + 1) ** 3)),
    (classes.Kernel("precomputed"), POINTS @ POINTS.T, by_gram(POINTS @ POINTS.T)),
    (classes.Finite(), POINTS + 40, by_table(POINTS)),
    (classes.Finite([np.sin, np.cos]), TIED, by_table(np.c_[np.sin(TIED), np.cos(TIED)])),
    (classes.Thresholds(), TIED, by_table(cuts(TIED))),
    (classes.Intervals(), TIED, by_table(np.array(INSIDE).T)),
    (classes.Stumps(), POINTS, by_table(STUMPS)),
    (classes.HalfSpaces(), TIED, by_table(np.hstack([cuts(TIED), -cuts(TIED)]))),
    (classes.Lipschitz(classes.Finite(), function=np.tanh), POINTS, by_table(np.tanh(POINTS))),
    (classes.Lipschitz(classes.Stumps(), function=lambda u: u / 2), POINTS, by_table(STUMPS) / 2),
    (classes.Custom(lambda signs, X: signs, bound=1, exact=True), POINTS, 1),
    (classes.Custom(lambda signs, X: abs(signs.mean()), bound=1, exact=True), POINTS, BIAS),
]


@pytest.mark.parametrize(("hypotheses", "points", "truth"), CASES)
def test_each_class_agrees_with_its_definition(hypotheses, points, truth):
    listed = empirical_rademacher(hypotheses, points, draws="all")
    assert listed.lower - 1e-14 <= truth <= listed.upper + 1e-14
    assert listed.upper - listed.lower < 1e-8
    drawn = empirical_rademacher(hypotheses, points, draws=500)
    assert drawn.lower <= truth <= drawn.upper
    assert abs(drawn.value - truth) <= 4 * drawn.standard_error + 1e-9


@pytest.mark.parametrize(
    ("hypotheses", "points", "truth"),
    [
        (classes.Thresholds(), range(10), Fraction(1067, 2560)),
        (classes.Intervals(), range(10), Fraction(315, 512)),
        (classes.Finite(), [[1, -1]] * 10, Fraction(63, 256)),
        (classes.Linear(), np.eye(16), Fraction(1, 4)),
        (classes.Linear(), [[3, 4]], 5),
        (classes.Linear(), np.zeros((3, 2)), 0),
        (classes.Finite(), [5, 7, 9], 0),
        (classes.Kernel(), [[0.1, 0.7]] * 2, Fraction(1, 2)),
        (classes.Linear(), [[0.6, 0.8]] * 20, Fraction(46189, 262144)),
    ],
)
def test_enclosures_hold_known_values_even_where_sums_cancel(hypotheses, points, truth):
    estimate = empirical_rademacher(hypotheses, points, draws="all")
    assert estimate.lower <= truth <= estimate.upper
    assert estimate.upper - estimate.lower < 1e-8


def test_the_enclosure_holds_a_fifty_digit_value_on_nearly_equal_points():
    points = 1 + 1e-9 * np.random.default_rng(0).standard_normal((8, 2))
    with mpmath.workdps(50):
        sums = mpmath.matrix(signs_of(8).tolist()) * mpmath.matrix(points.tolist())
        truth = mpmath.fsum(mpmath.norm(sums[row, :]) for row in range(256)) / 256 / 8
    estimate = empirical_rademacher(classes.Linear(), points, draws="all")
    assert estimate.lower <= truth <= estimate.upper <= estimate.lower + 1e-8


@pytest.mark.parametrize(
    ("hypotheses", "points", "truth"),
    [
        (classes.Linear(), np.full((1100, 4), 0.5), oracles.mean_absolute_sum(1100) / 1100),
        (classes.L1(), np.ones((300, 1100)), oracles.mean_absolute_sum(300) / 300),
        (classes.Kernel(), np.ones((2100, 1)), oracles.mean_absolute_sum(2100) / 2100),
        (classes.Thresholds(), np.arange(3000), oracles.thresholds_complexity(3000)),
    ],
)
def test_blocks_of_a_large_problem_add_up(hypotheses, points, truth):
    estimate = empirical_rademacher(hypotheses, points, draws=800)
    assert abs(estimate.value - truth) < 4 * estimate.standard_error < truth / 5


def test_the_interval_is_no_wider_than_mcdiarmid_requires_and_covers():
    truth, points = 63 / 256, [[1, -1]] * 10
    estimates = [
        empirical_rademacher(classes.Finite(), points, draws=50, seed=seed, delta=0.2)
        for seed in range(100)
    ]
    assert sum(not each.lower <= truth <= each.upper for each in estimates) <= 20
    assert estimates[0].value - estimates[0].lower == pytest.approx(math.sqrt(math.log(10) / 250))
    spread = np.std([each.value for each in estimates])
    assert np.mean([each.standard_error for each in estimates]) == pytest.approx(spread, rel=0.2)


def test_one_sided_estimates_say_so():
    guess = classes.Custom(lambda signs, X: np.full(len(X), signs[0]), bound=1)
    lower = empirical_rademacher(guess, POINTS, draws="all")
    assert (lower.kind, lower.upper) == ("lower estimate", math.inf)
    assert lower.value == pytest.approx(1 / 7)
    with pytest.raises(InputError, match="only a lower estimate"):
        lower.inputs(delta=0.05)
    upper = empirical_rademacher(classes.Lipschitz(classes.Linear(), L=3), np.eye(4))
    assert (upper.kind, upper.lower, upper.value) == ("upper estimate", 0, pytest.approx(1.5))


def test_drawn_signs_take_a_share_of_delta_and_listed_ones_none():
    drawn = empirical_rademacher(classes.Thresholds(), range(12), draws=100)
    inputs = drawn.inputs(delta="0.05", share="1/5")
    assert (inputs["m"], inputs["delta"]) == (12, Fraction(1, 25))
    assert float(inputs["emp_rad"]) == pytest.approx(drawn.value + math.sqrt(math.log(100) / 600))
    listed = empirical_rademacher(classes.Thresholds(), range(12), draws="all")
    assert listed.inputs(delta="0.05")["delta"] == Fraction(1, 20)


@pytest.mark.parametrize("draws", [3500, "all"])
def test_a_seed_gives_one_answer_on_any_number_of_workers(draws):
    points, seen = np.random.default_rng(2).standard_normal((18, 5)), []
    alone = empirical_rademacher(classes.L1(), points, draws=draws, seed=7)
    with ThreadPoolExecutor(3) as pool:
        shared = empirical_rademacher(
            classes.L1(),
            points,
            draws=draws,
            seed=7,
            executor=pool,
            progress=lambda done, total: seen.append((done, total)),
        )
    assert shared == alone
    assert seen == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.slow
def test_memory_does_not_grow_with_the_data():
    points = np.random.default_rng(0).standard_normal((100_000, 40))
    tracemalloc.start()
    empirical_rademacher(classes.Linear(), points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < points.nbytes / 1.5


@pytest.mark.parametrize(
    ("hypotheses", "points", "options", "message"),
    [
        (classes.Linear(), [[1, 2], [3, math.nan]], {}, "row 2, column 2 is nan"),
        (classes.Linear(), [[1, 2], [3]], {}, "all of one length"),
        (classes.Linear(), [["1", "2"]], {}, "real numbers"),
        (classes.Linear(), [[1j]], {}, "real numbers"),
        (classes.Linear(), [], {}, "empty"),
        (classes.Linear(), [[1e200]], {}, "rescale"),
        (classes.Linear(), POINTS, {"draws": 0}, "draws must be a whole number"),
        (classes.Linear(), POINTS, {"seed": -1}, "seed"),
        (classes.Linear(), POINTS, {"delta": 1}, "strictly between"),
        (classes.Linear(), POINTS, {"executor": 4}, "Executor"),
        (classes.Linear, POINTS, {}, "hypothesis class"),
        (classes.Thresholds(), POINTS, {}, "3 columns"),
        (classes.Kernel("precomputed"), POINTS, {}, "square"),
        (classes.Kernel("precomputed"), [[0, 1], [1, 0]], {}, "first fails at row 2"),
        (classes.Kernel("precomputed"), [[1, 0], [0, -1]], {}, "row 2, column 2 is negative"),
        (classes.Kernel("precomputed"), [[1, 0.5], [0, 1]], {}, "row 1, column 2 is 0.5"),
        (classes.Custom(lambda signs, X: 2 * signs, bound=1), POINTS, {}, "beyond the bound"),
        (classes.Lipschitz(classes.Linear(), function=np.tanh), POINTS, {}, "give L"),
    ],
)
def test_refusals_name_the_cause(hypotheses, points, options, message):
    with pytest.raises(InputError, match=message):
        empirical_rademacher(hypotheses, points, **options)


def test_bad_parameters_and_too_many_signs_are_refused():
    with pytest.raises(InputError, match="Lambda must not be negative; got -1"):
        classes.Linear(Lambda=-1)
    with pytest.raises(InputError, match="the rbf kernel has no degree"):
        classes.Kernel("rbf", degree=2)
    with pytest.raises(LimitError, match="at most 30 points; got 31"):
        empirical_rademacher(classes.Linear(), range(31), draws="all")


def test_a_rounded_gram_matrix_is_accepted_with_a_note():
    gram = POINTS @ POINTS.T
    estimate = empirical_rademacher(classes.Kernel("precomputed"), gram.round(6), draws="all")
    assert estimate.lower <= by_gram(gram) <= estimate.upper
    assert "rounded" in estimate.notes[0]
