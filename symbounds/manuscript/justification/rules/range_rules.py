"""Bring a sum to the range of another: split off terms, shift the index, or add terms."""

from collections.abc import Iterator
from itertools import permutations

from sympy import Add, Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    INFINITY,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    limits,
    names_in,
    parts_at,
    substituted,
    with_limits,
)
from symbounds.manuscript.justification.goals import ABOVE, EQUAL, Goal, Replacement, by_convention
from symbounds.manuscript.justification.proofs import Rule

_FURTHEST = 2


def estimates(goal: Goal) -> Iterator[Replacement]:
    for one, other in permutations(goal.atoms(Head.SUM), 2):
        ours, theirs = limits(one), limits(other)
        if ours and theirs:
            yield from _between_limits(goal, one, other, ours, theirs)
        elif len(one.bound) == len(other.bound):
            own = goal.entering(one)[1]
            wider = own.with_parts(parts_at(other, own.bound)[0], own.body)
            if set(factors(wider.parts[0])) - {ANYWHERE} < set(factors(own.parts[0])):
                yield _widened(goal, one, wider)
            yield from _within(goal, own, wider)
    for one, other in permutations(goal.atoms(Head.PRODUCT), 2):
        yield from _shifted_product(goal, goal.entering(one)[1], other)
    for whole, part in permutations(goal.atoms(Head.INTEGRAL), 2):
        (first, last, body), (start, end, other) = whole.parts, parts_at(part, whole.bound)
        if body == other and first == start and INFINITY not in names_in(end):
            value = part + whole.with_parts(end, last, body)
            yield goal.lemma(Rule.CALCULUS, whole, value, EQUAL)
    for total in goal.atoms(Head.SUM):
        if (ends := limits(total)) and (count := ends[1] - ends[0] + 1) in range(4):
            value = Add(*(_term(total, ends[0] + at) for at in range(count)))
            yield goal.lemma(Rule.RANGE, total, value, EQUAL, cost=0.5)


def _within(goal: Goal, total: Atom, whole: Atom) -> Iterator[Replacement]:
    """A sum under a condition alone is guessed to run over the range of the other side's sum."""
    condition = total.parts[0]
    is_bare = all(a.is_a(Head.AT_MOST, Head.BELOW, Head.ZERO) for a in atoms_in(condition))
    is_of_terms = not set(total.bound) & {
        a for test in atoms_in(condition) for a in atoms_in(test.parts[-1] if test.parts else test)
    }
    is_range = is_a(whole.parts[0], Head.BETWEEN, Head.HOLDS)
    if is_bare and is_of_terms and is_range:
        yield by_convention(total, whole.with_body(total.body * condition), is_guess=True)


def _shifted_product(goal: Goal, whole: Atom, other: Atom) -> Iterator[Replacement]:
    """A product whose factors are the next ones of a divisor's."""
    ends, (index,) = limits(whole), whole.bound
    is_divisor = 1 / other in goal.parts and ends == limits(other)
    if ends and is_divisor and ends[1] != INFINITY and whole.body == _term(other, index + 1):
        value = other * _term(whole, ends[1]) / _term(other, ends[0])
        yield goal.lemma(Rule.RANGE, whole, value, EQUAL)


def left_unsaid(goal: Goal) -> Iterator[Replacement]:
    r"""A bare `\sum_i` is guessed to run from 1 to n, if that is the link's only range."""
    inside = [a for a in all_atoms(goal.gap) if a.is_a(Head.SUM, Head.PRODUCT)]
    said = {ends for each in inside if (ends := limits(each))}
    if len(said) != 1:
        return
    first, last = said.pop()
    if first != 1 or not is_a(last, Head.NAME) or last == INFINITY:
        return
    for holder in goal.atoms():
        bare = (a for a in all_atoms(holder) if a in inside and a.parts[0] == ANYWHERE)
        own = (a for a in bare if a.free <= holder.free and a.bound[0].letter in letters.INDICES)
        if limited := {each: with_limits(each, first, last) for each in own}:
            yield by_convention(holder, substituted(holder, limited), is_guess=True)


def _term(total: Atom, index: Expr) -> Expr:
    return parts_at(total, [index])[-1]


def _between_limits(
    goal: Goal, one: Atom, other: Atom, ours: tuple[Expr, Expr], theirs: tuple[Expr, Expr]
) -> Iterator[Replacement]:
    (first, last), (start, end) = ours, theirs
    own = goal.entering(one)[1]
    for shift in (1, -1, *[start - first] * (start - first not in (0, 1, -1))):
        body = _term(own, own.bound[0] - shift)
        is_same = goal.normal(own.with_body(body - _term(other, own.bound[0]))) == 0
        is_aligned = first + shift == start and _moved(last, shift) == end
        if is_same or (is_aligned and last != INFINITY):
            shifted = with_limits(own.with_body(body), first + shift, _moved(last, shift))
            value = _with_ends(shifted, start, end)
            yield goal.lemma(Rule.RANGE, one, shifted if value is None else value, EQUAL)
    backwards = own.with_body(_term(own, first + last - own.bound[0]))
    if ours == theirs and last != INFINITY and goal.normal(backwards) == other:
        yield goal.lemma(Rule.RANGE, one, other, EQUAL)
    if ours == theirs:
        return
    if (value := _with_ends(own, start, end)) is not None:
        yield goal.lemma(Rule.RANGE, one, value, EQUAL)
    elif first == start and end != INFINITY and _goes_on(goal, end + 1, last):
        halves = with_limits(own, first, end) + with_limits(own, end + 1, last)
        yield goal.lemma(Rule.RANGE, one, halves, EQUAL)
    if last != INFINITY or end == INFINITY:
        inside = [first - start, *[end - last] * (end != INFINITY)]
        yield _widened(goal, one, with_limits(own, start, end), *inside)


def _moved(end: Expr, shift: Expr | int) -> Expr:
    return end if end == INFINITY else end + shift


def _goes_on(goal: Goal, first: Expr, last: Expr) -> bool:
    """The author's own sum from there on shows that the point of the split lies in the range."""
    return any(limits(total) == (first, last) for total in goal.atoms(Head.SUM))


def _with_ends(total: Atom, start: Expr, end: Expr) -> Expr | None:
    """The sum between other limits, with the few terms by which the two differ."""
    first, last = limits(total) or (start, end)
    below, above = start - first, end - last
    if not all(gap.is_Integer and abs(gap) <= _FURTHEST for gap in (below, above)):
        return None
    gained = [first + at for at in range(below)] + [last - at for at in range(-above)]
    lost = [start + at for at in range(-below)] + [end - at for at in range(above)]
    terms = [_term(total, at) for at in gained] + [-_term(total, at) for at in lost]
    return with_limits(total, start, end) + Add(*terms)


def _widened(goal: Goal, total: Atom, wider: Atom, *inside: Expr) -> Replacement:
    own = goal.entering(wider)[1]
    guards = [ZeroComparison(gap, ">=") for gap in (*inside, own.body)]
    return goal.lemma(Rule.RANGE, total, wider, ABOVE, *guards, within=wider, cost=1.5)
