"""Copies of training data are no test set, in any disguise. Honest ties are."""

import numpy as np
import pytest
from scipy import sparse

import symbounds as sb
from symbounds.models.overlap import overlap, repetition

DISGUISES = {
    "as they are": lambda x: x,
    "float32": lambda x: x.astype(np.float32),
    "float16": lambda x: x.astype(np.float16),
    "6 decimals": lambda x: x.round(6),
    "2 decimals": lambda x: x.round(2),
    "2 decimals as float32": lambda x: x.round(2).astype(np.float32),
    "5 digits": lambda x: np.char.mod("%.5g", x).astype(float),
    "jitter": lambda x: x + np.random.default_rng(9).normal(0, 1e-7, x.shape),
}
HONEST = {
    "continuous": lambda rng, n: rng.normal(size=(n, 5)),
    "signs": lambda rng, n: rng.choice([-1.0, 1], (n, 1)),
    "votes": lambda rng, n: rng.binomial(100, 0.5, (n, 1)) / 100 - 0.5,
    "2 decimals": lambda rng, n: rng.normal(size=(n, 1)).round(2),
    "4 decimals": lambda rng, n: rng.normal(size=(n, 1)).round(4),
    "8 bits": lambda rng, n: rng.integers(2, size=(n, 8)) * 1.0,
    "14 bits": lambda rng, n: rng.integers(2, size=(n, 14)) * 1.0,
    "scores of bits": lambda rng, n: rng.integers(2, size=(n, 14)) @ np.sqrt(np.c_[2:16]),
    "heavy tail": lambda rng, n: rng.zipf(1.3, (n, 1)) * 1.0,
    "mostly zero": lambda rng, n: rng.normal(size=(n, 3)) * (rng.random((n, 3)) < 0.2),
}


def sample(rng, size, width):
    return rng.normal(size=(size, width)), rng.choice([-1.0, 1], size)


def found(training, test):
    rows = (np.asarray(part[0], dtype=float) for part in (training, test))
    return overlap(*rows, np.append(training[1], test[1]), "rows")


@pytest.mark.parametrize("width", [1, 3, 200])
@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_a_subset_or_shuffle_is_found_and_fresh_data_is_not(disguise, width):
    rng = np.random.default_rng(0)
    (X, y), fresh = sample(rng, 600, width), sample(rng, 300, width)
    for size in (600, 300):
        chosen = rng.permutation(600)[:size]
        assert found((X, y), (disguise(X[chosen]), y[chosen]))
        assert found((disguise(X), y), (X[chosen], y[chosen]))
    assert not found((X, y), (disguise(fresh[0]), fresh[1]))
    assert not found((disguise(X), y), fresh)


@pytest.mark.parametrize(
    ("width", "copies", "disguise"),
    [(5, 4, "float32"), (1, 10, "as they are"), (20, 50, "2 decimals"), (1, 50, "6 decimals")],
)
def test_some_copies_among_fresh_rows_are_found(width, copies, disguise):
    rng = np.random.default_rng(1)
    (X, y), (T, t) = sample(rng, 400, width), sample(rng, 400, width)
    T[:copies], t[:copies] = DISGUISES[disguise](X[:copies]), y[:copies]
    assert found((X, y), (T, t))


@pytest.mark.parametrize("draw", HONEST.values(), ids=HONEST)
@pytest.mark.parametrize(("m", "n"), [(200, 200), (1000, 30), (40, 2000)])
def test_honest_ties_are_no_overlap(draw, m, n):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        training, test = ((draw(rng, size), rng.choice([-1, 1], size)) for size in (m, n))
        assert not found(training, test) and not repetition(training[0], test[0])


@pytest.mark.parametrize("draw", HONEST.values(), ids=HONEST)
def test_a_slice_or_shuffle_is_found_among_ties(draw):
    rng = np.random.default_rng(2)
    X, y, order = draw(rng, 500), rng.choice([-1, 1], 500), rng.permutation(500)
    assert found((X, y), (X[100:300], y[100:300])) and found((X, y), (X[order], y[order]))


def test_a_report_names_the_overlap_and_can_be_overruled():
    X, y = sample(np.random.default_rng(3), 300, 4)
    memorised = y * (1 + np.abs(X[:, 0]))
    test = memorised[::3], y[::3]
    bound = sb.report_scores(memorised, y, test=test)["test_set"]
    assert bound.reasons == ("100 of the 100 test scores are training scores",)
    assert sb.report_scores(memorised, y, test=test, independent="test")["test_set"].guarantee
    cast = sparse.csr_array(X[::3].astype(np.float32))
    bound = sb.report(np.ones(4), X, y, test=(cast, y[::3]))["test_set"]
    assert bound.reasons == ("100 of the 100 test rows are training rows, up to rounding",)


def test_a_test_set_that_repeats_itself_is_no_guarantee():
    rng = np.random.default_rng(4)
    (X, y), (T, t) = sample(rng, 300, 4), sample(rng, 20, 4)
    bound = sb.report(np.ones(4), X, y, test=(np.tile(T, (50, 1)), np.tile(t, 50)))["test_set"]
    assert not bound.guarantee and "repeat 20 different" in bound.reasons[0]
