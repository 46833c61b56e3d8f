"""Experiments on one fixed sample, where a class is a finite set of vectors."""

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.core import symbols
from symbounds.experiments import oracles
from symbounds.experiments.worlds.coins import COUNTS
from symbounds.experiments.worlds.world import (
    ONE,
    Experiment,
    ModelFamily,
    Requirements,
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


def _wished(wish: Requirements) -> tuple[Expr, Expr]:
    count = wish.argument(symbols.N, knob("N", COUNTS), h.FEW_VECTORS)
    return most(1, floor(count)), most(0, wish.argument(symbols.r, ONE, h.FEW_VECTORS))


def cube(wish: Requirements) -> World | None:
    """The corners of a cube match any signs on its coordinates."""
    if not wish.asks(h.FEW_VECTORS):
        return None
    count, norm = _wished(wish)
    k = least(wish.m, oracle(int.bit_length, count, limit=10**1000) - 1)
    story = ("the corners of a cube in ", k, " coordinate(s), at distance ", norm)
    return World(story, _few_vectors(count, norm, norm * sympy.sqrt(k) / wish.m), law=None)


def blocks(wish: Requirements) -> World | None:
    """Many long disjoint blocks give nearly independent Gaussians, the hardest case for Massart."""
    if not wish.asks(h.FEW_VECTORS):
        return None
    count, norm = _wished(wish)
    length = least(floor(wish.m / count), 2000)
    best = oracle(oracles.blocks_supremum, length, count, limit=2000)
    story = (count, " vector(s) of norm ", norm, ", each constant on its own ", length, " point(s)")
    return World(
        story,
        _few_vectors(count, norm, norm * best / (sympy.sqrt(length) * wish.m)),
        law=None,
        conditions=(at_most(1, length),),
        ties={wish.m: count * knob("length", "100 2000 1 10 2")},
    )


def table(wish: Requirements) -> World:
    """Four arbitrary functions that differ on three points. All eight signs are listed."""
    step = (wish.on - wish.off) / 4
    vectors = tuple(tuple(wish.off + step * entry for entry in row) for row in _TABLE)
    story = ("four functions that differ on three points, between ", wish.off, " and ", wish.on)
    family = ModelFamily(ends=(wish.off, wish.on), vectors=vectors)
    return World(story, family, law=None, conditions=(at_most(3, wish.m),))


EXPERIMENTS = (Experiment("cube", cube), Experiment("blocks", blocks), Experiment("table", table))
