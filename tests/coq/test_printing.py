import pytest
import sympy
from sympy import Abs, E, Max, Min, Rational, exp, floor, log, pi, sqrt

import symbounds as sb
from symbounds.coq.batch import BatchLemma, check_batch
from symbounds.coq.coq_text import CoqPrinter, identifier
from symbounds.core.errors import InputError, LimitError
from symbounds.core.powers import HeldPower
from symbounds.core.symbols import a, b, d, delta, m
from symbounds.derivation.certificate.numbers import bounds_on_parts
from symbounds.intervals.functions import BinomialSum, KLInverse
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.tree import NATURAL, REAL, Variable
from symbounds.verification import tie


def variable(symbol):
    return Variable(symbol.name, NATURAL if symbol in (m, d) else REAL)


def printed(expr):
    return CoqPrinter().write(term_of(expr, variable))


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (Rational(1, 20), "1 / 20"),
        (b - a, "b - a"),
        (-(a**2), "- (a ^ 2)"),
        ((-a - b) ** 3, "(- (a) - b) ^ 3"),
        (a / (b * m), "a / (b * INR m)"),
        (1 / (a / b + 1), "1 / (1 + a / b)"),
        (a ** Rational(-3, 2), "1 / sqrt a ^ 3"),
        (a ** Rational(1, 3), "Rpower a (1 / 3)"),
        (HeldPower(10, -5000), "Rpower 10 (- (5000))"),
        (BinomialSum(2 * m, d), "binomial_sum (whole (2 * INR m)) d"),
        (Min(a, b, 1), "Rmin a (Rmin b 1)"),
    ],
)
def test_terms(expr, text):
    assert printed(expr) == text


@pytest.mark.parametrize(
    "expr", [sympy.Float(0.5) * a, sympy.sin(a), sympy.oo, sympy.I * a, sympy.Dummy("a")]
)
def test_a_node_without_a_meaning_is_refused(expr):
    with pytest.raises(InputError, match="cannot hold"):
        printed(expr)


def test_what_a_symbol_assumes_is_a_premise_in_coq():
    def stated(factor):
        lemmas = sb.theorem("scaled_class").substitute(c=factor).certificate().lemmas
        return next(lemma.statement for lemma in lemmas if lemma.name == "derived")

    assert "0 < a ->" in stated(sympy.Symbol("a", positive=True))
    assert "0 < a" not in stated(sympy.Symbol("a"))


def test_a_long_numeral_is_printed_and_a_huge_one_refused():
    assert printed(sympy.Integer(10) ** 5000) == "1" + "0" * 5000
    with pytest.raises(LimitError):
        printed(sympy.Integer(10) ** 30000)


def test_names_become_distinct_identifiers_that_coq_does_not_know():
    typed = ["sqrt", "rad", "s", "Z", "fun", "x. Admitted", "x*)", "γ", "u_s", "m\n", "a" * 99, ""]
    names = [identifier(Variable(name, REAL)) for name in typed]
    assert len(set(names)) == len(typed)
    assert all(name.isascii() and name.replace("'", "_").isidentifier() for name in names)
    assert all(name.startswith(("u_", "u'")) for name in names)


def test_each_root_logarithm_and_divisor_has_a_goal():
    term = term_of(sqrt(log(a / delta)) + KLInverse(a, b) / sqrt(m), variable)
    assert set(map(CoqPrinter().write, conditions_of([term]))) == {
        *("delta <> 0", "0 < a / delta", "0 <= ln (a / delta)", "0 <= INR m", "sqrt (INR m) <> 0"),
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
    printer = CoqPrinter()
    pieces = []
    for expr in expressions:
        value = Rational(str(expr.subs(x, point).evalf(20)))
        low, high = (printed(value + Rational(k, 10**12)) for k in (-1, 1))
        term = term_of(expr, {x: term_of(point, variable)}.__getitem__)
        proof = (f"{tactic}." for tactic in bounds_on_parts(term, printer, 15))
        claim = f"{low} <= {printer.write(term)} <= {high}"
        pieces.append([BatchLemma("value", claim, [*proof, "number 99%positive."])])
    outcomes = check_batch(tie.preamble(()), pieces)
    assert [outcome.message for outcome in outcomes] == [""] * len(expressions)
