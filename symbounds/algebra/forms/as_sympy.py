"""Polynomials as SymPy expressions, term for term."""

from functools import lru_cache

import sympy

from symbounds.algebra.forms.polynomial import Monomial, Poly, Rational, Unknown, UnknownKind
from symbounds.intervals import build, power


def rational(value: Rational) -> sympy.Rational:
    return sympy.Rational(int(value.numerator), int(value.denominator))


def expression(poly: Poly) -> sympy.Expr:
    return sympy.Add(*(sympy.Mul(rational(c), *_factors(monomial)) for monomial, c in poly))


def exponent_of(monomial: Monomial) -> Poly:
    """The exponent of the one exponential that a monomial's exponentials make."""
    exponentials = ((atom.args[0], e) for atom, e in monomial if atom.kind is UnknownKind.EXP)
    return Poly({inner: c * e for argument, e in exponentials for inner, c in argument})


def _factors(monomial: Monomial) -> list[sympy.Expr]:
    powers = (power(_atom(a), rational(e)) for a, e in monomial if a.kind is not UnknownKind.EXP)
    return [*powers, build(sympy.exp, expression(exponent_of(monomial)))]


@lru_cache(maxsize=4096)
def _atom(atom: Unknown) -> sympy.Expr:
    return applied(atom, [expression(arg) for arg in atom.args])


def applied(atom: Unknown, args: list[sympy.Expr]) -> sympy.Expr:
    """An atom other than an exponential, with its arguments written as given."""
    match atom.kind:
        case UnknownKind.SYMBOL | UnknownKind.CONSTANT:
            return atom.head
        case UnknownKind.INTEGER:
            return sympy.Integer(atom.head)
        case UnknownKind.LOG:
            return build(sympy.log, args[0])
        case UnknownKind.CALL:
            return atom.head(*args, evaluate=False)
    return args[0]
