"""Sign vectors, packed eight to a byte, and their exact products with a matrix.

The matrix is first moved to a grid so fine that the move is negligible, and so coarse that every
signed sum of a column is a floating-point number. Products then have no rounding error at all,
whatever order a BLAS adds in, and so a seed gives the same digits on any worker.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from symbounds.experiments.validation import Floats

Signs = NDArray[np.uint8]

_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_SIGNS_OF_BYTE = {kind: (2.0 * _BITS - 1).astype(kind) for kind in (np.float32, np.float64)}
_ROWS = 256
_COLUMNS = 512
# Single precision is twice as fast. It is used from this many entries on, where its grid can move
# the result by no more than this share of the result's natural scale.
_SINGLE_FROM_ENTRIES = 2000
_SINGLE_FROM_ROWS = 64
_SINGLE_TOLERANCE = 1e-3


class Matrix(Protocol):
    """An array, or something that computes blocks of one on demand."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, block: tuple[slice, slice], /) -> Floats: ...


def random_signs(rng: np.random.Generator, draws: int, m: int) -> Signs:
    words = rng.bit_generator.random_raw((draws, -(-m // 64)))
    return words.astype("<u8", copy=False).view(np.uint8)


def numbered_signs(start: int, stop: int) -> Signs:
    """The sign vectors whose bits spell the numbers from `start` up to `stop`."""
    return np.arange(start, stop, dtype="<u8")[:, None].view(np.uint8)


def unpacked(signs: Signs, start: int, stop: int, kind: Any = np.float64) -> Floats:
    """Coordinates `start` (a multiple of 8) up to `stop`, as -1 and +1."""
    block = np.take(_SIGNS_OF_BYTE[kind], signs[:, start // 8 : -(-stop // 8)], axis=0)
    return block.reshape(len(signs), -1)[:, : stop - start]


@dataclass(frozen=True)
class RoundedMatrix:
    """A matrix with each entry moved to the nearest multiple of `step`."""

    matrix: Matrix
    step: float
    kind: Any = np.float64

    @classmethod
    def fine(cls, matrix: Matrix, largest: float) -> "RoundedMatrix":
        return cls(matrix, power_of_two_above(largest * matrix.shape[0] / 2**52))

    @classmethod
    def fast(cls, matrix: Matrix, largest: float, typical: float) -> "RoundedMatrix":
        """The quickest grid whose step is negligible beside a `typical` entry."""
        rows, columns = matrix.shape
        step = power_of_two_above(largest * _ROWS / 2**24)
        is_large = rows >= _SINGLE_FROM_ROWS and rows * columns >= _SINGLE_FROM_ENTRIES
        if is_large and step / 2 <= _SINGLE_TOLERANCE * typical:
            return cls(matrix, step, np.float32)
        return cls.fine(matrix, largest)

    def signed_sums(self, signs: Signs) -> Iterator[Floats]:
        """The exact product of the signs with the matrix, some columns at a time."""
        rows, columns = self.matrix.shape
        for first in range(0, columns, _COLUMNS):
            total = np.zeros((len(signs), min(_COLUMNS, columns - first)))
            for start in range(0, rows, _ROWS):
                steps = self._steps(slice(start, start + _ROWS), slice(first, first + _COLUMNS))
                total += unpacked(signs, start, start + len(steps), self.kind) @ steps
            total *= self.step
            yield total

    def _steps(self, rows: slice, columns: slice) -> Floats:
        steps = self.matrix[rows, columns] * (1 / self.step)
        return np.rint(steps, out=steps).astype(self.kind, copy=False)


def power_of_two_above(value: float) -> float:
    """A grid step. Zero gets one too small to matter, so that a matrix of zeros needs no case."""
    return math.ldexp(1, math.frexp(value)[1] if value else -600)
