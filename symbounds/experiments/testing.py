"""For your own tests: valid values of any bound, and an assertion that it survives experiment."""

import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING, Any

import sympy
from gmpy2 import mpq
from sympy import Expr, Symbol

from symbounds.core.errors import MissingToolError
from symbounds.core.symbols import in_order
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import as_bound
from symbounds.derivation.inputs import allowed, read_values, require_met, settable
from symbounds.experiments.simulation import Simulation, simulate
from symbounds.experiments.simulation.box_checks import Check
from symbounds.experiments.simulation.questions import UntestedError
from symbounds.experiments.simulation.sampled.sampler_outcome import SampledSimulation
from symbounds.intervals import UndefinedError, compiled
from symbounds.statements.statement import Statement

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

_ATTEMPTS = 8
_REACHES = (1, 10, 1000)
_WHOLE_REACHES = (10, 1000, 10**6)


def assert_holds(bound: Bound | str, /, **options: Any) -> Simulation:
    """Fail, with the counterexample, if `simulate` refutes the bound. It takes the same options."""
    __tracebackhide__ = True
    try:
        simulation = simulate(bound, **{"trials": 200, "search": 150, **options})
    except UntestedError:
        # Inside a property test, Hypothesis draws other values, and complains if none will do.
        if (hypothesis := sys.modules.get("hypothesis")) and hypothesis.currently_in_test_context():
            hypothesis.reject()
        raise
    # A test whose own sampler breaks a hypothesis has tested nothing, and must not pass.
    if simulation.refuted or (isinstance(simulation, SampledSimulation) and simulation.violated):
        raise AssertionError(f"{simulation.name} is {simulation}")
    return simulation


def valid_values(bound: Bound | str, /, **given: Any) -> "SearchStrategy[dict[str, Any]]":
    """A Hypothesis strategy for values that meet every numeric assumption of the bound.

    It draws a dictionary of integers and fractions, fit for `evaluate` and `assert_holds`. A name
    that is `given` takes that value, or draws from that strategy.
    """
    strategies = _strategies()
    statement = as_bound(bound).step.statement
    constants = {k: v for k, v in given.items() if not isinstance(v, strategies.SearchStrategy)}
    checked = read_values(statement, settable(statement), dict.fromkeys(given, 1) | constants)
    known = {symbol: value for symbol, value in checked.items() if symbol.name in constants}
    closed = (c for c in statement.domain.conditions if c.free_symbols <= known.keys())
    require_met(statement, closed, known, constants)
    drawn = {name: value for name, value in given.items() if name not in constants}
    return strategies.composite(_Plan.of(statement).draw)(constants, drawn)  # type: ignore[no-any-return]


def _strategies() -> Any:
    try:
        from hypothesis import strategies
    except ImportError:
        raise MissingToolError("strategies need Hypothesis: pip install hypothesis") from None
    return strategies


@dataclass(frozen=True)
class _Plan:
    """Symbols in the order in which to draw them, each with the checks that it completes."""

    statement: Statement
    steps: tuple[tuple[Symbol, tuple[Check, ...]], ...]

    @classmethod
    def of(cls, statement: Statement) -> "_Plan":
        """Eliminates symbols from the last drawn to the first, as Fourier and Motzkin do.

        What later symbols need of earlier ones is then known in time, and little is rejected.
        """
        parts = (*statement.conditions, statement.failure, statement.threshold)
        mentioned = set().union(*(part.free_symbols for part in parts if part is not None))
        wanted = {*statement.inputs, *(mentioned - statement.meanings.keys())}
        checks = [Check.of(c) for c in allowed(statement).conditions if c.free_symbols <= wanted]
        waiting, steps = list(in_order(wanted)), []
        while waiting:
            symbol = min(waiting, key=lambda s: sum(_slope(c, s) is None for c in checks))
            own = tuple(check for check in checks if check.difference.has(symbol))
            checks = [*(c for c in checks if c not in own), *_implied(own, symbol)]
            waiting.remove(symbol)
            steps.append((symbol, own))
        return cls(statement, tuple(reversed(steps)))

    def draw(
        self, draw: "DrawFn", constants: Mapping[str, Any], drawn: Mapping[str, Any]
    ) -> dict[str, Any]:
        typed = {**constants, **{name: draw(strategy) for name, strategy in drawn.items()}}
        given = read_values(self.statement, settable(self.statement), typed)
        values = {symbol: value for symbol, value in given.items() if value.is_number}
        for symbol, _ in self.steps:
            if symbol in given:
                continue
            ready = [c for _, group in self.steps for c in group if _completes(symbol, c, values)]
            candidates = _between(*_ends(ready, symbol, values), symbol in self.statement.counts)
            tries = (draw(candidates) for _ in range(_ATTEMPTS))
            fitting = (v for v in tries if all(c.holds({**values, symbol: v}) for c in ready))
            values[symbol] = typed[symbol.name] = _or_rejected(draw, next(fitting, None))
        closed = (c for _, group in self.steps for c in group if _completes(None, c, values))
        return _or_rejected(draw, typed if all(c.holds(values) for c in closed) else None)  # type: ignore[no-any-return]


def _or_rejected(draw: "DrawFn", value: Any) -> Any:
    return draw(_strategies().nothing()) if value is None else value


def _completes(symbol: Symbol | None, check: Check, values: Mapping[Symbol, Any]) -> bool:
    """Whether the symbol, or nothing, is all that the check still lacks."""
    return bool(check.difference.free_symbols - values.keys() == {symbol} - {None})


def _slope(check: Check, symbol: Symbol) -> Expr | None:
    """The coefficient of a symbol that enters linearly."""
    _, varying = sympy.expand_mul(check.difference).as_independent(symbol, as_Add=True)
    slope = sympy.expand_mul(varying / symbol)
    return None if slope.has(symbol) else slope


def _implied(checks: Iterable[Check], symbol: Symbol) -> Iterator[Check]:
    """Each lower limit on the symbol is below each upper limit."""
    slopes = {check: _slope(check, symbol) for check in checks if check.sign in (">", ">=")}
    numeric = {c: slope for c, slope in slopes.items() if slope is not None and slope.is_Rational}
    for (low, rise), (high, fall) in product(numeric.items(), repeat=2):
        if rise > 0 > fall:
            combined = sympy.expand_mul(high.difference * rise - low.difference * fall)
            if combined.free_symbols:
                yield Check(combined, ">" if ">" in (low.sign, high.sign) else ">=")


def _ends(
    checks: Iterable[Check], symbol: Symbol, values: Mapping[Symbol, Any]
) -> tuple[Fraction | None, Fraction | None]:
    """The limits that the linear checks set."""
    lows, highs = [], []
    for check in checks:
        if (slope := _slope(check, symbol)) is None or check.sign == "!=":
            continue
        try:
            rise = _approximately(slope, values)
            root = -_approximately(check.difference, {**values, symbol: 0}) / rise
        except (UndefinedError, ZeroDivisionError, OverflowError):
            continue
        lows += [root] * (rise > 0 or check.sign == "==")
        highs += [root] * (rise < 0 or check.sign == "==")
    return max(lows, default=None), min(highs, default=None)


def _approximately(expression: Expr, values: Mapping[Symbol, Any]) -> Fraction:
    value = mpq(compiled(expression).over(values, bits=128).upper)
    return Fraction(int(value.numerator), int(value.denominator)).limit_denominator(10**15)


def _between(low: Fraction | None, high: Fraction | None, is_whole: bool) -> "SearchStrategy[Any]":
    """Values at several scales, which shrink towards the lower limit."""
    strategies = _strategies()
    if is_whole:
        first = math.ceil(low) if low is not None else 0
        lasts = (min(first + reach, math.inf if high is None else high) for reach in _WHOLE_REACHES)
        ranges = [strategies.integers(first, int(last)) for last in lasts if last >= first]
        return strategies.one_of(ranges)  # type: ignore[no-any-return]
    spans: list[tuple[Any, Any]]
    if low is not None and high is not None:
        spans = [(low, (high - low) * share) for share in (1, Fraction(1, 10**6))]
    elif low is None and high is None:
        spans = [(Fraction(0), sign * reach) for reach in _REACHES for sign in (1, -1)]
    else:
        spans = [(low, reach) if high is None else (high, -reach) for reach in _REACHES]
    steps = strategies.tuples(strategies.sampled_from(spans), strategies.integers(0, 1000))
    return steps.map(lambda drawn: drawn[0][0] + drawn[0][1] * Fraction(drawn[1], 1000))  # type: ignore[no-any-return]
