"""Reports on weights and scores, against the textbook formulas written out again."""

import dataclasses
import pickle
from fractions import Fraction
from math import e, log, log2, sqrt

import numpy as np
import pytest
from scipy import sparse, stats

import symbounds as sb

DELTA, M = 0.05, 20_000
WEIGHTS, BIAS = np.array([3.0, 0.0]), 0.6


def clusters(size, seed):
    """Points of norm at most 1.5, around (1, 0) and (-1, 0), with 1% of the labels flipped."""
    rng = np.random.default_rng(seed)
    sides = rng.choice([-1, 1], size)
    points = rng.uniform(-0.3, 0.3, (size, 2)) + np.outer(sides, [1, 0])
    return points, np.where(rng.random(size) < 0.01, -sides, sides)


X, Y = clusters(M, 0)
SMALL, TEST = clusters(60, 1), clusters(500, 2)


@pytest.fixture(scope="module")
def found():
    return sb.report(WEIGHTS, X, Y, bias=BIAS, test=TEST)


def numbers(bound):
    return {name: float(Fraction(text)) for name, text in bound.values.items()}


def ramp(rho, bias=BIAS):
    return np.clip(1 - Y * (X @ WEIGHTS + bias) / 3 / rho, 0, 1).mean()


def trace_form(rho, B, rho_max, j, m=M, **_):
    complexity = 4 * (sqrt((X**2).sum() / M) + B) / (rho * sqrt(m))
    choice = sqrt(log(log2(2 * rho_max / rho)) / m)
    return ramp(rho) + complexity + choice + 3 * sqrt(log(4 * j * (j + 1) / DELTA) / (2 * m))


def just_above(bound, value):
    return 0 <= float(bound.upper) - value < 1e-5


def test_the_margin_bound_pays_for_its_bias_and_needs_no_radius(found):
    bound, values = found["margin"], numbers(found["margin"])
    assert bound.guarantee and not bound.vacuous and "r" not in values
    assert values["Lambda"] == 1 and values["B"] >= BIAS / 3
    assert just_above(bound, trace_form(**values))
    assert list(bound.terms) == ["training loss", "complexity", "choice of rho", "confidence"]


def test_no_other_rho_or_rung_is_better(found):
    rungs = [(2.0**k, 2.0 ** (k + 4), 2 * k if k > 0 else 1 - 2 * k) for k in range(-2, 3)]
    least = min(trace_form(rho, *rung) for rung in rungs for rho in np.linspace(0.2, 1.4, 60))
    assert float(found["margin"].upper) <= least + 1e-4


@pytest.mark.parametrize("known", [{}, {"radius": 2}, {"B": 1000}, {"rho_max": 3}])
def test_a_share_of_delta_always_buys_the_same_class(known):
    classes = {}
    for scale, bias in [(1, 0), (1, 0.7), (0.01, 0.02), (0.1, 0.4), (0.001, 1e-3), (1, 300)]:
        report = sb.report(WEIGHTS, scale * X[:3000], Y[:3000], bias=bias, target=1e-9, **known)
        values = numbers(report["margin"])
        assert values["B"] >= bias / 3
        rung = values["B"], values["rho_max"]
        assert classes.setdefault(values["j"], rung) == rung
    assert len(classes) > 1


def test_a_declared_radius_and_bias_cost_no_union():
    bound = sb.report(WEIGHTS, X, Y, bias=BIAS, radius=1.5, B=0.25)["margin"]
    rho, r = numbers(bound)["rho"], 1.5 * 1.000001
    terms = 4 * (r + 0.25) / (rho * sqrt(M)), sqrt(log(log2(2 * (r + 0.25) / rho)) / M)
    assert just_above(bound, ramp(rho) + sum(terms) + sqrt(log(2 / DELTA) / (2 * M)))


def test_weights_without_a_bias_have_smaller_classes():
    report = sb.report(WEIGHTS, *SMALL, radius=1.5)
    assert [b.chain for b in report.bounds[:2]] == ["linear_margin_uniform", "vc+homogeneous_vc"]


def test_the_vc_bound_and_its_sample_size(found):
    def vc(m):
        error = np.mean(Y * (X @ WEIGHTS + BIAS) <= 0)
        return error + sqrt(6 * log(e * m / 3) / m) + sqrt(log(1 / DELTA) / (2 * m))

    size = found["vc"].sample_size
    assert just_above(found["vc"], vc(M)) and vc(size) <= 0.1 < vc(size - 1)


def test_the_margin_bound_reaches_the_target_at_its_sample_size(found):
    def least(m):
        return min(trace_form(rho, 0.25, 4, 5, m) for rho in np.linspace(0.3, 1.2, 90))

    size = found["margin"].sample_size
    assert least(1.01 * size) <= 0.1 < least(0.99 * size)


def test_the_best_bound_shares_delta_with_its_rivals(found):
    errors = int(np.sum(TEST[1] * (TEST[0] @ WEIGHTS + BIAS) <= 0))
    assert just_above(found["test_set"], stats.beta.ppf(1 - DELTA, errors + 1, 500 - errors))
    assert found.best.name == "test_set"
    assert just_above(found.best, stats.beta.ppf(1 - DELTA / 3, errors + 1, 500 - errors))


def test_candidates_share_delta():
    report = sb.report(WEIGHTS, *SMALL, test=TEST, candidates=10)
    assert {bound.values["delta"] for bound in report.bounds} == {"0.005"}
    assert report.best.values["delta"] == "1/600"


def test_the_printed_values_give_the_printed_number(found):
    for bound in found.bounds:
        assert sb.theorem(bound.chain).evaluate(digits=6, **bound.values).upper == bound.upper


def test_a_tie_is_an_error():
    report = sb.report([0, 0], *SMALL, bias=0, test=TEST)
    assert report.errors == 60 and report["test_set"].upper == 1 and report.best.vacuous
    assert report["test_set"].sample_size is None
    assert sb.report([1, -1], [[2, 2], [3, 1], [1, 3]], ["a", "b", "a"]).errors == 1


def test_the_vc_bound_needs_as_many_points_as_dimensions():
    points = np.random.default_rng(0).normal(size=(10, 10))
    bound = sb.report(np.ones(10), points, points.sum(axis=1) > 0, bias=0)["vc"]
    assert bound.status == "not applicable" and "d = 11" in bound.reasons[0]
    assert bound.upper is None and bound.sample_size > 11


def test_sparse_points_and_any_two_labels_change_nothing():
    points, labels = SMALL
    words = np.where(labels > 0, "a", "b")
    other = sb.report(WEIGHTS, sparse.coo_array(points), words, positive="a", bias=BIAS)
    plain = sb.report(WEIGHTS, points, labels, bias=BIAS)
    assert [b.upper for b in other.bounds] == [b.upper for b in plain.bounds]


def test_inputs_that_were_evidently_read_off_the_data_void_the_guarantee():
    points, labels = SMALL
    largest = np.linalg.norm(points, axis=1).max()
    assert not sb.report(WEIGHTS, *SMALL, radius=largest)["margin"].guarantee
    assert sb.report(WEIGHTS, *SMALL, radius=largest, independent="radius")["margin"].guarantee
    unit = points / np.linalg.norm(points, axis=1, keepdims=True)
    assert sb.report(WEIGHTS, unit, labels, radius=1)["margin"].guarantee
    for rescaled in (stats.zscore(points), (points - points.min(0)) / np.ptp(points, axis=0)):
        report = sb.report(WEIGHTS, rescaled, labels)
        assert not report["margin"].guarantee
        assert report["vc"].guarantee and report["vc"].chain == "vc+hyperplane_vc"
    assert sb.report(WEIGHTS, *SMALL, from_data=["preprocessing"]).best is None


def test_training_rows_are_no_test_set_but_repeated_values_are():
    mixed = [np.concatenate([a[:20], b]) for a, b in zip(SMALL, TEST, strict=True)]
    for test in (SMALL, mixed):
        report = sb.report(WEIGHTS, *SMALL, test=test)
        assert not report["test_set"].guarantee
        assert (report.best.name, report.best.values["delta"]) == ("vc", "1/60")
    coarse, fresh = (SMALL[0].round(), SMALL[1]), (TEST[0].round(), TEST[1])
    assert sb.report(WEIGHTS, *coarse, test=fresh)["test_set"].guarantee
    assert not sb.report(WEIGHTS, *coarse, test=coarse)["test_set"].guarantee


def test_scores_give_only_what_is_declared_of_their_class():
    scores = X @ WEIGHTS / 3
    assert sb.report_scores(scores, Y).best is None
    report = sb.report_scores(scores, Y, emp_rad=0.01, rho_max=2, d=2, test=(scores, Y))
    rho = numbers(report["margin"])["rho"]
    rest = sqrt(log(log2(4 / rho)) / M) + 3 * sqrt(log(4 / DELTA) / (2 * M))
    assert just_above(report["margin"], ramp(rho, 0) + 0.04 / rho + rest)
    assert report["vc"].guarantee and not report["test_set"].guarantee


def test_any_delta_is_an_ordinary_value():
    report = sb.report_scores([1, -1], [1, 0], test=([2.0] * 10**4, [1] * 10**4), delta="1e-400")
    assert just_above(report["test_set"], 1 - 10 ** (-400 / 10**4))


def test_a_report_is_frozen_and_its_labels_stay_text():
    report = sb.report([1], [[1], [-1]], ["<script>$a$", "\x1b[2J"])
    assert "<script>" not in report._repr_html_() and "&lt;script&gt;" in report._repr_html_()
    assert "\x1b" not in str(report)
    assert str(pickle.loads(pickle.dumps(report))) == str(report)
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.best = None
    with pytest.raises(ValueError, match="read-only"):
        report.margins[0] = 9


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"y": np.arange(60) % 3}, "two classes"),
        ({"y": SMALL[1][:9]}, "9 labels for 60 rows"),
        ({"y": [np.nan, *SMALL[1][1:]]}, "row 1 is nan"),
        ({"X": np.full((60, 2), np.inf)}, "not a finite number"),
        ({"X": sparse.csr_array(np.full((60, 2), np.nan))}, "not a finite number"),
        ({"model": [1, 2, 3]}, "takes 3 features"),
        ({"model": np.eye(2)}, "one list of numbers"),
        ({"model": "svm"}, "got str"),
        ({"test": (TEST[0], TEST[1] + 5)}, "has the label 4"),
        ({"test": TEST[0]}, "must be a pair"),
        ({"radius": 1}, "radius = 1 was declared, but row"),
        ({"radius": 1.5, "test": (2 * TEST[0], TEST[1])}, "of the test X has norm"),
        ({"radius": 0}, "must be positive"),
        ({"bias": 3, "B": 0.5}, "B = 0.5 was declared"),
        ({"delta": 1}, "between 0 and 1"),
        ({"independent": ["scaler"]}, "takes preprocessing"),
        ({"independent": ["test"], "from_data": ["test"]}, "cannot be both"),
        ({"positive": np.ones(2)}, "not among"),
        ({"target": "1e-5000"}, "target must be"),
        ({"positive": 7}, "not among -1, 1"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(sb.SymboundsError, match=message):
        sb.report(**{"model": WEIGHTS, "X": SMALL[0], "y": SMALL[1], **changes})


def test_probabilities_are_not_taken_for_scores():
    with pytest.raises(sb.InputError, match="subtract the threshold"):
        sb.report_scores([0.9, 0.2], [1, 0])
