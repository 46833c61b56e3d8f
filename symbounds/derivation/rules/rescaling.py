"""Carry a bound over to another range of values."""

import sympy

from symbounds.core.errors import SymboundsError, UnsoundStepError
from symbounds.derivation.refusals import require_ungiven
from symbounds.derivation.rules.constructed_settings import (
    image,
    stated_ranges,
    structural,
    with_objects,
)
from symbounds.derivation.rules.parameters import assume, specialise, term_in
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.closing import NotCarriedError, finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import moved_by, scaled_by, with_side
from symbounds.derivation.tactics.tidying import collected
from symbounds.statements.view import concept_of
from symbounds.terms.real_functions import ABS
from symbounds.terms.sympy_view import atoms
from symbounds.terms.tree import Term


def rescale(step: Step, lower: sympy.Expr, upper: sympy.Expr) -> Step:
    """The bound for values in [lower, upper]."""
    old, opened = step.statement, Opened.of(step)
    stated = next(stated_ranges(opened), None)
    if stated is None:
        raise UnsoundStepError(f"{old.name} assumes no range of values that could be rescaled")
    bottom, top = map(opened.shown, stated.parts[1:])
    wanted = {bottom: lower, top: upper}
    if all(end.is_Symbol or end == new for end, new in wanted.items()):
        return specialise(step, wanted)
    require_ungiven(old, "rescaling")
    ends = term_in(step, lower), term_in(step, upper)
    if any(opened.is_inner(end) or any(map(concept_of, atoms(end))) for end in ends):
        raise UnsoundStepError("the range must be fixed before the sample is drawn")
    try:
        step = finished(_rescaled(opened, stated, *ends), "rescale", [step], "rescaling the values")
    except NotCarriedError as error:
        if _can_stretch(step, stated, ends[1]):
            raise UnsoundStepError(
                f"{old.name} allows its values to be scaled but not shifted, so its range must"
                f" start at {bottom}"
            ) from None
        raise UnsoundStepError(
            f"rescaling needs all of {old.name} to hold of the rescaled values, and"
            f" {error.hypothesis} does not"
        ) from None
    new, deviation = step.statement.threshold, old.threshold
    if new is None or deviation is None:
        return step
    if deviation in old.fixed and not (new / deviation).has(deviation):
        step = specialise(step, {deviation: deviation**2 / new}).because("")
        step = assume(step, [c for c in old.conditions if c.free_symbols == {deviation}])
    return step


def _can_stretch(step: Step, stated: Term, upper: Term) -> bool:
    try:
        finished(_rescaled(Opened.of(step), stated, stated.parts[1], upper), "rescale", [step])
    except SymboundsError:
        return False
    return True


def _rescaled(opened: Opened, stated: Term, lower: Term, upper: Term) -> Opened:
    """Map the new range onto the old one, and scale the claim back."""
    about, bottom, top = stated.parts
    factor = collected((upper - lower) / (top - bottom))
    mapped = image(stated, collected(1 / factor), collected(bottom - lower / factor))
    new_range = stated.operator(about, lower, upper)  # type: ignore[attr-defined]
    hypotheses = [new_range if term == stated else term for term in structural(opened)]
    ordered = opened.assuming(upper > lower if not lower.variables else lower < upper)
    scaled = scaled_by(with_objects(ordered, {about: mapped}, hypotheses), factor)
    if not opened.left.is_a(ABS):
        shift = collected(opened.left - scaled.left)
        if any(map(concept_of, atoms(shift))):
            raise UnsoundStepError(
                f"rescaling needs a left side that is a sum of quantities of one class, and that of"
                f" {opened.name} is not"
            )
        scaled = moved_by(scaled, shift)
    return with_side(scaled, 0, opened.left)
