"""Exact substitution that never builds a huge number and never lets a float decide."""

from collections.abc import Callable, Mapping
from math import prod
from typing import Any

import gmpy2
import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import LimitError
from symbounds.core.powers import SMALL_BITS, HeldPower, rational_bits
from symbounds.core.symbols import fresh
from symbounds.core.sympy_binders import BINDERS, parts_of
from symbounds.intervals.binomials import binomial_bits
from symbounds.intervals.interval import UndefinedError, Value, ends, rounding_at, size_in_bits
from symbounds.intervals.program import compiled

MAX_EXPONENT_DIGITS = 4000
"""An exponent with more digits than this makes a tower, which is refused."""

_RADICAND_BITS = 256
_PRINTABLE_BITS = 14_000
_BITS = 256


def substitute(expr: sympy.Basic, values: Mapping[sympy.Symbol, Any]) -> sympy.Basic:
    """The expression or relation with all the values put in at once.

    A part that would be huge stays unevaluated, and so does a relation: `decide` gives its truth.
    A part that is surely undefined raises `UndefinedError`.
    """
    done = {symbol: as_sympy(value) for symbol, value in values.items()}

    def visit(part: sympy.Basic) -> sympy.Basic:
        if isinstance(part, BINDERS):
            return _substituted_binder(part, values)
        if part not in done:
            arguments = tuple(map(visit, part.args))
            done[part] = part if arguments == part.args else build(part.func, *arguments)
        return done[part]

    return visit(expr)


def _substituted_binder(node: sympy.Expr, values: Mapping[sympy.Symbol, Any]) -> sympy.Expr:
    body, variable, *limits = parts_of(node)
    inside = {s: as_sympy(values[s]) for s in body.free_symbols - {variable} if s in values}
    taken = (body.free_symbols - {variable}).union(*(x.free_symbols for x in inside.values()))
    inside[variable] = fresh(variable, taken)
    return node.func(
        substitute(body, inside), (inside[variable], *(substitute(x, values) for x in limits))
    )


def build(function: Any, *arguments: sympy.Expr) -> sympy.Basic:
    """`function(*arguments)` for any node of our expressions, with the care of `substitute`."""
    if issubclass(function, Relational):
        return function(*arguments, evaluate=False)
    if function in _BUILDERS:
        return _BUILDERS[function](*arguments)
    if function in (sympy.floor, sympy.ceiling, sympy.factorial, sympy.binomial):
        return _whole_number(function, *arguments)
    if function is sympy.LambertW:
        return function(*arguments, evaluate=False)
    if function in (sympy.Min, sympy.Max):
        return _extreme(function, *arguments)
    return function(*arguments)


def power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    """base**exponent, as a `HeldPower` where SymPy would take long over it."""
    if base is sympy.E:
        return _exponential(exponent)
    if isinstance(base, sympy.exp) and exponent.is_number:
        return _exponential(base.args[0] * exponent)
    if isinstance(base, HeldPower) and base.args[0].is_positive and exponent.is_Rational:
        return power(base.args[0], base.args[1] * exponent)
    _refuse_tower(exponent)
    held = HeldPower(base, exponent)
    if held.is_number and not (base.is_Rational and base.p > 0):
        _value(held)
    if base == 0 and exponent.could_extract_minus_sign():
        return held  # SymPy would make it a power of its complex infinity
    if base in (0, 1) or _is_cheap_power(base, exponent):
        return base**exponent
    return _small_rational(held) or held


def _is_cheap_power(base: sympy.Expr, exponent: sympy.Expr) -> bool:
    """SymPy raises each numeric factor of the base on its own, and factorises it under a root."""
    if exponent.has(sympy.log) and base.is_number and _longest_number(exponent) > 8:
        return False
    coefficient = exponent.as_coeff_Add()[0]
    if not coefficient:
        return True
    factors = (factor.as_base_exp()[0] for factor in sympy.Mul.make_args(base))
    bits = sum(rational_bits(factor) for factor in factors if factor.is_Rational)
    if coefficient.is_Integer:
        return bool(abs(coefficient.p) == 1 or bits * abs(coefficient.p) <= SMALL_BITS)
    return bool(
        bits <= _RADICAND_BITS and bits * max(abs(coefficient.p), coefficient.q) <= SMALL_BITS
    )


def _exponential(exponent: sympy.Expr) -> sympy.Expr:
    """SymPy turns exp(k log x) into x**k, however large k is."""
    _refuse_tower(exponent)
    coefficient, rest = exponent.as_coeff_Mul()
    if isinstance(rest, sympy.log):
        return power(rest.args[0], coefficient)
    if any(map(_may_become_a_power, sympy.Add.make_args(exponent))):
        return HeldPower(sympy.E, exponent)
    return sympy.exp(exponent, evaluate=_may_simplify(exponent, sympy.log))


def _may_become_a_power(term: sympy.Expr) -> bool:
    logarithms = term.atoms(sympy.log)
    if not logarithms or _longest_number(term) <= 8:
        return False
    varying = [factor for factor in sympy.Mul.make_args(term) if not factor.is_number]
    return any(part.is_number for part in logarithms) or set(varying) <= logarithms


def _logarithm(argument: sympy.Expr, *base: sympy.Expr) -> sympy.Expr:
    if base:
        return _product(_logarithm(argument), power(_logarithm(*base), sympy.S.NegativeOne))
    held = sympy.log(argument, evaluate=False)
    if argument.is_number:
        _value(held)
    if isinstance(argument, HeldPower) and argument.args[0].is_positive:
        return argument.args[1] * _logarithm(argument.args[0])
    return sympy.log(argument) if _may_simplify(argument, sympy.exp) else held


def _may_simplify(argument: sympy.Expr, inverse: type) -> bool:
    """Whether SymPy might rewrite an exponential or a logarithm. It is slow to find that out."""
    return bool(argument.is_number or argument.has(inverse, sympy.I))


def _product(*factors: sympy.Expr) -> sympy.Expr:
    numbers = [factor.as_coeff_Mul()[0] for factor in factors]
    if rational_bits(prod(numbers, start=sympy.S.One)) > _PRINTABLE_BITS:
        factors = tuple(map(_held_if_long, factors))
    product = sympy.Mul(*factors)
    if product.is_number and product.has(sympy.log):
        return _small_rational(product) or product
    return product


def _sum(*terms: sympy.Expr) -> sympy.Expr:
    total = sympy.Add(*terms)
    if any(
        rational_bits(t.as_coeff_Mul()[0]) > _PRINTABLE_BITS for t in sympy.Add.make_args(total)
    ):
        return sympy.Add(*map(_held_if_long, terms))
    return total


def _held_if_long(part: sympy.Expr) -> sympy.Expr:
    """Keeps long numbers apart, since Python would refuse to print what they combine to."""
    number, rest = part.as_coeff_Mul()
    return HeldPower(number, 1) * rest if rational_bits(number) > _RADICAND_BITS else part


def _whole_number(function: Any, *arguments: sympy.Expr) -> sympy.Expr:
    held = function(*arguments, evaluate=False)
    if not held.is_number:
        return held
    if function is sympy.binomial and all(argument.is_Integer for argument in arguments):
        m, k = (argument.p for argument in arguments)
        if 0 <= k <= m and binomial_bits(m, min(k, m - k)) > SMALL_BITS:
            return held
    number = _small_rational(held)
    return held if number is None else number


def _absolute(argument: sympy.Expr) -> sympy.Expr:
    value = _value(argument) if argument.is_number else None
    if value is not None and ends(value)[0] >= 0:
        return argument
    if value is not None and ends(value)[1] <= 0:
        return -argument
    return sympy.Abs(argument, evaluate=False)


def _extreme(function: Any, *arguments: sympy.Expr) -> sympy.Expr:
    """Min or Max without the numbers that another surely beats."""
    known = {part: _value(part) for part in arguments if part.is_number}
    ranges = {part: ends(value) for part, value in known.items() if value is not None}
    kept = list(dict.fromkeys(arguments))
    for part, (lower, upper) in ranges.items():
        rivals = [ranges[other] for other in kept if other in ranges and other != part]
        if any(
            rival[1] <= lower if function is sympy.Min else rival[0] >= upper for rival in rivals
        ):
            kept.remove(part)
    return kept[0] if len(kept) == 1 else function(*kept, evaluate=False)


def _value(number: sympy.Expr) -> Value | None:
    """A first enclosure, or None if it cannot be told whether the number is defined."""
    try:
        return compiled(number).value({}, rounding_at(_BITS))
    except UndefinedError as error:
        if error.certain:
            raise
        return None


def _small_rational(expr: sympy.Expr) -> sympy.Expr | None:
    value = _value(expr) if expr.is_number else None
    if value is None or type(value) is tuple or size_in_bits(value) > SMALL_BITS:
        return None
    return sympy.Rational(int(value.numerator), int(value.denominator))


def _refuse_tower(exponent: sympy.Expr) -> None:
    value = _value(exponent) if exponent.is_number else None
    if value is not None:
        lower, upper = ends(value)
        if lower > _LARGEST_EXPONENT or upper < -_LARGEST_EXPONENT:
            raise LimitError(f"a power is too large: its exponent exceeds 10^{MAX_EXPONENT_DIGITS}")


def _longest_number(expr: sympy.Expr) -> int:
    return max(map(rational_bits, expr.atoms(sympy.Rational)), default=0)


def as_sympy(value: Any) -> sympy.Expr:
    if isinstance(value, sympy.Basic):
        return value
    return sympy.Rational(int(value.numerator), int(value.denominator))


_LARGEST_EXPONENT = gmpy2.mpz(10) ** MAX_EXPONENT_DIGITS
_BUILDERS: dict[type, Callable[..., sympy.Expr]] = {
    sympy.Add: _sum,
    sympy.Mul: _product,
    sympy.Pow: power,
    HeldPower: power,
    sympy.exp: _exponential,
    sympy.log: _logarithm,
    sympy.Abs: _absolute,
}
