"""Is this a Gram matrix? If not, where does it fail?"""

import math
from bisect import bisect_left

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments import validation
from symbounds.experiments.validation import Floats

# Relative to the largest entry: what single precision, or six printed digits, can do to one.
_ROUNDED = 1e-6
_NAME = "the Gram matrix"


def distance_to_semidefinite(matrix: Floats) -> float:
    """How far an entry may be from that of a Gram matrix. More than rounding is refused."""
    m, largest = len(matrix), validation.largest_entry(matrix, _NAME)
    if matrix.shape != (m, m):
        raise InputError(f"{_NAME} must be square; got {m} rows and {matrix.shape[1]} columns")
    if (least := matrix.diagonal().min()) < 0:
        row = matrix.diagonal().argmin() + 1
        raise InputError(
            f"{_NAME} is not positive semidefinite: row {row}, column {row} is negative, {least}"
        )
    asymmetry = _asymmetry(matrix, _ROUNDED * largest)
    own_rounding = 2 * m * float(np.finfo(np.float64).eps) * largest
    if largest == 0 or _factorises(matrix, own_rounding):
        return asymmetry if asymmetry > own_rounding else 0.0
    tolerance = _ROUNDED * largest * math.sqrt(m)
    for shift in (tolerance * 1e-6, tolerance * 1e-3, tolerance):
        if _factorises(matrix, shift):
            return shift + asymmetry
    size = bisect_left(range(m + 1), True, key=lambda k: not _factorises(matrix[:k, :k], tolerance))
    raise InputError(
        f"{_NAME} is not positive semidefinite: it first fails at row {size}, where rows and "
        f"columns 1 to {size} have the eigenvalue {np.linalg.eigvalsh(matrix[:size, :size])[0]:.3g}"
    )


def _asymmetry(matrix: Floats, tolerance: float) -> float:
    gaps = [float(np.abs(row - column).max()) for row, column in zip(matrix, matrix.T, strict=True)]
    if max(gaps) <= tolerance:
        return max(gaps)
    row = int(np.argmax(gaps))
    column = int(np.abs(matrix[row] - matrix[:, row]).argmax())
    raise InputError(
        f"{_NAME} is not symmetric: row {row + 1}, column {column + 1} is {matrix[row, column]}, "
        f"but row {column + 1}, column {row + 1} is {matrix[column, row]}"
    )


def _factorises(matrix: Floats, shift: float) -> bool:
    shifted = matrix.copy()
    np.fill_diagonal(shifted, matrix.diagonal() + shift)
    try:
        np.linalg.cholesky(shifted)
    except np.linalg.LinAlgError:
        return False
    return True
