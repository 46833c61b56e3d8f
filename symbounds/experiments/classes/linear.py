"""Linear functions with a bounded weight vector and a bounded bias."""

from dataclasses import dataclass, replace
from typing import Any

from symbounds.experiments.checks import Floats
from symbounds.experiments.classes.base import HypothesisClass, Patterns
from symbounds.experiments.classes.finite import best_column
from symbounds.experiments.classes.halfspaces import as_written, ball_patterns
from symbounds.experiments.classes.norms import ball_of_points
from symbounds.experiments.complexity.restriction import Restriction


@dataclass(frozen=True, kw_only=True)
class _Ball(HypothesisClass):
    Lambda: Any = 1
    B: Any = 0

    def __post_init__(self) -> None:
        self._keep_sizes("Lambda", "B")

    def patterns(self, points: Floats) -> Patterns:
        return ball_patterns(as_written(points), has_weights=self.Lambda > 0, has_bias=self.B > 0)


class Linear(_Ball):
    """The functions w.x + b with ||w||_2 <= Lambda and |b| <= B."""

    def on(self, points: Floats) -> Restriction:
        return replace(ball_of_points(points), scale=self.Lambda, bias=self.B)


class L1(_Ball):
    """The functions w.x + b with ||w||_1 <= Lambda and |b| <= B."""

    def on(self, points: Floats) -> Restriction:
        return replace(best_column(points), scale=self.Lambda, bias=self.B)
