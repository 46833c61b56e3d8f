import pytest
import sympy
from symbounds.coq.scope import Scope, symbol_name
from symbounds.coq.terms import UnprintableError
from sympy import Abs, E, Max, Min, Rational, exp, floor, log, pi, sqrt

from symbounds.catalog import CATALOG
from symbounds.coq.batch import Lemma, check_batch
from symbounds.core.errors import LimitError
from symbounds.core.powers import HeldPower
from symbounds.core.symbols import a, b, d, delta, m
from symbounds.derivation.certificate.numbers import bounds_on_parts
from symbounds.intervals.functions import BinomialSum, KLInverse

PRINTER = Scope(CATALOG["vc"]).printer


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (Rational(1, 20), "1 / 20"),
        (b - a, "b - a"),
        (-(a**2), "- (a ^ 2)"),
        ((-a - b) ** 3, "(- a - b) ^ 3"),
        (a / (b * m), "a / (b * INR m)"),
        (1 / (a / b + 1), "1 / (1 + a / b)"),
        (a ** Rational(-3, 2), "1 / sqrt a ^ 3"),
        (a ** Rational(1, 3), "Rpower a (1 / 3)"),
        (HeldPower(10, -5000), "Rpower 10 (- 5000)"),
        (BinomialSum(2 * m, d), "binomial_sum (whole (2 * INR m)) d"),
        (Min(a, b, 1), "Rmin a (Rmin b 1)"),
    ],
)
def test_terms(expr, text):
    assert PRINTER.real(expr).text == text


@pytest.mark.parametrize(
    "expr", [sympy.Float(0.5) * a, sympy.sin(a), sympy.oo, sympy.I * a, sympy.Dummy("a")]
)
def test_a_node_without_a_meaning_is_refused(expr):
    with pytest.raises(UnprintableError):
        PRINTER.real(expr)


def test_a_hidden_assumption_is_refused():
    with pytest.raises(UnprintableError, match="assumptions"):
        PRINTER.real(sympy.Symbol("a", positive=True))


def test_a_long_numeral_is_printed_and_a_huge_one_refused():
    assert PRINTER.real(sympy.Integer(10) ** 5000).text == "1" + "0" * 5000
    with pytest.raises(LimitError):
        PRINTER.real(sympy.Integer(10) ** 30000)


def test_names_become_distinct_identifiers_that_coq_does_not_know():
    typed = ["sqrt", "rad", "s", "Z", "fun", "x. Admitted", "x*)", "γ", "u_s", "m\n", "a" * 99, ""]
    names = [symbol_name(sympy.Symbol(name)) for name in typed]
    assert len(set(names)) == len(typed)
    assert all(name.isascii() and name.replace("'", "_").isidentifier() for name in names)
    assert all(name.startswith(("u_", "u'")) for name in names)


def test_each_root_logarithm_and_divisor_has_a_goal():
    assert set(PRINTER.domain_goals([sqrt(log(a / delta)) + KLInverse(a, b) / sqrt(m)])) == {
        *("delta <> 0", "0 < a / delta", "0 <= ln (a / delta)", "0 < INR m"),
        *("0 <= a", "a <= 1", "0 <= b"),
    }


@pytest.mark.coq
def test_coq_reads_a_term_as_sympy_does():
    x = sympy.Symbol("x")
    expressions = [
        *(-(x**2), (1 - x) ** 3, 1 / (2 - x) ** 2, -x / (3 * (x + 1)), x ** Rational(-3, 2), 2**-x),
        *(x - (x + 1) * exp(-x), Abs(1 - x) / pi, log(x) / log(2) - E, Max(x, 1), floor(x / 3 + 1)),
    ]
    point = Rational(7, 2)
    printer = Scope(CATALOG["vc"], {x: PRINTER.real(point)}).printer
    pieces = []
    for expr in expressions:
        value = Rational(str(expr.subs(x, point).evalf(20)))
        low, high = (PRINTER.real(value + Rational(k, 10**12)).text for k in (-1, 1))
        proof = bounds_on_parts(expr, {x: point}, printer, 15)
        claim = f"{low} <= {printer.real(expr).text} <= {high}"
        pieces.append([Lemma("value", claim, [*proof, "number 99%positive."])])
    outcomes = check_batch("From Symbounds Require Import Certificate.", pieces)
    assert [outcome.message for outcome in outcomes] == [""] * len(expressions)
