"""The laws that are found by counting the ways to each outcome."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from operator import mul

import numpy as np
from gmpy2 import mpq, mpz

from symbounds.experiments.worlds.laws import Chance, Outcome, OutcomeLaw, enclosed


class _Counted(OutcomeLaw):
    @abstractmethod
    def _ways(self) -> Iterable[int]:
        """Whole numbers in proportion to the chances of 0, 1, ..., `top`."""

    @cached_property
    def _up_to(self) -> list[int]:
        return list(accumulate(self._ways()))

    def _at_least(self, k: int, certify: bool) -> Chance:
        return enclosed(1 - mpq(self._up_to[k - 1], self._up_to[-1]))

    def _at_most(self, k: int, certify: bool) -> Chance:
        return enclosed(mpq(self._up_to[k], self._up_to[-1]))


@dataclass(frozen=True)
class ThreePoints(_Counted):
    """The sum of m terms that are 0 or 2, each with probability p/2, and otherwise 1."""

    m: int
    p: mpq

    @property
    def top(self) -> int:
        return 2 * self.m

    def _ways(self) -> Iterable[int]:
        outer, whole = mpz(self.p.numerator), mpz(self.p.denominator)
        term = np.array([outer, 2 * (whole - outer), outer], dtype=object)
        ways = np.ones(1, dtype=object)
        for _ in range(self.m):
            ways = np.convolve(ways, term)
        return list(ways)


@dataclass(frozen=True)
class DistinctOutcomes(_Counted):
    """How many of `outcomes` equally likely outcomes appear in m draws."""

    m: int
    outcomes: int

    @property
    def top(self) -> int:
        return self.m

    def _ways(self) -> Iterable[int]:
        choices = accumulate((self.outcomes - k for k in range(self.m)), mul, initial=mpz(1))
        return map(mul, _partitions(self.m), choices)


@cache
def _partitions(m: int) -> list[int]:
    """Stirling's numbers: the ways to split m things into 0, 1, ..., m groups."""
    row = [1]
    for _ in range(m):
        pairs = enumerate(zip([*row, 0], [0, *row], strict=True))
        row = [groups * joined + alone for groups, (joined, alone) in pairs]
    return row


@dataclass(frozen=True)
class Peak(_Counted):
    """The highest point of m steps, each of which is `up` with probability p and else -`down`.

    An outcome also has the first time at which the walk is there.
    """

    m: int
    up: int
    down: int
    p: mpq

    @property
    def top(self) -> int:
        return self.m * self.up

    @property
    def others(self) -> tuple[tuple[int, int], ...]:
        return ((0, self.m),)

    def draw(self, rng: np.random.Generator, trials: int) -> list[Outcome]:
        steps = np.where(rng.random((trials, self.m)) < float(self.p), self.up, -self.down)
        paths = np.pad(steps.cumsum(axis=1), ((0, 0), (1, 0)))
        return list(zip(paths.max(axis=1).tolist(), paths.argmax(axis=1).tolist(), strict=True))

    def _ways(self) -> Iterable[int]:
        """The peak is 0, or else the first step plus the peak of the rest."""
        rises, falls = int(self.p.numerator), int(self.p.denominator - self.p.numerator)
        ways = np.ones(1, dtype=object)
        for _ in range(self.m):
            fallen = ways * falls
            ways = np.concatenate([np.zeros(self.up, dtype=object), ways * rises])
            ways[0] += fallen[: self.down].sum()
            ways[: len(fallen[self.down :])] += fallen[self.down :]
        return list(ways)
