"""After an edit the findings near it are new at once, and in the end all are those of `check`."""

import pytest

import symbounds as sb
from symbounds.manuscript.editing import Version

TEXT = r"""Let $x \ge 2$.

We have \[ (a+b)^2 = a^2 + 2ab + b^2. \]

Some words on $y$. More words on $z$.

Hence \[ x^2 \ge 4. \]

Last, \[ (c-d)^2 = c^2 + 2cd + d^2. \]
"""


def verdicts(findings):
    return [(one.line, one.column, one.verdict.value) for one in findings.findings if one.asserted]


def completed(version):
    while not version.is_complete:
        version.advance()
    return version


@pytest.fixture(scope="module")
def first():
    return completed(Version(TEXT, "paper.tex"))


def test_an_edit_is_judged_at_once_and_the_rest_is_moved(first):
    edited = Version(TEXT.replace("+ 2ab", "\n+ ab"), "paper.tex", first)
    assert [(line, verdict) for line, _, verdict in verdicts(edited.shown)] == [
        (3, "false"),
        (8, "matches"),
        (10, "false"),
    ]
    assert not edited.is_complete


def test_a_far_effect_of_an_edit_is_found_when_asked_for(first):
    edited = Version(TEXT.replace(r"x \ge 2", r"x \ge 1"), "paper.tex", first)
    edited.judge_lines(7, 7)
    assert verdicts(edited.shown)[1][2] not in ("matches", "weaker")


@pytest.mark.parametrize(
    ("old", "new"),
    [("2ab", "3ab"), (r"x \ge 2", r"x \ge 1"), ("+ 2cd", "- 2cd"), (TEXT, ""), ("Hence", "$")],
)
def test_in_the_end_the_findings_are_those_of_a_fresh_check(first, old, new):
    text = TEXT.replace(old, new)
    edited = completed(Version(text, "paper.tex", first))
    assert verdicts(edited.shown) == verdicts(sb.check(text=text, name="paper.tex"))
