from decimal import Decimal
from fractions import Fraction

import gmpy2
import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from symbounds.core.errors import InputError, LimitError
from symbounds.core.powers import HeldPower
from symbounds.intervals import as_typed, exact, is_whole
from tests.intervals.oracle import examples

TYPED = {
    "0.05": Rational(1, 20),
    " .050 ": Rational(1, 20),
    "0.010": Rational(1, 100),
    "010": 10,
    "5.": 5,
    "1/20": Rational(1, 20),
    "1e-400": Rational(1, 10**400),
    "2.5E+3": 2500,
    "10^6": 10**6,
    "10^{-6}": Rational(1, 10**6),
    "2^100": 2**100,
    "2**-10": Rational(1, 1024),
    "50_000": 50000,
    "1-1e-30": 1 - Rational(1, 10**30),
    "−3 × 10^2": -300,
    "-2^2": -4,
    "2^3^2": 512,
    "8/2/2": 2,
    "1-2-3": -4,
    "(1+2)*3": 9,
    "sqrt(2)": sympy.sqrt(2),
    "27^(1/3)": 3,
    "log2(1024)": 10,
    "ln(20)": sympy.log(20),
    "1/e": sympy.exp(-1),
    "0e999999999999": 0,
    "2^1000000": HeldPower(2, 10**6),
    "1e-5000": HeldPower(10, -5000),
}


@pytest.mark.parametrize("text", TYPED)
def test_text_is_read_exactly(text):
    assert exact(text, "x") == TYPED[text]


@pytest.mark.parametrize(
    "value",
    [
        0.05,
        np.float64(0.05),
        np.float32(0.05),
        np.float16(0.05),
        np.array(0.05),
        Fraction(1, 20),
        Decimal("0.050"),
        mpmath.mpf("0.05"),
        gmpy2.mpfr("0.05", 200),
        gmpy2.mpq(1, 20),
        sympy.Float("0.05", 40),
        Rational(1, 20),
    ],
    ids=lambda value: type(value).__name__,
)
def test_every_kind_of_number_means_its_shortest_decimal(value):
    assert exact(value, "x") == Rational(1, 20)
    assert exact(-value if not isinstance(value, gmpy2.mpfr) else "-0.05", "x") == Rational(-1, 20)


def test_other_numbers():
    assert exact(np.uint8(200), "x") == 200
    assert exact(mpmath.pi, "x") == sympy.pi
    assert exact(mpmath.mpf("1e-400"), "x") == Rational(1, 10**400)
    assert exact(0.1 * sympy.sqrt(2), "x") == sympy.sqrt(2) / 10
    assert exact(2**100_000, "x") == HeldPower(2, 100_000)


@examples(60)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_float_is_its_repr(number):
    assert exact(number, "x") == Fraction(repr(number))


@pytest.mark.parametrize(
    "value",
    [
        *("", "abc", "nan", "inf", "1,5", "1 2", "1_", "1e", "0x10", "٣", "(1", "1)", "1+", "1j"),
        *("1/0", "0^-1", "sqrt(-1)", "log(0)", "(-8)^(1/3)", "__import__('os')"),
        *(True, np.True_, None, [1], 1j, np.array([1.0, 2.0]), mpmath.mpc(1, 1)),
        *(float("nan"), -float("inf"), Decimal("NaN"), np.float32("inf"), mpmath.mpf("nan")),
        *(sympy.oo, sympy.I, sympy.Symbol("y"), sympy.sin(1), sympy.true),
    ],
    ids=repr,
)
def test_the_rest_is_refused_by_name_and_as_typed(value):
    with pytest.raises(InputError) as refusal:
        exact(value, "delta")
    assert str(refusal.value).startswith(f"delta = {as_typed(value)} cannot be used: ")


OVERSIZED = {
    "tower": "7^7^7^7",
    "short tower": "10^10^10",
    "exponentials": "exp(exp(exp(exp(10))))",
    "large": "1e999999999999",
    "small": "1e-" + "9" * 5000,
    "digits": "1" * 5000,
    "characters": "1" * 100_000,
    "signs": "1+" * 1000 + "1",
    "brackets": "(" * 100 + "1" + ")" * 100,
    "integer": 3**100_000,
    "mpf": mpmath.mpf(10) ** 10**12,
}


@pytest.mark.parametrize("kind", OVERSIZED)
def test_oversized_values_are_refused_briefly(kind):
    with pytest.raises(LimitError) as refusal:
        exact(OVERSIZED[kind], "m")
    assert len(str(refusal.value)) < 250


def test_control_characters_are_not_echoed():
    assert "\x1b" not in as_typed("\x1b[2J")


@pytest.mark.parametrize(
    ("text", "whole"),
    [("1e3", True), ("1/2", False), ("2^1000000+1", True), ("sqrt(2)", False), ("1e-5000", False)],
)
def test_wholeness(text, whole):
    assert is_whole(exact(text, "m")) is whole
