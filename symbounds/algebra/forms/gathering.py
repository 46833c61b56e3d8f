"""Polynomials as a person would write them: logarithms merged, and roots under one sign."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.as_sympy import applied, exponent_of, rational
from symbounds.algebra.forms.factoring import content
from symbounds.algebra.forms.polynomial import (
    Monomial,
    Poly,
    Rational,
    Unknown,
    UnknownKind,
    divide,
    radical_part,
)
from symbounds.intervals import build, power

_HALF = mpq(1, 2)
_MERGED_POWERS = (1, 2, _HALF)
_LARGEST_MERGED_NUMBER = 10**12


@lru_cache(maxsize=4096)
def gathered(poly: Poly) -> sympy.Expr:
    """An expression with the same value as `poly`, wherever that is defined."""
    groups: dict[tuple[Monomial, sympy.Expr], dict[Monomial, Rational]] = defaultdict(dict)
    for monomial, coefficient, logarithm in _merged_logarithms(poly):
        groups[radical_part(monomial), logarithm][monomial] = coefficient
    terms = []
    for (radical, logarithm), group in groups.items():
        if len(group) > 1 and (radical or logarithm != 1):
            terms.append(_factored(Poly(group), logarithm))
        else:
            terms += [sympy.Mul(rational(c), *_factors(m), logarithm) for m, c in group.items()]
    return sympy.Add(*terms)


def shared_factor(poly: Poly) -> Monomial:
    """What every term has, above the fraction bar or below it."""
    powers = [dict(monomial) for monomial in poly.terms]
    columns = ((atom, [each.get(atom, 0) for each in powers]) for atom in poly.atoms)
    return tuple(
        (a, min(column, key=abs)) for a, column in columns if min(column) * max(column) > 0
    )


def in_factors(poly: Poly) -> list[sympy.Expr]:
    """`poly` as a product: a rational, what its terms share, and the sum that is left."""
    shared = shared_factor(poly)
    scale, rest = gathered(Poly({divide(m, shared): c for m, c in poly})).primitive()
    return [scale, *_factors(shared), rest]


def _factored(poly: Poly, logarithm: sympy.Expr) -> sympy.Expr:
    shared, scale = shared_factor(poly), content(poly)
    rest = (sympy.Mul(rational(c / scale), *_factors(divide(m, shared))) for m, c in poly)
    return sympy.Mul(rational(scale), *_factors(shared), logarithm, sympy.Add(*rest))


def _merged_logarithms(poly: Poly) -> Iterator[tuple[Monomial, Rational, sympy.Expr]]:
    """The terms, as a cofactor, a coefficient and one merged logarithm (or 1)."""
    terms = dict(poly.terms)
    for varying in (True, False):
        for monomial in sorted(terms):
            logs = [a for a, e in monomial if a.kind is UnknownKind.LOG and e == 1]
            logs = [atom for atom in logs if bool(atom.symbols) == varying]
            if monomial in terms and logs:
                yield _merged(terms, divide(monomial, ((logs[0], 1),)), logs[0])
    yield from ((monomial, c, sympy.S.One) for monomial, c in terms.items())


def _merged(
    terms: dict[Monomial, Rational], cofactor: Monomial, first: Unknown
) -> tuple[Monomial, Rational, sympy.Expr]:
    """Take out of `terms` the logarithms with this cofactor that merge well with `first`."""
    rests = ((monomial, divide(monomial, cofactor)) for monomial in terms)
    logs = {
        rest[0][0]: monomial
        for monomial, rest in rests
        if len(rest) == 1 and rest[0][0].kind is UnknownKind.LOG and rest[0][1] == 1
    }
    unit = _unit({atom: terms[monomial] for atom, monomial in logs.items()}, first)
    chosen = {
        a: terms[m] / unit for a, m in logs.items() if _merges(a, terms[m] / unit) or a == first
    }
    factors = [power(gathered(atom.args[0]), rational(e)) for atom, e in chosen.items()]
    for atom in chosen:
        del terms[logs[atom]]
    if first.symbols and terms.get(cofactor) == unit and max(chosen.values()) > 0:
        del terms[cofactor]
        factors.append(sympy.E)
    return cofactor, unit, build(sympy.log, sympy.Mul(*factors))


def _unit(coefficients: dict[Unknown, Rational], first: Unknown) -> Rational:
    """The coefficient that stays outside the merged logarithm."""
    alike = [c for atom, c in coefficients.items() if bool(atom.symbols) == bool(first.symbols)]
    own = abs(coefficients[first])
    sizes = Counter(abs(c) for c in alike if own / abs(c) in _MERGED_POWERS)
    size = max(sizes, key=lambda c: (sizes[c], c)) if first.symbols else min(sizes)
    return size if max(alike) > 0 else -size


def _merges(log: Unknown, exponent: Rational) -> bool:
    number = log.args[0].rational
    if number is None:
        return abs(exponent) in _MERGED_POWERS
    is_small = abs(exponent) < 64 and exponent.denominator == 1
    return bool(is_small and number ** abs(int(exponent)) <= _LARGEST_MERGED_NUMBER)


def _factors(monomial: Monomial) -> list[sympy.Expr]:
    outside, inside = [_exponential(exponent_of(monomial))], []
    for atom, exponent in monomial:
        if atom.kind is UnknownKind.EXP:
            continue
        scale, base = applied(atom, [gathered(arg) for arg in atom.args]), sympy.S.One
        if atom.kind is UnknownKind.BASE or atom.kind is UnknownKind.SUM:
            scale, base = scale.primitive() if scale.is_Add else (base, scale)
        else:
            scale, base = base, scale
        outside.append(power(scale, rational(exponent)))
        if exponent.denominator == 2 and atom.kind is not UnknownKind.INTEGER:
            half = _HALF if exponent > 0 else -_HALF
            inside.append((base, half))
            exponent -= half
        outside.append(power(base, rational(exponent)))
    return [*outside, _root(inside)]


def _root(halves: list[tuple[sympy.Expr, Rational]]) -> sympy.Expr:
    if all(half < 0 for _, half in halves):
        return power(sympy.Mul(*(base for base, _ in halves)), -sympy.S.Half)
    return power(
        sympy.Mul(*(base if half > 0 else 1 / base for base, half in halves)), sympy.S.Half
    )


def _exponential(exponent: Poly) -> sympy.Expr:
    """exp(d log x) is written x^d."""
    if not exponent:
        return sympy.S.One
    powers, rest = [], []
    for term in sympy.Add.make_args(gathered(exponent)):
        logs = [factor for factor in sympy.Mul.make_args(term) if isinstance(factor, sympy.log)]
        if len(logs) == 1:
            powers.append(power(logs[0].args[0], term / logs[0]))
        else:
            rest.append(term)
    return sympy.Mul(*powers, build(sympy.exp, sympy.Add(*rest)))
