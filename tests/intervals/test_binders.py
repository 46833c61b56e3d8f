"""Sums, products and integrals are enclosed. The expected values are closed forms, or mpmath's."""

import mpmath
import pytest
import sympy
from sympy import Abs, E, Integral, Min, Product, Rational, Sum, erfc, exp, log, pi, sqrt

from symbounds.core.errors import InputError, LimitError
from symbounds.intervals import Interval, UndefinedError, compiled, enclose, substitute

u, i, a, n = sympy.symbols("u i a n")
HALF = Rational(1, 2)


@pytest.mark.parametrize(
    ("binder", "exact"),
    [
        (Sum(i**3, (i, 1, 100)), 5050**2),
        (Sum(1 / i, (i, 3, 2)), 0),
        (Product(1 + 1 / i, (i, 1, 99)), 100),
        (Sum(Sum(u, (u, 1, i)), (i, 1, 10)), 220),
        (Sum(log(i), (i, 1, 20)), log(sympy.factorial(20))),
        (Integral(1 / u, (u, Rational(1, 10**9), 1)), 9 * log(10)),
        (Integral(u * exp(-(u**2)), (u, 0, 3)), (1 - exp(-9)) / 2),
        (Integral(1 / (1 + u**2), (u, -1, 1)), pi / 2),
        (Integral(2**u, (u, 0, 1)), 1 / log(2)),
        (Integral(1 / u, (u, sqrt(2), E)), 1 - log(2) / 2),
        (Integral(Abs(u - Rational(1, 3)), (u, 0, 1)), Rational(5, 18)),
        (Integral(Min(u, 1 / u), (u, HALF, 2)), Rational(3, 8) + log(2)),
        (Integral(u ** Rational(-1, 3), (u, 0, 8)), 6),
        (Integral(log(u), (u, 0, 1)), -1),
        (Integral(sqrt(log(3 / u)), (u, 0, 3)), 3 * sqrt(pi) / 2),
        (
            Integral(sqrt(log(1 / (2 * u))), (u, 0, HALF / E)),
            HALF / E + sqrt(pi) * erfc(1) / 4,
        ),
    ],
    ids=str,
)
def test_the_enclosure_is_narrow_and_holds_the_value(binder, exact):
    found = enclose(binder, {}, 12)
    low, high = (Rational(str(end)) for end in (found.lower, found.upper))
    assert low <= sympy.N(exact, 40) <= high and high - low <= Rational(3, 10**11) * abs(high)


@pytest.mark.slow
def test_a_root_of_a_logarithm_agrees_with_mpmath():
    found = enclose(Integral(sqrt(n * log(1 + 2 / u)), (u, a, HALF)), {n: 7, a: 0})
    with mpmath.workdps(30):
        value = mpmath.quad(lambda t: mpmath.sqrt(7 * mpmath.log(1 + 2 / t)), [0, 1e-9, 1e-3, 0.5])
        assert mpmath.mpf(str(found.lower)) <= value <= mpmath.mpf(str(found.upper))


def test_over_a_box_it_holds_the_value_at_every_end():
    found = compiled(Integral(n * u, (u, a, 2))).over({a: Interval(0, 1), n: Interval(1, 3)})
    assert found.lower <= 1.5 and 6 <= found.upper < 20


@pytest.mark.parametrize(
    ("binder", "refusal", "cause"),
    [
        (Integral(1 / u, (u, 0, 1)), UndefinedError, "diverges at 0"),
        (Integral(exp(1 / u), (u, 0, 1)), UndefinedError, "diverges at 0"),
        (Integral(1 / (3 * u - 1) ** 2, (u, 0, 1)), UndefinedError, "division by zero"),
        (Integral(1 / (1 - u), (u, 0, 1)), UndefinedError, "division by zero"),
        (Integral(sqrt(log(1 / u)), (u, HALF, 2)), UndefinedError, "root of a negative"),
        (Integral(u, (u, 1, 0)), UndefinedError, "runs backwards"),
        (Sum(1 / (i - 2), (i, 1, 3)), UndefinedError, "division by zero"),
        (Sum(i, (i, 1, Rational(5, 2))), UndefinedError, "not whole"),
        (Sum(1 / i, (i, 1, 10**6)), LimitError, "100,000 terms"),
        (Sum(1 / i**2, (i, 1, sympy.oo)), InputError, "two finite ends"),
    ],
    ids=str,
)
def test_what_has_no_value_is_refused(binder, refusal, cause):
    with pytest.raises(refusal, match=cause):
        enclose(binder, {})


def test_a_value_neither_reaches_the_bound_variable_nor_is_captured_by_it():
    total = Sum(a * i, (i, 1, n))
    assert substitute(total, {i: 7, a: 1, n: 3}).doit() == 6
    assert substitute(total, {a: i, n: 3}).doit() == 6 * i
