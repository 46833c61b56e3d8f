"""The quantities of one random variable, whose draws the sampler returns."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.experiments.simulation.sampled import estimates
from symbounds.experiments.simulation.sampled.drawing import Sample
from symbounds.experiments.simulation.sampled.estimates import SLOP, Bracket, average
from symbounds.experiments.simulation.sampled.sampler_setup import HOLDOUT, MOST_DRAWS, SamplerSetup
from symbounds.experiments.validation import Floats
from symbounds.experiments.workers import generator
from symbounds.statements.concepts import Hypothesis, Quantity

MEANS = (q.MEAN, tail_terms.STATED_MEAN)
# The bound on the variance that each hypothesis gives, from its arguments.
VARIANCES: dict[Hypothesis, Callable[..., float]] = {
    h.VARIANCE_AT_MOST: lambda variance: variance,
    tail_terms.MEAN_AND_VARIANCE: lambda variance: variance,
    tail_terms.SUBGAMMA: lambda variance, _: variance,
    tail_terms.SUBGAUSSIAN: lambda sigma: sigma**2,
    tail_terms.SUBEXPONENTIAL: lambda sigma, _: sigma**2,
}

_HOLDOUT = 10**6
_HOLDOUT_A_DRAW = 400


def _total(x: Floats) -> Bracket:
    return Bracket.at(float(x.sum())).widened(SLOP * float(np.abs(x).sum()))


def _highest_sum(x: Floats) -> Bracket:
    """Partial sums are added one by one, which loses more than adding in pairs."""
    rounding = (SLOP + len(x) * 2.0**-52) * float(np.abs(x).sum())
    return Bracket.at(max(0.0, float(np.cumsum(x).max()))).widened(rounding)


def _variance(x: Floats) -> Bracket:
    span = average(np.square(x - x.mean()))
    return span.widened((SLOP * float(np.abs(x).max())) ** 2)


STATISTICS: dict[Quantity, Callable[..., Bracket]] = {
    q.SAMPLE_MEAN: average,
    q.SUM: _total,
    q.MARTINGALE_SUM: _total,
    tail_terms.OBSERVATION: lambda x: Bracket.at(float(x[0])).rounded(),
    tail_terms.MEAN_SQUARE: lambda x: average(np.square(x)),
    tail_terms.SAMPLE_VARIANCE: _variance,
    tail_terms.LARGEST_PARTIAL_SUM: _highest_sum,
    tail_terms.PARTIAL_SUM: lambda x, k: _total(x[: int(k)]),
}


class HoldoutSummary:
    """What a long sample, apart from the trials, tells of the variable."""

    def __init__(self, setting: SamplerSetup, seed: int, miss: float) -> None:
        self._setting, self._seed, self._miss = setting, seed, miss
        self.holdout: Sample | None = None

    @cached_property
    def draws(self) -> Floats:
        usual = min(max(_HOLDOUT, _HOLDOUT_A_DRAW * self._setting.size), MOST_DRAWS)
        size = self._setting.option("holdout", usual)
        self.holdout = self._setting.sampler(generator(self._seed, HOLDOUT), size)
        return self.holdout.numbers

    def mean(self, family: str) -> Bracket | None:
        """None unless a hypothesis limits the tails, which may otherwise hide any mean."""
        for low, high in self._setting.assumed(family, h.VARIABLE_IN_RANGE):
            return estimates.bounded_mean(
                average(self.draws), len(self.draws), low, high, self._miss
            )
        for concept, variance in VARIANCES.items():
            for numbers in self._setting.assumed(family, concept):
                return estimates.mean_of_variance(self.draws, variance(*numbers), self._miss)
        return None

    @cached_property
    def _rising(self) -> Floats:
        return np.sort(self.draws)

    def distance(self, x: Floats) -> Bracket:
        """Between the distribution functions. That of the holdout is near the true one, by DKW."""
        rising, n = np.sort(x), len(self._rising)
        steps = np.arange(len(x) + 1) / len(x)
        above = steps[1:] - np.searchsorted(self._rising, rising, "right") / n
        below = np.searchsorted(self._rising, rising, "left") / n - steps[:-1]
        radius = math.sqrt(math.log(2 / self._miss) / (2 * n)) + SLOP
        return Bracket.at(float(max(above.max(), below.max()))).widened(radius)
