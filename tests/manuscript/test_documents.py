"""Whole documents, judged claim by claim at their lines."""

import re
import tomllib
from pathlib import Path

import pytest

import symbounds as sb

FOLDER = Path(__file__).parent / "documents"
NOTE = (FOLDER / "note.tex").read_text("utf-8")
SLIPS = tomllib.loads((FOLDER / "slips.toml").read_text("utf-8"))
MARKS = {
    "delta-spent-twice": pytest.mark.xfail(
        strict=True, reason="the note's proof does not give it, but erm_rademacher does"
    ),
}


def verdict(finding):
    return "flagged" if finding.flagged else finding.verdict.value


@pytest.mark.parametrize("name", ["survey.tex", "lecture.md"])
def test_each_claim_gets_the_verdict_marked_on_its_line(name):
    lines = enumerate((FOLDER / name).read_text("utf-8").splitlines(), 1)
    marks = {
        number: mark for number, line in lines for mark in re.findall(r"[$\].] \S+ => (.*)", line)
    }
    found = [one for one in sb.check(FOLDER / name).findings if one.verdict != "skipped"]
    assert [(one.line, verdict(one)) for one in found] == [
        (number, mark.split()[0]) for number, mark in marks.items()
    ]
    for one in found:
        assert bool(one.guessed) == ("guess" in marks[one.line]), one
        used = set(map(int, re.findall(r"uses (\d+)", marks[one.line])))
        assert used <= {place.first[0] for place in one.uses}, one


def test_the_bounds_of_a_right_note_are_accepted_with_nothing_guessed():
    result = sb.check(text=NOTE)
    assert result.passed(strict=True, no_guesses=True)
    accepted = {one.line for one in result.findings if one.is_checked}
    assert accepted >= {16, 22, 26, 27, 30, 31, 35, 39, 48, 52, 59}


def test_every_step_of_a_right_note_is_checked():
    assert not sb.check(text=NOTE).unchecked


@pytest.mark.slow
@pytest.mark.parametrize("name", [pytest.param(name, marks=MARKS.get(name, ())) for name in SLIPS])
def test_a_slip_in_the_note_is_flagged_at_its_line(name):
    slip, lines = SLIPS[name], NOTE.splitlines()
    lines[slip["line"] - 1] = slip["text"]
    flagged = [one.line for one in sb.check(text="\n".join(lines)).findings if one.flagged]
    assert slip["flag"] in flagged and min(flagged) == slip["flag"]
