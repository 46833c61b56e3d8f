"""Finitely many functions, given by a table of their values."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments import validation
from symbounds.experiments.classes.base import HypothesisClass, Patterns, pattern_of
from symbounds.experiments.classes.norm_balls import EPSILON
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.classes.sign_vectors import Matrix, RoundedMatrix, Signs
from symbounds.experiments.validation import Floats


@dataclass(frozen=True)
class Finite(HypothesisClass):
    """Finitely many functions, each of which takes all the points and gives a value for each.

    Without functions the data is itself the table: a row for each point, a column for each
    function.
    """

    functions: Sequence[Callable[[Floats], Any]] | None = None

    def __post_init__(self) -> None:
        if self.functions is None:
            return
        functions = self.functions
        if not (isinstance(functions, Sequence) and functions and all(map(callable, functions))):
            raise InputError(
                "Finite takes a list of one or more functions; "
                "for a table of values, use Finite() and pass the table as the data"
            )

    def values(self, points: Floats) -> Floats:
        if self.functions is None:
            return points
        columns = [validation.table(each(points), "a function's values") for each in self.functions]
        for number, column in enumerate(columns, start=1):
            if column.shape != (len(points), 1):
                raise InputError(f"function {number} must give one value for each point")
        return np.hstack(columns)

    def count(self, columns: int) -> int:
        return columns if self.functions is None else len(self.functions)

    def on(self, points: Floats) -> Restriction:
        return table_restriction(self.values(points))

    def patterns(self, points: Floats) -> Patterns:
        values = self.values(points)
        validation.largest_entry(values)
        return frozenset(pattern_of(column >= 0) for column in values.T)


def table_restriction(values: Floats) -> Restriction:
    """Subtracting one function from all leaves the complexity, and centring cuts the noise."""
    largest = validation.largest_entry(values)
    top, bottom = values.max(axis=1), values.min(axis=1)
    centred = _restriction(
        _Centred(values, (top + bottom) / 2), (top - bottom) / 2, either_sign=False
    )
    lost = 4 * EPSILON * largest * len(values)
    return replace(
        centred,
        rounding=centred.rounding + lost,
        spread=centred.spread + lost,
        ceiling=centred.ceiling + lost,
    )


def best_column(values: Floats) -> Restriction:
    """The columns and their negatives: the corners of an L1 ball."""
    validation.largest_entry(values)
    widths = np.maximum(values.max(axis=1), -values.min(axis=1))
    return _restriction(values, widths, either_sign=True)


@dataclass(frozen=True)
class _Centred:
    values: Floats
    centres: Floats

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def __getitem__(self, block: tuple[slice, slice]) -> Floats:
        return self.values[block] - self.centres[block[0], None]


def _restriction(matrix: Matrix, widths: Floats, *, either_sign: bool) -> Restriction:
    """`widths` holds the largest magnitude in each row."""
    m, columns = matrix.shape
    # By Massart's lemma, vectors of norm at most r have a mean supremum of at most r times this.
    massart = math.sqrt(2 * math.log(columns * (2 if either_sign else 1)))
    slop = 1 + (m + 4) * EPSILON
    spread = math.sqrt(np.square(widths).sum()) * slop
    typical = spread / math.sqrt(m) / (1 + massart)
    grid = RoundedMatrix.fast(matrix, float(widths.max()), typical)
    moved = math.sqrt(m) * grid.step / 2
    ceiling = min(float(widths.sum()) * slop, spread * massart)
    suprema = partial(_maxima, grid, either_sign)
    return Restriction(m, suprema, spread + moved, ceiling, rounding=moved * massart)


def _maxima(grid: RoundedMatrix, either_sign: bool, signs: Signs) -> Floats:
    best = np.full(len(signs), -np.inf)
    for sums in grid.signed_sums(signs):
        np.maximum(best, (np.abs(sums, out=sums) if either_sign else sums).max(axis=1), out=best)
    return best
