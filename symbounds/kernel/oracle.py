"""Does a comparison of real numbers follow from others?

The prover and the enclosures decide, on the view as SymPy. A view is only faithful where its term
is defined. So the goal must be shown to be defined, and so must each fact before it is used: in
Coq `sqrt(x) >= 0` holds for every x, and tells nothing about it.
"""

from collections.abc import Iterable
from functools import lru_cache

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Answer, prove
from symbounds.core.domain import Domain
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.intervals import decide, is_whole
from symbounds.terms import real_functions, tree
from symbounds.terms.definedness import conditions_of
from symbounds.terms.sorts import sort_of
from symbounds.terms.sympy_view import View, factors, is_comparison
from symbounds.terms.tree import Number, Term

_ALWAYS_WHOLE = (
    *(tree.AS_REAL, real_functions.FLOOR, real_functions.CEILING),
    *(real_functions.FACTORIAL, real_functions.BINOMIAL, real_functions.BINOMIAL_SUM),
)
_KEEPING_WHOLE = (tree.ADD, tree.SUBTRACT, tree.NEGATE, tree.MULTIPLY, tree.POWER)


class NotShownError(UnsoundStepError):
    """A comparison that was not shown to follow. It may still be true."""


def require_follows(facts: tuple[Term, ...], goal: Term) -> None:
    """Refuse unless the goal holds wherever the facts do."""
    if (unshown := _first_unshown(facts, goal)) is not None:
        shown = plain(View().relation(unshown)) if is_comparison(unshown) else "a whole number"
        raise NotShownError(f"a step needs {shown}, which could not be proved")


@lru_cache(maxsize=2**14)
def _first_unshown(facts: tuple[Term, ...], goal: Term) -> Term | None:
    """The goal, or a condition of its being defined, if that does not follow."""
    known = _Known()
    waiting = sorted(facts, key=lambda fact: fact.size)
    while waiting:
        undefined = [fact for fact in waiting if not known.admits(fact)]
        waiting = undefined if undefined != waiting else []
    return next((c for c in (*conditions_of([goal]), goal) if not known.shows(c)), None)


class _Known:
    """Facts that are defined, and what follows from them."""

    def __init__(self) -> None:
        self._view = View()
        self._facts: set[Term] = set()
        self._relations: list[Relational] = []

    def admits(self, fact: Term) -> bool:
        """Add a fact, if it is defined by what is known so far."""
        if not all(map(self.shows, conditions_of([fact]))):
            return False
        self._facts.add(fact)
        if not fact.is_a(tree.IS_INTEGER):
            self._relations.append(self._view.relation(fact))
        return True

    def shows(self, claim: Term) -> bool:
        """Whether a claim follows. It must be known to be defined."""
        if claim in self._facts:
            return True
        if claim.is_a(tree.IS_INTEGER):
            return self._is_whole(claim.parts[0])
        if claim.is_a(tree.DIFFERENT) and claim.parts[1] == Number(0):
            parts = factors(claim.parts[0])
            if parts != [claim.parts[0]] and all(self.shows(tree.DIFFERENT(p, 0)) for p in parts):
                return True
        return self._holds(self._view.relation(claim))

    def _holds(self, relation: Relational) -> bool:
        left, right = relation.args
        if left == right:
            return relation.rel_op in ("<=", "==", ">=")
        if not relation.free_symbols:
            return decide(relation, {}) is True
        if relation in self._relations or relation.reversed in self._relations:
            return True
        if relation.rel_op != "!=":
            return bool(self._prove(relation))
        return any(
            self._holds(order(left, right, evaluate=False)) for order in (sympy.Gt, sympy.Lt)
        )

    def _prove(self, relation: Relational) -> Answer:
        atoms = self._view.terms
        conditions = _linked(relation, self._relations)
        symbols = relation.free_symbols.union(*(c.free_symbols for c in conditions))
        naturals = sorted((s for s in symbols if sort_of(atoms[s]) == tree.NATURAL), key=str)
        signs = (sympy.Ge(symbol, 0, evaluate=False) for symbol in naturals)
        whole = {s for s in symbols if s in naturals or tree.IS_INTEGER(atoms[s]) in self._facts}
        return prove(relation, Domain((*conditions, *signs), frozenset(whole)))

    def _is_whole(self, term: Term) -> bool:
        if isinstance(term, Number) or term.is_a(*_ALWAYS_WHOLE):
            return True
        if tree.IS_INTEGER(term) in self._facts:
            return True
        if not term.variables:
            return is_whole(self._view.expression(term)) is True
        if term.is_a(real_functions.REAL_POWER):
            return all(map(self._is_whole, term.parts)) and self.shows(term.parts[1] >= 0)
        reals = (part for part in term.parts if sort_of(part) == tree.REAL)
        return term.is_a(*_KEEPING_WHOLE) and all(map(self._is_whole, reals))


def _linked(relation: Relational, facts: Iterable[Relational]) -> list[Relational]:
    """The facts that share a symbol with the relation, or with another such fact."""
    symbols, facts = set(relation.free_symbols), list(facts)
    for _ in facts:
        symbols = symbols.union(*(f.free_symbols for f in facts if f.free_symbols & symbols))
    return [fact for fact in facts if fact.free_symbols & symbols]
