"""Classes that users build: a Lipschitz function of another class, or their own maximiser."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments import validation
from symbounds.experiments.classes.base import Function, HypothesisClass, Patterns, require_class
from symbounds.experiments.classes.finite import Finite, table_restriction
from symbounds.experiments.classes.norm_balls import EPSILON
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.classes.sign_vectors import Signs, unpacked
from symbounds.experiments.validation import Floats


@dataclass(frozen=True)
class Lipschitz(HypothesisClass):
    """The functions f(h(x)) for h in `base`, where f is L-Lipschitz.

    With `function` and a base that is finite on the points, the composition itself is measured:
    the function gets a table with a row for each point and gives one of the same shape. Otherwise
    contraction gives L times the complexity of the base, which is only an upper estimate.
    """

    base: HypothesisClass
    _: KW_ONLY
    L: Any = None
    function: Callable[[Floats], Any] | None = None

    def __post_init__(self) -> None:
        require_class(self.base)
        if self.L is None and self.function is None:
            raise InputError("Lipschitz needs L, or a function, or both")
        if not (self.function is None or callable(self.function)):
            raise InputError(f"function must be callable; got {self.function!r:.60}")
        if self.L is not None:
            self._keep_sizes("L")

    def values(self, points: Floats) -> Floats | None:
        if self.function is None or (inner := self.base.values(points)) is None:
            return None
        outer = validation.table(self.function(inner), "the function's values")
        if outer.shape != inner.shape:
            raise InputError(f"the function must keep the shape {inner.shape}; got {outer.shape}")
        return outer

    def count(self, columns: int) -> int | None:
        return None if self.function is None else self.base.count(columns)

    def patterns(self, points: Floats) -> Patterns:
        values = self.values(points)
        return super().patterns(points) if values is None else Finite().patterns(values)

    def on(self, points: Floats) -> Restriction:
        if (values := self.values(points)) is not None:
            return table_restriction(values)
        if self.L is None:
            raise InputError(f"a {type(self.base).__name__} class is infinite, so give L")
        inner = self.base.on(points)
        if inner.kind == "lower estimate":
            raise InputError(
                "contraction bounds from above, but the base has only a lower estimate"
            )
        note = "contraction gives only an upper estimate"
        return replace(
            inner,
            scale=inner.scale * self.L,
            bias=inner.bias * self.L,
            kind="upper estimate",
            notes=(*inner.notes, note),
        )


@dataclass(frozen=True)
class Custom(HypothesisClass):
    """A class known through `maximiser(signs, X)`, which fits one vector of signs.

    The maximiser returns the best function that it finds, or its values h(x_i), or their mean
    product with the signs. Only a function has a risk. `bound` is at least |h(x)| for every
    function and point; Monte Carlo needs it for a confidence interval. Unless the maximiser is
    `exact`, a better function may exist, and the result is only a lower estimate.
    """

    maximiser: Callable[[Floats, Floats], Any]
    _: KW_ONLY
    bound: Any = None
    exact: bool = False

    def __post_init__(self) -> None:
        if not callable(self.maximiser):
            raise InputError(f"the maximiser must be callable; got {self.maximiser!r:.60}")
        if self.bound is not None:
            self._keep_sizes("bound")

    def on(self, points: Floats) -> Restriction:
        validation.largest_entry(points)
        m, bound = len(points), math.inf if self.bound is None else self.bound
        notes = []
        if not self.exact:
            notes.append("the maximiser is not marked exact, so this is only a lower estimate")
        if self.bound is None:
            notes.append("without a bound on the values, random draws give no confidence interval")
        return Restriction(
            m,
            partial(self._suprema, points, bound),
            spread=bound * math.sqrt(m),
            ceiling=bound * m,
            rounding=EPSILON * m * (self.bound or 0),
            kind="two-sided" if self.exact else "lower estimate",
            notes=tuple(notes),
        )

    def fit(self, weights: Floats, points: Floats) -> Function:
        found: Function = self.maximiser(np.where(weights < 0, -1.0, 1.0), points)
        if not callable(found):
            raise InputError(
                "a risk is measured on new points, so the maximiser must return the function that"
                " it found, and not only its values"
            )
        return found

    def magnitude(self, points: Floats) -> float:
        return math.inf if self.bound is None else float(self.bound)

    def _suprema(self, points: Floats, bound: float, signs: Signs) -> Floats:
        vectors = (unpacked(row[None], 0, len(points))[0] for row in signs)
        return np.array([self._fit(vector, points, bound) for vector in vectors])

    def _fit(self, signs: Floats, points: Floats, bound: float) -> float:
        name = "the maximiser's result"
        found = self.maximiser(signs.copy(), points)
        found = found(points) if callable(found) else found
        result = validation.table(np.ravel(found), name)
        if len(result) not in (1, len(signs)):
            raise InputError(f"{name} must be one number, or one for each of {len(signs)} points")
        if not (largest := np.abs(result).max()) <= min(bound * (1 + 1e-9), validation.LARGEST):
            raise InputError(f"{name} has the magnitude {largest}, beyond the bound {bound}")
        if len(result) == len(signs) and np.ndim(found):
            return math.fsum(signs * result[:, 0])
        return float(result[0, 0]) * len(signs)
