"""Training an SVM on a labelled file, for those who have no model yet."""

import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from threading import Thread
from typing import Any, TypeVar

import numpy as np

from symbounds.core.errors import InputError, LimitError, MissingToolError, nearest_hint
from symbounds.data import Data
from symbounds.experiments import validation
from symbounds.intervals import as_typed
from symbounds.models.prior_knowledge import size_of
from symbounds.models.rendering import Report
from symbounds.models.reporting import report
from symbounds.models.samples import distinct, label_text, labels_of, several

MOST_RBF_ROWS = 50_000

_Result = TypeVar("_Result")

_MOST_ITERATIONS = 10**6
_FOR_REPORT = ("delta", "radius", "B", "rho_max")
_NAMES = ("C", "gamma", *_FOR_REPORT)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """`values` has C and gamma for the SVM, and delta, radius, B and rho_max for its report."""

    kernel: str
    scale: bool
    positive: str | None
    values: Mapping[str, str]

    def __post_init__(self) -> None:
        if self.kernel not in ("linear", "rbf"):
            raise InputError(f"the kernel must be linear or rbf; got {as_typed(self.kernel)}")
        for name in sorted(self.values.keys() - set(_NAMES)):
            hint = nearest_hint(name, _NAMES) or f"; it takes {', '.join(_NAMES)}"
            raise InputError(f"a report has no parameter {as_typed(name)}{hint}")
        if "gamma" in self.values and self.kernel != "rbf":
            raise InputError("gamma is the width of an RBF kernel; add --kernel rbf")
        if "radius" in self.values and self.scale:
            raise InputError("no radius is known in advance for scaled columns; add --no-scale")

    def reported(self, training: Data, test: Data | None, **options: Any) -> Report:
        if self.scale and "preprocessing" in options.get("independent", ()):
            raise InputError("the scaler is fitted here, so it is not independent; add --no-scale")
        if self.values.get("gamma") == "scale" and "gamma" in options.get("independent", ()):
            raise InputError("gamma=scale is fitted here, so it is not independent; give a number")
        labels = self._two_classes(training)
        held_out = None if test is None else (test.points, self._labels(test))
        strays = [] if test is None else _strays(training, test)
        model, notes = self._fitted(training.points, labels)
        notes += [f"no training row has the test labels {several(strays)}"] * bool(strays)
        options |= {name: self.values[name] for name in _FOR_REPORT if name in self.values}
        found = _interruptibly(
            partial(report, model, training.points, labels, test=held_out, **options)
        )
        test_notes = (f"test data: {note}" for note in (test.notes if test else ()))
        return replace(found, notes=(*training.notes, *test_notes, *notes))

    def _two_classes(self, data: Data) -> list[Any]:
        found = distinct(labels_of(data.labels, "the labels"))
        if len(found) < 2:
            raise InputError(
                f"every row has the label {several(found)}, but two classes are needed"
            )
        if self.positive is None and len(found) > 2:
            raise InputError(
                f"the bounds are for two classes, but there are {len(found)}: {several(found)}."
                " Set one against the rest with --positive, or name another column with --label"
            )
        if self.positive is not None and not any(map(self._is_positive, found)):
            raise InputError(f"no row has the label {as_typed(self.positive)}: {several(found)}")
        return self._labels(data)

    def _labels(self, data: Data) -> list[Any]:
        labels = labels_of(data.labels, "the labels")
        if self.positive is None:
            # As text, since scikit-learn takes labels such as 0.5 for a regression.
            return [label if isinstance(label, str) else label_text(label) for label in labels]
        rest = f"not {self.positive}"
        return [self.positive if self._is_positive(label) else rest for label in labels]

    def _is_positive(self, label: object) -> bool:
        return self.positive in (str(label), label_text(label), f"+{label_text(label)}")

    def _fitted(self, points: validation.Floats, labels: list[Any]) -> tuple[Any, list[str]]:
        if self.kernel == "rbf" and len(points) > MOST_RBF_ROWS:
            raise LimitError(f"an RBF kernel is trained on at most {MOST_RBF_ROWS:,} rows")
        model = self._model()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                _interruptibly(partial(model.fit, points, labels))
            except ValueError as error:
                raise InputError(f"the SVM cannot be trained: {error}") from error
        stopped = any(each.category.__name__ == "ConvergenceWarning" for each in caught)
        return model, ["training stopped early; the bounds hold for the weights it found"] * stopped

    def _model(self) -> Any:
        try:
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import StandardScaler
            from sklearn.svm import SVC, LinearSVC
        except ImportError as error:
            raise MissingToolError(
                "training needs scikit-learn: pip install 'symbounds[models]'"
            ) from error
        cost, gamma = _positive(self.values.get("C", 1), "C"), self.values.get("gamma", "auto")
        if self.kernel == "linear":
            svm = LinearSVC(C=cost, dual=False)
        else:
            width = gamma if gamma in ("auto", "scale") else _positive(gamma, "gamma")
            svm = SVC(C=cost, gamma=width, max_iter=_MOST_ITERATIONS)
        return make_pipeline(StandardScaler(), svm) if self.scale else svm


def _interruptibly(work: Callable[[], _Result]) -> _Result:
    """libsvm and liblinear never look for Ctrl-C, so they run in a thread while this one does."""
    outcome: Future[_Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome.result()


def _positive(value: object, name: str) -> float:
    return validation.size(size_of(value, name), name)


def _strays(training: Data, test: Data) -> list[Any]:
    """A rare class may be missing from the training rows, but not every class."""
    known, found = (distinct(labels_of(data.labels, "the labels")) for data in (training, test))
    strays = [label for label in found if label not in known]
    if strays == found:
        raise InputError(f"the test labels are {several(found)}, not {several(known)}")
    return strays


def held_out(data: Data, share: object, seed: object) -> tuple[Data, Data]:
    """A split that looks at nothing but the number of rows, so the parts are independent."""
    rows = len(data.points)
    count = round(validation.chance(share, "the share to hold out") * rows)
    if not 0 < count < rows or data.labels is None:
        raise InputError(f"holding out {as_typed(share)} of {rows} rows leaves one part empty")
    order = np.random.default_rng(validation.seed_of(seed)).permutation(rows)
    kept, aside = order[count:], order[:count]
    training = replace(data, points=data.points[kept], labels=data.labels[kept])
    note = f"{count} rows, held out at random from seed {seed}"
    return training, Data(data.points[aside], data.labels[aside], data.columns, (note,))
