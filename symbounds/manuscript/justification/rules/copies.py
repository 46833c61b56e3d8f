"""A ghost sample has the law of the sample, and each pair of points may be exchanged."""

from collections.abc import Iterator
from itertools import permutations

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    in_order,
    is_a,
    mapped,
    name,
    names_in,
    parts_at,
    substituted,
    terms,
)
from symbounds.manuscript.elaboration.comparisons import Comparison
from symbounds.manuscript.justification.goals import EQUAL, Estimate, Goal, estimated
from symbounds.manuscript.justification.normal import extent_of
from symbounds.manuscript.justification.proofs import Rule, Step, guessed_step


def estimates(goal: Goal) -> Iterator[Estimate]:
    for mean in goal.atoms(Head.MEAN):
        for ghost in in_order(mean.free) if mean.parts[:2] == (0, 1) else ():
            if ghost.marks == ["prime"] and ghost.letter.lower() in letters.DATA:
                yield from _with_ghost(goal, mean, name(ghost.letter), ghost)


def fresh_points(goal: Goal) -> Iterator[Estimate]:
    """A point of the sample has the law of a fresh one, for whatever does not depend on either."""
    means = [mean for mean in goal.atoms(Head.MEAN) if mean.parts[1] == 1]
    for mean, other in permutations(means, 2):
        indexed = (a for a in all_atoms(mean.body) if a.is_a(Head.INDEX) and a.label == "_")
        points = {a: a.parts[0] for a in indexed if a.letter.lower() in letters.DATA}
        if len({each.parts[1:] for each in points}) != 1 or not _may_share_a_law(mean, other):
            continue
        rest = substituted(mean.body, dict.fromkeys(points, name("index", "@")))
        plain = [name(each.letter) for each in other.bound]
        is_alike = substituted(mean.body, points) == parts_at(other, plain)[-1]
        if is_alike and all(goal.premises.randomness.is_fixed(n, mean) for n in names_in(rest)):
            point = in_order(points)[0]
            claim = Comparison(Atom(Head.HOLDS, "copies", (point, points[point])) - 1, "=")
            guess = guessed_step(claim)
            step = Step(Rule.IDENTICAL, estimated(mean, other, EQUAL), (guess,))
            yield Estimate(mean, other, EQUAL, lambda step=step: step)  # type: ignore[misc]


def _may_share_a_law(mean: Atom, other: Atom) -> bool:
    """A mean under a law that the text names apart, as a target distribution, is another."""
    ours, theirs = (
        {each.label for each in names_in(one.parts[0]) if each.letter.lower() not in "xyzsmn"}
        for one in (mean, other)
    )
    return mean.label == other.label and (ours == theirs or ours | theirs <= {"D", "D cal"})


def _with_ghost(goal: Goal, mean: Atom, point: Atom, ghost: Atom) -> Iterator[Estimate]:
    randomness = goal.premises.randomness
    signs = in_order(filter(randomness.are_signs, mean.free))
    others = mean.free - {point, ghost, *signs}
    if len(signs) > 1 or not all(randomness.is_fixed(each, mean) for each in others):
        return
    if point not in mean.free:
        yield _as_copies(goal, mean, substituted(mean, {ghost: point}), point, ghost)
    elif signs and _is_exchangeable(goal, mean.body, signs[0], point, ghost):
        yield _as_copies(goal, mean, _with_signs(mean, signs[0], 0), point, ghost)


def _as_copies(goal: Goal, mean: Atom, value: Expr, point: Atom, ghost: Atom) -> Estimate:
    has = goal.premises.randomness.has
    is_said = has(ghost, "identical") and has(ghost, "independent") and has(point, "independent")
    claim = Comparison(Atom(Head.HOLDS, "copies", (ghost, point)) - 1, "=")
    guess = () if is_said else (guessed_step(claim),)
    step = Step(Rule.SYMMETRY, estimated(mean, value, EQUAL), guess, part=mean, value=value)
    return Estimate(mean, value, EQUAL, lambda: step, 0.7)


def _is_exchangeable(goal: Goal, body: Expr, sign: Atom, point: Atom, ghost: Atom) -> bool:
    """Whether turning one sign does the same as exchanging that point with its ghost.

    So it is where all three stand in one sum over the sample, each at the index of its term.
    """
    own = {sign, point, ghost}
    while isinstance(body, sympy.Abs) or is_a(body, Head.SUPREMUM):
        if isinstance(body, Atom) and not own.isdisjoint(names_in(body.parts[0])):
            return False
        body = body.body if isinstance(body, Atom) else body.args[0]
    varying = [[p for p in factors(term) if own & names_in(p)] for term in terms(body)]
    sums = [part for parts in varying for part in parts]
    if any(parts[1:] for parts in varying) or not all(is_a(each, Head.SUM) for each in sums):
        return False
    if len(set(map(extent_of, sums))) != 1 or not all(_is_termwise(each, own) for each in sums):
        return False
    exchanged = _with_signs(substituted(body, {point: ghost, ghost: point}), sign, -1)
    return bool(goal.normal(exchanged - body) == 0)


def _is_termwise(total: Atom, families: set[Atom]) -> bool:
    at_index = (a for a in all_atoms(total.body) if a.is_a(Head.INDEX) and a.parts[0] in families)
    members = {atom: sympy.S.One for atom in at_index if atom.parts[1:] == total.bound}
    rest = (total.parts[0], *(substituted(atom, members) for atom in atoms_in(total.body)))
    return all(families.isdisjoint(names_in(each)) for each in rest)


def _with_signs(expr: Expr, sign: Atom, turn: int) -> Expr:
    """The expression with each sign times `turn`, or with 1 in its place if that is 0."""

    def change(atom: Atom) -> Expr:
        if atom.is_a(Head.INDEX) and atom.parts[0] == sign:
            return turn * atom if turn else sympy.S.One
        is_inside = sign in atom.free and atom.parts
        return atom.with_parts(*(mapped(p, change) for p in atom.parts)) if is_inside else atom

    return mapped(expr, change)
