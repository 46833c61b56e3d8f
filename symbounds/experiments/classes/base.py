"""What every hypothesis class can be asked."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from symbounds.core.errors import InputError, LimitError
from symbounds.experiments import validation
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.validation import Floats

Patterns = frozenset[int]
"""Labellings of the points. Bit i of each is set where point i gets +1."""

Function = Callable[[Floats], Any]
"""A member of a class. It takes all the points, and gives a value for each."""

MOST_LABELS = 10**7


class HypothesisClass(ABC):
    """A set of functions, fixed before the sample is drawn."""

    @abstractmethod
    def on(self, points: Floats) -> Restriction:
        """The class on these points, ready for its complexity to be measured."""

    def patterns(self, points: Floats) -> Patterns:
        """The labellings by the signs of the functions, where the sign of 0 is +1."""
        raise InputError(f"the labellings of a {type(self).__name__} class cannot be listed")

    def values(self, points: Floats) -> Floats | None:
        """A column of values for each function, if the class is finite on the points."""
        return None

    def fit(self, weights: Floats, points: Floats) -> Function:
        """A member that makes the weighted sum of its values on the points large."""
        raise InputError(f"a {type(self).__name__} class names no members, so it has no risks")

    def magnitude(self, points: Floats) -> float:
        """No member is larger than this in size at any of the points."""
        values = self.values(points)
        return math.inf if values is None else float(np.abs(values).max())

    def count(self, columns: int) -> int | None:
        """The number of its functions, if `values` always lists the same ones."""
        return None

    def dimension(self, columns: int) -> int | None:
        """Its VC dimension on points of so many coordinates, if that is known."""
        return None

    def _keep_sizes(self, *names: str) -> None:
        for name in names:
            object.__setattr__(self, name, validation.size(getattr(self, name), name))


class BinaryClass(HypothesisClass):
    """Functions into {-1, +1}."""

    def values(self, points: Floats) -> Floats:
        return signs_of(self.patterns(points), len(points))

    def magnitude(self, points: Floats) -> float:
        return 1.0


def require_class(candidate: Any) -> HypothesisClass:
    if not isinstance(candidate, HypothesisClass):
        raise InputError(
            "the first argument must be a hypothesis class, such as classes.Linear(Lambda=1); "
            f"got {candidate!r:.60}"
        )
    return candidate


def require_listable(count: int, m: int) -> None:
    if count * m > MOST_LABELS:
        raise LimitError(
            f"the labellings of these {m:,} points would hold more than {MOST_LABELS:,} labels; "
            "use fewer points"
        )


def pattern_of(is_positive: Iterable[bool]) -> int:
    return sum(1 << index for index, positive in enumerate(is_positive) if positive)


def signs_of(patterns: Patterns, m: int) -> Floats:
    """A row for each point and a column for each labelling."""
    packed = b"".join(pattern.to_bytes(-(-m // 8), "little") for pattern in sorted(patterns))
    rows = np.frombuffer(packed, np.uint8).reshape(len(patterns), -1)
    return 2.0 * np.unpackbits(rows, axis=1, count=m, bitorder="little").T - 1
