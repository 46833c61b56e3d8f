"""The list of inputs, in words: where each came from, and what pays for it."""

from collections.abc import Iterator

from symbounds.core.numerals import numeral
from symbounds.models import preprocessing
from symbounds.models.audit import Audit
from symbounds.models.margin_bound import MarginProblem
from symbounds.models.prior_knowledge import PriorKnowledge
from symbounds.models.report_parts import Input, Standing
from symbounds.models.scorers import RbfExpansion

_LADDER = "a union bound over powers of two lets the data choose it"
_DECLARED = "declared independent of the training data"


def classifier_inputs(audit: Audit) -> Iterator[Input]:
    yield _features(audit)
    yield from _steps(audit)
    if isinstance(audit.classifier.scorer, RbfExpansion):
        yield _gamma(audit, audit.classifier.scorer.gamma)
    yield _radius(audit)
    note = f"norm {audit.training.scorer.norm:.4g}, scaled to 1; so the value of C costs nothing"
    yield Input("weights", Standing.PAID, note)
    yield from margin_inputs(audit.training.margin_problem(audit.known))
    if audit.classifier.searched:
        note = f"the training bounds share delta among {audit.classifier.searched} settings"
        yield Input("search", Standing.PAID, note)


def margin_inputs(problem: MarginProblem) -> Iterator[Input]:
    if problem.climbs_for_bias:
        yield Input("B", Standing.PAID, f"|b|/||w|| is {problem.bias:.4g}; {_LADDER}")
    elif problem.bias is not None:
        yield Input("B", Standing.ASSUMED, f"declared as {numeral(problem.B)}")
    yield Input("rho", Standing.PAID, "the bound holds for all rho up to rho_max at once")
    if problem.rho_max is not None:
        yield Input("rho_max", Standing.ASSUMED, f"declared as {numeral(problem.rho_max)}")
    elif problem.climbs_for_top or problem.climbs_for_bias:
        yield Input("rho_max", Standing.PAID, _LADDER)
    else:
        yield Input("rho_max", Standing.FIXED, "the largest margin that the radius allows")


def choice_inputs(
    known: PriorKnowledge, test_fault: str | None, *, has_test: bool
) -> Iterator[Input]:
    if known.candidates > 1:
        note = f"every bound shares delta among {known.candidates} models"
        yield Input("candidates", Standing.PAID, note)
    if test_fault:
        yield Input("test", Standing.UNPAID, test_fault)
    elif has_test:
        yield Input("test", Standing.ASSUMED, "it played no part in training or choosing the model")


def _features(audit: Audit) -> Input:
    if audit.overwritten:
        return Input("features", Standing.UNPAID, f"{audit.overwritten}; fit on a copy of X")
    if audit.is_declared_fitted:
        return Input("features", Standing.UNPAID, "declared as computed from the training data")
    if audit.arrived_rescaled:
        note = (
            "the columns of X look rescaled by their own statistics; put the scaler in a Pipeline"
        )
        return Input("features", Standing.UNPAID, note)
    return Input(
        "features", Standing.ASSUMED, "the columns were chosen and scaled without this data"
    )


def _steps(audit: Audit) -> Iterator[Input]:
    for step in audit.classifier.steps:
        name = type(step).__name__
        if preprocessing.is_stateless(step):
            yield Input(name, Standing.FIXED, "it learns nothing from the data")
        elif not audit.fitted_steps:
            yield Input(name, Standing.ASSUMED, _DECLARED)
        else:
            cure = "; margin_raw and vc fold it into the weights" * (audit.raw is not None)
            yield Input(name, Standing.UNPAID, f"fitted to the training data{cure}")


def _gamma(audit: Audit, gamma: float) -> Input:
    if audit.gamma_is_fitted:
        note = f"{gamma:.4g}, taken from the training data; fix a number in advance"
        return Input("gamma", Standing.UNPAID, note)
    note = f"{gamma:.4g}; if it is the best of several, count them in candidates"
    return Input("gamma", Standing.ASSUMED, note)


def _radius(audit: Audit) -> Input:
    largest = f"the largest training norm is {audit.training.radius:.4g}"
    if audit.is_rbf:
        return Input("radius", Standing.FIXED, "1, since K(x, x) = 1")
    if audit.known.radius is None:
        return Input("radius", Standing.UNUSED, f"{largest}, but the trace form needs no radius")
    if audit.radius_is_fitted:
        return Input("radius", Standing.UNPAID, f"taken from the training data: {largest}")
    return Input(
        "radius", Standing.ASSUMED, f"declared as {numeral(audit.known.radius)}; {largest}"
    )
