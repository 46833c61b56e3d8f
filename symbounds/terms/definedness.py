"""Where a formula is defined. Every answer here is read off the operators' records."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import sympy
from sympy.core.relational import Relational

from symbounds.core.sympy_binders import BINDERS
from symbounds.terms.real_functions import LOG, SQRT
from symbounds.terms.substitution import substitute
from symbounds.terms.sympy_view import RELATIONS, View, is_arithmetic
from symbounds.terms.tree import DIVIDE, IS_INTEGER, NATURAL, Application, Operator, Term


def conditions_of(terms: Iterable[Term], *, inside_atoms: bool = False) -> list[Term]:
    """What must hold for the terms to have their usual values, inmost first.

    Coq gives `1/0` and `sqrt(-1)` a value and SymPy cancels `x/x`, so the two agree only there.
    """
    return list(dict.fromkeys(c for term in terms for c in _conditions(term, inside_atoms)))


@lru_cache(maxsize=2**14)
def _conditions(term: Term, inside_atoms: bool) -> tuple[Term, ...]:
    if not (inside_atoms or is_arithmetic(term) or term.is_a(*RELATIONS, IS_INTEGER)):
        return ()
    needed = [condition for part in term.parts for condition in _conditions(part, inside_atoms)]
    if isinstance(term, Application) and term.operator.domain and not term.reach:
        values = dict(zip(term.operator.parameters, term.arguments, strict=True))
        needed += (substitute(condition, values) for condition in term.operator.domain)
    return tuple(dict.fromkeys(needed))


class Requirements(NamedTuple):
    """An operator's domain in SymPy: relations between its `symbols`, of which some are `whole`."""

    symbols: tuple[sympy.Symbol, ...]
    whole: tuple[sympy.Symbol, ...]
    relations: tuple[Relational, ...]


@cache
def requirements(operator: Operator) -> Requirements:
    """What an operator asks of its arguments."""
    view = View()
    symbols = tuple(map(view.symbol, operator.parameters))
    naturals = [p for p in operator.parameters if p.sort == NATURAL]
    whole = [*naturals, *(c.parts[0] for c in operator.domain if c.is_a(IS_INTEGER))]
    comparisons = [c for c in operator.domain if not c.is_a(IS_INTEGER)]
    relations = map(view.relation, [*(p >= 0 for p in naturals), *comparisons])
    return Requirements(symbols, tuple(map(view.symbol, whole)), tuple(relations))


@lru_cache(maxsize=4096)
def definedness(expr: sympy.Basic) -> tuple[Relational, ...]:
    """What the roots, logarithms and divisors of a SymPy expression need, inmost first."""
    needed = (c for node in _outside_binders(expr) for c in _needed_by(node))
    return tuple(dict.fromkeys(condition for condition in needed if condition.free_symbols))


def _outside_binders(node: sympy.Basic) -> Iterator[sympy.Basic]:
    for part in () if isinstance(node, BINDERS) else node.args:
        yield from _outside_binders(part)
    yield node


def _needed_by(node: sympy.Basic) -> Iterator[Relational]:
    if isinstance(node, sympy.log):
        yield from _at(LOG, node.args[0])
    elif node.is_Pow and node.exp.is_Rational:
        if not node.exp.is_Integer:
            # A root in a divisor needs what a logarithm does.
            yield from _at(LOG if node.exp.p < 0 else SQRT, node.base)
        elif node.exp.p < 0:
            yield from _at(DIVIDE, sympy.S.One, node.base)


def _at(operator: Operator, *arguments: sympy.Expr) -> Iterator[Relational]:
    symbols, _, relations = requirements(operator)
    values = dict(zip(symbols, arguments, strict=True))
    for relation in relations:
        yield relation.func(*(side.xreplace(values) for side in relation.args), evaluate=False)
