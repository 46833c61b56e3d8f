"""Random expressions against mpmath, at points and over boxes."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from symbounds.core.errors import InputError
from symbounds.intervals import Interval, UndefinedError, compiled, enclose
from symbounds.intervals.arrays import evaluate
from symbounds.intervals.functions import KLInverse
from tests.intervals.expressions import expected_value, expressions, fractions, triples, x, y
from tests.intervals.oracle import examples, holds, mp, real

INF = float("inf")


def _check_point(expression, a, b, bits):
    expected = expected_value(expression[1], a, b)
    try:
        enclosure = enclose(expression[0], {x: a, y: b}, 30)
    except UndefinedError:
        assume(False)
    assert holds(enclosure, expected)
    assert holds(compiled(expression[0]).over({x: a, y: b}, bits, where_defined=True), expected)


def _check_box(expression, xs, ys, unbounded):
    xs, ys = sorted(xs), sorted(ys)
    expected = expected_value(expression[1], xs[1], ys[1])
    box = {x: Interval(xs[0], INF if unbounded else xs[2]), y: Interval(ys[0], ys[2])}
    assert holds(compiled(expression[0]).over(box, 24, where_defined=True), expected)


AT_POINTS = given(expressions, fractions, fractions, st.integers(4, 80))
OVER_BOXES = given(expressions, triples, triples, st.booleans())

test_enclosures_hold_the_value = examples(50)(AT_POINTS(_check_point))
test_boxes_hold_every_value = examples(50)(OVER_BOXES(_check_box))


@pytest.mark.slow
def test_many_more_points_and_boxes():
    examples(400)(AT_POINTS(lambda expression, a, b, bits: _check_point(expression, a, b, bits)))()
    examples(400)(OVER_BOXES(lambda expression, a, b, wide: _check_box(expression, a, b, wide)))()


@examples(60)
@given(st.integers(-(2**200), 2**200), st.integers(1, 2**200) | st.just(1), st.integers(2, 130))
def test_a_rational_is_rounded_outward_and_no_further(above, below, bits):
    number = Fraction(above, below)
    lower, upper = (
        Fraction(*map(int, end.as_integer_ratio())) for end in compiled(x).over({x: number}, bits)
    )
    assert lower <= number <= upper <= lower + abs(number) / 2 ** (bits - 2)


def test_a_tiny_argument_still_gives_a_width():
    lower, upper = compiled(sympy.exp(x)).over({x: Fraction(1, 2**40)}, 53)
    assert real(lower) < mp.exp(mp.mpf(2) ** -40) < real(upper)


@pytest.mark.parametrize(
    ("expr", "expected"),
    [(1 / x, (1, INF)), (sympy.log(x), (-INF, 0)), (sympy.sqrt(2 * x - 1), (0, 1))],
)
def test_a_box_that_is_partly_outside_the_domain(expr, expected):
    with pytest.raises(UndefinedError) as failure:
        compiled(expr).over({x: Interval(0, 1)})
    assert not failure.value.certain
    assert compiled(expr).over({x: Interval(0, 1)}, where_defined=True) == expected


def test_an_unknown_function_is_refused():
    with pytest.raises(InputError, match="sin"):
        compiled(sympy.sin(x))


def test_arrays_broadcast_and_mark_what_is_undefined():
    result = evaluate(sympy.sqrt(x) + KLInverse(0, y), {x: [[4], [-1]], y: [1, 2]})
    np.testing.assert_allclose(result, [3 - np.exp([-1, -2]), [np.nan, np.nan]])


def test_arrays_take_the_logarithm_of_what_overflows():
    result = evaluate(sympy.log(x**y), {x: 10, y: [2, 1000]})
    np.testing.assert_allclose(result, np.log(10) * np.array([2, 1000]))
