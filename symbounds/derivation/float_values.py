"""A bound over NumPy arrays, in floating point. It is for pictures and searches, never to quote."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from symbounds.core.caveats import Caveated
from symbounds.core.equality import EqualByContent
from symbounds.core.errors import InputError
from symbounds.core.symbols import c, m, sum_c2
from symbounds.derivation import inputs
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import as_bound
from symbounds.intervals import substitute
from symbounds.intervals.arrays import Floats, evaluate
from symbounds.latex.write.spelling import Spelling
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

_HOLDS = {
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}


@dataclass(frozen=True, eq=False, repr=False)
class FloatValues(Caveated, EqualByContent):
    """Rounded to nearest, so not certified. `values` is NaN where an assumption fails.

    `terms` has each summand, and `trivial` the level at which the bound says nothing, if any.
    """

    values: Floats
    vacuous: NDArray[np.bool_] = field(repr=False)
    terms: Mapping[sympy.Expr, Floats] = field(repr=False)
    trivial: Floats | None = field(repr=False)
    certified: bool = field(default=False, init=False)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype)


def evaluate_floats(bound: Bound | str, /, **values: object) -> FloatValues:
    """The bound at arrays that broadcast together. Single numbers are read exactly."""
    chosen = as_bound(bound)
    return _evaluated(chosen.statement, values).resting_on(chosen.basis)


def _evaluated(statement: Statement, values: Mapping[str, object]) -> FloatValues:
    point = _Point.read(statement, values)
    allowed = point.allowed(statement)

    def masked(expression: sympy.Expr) -> Floats:
        floats = np.where(allowed, point.floats(expression), np.nan)
        floats.setflags(write=False)
        return floats

    summands = Spelling(statement).notation.terms(statement.bound)
    terms = {summand: masked(summand) for summand in summands}
    total = masked(statement.bound) if len(terms) > 1 else terms[summands[0]]
    if statement.trivial is None or not point.covers(statement.trivial):
        return FloatValues(total, np.zeros(total.shape, dtype=bool), terms, None)
    trivial = point.floats(statement.trivial)
    vacuous = total <= trivial if statement.form is Form.COMPLEMENT else total >= trivial
    return FloatValues(total, vacuous, terms, trivial)


@dataclass(frozen=True)
class _Point:
    exact: inputs.Values
    arrays: Mapping[sympy.Symbol, Floats]

    @classmethod
    def read(cls, statement: Statement, typed: Mapping[str, object]) -> "_Point":
        known = inputs.settable(statement)
        single = {name: value for name, value in typed.items() if not _is_array(name, value)}
        exact = inputs.read_values(statement, known, single)
        if "sum_c2" in known and "c" in typed.keys() - single.keys():
            known, exact[sum_c2] = {**known, "c": c}, exact.get(m, statement.size) * c**2
        arrays = {
            inputs.find_symbol(statement, name, known): _array(name, value)
            for name, value in typed.items()
            if name not in single
        }
        _require_one_shape(arrays)
        point = cls(
            {s: v for s, v in statement.defaults.items() if s not in arrays} | exact, arrays
        )
        # A sum of squared widths that waits for an array is as good as given.
        ready = {s: v for s, v in point.exact.items() if v.is_number or not point.covers(s)}
        inputs.require_all(statement, ready, but=[*arrays, *point.exact])
        numbers = {s: v for s, v in ready.items() if v.is_number}
        closed = (each for each in statement.domain.conditions if each.free_symbols <= set(numbers))
        inputs.require_met(statement, closed, numbers, single)
        return point

    def covers(self, expression: sympy.Basic) -> bool:
        return bool(substitute(expression, self.exact).free_symbols <= self.arrays.keys())

    def floats(self, expression: sympy.Expr) -> Floats:
        return evaluate(substitute(expression, self.exact), self.arrays)

    def allowed(self, statement: Statement) -> NDArray[np.bool_]:
        masks = [np.ones(self.floats(sympy.S.One).shape, dtype=bool)]
        masks += [
            array == np.floor(array) for s, array in self.arrays.items() if s in statement.counts
        ]
        masks += [self.arrays[c] >= 0] if c in self.arrays and sum_c2 in self.exact else []
        masks += [
            _HOLDS[each.rel_op](self.floats(each.lhs), self.floats(each.rhs))
            for each in inputs.allowed(statement).conditions
            if self.covers(each) and substitute(each, self.exact).free_symbols
        ]
        return np.array(np.all(np.broadcast_arrays(*masks), axis=0))


def _is_array(name: str, value: object) -> bool:
    """A list for `c` is the widths of one bound, as it is everywhere."""
    is_list = isinstance(value, list | tuple | range) and name != "c"
    return is_list or getattr(value, "ndim", 0) > 0


def _array(name: str, value: object) -> Floats:
    try:
        if not np.iscomplexobj(np.asarray(value)):
            return np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must be a number, or an array of real numbers that fit floats")


def _require_one_shape(arrays: Mapping[sympy.Symbol, Floats]) -> None:
    try:
        np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{symbol} has {array.shape}" for symbol, array in arrays.items())
        raise InputError(f"the shapes of the arrays do not fit together: {shapes}") from None
