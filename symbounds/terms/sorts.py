"""The sort of a term, and matching that respects sorts."""

from collections.abc import Mapping
from functools import lru_cache

from symbounds.terms.matching import Bindings, match_shape
from symbounds.terms.substitution import IllFormedError, apply, family_sort, opened, substitute
from symbounds.terms.tree import (
    CALL,
    FUNCTION,
    LARGE,
    NATURAL,
    REAL,
    TYPE,
    Abstraction,
    Application,
    Number,
    Term,
    Variable,
)


@lru_cache(maxsize=2**16)
def sort_of(term: Term) -> Term:
    """The sort of a term, once every part of it is seen to have the sort that its place needs."""
    if isinstance(term, Number):
        return NATURAL if term.is_exponent else REAL
    if isinstance(term, Variable):
        _kind_of(term.sort)
        return term.sort
    if isinstance(term, Abstraction):
        variable, value = opened(term)
        _kind_of(variable.sort)
        return family_sort(variable, sort_of(value))
    if not isinstance(term, Application):
        raise IllFormedError(f"{term} is no term on its own")
    if term.is_a(CALL):
        return _sort_of_call(*term.arguments)
    if term.is_a(FUNCTION):
        return _kind_of_functions(*term.arguments)
    if term.operator.sort is None:
        raise IllFormedError(f"{term} has no sort")
    return substitute(term.operator.sort, arguments_of(term))


def _kind_of(sort: Term) -> Term:
    if (kind := sort_of(sort)) not in (TYPE, LARGE):
        raise IllFormedError(f"{sort} is not a sort")
    return kind


def _kind_of_functions(values: Term) -> Term:
    if not isinstance(values, Abstraction):
        raise IllFormedError("a function sort needs an abstraction")
    variable, sort = opened(values)
    return TYPE if _kind_of(variable.sort) == _kind_of(sort) == TYPE else LARGE


def _sort_of_call(function: Term, argument: Term) -> Term:
    sort = sort_of(function)
    is_function = sort.is_a(FUNCTION) and not isinstance(function, Abstraction)
    if not is_function or sort.parts[0].parts[0] != sort_of(argument):
        raise IllFormedError(f"{function} cannot be applied to {argument}")
    return apply(sort.parts[0], argument)


@lru_cache(maxsize=2**14)
def arguments_of(application: Application) -> Mapping[Variable, Term]:
    """The value of each of the operator's parameters, the implicit ones too."""
    parameters = application.operator.parameters
    if len(parameters) != len(application.arguments):
        raise IllFormedError(f"{application.operator} takes {len(parameters)} arguments")
    bindings: Bindings | None = dict(zip(parameters, application.arguments, strict=True))
    for parameter, argument in zip(parameters, application.arguments, strict=True):
        if (bindings := match_shape(parameter.sort, sort_of(argument), bindings)) is None:
            raise IllFormedError(f"{application.operator} cannot take {argument} as {parameter}")
    return bindings or {}


def match(
    pattern: Term, term: Term, known: Mapping[Variable, Term] | None = None
) -> Bindings | None:
    """The values that turn the pattern into the term, with those that their sorts then fix."""
    bindings = match_shape(pattern, term, known)
    return None if bindings is None else with_sorts(bindings)


def with_sorts(values: Mapping[Variable, Term]) -> Bindings | None:
    """The values, and those that they force on the variables in sorts; None if sorts clash."""
    bindings: Bindings | None = dict(values)
    checked: set[Variable] = set()
    while bindings is not None and (waiting := [v for v in bindings if v not in checked]):
        checked.add(waiting[0])
        bindings = match_shape(waiting[0].sort, sort_of(bindings[waiting[0]]), bindings)
    return bindings
