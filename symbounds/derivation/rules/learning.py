"""Excess risk, and the empirical complexity in place of the expected one."""

from dataclasses import replace

import sympy

from symbounds.catalog.steps.classes import RANGE_OF_SIGNS
from symbounds.catalog.steps.learning_lemmas import EXCESS_RISKS, EXCESS_TITLE, ExcessRisk
from symbounds.catalog.steps.setting_lemmas import NEAR_EMPIRICAL
from symbounds.core.errors import UnsoundStepError
from symbounds.derivation.refusals import has_free_level, require_form, require_single
from symbounds.derivation.rules.level_shares import share
from symbounds.derivation.rules.parameters import specialise
from symbounds.derivation.rules.plugging_in import using
from symbounds.derivation.rules.symmetry import as_gap, two_sided
from symbounds.derivation.steps import Step, cite
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import with_side
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import ALL
from symbounds.statements.shape import Form
from symbounds.terms.matching import Bindings
from symbounds.terms.real_functions import ABS
from symbounds.terms.sorts import match
from symbounds.terms.substitution import apply, substitute
from symbounds.terms.tree import SUBTRACT, Term

_PURPOSE = "an excess-risk bound"


def to_empirical(step: Step) -> Step:
    """Replace the expected complexity by the empirical one, for half of delta."""
    old, opened = step.statement, Opened.of(step)
    require_form(old, "passing to the empirical complexity", Form.CONFIDENCE, Form.SURE)
    fits = ((s, match(NEAR_EMPIRICAL.left, step.reading.terms[s])) for s in old.inputs)
    symbol, values = next(((s, values) for s, values in fits if values), (None, None))
    if values is None:
        raise UnsoundStepError(f"{old.name} has no expected complexity to replace")
    (wanted,) = NEAR_EMPIRICAL.hypotheses
    ranges = (match(wanted, term, values) for term in opened.assumed)
    implied = (
        match(wanted, proof.conclusion, values)
        for proof in _implied_ranges(opened, substitute(wanted.parts[0], values))
    )
    if (found := next(filter(None, (*ranges, *implied)), None)) is None:
        raise UnsoundStepError(
            f"the empirical complexity is close to the expected one only for a class with a stated"
            f" range, and {old.name} states none; start from a theorem named ..._empirical"
        )
    lemma = cite(NEAR_EMPIRICAL.name)
    ends = {sympy.Symbol(end.name): opened.shown(found[end]) for end in wanted.parts[1:]}  # type: ignore[attr-defined, index]
    lemma = specialise(lemma, ends)
    return using(step, lemma.because("") if lemma.premises else lemma, symbol)


def _implied_ranges(opened: Opened, members: Term) -> list[Theorem]:
    values = match(RANGE_OF_SIGNS.conclusion.parts[0], members)
    return list(opened.knowledge().instances(RANGE_OF_SIGNS, values))


def excess_risk_direct(step: Step) -> Step:
    """One side for the minimiser, and Hoeffding's inequality for the best member."""
    step = as_gap(step)
    route, _ = _route(step)
    require_single(step.statement, _PURPOSE)
    if match(route.gap, Opened.of(step).left) is None:
        raise UnsoundStepError(
            f"this route needs a one-sided bound on the risk; {step.statement.name} is not one"
        )
    step = share(step, sympy.S.Half) if has_free_level(step.statement) else step
    opened, values = Opened.of(step), _route(step)[1]
    assert opened.level is not None and opened.sample is not None
    values = match(route.best.conclusion.parts[1], opened.level, values) or values
    ranges = (match(route.best.hypotheses[0], term, values) for term in opened.assumed)
    best = applied(route.best, values=next(filter(None, ranges), values))
    near = kernel.assume(apply(best.conclusion.parts[2], opened.sample))
    other = replace(opened, claim=near, likely=best)
    minimiser = kernel.assume(substitute(route.minimiser, values))
    joined = opened.joined(
        other,
        lambda _, near: applied(
            route.direct, _for_every_member(opened, values, route), near, minimiser
        ),
    )
    reason = "comparing the minimiser with a fixed member, by Hoeffding's inequality"
    return finished(_about_excess(joined, minimiser), "excess_risk", [step], reason)


def excess_risk_twice(step: Step) -> Step:
    """Twice the two-sided deviation."""
    step = step if isinstance(step.statement.left, sympy.Abs) else two_sided(step)
    route, values = _route(step)
    opened = with_side(Opened.of(step), 0, ABS(substitute(route.gap, values)))
    minimiser = kernel.assume(substitute(route.minimiser, values))
    claim = applied(route.twice, _for_every_member(opened, values, route), minimiser)
    reason = "the excess risk is at most twice the deviation"
    return finished(
        _about_excess(replace(opened, claim=claim), minimiser), "excess_risk", [step], reason
    )


def _route(step: Step) -> tuple[ExcessRisk, Bindings]:
    """The lemmas for the risk whose gap a statement bounds, in either direction."""
    old, opened = step.statement, Opened.of(step)
    require_form(old, _PURPOSE, Form.CONFIDENCE)
    gap = opened.left.parts[0] if opened.left.is_a(ABS) else opened.left
    gaps = [gap, SUBTRACT(*reversed(gap.parts))] if gap.is_a(SUBTRACT) else []
    fits = ((route, match(route.gap, each)) for route in EXCESS_RISKS for each in gaps)
    route, values = next(((route, values) for route, values in fits if values), (None, None))
    if route is None or values is None or old.members is None or old.members.concept != ALL:
        raise UnsoundStepError(
            f"{_PURPOSE} needs a bound on the gap between the risk and the empirical risk of every"
            f" member of a class; {old.name} is not one"
        )
    others = sympy.Tuple(old.bound, *old.conditions, *old.given)
    if own := [s for s in old.random(others) if old.meanings[s].concept.per_member]:
        raise UnsoundStepError(f"{_PURPOSE} needs one bound for all members, but {own[0]} varies")
    if any(values[route.member] in term.variables for term in opened.assumed):
        raise UnsoundStepError(f"{_PURPOSE} needs a class of losses with a stated range")
    return route, values


def _for_every_member(opened: Opened, values: Bindings, route: ExcessRisk) -> Theorem:
    return kernel.generalise(values[route.member], opened.claim)  # type: ignore[arg-type]


def _about_excess(opened: Opened, minimiser: Theorem) -> Opened:
    return opened.assuming(minimiser.conclusion).presented(title=EXCESS_TITLE)
