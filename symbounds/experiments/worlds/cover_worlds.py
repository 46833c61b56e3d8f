"""Experiments with sets and classes whose covers are known.

A hypothesis on covers must hold on every sample, even one that repeats a point. So these classes
are small at every point, and not only in the mean.
"""

from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import cover_terms
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core import symbols
from symbounds.experiments.worlds.coins import BIASES, walk_length
from symbounds.experiments.worlds.laws import Fewest
from symbounds.experiments.worlds.world import (
    ONE,
    STATISTIC,
    ZERO,
    Conditions,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    Sets,
    World,
    at_least,
    at_most,
    below,
    ceiling,
    floor,
    knob,
    least,
    most,
    oracle,
    rounded_up,
)
from symbounds.experiments.worlds.world_values import complexity, entropy_constant, entropy_integral
from symbounds.intervals import power

_A, _J, _U = sympy.symbols("A J u")


def grid(demands: Demands) -> World | None:
    """In the maximum norm, the covers and packings of a grid are powers of those of one side."""
    if (radius := demands.measured_at(cover_terms.COVERING_NUMBER)) is None:
        return None
    gap = radius * knob("gap", "1.001 2 1 .5")
    if demands.asks(cover_terms.BALL_SUBSET):
        dimension = floor(demands.argument(symbols.n, ONE, cover_terms.BALL_SUBSET))
        side = floor(2 * demands.argument(symbols.r, ONE, cover_terms.BALL_SUBSET) / gap) + 1
    else:
        packed = floor(demands.argument(symbols.N, ONE, cover_terms.PACKINGS_AT_MOST))
        dimension, side = ONE, packed * (floor(radius / gap) + 1)

    def groups(size: Expr) -> Expr:
        return power(ceiling(side / size), dimension)

    def in_ball(n: Expr, r: Expr) -> Conditions:
        return at_most(dimension, n), at_most((side - 1) * gap, 2 * r)

    def packings(u: Expr, N: Expr) -> Conditions:
        return at_most(0, u), at_most(groups(floor(u / gap) + 1), N)

    family = ModelFamily(
        meets={
            cover_terms.BALL_SUBSET: in_ball,
            cover_terms.PACKINGS_AT_MOST: packings,
            cover_terms.COVERABLE: lambda u: at_least(0, u),
        },
        measures={cover_terms.COVERING_NUMBER: groups(2 * floor(radius / gap) + 1)},
    )
    story = (
        *("a grid in dimension ", dimension, " under the maximum norm, with "),
        *(side, " point(s) to a side, ", gap, " apart"),
    )
    conditions = (below(0, gap), *at_least(0, side - 1, dimension))
    return World(story, family, law=None, conditions=conditions)


def blurred_coins(demands: Demands) -> World | None:
    """A member may lie below its centre on the sample, and above it everywhere else."""
    if not demands.asks(cover_terms.UNIFORMLY_COVERED):
        return None
    count = floor(demands.argument(symbols.N, ONE, cover_terms.UNIFORMLY_COVERED))
    blur = least(
        demands.argument(_U, ZERO, cover_terms.UNIFORMLY_COVERED), (demands.on - demands.off) / 2
    )
    p, low, high = knob("p", BIASES), demands.off + blur, demands.on - blur
    family = ModelFamily(
        ends=(demands.off, demands.on),
        meets={cover_terms.UNIFORMLY_COVERED: lambda u, N: [at_most(blur, u), at_most(count, N)]},
        measures={
            q.EXPECTATION: low + (high - low) * p + blur,
            q.AVERAGE: low + (high - low) * STATISTIC / demands.m - blur,
        },
    )
    story = (
        *(count, " independent function(s), each ", high, " with probability ", p),
        *(" and otherwise ", low, ", and all that are ", blur),
        " below one of them on a finite set and as much above it elsewhere",
    )
    law = DeferredCall(Fewest, (demands.m, p, count))
    return World(story, family, law, conditions=at_least(0, count - 1, blur))


def _corners(m: Expr, groups: Expr, level: Expr) -> World:
    """The sample falls into groups of nearly one size, and each group has a sign of its own."""
    length = floor(m / groups)
    longer = m - groups * length
    total = (groups - longer) * walk_length(length) + longer * walk_length(length + 1)
    sets = Sets(size=power(2 * ONE, groups), complexity=total / (2 * m))
    story = ("the functions that are ±", level, " on each of ", groups, " group(s) of points")
    family = ModelFamily(ends=(-level, level), sets=sets)
    return World(story, family, law=None, conditions=at_least(0, level))


def _bits(count: Expr) -> Expr:
    return oracle(int.bit_length, most(1, floor(count)), limit=10**1000)


def corners(demands: Demands) -> World | None:
    """All of the entropy is at the largest scale, where it adds most to the complexity."""
    if not demands.asks(cover_terms.WITHIN_RADIUS):
        return None
    m, level = demands.m, demands.argument(symbols.r, ONE, cover_terms.WITHIN_RADIUS)
    world = _corners(m, least(m, knob("groups", "1 10 100 2 1000")), level)
    ties = {}
    if demands.asks(cover_terms.ENTROPY_INTEGRAL):
        names = (symbols.a, symbols.b, _J)
        low, high, area = (demands.argument(s, ONE, cover_terms.ENTROPY_INTEGRAL) for s in names)
        ties[area] = rounded_up(entropy_integral(world.family, m, low, high))
    if demands.asks(cover_terms.INVERSE_SQUARE_ENTROPY):
        constant = demands.argument(_A, ONE, cover_terms.INVERSE_SQUARE_ENTROPY)
        ties[constant] = rounded_up(entropy_constant(world.family, m))
    return replace(world, ties=ties)


def blurred_corners(demands: Demands) -> World | None:
    """A function may leave its centre towards each sign, which adds the whole radius."""
    if not demands.asks(cover_terms.COVERED_BY_SMALL):
        return None
    names = (_U, symbols.r, symbols.N)
    blur, size, count = (demands.argument(s, ONE, cover_terms.COVERED_BY_SMALL) for s in names)
    # With room for one centre only, that centre is 0.
    groups = least(demands.m, _bits(count) - 1)
    world = _corners(demands.m, most(1, groups), size * least(1, groups))

    def covered(u: Expr, r: Expr, N: Expr) -> Conditions:
        return at_most(blur, u), at_most(size, r), at_most(count, N)

    family = ModelFamily(
        ends=(-size - blur, size + blur),
        complexity=complexity(world.family, demands.m) + blur,
        meets={cover_terms.COVERED_BY_SMALL: covered},
    )
    story = (*world.story, ", and all within ", blur, " of one of them at each point")
    return World(story, family, law=None, conditions=at_least(0, blur, size, count - 1))


def axes(demands: Demands) -> World | None:
    """The 2n ends of the axes are far enough apart to be the parameters of as many corners."""
    if not demands.asks(cover_terms.LIPSCHITZ_CLASS):
        return None
    names = (symbols.K, symbols.Lambda, symbols.n)
    slope, norm, dimension = (demands.argument(s, ONE, cover_terms.LIPSCHITZ_CLASS) for s in names)
    level = slope * norm / sympy.sqrt(least(dimension, 2))
    world = _corners(demands.m, least(demands.m, _bits(dimension)), level)

    def lipschitz(K: Expr, Lambda: Expr, n: Expr) -> Conditions:
        return at_most(slope, K), at_most(norm, Lambda), at_most(dimension, n)

    return replace(
        world,
        story=(*world.story, ", with their parameters at the ends of the axes"),
        family=replace(world.family, meets={cover_terms.LIPSCHITZ_CLASS: lipschitz}),
        conditions=at_least(0, slope, norm, dimension - 1),
    )


EXPERIMENTS = (
    Experiment("grid", grid),
    Experiment("blurred_coins", blurred_coins),
    Experiment("corners", corners),
    Experiment("blurred_corners", blurred_corners),
    Experiment("axes", axes),
)
