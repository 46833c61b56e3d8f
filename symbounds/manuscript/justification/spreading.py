"""Arithmetic in one layout, and its split into what varies and what does not."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import prod

import sympy
from sympy import Add, Expr, Mul

from symbounds.intervals import build, power
from symbounds.manuscript.elaboration.step_atoms import Atom, atoms_in, factors, is_event, terms

MOST_TERMS = 48
"""A product is multiplied out only up to this many terms."""

Test = Callable[[Expr], bool]


@lru_cache(maxsize=2**15)
def spread(expr: Expr, squares: bool = False) -> Expr:
    """Products multiplied out and exponentials joined. With `squares`, low powers too."""
    if not expr.args or not atoms_in(expr):
        return expr
    parts = [spread(part, squares) for part in expr.args]
    if expr.is_Mul:
        return _multiplied(parts)
    if expr.is_Pow:
        base, exponent = parts
        if isinstance(base, Atom) and is_event(base) and exponent.is_positive:
            return base
        if base.is_Add and squares and exponent in (2, 3):
            return _multiplied([base] * int(exponent))
        if base.is_Add and exponent.is_even and base.could_extract_minus_sign():
            base = -base
        return power(base, exponent)
    return build(expr.func, *parts)


def _multiplied(parts: list[Expr]) -> Expr:
    sums = [Add.make_args(part) for part in parts]
    if prod(map(len, sums)) > MOST_TERMS:
        return Mul(*parts)
    return Add(*(_monomial(Mul(*choice)) for choice in product(*sums)))


def _monomial(term: Expr) -> Expr:
    exponents = [part.args[0] for part in factors(term) if isinstance(part, sympy.exp)]
    others = [part for part in factors(term) if not isinstance(part, sympy.exp)]
    if len(exponents) < 2 and not any(p.is_Pow and is_event(p.base) for p in others):
        return term
    others = [spread(part) if part.is_Pow and is_event(part.base) else part for part in others]
    return Mul(*others, build(sympy.exp, Add(*exponents)))


def split(body: Expr, is_constant: Test, is_positive: Test) -> list[tuple[Expr, Expr]]:
    """Spread arithmetic as a sum of constant coefficients, each times a core of its own."""
    found: dict[Expr, Expr] = {}
    for term in terms(body):
        pairs = [_split_factor(part, is_constant, is_positive) for part in factors(term)]
        core = Mul(*(pair[1] for pair in pairs))
        found[core] = found.get(core, 0) + Mul(*(pair[0] for pair in pairs))
    return [(coefficient, core) for core, coefficient in found.items() if coefficient != 0]


def _split_factor(part: Expr, is_constant: Test, is_positive: Test) -> tuple[Expr, Expr]:
    one = sympy.S.One
    if is_constant(part):
        return part, one
    if isinstance(part, sympy.exp):
        fixed, rest = constant_terms(part.args[0], is_constant)
        return build(sympy.exp, fixed), build(sympy.exp, rest)
    if isinstance(part, sympy.Abs):
        scale, rest = common_factor(part.args[0], is_constant)
        return scale if is_positive(scale) else sympy.Abs(scale), sympy.Abs(rest)
    if part.is_Pow and is_constant(part.exp):
        is_whole = bool(part.exp.is_Integer)
        scale, rest = common_factor(
            part.base, lambda each: is_constant(each) and (is_whole or is_positive(each))
        )
        if rest.is_Add and part.exp.is_even and rest.could_extract_minus_sign():
            rest = -rest
        return power(scale, part.exp), power(rest, part.exp)
    if part.is_Pow and is_constant(part.base):
        fixed, rest = constant_terms(part.exp, is_constant)
        if (fixed.is_Integer and fixed >= 0) or is_positive(part.base):
            return power(part.base, fixed), power(part.base, rest)
    return one, part


def constant_terms(expr: Expr, is_constant: Test) -> tuple[Expr, Expr]:
    """The sum of the constant terms, and that of the others."""
    fixed = Add(*filter(is_constant, terms(expr)))
    return fixed, expr - fixed


def common_factor(expr: Expr, may_leave: Test) -> tuple[Expr, Expr]:
    """A factor that all the terms share, with a positive number in front, and what is left."""
    if expr == 0:
        return sympy.S.One, expr
    number, rest = expr.primitive() if expr.is_Add else (abs(expr.as_coeff_Mul()[0]), expr)
    own = [set(factors(term.as_coeff_Mul()[1])) for term in terms(rest)]
    scale = number * Mul(*filter(may_leave, set.intersection(*own)))
    return scale, Add(*(term / scale for term in terms(expr)))
