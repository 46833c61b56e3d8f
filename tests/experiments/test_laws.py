import itertools
from collections import Counter
from math import prod

import mpmath
import numpy as np
import pytest
from gmpy2 import mpq
from scipy import stats

from symbounds.experiments.oracles import binomial_weights
from symbounds.experiments.worlds.continuous_laws import (
    Distortion,
    Gamma,
    Gaussian,
    Kolmogorov,
    LargestGaussian,
)
from symbounds.experiments.worlds.counted_laws import DistinctOutcomes, Peak, ThreePoints
from symbounds.experiments.worlds.densities import gamma_tails, gaussian_tail, kolmogorov_tail
from symbounds.experiments.worlds.laws import Binomial, Fewest, Weighted, WeightedPeak, WidestGap

RANGES = [(0, 0), (0, 11), (3, 9), (12, 12), (20, 31), (13, 40), (40, 40), (0, 40)]


@pytest.mark.parametrize("p", [mpq(3, 10), mpq(1, 1000), mpq(0), mpq(1)])
def test_enclosures_hold_the_rational_probabilities(p):
    chances = [mpq(weight, p.denominator**40) for weight in binomial_weights(40, p)]
    for first, last in RANGES:
        fewest = sum(chances[first:]) ** 7 - sum(chances[last + 1 :]) ** 7
        pairs = [(Binomial(40, p), sum(chances[first : last + 1])), (Fewest(40, p, 7), fewest)]
        for law, truth in pairs:
            lower, upper = law.between(first, last, certify=True)
            assert lower <= truth <= upper <= lower + 1e-15
            assert law.between(first, last, certify=False)[0] == pytest.approx(float(truth))


@pytest.mark.parametrize(("m", "k"), [(10**6, 502_000), (10**10, 5_000_100_000)])
def test_estimates_hold_up_for_long_samples(m, k):
    estimate = Binomial(m, mpq(1, 2)).between(k, m, certify=False)[0]
    assert float(estimate) == pytest.approx(stats.binom.sf(k - 1, m, 0.5), rel=0.01)


def precisely(number):
    number = mpq(number)
    return mpmath.mpf(int(number.numerator)) / int(number.denominator)


def assert_encloses(ends, truth):
    lower, upper = map(precisely, ends)
    assert truth * (1 - 1e-12) <= lower <= truth <= upper <= truth * (1 + 1e-12)


@pytest.mark.parametrize("shape", ["1/1000", "1/2", "1", "7/3", "50", "201/2", "5000"])
@pytest.mark.parametrize("x", ["1/1000", "1", "49", "60", "61", "130", "4900", "5100"])
def test_gamma_tails_enclose_mpmaths(shape, x):
    below, above = gamma_tails(mpq(shape), mpq(x))
    with mpmath.workdps(70):
        shape, x = precisely(shape), precisely(x)
        assert_encloses(below, mpmath.gammainc(shape, 0, x, regularized=True))
        assert_encloses(above, mpmath.gammainc(shape, x, regularized=True))


@pytest.mark.parametrize("x", ["-7/3", "0", "1/10", "2", "300"])
def test_the_gaussian_tail_encloses_mpmaths(x):
    with mpmath.workdps(70):
        assert_encloses(gaussian_tail(mpq(x)), mpmath.ncdf(-precisely(x)))


@pytest.mark.parametrize("m", [1, 2, 7, 40])
@pytest.mark.parametrize("epsilon", ["1/100", "1/7", "3/10", "1/2", "9/10", "1"])
def test_the_kolmogorov_tail_is_scipys(m, epsilon):
    truth = stats.kstwo.sf(float(mpq(epsilon)), m)
    assert float(kolmogorov_tail(m, mpq(epsilon))) == pytest.approx(truth, rel=1e-9, abs=0)


def peak(steps):
    return max(itertools.accumulate(steps, initial=0))


@pytest.mark.parametrize(
    ("law", "draws", "statistic"),
    [
        (ThreePoints(5, mpq(1, 3)), [{0: mpq(1, 6), 1: mpq(2, 3), 2: mpq(1, 6)}] * 5, sum),
        (
            DistinctOutcomes(4, 6),
            [dict.fromkeys(range(6), mpq(1, 6))] * 4,
            lambda each: len(set(each)),
        ),
        (Peak(8, 3, 5, mpq(1, 2)), [{3: mpq(1, 2), -5: mpq(1, 2)}] * 8, peak),
        (Peak(8, 4, 1, mpq(1, 5)), [{4: mpq(1, 5), -1: mpq(4, 5)}] * 8, peak),
        (WeightedPeak((2, 9, 1, 4)), [{w: mpq(1, 2), -w: mpq(1, 2)} for w in (2, 9, 1, 4)], peak),
    ],
)
def test_counted_laws_agree_with_listing_every_sample(law, draws, statistic):
    chances = Counter()
    for sample in itertools.product(*(draw.items() for draw in draws)):
        values, weights = zip(*sample, strict=True)
        chances[statistic(values)] += prod(weights)
    for k in range(law.top + 1):
        lower, upper = law.between(k, k, certify=True)
        assert lower <= chances[k] <= upper <= lower + 1e-15


@pytest.mark.parametrize(
    "law",
    [
        *(Binomial(30, mpq(1, 3)), Fewest(30, mpq(1, 2), 1000), Weighted((1, 2, 5, 9))),
        *(
            WidestGap(12),
            WeightedPeak((1, 2, 5, 9)),
            Peak(30, 3, 5, mpq(1, 2)),
            DistinctOutcomes(9, 12),
        ),
        *(Gaussian(), Gamma(mpq(7, 2)), Distortion(9, 4), Kolmogorov(12), LargestGaussian(5)),
    ],
)
def test_draws_follow_the_exact_law(law):
    draws = np.array([outcome[0] for outcome in law.draw(np.random.default_rng(0), 4000)])
    for level in np.quantile(draws, [0.2, 0.5, 0.9]).astype(int).tolist():
        chance = float(law.between(0, level, certify=True)[0])
        assert stats.binomtest(int((draws <= level).sum()), 4000, chance).pvalue > 1e-3
        assert float(law.between(0, level, certify=False)[0]) == pytest.approx(chance)
