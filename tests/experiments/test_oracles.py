import itertools

import numpy as np
import pytest
from gmpy2 import mpq
from scipy import special, stats

from symbounds.experiments import oracles


def mean_over_signs(m, supremum):
    return mpq(sum(map(supremum, itertools.product([-1, 1], repeat=m))), 2**m)


@pytest.mark.parametrize("m", range(1, 9))
def test_complexities_agree_with_listing_all_signs(m):
    def runs(signs):
        return [sum(signs[i:j]) for j in range(m + 1) for i in range(j + 1)]

    assert oracles.mean_absolute_sum(m) == mean_over_signs(m, lambda s: abs(sum(s)))
    assert m * oracles.thresholds_complexity(m) == mean_over_signs(
        m, lambda s: max(sum(s[k:]) - sum(s[:k]) for k in range(m + 1))
    )
    assert m * oracles.intervals_complexity(m) == mean_over_signs(m, lambda s: 2 * max(runs(s)))
    assert m * oracles.small_sets_complexity(m, 2) == mean_over_signs(
        m, lambda s: 2 * min(s.count(1), 2) - sum(s)
    )


def test_binomial_weights_agree_with_scipy():
    weights = [float(mpq(weight, 7**30)) for weight in oracles.binomial_weights(30, mpq(2, 7))]
    assert weights == pytest.approx(stats.binom.pmf(np.arange(31), 30, 2 / 7), rel=1e-12)


@pytest.mark.parametrize(("m", "gap"), [(1, "1/3"), (7, "2/7"), (100, "3/20"), (5, "1")])
def test_the_gap_of_thresholds_has_the_law_of_the_one_sided_kolmogorov_statistic(m, gap):
    tail = oracles.thresholds_gap_tail(m, mpq(gap))
    assert float(tail) == pytest.approx(stats.ksone.sf(float(mpq(gap)), m), rel=1e-12)


@pytest.mark.parametrize("m", [1, 2, 7, 60])
@pytest.mark.parametrize("p", [0.5, 0.03])
def test_the_kl_moment_of_a_coin_is_the_mean_over_its_binomial_law(m, p):
    heads = np.arange(m + 1)
    kl = special.rel_entr(heads / m, p) + special.rel_entr(1 - heads / m, 1 - p)
    mean = stats.binom.pmf(heads, m, p) @ np.exp(m * kl)
    assert float(oracles.coin_kl_moment(m)) == pytest.approx(mean, rel=1e-10)


def test_the_maximum_of_blocks():
    lower, upper = oracles.blocks_supremum(3, 2)
    assert lower <= mean_over_signs(6, lambda s: max(sum(s[:3]), sum(s[3:]))) <= upper
    assert [round(float(end), 4) for end in oracles.blocks_supremum(100, 1000)] == [32.1436] * 2


def test_counts_of_labellings():
    assert [oracles.separable_labellings(*pair) for pair in [(4, 3), (6, 3), (6, 4)]] == [
        14,
        32,
        52,
    ]
    assert [oracles.most_shattered(n) for n in (1, 2, 7)] == [1, 2, 7]
    assert [oracles.sets_of_size_at_most(5, d) for d in (0, 2, 9)] == [1, 16, 32]
