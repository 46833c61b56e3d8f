"""Split a goal in two: by an event, by the branch of a modulus, or into two inequalities."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    EVENTS,
    Head,
    atoms_in,
    replaced,
    terms,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import Goal, Move
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every, guessed_step

MOST_EVENTS = 5


def of_an_event(goal: Goal) -> Iterator[Move]:
    """An indicator is 1 or 0. This one move stands for the whole split, which `finish` makes."""
    events = goal.atoms(*EVENTS)
    if 0 < len(events) <= MOST_EVENTS:
        has_binders = any(atom.is_a(Head.SUPREMUM, Head.SUM) for atom in goal.atoms())
        finish = partial(_split, goal, goal.claim, goal.frame)
        yield Move(
            ZeroComparison(sympy.S.Zero, "="), goal.frame, lambda _: finish(), 1 + 3 * has_binders
        )


def _split(goal: Goal, claim: ZeroComparison, frame: Frame) -> LinkStep | None:
    events = [atom for atom in atoms_in(claim.gap) if atom.is_a(*EVENTS)]
    if not events:
        is_plain = not any(atom.is_a(Head.SUPREMUM, Head.SUM) for atom in atoms_in(claim.gap))
        is_plain = is_plain and claim.truth is not None
        return goal.premises.plainly(claim, frame) if is_plain else goal.search(claim, frame)
    event = min(events, key=lambda atom: (len(atom.name), atom.name))
    branches = []
    for value in (sympy.S.One, sympy.S.Zero):
        own = ZeroComparison(replaced(claim.gap, event, value), claim.sign)
        holds = comparison_of(event) or ZeroComparison(event - 1, "=")
        case = (
            holds
            if value
            else holds.negation
            if comparison_of(event)
            else ZeroComparison(event, "=")
        )
        shown = None if own.truth is False else _split(goal, own, frame.given(case))
        if shown := shown or _excluded(goal, case, frame):
            branches.append(LinkStep(Rule.CASES, own, (shown,), supposed=(case,)))
        else:
            return None
    return LinkStep(Rule.CASES, claim, tuple(branches), part=event)


def _excluded(goal: Goal, case: ZeroComparison, frame: Frame) -> LinkStep | None:
    """That a case cannot arise."""
    if shown := goal.premises.plainly(case.negation, frame):
        return shown
    for other in frame.supposed[len(goal.frame.supposed) :]:
        rest = replace(frame, supposed=tuple(each for each in frame.supposed if each != other))
        if other.sign != "=" and (shown := goal.premises.plainly(other.negation, rest.given(case))):
            return shown
    is_deep = any(a.bound for each in (case, *frame.supposed) for a in atoms_in(each.gap))
    return goal.search(case.negation, frame) if is_deep and case.sign in (">", ">=") else None


def of_a_kink(goal: Goal) -> Iterator[Move]:
    """A modulus or a maximum is one of its branches. The prover knows so, but sees no binders."""
    for part in goal.parts if goal.sign != "=" else ():
        branches = _branches(part)
        is_hidden = any(a.is_a(*BINDERS, Head.INNER, Head.NORM) for a in atoms_in(part))
        if branches and (is_hidden or goal.atoms(Head.SUPREMUM)):
            claims = [
                ZeroComparison(replaced(goal.gap, part, each), goal.sign) for each in branches
            ]
            if goal.wanted_sides(part) >= {-1 if isinstance(part, sympy.Min) else 1}:
                yield Move(claims[0], goal.frame, partial(_with_others, goal, claims[1], part), -1)


def _branches(part: Expr) -> tuple[Expr, ...]:
    if isinstance(part, sympy.Abs):
        return part.args[0], -part.args[0]
    return part.args if isinstance(part, (sympy.Min, sympy.Max)) and len(part.args) == 2 else ()


def _with_others(
    goal: Goal, other: ZeroComparison, part: Expr | None, first: LinkStep
) -> LinkStep | None:
    second = goal.search(other, goal.frame)
    rule = Rule.ARITHMETIC if part is None else Rule.CASES
    return second and LinkStep(rule, goal.claim, (first, second), part=part)


def of_a_base(goal: Goal) -> Iterator[Move]:
    """The prover raises only a positive base to an unknown power. One that may be 0 is a case."""
    for part in goal.parts:
        if part.is_Pow and not part.exp.is_number and atoms_in(part.base):
            positive = ZeroComparison(part.base, ">")
            if not goal.premises.plainly(positive, goal.frame):
                frame = goal.frame.given(positive)
                yield Move(goal.claim, frame, partial(_with_zero_base, goal, part), 0.5)


def _with_zero_base(goal: Goal, raised: Expr, positive: LinkStep) -> LinkStep | None:
    base, exponent = raised.args
    zero = ZeroComparison(replaced(goal.gap, raised, sympy.S.Zero), goal.sign)
    needed = ZeroComparison(base, ">="), ZeroComparison(exponent, ">")
    signs = every(shown_or_guessed(goal, each, 1 in terms(base)) for each in needed)
    shown = signs and goal.search(zero, goal.frame.given(ZeroComparison(-base, ">=")))
    if not (signs and shown):
        return None
    cases = ((positive, ZeroComparison(base, ">")), (shown, ZeroComparison(-base, ">=")))
    branches = (LinkStep(Rule.CASES, step.claim, (step,), supposed=(case,)) for step, case in cases)
    return LinkStep(Rule.CASES, goal.claim, (*branches, *signs), part=raised)


def shown_or_guessed(goal: Goal, claim: ZeroComparison, is_a_chance: bool) -> LinkStep | None:
    """What looks like the chance of a run of misses, `(1 - p)^k`, is guessed to be one."""
    if (shown := goal.premises.guard(claim, goal.frame)) or not is_a_chance:
        return shown
    said = (fact.claim.gap for fact in goal.premises.facts if fact.places)
    is_free = all(set(atoms_in(gap)) != set(atoms_in(claim.gap)) for gap in said)
    if not is_free or goal.search(claim.negation, goal.frame):
        return None
    return guessed_step(claim)


def both_directions(goal: Goal) -> Iterator[Move]:
    if goal.sign == "=" and goal.atoms(Head.SUPREMUM):
        finish = partial(_with_others, goal, ZeroComparison(-goal.gap, ">="), None)
        yield Move(ZeroComparison(goal.gap, ">="), goal.frame, finish, 2)
