"""What stands between the data and the classifier, and how much of it the sample decided."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments.validation import Floats
from symbounds.models.overwriting import private_copy
from symbounds.models.samples import Points, is_sparse
from symbounds.models.scorers import Hyperplane

# Fitting teaches these nothing but the number of columns.
_STATELESS = ("Normalizer", "Binarizer", "PolynomialFeatures", "HashingVectorizer")
_SELECTORS = ("SelectKBest", "SelectPercentile", "VarianceThreshold", "SelectFromModel", "RFE")
_TOLERANCE = 1e-6

Pullback = Callable[[Any, Floats], tuple[Floats, float]]
"""From a step and weights on its output, the weights on its input and what the bias gains."""


def _rescaled(weights: Floats, centre: Any, scale: Any) -> tuple[Floats, float]:
    scaled = weights if scale is None else weights / scale
    return scaled, 0.0 if centre is None else -float(scaled @ centre)


def _through_pca(step: Any, weights: Floats) -> tuple[Floats, float]:
    spread = np.sqrt(step.explained_variance_) if step.whiten else np.ones(len(weights))
    spread = np.maximum(spread, np.finfo(step.explained_variance_.dtype).eps)
    return _rescaled((weights / spread) @ step.components_, step.mean_, None)


def _through_selector(step: Any, weights: Floats) -> tuple[Floats, float]:
    kept = step.get_support()
    spread = np.zeros(len(kept))
    spread[kept] = weights
    return spread, 0.0


_AFFINE: dict[str, Pullback] = {
    "StandardScaler": lambda s, w: _rescaled(w, s.mean_ if s.with_mean else None, s.scale_),
    "RobustScaler": lambda s, w: _rescaled(w, s.center_, s.scale_),
    "MaxAbsScaler": lambda s, w: _rescaled(w, None, s.scale_),
    "MinMaxScaler": lambda s, w: (w * s.scale_, float(w @ s.min_)),
    "TruncatedSVD": lambda s, w: (w @ s.components_, 0.0),
    "PCA": _through_pca,
    **dict.fromkeys(_SELECTORS, _through_selector),
}


def _known_name(step: object) -> str:
    """A subclass, or a namesake from elsewhere, might do anything."""
    return type(step).__name__ if type(step).__module__.startswith("sklearn.") else ""


def is_stateless(step: object) -> bool:
    return _known_name(step) in _STATELESS


def is_affine(step: object) -> bool:
    return _known_name(step) in _AFFINE and not getattr(step, "clip", False)


def folded(plane: Hyperplane, steps: Sequence[Any]) -> Hyperplane:
    """The same classifier as a hyperplane on the input of some affine steps."""
    weights, bias = plane.weights, plane.bias or 0.0
    for step in reversed(steps):
        weights, gain = _AFFINE[_known_name(step)](step, weights)
        bias += gain
    return Hyperplane(weights, bias)


def transformed(data: Any, steps: Sequence[Any], name: str) -> Any:
    """What the steps make of the data, which stays as it is."""
    data = private_copy(data, name) if steps else data
    for step in steps:
        try:
            data = step.transform(data)
        except (ValueError, TypeError, AttributeError, KeyError) as error:
            reason = str(error).partition("\n")[0][:200]
            raise InputError(f"{type(step).__name__} cannot transform {name}: {reason}") from error
    return data


def looks_rescaled(points: Points) -> bool:
    """Whether the columns were evidently standardised, or put in [0, 1], on these very rows."""
    if is_sparse(points):
        return False
    lows, highs = points.min(axis=0), points.max(axis=0)
    varying = highs > lows
    if not varying.any():
        return False
    columns, rows = points[:, varying], len(points)
    is_centred = _near(columns.mean(axis=0), 0)
    is_standard = any(_near(columns.var(axis=0), each) for each in (1, (rows - 1) / rows))
    # Counts and pixels reach the ends of their range often, and a rescaled measurement once.
    is_stretched = _near(lows[varying], 0) and _near(highs[varying], 1)
    tops = np.median((columns == highs[varying]).sum(axis=0))
    return bool((is_centred and is_standard) or (is_stretched and tops == 1))


def _near(values: Floats, level: float) -> bool:
    return bool(np.abs(values - level).max() <= _TOLERANCE)
