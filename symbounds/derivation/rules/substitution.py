"""Put one bound into another."""

from dataclasses import replace

import sympy

from symbounds.catalog.steps import order
from symbounds.catalog.steps.classes import CEILINGS
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import fresh, in_order
from symbounds.derivation.checks import has_free_level, require_form
from symbounds.derivation.rules.aligning import aligned, compatible
from symbounds.derivation.rules.averaging import expectation
from symbounds.derivation.rules.parameters import follows_from, rename, term_in, with_values
from symbounds.derivation.rules.weakening import neaten
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import (
    NotMonotoneError,
    mentions,
    with_equation,
    with_inequality,
)
from symbounds.statements.concepts import Quantity, Use
from symbounds.statements.setting import is_parameter
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement
from symbounds.terms.from_sympy import as_natural
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.sorts import match
from symbounds.terms.substitution import spine, substitute
from symbounds.terms.tree import AS_REAL, Term, Variable

_LEMMA_FORMS = (Form.SURE, Form.EQUALITY, Form.CONFIDENCE)


def using(outer: Step, lemma: Step, quantity: sympy.Symbol | None = None) -> Step:
    """Replace a quantity of the outer statement by the lemma's bound on it."""
    require_form(lemma.statement, f"substituting into {outer.statement.name}", *_LEMMA_FORMS)
    bounded = _bounded(lemma.statement)
    for ceiling in CEILINGS:
        if ceiling.hypotheses[0].parts[0].is_a(bounded.concept):
            return neaten(_discharge(outer, lemma, ceiling))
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


def _substitute(outer: Step, lemma: Step, symbol: sympy.Symbol) -> Step:
    opened, target = Opened.of(outer), outer.reading.terms[symbol]
    inner = aligned(lemma, outer, target)
    both = _under_both(opened, inner)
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


def _discharge(outer: Step, lemma: Step, ceiling: Citation) -> Step:
    """Meet a hypothesis such as "VC dimension at most d" with a lemma that gives the d."""
    opened, quantity = Opened.of(outer), ceiling.hypotheses[0].parts[0]
    require_form(lemma.statement, f"substituting into {opened.name}", Form.SURE, Form.EQUALITY)
    for hypothesis in opened.assumed:
        values = match(ceiling.conclusion, hypothesis)
        if values is not None and (parameter := _as_parameter(hypothesis.parts[-1], opened)):
            break
    else:
        raise UnsoundStepError(
            f"{lemma.statement.name} bounds {_bounded(lemma.statement).concept.name}, which"
            f" {opened.name} does not use"
        )
    inner = aligned(lemma, outer, substitute(quantity, values))
    claim = inner.claim
    fact = applied(order.TO_AT_MOST[EQUAL], claim) if claim.conclusion.is_a(EQUAL) else claim
    if not set(spine(parameter)[1]) >= opened.inner & inner.right.variables:
        raise UnsoundStepError(f"{opened.name} needs one {opened.shown(parameter)} for all classes")
    chosen, variables = with_values(opened, {parameter: inner.right})
    met = substitute(hypothesis, variables)
    both = _under_both(chosen.assuming(without=[met]), inner)
    proof = both.knowledge(met, applied(ceiling, fact)).prove(met)
    return _finished(both.proving(*filter(None, [proof])), "discharge", outer, lemma)


def _as_parameter(number: Term, opened: Opened) -> Term | None:
    bare = as_natural(number) if number.is_a(AS_REAL) else number
    head, _ = spine(bare)
    is_free = isinstance(head, Variable) and is_parameter(head) and head not in opened.inner
    return bare if is_free else None


def _under_both(outer: Opened, lemma: Opened) -> Opened:
    """The outer bound under the assumptions of both, and in the names of both."""
    ours, theirs = outer.presentation, lemma.presentation
    both = outer.assuming(*lemma.assumed).presented(
        name=f"{ours.name}+({theirs.name})" if "+" in theirs.name else f"{ours.name}+{theirs.name}",
        names={**theirs.names, **ours.names},
        defaults={**theirs.defaults, **ours.defaults},
    )
    needs_sample = lemma.sample_at_hand and not lemma.likely and not outer.sample_at_hand
    both = replace(both, ranging=(lemma.sample_at_hand, *both.ranging)) if needs_sample else both  # type: ignore[arg-type]
    return both.assuming(*compatible(outer, lemma))


def _finished(opened: Opened, rule: str, outer: Step, lemma: Step) -> Step:
    return finished(opened, rule, (outer, lemma), f"by {lemma.statement.title}")
