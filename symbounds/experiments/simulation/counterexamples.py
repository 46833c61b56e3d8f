"""The search for a counterexample over worlds, parameters and knobs, and its shrinking."""

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations, islice

import numpy as np
import sympy
from sympy import Expr, Symbol

from symbounds.algebra import find_point
from symbounds.core.domain import Domain
from symbounds.core.symbols import in_order
from symbounds.experiments.simulation.box_checks import Check
from symbounds.experiments.simulation.challenges import Challenge, parameters_of
from symbounds.experiments.simulation.scenarios import Point, Scenario, exactly
from symbounds.experiments.worlds.ladders import usual_values
from symbounds.experiments.worlds.world import Knob, Ladder, ladder
from symbounds.intervals import UndefinedError, build, substitute
from symbounds.statements.statement import Statement

_NEAR = ladder("1 2 .5")
_COSTLY = 6
_FEW = 10


@dataclass(frozen=True, eq=False)
class Space:
    """The points at which a challenge can be tried, given the values that are fixed.

    A choice takes one value from each ladder. A point follows from it, once a threshold is scaled
    to the world and the world's ties are applied.
    """

    challenge: Challenge
    fixed: Point
    _scenarios: dict[tuple[Expr, ...], Scenario | None] = field(default_factory=dict)

    @cached_property
    def ladders(self) -> dict[Symbol, Ladder]:
        statement = self.challenge.statement
        ladders = parameter_ladders(statement, tuple(self.fixed.items()))
        free = {
            symbol: values if symbol in self.challenge.parameters else values[:1]
            for symbol, values in ladders.items()
            if symbol not in self._ties
        }
        return free | {knob: knob.values for knob in self._knobs}

    @cached_property
    def _ties(self) -> dict[Symbol, Expr]:
        ties = self.challenge.world.ties.items()
        free = ((s, tie) for s, tie in ties if s.is_Symbol and s not in self.fixed)
        return {symbol: tie for symbol, tie in free if not tie.has(symbol)}

    @cached_property
    def _knobs(self) -> list[Knob]:
        in_ties = (knob for tie in self._ties.values() for knob in sorted(tie.atoms(Knob), key=str))
        return [*self.challenge.knobs, *in_ties]

    @cached_property
    def _scaled(self) -> dict[Symbol, Expr]:
        threshold, unit = self.challenge.statement.threshold, self.challenge.world.unit
        scalable = self.ladders.keys() - self.challenge.statement.counts
        if threshold is None or threshold not in scalable or unit is None or unit.has(threshold):
            return {}
        return {threshold: threshold * unit}

    def scenario(self, choice: Point) -> Scenario | None:
        key = tuple(choice.values())
        if key not in self._scenarios:
            self._scenarios[key] = self._scenario(choice)
        return self._scenarios[key]

    def _scenario(self, choice: Point) -> Scenario | None:
        point = {**self.fixed, **choice}
        try:
            for symbol, formula in (*self._ties.items(), *self._scaled.items()):
                point[symbol] = exactly(formula, point)
        except UndefinedError:
            return None
        return Scenario.at(self.challenge, point)

    def choices(self, count: int, keep: Point | None = None) -> Iterator[Point]:
        """The most ordinary choices first. Few go far along two ladders, fewer along three."""
        ladders = {s: (keep[s],) if keep and s in keep else v for s, v in self.ladders.items()}
        for ranks in _sparse_grid(tuple(map(len, ladders.values())), count):
            yield {s: values[k] for (s, values), k in zip(ladders.items(), ranks, strict=True)}

    def survey(self, count: int, rng: np.random.Generator | None) -> Iterator[Point]:
        """About `count` choices. With a generator, a fifth of them are taken at random."""
        count = max(min(count, _FEW), count // _COSTLY) if self.challenge.is_costly else count
        is_covered = math.prod(map(len, self.ladders.values())) <= count
        extra = 0 if rng is None or is_covered else count // 5
        yield from self.choices(count - extra)
        if rng is not None:
            for _ in range(extra):
                yield {s: values[rng.integers(len(values))] for s, values in self.ladders.items()}


@lru_cache(maxsize=256)
def parameter_ladders(
    statement: Statement, fixed: tuple[tuple[Symbol, Expr], ...]
) -> dict[Symbol, Ladder]:
    """If the ordinary values break a condition, the ladders start at a point that meets all."""
    values = dict(fixed)
    ladders = {
        symbol: tuple(
            dict.fromkeys((*usual_values(statement, symbol), *_near(statement, symbol, values)))
        )
        for symbol in parameters_of(statement)
        if symbol not in values
    }
    known = ladders.keys() | values.keys()
    conditions = [c for c in statement.conditions if c.free_symbols <= known]
    ordinary = values | {symbol: rungs[0] for symbol, rungs in ladders.items()}
    unmet = [c for c in conditions if not Check.of(c).holds(ordinary)]
    if not unmet:
        return ladders
    domain = Domain(tuple(substitute(c, values) for c in conditions), statement.counts)
    anchor = find_point(domain, tuple(ladders)) or {}
    for symbol in anchor.keys() & set().union(*(c.free_symbols for c in unmet)):
        near = (build(sympy.Mul, anchor[symbol], sympy.S(factor)) for factor in (1, 2, 10))
        ladders[symbol] = tuple(dict.fromkeys((*near, *ladders[symbol])))
    return ladders


def _near(statement: Statement, symbol: Symbol, fixed: Point) -> Iterator[Expr]:
    """Values about a fixed one that a condition compares with: bounds are tightest at the edge."""
    for condition in (c for c in statement.conditions if c.has(symbol)):
        for other in in_order(condition.free_symbols & fixed.keys()):
            near = (fixed[other] * factor for factor in _NEAR if fixed[other].is_Rational)
            yield from (value.floor() if symbol in statement.counts else value for value in near)


@lru_cache(maxsize=256)
def _sparse_grid(lengths: tuple[int, ...], count: int) -> list[tuple[int, ...]]:
    """Tuples of ranks, in order of the product of one more than each."""
    start = (0,) * len(lengths)
    waiting, seen = [(1, start)], {start}
    grid: list[tuple[int, ...]] = []
    while waiting and len(grid) < count:
        _, ranks = heapq.heappop(waiting)
        grid.append(ranks)
        for axis, rank in enumerate(ranks):
            step = (*ranks[:axis], rank + 1, *ranks[axis + 1 :])
            if rank + 1 < lengths[axis] and step not in seen:
                seen.add(step)
                heapq.heappush(waiting, (math.prod(k + 1 for k in step), step))
    return grid


def in_turns(streams: Sequence[Iterable[Point]]) -> Iterator[tuple[int, Point]]:
    """A little of each stream at a time, so that a counterexample in any world comes early."""
    active = dict(enumerate(map(iter, streams)))
    while active:
        for index, stream in list(active.items()):
            turn = list(islice(stream, 8))
            yield from ((index, choice) for choice in turn)
            if not turn:
                del active[index]


def shrunk(space: Space, choice: Point, scenario: Scenario, steps: int) -> Scenario:
    """A counterexample with a smaller sample, and then with more ordinary values."""
    tried = set()
    while steps > 0:
        for simpler in _simpler(space, choice):
            if (key := tuple(simpler.values())) in tried:
                continue
            tried.add(key)
            steps -= 1
            found = space.scenario(simpler)
            if found is not None and found.is_counterexample:
                choice, scenario = simpler, found
                break
            if steps == 0:
                break
        else:
            break
    return scenario


def _simpler(space: Space, choice: Point) -> list[Point]:
    """One value changed; then the sample made smaller and another value changed to suit it."""
    size = space.challenge.statement.size
    options: dict[Symbol, Sequence[Expr]] = dict(space.ladders)
    if size in choice:
        m = int(choice[size])
        smaller = {1, 2, 3, 4, 5, 10, m // 10, m // 2, m * 3 // 4, m * 9 // 10, m - 1}
        options[size] = [sympy.Integer(k) for k in sorted(smaller) if 0 < k < m]

    def cost(point: Mapping[Symbol, Expr]) -> tuple[Expr, int]:
        others = (space.ladders[s].index(value) for s, value in point.items() if s != size)
        return point.get(size, 0), sum(others)

    singles = [{**choice, s: value} for s, values in options.items() for value in values]
    doubles = [
        {**choice, first: one, second: other}
        for first, second in combinations(options, 2)
        if size in (first, second)
        for one in options[first][: 11 if first == size else 6]
        for other in options[second][: 11 if second == size else 6]
    ]
    groups = (
        sorted((p for p in each if cost(p) < cost(choice)), key=cost) for each in (singles, doubles)
    )
    return [point for group in groups for point in group]
