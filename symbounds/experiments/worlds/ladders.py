"""The values to try for a statement's parameters."""

import re

from sympy import Symbol

from symbounds.experiments.worlds.coins import COUNTS
from symbounds.experiments.worlds.sets import DIMENSIONS
from symbounds.experiments.worlds.world import Ladder, ladder
from symbounds.statements.statement import Statement

_SCALES = ladder("1 10 .5 100 2 .1 3 1000 .01 0 -1")
_WHOLE = ladder("2 1 10 3 100 5 0 1000")
_LADDERS = {
    "m": ladder("100 1 10000 10 1000 2 1e6 3 30 5 20 4 3000 300 50 1e5 8"),
    "delta": ladder(".05 1e-12 .5 .01 1e-100 1e-4 .1 1e-30 .001 .9 .25 1e-6"),
    "epsilon": ladder(".1 .5 .05 .25 1 .15 .2 .01 .9 .3 .4 .75 .02 .001 2 -1"),
    "d": ladder(DIMENSIONS),
    "N": ladder(COUNTS),
    "a": ladder("0 -1 .5 1 -10"),
    "b": ladder("1 2 .5 10 .1"),
    "beta": ladder(".001 .1 0 1 .01 .5 1e-6"),
    "variance": ladder(".1 .01 1 .25 .001 10"),
    "rho": ladder("1 .1 .5 10 .01 2 -1"),
    "mu": ladder(".1 .5 .01 1 .001 .9 10 0"),
    "gamma": ladder(".5 1 .1 4 .9 9 2 .25 .99 100 0 -1"),
    "p": ladder(".01 .1 .5 .001 1 0"),
    "u": ladder(".1 .5 0 1 .01 2 .25 10"),
    "V": ladder("10 1000 1 100 .1 .01"),
}


def usual_values(statement: Statement, symbol: Symbol) -> Ladder:
    """By the part that the symbol plays or, failing that, by its name less any number."""
    parts = {statement.threshold: "epsilon", statement.failure: "delta", statement.size: "m"}
    name = parts.get(symbol, re.sub(r"_\d+$", "", symbol.name))
    is_whole = symbol in statement.counts
    rungs = _LADDERS.get(name, _WHOLE if is_whole else _SCALES)
    return tuple(rung for rung in rungs if rung.is_Integer or not is_whole) or _WHOLE
