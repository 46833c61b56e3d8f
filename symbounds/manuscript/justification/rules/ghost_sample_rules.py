"""A ghost sample has the law of the sample, and each pair of points may be exchanged."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import permutations

import sympy
from sympy import Add, Expr, Mul

from symbounds.intervals.exact_substitution import build
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, holding
from symbounds.manuscript.elaboration.randomness import ANY_MEAN, covers, drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    ANY_POINT,
    ANYWHERE,
    Atom,
    Head,
    all_atoms,
    as_written,
    atoms_in,
    factors,
    in_order,
    is_a,
    limits,
    name,
    names_in,
    parts_at,
    rebuilt,
    substituted,
    terms,
)
from symbounds.manuscript.justification.goals import (
    BELOW,
    EQUAL,
    Goal,
    Replacement,
)
from symbounds.manuscript.justification.linear_form import extent_of
from symbounds.manuscript.justification.proofs import Rule
from symbounds.manuscript.justification.rules.risk_rules import is_empirical_risk, is_true_risk

Ghosts = dict[Atom, Atom]
"""The name of the sample, or of its points, for each name of the ghost sample."""


def estimates(goal: Goal) -> Iterator[Replacement]:
    ghosts, randomness = _ghosts_in(goal), goal.premises.randomness
    # One proof may use S' first for a neighbour of S, and then for a sample to average over.
    is_averaged = goal.atoms(Head.MEAN) and any("prime" in each.marks for each in randomness.drawn)
    if not is_averaged and any(randomness.has(each, "neighbour") for each in ghosts):
        yield from _of_neighbours(goal, ghosts)
    else:
        for mean in goal.atoms(Head.MEAN) if ghosts else ():
            if mean.parts[:2] == (0, 1):
                yield from _with_ghost(goal, mean, ghosts)


def _ghosts_in(goal: Goal) -> Ghosts:
    names = in_order(names_in(goal.gap))
    drawn = (each for each in names if each.letter.lower() in letters.DATA or each.letter == "S")
    found = {each: name(each.letter) for each in drawn if each.marks == ["prime"]}
    is_copy = goal.premises.randomness.has(name("Y"), "copy") and {name("X"), name("Y")} <= {*names}
    return found or ({name("Y"): name("X")} if is_copy else {})


def _of_neighbours(goal: Goal, ghosts: Ghosts) -> Iterator[Replacement]:
    """A sum over a sample that differs from the other in the one point which the goal names."""
    named = (a for atom in goal.atoms() if not atom.bound for a in all_atoms(atom))
    places = {a.body for a in named if a.is_a(Head.INDEX) and a.parts[0] in ghosts}
    for total in goal.atoms(Head.SUM) if len(places) == 1 else ():
        own, (place,) = goal.entering(total)[1], places
        is_whole = own.parts[0] == ANYWHERE
        if (ends := limits(own)) and ends[0] == 1:
            is_whole = not goal.premises.plainly(ZeroComparison(place - ends[1], ">"), goal.frame)
        if is_whole and not own.free.isdisjoint(ghosts) and _is_termwise(own, {*ghosts}):
            other = substituted(own, ghosts)
            value = other - parts_at(other, [place])[-1] + parts_at(own, [place])[-1]
            yield goal.guessing(Rule.NEIGHBOURS, total, value, EQUAL, holding("neighbours", place))


def fresh_points(goal: Goal) -> Iterator[Replacement]:
    """A point of the sample has the law of a fresh one, for whatever does not depend on either."""
    means = [mean for mean in goal.atoms(Head.MEAN) if mean.parts[1] == 1]
    for mean, other in permutations(means, 2):
        indexed = (a for a in all_atoms(mean.body) if a.is_a(Head.INDEX) and a.label == "_")
        points = {a: a.parts[0] for a in indexed if a.letter.lower() in letters.DATA}
        if len({each.parts[1:] for each in points}) != 1 or not _may_share_a_law(mean, other):
            continue
        rest = substituted(mean.body, dict.fromkeys(points, name("index", "@")))
        plain = parts_at(other, [name(each.letter) for each in other.bound])[-1]
        is_alike = plain in _at_a_fresh_point(mean.body, points)
        if is_alike and all(goal.premises.randomness.is_fixed(n, mean) for n in names_in(rest)):
            point = in_order(points)[0]
            guess = holding("copies", point, name(point.letter))
            yield goal.guessing(Rule.IDENTICAL, mean, other, EQUAL, guess)


def _at_a_fresh_point(term: Expr, points: Iterable[Atom]) -> Iterator[Expr]:
    """The ways to write `g(z'_i)` at a point of no sample: `g(z')`, `g(z)` and just `g`."""
    points = list(points)
    yield substituted(term, {each: each.parts[0] for each in points})
    yield substituted(term, {each: name(each.letter) for each in points})
    if is_a(term, Head.CALL) and {*term.parts[1:]} == {*points}:
        yield Atom(Head.CALL, "", (term.parts[0], ANY_POINT))


def _may_share_a_law(mean: Atom, other: Atom) -> bool:
    """A mean under a law that the text names apart, as a target distribution, is another."""
    ours, theirs = (
        {each.label for each in names_in(one.parts[0]) if each.letter.lower() not in "xyzsmn"}
        for one in (mean, other)
    )
    return mean.label == other.label and (ours == theirs or ours | theirs <= {"D", "D cal"})


def _with_ghost(goal: Goal, mean: Atom, ghosts: Ghosts) -> Iterator[Replacement]:
    randomness, points = goal.premises.randomness, {*ghosts.values()}
    signs = in_order(filter(randomness.are_signs, mean.free))
    others = mean.free - {*points, *ghosts, *signs}
    if len(signs) > 1 or not all(_is_apart(goal, each, mean) for each in others):
        return
    has_ghost, has_points = (not mean.free.isdisjoint(each) for each in (ghosts, points))
    shown = partial(_as_copies, goal, mean, ghosts)
    if has_ghost and has_points:
        if signs and _is_exchangeable(goal, mean.body, signs[0], ghosts):
            yield shown(Rule.SYMMETRY, _with_signs(mean, signs[0], 0), EQUAL)
        if goal.sign != "=":
            yield from (shown(Rule.GHOST_SAMPLE, v, BELOW) for v in _averaged(goal, mean, ghosts))
    elif has_ghost:
        yield shown(Rule.SYMMETRY, substituted(mean, ghosts), EQUAL)
    elif (
        has_points
        and signs
        and goal.sign != "="
        and abs(goal.gap.coeff(mean).as_coeff_Mul()[0]) == 2
    ):
        # Twice the mean is that on the sample plus that on its ghost, with the signs of one turned.
        ghostly = substituted(mean, {point: ghost for ghost, point in ghosts.items()})
        for kept, turned in permutations((mean, ghostly)):
            yield shown(Rule.SYMMETRY, (kept + _with_signs(turned, signs[0], -1)) / 2, EQUAL)


def _is_apart(goal: Goal, other: Atom, mean: Atom) -> bool:
    """Whether a name depends on neither sample, unless through a subscript that shows it."""
    randomness = goal.premises.randomness
    is_shown = randomness.is_of_a_sample(other) and other.letter in letters.RISKS | {"E"}
    return is_shown or randomness.is_fixed(other, mean)


def _as_copies(
    goal: Goal, mean: Atom, ghosts: Ghosts, rule: Rule, value: Expr, side: int
) -> Replacement:
    has, (ghost, point) = goal.premises.randomness.has, next(iter(ghosts.items()))
    is_said = has(ghost, "identical") and has(ghost, "independent") and has(point, "independent")
    guesses = [holding("copies", ghost, point)] * (not is_said)
    return goal.guessing(rule, mean, value, side, *guesses, cost=0.7)


def _averaged(goal: Goal, mean: Atom, ghosts: Ghosts) -> Iterator[Expr]:
    """The mean with each term of the ghost sample at its expectation, as the goal writes that."""
    inner = [a for m in goal.atoms(Head.MEAN) for a in all_atoms(m.body) if a.is_a(Head.MEAN)]
    inner += [ANY_MEAN] * isinstance(mean.body, sympy.exp)  # a constant leaves an exponential
    whole = frozenset((*ghosts, *ghosts.values()))
    ways: list[Callable[[Atom], Expr | None]] = []
    for like in {each.parts[0]: each for each in inner if each.parts[1] == 1}.values():
        is_whole = all(each in whole or each.letter == "S" for each in drawn_by(like)) or like.bound
        if is_whole and _may_share_a_law(ANY_MEAN, like):
            ways += (partial(_expected, like, ghosts, way) for way in range(5))
    risks = {call.parts[0] for call in all_atoms(goal.gap) if is_true_risk(call)}
    ways += (partial(_as_its_risk, risk) for risk in in_order(risks))
    for way in ways:
        body = _below_by_convexity(goal, mean.body, ghosts, way)
        if body is not None and (value := mean.with_body(body)).free <= names_in(goal.gap):
            yield value


def _as_its_risk(risk: Atom, term: Atom) -> Expr | None:
    is_own = is_empirical_risk(term) and term.letter == risk.letter
    return term.with_parts(risk, term.body) if is_own else None


def _expected(like: Atom, ghosts: Ghosts, way: int, term: Atom) -> Expr | None:
    """The expectation of a term of the ghost sample, in one of five ways of writing it."""
    points = [a for a in all_atoms(term) if a.is_a(Head.INDEX) and a.parts[0] in ghosts]
    forms = [term, substituted(term, ghosts), *_at_a_fresh_point(term, points)]
    if way >= len(forms) or (like.bound and like.bound[0].letter != "S" and way < 2):
        return None
    plain = tuple(map(as_written, like.bound))
    expected = Atom(Head.MEAN, like.label, (*like.parts[:2], forms[way]), plain)
    drawn = [each for each in names_in(forms[way]) if each in ghosts or each in ghosts.values()]
    is_averaged = like.parts[0] == 0 or all(covers(drawn_by(expected), each) for each in drawn)
    return expected if is_averaged else None


def _below_by_convexity(
    goal: Goal,
    expr: Expr,
    ghosts: Ghosts,
    expected: Callable[[Atom], Expr | None],
    *,
    is_linear: bool = False,
) -> Expr | None:
    """A function of the ghost sample at its terms' expectations, if it is convex in them."""
    found = []
    for term in terms(expr):
        own = [part for part in factors(term) if not names_in(part).isdisjoint(ghosts)]
        part, scale = Mul(*own), term / Mul(*own)
        may_bend = not is_linear and scale.is_number and scale > 0
        within = partial(_below_by_convexity, goal, ghosts=ghosts, expected=expected)
        value: Expr | None = None
        if not own:
            value = part
        elif isinstance(part, (sympy.Abs, sympy.exp)) and may_bend:
            inside = within(part.args[0], is_linear=True)
            value = None if inside is None else build(part.func, inside)
        elif is_a(part, Head.SUM) or (is_a(part, Head.SUPREMUM) and may_bend):
            inside = within(part.body, is_linear=is_linear or part.is_a(Head.SUM))
            is_fixed = names_in(part.parts[0]).isdisjoint(ghosts)
            value = part.with_body(inside) if inside is not None and is_fixed else None
        elif is_a(part, Head.CALL, Head.INDEX, Head.NAME) and part.free.isdisjoint(ghosts.values()):
            has_signs = any(map(goal.premises.randomness.are_signs, part.free))
            value = None if has_signs else expected(part)
        if value is None:
            return None
        found.append(scale * value)
    return Add(*found)


def _is_exchangeable(goal: Goal, body: Expr, sign: Atom, ghosts: Ghosts) -> bool:
    """Whether turning one sign does the same as exchanging that point with its ghost.

    So it is where all three stand in one sum over the sample, each at the index of its term.
    """
    own = {sign, *ghosts, *ghosts.values()}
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
    exchange = ghosts | {point: ghost for ghost, point in ghosts.items()}
    return bool(goal.normal(_with_signs(substituted(body, exchange), sign, -1) - body) == 0)


def _is_termwise(total: Atom, families: set[Atom]) -> bool:
    at_index = (a for a in all_atoms(total.body) if a.is_a(Head.INDEX) and a.parts[0] in families)
    members = {atom: sympy.S.One for atom in at_index if atom.parts[1:] == total.bound}
    rest = (total.parts[0], *(substituted(atom, members) for atom in atoms_in(total.body)))
    return all(families.isdisjoint(names_in(each)) for each in rest)


def _with_signs(expr: Expr, sign: Atom, turn: int) -> Expr:
    """The expression with each sign times `turn`, or with 1 in its place if that is 0."""

    def change(atom: Atom) -> Expr | None:
        if atom.is_a(Head.INDEX) and atom.parts[0] == sign:
            return turn * atom if turn else sympy.S.One
        return None

    return rebuilt(expr, change)
