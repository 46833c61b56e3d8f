"""Where one layer of the library does not build, `verify` reports the rest."""

import json

import pytest
from click.testing import CliRunner

from symbounds.catalog import CATALOG
from symbounds.cli.commands.verify import verify
from symbounds.coq import batch
from symbounds.coq.library import Library, Module, installed_library
from symbounds.core.errors import InputError
from symbounds.verification import checking, record

pytestmark = pytest.mark.coq

ILL_TYPED = "Definition n : nat := true."


@pytest.fixture
def verify_with(monkeypatch, tmp_path):
    """Runs `verify` on one entry, with the modules that it needs and one more."""

    def run(source, *flags):
        real = installed_library()
        needed = real.closure(["RulesSteps", "Witness", "Hoeffding"])
        modules = {name: real.modules[name] for name in needed}
        library = Library({**modules, "Broken": Module("Broken", source)})
        monkeypatch.setattr(checking, "installed_library", lambda: library)
        monkeypatch.setattr(batch, "installed_library", lambda: library)
        monkeypatch.setattr(checking, "CATALOG", {"hoeffding": CATALOG["hoeffding"]})
        monkeypatch.setattr(record, "RECORD", tmp_path / "record.json")
        return CliRunner().invoke(verify, flags, catch_exceptions=False)

    return run


def test_an_error_in_the_numeric_layer_leaves_the_catalogue_proved(verify_with):
    result = verify_with(f"From Interval Require Xreal. {ILL_TYPED}")
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert text.endswith("Accepted: 1 of 1 theorems proved; part of the library was not checked.")
    for words in ("numeric layer does not build", "Broken.v", '"bool"', "Installed: Coq 8."):
        assert words in text


def test_a_missing_measure_library_is_named_and_nothing_is_recorded(verify_with):
    source = "From mathcomp Require Import absent."
    report = json.loads(verify_with(source, "--json").stdout)
    (note,) = report["not_checked"]
    assert report["accepted"] and "measure layer" in note and "is not installed" in note
    with pytest.raises(InputError, match="--record needs the whole library"):
        verify_with(source, "--record")
    assert not record.RECORD.exists()


def test_an_error_in_the_core_is_a_rejection(verify_with):
    result = verify_with(ILL_TYPED)
    assert result.exit_code == 1 and result.stdout.endswith("Rejected.\n")
    assert "Installed: Coq 8." in result.stdout
