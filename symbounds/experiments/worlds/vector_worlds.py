"""Experiments on one fixed sample, where a class is a finite set of vectors."""

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.core import symbols
from symbounds.experiments import oracles
from symbounds.experiments.worlds.coins import COUNTS
from symbounds.experiments.worlds.world import (
    ONE,
    Demands,
    Experiment,
    ModelFamily,
    World,
    at_most,
    floor,
    knob,
    least,
    most,
    oracle,
)

_TABLE = ((0, 1, 4), (3, 0, 1), (1, 4, 2), (4, 2, 0))


def _few_vectors(count: Expr, norm: Expr, complexity: Expr) -> ModelFamily:
    meets = {h.FEW_VECTORS: lambda N, r: [at_most(count, N), at_most(norm, r)]}
    return ModelFamily(ends=(-norm, norm), complexity=complexity, meets=meets)


def _demanded(demands: Demands) -> tuple[Expr, Expr]:
    count = demands.argument(symbols.N, knob("N", COUNTS), h.FEW_VECTORS)
    return most(1, floor(count)), most(0, demands.argument(symbols.r, ONE, h.FEW_VECTORS))


def cube(demands: Demands) -> World | None:
    """The corners of a cube match any signs on its coordinates."""
    if not demands.asks(h.FEW_VECTORS):
        return None
    count, norm = _demanded(demands)
    k = least(demands.m, oracle(int.bit_length, count, limit=10**1000) - 1)
    story = ("the corners of a cube in ", k, " coordinate(s), at distance ", norm)
    return World(story, _few_vectors(count, norm, norm * sympy.sqrt(k) / demands.m), law=None)


def blocks(demands: Demands) -> World | None:
    """Many long disjoint blocks give nearly independent Gaussians, the hardest case for Massart."""
    if not demands.asks(h.FEW_VECTORS):
        return None
    count, norm = _demanded(demands)
    length = least(floor(demands.m / count), 2000)
    best = oracle(oracles.blocks_supremum, length, count, limit=2000)
    story = (count, " vector(s) of norm ", norm, ", each constant on its own ", length, " point(s)")
    return World(
        story,
        _few_vectors(count, norm, norm * best / (sympy.sqrt(length) * demands.m)),
        law=None,
        conditions=(at_most(1, length),),
        ties={demands.m: count * knob("length", "100 2000 1 10 2")},
    )


def table(demands: Demands) -> World:
    """Four arbitrary functions that differ on three points. All eight signs are listed."""
    step = (demands.on - demands.off) / 4
    vectors = tuple(tuple(demands.off + step * entry for entry in row) for row in _TABLE)
    story = (
        "four functions that differ on three points, between ",
        demands.off,
        " and ",
        demands.on,
    )
    family = ModelFamily(ends=(demands.off, demands.on), vectors=vectors)
    return World(story, family, law=None, conditions=(at_most(3, demands.m),))


EXPERIMENTS = (Experiment("cube", cube), Experiment("blocks", blocks), Experiment("table", table))
