"""Put one bound into another."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.catalog.steps.classes import SPECIAL_QUANTITIES
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import in_order
from symbounds.derivation.refusals import has_free_level, require_form
from symbounds.derivation.rules.aligning import aligned, under_both
from symbounds.derivation.rules.averaging import expectation
from symbounds.derivation.rules.ceilings import discharged, is_ceiling
from symbounds.derivation.rules.combining import chained
from symbounds.derivation.rules.identifying import own_quantities
from symbounds.derivation.rules.level_shares import at_level, share
from symbounds.derivation.rules.parameters import (
    is_compound,
)
from symbounds.derivation.rules.weakening import neaten
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, reversed_equation, rewritten
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import (
    NotMonotoneError,
    mentions,
    with_equation,
    with_inequality,
)
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import Quantity, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement
from symbounds.terms.logic import EQUAL
from symbounds.terms.sorts import match

_LEMMA_FORMS = (Form.SURE, Form.EQUALITY, Form.CONFIDENCE)


def using(outer: Step, lemma: Step, quantity: sympy.Symbol | None = None) -> Step:
    """Replace a quantity of the outer statement by the lemma's bound on it."""
    require_form(lemma.statement, f"substituting into {outer.statement.name}", *_LEMMA_FORMS)
    if own_quantities(lemma.statement) or lemma.statement.left.free_symbols & own_quantities(
        outer.statement
    ):
        return chained(outer, lemma)
    bounded = _bounded(lemma.statement)
    if is_ceiling(bounded.concept):
        met = discharged(outer, lemma, bounded.concept)
        reason = f"by {lemma.statement.title}"
        return neaten(finished(met, "discharge", (outer, lemma), reason, spare=is_compound))
    for symbol, equation in _special_cases(outer, bounded.concept):
        if quantity in (None, symbol):
            return neaten(_substitute(outer, lemma, symbol, equation))
    symbol = _target(outer.statement, lemma.statement, quantity)
    if outer.statement.meanings[symbol].concept != bounded.concept:
        lemma = expectation(lemma)
    if has_free_level(outer.statement) and lemma.statement.failure in lemma.statement.fixed:
        lemma = at_level(lemma, outer.statement.failure)
        outer, lemma = (share(step, sympy.S.Half) for step in (outer, lemma))
    return neaten(_substitute(outer, lemma, symbol))


def _bounded(lemma: Statement) -> Use[Quantity]:
    if lemma.left not in lemma.meanings:
        raise UnsoundStepError(
            f"{lemma.name} bounds {plain(lemma.left)}, which is not one quantity"
        )
    return lemma.meanings[lemma.left]


def _special_cases(outer: Step, general: Quantity) -> Iterator[tuple[sympy.Symbol, Theorem]]:
    """Each quantity of a statement that is the general one at other arguments, and the equation."""
    for lemma in (each for each in SPECIAL_QUANTITIES if each.conclusion.parts[1].is_a(general)):
        for symbol, term in outer.reading.terms.items():
            if (values := match(lemma.conclusion.parts[0], term)) is not None:
                yield symbol, applied(lemma, values=values)


def _target(outer: Statement, lemma: Statement, quantity: sympy.Symbol | None) -> sympy.Symbol:
    """The quantity of the outer statement that the lemma stands for, if need be on average."""
    concept = _bounded(lemma).concept
    free = in_order(s for s in outer.meanings if s not in outer.given and s != outer.left)
    for kind in (concept,) if concept.per_member else (concept, concept.expectation):
        for symbol in free:
            if outer.meanings[symbol].concept == kind and quantity in (None, symbol):
                return symbol
    name = concept.name.replace("_", " ") if concept.per_member else concept.name
    if any(use.concept.expectation == concept for use in outer.meanings.values()):
        raise UnsoundStepError(
            f"{lemma.name} bounds {name}, a mean over samples, but {outer.name} needs a bound on"
            " the sample at hand"
        )
    has = ", ".join(s.name for s in outer.inputs if s in outer.meanings) or "none"
    raise UnsoundStepError(
        f"{lemma.name} bounds {name}, which is not among the quantities of {outer.name} ({has})"
    )


def _substitute(
    outer: Step, lemma: Step, symbol: sympy.Symbol, equation: Theorem | None = None
) -> Step:
    opened, target = Opened.of(outer), outer.reading.terms[symbol]
    inner = aligned(lemma, outer, equation.conclusion.parts[1] if equation else target)
    if equation:
        inner = replace(inner, claim=rewritten(inner.claim, reversed_equation(equation), [0]))
    both = under_both(opened, inner)
    fixed = (*filter(None, [opened.level]), *(t for t in opened.assumed if not opened.is_inner(t)))
    looks_at_sample = inner.likely or not opened.inner.isdisjoint(inner.claim.variables)
    if looks_at_sample and any(mentions(term, target) for term in fixed):
        raise UnsoundStepError(
            f"{opened.name} has a condition on {symbol}, or a probability, that must be known in"
            " advance"
        )
    try:
        if inner.claim.conclusion.is_a(EQUAL):
            result = with_equation(both, inner.claim)
        else:
            result = with_inequality(both, inner.claim, target, inner.right)
    except NotMonotoneError as error:
        why = f"the upper bound {inner.name} cannot replace {symbol}"
        raise UnsoundStepError(f"{why}: {error}") from None
    failing = result.joined(replace(inner, assumed=()), lambda claim, _: claim)
    reason = f"by {lemma.statement.title}"
    return finished(failing, "substitute", (outer, lemma), reason, replaced=target, by=inner.right)
