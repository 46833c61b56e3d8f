"""Experiments with the laws that are worst for a mean, a variance or a few probabilities."""

from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.core import symbols
from symbounds.experiments.worlds.coins import BIASES, single
from symbounds.experiments.worlds.counted_laws import ThreePoints
from symbounds.experiments.worlds.laws import Binomial
from symbounds.experiments.worlds.world import (
    ONE,
    STATISTIC,
    ZERO,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    World,
    at_least,
    at_most,
    below,
    equal,
    floor,
    knob,
    least,
    most,
    rounded_up,
)
from symbounds.experiments.worlds.world_values import error, measure
from symbounds.intervals import build
from symbounds.statements.concepts import Use

_MU, _P, _PSI, _T = sympy.symbols("mu p psi t")


def jump(demands: Demands, mean: Expr) -> Expr:
    """The height to which a variable of this mean jumps from 0: just to the threshold, if any."""
    return mean / knob("p", BIASES) if demands.threshold is None else most(mean, demands.threshold)


def usual_jump(mean: Expr) -> Expr:
    """A unit for thresholds, which is positive even if the mean is 0."""
    return 20 * mean + error(mean)


def _reach(demands: Demands) -> Expr:
    """The size at which one term alone carries the mean to the threshold."""
    size = (
        knob("size", "1 2 .5 10 .1 1.5 .3 5 .01")
        if demands.threshold is None
        else demands.threshold
    )
    return demands.m * size


def spike(demands: Demands) -> World | None:
    """No mean is wasted below the threshold, or above it."""
    if not demands.asks(tail_terms.MEAN_AT_MOST):
        return None
    mean = demands.argument(_MU, ONE, tail_terms.MEAN_AT_MOST)
    height = jump(demands, mean)
    world = single(replace(demands, off=ZERO, on=height), mean / height)
    family = replace(world.family, meets={tail_terms.MEAN_AT_MOST: lambda mu: [at_most(mean, mu)]})
    return replace(world, family=family, conditions=at_least(0, mean), unit=usual_jump(mean))


def lopsided(demands: Demands) -> World | None:
    """Of all laws with this variance, it reaches one threshold most often."""
    if not demands.asks(tail_terms.MEAN_AND_VARIANCE):
        return None
    variance, reach = (
        demands.argument(symbols.variance, ONE, tail_terms.MEAN_AND_VARIANCE),
        _reach(demands),
    )
    levels = replace(demands, off=-variance / reach, on=reach)
    world = single(levels, variance / (variance + reach**2))
    meets = {tail_terms.MEAN_AND_VARIANCE: lambda bound: [at_most(variance, bound)]}
    family = replace(world.family, meets=meets)
    return replace(world, family=family, conditions=at_least(0, variance), unit=None)


def three_points(demands: Demands) -> World | None:
    """The same for a threshold on either side."""
    if not demands.asks(tail_terms.MEAN_AND_VARIANCE):
        return None
    variance, reach = (
        demands.argument(symbols.variance, ONE, tail_terms.MEAN_AND_VARIANCE),
        _reach(demands),
    )
    p, mean = least(1, variance / reach**2), reach * (STATISTIC - demands.m) / demands.m
    family = ModelFamily(
        meets={tail_terms.MEAN_AND_VARIANCE: lambda bound: [at_most(variance, bound)]},
        measures={tail_terms.STATED_MEAN: ZERO, q.SAMPLE_MEAN: mean, tail_terms.OBSERVATION: mean},
    )
    story = ("a fair sign times ", reach, " with probability ", p, ", and otherwise 0")
    law = DeferredCall(ThreePoints, (demands.m, p), limit=100)
    return World(story, family, law, conditions=(at_most(0, variance), below(0, reach)))


def coin_of_mean(demands: Demands) -> World | None:
    if not demands.asks(tail_terms.MEAN_EQUALS):
        return None
    mean = demands.argument(_MU, ONE, tail_terms.MEAN_EQUALS)
    p = (mean - demands.off) / (demands.on - demands.off)
    world = single(demands, p)
    meets = {**world.family.meets, tail_terms.MEAN_EQUALS: lambda mu: [equal(mean, mu)]}
    return replace(
        world, family=replace(world.family, meets=meets), conditions=at_least(0, p, 1 - p)
    )


def tilted_coin(demands: Demands) -> World | None:
    """A coin, with the limit on its moment generating function set to what that really is."""
    if not demands.asks(tail_terms.LOG_MGF_AT_MOST):
        return None
    world = single(demands, knob("p", BIASES))

    def logarithm(t: Expr) -> Expr:
        use = Use(tail_terms.MOMENT_GENERATING, arguments=(t,))
        return build(sympy.log, measure(use, world.family, None, demands.m))

    tilt, limit = (
        demands.argument(symbol, ONE, tail_terms.LOG_MGF_AT_MOST) for symbol in (_T, _PSI)
    )
    meets = {tail_terms.LOG_MGF_AT_MOST: lambda t, psi: [at_most(logarithm(t), psi)]}
    family = replace(world.family, meets=meets)
    return replace(world, family=family, ties={limit: rounded_up(logarithm(tilt))})


def disjoint_events(demands: Demands) -> World | None:
    if not demands.asks(tail_terms.RARE_EVENTS):
        return None
    count = floor(demands.argument(symbols.N, ONE, tail_terms.RARE_EVENTS))
    chance = least(demands.argument(_P, ONE, tail_terms.RARE_EVENTS), 1 / count)
    family = ModelFamily(
        meets={tail_terms.RARE_EVENTS: lambda N, p: [at_most(count, N), at_most(chance, p)]},
        measures={tail_terms.SOME_EVENT: STATISTIC},
    )
    story = (count, " disjoint event(s) of probability ", chance)
    law = DeferredCall(Binomial, (ONE, count * chance))
    return World(story, family, law, conditions=at_least(0, count - 1, chance))


EXPERIMENTS = (
    Experiment("spike", spike),
    Experiment("lopsided", lopsided),
    Experiment("three_points", three_points),
    Experiment("coin_of_mean", coin_of_mean),
    Experiment("tilted_coin", tilted_coin),
    Experiment("disjoint_events", disjoint_events),
)
