"""What an experiment builds: a distribution and a class, described by formulas in a few knobs.

A world never mentions a bound. It says which hypotheses its class meets, under which conditions,
and what each quantity is on each outcome. All labels are +1, so a function's value is its margin.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import sympy
from sympy import Expr
from sympy.core.relational import Relational

from symbounds.experiments.worlds.laws import Binomial
from symbounds.intervals import build
from symbounds.statements.concepts import Hypothesis, Quantity, Use

ZERO, HALF, ONE = sympy.S.Zero, sympy.S.Half, sympy.S.One
Conditions = Iterable[Relational]
Ladder = tuple[Expr, ...]
"""The values to try for a symbol, the most ordinary first."""

STATISTIC = sympy.Dummy("statistic")


def ladder(text: str) -> Ladder:
    return tuple(sympy.Rational(*Fraction(word).as_integer_ratio()) for word in text.split())


def at_most(smaller: Any, larger: Any) -> Relational:
    return sympy.Le(smaller, larger, evaluate=False)


def below(smaller: Any, larger: Any) -> Relational:
    return sympy.Lt(smaller, larger, evaluate=False)


def equal(left: Any, right: Any) -> Relational:
    return sympy.Eq(left, right, evaluate=False)


def at_least(limit: int, *values: Expr) -> tuple[Relational, ...]:
    return tuple(at_most(limit, value) for value in values)


def least(*values: Any) -> Expr:
    return build(sympy.Min, *(ONE * value for value in values))


def most(*values: Any) -> Expr:
    return build(sympy.Max, *(ONE * value for value in values))


def floor(value: Expr) -> Expr:
    return build(sympy.floor, value)


def ceiling(value: Expr) -> Expr:
    return build(sympy.ceiling, value)


def rounded_up(value: Expr) -> Expr:
    """A rational just above the value. Intervals cannot confirm that two irrationals are equal."""
    return ceiling(10**6 * value) / 10**6


def magnitude(value: Expr) -> Expr:
    return build(sympy.Abs, value)


@dataclass(frozen=True)
class DeferredCall:
    """A Python function of exact numbers, to be called once its arguments are known.

    The first argument, usually the sample size, may be at most `limit`.
    """

    function: Callable[..., Any]
    arguments: tuple[Expr, ...]
    limit: int = 10**12


class Computed(sympy.Dummy):  # type: ignore[misc]
    """A symbol whose value is the result of a call."""

    call: DeferredCall


@lru_cache(maxsize=4096)
def oracle(function: Callable[..., Any], *arguments: Expr, limit: int) -> Expr:
    symbol = Computed(function.__name__)
    symbol.call = DeferredCall(function, tuple(ONE * argument for argument in arguments), limit)
    return symbol


class Knob(sympy.Dummy):  # type: ignore[misc]
    """A number of the experiment's own, which the search turns."""

    values: Ladder


@cache
def knob(name: str, values: str) -> Expr:
    symbol = Knob(name)
    symbol.values = ladder(values)
    return symbol


@dataclass(frozen=True)
class TwoValued:
    """A function that is `on` on a set and `off` elsewhere.

    The set has probability `share`, and holds the fraction `frequency` of the sample.
    """

    off: Expr
    on: Expr
    share: Expr
    frequency: Expr


@dataclass(frozen=True, kw_only=True)
class Sets:
    """Facts about a class of sets; None stands for infinite or unknown.

    `complexity` is that of their indicators. `overshoot` and `undershoot` are the expected suprema
    of frequency - share and of share - frequency. `growth` takes a number of points.
    """

    complexity: Expr | None = None
    size: Expr | None = None
    vc_dimension: Expr | None = None
    growth: Callable[[Expr], Expr] | None = None
    overshoot: Expr | None = None
    undershoot: Expr | None = None


@dataclass(frozen=True, kw_only=True)
class ModelFamily:
    """A class, or one random object.

    All its values lie between the two `ends`. With `sets`, it takes no others: each function is
    the second end on one of the sets and the first elsewhere. `members` are those that a test
    looks at; if `has_extremes`, they include the best and the worst, truly and on the sample.
    `complexity` is the same on almost every sample. `vectors` are its values on a fixed sample.
    `meets` and `measures` hold any further hypotheses and quantities, and `makes` the classes that
    a hypothesis may build from this one. Their functions take the concept's numeric arguments.
    A hypothesis about one variable that a class `meets` is met by each of its members.
    """

    ends: tuple[Expr, Expr] | None = None
    sets: Sets | None = None
    members: tuple[TwoValued, ...] = ()
    has_extremes: bool = False
    complexity: Expr | None = None
    vectors: tuple[tuple[Expr, ...], ...] = ()
    meets: Mapping[Hypothesis, Callable[..., Conditions]] = field(default_factory=dict)
    measures: Mapping[Quantity, Expr | Callable[..., Expr]] = field(default_factory=dict)
    makes: Mapping[Hypothesis, Callable[..., "ModelFamily"]] = field(default_factory=dict)


NO_CHANCE = DeferredCall(Binomial, (ZERO, HALF))


@dataclass(frozen=True)
class World:
    """A family and the law of the `STATISTIC`, and of any `others`, that its formulas depend on.

    Without a law the world is one fixed sample, good only for statements about every sample.
    The `story` tells it in words, where "(s)" is a plural ending for the number before.
    `ties` give values to parameters that the user left free. `unit` is the size of a deviation.
    `picks` give values that depend on the outcome to parameters that range inside the probability.
    The world exists only under its `conditions`, whatever the statement assumes.
    """

    story: Sequence[str | Expr]
    family: ModelFamily
    law: DeferredCall | None = NO_CHANCE
    others: tuple[sympy.Symbol, ...] = ()
    conditions: tuple[Relational, ...] = ()
    ties: Mapping[Expr, Expr] = field(default_factory=dict)
    picks: Mapping[Expr, Expr] = field(default_factory=dict)
    unit: Expr | None = None


@dataclass(frozen=True, kw_only=True)
class Demands:
    """What a statement asks of one family, as a hint for building a world that meets it.

    `off` and `on` are two values that suit its range or margin. `widths` are the c_i, if known.
    `threshold` is that of a tail. `ceilings` are the limits that conditions put on `quantities`.
    """

    m: Expr
    off: Expr
    on: Expr
    hypotheses: tuple[Use[Hypothesis], ...]
    quantities: tuple[Use[Quantity], ...] = ()
    ceilings: Mapping[Quantity, Expr] = field(default_factory=dict)
    threshold: Expr | None = None
    widths: tuple[Expr, ...] = ()
    squared_widths: Expr | None = None

    def asks(self, *concepts: Hypothesis) -> bool:
        return any(use.concept in concepts for use in self.hypotheses)

    def argument(self, parameter: sympy.Symbol, otherwise: Expr, *concepts: Hypothesis) -> Expr:
        """The least value that these hypotheses give to a parameter of theirs."""
        uses = (use.values for use in self.hypotheses if use.concept in concepts)
        found = [values[parameter] for values in uses if parameter in values]
        return least(*found) if found else otherwise

    def measures(self, concept: Quantity) -> bool:
        return any(use.concept == concept for use in self.quantities)

    def measured_at(self, *concepts: Quantity) -> Expr | None:
        """The first argument of these quantities, if they all have the same."""
        found = {use.arguments[0] for use in self.quantities if use.concept in concepts}
        return found.pop() if len(found) == 1 else None


@dataclass(frozen=True)
class Experiment:
    """A way to build a world. If it is `oriented`, it is also tried with its two values swapped."""

    name: str
    build: Callable[[Demands], World | None]
    oriented: bool = False
