"""Random links between sums, means and maxima, judged against their values on random arrays."""

import random

import numpy as np
import pytest

import symbounds as sb

SETTING = (
    r"Let $X_1,\dots,X_n$ and $Y_1,\dots,Y_n$ be bounded random variables,"
    r" with $X_i>0$ and $Y_i>0$."
)
# Each form has its LaTeX, and its value on arrays with an axis for outcomes and one for the index.
TERMS = {"X_i": lambda x, y: x, "Y_i": lambda x, y: y, "X_iY_i": np.multiply, "(X_i+Y_i)": np.add}
OPERATORS = {
    r"\sum_{i=1}^n\left(%s\right)": lambda a: a.sum(1, keepdims=True),
    r"\max_{1\le i\le n}\left(%s\right)": lambda a: a.max(1, keepdims=True),
    r"\min_{1\le i\le n}\left(%s\right)": lambda a: a.min(1, keepdims=True),
}
MEAN = (r"\mathbb E\left[%s\right]", lambda a: a.mean(0, keepdims=True))
FUNCTIONS = {
    r"\sqrt{%s}": np.sqrt,
    r"\left(%s\right)^2": np.square,
    r"2\left(%s\right)": lambda a: 2 * a,
}


def random_link(generator):
    """The same operations in two orders, or nearly so."""
    term = generator.choice(list(TERMS))
    steps = [
        generator.choice(list(OPERATORS.items())),
        MEAN,
        generator.choice(list(FUNCTIONS.items())),
    ]
    others = generator.sample(steps, 3)
    if generator.random() < 0.3:
        others[others.index(steps[0])] = generator.choice(list(OPERATORS.items()))
    return term, generator.sample(steps, 3), others


def written(term, steps):
    for template, _ in steps:
        term = template % term
    return term


def value(term, steps, x, y):
    array = TERMS[term](x, y)
    for _, operation in steps:
        array = operation(array)
    return array.item()


@pytest.mark.slow
def test_a_verdict_agrees_with_the_values():
    generator, arrays = random.Random(15), np.random.default_rng(15)
    samples = [np.exp(arrays.normal(size=(2, 3, size)) * 2) for size in (1, 2, 3, 4) * 40]
    counts = {"accepted": 0, "flagged": 0}
    for _ in range(60):
        term, left, right = random_link(generator)
        text = rf"{SETTING} Then \[ {written(term, left)} \le {written(term, right)}. \]"
        finding = sb.check(text=text).findings[-1]
        holds = all(
            value(term, left, *each) <= value(term, right, *each) * (1 + 1e-9) for each in samples
        )
        if finding.is_checked:
            assert holds != finding.flagged, text
            counts["flagged" if finding.flagged else "accepted"] += 1
    assert counts["accepted"] >= 15 and counts["flagged"] >= 3
