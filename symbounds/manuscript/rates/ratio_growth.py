"""The exact leading term of a formula as one variable goes to its limit and the others stay."""

from typing import NamedTuple

import sympy
from sympy import Expr, S

from symbounds.algebra import is_provable
from symbounds.core.domain import Domain

Powers = tuple[Expr, ...]
LEVEL: Powers = (S.Zero, S.Zero, S.Zero)
_BUDGET = 600


class Leading(NamedTuple):
    """The formula over `factor t^a log(t)^b log(log(t))^c` tends to 1. `powers` is a, b, c."""

    factor: Expr
    powers: Powers


class RatioGrowth:
    """t is the variable if `direction` is 1, and its reciprocal if that is -1."""

    def __init__(self, variable: sympy.Symbol, direction: int, domain: Domain) -> None:
        self._variable, self._direction, self._domain = variable, direction, domain

    def is_positive(self, factor: Expr) -> bool:
        return is_provable(sympy.Gt(factor, 0, evaluate=False), self._domain, _BUDGET)

    def of(self, expr: Expr) -> Leading | None:
        """None where leading terms may cancel, and for any growth beyond powers and logarithms."""
        if not expr.has(self._variable):
            return Leading(expr, LEVEL)
        if expr == self._variable:
            return Leading(S.One, (S(self._direction), S.Zero, S.Zero))
        parts = [own for own in map(self.of, expr.args) if own]
        if len(parts) < len(expr.args):
            return None
        if expr.is_Mul:
            powers = tuple(sympy.Add(*own) for own in zip(*(p.powers for p in parts), strict=True))
            return Leading(sympy.Mul(*(part.factor for part in parts)), powers)
        if expr.is_Add:
            top = max(part.powers for part in parts)
            factor = sympy.Add(*(part.factor for part in parts if part.powers == top))
            is_kept = self.is_positive(factor) or self.is_positive(-factor)
            return Leading(factor, top) if is_kept else None
        if not parts or not self.is_positive(parts[0].factor):
            return None
        if expr.is_Pow and expr.exp.is_Rational:
            return Leading(
                parts[0].factor ** expr.exp, tuple(p * expr.exp for p in parts[0].powers)
            )
        if isinstance(expr, sympy.floor | sympy.ceiling):
            return parts[0] if parts[0].powers > LEVEL else None
        return self._logarithm(parts[0]) if isinstance(expr, sympy.log) else None

    def _logarithm(self, inside: Leading) -> Leading | None:
        power, of_log, of_log_log = inside.powers
        if power != 0:
            return Leading(power, (S.Zero, S.One, S.Zero))
        if of_log != 0:
            return Leading(of_log, (S.Zero, S.Zero, S.One))
        is_kept = of_log_log == 0 and self.is_positive(inside.factor - 1)
        return Leading(sympy.log(inside.factor), LEVEL) if is_kept else None
