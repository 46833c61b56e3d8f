"""Where two expressions of one symbol change order, and what is proved on either side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.approximate import precise
from symbounds.algebra.forms.as_sympy import rational
from symbounds.algebra.forms.polynomial import GaveUp, Rational, Unknown
from symbounds.algebra.forms.probes import decimal_unit, ladder
from symbounds.algebra.forms.ranges import Range, middle
from symbounds.algebra.normalising import gap, region_of
from symbounds.algebra.prover import prove
from symbounds.algebra.prover_answers import Proved, Refuted, Witness
from symbounds.algebra.witnesses import holds, is_inside
from symbounds.core.domain import Domain

Order = Literal["less", "greater"]

_MOST_CROSSOVERS = 12
_REFINEMENTS = 4
_MOST_HALVINGS = 4000


@dataclass(frozen=True)
class Crossover:
    """At `after` the first expression is certainly `becomes` than the second, and at `before` it
    is certainly the other way round. They are neighbours, as whole numbers or as decimals, unless
    the two are equal, or cannot be compared, at the values in between. `at` is one such value, if
    it is the only one and equality there is certain.
    """

    before: sympy.Rational
    after: sympy.Rational
    becomes: Order
    at: sympy.Rational | None = None


@dataclass(frozen=True)
class Stretch:
    """The part of the domain from `start` to `end`; None is the end of the domain on that side.

    `relation` is `less` (no larger) or `greater` (no smaller) only if that has a `proof`.
    """

    start: sympy.Rational | None
    end: sympy.Rational | None
    relation: Literal["less", "greater", "undecided"]
    proof: Proved | None


@dataclass(frozen=True)
class Crossings:
    """Crossovers in increasing order, with a stretch before, between and after them."""

    symbol: sympy.Symbol
    crossovers: tuple[Crossover, ...]
    stretches: tuple[Stretch, ...]

    @property
    def is_complete(self) -> bool:
        """Whether the order is proved to change nowhere else."""
        return all(stretch.proof for stretch in self.stretches)


def crossings(
    first: sympy.Expr,
    second: sympy.Expr,
    domain: Domain,
    witnesses: tuple[Witness, ...],
    digits: int,
    budget: int,
) -> Crossings | None:
    """None unless the difference has just one symbol. The witnesses show both orders."""
    with precise():
        region = region_of(domain)
        try:
            symbols = gap(sympy.Le(first, second, evaluate=False), region)[0].symbols
        except GaveUp:
            return None
        if len(symbols) != 1:
            return None
        (symbol,) = symbols
        line = _KnownOrders(first, second, domain, symbol, witnesses, digits)
        line.sample(_grid(region.ranges.of_atom(symbol), line.whole))
        return line.survey(budget)


def _grid(reach: Range, whole: bool) -> Iterator[Rational]:
    rungs = ladder(reach, whole)
    yield from rungs
    for low, high in pairwise(rungs):
        yield mpq(middle(Range(low, high)) // 1) if whole else middle(Range(low, high))


class _KnownOrders:
    """The certified order of the two expressions at each value that has been tried."""

    def __init__(
        self,
        first: sympy.Expr,
        second: sympy.Expr,
        domain: Domain,
        symbol: Unknown,
        witnesses: tuple[Witness, ...],
        digits: int,
    ) -> None:
        self._sides, self._domain, self._symbol, self._digits = (
            (first, second),
            domain,
            symbol,
            digits,
        )
        self._others = list(witnesses)
        self._orders: dict[Rational, Order | None] = {}
        self.whole = symbol.head in domain.integers
        self.sample(mpq(w[symbol.head].p, w[symbol.head].q) for w in witnesses)

    def sample(self, values: Iterable[Rational]) -> None:
        for value in values:
            self._order(value)

    def _order(self, value: Rational) -> Order | None:
        if value not in self._orders:
            less, greater = self._is(sympy.Lt, value), self._is(sympy.Gt, value)
            self._orders[value] = "less" if less else "greater" if greater else None
        return self._orders[value]

    def _is(self, kind: type, value: Rational) -> bool:
        """The other symbols cancel, so any values that the domain allows will do for them."""
        points = ({**others, self._symbol.head: rational(value)} for others in self._others)
        point = next((point for point in points if is_inside(point, self._domain)), None)
        return point is not None and holds(kind(*self._sides, evaluate=False), point) is True

    def survey(self, budget: int) -> Crossings:
        for _ in range(_REFINEMENTS):
            count = len(self._others)
            found = self._crossovers()
            stretches = tuple(self._stretches(found, budget))
            if len(self._others) == count:
                break
        return Crossings(self._symbol.head, found, stretches)

    def _crossovers(self) -> tuple[Crossover, ...]:
        known = sorted((value, order) for value, order in self._orders.items() if order)
        changes = [(low, high, now) for (low, was), (high, now) in pairwise(known) if was != now]
        return tuple(self._narrowed(*change) for change in changes[:_MOST_CROSSOVERS])

    def _narrowed(self, low: Rational, high: Rational, becomes: Order) -> Crossover:
        was = self._orders[low]
        before, unclear = self._edge(low, high, was)
        after, other = self._edge(high, before, becomes)
        tied = unclear == other and self._is(sympy.Eq, unclear)
        return Crossover(
            rational(before), rational(after), becomes, rational(other) if tied else None
        )

    def _edge(
        self, inside: Rational, outside: Rational, order: Order | None
    ) -> tuple[Rational, Rational]:
        """Neighbouring values, the first of which has this order while the second has not."""
        for _ in range(_MOST_HALVINGS):
            if (value := self._between(*sorted((inside, outside)))) is None:
                break
            inside, outside = (value, outside) if self._order(value) == order else (inside, value)
        return inside, outside

    def _between(self, low: Rational, high: Rational) -> Rational | None:
        centre = middle(Range(low, high))
        if not self.whole and 0 in (low, high):
            # No decimal is next to zero, so the search stops at a fixed distance from it.
            places = self._digits * (100 if self._order(mpq(0)) else 1)
            return centre if abs(centre) * 10**places > 1 else None
        unit = mpq(1) if self.whole or not centre else decimal_unit(centre, self._digits)
        nearest = (centre // unit * unit, (centre // unit + 1) * unit)
        return next((value for value in nearest if low < value < high), None)

    def _stretches(self, found: tuple[Crossover, ...], budget: int) -> Iterator[Stretch]:
        starts = (None, *(each.after if each.at is None else each.at for each in found))
        ends = (*(each.before if each.at is None else each.at for each in found), None)
        opening: Order = "less" if found[0].becomes == "greater" else "greater"
        orders = (opening, *(each.becomes for each in found))
        for start, end, order in zip(starts, ends, orders, strict=True):
            yield self._stretch(start, end, order, budget)

    def _stretch(
        self, start: sympy.Rational | None, end: sympy.Rational | None, order: Order, budget: int
    ) -> Stretch:
        symbol = self._symbol.head
        limits = ((sympy.Ge, start), (sympy.Le, end))
        part = self._domain.given(
            *(k(symbol, v, evaluate=False) for k, v in limits if v is not None)
        )
        claim = (sympy.Le if order == "less" else sympy.Ge)(*self._sides, evaluate=False)
        answer = prove(claim, part, budget=budget)
        if isinstance(answer, Proved):
            return Stretch(start, end, order, answer)
        if isinstance(answer, Refuted):
            self._others.append(answer.witness)
            self._order(mpq(answer.witness[symbol].p, answer.witness[symbol].q))
        return Stretch(start, end, "undecided", None)
