from fractions import Fraction

import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st
from sympy import E, Rational, exp, floor, log, sqrt

from symbounds.algebra.solving.closed_forms import closed_form
from symbounds.algebra.solving.targets import UnreachableError, solve
from symbounds.algebra.solving.trend import slope_range
from symbounds.catalog import CATALOG
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError, InputError
from symbounds.intervals import Interval, decide, enclose, exact
from symbounds.intervals.functions import BinomialInverse, BinomialSum, KLInverse
from tests.intervals.expressions import expected_value, expressions, fractions, triples
from tests.intervals.oracle import at, examples, holds, kl, mp, real

m, d, k, delta, epsilon, q, v, b, x, y, T = sympy.symbols("m d k delta epsilon q v b x y T")
DOMAIN = Domain((m >= 1, delta > 0, delta < 1, epsilon >= 0, v > 0, b > 0), frozenset({m, d, k}))
VC_DOMAIN = DOMAIN.given(m >= d, d >= 1)
CONFIDENCE = sqrt(log(1 / delta) / (2 * m))
COMPLEXITY = sqrt(2 * d * log(E * m / d) / m)
VC = q + COMPLEXITY + CONFIDENCE
HOEFFDING = exp(-2 * m * epsilon**2)
BERNSTEIN = exp(-m * epsilon**2 / (2 * v + 2 * b * epsilon / 3))
BENNETT = exp(-m * v / b**2 * ((1 + b * epsilon / v) * log(1 + b * epsilon / v) - b * epsilon / v))
STABILITY = b + (2 * m * b + 1) * CONFIDENCE


def solved(expr, symbol, target, domain=DOMAIN, **values):
    return solve(expr, symbol, exact(target, "target"), at(**values), domain)


@pytest.mark.parametrize(
    ("expr", "target", "values", "expected"),
    [
        (log(m) / m, "1/100", {"d": 1}, 648),
        (COMPLEXITY, 0.1, {"d": 10}, 16861),
        (VC, 0.1, {"d": 10, "q": 0, "delta": 0.05}, 20630),
        (VC, 1e-7, {"d": 10, "q": 0, "delta": 0.05}, 82155764372964136),
        (HOEFFDING, 0.05, {"d": 1, "epsilon": 0.1}, 150),
        (1 / sqrt(m), 0.1, {"d": 1}, 100),
        (BinomialInverse(0, m, delta), 0.01, {"d": 1, "delta": 0.05}, 299),
        (1 / m + exp(-((m - 10**6) ** 2)), 0.1, {"d": 1}, 10**6 + 2),
    ],
)
def test_sample_sizes(expr, target, values, expected):
    solution = solved(expr, m, target, VC_DOMAIN, **values)
    assert (solution.value, solution.missed_at) == (expected, expected - 1)
    assert (solution.text, solution.direction, solution.end) == (str(expected), "from", None)
    assert solution.sharp
    assert solution.enclosure.upper <= Fraction(str(target))


def _log_sauer(size, dimension):
    return mp.log(sum(mp.binomial(size, i) for i in range(dimension + 1)))


@pytest.mark.parametrize(
    ("expr", "symbol", "values", "direction", "excess"),
    [
        (
            KLInverse(q, log(2 * sqrt(m) / delta) / m),
            m,
            {"q": 0.05, "delta": 0.05},
            "from",
            lambda n: mp.log(40 * mp.sqrt(n)) / n - kl(mp.mpf(1) / 20, mp.mpf(1) / 10),
        ),
        (
            BinomialInverse(k, m, delta),
            k,
            {"m": 1000, "delta": 0.05},
            "up to",
            lambda n: mp.betainc(1000 - n, n + 1, 0, mp.mpf(9) / 10, regularized=True) - 0.05,
        ),
        (
            sqrt(2 * log(BinomialSum(m, d)) / m),
            m,
            {"d": 10},
            "from",
            lambda n: 200 * _log_sauer(n, 10) - n,
        ),
        (
            sqrt(2 * log(BinomialSum(m, d)) / m),
            d,
            {"m": 10**5},
            "up to",
            lambda n: _log_sauer(10**5, int(n)) - 500,
        ),
        (COMPLEXITY, d, {"m": 10**6}, "up to", lambda n: n * mp.log(mp.e * 10**6 / n) - 5000),
        (HOEFFDING, epsilon, {"m": 100}, "from", lambda e: mp.log(10) - 200 * e**2),
        (CONFIDENCE, delta, {"m": 100}, "from", lambda p: -2 - mp.log(p)),
        (CONFIDENCE, delta, {"m": 10**6}, "from", lambda p: -20000 - mp.log(p)),
        (
            BENNETT,
            v,
            {"m": 100, "epsilon": 0.1, "b": 1},
            "up to",
            lambda s: mp.log(10) + 10 - (100 * s + 10) * mp.log1p(1 / (10 * s)),
        ),
    ],
)
def test_the_target_lies_between_the_answer_and_its_neighbour(
    expr, symbol, values, direction, excess
):
    domain = (
        DOMAIN.given(k >= 0, k <= m) if symbol == k else VC_DOMAIN if d in expr.atoms() else DOMAIN
    )
    solution = solved(expr, symbol, 0.1, domain, **values)
    value, missed = (real(enclose(n, {}, 20).upper) for n in (solution.value, solution.missed_at))
    assert solution.direction == direction
    assert excess(value) <= 0 < excess(missed)
    assert abs(value - missed) <= (1 if symbol in domain.integers else value * 1.01e-14)


def test_an_answer_closer_to_an_open_end_than_the_digits_allow():
    solution = solved(CONFIDENCE, delta, 1e-20, m=10)
    assert mp.exp(mp.mpf("-2e-39")) <= real(solution.value) < 1
    assert (solution.end, solution.end_is_allowed) == (1, False)


def test_a_whole_number_too_long_to_write_is_rounded_to_the_safe_side():
    solution = solved(log(k) / m, k, 1, m=20000)
    assert solution.text == "7.75600472598686e8685"
    assert mp.mpf(solution.text) < mp.exp(20000) < mp.mpf("7.75600472598687e8685")


def test_an_end_of_the_range_can_be_the_answer():
    assert solved(VC, m, 10, VC_DOMAIN, d=10, q=0, delta=0.05).value == 10
    solution = solved(x, x, 5, Domain((x > 0, x <= y)), y="sqrt(2)")
    assert (solution.direction, solution.value, solution.sharp) == ("up to", sqrt(2), True)
    assert solution.missed_at is None


def test_a_jump_and_a_nonlinear_condition():
    assert solved(floor(x**2), x, 3, Domain((x > 0,))).text == "1.99999999999999"
    assert solved(1 / m, m, 0.5, DOMAIN.given(m**2 > 100)).value == 11


def test_the_answer_stops_where_the_value_is_undefined():
    solution = solved(sqrt(100 - m), m, 5)
    assert (solution.value, solution.end, solution.end_is_allowed) == (75, 100, True)


@pytest.mark.parametrize(
    ("expr", "symbol", "target", "message"),
    [
        (VC, m, 0.01, "no m brings the value down to 0.01: as m grows it only falls towards 0.05$"),
        (VC, m, 0.05, "no m brings .* towards 0.05$"),
        (VC, delta, 0.01, "as delta tends to 1 it only falls towards 0.0658196$"),
        (VC, d, 0.01, "its least value is 0.0566673, at d = 1$"),
        (HOEFFDING, m, 0, "towards 0$"),
        (STABILITY, m, 0.2, "at most 0.2 for 39 <= m <= 656910, but not just outside"),
        (STABILITY, m, 0.01, "its least value is 0.0347164, at m = 5000$"),
    ],
)
def test_an_unreachable_target_is_explained(expr, symbol, target, message):
    values = {"m": 10**6, "d": 10, "q": 0.05, "delta": 0.05, "b": 1e-4, "epsilon": 0.1}
    with pytest.raises(UnreachableError, match=message):
        solved(expr, symbol, target, VC_DOMAIN, **values)


def test_other_refusals():
    with pytest.raises(InputError, match="does not depend on x"):
        solved(1 / m, x, 1, m=1)
    with pytest.raises(InputError, match="no value was given for delta"):
        solved(CONFIDENCE, m, 1)
    with pytest.raises(InputError, match="for 0 < delta < 1, so there is no least delta"):
        solved(1 - delta, delta, 2)
    with pytest.raises(AssumptionError, match="no d is allowed"):
        solved(d / m, d, 1, VC_DOMAIN.given(d > 5), m=5)


@pytest.mark.parametrize(
    ("expr", "symbol"),
    [
        (HOEFFDING, m),
        (HOEFFDING, epsilon),
        (CONFIDENCE, delta),
        (q + 1 / sqrt(m) + CONFIDENCE, m),
        (sqrt(v / m) + b / (3 * m), m),
        (BERNSTEIN, epsilon),
        (BENNETT, epsilon),
        (COMPLEXITY, m),
        (COMPLEXITY, d),
        (KLInverse(q, log(2 * sqrt(m) / delta) / m), m),
    ],
)
def test_a_symbolic_closed_form_agrees_with_the_search(expr, symbol):
    values = at(m=10**5, d=10, q=0.05, delta=0.05, b=1, v=0.1, epsilon=0.1, T=0.1)
    form = closed_form(expr, symbol, T, VC_DOMAIN)
    solution = solve(expr, symbol, values[T], values, VC_DOMAIN)
    low, high = sorted(enclose(n, {}, 20).upper for n in (solution.value, solution.missed_at))
    assert form.direction == solution.direction
    assert all(decide(condition, values) for condition in form.conditions)
    assert low <= enclose(form.threshold, values, 20).upper <= high
    assert low <= enclose(solution.closed_form, {}, 20).upper <= high


def test_the_lambert_branch_and_its_condition():
    form = closed_form(log(m) / m, m, T, DOMAIN)
    assert form.threshold == -sympy.LambertW(-T, -1) / T
    assert not all(decide(condition, {T: Rational(1, 2)}) for condition in form.conditions)
    assert closed_form(VC, m, T, VC_DOMAIN) is None


def test_a_repeated_factor_counts_twice():
    square = sympy.Mul(x, x, evaluate=False)
    assert slope_range(square, x, {x: Interval(-1, 1)}, 64) == (-2, 2)


def _check_slopes(expression, xs, other):
    low, middle, high = sorted(xs)
    if middle == high:
        return
    rise = expected_value(expression[1], high, other) - expected_value(expression[1], middle, other)
    slope = rise / real(high - middle)
    bounds = slope_range(expression[0], x, {x: Interval(low, high), y: other}, 64)
    assert holds(Interval(*bounds), slope if abs(slope) > 1e-60 else 0)


ON_STRETCHES = given(expressions, triples, fractions)
test_slopes_hold_every_chord = examples(40)(ON_STRETCHES(_check_slopes))


@pytest.mark.slow
def test_many_more_chords():
    examples(500)(
        ON_STRETCHES(lambda expression, xs, other: _check_slopes(expression, xs, other))
    )()


@examples(15)
@given(st.integers(1, 6), st.integers(1, 60), st.integers(0, 40))
def test_slopes_of_sauers_sum_hold_every_step(dimension, start, length):
    box = {m: Interval(start, start + length + 1), d: dimension}
    bounds = Interval(*slope_range(log(BinomialSum(m, d)) / m, m, box, 64))
    for n in (start, start + length):
        step = _log_sauer(n + 1, dimension) / (n + 1) - _log_sauer(n, dimension) / n
        assert holds(bounds, step if abs(step) > 1e-60 else 0)


@pytest.mark.slow
@examples(150)
@given(expressions, fractions, st.integers(1, 40))
def test_answers_agree_with_trying_every_whole_number(expression, other, where):
    expr, value = expression
    assume(expr.has(x))
    heights = {n: expected_value(value, n, other) for n in range(1, 41)}
    target = Rational(mp.nstr(heights[where], 6)) + Rational(1, 10**9 + 7)
    met = {n for n, height in heights.items() if height <= real(target)}
    values, domain = at(y=other), Domain((x >= 1, x <= 40), frozenset({x}))
    if not met & {1, 40}:
        with pytest.raises(UnreachableError):
            solve(expr, x, target, values, domain)
        return
    solution = solve(expr, x, target, values, domain)
    low, high = sorted((solution.value, solution.end))
    assert set(range(low, high + 1)) <= met
    assert solution.sharp
    assert solution.missed_at not in met


USUAL = {
    "m": 5000,
    "d": 10,
    "n": 20,
    "N": 1000,
    "growth": 10**6,
    "errors": 100,
    "trace": 4000,
    "a": 0,
    "b": 1,
    "rho_max": 2,
    "r": 2,
    "Lambda": 2,
    "epsilon": 0.03,
    "beta": 1e-5,
    "k": 5,
    "depth": 3,
    "growth2": 10**6,
    "u": 0.01,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CATALOG)
def test_every_entry_can_be_solved_for_every_parameter(name):
    entry = CATALOG[name]
    domain = Domain((*entry.conditions, *entry.limits), entry.counts)
    values = {s: exact(USUAL.get(s.name, 0.05), s.name) for s in entry.symbols}
    if not all(decide(condition, values) for condition in domain.conditions):
        values[epsilon] = Rational(1, 2)
    if "a" in map(str, entry.described):
        values[sympy.Symbol("a")] = Rational(1, 100)
    target = exact(enclose(entry.bound, values, 5).upper, "target")
    for symbol in entry.bound.free_symbols:
        try:
            solution = solve(entry.bound, symbol, target, values, domain)
        except UnreachableError as refusal:
            assert "but not just outside that range" in str(refusal)
            continue
        if name.startswith("chernoff_kl_") and symbol.name == "mu":
            assert not solution.sharp  # the tail is small at both ends of the mean's range
            continue
        # The usual value meets the target, so it is on the safe side of the answer.
        assert solution.sharp
        safe = sympy.Ge if solution.direction == "from" else sympy.Le
        assert decide(safe(symbol, solution.value), values)
