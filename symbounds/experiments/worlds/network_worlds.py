"""Experiments with functions that are not linear: ReLU units, folded classes and hinge losses."""

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import predictors
from symbounds.core import symbols
from symbounds.experiments import oracles
from symbounds.experiments.worlds.coins import BIASES, walk_length
from symbounds.experiments.worlds.geometry import fitted_to_sample
from symbounds.experiments.worlds.laws import Binomial
from symbounds.experiments.worlds.world import (
    NO_CHANCE,
    ONE,
    STATISTIC,
    ZERO,
    Conditions,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    TwoValued,
    World,
    at_least,
    at_most,
    below,
    equal,
    floor,
    knob,
    least,
    oracle,
)
from symbounds.experiments.worlds.world_values import complexity

_FOLDED = ((1, -1, 0, 0), (1, 0, 0, -1), (0, -1, 0, 1))


def _units(demands: Demands) -> tuple[Expr, Expr]:
    names = (symbols.r, symbols.Lambda)
    radius, norm = (demands.argument(symbol, ONE, predictors.TWO_LAYER) for symbol in names)
    return radius, norm


def _two_layer(
    demands: Demands,
    points: tuple[str | Expr, ...],
    total: Expr,
    members: tuple[TwoValued, ...],
    law: DeferredCall,
) -> World:
    """`total` is the expected supremum of the signed sum, for a radius and a norm of 1."""
    radius, norm = _units(demands)
    reach = radius * norm
    family = ModelFamily(
        ends=(-reach, reach),
        members=members,
        complexity=reach * total / demands.m,
        meets={predictors.TWO_LAYER: lambda r, Lambda: [at_most(radius, r), at_most(norm, Lambda)]},
    )
    story = (*points, " ReLU units of path norm at most ", norm)
    return World(story, family, law, conditions=at_least(0, radius, norm))


def relu_orthogonal(demands: Demands) -> World | None:
    """A unit cannot take both signs, so it follows the more common of the two."""
    if not demands.asks(predictors.TWO_LAYER):
        return None
    radius, norm = _units(demands)
    total = oracle(oracles.mean_root_of_majority, demands.m, limit=10**4)
    members = fitted_to_sample(demands, radius * norm)
    return _two_layer(
        demands, ("orthogonal points of norm ", radius, ", and single"), total, members, NO_CHANCE
    )


def relu_line(demands: Demands) -> World | None:
    """It takes two units, and so twice the norm, to make a linear function."""
    if not demands.asks(predictors.TWO_LAYER):
        return None
    (radius, norm), m, p = _units(demands), demands.m, knob("p", BIASES)
    levels = (sign * radius * norm / 2 for sign in (1, -1))
    members = tuple(TwoValued(-level, level, p, STATISTIC / m) for level in levels)
    story = (
        *("the point ", radius, " with probability ", p, " and otherwise its negative"),
        ", and linear pairs of",
    )
    return _two_layer(demands, story, walk_length(m) / 2, members, DeferredCall(Binomial, (m, p)))


def folded(demands: Demands) -> World | None:
    """Taking absolute values makes this class more complex, once a class includes its negative."""
    if not demands.measures(predictors.ABSOLUTE_RAD):
        return None

    def absolute(rows: list[list[int]]) -> Expr:
        both = tuple(tuple(sign * ONE * u for u in row) for row in rows for sign in (1, -1))
        return complexity(ModelFamily(vectors=both), demands.m)

    def image(K: Expr) -> ModelFamily:
        rows = [list(map(abs, row)) for row in _FOLDED]
        return ModelFamily(ends=(ZERO, K), measures={predictors.ABSOLUTE_RAD: K * absolute(rows)})

    family = ModelFamily(
        ends=(-ONE, ONE),
        measures={predictors.ABSOLUTE_RAD: absolute(list(map(list, _FOLDED)))},
        makes={predictors.CENTRED_IMAGE: image},
    )
    rows = ", ".join(map(str, _FOLDED))
    story = (f"the functions {rows} on four points and 0 elsewhere, and their absolute values",)
    return World(story, family, law=None, conditions=(at_most(4, demands.m),))


def diagonal(demands: Demands) -> World | None:
    """Signs for two coordinates cancel half of the time, but one sign for their sum never does."""
    if not demands.asks(predictors.VECTOR_CLASS):
        return None
    used = least(2, floor(demands.argument(symbols.n, ONE, predictors.VECTOR_CLASS)))

    def image(n: Expr, K: Expr) -> ModelFamily:
        level = K * sympy.sqrt(used)
        return ModelFamily(ends=(-level, level), complexity=level / demands.m)

    family = ModelFamily(
        meets={predictors.VECTOR_CLASS: lambda n: [at_most(used, n)]},
        measures={predictors.VECTOR_RAD: lambda n: walk_length(least(used, n)) / demands.m},
        makes={predictors.VECTOR_IMAGE: image},
    )
    story = (
        *("two maps that are 1 or -1 in ", used, " coordinate(s) at one point and 0 elsewhere"),
        ", and their projections on the diagonal",
    )
    return World(story, family, law=None, conditions=at_least(1, used))


def hinge(demands: Demands) -> World | None:
    """The kink lies beyond every minimiser, so the loss is linear there and is steepest."""
    if not demands.asks(predictors.REGULARIZED):
        return None
    names = (symbols.K, symbols.r, symbols.a)
    slope, radius, weight = (demands.argument(s, ONE, predictors.REGULARIZED) for s in names)

    def minimiser(positive: Expr) -> Expr:
        """Where 2 weight w meets the slope of the mean loss, if so many points are positive."""
        return slope * radius * (2 * positive - demands.m) / (2 * weight * demands.m)

    def regularized(K: Expr, r: Expr, a: Expr) -> Conditions:
        return at_most(slope * radius, K * r), equal(weight, a)

    change = sympy.expand(slope * radius * (minimiser(ONE) - minimiser(ZERO)))
    family = ModelFamily(
        meets={predictors.REGULARIZED: regularized}, measures={predictors.STABILITY: change}
    )
    story = (
        *("the points ±", radius, " on a line, and the hinge loss of slope ", slope),
        *(" at the margin ", radius * minimiser(demands.m)),
    )
    return World(
        story, family, law=None, conditions=(*at_least(0, slope, radius), below(0, weight))
    )


EXPERIMENTS = (
    Experiment("relu_orthogonal", relu_orthogonal),
    Experiment("relu_line", relu_line),
    Experiment("folded", folded),
    Experiment("diagonal", diagonal),
    Experiment("hinge", hinge),
)
