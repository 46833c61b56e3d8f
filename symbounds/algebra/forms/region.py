"""A domain as the prover sees it: claims that are given, and the ranges that follow from them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.factoring import common_factor, without
from symbounds.algebra.forms.polynomial import Poly, Unknown, UnknownKind, variable_part
from symbounds.algebra.forms.ranges import (
    NOT_NEGATIVE,
    POSITIVE,
    REALS,
    Range,
    Ranges,
    exponential,
    logarithm,
    point,
)
from symbounds.intervals.functions import BinomialSum

ROUNDS = 4
_WHOLE_VALUED = (sympy.floor, sympy.ceiling, sympy.binomial, sympy.factorial, BinomialSum)
_WHOLE_PRESERVING = (sympy.Abs, sympy.Max, sympy.Min)


@dataclass(frozen=True, eq=False)
class Region:
    """The points where the facts hold. `definitions` are symbols that an equation eliminates."""

    facts: tuple[SignClaim, ...] = ()
    integers: frozenset[sympy.Symbol] = frozenset()
    nonzero: frozenset[Poly] = frozenset()
    definitions: Mapping[Any, Poly] = field(default_factory=dict)

    def given(self, *claims: SignClaim) -> "Region":
        facts = dict.fromkeys((*self.facts, *map(self._tightened, claims)))
        return replace(self, facts=tuple(facts))

    def _tightened(self, claim: SignClaim) -> SignClaim:
        poly = claim.poly
        if len(poly) > 1:
            factor = common_factor(poly)
            if factor and self.ranges.of_monomial(factor).is_above_zero(True):
                poly = without(poly, factor)
        elif poly and len(factors := variable_part(next(iter(poly.terms)))) > 1:
            ranges = self.ranges
            positive = tuple(f for f in factors if ranges.of_monomial((f,)).is_above_zero(True))
            poly = without(poly, positive) if 0 < len(positive) < len(factors) else poly
        if claim.strict and self.is_whole(poly):
            return SignClaim(poly - 1)
        return SignClaim(poly, claim.strict)

    def is_whole(self, poly: Poly) -> bool:
        return all(
            c.denominator == 1
            and all(e > 0 and e.denominator == 1 and self.is_whole_atom(a) for a, e in monomial)
            for monomial, c in poly
        )

    def is_whole_atom(self, atom: Unknown) -> bool:
        if atom.kind is UnknownKind.SYMBOL:
            return atom.head in self.integers
        if atom.kind is UnknownKind.CALL and atom.head in _WHOLE_PRESERVING:
            return all(map(self.is_whole, atom.args))
        return atom.kind is UnknownKind.CALL and atom.head in _WHOLE_VALUED

    def is_nonzero(self, poly: Poly) -> bool:
        return poly in self.nonzero or -poly in self.nonzero

    @cached_property
    def links(self) -> tuple[SignClaim, ...]:
        """The facts that say more than the range of one symbol can."""
        return tuple(fact for fact in self.facts if not _plain_limit(fact))

    def linked(self, symbols: frozenset[Unknown]) -> frozenset[Unknown]:
        """These symbols, and all that a chain of links ties to them."""
        tied = (fact.poly.symbols for fact in self.links if fact.poly.symbols & symbols)
        wider = symbols.union(*tied)
        return symbols if wider == symbols else self.linked(wider)

    @cached_property
    def ranges(self) -> Ranges:
        """Each link narrows its atoms by the ranges of its other terms, for a few rounds."""
        known = self._narrowed({}, filter(None, map(_plain_limit, self.facts)))
        for _ in range(ROUNDS):
            ranges = Ranges(known)
            known = self._narrowed(
                known, (pair for f in self.links for pair in limits_from(f, ranges))
            )
            if known == ranges.given:
                return ranges
            if any(each.is_empty for each in known.values()):
                break
        return Ranges(known)

    def _narrowed(
        self, known: Mapping[Unknown, Range], limits: Iterable[tuple[Unknown, Range]]
    ) -> dict[Unknown, Range]:
        result = dict(known)
        for atom, limit in limits:
            both = limit.meet(result[atom]) if atom in result else limit
            result[atom] = both.whole() if self.is_whole_atom(atom) else both
        return result

    @cached_property
    def is_plainly_empty(self) -> bool:
        ranges = self.ranges
        return any(each.is_empty for each in ranges.given.values()) or any(
            ranges.of(-fact.poly).is_above_zero(not fact.strict) for fact in self.links
        )


@lru_cache(maxsize=4096)
def _plain_limit(fact: SignClaim) -> tuple[Unknown, Range] | None:
    """The symbol and its range, if the fact compares one symbol with a rational."""
    atoms = fact.poly.atoms
    if len(atoms) != 1 or atoms[0].kind is not UnknownKind.SYMBOL:
        return None
    if not set(fact.poly.terms) <= {(), ((atoms[0], 1),)}:
        return None
    return next(limits_from(fact, Ranges({})))


def limits_from(fact: SignClaim, ranges: Ranges) -> Iterator[tuple[Unknown, Range]]:
    for monomial, coefficient in fact.poly:
        if not variable_part(monomial):
            continue
        rest = ranges.of(Poly({m: c for m, c in fact.poly if m != monomial}))
        above = (POSITIVE if fact.strict else NOT_NEGATIVE).plus(-rest)
        if above == REALS:
            continue
        whole = above.times(point(1 / coefficient))
        for atom, exponent in variable_part(monomial):
            others = ranges.of_monomial(tuple(item for item in monomial if item[0] != atom))
            if others.sign(strict=True):
                yield from _solved(atom, exponent, whole.times(others.power(-1)), ranges)


def _solved(
    atom: Unknown, exponent: Any, limit: Range, ranges: Ranges
) -> Iterator[tuple[Unknown, Range]]:
    """Limits on an atom, and on what is inside it, from a limit on its power."""
    if exponent != 1:
        if exponent.denominator == 1 and ranges.of_atom(atom).low < 0:
            return
        limit = limit.meet(NOT_NEGATIVE).power(1 / mpq(exponent))
    yield atom, limit
    if (
        atom.kind in (UnknownKind.LOG, UnknownKind.EXP)
        and len(atom.args[0]) == 1
        and not limit.is_empty
    ):
        ((monomial, coefficient),) = atom.args[0]
        if len(monomial) == 1 and coefficient == 1:
            inverse = exponential if atom.kind is UnknownKind.LOG else logarithm
            yield from _solved(*monomial[0], inverse(limit), ranges)
