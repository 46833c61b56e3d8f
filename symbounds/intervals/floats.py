"""Rough values, one point at a time, to pick candidates. They decide nothing."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.core.powers import HeldPower
from symbounds.intervals.program import compiled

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


def _whole(value: float) -> int:
    if not float(value).is_integer():
        raise ArithmeticError("not a whole number")
    return int(value)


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
    sympy.factorial: lambda k: math.gamma(k + 1),
    sympy.binomial: lambda n, k: math.comb(_whole(n), _whole(k)) if k >= 0 else 0,
}


def rough(expr: sympy.Expr, point: Point) -> float:
    """The value at the point: NaN where it is undefined, and infinite where it overflows."""
    try:
        return in_floats(expr)(lambda symbol: float(point[symbol]))
    except (ArithmeticError, ValueError):
        return math.nan


def roughly_holds(relation: Any, point: Point) -> bool:
    gap = rough(relation.lhs, point) - rough(relation.rhs, point)
    signs = {"<": gap < 0, "<=": gap <= 0, ">": gap > 0, ">=": gap >= 0, "!=": abs(gap) > 0}
    return signs.get(relation.rel_op, gap == 0)


def close(first: float, second: float) -> bool:
    return math.isfinite(first) and math.isclose(first, second, rel_tol=1e-9)


@lru_cache(maxsize=2**15)
def in_floats(expr: sympy.Expr) -> Callable[[Callable[[Any], float]], float]:
    """The expression as a function of a lookup for its symbols.

    That raises ValueError outside a function's domain, and ArithmeticError where floats fail.
    """
    if expr.is_Symbol:
        return lambda lookup: lookup(expr)
    if not expr.args:
        value = float(expr) if expr.is_extended_real else math.nan
        return lambda _: value
    parts = [in_floats(part) for part in expr.args]
    if expr.is_Add:
        return lambda lookup: sum([part(lookup) for part in parts])
    if expr.is_Mul:
        return lambda lookup: math.prod([part(lookup) for part in parts])
    if function := _FUNCTIONS.get(type(expr)):
        return lambda lookup: function(*[part(lookup) for part in parts])
    return lambda lookup: _by_intervals(expr, tuple([float(part(lookup)) for part in parts]))


@lru_cache(maxsize=1024)
def _by_intervals(expr: sympy.Expr, arguments: tuple[float, ...]) -> float:
    if not all(map(math.isfinite, arguments)):
        return math.nan
    names = sympy.symbols(f"x:{len(arguments)}")
    try:
        program = compiled(expr.func(*names))
        return float(program.over(dict(zip(names, arguments, strict=True))).upper)
    except SymboundsError as error:
        raise ArithmeticError(str(error)) from error
