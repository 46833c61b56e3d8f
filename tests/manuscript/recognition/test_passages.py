import tomllib
from pathlib import Path

import pytest

from tests.manuscript.recognition.outcomes import outcome

ALLOWED = {
    "accepted": {"matches", "weaker"},
    "quiet": {"matches", "weaker", "undecided", "skipped"},
    "unknown": {"undecided", "skipped"},
    "unflagged": {"matches", "weaker", "undecided", "skipped"},
    "unaccepted": {"flagged", "undecided", "skipped"},
}


def _cases():
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        marks = () if path.stem in ("cases", "reading") else pytest.mark.slow
        for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield pytest.param(case, id=f"{path.stem}:{name}", marks=marks)


@pytest.mark.parametrize("case", list(_cases()))
def test_passage(case):
    allowed = ALLOWED.get(case["expect"], {case["expect"]})
    if case.get("missed"):
        allowed = allowed | ALLOWED["unknown"]
    assert outcome(case["text"], case.get("suffix", ".tex")) in allowed
