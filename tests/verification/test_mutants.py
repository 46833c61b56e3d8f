"""The tie is tight: Coq rejects every entry once a constant or an assumption is changed."""

import re

import pytest
from symbounds.coq.statements import proposition

from symbounds.catalog import CATALOG
from symbounds.coq.batch import check_batch
from symbounds.statements.shape import Form
from symbounds.verification import tie
from tests.verification.mutants import assumption_mutants, constant_mutants

# The tie's own three verdicts. A syntax error, a type error or a time-out is none of them.
RIGHT_REASON = re.compile(
    r"Tactic failure: (a term differs from the library's|the claims differ"
    r"|a premise of the library's is not assumed)"
)
# Coq says these by the order of its quantifiers or in a definition, and has no premise to drop.
UNSPOKEN = {
    ("test_set", "without fixed_classifier"),
    ("symmetrization", "without iid"),
    *((name, "without prior") for name in ("pac_bayes_kl", "mcallester", "catoni")),
}


def distinct_mutants(entry):
    texts = {str(proposition(entry))}
    for label, mutant in (*constant_mutants(entry), *assumption_mutants(entry)):
        if (text := str(proposition(mutant))) not in texts:
            texts.add(text)
            yield label, mutant


def test_dropping_an_assumption_changes_the_coq_statement():
    unchanged = {
        (name, label)
        for name, entry in CATALOG.items()
        for label, mutant in assumption_mutants(entry)
        if str(proposition(mutant)) == str(proposition(entry))
    }
    assert unchanged == UNSPOKEN


def test_the_mutants_of_the_rademacher_bound_move_written_and_unwritten_constants():
    entry = CATALOG["rademacher"]
    (rad,) = (symbol for symbol in entry.meanings if symbol.name == "rad")
    bounds = {mutant.bound for _, mutant in constant_mutants(entry)}
    delta = entry.failure
    slips = (entry.bound - rad / 2, entry.bound + 2 * rad, entry.bound.subs(delta, delta / 2))
    assert bounds.issuperset(slips)


@pytest.mark.coq
def test_coq_rejects_every_mutant_for_the_right_reason():
    mutants = [
        (f"{name}: {label}", mutant)
        for name, entry in CATALOG.items()
        for label, mutant in distinct_mutants(entry)
    ]
    originals = [entry for entry in CATALOG.values() if entry.form is Form.TAIL]
    pieces = [[tie.stated(entry)] for entry in (*originals, *(mutant for _, mutant in mutants))]
    outcomes = check_batch(tie.preamble(CATALOG, "Certificate"), pieces, jobs=2)
    assert all(outcome.accepted for outcome in outcomes[: len(originals)])
    verdicts = zip(mutants, outcomes[len(originals) :], strict=True)
    wrong = {
        label: o.message or "accepted"
        for (label, _), o in verdicts
        if not RIGHT_REASON.match(o.message)
    }
    assert not wrong
    assert len(mutants) > 15 * len(CATALOG)
