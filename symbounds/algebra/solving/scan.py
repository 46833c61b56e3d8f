"""How far from one end of a range an expression stays at most zero, proved stretch by stretch."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

import sympy

from symbounds.algebra.monotone import monotonicity
from symbounds.algebra.solving.allowed_values import with_values
from symbounds.algebra.solving.grid import Grid, Point, span
from symbounds.algebra.solving.trend import slope_range
from symbounds.core.domain import Domain
from symbounds.intervals import Box, Interval, UndefinedError, compiled, decide, substitute
from symbounds.intervals.interval import MINUS_INFINITY, Pair, Real, rounding_at
from symbounds.intervals.operations import add, multiply, subtract
from symbounds.intervals.program import as_value

MAX_STRETCHES = 1500
"""The budget of one search."""

_PATIENCE = 40


class Curve:
    """An expression as a function of one symbol, with values for all the others."""

    def __init__(
        self, expr: sympy.Expr, symbol: sympy.Symbol, values: Box, domain: Domain | None = None
    ) -> None:
        self._domain = domain
        self._unclear_stretches = 0
        self._slopes = lru_cache(maxsize=1)(self._slope_range)
        self.expr = expr
        self.symbol = symbol
        self._values = values
        self._known: dict[Point, Interval | None] = {}

    def inputs(self, point: Point) -> Box:
        return {**self._values, self.symbol: point.number}

    def at(self, point: Point) -> Interval | None:
        """None where the value is undefined or may be."""
        if point not in self._known:
            try:
                self._known[point] = compiled(self.expr).over(self.inputs(point), point.bits)
            except UndefinedError:
                self._known[point] = None
        return self._known[point]

    def over(self, a: Point, b: Point) -> Interval | None:
        """None if the value is undefined throughout."""
        box = {**self._values, self.symbol: span(a, b)}
        try:
            return compiled(self.expr).over(box, max(a.bits, b.bits), where_defined=True)
        except UndefinedError:
            return None

    def highest_end(self, a: Point, b: Point) -> Point | None:
        """The end where the value is greatest, if it is surely monotone in between."""
        least, most = self._slopes(a, b)
        direction = -1 if most <= 0 else 1 if least >= 0 else None
        if direction is None:
            self._unclear_stretches += _PATIENCE if a.is_remote or b.is_remote else 1
            direction = self._proved_direction if self._unclear_stretches > _PATIENCE else None
        if direction is None:
            return None
        return b if (direction == 1) == (a.near < b.near) else a

    def floor_by_slope(self, a: Point, b: Point) -> Real:
        """A bound below the value from a up to b. Near a minimum it is much better than `over`."""
        start = self.at(a) if a.included and b.included else None
        if start is None:
            return MINUS_INFINITY
        rounding = rounding_at(max(a.bits, b.bits))
        width = subtract(as_value(span(a, b), rounding), as_value(a.number, rounding), rounding)
        return add(tuple(start), multiply(self._slopes(a, b), width, rounding), rounding)[0]

    def _slope_range(self, a: Point, b: Point) -> Pair:
        box = {**self._values, self.symbol: span(a, b)}
        return slope_range(self.expr, self.symbol, box, max(a.bits, b.bits))

    @cached_property
    def _proved_direction(self) -> int | None:
        """The prover is slower than intervals, but sees through terms that cancel at an end."""
        if self._domain is None:
            return None
        domain = with_values(self._domain, self.symbol, self._values)
        direction = monotonicity(substitute(self.expr, self._values), self.symbol, domain)
        if direction is not None:
            return direction
        others = [c for c in self._domain.conditions if not c.has(self.symbol)]
        unmet = {c for c in others if not _is_met(c, self._values)}
        general = Domain(tuple(c for c in self._domain.conditions if c not in unmet))
        return monotonicity(self.expr, self.symbol, general)


@dataclass(frozen=True)
class Extent:
    """The condition holds from the start up to `last`, and at `beyond`, the next point, it fails.

    `last` is None if it holds nowhere next to the start. `beyond` is None at the end of the range,
    and where the condition could not be decided.
    """

    last: Point | None
    beyond: Point | None


class Scan:
    """The condition `curve <= 0`, or `curve < 0` if strict."""

    def __init__(self, curve: Curve, grid: Grid, *, strict: bool = False) -> None:
        self._curve = curve
        self._grid = grid
        self._strict = strict
        self._truths: dict[Point, bool | None] = {}

    def holds_at(self, point: Point) -> bool | None:
        if not point.included:
            return None
        if point not in self._truths:
            truth = self._judged(self._curve.at(point))
            self._truths[point] = self._decided(point) if truth is None else truth
        return self._truths[point]

    def holds_over(self, a: Point, b: Point) -> bool | None:
        """True if the condition holds at all points between a and b, False if at none."""
        value = self._curve.over(a, b)
        truth = False if value is None else self._judged(value)
        top = self._curve.highest_end(a, b) if truth is None else None
        return True if top is not None and self.holds_at(top) else truth

    def _decided(self, point: Point) -> bool | None:
        if point.is_remote:
            # Out here a value is usually closer to its limit than any precision could tell.
            return None
        try:
            return decide(_relation(self._curve.expr, self._strict), self._curve.inputs(point))
        except UndefinedError:
            return False

    def _judged(self, value: Interval | None) -> bool | None:
        if value is None:
            return None
        if value.upper < 0 or (value.upper == 0 and not self._strict):
            return True
        return False if value.lower > 0 or (value.lower == 0 and self._strict) else None

    def reach(self, start: Point, end: Point) -> Extent:
        """Walks from `start` towards `end` for as long as the condition surely holds."""
        if start.included and not self.holds_at(start):
            return Extent(None, start if self.holds_at(start) is False else None)
        last = start if start.included else None
        here, stops = start, [end]
        for _ in range(MAX_STRETCHES):
            there = stops[-1]
            value = self._curve.over(here, there)
            if value is None or self._judged(value) is False:
                return Extent(last, None)
            top = None if self._judged(value) else self._curve.highest_end(here, there)
            if self._holds_between(here, there, value, top):
                here = last = stops.pop()
                if not stops:
                    return Extent(last, None)
            elif top is not None and self.holds_at(there) is False and (last or top is here):
                return self._narrowed(last, there) if last else Extent(None, None)
            elif middle := self._grid.between(here, there):
                stops.append(middle)
            else:
                return Extent(last, there if self.holds_at(there) is False else None)
        return Extent(last, None)

    def _holds_between(self, here: Point, there: Point, value: Interval, top: Point | None) -> bool:
        if there.included and not self.holds_at(there):
            return False
        if self._judged(value) or self._grid.are_neighbours(here, there):
            return True
        return top is not None and top.included

    def _narrowed(self, good: Point, bad: Point) -> Extent:
        """The crossing on a monotone stretch. Secants propose, and halving keeps them in check."""
        recent, steps = (good, bad), [Decimal("Infinity")] * 2
        wide = self._grid.wide
        while middle := self._grid.between(good, bad):
            guess = self._secant(*recent) if _are_close(good, bad) else None
            if guess is not None and min(good.near, bad.near) <= guess <= max(good.near, bad.near):
                step = wide.subtract(guess, recent[1].near).copy_abs()
                if wide.multiply(step, 2) < steps[-2]:
                    middle = self._grid.snapped(guess, good, bad) or middle
            steps.append(wide.subtract(middle.near, recent[1].near).copy_abs())
            recent = (recent[1], middle)
            good, bad = (middle, bad) if self.holds_at(middle) else (good, middle)
        return Extent(good, bad if self.holds_at(bad) is False else None)

    def _secant(self, a: Point, b: Point) -> Decimal | None:
        at_a, at_b = self._curve.at(a), self._curve.at(b)
        if at_a is None or at_b is None:
            return None
        rough, wide = rounding_at(64).down, self._grid.wide
        share = float(rough.div(at_b.upper, rough.sub(at_b.upper, at_a.upper)))
        if not abs(share) < 1e100:
            return None
        return wide.fma(Decimal.from_float(share), wide.subtract(a.near, b.near), b.near)


def _is_met(condition: sympy.Basic, values: Box) -> bool:
    return condition.free_symbols <= values.keys() and bool(decide(condition, values))


def _are_close(a: Point, b: Point) -> bool:
    return a.included and b.included and abs(a.near.adjusted() - b.near.adjusted()) <= 1


@lru_cache(maxsize=256)
def _relation(expr: sympy.Expr, strict: bool) -> sympy.Basic:
    return (sympy.Lt if strict else sympy.Le)(expr, 0, evaluate=False)
