"""A user's points and labels, checked. Sparse points stay sparse."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments import validation
from symbounds.experiments.validation import Floats
from symbounds.intervals import as_typed

Points = Any
"""A matrix of float64: a NumPy array, or one of SciPy's in compressed rows."""

_MOST_SHOWN = 6


def is_sparse(values: object) -> bool:
    return hasattr(values, "tocsr")


def points_of(values: Any, name: str) -> Points:
    if not is_sparse(values):
        points = validation.table(values, name)
        validation.largest_entry(points, name)
        return points
    if values.ndim != 2 or 0 in values.shape or values.dtype.kind not in "biuf":
        raise InputError(f"{name} must have a row of real numbers for each point")
    points = values.tocsr().astype(np.float64)
    points.sum_duplicates()
    points.eliminate_zeros()
    if not np.isfinite(points.data).all():
        raise InputError(f"{name} has an entry that is not a finite number")
    validation.largest_entry(np.append(points.data, 0.0)[None], name)
    return points


def numeric(values: Any) -> Points | None:
    """None for text, or rows with gaps, which only a Pipeline's steps can read."""
    try:
        return points_of(values, "X")
    except InputError:
        return None


def vector_of(values: Any, name: str) -> Floats:
    matrix = validation.table(values, name)
    if min(matrix.shape) != 1:
        raise InputError(
            f"{name} must be one list of numbers, as for two classes; got the shape {matrix.shape}"
        )
    validation.largest_entry(matrix, name)
    return matrix.ravel()


def squared_norms(points: Points) -> Floats:
    if is_sparse(points):
        return np.asarray(points.multiply(points).sum(axis=1)).ravel()
    return np.asarray(np.einsum("ij,ij->i", points, points))


def labels_of(values: Any, name: str) -> list[Any]:
    labels = np.asarray(values, dtype=object)
    if labels.ndim == 0 or labels.size != len(labels):
        raise InputError(f"{name} must be one label for each row; got the shape {labels.shape}")
    plain = [each.item() if isinstance(each, np.generic) else each for each in labels.ravel()]
    for row, label in enumerate(plain, start=1):
        if not isinstance(label, str | bytes | int | float) or label != label:
            raise InputError(f"{name}: row {row} is {as_typed(label)}, which is no label")
    return plain


def label_text(label: object) -> str:
    is_whole = isinstance(label, float) and label.is_integer()
    return as_typed(str(label).removesuffix(".0") if is_whole else label)


def several(labels: list[Any]) -> str:
    return ", ".join(
        [*map(label_text, labels[:_MOST_SHOWN]), *["..."][: len(labels) > _MOST_SHOWN]]
    )


def distinct(labels: list[Any]) -> list[Any]:
    return sorted(
        set(labels), key=lambda label: (type(label) in (str, bytes), type(label) is bytes, label)
    )


@dataclass(frozen=True)
class Classes:
    """The label that a positive score predicts, and the other."""

    negative: Any
    positive: Any

    @classmethod
    def among(cls, labels: list[Any], positive: Any = None) -> "Classes":
        """Unless it is named, the later label in sorted order is positive, as in scikit-learn."""
        found = distinct(labels)
        if len(found) != 2:
            raise InputError(
                f"the bounds are for two classes, but y has {len(found)}: {several(found)}"
            )
        if positive is not None and (np.ndim(positive) or positive not in found):
            raise InputError(f"positive = {as_typed(positive)} is not among {several(found)}")
        return cls(*(found[::-1] if positive == found[0] else found))

    def signs(self, values: Any, rows: int, name: str) -> Floats:
        labels = labels_of(values, name)
        if len(labels) != rows:
            raise InputError(f"{name} has {len(labels)} labels for {rows} rows")
        both = [self.negative, self.positive]
        if strays := distinct([label for label in labels if label not in both]):
            raise InputError(
                f"{name} has the label {strays[0]!r:.60}, but the classes are {both!r:.120}"
            )
        return np.array([1.0 if label == self.positive else -1.0 for label in labels])
