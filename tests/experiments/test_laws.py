import numpy as np
import pytest
from gmpy2 import mpq
from scipy import stats

from symbounds.experiments.oracles import binomial_weights
from symbounds.experiments.worlds.laws import Binomial, Fewest, Weighted, WidestGap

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


@pytest.mark.parametrize(
    "law",
    [Binomial(30, mpq(1, 3)), Fewest(30, mpq(1, 2), 1000), Weighted((1, 2, 5, 9)), WidestGap(12)],
)
def test_draws_follow_the_exact_law(law):
    draws = np.array([outcome[0] for outcome in law.draw(np.random.default_rng(0), 4000)])
    for level in np.quantile(draws, [0.2, 0.5, 0.9]).astype(int).tolist():
        chance = float(law.between(0, level, certify=True)[0])
        assert stats.binomtest(int((draws <= level).sum()), 4000, chance).pvalue > 1e-3
        assert float(law.between(0, level, certify=False)[0]) == pytest.approx(chance)
