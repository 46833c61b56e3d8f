"""What can be guaranteed of an SVM on each of scikit-learn's bundled data sets."""

from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

import symbounds as sb

TASKS = {
    "breast cancer": (datasets.load_breast_cancer, [1]),
    "digits, even": (datasets.load_digits, [0, 2, 4, 6, 8]),
    "digits, zero": (datasets.load_digits, [0]),
    "iris, virginica": (datasets.load_iris, [2]),
    "wine, class 1": (datasets.load_wine, [1]),
}
MODELS = {"linear": LinearSVC(dual=False), "rbf": SVC(gamma="auto")}
BOUNDS = ("margin", "margin_raw", "vc", "test_set")


def row(*cells):
    print(f"{cells[0]:16}" + "".join(f"{cell!s:11}" for cell in cells[1:]).rstrip())


def shown(bound):
    return "-" if bound.value is None else f"{bound.upper}" + "?" * (not bound.guarantee)


row("task", "kernel", "m", *BOUNDS, "best")
for task, (load, positive) in TASKS.items():
    X, classes = load(return_X_y=True)
    y = [label in positive for label in classes]
    # A stratified split would make the rows depend on each other.
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
    for kernel, svm in MODELS.items():
        model = make_pipeline(StandardScaler(), svm).fit(X, y)
        report = sb.report(model, X, y, test=(X_test, y_test))
        cells = {bound.name: shown(bound) for bound in report.bounds}
        row(task, kernel, report.m, *(cells.get(name, "-") for name in BOUNDS), report.best.upper)
print("? No guarantee, since the scaler was fitted to the training data.")
