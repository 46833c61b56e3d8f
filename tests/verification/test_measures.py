"""Each probabilistic entry is restated for measures, and `show` names lemmas that exist."""

import re
from collections import Counter

import pytest

from symbounds.catalog import CATALOG, ENTRIES
from symbounds.catalog.vocabulary.objects import D
from symbounds.coq.axioms import Layer
from symbounds.coq.library import installed_library
from symbounds.derivation.certificate.library_check import layer_of

LIBRARY = installed_library()
PROBABILISTIC = [
    name
    for name, entry in ENTRIES.items()
    if entry.threshold is not None or entry.failure is not None or D in entry.left.variables
]
OF_LAWS = re.compile(
    r"\b(law|Pr|iid|with_confidence|represents|\w*swappable|regular_\w+|resamplable"
    r"|prior_continuous|mean_at_most|log_mgf_at_most|subgaussian)\b"
)


def statement(theorem):
    sentences = LIBRARY.modules[LIBRARY.home(theorem)].sentences
    (text,) = (sentence.text for sentence in sentences if sentence.theorem == theorem)
    return text.partition(theorem)[2]


def constants(theorem):
    """The numerals and functions of the last claim, which a restatement cannot but keep."""
    claim = statement(theorem).rpartition("->")[2]
    return Counter(re.findall(r"\b(?:[2-9]|\d\d+|sqrt|ln|exp|Rmin|Rpower)\b|[+*/^]", claim))


@pytest.mark.parametrize("name", PROBABILISTIC)
def test_each_probabilistic_entry_is_restated_for_measures(name):
    restated = f"measure_{name}"
    assert LIBRARY.home(restated), f"the library has no theorem {restated}"
    assert layer_of(LIBRARY, LIBRARY.home(restated)) is Layer.MEASURE
    assert not OF_LAWS.search(statement(restated))
    assert constants(restated) == constants(name)


def test_a_sentence_on_measures_names_its_lemmas():
    lemmas = {lemma for module in LIBRARY.modules.values() for lemma in module.lemmas}
    sentences = {use.concept.for_measures for entry in CATALOG.values() for use in entry.hypotheses}
    for sentence in sentences - {""}:
        named = set(re.findall(r"\((\w+)\)", sentence))
        assert named and named <= lemmas, sentence


def test_no_two_modules_state_a_theorem_of_one_name():
    names = Counter(name for module in LIBRARY.modules.values() for name in module.theorems)
    assert [name for name, count in names.items() if count > 1] == []
