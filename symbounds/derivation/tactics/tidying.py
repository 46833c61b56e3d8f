"""Shorter spellings of a term, by the rules of a field alone.

Roots and logarithms are left whole, so a bound keeps the form that its theorem gave it, and Coq
can check each change without search.
"""

from collections.abc import Iterator
from functools import lru_cache

import sympy

from symbounds.core.powers import HeldPower
from symbounds.statements.concepts import Supposition
from symbounds.statements.view import concept_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.substitution import exchange
from symbounds.terms.sympy_view import FIELD, View
from symbounds.terms.tree import AS_REAL, WHOLE, Application, Term


def field_view() -> View:
    """A view that sees only sums, products, quotients and whole powers."""
    return View(sees=lambda term: term.is_a(*FIELD))


def collected(term: Term) -> Term:
    """A number as SymPy writes it, taking each function's value for a variable."""
    view = field_view()
    expression = view.expression(term)
    return term if expression.has(HeldPower) else term_of(expression, view.terms.__getitem__)


def times(factor: Term, term: Term) -> Term:
    """A product, with the factor multiplied into each summand."""
    view = field_view()
    summands = sympy.Add.make_args(view.expression(term))
    total = sympy.Add(*(view.expression(factor) * summand for summand in summands))
    return term_of(total, view.terms.__getitem__)


@lru_cache(maxsize=2**14)
def shortenings(term: Term) -> tuple[tuple[Term, Term], ...]:
    """The parts to replace, one after another, and what by."""
    for old, new in _shorter_parts(term, is_inner=False):
        return ((old, new), *shortenings(exchange(term, {old: new})))
    return ()


def tidied(term: Term) -> Term:
    """The term after all its shortenings."""
    for old, new in shortenings(term):
        term = exchange(term, {old: new})
    return term


def _shorter_parts(term: Term, *, is_inner: bool) -> Iterator[tuple[Term, Term]]:
    if not isinstance(term, Application) or term.is_a(WHOLE) or concept_of(term, Supposition):
        return
    if term.is_a(AS_REAL) and term.parts[0].is_a(WHOLE):
        yield term, term.parts[0].parts[0]
    is_field = term.is_a(*FIELD)
    for part in term.parts:
        yield from _shorter_parts(part, is_inner=is_field)
    if is_field and not is_inner and (shorter := _collected(term)).size < term.size:
        yield term, shorter


_collected = lru_cache(maxsize=2**14)(collected)
