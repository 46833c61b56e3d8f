"""One experiment at a value of every parameter, and the chance that the statement fails there."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from typing import Any

import sympy
from gmpy2 import mpq
from sympy import Expr, Symbol

from symbounds.core.errors import LimitError
from symbounds.experiments.simulation.challenges import Challenge, Event
from symbounds.experiments.worlds.laws import DOWN, NEVER, UP, Chance, Outcome, OutcomeLaw, either
from symbounds.experiments.worlds.world import STATISTIC, Computed, DeferredCall
from symbounds.intervals import Box, Interval, UndefinedError, compiled, substitute
from symbounds.intervals.interval import rounding_at

Point = Mapping[Symbol, Expr]
OutcomeRange = tuple[int, int]

_RATIONAL = type(mpq(0))
_MOST_BOXES = 250


class OutOfReachError(Exception):
    """An oracle or a law cannot take these arguments."""


@dataclass(frozen=True, eq=False)
class Scenario:
    """`point` has the parameters and the knobs. `box` has the oracles' values too."""

    challenge: Challenge
    point: Point
    box: Box
    law: OutcomeLaw
    allowed: Interval

    @classmethod
    def at(cls, challenge: Challenge, point: Point) -> "Scenario | None":
        """None unless the world surely meets every hypothesis and condition at the point."""
        box = {symbol: _quick(value) for symbol, value in point.items()}
        try:
            # Oracles are costly, and may be called only where the plain conditions hold.
            plain, rest = _split_conditions(challenge)
            if not all(check.holds(box) for check in plain):
                return None
            consult(challenge.oracles, box)
            if not all(check.holds(box) for check in rest):
                return None
            law = _called(challenge.law, box)
            if challenge.is_costly and not law.is_exact:
                return None
            return cls(challenge, point, box, law, compiled(challenge.allowed).over(box, bits=128))
        except (OutOfReachError, UndefinedError, LimitError):
            return None

    @cached_property
    def estimate(self) -> Any:
        """A floating-point guess at the chance of failure."""
        return self._chance(self._guessed_ranges(), certify=False)[0]

    @property
    def suspicion(self) -> Any:
        """The estimate, as a multiple of what is allowed."""
        chance = self.estimate
        if chance == 0 or self.allowed.upper <= 0:
            return float("inf") if chance > self.allowed.upper else 0
        return DOWN.div(chance, self.allowed.upper)

    @cached_property
    def chance(self) -> Chance | None:
        """An enclosure of the chance of failure, if the law is small enough to give one."""
        if not self.law.is_exact:
            return None
        broken, unknown = self._ranges
        lower, upper = self._chance(broken, certify=True)
        return lower, min(UP.add(upper, self._chance(unknown, certify=True)[1]), UP.add(1, 0))

    @property
    def is_counterexample(self) -> bool:
        """On exact evidence alone. The guess only spares needless work."""
        if not self.suspicion > 1 or self.chance is None:
            return False
        return bool(self.chance[0] > self.allowed.upper)

    @property
    def a_broken_statistic(self) -> int | None:
        """The end of the likeliest broken range that is nearest to the unbroken ones."""
        broken = self._ranges[0]
        if not broken:
            return None
        first, last = max(broken, key=lambda ends: self.law.between(*ends, certify=False)[0])
        return last if first == 0 else first

    def _on(self, outcome: Outcome) -> Box:
        return self._over(outcome[0], outcome[0], outcome[1:])

    def _over(self, first: int, last: int, others: Iterable[Any]) -> Box:
        return {
            **self.box,
            STATISTIC: self.law.values(first, last),
            **dict(zip(self.challenge.world.others, others, strict=False)),
        }

    def _is_broken(self, box: Box, *, thorough: bool) -> bool | None:
        truths = set()
        for event in self.challenge.events:
            truths.add(_occurs(event, box, thorough))
            if True in truths:
                return True
        return None if None in truths else False

    def fails_on(self, outcome: Outcome) -> bool:
        """Whether the statement is certainly broken on this outcome."""
        broken, unknown = (any(a <= outcome[0] <= b for a, b in each) for each in self._ranges)
        return broken or (unknown and bool(self._is_broken(self._on(outcome), thorough=True)))

    def nearest_sides(self, outcome: Outcome) -> tuple[Interval, Interval] | None:
        """The two sides for the member that comes nearest to breaking the statement."""
        box, pairs = self._on(outcome), []
        for event in self.challenge.events:
            if all(guard.holds(box) for guard in event.guards):
                with suppress(UndefinedError):
                    left, right = (compiled(s).over(box, 128) for s in (event.left, event.right))
                    pairs.append((left, right))
        return max(pairs, key=lambda pair: DOWN.sub(pair[0].lower, pair[1].upper), default=None)

    def _breaks(self, first: int, last: int, *, thorough: bool) -> bool | None:
        box = self._over(first, last, (Interval(*ends) for ends in self.law.others))
        return self._is_broken(box, thorough=thorough and first == last)

    def _guessed_ranges(self) -> list[OutcomeRange]:
        """Takes it that the truth changes at most once on each side of the law's centre."""
        breaks = cache(lambda k: bool(self._breaks(k, k, thorough=False)))
        centre, ranges = self.law.centre, []
        for first, last in ((0, centre), (centre, self.law.top)):
            if breaks(first) != breaks(last):
                change = _first_change(breaks, first, last)
                ranges.append((first, change - 1) if breaks(first) else (change, last))
            elif breaks(first):
                ranges.append((first, last))
        return _merged(ranges)

    @cached_property
    def _ranges(self) -> tuple[list[OutcomeRange], list[OutcomeRange]]:
        """Bisects the statistic into ranges that are surely broken, and ranges that may be."""
        waiting, broken, unknown = deque([(0, self.law.top)]), [], []
        for _ in range(_MOST_BOXES):
            if not waiting:
                break
            first, last = waiting.popleft()
            truth = self._breaks(first, last, thorough=True)
            if truth:
                broken.append((first, last))
            elif truth is None and first == last:
                unknown.append((first, last))
            elif truth is None:
                middle = (first + last) // 2
                waiting.extend([(first, middle), (middle + 1, last)])
        return _merged(broken), _merged([*unknown, *waiting])

    def _chance(self, ranges: list[OutcomeRange], *, certify: bool) -> Chance:
        parts = (self.law.between(first, last, certify=certify) for first, last in ranges)
        return reduce(either, parts, NEVER)


def _occurs(event: Event, box: Box, thorough: bool) -> bool | None:
    truth: bool | None = True
    for check in (*event.guards, event.broken):
        holds = check.holds(box) if thorough else check.over(box)
        if holds is False:
            return False
        truth = truth and holds
    return truth


def _first_change(test: Callable[[int], bool], first: int, last: int) -> int:
    while last - first > 1:
        middle = (first + last) // 2
        first, last = (middle, last) if test(middle) == test(first) else (first, middle)
    return last


def _merged(ranges: list[OutcomeRange]) -> list[OutcomeRange]:
    merged: list[OutcomeRange] = []
    for first, last in sorted(ranges):
        if merged and merged[-1][1] + 1 >= first:
            first = merged.pop()[0]
        merged.append((first, last))
    return merged


@lru_cache(maxsize=1024)
def _split_conditions(challenge: Challenge) -> tuple[list[Any], list[Any]]:
    plain = [check for check in challenge.conditions if not check.difference.has(Computed)]
    return plain, [check for check in challenge.conditions if check not in plain]


def _quick(value: Expr) -> Any:
    return mpq(value.p, value.q) if value.is_Rational else value


def consult(oracles: Iterable[Computed], box: dict[Symbol, Any]) -> None:
    for oracle in oracles:
        box[oracle] = _called(oracle.call, box)


def _called(call: DeferredCall, box: Box) -> Any:
    arguments = [_rational(argument, box) for argument in call.arguments]
    if arguments and arguments[0] > call.limit:
        raise OutOfReachError
    return _result(call.function, *arguments)


def _rational(expression: Expr, box: Box) -> Any:
    value = compiled(expression).value(box, rounding_at(64))
    if type(value) is not _RATIONAL:
        lower, upper = value
        if lower != upper:
            raise OutOfReachError
        value = mpq(lower)
    return int(value) if value.denominator == 1 else value


@lru_cache(maxsize=4096)
def _result(function: Callable[..., Any], *arguments: Any) -> Any:
    """A very long rational would slow every later step, so it is enclosed."""
    value = function(*arguments)
    if type(value) is _RATIONAL and value.denominator.bit_length() > 4096:
        ends = (context.div(value.numerator, value.denominator) for context in (DOWN, UP))
        return Interval(*ends)
    return value


def exactly(expression: Expr, box: Box) -> Expr:
    """The value as a SymPy number."""
    value = compiled(expression).value(box, rounding_at(64))
    if type(value) is _RATIONAL:
        return sympy.Rational(int(value.numerator), int(value.denominator))
    return substitute(expression, {symbol: box[symbol] for symbol in expression.free_symbols})
