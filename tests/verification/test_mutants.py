"""The tie is tight: Coq rejects every entry once a constant or an assumption is changed."""

import re

import pytest

from symbounds.catalog import CATALOG, ENTRIES, reading_of
from symbounds.coq.batch import check_batch
from symbounds.core.symbols import delta, emp_risk, rad
from symbounds.statements.view import concept_of
from symbounds.terms.sympy_view import View
from symbounds.terms.tree import Application
from symbounds.verification import tie
from tests.verification.mutants import assumption_mutants, constant_mutants, coq_text

# The tie's own three verdicts. A syntax error, a type error or a time-out is none of them.
RIGHT_REASON = re.compile(
    r"Tactic failure: (a term differs from the library's|the claims differ"
    r"|a premise of the library's is not assumed)"
)
# Coq says these by the order of its quantifiers or in a definition, and has no premise to drop.
UNSPOKEN = {
    ("test_set", "fixed_classifier"),
    ("symmetrization", "iid"),
    ("hoeffding_moment", "iid"),
    ("chernoff_moment", "iid"),
    ("bounded_differences_variance", "independent"),
    ("subgaussian_sum_moment", "independent"),
    ("finite_class_expected", "iid"),
    ("finite_class_consistent_expected", "iid"),
    ("erm_finite_class_expected", "iid"),
    ("erm_rademacher_expected", "iid"),
    ("kl_moment", "iid"),
    *((name, "prior") for name in ("pac_bayes_kl", "mcallester", "catoni")),
    *((name, "prior") for name in ("pac_bayes_linear", "pac_bayes_lambda", "mcallester_two_sided")),
}


def mutants_of(entry):
    return [*constant_mutants(entry), *assumption_mutants(entry)]


@pytest.mark.parametrize("name", ENTRIES)
def test_each_mutant_has_a_coq_statement_of_its_own(name):
    entry = ENTRIES[name]
    texts = [coq_text(entry), *(coq_text(mutant) for _, mutant in mutants_of(entry))]
    assert len(set(texts)) == len(texts)


def test_each_hypothesis_that_is_shown_is_a_premise_or_the_law():
    unspoken = set()
    for name, entry in ENTRIES.items():
        spoken = set(map(concept_of, entry.hypotheses))
        if isinstance(law := reading_of(entry).shape.law, Application):
            spoken.add(law.operator.presumes)
        shown = {use.concept for use in CATALOG[name].hypotheses}
        unspoken |= {(name, concept.name) for concept in shown - spoken}
    assert unspoken == UNSPOKEN


def test_the_mutants_of_the_rademacher_bound_move_written_and_unwritten_constants():
    entry, bound = ENTRIES["rademacher"], CATALOG["rademacher"].bound
    view = View(symbols={term: symbol for symbol, term in reading_of(entry).terms.items()})
    bounds = {view.expression(mutant.bound) for _, mutant in constant_mutants(entry)}
    slips = (bound - rad / 2, bound + 2 * rad, bound.subs(delta, delta / 2), bound + emp_risk)
    assert bounds.issuperset(slips)


@pytest.mark.coq
def test_coq_rejects_every_mutant_for_the_right_reason():
    mutants = [
        (f"{name}: {label}", mutant)
        for name, entry in ENTRIES.items()
        for label, mutant in mutants_of(entry)
    ]
    entries = (*ENTRIES.values(), *(mutant for _, mutant in mutants))
    pieces = [[tie.stated(entry.citation)] for entry in entries]
    outcomes = check_batch(tie.preamble(ENTRIES, tie.TACTICS[:1]), pieces, jobs=2)
    assert [o.message for o in outcomes[: len(ENTRIES)]] == [""] * len(ENTRIES)
    verdicts = zip(mutants, outcomes[len(ENTRIES) :], strict=True)
    wrong = {
        label: o.message or "accepted"
        for (label, _), o in verdicts
        if not RIGHT_REASON.match(o.message)
    }
    assert not wrong
    assert len(mutants) > 20 * len(ENTRIES)
