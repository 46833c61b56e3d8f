"""Some bounds, one parameter that runs over a range or a list, and values for the others."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from itertools import islice, pairwise
from typing import Any

import numpy as np
import sympy

from symbounds.core.brackets import closing
from symbounds.core.caveats import Caveated
from symbounds.core.errors import InputError, LimitError, nearest_hint
from symbounds.core.greek import spelled_out
from symbounds.core.numerals import numeral
from symbounds.core.plain import plain
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import as_bound
from symbounds.derivation.float_values import FloatValues, evaluate_floats
from symbounds.derivation.formula_text import symbol_named
from symbounds.derivation.inputs import parameter_names, read_expression, settable, share_out
from symbounds.experiments import validation
from symbounds.experiments.validation import Floats
from symbounds.intervals import as_typed, enclose, exact, is_whole, substitute
from symbounds.intervals.arrays import evaluate
from symbounds.latex.write import expression_latex, expressions
from symbounds.latex.write.names_and_numbers import name_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.plots.own_curves import OwnCurve
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

MOST_POINTS = 10_000
MOST_BOUNDS = 20

Bounds = Bound | str | Iterable[Bound | str] | Mapping[str, Bound | str]
"""One bound, several, or several under labels of your own."""
Over = str | tuple[str | sympy.Symbol, Iterable[object]]
"""`"m=10..10^6"`, `"m=100,1000"` or `("m", [100, 1000])`."""

Notation = Mapping[Any, str]
"""LaTeX for a name or a symbol, a class or `log`."""

_WIDE_RATIO = 50
_FEW_POINTS = 11
_ARITHMETIC = Context(prec=40, Emin=MIN_EMIN, Emax=MAX_EMAX)
_FLOAT_EXPONENT = 200


@dataclass(frozen=True)
class Series:
    """One bound, with those values that it takes. A value may be a formula in the parameter."""

    label: str
    bound: Bound
    values: Mapping[str, object]

    @property
    def statement(self) -> Statement:
        """In plain symbols, as the parameter and the values are, whatever the user's assume."""
        return self.bound.step.statement

    def at(self, symbol: sympy.Symbol, point: sympy.Expr) -> dict[str, object]:
        formulas = {name: v for name, v in self.values.items() if is_formula(v)}
        return {**self.values, **{n: substitute(v, {symbol: point}) for n, v in formulas.items()}}


@dataclass(frozen=True)
class Sweep:
    symbol: sympy.Symbol
    points: tuple[sympy.Expr, ...]
    series: tuple[Series, ...]
    values: Mapping[str, object]
    notation: Mapping[str, str] = field(default_factory=dict)
    own: tuple[OwnCurve, ...] = ()

    @classmethod
    def read(
        cls,
        bounds: Bounds,
        over: Over,
        values: Mapping[str, object],
        count: object = None,
        *,
        log: bool | None = None,
        notation: Notation | None = None,
        own: Sequence[OwnCurve] = (),
    ) -> "Sweep":
        """A range gets `count` points, or a few round ones, evenly or by equal ratios."""
        labelled, (symbol, given) = labelled_bounds(bounds), _parts(over)
        if symbol.name in values:
            raise InputError(f"{symbol} is what varies, so it takes no value of its own")
        others = {name: _number_or_formula(name, value, symbol) for name, value in values.items()}
        statements = [bound.step.statement for _, bound in labelled]
        known = {name for s in statements for name in (*settable(s), *parameter_names(s))}
        spare = set().union(*(curve.names for curve in own)) - known
        shared = {n: v for n, v in {symbol.name: symbol, **others}.items() if n not in spare}
        portions = share_out(statements, shared)
        series = tuple(Series(*pair, part) for pair, part in zip(labelled, portions, strict=True))
        is_count = any(symbol in statement.counts for statement in statements)
        if isinstance(given, str):
            points = _range(symbol, given, count, log, is_count)
        else:
            points = _listed(symbol, given, is_count)
        chosen = checked_notation(notation, statements, spare)
        return cls(symbol, points, series, others, chosen, tuple(own))

    def spelling(self, statement: Statement) -> Spelling:
        return Spelling(statement, self.notation)

    def spelled(self, name: str) -> str | None:
        """A name in LaTeX, if the bounds agree on it."""
        spellings = {
            self.spelling(each.statement).write(symbol)
            for each in self.series
            for symbol in each.statement.symbols
            if symbol.name == name
        }
        return None if len(spellings) > 1 else min(spellings, default=spelled(name, self.notation))

    def written(self, expression: sympy.Expr) -> str:
        """A formula of the user's, in their notation."""
        names = {s: self.spelled(s.name) or name_latex(s.name) for s in expression.free_symbols}
        log = self.spelling(self.series[0].statement).notation.log
        return expression_latex(expression, expressions.Notation(names, log))

    @property
    def basis(self) -> Caveated:
        """All that its bounds rest on without proof."""
        return Caveated().resting_on(*(each.bound.basis for each in self.series))

    @property
    def floats(self) -> Floats:
        numbers = [_decimal(point) for point in self.points]
        if any(number and abs(number.adjusted()) > _FLOAT_EXPONENT for number in numbers):
            raise LimitError(
                f"a figure is drawn in floating point, so {self.symbol} must stay between"
                f" 1e-{_FLOAT_EXPONENT} and 1e{_FLOAT_EXPONENT} in size; a table has no such limit"
            )
        return np.array(numbers, dtype=np.float64)

    def curves(self) -> list[FloatValues]:
        """Each bound at every point, in floating point."""
        arrays = {self.symbol: self.floats}

        def spread(value: object) -> object:
            return evaluate(value, arrays) if is_formula(value) else value

        return [
            evaluate_floats(each.bound, **{name: spread(v) for name, v in each.values.items()})
            for each in self.series
        ]


def checked_notation(
    notation: Notation | None, statements: Sequence[Statement], others: Iterable[str] = ()
) -> dict[str, str]:
    """Each bound takes the names that it has. One that none has is refused."""
    if not isinstance(notation, Mapping | None):
        raise InputError('the notation is a dictionary of names, such as {"m": "n"}')
    chosen = {str(name): text for name, text in (notation or {}).items()}
    families = [name for statement in statements for name in statement.families]
    known = {"log", *others, *families, *(name[0].lower() for name in families)}
    known |= {symbol.name for statement in statements for symbol in statement.symbols}
    for name in chosen:
        if name not in known:
            raise InputError(f"there is no {name[:50]!r} to rename{nearest_hint(name, known)}")
        spelled(name, chosen)
    return chosen


def spelled(name: str, notation: Mapping[str, str]) -> str:
    """One name in LaTeX, after the checks that any notation passes."""
    symbol = sympy.Symbol(name)
    alone = Statement(name="", title="", form=Form.SURE, left=symbol, bound=symbol, meanings={})
    return Spelling(alone, {name: notation[name]} if name in notation else {}).write(symbol)


def is_wide(low: float | Decimal, high: float | Decimal) -> bool:
    """Whether a range is better seen on a logarithmic scale."""
    return low > 0 and high >= _WIDE_RATIO * low


def labelled_bounds(bounds: Any) -> list[tuple[str, Bound]]:
    if isinstance(bounds, Mapping):
        pairs = list(bounds.items())
    else:
        given = bounds if isinstance(bounds, Iterable) and not isinstance(bounds, str) else [bounds]
        pairs = [(_label(each), each) for each in given]
    if not 1 <= len(pairs) <= MOST_BOUNDS:
        raise InputError(f"name from 1 to {MOST_BOUNDS} theorems; got {len(pairs)}")
    labels = [" ".join(str(label).split()) for label, _ in pairs]
    # Two bounds under one label would share a line of the legend.
    labels = [f"{s} ({k})" if labels.count(s) > 1 else s for k, s in enumerate(labels, start=1)]
    found = (as_bound(each) for _, each in pairs)
    return list(zip(labels, found, strict=True))


def _label(given: object) -> object:
    """A chain spells out each assumption, where a label has room only for its name."""
    if not isinstance(given, Bound):
        return given
    chain = given.name
    for start in reversed([found.start() for found in re.finditer(r"\bassumed\(", chain)]):
        end = closing(chain, chain.index("(", start))
        name = re.search(r"\bname=([^,()]+)", chain[start:end])
        chain = chain[:start] + (name[1] if name else "assumed") + chain[end + 1 :]
    return chain


def _parts(over: Over) -> tuple[sympy.Symbol, str | list[object]]:
    """The parameter, and the text of a range or the items of a list."""
    if isinstance(over, str) and "=" in over and ":" not in over:
        name, _, text = over.partition("=")
        return symbol_named(spelled_out(name.strip())), text if ".." in text else [*text.split(",")]
    if isinstance(over, tuple) and len(over) == 2 and isinstance(over[1], Iterable):
        name, items = over
        if isinstance(items, str):
            return _parts(f"{name}={items}")
        return symbol_named(name), [*islice(items, MOST_POINTS + 1)]
    raise InputError(f"say what varies as m=10..10^6 or as m=100,1000; got {as_typed(over)}")


def is_formula(value: object) -> bool:
    return isinstance(value, sympy.Expr) and bool(value.free_symbols)


def _number_or_formula(name: str, value: object, symbol: sympy.Symbol) -> object:
    is_text_formula = isinstance(value, str) and re.search(rf"(?<![A-Za-z_]){symbol}\b", value)
    if not (is_text_formula or is_formula(value)):
        if name != "c":
            exact(value, name)
        return value
    formula = read_expression(value, name)
    if formula.free_symbols - {symbol}:
        raise InputError(f"{name} may depend on {symbol} alone; got {name} = {plain(formula)}")
    return formula


def _listed(
    symbol: sympy.Symbol, items: Sequence[object], is_count: bool
) -> tuple[sympy.Expr, ...]:
    if not 1 <= len(items) <= MOST_POINTS:
        got = "more" if items else "none"
        raise LimitError(f"{symbol} may take from 1 to {MOST_POINTS:,} values; got {got}")
    points = tuple(exact(item, symbol.name) for item in items)
    for item, point in zip(items, points, strict=True):
        if is_count and not is_whole(point):
            raise InputError(f"{symbol} must be a whole number; got {symbol} = {as_typed(item)}")
    return points


def _range(
    symbol: sympy.Symbol, text: str, count: object, log: bool | None, is_count: bool
) -> tuple[sympy.Expr, ...]:
    if text.count("..") != 1 or "..." in text:
        raise InputError(f"a range is written as {symbol}=10..10^6; got {as_typed(text)}")
    first, last = _listed(symbol, text.split(".."), is_count)
    low, high = _decimal(first), _decimal(last)
    if not low < high:
        raise InputError(f"a range must rise; got {symbol} = {as_typed(text)}")
    if log and low <= 0:
        raise InputError(f"a logarithmic scale needs {symbol} > 0; got {numeral(first)}")
    with localcontext(_ARITHMETIC):
        by_ratios = is_wide(low, high) if log is None else log
        decades = round((high / low).log10()) if by_ratios else 0
        usual = decades + 1 if 2 <= decades <= 2 * _FEW_POINTS else _FEW_POINTS
        steps = (
            validation.whole(usual if count is None else count, "points", least=2, most=MOST_POINTS)
            - 1
        )
        shares = (Decimal(step) / steps for step in range(steps))
        spaced = [low * (high / low) ** s if by_ratios else low + (high - low) * s for s in shares]
        inner = [_rounded(point, point - before, is_count) for before, point in pairwise(spaced)]
    return tuple(dict.fromkeys([first, *(exact(point, symbol.name) for point in inner), last]))


def _rounded(point: Decimal, step: Decimal, is_count: bool) -> Decimal:
    """A point with no more digits than tell it from its neighbours."""
    places = step.adjusted() - 1
    places = max(places, 0) if is_count else places
    return point.scaleb(-places).to_integral_value().scaleb(places)


def _decimal(number: sympy.Expr) -> Decimal:
    return enclose(number, {}, 30).upper
