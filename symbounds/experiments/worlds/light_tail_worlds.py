"""Experiments with signs, Gaussians and gamma variables."""

from collections.abc import Callable
from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.core import symbols
from symbounds.experiments.worlds.coins import fair_steps, single
from symbounds.experiments.worlds.continuous_laws import (
    Distortion,
    Gamma,
    Gaussian,
    LargestGaussian,
    expected_largest_gaussian,
)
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
    World,
    at_least,
    at_most,
    below,
    floor,
    knob,
    least,
    oracle,
)
from symbounds.intervals import build, power
from symbounds.statements.concepts import Hypothesis

Meets = dict[Hypothesis, Callable[..., Conditions]]

_SIGMA = sympy.Symbol("sigma")
_LARGEST_SHAPE = 10**6
_MOST_POINTS = 1000


def _allowed_variance(demands: Demands) -> Expr | None:
    """The largest variance at which `_as_gaussian` meets what is asked."""
    limits: dict[Hypothesis, Callable[..., Expr]] = {
        tail_terms.SUBGAUSSIAN: lambda sigma: sigma**2,
        tail_terms.SUBEXPONENTIAL: lambda sigma, b: sigma**2,
        tail_terms.SUBGAMMA: lambda variance, b: variance,
        tail_terms.MEAN_AND_VARIANCE: lambda variance: variance,
        tail_terms.BERNSTEIN_MOMENTS: lambda variance, b: least(variance, 4 * b**2),
        tail_terms.LOG_MGF_AT_MOST: lambda t, psi: 2 * psi / t**2,
    }
    found = [
        limits[use.concept](*use.arguments) for use in demands.hypotheses if use.concept in limits
    ]
    return least(*found) if found else None


def _as_gaussian(v: Expr) -> Meets:
    """For a symmetric variable whose moments are at most those of a Gaussian of variance v."""
    return {
        tail_terms.SUBGAUSSIAN: lambda sigma: [at_most(v, sigma**2)],
        tail_terms.SUBEXPONENTIAL: lambda sigma, b: [at_most(v, sigma**2)],
        tail_terms.SUBGAMMA: lambda variance, b: [at_most(v, variance), at_most(0, b)],
        tail_terms.MEAN_AND_VARIANCE: lambda variance: [at_most(v, variance)],
        # A standard Gaussian has 2^(k - 2) E|Z|^k <= k! for each k >= 3.
        tail_terms.BERNSTEIN_MOMENTS: lambda variance, b: [
            at_most(v, least(variance, 4 * b**2)),
            at_most(0, b),
        ],
        tail_terms.LOG_MGF_AT_MOST: lambda t, psi: [at_most(v * t**2 / 2, psi)],
    }


def signs(demands: Demands) -> World | None:
    """On a short sample, signs come nearer to a Gaussian bound than a Gaussian does."""
    if (variance := _allowed_variance(demands)) is None:
        return None
    size = power(variance, HALF)
    world = single(replace(demands, off=-size, on=size), HALF)
    family = replace(world.family, meets=_as_gaussian(variance))
    return replace(world, family=family, conditions=at_least(0, variance), unit=size)


def gaussian(demands: Demands) -> World | None:
    if demands.asks(tail_terms.SUBGAUSSIAN_TERMS):
        return _gaussian_terms(demands)
    if (variance := _allowed_variance(demands)) is None:
        return None
    size = power(variance, HALF)
    mean = size * STATISTIC / sympy.sqrt(demands.m)
    family = ModelFamily(
        meets=_as_gaussian(variance),
        measures={tail_terms.STATED_MEAN: ZERO, q.SAMPLE_MEAN: mean, tail_terms.OBSERVATION: mean},
    )
    story = ("a centred Gaussian of variance ", variance)
    return World(
        story, family, DeferredCall(Gaussian, ()), conditions=at_least(0, variance), unit=2 * size
    )


def _gaussian_terms(demands: Demands) -> World:
    squares = fair_steps(demands)[0]
    size = power(squares, HALF)
    family = ModelFamily(
        meets={tail_terms.SUBGAUSSIAN_TERMS: lambda: ()},
        measures={
            q.SUM: size * STATISTIC,
            tail_terms.STATED_SUM: ZERO,
            q.SQUARED_WIDTHS: squares,
            tail_terms.CENTRED_SUM_MOMENT_GENERATING: lambda t: build(
                sympy.exp, t**2 * squares / 2
            ),
        },
    )
    story = ("a sum of independent centred Gaussians, whose variances add up to ", squares)
    return World(
        story, family, DeferredCall(Gaussian, ()), conditions=at_least(0, squares), unit=20 * size
    )


def gaussians(demands: Demands) -> World | None:
    """Rounding towards 0 keeps a symmetric variable sub-Gaussian."""
    if not demands.asks(tail_terms.SUBGAUSSIAN_VARIABLES):
        return None
    count = floor(demands.argument(symbols.N, ONE, tail_terms.SUBGAUSSIAN_VARIABLES))
    size = demands.argument(_SIGMA, ONE, tail_terms.SUBGAUSSIAN_VARIABLES)
    family = ModelFamily(
        meets={
            tail_terms.SUBGAUSSIAN_VARIABLES: lambda N, sigma: [
                at_most(count, N),
                at_most(size, sigma),
            ]
        },
        measures={
            tail_terms.MAXIMUM: size * (STATISTIC / LargestGaussian.STEPS - LargestGaussian.CUT),
            tail_terms.EXPECTED_MAXIMUM: size
            * oracle(expected_largest_gaussian, count, limit=10**100),
        },
    )
    story = (
        *(count, " independent centred Gaussian(s) of variance ", size**2),
        *(", rounded towards 0 to a multiple of ", size / LargestGaussian.STEPS),
        *(" and cut at ", size * LargestGaussian.CUT),
    )
    law = DeferredCall(LargestGaussian, (count,), limit=10**100)
    return World(story, family, law, conditions=at_least(0, count - 1, size), unit=30 * size)


def gamma(demands: Demands) -> World | None:
    """The centred law has log E e^(tX) = -shape (x + log(1 - x)) at x = t scale.

    That is at most shape x^2 / (2 (1 - |x|)).
    """
    if demands.asks(tail_terms.SUBEXPONENTIAL):
        size, limit = (
            demands.argument(s, ONE, tail_terms.SUBEXPONENTIAL) for s in (_SIGMA, symbols.b)
        )
        share = knob("share of the scale", ".5 .9")
        scale, spread = share * limit, size**2 * (1 - share)
    elif demands.asks(tail_terms.SUBGAMMA):
        spread, scale = (
            demands.argument(s, ONE, tail_terms.SUBGAMMA) for s in (symbols.variance, symbols.b)
        )
    elif demands.asks(tail_terms.BERNSTEIN_MOMENTS):
        scale = demands.argument(symbols.b, ONE, tail_terms.BERNSTEIN_MOMENTS)
        spread = least(
            scale**2, demands.argument(symbols.variance, ONE, tail_terms.BERNSTEIN_MOMENTS)
        )
    else:
        return None
    shape, mean = spread / scale**2, scale * STATISTIC / demands.m

    def sub_gamma(variance: Expr, b: Expr) -> Conditions:
        return at_most(spread, variance), at_most(scale, b)

    meets: Meets = {
        tail_terms.MEAN_AND_VARIANCE: lambda variance: [at_most(spread, variance)],
        tail_terms.SUBGAMMA: sub_gamma,
        tail_terms.SUBEXPONENTIAL: lambda sigma, b: sub_gamma(sigma**2 * (1 - scale / b), b),
        # For a shape s <= 1, the k-th moment above the mean is at most e^-s s ... (s + k - 1).
        tail_terms.BERNSTEIN_MOMENTS: lambda variance, b: [
            *sub_gamma(variance, b),
            at_most(shape, 1),
        ],
    }
    family = ModelFamily(
        meets=meets, measures={tail_terms.STATED_MEAN: shape * scale, q.SAMPLE_MEAN: mean}
    )
    story = ("a gamma variable of shape ", shape, " and scale ", scale)
    law = DeferredCall(Gamma, (demands.m * shape,), limit=_LARGEST_SHAPE)
    return World(
        story, family, law, conditions=(below(0, spread), below(0, scale)), unit=20 * scale
    )


def chi_square(demands: Demands) -> World | None:
    if not demands.asks(tail_terms.GAUSSIAN_SQUARE):
        return None
    family = ModelFamily(
        meets={tail_terms.GAUSSIAN_SQUARE: lambda: ()},
        measures={tail_terms.MEAN_SQUARE: 2 * STATISTIC / demands.m},
    )
    return World(
        ("a standard Gaussian",),
        family,
        DeferredCall(Gamma, (demands.m / 2,), limit=_LARGEST_SHAPE),
    )


def projection(demands: Demands) -> World | None:
    """Orthogonal points are stretched independently. Other pairs could only distort more."""
    if not demands.asks(tail_terms.GAUSSIAN_ROWS):
        return None
    count = least(
        _MOST_POINTS, floor(demands.argument(symbols.N, ONE, tail_terms.GAUSSIAN_ROWS)) - 1
    )
    family = ModelFamily(
        meets={tail_terms.GAUSSIAN_ROWS: lambda N: [at_most(count + 1, N)]},
        measures={tail_terms.DISTORTION: STATISTIC},
    )
    story = ("Gaussian rows, and the distances from the origin to ", count, " orthogonal point(s)")
    law = DeferredCall(Distortion, (demands.m, count), limit=2 * _LARGEST_SHAPE)
    return World(story, family, law, conditions=at_least(1, count))


EXPERIMENTS = (
    Experiment("signs", signs),
    Experiment("gaussian", gaussian),
    Experiment("gaussians", gaussians),
    Experiment("gamma", gamma),
    Experiment("chi_square", chi_square),
    Experiment("projection", projection),
)
