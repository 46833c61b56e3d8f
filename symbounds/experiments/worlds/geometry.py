"""Experiments with linear functions and their signs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core import symbols
from symbounds.experiments import oracles
from symbounds.experiments.worlds.coins import BIASES, opposites, walk_length
from symbounds.experiments.worlds.laws import Binomial
from symbounds.experiments.worlds.world import (
    NO_CHANCE,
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
    equal,
    floor,
    knob,
    least,
    magnitude,
    most,
    oracle,
)
from symbounds.statements.concepts import Hypothesis

# With the identity for its activation, a network of any depth is linear.
_L1_BALLS = (h.L1_LINEAR, predictors.L1_NETWORK)
_BALLS = (h.LINEAR, h.AFFINE, h.KERNEL, h.KERNEL_RADIUS, *_L1_BALLS, predictors.FROBENIUS_NETWORK)


@dataclass(frozen=True)
class _AffineBall:
    """The functions w.x + b with ||w|| <= `norm` and |b| <= `bias`, on points of norm `radius`."""

    radius: Expr
    norm: Expr
    bias: Expr

    @classmethod
    def demanded(cls, demands: Demands) -> "_AffineBall":
        return cls(
            demands.argument(symbols.r, knob("r", "1 2 .5 10"), *_BALLS),
            demands.argument(symbols.Lambda, ONE, *_BALLS),
            demands.argument(symbols.B, ZERO, h.AFFINE),
        )

    @property
    def reach(self) -> Expr:
        return self.radius * self.norm

    def world(
        self, points: tuple[str | Expr, ...], family: ModelFamily, law: DeferredCall | None
    ) -> World:
        bias = () if self.bias == 0 else (" and a bias of at most ", self.bias)
        story = (*points, ", and weights of norm at most ", self.norm, *bias)
        return World(story, family, law, conditions=at_least(0, self.radius, self.norm, self.bias))

    def within(self, r: Expr, Lambda: Expr, B: Expr = ZERO) -> Conditions:
        return at_most(self.radius, r), at_most(self.norm, Lambda), at_most(self.bias, B)

    def within_l1(self, dimension: Expr) -> dict[Hypothesis, Callable[..., Conditions]]:
        """For points in this dimension, where the norms are those of L1 and of its dual."""

        def linear(r: Expr, Lambda: Expr, n: Expr) -> Conditions:
            return *self.within(r, Lambda), at_most(dimension, n)

        def network(r: Expr, Lambda: Expr, depth: Expr, n: Expr) -> Conditions:
            return *linear(r, Lambda, n), at_most(1, depth)

        return {h.L1_LINEAR: linear, predictors.L1_NETWORK: network}

    def family(self, m: Expr, weights_part: Expr, *members: TwoValued) -> ModelFamily:
        """The supremum over the bias is taken apart from that over the weights."""
        meets: dict[Hypothesis, Callable[..., Conditions]] = {
            h.LINEAR: self.within,
            h.AFFINE: self.within,
            h.KERNEL: lambda Lambda: self.within(self.radius, Lambda),
            h.KERNEL_RADIUS: lambda r: [at_most(self.radius, r)],
            predictors.FROBENIUS_NETWORK: lambda r, Lambda, depth: [
                *self.within(r, Lambda),
                at_most(1, depth),
            ],
        }
        return ModelFamily(
            ends=(-self.reach - self.bias, self.reach + self.bias),
            members=members,
            complexity=(weights_part + self.bias * walk_length(m)) / m,
            meets=meets,
            measures={q.TRACE: m * self.radius**2},
        )


def orthogonal(demands: Demands) -> World | None:
    """Every signed sum has one length, and weights can fit the sample and nothing else."""
    if not demands.asks(*_BALLS):
        return None
    ball, m = _AffineBall.demanded(demands), demands.m
    family = ball.family(m, ball.reach * sympy.sqrt(m), *fitted_to_sample(demands, ball.reach))
    return ball.world(("orthogonal points of norm ", ball.radius), family, NO_CHANCE)


def fitted_to_sample(demands: Demands, reach: Expr) -> tuple[TwoValued, ...]:
    """On orthogonal points, weights of one sign that go to some of the sample, or to all of it."""
    m, level = demands.m, most(magnitude(demands.on), magnitude(demands.off))
    fitted = least(m, floor(reach**2 / level**2))
    focused = (TwoValued(ZERO, sign * level, ZERO, fitted / m) for sign in (1, -1))
    return *focused, TwoValued(ZERO, reach / sympy.sqrt(m), ZERO, ONE)


def line(demands: Demands) -> World | None:
    """The opposite extreme: all points lie on one axis, so signs cancel."""
    if not demands.asks(*_BALLS):
        return None
    ball, m, p = _AffineBall.demanded(demands), demands.m, knob("p", BIASES)
    levels = (sign * ball.reach for sign in (1, -1))
    members = (TwoValued(-level, level, p, STATISTIC / m) for level in levels)
    family = ball.family(m, ball.reach * walk_length(m), *members)
    meets = {**family.meets, **ball.within_l1(ONE)}
    story = ("the point ", ball.radius, " with probability ", p, " and otherwise its negative")
    return ball.world(story, replace(family, meets=meets), DeferredCall(Binomial, (m, p)))


def sign_columns(demands: Demands) -> World | None:
    """The points fall into k equal groups, and the coordinates give those every sign, up to one."""
    if not demands.asks(*_L1_BALLS):
        return None
    ball, m = replace(_AffineBall.demanded(demands), bias=ZERO), demands.m
    n = most(1, floor(demands.argument(symbols.n, ONE, *_L1_BALLS)))
    groups = least(m, oracle(int.bit_length, n, limit=10**1000))
    family = ModelFamily(
        ends=(-ball.reach, ball.reach),
        complexity=ball.reach * groups * walk_length(floor(m / groups)) / m,
        meets=ball.within_l1(n),
    )
    story = (
        groups,
        " group(s) of equal points, whose coordinates ±",
        ball.radius,
        " take all signs",
    )
    return ball.world(story, family, None)


def hyperplanes(demands: Demands) -> World | None:
    """All of R^n is labelled, and the sample comes from two opposite points."""
    if not demands.asks(h.HYPERPLANES, h.HOMOGENEOUS_HYPERPLANES):
        return None
    kind = h.HYPERPLANES if demands.asks(h.HYPERPLANES) else h.HOMOGENEOUS_HYPERPLANES
    n = most(1, floor(demands.argument(symbols.n, ONE, kind)))
    # A bias is one more coordinate, which is 1 at every point. Without one, w = 0 may add a
    # labelling to Cover's count, so the growth function is left unknown.
    rank = n + 1 if kind is h.HYPERPLANES else n

    def growth(points: Expr) -> Expr:
        return oracle(oracles.separable_labellings, points, rank, limit=10**5)

    sets = Sets(
        vc_dimension=oracle(oracles.most_shattered, rank, limit=20_000),
        growth=growth if kind is h.HYPERPLANES else None,
    )
    pair = opposites(replace(demands, off=-ONE, on=ONE))
    meets = {kind: lambda dimension: [equal(n, dimension)]}
    family = replace(pair.family, sets=sets, has_extremes=False, meets=meets)
    through = "" if kind is h.HYPERPLANES else " through the origin"
    return replace(pair, story=(f"all half-spaces{through} in dimension ", n), family=family)


def canonical(demands: Demands) -> World | None:
    """On k orthogonal points, w = sum of y_i x_i / r^2 gives any labels, and ||w||^2 = k / r^2."""
    if not demands.asks(h.CANONICAL_HYPERPLANES):
        return None
    radius = demands.argument(symbols.r, ONE, h.CANONICAL_HYPERPLANES)
    norm = demands.argument(symbols.Lambda, ONE, h.CANONICAL_HYPERPLANES)
    k = floor(radius**2 * norm**2)
    family = ModelFamily(
        ends=(-ONE, ONE),
        sets=Sets(vc_dimension=k, growth=lambda points: 2 ** least(k, points)),
        meets={
            h.CANONICAL_HYPERPLANES: lambda r, Lambda: [at_most(radius, r), at_most(norm, Lambda)]
        },
    )
    story = (k, " orthogonal point(s) of norm ", radius, ", labelled in every way with margin 1")
    return World(story, family, law=None, conditions=at_least(0, k - 1, radius, norm))


EXPERIMENTS = (
    Experiment("orthogonal", orthogonal),
    Experiment("line", line),
    Experiment("sign_columns", sign_columns),
    Experiment("hyperplanes", hyperplanes),
    Experiment("canonical", canonical),
)
