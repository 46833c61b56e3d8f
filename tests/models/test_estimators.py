"""Reports on scikit-learn's models, against scikit-learn's own scores and kernels."""

import numpy as np
import pytest
from scipy import sparse
from sklearn import datasets, decomposition, feature_selection, preprocessing
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC
from sklearn.tree import DecisionTreeClassifier

import symbounds as sb

pytestmark = pytest.mark.slow

IRIS = datasets.load_iris()
X, Y = IRIS.data[50:], IRIS.target_names[IRIS.target[50:]]
SIGNS = np.where(Y == "virginica", 1, -1)


def reported(*steps, **options):
    return sb.report(make_pipeline(*steps).fit(X, Y), X, Y, **options)


def statuses(report):
    return {bound.name: bound.guarantee for bound in report.bounds if bound.value}


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize(
    "model", [SVC(kernel="linear"), LinearSVC(), LogisticRegression(), NuSVC(gamma=0.5), SVC()]
)
def test_margins_are_the_models_own_over_its_norm(model, form):
    model.fit(form(X), Y)
    if getattr(model, "kernel", "") == "rbf":
        gamma = 1 / (4 * X.var()) if model.gamma == "scale" else model.gamma
        dual = sparse.csr_array(model.dual_coef_).toarray()[0]
        norm = np.sqrt(dual @ rbf_kernel(model.support_vectors_, gamma=gamma) @ dual)
    else:
        norm = np.linalg.norm(sparse.csr_array(model.coef_).toarray())
    report = sb.report(model, form(X), Y)
    assert report.margins == pytest.approx(SIGNS * model.decision_function(form(X)) / norm)
    assert report.errors == np.sum(model.predict(form(X)) != Y)


@pytest.mark.parametrize(
    "steps",
    [
        [preprocessing.StandardScaler()],
        [preprocessing.StandardScaler(with_mean=False)],
        [preprocessing.StandardScaler(with_std=False)],
        [preprocessing.RobustScaler()],
        [preprocessing.MaxAbsScaler()],
        [preprocessing.MinMaxScaler((-1, 2))],
        [decomposition.TruncatedSVD(2, random_state=0)],
        [feature_selection.SelectKBest(k=2)],
        [make_pipeline(preprocessing.StandardScaler(), "passthrough"), decomposition.PCA(2)],
        [decomposition.PCA(3, whiten=True)],
    ],
)
def test_affine_steps_fold_into_a_hyperplane_on_the_raw_features(steps):
    model = make_pipeline(*steps, LinearSVC(fit_intercept=False)).fit(X, Y)
    weights = model.decision_function(np.eye(4)) - model.decision_function(np.zeros((1, 4)))
    report = sb.report(model, X, Y)
    assert statuses(report) == {"margin": False, "margin_raw": True, "vc": True}
    expected = SIGNS * model.decision_function(X) / np.linalg.norm(weights)
    assert report["margin_raw"].margins == pytest.approx(expected)
    assert (report["vc"].chain, report["vc"].values["n"]) == ("vc+hyperplane_vc", "4")


class OwnScaler(preprocessing.StandardScaler):
    pass


@pytest.mark.parametrize(
    "step",
    [preprocessing.PowerTransformer(), preprocessing.MinMaxScaler(clip=True), OwnScaler()],
)
def test_other_fitted_steps_leave_no_guarantee_unless_declared_independent(step):
    report = reported(step, LinearSVC())
    assert statuses(report) == {"margin": False, "vc": False} and report.best is None
    assert {i.name: i.standing for i in report.inputs}[type(step).__name__] == "not paid for"
    assert all(statuses(reported(step, LinearSVC(), independent=["preprocessing"])).values())


def test_a_step_that_learns_nothing_costs_nothing():
    report = reported(preprocessing.PolynomialFeatures(2), LinearSVC())
    assert statuses(report) == {"margin": True, "vc": True} and report["vc"].values["n"] == "15"


@pytest.mark.parametrize(
    ("gamma", "options", "valid"),
    [("scale", {}, False), ("auto", {}, True), (0.5, {}, True), (1, {"from_data": "gamma"}, False)],
)
def test_a_kernel_width_from_the_data_is_no_guarantee(gamma, options, valid):
    report = reported(SVC(gamma=gamma), **options)
    assert statuses(report) == {"margin": valid} and report["margin"].values["r"] == "1"
    assert report["vc"].status == "not applicable"


def test_a_grid_search_is_paid_for_on_the_training_data_alone():
    search = GridSearchCV(SVC(), {"gamma": [0.1, 0.3, 1, 3, 10]}, cv=2).fit(X[::2], Y[::2])
    report = sb.report(search, X[::2], Y[::2], test=(X[1::2], Y[1::2]))
    assert [report[name].values["delta"] for name in ("margin", "test_set")] == ["0.01", "0.05"]
    assert report.best.values["delta"] == "0.0125"


def test_text_goes_through_its_vectoriser():
    texts, labels = ["good film", "fine film", "bad film", "dull plot"], [1, 1, 0, 0]
    model = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(texts, labels)
    report = sb.report(model, texts, labels, test=(["good", "dull", "bad plot"], [1, 0, 0]))
    assert statuses(report) == {"margin": False, "test_set": True}
    assert float(report.best.upper) == pytest.approx(1 - 0.05 ** (1 / 3), abs=1e-6)


class Contrary(LinearSVC):
    def decision_function(self, X):
        return -super().decision_function(X)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (SVC(), "not fitted"),
        (make_pipeline(preprocessing.StandardScaler(), LinearSVC()), "not fitted"),
        (GridSearchCV(SVC(), {"C": [1]}), "not fitted"),
        (SVC().fit(IRIS.data, IRIS.target), "multi-class, with 0, 1, 2"),
        (SVC(kernel="poly").fit(X, Y), "linear or rbf; got poly"),
        (SVC(kernel=rbf_kernel).fit(X, Y), "got a function"),
        (SVR().fit(X, SIGNS), "got SVR"),
        (DecisionTreeClassifier().fit(X, Y), "report_scores"),
        (SVC, "must be a fitted"),
        (Pipeline, "must be a fitted"),
        (Contrary().fit(X, Y), "not those that its weights give"),
        (LinearSVC().fit(X[:, :2], Y), "takes 2 features"),
        (make_pipeline(decomposition.PCA(), SVC()).fit(X[:, :2], Y), "PCA cannot transform X"),
        (LinearSVC().fit(X, SIGNS), "has the label 'versicolor'"),
    ],
)
def test_refusals(model, message):
    with pytest.raises(sb.InputError, match=message):
        sb.report(model, X, Y)


@pytest.mark.parametrize("model", [LinearSVC(C=1e4), SVC(C=1e4, gamma=50)])
def test_memorising_noise_earns_no_guarantee_below_the_true_error(model):
    rng = np.random.default_rng(0)
    points, labels = rng.normal(size=(300, 280)), rng.integers(2, size=300)
    report = sb.report(model.fit(points, labels), points, labels)
    assert report.errors == 0
    assert all(bound.upper > 0.5 for bound in report.bounds if bound.value)
