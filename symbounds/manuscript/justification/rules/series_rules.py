"""Sums and integrals with a known value or a known bound."""

from collections.abc import Iterator

import sympy
from sympy import Expr, Mul

from symbounds.intervals import build, power
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.step_atoms import (
    INFINITY,
    Atom,
    Head,
    atoms_in,
    factors,
    is_a,
    limits,
    names_in,
    parts_at,
    substituted,
)
from symbounds.manuscript.justification.goals import ABOVE, BELOW, EQUAL, Goal, Replacement
from symbounds.manuscript.justification.proofs import Rule


def estimates(goal: Goal) -> Iterator[Replacement]:
    for binder in goal.atoms(Head.SUM, Head.INTEGRAL):
        own = goal.entering(binder)[1]
        (index,) = own.bound
        if own.is_a(Head.INTEGRAL):
            yield from _of_a_tail(goal, own)
        else:
            yield from _of_log_ratios(goal, own)
        if any(index in atom.free for atom in atoms_in(own.body) if atom != index):
            continue
        if own.is_a(Head.INTEGRAL):
            yield from _integrated(goal, own)
            yield from _gaussian(goal, own)
        elif ends := limits(own):
            for rule in (
                _geometric,
                _weighted_geometric,
                _of_neighbours,
                _of_a_power,
                _exponential,
                _binomial,
            ):
                for value, side, *guards in rule(own.body, index, *ends):
                    yield goal.lemma(Rule.SERIES, binder, value, side, *guards)


Known = Iterator[tuple[Expr, ...]]
"""A value, its side, and its guards."""


def _ratio(body: Expr, index: Atom) -> Expr | None:
    """The r of a body that is r to the power of the index."""
    found = []
    for part in factors(body):
        base, exponent = part.as_base_exp()
        slope = exponent / index
        if index in names_in(base) or index in names_in(slope):
            return None
        found.append(power(base, slope))
    return Mul(*found)


def _geometric(body: Expr, index: Atom, first: Expr, last: Expr) -> Known:
    if (ratio := _ratio(body, index)) is None or ratio == 1:
        return
    whole = power(ratio, first) / (1 - ratio)
    if last == INFINITY:
        yield whole, EQUAL, ZeroComparison(1 - ratio, ">"), ZeroComparison(1 + ratio, ">")
    else:
        yield whole - power(ratio, last + 1) / (1 - ratio), EQUAL, ZeroComparison(1 - ratio, "!=")
        yield whole, ABOVE, ZeroComparison(1 - ratio, ">"), ZeroComparison(ratio, ">=")


def _weighted_geometric(body: Expr, index: Atom, first: Expr, last: Expr) -> Known:
    ratio = _ratio(body / index, index) if index in factors(body) else None
    if ratio is not None and ratio != 1 and first in (0, 1):
        guards = ZeroComparison(1 - ratio, ">"), ZeroComparison(ratio, ">=")
        yield ratio / (1 - ratio) ** 2, EQUAL if last == INFINITY else ABOVE, *guards


def _of_neighbours(body: Expr, index: Atom, first: Expr, last: Expr) -> Known:
    """1/(k (k + 1)) is 1/k - 1/(k + 1), and telescopes."""
    for shift in (0, -1) if first.is_Integer else ():
        if (
            first + shift > 0
            and sympy.expand(1 / body - (index + shift) * (index + shift + 1)) == 0
        ):
            yield 1 / (first + shift) - (0 if last == INFINITY else 1 / (last + shift + 1)), EQUAL


def _of_log_ratios(goal: Goal, total: Atom) -> Iterator[Replacement]:
    """The logarithms of the ratios of neighbouring terms telescope."""
    (index,), ends = total.bound, limits(total)
    if isinstance(total.body, sympy.log) and ends and ends[1] != INFINITY:
        top, bottom = sympy.fraction(total.body.args[0])
        for later, earlier, sign in ((top, bottom, 1), (bottom, top, -1)):
            if substituted(earlier, {index: index + 1}) == later:
                whole = substituted(later, {index: ends[1]}) / substituted(
                    earlier, {index: ends[0]}
                )
                yield goal.lemma(Rule.SERIES, total, sympy.log(whole**sign), EQUAL)


def _of_a_power(body: Expr, index: Atom, first: Expr, last: Expr) -> Known:
    base, exponent = body.as_base_exp()
    if base != index or not exponent.is_Rational or not first.is_Integer:
        return
    if exponent in (1, 2) and first in (0, 1) and last != INFINITY:
        yield last * (last + 1) / 2 * ((2 * last + 1) / 3) ** (exponent - 1), EQUAL
    if not 1 <= first <= 3 or exponent >= 0:
        return
    head = sum(power(sympy.Integer(at), exponent) for at in range(1, first))
    if exponent in (-2, -4):
        zeta = sympy.pi**2 / 6 if exponent == -2 else sympy.pi**4 / 90
        yield zeta - head, EQUAL if last == INFINITY else ABOVE
    if exponent < -1:
        yield exponent / (exponent + 1) - head, ABOVE
    elif last != INFINITY:
        area = sympy.log(last) if exponent == -1 else (last ** (exponent + 1) - 1) / (exponent + 1)
        reaches = ZeroComparison(last - first, ">=")
        yield 1 + area - head, ABOVE, reaches
        yield from [(sympy.log(last + 1) - head, BELOW, reaches)] * (exponent == -1)


def _exponential(body: Expr, index: Atom, first: Expr, last: Expr) -> Known:
    ratio = _ratio(body * sympy.factorial(index), index)
    if ratio is not None and last == INFINITY and first in (0, 1, 2):
        yield build(sympy.exp, ratio) - (0, 1, 1 + ratio)[first], EQUAL
    ratio = _ratio(body * sympy.factorial(2 * index), index)
    if ratio is not None and last == INFINITY and first in (0, 1):
        root = power(ratio, sympy.S.Half)
        cosh = (build(sympy.exp, root) + build(sympy.exp, -root)) / 2
        yield cosh - first, EQUAL, ZeroComparison(ratio, ">=")


def _binomial(body: Expr, index: Atom, first: Expr, last: Expr) -> Known:
    ratio = _ratio(body / sympy.binomial(last, index), index)
    if ratio is not None and first == 0 and last != INFINITY:
        yield power(1 + ratio, last), EQUAL
    if isinstance(body, sympy.binomial) and body.args[1] == index and first in (0, 1):
        size = body.args[0]
        if index not in names_in(size) and last != INFINITY and last != 0:
            guards = ZeroComparison(last, ">"), ZeroComparison(size - last, ">=")
            yield power(sympy.E * size / last, last), ABOVE, *guards


def _integrated(goal: Goal, integral: Atom) -> Iterator[Replacement]:
    """Powers and exponentials, by their antiderivatives."""
    (variable,), (first, last, body) = integral.bound, integral.parts
    base, exponent = body.as_base_exp()
    if INFINITY in names_in(first):
        return
    if base is sympy.E and variable not in names_in(rate := exponent / variable):
        primitive, guards = body / rate, [ZeroComparison(-rate, ">" if last == INFINITY else "!=")]
    elif base == variable and exponent.is_Rational and (last != INFINITY or exponent < -1):
        primitive = sympy.log(base) if exponent == -1 else base * body / (exponent + 1)
        ends = [first] if last == INFINITY else [first, last]
        is_entire = exponent.is_Integer and exponent > 0
        guards = [ZeroComparison(end, ">" if exponent <= -1 else ">=") for end in ends] * (
            not is_entire
        )
    else:
        return
    values = (parts_at(integral.with_body(primitive), [end])[-1] for end in (first, last))
    value = -next(values) + (0 if last == INFINITY else next(values))
    yield goal.lemma(Rule.CALCULUS, integral, value, EQUAL, *guards)


def _gaussian(goal: Goal, integral: Atom) -> Iterator[Replacement]:
    (variable,), (first, last, body) = integral.bound, integral.parts
    is_weighted = variable in factors(body)
    base, exponent = (body / variable if is_weighted else body).as_base_exp()
    if base is not sympy.E or last != INFINITY:
        return
    exponent = sympy.expand(exponent)
    rate, slope = -exponent.coeff(variable, 2), exponent.coeff(variable, 1)
    rest = sympy.expand(exponent + rate * variable**2 - slope * variable)
    if rate == 0 or any(variable in names_in(each) for each in (rate, slope, rest)):
        return
    peak = build(sympy.exp, rest + slope**2 / (4 * rate))
    if is_weighted and slope == 0 and INFINITY not in names_in(first):
        value = peak * build(sympy.exp, -rate * first**2) / (2 * rate)
    elif not is_weighted and (first == -INFINITY or first == slope == 0):
        value = peak * power(sympy.pi / rate, sympy.S.Half) / (2 if first == 0 else 1)
    else:
        return
    yield goal.lemma(Rule.CALCULUS, integral, value, EQUAL, ZeroComparison(rate, ">"))


def _of_a_tail(goal: Goal, integral: Atom) -> Iterator[Replacement]:
    """The integral of a variable's tail from 0 on is its mean, if it is never negative."""
    (level,), (first, last, chance) = integral.bound, integral.parts
    event = comparison_of(chance.body) if is_a(chance, Head.MEAN) else None
    if event is None or event.sign == "=" or (first, last) != (0, INFINITY):
        return
    mean = chance.with_body(event.gap + level)
    if level not in mean.free:
        guard = ZeroComparison(goal.entering(mean)[1].body, ">=")
        yield goal.lemma(Rule.CALCULUS, integral, mean, EQUAL, guard, within=mean)
