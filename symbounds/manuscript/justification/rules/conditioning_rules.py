"""A mean by way of a condition, of the values of a variable, or of another law."""

from collections.abc import Iterator
from itertools import product

import sympy
from sympy import Add, Expr, Mul

from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
    conditions,
    holding,
)
from symbounds.manuscript.elaboration.step_atoms import (
    INFINITY,
    Atom,
    Head,
    all_atoms,
    factors,
    in_order,
    is_a,
    is_event,
    is_whole_space,
    names_in,
    substituted,
)
from symbounds.manuscript.justification.goals import (
    EQUAL,
    Goal,
    Replacement,
    by_convention,
)
from symbounds.manuscript.justification.proofs import Rule
from symbounds.manuscript.justification.rules.random_variables import (
    varying_in,
)


def estimates(goal: Goal) -> Iterator[Replacement]:
    for mean in goal.atoms(Head.MEAN):
        yield from _conditioning(goal, goal.entering(mean)[1])
    for total in goal.atoms(Head.SUM):
        yield from _over_values(goal, goal.entering(total)[1])


def _over_values(goal: Goal, total: Atom) -> Iterator[Replacement]:
    """The sum of `c(x) P(X = x)` is the mean of c(X), and likewise with a mean given `X = x`."""
    (value,), means = total.bound, [part for part in factors(total.body) if is_a(part, Head.MEAN)]
    for chance in (mean for mean in means if is_a(mean.body, Head.ZERO) and mean.parts[1] == 1):
        gap = chance.body.body
        variable = value - gap * gap.coeff(value)
        if gap.coeff(value) not in (1, -1) or not isinstance(variable, Atom) or chance.bound:
            continue
        if goal.premises.randomness.has(variable.family, "continuous"):
            continue
        given = [mean for mean in means if mean.parts[:2] == (chance.parts[0], chance.body)][:1]
        weight = total.body / Mul(chance, *given)
        is_fixed = goal.premises.randomness.is_fixed(
            weight * Add(*names_in(total.parts[0])), chance
        )
        if is_fixed and value not in variable.free and not any(mean.bound for mean in given):
            inside = Mul(weight, *(mean.body for mean in given), *_limits_on(total))
            mean = chance.with_body(substituted(inside, {value: variable}))
            yield goal.guessing(Rule.VALUES, total, mean, EQUAL, holding("values", variable))


def _limits_on(total: Atom) -> Iterator[Expr]:
    r"""The events that its range makes of a sum's variable. `x \in \mathcal X` makes none."""
    for claim in conditions(total.parts[0]):
        space = claim.gap + 1
        if not is_whole_space(space, total.bound[0]):
            yield space if is_event(space) and claim.sign == "=" else claim.event


def densities(goal: Goal) -> Iterator[Replacement]:
    """The integral of g times the density of X is the mean of g(X), within the limits."""
    has = goal.premises.randomness.has
    for integral, mean in product(goal.atoms(Head.INTEGRAL), goal.atoms(Head.MEAN)):
        own, variables = goal.entering(integral)[1], in_order(varying_in(goal, mean.body, mean))
        if len(variables) != 1 or mean.parts[:2] != (0, 1):
            continue
        (point,), (first, last, body), variable = own.bound, own.parts, variables[0]
        for density in (part for part in factors(body) if is_a(part, Head.CALL)):
            function = density.parts[0]
            is_named = function.parts[1:] == (variable,)
            is_said = has(function, "density") and point.letter == variable.letter.lower()
            rest = body / density
            is_fixed = goal.premises.randomness.is_fixed(
                rest * Add(*names_in(first + last) - {INFINITY}), mean
            )
            if density.parts[1:] == (point,) and (is_named or is_said) and is_fixed:
                gaps = [
                    g for g in (variable - first, last - variable) if INFINITY not in names_in(g)
                ]
                guess = holding("density", function, variable)
                for sign in (">=", ">"):  # no single value has a chance
                    events = (ZeroComparison(gap, sign).event for gap in gaps)
                    value = mean.with_body(Mul(substituted(rest, {point: variable}), *events))
                    yield goal.guessing(Rule.DENSITY, integral, value, EQUAL, guess)


def _conditioning(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    subscript, given, body = mean.parts
    if given != 1 and is_event(given):
        chance = mean.with_parts(subscript, 1, given)
        value = mean.with_parts(subscript, 1, body * given) / chance
        yield goal.lemma(Rule.CONDITIONING, mean, value, EQUAL, cost=1.5)
    for inner in (part for part in factors(body) if is_a(part, Head.MEAN)):
        is_plain = not (mean.bound or inner.bound) and inner.parts[0] == subscript == 0
        is_finer = given == 1 or _lag(inner.parts[1], given) in range(9)
        is_tower = is_plain and is_finer and inner.parts[1] != 1 and not is_event(inner.parts[1])
        if is_tower and goal.premises.randomness.is_fixed(body / inner, inner):
            value = mean.with_body(body / inner * inner.body)
            yield goal.lemma(Rule.CONDITIONING, mean, value, EQUAL)
    yield from _of_a_martingale(goal, mean)
    if len(mean.bound) == 1 and given == 1 and isinstance(subscript, Atom):
        yield from _change_of_measure(goal, mean, subscript)


def _filtration(given: Expr) -> Atom | None:
    r"""The `\mathcal F_t` that a mean is given, if it is given just that."""
    is_one = is_a(given, Head.OPAQUE) and given.label == "given" and len(given.parts) == 1
    is_timed = is_one and is_a(given.body, Head.INDEX) and len(given.body.parts) == 2
    return given.body if is_timed and "cal" in given.body.marks else None


def _lag(later: Expr, earlier: Expr) -> Expr | None:
    """How far apart two conditions are in time, if they are of one filtration."""
    one, other = _filtration(later), _filtration(earlier)
    return one.body - other.body if one and other and one.family == other.family else None


def _of_a_martingale(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    """Given the past, the next difference has mean 0, and the next value is the last."""
    past, term = _filtration(mean.parts[1]), mean.body
    if past and is_a(term, Head.INDEX) and len(term.parts) == 2 and term.body - past.body == 1:
        if goal.premises.randomness.has(term.family, "martingale difference"):
            yield by_convention(mean, sympy.S.Zero)
        elif goal.premises.randomness.has(term.family, "martingale"):
            yield by_convention(mean, term.with_body(past.body))


def _change_of_measure(goal: Goal, mean: Atom, law: Atom) -> Iterator[Replacement]:
    """The mean under q of `p/q f` is that of f under p, where each law is its own density."""
    own = Atom(Head.CALL, "", (law, *mean.bound))
    if 1 / own in factors(mean.body):
        for part in factors(mean.body):
            if is_a(part, Head.CALL) and part.parts[1:] == mean.bound and not part.label:
                is_a_law = any(part.parts[0] in m.parts[:1] for m in all_atoms(goal.gap) if m.bound)
                if is_a_law:
                    value = mean.with_parts(part.parts[0], 1, mean.body * own / part)
                    yield goal.lemma(Rule.CHANGE_OF_MEASURE, mean, value, EQUAL, cost=0.5)
