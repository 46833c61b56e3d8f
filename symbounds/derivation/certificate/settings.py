"""Proofs of the steps that apply their premise to other objects."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import sympy

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.concepts import Concept
from symbounds.derivation.certificate.replay import from_facts
from symbounds.derivation.certificate.script import Fact, Goal
from symbounds.derivation.rules.rescaling import stated_range
from symbounds.derivation.steps import Step

_SAME_LAW = {"laws": "(fun _ => «D»)"}
# For each special case: the concept whose use names the new objects, and the old ones by kind.
_CASES: dict[str, tuple[Concept, dict[str, str]]] = {
    "sum_to_mean": (
        h.VARIABLE_IN_RANGE,
        {**_SAME_LAW, "terms": "(fun _ => «F_variable»)", "widths": "(fun _ => «b» - «a»)"},
    ),
    "to_sum": (
        h.TERMS_IN_RANGES,
        {"function": "(indexed_total «F_terms»)", "widths": "«F_widths»"},
    ),
    "to_largest_gap": (
        h.IN_RANGE,
        {
            **_SAME_LAW,
            "function": "(largest_deviation «D» «F» «m»)",
            "widths": "(fun _ => («b» - «a») / INR «m»)",
        },
    ),
    "to_zero_one": (h.BINARY, {"index": "«F_index»", "class": "(error_class «y» «F»)"}),
    "to_ramp": (q.RAMP_LOSS, {"index": "«F_index»", "class": "(ramp_class «y» «rho» «F»)"}),
    "to_binary": (h.BINARY, {"index": "«F_index»", "class": "«F»"}),
}
CASE_RULES = tuple(_CASES)
_NEGATED = {
    "terms": "(fun k z => - «F_terms» k z)",
    "function": "(fun s => - «F_function» s)",
    "differences": "(fun k past z => - «F_differences» k past z)",
}


def special_case(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    fact, (concept, templates) = facts[0], _CASES[step.rule]
    use = next(use for use in step.statement.uses if use.concept == concept)
    binders = (binder for binder in fact.claim.outer.binders if binder.kind in templates)
    objects = {(b.family, b.kind): goal.scope.fill(templates[b.kind], use) for b in binders}
    values = {s: v for s, v in step.arguments["quantities"].items() if s in fact.statement.fixed}
    fact = replace(fact, values=values, objects=objects, reading=f"read {fact.name}.")
    mean = f"scale {fact.name} (/ {goal.real(step.statement.size)})." * (step.rule == "sum_to_mean")
    return from_facts(goal, [fact], f"read_bounds {fact.name}.", mean, f"conclude {fact.name}.")


def drop_labels(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    return from_facts(goal, [replace(facts[0], reading=f"drop_labels {facts[0].name}.")])


def other_tail(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    """Flip the labels of a classifier; reflect anything else within its range, or about 0."""
    fact, statement = facts[0], step.statement
    use = next(use for symbol, use in statement.meanings.items() if statement.left.has(symbol))
    if use.concept in (q.ERROR, q.EMP_ERROR):
        objects = {("", "y"): "(fun z => - y z)"}
    else:
        family, stated = use.families[0], stated_range(statement, use.families[0])
        middle = sum(stated.arguments) if stated else sympy.S.Zero
        kinds = {binder.kind for binder in fact.claim.outer.binders if binder.family == family}
        objects = {
            (family, kind): goal.scope.fill(_NEGATED[kind], use) for kind in kinds & {*_NEGATED}
        }
        objects |= _affine(goal, fact, family, sympy.S.NegativeOne, middle)
    return from_facts(goal, [replace(fact, objects=objects, reading=f"read {fact.name}.")])


def rescale(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    """Map the new range onto the old one, and scale the claim back."""
    fact, factor = facts[0], step.arguments["factor"]
    old = stated_range(fact.statement)
    assert old is not None
    offset = old.arguments[0] - step.arguments["lower"] / factor
    objects = _affine(goal, fact, old.families[0], 1 / factor, offset)
    fact = replace(fact, objects=objects, reading=f"read {fact.name}.")
    return from_facts(goal, [fact], f"scale {fact.name} {goal.real(factor)}. conclude {fact.name}.")


def _affine(
    goal: Goal, fact: Fact, family: str, slope: sympy.Expr, offset: sympy.Expr
) -> dict[tuple[str, str], str]:
    maps = {"variable": "affine", "class": "affine_members"}
    line = f"{goal.real(slope)} {goal.real(offset)}"
    kinds = (b.kind for b in fact.claim.outer.binders if b.family == family and b.kind in maps)
    return {(family, k): f"({maps[k]} {line} {goal.scope.object(family, k)})" for k in kinds}
