"""Questions put to a bound: what reaches a target, and what is best."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import sympy

from symbounds.algebra import rates
from symbounds.algebra.solving import optimum as optimizing
from symbounds.algebra.solving import targets as solving
from symbounds.algebra.solving.closed_forms import ClosedForm, closed_form
from symbounds.core.errors import InputError
from symbounds.core.plain import plain
from symbounds.core.symbols import c, sum_c2
from symbounds.core.sympy_binders import parts_of, varying_binders
from symbounds.derivation.evaluation import Evaluator
from symbounds.derivation.formula_text import names_in
from symbounds.derivation.inputs import allowed, find_symbol, read_expression, settable
from symbounds.derivation.rules.forms import positive_logs
from symbounds.derivation.rules.parameters import chosen_from_data
from symbounds.intervals import as_typed, exact
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement


def solve(
    statement: Statement, name: str, target: object, typed: Mapping[str, object], digits: int
) -> solving.Solution:
    """The value of one parameter from which on, or up to which, the bound meets the target."""
    symbol = _open_symbol(statement, name, typed)
    values = Evaluator(statement).values(typed, symbol)
    expression, goal = _goal(statement, exact(target, "the target"))
    words = {"subject": "the value", "typed": as_typed(target)}
    if statement.form is Form.COMPLEMENT:
        words = {"subject": "the chance of failure", "typed": f"1 - {as_typed(target)}"}
    return solving.solve(
        expression, symbol, goal, values, allowed(statement), digits=digits, **words
    )


def moving_values(
    statement: Statement, name: str, typed: Mapping[str, object]
) -> dict[str, object]:
    """The values that change with the parameter sought: formulas in it, and a common width."""
    _require_no_value(name, typed)
    sought = sympy.Symbol(str(name))
    rules = {n: _dependent(n, v, sought) for n, v in typed.items()}
    moving: dict[str, object] = {n: r for n, r in rules.items() if isinstance(r, sympy.Expr)}
    return moving | moving_widths(statement, name, typed)


def moving_widths(
    statement: Statement, name: str, typed: Mapping[str, object]
) -> dict[str, object]:
    """The common width c, if the sum of its squares changes with the parameter sought."""
    _require_no_value(name, typed)
    sought = sympy.Symbol(str(name))
    if sum_c2.name not in settable(statement):
        return {}
    if sought == c:
        return {c.name: c}
    formula = _dependent(c.name, typed.get(c.name), sought)
    if isinstance(formula, sympy.Expr):
        return {c.name: formula}
    return {c.name: typed[c.name]} if sought == statement.size and c.name in typed else {}


def solve_symbolically(statement: Statement, name: str, target: object) -> ClosedForm:
    """A formula for the parameter, in the target and the other symbols."""
    symbol = _open_symbol(statement, name, {})
    expression, goal = _goal(statement, read_expression(target, "the target"))
    found = closed_form(expression, symbol, goal, allowed(statement))
    if found is None:
        others = ", ".join(s.name for s in statement.inputs if s != symbol)
        advice = f"; give numbers for the target and for {others}" if others else ""
        raise InputError(f"{statement.name} has no closed form for {symbol}{advice}")
    return replace(found, threshold=positive_logs(found.threshold))


def rate(statement: Statement, varying: Sequence[str]) -> rates.Rate:
    """An upper estimate of the bound's order, with its constant."""
    if statement.form is Form.COMPLEMENT:
        raise InputError(f"{statement.name} is a lower bound; ask for the rate of its complement")
    symbols = [find_symbol(statement, name, settable(statement)) for name in varying]
    return rates.rate(statement.bound, allowed(statement), symbols or None)


def _goal(statement: Statement, target: sympy.Expr) -> tuple[sympy.Expr, sympy.Expr]:
    """A probability of success must be at least its target, and anything else at most."""
    if statement.form is Form.COMPLEMENT:
        return 1 - statement.bound, 1 - target
    return statement.bound, target


def _open_symbol(statement: Statement, name: object, typed: Mapping[str, object]) -> sympy.Symbol:
    symbol = find_symbol(statement, name, settable(statement))
    _require_no_value(symbol, typed)
    for binder in varying_binders(statement.bound):
        is_an_end = isinstance(binder, sympy.Integral) and not parts_of(binder).body.has_free(
            symbol
        )
        if symbol in binder.free_symbols and not is_an_end:
            raise InputError(f"{symbol} cannot be sought, since it stands inside {plain(binder)}")
    return symbol


def _require_no_value(name: object, typed: Mapping[str, object]) -> None:
    if str(name) in typed:
        got = as_typed(typed[str(name)])
        raise InputError(f"{name} is what is sought, so it takes no value; got {name} = {got}")


def optimize(
    statement: Statement,
    name: str,
    typed: Mapping[str, object],
    candidates: Iterable[object],
    digits: int,
) -> optimizing.Optimum:
    """The value of a parameter that makes the bound best, where the theorem allows the choice."""
    symbol = tunable_symbol(statement, name, typed)
    known = settable(statement)
    dependent = {
        find_symbol(statement, n, known): _dependent(n, v, symbol) for n, v in typed.items()
    }
    dependent = {s: rule for s, rule in dependent.items() if rule is not None}
    if fixed := [s for s in dependent if s in statement.fixed and symbol not in statement.fixed]:
        raise chosen_from_data(statement, fixed[0])
    _require_blind(statement, symbol, dependent)
    numbers = {n: v for n, v in typed.items() if sympy.Symbol(n) not in dependent}
    values = Evaluator(statement).values(numbers, symbol, *dependent)
    if statement.form is Form.COMPLEMENT:
        raise InputError(f"{statement.name} is a lower bound; optimise its complement")
    return optimizing.optimize(
        statement.bound,
        symbol,
        values,
        allowed(statement),
        dependent=dependent,
        candidates=candidates,
        digits=digits,
    )


def tunable_symbol(statement: Statement, name: object, typed: Mapping[str, object]) -> sympy.Symbol:
    """The parameter of this name, if it is one that is chosen."""
    symbol = _open_symbol(statement, name, typed)
    if symbol in statement.meanings:
        raise InputError(f"{symbol} is measured and not chosen, so it cannot be optimised")
    measured = {*statement.random(statement.bound), *statement.given}
    if symbol in statement.fixed and any(symbol in statement.meanings[s].symbols for s in measured):
        raise chosen_from_data(statement, symbol)
    return symbol


def _require_blind(
    statement: Statement, symbol: sympy.Symbol, dependent: Iterable[sympy.Symbol]
) -> None:
    """The best value of a fixed parameter must not depend on anything that the sample decides."""
    moving = statement.bound.as_independent(symbol, *dependent, as_Add=True)[1]
    limits = (condition for condition in statement.conditions if condition.has(symbol))
    if symbol in statement.fixed and statement.random(
        sympy.Tuple(moving, *limits, *statement.given)
    ):
        raise chosen_from_data(statement, symbol)


def _words(given: str | sympy.Expr) -> set[str]:
    return names_in(given) if isinstance(given, str) else {s.name for s in given.free_symbols}


def _dependent(name: str, given: object, symbol: sympy.Symbol) -> optimizing.Dependent | None:
    """A value that is a function of the parameter, or None if it is a number."""
    if callable(given) and not isinstance(given, sympy.Basic):
        return given
    if not isinstance(given, str | sympy.Expr) or symbol.name not in _words(given):
        return None
    formula = read_expression(given, name)
    if formula.free_symbols - {symbol}:
        raise InputError(f"{name} may depend on {symbol} alone; got {name} = {plain(formula)}")
    return formula
