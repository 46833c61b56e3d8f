"""Reading a classifier: scikit-learn's estimators by their attributes, or a list of weights."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments.validation import Floats
from symbounds.models.overwriting import private_copy
from symbounds.models.samples import Classes, labels_of, points_of, several, vector_of
from symbounds.models.scorers import Hyperplane, RbfExpansion, Scorer, Scores

_AGREEMENT = 1e-3
_FLOAT32_OVER_FLOAT64 = 2.0**29


@dataclass(frozen=True, kw_only=True, eq=False)
class Classifier:
    """A scorer behind some `steps`. `searched` counts the settings of a grid search, if any.

    `model` is all that the user gave, and `estimator` its last stage. Weights have neither.
    """

    title: str
    scorer: Scorer
    classes: Classes
    steps: tuple[Any, ...] = ()
    model: Any = None
    estimator: Any = None
    searched: int | None = None

    @property
    def _predicts_by_sign(self) -> bool:
        """scikit-learn's own SVMs do, and asking them would take as long as their scores did."""
        parts = (self.model, getattr(self.model, "best_estimator_", self.model), self.estimator)
        return hasattr(self.estimator, "support_vectors_") and all(
            type(part).__module__.startswith("sklearn.") and "predict" not in vars(part)
            for part in parts
        )

    def own_scores(self, data: Any, name: str) -> "OwnScores | None":
        """What the whole model makes of the data, if there is more to it than weights."""
        if self.model is None:
            return None
        try:
            with warnings.catch_warnings(action="ignore"):
                values = np.ravel(self.model.decision_function(private_copy(data, name)))
                if self._predicts_by_sign:
                    return OwnScores(values, np.where(values > 0, 1.0, -1.0))
                predicted = self.model.predict(private_copy(data, name))
        except (ValueError, TypeError, AttributeError) as error:
            reason = str(error).partition("\n")[0][:200]
            raise InputError(f"{type(self.model).__name__} refuses {name}: {reason}") from error
        signs = self.classes.signs(predicted, len(values), f"the prediction for {name}")
        if (signs * values < 0).any():
            raise InputError(f"the predictions of {self.title} are not the signs of its scores")
        return OwnScores(values, signs)


@dataclass(frozen=True, eq=False)
class OwnScores:
    """The scores that a model gives, and the classes that it predicts, as signs."""

    values: Floats
    signs: Floats

    def agree_with(self, ours: Scores) -> bool:
        """Whether they differ by rounding at most. The model may compute in float32."""
        if self.values.shape != ours.values.shape:
            return False
        sizes = np.abs(self.values)
        rounding = np.minimum(ours.allowance * _FLOAT32_OVER_FLOAT64, np.median(sizes) / 10)
        tolerance = _AGREEMENT * (sizes + np.median(sizes)) + rounding + ours.allowance
        return bool((np.abs(self.values - ours.values) <= tolerance).all())


def classifier_of(model: Any, labels: Any, bias: object, positive: object) -> Classifier:
    if not hasattr(model, "fit"):
        return _from_weights(model, Classes.among(labels_of(labels, "y"), positive), bias)
    if bias is not None or positive is not None:
        raise InputError("bias and positive go with a list of weights; an estimator has its own")
    whole, searched = model, None
    if hasattr(model, "param_grid") or hasattr(model, "param_distributions"):
        _require_fitted(model, "best_estimator_")
        model, searched = model.best_estimator_, len(model.cv_results_["params"])
    *steps, final = list(_flattened(model)) or [model]
    if not hasattr(final, "decision_function") or isinstance(final, type):
        raise _unsupported(final)
    _require_fitted(final, "classes_")
    classes = labels_of(final.classes_, "classes_")
    if len(classes) != 2:
        raise InputError(
            f"the bounds are for two classes, but this {type(final).__name__} is multi-class, with"
            f" {several(classes)}; train it on one class against the rest"
        )
    kernel = getattr(final, "kernel", "linear")
    return Classifier(
        title=" > ".join(type(step).__name__ for step in (*steps, final)) + f" ({kernel})",
        scorer=_scorer(final, kernel),
        classes=Classes(*classes),
        steps=tuple(steps),
        model=whole,
        estimator=final,
        searched=searched,
    )


def _from_weights(weights: Any, classes: Classes, bias: Any) -> Classifier:
    if not (isinstance(weights, list | tuple) or hasattr(weights, "shape")):
        raise _unsupported(weights)
    offset = None if bias is None else vector_of(np.ravel(bias), "the bias")
    if offset is not None and len(offset) != 1:
        raise InputError(f"the bias must be one number; got {len(offset)}")
    plane = Hyperplane(vector_of(weights, "the weights"), None if offset is None else offset.item())
    return Classifier(title="a list of weights (linear)", scorer=plane, classes=classes)


def _flattened(model: Any) -> Iterator[Any]:
    if hasattr(model, "steps"):
        for _, step in model.steps:
            yield from _flattened(step)
    elif model is not None and model != "passthrough":
        yield model


def _require_fitted(model: Any, attribute: str) -> None:
    if not hasattr(model, attribute):
        raise InputError(f"this {type(model).__name__} is not fitted; call its fit(X, y) first")


def _scorer(final: Any, kernel: object) -> Scorer:
    if kernel not in ("linear", "rbf"):
        name = kernel if isinstance(kernel, str) else "a function"
        raise InputError(
            f"the kernel must be linear or rbf; got {name}. For a test-set bound on any model,"
            " pass its scores to report_scores"
        )
    if not hasattr(final, "coef_" if kernel == "linear" else "dual_coef_"):
        raise _unsupported(final)
    bias = vector_of(np.ravel(final.intercept_), "intercept_").item()
    if kernel == "linear":
        has_bias = getattr(final, "fit_intercept", True) or bias != 0
        return Hyperplane(vector_of(final.coef_, "coef_"), bias if has_bias else None)
    centres = points_of(final.support_vectors_, "support_vectors_")
    # scikit-learn keeps the number that "scale" or "auto" came to nowhere else.
    gamma = float(final._gamma)
    return RbfExpansion(centres, vector_of(final.dual_coef_, "dual_coef_"), gamma, bias)


def _unsupported(model: object) -> InputError:
    return InputError(
        "the model must be a fitted SVC, LinearSVC or other linear classifier, a Pipeline that ends"
        f" in one, or a list of weights; got {type(model).__name__}. For a test-set bound on any"
        " model, pass its scores to report_scores"
    )
