import decimal
from decimal import Decimal

import gmpy2
import pytest
import sympy
from sympy import E, Eq, Rational, binomial, ceiling, exp, factorial, floor, log, sqrt

from symbounds.core.errors import InputError, LimitError
from symbounds.intervals import MAX_DIGITS, UndefinedError, decide, enclose
from symbounds.intervals.functions import BinomialSum
from tests.intervals.oracle import at, holds, is_tight, mp

m, d, delta, x, y, z = sympy.symbols("m d delta x y z")
CONFIDENCE = sqrt(log(1 / delta) / (2 * m))
TEN = mp.mpf(10)


@pytest.mark.parametrize(
    ("expr", "values", "expected"),
    [
        (CONFIDENCE, at(delta="1e-400", m=100), mp.sqrt(2 * mp.log(10))),
        (CONFIDENCE, at(delta="1e-4000000", m=10**6), mp.sqrt(2 * mp.log(10))),
        (CONFIDENCE, at(delta="1-1e-30", m=100), mp.sqrt(-mp.log1p(-(TEN**-30)) / 200)),
        (CONFIDENCE, at(delta="1-1e-3000", m=50), TEN**-1501),
        (2 * exp(-2 * m * x**2), at(m=500, x="1/50"), 2 * mp.exp(mp.mpf(-2) / 5)),
        (1 - exp(-x), at(x="1e-400"), -mp.expm1(-(TEN**-400))),
        (exp(-m), at(m="10^12"), mp.exp(-(TEN**12))),
        (-2 * exp(m), at(m="10^12"), -2 * mp.exp(TEN**12)),
        (exp(-m) + exp(-m - 1), at(m="10^12"), mp.exp(-(TEN**12)) * (1 + 1 / mp.e)),
        ((E * m / d) ** d, at(m="10^12", d="10^9"), (1000 * mp.e) ** 10**9),
        (log((E * m / d) ** d), at(m="10^30", d="10^27"), 10**27 * mp.log(1000 * mp.e)),
        ((1 + 1 / m) ** m, at(m="10^40"), mp.exp(TEN**40 * mp.log1p(TEN**-40))),
        (log(m / delta), at(m="2^1000000", delta=1), 10**6 * mp.log(2)),
        (factorial(m), at(m=10**9), mp.factorial(10**9)),
        (binomial(m, d), at(m=10**12, d=10**11), mp.binomial(10**12, 10**11)),
        (x * y, at(x="sqrt(2)", y="pi"), mp.sqrt(2) * mp.pi),
    ],
)
def test_extreme_values_get_all_their_digits(expr, values, expected):
    enclosure = enclose(expr, values)
    assert holds(enclosure, expected)
    assert is_tight(enclosure)


@pytest.mark.parametrize(
    ("expr", "values", "expected"),
    [
        (x + y, at(x=0.1, y=0.2), "0.3"),
        (x / sqrt(m), at(x=3, m=100), "0.3"),
        (sqrt(2 * x / m), at(x=9, m=200), "0.3"),
        (sqrt(log(log(2 * x / y, 2)) / m), at(x="0.3", y="0.3", m=7), "0"),
        (sqrt(log(log(2 * x / y, 2)) / m), at(x="sqrt(2)", y="sqrt(2)", m=7), "0"),
        (ceiling(log(x, 2)), at(x=2**31 + 1), "32"),
        (ceiling(log(x, 2)), at(x=2**31), "31"),
        (floor(log(x) / log(y)), at(x=1000, y=10), "3"),
        (floor(x**2 * y**2), at(x="sqrt(2)", y="sqrt(3)"), "6"),
        (floor(x), at(x="1-1e-400"), "0"),
        (log(E * m / d), at(m=5, d=5), "1"),
        (sqrt(log(x) - 2 * log(y)), at(x=36, y=6), "0"),
        (exp(-log(x)) + x ** Rational(1, 3), at(x=8), "2.125"),
        (BinomialSum(m, d), at(m=10, d=2), "56"),
    ],
)
def test_a_decimal_value_is_given_exactly(expr, values, expected):
    enclosure = enclose(expr, values)
    assert enclosure.lower == enclosure.upper == Decimal(expected)


def test_sauers_sum_at_scale():
    assert enclose(log(BinomialSum(m, d)), at(m=10**9, d=10**4)).lower == Decimal(
        "125123.680547483"
    )


@pytest.mark.parametrize("digits", [1, 2, 16, 17, 100, 5000])
def test_any_number_of_digits(digits):
    down, up = (
        decimal.Context(digits, way) for way in (decimal.ROUND_FLOOR, decimal.ROUND_CEILING)
    )
    root = decimal.Context(digits + 20).sqrt(Decimal("2e-200"))
    enclosure = enclose(sqrt(x), at(x="2e-200"), digits)
    assert (enclosure.lower, enclosure.upper) == (down.plus(root), up.plus(root))


@pytest.mark.parametrize("digits", [0, MAX_DIGITS + 1, True, 2.0])
def test_unusable_digits_are_refused(digits):
    with pytest.raises(InputError, match="digits"):
        enclose(x, at(x=1), digits)


def test_the_callers_contexts_do_not_matter():
    expr = sqrt(abs(x - exp(x))) / log(x) + exp(-(x**7))
    expected = enclose(expr, at(x="3.3"), 30)
    with gmpy2.context(precision=3, round=gmpy2.RoundUp), decimal.localcontext(prec=2):
        assert enclose(expr, at(x="3.3"), 30) == expected


def test_values_beyond_decimals():
    with pytest.raises(LimitError, match="too large"):
        enclose(x**x**x**x, at(x=7))
    tiny = enclose(exp(-m), at(m="10^30"))
    assert tiny.lower == 0 < tiny.upper < Decimal("1e-1000000")


@pytest.mark.parametrize(
    ("expr", "values"),
    [
        (sqrt(log(E * m / d)), at(m=1, d=3)),
        (log(x), at(x=0)),
        (1 / log(x), at(x=1)),
        (sqrt(x) * sqrt(y), at(x=-1, y=-1)),
        (x * sqrt(y), at(x=0, y=-1)),
        (x**y, at(x=-2, y="sqrt(2)")),
        ((log(x) - 2 * log(y)) / (log(z) - 2 * log(y)), at(x=4, y=2, z=4)),
        (factorial(x), at(x="1/2")),
    ],
)
def test_an_undefined_value_gives_no_number(expr, values):
    with pytest.raises(UndefinedError) as failure:
        enclose(expr, values)
    assert failure.value.certain


def test_a_missing_value_is_named():
    with pytest.raises(InputError, match="no value was given for y"):
        enclose(x + y, at(x=1))


@pytest.mark.parametrize(
    ("relation", "values", "truth"),
    [
        (m >= d, at(m=369, d=1001), False),
        (m >= d, at(m=7, d=7), True),
        (m > d, at(m=7, d=7), False),
        (delta < 1, at(delta="1-1e-400"), True),
        (delta > 0, at(delta="1e-4000000"), True),
        (Eq(x + y, z), at(x=0.1, y=0.2, z=0.3), True),
        (Eq(exp(-x), 2 * exp(-y)), at(x=200, y=200), False),
        (exp(-x) < 2 * exp(-y), at(x="10^12", y="10^12"), True),
        (-exp(-x) < -2 * exp(-y), at(x="10^12", y="10^12"), False),
        (exp(-x) > y, at(x="10^12", y=0), True),
        (x >= CONFIDENCE, at(delta=0.05, m=100, x=0.1224), True),
        (x >= CONFIDENCE, at(delta=0.05, m=100, x=0.1223), False),
        (Eq(sqrt(log(x)), sqrt(2 * log(y))), at(x=400, y=20), True),
        (Eq((x + 1) ** 2, 3 + 2 * x), at(x="sqrt(2)"), True),
        (x**2 < 2, at(x="sqrt(2)"), False),
        (sympy.Ne(x, y), at(x="sqrt(2)", y="sqrt(2)+1e-2000"), True),
        ((x > 0) & (x < 1), at(x=1), False),
        ((x > 0) | (x < -1), at(x=1), True),
    ],
)
def test_decisions(relation, values, truth):
    assert decide(relation, values) is truth


def test_an_identity_that_is_not_recognised_stays_undecided():
    assert decide(Eq(sqrt(3 + 2 * x), 1 + x), at(x="sqrt(2)")) is None
