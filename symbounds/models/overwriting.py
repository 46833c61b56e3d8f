"""Models that work in place, as with `copy=False`, and the marks that they leave on their data."""

import warnings
from collections.abc import Sequence
from copy import deepcopy
from itertools import takewhile
from typing import Any

import numpy as np

from symbounds.core.errors import InputError
from symbounds.models.samples import numeric, squared_norms

_NEGLIGIBLE = 1e-5
_CLEARLY = 4


def private_copy(data: Any, name: str) -> Any:
    """What a model is given in place of the caller's data, since it may write to it."""
    try:
        return deepcopy(data)
    except TypeError as error:
        raise InputError(f"{name} must be an array or a list; got {type(data).__name__}") from error


def overwriting(stages: Sequence[Any], data: Any, signs: Any, name: str) -> str | None:
    """In words, that a stage seems to have overwritten the data before it came to us.

    Such data is no sample of the model's inputs. Fitting the stages anew leaves it as it is, though
    it would change other data, and gives another model than the one at hand.
    """
    places = [place for place, stage in enumerate(stages) if _works_in_place(stage)]
    if not places or numeric(data) is None:
        return None
    leading = stages[: places[-1] + 1]
    try:
        with warnings.catch_warnings(action="ignore"):
            is_overwritten = _is_overwritten(leading, data, signs)
    except (ValueError, TypeError):  # Too few rows to fit on, or data that cannot be written to.
        return None
    culprit = type(stages[places[0]]).__name__
    words = f"{name} looks overwritten by {culprit}, which was told not to copy it"
    return words if is_overwritten else None


def writing_in_predict(steps: Sequence[Any]) -> list[Any]:
    """The steps that may reach test data. A projection makes a new array, except in `fit`."""
    return list(takewhile(lambda step: not hasattr(step, "components_"), steps))


def _works_in_place(stage: Any) -> bool:
    settings = stage.get_params() if hasattr(stage, "get_params") else {}
    names = (name for name, value in settings.items() if value is False)
    return any(name.rpartition("__")[2] in ("copy", "copy_X") for name in names)


def _is_overwritten(stages: Sequence[Any], data: Any, signs: Any) -> bool:
    if isinstance(data, list | tuple):
        return False
    other = data * 3 if hasattr(data, "tocsr") else data * 3 + 2
    if _distance(_refitted(stages, other, signs)[1], other) < _NEGLIGIBLE:
        return False
    fresh, left = _refitted(stages, data, signs)
    own = _output(stages, data)
    # A Binarizer learns nothing, but on its own output it may give one value throughout.
    if _is_constant(own) and not _is_constant(data):
        return True
    return _distance(own, _output(fresh, data)) > _NEGLIGIBLE + _CLEARLY * _distance(left, data)


def _refitted(stages: Sequence[Any], data: Any, signs: Any) -> tuple[list[Any], Any]:
    """Copies of the stages that are fitted to the data, and what that leaves of the data."""
    fresh = [deepcopy(stage) for stage in stages]
    features = left = deepcopy(data)
    for stage in fresh:
        fit = stage.fit_transform if hasattr(stage, "transform") else stage.fit
        features = fit(features, signs)
    return fresh, left


def _output(stages: Sequence[Any], data: Any) -> Any:
    features = deepcopy(data)
    for stage in stages:
        apply = stage.transform if hasattr(stage, "transform") else stage.decision_function
        features = apply(features)
    return features


def _is_constant(values: Any) -> bool:
    points = numeric(values)
    return points is not None and bool(points.min() == points.max())


def _distance(first: Any, second: Any) -> float:
    """The size of their difference, as a share of the larger."""
    one, other = numeric(first), numeric(second)
    if one is None or other is None or one.shape != other.shape:
        return 1.0
    apart, *sizes = (np.sqrt(squared_norms(part).sum()) for part in (one - other, one, other))
    return float(apart / (max(sizes) or 1))
