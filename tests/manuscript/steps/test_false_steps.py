"""False steps that an author might write are not accepted, and their true twins are."""

import tomllib
from pathlib import Path

import pytest

import symbounds as sb

pytestmark = pytest.mark.slow

CASES = tomllib.loads(Path(__file__).with_name("false_steps.toml").read_text("utf-8"))


def cases(key):
    return [pytest.param(case[key], id=name) for name, case in CASES.items() if key in case]


def is_accepted(text):
    """Whether the last assertion is. Those before it only set the scene."""
    last = [finding for finding in sb.check(text=text, name="a.tex").findings if finding.asserted][
        -1
    ]
    assert not last.aborted
    return last.is_checked and not last.flagged


@pytest.mark.parametrize("text", cases("wrong"))
def test_a_step_that_does_not_follow_is_not_accepted(text):
    assert not is_accepted(text)


@pytest.mark.parametrize("text", cases("right"))
def test_its_true_twin_is_accepted(text):
    assert is_accepted(text)
