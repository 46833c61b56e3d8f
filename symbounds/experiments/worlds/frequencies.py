"""Experiments with the whole empirical distribution of a sample, or its mean vector."""

import sympy

from symbounds.catalog.vocabulary import tail_terms
from symbounds.core import symbols
from symbounds.experiments.worlds.continuous_laws import Kolmogorov
from symbounds.experiments.worlds.counted_laws import DistinctOutcomes
from symbounds.experiments.worlds.laws import Binomial
from symbounds.experiments.worlds.world import (
    HALF,
    ONE,
    STATISTIC,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    World,
    at_least,
    at_most,
    floor,
    knob,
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


def signed_vectors(demands: Demands) -> World | None:
    """The parts in new directions are orthogonal to all else, so they add a fixed square."""
    if not demands.asks(tail_terms.VECTOR_IN_BALL):
        return None
    m, share = demands.m, knob("share on the axis", "1 0 .5")
    radius = demands.argument(symbols.r, ONE, tail_terms.VECTOR_IN_BALL)
    square = share * (2 * STATISTIC / m - 1) ** 2 + (1 - share) / m
    family = ModelFamily(
        meets={
            tail_terms.VECTOR_IN_BALL: lambda r: [at_most(radius, r)],
            tail_terms.MEAN_VECTOR: lambda: (),
        },
        measures={tail_terms.VECTOR_DEVIATION: radius * sympy.sqrt(square)},
    )
    story = (
        *("vectors of norm ", radius, ", with the share ", share),
        " of its square on one axis with a fair sign, and the rest in a new direction each time",
    )
    return World(story, family, DeferredCall(Binomial, (m, HALF)), conditions=at_least(0, radius))


EXPERIMENTS = (
    Experiment("die", die),
    Experiment("uniform", uniform),
    Experiment("signed_vectors", signed_vectors),
)
