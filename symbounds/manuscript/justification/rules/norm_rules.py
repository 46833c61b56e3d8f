"""The triangle inequality, Cauchy-Schwarz and Hoelder for vectors, and the supremum over a ball."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

import sympy
from sympy import Add, Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    factors,
    is_a,
    mapped,
    name,
    names_in,
    terms,
)
from symbounds.manuscript.justification.goals import (
    ABOVE,
    BELOW,
    EQUAL,
    Goal,
    Move,
    Replacement,
    by_convention,
    ready,
)
from symbounds.manuscript.justification.proofs import LinkStep, Rule

_SUPREMUM_NORM = Atom(Head.OPAQUE, "word", (name("infty"),))
_METRICS = ("d", "rho", "dist")
_STARS = [Atom(Head.OPAQUE, f"label {star} ") for star in ("*", "{*}", r"\ast", r"\star")]


def _dual(goal: Goal, subscript: Expr) -> Expr | None:
    """The subscript of the dual norm. A norm with none is taken to be that of the inner product."""
    euclidean = goal.premises.normal(goal.frame).euclidean
    if subscript == euclidean or (subscript == 2 and euclidean == 0):
        return subscript
    return {sympy.S.One: _SUPREMUM_NORM, _SUPREMUM_NORM: sympy.S.One}.get(subscript)


def _pairing(goal: Goal, one: Expr, other: Expr) -> Expr | None:
    """The subscript of the inner product under which two norms are dual, if there is one."""
    if one == other != 0 and any(inner.parts[2] == one for inner in goal.atoms(Head.INNER)):
        return one
    is_starred = {one, other} in ({sympy.S.Zero, star} for star in _STARS)
    return sympy.S.Zero if is_starred or _dual(goal, one) == other else None


def cauchy_schwarz(goal: Goal) -> Iterator[Move]:
    """A product of two norms in the goal gives way to their inner product."""
    for term in terms(goal.gap) if goal.sign != "=" else ():
        norms = [part for part in factors(term) if is_a(part, Head.NORM)]
        for one, other in combinations(norms, 2) if term.as_coeff_Mul()[0] > 0 else ():
            if (subscript := _pairing(goal, one.parts[1], other.parts[1])) is not None:
                inner = Atom(Head.INNER, "", (one.parts[0], other.parts[0], subscript))
                claims = [ZeroComparison(one * other - sign * inner, ">=") for sign in (1, -1)]
                steps = [LinkStep(Rule.CAUCHY_SCHWARZ, claim) for claim in claims]
                if goal.gap.has(sympy.Abs):
                    both = ZeroComparison(one * other - abs(inner), ">=")
                    steps.insert(0, LinkStep(Rule.ARITHMETIC, both, tuple(steps)))
                for step in steps:
                    yield goal.less(term / (one * other), step.claim, ready(step))


def estimates(goal: Goal) -> Iterator[Replacement]:
    for supremum in goal.atoms(Head.SUPREMUM):
        yield from _over_a_ball(goal, supremum)
    if goal.sign == "=":
        return
    euclidean = goal.premises.normal(goal.frame).euclidean
    for inner in goal.atoms(Head.INNER):
        subscript = euclidean if inner.parts[2] == 0 else inner.parts[2]
        value = sympy.Mul(*(Atom(Head.NORM, "", (vector, subscript)) for vector in inner.parts[:2]))
        yield goal.lemma(Rule.CAUCHY_SCHWARZ, inner, value, ABOVE, cost=2)
        yield goal.lemma(Rule.CAUCHY_SCHWARZ, inner, -value, BELOW, cost=2)
    moduli = [part for part in goal.parts if isinstance(part, sympy.Abs)]
    for whole, piece in permutations(moduli, 2) if len(moduli) > 3 else ():
        for rest in (whole.args[0] + sign * piece.args[0] for sign in (1, -1)):
            if len(terms(rest)) < len(terms(whole.args[0])) + len(terms(piece.args[0])):
                yield goal.lemma(Rule.TRIANGLE, whole, piece + abs(rest), ABOVE)
    for norm in goal.atoms(Head.NORM):
        is_low = norm.parts[1] != 0 and goal.premises.plainly(
            ZeroComparison(1 - norm.parts[1], ">"), goal.frame
        )
        values = (fact.value for fact in goal.premises.facts if fact.subject == norm.parts[1])
        if not (is_low or any(value.is_Rational and value < 1 for value in values)):
            for value in dict.fromkeys(_by_triangle(goal, norm)):
                yield goal.lemma(Rule.TRIANGLE, norm, value, ABOVE, cost=1.5)


def distances(goal: Goal) -> Iterator[Replacement]:
    """A metric is symmetric, and a way through a third point is no shorter."""
    calls = [a for a in goal.atoms(Head.CALL) if len(a.parts) == 3 and not a.label]
    for one, other in permutations(calls, 2):
        is_stated = one.family is not None and goal.premises.randomness.has(one.family, "metric")
        is_named = goal.premises.conventions.names_the_triangle and one.letter in _METRICS
        if one.parts[0] != other.parts[0] or not (is_stated or is_named):
            continue
        metric, start, end = one.parts
        for first, last in permutations(other.parts[1:]):
            if (first, last) == (start, end):
                yield by_convention(one, other, is_guess=not is_stated)
            elif first == start:
                detour = other + one.with_parts(metric, last, end)
                yield by_convention(one, detour, ABOVE, is_guess=not is_stated)


def _by_triangle(goal: Goal, norm: Atom) -> Iterator[Expr]:
    vector, subscript = norm.parts

    def length(other: Expr) -> Atom:
        return norm.with_parts(other, subscript)

    if isinstance(vector, Atom) and vector.is_a(Head.SUM, Head.MEAN):
        own = goal.entering(vector)[1]
        yield own.with_body(length(own.body))
    if vector.is_Add:
        yield Add(*map(length, vector.args))
    for other, sign in product(goal.atoms(Head.NORM), (1, -1)):
        is_related = not set(terms(sign * other.parts[0])).isdisjoint(terms(vector))
        if other != norm and other.parts[1] == subscript and is_related:
            yield other + length(vector - sign * other.parts[0])


def _over_a_ball(goal: Goal, supremum: Atom) -> Iterator[Replacement]:
    own = goal.entering(supremum)[1]
    ball = comparison_of(own.parts[0])
    norms = [a for a in atoms_in(ball.gap) if a.parts[:1] == own.bound] if ball else []
    if not ball or len(norms) != 1 or not norms[0].is_a(Head.NORM):
        return
    slope, dual = ball.gap.coeff(norms[0]), _dual(goal, norms[0].parts[1])
    if not slope.is_Rational or slope == 0 or (slope > 0 and ball.sign != "=") or dual is None:
        return
    radius, (variable,) = norms[0] - ball.gap / slope, own.bound
    body = own.body.args[0] if isinstance(own.body, sympy.Abs) else own.body
    vector = _partner(body, variable)
    paired = Atom(Head.INNER, "", (variable, vector, 0))
    if variable not in names_in(vector + radius) and goal.normal(paired - body) == 0:
        value = radius * Atom(Head.NORM, "", (vector, dual))
        yield goal.lemma(Rule.DUAL_NORM, supremum, value, EQUAL, cost=0.5)


def _partner(body: Expr, variable: Atom) -> Expr:
    """The body with each inner product of the variable replaced by its other vector."""

    def change(atom: Atom) -> Expr:
        if atom.is_a(Head.INNER) and variable in atom.parts[:2]:
            return atom.parts[0] + atom.parts[1] - variable
        return atom.with_body(_partner(atom.body, variable)) if atom.is_a(Head.SUM) else atom

    return mapped(body, change)
