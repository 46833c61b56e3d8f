"""What was pickled before the kernel existed still loads. Commit 0900596 wrote the file."""

import gzip
import pickle
from decimal import Decimal
from pathlib import Path

import pytest

import symbounds as sb
from symbounds.data.table import Data

STORED = pickle.loads(gzip.decompress(Path(__file__).with_name("format_1.pickle.gz").read_bytes()))


def loaded(name):
    return pickle.loads(STORED[name])


@pytest.mark.slow
def test_a_bound_without_a_chain_is_derived_again():
    bounds = loaded("derived")
    assert len(bounds) > 20
    for chain, bound in bounds.items():
        fresh = sb.theorem(chain)
        assert (bound.latex(), bound.failure) == (fresh.latex(), fresh.failure), chain
        assert set(bound.statement.hypotheses) == set(fresh.statement.hypotheses), chain


def test_a_theorem_and_a_union_are_todays():
    assert loaded("named") == sb.theorem("vc") and loaded("named").proved
    both = sb.union("vc", "binary_empirical")
    assert loaded("union").latex() == both.latex()
    assert loaded("least").latex() == both.best().latex()


def test_values_keep_their_statements():
    value = loaded("value")
    assert value.statement.rests_on == ("sparse",) and not value.vacuous
    assert [term.upper for term in value.terms][:2] == [0, Decimal("0.1")]
    assert r"R(h) \le 0.243" in value._repr_latex_()
    fresh = sb.table("vc", over="m=1,100", emp_risk=0, d=3, delta="0.05")
    assert loaded("table").rows() == fresh.rows()


def test_a_result_of_check_is_still_a_report():
    assert "2 skipped" in loaded("check")._repr_html_()


@pytest.mark.parametrize(
    ("module", "kind"), [("models.results", sb.Report), ("experiments.data.table", Data)]
)
def test_classes_that_hold_arrays_are_found_where_they_were(module, kind):
    assert pickle.loads(f"csymbounds.{module}\n{kind.__name__}\n.".encode()) is kind
