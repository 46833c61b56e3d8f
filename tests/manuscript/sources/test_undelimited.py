import pytest

from tests.manuscript.sources.support import read

PASTED = r"""Bounds
Then R(h) ≤ r + √(d/m) ≤ 1 holds.
{\displaystyle a\leq b}
Only $a \le b$ is marked up.
P(X >= t) <= exp(-t)
for m > 3
"""


@pytest.mark.parametrize("suffix", [".txt", ".md", ""])
def test_lines_without_delimiters_are_counted(suffix):
    (problem,) = read(PASTED, suffix).problems
    assert problem.message.startswith("4 lines, from this one on, have an inequality outside")
    assert (problem.span.first, problem.error) == ((2, 11), False)


def test_a_display_that_we_do_not_know_is_not_passed_over():
    (problem,) = read(r"\begin{mathpar} a \le b \end{mathpar}").problems
    assert problem.message.startswith("1 line has")


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("Open File > Save, then <b>a</b> -> b => c.\n> one", ".md"),
        ("`a <= b`\n```\na ≤ b\n```\n<!-- a ≤ b -->", ".md"),
        ("Run:\n    if m > 3 and n <= 2:", ".txt"),
        (
            r"\DeclareUnicodeCharacter{2264}{\le} \let\leq\leqslant \draw[>=latex] \left(",
            ".tex",
        ),
    ],
)
def test_code_and_other_signs_are_no_inequalities(text, suffix):
    assert read(text, suffix).problems == ()
