"""Classes into {-1, +1} that see only the order of the points along a coordinate."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, combinations, count
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from symbounds.core.errors import InputError
from symbounds.experiments import validation
from symbounds.experiments.classes.base import BinaryClass, Function, Patterns, require_listable
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.classes.sign_vectors import Signs
from symbounds.experiments.validation import Floats

Integers = NDArray[np.int32]

_SIGNS_AT_ONCE = 2**21


@dataclass(frozen=True)
class _Order:
    """The points in rising order, and the places in that order where a cut can fall."""

    indices: Integers
    cuts: Integers | slice

    @classmethod
    def of(cls, column: Floats) -> "_Order":
        indices = np.argsort(column, kind="stable").astype(np.int32)
        is_cut = np.concatenate([[True], np.diff(column[indices]) > 0, [True]])
        return cls(indices, slice(None) if is_cut.all() else np.flatnonzero(is_cut).astype("i4"))

    def sums_below(self, signs: NDArray[np.int8]) -> Integers:
        """A row for each cut and a column for each draw, from signs laid out the same way."""
        sums = np.zeros((len(signs) + 1, signs.shape[1]), np.int32)
        np.cumsum(signs[self.indices], axis=0, out=sums[1:])
        return sums[self.cuts]

    def sets_below(self) -> list[int]:
        sets = [0, *accumulate(1 << int(index) for index in self.indices)]
        return [sets[cut] for cut in np.arange(len(sets))[self.cuts]]


def weights_below(weights: Floats, column: Floats, gap: float = 0) -> tuple[Floats, Floats]:
    """A threshold for each cut between points more than `gap` apart, and the weight below it."""
    order = np.argsort(column)
    rising, sums = column[order], np.concatenate([[0], np.cumsum(weights[order])])
    is_cut = np.concatenate([[True], np.diff(rising) > gap, [True]])
    far = 2 * validation.LARGEST
    return np.concatenate([[-far], rising[1:] - gap / 2, [far]])[is_cut], sums[is_cut]


@dataclass(frozen=True)
class _Band:
    """`sign` where a coordinate is from `low` up to `high`, and its opposite elsewhere."""

    column: int
    low: float
    high: float = math.inf
    sign: float = 1.0

    def __call__(self, points: Floats) -> Floats:
        x = points[:, self.column]
        return ((self.low <= x) & (x < self.high)) * (2 * self.sign) - self.sign


class _Ordered(BinaryClass):
    _takes_many_columns: ClassVar[bool] = False

    @abstractmethod
    def _best(self, below: Integers) -> Integers:
        """The largest correlation with the signs, given their sums below each cut."""

    @abstractmethod
    def _positive_sets(self, below: list[int]) -> Iterator[int]:
        """The sets that get +1, given the set below each cut. The last of those is everything."""

    def on(self, points: Floats) -> Restriction:
        m = len(points)
        return Restriction(m, partial(self._suprema, self._orders(points)), math.sqrt(m), m)

    def patterns(self, points: Floats) -> Patterns:
        m, found = len(points), set()
        require_listable(m, m)
        for order in self._orders(points):
            for pattern in self._positive_sets(order.sets_below()):
                found.add(pattern)
                require_listable(len(found), m)
        return frozenset(found)

    def _orders(self, points: Floats) -> list[_Order]:
        return [_Order.of(column) for column in self._columns(points)]

    def _columns(self, points: Floats) -> list[Floats]:
        validation.largest_entry(points)
        if points.shape[1] > 1 and not self._takes_many_columns:
            raise InputError(
                f"{type(self).__name__.lower()} need points on a line, but the data has "
                f"{points.shape[1]} columns; stumps take any number"
            )
        return list(points.T)

    def _suprema(self, orders: list[_Order], signs: Signs) -> Floats:
        m = len(orders[0].indices)
        best, at_once = np.empty(len(signs)), max(1, _SIGNS_AT_ONCE // m)
        for start in range(0, len(signs), at_once):
            bits = np.unpackbits(signs[start : start + at_once], axis=1, count=m, bitorder="little")
            block = np.ascontiguousarray(bits.T).view(np.int8) * 2 - 1
            found = [self._best(order.sums_below(block)) for order in orders]
            best[start : start + at_once] = np.max(found, axis=0)
        return best


@dataclass(frozen=True)
class Thresholds(_Ordered):
    """On the line: +1 from a threshold upwards, and -1 below it."""

    def fit(self, weights: Floats, points: Floats) -> Function:
        cuts, below = weights_below(weights, self._columns(points)[0])
        return _Band(0, cuts[below.argmin()])

    def dimension(self, columns: int) -> int:
        return 1

    def _best(self, below: Integers) -> Integers:
        best: Integers = below[-1] - 2 * below.min(axis=0)
        return best

    def _positive_sets(self, below: list[int]) -> Iterator[int]:
        return (below[-1] ^ lower for lower in below)


@dataclass(frozen=True)
class Intervals(_Ordered):
    """On the line: +1 inside an interval, which may be empty, and -1 outside it."""

    def fit(self, weights: Floats, points: Floats) -> Function:
        cuts, below = weights_below(weights, self._columns(points)[0])
        end = (below - np.minimum.accumulate(below)).argmax()
        return _Band(0, cuts[below[: end + 1].argmin()], cuts[end])

    def dimension(self, columns: int) -> int:
        return 2

    def _best(self, below: Integers) -> Integers:
        best: Integers = 2 * (below - np.minimum.accumulate(below)).max(axis=0) - below[-1]
        return best

    def _positive_sets(self, below: list[int]) -> Iterator[int]:
        yield 0
        yield from (upper ^ lower for lower, upper in combinations(below, 2))


@dataclass(frozen=True)
class Stumps(_Ordered):
    """A threshold on any one coordinate, facing either way."""

    _takes_many_columns = True

    def fit(self, weights: Floats, points: Floats) -> Function:
        found = []
        for index, column in enumerate(self._columns(points)):
            cuts, below = weights_below(weights, column)
            sums = below[-1] - 2 * below
            at = np.abs(sums).argmax()
            stump = _Band(index, cuts[at], sign=math.copysign(1, sums[at]))
            found.append((abs(sums[at]), stump))
        return max(found, key=lambda pair: pair[0])[1]

    def dimension(self, columns: int) -> int:
        """A coordinate gives two chains of sets, and a chain holds one set of the middle size."""
        return next(d for d in count(1) if math.comb(d + 1, (d + 1) // 2) > 2 * columns)

    def _best(self, below: Integers) -> Integers:
        total = below[-1]
        best: Integers = np.maximum(total - 2 * below.min(axis=0), 2 * below.max(axis=0) - total)
        return best

    def _positive_sets(self, below: list[int]) -> Iterator[int]:
        yield from below
        yield from (below[-1] ^ lower for lower in below)
