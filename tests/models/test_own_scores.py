"""A report is about the model as it predicts, and leaves the caller's data alone."""

import numpy as np
import pytest
from scipy import sparse
from sklearn import preprocessing
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.pipeline import Pipeline, make_pipeline

import symbounds as sb

pytestmark = pytest.mark.slow


def noise(size, seed):
    """Features near 100 that say nothing of a label that is rare."""
    rng = np.random.default_rng(seed)
    return rng.normal(100, 1, (size, 3)), (rng.random(size) < 0.05).astype(int)


(X, Y), (T, U) = noise(4000, 0), noise(1000, 1)
STEPS = {
    "standard": lambda copy: [preprocessing.StandardScaler(copy=copy)],
    "min-max": lambda copy: [preprocessing.MinMaxScaler(copy=copy)],
    "max-abs": lambda copy: [preprocessing.MaxAbsScaler(copy=copy)],
    "robust": lambda copy: [preprocessing.RobustScaler(copy=copy)],
    "binary": lambda copy: [preprocessing.Binarizer(threshold=100, copy=copy)],
    "pca": lambda copy: [PCA(2, copy=copy, svd_solver="full")],
    "two": lambda copy: [
        preprocessing.StandardScaler(copy=copy),
        preprocessing.MinMaxScaler(copy=copy),
    ],
}


def balanced(steps):
    return make_pipeline(*steps, LogisticRegression(class_weight="balanced"))


def outcome(report):
    return [(bound.name, bound.status, bound.upper) for bound in report.bounds]


@pytest.mark.parametrize("steps", STEPS.values(), ids=STEPS)
def test_steps_that_work_in_place_change_neither_the_data_nor_the_report(steps):
    mine, test = X.copy(), T.copy()
    usual, in_place = (balanced(steps(copy)).fit(X.copy(), Y) for copy in (True, False))
    report = sb.report(in_place, mine, Y, test=(test, U))
    assert np.array_equal(mine, X) and np.array_equal(test, T)
    assert outcome(report) == outcome(sb.report(usual, X, Y, test=(T, U)))
    assert report.best.upper > 1 - usual.score(*noise(20_000, 2))


def test_sparse_data_is_left_alone_too():
    mine = sparse.csr_matrix(X)
    sb.report(balanced(STEPS["max-abs"](False)).fit(mine.copy(), Y), mine, Y)
    assert np.array_equal(mine.toarray(), X)


@pytest.mark.parametrize(
    "model",
    [
        *(balanced(steps(False)) for steps in STEPS.values()),
        RidgeClassifier(copy_X=False, class_weight="balanced"),
    ],
    ids=[*STEPS, "ridge"],
)
def test_data_that_the_fit_overwrote_gives_no_guarantee(model):
    mine = X.copy()
    report = sb.report(model.fit(mine, Y), mine, Y)
    if np.array_equal(mine, X):  # "May be overwritten": some versions of scikit-learn do not.
        assert report["vc"].guarantee
    else:
        assert report.best is None and "looks overwritten" in report["vc"].reasons[-1]


def test_test_data_that_a_prediction_overwrote_gives_no_guarantee():
    model, test = balanced(STEPS["standard"](False)).fit(X.copy(), Y), T.copy()
    model.predict(test)
    report = sb.report(model, X, Y, test=(test, U))
    assert report["vc"].guarantee and not report["test_set"].guarantee


class Cautious(LogisticRegression):
    def predict(self, X):
        return (self.decision_function(X) > -2.95).astype(int)


class Shifting(Pipeline):
    def decision_function(self, X):
        return super().decision_function(X + 50)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (Cautious(), "not the signs of its scores"),
        (Shifting(balanced(STEPS["standard"](True)).steps), "not the signs|not those"),
    ],
)
def test_a_model_that_does_not_go_by_its_weights_is_refused(model, message):
    with pytest.raises(sb.InputError, match=message):
        sb.report(model.fit(X, Y), X, Y)


def test_folded_weights_that_are_not_the_models_are_not_used():
    model = balanced(STEPS["standard"](True)).fit(X, Y)
    model[0].with_std = False
    model[0].scale_ *= 1000
    assert sb.report(model, X, Y).best is None


@pytest.mark.parametrize("centre", [0, 100, 10_000])
def test_float32_counts_at_least_the_models_own_errors(centre):
    points = (X - 100 + centre).astype(np.float32)
    model = balanced(STEPS["standard"](True)).fit(points, Y)
    report, errors = sb.report(model, points, Y), np.sum(model.predict(points) != Y)
    assert errors <= report.errors <= errors + 2
    assert errors <= np.sum(report["margin_raw"].margins <= 0)


@pytest.mark.parametrize("steps", STEPS.values(), ids=STEPS)
def test_data_that_is_centred_by_nature_is_not_taken_for_overwritten(steps):
    shift = 0 if isinstance(steps(False)[0], preprocessing.Binarizer) else 100
    model = balanced(steps(False)).fit(X - shift, Y)
    report = sb.report(model, X - shift, Y, test=(T - shift, U))
    assert report["vc"].guarantee and report["test_set"].guarantee
