from dataclasses import replace

import pytest
import sympy
from symbounds.verification.checking import check_entries, layer_of, verify_library

from symbounds.catalog import CATALOG
from symbounds.coq import inspection
from symbounds.coq.axioms import Layer
from symbounds.coq.build import build
from symbounds.coq.library import Library, Module, installed_library
from symbounds.core.symbols import delta, m, rho, rho_max
from symbounds.verification.witness import NoWitnessError, nonvacuous

CORE_AXIOMS = {"classic", "functional_extensionality_dep", "sig_forall_dec", "sig_not_dec"}


@pytest.mark.coq
def test_coq_and_coqchk_accept_the_library_and_every_entry():
    result = verify_library(recheck=True)
    assert (result.problems, result.not_checked) == ((), ())
    assert {t.name: t.problem for t in result.theorems} == dict.fromkeys(CATALOG, "")
    assert set().union(*(theorem.axioms for theorem in result.theorems)) == CORE_AXIOMS


def test_the_catalogue_is_proved_in_the_core_layer():
    library = installed_library()
    assert {layer_of(library, library.home(name)) for name in CATALOG} == {Layer.CORE}


@pytest.mark.coq
def test_entries_that_are_wrong_in_each_way():
    entry = CATALOG["rademacher"]
    (risk, use), *_ = entry.meanings.items()
    wrong = {
        "no theorem": replace(entry, name="new_entry"),
        "not the library's theorem": replace(entry, bound=entry.bound + 1),
        "not shown to be in range": replace(
            entry, meanings={**entry.meanings, risk: use.within(0)}
        ),
        "not shown to be in range:": replace(
            entry, conditions=(*entry.conditions, sympy.log(m - 1) < 9)
        ),
        "no example": replace(entry, conditions=(*entry.conditions, delta > 2)),
    }
    for expected, checked in zip(wrong, check_entries(list(wrong.values())), strict=True):
        assert not checked.proved and expected in checked.problem


def test_a_uniform_parameter_with_no_values_has_no_witness():
    entry = CATALOG["margin_uniform"]
    assert rho in entry.uniform
    with pytest.raises(NoWitnessError):
        nonvacuous(replace(entry, conditions=(*entry.conditions, rho_max < 0)))


@pytest.mark.coq
def test_both_checkers_see_an_admitted_lemma(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMBOUNDS_CACHE", str(tmp_path))
    built = build(["Gap"], library=Library({"Gap": Module("Gap", "Lemma gap : False. Admitted.")}))
    (axioms,) = inspection.assumptions(built, ["Symbounds.Gap"], [["Gap.gap"]])
    assert "Gap.gap" in Layer.ANY.objection(axioms)
    assert inspection.recheck(built) == ["coqchk lists Symbounds.Gap.gap under 'Axioms'"]
