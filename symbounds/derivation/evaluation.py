"""The certified value of a bound."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

import sympy
from sympy.core.relational import Relational

from symbounds.core.caveats import Caveated
from symbounds.derivation.inputs import (
    Values,
    count_conditions,
    read_values,
    require_all,
    require_met,
    settable,
)
from symbounds.intervals import decide, enclose, substitute
from symbounds.intervals.exactness import as_rational
from symbounds.intervals.rational_points import AtRationals
from symbounds.latex.write.caveat_text import caveat_marks
from symbounds.latex.write.names_and_numbers import decimal_number_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import sides
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

_SHARE_DIGITS = 6
_PLAIN = frozenset({int, str, float})


@dataclass(frozen=True)
class Summand:
    """One summand of a bound. `share` is its approximate part of the whole, if that is not 0."""

    expression: sympy.Expr
    latex: str
    lower: Decimal
    upper: Decimal
    share: float | None


Term = Summand  # its released name, which stored values have


@dataclass(frozen=True, repr=False)
class Value(Caveated):
    """The right-hand side of a bound at exact values: `lower <= exact <= upper`."""

    lower: Decimal
    upper: Decimal
    statement: Statement = field(repr=False, compare=False)
    values: Mapping[sympy.Symbol, sympy.Expr] = field(repr=False, hash=False)
    digits: int = field(repr=False)

    @cached_property
    def exact(self) -> sympy.Expr:
        """The value as a SymPy number. A huge part of it stays unevaluated until `.doit()`."""
        return substitute(self.statement.bound, self.values)

    @property
    def safe(self) -> Decimal:
        """The end that may be quoted: the upper one, but the lower for a probability of success."""
        return self.lower if self.statement.form is Form.COMPLEMENT else self.upper

    def __float__(self) -> float:
        """The nearest float on the safe side."""
        nearest, is_lower = float(self.safe), self.statement.form is Form.COMPLEMENT
        is_safe = nearest <= self.safe if is_lower else nearest >= self.safe
        return nearest if is_safe else math.nextafter(nearest, -math.inf if is_lower else math.inf)

    @cached_property
    def vacuous(self) -> bool:
        """Whether the bound is not certainly better than the trivial one."""
        trivial = self.statement.trivial
        if trivial is None or not trivial.free_symbols <= self.values.keys():
            return False
        better = sympy.Gt if self.statement.form is Form.COMPLEMENT else sympy.Lt
        return not decide(better(self.statement.bound, trivial, evaluate=False), self.values)

    @cached_property
    def terms(self) -> tuple[Summand, ...]:
        """The summands, in the order in which they are printed."""
        spelling = Spelling(self.statement)
        summands = spelling.notation.terms(self.statement.bound)
        return tuple(self._term(summand, spelling) for summand in summands)

    def _term(self, summand: sympy.Expr, spelling: Spelling) -> Summand:
        enclosure = enclose(summand, self.values, self.digits)
        share = None
        if self.lower > 0 or self.upper < 0:
            share = float(enclose(summand / self.statement.bound, self.values, _SHARE_DIGITS).upper)
        return Summand(summand, spelling.write(summand), enclosure.lower, enclosure.upper, share)

    def _repr_latex_(self) -> str:
        left, sign, _ = sides(Spelling(self.statement))
        sign = r"\le" if sign == "=" and self.lower != self.upper else sign
        note = r" \quad \text{(vacuous)}" * self.vacuous + "".join(caveat_marks(self))
        return f"$\\displaystyle {left} {sign} {decimal_number_latex(self.safe)}{note}$"


class Evaluator:
    """Evaluates one statement, having worked out once what each evaluation must check."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._known = settable(statement)
        self._checks: dict[tuple[object, ...], list[Relational]] = {}
        self._repeats: dict[tuple[str, ...], _Repeat | None] = {}

    def values(self, typed: Mapping[str, object], *open_: sympy.Symbol) -> Values:
        """Exact values that meet every assumption, for all inputs but the open ones."""
        statement = self._statement
        values = read_values(statement, self._known, typed)
        for symbol, default in statement.defaults.items():
            if symbol not in open_:
                values.setdefault(symbol, default)
        names = (*typed, *open_)
        if names not in self._checks or "c" in typed:
            require_all(statement, values, but=open_)
            conditions = statement.domain.conditions
            self._checks[names] = [c for c in conditions if c.free_symbols <= values.keys()]
        require_met(statement, self._checks[names], values, typed)
        return values

    def evaluate(self, typed: Mapping[str, object], digits: int) -> Value:
        """The value, to so many significant digits."""
        names = tuple(typed)
        if (repeat := self._repeats.get(names)) and (value := repeat.value(typed, digits)):
            return value
        values = self.values(typed)
        enclosure = enclose(self._statement.bound, values, digits)
        if names not in self._repeats:
            is_plain = not {"c", "sum_c2"} & {*names} and all(
                x.is_Rational for x in values.values()
            )
            self._repeats[names] = _Repeat(self._statement, names) if is_plain else None
        return Value(enclosure.lower, enclosure.upper, self._statement, values, digits)


class _Repeat:
    """Evaluations with names that have been accepted before. It refuses nothing itself."""

    def __init__(self, statement: Statement, names: Sequence[str]) -> None:
        given = [sympy.Symbol(name) for name in names]
        defaults = {s: value for s, value in statement.defaults.items() if s not in given}
        self._statement, self._symbols = statement, [*given, *defaults]
        self._defaults = [as_rational(int(value)) for value in defaults.values()]
        conditions = (*statement.domain.conditions, *count_conditions(statement))
        self._at_rationals = AtRationals(
            statement.bound,
            self._symbols,
            (each for each in conditions if each.free_symbols <= {*self._symbols}),
            statement.counts.intersection(given),
        )

    def value(self, typed: Mapping[str, Any], digits: int) -> Value | None:
        """None if anything is unusual or wrong, which the long way then finds and explains."""
        pairs: list[Any] = [as_rational(x) if type(x) in _PLAIN else None for x in typed.values()]
        if None in pairs:
            return None
        pairs += self._defaults
        values = dict(zip(self._symbols, [pair[0] for pair in pairs], strict=True))
        enclosure = self._at_rationals.enclose([pair[1] for pair in pairs], values, digits)
        if enclosure is None:
            return None
        return Value(enclosure.lower, enclosure.upper, self._statement, values, digits)
