"""The value of a parameter from which on, or up to which, an expression is at most a target."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NoReturn

import sympy

from symbounds.algebra.jupyter import SIGNS, displayed
from symbounds.algebra.solving.allowed_values import (
    AllowedValues,
    describe,
    parameter_range,
    shown,
    where_defined,
    with_values,
)
from symbounds.algebra.solving.closed_forms import Direction, closed_form
from symbounds.algebra.solving.grid import MOST_DIGITS, Grid, Point, point_at
from symbounds.algebra.solving.least import Least, least_value
from symbounds.algebra.solving.scan import Curve, Extent, Scan
from symbounds.core.caveats import Caveated
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError, InputError, SymboundsError
from symbounds.core.plain import plain
from symbounds.intervals import Enclosure, compiled, decide, enclose, substitute
from symbounds.intervals.enclosure import checked_digits

_TARGET = sympy.Dummy("target")
_MOST_ADDED_DIGITS = 1000
_FAR_EXPONENT = 10**4


class UnreachableError(SymboundsError):
    """A target that no value of the parameter was shown to meet for good."""


@dataclass(frozen=True)
class _Problem:
    expr: sympy.Expr
    symbol: sympy.Symbol
    target: sympy.Expr
    values: Mapping[sympy.Symbol, sympy.Expr]
    domain: Domain
    subject: str
    typed: str


@dataclass(frozen=True, repr=False)
class Solution(Caveated):
    """The target is met at `value` and at every allowed value from there to `end`.

    `end` is None if the range has no end on that side. `enclosure` is the expression at `value`.
    `missed_at` is the next value on the other side, where the target is certainly missed; it is
    None if the range stops at `value`, or if that could not be shown. `sharp` is False in the
    second case only.
    """

    symbol: sympy.Symbol
    value: sympy.Expr
    text: str
    direction: Direction
    end: sympy.Expr | None
    end_is_allowed: bool
    enclosure: Enclosure
    missed_at: sympy.Expr | None
    sharp: bool
    _problem: _Problem = field(repr=False, compare=False)

    @cached_property
    def closed_form(self) -> sympy.Expr | None:
        """The real number at which the target is crossed, exactly, if a formula for it is known."""
        problem = self._problem
        if self.missed_at is None:
            return None
        domain = with_values(problem.domain, self.symbol, problem.values)
        expr = substitute(problem.expr, problem.values)
        found = closed_form(expr, self.symbol, problem.target, domain)
        if found is None or found.direction != self.direction:
            return None
        ends = (self.missed_at, self.value)
        below, above = ends if self.direction == "from" else ends[::-1]
        pairs = ((below, found.threshold), (found.threshold, above))
        refuted = any(decide(sympy.Le(a, b, evaluate=False), {}) is False for a, b in pairs)
        return None if refuted else found.threshold

    def _repr_latex_(self) -> str:
        return displayed(self.symbol, SIGNS[self.direction], self.value, of=self)


def solve(
    expr: sympy.Expr,
    symbol: sympy.Symbol,
    target: sympy.Expr,
    values: Mapping[sympy.Symbol, sympy.Expr],
    domain: Domain,
    *,
    digits: int = 15,
    subject: str = "the value",
    typed: str = "",
) -> Solution:
    """The least value of `symbol` from which on `expr <= target`; failing that, the greatest up to
    which it holds. A real value has `digits` significant digits and is rounded to the safe side.
    Refusals call `expr` the `subject`, and repeat the target as it was `typed`.
    """
    if symbol not in compiled(expr).symbols:
        raise InputError(f"the value does not depend on {symbol}")
    values = {name: value for name, value in values.items() if name != symbol}
    problem = _Problem(expr, symbol, target, values, domain, subject, typed)
    compiled(expr).require_values({**values, symbol: None})
    first = _Solver(problem, checked_digits(digits, most=MOST_DIGITS))
    solution = first.solution(digits)
    # An answer such as delta = 1 - 1e-30 is lost between the last short decimal and an open end.
    solver = first
    while solution is None and solver.may_gain_from_digits():
        solver = _Solver(problem, 4 * solver.grid.digits)
        solution = solver.solution(digits)
    return solution or first.refuse()


@lru_cache(maxsize=1024)
def _excess(expr: sympy.Expr) -> sympy.Expr:
    return expr - _TARGET


class _Solver:
    def __init__(self, problem: _Problem, digits: int) -> None:
        self._problem = problem
        self.grid = Grid(digits, whole=problem.symbol in problem.domain.integers)
        self._lower, self._upper = self._allowed()
        inputs = {**problem.values, _TARGET: problem.target}
        self._curve = Curve(_excess(problem.expr), problem.symbol, inputs, problem.domain)
        self._scan = Scan(self._curve, self.grid)
        self._stuck_at: list[tuple[Point, Point]] = []

    def _allowed(self) -> tuple[Point, Point]:
        symbol, values = self._problem.symbol, self._problem.values
        domain = where_defined(self._problem.expr, symbol, self._problem.domain)
        allowed = parameter_range(symbol, values, domain, self.grid)
        lower, upper = allowed.lower, allowed.upper
        for constraint in allowed.constraints:
            scan = Scan(
                Curve(constraint.excess, symbol, values), self.grid, strict=constraint.strict
            )
            if last := scan.reach(upper, lower).last:
                lower = last
            elif last := scan.reach(lower, upper).last:
                upper = last
            else:
                stretch = describe(symbol, lower, upper)
                needed = plain(constraint.condition)
                raise AssumptionError(f"{needed} is needed, but holds at neither end of {stretch}")
        return lower, upper

    def solution(self, digits: int) -> Solution | None:
        lower, upper = self._lower, self._upper
        downward = self._scan.reach(upper, lower)
        if downward.last is lower and self._curve.highest_end(lower, upper) is upper:
            return self._written(Extent(upper, None), "up to", digits)
        if downward.last is not None:
            return self._written(downward, "from", digits)
        upward = self._scan.reach(lower, upper)
        pairs = ((upper, downward.beyond), (lower, upward.beyond))
        self._stuck_at = [(end, beyond) for end, beyond in pairs if beyond is not None]
        return None if upward.last is None else self._written(upward, "up to", digits)

    def may_gain_from_digits(self) -> bool:
        """Whether the target may be met only in the last sliver before an open end."""
        return self.grid.digits < _MOST_ADDED_DIGITS and any(
            end.near.is_finite() and end.near and not end.included and self._may_hold(end, beyond)
            for end, beyond in self._stuck_at
        )

    def _may_hold(self, a: Point, b: Point) -> bool:
        value = self._curve.over(a, b)
        return value is not None and value.lower < 0

    def _written(self, reach: Extent, direction: Direction, digits: int) -> Solution:
        problem, point = self._problem, reach.last
        ends = (self._upper, self._lower)
        start, stop = ends if direction == "from" else ends[::-1]
        if point is None or not point.included:
            raise InputError(
                f"{problem.subject} is at most {self._target()} for {self._range()}, so there is"
                f" no {'least' if direction == 'from' else 'greatest'} {problem.symbol} to give"
            )
        return Solution(
            symbol=problem.symbol,
            value=point.exact,
            text=point.text(),
            direction=direction,
            end=None if start.near.is_infinite() else start.exact,
            end_is_allowed=start.included,
            enclosure=enclose(problem.expr, self._curve.inputs(point), digits),
            missed_at=reach.beyond and reach.beyond.exact,
            sharp=reach.beyond is not None or point is stop,
            _problem=problem,
        )

    def refuse(self) -> NoReturn:
        problem = self._problem
        curve = Curve(problem.expr, problem.symbol, problem.values, problem.domain)
        whole = AllowedValues(self._lower, self._upper, ())
        least = least_value(curve, problem.values, whole, self.grid)
        if least is None:
            raise UnreachableError(f"the value is undefined for {self._range()}")
        if self._scan.holds_at(least.point):
            raise UnreachableError(self._window(least.point))
        excess = least_value(self._curve, problem.values, whole, self.grid)
        is_proved = excess is not None and excess.floor >= 0
        verdict = "brings" if is_proved else "was found that brings"
        opening = f"no {problem.symbol} {verdict} {problem.subject} down to {self._target()}"
        raise UnreachableError(f"{opening}: {self._limit(least)}")

    def _window(self, inside: Point) -> str:
        """The target is met somewhere, but not all the way to either end."""
        reaches = [self._scan.reach(inside, end) for end in (self._lower, self._upper)]
        left, right = (reach.last or inside for reach in reaches)
        stretch = describe(self._problem.symbol, left, right)
        is_proved = all(reach.beyond for reach in reaches)
        rest = "but not just outside that range" if is_proved else "but no more could be proved"
        return f"{self._problem.subject} is at most {self._target()} for {stretch}, {rest}"

    def _limit(self, least: Least) -> str:
        symbol, end = self._problem.symbol, least.open_end
        if end is None:
            value = self._value_at(least.point)
            return f"its least value is {value}, at {symbol} = {shown(least.point)}"
        motion = "grows" if end.near == Decimal("Infinity") else f"tends to {shown(end)}"
        return f"as {symbol} {motion} it only falls towards {self._value_at(self._far(least))}"

    def _far(self, least: Least) -> Point:
        end = least.open_end
        if end is None or (end.near.is_finite() and end.near):
            return least.point
        sign = int(least.point.near.is_signed())
        return point_at(Decimal((sign, (1,), _FAR_EXPONENT if end.near else -_FAR_EXPONENT)))

    def _value_at(self, point: Point) -> str:
        value = enclose(self._problem.expr, self._curve.inputs(point), 12).lower
        return _roughly(value if value.adjusted() > -_FAR_EXPONENT // 10 else Decimal(0))

    def _target(self) -> str:
        return self._problem.typed or _roughly(enclose(self._problem.target, {}, 15).upper, 15)

    def _range(self) -> str:
        return describe(self._problem.symbol, self._lower, self._upper)


def _roughly(number: Decimal, digits: int = 6) -> str:
    return shown(point_at(Grid(digits, whole=False).rounded(number)))
