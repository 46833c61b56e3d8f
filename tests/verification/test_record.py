from dataclasses import replace

import pytest

import symbounds as sb
from symbounds.catalog import CATALOG
from symbounds.coq.library import Library, Module, installed_library
from symbounds.verification import record
from tests.verification.mutants import assumption_mutants, constant_mutants


def test_the_record_is_not_stale():
    fresh = record.RECORD.read_text("utf-8") == record.record_of(CATALOG.values())
    assert fresh, "run `symbounds verify --record`"


def test_only_the_recorded_statement_is_proved():
    entry = CATALOG["margin_uniform"]
    (risk, use), *_ = entry.meanings.items()
    others = [
        *(mutant for _, mutant in (*constant_mutants(entry), *assumption_mutants(entry))),
        replace(entry, uniform=()),
        replace(entry, name="margin"),
        replace(entry, name="new_entry"),
        replace(entry, meanings={**entry.meanings, risk: use.within(0, 2)}),
    ]
    assert record.is_proved(entry) and record.is_proved(replace(entry, title="Reworded"))
    assert not any(map(record.is_proved, others))


def test_nothing_is_proved_once_the_library_changes(monkeypatch):
    modules = installed_library().modules
    edited = Module("Definitions", modules["Definitions"].source.replace(">= 1 - delta", ">= 0"))
    monkeypatch.setattr(
        record, "installed_library", lambda: Library({**modules, "Definitions": edited})
    )
    assert not any(map(record.is_proved, CATALOG.values()))


@pytest.mark.parametrize(("chain", "proved"), [("vc", True), ("binary+vc_rademacher", False)])
def test_a_derived_bound_is_not_called_proved_and_coq_is_not_needed(monkeypatch, chain, proved):
    monkeypatch.setenv("PATH", "")
    assert sb.theorem(chain).proved is proved
