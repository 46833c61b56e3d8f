"""The set of points at which a formula is claimed."""

from collections.abc import Iterable
from dataclasses import dataclass

import sympy
from sympy.core.relational import Relational


@dataclass(frozen=True)
class Domain:
    """Real values of the symbols that meet every condition, whole where listed as integers."""

    conditions: tuple[Relational, ...] = ()
    integers: frozenset[sympy.Symbol] = frozenset()

    def given(self, *conditions: Relational) -> "Domain":
        """The part of this domain where the further conditions hold."""
        return Domain(tuple(dict.fromkeys((*self.conditions, *conditions))), self.integers)

    def without(self, symbol: sympy.Symbol) -> "Domain":
        """What it says of the other symbols alone."""
        others = tuple(condition for condition in self.conditions if not condition.has(symbol))
        return Domain(others, self.integers - {symbol})


def declared_domain(symbols: Iterable[sympy.Symbol]) -> Domain:
    """What SymPy's own assumptions, as in `Symbol("x", positive=True)`, say of the symbols."""
    symbols, conditions = sorted(symbols, key=str), []
    for symbol in symbols:
        signs = (
            (symbol.is_zero, sympy.Eq),
            (symbol.is_positive, sympy.Gt),
            (symbol.is_negative, sympy.Lt),
            (symbol.is_nonnegative, sympy.Ge),
            (symbol.is_nonpositive, sympy.Le),
            (symbol.is_zero is False, sympy.Ne),
        )
        conditions += [sign(symbol, 0, evaluate=False) for holds, sign in signs if holds][:1]
    return Domain(tuple(conditions), frozenset(symbol for symbol in symbols if symbol.is_integer))
