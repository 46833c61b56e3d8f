"""The laws of real statistics.

The line is cut into narrow cells, and an outcome is the number of its cell. A cell counts against a
statement only if the statement is broken all over it, so the cutting raises no false alarm.
"""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from gmpy2 import mpq

from symbounds.experiments.validation import Floats
from symbounds.experiments.worlds.densities import gamma_tails, gaussian_tail, kolmogorov_tail
from symbounds.experiments.worlds.laws import Chance, Outcome, OutcomeLaw, any_of, either, enclosed
from symbounds.intervals import Interval
from symbounds.intervals.interval import INFINITY, MINUS_INFINITY

_CELLS = 2**32


class _Continuous(OutcomeLaw):
    """The cells are equal parts of [0, 1], which `_stretched` maps onto the statistic's range."""

    @property
    def top(self) -> int:
        return _CELLS - 1

    def values(self, first: int, last: int) -> Interval:
        return Interval(self._edge(first), self._edge(last + 1))

    def draw(self, rng: np.random.Generator, trials: int) -> list[Outcome]:
        cells = np.minimum(self._places(rng, trials) * _CELLS, self.top)
        return [(cell,) for cell in cells.astype(np.int64).tolist()]

    def _edge(self, k: int) -> Any:
        return self._stretched(mpq(k, _CELLS))

    @abstractmethod
    def _stretched(self, place: mpq) -> Any: ...

    @abstractmethod
    def _places(self, rng: np.random.Generator, trials: int) -> Floats:
        """Draws of the statistic, mapped back into [0, 1]."""


def _odds(place: mpq, scale: Any = 1) -> Any:
    return INFINITY if place == 1 else scale * place / (1 - place)


@dataclass(frozen=True)
class Gaussian(_Continuous):
    """A standard Gaussian."""

    SCALE = 4

    def _stretched(self, place: mpq) -> Any:
        if place == 0:
            return MINUS_INFINITY
        signed = 2 * place - 1
        return _odds(abs(signed), self.SCALE if signed > 0 else -self.SCALE)

    def _places(self, rng: np.random.Generator, trials: int) -> Floats:
        drawn = rng.standard_normal(trials)
        return (1 + drawn / (self.SCALE + abs(drawn))) / 2

    def _at_least(self, k: int, certify: bool) -> Chance:
        return gaussian_tail(self._edge(k))

    def _at_most(self, k: int, certify: bool) -> Chance:
        return gaussian_tail(-self._edge(k + 1))


@dataclass(frozen=True)
class Gamma(_Continuous):
    """A gamma variable of scale 1. Twice it is chi-square with 2 `shape` degrees of freedom."""

    shape: mpq

    def _stretched(self, place: mpq) -> Any:
        return _odds(place, self.shape + 4)

    def _places(self, rng: np.random.Generator, trials: int) -> Floats:
        drawn = rng.standard_gamma(float(self.shape), trials)
        return drawn / (float(self.shape + 4) + drawn)

    def _at_least(self, k: int, certify: bool) -> Chance:
        return gamma_tails(mpq(self.shape), self._edge(k))[1]

    def _at_most(self, k: int, certify: bool) -> Chance:
        return gamma_tails(mpq(self.shape), self._edge(k + 1))[0]


@dataclass(frozen=True)
class Distortion(_Continuous):
    """The largest distance from 1 among `count` independent means of n squared Gaussians."""

    n: int
    count: int

    def _stretched(self, place: mpq) -> Any:
        return _odds(place)

    def _places(self, rng: np.random.Generator, trials: int) -> Floats:
        means = rng.chisquare(self.n, (trials, self.count)) / self.n
        drawn: Floats = abs(means - 1).max(axis=1)
        return drawn / (1 + drawn)

    def _at_least(self, k: int, certify: bool) -> Chance:
        shape, gap = mpq(self.n, 2), self._edge(k)
        short, long = (gamma_tails(shape, shape * (1 + sign * gap)) for sign in (-1, 1))
        return any_of(either(short[0], long[1]), self.count)


@dataclass(frozen=True)
class Kolmogorov(_Continuous):
    """For m uniform points, the largest distance between t and the share of points below t."""

    m: int

    def _stretched(self, place: mpq) -> Any:
        return place

    def _places(self, rng: np.random.Generator, trials: int) -> Floats:
        gaps = np.sort(rng.random((trials, self.m)), axis=1) - np.arange(self.m) / self.m
        widest: Floats = np.maximum(gaps, 1 / self.m - gaps).max(axis=1)
        return widest

    def _at_least(self, k: int, certify: bool) -> Chance:
        return enclosed(kolmogorov_tail(self.m, self._edge(k)))


@dataclass(frozen=True)
class LargestGaussian(OutcomeLaw):
    """The largest of `count` independent Gaussians, each rounded towards 0 and cut off.

    Rounding makes its mean a finite sum. The statistic is `STEPS` times (the value plus `CUT`).
    """

    count: int
    STEPS = 64
    CUT = 20

    @property
    def top(self) -> int:
        return 2 * self.CUT * self.STEPS

    def _at_least(self, k: int, certify: bool) -> Chance:
        steps = k - self.centre
        return any_of(gaussian_tail(mpq(steps - (steps <= 0), self.STEPS)), self.count)


def expected_largest_gaussian(count: int) -> Any:
    """Encloses the mean of that value."""
    if count == 1:
        return 0
    law = LargestGaussian(count)
    total = enclosed(mpq(-law.centre))
    for k in range(1, law.top + 1):
        total = either(total, law.between(k, law.top, certify=True))
    return Interval(*(mpq(end) / law.STEPS for end in total))
