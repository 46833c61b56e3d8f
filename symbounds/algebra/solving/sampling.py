"""The least value found by sampling, when an input comes from a user's Python function."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

import sympy

from symbounds.algebra.solving.allowed_values import AllowedValues, shown
from symbounds.algebra.solving.grid import Grid, Point
from symbounds.algebra.solving.least import Least
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError
from symbounds.core.plain import plain
from symbounds.intervals import UndefinedError, as_typed, compiled, decide, exact, is_whole
from symbounds.intervals.interval import INFINITY, MINUS_INFINITY, Real

_DECADES = 12
_STEPS_A_DECADE = 8
_EVEN_STEPS = 32
_VALLEYS = 4
_MAX_HALVINGS = 60


class SampledCurve:
    """An expression in one symbol, some of whose inputs are functions of that symbol."""

    def __init__(
        self,
        expr: sympy.Expr,
        symbol: sympy.Symbol,
        values: Mapping[sympy.Symbol, sympy.Expr],
        functions: Mapping[sympy.Symbol, Callable[[Fraction], object]],
        domain: Domain,
    ) -> None:
        self._expr = expr
        self._symbol = symbol
        self._values = values
        self._functions = functions
        self._integers = domain.integers
        self._on_results = [c for c in domain.conditions if c.has(*functions)]
        self._on_argument = [
            c for c in domain.conditions if c.has(symbol) and not c.has(*functions)
        ]
        self._inputs: dict[Point, dict[sympy.Symbol, sympy.Expr]] = {}

    def inputs(self, point: Point) -> dict[sympy.Symbol, sympy.Expr]:
        """Every input at a point. Each function is called once, so a noisy one stays consistent."""
        if point not in self._inputs:
            argument = Fraction(point.exact.p, point.exact.q)
            results = {name: exact(f(argument), str(name)) for name, f in self._functions.items()}
            self._inputs[point] = {**self._values, self._symbol: point.exact, **results}
            self._check(point, results)
        return self._inputs[point]

    def _check(self, point: Point, results: Mapping[sympy.Symbol, sympy.Expr]) -> None:
        needs = [plain(c) for c in self._on_results if not decide(c, self._inputs[point])]
        whole = self._integers & results.keys()
        needs += [f"a whole {name}" for name in whole if not is_whole(results[name])]
        if needs:
            got = ", ".join(f"{name} = {as_typed(value)}" for name, value in results.items())
            raise AssumptionError(
                f"the bound needs {needs[0]}; got {got} at {self._symbol} = {shown(point)}"
            )

    def height(self, point: Point) -> Real:
        """An upper bound on the value; infinite where the point cannot be used."""
        if not point.included or not point.exact.is_Rational:
            return INFINITY
        try:
            known = {**self._values, self._symbol: point.exact}
            if not all(decide(condition, known) for condition in self._on_argument):
                return INFINITY
            return compiled(self._expr).over(self.inputs(point), point.bits).upper
        except UndefinedError:
            return INFINITY


def sampled_least(
    curve: SampledCurve, allowed: AllowedValues, grid: Grid, candidates: Iterable[sympy.Expr]
) -> Least | None:
    """Samples the whole range, then closes in on its few lowest valleys."""
    lower, upper = allowed.lower, allowed.upper
    given = (grid.end(x, is_lower=True, included=True) for x in candidates)
    spread = (grid.snapped(near, lower, upper) for near in _spread(lower.near, upper.near, grid))
    inside = {p.near: p for p in (*spread, *given) if p and lower.near < p.near < upper.near}
    points = [lower, *(inside[near] for near in sorted(inside)), upper]
    heights = [curve.height(point) for point in points]
    around = [(max(i - 1, 0), i, min(i + 1, len(points) - 1)) for i in range(len(points))]
    valleys = [(a, i, b) for a, i, b in around if heights[a] >= heights[i] <= heights[b]]
    valleys = sorted((v for v in valleys if heights[v[1]] < INFINITY), key=lambda v: heights[v[1]])
    bottoms = [_descend(curve, grid, *(points[i] for i in valley)) for valley in valleys[:_VALLEYS]]
    return min(bottoms, key=lambda least: curve.height(least.point), default=None)


def _spread(lower: Decimal, upper: Decimal, grid: Grid) -> list[Decimal]:
    """Evenly in orders of magnitude, and evenly in the plain sense if the range is bounded."""
    wide = grid.wide
    scales = [end.adjusted() for end in (lower, upper) if end.is_finite() and end] or [0]
    first, last = min(scales) - _DECADES, max(scales) + _DECADES
    stride = max(1, (last - first) // (4 * _DECADES))
    steps = [Decimal(f"{math.pow(10, i / _STEPS_A_DECADE):.2f}") for i in range(_STEPS_A_DECADE)]
    sizes = [wide.scaleb(step, decade) for decade in range(first, last, stride) for step in steps]
    spread = [Decimal(0), *sizes, *(size.copy_negate() for size in sizes)]
    if lower.is_finite() and upper.is_finite():
        step = wide.divide(wide.subtract(upper, lower), _EVEN_STEPS)
        spread += [wide.fma(step, count, lower) for count in range(1, _EVEN_STEPS)]
    return [near for near in spread if lower < near < upper]


def _descend(curve: SampledCurve, grid: Grid, left: Point, best: Point, right: Point) -> Least:
    """Halves the stretch on each side of the best point. An infinite side is left alone."""
    sides, height = [left, right], curve.height(best)
    for halving in range(2 * _MAX_HALVINGS):
        side = halving % 2
        if sides[side].near.is_infinite() or not (sides[side].near or sides[side].included):
            continue
        middle = grid.between(sides[side], best)
        if middle is None:
            continue
        if (new_height := curve.height(middle)) < height:
            sides[1 - side], best, height = best, middle, new_height
        else:
            sides[side] = middle
    return Least(best, MINUS_INFINITY, next((side for side in sides if not side.included), None))
