from dataclasses import replace

import pytest

import symbounds as sb
from symbounds.catalog import ENTRIES
from symbounds.catalog.entries import H
from symbounds.catalog.steps.index import STEP_LEMMAS
from symbounds.coq.library import Library, Module, installed_library
from symbounds.statements.limits import subject
from symbounds.verification import record
from tests.verification.mutants import assumption_mutants, constant_mutants


def test_the_record_is_not_stale():
    fresh = record.RECORD.read_text("utf-8") == record.record_of(ENTRIES)
    assert fresh, "run `symbounds verify --record`"


def test_only_the_recorded_statement_is_proved():
    entry = ENTRIES["margin_uniform"]
    others = [
        *(mutant for _, mutant in (*constant_mutants(entry), *assumption_mutants(entry))),
        replace(entry, ranging=(H.member,)),
        replace(entry, name="margin"),
        replace(entry, name="new_entry"),
    ]
    assert record.is_proved(entry.citation)
    assert record.is_proved(replace(entry, title="Reworded").citation)
    assert not any(record.is_proved(other.citation) for other in others)


def test_only_the_recorded_range_is_proved():
    recorded = STEP_LEMMAS["range_of_error"]
    assert record.is_proved(recorded)
    assert not record.is_proved(replace(recorded, conclusion=subject(recorded) <= 2))


def test_nothing_is_proved_once_the_library_changes(monkeypatch):
    modules = installed_library().modules
    edited = Module("Definitions", modules["Definitions"].source.replace(">= 1 - delta", ">= 0"))
    monkeypatch.setattr(
        record, "installed_library", lambda: Library({**modules, "Definitions": edited})
    )
    citations = (*(entry.citation for entry in ENTRIES.values()), *STEP_LEMMAS.values())
    assert not any(map(record.is_proved, citations))


@pytest.mark.parametrize(("chain", "proved"), [("vc", True), ("binary+vc_rademacher", False)])
def test_a_derived_bound_is_not_called_proved_and_coq_is_not_needed(monkeypatch, chain, proved):
    monkeypatch.setenv("PATH", "")
    assert sb.theorem(chain).proved is proved
