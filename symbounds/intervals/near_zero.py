"""How a formula behaves as its variable t falls to 0, where an integral may be improper."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import sympy
from gmpy2 import mpq

from symbounds.core.powers import HeldPower
from symbounds.intervals import operations, roots_and_logs
from symbounds.intervals.interval import ZERO, Rounding, UndefinedError, Value, ends
from symbounds.intervals.operations import add, multiply, negate

# log(1/t) is at most t^-this / (e * this).
_LOG_POWER = mpq(1, 32)
_FOLDS = {sympy.Add: add, sympy.Min: operations.minimum, sympy.Max: operations.maximum}


class Envelope(NamedTuple):
    """For every small t, the value lies in `factor` times t to the `power`."""

    power: Value
    factor: Value


class NearZero:
    """Envelopes for 0 < t <= `reach`, which is below 1. `constant` gives any part without t."""

    def __init__(
        self,
        variable: sympy.Symbol,
        constant: Callable[[sympy.Expr], Value],
        reach: Value,
        rounding: Rounding,
    ) -> None:
        self._variable, self._constant = variable, constant
        self._reach, self._rounding = reach, rounding

    def integral(self, expr: sympy.Expr) -> Value:
        """The integral from 0 to the reach."""
        power, factor = self._envelope(expr)
        if power <= -1:
            raise _unbounded()
        size = roots_and_logs.power(self._reach, power + 1, self._rounding)
        return multiply(multiply(factor, size, self._rounding), 1 / (power + 1), self._rounding)

    def _envelope(self, expr: sympy.Expr) -> Envelope:
        rounding = self._rounding
        if not expr.has_free(self._variable):
            return Envelope(mpq(0), self._constant(expr))
        if expr == self._variable:
            return Envelope(mpq(1), mpq(1))
        if type(expr) not in (*_FOLDS, sympy.Mul, sympy.Pow, HeldPower, sympy.log, sympy.exp):
            raise _unbounded()
        parts = [self._envelope(part) for part in expr.args]
        if expr.is_Mul:
            factor = reduce(lambda x, y: multiply(x, y, rounding), (p.factor for p in parts))
            return Envelope(sum(part.power for part in parts), factor)
        if fold := _FOLDS.get(type(expr)):
            least = min(part.power for part in parts)
            factors = (self._factor_at(part, least) for part in parts)
            return Envelope(least, reduce(lambda x, y: fold(x, y, rounding), factors))
        if isinstance(expr, sympy.log):
            return self._logarithm(*parts)
        if isinstance(expr, sympy.exp):
            exponent = self._factor_at(parts[0], mpq(0))
            return Envelope(mpq(0), roots_and_logs.exponential(exponent, rounding))
        base, exponent = parts[0], parts[1].factor
        if expr.args[1].has_free(self._variable) or type(exponent) is tuple:
            raise _unbounded()
        return Envelope(
            base.power * exponent, roots_and_logs.power(base.factor, exponent, rounding)
        )

    def _factor_at(self, envelope: Envelope, power: Value) -> Value:
        """The factor that goes with a power which is no higher."""
        if envelope.power < power:
            raise _unbounded()
        if envelope.power == power:
            return envelope.factor
        return multiply(envelope.factor, self._up_to(envelope.power - power), self._rounding)

    def _up_to(self, power: Value) -> Value:
        """The range of a positive power of t."""
        return ZERO, self._rounding.pair(roots_and_logs.power(self._reach, power, self._rounding))[
            1
        ]

    def _logarithm(self, envelope: Envelope) -> Envelope:
        rounding, power = self._rounding, envelope.power
        offset = roots_and_logs.logarithm(envelope.factor, rounding)
        if power == 0:
            return Envelope(power, offset)
        # The value is |power| log(1/t) + offset, or minus that with the offset negated.
        offset = offset if power < 0 else negate(offset, rounding)
        at_reach = multiply(-abs(power), roots_and_logs.logarithm(self._reach, rounding), rounding)
        least = multiply(add(at_reach, offset, rounding), self._up_to(_LOG_POWER), rounding)
        shrunk = multiply(offset, self._up_to(_LOG_POWER), rounding)
        most = add(abs(power) / (2 * _LOG_POWER), shrunk, rounding)
        factor = ends(least)[0], ends(most)[1]
        return Envelope(-_LOG_POWER, factor if power < 0 else negate(factor, rounding))


def _unbounded() -> UndefinedError:
    return UndefinedError("an integral that diverges at 0", certain=False)
