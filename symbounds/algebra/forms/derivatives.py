"""Derivatives of polynomials, and where a polynomial is smooth."""

from collections.abc import Iterator
from functools import lru_cache

from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.polynomial import (
    ONE,
    Poly,
    Unknown,
    UnknownKind,
    multiply,
    raised,
    single,
    term,
    total,
)


def is_elementary(poly: Poly, symbol: Unknown) -> bool:
    """Whether the symbol stands only in arithmetic, roots, exponentials and logarithms."""
    return not any(
        atom.kind is UnknownKind.CALL and symbol in atom.symbols for atom in poly.nested_atoms
    )


def smoothness(poly: Poly, symbol: Unknown, *, inside: bool) -> Iterator[tuple[SignClaim, bool]]:
    """What makes an elementary `poly` continuous in `symbol`, or differentiable if `inside`.

    Innermost claims come first. A claim marked true may hold with either sign.
    """
    for holder in (*(arg for atom in poly.nested_atoms for arg in atom.args), poly):
        for atom, exponent in dict.fromkeys(item for m in holder.terms for item in m):
            if symbol not in atom.symbols or atom.kind is UnknownKind.EXP:
                continue
            if atom.kind is UnknownKind.LOG:
                yield SignClaim(atom.args[0], True), False
            if atom.kind is UnknownKind.BASE or exponent.denominator != 1:
                yield SignClaim(single(atom), inside or exponent < 0), False
            elif exponent < 0:
                yield SignClaim(single(atom), True), True


@lru_cache(maxsize=4096)
def derivative(poly: Poly, symbol: Unknown) -> Poly:
    """The derivative of an elementary `poly`, where `smoothness` holds inside."""
    return total(
        _inner(atom, symbol).times(multiply(monomial, ((atom, -1),))).scaled(c * exponent)
        for monomial, c in poly
        for atom, exponent in monomial
        if symbol in atom.symbols
    )


def _inner(atom: Unknown, symbol: Unknown) -> Poly:
    if atom.kind is UnknownKind.SYMBOL:
        return ONE
    argument = atom.args[0]
    if atom.kind is UnknownKind.EXP:
        return derivative(argument, symbol) * single(atom)
    if atom.kind is UnknownKind.LOG:
        return derivative(argument, symbol) * _reciprocal(argument)
    return derivative(argument, symbol)


def _reciprocal(positive: Poly) -> Poly:
    if len(positive) == 1:
        ((monomial, coefficient),) = positive
        return term(raised(monomial, -1), 1 / coefficient)
    return single(Unknown(UnknownKind.BASE, args=(positive,)), -1)
