"""Checks of a user's counts, sizes and tables of points."""

import operator
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from symbounds.core.errors import InputError, LimitError
from symbounds.intervals import as_typed, compiled, decide, exact

Floats = NDArray[np.float64]

# Within these magnitudes no square, product or sum of ours overflows or vanishes.
LARGEST = 1e100
SMALLEST = 1e-100


def whole(value: Any, name: str, *, least: int, most: int) -> int:
    """The value as an integer from `least` to `most`."""
    number = exact(value, name)
    if not (number.is_Integer and least <= number <= most):
        raise InputError(
            f"{name} must be a whole number from {least} to {most:,}; got {as_typed(value)}"
        )
    return operator.index(number)


def seed_of(value: Any) -> int:
    return whole(value, "seed", least=0, most=2**64 - 1)


def size(value: Any, name: str) -> float:
    """The value as a float that is not negative."""
    number = exact(value, name)
    if not decide(sympy.Ge(number, 0, evaluate=False), {}):
        raise InputError(f"{name} must not be negative; got {as_typed(value)}")
    nearest = float(compiled(number).over({}, bits=128).upper)
    if number != 0 and not SMALLEST <= nearest <= LARGEST:
        raise LimitError(
            f"{name} must be 0, or from {SMALLEST} to {LARGEST}; got {as_typed(value)}"
        )
    return nearest


def chance(value: Any, name: str) -> float:
    """The value as a float strictly between 0 and 1."""
    number = size(value, name)
    if not 0 < number < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1; got {as_typed(value)}")
    return number


def table(values: Any, name: str = "the data") -> Floats:
    """The values as a matrix with one row for each point. A flat list is one column."""
    array = real_array(values, name)
    if array.ndim not in (1, 2):
        raise InputError(f"{name} must have one row for each point; got the shape {array.shape}")
    if array.size == 0:
        raise InputError(f"{name} must not be empty; got the shape {array.shape}")
    return array.reshape(len(array), -1)


def largest_entry(matrix: Floats, name: str = "the data") -> float:
    """The largest magnitude in a matrix, which must be finite and within the limits."""
    largest = float(max(matrix.max(), -matrix.min()))
    if not np.isfinite(largest):
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        place = f"row {row + 1}, column {column + 1}"
        raise InputError(f"{name}: {place} is {matrix[row, column]}, not a finite number")
    if largest != 0 and not SMALLEST <= largest <= LARGEST:
        raise LimitError(
            f"{name}: the largest magnitude is {largest:.3g}, outside the limits "
            f"{SMALLEST} to {LARGEST}; rescale it"
        )
    return largest


def real_array(values: Any, name: str) -> Floats:
    """The values as floats, in any shape."""
    if hasattr(values, "toarray"):
        values = values.toarray()
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries; fill or remove them")
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be rows of real numbers, all of one length") from error
    raise InputError(f"{name} must hold real numbers; got entries of type {array.dtype}")
