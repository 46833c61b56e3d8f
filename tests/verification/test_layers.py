"""Where one layer of the library does not build, `verify` reports the rest."""

import json

import pytest
from click.testing import CliRunner

from symbounds.catalog import ENTRIES
from symbounds.catalog.steps.index import STEP_LEMMAS
from symbounds.cli.commands.verify import verify
from symbounds.coq import batch
from symbounds.coq.library import Library, Module, installed_library
from symbounds.core.errors import InputError
from symbounds.derivation.certificate import library_check as checking
from symbounds.verification import record, tie

pytestmark = pytest.mark.coq

ILL_TYPED = "Definition n : nat := true."
CHECKED = {name: ENTRIES[name] for name in ("hoeffding", "erm_sample_size")}


@pytest.fixture
def verify_with(monkeypatch, tmp_path):
    """Runs `verify` on two entries, with the modules that they need and these put in."""

    def run(*flags, **sources):
        real = installed_library()
        needed = real.closure([*tie.TACTICS, *map(real.home, (*CHECKED, *STEP_LEMMAS))])
        changed = {name: Module(name, source) for name, source in sources.items()}
        library = Library({name: real.modules[name] for name in needed} | changed)
        monkeypatch.setattr(checking, "installed_library", lambda: library)
        monkeypatch.setattr(batch, "installed_library", lambda: library)
        monkeypatch.setattr(checking, "ENTRIES", CHECKED)
        monkeypatch.setattr(record, "RECORD", tmp_path / "record.json")
        return CliRunner().invoke(verify, flags, catch_exceptions=False)

    return run


def test_an_error_in_the_numeric_layer_costs_only_what_needs_it(verify_with):
    result = verify_with(CertificateSums=f"From Interval Require Xreal. {ILL_TYPED}")
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert text.endswith("Accepted: 1 of 1 theorems proved; part of the library was not checked.")
    assert "numeric layer does not build" in text and "erm_sample_size is left out" in text
    assert all(words in text for words in ("CertificateSums.v", '"bool"', "Installed: Coq 8."))


def test_a_missing_measure_library_is_named(verify_with):
    report = json.loads(verify_with("--json", Measure="From mathcomp Require absent.").stdout)
    (note,) = report["not_checked"]
    assert report["accepted"] and len(report["theorems"]) == len(CHECKED)
    assert "measure layer" in note and "MathComp-Analysis library is not installed" in note


def test_nothing_is_recorded_of_a_library_that_was_checked_in_part(verify_with):
    with pytest.raises(InputError, match="--record needs the whole library"):
        verify_with("--record", CertificateSums="From Interval Require Absent.")
    assert not record.RECORD.exists()


def test_an_error_in_the_core_is_a_rejection(verify_with):
    result = verify_with(Broken=ILL_TYPED)
    assert result.exit_code == 1 and result.stdout.endswith("Rejected.\n")
    assert "Installed: Coq 8." in result.stdout
