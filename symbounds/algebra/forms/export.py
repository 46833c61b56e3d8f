"""Polynomials as SymPy expressions."""

from functools import lru_cache

import sympy

from symbounds.algebra.forms.polynomial import Atom, Kind, Monomial, Poly, Rational
from symbounds.intervals import power


def rational(value: Rational) -> sympy.Rational:
    return sympy.Rational(int(value.numerator), int(value.denominator))


def expression(poly: Poly) -> sympy.Expr:
    return sympy.Add(*(sympy.Mul(rational(c), *factors_of(monomial)) for monomial, c in poly))


def factors_of(monomial: Monomial) -> list[sympy.Expr]:
    exponent = sympy.Add(
        *(rational(e) * expression(atom.args[0]) for atom, e in monomial if atom.kind is Kind.EXP)
    )
    powers = (_power(atom, e) for atom, e in monomial if atom.kind is not Kind.EXP)
    return [*powers, sympy.exp(exponent)]


def _power(atom: Atom, exponent: Rational) -> sympy.Expr:
    base = _atom_expression(atom)
    if atom.kind is Kind.INTEGER:
        return power(base, rational(exponent))
    return sympy.Pow(base, rational(exponent))


@lru_cache(maxsize=4096)
def _atom_expression(atom: Atom) -> sympy.Expr:
    args = [expression(arg) for arg in atom.args]
    match atom.kind:
        case Kind.SYMBOL:
            return atom.head
        case Kind.PI:
            return sympy.pi
        case Kind.INTEGER:
            return sympy.Integer(atom.head)
        case Kind.LOG:
            return sympy.log(args[0])
        case Kind.CALL:
            return atom.head(*args, evaluate=False)
    return args[0]
