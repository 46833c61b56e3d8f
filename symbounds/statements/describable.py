"""What a statement has no words for is refused, so that nothing assumed goes unprinted."""

from symbounds.core.errors import UnsoundStepError
from symbounds.statements.anatomy import Anatomy, require
from symbounds.statements.applications import concept_of, is_number, is_sample, is_supposed
from symbounds.statements.concepts import (
    Hypothesis,
    Law,
    Quantity,
    Selection,
)
from symbounds.statements.setting import (
    AMONG_FIRST,
    BEGINS_WITH,
    UP_TO,
    is_parameter,
)
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import spine
from symbounds.terms.sympy_view import View, is_comparison, usual_name
from symbounds.terms.tree import (
    IS_INTEGER,
    Term,
    Variable,
)


def require_describable(theorem: Anatomy, view: View) -> None:
    """Refuse the theorem unless each of its parts has a place in a `Statement`."""
    shape = theorem.shape
    require(shape.is_usual, "its sign does not suit its form")
    is_known = shape.law is None or isinstance(shape.law, Variable) or concept_of(shape.law, Law)
    require(is_known, "it has no words for its law")
    chosen = {*theorem.uniform, *filter(is_sample, shape.ranging), shape.sample}
    for term in theorem.assumed:
        if term in theorem.assumptions and len(theorem.assumptions[term]) == 1:
            continue
        if concept_of(term, Hypothesis) or is_supposed(term):
            require(chosen.isdisjoint(term.variables), "a hypothesis looks at the sample")
        elif term.is_a(IS_INTEGER):
            require(view.expression(term.parts[0]).is_Symbol, "a formula must be whole")
        elif not is_comparison(term):
            is_range = term.is_a(UP_TO, AMONG_FIRST, BEGINS_WITH) or concept_of(term, Selection)
            require(is_range and term in shape.guards, f"it has no words for {term}")
    for atom in view.terms.values():
        is_named = concept_of(atom, Quantity) or is_parameter(spine(atom)[0])  # type: ignore[arg-type]
        require(is_named, f"it has no words for {atom}")
    _require_plain_objects(theorem)
    _require_whole_range(theorem)


def _require_whole_range(theorem: Anatomy) -> None:
    """An endless union must hold for every last index, and a beginning must exist."""
    for guard in theorem.index_ranges:
        last, others = (
            guard.parts[1],
            (t for t in theorem.parts if t not in (guard, theorem.shape.law)),
        )
        is_free = guard.is_a(UP_TO) or (
            isinstance(last, Variable)
            and not any(last in t.variables for t in others if not t.is_a(BEGINS_WITH))
        )
        require(is_free and guard.parts[0] in theorem.shape.ranging, "an index is tied")
    for whole, part in (term.parts for term in theorem.assumed if term.is_a(BEGINS_WITH)):
        sizes = sort_of(part).parts[1], sort_of(whole).parts[1]
        is_long = sizes[0] == sizes[1] or AMONG_FIRST(*sizes) in theorem.index_ranges
        require(is_long and whole == theorem.shape.sample, "a sample may be too short")


def _require_plain_objects(theorem: Anatomy) -> None:
    """A family's name must tell its objects, so each is a variable, at one index throughout."""
    seen: dict[str, Term] = {}
    for use in theorem.concepts:
        for argument in (part for part in use.parts if not is_number(part)):
            head, indices = spine(argument)
            is_member = indices[-1:] == (theorem.member,)
            if is_member and (quantity := concept_of(use, Quantity)):
                raise UnsoundStepError(
                    f"{quantity.symbol} is defined for one variable, and not for a class"
                )
            if is_member and concept_of(use, Hypothesis):
                argument, indices = argument.parts[0], indices[:-1]
            is_plain = isinstance(head, Variable) and set(indices) <= set(theorem.indices)
            require(is_plain, f"it has no words for {argument}")
            is_unique = seen.setdefault(usual_name(argument), argument) == argument
            require(is_unique, f"two things are called {usual_name(argument)}")
