"""Experiments with the whole empirical distribution of a sample."""

from symbounds.catalog.vocabulary import tail_terms
from symbounds.core import symbols
from symbounds.experiments.worlds.continuous_laws import Kolmogorov
from symbounds.experiments.worlds.counted_laws import DistinctOutcomes
from symbounds.experiments.worlds.world import (
    ONE,
    STATISTIC,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    World,
    at_most,
    floor,
)


def die(demands: Demands) -> World | None:
    """With more faces than draws, just the faces that never appear are too rare in the sample."""
    if not demands.asks(tail_terms.OUTCOMES):
        return None
    faces = floor(demands.argument(symbols.N, ONE, tail_terms.OUTCOMES))
    family = ModelFamily(
        meets={tail_terms.OUTCOMES: lambda N: [at_most(faces, N)]},
        measures={tail_terms.L1_DISTANCE: 2 * (1 - STATISTIC / faces)},
    )
    story, law = (
        (faces, " equally likely outcome(s)"),
        DeferredCall(DistinctOutcomes, (demands.m, faces), limit=300),
    )
    return World(story, family, law, conditions=(at_most(demands.m, faces),), unit=2 * ONE)


def uniform(demands: Demands) -> World | None:
    """Every continuous distribution gives the largest gap the same law."""
    if not demands.asks(tail_terms.REGULAR_DISTRIBUTION):
        return None
    family = ModelFamily(measures={tail_terms.KOLMOGOROV_DISTANCE: STATISTIC})
    return World(("uniform points",), family, DeferredCall(Kolmogorov, (demands.m,), limit=100))


EXPERIMENTS = (Experiment("die", die), Experiment("uniform", uniform))
