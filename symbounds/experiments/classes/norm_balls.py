"""Balls in a Hilbert space, where the supremum is the norm of the signed sum of the points."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from symbounds.experiments.classes.restriction import Gram, Restriction
from symbounds.experiments.classes.sign_vectors import Matrix, RoundedMatrix, Signs, unpacked
from symbounds.experiments.validation import Floats, largest_entry

# A Gram matrix of up to this many points is kept. A larger one is computed block by block.
MOST_KEPT = 2048
EPSILON = float(np.finfo(np.float64).eps)
EXTENDED_EPSILON = float(np.finfo(np.longdouble).eps)


def ball_of_points(points: Floats) -> Restriction:
    m, n = points.shape
    gram = partial(_gram_of, points)
    if m <= MOST_KEPT and n > 4 * m:
        with np.errstate(all="ignore"):
            products = points @ points.T
        diagonal = products.diagonal()
        # Ordinary squared norms vouch for every entry, and save two passes over the data.
        if not 1e-150 < diagonal.max() < 1e150:
            largest_entry(points)
        return ball_of_gram(products, diagonal, n * EPSILON * diagonal.max(), gram)
    largest = largest_entry(points)
    trace = float(np.einsum("ij,ij->i", points, points).sum())
    grid = RoundedMatrix.fast(points, largest, typical=math.sqrt(trace / (m * n)))
    # The complexity of the points' moves to the grid is at most their Frobenius norm.
    moved = math.sqrt(m * n) * grid.step / 2
    return _ball(m, partial(_norms, grid), trace, n, moved, gram)


def ball_of_gram(
    matrix: Matrix, diagonal: Floats, error: float, gram: Callable[[], Gram]
) -> Restriction:
    """`error` bounds how far an entry of the matrix is from a positive semidefinite truth."""
    m = len(diagonal)
    grid = RoundedMatrix.fine(matrix, 2 * float(diagonal.max()))
    # At each sign vector the square moves by at most m^2 times an entry's error. Thrice the root of
    # that covers the mean of the sample and the expectation, with room for the last additions.
    moved = 3 * m * math.sqrt(error + grid.step / 2)
    return _ball(m, partial(_gram_norms, grid), float(diagonal.sum()), 1, moved, gram, m * error)


def _ball(
    m: int,
    suprema: Callable[[Signs], Floats],
    trace: float,
    n: int,
    moved: float,
    gram: Callable[[], Gram],
    trace_error: float = 0.0,
) -> Restriction:
    trace_error += (m + n) * EPSILON * trace
    ceiling = math.sqrt(trace + trace_error)
    # Jensen's inequality gives the ceiling, and Khintchine and Kahane's the floor.
    floor = math.sqrt(max(0, trace - trace_error) / 2)
    rounding = moved + n * EPSILON * ceiling * math.sqrt(m)
    return Restriction(m, suprema, ceiling + moved, ceiling, floor, rounding, gram=gram)


def _norms(grid: RoundedMatrix, signs: Signs) -> Floats:
    squares = np.zeros(len(signs))
    for sums in grid.signed_sums(signs):
        squares += np.einsum("ij,ij->i", sums, sums)
    return np.sqrt(squares)


def _gram_norms(grid: RoundedMatrix, signs: Signs) -> Floats:
    squares, start = np.zeros(len(signs)), 0
    for sums in grid.signed_sums(signs):
        squares += np.einsum("ij,ij->i", sums, unpacked(signs, start, start + sums.shape[1]))
        start += sums.shape[1]
    return np.sqrt(np.maximum(squares, 0))


def _gram_of(points: Floats) -> Gram:
    extended = points.astype(np.longdouble)
    entries = extended @ extended.T
    return Gram(entries, points.shape[1] * EXTENDED_EPSILON * float(entries.max()))
