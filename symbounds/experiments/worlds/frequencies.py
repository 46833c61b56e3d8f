"""Experiments with the whole empirical distribution of a sample."""

from symbounds.catalog.vocabulary import tails
from symbounds.core import symbols
from symbounds.experiments.worlds.continuous_laws import Kolmogorov
from symbounds.experiments.worlds.counted_laws import Seen
from symbounds.experiments.worlds.world import (
    ONE,
    STATISTIC,
    Call,
    Experiment,
    Family,
    Wish,
    World,
    at_most,
    floor,
)


def die(wish: Wish) -> World | None:
    """With more faces than draws, just the faces that never appear are too rare in the sample."""
    if not wish.asks(tails.OUTCOMES):
        return None
    faces = floor(wish.argument(symbols.N, ONE, tails.OUTCOMES))
    family = Family(
        meets={tails.OUTCOMES: lambda N: [at_most(faces, N)]},
        measures={tails.L1_DISTANCE: 2 * (1 - STATISTIC / faces)},
    )
    story, law = (faces, " equally likely outcome(s)"), Call(Seen, (wish.m, faces), limit=300)
    return World(story, family, law, conditions=(at_most(wish.m, faces),), unit=2 * ONE)


def uniform(wish: Wish) -> World | None:
    """Every continuous distribution gives the largest gap the same law."""
    if not wish.asks(tails.REGULAR_DISTRIBUTION):
        return None
    family = Family(measures={tails.KOLMOGOROV_DISTANCE: STATISTIC})
    return World(("uniform points",), family, Call(Kolmogorov, (wish.m,), limit=100))


EXPERIMENTS = (Experiment("die", die), Experiment("uniform", uniform))
