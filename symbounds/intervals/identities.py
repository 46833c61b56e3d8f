"""The exact identities that no amount of precision can show, such as log(4) - 2 log(2) = 0."""

import math
from collections.abc import Iterable

import gmpy2
import sympy

from symbounds.core.errors import LimitError
from symbounds.intervals.program import Box
from symbounds.intervals.substitution import build, substitute

_MAX_EXPANDED_TERMS = 200
_MAX_LOGARITHMS = 40


def exact_form(expr: sympy.Expr, values: Box) -> tuple[sympy.Expr, Box]:
    """An expression with the same value at this point, in which equal parts have cancelled."""
    needed = {symbol: values[symbol] for symbol in expr.free_symbols}
    if any(isinstance(value, tuple | gmpy2.mpfr) for value in needed.values()):
        return expr, values
    try:
        number = _split_logarithms(substitute(expr, needed))
        return _multiplied_out(number), {}
    except LimitError:
        return expr, values


def _split_logarithms(number: sympy.Expr) -> sympy.Expr:
    """Logarithms of products of rationals, roots and exponentials, over one coprime basis."""
    products = {part: _powers(part.args[0]) for part in number.atoms(sympy.log)}
    bases = {base for powers in products.values() for base, _ in powers or () if base != sympy.E}
    if len(bases) > _MAX_LOGARITHMS:
        return number
    basis = _coprime_basis(part for base in bases for part in (base.p, base.q))
    split = {
        part: sympy.Add(*(exponent * _over_basis(base, basis) for base, exponent in powers))
        for part, powers in products.items()
        if powers
    }
    return substitute(number, split)


def _powers(product: sympy.Expr) -> list[tuple[sympy.Expr, sympy.Expr]] | None:
    powers = [
        (factor, sympy.S.One) if factor.is_Rational else factor.as_base_exp()
        for factor in sympy.Mul.make_args(product)
    ]
    positive = all(base is sympy.E or (base.is_Rational and base.p > 0) for base, _ in powers)
    return powers if positive else None


def _coprime_basis(numbers: Iterable[int]) -> list[int]:
    """Pairwise coprime numbers of which each given one is a product. Nothing is factorised."""
    basis: list[int] = []
    waiting = [number for number in numbers if number > 1]
    while waiting:
        number = waiting.pop()
        other = next((member for member in basis if math.gcd(member, number) > 1), None)
        if other is None:
            basis.append(number)
            continue
        basis.remove(other)
        common = math.gcd(other, number)
        rests = (int(gmpy2.remove(part, common)[0]) for part in (other, number))
        waiting += [part for part in (common, *rests) if part > 1]
    return basis


def _over_basis(base: sympy.Expr, basis: list[int]) -> sympy.Expr:
    if base is sympy.E:
        return sympy.S.One
    counts = (gmpy2.remove(base.p, b)[1] - gmpy2.remove(base.q, b)[1] for b in basis)
    return sympy.Add(*(count * sympy.log(b) for count, b in zip(counts, basis, strict=True)))


def _multiplied_out(number: sympy.Expr) -> sympy.Expr:
    """Products of sums expanded, as long as they stay short."""
    if not number.args:
        return number
    parts = [_multiplied_out(part) for part in number.args]
    if number.is_Pow and parts[0].is_Add and parts[1].is_Integer and 1 < parts[1] <= 8:
        return _distributed([parts[0]] * int(parts[1]))
    return _distributed(parts) if number.is_Mul else build(number.func, *parts)


def _distributed(factors: list[sympy.Expr]) -> sympy.Expr:
    if math.prod(len(sympy.Add.make_args(factor)) for factor in factors) > _MAX_EXPANDED_TERMS:
        return build(sympy.Mul, *factors)
    product = sympy.S.One
    for factor in factors:
        pairs = ((a, b) for a in sympy.Add.make_args(product) for b in sympy.Add.make_args(factor))
        product = build(sympy.Add, *(build(sympy.Mul, a, b) for a, b in pairs))
    return product
