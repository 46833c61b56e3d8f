"""Branch and bound for the least value of a curve on a range."""

import heapq
import itertools
from dataclasses import dataclass

from symbounds.algebra.solving.allowed_values import AllowedValues
from symbounds.algebra.solving.grid import Grid, Point
from symbounds.algebra.solving.scan import MAX_STRETCHES, Curve, Scan
from symbounds.intervals import Box
from symbounds.intervals.interval import INFINITY, MINUS_INFINITY, Real, rounding_at

_ROUGH = rounding_at(64)


@dataclass(frozen=True)
class Least:
    """The best point found, a bound below all values, and the open end to which they still fall."""

    point: Point
    floor: Real
    open_end: Point | None


def least_value(curve: Curve, values: Box, allowed: AllowedValues, grid: Grid) -> Least | None:
    """None if no point was found at which the curve is defined and the constraints hold."""
    return _LeastValueSearch(curve, values, allowed, grid).run()


class _LeastValueSearch:
    def __init__(self, curve: Curve, values: Box, allowed: AllowedValues, grid: Grid) -> None:
        self._curve = curve
        self._range = allowed
        self._grid = grid
        self._constraints = [
            Scan(Curve(constraint.excess, curve.symbol, values), grid, strict=constraint.strict)
            for constraint in allowed.constraints
        ]
        self._best: Point | None = None
        self._best_value = INFINITY
        self._floor = INFINITY
        self._open_end: Point | None = None
        self._waiting: list[tuple[Real, int, Point, Point]] = []
        self._order = itertools.count()

    def run(self) -> Least | None:
        self._try(self._range.lower)
        self._try(self._range.upper)
        self._add(self._range.lower, self._range.upper)
        for _ in range(MAX_STRETCHES):
            if not self._waiting or self._waiting[0][0] >= self._best_value:
                break
            lower, _, a, b = heapq.heappop(self._waiting)
            self._split(lower, a, b)
        if self._best is None:
            return None
        floor = min([self._floor, *(lower for lower, *_ in self._waiting)])
        return Least(self._best, floor, self._open_end)

    def _try(self, point: Point) -> None:
        if not point.included or not all(scan.holds_at(point) for scan in self._constraints):
            return
        value = self._curve.at(point)
        if value is None:
            return
        self._floor = min(self._floor, value.lower)
        if value.lower > MINUS_INFINITY and (value.upper < self._best_value or not self._best):
            self._best, self._best_value, self._open_end = point, value.upper, None

    def _add(self, a: Point, b: Point) -> None:
        value = self._curve.over(a, b)
        if value is not None and all(s.holds_over(a, b) is not False for s in self._constraints):
            heapq.heappush(self._waiting, (value.lower, next(self._order), a, b))

    def _split(self, lower: Real, a: Point, b: Point) -> None:
        if self._grid.are_neighbours(a, b):
            self._note_unknown_ends(lower, a, b)
            return
        is_free = all(scan.holds_over(a, b) for scan in self._constraints)
        top = self._curve.highest_end(a, b) if is_free else None
        bottom = None if top is None else b if top is a else a
        if bottom is not None and bottom.included and self._curve.at(bottom) is not None:
            return
        lower = max(lower, self._curve.floor_by_slope(a, b))
        if lower >= self._best_value:
            return
        if bottom is not None and not bottom.included and top is not None and top.included:
            self._approach(bottom, top)
        elif middle := self._grid.between(a, b):
            self._try(middle)
            self._add(a, middle)
            self._add(middle, b)
        else:
            self._floor = min(self._floor, lower)

    def _note_unknown_ends(self, lower: Real, *points: Point) -> None:
        if any(self._curve.at(point) is None for point in points):
            self._floor = min(self._floor, lower)

    def _approach(self, end: Point, start: Point) -> None:
        """Follows a falling curve towards an open end until its leading digits have settled."""
        here, first = start, self._curve.at(start)
        previous = first
        while not here.is_remote and (step := self._grid.between(here, end)):
            here, value = step, self._curve.at(step)
            self._try(here)
            if first and previous and value and self._has_settled(first, previous, value):
                break
            previous = value
        rest, last = self._curve.over(here, end), self._curve.at(here)
        self._floor = min(self._floor, rest.lower if rest else MINUS_INFINITY)
        if first and last and last != first and last.lower <= self._best_value:
            self._open_end = end

    def _has_settled(self, *values: tuple[Real, Real]) -> bool:
        first, previous, value = (upper for _, upper in values)
        up = _ROUGH.up
        scale = max(up.abs(value), up.div_2exp(up.abs(first), 20))
        return bool(up.sub(previous, value) <= up.div_2exp(scale, self._grid.digits * 10 // 3))
