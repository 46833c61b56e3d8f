"""Slide one symbol to an end of its range, along which the derivative keeps its sign."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.derivatives import derivative, is_elementary, smoothness
from symbounds.algebra.forms.polynomial import GaveUp, Poly, Unknown, number, single
from symbounds.algebra.forms.probes import rounded
from symbounds.algebra.forms.region import Region
from symbounds.algebra.search import Search, SignGoal


def slide(goal: SignGoal) -> Proof | None:
    for symbol in sorted(goal.poly.symbols) if goal.depth > 1 else ():
        if is_elementary(goal.poly, symbol):
            goal.search.effort.spend(goal.poly.size)
            direction = goal.probes.direction(derivative(goal.poly, symbol))
            for limit in limits(goal.region, symbol, direction):
                with suppress(GaveUp):
                    if proof := _from_limit(goal, symbol, direction, limit):
                        return proof
    return None


def limits(region: Region, symbol: Unknown, direction: int) -> list[SignClaim]:
    """The facts that hold the symbol up (1) or down (-1), and are linear in it."""
    facts = dict.fromkeys((*reversed(region.facts), *_range_facts(region, symbol)))
    lines = ((fact, fact.poly.linear_in(symbol)) for fact in facts)
    return [
        fact
        for fact, line in lines
        if line and direction and region.ranges.of(line[0]).sign(strict=True) == direction
    ]


def _range_facts(region: Region, symbol: Unknown) -> Iterator[SignClaim]:
    reach = region.ranges.of_atom(symbol)
    if reach.low != -inf:
        yield SignClaim(single(symbol) - rounded(reach.low, up=False), reach.low_open)
    if reach.high != inf:
        yield SignClaim(-single(symbol) + rounded(reach.high, up=True), reach.high_open)


def freed(region: Region, symbol: Unknown, kept: Iterable[SignClaim]) -> Region:
    """The region in which `symbol` is real and bound by `kept` alone, while the others stay put."""
    others = sorted(frozenset().union(*(fact.poly.symbols for fact in region.facts)) - {symbol})
    facts = [fact for fact in region.facts if symbol not in fact.poly.symbols]
    facts += [fact for other in others for fact in _range_facts(region, other)]
    nonzero = frozenset(poly for poly in region.nonzero if symbol not in poly.symbols)
    return Region(tuple(dict.fromkeys((*facts, *kept))), region.integers - {symbol.head}, nonzero)


def is_smooth(search: Search, poly: Poly, symbol: Unknown, *, inside: bool) -> bool:
    return all(
        search.settle(claim) or (either and search.settle(SignClaim(-claim.poly, True)))
        for claim, either in smoothness(poly, symbol, inside=inside)
    )


def _from_limit(goal: SignGoal, symbol: Unknown, direction: int, limit: SignClaim) -> Proof | None:
    """The mean value theorem, on the segment from the limit to any point of the region."""
    slope, intercept = limit.poly.linear_in(symbol) or (goal.poly, goal.poly)
    rewrite = goal.normaliser()
    end = -intercept * rewrite.power(slope, -1)
    at_end = rewrite.substitute(goal.poly, symbol, end)
    strict_at_end = goal.strict and goal.probes.allow(at_end, True)
    if not goal.probes.allow(at_end) or (goal.strict and not strict_at_end and not limit.strict):
        return None
    if not (start := goal.show(at_end, strict_at_end)):
        return None
    goal.search.effort.spend(40)
    beyond = limits(goal.region, symbol, -direction)
    segment = goal.on(freed(goal.region, symbol, (SignClaim(limit.poly), *beyond)))
    between = tuple(SignClaim(fact.poly, True) for fact in (limit, *beyond))
    inside = goal.on(freed(goal.region, symbol, between))
    if not is_smooth(segment.search, goal.poly, symbol, inside=False):
        return None
    if not is_smooth(inside.search, goal.poly, symbol, inside=True):
        return None
    rate = derivative(goal.poly, symbol).scaled(direction)
    if not (rising := inside.show(rate, goal.strict and not strict_at_end)):
        return None
    moves = "grows" if direction > 0 else "falls"
    reason = f"it holds at {{}} = {{}}, and by the derivative the gap widens as {{}} {moves}"
    mentions = (single(symbol), end, single(symbol))
    premises = (*rewrite.used, start, replace(rising, case=between))
    terms = (single(symbol), end, number(direction))
    return goal.by(ProverRule.DERIVATIVE, reason, *premises, mentions=mentions, terms=terms)
