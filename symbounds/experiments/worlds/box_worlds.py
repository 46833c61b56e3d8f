"""Experiments in which a learner takes the smallest box around the positive examples."""

from sympy import Expr

from symbounds.catalog.vocabulary import predictors
from symbounds.core import symbols
from symbounds.experiments.worlds.coins import BIASES
from symbounds.experiments.worlds.counted_laws import DistinctOutcomes
from symbounds.experiments.worlds.laws import Binomial
from symbounds.experiments.worlds.world import (
    ONE,
    STATISTIC,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    World,
    at_least,
    at_most,
    knob,
    most,
)


def _boxes(dimension: Expr, risk: Expr) -> ModelFamily:
    return ModelFamily(
        meets={predictors.BOX_TARGET: lambda d: [at_most(dimension, d)]},
        measures={predictors.BOX_RISK: risk},
    )


def lone_point(demands: Demands) -> World | None:
    """The box is empty until the one positive point is drawn."""
    if not demands.asks(predictors.BOX_TARGET):
        return None
    p = knob("p", BIASES)
    story = ("one positive point, of probability ", p)
    family = _boxes(ONE, p * most(0, 1 - STATISTIC))
    return World(story, family, DeferredCall(Binomial, (demands.m, p)))


def face_centres(demands: Demands) -> World | None:
    """The box around some of these points holds none of the others."""
    if not demands.asks(predictors.BOX_TARGET):
        return None
    d = demands.argument(symbols.d, ONE, predictors.BOX_TARGET)
    story = ("the centres of the ", 2 * d, " faces of a cube, all positive and equally likely")
    law = DeferredCall(DistinctOutcomes, (demands.m, 2 * d), limit=300)
    return World(story, _boxes(d, 1 - STATISTIC / (2 * d)), law, conditions=at_least(1, d))


EXPERIMENTS = (Experiment("lone_point", lone_point), Experiment("face_centres", face_centres))
