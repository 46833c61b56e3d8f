"""Carry a bound over to another range of values."""

from dataclasses import replace

import sympy

from symbounds.catalog.vocabulary.hypotheses import CONSISTENT, IN_RANGE, VARIABLE_IN_RANGE
from symbounds.core.concepts import Hypothesis, Quantity, Role, Use
from symbounds.core.errors import UnsoundStepError
from symbounds.core.statement import Statement
from symbounds.derivation.checks import require_consistent, require_plain
from symbounds.derivation.inputs import require_met
from symbounds.derivation.rules.parameters import assume, specialise
from symbounds.derivation.steps import Step
from symbounds.intervals import substitute

_SHIFTED = {Role.TRUE, Role.EMPIRICAL}
_SCALED = {Role.EXCESS, Role.EXPECTED_GAP, Role.COMPLEXITY, Role.EMPIRICAL_COMPLEXITY}


def stated_range(statement: Statement, family: str | None = None) -> Use[Hypothesis] | None:
    """The hypothesis that gives the range of a family's values."""
    ranges = (use for use in statement.hypotheses if use.concept in (IN_RANGE, VARIABLE_IN_RANGE))
    return next((use for use in ranges if family in (None, use.families[0])), None)


def rescale(step: Step, lower: sympy.Expr, upper: sympy.Expr) -> Step:
    """The bound for values in [lower, upper]."""
    old = step.statement
    use = stated_range(old)
    if use is None:
        raise UnsoundStepError(f"{old.name} assumes no range of values that could be rescaled")
    wanted = dict(zip(use.arguments, (lower, upper), strict=True))
    if all(end.is_Symbol or end == new for end, new in wanted.items()):
        return specialise(step, wanted)
    _require_scale_free(old, use, lower, upper)
    step = _rescaled(step, use, lower, upper)
    new = step.statement
    if new.threshold is not None and (old.threshold is not None and old.threshold.is_Symbol):
        step = specialise(step, {old.threshold: old.threshold**2 / new.threshold}).because("")
        step = assume(step, [c for c in old.conditions if c.free_symbols == {old.threshold}])
    return step


def _require_scale_free(old: Statement, use: Use[Hypothesis], *ends: sympy.Expr) -> None:
    require_plain(old, "rescaling")
    if rigid := [other.concept.name for other in old.hypotheses if not other.concept.scale_free]:
        raise UnsoundStepError(
            f"rescaling would change the hypothesis '{rigid[0].replace('_', ' ')}' of {old.name};"
            " if it came from a lemma, substitute that afterwards"
        )
    if (
        old.members
        and old.members.concept == CONSISTENT
        and (use.arguments[0] != 0 or ends[0] != 0)
    ):
        raise UnsoundStepError(f"{old.name} is about a loss of 0, so its range must start at 0")
    inner = old.left.args[0] if isinstance(old.left, sympy.Abs) else old.left
    moving = {s for s, u in old.meanings.items() if u.concept.role in _SHIFTED | _SCALED}
    is_linear = all(term.as_coeff_Mul()[1] in moving for term in sympy.Add.make_args(inner))
    if not is_linear or any(old.meanings[s].families != use.families for s in moving):
        raise UnsoundStepError(
            f"rescaling needs a left side that is a sum of quantities of one class, and that of"
            f" {old.name} is not"
        )
    if any(end.free_symbols & {*old.meanings, *old.uniform} for end in ends):
        raise UnsoundStepError("the range must be fixed before the sample is drawn")


def _rescaled(step: Step, use: Use[Hypothesis], lower: sympy.Expr, upper: sympy.Expr) -> Step:
    old, (bottom, top) = step.statement, use.arguments
    factor = (upper - lower) / (top - bottom)
    roles = {s: meaning.concept.role for s, meaning in old.meanings.items()}
    back = {s: bottom + (s - lower) / factor for s in roles if roles[s] in _SHIFTED}
    back |= {s: s / factor for s in roles if roles[s] in _SCALED}
    # The left side is a signed sum of quantities, so it comes back scaled and shifted.
    offset = substitute(
        old.left,
        dict.fromkeys(old.meanings, 0)
        | {s: bottom - lower / factor for s in roles if roles[s] in _SHIFTED},
    )

    def stretched(side: sympy.Expr) -> sympy.Expr:
        terms = sympy.Add.make_args(side)
        return sympy.Add(
            *(_times(factor, substitute(t, back), t in back) for t in terms),
            -_times(factor, offset, True),
        )

    def moved(meaning: Use[Quantity]) -> Use[Quantity]:
        if meaning.concept.role in _SHIFTED:
            return meaning.within(lower, upper)
        return (
            meaning.mapped(lambda end: factor * end) if meaning.concept.role in _SCALED else meaning
        )

    ordered = sympy.Lt(lower, upper, evaluate=False)
    require_met(old, [] if ordered.free_symbols else [ordered], {}, {})
    new = replace(
        old,
        bound=stretched(old.bound) if old.threshold is None else substitute(old.bound, back),
        threshold=None if old.threshold is None else stretched(old.threshold),
        meanings={symbol: moved(meaning) for symbol, meaning in old.meanings.items()},
        conditions=(
            *(substitute(c, back) for c in old.conditions),
            *[ordered] * bool(ordered.free_symbols),
        ),
        hypotheses=tuple(
            replace(h, arguments=(lower, upper)) if h == use else h for h in old.hypotheses
        ),
    )
    require_consistent(new)
    return step.then(
        "rescale", new, "rescaling the values", lower=lower, upper=upper, factor=factor
    )


def _times(factor: sympy.Expr, term: sympy.Expr, distribute: bool) -> sympy.Expr:
    parts = sympy.Add.make_args(term) if distribute else (term,)
    return sympy.Add(*(factor * part for part in parts))
