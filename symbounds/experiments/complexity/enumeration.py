"""The mean supremum over all 2^m sign vectors, with a bound on its rounding error."""

import math
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from symbounds.core.errors import LimitError
from symbounds.experiments.classes.restriction import Gram, Restriction
from symbounds.experiments.classes.sign_vectors import numbered_signs, power_of_two_above, unpacked
from symbounds.experiments.validation import Floats
from symbounds.experiments.workers import Progress, run_tasks

MOST_POINTS = 30

_BLOCK = 2**12
_TASK = 2**16
_NORMS_BLOCK = 2**15
_NORMS_TASK = 2**23
# Adding a block in any order loses at most this share of the sum of its magnitudes.
_SUM_ERROR = 2.0**-53 * (_BLOCK + 4)
# Beside a squared norm this many times as large, the part of the matrix off the grid is ignored.
_NEGLIGIBLE = 1e10


def mean_over_all_signs(
    restriction: Restriction, executor: Executor | None, progress: Progress | None
) -> tuple[float, float]:
    """The mean, and how far from it the true mean can be."""
    m = restriction.m
    if m > MOST_POINTS:
        raise LimitError(
            f"all 2^m signs can be listed for at most {MOST_POINTS} points; got {m:,}, "
            "so give a number of draws"
        )
    if restriction.gram is None:
        count, rounding = 2**m, restriction.rounding
        work, tasks = partial(_suprema_total, restriction), -(-count // _TASK)
    else:
        # A vector and its negative have one norm, so the last sign stays fixed.
        count, rounding = 2 ** (m - 1), 0.0
        work, tasks = partial(_norms_total, _halves(restriction.gram())), -(-count // _NORMS_TASK)
    totals, errors = zip(*run_tasks(work, tasks, executor=executor, progress=progress), strict=True)
    return math.fsum(totals) / count, math.fsum(errors) / count + rounding


def _suprema_total(restriction: Restriction, task: int) -> tuple[float, float]:
    count = 2**restriction.m
    totals, magnitude = [], 0.0
    for start in range(task * _TASK, min(count, (task + 1) * _TASK), _BLOCK):
        suprema = restriction.suprema(numbered_signs(start, min(count, start + _BLOCK)))
        totals.append(suprema.sum())
        magnitude += np.abs(suprema).sum()
    return math.fsum(totals), magnitude * _SUM_ERROR


@dataclass(frozen=True)
class _Halves:
    """Meet in the middle: the squared norms of all signed sums are the entries of `left @ right`.

    Such a product cancels. So the Gram matrix is split into a coarse part on a grid, for which the
    product is exact, and a remainder that moves a square by at most `remainder`. With both parts a
    square is within `error` of the truth.
    """

    coarse: tuple[Floats, Floats]
    rest: tuple[Floats, Floats]
    remainder: float
    error: float


def _halves(gram: Gram) -> _Halves:
    m = len(gram.entries)
    step = power_of_two_above(float(np.abs(gram.entries).sum()) / 2**52)
    coarse = np.rint(gram.entries / step) * step
    rest = (gram.entries - coarse).astype(np.float64)
    remainder = float(np.abs(rest).sum())
    error = m * m * (gram.error + remainder * 2.0**-50)
    return _Halves(_factors(coarse.astype(np.float64)), _factors(rest), remainder, error)


def _factors(matrix: Floats) -> tuple[Floats, Floats]:
    m = len(matrix)
    half = min(m // 2, 11)
    first = unpacked(numbered_signs(0, 2**half), 0, half) if half else np.zeros((1, 0))
    second = unpacked(numbered_signs(0, 2 ** (m - half - 1)), 0, m - half)
    within_first = np.einsum("ij,ij->i", first @ matrix[:half, :half], first)
    within_second = np.einsum("ij,ij->i", second @ matrix[half:, half:], second)
    across = second @ (matrix[half:, :half] + matrix[:half, half:].T)
    left = np.column_stack([across, within_second, np.ones(len(second))])
    return left, np.vstack([first.T, np.ones(len(first)), within_first])


def _norms_total(halves: _Halves, task: int) -> tuple[float, float]:
    rows, columns = len(halves.coarse[0]), halves.coarse[1].shape[1]
    per_task, per_block = _NORMS_TASK // columns, _NORMS_BLOCK // columns
    starts = range(task * per_task, min(rows, (task + 1) * per_task), per_block)
    blocks = [_norms_block(halves, slice(start, start + per_block)) for start in starts]
    total = math.fsum(total for total, _ in blocks)
    return total, math.fsum(error for _, error in blocks) + total * _SUM_ERROR


def _norms_block(halves: _Halves, rows: slice) -> tuple[float, float]:
    """Uses |sqrt(a) - sqrt(b)| <= min(|a - b| / sqrt(a), sqrt|a - b|)."""
    squares = halves.coarse[0][rows] @ halves.coarse[1]
    least, error = squares.min(), halves.remainder + halves.error
    if least > _NEGLIGIBLE * error:
        norms = np.sqrt(squares, out=squares)
        return norms.sum(axis=1).sum(), norms.size * error / math.sqrt(least)
    squares += halves.rest[0][rows] @ halves.rest[1]
    norms = np.sqrt(np.maximum(squares, 0, out=squares), out=squares)
    if halves.error == 0:
        return norms.sum(axis=1).sum(), 0.0
    errors = halves.error / np.maximum(norms, math.sqrt(halves.error))
    return norms.sum(axis=1).sum(), errors.sum()
