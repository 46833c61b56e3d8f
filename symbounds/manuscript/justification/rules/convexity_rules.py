"""Jensen's inequality, and Cauchy-Schwarz for sums and means."""

from collections.abc import Callable, Iterator
from functools import partial

import sympy
from sympy import Expr, Mul

from symbounds.intervals import build, power
from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
)
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    Atom,
    Head,
    atoms_in,
    factors,
    is_a,
    is_event,
    parts_at,
    size,
    terms,
)
from symbounds.manuscript.justification.goals import (
    ABOVE,
    BELOW,
    Goal,
    Replacement,
    estimated,
)
from symbounds.manuscript.justification.linear_form import extent_of, is_free_of, size_of
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every
from symbounds.manuscript.justification.rules.case_rules import shown_or_guessed
from symbounds.manuscript.justification.rules.independence_rules import as_a_product

_HALF = sympy.S.Half
_LONGEST_EXPONENT = 24
_BENDS = {"convex": BELOW, "concave": ABOVE}
Curve = tuple[Callable[[Expr], Expr], Expr, int, tuple[ZeroComparison, ...]]
"""A function, its argument, on which side of the mean its value at the mean lies, and where."""


def estimates(goal: Goal) -> Iterator[Replacement]:
    if goal.sign == "=":
        return
    has_root = any(part.is_Pow and part.exp.q > 1 for part in goal.parts if _is_raised(part))
    for binder in goal.atoms(Head.MEAN, Head.SUM):
        own = goal.entering(binder)[1]
        count = sympy.S.One if binder.is_a(Head.MEAN) else size_of(binder)
        if count is not None and (curve := _curve(goal, own)):
            function, argument, side, guards = curve
            value = count * function(own.with_body(argument) / count)
            yield goal.lemma(Rule.JENSEN, binder, value, side, *guards, within=binder, cost=1.5)
        if count is not None and (bend := _bend(goal, own)):
            value = count * own.body.with_body(own.with_body(own.body.body) / count)
            yield goal.lemma(Rule.CONVEXITY, binder, value, bend, cost=1.5)
        if has_root or binder**2 in goal.parts:
            yield from _cauchy_schwarz(goal, binder, own, count)


def moduli(goal: Goal) -> Iterator[Replacement]:
    """`|c - E x|` is at most `E |c - x|`, where the goal has another mean of that kind."""
    for whole in (part for part in goal.parts if isinstance(part, sympy.Abs)):
        for mean in (atom for atom in atoms_in(whole) if atom.is_a(Head.MEAN) and atom.bound):
            own, scale = goal.entering(mean)[1], whole.args[0].coeff(mean)
            rest = whole.args[0] - scale * mean
            is_paired = any(e != mean and e.parts[:2] == mean.parts[:2] for e in goal.atoms())
            if is_paired and scale.is_Rational and scale != 0 and _is_constant(goal, rest, own):
                inside = rest + scale * own.body
                larger = own.with_body(abs(inside))
                lemma = goal.lemma(Rule.JENSEN, larger, abs(own.with_body(inside)), BELOW)
                yield Replacement(whole, larger, ABOVE, lemma.why, 0.5)


def weighted(goal: Goal) -> Iterator[Replacement]:
    """A sum whose weights the text says add up to 1 is a mean."""
    if goal.sign == "=" or not (sums := goal.atoms(Head.SUM)):
        return
    equations = (fact.claim.gap for fact in goal.premises.facts if fact.claim.sign == "=")
    totals = (atom for gap in equations for atom in atoms_in(gap))
    families = {a.body.family for a in totals if a.is_a(Head.SUM) and isinstance(a.body, Atom)}
    for binder in sums if families else ():
        own = goal.entering(binder)[1]
        for weight in (part for part in factors(own.body) if isinstance(part, Atom)):
            if weight.family not in families or (rest := own.body / weight) == 1:
                continue
            guards = ZeroComparison(weight, ">="), ZeroComparison(own.with_body(weight) - 1, "=")
            if curve := _curve(goal, own.with_body(rest)):
                function, argument, side, more = curve
                value = function(own.with_body(weight * argument))
                yield goal.shown_by_search(Rule.WEIGHTS, binder, value, side, *guards, *more)
            if goal.atoms(Head.SUPREMUM):
                largest = Atom(Head.SUPREMUM, "", (own.parts[0], rest), own.bound)
                yield goal.shown_by_search(Rule.WEIGHTS, binder, largest, ABOVE, *guards)


def products(goal: Goal) -> Iterator[Replacement]:
    """A product of factors that are not negative: by 1 + x <= exp(x), or by their mean."""
    for whole in goal.atoms(Head.PRODUCT) if goal.sign != "=" else ():
        own = goal.entering(whole)[1]
        guard, count = ZeroComparison(own.body, ">="), size_of(own)
        if 1 in terms(own.body):
            value = build(sympy.exp, Atom(Head.SUM, "", (own.parts[0], own.body - 1), own.bound))
            yield goal.lemma(Rule.EXPONENTIAL, whole, value, ABOVE, guard, within=whole)
        if count is not None and any(p.is_Pow and p.exp in (count, 1 / count) for p in goal.parts):
            mean = Atom(Head.SUM, "", own.parts, own.bound) / count
            yield goal.shown_by_search(Rule.AM_GM, whole, power(mean, count), ABOVE, guard)
        for part in goal.parts if 1 not in terms(own.body) else ():
            other = as_a_product(goal, part) if isinstance(part, sympy.exp) else None
            if other is not None and extent_of(other) == extent_of(own):
                below = ZeroComparison(parts_at(other, own.bound)[-1] - own.body, ">=")
                yield goal.shown_by_search(Rule.EXPONENTIAL, whole, part, ABOVE, guard, below)


def powers(goal: Goal) -> Iterator[Replacement]:
    """`(1 + u)^k` is at most `exp(k u)`, where the goal has that. The prover misses a long u."""
    exponents = [set(terms(part.args[0])) for part in goal.parts if isinstance(part, sympy.exp)]
    for part in goal.parts if goal.sign != "=" and exponents else ():
        if part.is_Pow and not part.exp.is_number and 1 in terms(part.base):
            exponent = goal.normal(part.exp * (part.base - 1))
            if any(each.issuperset(terms(exponent)) for each in exponents):
                value = build(sympy.exp, exponent)
                yield Replacement(part, value, ABOVE, partial(_as_a_run, goal, part, value), 2)


def _as_a_run(goal: Goal, raised: Expr, value: Expr) -> LinkStep | None:
    signs = every(shown_or_guessed(goal, ZeroComparison(x, ">="), True) for x in raised.args)
    claim = estimated(raised, value, ABOVE)
    return LinkStep(Rule.EXPONENTIAL, claim, signs, part=raised, value=value) if signs else None


def chords(goal: Goal) -> Iterator[Replacement]:
    """An exponential, or its mean, lies below the chord between two others of the goal."""
    ends = [part.args[0] for part in goal.parts if isinstance(part, sympy.exp)]
    means = [mean for mean in goal.atoms(Head.MEAN) if isinstance(mean.body, sympy.exp)]
    if goal.sign == "=" or len(ends) + len(means) != 3:
        return
    for part in means or (part for part in goal.parts if isinstance(part, sympy.exp)):
        mean = goal.entering(part)[1] if isinstance(part, Atom) else None
        inside = (part if mean is None else mean.body).args[0]
        others = [end for end in ends if end != inside]
        if len(others) != 2 or not all(mean is None or _is_constant(goal, e, mean) for e in others):
            continue
        if max(map(size, (inside, *others))) > _LONGEST_EXPONENT:
            continue  # cancelling would be slow
        weight = sympy.cancel((inside - others[0]) / (others[1] - others[0]))
        chord = (1 - weight) * build(sympy.exp, others[0]) + weight * build(sympy.exp, others[1])
        guards = ZeroComparison(weight, ">="), ZeroComparison(1 - weight, ">=")
        value, within = (chord, None) if mean is None else (mean.with_body(chord), part)
        yield goal.lemma(Rule.CHORD, part, value, ABOVE, *guards, within=within)


def _bend(goal: Goal, binder: Atom) -> int | None:
    """On which side of a mean of f its value at the mean lies, if the text calls f convex."""
    body, randomness = binder.body, goal.premises.randomness
    if not (is_a(body, Head.CALL) and len(body.parts) == 2 and is_a(body.parts[0], Head.NAME)):
        return None
    is_own = body.parts[0] not in binder.bound and not randomness.has(body.family, "random")
    sides = [side for trait, side in _BENDS.items() if randomness.has(body.family, trait)]
    return sides[0] if is_own and len(sides) == 1 else None


def _is_raised(part: Expr) -> bool:
    return part.is_Pow and part.exp.is_Rational and bool(atoms_in(part))


def _curve(goal: Goal, binder: Atom) -> Curve | None:
    body = binder.body
    if isinstance(body, (sympy.exp, sympy.Abs)):
        return (lambda mean: build(body.func, mean)), body.args[0], BELOW, ()
    if is_a(body, Head.SUPREMUM) and isinstance(body.body, sympy.exp):
        return (lambda mean: build(sympy.exp, mean)), body.with_body(body.body.args[0]), BELOW, ()
    if isinstance(body, sympy.log):
        return sympy.log, body.args[0], ABOVE, (ZeroComparison(body.args[0], ">"),)
    if isinstance(body, Atom) and body.is_a(Head.NORM):
        return (lambda mean: body.with_parts(mean, body.parts[1])), body.parts[0], BELOW, ()
    exponents = {part.as_base_exp()[1] for part in factors(body)}
    exponent = max(exponents, key=sympy.count_ops, default=sympy.S.One)
    if len(exponents) != 1 or exponent == 1 or not _is_constant(goal, exponent, binder):
        return None
    base = Mul(*(part.as_base_exp()[0] for part in factors(body)))
    if len(factors(body)) > 1 and not exponent.is_Integer:
        return None
    if exponent.is_even and exponent > 0:
        guards: tuple[ZeroComparison, ...] = ()
    elif exponent.is_Rational:
        guards = (ZeroComparison(base, ">" if exponent < 0 else ">="),)
    else:
        guards = (ZeroComparison(base, ">="), ZeroComparison(exponent - 1, ">="))
    side = ABOVE if exponent.is_Rational and 0 < exponent < 1 else BELOW
    return (lambda mean: power(mean, exponent)), base, side, guards


def _is_constant(goal: Goal, expr: Expr, binder: Atom) -> bool:
    if binder.is_a(Head.MEAN):
        return goal.premises.randomness.is_fixed(expr, binder)
    return is_free_of(expr, binder.bound)


def _cauchy_schwarz(
    goal: Goal, binder: Atom, own: Atom, count: Expr | None
) -> Iterator[Replacement]:
    others = [atom for atom in goal.atoms(*BINDERS) if atom != binder]
    parts = factors(own.body)
    pairs = [(part, own.body / part) for part in parts[: len(parts) - (len(parts) <= 2)]]
    pairs += [(sympy.S.One, own.body)] * (count is not None)
    for first, second in pairs:
        squares = own.with_body(first**2), own.with_body(second**2)
        is_mean = first == 1 and is_a(binder, Head.MEAN)
        rule, cost = Rule.JENSEN if is_mean else Rule.CAUCHY_SCHWARZ, 1.5 + (not others)
        if binder**2 in goal.parts:
            yield goal.lemma(rule, binder**2, Mul(*squares), ABOVE, cost=cost)
        elif binder in goal.parts and not (is_event(own.body) and first == 1):
            value = Mul(*(power(square, _HALF) for square in squares))
            yield goal.lemma(rule, binder, value, ABOVE, cost=cost)
