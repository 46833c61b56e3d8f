"""Dichotomies and the VC dimension of a class on a small set of points."""

from dataclasses import dataclass
from typing import Any

from symbounds.core.errors import LimitError
from symbounds.experiments import validation
from symbounds.experiments.classes.base import HypothesisClass, Patterns, require_class

MOST_STEPS = 10**7


def count_dichotomies(hypotheses: HypothesisClass, X: Any) -> int:
    """The number of ways in which the class labels the rows of `X`. The sign of 0 is +1."""
    return len(require_class(hypotheses).patterns(validation.table(X)))


def vc_dimension(hypotheses: HypothesisClass, X: Any) -> int:
    """The size of the largest set of rows of `X` that the class labels in every way.

    On other points the class may shatter more, so this is a lower bound on its VC dimension.
    """
    points = validation.table(X)
    return len(largest_shattered(require_class(hypotheses).patterns(points), len(points)))


def largest_shattered(patterns: Patterns, m: int) -> tuple[int, ...]:
    """The indices of a largest set of points on which the patterns take every form."""
    rows = (format(pattern, f"0{m}b")[::-1] for pattern in patterns)
    search = _ShatteredSetSearch([int("".join(column), 2) for column in zip(*rows, strict=True)])
    search.extend((), [2 ** len(patterns) - 1], list(range(m)))
    return search.best


@dataclass
class _ShatteredSetSearch:
    """Subsets of shattered sets are shattered, so grow sets a point at a time.

    A cell is the set of patterns that agree on the chosen points, and `positive[i]` is the set
    that gives point i the label +1. A point can join if it splits every cell.
    """

    positive: list[int]
    best: tuple[int, ...] = ()
    steps: int = 0

    def extend(self, chosen: tuple[int, ...], cells: list[int], candidates: list[int]) -> None:
        if len(chosen) > len(self.best):
            self.best = chosen
        room = min(cell.bit_count() for cell in cells).bit_length() - 1
        if len(chosen) + min(room, len(candidates)) <= len(self.best):
            return
        self._spend(len(cells) * len(candidates) * (1 + cells[0].bit_length() // 4096))
        splitting = [point for point in candidates if self._splits(point, cells)]
        for index, point in enumerate(splitting):
            if len(chosen) + min(room, len(splitting) - index) <= len(self.best):
                return
            self._spend(4 * len(cells))
            halves = [cell & self.positive[point] for cell in cells]
            others = [cell ^ half for cell, half in zip(cells, halves, strict=True)]
            self.extend((*chosen, point), halves + others, splitting[index + 1 :])

    def _splits(self, point: int, cells: list[int]) -> bool:
        return all(0 != cell & self.positive[point] != cell for cell in cells)

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise LimitError(
                f"the search for a shattered set passed {MOST_STEPS:,} steps, with "
                f"{len(self.best)} points shattered so far; use fewer points"
            )
