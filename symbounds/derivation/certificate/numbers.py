"""Proofs that a number lies in its enclosure.

Interval knows roots, logarithms and exponentials. Each other function in the expression first
gets bounds of its own, inmost first, which Python proposes and Coq checks.
"""

from collections.abc import Iterator, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

import sympy

from symbounds.coq.terms import Printer, UnprintableError
from symbounds.core.statement import Statement
from symbounds.intervals import enclose, substitute
from symbounds.intervals.functions import BinomialInverse, BinomialSum, KLInverse

Values = Mapping[sympy.Symbol, sympy.Expr]

MAX_TERMS = 200_000
# Coq expands a literal's power of ten, so a larger one is left to Interval.
_MAX_LITERAL_EXPONENT = 1000
_GUARD_DIGITS = 12
_ROUGH_DIGITS = 8
_ROUNDINGS = (sympy.floor, sympy.ceiling)
_SPECIAL = (*_ROUNDINGS, sympy.Min, sympy.Max, BinomialSum, KLInverse, BinomialInverse)


def literal(number: Decimal) -> str:
    """A decimal number, with the digits that the user was shown."""
    if abs(number.adjusted()) > _MAX_LITERAL_EXPONENT:
        return _decimal(number)
    return f"({number})" if number < 0 else str(number)


def bits_for(digits: int) -> str:
    """A precision for Interval that leaves room for cancellation."""
    return f"{8 * (digits + _GUARD_DIGITS)}%positive"


def bounds_on_parts(
    expr: sympy.Expr, values: Values, printer: Printer, digits: int
) -> Iterator[str]:
    """Lines that bound each part of the expression that Interval does not know."""
    for node in _closed_parts(expr, values, _SPECIAL):
        yield _exact_value(node, values, printer) or _bounds(
            node, values, printer, digits + _GUARD_DIGITS
        )


def bounds_on_constants(expr: sympy.Basic, printer: Printer) -> Iterator[str]:
    """Lines that give Coq's arithmetic rough values for constants such as ln 20."""
    for node in _closed_parts(expr, {}, (sympy.log, sympy.exp)):
        enclosure = enclose(node, {}, _ROUGH_DIGITS)
        low, high = map(literal, (enclosure.lower, enclosure.upper))
        yield f"assert ({low} <= {printer.real(node).text} <= {high}) by number {bits_for(0)}."


def exact_values(statement: Statement, values: Values, printer: Printer) -> Iterator[str]:
    """Lines that give the whole numbers to which SymPy reduces parts of a statement."""
    numbers = {symbol: value for symbol, value in values.items() if value.is_number}
    arguments = (argument for use in statement.uses for argument in use.arguments)
    parts = sympy.Tuple(statement.bound, statement.size, *statement.conditions, *arguments)
    for node in _closed_parts(parts, numbers, (*_ROUNDINGS, BinomialSum)):
        yield _exact_value(node, numbers, printer)


def _closed_parts(expr: sympy.Basic, values: Values, kinds: tuple[type, ...]) -> list[sympy.Expr]:
    nodes: list[sympy.Expr] = [n for n in sympy.postorder_traversal(expr) if isinstance(n, kinds)]
    return list(dict.fromkeys(node for node in nodes if node.free_symbols <= values.keys()))


def _exact_value(node: sympy.Expr, values: Values, printer: Printer) -> str:
    value = substitute(node, values)
    if not (value.is_Integer and isinstance(node, (*_ROUNDINGS, BinomialSum))):
        return ""
    tactic = "rounding" if isinstance(node, _ROUNDINGS) else "sauer_bounds"
    _require_few_terms(node, values)
    number, bits = printer.real(value).argument, bits_for(value.p.bit_length() // 3)
    return f"assert ({number} <= {printer.real(node).text} <= {number}) by {tactic} {bits}."


def _bounds(node: sympy.Expr, values: Values, printer: Printer, digits: int) -> str:
    _require_few_terms(node, values)
    lower, upper = _widened(node, values, digits)
    bits = bits_for(digits)
    if isinstance(node, BinomialInverse):
        below, above = _widened(node.args[2], values, 2 * digits)
        first, second = (
            f"binomial_lower {bits} {_pair(above)}",
            f"binomial_upper {bits} {_pair(below)}",
        )
        tactic = f"(split; [{first} | {second}])"
    else:
        tactics = {BinomialSum: "sauer_bounds", KLInverse: "kl_inverse_bounds"}
        tactic = f"{tactics.get(type(node), 'number')} {bits}"
    low, high = map(
        literal if isinstance(node, sympy.Min | sympy.Max) else _decimal, (lower, upper)
    )
    return f"assert ({low} <= {printer.real(node).text} <= {high})\n    by {tactic}."


def _widened(node: sympy.Expr, values: Values, digits: int) -> tuple[Decimal, Decimal]:
    """An enclosure whose ends are not the value itself, unless that is the 1 of a probability."""
    enclosure = enclose(node, values, digits)
    lower, upper = enclosure.lower, enclosure.upper
    if isinstance(node, sympy.Min | sympy.Max | BinomialSum) or lower == 1:
        return lower, upper
    context = Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN)
    return context.next_minus(lower), upper if upper == 1 else context.next_plus(upper)


def _require_few_terms(node: sympy.Expr, values: Values) -> None:
    last = {BinomialSum: 1, BinomialInverse: 0}.get(type(node))
    if last is not None and enclose(node.args[last], values, 15).upper > MAX_TERMS:
        raise UnprintableError(f"Coq is not asked to add up more than {MAX_TERMS} terms")


def _pair(number: Decimal) -> str:
    sign, digits, exponent = number.as_tuple()
    return f"({'-' * sign}{''.join(map(str, digits))})%Z ({exponent})%Z"


def _decimal(number: Decimal) -> str:
    return "1" if number == 1 else f"(decimal {_pair(number)})"
