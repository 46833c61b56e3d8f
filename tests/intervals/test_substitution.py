import pytest
import sympy
from sympy import E, Integer, Max, Min, Rational, binomial, ceiling, exp, factorial, log, sqrt

from symbounds.core.errors import LimitError
from symbounds.intervals import UndefinedError, enclose, power, substitute
from symbounds.intervals.functions import BinomialSum
from tests.intervals.oracle import at

m, d, x, y = sympy.symbols("m d x y")


@pytest.mark.parametrize(
    ("expr", "values", "expected"),
    [
        (x / sqrt(m) + y, at(x=3, m=100), y + Rational(3, 10)),
        (x - y, {x: y, y: x}, y - x),
        ((E * m / d) ** d, at(m=20, d=2), 100 * exp(2)),
        (ceiling(log(x, 2)), at(x=2**31 + 1), 32),
        (sqrt(log(log(2 * x / y, 2))), at(x=3, y=3), 0),
        (Min(x, y, m), at(x="1+1e-100", y=1), Min(1, m)),
        (Max(x, y), at(x="sqrt(2)", y="1.41"), sqrt(2)),
        (abs(x - 2), at(x="sqrt(2)"), 2 - sqrt(2)),
        (binomial(m, d) + BinomialSum(m, d) + factorial(d), at(m=10, d=3), 120 + 176 + 6),
        (log(x), at(x="2^1000000"), 10**6 * log(2)),
        (log(1 / x), at(x="1e-5000"), 5000 * log(10)),
    ],
)
def test_small_results_are_ordinary(expr, values, expected):
    assert substitute(expr, values) == expected


@pytest.mark.parametrize(
    ("expr", "values"),
    [
        ((E * m / d) ** d, at(m=10**12, d=10**9)),
        (x ** (1 / m), at(x="1/20", m=10**9 + 7)),
        (x**m, at(x="sqrt(2)/3", m=10**12)),
        (exp(m * log(x)), at(x=3, m=10**12)),
        (exp(y + m * log(x)), at(x=3, y=1, m=10**12)),
        (exp(sqrt(2) * (log(y) + m * log(x))), at(x=3, y=2, m=10**12)),
        (sqrt(x), at(x=10**3000 + 7)),
        (x * y * m, at(x="1e4000", y="3e3999", m="7e3000")),
        (1 / x + 1 / y, at(x=10**3000 + 7, y=10**3000 + 9)),
        (binomial(m, d) * factorial(m) / BinomialSum(m, d), at(m=10**7, d=10**4)),
    ],
)
def test_huge_results_stay_printable_and_keep_their_value(expr, values):
    result = substitute(expr, values)
    assert len(str(result)) < 15_000
    assert enclose(result, {}, 10) == enclose(expr, values, 10)


def test_a_relation_stays_a_relation():
    assert substitute(m >= d, at(m=1, d=2)) == sympy.Ge(1, 2, evaluate=False)


@pytest.mark.parametrize("expr", [y / x, log(x), sqrt(x - 1) * y])
def test_an_undefined_part_is_refused(expr):
    with pytest.raises(UndefinedError):
        substitute(expr, at(x=0))


def test_a_tower_is_refused():
    seven = Integer(7)
    with pytest.raises(LimitError, match="too large"):
        power(seven, power(seven, power(seven, seven)))
