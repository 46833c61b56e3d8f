"""Find multiples of given vectors that add up to zero, by the simplex method over the rationals."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from gmpy2 import mpq

from symbounds.algebra.forms.polynomial import Rational

Row = dict[int, Rational]
_ENTRIES_PER_STEP = 150


def cancelling(
    vectors: Sequence[Mapping[Any, Rational]], wanted: set[int], spend: Callable[[int], None]
) -> Row | None:
    """Positive multipliers, by index, whose combination is zero and uses a `wanted` vector.

    The solutions form a cone, so the answer is a ray along which the wanted weight grows.
    """
    rows = _equations(vectors)
    gain: Row = {index: mpq(1) for index in wanted if any(index in row for row in rows)}
    basis: dict[int, Row] = {}
    while rows and gain:
        if row := rows.pop():
            entering = max(row)
            spend(_eliminate(row, entering, [*rows, *basis.values(), gain]))
            basis[entering] = row
    # Bland's rule, the lowest index first, cannot cycle.
    while rising := [index for index, rate in gain.items() if rate > 0]:
        entering = min(rising)
        blocking = [index for index, row in basis.items() if row.get(entering, 0) > 0]
        if not blocking:
            moved = {index: -row[entering] for index, row in basis.items() if entering in row}
            return {entering: mpq(1), **moved}
        row = basis.pop(min(blocking))
        spend(_eliminate(row, entering, [*basis.values(), gain]))
        basis[entering] = row
    return None


def _equations(vectors: Sequence[Mapping[Any, Rational]]) -> list[Row]:
    """One row for each coordinate, without the vectors that nothing could cancel."""
    rows: dict[Hashable, Row] = defaultdict(dict)
    for index, vector in enumerate(vectors):
        for coordinate, value in vector.items():
            rows[coordinate][index] = value
    while useless := {
        index for row in rows.values() if len({v > 0 for v in row.values()}) == 1 for index in row
    }:
        for index in useless:
            for coordinate in vectors[index]:
                del rows[coordinate][index]
    return [row for row in rows.values() if row]


def _eliminate(pivot: Row, column: int, others: list[Row]) -> int:
    """Scale the pivot row and clear its column in the others. Returns the steps that took."""
    scale = pivot[column]
    for index in pivot:
        pivot[index] /= scale
    touched = [row for row in others if column in row]
    for row in touched:
        factor = row[column]
        for index, value in pivot.items():
            if entry := row.get(index, 0) - factor * value:
                row[index] = entry
            else:
                del row[index]
    return (len(others) + len(touched) * len(pivot) + _ENTRIES_PER_STEP - 1) // _ENTRIES_PER_STEP
