import pytest

from tests.manuscript.sources.support import read, texts


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("$x$", False),
        (r"\(x\)", False),
        (r"\ensuremath{x}", False),
        (r"\begin{math}x\end{math}", False),
        ("$$x$$", True),
        (r"\[x\]", True),
        (r"\begin {equation*}x\end{equation*}", True),
        (r"\begin{alignat*}{2}x\end{alignat*}", True),
        (r"\begin{IEEEeqnarray}{rCl}x\end{IEEEeqnarray}", True),
        (r"$$\begin{align}x\end{align}$$", True),
        ("\\begin{multline}\n\nx\n\n\\end{multline}", True),
        ("$$\n\nx\n\n$$", True),
    ],
)
def test_delimiters(text, display):
    (formula,) = read(f"So {text} holds.").manuscript.formulas
    assert (formula.text.strip(), formula.display) == ("x", display)
    assert (formula.before, formula.after, formula.span().text) == ("So ", " holds.", "x")


def test_signs_that_do_not_delimit():
    assert texts(r"\$5 a\\[2pt] $a$$b$ $c\text{ if $d$}\$$") == ["a", "b", r"c\text{if$d$}\$"]
    assert texts(r"\[a\\[2pt]b\]") == [r"a\\[2pt]b"]


@pytest.mark.parametrize(
    "spoiled",
    ["$a and b", "$$a", r"\[a", r"\(a", r"\begin{align}a", r"$\abs{a$", r"$\text{a$", r"\todo{a"],
)
@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_one_missing_closer_spoils_one_paragraph(spoiled, suffix):
    text = f"$before$\n\nSo {spoiled}\n\n$$x$$\n\n\\[y\\] \\begin{{align}}z\\end{{align}} $after$"
    found = texts(text, suffix)
    assert (found[0], found[-4:]) == ("before", ["x", "y", "z", "after"])


def test_an_unclosed_formula_is_kept_with_its_fault_and_ends_at_a_display():
    reading = read("Let $a \\le b and\n\\[x\\]")
    first, second = reading.manuscript.formulas
    assert (first.fault, second.fault, second.text) == ("$ is never closed", None, "x")
    (problem,) = reading.problems
    assert (problem.span.first, problem.error) == ((1, 5), False)


def test_a_comment_line_does_not_end_a_paragraph():
    assert texts("$a\n% note\nb$ %\n\n$c") == ["ab", "c"]


def test_neighbours_share_paragraph_block_and_section():
    text = (
        "\\newenvironment{claim}{Claim.}{}$a$ $b$\n\n"
        "\\begin{claim}$c$\n\n\\begin{itemize}$d$\\end{itemize}\\end{claim}$e$\\section{}$f$"
    )
    formulas = read(text).manuscript.formulas
    assert [formula.paragraph for formula in formulas] == [0, 0, 1, 2, 2, 2]
    assert [formula.block for formula in formulas] == [0, 0, 1, 1, 0, 0]


def _governed(text, suffix=".tex"):
    return {f.text: f.directive for f in read(text, suffix).manuscript.formulas if f.directive}


@pytest.mark.parametrize(
    ("after", "chosen"),
    [
        (r"Fix $\rho>0$. With $1-\delta$, \[a<b\] \[c<d\]", "a<b"),
        ("Fix $\\rho>0$.\n\n\\[a<b\\]", "a<b"),
        (r"For $m$, $P(A)<b$ and \[c<d\]", "P(A)<b"),
        (r"$1<0$ and \[c<d\]", "1<0"),
        ("So $x$ has $1<0$.\n\nAnd $P(A)<b$.", "1<0"),
    ],
)
def test_a_directive_governs_the_next_claim(after, chosen):
    assert list(_governed(f"$P(Z)<z$\n% symbounds: ignore\n{after}")) == [chosen]


def test_a_directive_inside_a_display_governs_that_display():
    assert list(_governed("\\[a% symbounds: ignore\n<b\\] \\[c<d\\]")) == ["a <b"]


@pytest.mark.parametrize(
    ("suffix", "comment"),
    [(".tex", "% {}"), (".md", "<!-- {} -->"), (".md", "<!-- % {} -->"), (".txt", "% {}")],
)
def test_a_directive_names_a_theorem_and_notation(suffix, comment):
    first = comment.format(r"symbounds: margin + linear_rademacher rho=\g, emp_risk=\hat L")
    second = comment.format(r"symbounds: m = \sum_{ n=1 }")
    (directive,) = _governed(f"\\def\\g{{\\gamma}}\n{first}\n{second}\n$$a<b$$", suffix).values()
    assert directive.theorem == "margin+linear_rademacher"
    assert directive.notation == {"rho": r"\gamma", "emp_risk": r"\hat L", "m": r"\sum_{ n=1 }"}


@pytest.mark.parametrize(
    ("directive", "cause"),
    [
        ("margn", "did you mean margin"),
        ("margin roh=x", "did you mean rho"),
        ("margin rho=", "nothing follows rho="),
        ("m=n m=k", "m is given twice"),
        ("", "empty"),
    ],
)
def test_a_faulty_directive_is_an_error(directive, cause):
    reading = read(f"\n% symbounds: {directive}\n$$a$$")
    (problem,) = reading.problems
    assert cause in problem.message
    assert (problem.error, problem.span.first) == (True, (2, 1))
    assert reading.manuscript.formulas[0].directive is None


def test_a_directive_with_nothing_to_govern_is_a_warning():
    (problem,) = read("$$a$$ % symbounds: ignore").problems
    assert (problem.error, problem.message) == (False, "no formula follows this directive")


def test_a_command_that_vanishes_from_its_line_does_not_end_a_paragraph():
    formulas = read("$a\n  \\label{x} \n\\index{y}\nb$\n\\label{z}\n\n$c$").manuscript.formulas
    assert [(f.text.split(), f.paragraph) for f in formulas] == [(["a", "b"], 0), (["c"], 1)]


def test_a_formula_is_taken_out_of_the_box_that_scales_it():
    text = "\\[\\resizebox{\\hsize}{!}{%\n $a$}\\] \\scalebox{.9}{$b$} \\fbox{So $c$ and $d$}"
    assert texts(text) == ["a", "b", "c", "d"]
