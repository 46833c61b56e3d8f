import random

import pytest
import sympy
from sympy import E, Rational, exp, log, sqrt

from symbounds.core.errors import LimitError, SymboundsError
from symbounds.intervals.functions import BinomialInverse, BinomialSum, KLInverse
from symbounds.latex.read import ReadError, read_expression, read_relation
from symbounds.latex.read.choices import readings
from symbounds.latex.read.clauses import clauses
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.parser import parse

m, d, r, R, t, x, k = sympy.symbols("m d r R t x k")
delta, other, epsilon, rho, Lambda = sympy.symbols("delta other epsilon rho Lambda")
risk, emp_risk, rad, growth = sympy.symbols("risk emp_risk rad growth")
SYMBOLS = {s: s.name for s in (m, d, r, R, t, x, k)} | {
    delta: r"\delta",
    other: r"\delta'",
    epsilon: r"\epsilon",
    rho: r"\rho",
    Lambda: r"\Lambda",
    risk: "R(h)",
    emp_risk: r"\widehat{R}_{S,\rho}(h)",
    rad: r"\mathfrak{R}_m(\mathcal{H})",
    growth: r"\Pi_{\mathcal{H}}(m)",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\frac{1}{m(1-\delta)}", 1 / (m * (1 - delta))),
        (r"R(h) - R", risk - R),
        (r"r^{2}\Lambda^{2}", r**2 * Lambda**2),
        (r"\log 100", log(100)),
        (r"\log_2 m", log(m) / log(2)),
        (r"\log m/m", log(m) / m),
        (r"\log 2/\delta", log(2 / delta)),
        (r"\log 2d", log(2 * d)),
        (r"2d\log m", 2 * d * log(m)),
        (r"2dlogm", 2 * d * log(m)),
        (r"R-r", R - r),
        (r"\delta'-\delta", other - delta),
        (r"\delta^\prime", other),
        (r"\frac1m + \frac12 + \tfrac2\delta", 1 / m + Rational(1, 2) + 2 / delta),
        (r"\sqrt\frac dm", sqrt(d / m)),
        (r"\sqrt[3]{m}", m ** Rational(1, 3)),
        (r"{d \over m} + {m \choose d}", d / m + sympy.binomial(m, d)),
        (r"(em/d)^d", (E * m / d) ** d),
        (r"\log\left(\frac{em}{d}\right)^d", log((E * m / d) ** d)),
        (r"\log(m)^2 + \log^3 m", log(m) ** 2 + log(m) ** 3),
        (r"\ln\log_2\frac2\rho", log(log(2 / rho) / log(2))),
        (r"t^2/2m", t**2 / (2 * m)),
        (r"1/2 \log m", log(m) / 2),
        (r"\mathrm{e}^{-2m\varepsilon^2}", exp(-2 * m * epsilon**2)),
        (r"\exp\Bigl\{-t\Big\} + \exp{(-x)}", exp(-t) + exp(-x)),
        (r"2\exp(−2mε²)", 2 * exp(-2 * m * epsilon**2)),
        (r"\underbrace{m+d}_{\text{both}} + {\color{red} t} \tag{3}", m + d + t),
        (r"\bigl| x - 2|t| \bigr|", abs(x - 2 * abs(t))),
        (r"\lfloor x \rfloor + \max\{x, t\}", sympy.floor(x) + sympy.Max(x, t)),
        (r"\hat R_{S,\rho}(h) + \frac2\rho \Re_m({\cal H})", emp_risk + 2 * rad / rho),
        (r"\sqrt{2\log\Pi_\mathcal H(m)/m}", sqrt(2 * log(growth) / m)),
        (r"\sum_{i=0}^{d} \binom{m}{i}", BinomialSum(m, d)),
        (r"\sum\limits_{j=1}^d C_m^j", BinomialSum(m, d) - 1),
        (r"\operatorname{kl}^{-1}\left(x, \frac tm\right)", KLInverse(x, t / m)),
        (r"\overline{\operatorname{Bin}}(k, m, \delta)", BinomialInverse(k, m, delta)),
        (r"10{,}000 + 0{,}5 + 1\,000 + 5\%", Rational(1100055, 100)),
        ("exp(-4*m*epsilon^2)", exp(-4 * m * epsilon**2)),
        ("emp_risk + 1/2*m**2 + 1e-3", emp_risk + m**2 / 2 + Rational(1, 1000)),
        ("sqrt(log2(m)/(2*m)) * m^-1", sqrt(log(m) / log(2) / (2 * m)) / m),
        ("floor(m/20) + abs(x-1) + log(m)^d", sympy.floor(m / 20) + abs(x - 1) + log(m) ** d),
        (r"\left(\begin{array}{c} m \\ d \end{array}\right)", sympy.binomial(m, d)),
        ("r*Lambda/sqrt(m)", r * Lambda / sqrt(m)),
    ],
)
def test_expression(text, expected):
    assert read_expression(text, SYMBOLS).expr == expected


def test_relation():
    assert read_relation(r"d\le r^2", SYMBOLS).expr == sympy.Le(d, r**2)
    assert read_relation("2 >= 1", {}).expr == sympy.Ge(2, 1, evaluate=False)


def test_conditions_are_recorded_before_sympy_cancels():
    reading = read_expression(r"\frac{x-1}{x-1} + \sqrt{t}^2 + 0\log m", SYMBOLS)
    assert reading.expr == 1 + t
    assert set(reading.conditions) == {sympy.Ne(x - 1, 0), t >= 0, m > 0}


def test_an_ambiguous_reading_is_stated():
    assert read_expression(r"\log m/m", SYMBOLS).notes == (r"in \log m/m, the logarithm is \log m",)


def test_every_plausible_reading_is_offered():
    text = r"\log 2/\delta"
    (clause,) = clauses(text)
    trees = [tree for tree, _ in readings(lambda way: parse(text, clause.members[0], way))]
    assert [tree.kind for tree in trees] == ["call", "product"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (r"2 r (1+\rho", "("),
        (r"\sqrt{\log(1/\delta}", "("),
        (r"m + d)", ")"),
        (r"m @ d", "@"),
        (r"2 3", "3"),
        (r"\frac{m}", "{m}"),
        (r"m + epsilom", "epsilom"),
        (r"1/0", "/0"),
        (r"__import__('os')", "_"),
    ],
)
def test_an_error_points_at_its_cause(text, place):
    with pytest.raises(ReadError) as caught:
        read_expression(text, SYMBOLS)
    assert text[caught.value.start : caught.value.end] == place


@pytest.mark.parametrize(
    "text",
    [
        "7^{7^{7^7}}",
        "(" * 500 + "m" + ")" * 500,
        r"\sqrt" * 500 + " m",
        "-" * 500 + "m",
        "m+" * 10**5,
        r"\lfloor -(10^{300})! \rfloor",
    ],
    ids=["tower", "brackets", "roots", "signs", "length", "rounding"],
)
def test_limits(text):
    with pytest.raises(LimitError):
        read_expression(text, SYMBOLS)


def _shapes(text):
    return [[sign.text for sign in clause.relations] for clause in clauses(text)]


def test_a_display_splits_into_statements_and_rows_join_into_chains():
    assert _shapes(r"0<\delta<1") == [["<", "<"]]
    assert _shapes(r"a \le b, \qquad c \ge d \\ e = f") == [["<="], [">="], ["="]]
    rows = r"a &\overset{(a)}{\le} b && \text{as } x > 0 \\ &\quad + c \\ &= d."
    assert _shapes(rows) == [["<=", "="], [">"]]
    assert _shapes(r"x \le 0,05") == [["<="]]


def test_typography_does_not_change_the_tree():
    assert read_tree(r"\hat{\mathcal{R}_D}({\cal H})") == read_tree(
        r"\widehat{\mathcal R}_D\left(ℋ\right)"
    )
    assert read_tree(r"\Pr[X \geqslant t]") == read_tree(r"\mathbb P\big\{X ≥ t\big\}")


def test_random_text_is_read_or_refused():
    commands = "frac sqrt log sum sup hat left right overset underbrace text over le forall mathbb"
    pieces = [f"\\{name}" for name in (*commands.split(), "exp", "binom", "\\", "|")]
    pieces += [*"|()[]{}{}^_,!'+-/=02mdePE", ".5"]
    generator = random.Random(0)
    outcomes = set()
    for _ in range(3000):
        text = " ".join(generator.choices(pieces, k=generator.randint(0, 9)))
        try:
            clauses(text)
            outcomes.add(isinstance(read_expression(text, SYMBOLS).expr, sympy.Expr))
        except SymboundsError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
