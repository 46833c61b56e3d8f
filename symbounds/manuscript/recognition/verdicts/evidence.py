"""What Coq must accept for a theorem's instance to give the claim as the author wrote it.

A claim may have been solved for one of its symbols before it was compared. Each such rewriting
is undone here, so that the last relation speaks of the author's own formula.
"""

from collections.abc import Iterator

import sympy
from sympy.core.relational import Relational

from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.derivation.bound import Bound
from symbounds.derivation.rules.parameters import assume, specialise
from symbounds.derivation.rules.weakening import weaken
from symbounds.intervals import substitute
from symbounds.manuscript.findings import Evidence
from symbounds.manuscript.recognition.verdicts.instance import Instance, ProvedRelation


def evidence_of(instance: Instance, proof: ProvedRelation) -> Evidence:
    relations = ((proof.relation, proof.domain), *_rewritings(instance, proof.domain))
    return Evidence(lambda: _weakened(instance, proof), (*relations, *instance.untuning))


def _rewritings(instance: Instance, domain: Domain) -> Iterator[tuple[Relational, Domain]]:
    claim, view = instance.claim, instance.binding.view
    if claim.inverse:
        expr, symbol, solution, target = map(instance.plain, claim.inverse)
        if claim.accuracy is None:
            # The author's symbol stands for the quantity that the theorem bounds.
            quantity = {instance.statement.left: symbol}
            limits = (substitute(condition, quantity) for condition in domain.conditions)
            bounded = (*limits, _at_most(sympy.S.Zero, symbol), _at_most(symbol, solution))
            yield _at_most(expr, target), domain.given(*bounded)
        else:
            # A tail was compared at the deviation that this sample size gives.
            reached = (
                instance.plain(claim.value * view.stretch) if view.is_tail else instance.theorem
            )
            accuracy = instance.plain(claim.accuracy * view.stretch)
            yield from _enough(reached, accuracy, expr, target, domain.given(_positive(symbol)))
    if view.inverse:
        failure, symbol, _, level = map(instance.plain, view.inverse)
        stated = [substitute(condition, {level: failure}) for condition in domain.conditions]
        at_level = Domain((*stated, _positive(symbol)), domain.integers)
        reached = substitute(instance.claimed, {level: failure})
        yield _at_most(reached, instance.plain(claim.value * view.stretch)), at_level


def _enough(
    bound: sympy.Expr, accuracy: sympy.Expr, least: sympy.Expr, size: sympy.Expr, domain: Domain
) -> Iterator[tuple[Relational, Domain]]:
    """That `size >= least` gives `bound <= accuracy`, in steps that are small enough for Coq."""
    if not size.is_Symbol:
        yield _at_most(bound, accuracy), domain.given(_at_most(least, size))
        return
    fewer = sympy.Symbol("fewer")
    yield _positive(least), domain
    yield _at_most(substitute(bound, {size: least}), accuracy), domain
    below = domain.given(_positive(fewer), _at_most(fewer, size))
    yield _at_most(bound, substitute(bound, {size: fewer})), below


def _positive(expr: sympy.Expr) -> Relational:
    return sympy.Gt(expr, 0, evaluate=False)


def _at_most(small: sympy.Expr, large: sympy.Expr) -> Relational:
    return sympy.Le(small, large, evaluate=False)


def _weakened(instance: Instance, proof: ProvedRelation) -> Bound:
    """The derivation carried on to the bound that was compared, as far as the rules reach."""
    values = {s: v for s, v in instance.values.items() if s in instance.statement.symbols}
    try:
        step = assume(specialise(instance.step, values), (*instance.positive, *proof.added))
        moved = substitute(instance.statement.bound - instance.side, values)
        return Bound(weaken(step, instance.claimed + moved))
    except SymboundsError:
        return Bound(instance.step)
