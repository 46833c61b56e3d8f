"""Classes that a hypothesis makes from other classes, and the values that suit each class."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, product

from sympy import Add, Expr

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors
from symbounds.core import symbols
from symbounds.experiments.worlds.world import (
    HALF,
    ONE,
    ZERO,
    Conditions,
    ModelFamily,
    TwoValued,
    at_most,
    least,
    magnitude,
    most,
)
from symbounds.experiments.worlds.world_values import UnmetError, complexity, error, known
from symbounds.intervals import power
from symbounds.statements.concepts import Hypothesis, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

Levels = tuple[Expr, Expr]

# Only a world that was built for one of these knows the class that it gives.
_LEFT_TO_WORLDS = (predictors.CENTRED_IMAGE, predictors.VECTOR_IMAGE)
CONSTRUCTIONS = (
    *(h.ZERO_ONE_LOSSES, h.LIPSCHITZ_IMAGE, h.SCALED, h.SHIFTED, h.CONVEX_HULL, h.SUMS),
    *(predictors.SCORES_IN, *_LEFT_TO_WORLDS),
)
_SIGNS = (h.BINARY, h.FIXED_CLASSIFIER, h.CANONICAL_HYPERPLANES)


def construct(statement: Statement, use: Use[Hypothesis], parts: list[ModelFamily]) -> ModelFamily:
    """The first family of the hypothesis, made from the others."""
    inner, m = parts[0], statement.size
    if use.concept in _LEFT_TO_WORLDS:
        return known(inner.makes.get(use.concept))(*use.arguments)
    if use.concept == predictors.SCORES_IN:
        return _margins(inner)
    if use.concept == h.SUMS:
        return _sums(inner, parts[1], m)
    if use.concept == h.CONVEX_HULL:
        return _hull(inner, m)
    if use.concept == h.ZERO_ONE_LOSSES:
        known(inner.sets)
        return _image(inner, error)
    if use.concept == h.SHIFTED:
        return _image(inner, lambda u: u + HALF, ONE)
    factor, limits = use.arguments[0], _range(statement, use.families[0])
    if use.concept == h.LIPSCHITZ_IMAGE and limits:
        return _image(inner, lambda u: most(limits[0], least(limits[1], limits[1] - factor * u)))
    return _image(inner, lambda u: factor * u, magnitude(factor))


def needs(use: Use[Hypothesis]) -> Conditions:
    """What a construction asks of its arguments."""
    if use.concept in (h.LIPSCHITZ_IMAGE, *_LEFT_TO_WORLDS):
        return [at_most(0, use.arguments[-1])]
    return [at_most(2, use.arguments[0])] if use.concept == predictors.SCORES_IN else ()


def _margins(scores: ModelFamily) -> ModelFamily:
    """One member scores the true label, and another scores all the rest."""

    def differences(f: TwoValued, g: TwoValued) -> Iterator[TwoValued]:
        if (g.share, g.frequency) == (f.share, f.frequency):
            yield replace(f, off=f.off - g.off, on=f.on - g.on)
        elif (g.share, g.frequency) == (1 - f.share, 1 - f.frequency):
            yield replace(f, off=f.off - g.on, on=f.on - g.off)
        elif (g.share, g.frequency) == (0, 0):
            yield replace(f, off=f.off - g.off, on=f.on - g.off)

    pairs = product(scores.members, repeat=2)
    return ModelFamily(members=tuple(margin for pair in pairs for margin in differences(*pair)))


def _image(
    family: ModelFamily, change: Callable[[Expr], Expr], slope: Expr | None = None
) -> ModelFamily:
    """The class after a monotone change of its values; `slope` is known if the change is affine."""
    return ModelFamily(
        ends=family.ends and (change(family.ends[0]), change(family.ends[1])),
        # The two values may fall together, so counts of labellings are no longer known.
        sets=family.sets and replace(family.sets, vc_dimension=None, growth=None),
        members=tuple(replace(f, off=change(f.off), on=change(f.on)) for f in family.members),
        has_extremes=family.has_extremes,
        complexity=None
        if slope is None or family.complexity is None
        else slope * family.complexity,
        vectors=tuple(tuple(map(change, vector)) for vector in family.vectors),
    )


def _complexity_if_known(family: ModelFamily, m: Expr) -> Expr | None:
    try:
        return complexity(family, m)
    except UnmetError:
        return None


def _hull(family: ModelFamily, m: Expr) -> ModelFamily:
    """A linear function of the mixture is largest at a corner. A table also lists midpoints."""
    pairs = combinations(family.vectors, 2)
    midpoints = (tuple((u + v) / 2 for u, v in zip(*pair, strict=True)) for pair in pairs)
    return ModelFamily(
        ends=family.ends,
        members=family.members,
        complexity=_complexity_if_known(family, m),
        vectors=(*family.vectors, *midpoints),
    )


def _sums(first: ModelFamily, second: ModelFamily, m: Expr) -> ModelFamily:
    """The two summands are chosen apart, so their suprema add. A table lists all the sums."""
    ends = [known(family.ends) for family in (first, second)]
    parts = [_complexity_if_known(family, m) for family in (first, second)]
    members = (
        replace(f, off=f.off + g.off, on=f.on + g.on)
        for f, g in product(first.members, second.members)
        if (f.share, f.frequency) == (g.share, g.frequency)
    )
    vectors = product(first.vectors, (vector[::-1] for vector in second.vectors))
    return ModelFamily(
        ends=(sum(least(*pair) for pair in ends), sum(most(*pair) for pair in ends)),
        members=tuple(members),
        complexity=None if None in parts else Add(*parts),
        vectors=tuple(tuple(u + v for u, v in zip(*pair, strict=True)) for pair in vectors),
    )


def _range(statement: Statement, name: str) -> Levels | None:
    ranges = (h.IN_RANGE, h.VARIABLE_IN_RANGE)
    uses = (u for u in statement.hypotheses if u.concept in ranges and u.families == (name,))
    return next(((use.arguments[0], use.arguments[1]) for use in uses), None)


def suitable_levels(statement: Statement, name: str) -> list[Levels]:
    """Pairs of values for the family's functions, at the edge of what the statement allows."""
    own = [use for use in statement.hypotheses if use.families[:1] == (name,)]
    if any(use.concept in _SIGNS for use in own):
        return [(-ONE, ONE)]
    return list(dict.fromkeys(_levels_asked(statement, name))) or [(ZERO, ONE)]


def _levels_asked(statement: Statement, name: str) -> Iterator[Levels]:
    if limits := _range(statement, name):
        yield limits
    for quantity in statement.meanings.values():
        if quantity.families == (name,) and (rho := quantity.values.get(symbols.rho)) is not None:
            yield ZERO, rho
            if statement.form is Form.SURE:
                yield from [(-rho, rho / 2), (rho / 2, 2 * rho)]
    for use in statement.hypotheses:
        if use.concept == h.FEW_VECTORS and use.families == (name,):
            yield ZERO, use.values[symbols.r] * power(statement.size, -HALF)
        if use.concept in CONSTRUCTIONS and name in use.families[1:]:
            yield from (
                _pulled_back(statement, use, *w) for w in _levels_asked(statement, use.families[0])
            )


def _pulled_back(statement: Statement, use: Use[Hypothesis], low: Expr, high: Expr) -> Levels:
    """The values that the construction turns into these."""
    if use.concept in (predictors.SCORES_IN, *_LEFT_TO_WORLDS):
        return low, high
    if use.concept == h.SHIFTED:
        return low - HALF, high - HALF
    if use.concept == h.LIPSCHITZ_IMAGE and _range(statement, use.families[0]):
        return ZERO, (high - low) / use.arguments[0]
    factor = use.arguments[0] if use.arguments else len(use.families) - 1
    return low / factor, high / factor
