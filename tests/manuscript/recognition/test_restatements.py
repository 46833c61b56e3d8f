import pytest

import symbounds as sb
from symbounds.catalog import CATALOG
from symbounds.manuscript.recognised_entries import recognised
from symbounds.manuscript.recognition.search.templates import template
from tests.derivation.chains import DERIVED
from tests.manuscript.recognition.outcomes import findings, outcome
from tests.manuscript.recognition.restating import passages

pytestmark = pytest.mark.slow


def test_random_restatements():
    results = [(passage, outcome(passage.text)) for passage in passages(range(2))]
    right = [(passage, got) for passage, got in results if not passage.is_wrong]
    wrong = [(passage, got) for passage, got in results if passage.is_wrong]
    assert [passage for passage, got in right if got == "flagged"] == []
    assert [passage for passage, got in wrong if got in ("matches", "weaker")] == []
    assert sum(got == "matches" for _, got in right) >= 0.95 * len(right)
    assert sum(got == "flagged" for _, got in wrong) >= 0.75 * len(wrong) > 50


@pytest.mark.parametrize("name", recognised())
def test_a_printed_theorem_matches(name):
    bound = sb.theorem(name)
    assert outcome(bound.latex(theorem=True)) == "matches"
    # Alone, "the excess risk is at most epsilon" is a goal and no theorem.
    is_goal = bound.failure is not None and bound.bound.is_Symbol
    alone = outcome(rf"\[ {bound.latex()} \]")
    if template((name,)).requires:  # without its words, it may be another theorem's weak form
        assert alone != "flagged"
    else:
        assert alone == ("skipped" if is_goal else "matches")


@pytest.mark.parametrize("chain", DERIVED)
def test_a_printed_derivation_raises_no_alarm(chain):
    bound = sb.theorem(chain)
    for text in (rf"\[ {bound.latex()} \]", bound.latex(theorem=True), bound.proof_latex()):
        assert not any(finding.flagged for finding in findings(text))


@pytest.mark.parametrize("name", [name for name in CATALOG if name not in recognised()])
def test_any_other_printed_theorem_raises_no_alarm(name):
    assert not any(finding.flagged for finding in findings(sb.theorem(name).latex(theorem=True)))
