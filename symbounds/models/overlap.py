"""Whether a test set repeats the training set, or itself, more than chance would have it.

Honest discrete data has ties too. But if all rows are independent draws, then any of them were as
likely to become the test rows, so ties fall within each set as readily as between the two.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symbounds.experiments.validation import Floats
from symbounds.models.fingerprints import (
    Keys,
    as_float32,
    as_given,
    fingerprints,
    formats,
    grid_cells,
    stacked,
)
from symbounds.models.samples import Points

_FALSE_ALARM = 1e-5
"""The most that each way of grouping adds to the chance of doubting independent rows."""

_FEW_ROWS = 4
_FEW_SCORES = 10
_COPIES_PER_TIE = 4
_CHANGES_IN_A_RUN = 32
_TILTS = 2.0 ** np.arange(-6, 5, 0.5)


@dataclass(frozen=True, eq=False)
class _Groups:
    """Rows in groups of equal `keys`. The first `m` are the training rows."""

    keys: Keys
    m: int

    @cached_property
    def numbers(self) -> NDArray[np.intp]:
        return np.unique(self.keys, return_inverse=True)[1]

    @cached_property
    def counts(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """How many training rows, and how many test rows, each group has."""
        size = int(self.numbers.max()) + 1
        training, test = np.split(self.numbers, [self.m])
        return np.bincount(training, minlength=size), np.bincount(test, minlength=size)

    @property
    def matched(self) -> int:
        """The most test rows that can be paired off with training rows."""
        return int(np.minimum(*self.counts).sum())

    @property
    def shared(self) -> int:
        """The test rows that have a training row in their group."""
        training, test = self.counts
        return int(test[training > 0].sum())

    @property
    def inner_ties(self) -> int:
        """The rows that repeat an earlier one of their own set."""
        return len(self.keys) - sum(map(np.count_nonzero, self.counts))

    @property
    def is_shuffle(self) -> bool:
        return np.array_equal(*self.counts)

    @property
    def is_slice(self) -> bool:
        """Whether the test rows stand in one place among the training rows, in the same order."""
        if np.count_nonzero(np.diff(self.numbers[self.m :])) < _CHANGES_IN_A_RUN:
            return False
        text = "".join(map(chr, (self.numbers % 0x110000).tolist()))
        training, test = text[: self.m], text[self.m :]
        return 0 <= training.find(test) == training.rfind(test)

    @property
    def matches_too_well(self) -> bool:
        """Whether a random split of the rows would hardly ever pair off as many.

        This is Chernoff's bound for rows that become test rows independently, divided by the
        chance that they then have the right number.
        """
        total = len(self.keys)
        share = 1 - self.m / total
        sizes, repeats = np.unique(np.add(*self.counts), return_counts=True)
        exponents = -_TILTS * self.matched
        for size, repeat in zip(sizes.tolist(), repeats.tolist(), strict=True):
            tested = np.arange(size + 1)
            paired, chances = np.minimum(tested, size - tested), _log_binomial(size, share)
            moments = [np.logaddexp.reduce(chances + tilt * paired) for tilt in _TILTS]
            exponents += repeat * np.array(moments)
        log_chance = exponents.min() - _log_binomial(total, share)[total - self.m]
        return bool(log_chance < math.log(_FALSE_ALARM))


def _log_binomial(size: int, share: float) -> Floats:
    """The logarithms of the binomial probabilities of 0 to `size` successes."""
    counts = np.arange(size + 1)
    factorials = np.append(0, np.cumsum(np.log(counts[1:])))
    ways = factorials[-1] - factorials - factorials[::-1]
    return np.asarray(ways + counts * math.log(share) + counts[::-1] * math.log1p(-share))


def overlap(training: Points, test: Points, signs: Floats, noun: str) -> str | None:
    """In words, how the test set repeats the training set. `signs` has the labels of both."""
    (m, _), (n, _), points = training.shape, test.shape, stacked(training, test)
    exact, labels = fingerprints(points, as_given), (signs > 0).astype(np.uint64)

    def words(count: int, *, rounded: bool) -> str:
        return f"{count} of the {n} test {noun} are training {noun}" + ", up to rounding" * rounded

    for written in (as_given, as_float32, *formats(training), *formats(test)):
        keys = exact if written is as_given else fingerprints(points, written)
        groups = _Groups(keys + labels, m)
        if groups.is_shuffle or groups.is_slice or groups.matches_too_well:
            return words(groups.shared, rounded=written is not as_given)
    if copies := _copies_without_ties(points, m):
        return words(copies, rounded=copies > _Groups(exact, m).shared)
    suspects = []
    for keys in grid_cells(points):
        groups = _Groups(keys, m)
        if not groups.matched:
            break
        suspects += [groups.matched] if groups.matches_too_well else []
    # Coarse grids also pair off rows that are merely near, and the finest ones part some copies.
    return words(suspects[len(suspects) // 2], rounded=True) if suspects else None


def _copies_without_ties(points: Points, m: int) -> int:
    """A few copies are too many where rows do not even tie in half of their columns."""
    (total, width), groups = points.shape, _Groups(fingerprints(points, as_float32), m)
    n, copies = total - m, groups.shared
    if not copies:
        return 0
    if width == 1:
        ties, few = groups.inner_ties, min(_FEW_SCORES, max(_FEW_ROWS, n // 2))
    else:
        halves = (fingerprints(points[:, start::2], as_float32) for start in (0, 1))
        ties, few = min(_Groups(half, m).inner_ties for half in halves), min(_FEW_ROWS, n)
    return copies if groups.matched >= few + _COPIES_PER_TIE * ties else 0


def repetition(training: Points, test: Points) -> str | None:
    """In words, how the test rows repeat each other far more than the training rows do."""
    (m, _), (n, _) = training.shape, test.shape
    counts = [
        np.unique(fingerprints(rows, as_given), return_counts=True)[1] for rows in (training, test)
    ]
    among_training, among_test = (float(count @ (count - 1)) / 2 for count in counts)
    # The constants leave room for a common value that the training rows happened to miss.
    expected = (among_training + 20) * math.comb(n, 2) / max(math.comb(m, 2), 1)
    if among_test <= 10 * (expected + 1):
        return None
    return f"the {n} test rows repeat {len(counts[1])} different ones, unlike the training rows"
