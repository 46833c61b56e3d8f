"""Binding variables, and putting terms in their place. None of it can capture a variable."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from symbounds.core.errors import SymboundsError
from symbounds.terms.tree import (
    CALL,
    FUNCTION,
    WHOLE,
    Abstraction,
    Application,
    Position,
    Term,
    Variable,
)

Values = Mapping[Variable, Term]


class IllFormedError(SymboundsError):
    """A term or a step of a proof that makes no sense. This is a fault of its maker."""


def _rebuilt(term: Term, change: Callable[[Term, int], Term | None], depth: int = 0) -> Term:
    """`change` gives what a part becomes under so many binders, or None to look inside it."""
    if (changed := change(term, depth)) is not None:
        return changed
    if isinstance(term, Application):
        arguments = tuple(_rebuilt(argument, change, depth) for argument in term.arguments)
        return apply(*arguments) if term.is_a(CALL) else Application(term.operator, arguments)
    if isinstance(term, Abstraction):
        sort, body = _rebuilt(term.sort, change, depth), _rebuilt(term.body, change, depth + 1)
        return Abstraction(term.name, sort, body)
    if isinstance(term, Variable):
        return replace(term, sort=_rebuilt(term.sort, change, depth))
    return term


def substitute(term: Term, values: Values) -> Term:
    """The term with all the values put in at once, also in the sorts of its other variables."""

    def change(part: Term, depth: int) -> Term | None:
        if part.variables.isdisjoint(values):
            return part
        return values.get(part) if isinstance(part, Variable) else None

    return _rebuilt(term, change)


def exchange(term: Term, parts: Mapping[Term, Term]) -> Term:
    """The term with other parts for these. Sorts, and the numbers that index them, stay."""

    def change(part: Term, depth: int) -> Term | None:
        if part in parts:
            return parts[part]
        return part if isinstance(part, Variable) or part.is_a(WHOLE) else None

    return _rebuilt(term, change)


def abstract(variable: Variable, body: Term) -> Abstraction:
    """The body as a function of the variable."""

    def change(part: Term, depth: int) -> Term | None:
        if variable not in part.variables:
            return part
        if isinstance(part, Variable) and part != variable:
            raise IllFormedError(f"the sort of {part} depends on {variable}")
        return Position(depth) if part == variable else None

    return Abstraction(variable.spelling, variable.sort, _rebuilt(body, change))


def apply(function: Term, *arguments: Term) -> Term:
    """The value of a function at its arguments."""
    for argument in arguments:
        is_reducible = isinstance(function, Abstraction)
        function = _filled(function.parts[1], argument) if is_reducible else function(argument)
    return function


def _filled(body: Term, argument: Term) -> Term:
    def change(part: Term, depth: int) -> Term | None:
        if part.reach <= depth:
            return part
        if isinstance(part, Position):
            return (
                _moved(argument, depth) if part.distance == depth else Position(part.distance - 1)
            )
        return None

    return _rebuilt(body, change)


def _moved(term: Term, binders: int) -> Term:
    """The term as it reads under so many more binders."""

    def change(part: Term, depth: int) -> Term | None:
        if part.reach <= depth:
            return part
        return Position(part.distance + binders) if isinstance(part, Position) else None

    return _rebuilt(term, change)


def fresh(variable: Variable, taken: Iterable[Variable]) -> Variable:
    """The variable itself, or the first of its numbered copies that is spelled like none taken."""
    spellings = {other.spelling for other in taken}
    if variable.spelling not in spellings:
        return variable
    copies = (replace(variable, name=f"{variable.name}_{number}") for number in count(2))
    return next(copy for copy in copies if copy.spelling not in spellings)


def opened(function: Abstraction, taken: Iterable[Variable] = ()) -> tuple[Variable, Term]:
    """A new variable, and the function's value at it."""
    variable = fresh(Variable(function.name, function.sort), (*function.variables, *taken))
    return variable, apply(function, variable)


def function_sort(*sorts: Term) -> Term:
    """The sort of functions from the first sorts to the last. None depends on an argument."""
    *domains, sort = sorts
    for domain in reversed(domains):
        sort = Application(FUNCTION, (Abstraction("x", domain, sort),))
    return sort


def family_sort(index: Variable, sort: Term) -> Term:
    """The sort of functions of the index whose values have a sort that may depend on it."""
    return Application(FUNCTION, (abstract(index, sort),))


def spine(term: Term) -> tuple[Term, tuple[Term, ...]]:
    """`f` and `(x, y)` for `f(x)(y)`. Any other term is its own head, and has no arguments."""
    if not term.is_a(CALL):
        return term, ()
    head, arguments = spine(term.parts[0])
    return head, (*arguments, term.parts[1])


def subterms(term: Term) -> Iterator[Term]:
    """Every part that means something on its own, inmost first, and then the term itself."""
    for part in term.parts:
        yield from subterms(part)
    if not term.reach:
        yield term


def in_dependency_order(variables: Iterable[Variable]) -> list[Variable]:
    """The variables by their spelling, but each after those that its sort mentions."""
    return sorted(variables, key=lambda each: (_height(each), each.spelling, repr(each.sort)))


def _height(variable: Variable) -> int:
    return max((1 + _height(other) for other in variable.sort.variables), default=0)
