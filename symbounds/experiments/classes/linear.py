"""Linear functions with a bounded weight vector and a bounded bias."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from symbounds.experiments.classes.base import Function, HypothesisClass, Patterns
from symbounds.experiments.classes.finite import best_column
from symbounds.experiments.classes.halfspaces import as_written, ball_patterns
from symbounds.experiments.classes.norm_balls import ball_of_points
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.validation import Floats


@dataclass(frozen=True)
class _Affine:
    w: Floats
    b: float

    def __call__(self, points: Floats) -> Floats:
        return points @ self.w + self.b


@dataclass(frozen=True, kw_only=True)
class _NormBoundedClass(HypothesisClass):
    Lambda: Any = 1
    B: Any = 0

    def __post_init__(self) -> None:
        self._keep_sizes("Lambda", "B")

    def patterns(self, points: Floats) -> Patterns:
        return ball_patterns(as_written(points), has_weights=self.Lambda > 0, has_bias=self.B > 0)


class Linear(_NormBoundedClass):
    """The functions w.x + b with ||w||_2 <= Lambda and |b| <= B."""

    def fit(self, weights: Floats, points: Floats) -> Function:
        total = weights @ points
        w = self.Lambda * total / (np.linalg.norm(total) or 1)
        return _Affine(w, self.B * np.sign(weights.sum()))

    def magnitude(self, points: Floats) -> float:
        return float(self.Lambda * np.linalg.norm(points, axis=1).max() + self.B)

    def on(self, points: Floats) -> Restriction:
        return replace(ball_of_points(points), scale=self.Lambda, bias=self.B)


class L1(_NormBoundedClass):
    """The functions w.x + b with ||w||_1 <= Lambda and |b| <= B."""

    def fit(self, weights: Floats, points: Floats) -> Function:
        total = weights @ points
        corner = np.sign(total) * (np.arange(len(total)) == np.abs(total).argmax())
        return _Affine(self.Lambda * corner, self.B * np.sign(weights.sum()))

    def magnitude(self, points: Floats) -> float:
        return float(self.Lambda * np.abs(points).max() + self.B)

    def on(self, points: Floats) -> Restriction:
        return replace(best_column(points), scale=self.Lambda, bias=self.B)
