"""Scripts and words around a formula change what it claims, and so its verdict."""

import tomllib
from pathlib import Path

import pytest

from tests.manuscript.recognition.outcomes import ALLOWED, findings, outcome

pytestmark = pytest.mark.slow

KINDS = tomllib.loads(Path(__file__).with_name("misreadings.toml").read_text("utf-8"))
FAULTS = {"wrongly_accepted": "unaccepted", "wrongly_flagged": "unflagged"}


def _cases():
    for kind, lists in KINDS.items():
        for key, texts in lists.items():
            marks = [pytest.mark.xfail(strict=True, reason="a known fault")] * (key in FAULTS)
            for place, text in enumerate(texts):
                name = f"{kind}-{key}-{place}"
                yield pytest.param(text, FAULTS.get(key, key), id=name, marks=marks)


@pytest.mark.parametrize(("text", "expected"), list(_cases()))
def test_a_text_is_read_with_its_scripts_and_words(text, expected):
    assert outcome(text) in ALLOWED.get(expected, {expected})


def test_two_equations_of_one_sentence_do_not_prove_each_other():
    found = findings("We use $u/2 = u-v$ as $v = u/2$ by construction.")
    assert sum(finding.is_checked for finding in found) < 2
