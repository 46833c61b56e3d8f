"""A user's sampler and functions: called with care, and refused in words when they misbehave."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import sympy

from symbounds.core.errors import InputError, SymboundsError
from symbounds.experiments import validation
from symbounds.experiments.simulation.sampled.estimates import Bracket
from symbounds.experiments.validation import Floats

_ROUNDING = 1e-9
_CANCELLATION = 1e-12


def is_function(value: object) -> bool:
    """SymPy's symbols can be called too."""
    return callable(value) and not isinstance(value, sympy.Basic)


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """An exception in the user's code becomes a refusal that names it."""
    try:
        yield
    except SymboundsError:
        raise
    except Exception as error:
        raise InputError(f"{culprit} raised {type(error).__name__}: {error!s:.300}") from None


def column(values: Any, size: int, name: str) -> Floats:
    """One finite number for each point."""
    table = validation.table(values, name)
    if table.shape != (size, 1):
        raise InputError(
            f"{name} must be one number for each of {size} points; got the shape {np.shape(values)}"
        )
    if not np.isfinite(table).all():
        validation.largest_entry(table, name)
    return table[:, 0]


@dataclass(frozen=True)
class Sample:
    """The arrays of one call: the draws alone, or the points and their labels."""

    parts: tuple[Any, ...]

    @cached_property
    def points(self) -> Floats:
        return np.asarray(self.parts[0], np.float64).reshape(len(self.parts[0]), -1)

    @cached_property
    def labels(self) -> Floats:
        if len(self.parts) != 2:
            raise InputError("this bound needs labels, so the sampler must return a pair (X, y)")
        return column(self.parts[1], len(self.points), "the sampler's y")

    @cached_property
    def numbers(self) -> Floats:
        if len(self.parts) > 1:
            raise InputError(
                "this bound is about one variable, so the sampler must return one array"
            )
        return column(self.parts[0], len(self.points), "the sampler's result")

    @cached_property
    def table(self) -> Floats:
        """All that was drawn, with a row for each draw."""
        return np.hstack([np.asarray(p, np.float64).reshape(len(p), -1) for p in self.parts])

    @property
    def layout(self) -> list[tuple[int, ...]]:
        return [part.shape[1:] for part in self.parts]


@dataclass(frozen=True)
class Sampler:
    """`layout` is that of an earlier sample, which every other must share."""

    draw: Callable[..., Any]
    layout: list[tuple[int, ...]] | None = None

    def __call__(self, rng: np.random.Generator, size: int) -> Sample:
        with blaming(f"the sampler, called as draw(rng, {size}),"):
            drawn = self.draw(rng, size)
        is_several = isinstance(drawn, tuple) and all(hasattr(p, "__len__") for p in drawn)
        parts = drawn if is_several and drawn else (drawn,)
        names = {1: ["result"], 2: ["X", "y"]}.get(len(parts), ["array"] * len(parts))
        sample = Sample(tuple(_array(p, size, n) for p, n in zip(parts, names, strict=True)))
        if self.layout not in (None, sample.layout):
            raise InputError(
                f"the sampler changed the shape of a draw from {self.layout} to {sample.layout}"
            )
        return sample


def _array(part: Any, size: int, name: str) -> Any:
    """A copy, since a sampler may fill one buffer again and again."""
    name = f"the sampler's {name}"
    if part is None or np.isscalar(part):
        raise InputError(f"{name} must be an array of {size} draws; got {part!r:.60}")
    floats = validation.real_array(part, name)
    if floats.shape[:1] != (size,) or not floats.size:
        raise InputError(
            f"{name} must have one row for each draw, as `size` says: {size} were asked for, and"
            f" it has the shape {floats.shape}"
        )
    validation.largest_entry(floats.reshape(size, -1), name)
    is_whole = isinstance(part, np.ndarray) and part.dtype.kind in "biu"
    return np.array(part if is_whole else floats)


@dataclass(frozen=True)
class Statistic:
    """A user's function of the sample. It gives a number, or the two ends of an interval."""

    name: str
    function: Callable[..., Any]

    @cached_property
    def _takes_parts(self) -> bool:
        try:
            inspect.signature(self.function).bind(None)
        except TypeError:
            return True
        except ValueError:
            return False
        return False

    def __call__(self, sample: Sample) -> Bracket:
        parts, name = tuple(part.copy() for part in sample.parts), f"the function for {self.name}"
        with blaming(name):
            is_spread = len(parts) == 1 or self._takes_parts
            found = self.function(*parts) if is_spread else self.function(parts)
        ends = validation.real_array(
            np.nan if found is None else found, f"the result of {name}"
        ).ravel()
        is_pair = isinstance(found, tuple) and len(ends) == 2 and ends[0] <= ends[1]
        if not (is_pair or len(ends) == 1) or not np.isfinite(ends).all():
            raise InputError(
                f"{name} must return a finite number, or a pair (lower, upper); got {found!r:.60}"
            )
        span = Bracket(float(ends[0]), float(ends.mean()), float(ends[-1]))
        if isinstance(found, int | np.integer | np.bool_) and abs(span.value) < 2**53:
            return span
        # The function works in floats, so its last digits must decide nothing.
        rounding = _ROUNDING * np.abs(ends).max() + _CANCELLATION * np.abs(sample.table).max()
        return span.widened(float(rounding))
