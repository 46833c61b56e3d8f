"""Enclosures of the Taylor coefficients of a formula, at a point or over a whole interval."""

from collections.abc import Callable, Sequence
from functools import reduce

import sympy
from gmpy2 import mpq

from symbounds.core.powers import HeldPower
from symbounds.intervals import roots_and_logs
from symbounds.intervals.interval import Rounding, Value, ends
from symbounds.intervals.operations import add, divide, multiply, negate

Series = Sequence[Value]


class NotSmoothError(Exception):
    """The formula may have a kink or a jump here, or has a function whose series is not known."""


class Taylor:
    """Series in one `variable`, up to an `order`. `constant` gives the value of any other part."""

    def __init__(
        self,
        variable: sympy.Symbol,
        constant: Callable[[sympy.Expr], Value],
        order: int,
        rounding: Rounding,
    ) -> None:
        self._variable, self._constant, self._rounding = variable, constant, rounding
        self._zeros = [mpq(0)] * order

    def series(self, expr: sympy.Expr, at: Value) -> Series:
        """The k-th entry holds the k-th derivative over k!, at every point of `at`."""
        if not expr.has_free(self._variable):
            return [self._constant(expr), *self._zeros]
        if expr == self._variable:
            return [at, mpq(1), *self._zeros[1:]]
        if not isinstance(expr, _KNOWN):
            raise NotSmoothError
        parts = [self.series(part, at) for part in expr.args]
        if expr.is_Add:
            return [self._total(column) for column in zip(*parts, strict=True)]
        if expr.is_Mul:
            return reduce(self._product, parts)
        if isinstance(expr, sympy.exp):
            return self._exponential(*parts)
        if isinstance(expr, sympy.log):
            return self._logarithm(*parts)
        if isinstance(expr, sympy.Abs | sympy.Min | sympy.Max):
            return self._branch(expr, parts)
        base, exponent = parts
        if expr.args[1].is_Integer and 0 < expr.args[1] <= _MOST_FACTORS:
            return reduce(self._product, [base] * int(expr.args[1]))
        if expr.args[1].has_free(self._variable):
            return self._exponential(self._product(exponent, self._logarithm(base)))
        return self._power(base, exponent[0])

    def _total(self, values: Sequence[Value]) -> Value:
        return reduce(lambda x, y: add(x, y, self._rounding), values, mpq(0))

    def _paired(self, first: Series, second: Series, weight: Callable[[int], Value]) -> Value:
        """The sum of weight(j) first[j] second[k - j], where k is the length of `second`."""
        rounding, k = self._rounding, len(second)
        return self._total(
            [
                multiply(multiply(weight(j), first[j], rounding), second[k - j], rounding)
                for j in range(1, k + 1)
                if first[j] != 0
            ]
        )

    def _product(self, first: Series, second: Series) -> Series:
        pairs = (zip(first[: k + 1], second[k::-1], strict=True) for k in range(len(first)))
        return [
            self._total([multiply(x, y, self._rounding) for x, y in row if x != 0 and y != 0])
            for row in pairs
        ]

    # Each follows from comparing coefficients in a differential equation, such as g' = f' g.

    def _exponential(self, f: Series) -> Series:
        g = [roots_and_logs.exponential(f[0], self._rounding)]
        for k in range(1, len(f)):
            g.append(self._paired(f, g, lambda j, k=k: mpq(j, k)))  # type: ignore[misc]
        return g

    def _logarithm(self, f: Series) -> Series:
        g = [roots_and_logs.logarithm(f[0], self._rounding)]
        for k in range(1, len(f)):
            rest = self._paired(f, g, lambda j, k=k: mpq(j - k, k))  # type: ignore[misc]
            g.append(divide(add(f[k], rest, self._rounding), f[0], self._rounding))
        return g

    def _power(self, f: Series, exponent: Value) -> Series:
        rounding = self._rounding
        g, more = [roots_and_logs.power(f[0], exponent, rounding)], add(exponent, mpq(1), rounding)
        for k in range(1, len(f)):

            def weight(j: int, k: int = k) -> Value:
                return add(multiply(more, mpq(j, k), rounding), mpq(-1), rounding)

            g.append(divide(self._paired(f, g, weight), f[0], rounding))
        return g

    def _branch(self, expr: sympy.Expr, parts: list[Series]) -> Series:
        """The argument that an absolute value, a minimum or a maximum surely takes."""
        if isinstance(expr, sympy.Abs):
            parts.append([negate(value, self._rounding) for value in parts[0]])
        for part in parts:
            low, high = ends(part[0])
            others = [ends(other[0]) for other in parts if other is not part]
            is_least = isinstance(expr, sympy.Min)
            if all(high < other[0] if is_least else low > other[1] for other in others):
                return part
        raise NotSmoothError


_MOST_FACTORS = 8
_KNOWN = (
    *(sympy.Add, sympy.Mul, sympy.Pow, HeldPower, sympy.exp, sympy.log),
    *(sympy.Abs, sympy.Min, sympy.Max),
)
