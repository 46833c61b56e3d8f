"""Matching a pattern by its shape. Every variable of a pattern may stand for any term."""

from collections.abc import Mapping

from symbounds.terms.substitution import abstract, apply, fresh, spine
from symbounds.terms.tree import Abstraction, Application, Term, Variable

Bindings = dict[Variable, Term]


def match_shape(
    pattern: Term, term: Term, known: Mapping[Variable, Term] | None = None
) -> Bindings | None:
    """The values, beyond the `known` ones, that turn the pattern into the term. Sorts are ignored.

    Under a binder, `f(x)` stands for any term in the bound x, and a plain `c` for one without it.
    """
    bindings = dict(known or {})
    return bindings if _fits(pattern, term, bindings, ()) else None


def _fits(pattern: Term, term: Term, bindings: Bindings, bound: tuple[Variable, ...]) -> bool:
    head, arguments = spine(pattern)
    if isinstance(head, Variable) and head not in bound:
        local = [argument for argument in arguments if argument in bound]
        if len(set(local)) == len(arguments):
            return _bind(head, local, term, bindings, bound)  # type: ignore[arg-type]
    if isinstance(pattern, Application) and isinstance(term, Application):
        pairs = zip(pattern.arguments, term.arguments, strict=False)
        return pattern.operator == term.operator and all(
            _fits(wanted, found, bindings, bound) for wanted, found in pairs
        )
    if isinstance(pattern, Abstraction) and isinstance(term, Abstraction):
        taken = (*pattern.variables, *term.variables, *bound)
        variable = fresh(Variable(term.name, term.sort), taken)
        return _fits(pattern.sort, term.sort, bindings, bound) and _fits(
            apply(pattern, variable), apply(term, variable), bindings, (*bound, variable)
        )
    return pattern == term


def _bind(
    variable: Variable,
    arguments: list[Variable],
    term: Term,
    bindings: Bindings,
    bound: tuple[Variable, ...],
) -> bool:
    if not term.variables.isdisjoint(set(bound).difference(arguments)):
        return False
    if variable in bindings:
        value = bindings[variable]
        return value.variables.isdisjoint(bound) and apply(value, *arguments) == term
    for argument in reversed(arguments):
        term = abstract(argument, term)
    bindings[variable] = term
    return True
