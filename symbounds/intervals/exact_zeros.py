"""The exact identities that no amount of precision can show, such as log(4) - 2 log(2) = 0."""

import math

import gmpy2
import sympy

from symbounds.core.errors import LimitError
from symbounds.core.powers import HeldPower
from symbounds.core.sympy_binders import BINDERS
from symbounds.intervals.exact_substitution import as_sympy, build, power
from symbounds.intervals.interval import UndefinedError, rounding_at
from symbounds.intervals.program import Box, compiled

_MAX_EXPANDED_TERMS = 200
_MAX_EXPANDED_POWER = 8
_FACTORISED_BITS = 48
_SMALL_PRIMES_BELOW = 200
_CHECK = rounding_at(4096)


def exact_form(expr: sympy.Expr, values: Box) -> sympy.Expr | None:
    """The value at a point as a number in which equal parts have cancelled.

    None if some part could not be shown to be defined, since cancelling would hide that.
    """
    if any(isinstance(values[symbol], tuple | gmpy2.mpfr | float) for symbol in expr.free_symbols):
        return None
    if expr.has(*BINDERS):
        return None
    try:
        return _reduced(expr, values)
    except UndefinedError as error:
        if error.certain:
            raise
        return None
    except LimitError:
        return None


def _reduced(expr: sympy.Expr, values: Box) -> sympy.Expr:
    if expr.is_Symbol:
        return _reduced(as_sympy(values[expr]), {})
    if not expr.args:
        return expr
    parts = [_reduced(part, values) for part in expr.args]
    if expr.is_Add:
        return build(sympy.Add, *parts)
    if expr.is_Mul:
        return _distributed(parts)
    compiled(expr.func(*parts, evaluate=False)).value({}, _CHECK)
    if isinstance(expr, sympy.Pow | HeldPower):
        return _power(*parts)
    if isinstance(expr, sympy.log) and len(parts) == 1:
        return _logarithm(parts[0])
    return build(expr.func, *parts)


def _power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    if not base.is_Add:
        return power(base, exponent)
    if exponent.is_Integer and 1 < exponent <= _MAX_EXPANDED_POWER:
        return _distributed([base] * int(exponent))
    content, rest = base.primitive()
    return build(sympy.Mul, power(content, exponent), power(rest, exponent))


def _distributed(factors: list[sympy.Expr]) -> sympy.Expr:
    """A product of sums multiplied out, as long as it stays short."""
    whole = build(sympy.Mul, *(part for factor in factors for part in factor.primitive()))
    size = math.prod(len(sympy.Add.make_args(factor)) for factor in factors)
    if whole.is_Rational or size > _MAX_EXPANDED_TERMS:
        return whole
    product = sympy.S.One
    for factor in factors:
        pairs = ((a, b) for a in sympy.Add.make_args(product) for b in sympy.Add.make_args(factor))
        product = build(sympy.Add, *(build(sympy.Mul, a, b) for a, b in pairs))
    return product


def _logarithm(product: sympy.Expr) -> sympy.Expr:
    """The logarithm of a product of rationals, roots and exponentials, prime by prime."""
    powers = [
        factor.args if isinstance(factor, HeldPower) else factor.as_base_exp()
        for factor in sympy.Mul.make_args(product)
    ]
    if not all(base is sympy.E or (base.is_Rational and base.p > 0) for base, _ in powers):
        return build(sympy.log, product)
    return sympy.Add(*(_distributed([exponent, _over_primes(base)]) for base, exponent in powers))


def _over_primes(base: sympy.Expr) -> sympy.Expr:
    if base is sympy.E:
        return sympy.S.One
    above, below = (
        sympy.Add(*(count * sympy.log(factor) for factor, count in _factors(whole).items()))
        for whole in (base.p, base.q)
    )
    return above - below


def _factors(number: int) -> dict[int, int]:
    """The prime factors with their counts; what is too long to factorise counts as one."""
    factors = {}
    for prime in sympy.primerange(_SMALL_PRIMES_BELOW):
        number, factors[prime] = map(int, gmpy2.remove(number, prime))
    rest = sympy.factorint(number) if number.bit_length() <= _FACTORISED_BITS else {number: 1}
    return {factor: count for factor, count in (factors | rest).items() if count}
