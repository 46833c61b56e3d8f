"""Bound the probability of an event: by a union, or by one of the catalogue's tail bounds."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import filterfalse, product
from typing import NamedTuple

import sympy
from sympy import Add, Expr

from symbounds.catalog.cues import LOOSE_LOWER_CHERNOFF, LOOSE_UPPER_CHERNOFF
from symbounds.derivation.chains import theorem
from symbounds.intervals import substitute
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    is_chance,
    names_in,
    opened,
    terms,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import ABOVE, BELOW, Goal, Replacement, estimated
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every, guessed_step
from symbounds.manuscript.justification.rules.independence_rules import independent_terms, ranges_of
from symbounds.manuscript.justification.spreading import spread


class _Tail(NamedTuple):
    """The event that `variable` is beyond `level` on a `side`; or, with a `centre`, far from it."""

    variable: Expr
    side: int
    level: Expr
    centre: Expr | None = None


class _Bound(NamedTuple):
    """`value` bounds a tail if the `guards` hold, and the claims `throughout` at every outcome.

    The step records what it is `about`: the variable, its mean, and the tail's side and distance.
    """

    rule: Rule
    value: Expr
    about: dict[str, Expr]
    guards: tuple[ZeroComparison, ...]
    throughout: tuple[ZeroComparison, ...] = ()
    within: Atom | None = None


def unions(goal: Goal) -> Iterator[Replacement]:
    """Larger events, of which the text may have bounded the chance."""
    chances = [atom for atom in goal.atoms(Head.MEAN) if is_chance(atom)]
    if not chances or goal.sign == "=":
        return
    said = [a for fact in goal.premises.facts for a in all_atoms(fact.claim.gap) if is_chance(a)]
    for chance in chances if said else ():
        for value in _larger(goal, chance, said):
            claim = estimated(chance, value, ABOVE)
            yield Replacement(chance, value, ABOVE, partial(goal.search, claim, goal.frame))


def _larger(goal: Goal, chance: Atom, said: list[Atom]) -> Iterator[Expr]:
    event = chance.body
    if is_a(event, Head.SUPREMUM) and len(event.bound) == 1:
        own = opened(event, chance.free.union(chance.bound, goal.frame.variables))
        if goal.premises.randomness.is_fixed(own.parts[0], chance):
            yield Atom(Head.SUM, "", (own.parts[0], chance.with_body(own.body)), own.bound)
    if (claim := comparison_of(event)) is None or claim.sign == "=":
        return
    if claim.sign == ">" and any(is_a(each.body, Head.AT_MOST) for each in said):
        yield chance.with_body(claim._replace(sign=">=").event)
    for modulus in (term for term in terms(claim.gap) if isinstance(term, sympy.Abs)):
        gaps = (claim.gap - modulus + sign * modulus.args[0] for sign in (1, -1))
        yield Add(*(chance.with_body(ZeroComparison(gap, claim.sign).event) for gap in gaps))


def estimates(goal: Goal) -> Iterator[Replacement]:
    """A chance from above, or from below by its complement."""
    chances = [atom for atom in goal.atoms(Head.MEAN) if is_chance(atom)]
    for chance in chances if len(chances) == 1 and goal.sign != "=" else ():
        claim = comparison_of(goal.entering(chance)[1].body)
        if claim is None or claim.sign == "=" or chance.parts[1] != 1 or chance.bound:
            continue
        for side in goal.wanted_sides(chance) & {ABOVE, BELOW}:
            tail = _tail_of(goal, chance, side * claim.gap)
            for bound in _bounds(goal, chance, tail) if tail else ():
                value = bound.value if side == ABOVE else 1 - bound.value
                why = partial(_shown, goal, chance, value, side, bound)
                yield Replacement(chance, value, side, why, 1.5)


def moments(goal: Goal) -> Iterator[Replacement]:
    """A chance by the mean of an exponential that the text bounds."""
    chances = [atom for atom in goal.atoms(Head.MEAN) if is_chance(atom)]
    facts = goal.premises.facts if chances and goal.sign != "=" else ()
    means = (a for fact in facts for a in atoms_in(fact.claim.gap) if a.is_a(Head.MEAN))
    exponentials = dict.fromkeys(each for each in means if isinstance(each.body, sympy.exp))
    for mean, chance in product(exponentials, chances):
        if (value := _by_an_exponential(goal, chance, mean)) is not None:
            why = partial(goal.search, estimated(chance, value, ABOVE), goal.frame)
            yield Replacement(chance, value, ABOVE, why)


def _by_an_exponential(goal: Goal, chance: Atom, mean: Atom) -> Expr | None:
    """Chernoff's method, if the exponent varies just as the event does."""
    if (event := comparison_of(chance.body)) is None or event.sign == "=":
        return None
    is_fixed = partial(goal.premises.randomness.is_fixed, mean=chance)
    exponent = spread(mean.body.exp)
    ours, theirs = (Add(*filterfalse(is_fixed, terms(each))) for each in (event.gap, exponent))
    if ours == 0 or not is_fixed(rate := sympy.cancel(theirs / ours)):
        return None
    return mean * sympy.exp(spread(rate * event.gap - exponent))


def _tail_of(goal: Goal, chance: Atom, gap: Expr) -> _Tail | None:
    """The event `gap >= 0`, if just one term of it is random, and only a constant scales that."""
    is_fixed = partial(goal.premises.randomness.is_fixed, mean=chance)
    varying = [term for term in terms(gap) if not is_fixed(term)]
    if len(varying) != 1:
        return None
    scale, core = varying[0].as_independent(*(a for a in atoms_in(gap) if not is_fixed(a)))
    side = -1 if scale.could_extract_minus_sign() else 1
    if not goal.premises.plainly(ZeroComparison(side * scale, ">"), goal.frame):
        return None
    level = (varying[0] - gap) / scale
    if not isinstance(core, sympy.Abs):
        return _Tail(core, side, level) if isinstance(core, Atom) else None
    inner = _tail_of(goal, chance, core.args[0])
    if inner is None or inner.centre is not None or side < 0:
        return None
    stretch = inner.side * core.args[0].coeff(inner.variable)
    return _Tail(inner.variable, 1, level / stretch, inner.level) if stretch != 0 else None


def _bounds(goal: Goal, chance: Atom, tail: _Tail) -> Iterator[_Bound]:
    variable, named = tail.variable, chance.with_body(tail.variable)
    variance = Atom(Head.VARIANCE, chance.label, named.parts)
    said = (*_values_of(goal, named, goal.frame), *_means_of_a_sum(goal, chance, variable))
    mean = next(iter(said), named)
    if tail.centre is None:
        distance, sides, centred = tail.side * (tail.level - mean), 1, ()
    else:
        distance, sides, centred = tail.level, 2, (ZeroComparison(tail.centre - mean, "="),)  # type: ignore[assignment]
    worked_out = [ZeroComparison(named - mean, "=")] * (mean != named)
    guards = (*worked_out, *centred, ZeroComparison(distance, ">"))
    direction = sympy.Integer(tail.side if sides == 1 else 0)
    about = {"variable": variable, "mean": mean, "side": direction, "distance": distance}
    texts = (goal.gap, *(fact.claim.gap for fact in goal.premises.facts))
    known = [a for text in texts for a in all_atoms(text) if not is_chance(a)]
    heads = {a.head for a in known if not a.free.isdisjoint(variable.free)}
    if Head.VARIANCE in heads:
        name, rule = ("chebyshev", Rule.CHEBYSHEV) if sides == 2 else ("cantelli", Rule.CANTELLI)
        yield _Bound(rule, _formula(name, epsilon=distance, variance=variance), about, guards)
    if Head.MEAN in heads and (sides, tail.side) == (1, 1):
        value = _formula("markov", epsilon=tail.level, mu=mean)
        signs = (*worked_out, ZeroComparison(tail.level, ">")), (ZeroComparison(variable, ">="),)
        yield _Bound(Rule.MARKOV, value, about | {"level": tail.level}, *signs)
    for widths, is_tally, throughout, total in _sums(goal, chance, variable):
        value = sides * _formula("hoeffding_sum", epsilon=distance, sum_c2=widths)
        weak = (*guards[:-1], ZeroComparison(distance, ">="))  # at 0 the bound is trivial
        yield _Bound(Rule.HOEFFDING_SUM, value, about, weak, throughout, total)
        for name in _chernoffs(tail) if is_tally else ():
            value = sides * _formula(name, mu=mean, gamma=distance / mean)
            limits = (
                *guards,
                ZeroComparison(mean, ">"),
                *[ZeroComparison(mean - distance, ">")] * (name == "chernoff_lower"),
            )
            is_loose = sympy.Integer(name in (LOOSE_UPPER_CHERNOFF, LOOSE_LOWER_CHERNOFF))
            own = about | {"is_loose": is_loose}
            yield _Bound(Rule.CHERNOFF, value, own, limits, throughout, total)


def _unfolded(goal: Goal, chance: Atom, variable: Expr) -> Atom | None:
    """The sum that the variable is, or is defined as, with an index of its own."""
    gaps = (f.claim.gap for f in goal.premises.facts if f.claim.sign == "=" and not f.guards)
    values = (variable - sign * gap for gap in gaps for sign in (1, -1))
    total = next((value for value in values if is_a(value, Head.SUM)), variable)
    if not is_a(total, Head.SUM):
        return None
    return opened(total, chance.free.union(total.free, goal.frame.variables))


def _means_of_a_sum(goal: Goal, chance: Atom, variable: Expr) -> Iterator[Expr]:
    """From the means that the text gives its terms. That spares the search three moves."""
    if (total := _unfolded(goal, chance, variable)) is None:
        return
    inside = goal.entering(total)[0]
    term = goal.premises.normal(inside)(chance.with_body(total.body))
    yield from (goal.normal(total.with_body(each)) for each in _values_of(goal, term, inside))


def _values_of(goal: Goal, mean: Expr, frame: Frame) -> Iterator[Expr]:
    for each in goal.premises.about(mean, frame) if isinstance(mean, Atom) else ():
        if each.claim.sign == "=" and (scale := each.claim.gap.coeff(mean)).is_Rational and scale:
            yield mean - each.claim.gap / scale


def _chernoffs(tail: _Tail) -> tuple[str, ...]:
    """The loosened upper tail is also above the lower one, so it serves for both at once."""
    if tail.centre is not None:
        return (LOOSE_UPPER_CHERNOFF,)
    return (
        (LOOSE_UPPER_CHERNOFF, "chernoff_upper")
        if tail.side > 0
        else (LOOSE_LOWER_CHERNOFF, "chernoff_lower")
    )


def _sums(
    goal: Goal, chance: Atom, variable: Atom
) -> Iterator[tuple[Expr, bool, tuple[ZeroComparison, ...], Atom | None]]:
    """For a sum of independent terms: their squared widths, whether they lie in [0, 1], and why."""
    if is_a(variable, Head.NAME) and goal.premises.randomness.has(variable, "binomial"):
        for _, trials, guards in ranges_of(goal, variable, chance):
            yield trials, True, guards, None
    elif (total := _unfolded(goal, chance, variable)) is not None:
        for low, high, guards in independent_terms(goal, total, chance):
            yield total.with_body((high - low) ** 2), (low, high) == (0, 1), guards, total


@cache
def _bound_of(chain: str) -> Expr:
    return theorem(chain).step.statement.bound


def _formula(chain: str, **values: Expr) -> Expr:
    """The catalogue's bound for one variable, which may itself be a sum."""
    bound = _bound_of(chain)
    return substitute(
        bound, {each: values.get(each.name, sympy.S.One) for each in bound.free_symbols}
    )


def _shown(goal: Goal, chance: Atom, value: Expr, side: int, bound: _Bound) -> LinkStep | None:
    frame = goal.entering(chance)[0]
    if bound.within is not None:
        frame = frame.entering(bound.within, goal.premises.randomness)[0]
    ranges = every(goal.premises.plainly(claim, frame) for claim in bound.throughout)
    shown = (goal.search(g, goal.frame) or _as_a_level(goal, g, bound) for g in bound.guards)
    guards = None if ranges is None else every(shown)
    if ranges is None or guards is None:
        return None
    claim = estimated(chance, value, side)
    about, premises = dict(bound.about), (*ranges, *guards)
    if bound.within is not None:
        about["sum"] = bound.within
        premises += _defining(goal, about["variable"] - bound.within)
    values = tuple((Atom(Head.NAME, key), each) for key, each in about.items())
    return LinkStep(bound.rule, claim, premises, values=values, part=chance, value=value)


def _as_a_level(goal: Goal, guard: ZeroComparison, bound: _Bound) -> LinkStep | None:
    """The threshold of Markov's or Chebyshev's inequality is guessed to be positive."""
    key = {Rule.MARKOV: "level", Rule.CHEBYSHEV: "distance"}.get(bound.rule)
    is_level = key is not None and guard == ZeroComparison(bound.about[key], ">")
    is_product = not guard.gap.is_Add and not guard.gap.could_extract_minus_sign()
    is_free = not any(goal.premises.unstated.is_any_real(each) for each in names_in(guard.gap))
    is_open = is_level and is_product and is_free and not goal.search(guard.negation, goal.frame)
    return guessed_step(guard) if is_open else None


def _defining(goal: Goal, gap: Expr) -> tuple[LinkStep, ...]:
    """The fact by which `_unfolded` took a variable for a sum, if it needed one."""
    facts = (f for f in goal.premises.facts if f.claim.sign == "=" and not f.guards)
    own = (f for f in facts if gap != 0 and f.claim.gap in (gap, -gap))
    return tuple(LinkStep(Rule.GIVEN, fact.claim, fact=fact) for fact in own)[:1]
