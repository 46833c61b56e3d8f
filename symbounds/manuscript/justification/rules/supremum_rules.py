"""A supremum is the least upper bound of its members. A sum of nonnegative terms is above each."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison, conditions
from symbounds.manuscript.elaboration.events import is_a_cover
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.elaboration.randomness import ANY_MEAN
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_event,
    names_in,
    opened,
    parts_at,
    replaced,
    terms,
)
from symbounds.manuscript.justification.atom_matching import proposals
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import (
    ABOVE,
    BELOW,
    Goal,
    Move,
    Replacement,
    estimated,
)
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every, guessed_step

_MOST_MEMBERS = 4


def for_every_member(goal: Goal) -> Iterator[Move]:
    """What is continuous in a supremum, and holds at each member, holds at the supremum."""
    is_continuous = not goal.gap.has(sympy.floor, sympy.ceiling)
    for supremum in goal.atoms(Head.SUPREMUM):
        is_attained = goal.premises.normal(goal.frame).is_attained(supremum) or is_event(supremum)
        is_closed = is_attained or (is_continuous and goal.sign != ">")
        moduli = (part for part in goal.parts if isinstance(part, sympy.Abs))
        is_kinked = any(each.args[0].is_Add and each.has(supremum) for each in moduli)
        if is_closed and ABOVE in goal.wanted_sides(supremum) and not is_kinked:
            frame, own = goal.entering(supremum)
            claim = ZeroComparison(replaced(goal.gap, supremum, own.body), goal.sign)
            yield Move(
                claim, frame, partial(_at_every_member, goal, frame, own), -2.5
            )  # it loses nothing


def _at_every_member(goal: Goal, frame: Frame, supremum: Atom, shown: LinkStep) -> LinkStep:
    rule = Rule.EVENTS if is_event(supremum) else Rule.LEAST_BOUND
    step = LinkStep(rule, goal.claim, (shown,), part=supremum)
    return goal.discharged(step, frame, supremum.bound)


def members(goal: Goal) -> Iterator[Replacement]:
    """A member is chosen only once all the variables that it may depend on are at hand."""
    if goal.frame.variables and any(True for _ in for_every_member(goal)):
        return
    for binder in goal.atoms(Head.SUPREMUM, Head.SUM):
        if BELOW in goal.wanted_sides(binder):
            chosen = list(dict.fromkeys(_candidates(goal, binder)))[:_MOST_MEMBERS]
            for values in chosen:
                value = parts_at(binder, values)[-1]
                yield Replacement(binder, value, BELOW, partial(_is_member, goal, binder, values))
            if len(chosen) == 2 and binder.is_a(Head.SUPREMUM) and goal.gap.coeff(binder) == 2:
                value = sum(parts_at(binder, values)[-1] for values in chosen) / 2
                yield Replacement(binder, value, BELOW, partial(_are_members, goal, binder, chosen))


def _are_members(goal: Goal, binder: Atom, chosen: list[tuple[Expr, ...]]) -> LinkStep | None:
    """Twice a supremum is above the sum of two of its members."""
    shown = every(_is_member(goal, binder, values) for values in chosen)
    if shown is None:
        return None
    return LinkStep(
        Rule.ARITHMETIC, ZeroComparison(sum(s.claim.gap for s in shown) / 2, ">="), shown
    )


def _candidates(goal: Goal, binder: Atom) -> Iterator[tuple[Expr, ...]]:
    """The variables at hand, and the values that make the body look like the rest of the goal."""
    rest = replaced(goal.gap, binder, sympy.S.One)
    at_hand = [variable for variable in goal.frame.variables[::-1] if variable in names_in(rest)]
    yield from permutations(at_hand, len(binder.bound))
    own = opened(binder, names_in(goal.gap).union(goal.frame.variables))
    variables = frozenset(own.bound)
    if len(variables) == 1 and (best := _stationary(own.body, own.bound[0])) is not None:
        yield (best,)
    patterns = [atom for atom in all_atoms(own.body) if atom.parts and variables <= atom.free]
    for pattern in patterns[:3]:
        for target in (atom for atom in all_atoms(rest) if atom.free <= names_in(rest)):
            for values in proposals(pattern, target, variables):
                if values.keys() == variables:
                    yield tuple(values[variable] for variable in own.bound)
    if len(variables) == 1 and own.bound[0] in atoms_in(own.body):
        same = [atom for atom in names_in(rest) if atom.letter == own.bound[0].letter]
        yield from ((atom,) for atom in sorted(same, key=lambda atom: atom.name))


def _stationary(body: Expr, variable: Atom) -> Expr | None:
    """Where `a x^2 + b x` or `a x + b/x` is least or greatest. It may stand in an exponent."""
    varying = [term for term in terms(body) if variable in names_in(term)]
    own = [p for p in factors(varying[0]) if variable in names_in(p)] if len(varying) == 1 else []
    if len(own) == 1 and isinstance(own[0], sympy.exp):
        return _stationary(own[0].args[0], variable)
    scales: dict[Expr, Expr] = {}
    for term in varying:
        scale, exponent = term.as_coeff_exponent(variable)
        if variable in names_in(scale):
            return None
        scales[exponent] = scales.get(exponent, 0) + scale
    if scales.keys() == {1, 2}:
        return -scales[1] / (2 * scales[2])
    return sympy.sqrt(scales[-1] / scales[1]) if scales.keys() == {1, -1} else None


def _is_member(goal: Goal, binder: Atom, values: tuple[Expr, ...]) -> LinkStep | None:
    extent, value = parts_at(binder, values)
    needed = [each for each in conditions(extent) if names_in(each.gap) or each.truth is False]
    indices = (part.parts[0] for part in factors(extent) if is_a(part, Head.BETWEEN))
    if not all(_is_whole(goal, index) for index in indices):
        return None
    shown = every(_in_range(goal, each, value) for each in needed)
    if shown is None:
        return None
    claim, chosen = estimated(binder, value, BELOW), tuple(zip(binder.bound, values, strict=True))
    if binder.is_a(Head.SUPREMUM):
        return LinkStep(Rule.MEMBER, claim, shown, values=chosen, part=binder, value=value)
    frame, own = goal.entering(binder)
    sign = goal.premises.plainly(ZeroComparison(own.body, ">="), frame)
    rule = Rule.UNION if is_event(own.body) else Rule.MEMBER
    step = sign and LinkStep(rule, claim, (*shown, sign), values=chosen, part=binder, value=value)
    return step and goal.discharged(step, frame, own.bound)


def _is_whole(goal: Goal, index: Expr) -> bool:
    at_hand = names_in(index).intersection(goal.frame.variables)
    return at_hand <= goal.frame.whole and (isinstance(index, Atom) or bool(index.is_Integer))


def _in_range(goal: Goal, claim: ZeroComparison, value: Expr) -> LinkStep | None:
    """A member that the text names is guessed to lie in a set of which nothing is known."""
    shown = goal.premises.guard(claim, goal.frame)
    if shown and shown.fact and shown.fact.status is Status.STANDING and claim.sign == "=":
        # A member chosen at one outcome need not lie in a random set at the others.
        element, collection = atoms_in(claim.gap)[0].parts
        if _is_from_elsewhere(goal, element, atoms_in(claim.gap)[0]):
            return None
        is_chosen = goal.frame.is_pointwise and element in goal.frame.variables
        randomness = goal.premises.randomness
        if is_chosen and (randomness.varies(collection) or randomness.is_fixed(value, ANY_MEAN)):
            return None
        return guessed_step(claim)
    return shown


def _is_from_elsewhere(goal: Goal, element: Expr, membership: Atom) -> bool:
    """Whether it runs over another range, all of which a guess would put into this set."""
    if element not in goal.frame.variables:
        return False
    is_limited = any(element in names_in(each.gap) for each in goal.frame.supposed)
    return is_limited or is_a_cover(membership.body)
