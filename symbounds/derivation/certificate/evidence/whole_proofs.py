"""A whole proof: read the hypotheses and the goal, and follow the prover from one to the other."""

from collections.abc import Sequence
from typing import NamedTuple

from symbounds.algebra.forms.approximate import precise
from symbounds.algebra.forms.polynomial import GaveUp
from symbounds.algebra.search import OutOfBudget
from symbounds.coq.coq_text import CoqPrinter, NotWrittenError
from symbounds.derivation.certificate.evidence.hypothesis_reading import reader_under
from symbounds.terms.tree import Term, Variable


class WrittenProof(NamedTuple):
    """`is_plain` says that the prover saw the goal at a glance."""

    tactics: list[str]
    is_plain: bool


def followed(
    variables: Sequence[Variable], facts: Sequence[Term], goal: Term, printer: CoqPrinter
) -> WrittenProof:
    """The proof of a comparison, where the facts are in the context."""
    with precise():
        try:
            reader = reader_under(variables, facts, printer)
            script = reader.scope.script
            return WrittenProof(script.tactics(reader.show(goal)), script.is_plain)
        except (GaveUp, OutOfBudget) as error:
            raise NotWrittenError(f"the prover's steps are not found again: {error}") from error
