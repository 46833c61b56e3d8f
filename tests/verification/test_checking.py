from dataclasses import replace

import pytest

from symbounds.catalog import CATALOG, ENTRIES, reading_of
from symbounds.catalog.steps.index import STEP_LEMMAS
from symbounds.catalog.steps.range_lemmas import RANGES
from symbounds.catalog.vocabulary.objects import m, rho, rho_max
from symbounds.coq import inspection
from symbounds.coq.axioms import Layer
from symbounds.coq.build import build
from symbounds.coq.coq_text import NotWrittenError
from symbounds.coq.library import Library, Module, installed_library
from symbounds.derivation.certificate.library_check import (
    check_entries,
    layer_of,
    step_lemma_problems,
    verify_library,
)
from symbounds.statements.limits import subject
from symbounds.terms.real_functions import LOG
from symbounds.verification.witness import nonvacuous

CORE_AXIOMS = {"classic", "functional_extensionality_dep", "sig_forall_dec", "sig_not_dec"}


@pytest.mark.coq
def test_coq_and_coqchk_accept_the_library_and_every_entry():
    result = verify_library(recheck=True)
    assert (result.problems, result.not_checked) == ((), ())
    assert {t.name: t.problem for t in result.theorems} == dict.fromkeys(CATALOG, "")
    assert set().union(*(theorem.axioms for theorem in result.theorems)) == CORE_AXIOMS


def test_the_catalogue_is_proved_in_the_core_layer():
    library = installed_library()
    names = (*ENTRIES, *STEP_LEMMAS)
    assert {layer_of(library, library.home(name)) for name in names} == {Layer.CORE}


@pytest.mark.coq
def test_entries_that_are_wrong_in_each_way():
    entry = ENTRIES["rademacher"]
    wrong = {
        "no theorem": replace(entry, name="new_entry"),
        "not the library's theorem": replace(entry, bound=entry.bound + 1),
        "not shown to be in range": replace(entry, conditions=(*entry.conditions, LOG(m - 1) < 9)),
        "no example": replace(entry, conditions=(*entry.conditions, rho > 2, rho < 1)),
    }
    for expected, checked in zip(wrong, check_entries(list(wrong.values())), strict=True):
        assert not checked.proved and expected in checked.problem


@pytest.mark.coq
def test_a_range_that_is_not_the_librarys_is_reported():
    right = STEP_LEMMAS["range_of_expectation"]
    assert right in RANGES.usual
    wrong = replace(right, conclusion=subject(right) >= 0)
    assert step_lemma_problems([right, wrong, replace(right, name="new_range")]) == [
        f"the step lemma {name} is not the library's theorem of that name"
        for name in (right.name, "new_range")
    ]


def test_a_uniform_parameter_with_no_values_has_no_witness():
    entry = ENTRIES["margin_uniform"]
    assert rho in entry.ranging
    assert nonvacuous(entry.citation.hypotheses, reading_of(entry)).proof
    empty = replace(entry, conditions=(*entry.conditions, rho_max < 0))
    with pytest.raises(NotWrittenError, match="no example"):
        nonvacuous(empty.citation.hypotheses, reading_of(empty))


@pytest.mark.coq
def test_both_checkers_see_an_admitted_lemma(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMBOUNDS_CACHE", str(tmp_path))
    built = build(["Gap"], library=Library({"Gap": Module("Gap", "Lemma gap : False. Admitted.")}))
    (axioms,) = inspection.assumptions(built, ["Symbounds.Gap"], [["Gap.gap"]])
    assert "Gap.gap" in Layer.ANY.objection(axioms)
    assert inspection.recheck(built) == ["coqchk lists Symbounds.Gap.gap under 'Axioms'"]
