"""Short passages, each with the gravest verdict that it should get.

A `missed` case does not get that verdict yet. A case with `gained` was labelled while its theorem
lay outside the catalogue, so that the label only forbade an alarm; that theorem must now accept it.
If `gained` is empty, the rules for steps must. A `wrongly_accepted` case is a known fault.
"""

import tomllib
from pathlib import Path

import pytest

from tests.manuscript.recognition.outcomes import ACCEPTED, ALLOWED, UNKNOWN, findings, outcome

WRONGLY_ACCEPTED = pytest.mark.xfail(strict=True, reason="a known wrong acceptance")
QUICK = ("cases", "reading", "bounds", "tails")


def _cases(*, missed=False):
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if case.get("missed") or not missed:
                marks = () if path.stem in QUICK else (pytest.mark.slow,)
                marks = [*marks, *[WRONGLY_ACCEPTED] * case.get("wrongly_accepted", False)]
                yield pytest.param(case, id=f"{path.stem}:{name}", marks=marks)


def _allowed(case):
    return ALLOWED.get(case["expect"], {case["expect"]})


@pytest.mark.parametrize("case", list(_cases()))
def test_passage(case):
    source = case["text"], case.get("suffix", ".tex")
    if case["expect"] == "unrefuted":
        assert "false" not in [finding.verdict for finding in findings(*source)]
    elif "gained" in case:
        found = findings(*source)
        assert {finding.verdict for finding in found} <= ACCEPTED
        assert any(case["gained"] in (finding.theorem or "") for finding in found)
    else:
        assert outcome(*source) in _allowed(case) | (UNKNOWN if case.get("missed") else set())


@pytest.mark.xfail(strict=True, reason="a known miss")
@pytest.mark.parametrize("case", list(_cases(missed=True)))
def test_missed_passage(case):
    assert outcome(case["text"], case.get("suffix", ".tex")) in _allowed(case)
