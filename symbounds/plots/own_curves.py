"""A user's own curve beside the bounds: an expression, a function or points."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy

from symbounds.core.errors import InputError
from symbounds.core.plain import plain
from symbounds.derivation.inputs import read_expression
from symbounds.experiments import validation
from symbounds.experiments.simulation.sampled.drawing import blaming, is_function
from symbounds.experiments.validation import Floats
from symbounds.intervals import exact, substitute
from symbounds.intervals.arrays import evaluate


@dataclass(frozen=True)
class OwnCurve:
    """One of `expression`, `function` and `points`. An expression needs no label."""

    label: str | None
    expression: sympy.Expr | None = None
    function: Callable[..., Any] | None = None
    points: Floats | None = None

    @classmethod
    def read(cls, label: str | None, given: Any) -> "OwnCurve":
        if is_function(given):
            name = getattr(given, "__name__", "")
            named = name if re.fullmatch(r"\w+", name) else "your curve"
            return cls(label or named, function=given)
        if isinstance(given, str) or not isinstance(given, Iterable):
            return cls(label, expression=read_expression(given, "a curve"))
        return cls(label or "your points", points=_points(given))

    @property
    def names(self) -> set[str]:
        """The values that it needs."""
        return set() if self.expression is None else set(map(str, self.expression.free_symbols))

    def __str__(self) -> str:
        return self.label or plain(self.expression)

    def drawn(
        self, symbol: sympy.Symbol, x: Floats, values: Mapping[str, Any]
    ) -> tuple[Floats, Floats]:
        if self.points is not None:
            return self.points[:, 0], self.points[:, 1]
        if self.function is not None:
            return x, np.array([self._at(self.function, symbol, each) for each in x.tolist()])
        if missing := sorted(self.names - {symbol.name, *values}):
            raise InputError(f"the curve {self} needs a value for {', '.join(missing)}")
        known = {
            sympy.Symbol(name): value if _is_formula(value) else exact(value, name)
            for name, value in values.items()
            if name in self.names
        }
        return x, evaluate(substitute(self.expression, known), {symbol: x})

    def _at(self, function: Callable[..., Any], symbol: sympy.Symbol, x: float) -> float:
        with blaming(f"the curve {self}, at {symbol} = {x:g},"), np.errstate(all="ignore"):
            try:
                # A count must be able to serve as a size.
                found = function(int(x) if x.is_integer() and abs(x) < 2**31 else x)
            except (OverflowError, ZeroDivisionError):
                return np.nan
        height = validation.real_array(found, f"the curve {self}")
        if height.size != 1:
            raise InputError(f"the curve {self} must give one number for each {symbol}")
        return float(height.item())


def _is_formula(value: object) -> bool:
    return isinstance(value, sympy.Expr) and bool(value.free_symbols)


def curves_of(given: Any) -> list[OwnCurve]:
    """From a dictionary of labels, a list of formulas and functions, or one curve."""
    if given is None:
        return []
    if isinstance(given, Mapping) and all(isinstance(label, str) for label in given):
        return [OwnCurve.read(label, each) for label, each in given.items()]
    is_list = isinstance(given, list | tuple) and all(
        isinstance(each, str | sympy.Expr) or callable(each) for each in given
    )
    return [OwnCurve.read(None, each) for each in (given if is_list else [given])]


def _points(given: Any) -> Floats:
    array = validation.real_array(
        [*given.items()] if isinstance(given, Mapping) else given, "the points of a curve"
    )
    is_two_lists = array.ndim == 2 and len(array) == 2
    if is_two_lists and (array.shape[1] != 2 or isinstance(given, tuple)):
        array = array.T
    if array.ndim != 2 or array.shape[1] != 2 or not array.size:
        raise InputError("the points of a curve are a pair (xs, ys), or a list of pairs (x, y)")
    return array
