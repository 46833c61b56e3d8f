"""Interval branch and bound, on ranges that may be open or unbounded."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.derivatives import derivative, is_elementary, smoothness
from symbounds.algebra.forms.factoring import common_factor, without
from symbounds.algebra.forms.growth import Tail
from symbounds.algebra.forms.polynomial import GaveUp, Poly, Unknown, height, number, single
from symbounds.algebra.forms.probes import at
from symbounds.algebra.forms.ranges import Range, Ranges, middle, point
from symbounds.algebra.forms.region import Region
from symbounds.algebra.search import SignGoal

Box = dict[Unknown, Range]

_MOST_SYMBOLS = 4
_MOST_BOXES = 600
_PLAIN_BITS = 5
_HIGHEST_DERIVATIVE = 4
_MOST_BITS = 1500
_DEPTH_FOR_SEVERAL = 7


def branch_on_numbers(goal: SignGoal) -> Proof | None:
    """A goal in one symbol that is full of particular numbers is no instance of a lemma."""
    if len(goal.poly.symbols) != 1:
        return None
    (symbol,) = goal.poly.symbols
    low, high, _, _ = goal.region.ranges.of_atom(symbol)
    numbers = (*goal.poly.terms.values(), *(end for end in (low, high) if abs(end) != inf))
    return branch(goal) if max(map(height, numbers)) > _PLAIN_BITS else None


def branch(goal: SignGoal) -> Proof | None:
    symbols = sorted(goal.poly.symbols)
    least_depth = 1 if len(symbols) == 1 else _DEPTH_FOR_SEVERAL
    if not 0 < len(symbols) <= _MOST_SYMBOLS or goal.depth < least_depth:
        return None
    goal.never_again(branch)
    goal.never_again(branch_on_numbers)
    facts = [fact for fact in goal.region.facts if fact.poly.symbols <= goal.poly.symbols]
    pending = [({symbol: goal.region.ranges.of_atom(symbol) for symbol in symbols}, facts, 0)]
    cuts = []
    for count in range(1, _MOST_BOXES):
        box, facts, level = pending.pop()
        ranges = Ranges(box)
        if not any(ranges.of(-fact.poly).is_above_zero(not fact.strict) for fact in facts):
            facts = [fact for fact in facts if not ranges.of(fact.poly).is_above_zero(fact.strict)]
            if (left := _unsettled(goal, box, ranges)) is not None:
                # A face may lie outside the region, so it stands in only for a box wholly inside.
                halves = _halves(goal, box if facts else left, level)
                if not halves or (not facts and _looks_false(goal.poly, left)):
                    return None
                pending += [(half, facts, level + 1) for half in halves]
                cuts += [halves[-1][symbols[0]].high] * (len(symbols) == 1)
        if not pending:
            cuts = [cut for cut in cuts if cut != inf]
            terms = (number(min(cuts)), number(max(cuts))) if cuts else ()
            return goal.by(
                ProverRule.BOXES,
                f"interval arithmetic on {count} box{'es' * (count > 1)}",
                terms=terms,
            )
    return None


def _unsettled(goal: SignGoal, box: Box, ranges: Ranges, order: int = 1) -> Box | None:
    """The box, or the face of it on which the goal is at its least; nothing if it holds there."""
    goal.search.effort.spend(2 + ranges.cost(goal.poly))
    if _holds(goal.claim, box, ranges):
        return None
    face = _lowest_face(goal, box, order)
    if face != box and _holds(goal.claim, face, Ranges(face)):
        return None
    return None if _holds_by_slopes(goal.claim, face) or _holds_exactly(goal, face) else face


def _holds(claim: SignClaim, box: Box, ranges: Ranges) -> bool:
    if ranges.of(claim.poly).is_above_zero(claim.strict):
        return True
    positive = [symbol for symbol, reach in box.items() if reach.is_above_zero(True)]
    tails = (Tail(ranges, symbol, direction) for symbol in positive for direction in (1, -1))
    if any(tail.is_far and tail.settles(*claim) for tail in tails):
        return True
    return any(
        ranges.of(poly).is_above_zero(claim.strict) for poly in _rescaled(claim.poly, ranges)
    )


def _rescaled(poly: Poly, ranges: Ranges) -> Iterator[Poly]:
    """Positive multiples of `poly` in which a symbol occurs less often."""
    leading = sorted((m for m, c in poly if c > 0), key=lambda m: -ranges.of_monomial(m).low)
    for factor in (common_factor(poly), *leading[:2]):
        if factor and all(ranges.of_atom(atom).is_above_zero(True) for atom, _ in factor):
            yield without(poly, factor)


def _is_smooth(poly: Poly, symbol: Unknown, box: Box, *, inside: bool) -> bool:
    ranges = Ranges(box)
    return is_elementary(poly, symbol) and all(
        ranges.of(claim.poly).is_above_zero(claim.strict)
        or (either and ranges.of(-claim.poly).is_above_zero(True))
        for claim, either in smoothness(poly, symbol, inside=inside)
    )


def _lowest_face(goal: SignGoal, box: Box, order: int) -> Box:
    for symbol, reach in list(box.items()):
        inside = {**box, symbol: Range(reach.low, reach.high)}
        if reach.low == reach.high or not _is_smooth(goal.poly, symbol, inside, inside=True):
            continue
        slope, ranges = derivative(goal.poly, symbol), Ranges(inside)
        goal.search.effort.spend(slope.size)
        ends = (
            (slope, reach.low, reach._replace(low_open=False)),
            (-slope, reach.high, reach._replace(high_open=False)),
        )
        for rate, end, with_end in ends:
            if abs(end) == inf or not _is_smooth(
                goal.poly, symbol, {**box, symbol: with_end}, inside=False
            ):
                continue
            if _holds(SignClaim(rate), inside, ranges) or (
                len(box) == 1
                and order < _HIGHEST_DERIVATIVE
                and at({symbol: end}).vanishing(rate)
                and _rises_from_zero(goal, rate, inside, order)
            ):
                box = {**box, symbol: point(end)}
                break
    return box


def _rises_from_zero(goal: SignGoal, rate: Poly, box: Box, order: int) -> bool:
    """Where the sides touch, a derivative is zero at the end and the next one must decide."""
    return _unsettled(replace(goal, poly=rate, strict=False), box, Ranges(box), order + 1) is None


def _holds_by_slopes(claim: SignClaim, box: Box) -> bool:
    """The mean value form: the value at the centre, and the slopes over the box."""
    moving = {symbol: reach for symbol, reach in box.items() if reach.low != reach.high}
    if not moving or any(reach.low == -inf or reach.high == inf for reach in moving.values()):
        return False
    if not all(_is_smooth(claim.poly, symbol, box, inside=True) for symbol in moving):
        return False
    ranges = Ranges(box)
    value = Ranges({s: point((r.low + r.high) / 2) for s, r in box.items()}).of(claim.poly)
    for symbol, reach in moving.items():
        radius = (reach.high - reach.low) / 2
        step = Range(-radius, radius, False, False)
        value = value.plus(ranges.of(derivative(claim.poly, symbol)).times(step))
    return value.is_above_zero(claim.strict)


def _holds_exactly(goal: SignGoal, box: Box) -> bool:
    """At a single point the two sides may be equal, which only exact rewriting can show."""
    if any(reach.low != reach.high for reach in box.values()):
        return False
    # The point may lie on the rim of the region or outside it, so none of its facts may be used.
    gaps = [single(symbol) - reach.low for symbol, reach in box.items()]
    there = goal.on(Region(tuple(SignClaim(side) for gap in gaps for side in (gap, -gap))))
    poly = goal.poly
    with suppress(GaveUp):
        for symbol, reach in box.items():
            poly = there.normaliser().substitute(poly, symbol, number(reach.low))
        return there.search.show(SignClaim(poly, goal.strict), 1) is not None
    return False


def _looks_false(poly: Poly, box: Box) -> bool:
    return bool(at({symbol: middle(reach) for symbol, reach in box.items()}).negative(poly))


def _halves(goal: SignGoal, box: Box, level: int) -> list[Box]:
    wide = [symbol for symbol, reach in box.items() if reach.low != reach.high]
    if not wide:
        return []
    symbol = wide[level % len(wide)]
    reach, centre = box[symbol], middle(box[symbol])
    if height(centre) > _MOST_BITS:
        return []
    halves = [reach.meet(Range(centre, inf, True)), reach.meet(Range(-inf, centre, True, False))]
    if goal.region.is_whole(single(symbol)):
        halves = [half.whole() for half in halves]
    return [{**box, symbol: half} for half in halves if not half.is_empty]
