"""Points of a domain at which a claim fails: found approximately, made round, then certified."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from math import inf
from typing import Any

import sympy
from gmpy2 import mpfr, mpq

from symbounds.algebra.forms.approximate import Values
from symbounds.algebra.forms.as_sympy import rational
from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.polynomial import Rational, Unknown, UnknownKind
from symbounds.algebra.forms.probes import (
    SIMPLEST,
    Point,
    at,
    clumsiness,
    decimal_unit,
    ladder,
    meeting,
    narrowed,
    varying,
)
from symbounds.algebra.forms.ranges import Range, middle
from symbounds.algebra.forms.region import Region
from symbounds.algebra.prover_answers import Witness
from symbounds.algebra.search import probes_of
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.intervals import decide

_CERTIFIED = 3
_POWERS_OF_TEN = [
    mpq(10) ** (s * e) for e in (3, 4, 6, 9, 12, 20, 30, 50, 100, 200) for s in (1, -1)
]
_MOST_MOVED = 24  # each move of a symbol evaluates the whole claim, and no budget pays for it
_STARTS, _SWEEPS, _ZOOMS = 5, 3, 5


def holds(relation: sympy.Basic, witness: Witness) -> bool | None:
    """The certified truth of a relation at a point, if it is defined there and can be told."""
    if not relation.is_Relational:
        return {sympy.true: True, sympy.false: False}.get(relation)
    try:
        return decide(relation, witness)
    except SymboundsError:
        return None


def is_inside(witness: Witness, domain: Domain) -> bool:
    whole = all(value.is_Integer for symbol, value in witness.items() if symbol in domain.integers)
    return whole and all(holds(condition, witness) for condition in domain.conditions)


def certified(point: Point, domain: Domain) -> Witness | None:
    """The point in SymPy's numbers, if it surely lies in the domain."""
    witness = {symbol.head: rational(value) for symbol, value in point.items()}
    return witness if is_inside(witness, domain) else None


def atoms_of(domain: Domain, symbols: Iterable[sympy.Symbol]) -> list[Unknown]:
    named = set(symbols).union(*(condition.free_symbols for condition in domain.conditions))
    return sorted(Unknown(UnknownKind.SYMBOL, symbol) for symbol in named)


@dataclass(frozen=True)
class Hunt:
    """The search for a point of `domain` at which `relation`, which `claim` restates, is false."""

    relation: sympy.Basic
    claim: SignClaim
    domain: Domain
    region: Region

    @cached_property
    def _symbols(self) -> list[Unknown]:
        return atoms_of(self.domain, self.relation.free_symbols)

    def among_probes(self) -> Witness | None:
        probes = probes_of(self.region)
        points = (probes.point(index, self._symbols) for index in self._failing(probes)[:8])
        return self._first(sorted(points, key=lambda point: sum(map(clumsiness, point.values()))))

    def by_descent(self) -> Witness | None:
        """From the probes with the least room, move one symbol at a time to where there is less."""
        if len(self._symbols) > _MOST_MOVED:
            return None
        probes = probes_of(self.region)
        room = self._room(probes)
        starts = sorted(range(probes.size), key=room.__getitem__)
        chosen = dict.fromkeys((*starts[: _STARTS - 2], *range(min(probes.size, 2))))
        return self._first(p for i in chosen for p in self._descend(probes.point(i, self._symbols)))

    def _first(self, points: Iterable[Point]) -> Witness | None:
        for point in islice(points, _CERTIFIED):
            for candidate in (self._rounder(point), point):
                witness = certified(candidate, self.domain)
                if witness is not None and holds(self.relation, witness) is False:
                    return witness
        return None

    def _failing(self, values: Values) -> list[int]:
        poly, strict = self.claim
        return values.negative(poly) or (values.vanishing(poly) if strict else [])

    def _room(self, values: Values) -> list[Any]:
        """How far the claim is from failing, relative to the size of its terms."""
        pairs = zip(values.of(self.claim.poly), values.scale(self.claim.poly), strict=True)
        ratios = (mpfr(value) / size if size else inf for value, size in pairs)
        # A point where the sides are equal is a dead end: nothing near it need be lower.
        return [ratio if abs(ratio) > 1e-60 else inf for ratio in ratios]

    def _allowed(self, point: Point, symbol: Unknown, values: Iterable[Rational]) -> list[Rational]:
        reach, whole = self.region.ranges.of_atom(symbol), self.region.is_whole_atom(symbol)
        inside = [v for v in values if (v.denominator == 1 or not whole) and reach.holds(v)]
        links = [fact for fact in self.region.links if symbol in fact.poly.symbols]
        return (
            [inside[i] for i in meeting(links, varying(point, symbol, inside))] if links else inside
        )

    def _rounder(self, point: Point) -> Point:
        for symbol in self._symbols[:_MOST_MOVED]:
            now = clumsiness(point[symbol])
            simpler = (v for v in _rounder_values(point[symbol]) if clumsiness(v) < now)
            values = self._allowed(point, symbol, simpler) if now else []
            if values and symbol not in self.claim.poly.symbols:
                point = {**point, symbol: values[0]}
            elif values and (
                failing := self._failing(varying(point, symbol, [*map(mpfr, values)]))
            ):
                point = {**point, symbol: values[failing[0]]}
        return point

    def _descend(self, point: Point) -> Iterator[Point]:
        for _ in range(_SWEEPS):
            before = point
            for symbol in sorted(self.claim.poly.symbols):
                point = self._lowest_along(point, symbol)
                if at(point).negative(self.claim.poly):
                    yield point
                    return
            if point == before:
                return

    def _lowest_along(self, point: Point, symbol: Unknown) -> Point:
        whole = self.region.is_whole_atom(symbol)
        links = [fact for fact in self.region.links if symbol in fact.poly.symbols]
        reach = narrowed(self.region.ranges.of_atom(symbol), symbol, links, point)
        rungs = ladder(reach, whole, far=True)
        values = [*rungs, *(middle(Range(*pair)) for pair in pairwise(rungs))]
        for _ in range(_ZOOMS):
            values = self._allowed(point, symbol, sorted({*values, point[symbol]})) or [
                point[symbol]
            ]
            room = self._room(varying(point, symbol, [*map(mpfr, values)]))
            lowest = min(range(len(values)), key=room.__getitem__)
            failing = [v for v, r in zip(values, room, strict=True) if r < -1e-30]
            point = {**point, symbol: min(failing, key=clumsiness, default=values[lowest])}
            if failing or (lowest in (0, len(values) - 1) and len(values) > 20):
                break
            values = _between(values[max(lowest - 1, 0)], values[min(lowest + 1, len(values) - 1)])
            values = [mpq(value // 1) for value in values] if whole else values
        return point


def _between(low: Rational, high: Rational) -> list[Rational]:
    return [low + (high - low) * mpq(step, 10) for step in range(11)]


def _rounder_values(value: Rational) -> Iterator[Rational]:
    """The simplest numbers, powers of ten, and the value cut to a few digits on either side."""
    yield from SIMPLEST
    if clumsiness(value) > 8:
        yield from _POWERS_OF_TEN
        for unit in (decimal_unit(value, digits) for digits in range(1, 7)):
            yield from (value // unit * unit, (value // unit + 1) * unit)
