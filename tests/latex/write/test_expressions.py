import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sympy import E, Rational, exp, log, sqrt

from symbounds.core.plain import plain
from symbounds.core.symbols import Lambda, a, b, d, delta, emp_risk, m, r, rho
from symbounds.latex.read import read_expression
from symbounds.latex.write import Notation, expression_latex
from symbounds.latex.write.names_and_numbers import name_latex, text_latex


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (sqrt(log(1 / delta) / (2 * m)), r"\sqrt{\frac{\log \frac{1}{\delta}}{2 m}}"),
        (
            3 * (b - a) * sqrt(log(2 / delta) / (2 * m)),
            r"3 (b - a) \sqrt{\frac{\log \frac{2}{\delta}}{2 m}}",
        ),
        (log(m) / log(2), r"\log_2 m"),
        (log(m) * log(d), r"(\log m) \log d"),
        (log(2 * m), r"\log(2 m)"),
        (2 * r * Lambda / (rho * sqrt(m)), r"\frac{2 r \Lambda}{\rho \sqrt{m}}"),
        ((E * m / d) ** d, r"\left(\frac{e m}{d}\right)^{d}"),
        (sqrt(log(20) / 2000), r"\sqrt{\frac{\log 20}{2000}}"),
        (1 / sqrt(2 * m), r"\frac{1}{\sqrt{2 m}}"),
        (1 - 2 * exp(-m), r"1 - 2 \exp(-m)"),
        (Rational(1, 20), "0.05"),
        (Rational(1, 3), r"\frac{1}{3}"),
        (Rational(1, 10**400), "10^{-400}"),
        (sympy.Integer(2**100), "2^{100}"),
    ],
)
def test_textbook_form(expression, expected):
    assert expression_latex(expression) == expected


def test_a_risk_bound_lists_risk_then_complexity_then_confidence():
    bound = sqrt(log(1 / delta) / m) + sqrt(d / m) + emp_risk
    text = expression_latex(bound, Notation({emp_risk: "E"}, log=r"\ln"))
    assert text == r"E + \sqrt{\frac{d}{m}} + \sqrt{\frac{\ln \frac{1}{\delta}}{m}}"
    assert plain(bound) == "emp_risk + sqrt(d/m) + sqrt(log(1/delta)/m)"


def test_text_stays_text():
    assert text_latex(r"\input{x} 5% $") == r"\textbackslash{}input\{x\} 5\% \$"
    assert name_latex(r"\input") == r"\textit{\textbackslash{}input}"


POINT = {m: Rational(37, 3), d: Rational(11, 7), delta: Rational(3, 13), rho: Rational(17, 5)}
LEAVES = st.sampled_from([*POINT, *map(sympy.S, (1, 2, 3, 10)), Rational(1, 2), Rational(3, 20), E])
UNARY = [sqrt, log, lambda x: exp(-x), lambda x: x**2, lambda x: x**d, lambda x: -x]
UNARY += [lambda x: log(x) / log(2), lambda x: x ** Rational(3, 2), lambda x: 1 / sqrt(x)]
BINARY = [sympy.Add, sympy.Mul, sympy.Mul, lambda x, y: x - y, lambda x, y: x / y]
EXPRESSIONS = st.recursive(
    LEAVES | st.just(sympy.Abs(d - m, evaluate=False)),
    lambda parts: (
        st.builds(lambda f, x: f(x), st.sampled_from(UNARY), parts)
        | st.builds(lambda f, x, y: f(x, y), st.sampled_from(BINARY), parts, parts)
    ),
    max_leaves=8,
)


def value(expression):
    return expression.evalf(40, subs=POINT)


@pytest.mark.slow
@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(EXPRESSIONS)
def test_whatever_is_printed_reads_back_to_the_same_value(expression):
    parts = [value(part) for part in sympy.preorder_traversal(expression)]
    assume(all(part.is_real and 1e-6 < abs(part) < 10**6 for part in parts))
    assume(not expression.has(sympy.re))
    spelled = {symbol: name_latex(symbol.name) for symbol in POINT}
    for text in (expression_latex(expression), plain(expression)):
        assert abs(value(read_expression(text, spelled).expr) - value(expression)) < 1e-25, text
