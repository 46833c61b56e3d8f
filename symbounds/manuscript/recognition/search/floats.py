"""Rough values, one point at a time, to pick candidates. They decide nothing."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.core.powers import HeldPower
from symbounds.intervals import compiled

Point = Mapping[sympy.Symbol, float]


def _exp(exponent: float) -> float:
    try:
        return math.exp(exponent)
    except OverflowError:
        return math.inf


def _power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return -math.inf if base < 0 and exponent % 2 else math.inf


# A part that overflows is infinite by itself, so that 1/exp(1000) is still about 0.
_FUNCTIONS: dict[type, Callable[..., float]] = {
    sympy.exp: _exp,
    sympy.log: math.log,
    sympy.Pow: _power,
    HeldPower: _power,
    sympy.Abs: abs,
    sympy.floor: lambda x: x // 1.0 if math.isfinite(x) else x,
    sympy.ceiling: lambda x: -(-x // 1.0) if math.isfinite(x) else x,
    sympy.Min: min,
    sympy.Max: max,
}


def rough(expr: sympy.Expr, point: Point) -> float:
    """The value at the point: NaN where it is undefined, and infinite where it overflows."""
    try:
        return _function(expr)(point)
    except (OverflowError, ValueError, ZeroDivisionError, SymboundsError):
        return math.nan


def roughly_holds(relation: Any, point: Point) -> bool:
    gap = rough(relation.lhs, point) - rough(relation.rhs, point)
    signs = {"<": gap < 0, "<=": gap <= 0, ">": gap > 0, ">=": gap >= 0, "!=": abs(gap) > 0}
    return signs.get(relation.rel_op, gap == 0)


def close(first: float, second: float) -> bool:
    return math.isfinite(first) and math.isclose(first, second, rel_tol=1e-9)


@lru_cache(maxsize=16384)
def _function(expr: sympy.Expr) -> Callable[[Point], float]:
    if expr.is_Symbol:
        return lambda point: float(point[expr])
    if expr.is_Rational or expr.is_NumberSymbol:
        value = float(expr)
        return lambda point: value
    parts = [_function(part) for part in expr.args]
    if expr.is_Add:
        return lambda point: sum([part(point) for part in parts])
    if expr.is_Mul:
        return lambda point: math.prod([part(point) for part in parts])
    if function := _FUNCTIONS.get(type(expr)):
        return lambda point: function(*[part(point) for part in parts])
    return lambda point: _by_intervals(expr, tuple([part(point) for part in parts]))


@lru_cache(maxsize=1024)
def _by_intervals(expr: sympy.Expr, arguments: tuple[float, ...]) -> float:
    if not all(map(math.isfinite, arguments)):
        return math.nan
    names = sympy.symbols(f"x:{len(arguments)}")
    program = compiled(expr.func(*names))
    return float(program.over(dict(zip(names, arguments, strict=True))).upper)
