"""Equality for frozen results that hold NumPy arrays, whose own == has no single answer."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True, eq=False, repr=False)
class EqualByContent:
    """Equal if all fields are, with arrays compared entry by entry and NaN equal to NaN."""

    def _content(self) -> list[Any]:
        return [getattr(self, each.name) for each in fields(self) if each.compare]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EqualByContent) or type(other) is not type(self):
            return NotImplemented
        return all(map(_are_equal, self._content(), other._content()))

    def __hash__(self) -> int:
        return hash(tuple(part for part in self._content() if isinstance(part, str | int)))


def _are_equal(one: Any, other: Any) -> bool:
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(_are_equal(one[k], other[k]) for k in one)
    if not (hasattr(one, "dtype") or hasattr(other, "dtype")):
        return bool(one == other)
    if getattr(one, "shape", ()) != getattr(other, "shape", ()):
        return False
    if hasattr(one, "nnz") and hasattr(other, "nnz"):
        return not (one != other).nnz
    return bool(((one == other) | ((one != one) & (other != other))).all())
