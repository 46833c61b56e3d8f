"""Changing the range of a sum, and the sums that have a known value or bound."""

from collections.abc import Iterator
from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.catalog.steps.links import sum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.intervals import power
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, ordered
from symbounds.manuscript.assembly.context import WHOLE
from symbounds.manuscript.assembly.equations import by
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of, value_of
from symbounds.manuscript.assembly.rules.order_assembly import monotone
from symbounds.manuscript.assembly.series_terms import ratio_of
from symbounds.manuscript.elaboration.step_atoms import (
    INFINITY,
    Atom,
    Head,
    atoms_in,
    limits,
    parts_at,
    with_limits,
)
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.logic import EQUAL
from symbounds.terms.substitution import apply


def changed(step: LinkStep, place: Place) -> Theorem:
    atom, goal = part_of(step), place.goal(step)
    if step.claim.sign != "=":
        inside = place.entering(value_of(step), step.variables)[0]
        *bounds, sign = step.premises
        within = map(place.proof, bounds)
        return place.conclude(
            goal, _extended(atom, value_of(step), place, inside, [*within], inside.proof(sign))
        )
    first, last = _limits(step, atom)
    others = [each for each in atoms_in(step.value) if each.is_a(Head.SUM) and limits(each)]
    for other in others:
        start, end = _limits(step, other)
        for shift in dict.fromkeys((0, 1, -1, start - first)):
            body = parts_at(atom, [other.bound[0] - shift])[-1]
            if sympy.expand(body - other.body) != 0 or (shift != 0 and last == INFINITY):
                continue
            if shift == 0 and start == first and with_limits(other, end + 1, last) in others:
                return place.conclude(goal, _split(atom, end, place))
            moved = with_limits(other, first + shift, last + shift * (last != INFINITY))
            ends = (a - b for a, b in zip(_limits(step, moved), (start, end), strict=True))
            if all(gap.is_Integer for gap in ends):
                shifted = [_shifted(atom, shift, place)] if shift != 0 else []
                return place.conclude(goal, *shifted, *_to_limits(moved, start, end, place))
    if not (last - first).is_Integer or last < first:
        raise no_lemma(step)
    return place.conclude(goal, *_to_limits(atom, last, last, place), _single(atom, last, place))


def _limits(step: LinkStep, total: Atom) -> tuple[Expr, Expr]:
    if (ends := limits(total)) is None:
        raise no_lemma(step)
    return ends


def _extended(
    small: Atom, large: Atom, place: Place, inside: Place, bounds: list[Theorem], *sign: Theorem
) -> Theorem:
    """A sum of nonnegative terms grows with its range. `inside` is within the larger."""
    (one, f), other = place.binder(small), place.binder(large)[0]
    within, x = place.entering(small)
    premises = (
        *(one.admitted(f), other.admitted(f), within.for_each(apply(other.members, x), *bounds)),
        inside.for_each(apply(f, inside.context.ranges[-1][0]) >= 0, *sign),
    )
    return by(sum_lemmas.EXTENDED, *premises, A=one.members, B=other.members, f=f)


def _split(total: Atom, end: Expr, place: Place) -> Theorem:
    """Into the terms up to an index, and the rest."""
    (binder, f), c, context = place.binder(total), place.number(end), place.context
    a, *last = binder.members.parts
    premises = context.whole(c), context.granted(a <= c + 1, WHOLE)
    if last:
        return by(sum_lemmas.SPLIT, *premises, context.granted(c <= last[0], WHOLE), f=f)
    tail = place.concluding.binder(w.SUM_OVER(w.INTEGERS_FROM(c + 1)), context).admitted(f)
    return conjuncts(by(sum_lemmas.SERIES_SPLIT, *premises, tail, f=f))[1]


def _single(total: Atom, index: Expr, place: Place) -> Theorem:
    return by(sum_lemmas.SINGLE, place.context.whole(place.number(index)), f=place.binder(total)[1])


def _shifted(total: Atom, shift: Expr, place: Place) -> Theorem:
    (binder, f), c = place.binder(total), place.number(-sympy.sympify(shift, strict=True))
    return by(
        sum_lemmas.SHIFTED,
        *ordered(place.context, *binder.members.parts),
        place.context.whole(c),
        f=f,
    )


def _to_limits(total: Atom, start: Expr, end: Expr, place: Place) -> Iterator[Theorem]:
    """Equations that lead to other limits, one term at a time."""
    first, last = limits(total) or (start, end)
    for index in (first + at for at in range(min(start - first, 0), max(start - first, 0))):
        yield from (
            _split(with_limits(total, index, last), index, place),
            _single(total, index, place),
        )
    for index in (last + at + 1 for at in range(min(end - last, 0), max(end - last, 0))):
        yield from (
            _split(with_limits(total, start, index), index - 1, place),
            _single(total, index, place),
        )


def known_sum(step: LinkStep, place: Place) -> Theorem:
    atom, goal, shown = part_of(step), place.goal(step), place.premises(step)
    (first, last), (index,), body = _limits(step, atom), atom.bound, atom.body
    place = replace(place, context=place.context.knowing(*shown))
    binder, f = place.binder(atom)
    ratio = ratio_of(body, index)
    if last == INFINITY:
        return place.conclude(goal, binder.series(f)[1], *shown)
    if step.claim.sign == "=":
        return place.conclude(goal, _closed_form(step, atom, ratio, place), *shown)
    if ratio is not None or step.claim.gap.has(sympy.pi):
        whole = with_limits(atom, first, INFINITY)
        extended = _extended(atom, whole, place, place.entering(whole)[0], [])
        return place.conclude(goal, extended, place.binder(whole)[0].series(f)[1], *shown)
    if first != 1 or step.claim.gap.coeff(atom) > 0:
        raise no_lemma(step)
    return place.conclude(goal, *_against_the_area(atom, last, place), *shown)


def _closed_form(step: LinkStep, total: Atom, ratio: Expr | None, place: Place) -> Theorem:
    (index,), body = total.bound, total.body
    if ratio is not None:
        return _telescoped(total, -power(ratio, index) / (1 - ratio), place)
    if body in (index, index**2):
        extra = (2 * index - 1) / 3 if body != index else 1
        return _telescoped(total, index * (index - 1) / 2 * extra, place)
    last = _limits(step, total)[1]
    if (ratio := ratio_of(body / sympy.binomial(last, index), index)) is None:
        raise no_lemma(step)
    a, c, context = place.number(ratio), place.number(last), place.context
    signs = context.granted(c >= 0, WHOLE), context.base(a), place.conclude(ONE > 0)
    return by(sum_lemmas.BINOMIAL_THEOREM, context.whole(c), *signs, a=a, b=1, c=c)


def _telescoped(total: Atom, primitive: Expr, place: Place) -> Theorem:
    """The sum of the gains of a primitive."""
    (binder, f), g = place.binder(total), place.binder(total.with_body(primitive))[1]
    inside, x = place.entering(total)
    each = inside.for_each(EQUAL(apply(f, x), apply(g, x + 1) - apply(g, x)))
    return by(sum_lemmas.TELESCOPED, *ordered(place.context, *binder.members.parts), each, f=f, g=g)


def _against_the_area(total: Atom, last: Expr, place: Place) -> Iterator[Theorem]:
    """After the first, each term of a falling power is below the area since the term before."""
    rest = with_limits(total, sympy.Integer(2), last)
    (index,), exponent = rest.bound, rest.body.as_base_exp()[1]

    def area(end: Expr) -> Expr:
        return sympy.log(end) if exponent == -1 else power(end, exponent + 1) / (exponent + 1)

    gains = rest.with_body(area(index) - area(index - 1))
    (binder, f), g = place.binder(rest), place.binder(gains)[1]
    yield from _to_limits(total, sympy.Integer(2), last, place)
    yield monotone(binder, f, g, place.entering(rest)[0])
    yield _telescoped(gains, area(index - 1), place)
    yield place.context.granted(place.number(last) >= 1, WHOLE)
