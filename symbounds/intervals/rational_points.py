"""An expression and its conditions at many rational points, without SymPy on the way."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import sympy
from gmpy2 import mpq
from sympy.core.relational import Relational

from symbounds.intervals.decision import decide
from symbounds.intervals.enclosure import Enclosure, enclose_at_first_try
from symbounds.intervals.interval import UndefinedError
from symbounds.intervals.program import Box, compiled

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class AtRationals:
    """The usual case of `decide` and `enclose`, for values that come in the order of `symbols`."""

    def __init__(
        self,
        expr: sympy.Expr,
        symbols: Sequence[sympy.Symbol],
        conditions: Iterable[Relational],
        whole: Iterable[sympy.Symbol],
    ) -> None:
        conditions = tuple(conditions)
        simple = [c for c in conditions if all(x.is_Symbol or x.is_Rational for x in c.args)]
        constants = [side for c in simple for side in c.args if side.is_Rational]
        place = [*symbols, *constants].index
        self._constants = [mpq(number.p, number.q) for number in constants]
        self._simple = [(_COMPARISONS[c.rel_op], place(c.lhs), place(c.rhs)) for c in simple]
        self._others = [condition for condition in conditions if condition not in simple]
        self._whole = [place(symbol) for symbol in whole]
        self._program = compiled(expr)
        self._inputs = [place(symbol) for symbol in self._program.symbols]

    def enclose(self, rationals: list[Any], box: Box, digits: int) -> Enclosure | None:
        """None unless every condition holds and the first precision gives all the digits.

        `box` has the same values by their symbols.
        """
        known = rationals + self._constants
        for holds, left, right in self._simple:
            if not holds(known[left], known[right]):
                return None
        for place in self._whole:
            if known[place].denominator != 1:
                return None
        try:
            for condition in self._others:
                if not decide(condition, box):
                    return None
            return enclose_at_first_try(self._program, [known[i] for i in self._inputs], digits)
        except UndefinedError:
            return None
