"""A step may take a likely result at another level, and must pay for each event that it uses."""

import tomllib
from pathlib import Path

import pytest

import symbounds as sb

CASES = tomllib.loads((Path(__file__).parent / "levels.toml").read_text("utf-8"))


def marked(name):
    is_missed = CASES[name].get("missed", False)
    return pytest.param(
        name, marks=pytest.mark.xfail(is_missed, reason="a known miss", strict=True)
    )


def asserted(text):
    return [finding for finding in sb.check(text=text).findings if finding.asserted]


def is_accepted(finding):
    return finding.verdict in ("matches", "weaker")


@pytest.mark.slow
@pytest.mark.parametrize("name", [*map(marked, CASES)])
def test_the_last_link_comes_out_as_labelled(name):
    found, expect = asserted(CASES[name]["text"]), CASES[name]["expect"]
    assert not any(finding.flagged for finding in found[:-1])
    accepted, flagged = (any(map(test, found[-1:])) for test in (is_accepted, lambda f: f.flagged))
    outcomes = {
        "accepted": accepted,
        "flagged": flagged,
        "unaccepted": not accepted,
        "unflagged": not flagged,
        "undecided": not (accepted or flagged),
    }
    assert outcomes[expect]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in CASES if CASES[name]["expect"] == "flagged"])
def test_a_flag_gives_a_repair_or_the_probability_that_is_shown(name):
    text = CASES[name]["text"]
    flag = asserted(text)[-1]
    if flag.suggestion is None:
        assert flag.message.startswith(("the failure probabilities add up", "the event has two"))
    else:
        mended = text[: flag.span.start] + flag.suggestion + text[flag.span.end :]
        assert is_accepted(asserted(mended)[-1])


def test_a_union_is_paid_for_once_for_each_index():
    flag = asserted(CASES["a-named-union-that-is-not-paid"]["text"])[-1]
    assert flag.message == "the failure probabilities add up to K delta, not delta"
