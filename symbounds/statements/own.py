"""The setting of a user's own statement: any law, and any numbers that the sample decides."""

from symbounds.statements.concepts import Quantity
from symbounds.statements.setting import LAW, SAMPLE, Z
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import function_sort, spine
from symbounds.terms.tree import NATURAL, REAL, Term, Variable

size = Variable("", NATURAL, "size")
"""It has an owner, so it is no parameter, and a user's `m` stays their own."""
sample = Variable("s", SAMPLE(Z, size))
law = Variable("Q", LAW(sample.sort))

OWN = Quantity("own", (Variable("g", function_sort(sample.sort, REAL)), sample), symbol="")
"""What a statement takes a user's quantity for. It has no notation but the user's name for it."""

_NAME = "q"


def quantity_named(name: str) -> Term:
    """The user's quantity of this name, on the sample.

    It is a plain function at its argument, so any other quantity can be put for it.
    """
    return Variable(_NAME, function_sort(sample.sort, REAL), f"of_{name}")(sample)


def is_own(term: Term) -> bool:
    """Whether a term is a user's quantity, perhaps that of one copy."""
    head, arguments = spine(term)
    is_call = isinstance(head, Variable) and head.name == _NAME and bool(head.owner and arguments)
    return is_call and not term.reach and sort_of(term) == REAL
