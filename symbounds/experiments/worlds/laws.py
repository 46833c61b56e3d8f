"""The laws of the whole-number statistics that decide an experiment's outcome.

Each can be sampled, estimated quickly in floating point, and, up to a size, enclosed.
"""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

import gmpy2
import numpy as np
from gmpy2 import mpfr, mpq

from symbounds.experiments import oracles
from symbounds.intervals import Interval

Chance = tuple[Any, Any]
"""Two MPFR numbers with a probability between them."""
Outcome = tuple[int, ...]

DOWN = gmpy2.context(precision=160, round=gmpy2.RoundDown)
UP = gmpy2.context(precision=160, round=gmpy2.RoundUp)
NEVER, ALWAYS = (mpfr(0), mpfr(0)), (mpfr(1), mpfr(1))

_MOST_ENCLOSED = 10**7
_MOST_STEPS = 10**6


def complement(chance: Chance) -> Chance:
    return DOWN.sub(1, chance[1]), UP.sub(1, chance[0])


def either(first: Chance, second: Chance) -> Chance:
    """The chance of one of two events that exclude each other."""
    return DOWN.add(first[0], second[0]), UP.add(first[1], second[1])


def any_of(chance: Chance, count: int) -> Chance:
    """The chance that any of so many independent events occurs."""
    lower, upper = _logarithm_of_none(chance, count)
    return DOWN.minus(UP.expm1(upper)), UP.minus(DOWN.expm1(lower))


def _logarithm_of_none(chance: Chance, count: int) -> Chance:
    least, most = chance
    lower, upper = DOWN.log1p(DOWN.minus(min(most, 1))), UP.log1p(UP.minus(least))
    return DOWN.mul(lower, count), UP.mul(upper, count)


def enclosed(value: mpq) -> Chance:
    return DOWN.div(value.numerator, value.denominator), UP.div(value.numerator, value.denominator)


def _from_logarithm(logarithm: float) -> Chance:
    value = DOWN.exp(min(logarithm, 0.0))
    return value, value


class OutcomeLaw(ABC):
    """An outcome's first entry is the statistic, from 0 to `top`. Any others lie in `others`."""

    @property
    @abstractmethod
    def top(self) -> int: ...

    @property
    def centre(self) -> int:
        """A value of the statistic that is not far out."""
        return self.top // 2

    @property
    def others(self) -> tuple[tuple[int, int], ...]:
        return ()

    @property
    def is_exact(self) -> bool:
        """Whether its probabilities can be certified."""
        return True

    def values(self, first: int, last: int) -> Any:
        """What this range of outcomes stands for in a world's formulas: a number or an interval."""
        return first if first == last else Interval(first, last)

    def draw(self, rng: np.random.Generator, trials: int) -> list[Outcome]:
        """By inversion, unless a law has a more direct way."""
        at_most = cache(lambda k: self._at_most(k, False)[0])
        return [(bisect_left(range(self.top), u, key=at_most),) for u in rng.random(trials)]

    @abstractmethod
    def _at_least(self, k: int, certify: bool) -> Chance:
        """For k from 1 to `top`."""

    def _at_most(self, k: int, certify: bool) -> Chance:
        return complement(self._at_least(k + 1, certify))

    def between(self, first: int, last: int, *, certify: bool) -> Chance:
        """The chance of this range. Unless certified, it is an estimate."""
        if first == 0:
            return ALWAYS if last == self.top else self._at_most(last, certify)
        if last == self.top:
            return self._at_least(first, certify)
        # Subtract within the smaller tail, where nothing cancels.
        outer, inner = self._at_least(first, certify), self._at_least(last + 1, certify)
        if outer[1] > 0.5:
            outer, inner = self._at_most(last, certify), self._at_most(first - 1, certify)
        return max(NEVER[0], DOWN.sub(outer[0], inner[1])), UP.sub(outer[1], inner[0])


@dataclass(frozen=True)
class _Tosses(OutcomeLaw):
    m: int
    p: mpq

    @property
    def top(self) -> int:
        return self.m

    @property
    def centre(self) -> int:
        return int(self.m * self.p)

    @property
    def is_exact(self) -> bool:
        return self.m <= _MOST_ENCLOSED


class Binomial(_Tosses):
    """The number of heads in m tosses. With m = 0 nothing is left to chance."""

    def draw(self, rng: np.random.Generator, trials: int) -> list[Outcome]:
        return [(count,) for count in rng.binomial(self.top, float(self.p), trials).tolist()]

    def _at_least(self, k: int, certify: bool) -> Chance:
        return _binomial_tail(self.top, self.p, k, certify)

    def _at_most(self, k: int, certify: bool) -> Chance:
        return _binomial_tail(self.top, 1 - self.p, self.top - k, certify)


@lru_cache(maxsize=2**14)
def _binomial_tail(m: int, p: mpq, k: int, certify: bool) -> Chance:
    """Sums away from the mean, where the terms fall faster than a geometric series."""
    if p in (0, 1):
        return ALWAYS if p else NEVER
    if k <= m * p:
        return complement(_binomial_tail(m, 1 - p, m - k + 1, certify))
    if certify:
        return _summed_tail(m, p, k, DOWN, UP), _summed_tail(m, p, k, UP, DOWN)
    odds = float(min(p / (1 - p), m))
    choose = math.lgamma(m + 1) - math.lgamma(k + 1) - math.lgamma(m - k + 1)
    first = choose + k * float(DOWN.log(p)) + (m - k) * float(DOWN.log(1 - p))
    # A long sum is taken in strides, over each of which the ratio of terms hardly changes.
    reach = min(m - k, 8 * math.isqrt(m) + 30)
    if (stride := 1 + reach // 4000) > 1:
        ratio = (m - k) / (k + 1) * odds
        stride = max(1, min(stride, int(0.01 / max(1 - ratio, 1e-300))))
    counts = k + stride * np.arange(min(reach, 4000), dtype=float)
    ratios = ((m - counts) / (counts + 1) * odds) ** stride
    return _from_logarithm(first + math.log1p(stride * np.cumprod(ratios).sum()))


def _summed_tail(m: int, p: mpq, k: int, ours: Any, opposite: Any) -> Any:
    heads, tails, whole = p.numerator, p.denominator - p.numerator, p.denominator
    below = opposite.add(opposite.lngamma(k + 1), opposite.lngamma(m - k + 1))
    choose = ours.exp(ours.sub(ours.lngamma(m + 1), below))
    powers = ours.mul(ours.pow(ours.div(heads, whole), k), ours.pow(ours.div(tails, whole), m - k))
    term = total = ours.mul(choose, powers)
    for count in range(k, m):
        term = ours.div(ours.mul(term, (m - count) * heads), (count + 1) * tails)
        if ours.mul(term, 2**80) <= total:
            return total if ours is DOWN else ours.add(total, ours.mul(term, m))
        total = ours.add(total, term)
    return total


@dataclass(frozen=True)
class Fewest(_Tosses):
    """The fewest heads that any of `coins` independent coins shows in m tosses."""

    coins: int

    def _at_least(self, k: int, certify: bool) -> Chance:
        lower, upper = _logarithm_of_none(self._one_at_most(k - 1, certify), self.coins)
        return DOWN.exp(lower), UP.exp(upper)

    def _at_most(self, k: int, certify: bool) -> Chance:
        return any_of(self._one_at_most(k, certify), self.coins)

    def _one_at_most(self, k: int, certify: bool) -> Chance:
        return Binomial(self.m, self.p).between(0, k, certify=certify)


@dataclass(frozen=True)
class Weighted(OutcomeLaw):
    """The total of those weights whose fair coins show heads."""

    weights: tuple[int, ...]

    @property
    def top(self) -> int:
        return sum(self.weights)

    @property
    def is_exact(self) -> bool:
        m = len(self.weights)
        return m * min(1 << m, self.top) <= _MOST_STEPS

    def draw(self, rng: np.random.Generator, trials: int) -> list[Outcome]:
        weights = np.array(self.weights, dtype=np.int64 if self.top < 2**62 else object)
        return [(int(weights[rng.random(len(weights)) < 0.5].sum()),) for _ in range(trials)]

    def _at_least(self, k: int, certify: bool) -> Chance:
        if self.is_exact:
            ways = sum(count for total, count in self._ways.items() if total >= k)
            return enclosed(mpq(ways, 2 ** len(self.weights)))
        return self._by_normal_law(k)

    def _by_normal_law(self, k: int) -> Chance:
        deviations = mpq((2 * k - self.top) ** 2, 2 * sum(weight**2 for weight in self.weights))
        normal = DOWN.div(
            DOWN.erfc(math.copysign(math.sqrt(deviations), 2 * k > self.top or -1)), 2
        )
        return normal, normal

    @cached_property
    def _ways(self) -> Counter[int]:
        ways = Counter({0: 1})
        for weight in self.weights:
            ways.update({total + weight: count for total, count in ways.items()})
        return ways


class WeightedPeak(Weighted):
    """The highest point of a walk whose steps are the weights, each with a fair sign."""

    @property
    def centre(self) -> int:
        return 0

    def draw(self, rng: np.random.Generator, trials: int) -> list[Outcome]:
        weights = np.array(self.weights, dtype=np.int64 if self.top < 2**62 else object)
        steps = (np.where(rng.random(len(weights)) < 0.5, weights, -weights) for _ in range(trials))
        return [(max(0, int(each.cumsum().max())),) for each in steps]

    def _by_normal_law(self, k: int) -> Chance:
        normal = DOWN.erfc(math.sqrt(mpq(k**2, 2 * sum(weight**2 for weight in self.weights))))
        return normal, normal

    @cached_property
    def _ways(self) -> Counter[int]:
        """The peak is 0, or else the first step plus the peak of the rest."""
        ways = Counter({0: 1})
        for weight in reversed(self.weights):
            rest, ways = ways, Counter()
            for peak, count in rest.items():
                ways[peak + weight] += count
                ways[max(0, peak - weight)] += count
        return ways


@dataclass(frozen=True)
class WidestGap(OutcomeLaw):
    """For m uniform points, the largest value of t - (the share of points below t).

    An outcome is that gap, rounded down, in units of 1 / `top`, and the number of points below.
    """

    m: int
    STEPS = 2**20

    @property
    def top(self) -> int:
        return self.m * self.STEPS

    @property
    def others(self) -> tuple[tuple[int, int], ...]:
        return ((0, self.m - 1),)

    def draw(self, rng: np.random.Generator, trials: int) -> list[Outcome]:
        m = self.m
        gaps = np.sort(rng.random((trials, m)), axis=1) - np.arange(m) / m
        widest = (gaps.max(axis=1) * self.top).astype(np.int64)
        return list(zip(widest.tolist(), gaps.argmax(axis=1).tolist(), strict=True))

    def _at_least(self, k: int, certify: bool) -> Chance:
        m = self.m
        if certify:
            return enclosed(oracles.thresholds_gap_tail(m, mpq(k, self.top)))
        if k == self.top:
            return NEVER
        gap, j = k / self.top, np.arange(-(-(self.top - k) // self.STEPS))
        choose = np.concatenate([[0], np.cumsum(np.log((m - j[:-1]) / (j[:-1] + 1)))])
        terms = choose + (m - j) * np.log(1 - gap - j / m) + (j - 1) * np.log(gap + j / m)
        return _from_logarithm(math.log(gap) + float(np.logaddexp.reduce(terms)))
