"""The other tail, and both tails."""

import sympy

from symbounds.catalog.steps import order_lemmas
from symbounds.catalog.steps.setting_lemmas import REFLECTIONS, STATED_MEANS
from symbounds.core.errors import UnsoundStepError
from symbounds.derivation.refusals import has_free_level, require_form
from symbounds.derivation.rules.constructed_settings import (
    image,
    stated_ranges,
    structural,
    with_objects,
)
from symbounds.derivation.rules.level_shares import share
from symbounds.derivation.rules.weakening import rearrange
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.closing import NotCarriedError, finished, settled
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import with_side
from symbounds.derivation.tactics.tidying import collected
from symbounds.statements.concepts import Role
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement
from symbounds.terms.sorts import match
from symbounds.terms.substitution import substitute
from symbounds.terms.sympy_view import atoms
from symbounds.terms.tree import Number, Term

_TURNING = {Role.TRUE, Role.EMPIRICAL, Role.EXCESS, Role.EXPECTED_GAP, Role.ERRORS}


def as_gap(step: Step) -> Step:
    """Move an empirical term that stands alone in the bound to the left."""
    old = step.statement
    loose = (s for s in old.bound.args if old.bound.is_Add and s in old.meanings)
    empirical = [s for s in loose if old.meanings[s].concept.role is Role.EMPIRICAL]
    return rearrange(step, -sum(empirical, sympy.S.Zero)) if old.threshold is None else step


def other_tail(step: Step) -> Step:
    """The same bound for the deviation in the other direction."""
    step = as_gap(step)
    return finished(_reflected(step), "other_tail", [step], "applied to the reflected variables")


def two_sided(step: Step) -> Step:
    """Both deviations at once: twice the tail, or half of delta for each side."""
    require_form(step.statement, "a two-sided bound", Form.TAIL, Form.COMPLEMENT, Form.CONFIDENCE)
    step = as_gap(step)
    _require_deviation(step.statement)
    if has_free_level(step.statement):
        step = share(step, sympy.S.Half)
    opened = Opened.of(step)
    both = order_lemmas.BOTH_SIDES[opened.claim.conclusion.operator]  # type: ignore[attr-defined]
    other = with_side(_reflected(step), 0, -opened.left)
    joined = opened.joined(other, lambda up, down: applied(both, up, down))
    return finished(joined, "two_sided", [step], "a union bound over the two sides")


def _reflected(step: Step) -> Opened:
    _require_deviation(step.statement)
    opened = Opened.of(step)
    try:
        reflected = settled(with_objects(opened, _reflection(opened), structural(opened)))
        return with_side(with_side(reflected, 0, collected(-opened.left)), 1, opened.right)
    except NotCarriedError as error:
        raise UnsoundStepError(
            f"the other tail needs all of {opened.name} to survive a reflection, and"
            f" {error.hypothesis} does not"
        ) from None


def _reflection(opened: Opened) -> dict[Term, Term]:
    """What to put for the objects so that the deviation changes its sign."""
    quantities = list(atoms(opened.left))
    for pattern, images in REFLECTIONS:
        for values in filter(None, (match(pattern, quantity) for quantity in quantities)):
            return {values[old]: substitute(new, values) for old, new in images.items()}
    for stated in stated_ranges(opened):
        about, lower, upper = stated.parts
        if any(about in quantity.parts for quantity in quantities):
            return {about: image(stated, -Number(1), lower + upper)}
    unranged = structural(opened)[0].operator.name.replace("_", " ")  # type: ignore[attr-defined]
    raise NotCarriedError(opened.name, f"the hypothesis '{unranged}'")


def _require_deviation(statement: Statement) -> None:
    require_form(statement, "the other tail", Form.TAIL, Form.COMPLEMENT, Form.CONFIDENCE)
    if isinstance(statement.left, sympy.Abs):
        raise UnsoundStepError(f"{statement.name} is already two-sided")
    if not _is_deviation(statement):
        raise UnsoundStepError(
            f"{statement.name} has no other tail: it does not bound the gap between a quantity and"
            " its unbiased estimate by something that is free of both"
        )


def _is_deviation(statement: Statement) -> bool:
    """Whether reflecting the variables negates the left side and changes nothing else."""
    turning = {s for s, use in statement.meanings.items() if use.concept.role in _TURNING}
    numbers = filter(None, (statement.bound, statement.threshold, statement.failure))
    rest = (*numbers, *statement.conditions, *statement.given, *statement.given.values())
    if any(part.free_symbols & turning for part in rest):
        return False
    roles = {use.concept.role: symbol for symbol, use in statement.meanings.items()}
    if roles.keys() >= {Role.TRUE, Role.EMPIRICAL}:
        true, estimate = roles[Role.TRUE], roles[Role.EMPIRICAL]
        # A stated mean is that of whichever estimate stands beside it.
        mean = statement.meanings[estimate].concept.expectation
        is_mean = statement.meanings[true].concept in (mean, *STATED_MEANS)
        return is_mean and statement.left in (true - estimate, estimate - true)
    # A martingale's sum is its own deviation.
    lone = statement.meanings.get(statement.left) or statement.meanings.get(-statement.left)
    return lone is not None and lone.concept.role is Role.EMPIRICAL and not lone.concept.per_member
