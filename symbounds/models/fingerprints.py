"""Ways to sort rows into groups of equal or nearly equal ones. A group is named by a number."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symbounds.experiments.validation import Floats
from symbounds.models.samples import Points, is_sparse

Keys = NDArray[np.uint64]
Format = Callable[[Floats], Floats]
"""What a cast or a rounding does to each entry. It leaves 0 as it is."""

_MOST_DECIMALS = 8
_DIRECTIONS = 12
_GRID_RATIO = 4
_GRIDS = 20
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def stacked(first: Points, second: Points) -> Points:
    """The rows of both. If either is sparse, so is the result, without its empty columns."""
    if not (is_sparse(first) or is_sparse(second)):
        return np.vstack([first, second])
    from scipy import sparse

    both = sparse.vstack([sparse.csr_array(first), sparse.csr_array(second)], format="csr")
    used, columns = np.unique(both.indices, return_inverse=True)
    return sparse.csr_array((both.data, columns, both.indptr), (both.shape[0], len(used) or 1))


def fingerprints(points: Points, written: Format) -> Keys:
    """A number for each row, which is the same for rows that are equal once `written` so."""
    with np.errstate(over="ignore"):
        entries = written(_entries(points)) + 0.0  # The sum turns -0.0 into 0.0.
    columns = points.indices if is_sparse(points) else np.arange(points.shape[1])
    salts = _mixed(columns.astype(np.uint64) + np.uint64(1)) | np.uint64(1)
    hashed = _mixed(_mixed(entries.view(np.uint64)) * salts)
    if not is_sparse(points):
        return np.asarray(hashed.sum(axis=1))
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(hashed)])
    return np.asarray(np.diff(running[points.indptr]))


def _mixed(bits: Keys) -> Keys:
    spread = (bits ^ (bits >> np.uint64(32))) * _MIXER
    return spread ^ (spread >> np.uint64(29))


def _entries(points: Points) -> Floats:
    return np.asarray(points.data if is_sparse(points) else points)


def _cast(kind: Any, entries: Floats) -> Floats:
    return entries.astype(kind).astype(np.float64)


def _rounded(places: int, entries: Floats) -> Floats:
    return entries.round(places)


as_given: Format = np.asarray
as_float32: Format = partial(_cast, np.float32)


def formats(points: Points) -> Iterator[Format]:
    """The casts and roundings that may have given these rows, since they leave them as they are."""
    entries = _entries(points)
    with np.errstate(over="ignore"):
        is_half = np.array_equal(_cast(np.float16, entries), entries)
    if is_half:
        yield partial(_cast, np.float16)
    for places in range(_MOST_DECIMALS + 1):
        # A decimal that was then stored as float32 is a little off.
        if all(
            np.allclose(part.round(places), part, rtol=2e-7, atol=0)
            for part in (entries[:10], entries)
        ):
            yield partial(_rounded, places)
            yield from [np.trunc] * (places == 0)
            return


def grid_cells(points: Points) -> Iterator[Keys]:
    """The cell of each row in ever finer grids, on a few random directions.

    Rows that differ by a small error, of whatever kind, share a cell in one of the grids that is
    still fine enough to part most other rows.
    """
    rng, width = np.random.default_rng(0), points.shape[1]
    shadow = points @ rng.normal(size=(width, min(width, _DIRECTIONS)))
    shadow = shadow - np.median(shadow, axis=0)
    side = float(np.abs(shadow).mean()) * _GRID_RATIO
    for _ in range(_GRIDS if side else 0):
        yield fingerprints(np.floor(shadow / side + rng.random(shadow.shape[1])), as_given)
        side /= _GRID_RATIO
