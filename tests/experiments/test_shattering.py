import itertools
import math

import numpy as np
import pytest
from scipy.optimize import linprog

from symbounds.core.errors import LimitError
from symbounds.experiments import classes
from symbounds.experiments.complexity.shattering import count_dichotomies, vc_dimension


def cloud(m, n):
    return np.random.default_rng(m).standard_normal((m, n))


@pytest.mark.parametrize(("m", "n"), [(3, 2), (4, 2), (6, 2), (6, 3), (9, 4), (5, 1)])
def test_half_spaces_in_general_position_give_covers_count(m, n):
    def cover(rank):
        return 2 * sum(math.comb(m - 1, k) for k in range(rank))

    assert count_dichotomies(classes.HalfSpaces(), cloud(m, n)) == cover(n + 1)
    assert count_dichotomies(classes.HalfSpaces(bias=False), cloud(m, n)) == cover(n)
    assert vc_dimension(classes.HalfSpaces(), cloud(m, n)) == n + 1
    assert vc_dimension(classes.HalfSpaces(bias=False), cloud(m, n)) == n


@pytest.mark.parametrize("seed", range(3))
def test_degenerate_points_agree_with_linear_programming(seed):
    points = np.random.default_rng(seed).integers(0, 2 + seed % 2, (6, 3 - seed % 2))
    lifted = np.c_[points, np.ones(6)]
    separable = sum(
        linprog(0 * lifted[0], -np.c_[list(y)] * lifted, -np.ones(6), bounds=(None, None)).success
        for y in itertools.product([-1, 1], repeat=6)
    )
    assert count_dichotomies(classes.HalfSpaces(), points) == separable


@pytest.mark.parametrize(
    ("hypotheses", "points", "count", "dimension"),
    [
        (classes.Thresholds(), range(40), 41, 1),
        (classes.Intervals(), range(20), 211, 2),
        (classes.Stumps(), range(9), 18, 2),
        (classes.Thresholds(), [1, 1, 1], 2, 1),
        (classes.HalfSpaces(), list(itertools.product([0, 1], repeat=3)), 104, 4),
        (classes.HalfSpaces(), [[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], 6, 2),
        (classes.HalfSpaces(bias=False), [[1, 0], [-1, 0]], 3, 1),
        (classes.Linear(B=1), cloud(4, 2), 14, 3),
        (classes.Linear(Lambda=0), cloud(4, 2), 1, 0),
        (classes.Kernel("rbf"), [0, 1, 2, 3, 4, 4], 32, 5),
        (classes.Kernel("polynomial", degree=2), range(5), 22, 3),
        (classes.Finite(), [[1, -1, 1], [1, 1, -1]], 3, 1),
    ],
)
def test_known_counts_and_dimensions(hypotheses, points, count, dimension):
    assert count_dichotomies(hypotheses, points) == count
    assert vc_dimension(hypotheses, points) == dimension


def test_too_many_labellings_are_refused():
    with pytest.raises(LimitError, match="fewer points"):
        count_dichotomies(classes.HalfSpaces(), cloud(60, 10))
