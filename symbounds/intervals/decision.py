"""The truth of a relation at a point."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import InputError
from symbounds.intervals.enclosure import log_of_size, refinements
from symbounds.intervals.exact_zeros import exact_form
from symbounds.intervals.interval import Rounding, UndefinedError, Value, ends, rounding_at
from symbounds.intervals.program import Box, Program, compiled

_FIRST = rounding_at(63)

# The signs of left - right at which each relation holds.
_SIGNS = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


def decide(relation: sympy.Basic, values: Box) -> bool | None:
    """True or False for certain, or None if the sides cannot be told apart.

    Rational arithmetic is exact. A side that is surely undefined raises `UndefinedError`.
    """
    return _decider(relation)(values)


def is_whole(number: sympy.Expr) -> bool | None:
    """Whether an exact number is an integer, or None if that cannot be told."""
    if number.is_Rational:
        return bool(number.q == 1)
    if all(part.is_integer for part in sympy.Add.make_args(number)):
        return True
    return decide(sympy.Eq(sympy.floor(number, evaluate=False), number, evaluate=False), {})


@lru_cache(maxsize=8192)
def _decider(relation: sympy.Basic) -> Callable[[Box], bool | None]:
    if isinstance(relation, Relational):
        comparison = _Comparison(relation)
        is_simple = all(side.is_Symbol or side.is_Rational for side in relation.args)
        return comparison.truth_of_atoms if is_simple else comparison.truth
    if relation in (sympy.true, sympy.false):
        return lambda values: bool(relation)
    if isinstance(relation, sympy.And | sympy.Or):
        return lambda values: _joined(relation, values)
    raise InputError(f"{type(relation).__name__} is not a relation between numbers")


def _joined(relation: sympy.Basic, values: Box) -> bool | None:
    decisive = isinstance(relation, sympy.Or)
    truths = {decide(part, values) for part in relation.args}
    return decisive if decisive in truths else None if None in truths else not decisive


class _Comparison:
    def __init__(self, relation: Relational) -> None:
        self._sides = relation.lhs, relation.rhs
        self._left: Program = compiled(relation.lhs)
        self._right: Program = compiled(relation.rhs)
        self._by_sign = tuple(sign in _SIGNS[relation.rel_op] for sign in (0, 1, -1))

    def truth_of_atoms(self, values: Box) -> bool | None:
        """Most assumptions look like m >= d, and two products of integers settle them."""
        left, right = self._sides
        if left.is_Symbol:
            left = values.get(left)
        if right.is_Symbol:
            right = values.get(right)
        try:
            gap = left.p * right.q - right.p * left.q
        except AttributeError:
            return self.truth(values)
        return self._by_sign[0 if not gap else 1 if gap > 0 else -1]

    def truth(self, values: Box) -> bool | None:
        truth = self._at(values, _FIRST)
        return self._refined(values) if truth is None else truth

    def _at(self, values: Box, rounding: Rounding) -> bool | None:
        try:
            left, right = self._left.value(values, rounding), self._right.value(values, rounding)
        except UndefinedError as error:
            if error.certain:
                raise
            return None
        if type(left) is not tuple and type(right) is not tuple:
            return self._by_sign[0 if left == right else 1 if left > right else -1]
        return self._judged(left, right)

    def _judged(self, left: Value, right: Value) -> bool | None:
        (left_lower, left_upper), (right_lower, right_upper) = ends(left), ends(right)
        overlap = left_lower <= right_upper and right_lower <= left_upper
        possible = {-1: left_lower < right_upper, 0: overlap, 1: left_upper > right_lower}
        truths = {self._by_sign[sign] for sign, is_possible in possible.items() if is_possible}
        return truths.pop() if len(truths) == 1 else None

    def _refined(self, values: Box) -> bool | None:
        for attempt, rounding in enumerate(refinements(_FIRST.bits)):
            ways: list[Callable[[Box, Rounding], bool | None]] = [self._at, self._by_size]
            for way in [self._by_identity, *ways] if attempt == 1 else ways:
                truth = way(values, rounding)
                if truth is not None:
                    return truth
        return None

    def _by_size(self, values: Box, rounding: Rounding) -> bool | None:
        """Compares logarithms, for sides such as exp(-10^12) that are beyond MPFR's range."""
        left, right = (_size(side, values, rounding) for side in self._sides)
        if left is None or right is None:
            return None
        if left[0] != right[0] or not left[0]:
            return self._by_sign[(left[0] > right[0]) - (left[0] < right[0])]
        return self._judged(left[1], right[1]) if left[0] == 1 else self._judged(right[1], left[1])

    def _by_identity(self, values: Box, rounding: Rounding) -> bool | None:
        left, right = (exact_form(side, values) for side in self._sides)
        if left is None or right is None:
            return None
        try:
            return self._judged(compiled(left - right).value({}, rounding), 0)
        except UndefinedError:
            return None


def _size(side: sympy.Expr, values: Box, rounding: Rounding) -> tuple[int, Any] | None:
    with suppress(UndefinedError):
        if ends(compiled(side).value(values, rounding)) == (0, 0):
            return 0, None
    return log_of_size(side, values, rounding)
