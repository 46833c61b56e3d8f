"""A statement, or one of its assumptions, judged on the intervals of each trial."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import gmpy2
import sympy
from gmpy2 import mpq
from sympy import Expr, Symbol

from symbounds.experiments.simulation.box_checks import Check
from symbounds.experiments.simulation.challenges import TAILS
from symbounds.experiments.simulation.sampled.measuring import Measured, Trial
from symbounds.experiments.simulation.sampled.sampler_setup import SamplerSetup, quantity_of
from symbounds.experiments.simulation.trials import clopper_pearson
from symbounds.intervals import Interval, UndefinedError, compiled, substitute
from symbounds.statements.concepts import Assumption, Hypothesis, Lemma, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement
from symbounds.terms.logic import EQUAL
from symbounds.terms.tree import AT_MOST, BELOW

_BREAKS = {AT_MOST.name: ">", BELOW.name: ">=", EQUAL.name: "!="}
_HOLDS = {">": "<=", ">=": "<", "!=": "=="}


@dataclass(frozen=True)
class Assertion:
    """`left sign right` happens, for a member that meets the guards, with at most this `chance`."""

    left: Expr
    sign: str
    right: Expr
    chance: Expr
    guards: tuple[Any, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, statement: Statement, guards: Sequence[Any] = ()) -> "Assertion":
        inside = (*(c for c in statement.conditions if c.has(*statement.meanings)), *guards)
        if statement.form in TAILS:
            chance = statement.bound if statement.form is Form.TAIL else 1 - statement.bound
            sign = ">" if statement.strict else ">="
            return cls(statement.left, sign, statement.threshold, chance, inside)
        sign = "!=" if statement.form is Form.EQUALITY else ">"
        return cls(statement.left, sign, statement.bound, statement.failure or sympy.S.Zero, inside)

    @classmethod
    def assumed(cls, use: Use[Hypothesis], setting: SamplerSetup) -> "Assertion | None":
        """What a user's lemma or assumption says. Any other hypothesis gives None."""
        if isinstance(use.concept, Lemma):
            left = next(s for s, each in setting.meanings.items() if each == quantity_of(use))
            return cls(left, ">", *(*use.arguments, sympy.S.Zero)[:2])
        if not isinstance(use.concept, Assumption):
            return None
        left, right, chance = (*use.arguments, sympy.S.Zero)[:3]
        sign = _BREAKS.get(use.concept.name.split(":")[-2])
        return None if sign is None else cls(left, sign, right, chance)

    @property
    def relation(self) -> Any:
        """What holds where it is not broken."""
        return sympy.Rel(self.left, self.right, _HOLDS[self.sign], evaluate=False)

    @property
    def symbols(self) -> set[Symbol]:
        return set(sympy.Tuple(self.left, self.right, self.chance, *self.guards).free_symbols)


@dataclass(frozen=True)
class Tally:
    """Of the trials, `broken` surely break an assertion, and `undecided` others may.

    `sides` has each trial's two sides, for its member with the least slack, as best guesses.
    """

    trials: int
    broken: int
    undecided: int
    allowed: Interval
    sides: Mapping[int, tuple[float, float]]
    example: tuple[float, float] | None

    def least(self, miss: float) -> Any:
        """A floor for the chance that it is broken."""
        return clopper_pearson(self.broken, self.trials, mpq(miss))[0]

    def is_refuted(self, miss: float) -> bool:
        if self.allowed.upper <= 0:
            return bool(self.broken or self.allowed.upper < 0)
        return bool(self.least(miss) > self.allowed.upper)

    def is_confirmed(self, miss: float) -> bool:
        doubtful = self.broken + self.undecided
        if self.allowed.upper == 0:
            return not doubtful
        return bool(clopper_pearson(doubtful, self.trials, mpq(miss))[1] <= self.allowed.lower)


@dataclass(frozen=True)
class Judge:
    """`constants` are the quantities that are the same in every trial."""

    assertion: Assertion
    values: Mapping[Symbol, Expr]
    constants: Measured

    def tally(self, trials: Sequence[Trial]) -> Tally:
        broken, undecided, sides, example = 0, 0, {}, None
        for index, trial in enumerate(trials):
            found = list(self._members(trial))
            truths = {truth for truth, _ in found}
            broken += True in truths
            undecided += True not in truths and None in truths
            if pairs := [pair for _, pair in found if pair]:
                sides[index] = max(pairs, key=lambda pair: pair[0] - pair[1])
            example = example or next((pair for truth, pair in found if truth), None)
        return Tally(len(trials), broken, undecided, self._allowed(), sides, example)

    def _members(self, trial: Trial) -> Iterator[tuple[bool | None, tuple[float, float] | None]]:
        for member in trial.members:
            reading = {**self.constants, **trial.reading, **member}
            box = _box(reading)
            guards = {guard.over(box) for guard in self._guards}
            if False not in guards:
                truth = self._broken.over(box)
                yield None if truth and None in guards else truth, self._guess(reading)

    def _guess(self, reading: Measured) -> tuple[float, float] | None:
        if not all(math.isfinite(reading[s].value) for side in self._sides for s in side.symbols):
            return None
        point = {s: gmpy2.mpfr(span.value) for s, span in reading.items()}
        try:
            left, right = (float(side.over(point).upper) for side in self._sides)
        except UndefinedError:
            return None
        return left, right

    def _allowed(self) -> Interval:
        try:
            return compiled(self._at(self.assertion.chance)).over(_box(self.constants))
        except UndefinedError:
            return Interval(gmpy2.mpfr(0), gmpy2.inf())

    def _at(self, expression: Any) -> Any:
        return substitute(expression, self.values)

    @cached_property
    def _sides(self) -> list[Any]:
        return [compiled(self._at(side)) for side in (self.assertion.left, self.assertion.right)]

    @cached_property
    def _broken(self) -> Check:
        return Check(self._at(self.assertion.left - self.assertion.right), self.assertion.sign)

    @cached_property
    def _guards(self) -> list[Check]:
        checks = map(Check.of, self.assertion.guards)
        return [Check(self._at(check.difference), check.sign) for check in checks]


def _box(reading: Measured) -> dict[Symbol, Interval]:
    return {s: Interval(gmpy2.mpfr(v.lower), gmpy2.mpfr(v.upper)) for s, v in reading.items()}
