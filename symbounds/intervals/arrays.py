"""Quick floating-point values over NumPy arrays, for plots and searches. They certify nothing."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
import sympy
from numpy.typing import ArrayLike, NDArray

from symbounds.core.errors import SymboundsError
from symbounds.core.powers import HeldPower
from symbounds.intervals.program import compiled

Floats = NDArray[np.float64]

_FOLDS: dict[type, Callable[[Any, Any], Any]] = {
    sympy.Add: np.add,
    sympy.Mul: np.multiply,
    sympy.Pow: np.power,
    HeldPower: np.power,
    sympy.Min: np.minimum,
    sympy.Max: np.maximum,
}
_FUNCTIONS: dict[type, Callable[[Any], Any]] = {
    sympy.exp: np.exp,
    sympy.Abs: np.abs,
    sympy.floor: np.floor,
    sympy.ceiling: np.ceil,
}


def evaluate(expr: sympy.Expr, arrays: Mapping[sympy.Symbol, ArrayLike]) -> Floats:
    """The value at each point of the broadcast arrays; NaN where it is undefined."""
    compiled(expr).require_values(arrays)
    floats = {symbol: np.asarray(array, dtype=np.float64) for symbol, array in arrays.items()}
    shape = np.broadcast_shapes(*(array.shape for array in floats.values()))
    with np.errstate(all="ignore"):
        return np.array(np.broadcast_to(_floats(expr, floats), shape), dtype=np.float64)


def _floats(expr: sympy.Expr, arrays: Mapping[sympy.Symbol, Floats]) -> Any:
    kind = type(expr)
    if expr.is_Symbol:
        return arrays[expr]
    if not expr.free_symbols:
        return np.float64(_at_point(expr, {}))
    if kind in _FOLDS:
        return reduce(_FOLDS[kind], (_floats(part, arrays) for part in expr.args))
    if kind in _FUNCTIONS:
        return _FUNCTIONS[kind](_floats(expr.args[0], arrays))
    if kind is sympy.log and len(expr.args) == 1:
        return _logarithm(expr, arrays)
    return _pointwise(expr, arrays)


def _logarithm(expr: sympy.Expr, arrays: Mapping[sympy.Symbol, Floats]) -> Any:
    """Where the argument overflows, as (em/d)^d soon does, its logarithm need not."""
    result = np.log(_floats(expr.args[0], arrays))
    return _pointwise(expr, arrays, np.isinf(result), result) if np.isinf(result).any() else result


def _pointwise(
    expr: sympy.Expr, arrays: Mapping[sympy.Symbol, Floats], where: Any = True, known: Any = np.nan
) -> Floats:
    symbols = compiled(expr).symbols
    where, known, *columns = np.broadcast_arrays(where, known, *(arrays[s] for s in symbols))
    points = np.stack([column[where] for column in columns], axis=-1)
    distinct, places = np.unique(points, axis=0, return_inverse=True)
    values = [_at_point(expr, dict(zip(symbols, row, strict=True))) for row in distinct.tolist()]
    result = np.array(known, dtype=np.float64)
    result[where] = np.array(values)[places.ravel()]
    return result


def _at_point(expr: sympy.Expr, point: Mapping[sympy.Symbol, float]) -> float:
    program = compiled(expr)
    if not np.isfinite(list(point.values())).all():
        return np.nan
    try:
        return float(program.over(point, where_defined=True).upper)
    except SymboundsError:
        return np.nan
