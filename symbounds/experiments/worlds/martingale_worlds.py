"""Experiments with martingales that are watched at all times. Each stands still once it stops."""

from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.core import symbols
from symbounds.experiments.worlds.coins import fair_steps
from symbounds.experiments.worlds.counted_laws import Peak
from symbounds.experiments.worlds.laws import Binomial, WeightedPeak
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
    below,
    ceiling,
    equal,
    knob,
    least,
    magnitude,
)
from symbounds.experiments.worlds.worst_laws import jump, usual_jump

_MU, _SIGMA = sympy.symbols("mu sigma")
_TIME = sympy.Dummy("time")
_AT_A_TIME = (tail_terms.PARTIAL_SUM, tail_terms.VARIANCE_SUM)
_LONGEST = 400


def all_or_nothing(demands: Demands) -> World | None:
    if not demands.asks(tail_terms.SUPERMARTINGALE):
        return None
    stake = demands.argument(_MU, ONE, tail_terms.SUPERMARTINGALE)
    prize = jump(demands, stake)
    family = ModelFamily(
        meets={tail_terms.SUPERMARTINGALE: lambda mu: [equal(stake, mu)]},
        measures={tail_terms.RUNNING_MAXIMUM: stake + (prize - stake) * STATISTIC},
    )
    story = ("one fair bet that turns ", stake, " into ", prize, " or nothing")
    law = DeferredCall(Binomial, (ONE, stake / prize))
    return World(story, family, law, conditions=at_least(0, stake), unit=usual_jump(stake))


def _steps(up: Expr, down: Expr, total: Expr, time: Expr) -> ModelFamily:
    """Centred steps of `up` or -`down`, which add up to `total` by this time."""
    return ModelFamily(
        meets={
            tail_terms.DIFFERENCES_AT_MOST: lambda b: [at_most(up, b)],
            tail_terms.SUBGAUSSIAN_DIFFERENCES: lambda sigma: [at_most((up + down) / 2, sigma)],
        },
        measures={tail_terms.PARTIAL_SUM: total, tail_terms.VARIANCE_SUM: time * up * down},
    )


def _walk(steps: Expr, up: Expr, down: Expr) -> tuple[str | Expr, ...]:
    return "a martingale of ", steps, " step(s), each ", up, " or -", down


def walk_at_one_time(demands: Demands) -> World | None:
    """All of the variance that is allowed is spent by the end."""
    if (k := demands.measured_at(*_AT_A_TIME)) is None:
        return None
    time = least(k, demands.m)
    if demands.asks(tail_terms.SUBGAUSSIAN_DIFFERENCES):
        up = down = demands.argument(_SIGMA, ONE, tail_terms.SUBGAUSSIAN_DIFFERENCES)
    else:
        up = demands.argument(symbols.b, ONE, tail_terms.DIFFERENCES_AT_MOST)
        down = demands.ceilings.get(tail_terms.VARIANCE_SUM, ONE) / (demands.m * up)
    return World(
        _walk(demands.m, up, down),
        _steps(up, down, (up + down) * STATISTIC - down * time, time),
        DeferredCall(Binomial, (time, down / (up + down))),
        conditions=(below(0, up), below(0, down), at_most(0, time)),
        ties={k: demands.m},
        unit=demands.m * up,
    )


def peak(demands: Demands) -> World | None:
    """A walk ever crosses a line just if it is across when it is highest above it."""
    if demands.asks(tail_terms.PREDICTABLE_WIDTHS):
        return _peak_of_fair_steps(demands)
    if (k := demands.measured_at(*_AT_A_TIME)) is None:
        return None
    is_fair = demands.asks(tail_terms.SUBGAUSSIAN_DIFFERENCES)
    world = _peak_above_slope(demands) if is_fair else _peak_of_skewed_steps(demands)
    return replace(world, others=(_TIME,), picks={k: _TIME})


def _peak_of_fair_steps(demands: Demands) -> World:
    squares, width, steps, law = fair_steps(demands, WeightedPeak)
    is_even = law.function is Binomial
    # By reflection, the peak of a sum S of signs has the law of |S + 1/2| - 1/2.
    height = magnitude(2 * STATISTIC - steps + HALF) - HALF if is_even else STATISTIC
    family = ModelFamily(
        meets={tail_terms.PREDICTABLE_WIDTHS: lambda: ()},
        measures={tail_terms.LARGEST_PARTIAL_SUM: width * height / 2, q.SQUARED_WIDTHS: squares},
    )
    story = (demands.m, " step(s), each a fair sign times ", width / 2 if is_even else "c_i/2")
    return World(story, family, law, conditions=at_least(0, squares), unit=width * steps)


def _peak_above_slope(demands: Demands) -> World:
    """The statistic is the peak of run * (the sum of the signs) - (the time)."""
    size, run = (
        demands.argument(_SIGMA, ONE, tail_terms.SUBGAUSSIAN_DIFFERENCES),
        knob("run", "2 4 20"),
    )
    steps = least(demands.m, _LONGEST)
    return World(
        (*_walk(steps, size, size), ", where it is highest above a line of slope ", size / run),
        _steps(size, size, size * (STATISTIC + _TIME) / run, _TIME),
        DeferredCall(Peak, (steps, run - 1, run + 1, HALF)),
        conditions=at_least(0, size),
    )


def _peak_of_skewed_steps(demands: Demands) -> World:
    up, odds = demands.argument(symbols.b, ONE, tail_terms.DIFFERENCES_AT_MOST), knob("odds", "1 4")
    down = up / odds
    # It stops short of the limit on the variance, since intervals could not confirm an equality.
    allowed = ceiling(demands.ceilings.get(tail_terms.VARIANCE_SUM, ONE) / (up * down)) - 1
    steps = least(demands.m, _LONGEST, allowed)
    return World(
        (*_walk(steps, up, down), ", where it is highest"),
        _steps(up, down, down * STATISTIC, _TIME),
        DeferredCall(Peak, (steps, odds, ONE, 1 / (odds + 1))),
        conditions=(below(0, up), below(0, steps)),
        unit=20 * up,
    )


EXPERIMENTS = (
    Experiment("all_or_nothing", all_or_nothing),
    Experiment("walk_at_one_time", walk_at_one_time),
    Experiment("peak", peak),
)
