"""Put one bound into another."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.catalog.steps.classes import SPECIAL_QUANTITIES
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import fresh, in_order
from symbounds.derivation.checks import has_free_level, require_form
from symbounds.derivation.rules.aligning import aligned, under_both
from symbounds.derivation.rules.averaging import expectation
from symbounds.derivation.rules.ceilings import discharged, is_ceiling
from symbounds.derivation.rules.parameters import (
    follows_from,
    is_compound,
    rename,
    term_in,
    with_values,
)
from symbounds.derivation.rules.weakening import neaten
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, reversed_equation, rewritten
from symbounds.derivation.tactics.closing import Spare, finished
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
    bounded = _bounded(lemma.statement)
    if is_ceiling(bounded.concept):
        met = discharged(outer, lemma, bounded.concept)
        return neaten(_finished(met, "discharge", outer, lemma, is_compound))
    for symbol, equation in _special_cases(outer, bounded.concept):
        if quantity in (None, symbol):
            return neaten(_substitute(outer, lemma, symbol, equation))
    symbol = _target(outer.statement, lemma.statement, quantity)
    if outer.statement.meanings[symbol].concept != bounded.concept:
        lemma = expectation(lemma)
    if has_free_level(outer.statement) and lemma.statement.failure in lemma.statement.fixed:
        outer, lemma = _halve_levels(outer, lemma)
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


def _halve_levels(outer: Step, lemma: Step) -> tuple[Step, Step]:
    """Give each half of the failure probability."""
    level, other = outer.statement.failure, lemma.statement.failure
    names = {level: fresh(level, lemma.statement.symbols), other: level}
    return share(outer, sympy.S.Half), share(rename(lemma, names), sympy.S.Half)


def share(step: Step, part: sympy.Expr) -> Step:
    """The statement at a part of its failure probability."""
    symbol = step.statement.failure
    assert symbol is not None
    level, smaller = step.reading.terms[symbol], part * symbol
    opened, _ = with_values(Opened.of(step), {level: term_in(step, smaller)})
    limits = (level > 0, level < 1)
    reason = f"at level {plain(smaller)}"
    return finished(
        opened.assuming(*limits),
        "specialise",
        [step],
        reason,
        spare=follows_from(limits),
        values={symbol: smaller},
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
    return _finished(failing, "substitute", outer, lemma)


def _finished(
    opened: Opened, rule: str, outer: Step, lemma: Step, spare: Spare | None = None
) -> Step:
    return finished(opened, rule, (outer, lemma), f"by {lemma.statement.title}", spare=spare)
