"""The other tail, and both tails."""

from dataclasses import replace

import sympy

from symbounds.core.concepts import Role
from symbounds.core.errors import UnsoundStepError
from symbounds.core.statement import Form, Statement
from symbounds.derivation.checks import require_form, require_plain
from symbounds.derivation.rules.substitution import share
from symbounds.derivation.rules.weakening import rearrange
from symbounds.derivation.steps import Step, tidy


def estimated_pair(statement: Statement) -> tuple[sympy.Symbol, sympy.Symbol] | None:
    """A true quantity and its unbiased estimate, if the statement has both."""
    meanings = statement.meanings.items()
    pairs = (
        (true, estimate)
        for true, truth in meanings
        for estimate, use in meanings
        if truth.concept.role is Role.TRUE and use.concept.expectation == truth.concept
    )
    return next(pairs, None)


def as_gap(step: Step) -> Step:
    """Move an empirical term that stands alone in the bound to the left."""
    old = step.statement
    loose = (s for s in old.bound.args if old.bound.is_Add and s in old.meanings)
    empirical = [s for s in loose if old.meanings[s].concept.role is Role.EMPIRICAL]
    return rearrange(step, -sum(empirical, sympy.S.Zero)) if old.threshold is None else step


def other_tail(step: Step) -> Step:
    """The same bound for the deviation in the other direction."""
    step = as_gap(step)
    _require_symmetric(step.statement)
    new = replace(step.statement, left=-step.statement.left)
    return step.then("other_tail", new, "applied to the reflected variables")


def two_sided(step: Step) -> Step:
    """Both deviations at once: twice the tail, or half of delta for each side."""
    require_form(step.statement, "a two-sided bound", Form.TAIL, Form.CONFIDENCE)
    step = as_gap(step)
    _require_symmetric(step.statement)
    if step.statement.failure is not None and step.statement.failure.is_Symbol:
        step = share(step, sympy.S.Half)
    old = step.statement
    new = replace(old, left=sympy.Abs(old.left, evaluate=False))
    if old.failure is None:
        new = replace(new, bound=2 * old.bound)
    else:
        new = replace(new, failure=2 * old.failure)
    return Step(
        "two_sided", tidy(new), (step, other_tail(step)), {}, "a union bound over the two sides"
    )


def _require_symmetric(statement: Statement) -> None:
    purpose = "the other tail"
    require_form(statement, purpose, Form.TAIL, Form.COMPLEMENT, Form.CONFIDENCE)
    require_plain(statement, purpose)
    if isinstance(statement.left, sympy.Abs):
        raise UnsoundStepError(f"{statement.name} is already two-sided")
    if not _is_deviation(statement):
        raise UnsoundStepError(
            f"{statement.name} has no other tail: it does not bound the gap between a quantity and"
            " its unbiased estimate by something that is free of both"
        )
    if one_sided := [use for use in statement.hypotheses if not use.concept.symmetric]:
        name = one_sided[0].concept.name.replace("_", " ")
        raise UnsoundStepError(
            f"the other tail needs hypotheses that survive a reflection, and the hypothesis"
            f" '{name}' of {statement.name} does not; if it came from a lemma, substitute that"
            " afterwards"
        )


def _is_deviation(statement: Statement) -> bool:
    """Whether reflecting the variables negates the left side and changes nothing else."""
    turning = {s for s, use in statement.meanings.items() if use.concept.role in _TURNING}
    rest = (statement.bound, statement.threshold or sympy.S.Zero, *statement.conditions)
    if any(part.free_symbols & turning for part in rest):
        return False
    if pair := estimated_pair(statement):
        return statement.left in (pair[0] - pair[1], pair[1] - pair[0])
    # A martingale's sum is its own deviation.
    lone = statement.meanings.get(statement.left) or statement.meanings.get(-statement.left)
    return lone is not None and lone.concept.role is Role.EMPIRICAL and not lone.concept.per_member


_TURNING = {Role.TRUE, Role.EMPIRICAL, Role.EXCESS, Role.EXPECTED_GAP, Role.ERRORS}
