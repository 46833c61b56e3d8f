"""All the moves from a goal."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from symbounds.manuscript.elaboration.atoms import RANGED, Atom, Head, replaced
from symbounds.manuscript.elaboration.comparisons import Comparison
from symbounds.manuscript.justification.goals import EQUAL, Estimate, Goal, Move, estimated
from symbounds.manuscript.justification.proofs import Rule, Step
from symbounds.manuscript.justification.rules import (
    binomials,
    cases,
    citing,
    components,
    conditioning,
    convexity,
    copies,
    definitions,
    divergences,
    draws,
    norms,
    probability,
    ranges,
    risks,
    series,
    signs,
    suprema,
    tails,
    termwise,
)

_MOVES: tuple[Callable[[Goal], Iterator[Move]], ...] = (
    citing.unfoldings,
    draws.over_all_draws,
    termwise.merged,
    cases.of_an_event,
    suprema.for_every_member,
    citing.subtractions,
    norms.cauchy_schwarz,
    termwise.inverted,
    cases.of_a_kink,
    cases.of_a_base,
    cases.both_directions,
    termwise.multiplied_out,
)
_ESTIMATES: tuple[Callable[[Goal], Iterator[Estimate]], ...] = (
    citing.estimates,
    conditioning.estimates,
    probability.estimates,
    signs.estimates,
    convexity.estimates,
    convexity.products,
    convexity.weighted,
    norms.estimates,
    series.estimates,
    tails.unions,
    tails.estimates,
)
_AGAINST_THE_OTHER_SIDE: tuple[Callable[[Goal], Iterator[Estimate]], ...] = (
    suprema.members,
    copies.estimates,
    copies.fresh_points,
    definitions.estimates,
    divergences.estimates,
    risks.estimates,
    conditioning.densities,
    signs.disagreements,
    binomials.estimates,
    convexity.chords,
    components.estimates,
    termwise.counterparts,
    ranges.estimates,
    ranges.left_unsaid,
    signs.symmetries,
)
_DEEPEST = 3


def moves_from(goal: Goal) -> Iterator[Move]:
    for rule in _MOVES:
        yield from rule(goal)
    paired = (estimate for rule in _AGAINST_THE_OTHER_SIDE for estimate in rule(goal))
    yield from map(goal.using, _helpful(goal, (*paired, *_estimates(goal, 0))))


def equalities(goal: Goal) -> Iterator[Estimate]:
    """The values that the rules give the goal's parts, whichever way its sign points."""
    goal = replace(goal, claim=goal.claim._replace(sign="="))
    paired = (estimate for rule in _AGAINST_THE_OTHER_SIDE for estimate in rule(goal))
    return _helpful(goal, (*paired, *_estimates(goal, 0)))


def closed_forms(goal: Goal) -> Iterator[Estimate]:
    """The estimates for the goal's parts that do not look at the rest of it."""
    return _estimates(goal, 0)


def _helpful(goal: Goal, estimates: tuple[Estimate, ...]) -> Iterator[Estimate]:
    return (e for e in estimates if e.value != e.part and e.side in goal.wanted_sides(e.part))


def _estimates(goal: Goal, depth: int) -> Iterator[Estimate]:
    for rule in _ESTIMATES:
        yield from rule(goal)
    for binder in goal.atoms(*RANGED, Head.MEAN, Head.INTEGRAL) if depth < _DEEPEST else ():
        yield from _from_within(goal, binder, depth)


def _from_within(goal: Goal, binder: Atom, depth: int) -> Iterator[Estimate]:
    """Estimates of a binder that come from estimates of its body."""
    frame, own = goal.entering(binder)
    for side in goal.wanted_sides(binder) - {EQUAL} or {EQUAL}:
        claim = Comparison(-(side or 1) * own.body, ">=" if side else "=")
        inside = replace(goal, claim=claim, frame=frame)
        for estimate in _helpful(inside, tuple(_estimates(inside, depth + 1))):
            body = replaced(own.body, estimate.part, estimate.value)
            way = side if estimate.side else EQUAL
            why = partial(_lifted, goal, inside, own, estimate, way)
            yield Estimate(binder, own.with_body(body), way, why, estimate.cost + 0.5)


def _lifted(goal: Goal, inside: Goal, binder: Atom, estimate: Estimate, side: int) -> Step | None:
    body = replaced(binder.body, estimate.part, estimate.value)
    claim = estimated(binder.body, body, side)
    if (reason := estimate.why()) is None:
        return None
    if side == EQUAL:
        shown: Step | None = Step(
            Rule.REWRITING, claim, (reason,), part=estimate.part, value=estimate.value
        )
    else:
        reason = goal.premises.normalised(reason, inside.frame)
        shown = goal.premises.plainly(claim, inside.frame, reason)
    return shown and termwise.lifted(goal, binder, body, side, shown)
