"""Fixed, round sample points of a region, many of them at its edges.

A claim that fails at one is not worth trying to prove, and the point may become its witness.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import inf
from random import Random

from gmpy2 import mpfr, mpq

from symbounds.algebra.forms.approximate import Column, Values, is_modest
from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.polynomial import Poly, Rational, Unknown, height
from symbounds.algebra.forms.ranges import Range
from symbounds.algebra.forms.region import Region

Point = dict[Unknown, Rational]

_SIZE = 48
_FAR_POINTS = 10
_DIAGONAL = 4
_ATTEMPTS = 3 * _SIZE
_MOST_DRAWS = 8 * _ATTEMPTS
SIMPLEST = [mpq(text) for text in ("1", "0", "2", "1/2", "10", "1/10", "3", "100", "1/100", "1000")]
_MILD = [mpq(text) for text in ("1", "2", "1/2", "10", "1/10", "3", "5", "100", "1/20", "1/4")]
_WILD = [mpq(10) ** exponent for exponent in (-2, 3, -3, 4, 6, -6, 12, -12)]
FAR = [mpq(10) ** exponent for exponent in (20, -20, 30, -30, 60, -60, 100, -100, 250, -250)]


@lru_cache(maxsize=4096)
def ladder(reach: Range, whole: bool, *, far: bool = False) -> tuple[Rational, ...]:
    """Round values across a range, from one end to the other, in increasing order."""
    reach = reach.whole() if whole else reach
    steps = [mpq(0), *_MILD, *_WILD]
    values = [*steps, *(-step for step in steps), *(FAR if far else ())]
    if reach.low != -inf:
        values += [rounded(reach.low, up=True) + step for step in steps]
    if reach.high != inf:
        values += [rounded(reach.high, up=False) - step for step in steps]
    if reach.low != -inf and reach.high != inf:
        values += [reach.low + (reach.high - reach.low) * mpq(k, 4) for k in range(5)]
    inside = {
        v for v in values if reach.low <= v <= reach.high and (v.denominator == 1 or not whole)
    }
    return tuple(sorted(v for v in inside if reach.low < v < reach.high or reach.holds(v)))


def decimal_unit(value: Rational, digits: int) -> Rational:
    """The place of the last of so many significant digits of a value other than zero."""
    magnitude = len(abs(value.numerator).digits()) - len(value.denominator.digits())
    return mpq(10) ** (magnitude - digits + (abs(value) >= mpq(10) ** magnitude))


def rounded(value: Rational, *, up: bool, digits: int = 8) -> Rational:
    """The value itself if it is short, or else a decimal just to one side of it."""
    if height(value) <= 64:
        return value
    unit = decimal_unit(value, digits)
    return (-(-value // unit) if up else value // unit) * unit


def clumsiness(value: Rational) -> int:
    """Low for small, round numbers."""
    if value in SIMPLEST:
        return SIMPLEST.index(value) // 2
    digits = [abs(part).digits() for part in (value.numerator, value.denominator)]
    return sum(len(part) + 2 * len(part.rstrip("0")) for part in digits)


@lru_cache(maxsize=4096)
def _short(values: tuple[Rational, ...], bits: int) -> tuple[Rational, ...]:
    return tuple(value for value in values if height(value) <= bits) or values


def _pick(values: tuple[Rational, ...], index: int, random: Random) -> Rational:
    """The first points are the simplest, and later ones wilder; they favour the ends."""
    if index < _DIAGONAL:
        return SIMPLEST[index] if SIMPLEST[index] in values else min(values, key=clumsiness)
    choices = values if index >= _SIZE // 2 else _short(values, 4 if index < _SIZE // 4 else 10)
    roll = random.random()
    return choices[0] if roll < 0.3 else choices[-1] if roll > 0.8 else random.choice(choices)


def at(point: Mapping[Unknown, Rational]) -> Values:
    return Values(lambda atom: [point[atom]], 1)


def varying(point: Mapping[Unknown, Rational], symbol: Unknown, values: Column) -> Values:
    """The points that differ from `point` in one symbol."""
    size = len(values)
    return Values(lambda atom: values if atom == symbol else [point[atom]] * size, size)


def meeting(facts: Iterable[SignClaim], values: Values) -> list[int]:
    """The indices of the points that seem to meet the facts."""
    columns = [(values.of(fact.poly), fact.strict) for fact in facts]
    return [
        index
        for index in range(values.size)
        if all(column[index] > 0 if strict else column[index] >= 0 for column, strict in columns)
    ]


def narrowed(reach: Range, symbol: Unknown, facts: Iterable[SignClaim], point: Point) -> Range:
    """The range that the facts linear in `symbol` leave it, once the others have their values."""
    values = at(point)
    for fact in facts:
        if line := fact.poly.linear_in(symbol):
            slope, intercept = (values.of(part)[0] for part in line)
            # Only the quotient becomes a rational: either part may have overflowed, or nearly.
            if abs(slope) > 0 and is_modest(limit := -intercept / (mpq(1) * abs(slope))):
                above = Range(mpq(limit), inf, fact.strict)
                reach = reach.meet(above if slope > 0 else -above)
    return reach


Linked = tuple[tuple[Unknown, Range, bool], ...]


@lru_cache(maxsize=1024)
def _sample(symbols: Linked, facts: tuple[SignClaim, ...], count: int) -> tuple[Point, ...]:
    """Points for symbols that the facts link, with one fixed seed: `count` of them, or none."""
    random = Random(symbols[0][0])
    points: list[Point] = []
    for attempt in range(min(_ATTEMPTS, _MOST_DRAWS // len(symbols))):
        index = max(len(points), min(attempt, _DIAGONAL)) if attempt < 2 * _SIZE else _SIZE
        if point := _attempt(random.sample(symbols, len(symbols)), facts, index, random):
            points.append(point)
        if len(points) == count:
            break
    return tuple(points[index % len(points)] for index in range(count)) if points else ()


def _attempt(
    symbols: Iterable[tuple[Unknown, Range, bool]],
    facts: tuple[SignClaim, ...],
    index: int,
    random: Random,
) -> Point | None:
    point: Point = {}
    for symbol, reach, whole in symbols:
        ready = [
            f for f in facts if symbol in f.poly.symbols and f.poly.symbols <= {symbol, *point}
        ]
        reach = narrowed(reach, symbol, ready, point) if ready else reach
        values = ladder(reach, whole, far=_SIZE - _FAR_POINTS <= index < _SIZE)
        if values:
            point[symbol] = _pick(values, index, random)
        if values and ready and not meeting(ready, at(point)):
            values = tuple(values[i] for i in meeting(ready, varying(point, symbol, values)))
            point[symbol] = _pick(values, index, random) if values else None
        if not values:
            return None
    return point


class Probes(Values):
    """The sample points of a region. There are none if none was found."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._points: dict[Unknown, tuple[Point, ...]] = {}
        # One point of each linked group shows that there are some; the rest wait until needed.
        groups = {self._group(symbol) for fact in region.links for symbol in fact.poly.symbols}
        found = not region.is_plainly_empty and all(_sample(*group, 1) for group in groups)
        super().__init__(self._column_of, _SIZE if found else 0, _FAR_POINTS)

    def _group(self, symbol: Unknown) -> tuple[Linked, tuple[SignClaim, ...]]:
        region, linked = self._region, self._region.linked(frozenset([symbol]))
        symbols = ((s, region.ranges.of_atom(s), region.is_whole_atom(s)) for s in sorted(linked))
        return tuple(symbols), tuple(fact for fact in region.links if fact.poly.symbols & linked)

    def _column_of(self, symbol: Unknown) -> Column:
        return [mpfr(point[symbol]) for point in self._points_of(symbol)] if self.size else []

    def _points_of(self, symbol: Unknown) -> tuple[Point, ...]:
        if symbol not in self._points:
            self._points[symbol] = _sample(*self._group(symbol), _SIZE)
        return self._points[symbol]

    def point(self, index: int, symbols: Iterable[Unknown]) -> Point:
        """One probe, with values for these symbols and for all that the facts name."""
        named = set(symbols).union(*(fact.poly.symbols for fact in self._region.facts))
        return {symbol: self._points_of(symbol)[index][symbol] for symbol in sorted(named)}

    def allow(self, poly: Poly, strict: bool = False) -> bool:
        """Whether the claim may hold. A zero at a wild point may be a mere loss of digits."""
        touches = strict and any(index < _SIZE // 4 for index in self.vanishing(poly))
        return not touches and not self.negative(poly)

    def direction(self, poly: Poly) -> int:
        """1 or -1 if the values keep to that side of zero, or else 0."""
        return 1 if self.allow(poly) else -1 if self.allow(-poly) else 0
