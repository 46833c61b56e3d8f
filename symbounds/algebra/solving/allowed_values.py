"""The range that a domain leaves to one parameter once the others have values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import sympy
from sympy.core.relational import Relational

from symbounds.algebra.solving.grid import LEFT_END, RIGHT_END, Grid, Point
from symbounds.algebra.solving.power_sums import affine
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError
from symbounds.intervals import Box, as_typed, build, compiled, decide, substitute
from symbounds.terms.definedness import definedness


@dataclass(frozen=True)
class Constraint:
    """A condition in the form `excess <= 0`, or `excess < 0` if strict."""

    condition: Relational
    excess: sympy.Expr
    strict: bool


@dataclass(frozen=True)
class AllowedValues:
    """The ends that linear conditions give, and the other conditions on the parameter."""

    lower: Point
    upper: Point
    constraints: tuple[Constraint, ...]


def parameter_range(symbol: sympy.Symbol, values: Box, domain: Domain, grid: Grid) -> AllowedValues:
    ends = {True: LEFT_END, False: RIGHT_END}
    others = []
    for constraint, slope, root in _constraints(domain, symbol):
        sign = None if slope is None else _sign(slope, values)
        if not sign:
            others.append(constraint)
            continue
        is_lower = sign < 0
        end = _end(_at(root, values), grid, is_lower=is_lower, strict=constraint.strict)
        if _is_tighter(end, ends[is_lower], is_lower):
            ends[is_lower] = end
    lower, upper = ends[True], ends[False]
    if lower is not LEFT_END and upper is not RIGHT_END:
        order = sympy.Le if lower.included and upper.included else sympy.Lt
        if not decide(order(lower.exact, upper.exact, evaluate=False), {}):
            raise AssumptionError(
                f"no {symbol} is allowed: it needs {describe(symbol, lower, upper)}"
            )
    return AllowedValues(lower, upper, tuple(others))


@lru_cache(maxsize=1024)
def where_defined(expr: sympy.Expr, symbol: sympy.Symbol, domain: Domain) -> Domain:
    """The domain without the stretches of the symbol where a root or logarithm has no value."""
    needed = [c for c in definedness(expr) if c.has(symbol) and c.rel_op != "!="]
    return domain.given(
        *(c if affine(c.lhs, symbol) else sympy.Ge(c.lhs, 0, evaluate=False) for c in needed)
    )


def with_values(domain: Domain, symbol: sympy.Symbol, values: Box) -> Domain:
    """The domain of the one symbol that has no value."""
    conditions = (substitute(c, values) for c in domain.conditions if c.has(symbol))
    return Domain(tuple(conditions), domain.integers & {symbol})


def describe(symbol: sympy.Symbol, lower: Point, upper: Point) -> str:
    """A range as an inequality, such as `0 < delta < 1`."""
    if upper is RIGHT_END:
        sign = ">=" if lower.included else ">"
        return f"any {symbol}" if lower is LEFT_END else f"{symbol} {sign} {shown(lower)}"
    right = f"{symbol} {'<=' if upper.included else '<'} {shown(upper)}"
    return (
        right if lower is LEFT_END else f"{shown(lower)} {'<=' if lower.included else '<'} {right}"
    )


def shown(point: Point) -> str:
    return as_typed(point.text())


def _at(expr: sympy.Expr, values: Box) -> sympy.Expr:
    compiled(expr).require_values(values)
    return substitute(expr, {symbol: values[symbol] for symbol in compiled(expr).symbols})


def _sign(expr: sympy.Expr, values: Box) -> int:
    lower, upper = compiled(expr).over(values, 128)
    return 1 if lower > 0 else -1 if upper < 0 else 0


def _end(number: sympy.Expr, grid: Grid, *, is_lower: bool, strict: bool) -> Point:
    if not grid.whole:
        return grid.end(number, is_lower=is_lower, included=not strict)
    whole = build(sympy.floor if is_lower == strict else sympy.ceiling, number)
    step = (1 if is_lower else -1) if strict else 0
    return grid.end(whole + step, is_lower=is_lower, included=True)


def _is_tighter(new: Point, old: Point, is_lower: bool) -> bool:
    if old.near.is_infinite():
        return True
    inner, outer = (new, old) if is_lower else (old, new)
    order = sympy.Gt if new.included else sympy.Ge
    truth = decide(order(inner.exact, outer.exact, evaluate=False), {})
    return not new.included if truth is None else truth


@lru_cache(maxsize=1024)
def _constraints(
    domain: Domain, symbol: sympy.Symbol
) -> tuple[tuple[Constraint, sympy.Expr | None, sympy.Expr | None], ...]:
    """Each condition on the symbol, with its slope and root if it is linear."""
    on_symbol = (condition for condition in domain.conditions if condition.has(symbol))
    return tuple(
        (constraint, *_line(constraint.excess, symbol))
        for condition in on_symbol
        for constraint in _as_constraints(condition)
    )


def _as_constraints(condition: Relational) -> Iterator[Constraint]:
    difference = condition.lhs - condition.rhs
    if condition.rel_op in ("<", "<=", "=="):
        yield Constraint(condition, difference, condition.rel_op == "<")
    if condition.rel_op in (">", ">=", "=="):
        yield Constraint(condition, -difference, condition.rel_op == ">")
    if condition.rel_op == "!=":
        yield Constraint(condition, -sympy.Abs(difference, evaluate=False), strict=True)


def _line(excess: sympy.Expr, symbol: sympy.Symbol) -> tuple[sympy.Expr | None, sympy.Expr | None]:
    line = affine(excess, symbol)
    return (None, None) if line is None else (line[1], -line[0] / line[1])
