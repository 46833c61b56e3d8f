"""Experiments with classes of subsets of [0, 1], on uniform points, which never coincide."""

from dataclasses import replace
from functools import partial

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core import symbols
from symbounds.experiments import oracles
from symbounds.experiments.worlds.laws import WidestGap
from symbounds.experiments.worlds.world import (
    HALF,
    NO_CHANCE,
    ONE,
    STATISTIC,
    ZERO,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    Sets,
    TwoValued,
    World,
    at_least,
    floor,
    knob,
    least,
    magnitude,
    oracle,
)
from symbounds.intervals import power

DIMENSIONS = "1 10 2 50 5 3 20 7 100 500 70 1000 30"
_POINTS_BELOW = sympy.Dummy("below")


def _world(
    demands: Demands,
    which: tuple[str | Expr, ...],
    sets: Sets,
    *members: tuple[Expr, Expr],
    has_extremes: bool = False,
    law: DeferredCall = NO_CHANCE,
    others: tuple[sympy.Symbol, ...] = (),
) -> World:
    family = ModelFamily(
        ends=(demands.off, demands.on),
        sets=sets,
        members=tuple(TwoValued(demands.off, demands.on, *member) for member in members),
        has_extremes=has_extremes,
    )
    story = ("uniform points, and the functions that are ", demands.on, " on ", *which)
    return World((*story, " and ", demands.off, " elsewhere"), family, law, others)


def memoriser(demands: Demands) -> World:
    """The class holds the sample itself, its complement, nothing and everything."""
    sets = Sets(complexity=HALF, growth=partial(power, 2 * ONE), overshoot=ONE, undershoot=ONE)
    corners = [(share, frequency) for share in (ZERO, ONE) for frequency in (ZERO, ONE)]
    which = ("a finite set or its complement",)
    world = _world(demands, which, sets, *corners, has_extremes=True)
    # On every sample, some minimiser is as bad as can be at all the other points.
    measures = {q.EXPECTED_EXCESS_RISK: magnitude(demands.on - demands.off)}
    return replace(world, family=replace(world.family, measures=measures))


def small_sets(demands: Demands) -> World:
    """A memoriser with room for d points. It has the most labellings that its dimension allows."""
    m, d = demands.m, floor(demands.argument(symbols.d, knob("d", DIMENSIONS), h.VC_AT_MOST))
    held = least(d, m)
    sets = Sets(
        complexity=oracle(oracles.small_sets_complexity, m, held, limit=10**5) / 2,
        vc_dimension=d,
        growth=lambda n: oracle(oracles.sets_of_size_at_most, n, least(d, n), limit=10**5),
        overshoot=held / m,
        undershoot=ZERO,
    )
    which = ("at most ", d, " point(s)")
    world = _world(demands, which, sets, (ZERO, held / m), (ZERO, ZERO), has_extremes=True)
    return replace(world, conditions=at_least(0, d))


def all_subsets(demands: Demands) -> World | None:
    """No class of its size shatters more points."""
    if not demands.asks(h.FINITE) or not any(map(demands.measures, (q.VC_DIMENSION, q.GROWTH))):
        return None
    count = floor(demands.argument(symbols.N, ONE, h.FINITE))
    k = oracle(int.bit_length, count, limit=10**1000) - 1
    sets = Sets(
        size=power(2 * ONE, k), vc_dimension=k, growth=lambda n: power(2 * ONE, least(k, n))
    )
    world = _world(demands, ("a subset of ", k, " fixed point(s)"), sets)
    return replace(world, conditions=at_least(1, count))


def thresholds(demands: Demands) -> World:
    """A natural class, which shows how loose a bound usually is."""
    m, below = demands.m, _POINTS_BELOW
    complexity = oracle(oracles.thresholds_complexity, m, limit=10**7) / 2
    sets = Sets(complexity=complexity, vc_dimension=ONE, growth=lambda n: n + 1)
    widest = (below / m + STATISTIC / (m * WidestGap.STEPS), below / m)
    law = DeferredCall(WidestGap, (m,), limit=1000)
    return _world(
        demands, ("the points below a threshold",), sets, widest, law=law, others=(below,)
    )


def intervals(demands: Demands) -> World:
    m = demands.m
    complexity = oracle(oracles.intervals_complexity, m, limit=100) / 2
    sets = Sets(complexity=complexity, vc_dimension=2 * ONE, growth=lambda n: 1 + n * (n + 1) / 2)
    return _world(demands, ("an interval",), sets)


EXPERIMENTS = (
    Experiment("memoriser", memoriser),
    Experiment("small_sets", small_sets, oriented=True),
    Experiment("all_subsets", all_subsets),
    Experiment("thresholds", thresholds, oriented=True),
    Experiment("intervals", intervals),
)
