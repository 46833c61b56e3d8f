"""Factors of integers and of polynomials, for splitting roots and logarithms."""

from collections import Counter
from functools import lru_cache, reduce
from math import gcd, lcm

import gmpy2
import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.polynomial import (
    Monomial,
    Poly,
    Rational,
    Unknown,
    UnknownKind,
    collect,
    divide,
    height,
)

_LARGEST_TRIAL_PRIME = 2000
_MOST_TERMS, _MOST_ATOMS, _HIGHEST_DEGREE, _MOST_BITS = 24, 7, 8, 64


@lru_cache(maxsize=1024)
def integer_factors(value: Rational) -> Monomial:
    """A positive rational as powers of small primes, and of whatever those leave."""
    exponents: Counter[int] = Counter()
    for rest, direction in ((value.numerator, 1), (value.denominator, -1)):
        prime = 2
        while rest > 1 and prime < _LARGEST_TRIAL_PRIME:
            rest, count = gmpy2.remove(rest, prime)
            exponents[prime] += direction * count
            prime = int(gmpy2.next_prime(prime))
        while rest > 1 and gmpy2.is_square(rest):
            rest, direction = gmpy2.isqrt(rest), 2 * direction
        exponents[int(rest)] += direction
    return tuple(
        sorted((Unknown(UnknownKind.INTEGER, n), e) for n, e in exponents.items() if e and n > 1)
    )


def content(poly: Poly) -> Rational:
    """The positive rational that leaves coprime integer coefficients."""
    coefficients = poly.terms.values()
    above = gcd(*(int(c.numerator) for c in coefficients))
    return mpq(above, lcm(*(int(c.denominator) for c in coefficients)))


def common_factor(poly: Poly) -> Monomial:
    """Each atom at its lowest power among the terms: dividing by this leaves no negative power."""
    powers = [dict(monomial) for monomial in poly.terms]
    lowest = ((atom, min(each.get(atom, 0) for each in powers)) for atom in poly.atoms)
    return tuple(item for item in lowest if item[1])


@lru_cache(maxsize=1024)
def without(poly: Poly, factor: Monomial) -> Poly:
    return collect((divide(monomial, factor), c) for monomial, c in poly) if factor else poly


@lru_cache(maxsize=4096)
def factors(poly: Poly) -> tuple[Rational, Monomial, tuple[tuple[Poly, int], ...]]:
    """A rational, a monomial, and powers of sums, whose product is `poly` (which is not zero)."""
    monomial = common_factor(poly)
    rest = without(poly, monomial)
    if not rest:
        return mpq(0), (), ()
    scale = content(rest) * (1 if min(rest)[1] > 0 else -1)
    rest = rest.scaled(1 / scale)
    if rest.rational is not None:
        return scale, monomial, ()
    unit, sums = _irreducible_factors(rest)
    return scale * unit, monomial, sums


def _irreducible_factors(poly: Poly) -> tuple[Rational, tuple[tuple[Poly, int], ...]]:
    atoms = poly.atoms
    powers = [dict(monomial) for monomial in poly.terms]
    steps = [mpq(1, lcm(*(int(p.get(a, 0).denominator) for p in powers))) for a in atoms]
    degrees = [
        tuple(int(p.get(a, 0) / s) for a, s in zip(atoms, steps, strict=True)) for p in powers
    ]
    if not _worth_factoring(poly, degrees):
        return 1, ((poly, 1),)
    ring = sympy.ring([sympy.Symbol(f"x{index}") for index in range(len(atoms))], sympy.ZZ)[0]
    coefficients = (int(c) for c in poly.terms.values())
    unit, found = ring.from_dict(dict(zip(degrees, coefficients, strict=True))).factor_list()
    sums = tuple((_from_ring(factor.items(), atoms, steps), int(count)) for factor, count in found)
    # The library only proposes: its answer is multiplied out again.
    again = reduce(Poly.__mul__, (factor for factor, count in sums for _ in range(count)))
    return (mpq(int(unit)), sums) if again.scaled(int(unit)) == poly else (1, ((poly, 1),))


def _worth_factoring(poly: Poly, degrees: list[tuple[int, ...]]) -> bool:
    columns = list(zip(*degrees, strict=True))
    # With no common factor, an atom that occurs once, to the first power, rules out any other.
    return (
        all(sum(column) != 1 and min(column) >= 0 for column in columns)
        and len(poly) <= _MOST_TERMS
        and len(columns) <= _MOST_ATOMS
        and max(map(max, columns)) <= _HIGHEST_DEGREE
        and max(map(height, poly.terms.values())) <= _MOST_BITS
    )


def _from_ring(
    terms: list[tuple[tuple[int, ...], int]], atoms: tuple[Unknown, ...], steps: list[Rational]
) -> Poly:
    return collect(
        (tuple((a, n * s) for a, n, s in zip(atoms, degrees, steps, strict=True) if n), mpq(int(c)))
        for degrees, c in terms
    )
