"""Half-spaces, whose labellings of a few points are listed in exact arithmetic.

The vectors (w.x_1, ..., w.x_m) form a linear space, and its sign patterns are wanted. Every pattern
lies next to an extreme ray: a vector with as many zeros as possible. It agrees with the ray off
those zeros, and on them it is any pattern of the smaller space. No general position is assumed.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from symbounds.core.errors import InputError, LimitError
from symbounds.experiments import validation
from symbounds.experiments.classes.base import BinaryClass, Function, Patterns, require_listable
from symbounds.experiments.classes.finite import table_restriction
from symbounds.experiments.classes.ordered import weights_below
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.validation import Floats

Rows = Sequence[Sequence[Fraction]]
Vector = list[int]

MOST_ENTRIES = 10**5
MOST_STEPS = 10**7


@dataclass(frozen=True, kw_only=True)
class HalfSpaces(BinaryClass):
    """+1 where w.x + b >= 0 and -1 elsewhere, with w not zero. Without a bias, b is 0."""

    bias: bool = True

    def __post_init__(self) -> None:
        if self.bias not in (True, False):
            raise InputError(f"bias must be true or false; got {self.bias}")

    def patterns(self, points: Floats) -> Patterns:
        rows = as_written(points)
        if self.bias:
            return ball_patterns(rows, has_weights=True, has_bias=True)
        basis = _basis(_columns(rows))
        found = _nonzero_patterns(basis, range(len(rows)))
        # Only if the points span less than everything can a non-zero w vanish on all of them.
        if len(basis) < points.shape[1]:
            found.add(2 ** len(rows) - 1)
        return frozenset(found)

    def on(self, points: Floats) -> Restriction:
        return table_restriction(self.values(points))

    def fit(self, weights: Floats, points: Floats) -> Function:
        """A good half-space, and seldom the best: only its offset is searched."""
        w = weights @ (points - points.mean(axis=0) * self.bias)
        w = w / np.abs(w).max() if w.any() else np.ones(len(w))
        if not self.bias:
            return partial(_side, w, 0.0)
        # No cut falls between points that only rounding tells apart.
        cuts, below = weights_below(weights, points @ w, 1e-9 * np.abs(points).max())
        return partial(_side, w, cuts[below.argmin()])

    def dimension(self, columns: int) -> int:
        return columns + self.bias


def _side(w: Floats, offset: float, points: Floats) -> Floats:
    return np.where(points @ w >= offset, 1.0, -1.0)


def as_written(points: Floats) -> Rows:
    """Each number as its shortest decimal, so that 0.1, 0.2 and 0.3 are evenly spaced."""
    validation.largest_entry(points)
    require_few(points.size)
    return [[Fraction(repr(entry)) for entry in row] for row in points.tolist()]


def require_few(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise LimitError(
            f"labellings are listed from at most {MOST_ENTRIES:,} coordinates or kernel values; "
            f"got {entries:,}"
        )


def ball_patterns(rows: Rows, *, has_weights: bool, has_bias: bool) -> Patterns:
    """The signs of w.x + b over a neighbourhood of zero. Signs ignore its size."""
    vectors = _columns(rows) if has_weights else []
    basis = _basis([*vectors, [1] * len(rows)] if has_bias else vectors)
    return frozenset(_nonzero_patterns(basis, range(len(rows))) | {2 ** len(rows) - 1})


def _columns(rows: Rows) -> list[Vector]:
    columns = list(zip(*rows, strict=True))
    scales = [math.lcm(*(entry.denominator for entry in column)) for column in columns]
    return [
        [int(entry * scale) for entry in column]
        for column, scale in zip(columns, scales, strict=True)
    ]


def _basis(vectors: list[Vector]) -> list[Vector]:
    basis: list[Vector] = []
    while vectors := [vector for vector in vectors if any(vector)]:
        basis.append(vectors[0])
        _require_small(len(basis), len(vectors[0]), is_complete=False)
        place = next(place for place, entry in enumerate(vectors[0]) if entry)
        vectors = _vanishing_at(vectors, place)
    return basis


def _require_small(rank: int, m: int, *, is_complete: bool) -> None:
    """Cover's count is the most patterns that there can be, and it grows with the rank."""
    require_listable(2 * sum(math.comb(m - 1, k) for k in range(rank)), m)
    if is_complete and math.comb(m, rank - 1) * (m * rank + 2**rank) > MOST_STEPS:
        raise LimitError(
            f"listing the half-spaces of {m:,} points in {rank} dimensions, the bias included, "
            f"takes more than {MOST_STEPS:,} steps; use fewer points or columns"
        )


def _vanishing_at(vectors: list[Vector], place: int) -> list[Vector]:
    """Vectors that span the part of the span that is zero at the place."""
    pivot = next(vector for vector in vectors if vector[place])
    reduced = []
    for vector in vectors:
        if vector is not pivot:
            ours, theirs = pivot[place], vector[place]
            combined = [ours * a - theirs * b for a, b in zip(vector, pivot, strict=True)]
            divisor = math.gcd(*combined) or 1
            reduced.append([entry // divisor for entry in combined])
    return reduced


def _rays(basis: list[Vector], start: int = 0) -> Iterator[Vector]:
    if len(basis) == 1:
        yield basis[0]
        return
    for place in range(start, len(basis[0]) - len(basis) + 2):
        if any(vector[place] for vector in basis):
            yield from _rays(_vanishing_at(basis, place), place + 1)


def _nonzero_patterns(
    basis: list[Vector], points: Sequence[int], known: dict[int, set[int]] | None = None
) -> set[int]:
    """The patterns of the non-zero vectors in the span. Entry i belongs to point `points[i]`."""
    if not basis:
        return set()
    if len(basis) == len(points):
        return _subsets(points)
    if known is None:
        _require_small(len(basis), len(points), is_complete=True)
        known = {}
    everything = sum(1 << point for point in points)
    found: set[int] = set()
    seen = set()
    for ray in _rays(basis):
        above = sum(1 << point for point, entry in zip(points, ray, strict=True) if entry > 0)
        below = sum(1 << point for point, entry in zip(points, ray, strict=True) if entry < 0)
        if (zeros := everything ^ above ^ below) not in seen:
            seen.add(zeros)
            inner = known.get(zeros) or _on_zeros(basis, points, ray, known) | {zeros}
            if zeros.bit_count() >= len(basis):
                known[zeros] = inner
            found.update(side | pattern for side in (above, below) for pattern in inner)
    return found


def _on_zeros(
    basis: list[Vector], points: Sequence[int], ray: Vector, known: dict[int, set[int]]
) -> set[int]:
    places = [place for place, entry in enumerate(ray) if entry == 0]
    zeros = [points[place] for place in places]
    if len(places) == len(basis) - 1:
        return _subsets(zeros)
    smaller = _basis([[vector[place] for place in places] for vector in basis])
    return _nonzero_patterns(smaller, zeros, known)


def _subsets(points: Sequence[int]) -> set[int]:
    subsets = [0]
    for point in points:
        subsets += [subset | 1 << point for subset in subsets]
    return set(subsets)
