"""How a step lemma is written."""

from symbounds.terms.logic import Citation, conjunction
from symbounds.terms.tree import Term


def lemma(name: str, *conclusions: Term, given: tuple[Term, ...] = ()) -> Citation:
    """The conclusions follow from what is given. A tactic proves the premises in this order."""
    return Citation(name, given, conjunction(conclusions))
