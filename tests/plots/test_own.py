"""Figures and tables with a user's own bounds, curves, words and notation."""

import math
import re
import subprocess
from decimal import Decimal

import numpy as np
import pytest
import sympy
from click.testing import CliRunner

import symbounds as sb
from symbounds.cli.commands.plot import plot as plot_command
from symbounds.cli.commands.plot import table as table_command
from symbounds.plots import captions, tables

n = sympy.Symbol("n", positive=True, integer=True)
A, B, delta = sympy.symbols("A B delta")
VC = {"emp_risk": 0.05, "d": 5, "delta": 0.05}
FORMULAS = [r"\widehat{R}_S^2 \le \frac{1}{\sqrt n}", r"\left(x'_i\right)^{-1}", "δ ≤ 1"]
NO_FORMULAS = [r"\input{x}", "x^^41", "x^a^b", r"\frac{1}", "{x", "x}", "x_", r"\left(x", "a & b"]
NO_FORMULAS += ["x % y", "x^a'", r"\text{x_1}", r"\sqrt[", r"x \\ y"]


def total():
    noise = sb.assume(A <= sympy.sqrt(sympy.log(1 / delta) / n), failure=delta, name="noise")
    return noise + sb.assume(B <= 1 / n, name="bias")


def lines(plot):
    return {line.get_label(): line.get_data() for line in plot.figure.axes[0].lines}


def test_own_bounds_take_own_symbols_and_notation():
    plot = sb.plot_bounds(total(), over=(n, "1..1000"), delta=0.05, notation={n: "T"})
    x, y = lines(plot)["add(noise, bias)"]
    assert (x == np.round(x)).all() and y == pytest.approx(np.sqrt(math.log(20) / x) + 1 / x)
    assert plot.figure.axes[0].get_xlabel() == "$T$"
    table = sb.table([total(), 2 * total()], over=(n, [4]), delta="exp(-1)", notation={"n": "T"})
    assert [cell.upper for cell in table.cells[0]] == [Decimal("0.75"), Decimal("1.5")]
    assert len(set(table.labels)) == 2 and "$T$ &" in table.latex()
    assert r"$\tau$ &" in table.latex(notation={n: "tau"}) and "bias is assumed" in table.latex()


def test_a_curve_is_an_expression_a_function_or_points():
    curves = {"f": lambda m: 1 / math.sqrt(m), "seen": ([10, 100], [0.3, 0.1])}
    own = ["vc", sympy.Symbol("C") / sympy.Symbol("m")]
    plot = sb.plot_bounds(own, over="m=10..1000", curves=curves, C=3, notation={"m": "n"}, **VC)
    drawn = lines(plot)
    x, y = drawn[r"$\frac{C}{n}$"]
    assert y == pytest.approx(3 / x) and drawn["f"][1] == pytest.approx(x**-0.5)
    assert np.array_equal(drawn["seen"], [[10, 100], [0.3, 0.1]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"curves": "k/m"}, "needs a value for k"),
        ({"curves": lambda m: {}[m]}, "raised KeyError"),
        ({"curves": lambda m: [m, m]}, "one number"),
        ({"curves": {"p": [1, 2, 3]}}, "a list of pairs"),
        ({"notation": {"q": "x"}}, "no 'q' to rename"),
        ({"notation": {"m": r"\input{x}"}}, "may hold letters"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(sb.InputError, match=message):
        sb.plot_bounds("vc", over="m=10..100", **options, **VC)


def test_only_harmless_mathematics_stays_mathematics():
    assert all(captions.user_latex(f"a ${text}$").startswith("a $") for text in FORMULAS)
    assert all(captions.user_latex(f"a ${text}$").startswith(r"a \$") for text in NO_FORMULAS)
    assert captions.user_latex("$5 and $10") == r"\$5 and \$10"
    plot = sb.plot_bounds({r"$d \le 5$ costs $5": "vc"}, over="m=10..100", **VC)
    assert r"$d \leq 5$ costs \$5" in lines(plot)
    with pytest.raises(sb.InputError, match="a label may hold"):
        plot.latex("vc.pdf", caption="VC", label=r"}\input{x")


def test_a_table_has_one_style_of_number():
    def shown(over):
        return sb.table("hoeffding", over=over, epsilon=0.1).shown(missing="", vacuous="")[1:]

    # exp(-2), exp(-4) and exp(-20000) = 1.28932e-8686, rounded up
    assert shown("m=100,200") == [["100", "0.1354"], ["200", "0.01832"]]
    assert shown("m=100,10^6") == [["1e2", "1.354e-1"], ["1e6", "1.290e-8686"]]


def test_a_simulation_on_a_sampler_is_drawn():
    def draw(rng, size):
        return rng.normal(size=size)

    setting = {"sampler": draw, "A": np.mean, "B": 0, "delta": 0.05, "trials": 50}
    plot = sb.plot_simulation(total(), over="n=10,40", **setting)
    x, y = lines(plot)["bound"]
    assert y == pytest.approx(np.sqrt(math.log(20) / x) + 1 / x, rel=1e-5)
    bars = sb.plot_simulation(sb.simulate(total(), n=10, **setting)).figure.axes[0].patches
    assert sum(bar.get_height() for bar in bars) == 50
    plot = sb.plot_simulation(
        "hoeffding", over="m=5,9", epsilon=1, sampler=draw, holdout=9, trials=9
    )
    assert plot.figure.axes[0].get_title("right") == "a hypothesis is violated"


@pytest.mark.tex
def test_wide_and_long_tables_fit_the_page(tmp_path):
    wide = {f"Hoeffding's bound at $\\epsilon = {k}$": f"hoeffding(epsilon={k})" for k in range(9)}
    chains = ["binary+massart_growth+sauer_exponential", "vc", "binary+vc_rademacher", "vc"]
    words = " ".join(f"${text}$" for text in (*FORMULAS, *NO_FORMULAS))
    parts = [
        sb.table(wide, over="m=10,1000").latex(caption="Wide", label="tab:wide"),
        sb.table(chains, over="m=10..10^9", **VC).latex(),
        sb.table("hoeffding", over=("m", range(1, 91)), epsilon=0.1).latex(caption="Long"),
    ]
    assert len(re.findall(r"(?m)^\$\d+\$ &", parts[2])) == 90
    for part in parts:
        for _ in range(2):
            tables.LATEX_TABLE.write(tmp_path / "table.tex", part)
    opening = r"\documentclass{article}\usepackage{booktabs}\begin{document}\raggedright "
    body = "\n\n".join([captions.user_latex(words), *parts])
    (tmp_path / "all.tex").write_text(opening + body + r"\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0 and not re.search("Overfull|too large", run.stdout), run.stdout


def test_the_commands_take_a_curve_a_label_and_notation(tmp_path):
    words = ["hoeffding", "--over", "m=10,100", "epsilon=0.1", "--notation", "m=T"]
    figure = [*words, "--curve", "C/m", "C=2", "-o", str(tmp_path / "own.svg")]
    assert CliRunner().invoke(plot_command, figure).exit_code == 0
    assert r"$\frac{C}{T}$" in (tmp_path / "own.svg").read_text()
    text = CliRunner().invoke(table_command, [*words, "--caption", "$T^2$", "--label", "t"]).output
    assert "$T$ & hoeffding" in text and "\\caption{$T^2$}\n\\label{t}" in text
