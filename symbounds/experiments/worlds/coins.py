"""Experiments in which everything hangs on the tosses of a coin."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import sympy
from gmpy2 import mpq
from sympy import Expr

from symbounds.catalog.vocabulary import cover_terms, predictors, tail_terms
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core import symbols
from symbounds.experiments import oracles
from symbounds.experiments.worlds.laws import Binomial, Chance, Fewest, Weighted
from symbounds.experiments.worlds.world import (
    HALF,
    ONE,
    STATISTIC,
    ZERO,
    Conditions,
    DeferredCall,
    Demands,
    Experiment,
    ModelFamily,
    Sets,
    TwoValued,
    World,
    at_least,
    at_most,
    ceiling,
    floor,
    knob,
    least,
    magnitude,
    most,
    oracle,
)
from symbounds.intervals import build, power
from symbounds.statements.concepts import Hypothesis

BIASES = (
    ".5 .45 .55 .1 .9 .25 .75 .4 .6 .01 .99 .48 .52 .35 .65 .05 .95 .001 .999"
    " .2 .8 .3 .7 .03 .97 0 1 .02 .98"
)
COUNTS = "10 2 1000 1 1e6 100 1e12 3 1e60"


def walk_length(m: Expr) -> Expr:
    """E|s_1 + ... + s_m|."""
    return oracle(oracles.mean_absolute_sum, m, limit=10**7)


def _fewest_between(m: int, p: mpq, coins: int, first: int, last: int) -> Chance:
    return Fewest(m, mpq(p), coins).between(first, last, certify=True)


def _chance_of_fewest(m: Expr, p: Expr, coins: Expr, first: Expr, last: Expr) -> Expr:
    """That the fewest heads which any of the coins shows in m tosses are in this range."""
    return oracle(_fewest_between, m, p, coins, first, last, limit=10**5)


def _tossed(demands: Demands, p: Expr) -> TwoValued:
    return TwoValued(demands.off, demands.on, p, STATISTIC / demands.m)


def _moments(demands: Demands, p: Expr) -> dict[Hypothesis, Callable[..., Conditions]]:
    width = demands.on - demands.off
    return {
        h.BOUNDED_ABOVE_MEAN: lambda b: [at_most(most((1 - p) * width, -p * width), b)],
        h.NEAR_MEAN: lambda b: [at_most(most(1 - p, p) * magnitude(width), b)],
        h.VARIANCE_AT_MOST: lambda variance: [at_most(p * (1 - p) * width**2, variance)],
    }


def single(demands: Demands, p: Expr) -> World:
    """A class of one function, which is also a random variable and a fixed classifier."""
    sets = Sets(
        complexity=ZERO,
        size=ONE,
        vc_dimension=ZERO,
        growth=lambda n: ONE,
        overshoot=ZERO,
        undershoot=ZERO,
    )
    family = ModelFamily(
        ends=(demands.off, demands.on),
        sets=sets,
        members=(_tossed(demands, p),),
        has_extremes=True,
        meets={h.FIXED_CLASSIFIER: lambda: (), **_moments(demands, p)},
        measures={q.EXPECTED_EXCESS_RISK: ZERO},
    )
    story = ("one function, ", demands.on, " with probability ", p, " and otherwise ", demands.off)
    return World(
        story,
        family,
        DeferredCall(Binomial, (demands.m, p)),
        unit=magnitude(demands.on - demands.off),
    )


def coin(demands: Demands) -> World:
    return single(demands, knob("p", BIASES))


def skewed_coin(demands: Demands) -> World | None:
    """The law with the heaviest upper tail for its variance and its reach above the mean."""
    if not (demands.asks(h.VARIANCE_AT_MOST) and demands.asks(h.BOUNDED_ABOVE_MEAN)):
        return None
    variance = demands.argument(symbols.variance, ONE, h.VARIANCE_AT_MOST)
    reach = demands.argument(symbols.b, ONE, h.BOUNDED_ABOVE_MEAN)
    world = single(
        replace(demands, off=-variance / reach, on=reach), variance / (variance + reach**2)
    )
    # In these terms the two conditions are identities, which rounding could not confirm.
    exact = {
        h.BOUNDED_ABOVE_MEAN: lambda b: [at_most(reach, b)],
        h.VARIANCE_AT_MOST: lambda bound: [at_most(variance, bound)],
    }
    family = replace(world.family, meets=exact)
    return replace(world, family=family, conditions=at_least(0, variance, reach), unit=reach)


def opposites(demands: Demands) -> World:
    p, m = knob("p", BIASES), demands.m
    first = _tossed(demands, p)
    sets = Sets(
        complexity=walk_length(m) / (2 * m),
        size=2 * ONE,
        vc_dimension=ONE,
        growth=lambda n: least(2, n + 1),
    )
    members = (first, replace(first, share=1 - p, frequency=1 - first.frequency))
    family = ModelFamily(
        ends=(demands.off, demands.on), sets=sets, members=members, has_extremes=True
    )
    story = (
        *("two functions: one is ", demands.on, " with probability ", p),
        *(" and otherwise ", demands.off, ", and the other is its opposite"),
    )
    return World(story, family, DeferredCall(Binomial, (m, p)))


def luckiest_coin(demands: Demands) -> World:
    """Independent functions overfit as much as a finite class can."""
    p, sized = knob("p", BIASES), (h.FINITE, cover_terms.UNIFORMLY_COVERED)
    count = floor(demands.argument(symbols.N, knob("N", COUNTS), *sized))
    # As a sequence of classes, each function is one. All later classes share one more weight.
    measures = {predictors.TAGGED_RAD: ZERO, predictors.TAGGED_WEIGHT: 1 / (count + 1)}
    if demands.off == 0:
        some_fits = _chance_of_fewest(demands.m, p, count, ZERO, ZERO)
        measures[q.EXPECTED_CONSISTENT_RISK] = demands.on * p * some_fits
    family = ModelFamily(
        ends=(demands.off, demands.on),
        sets=Sets(size=count),
        members=(_tossed(demands, p),),
        meets=_moments(demands, p),
        measures=measures,
    )
    story = (
        *(count, " independent function(s), each ", demands.on, " with probability ", p),
        *(" and otherwise ", demands.off),
    )
    return World(
        story, family, DeferredCall(Fewest, (demands.m, p, count)), conditions=at_least(1, count)
    )


def fair_coins(demands: Demands) -> World | None:
    """The same at even odds, where the mean of the largest gap is known, and is alike both ways."""
    if not (demands.asks(h.FINITE) and demands.measures(q.EXPECTED_GAP)):
        return None
    m, count = demands.m, floor(demands.argument(symbols.N, ONE, h.FINITE))
    gap = oracle(oracles.blocks_supremum, m, count, limit=2000) / (2 * m)
    sets = Sets(size=count, overshoot=gap, undershoot=gap)
    story = (
        *(count, " independent function(s), each ", demands.on),
        *(" or ", demands.off, " at even odds"),
    )
    family = ModelFamily(ends=(demands.off, demands.on), sets=sets)
    return World(story, family, conditions=at_least(1, count))


def decoys(demands: Demands) -> World | None:
    """The luckiest of many poor functions looks better than the one good function."""
    excesses = (q.EXCESS_RISK, q.EXPECTED_EXCESS_RISK)
    if not (demands.asks(h.FINITE) and any(map(demands.measures, excesses))):
        return None
    p, count = knob("p", BIASES), floor(demands.argument(symbols.N, ONE, h.FINITE)) - 1
    m, width, level = demands.m, demands.on - demands.off, knob("level", ".3 .1 .45 .01 .4 .2")
    steady = demands.off + width * level
    # A tie goes to the worse function.
    coin_wins = _chance_of_fewest(m, p, count, ZERO, floor(level * m))
    constant_wins = _chance_of_fewest(m, p, count, ceiling(level * m), m)
    excess = most((p - level) * coin_wins, (level - p) * constant_wins)
    family = ModelFamily(
        ends=(demands.off, demands.on),
        members=(_tossed(demands, p), TwoValued(steady, steady, ZERO, ZERO)),
        has_extremes=True,
        meets={h.FINITE: lambda N: [at_most(count + 1, N)]},
        measures={q.EXPECTED_EXCESS_RISK: width * excess},
    )
    story = (
        *("the constant ", steady, " and ", count, " independent function(s), each ", demands.on),
        *(" with probability ", p, " and otherwise ", demands.off),
    )
    conditions = at_least(0, count - 1, width)
    return World(story, family, DeferredCall(Fewest, (m, p, count)), conditions=conditions)


def walk(demands: Demands) -> World | None:
    """A sum of fair steps is at once a sum, a function with bounded differences, a martingale."""
    is_martingale, is_signed = (
        demands.asks(h.MARTINGALE),
        demands.asks(tail_terms.SUBGAUSSIAN_TERMS),
    )
    is_centred = is_martingale or is_signed
    has_widths = demands.asks(
        h.TERMS_IN_RANGES, h.BOUNDED_DIFFERENCES, tail_terms.PREDICTABLE_WIDTHS
    )
    if not (is_centred or has_widths):
        return None
    squares, step, steps, law = fair_steps(demands)
    if is_martingale:
        meets, measures = [h.MARTINGALE], {q.MARTINGALE_SUM: step * (2 * STATISTIC - steps)}
    elif is_signed:
        meets = [tail_terms.SUBGAUSSIAN_TERMS]
        measures = {q.SUM: step * (2 * STATISTIC - steps), tail_terms.STATED_SUM: ZERO}
    else:
        meets = [h.TERMS_IN_RANGES, h.BOUNDED_DIFFERENCES, tail_terms.PREDICTABLE_WIDTHS]
        measures = dict.fromkeys([q.SUM, q.VALUE], step * STATISTIC)
        measures |= dict.fromkeys([q.EXPECTED_SUM, q.EXPECTED_VALUE], step * steps / 2)
        measures[q.VALUE_VARIANCE] = HALF * (1 - HALF) * squares
        measures[q.MARTINGALE_SUM] = step * (STATISTIC - steps / 2)  # the terms less their means
    family = ModelFamily(
        meets=dict.fromkeys(meets, lambda: ()), measures={**measures, q.SQUARED_WIDTHS: squares}
    )
    width = step if law.function is Binomial else "c_i"
    low = ("-", width) if is_centred else ("0",)
    story = (
        "a sum of ",
        demands.m,
        " independent term(s), each ",
        *low,
        " or ",
        width,
        " at even odds",
    )
    return World(story, family, law, conditions=at_least(0, squares), unit=step * steps)


def fair_steps(
    demands: Demands, unequal: type[Weighted] = Weighted
) -> tuple[Expr, Expr, Expr, DeferredCall]:
    """The sum of squared widths, a common step, the number of steps in all, and their law."""
    widths, m = demands.widths, demands.m
    if len(set(widths)) > 1 and all(width.is_Rational for width in widths):
        step = sympy.Rational(math.gcd(*(c.p for c in widths)), math.lcm(*(c.q for c in widths)))
        weights = tuple(int(width / step) for width in widths)
        squares = step**2 * sum(weight**2 for weight in weights)
        return squares, step, ONE * sum(weights), DeferredCall(partial(unequal, weights), ())
    if demands.squared_widths is None:
        step = knob("total width", "1 2 .5 10") / m
        return m * step**2, step, m, DeferredCall(Binomial, (m, HALF))
    step = power(build(sympy.Mul, demands.squared_widths, 1 / m), HALF)
    return demands.squared_widths, step, m, DeferredCall(Binomial, (m, HALF))


def recall(demands: Demands) -> World | None:
    """On a law without atoms, an algorithm can lose less at just the points that it has seen."""
    if not demands.asks(h.STABLE):
        return None
    largest = demands.argument(symbols.M, ONE, h.STABLE)
    penalty = least(demands.argument(symbols.beta, ZERO, h.STABLE), largest)
    p, noise = knob("p", BIASES), largest - penalty
    family = ModelFamily(
        meets={h.STABLE: lambda M, beta: [at_most(largest, M), at_most(penalty, beta)]},
        measures={
            q.LEARNED_RISK: noise * p + penalty,
            q.LEARNED_EMP_RISK: noise * STATISTIC / demands.m,
        },
    )
    story = (
        *("an algorithm that loses ", noise, " with probability ", p),
        *(", and ", penalty, " more at a point that it has not seen"),
    )
    return World(
        story, family, DeferredCall(Binomial, (demands.m, p)), conditions=at_least(0, penalty)
    )


EXPERIMENTS = (
    Experiment("coin", coin),
    Experiment("skewed_coin", skewed_coin),
    Experiment("walk", walk),
    Experiment("opposites", opposites),
    Experiment("luckiest_coin", luckiest_coin, oriented=True),
    Experiment("fair_coins", fair_coins),
    Experiment("decoys", decoys),
    Experiment("recall", recall),
)
