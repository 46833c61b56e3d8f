"""All the moves from a goal."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.step_atoms import RANGED, Atom, Head, replaced
from symbounds.manuscript.justification.goals import EQUAL, Goal, Move, Replacement, estimated
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.manuscript.justification.rules import (
    binomial_rules,
    case_rules,
    citing,
    component_rules,
    conditioning_rules,
    convexity_rules,
    divergence_rules,
    ghost_sample_rules,
    independence_rules,
    named_draws,
    norm_rules,
    range_rules,
    risk_rules,
    series_rules,
    sign_rules,
    supremum_rules,
    tail_rules,
    termwise_rules,
    usual_definitions,
)

_MOVES: tuple[Callable[[Goal], Iterator[Move]], ...] = (
    citing.unfoldings,
    named_draws.over_all_draws,
    termwise_rules.merged,
    case_rules.of_an_event,
    supremum_rules.for_every_member,
    citing.subtractions,
    norm_rules.cauchy_schwarz,
    termwise_rules.inverted,
    case_rules.of_a_kink,
    case_rules.of_a_base,
    case_rules.both_directions,
    termwise_rules.multiplied_out,
)
_ESTIMATES: tuple[Callable[[Goal], Iterator[Replacement]], ...] = (
    citing.estimates,
    conditioning_rules.estimates,
    independence_rules.estimates,
    sign_rules.estimates,
    convexity_rules.estimates,
    convexity_rules.products,
    convexity_rules.weighted,
    norm_rules.estimates,
    series_rules.estimates,
    tail_rules.unions,
    tail_rules.moments,
    tail_rules.estimates,
)
_AGAINST_THE_OTHER_SIDE: tuple[Callable[[Goal], Iterator[Replacement]], ...] = (
    supremum_rules.members,
    ghost_sample_rules.estimates,
    ghost_sample_rules.fresh_points,
    usual_definitions.estimates,
    divergence_rules.estimates,
    risk_rules.estimates,
    conditioning_rules.densities,
    sign_rules.disagreements,
    binomial_rules.estimates,
    convexity_rules.chords,
    norm_rules.distances,
    convexity_rules.moduli,
    convexity_rules.powers,
    component_rules.estimates,
    termwise_rules.counterparts,
    termwise_rules.equal_arguments,
    range_rules.estimates,
    range_rules.left_unsaid,
    sign_rules.symmetries,
)
_DEEPEST = 3


def moves_from(goal: Goal) -> Iterator[Move]:
    for rule in _MOVES:
        yield from rule(goal)
    paired = (estimate for rule in _AGAINST_THE_OTHER_SIDE for estimate in rule(goal))
    yield from map(goal.using, _helpful(goal, (*paired, *_estimates(goal, 0))))


def equalities(goal: Goal) -> Iterator[Replacement]:
    """The values that the rules give the goal's parts, whichever way its sign points."""
    goal = replace(goal, claim=goal.claim._replace(sign="="))
    paired = (estimate for rule in _AGAINST_THE_OTHER_SIDE for estimate in rule(goal))
    return _helpful(goal, (*paired, *_estimates(goal, 0)))


def closed_forms(goal: Goal) -> Iterator[Replacement]:
    """The estimates for the goal's parts that do not look at the rest of it."""
    return _estimates(goal, 0)


def _helpful(goal: Goal, estimates: tuple[Replacement, ...]) -> Iterator[Replacement]:
    return (e for e in estimates if e.value != e.part and e.side in goal.wanted_sides(e.part))


def _estimates(goal: Goal, depth: int) -> Iterator[Replacement]:
    for rule in _ESTIMATES:
        yield from rule(goal)
    for binder in goal.atoms(*RANGED, Head.MEAN, Head.INTEGRAL) if depth < _DEEPEST else ():
        yield from _from_within(goal, binder, depth)


def _from_within(goal: Goal, binder: Atom, depth: int) -> Iterator[Replacement]:
    """Estimates of a binder that come from estimates of its body."""
    frame, own = goal.entering(binder)
    for side in goal.wanted_sides(binder) - {EQUAL} or {EQUAL}:
        claim = ZeroComparison(-(side or 1) * own.body, ">=" if side else "=")
        inside = replace(goal, claim=claim, frame=frame)
        for estimate in _helpful(inside, tuple(_estimates(inside, depth + 1))):
            body = replaced(own.body, estimate.part, estimate.value)
            way = side if estimate.side else EQUAL
            why = partial(_lifted, goal, inside, own, estimate, way)
            yield Replacement(binder, own.with_body(body), way, why, estimate.cost + 0.5)


def _lifted(
    goal: Goal, inside: Goal, binder: Atom, estimate: Replacement, side: int
) -> LinkStep | None:
    body = replaced(binder.body, estimate.part, estimate.value)
    claim = estimated(binder.body, body, side)
    if (reason := estimate.why()) is None:
        return None
    if side == EQUAL:
        shown: LinkStep | None = LinkStep(
            Rule.REWRITING, claim, (reason,), part=estimate.part, value=estimate.value
        )
    else:
        reason = goal.premises.normalised(reason, inside.frame)
        shown = goal.premises.plainly(claim, inside.frame, reason)
    return shown and termwise_rules.lifted(goal, binder, body, side, shown)
