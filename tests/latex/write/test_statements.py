import re
import subprocess

import pytest
import sympy

import symbounds as sb
from symbounds.algebra import Proved, prove
from symbounds.catalog import CATALOG
from symbounds.latex.read import read_expression
from symbounds.latex.write.spelling import Spelling
from tests.derivation.chains import DERIVED

PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb,amsthm}
\newtheorem{theorem}{Theorem}
\begin{document}
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CATALOG, *DERIVED])
def test_each_printed_bound_reads_back_to_the_same_expression(name):
    statement = sb.theorem(name).statement
    spelling = Spelling(statement)
    read = read_expression(spelling.write(statement.bound), spelling.notation.symbols).expr
    same = sympy.Eq(read, statement.bound, evaluate=False)
    assert read == statement.bound or isinstance(prove(same, statement.domain), Proved)


@pytest.mark.tex
def test_every_entry_and_proof_compiles_within_the_margins(tmp_path):
    theorems = [sb.theorem(name).latex(theorem=True) for name in [*CATALOG, *DERIVED]]
    proofs = [sb.theorem(name).proof_latex() for name in DERIVED]
    (tmp_path / "all.tex").write_text(PREAMBLE + "\n\n".join(theorems + proofs) + r"\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-2000:]
    assert not re.findall(r"Overfull \\hbox .* detected at line \d+", run.stdout)


def test_the_margin_bound_is_as_in_the_book():
    assert sb.theorem("margin").latex() == (
        r"R(h) \le \widehat{R}_{S,\rho}(h) + \frac{2}{\rho} \mathfrak{R}_{m}(\mathcal{H})"
        r" + \sqrt{\frac{\log \frac{1}{\delta}}{2 m}}"
    )


def test_a_uniform_parameter_stands_inside_the_probability_and_a_fixed_one_outside():
    fixed, uniform = (
        " ".join(sb.theorem(name).latex(theorem=True).split()).split("with probability")
        for name in ("margin", "margin_uniform")
    )
    assert r"\rho > 0" in fixed[0] and r"\rho > 0" not in fixed[1]
    assert r"0 < \rho \le \rho_{\max}" in uniform[1] and r"0 < \rho" not in uniform[0]


def test_the_authors_notation_reaches_every_place():
    notation = {"m": "n", "rho": "gamma", "log": "ln", "H": r"\mathcal{F}", "h": "f"}
    text = sb.theorem("margin").latex(theorem=True, notation=notation)
    assert not re.search(r"\\rho|\\log|\bm\b|\bh\b|\{H\}", text)
    assert r"\mathfrak{R}_{n}(\mathcal{F})" in text and r"\widehat{R}_{S,\gamma}(f)" in text


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ({"m": r"\input{secret}"}, "may hold letters"),
        ({"m": "n}"}, "balanced"),
        ({"m": "^^5cinput"}, "may hold letters"),
        ({"m": "d"}, "both be written"),
        ({"detla": "t"}, "did you mean delta"),
        ({"log": "lg"}, "log or ln"),
    ],
)
def test_a_notation_that_would_mislead_is_refused(notation, cause):
    with pytest.raises(sb.InputError, match=cause):
        sb.theorem("vc").latex(notation=notation)


@pytest.mark.slow
@pytest.mark.parametrize("name", DERIVED)
def test_a_printed_theorem_is_recognised_and_raises_no_alarm(name):
    result = sb.check(text=sb.theorem(name).latex(theorem=True))
    assert result.passed() and not result.problems
    assert any(finding.theorem for finding in result.findings)
