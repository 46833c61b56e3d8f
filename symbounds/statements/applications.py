"""What kind of thing a term is in a statement, and which families it is about."""

from typing import Any

from symbounds.statements.concepts import (
    Concept,
    Supposition,
)
from symbounds.statements.own import OWN, is_own
from symbounds.statements.setting import (
    SAMPLE,
)
from symbounds.terms.binders import FORMULA
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import spine
from symbounds.terms.tree import (
    CALL,
    NATURAL,
    REAL,
    Abstraction,
    Application,
    Term,
    Variable,
)

QuantityKey = tuple[str, tuple[str, ...]]


def concept_of(term: Term, kind: type = Concept) -> Any:
    """The operator of a term, if it is a concept of this kind, and otherwise None."""
    if not isinstance(term, Application):
        return None
    operator = OWN if term.is_a(CALL) and is_own(term) else term.operator
    return operator if isinstance(operator, kind) else None


def families_of(term: Term) -> tuple[str, ...]:
    """The owners of the objects that a concept is applied to."""
    heads = (spine(argument)[0] for argument in term.parts)
    return tuple(dict.fromkeys(h.owner for h in heads if isinstance(h, Variable) and h.owner))


def key_of(quantity: Term) -> QuantityKey:
    """What tells a quantity from the others in a statement, whatever values are put in it."""
    return concept_of(quantity).name, families_of(quantity)


def is_number(term: Term) -> bool:
    """Whether it is a number, or a formula in one."""
    return sort_of(term) in (REAL, NATURAL) or (
        isinstance(term, Abstraction) and sort_of(term) == FORMULA
    )


def is_sample(variable: Variable) -> bool:
    """Whether it stands for a whole sample."""
    return variable.sort.is_a(SAMPLE)


def is_supposed(term: Term) -> bool:
    """Whether it is a lemma or an assumption of the user's."""
    return concept_of(term, Supposition) is not None
