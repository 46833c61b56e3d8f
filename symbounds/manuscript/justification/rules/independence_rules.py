"""Rules that need a law: independence, variances and Hoeffding's lemma."""

from collections.abc import Iterator
from itertools import combinations, permutations

import sympy
from sympy import Add, Expr, Mul

from symbounds.intervals import build
from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
    conditions,
)
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_event,
    name,
    names_in,
    opened,
    parts_at,
    substituted,
    terms,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import (
    ABOVE,
    EQUAL,
    Goal,
    Replacement,
)
from symbounds.manuscript.justification.proofs import Rule
from symbounds.manuscript.justification.rules.random_variables import (
    averages,
    by_law,
    is_sign,
    varying_in,
)


def estimates(goal: Goal) -> Iterator[Replacement]:
    for mean in goal.atoms(Head.MEAN):
        own = goal.entering(mean)[1]
        if own.parts[1] == 1:
            yield from _factorised(goal, own)
            yield from _hoeffding(goal, own)
            yield from _of_a_coin(goal, own)
            yield from _of_a_square(goal, own)
            yield from _as_the_first(goal, own)
    for variance in goal.atoms(Head.VARIANCE):
        own = goal.entering(variance)[1]
        mean = Atom(Head.MEAN, own.label, own.parts, own.bound)
        yield goal.lemma(Rule.VARIANCE, variance, mean.with_body((own.body - mean) ** 2), EQUAL)
        if own.parts[1] == 1:
            yield from _variance_of_a_sum(goal, own)
            yield from _as_the_first(goal, own)
        for low, high, guards in ranges_of(goal, own.body, own) if goal.sign != "=" else ():
            value = (high - low) ** 2 / 4
            yield goal.lemma(Rule.POPOVICIU, variance, value, ABOVE, *guards, within=variance)
    for total in goal.atoms(Head.SUM):
        yield from _diagonal(goal, goal.entering(total)[1])


def _is_independent(goal: Goal, atom: Atom) -> bool:
    is_member = atom.is_a(Head.NAME, Head.INDEX) and len(atom.parts) <= 2
    is_said = goal.premises.randomness.has(atom.family, "independent")
    is_said = is_said and not goal.premises.randomness.has(atom.family, "entangled")
    return is_member and (is_said or is_sign(goal, atom))


def _are_apart(goal: Goal, first: set[Atom], second: set[Atom]) -> bool:
    """Whether two groups of variables are independent of each other."""
    if not all(_is_independent(goal, atom) for atom in first | second):
        return False
    for one in first:
        for other in second:
            if one.family != other.family:
                is_listed = one.is_a(Head.NAME) and other.is_a(Head.NAME)
                is_listed = is_listed and goal.premises.randomness.are_said_apart(one, other)
                if not is_listed and is_sign(goal, one) == is_sign(goal, other):
                    return False  # each family is independent, but nothing is said of the two
            elif not (one.parts and other.parts and _differ(goal, one.body, other.body)):
                return False
    return True


def _differ(goal: Goal, first: Expr, second: Expr) -> bool:
    if first == second:
        return False
    return goal.premises.plainly(ZeroComparison(first - second, "!="), goal.frame) is not None


def _split_exponentials(body: Expr) -> list[Expr]:
    parts = (part for part in factors(body))
    split = ((terms(p.args[0]), True) if isinstance(p, sympy.exp) else ((p,), False) for p in parts)
    return [build(sympy.exp, each) if is_exp else each for own, is_exp in split for each in own]


def _factorised(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    if (whole := as_a_product(goal, mean.body)) is not None:
        about = varying_in(goal, whole.body, mean)
        if _each_its_own(goal, whole, about, mean):
            value = whole.with_body(mean.with_body(whole.body))
            yield by_law(goal, Rule.INDEPENDENCE, mean, value, about)
        return
    if is_a(mean.body, Head.SUPREMUM) and is_event(mean.body) and len(mean.body.bound) == 1:
        some = opened(mean.body, mean.free.union(mean.bound, goal.frame.variables))
        about = varying_in(goal, some.body, mean)
        is_wanted = goal.atoms(Head.PRODUCT) or any(part.is_Pow for part in goal.parts)
        if is_wanted and _each_its_own(goal, some, about, mean):
            none = Atom(
                Head.PRODUCT, "", (some.parts[0], 1 - mean.with_body(some.body)), some.bound
            )
            yield by_law(goal, Rule.INDEPENDENCE, mean, 1 - none, about)
        return
    groups: list[tuple[set[Atom], Expr]] = []
    for part in _split_exponentials(mean.body):
        about = varying_in(goal, part, mean)
        tied = [group for group in groups if group[0] & about]
        groups = [group for group in groups if group not in tied]
        groups.append((about.union(*(g[0] for g in tied)), Mul(part, *(g[1] for g in tied))))
    if len(groups) > 1 and all(_are_apart(goal, a[0], b[0]) for a, b in combinations(groups, 2)):
        value = Mul(*(mean.with_body(part) for _, part in groups))
        yield by_law(goal, Rule.INDEPENDENCE, mean, value, varying_in(goal, mean.body, mean))


def as_a_product(goal: Goal, body: Expr) -> Atom | None:
    """A product over a range, or the exponential of sums over one."""
    taken = names_in(body).union(goal.frame.variables)
    if isinstance(body, Atom) and body.is_a(Head.PRODUCT):
        return opened(body, taken)
    if not isinstance(body, sympy.exp):
        return None
    pairs = [(t, [p for p in factors(t) if is_a(p, Head.SUM)]) for t in terms(body.args[0])]
    if any(len(sums) != 1 for _, sums in pairs):
        return None
    own = opened(pairs[0][1][0], taken)
    parts = [(term / total, parts_at(total, own.bound)) for term, (total,) in pairs]
    if any(extent != own.parts[0] for _, (extent, _) in parts):
        return None
    exponent = Add(*(scale * summand for scale, (_, summand) in parts))
    return Atom(Head.PRODUCT, "", (own.parts[0], build(sympy.exp, exponent)), own.bound)


def _each_its_own(goal: Goal, binder: Atom, about: set[Atom], mean: Atom) -> bool:
    """Whether each term has only variables of its own index, and its range is not random."""
    is_fixed = goal.premises.randomness.is_fixed(binder.parts[0], mean)
    is_own = all(_is_independent(goal, atom) and atom.parts[1:] == binder.bound for atom in about)
    kinds = {atom.family for atom in about if not is_sign(goal, atom)}
    is_one_sample = len(kinds) <= 1 or kinds == {name("x"), name("y")}
    return bool(about) and is_fixed and is_own and is_one_sample


def _of_a_square(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    """By way of the variance, where the text gives one."""
    base, exponent = mean.body.as_base_exp()
    said = (atom for fact in goal.premises.facts for atom in atoms_in(fact.claim.gap))
    if exponent == 2 and base.is_Add and any(atom.is_a(Head.VARIANCE) for atom in said):
        first = mean.with_body(base)
        variance = Atom(Head.VARIANCE, first.label, first.parts, first.bound)
        yield goal.lemma(Rule.VARIANCE, mean, variance + first**2, EQUAL, cost=-1)


def _variance_of_a_sum(goal: Goal, variance: Atom) -> Iterator[Replacement]:
    body = variance.body
    if isinstance(body, Atom) and body.is_a(Head.SUM):
        total = opened(body, names_in(body).union(goal.frame.variables, variance.bound))
        about = varying_in(goal, total.body, variance)
        if _each_its_own(goal, total, about, variance):
            value = total.with_body(variance.with_body(total.body))
            yield by_law(goal, Rule.INDEPENDENCE, variance, value, about)
    elif body.is_Add:
        groups = [varying_in(goal, term, variance) for term in body.args]
        if all(_are_apart(goal, *pair) for pair in combinations(groups, 2)):
            value = Add(*map(variance.with_body, body.args))
            yield by_law(goal, Rule.INDEPENDENCE, variance, value, set().union(*groups))


def _diagonal(goal: Goal, total: Atom) -> Iterator[Replacement]:
    """In a sum over j of `E[X_i X_j]`, for independent centred X, only j = i is left."""
    for mean in (part for part in factors(total.body) if is_a(part, Head.MEAN)):
        pair = factors(mean.body)
        signs = tuple(part for part in pair if is_sign(goal, part))
        if len(signs) == 2 and signs[0].family not in names_in(mean.body / Mul(*signs)):
            rest = varying_in(goal, mean.body / Mul(*signs), mean)
            pair = signs if all(atom.letter.lower() in ("x", "y", "z") for atom in rest) else pair
        if len(pair) != 2 or mean.parts[1] != 1 or not all(is_a(p, Head.INDEX) for p in pair):
            continue
        for one, other in permutations(pair):
            is_centred = goal.premises.randomness.has(one.family, "centred") or is_sign(goal, one)
            is_pair = one.family == other.family and one.parts[1:] == total.bound
            index = other.body
            if is_pair and is_centred and _is_independent(goal, one) and averages(mean, one):
                extent, value = parts_at(total, [index])
                if index in goal.frame.variables and _is_in_range(goal, extent):
                    yield by_law(goal, Rule.INDEPENDENCE, total, value, {one})


def _is_in_range(goal: Goal, extent: Expr) -> bool:
    return all(each in goal.frame.supposed for each in conditions(extent) if names_in(each.gap))


def _hoeffding(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    body = mean.body
    about = varying_in(goal, body, mean)
    if not isinstance(body, sympy.exp) or len(about) != 1 or goal.sign == "=":
        return
    parts = [a for a in atoms_in(body) if not goal.premises.randomness.is_fixed(a, mean)]
    if len(parts) != 1 or (slope := body.args[0].coeff(parts[0])) * parts[0] != body.args[0]:
        return
    variable = parts[0]
    if is_sign(goal, variable) and averages(mean, variable):
        yield by_law(goal, Rule.HOEFFDING, mean, build(sympy.exp, slope**2 / 2), about, ABOVE)
        return
    for low, high, guards in ranges_of(goal, variable, mean):
        value = build(sympy.exp, slope * mean.with_body(variable) + (slope * (high - low)) ** 2 / 8)
        yield goal.lemma(Rule.HOEFFDING, mean, value, ABOVE, *guards, within=mean)


def _of_a_coin(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    """A function of one variable that is 0 or 1 is linear in it."""
    coin, *others = varying_in(goal, mean.body, mean) or [mean]
    has, facts = goal.premises.randomness.has, goal.premises.facts
    if others or is_event(mean.body) or not has(coin.family, "coin") or has(coin.family, "unit"):
        return
    # The sum X of the X_i shares their letter, and nothing else.
    alike = (a for f in facts for a in all_atoms(f.claim.gap) if a.family == coin.family)
    is_defined = any(fact.subject == coin for fact in facts)
    if is_defined or (not coin.parts and any(each.parts for each in alike)):
        return
    tails, heads = (substituted(mean.body, {coin: sympy.Integer(side)}) for side in (0, 1))
    for chance in (coin, ZeroComparison(1 - coin, "=").event):
        value = tails + (heads - tails) * mean.with_body(chance)
        yield goal.lemma(Rule.COIN, mean, value, EQUAL)


def ranges_of(
    goal: Goal, variable: Expr, mean: Atom, frame: Frame | None = None
) -> Iterator[tuple[Expr, Expr, tuple[ZeroComparison, ...]]]:
    """Fixed ends that the text may give a variable, and the claims that it lies between them."""
    if not isinstance(variable, Atom):
        return
    claims = (each.claim for each in goal.premises.about(variable, frame or goal.entering(mean)[0]))
    bounds = [claim.gap for claim in claims if claim.sign in (">", ">=")]
    ends = [(gap.coeff(variable), gap) for gap in bounds if gap.coeff(variable) in (1, -1)]
    widths = [(-b, b) for gap in bounds if (b := gap + abs(variable)) and not b.has(variable)]
    widths += [(variable - a, variable + b) for s, a in ends if s == 1 for t, b in ends if t == -1]
    for low, high in widths[:2]:
        if goal.premises.randomness.is_fixed(high - 2 * low, mean):
            yield (
                low,
                high,
                (ZeroComparison(variable - low, ">="), ZeroComparison(high - variable, ">=")),
            )


def independent_terms(
    goal: Goal, total: Atom, mean: Atom
) -> Iterator[tuple[Expr, Expr, tuple[ZeroComparison, ...]]]:
    """The range of each term of an opened sum, if the text calls the terms independent."""
    about = varying_in(goal, total.body, mean)
    is_said = all(goal.premises.randomness.has(atom.family, "independent") for atom in about)
    if is_said and _each_its_own(goal, total, about, mean):
        inside = goal.entering(mean)[0].entering(total, goal.premises.randomness)[0]
        yield from ranges_of(goal, total.body, mean, inside)


def _as_the_first(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    """What is made of one of several identically distributed variables has the first one's law."""
    about = varying_in(goal, mean.body, mean)
    if len(about) == 1 and mean.parts[0] == 0 and len((own := about.pop()).parts) == 2:
        is_member = own.is_a(Head.INDEX) and goal.premises.randomness.has(own.family, "identical")
        if is_member and own.body != 1 and not goal.premises.randomness.varies(own.body):
            value = mean.with_body(substituted(mean.body, {own: own.with_body(1)}))
            yield goal.lemma(Rule.IDENTICAL, mean, value, EQUAL, cost=1.5)
