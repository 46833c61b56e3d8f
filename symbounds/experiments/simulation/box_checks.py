"""Relations that are decided over a whole box of values, or not at all."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

import sympy
from sympy.core.relational import Relational

from symbounds.intervals import Box, Program, UndefinedError, compiled, decide

_SIGNS = {">": {1}, ">=": {0, 1}, "==": {0}, "!=": {-1, 1}}
_MIRRORED = {"<": ">", "<=": ">="}


@dataclass(frozen=True)
class Check:
    """`difference` compared with 0. Subtracting first lets terms that both sides share cancel."""

    difference: sympy.Expr
    sign: str

    @classmethod
    def of(cls, relation: Relational) -> "Check":
        if relation.rel_op in _MIRRORED:
            return cls(relation.rhs - relation.lhs, _MIRRORED[relation.rel_op])
        return cls(relation.lhs - relation.rhs, relation.rel_op)

    def over(self, box: Box) -> bool | None:
        """True or False at every point of the box, or None. Undefined is neither."""
        try:
            lower, upper = self._program.over(box)
        except UndefinedError:
            return None
        wanted = _SIGNS[self.sign]
        possible = ((-1, lower < 0), (0, lower <= 0 <= upper), (1, upper > 0))
        truths = {sign in wanted for sign, is_possible in possible if is_possible}
        return truths.pop() if len(truths) == 1 else None

    def holds(self, point: Box) -> bool | None:
        """As `over`, but with more precision where the first try cannot tell."""
        if (truth := self.over(point)) is not None:
            return truth
        values = {symbol: point[symbol] for symbol in self._program.symbols}
        if any(isinstance(value, tuple) for value in values.values()):
            return None
        try:
            return decide(sympy.Rel(self.difference, 0, self.sign, evaluate=False), values)
        except UndefinedError:
            return None

    def collected(self, symbols: Set[sympy.Symbol]) -> "Check":
        """The same check with each of these symbols written once, as far as it enters linearly.

        Interval arithmetic takes two occurrences of a symbol to vary apart.
        """
        terms = _coefficients(self.difference, symbols).items()
        return Check(sympy.Add(*(part * factor for part, factor in terms)), self.sign)

    @cached_property
    def _program(self) -> Program:
        return compiled(self.difference)


def _coefficients(
    expression: sympy.Expr, symbols: Set[sympy.Symbol]
) -> dict[sympy.Expr, sympy.Expr]:
    found: dict[sympy.Expr, sympy.Expr] = {}
    for term in sympy.Add.make_args(expression):
        factor, varying = term.as_independent(*symbols, as_Add=False)
        parts = _coefficients(varying, symbols) if varying.is_Add else {varying: 1}
        for part, inner in parts.items():
            found[part] = found.get(part, 0) + factor * inner
    return found
