"""Proofs that a number lies in its enclosure.

Interval knows roots, logarithms and exponentials. Each other function in the expression first
gets bounds of its own, inmost first, which Python proposes and Coq checks.
"""

from collections.abc import Iterator, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

import gmpy2
import sympy

from symbounds.coq.coq_text import CoqPrinter, NotWrittenError
from symbounds.intervals import enclose
from symbounds.terms import real_functions as fn
from symbounds.terms.binders import BINDERS
from symbounds.terms.substitution import subterms
from symbounds.terms.sympy_view import View
from symbounds.terms.tree import Operator, Term

MAX_TERMS = 200_000
# Coq expands a literal's power of ten, so a larger one is left to Interval.
_MAX_LITERAL_EXPONENT = 1000
_GUARD_DIGITS = 12
_ROUNDINGS = (fn.FLOOR, fn.CEILING)
_SPECIAL = (*_ROUNDINGS, fn.MIN, fn.MAX, fn.BINOMIAL_SUM, fn.KL_INVERSE, fn.BINOMIAL_INVERSE)


def literal(number: Decimal) -> str:
    """A decimal number, with the digits that the user was shown."""
    if abs(number.adjusted()) > _MAX_LITERAL_EXPONENT:
        return _decimal(number)
    return f"({number})" if number < 0 else str(number)


def bits_for(digits: int) -> str:
    """A precision for Interval that leaves room for cancellation."""
    return f"{8 * (digits + _GUARD_DIGITS)}%positive"


def bounds_on_parts(term: Term, printer: CoqPrinter, digits: int) -> Iterator[str]:
    """Tactics that bound each part without variables that Interval does not know."""
    if _closed_parts(term, tuple(BINDERS.values())):
        raise NotWrittenError("Coq is not asked for the value of a sum, a product or an integral")
    for part in _closed_parts(term, _SPECIAL):
        _require_few_terms(part)
        yield _exact_value(part, printer) or _bounds(part, printer, digits + _GUARD_DIGITS)


def _closed_parts(term: Term, operators: Sequence[Operator]) -> list[Term]:
    parts = (part for part in subterms(term) if part.is_a(*operators) and not part.variables)
    return list(dict.fromkeys(parts))


def _value(term: Term) -> sympy.Expr:
    return View().expression(term)


def _exact_value(part: Term, printer: CoqPrinter) -> str:
    value = _value(part)
    if not (value.is_Integer and part.is_a(*_ROUNDINGS, fn.BINOMIAL_SUM)):
        return ""
    tactic = "rounding" if part.is_a(*_ROUNDINGS) else "sauer_bounds"
    number, bits = f"({gmpy2.digits(value.p)})", bits_for(value.p.bit_length() // 3)
    return f"assert ({number} <= {printer.write(part)} <= {number}) by {tactic} {bits}"


def _bounds(part: Term, printer: CoqPrinter, digits: int) -> str:
    lower, upper = _widened(part, digits)
    bits = bits_for(digits)
    if part.is_a(fn.BINOMIAL_INVERSE):
        below, above = _widened(part.parts[2], 2 * digits)
        first, second = (
            f"binomial_lower {bits} {_pair(above)}",
            f"binomial_upper {bits} {_pair(below)}",
        )
        tactic = f"(split; [{first} | {second}])"
    else:
        tactics = {fn.BINOMIAL_SUM: "sauer_bounds", fn.KL_INVERSE: "kl_inverse_bounds"}
        tactic = f"{next((tactics[f] for f in tactics if part.is_a(f)), 'number')} {bits}"
    low, high = map(literal if part.is_a(fn.MIN, fn.MAX) else _decimal, (lower, upper))
    return f"assert ({low} <= {printer.write(part)} <= {high}) by {tactic}"


def _widened(part: Term, digits: int) -> tuple[Decimal, Decimal]:
    """An enclosure whose ends are not the value itself, unless that is the 1 of a probability."""
    enclosure = enclose(_value(part), {}, digits)
    lower, upper = enclosure.lower, enclosure.upper
    if part.is_a(fn.MIN, fn.MAX, fn.BINOMIAL_SUM) or lower == 1:
        return lower, upper
    context = Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN)
    return context.next_minus(lower), upper if upper == 1 else context.next_plus(upper)


def _require_few_terms(part: Term) -> None:
    for operator, last in ((fn.BINOMIAL_SUM, 1), (fn.BINOMIAL_INVERSE, 0)):
        if part.is_a(operator) and enclose(_value(part.parts[last]), {}, 15).upper > MAX_TERMS:
            raise NotWrittenError(f"Coq is not asked to add up more than {MAX_TERMS} terms")


def _pair(number: Decimal) -> str:
    sign, digits, exponent = number.as_tuple()
    return f"({'-' * sign}{''.join(map(str, digits))})%Z ({exponent})%Z"


def _decimal(number: Decimal) -> str:
    return "1" if number == 1 else f"(decimal {_pair(number)})"
