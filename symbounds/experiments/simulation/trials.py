"""Monte Carlo trials of a scenario, and the result that reports them."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

import gmpy2
from gmpy2 import mpq

from symbounds.core.symbols import delta, errors, m
from symbounds.experiments.simulation.accounts import counterexample, decimal, outward, setting
from symbounds.experiments.simulation.challenges import TAILS
from symbounds.experiments.simulation.scenarios import Scenario
from symbounds.experiments.simulation.simulation_results import Counterexample, Result
from symbounds.experiments.workers import Progress, generator, run_tasks
from symbounds.experiments.worlds.laws import (
    ALWAYS,
    DOWN,
    NEVER,
    UP,
    Chance,
    Outcome,
    OutcomeLaw,
)
from symbounds.intervals import compiled
from symbounds.intervals.functions import BinomialInverse
from symbounds.statements.shape import Form

_BATCH = 500
_MOST_OUTCOMES = 2000
_MOST_COSTLY_OUTCOMES = 40
_LEVEL = mpq(1, 20)
_UPPER_LIMIT = BinomialInverse(errors, m, delta)


def clopper_pearson(failures: int, trials: int, miss: mpq) -> Chance:
    """Each end is wrong with probability at most `miss`."""

    def upper(count: int) -> Any:
        return compiled(_UPPER_LIMIT).over({errors: count, m: trials, delta: miss}).upper

    return DOWN.sub(1, upper(trials - failures)), upper(failures)


@dataclass(frozen=True)
class Trials:
    """How often each outcome of a scenario was drawn."""

    scenario: Scenario
    outcomes: Counter[Outcome]

    @classmethod
    def run(
        cls,
        scenarios: Sequence[Scenario],
        trials: int,
        seed: int,
        executor: Executor | None,
        progress: Progress | None,
    ) -> list["Trials"]:
        batches = -(-trials // _BATCH)
        work = partial(_drawn, [scenario.law for scenario in scenarios], trials, seed)
        drawn = run_tasks(work, len(scenarios) * batches, executor=executor, progress=progress)
        counts: list[Counter[Outcome]] = [Counter() for _ in scenarios]
        for task, outcomes in enumerate(drawn):
            counts[task // batches].update(outcomes)
        return list(map(cls, scenarios, counts))

    @cached_property
    def failures(self) -> int:
        return sum(count for each, count in self.outcomes.items() if self.scenario.fails_on(each))

    def interval(self, miss: mpq) -> Chance:
        if self.scenario.law.top == 0:
            return self.scenario.chance or (NEVER[0], ALWAYS[1])
        return clopper_pearson(self.failures, self.outcomes.total(), miss)

    def result(self) -> Result:
        scenario, is_random = self.scenario, self.scenario.law.top > 0
        quantity, bound = self._sides()
        return Result(
            **setting(scenario),
            quantity=None if quantity is None else decimal(quantity),
            bound=None if bound is None else decimal(bound),
            slack=None
            if bound is None
            else _slack(quantity, bound, scenario.challenge.statement.form),
            chance=scenario.chance and outward(scenario.chance),
            allowed=decimal(scenario.allowed.upper),
            trials=self.outcomes.total() * is_random,
            failures=self.failures * is_random,
            interval=outward(self.interval(_LEVEL / 2)),
        )

    def counterexample(self, false_alarm: mpq) -> Counterexample | None:
        lower = self.interval(false_alarm)[0]
        if not lower > self.scenario.allowed.upper:
            return None
        return counterexample(self.scenario, (lower, ALWAYS[1]), "sampled")

    def _typical(self) -> Counter[Outcome]:
        """The outcomes or, where they are too many to evaluate, evenly spaced quantiles of them."""
        most = _MOST_COSTLY_OUTCOMES if self.scenario.challenge.is_costly else _MOST_OUTCOMES
        if len(self.outcomes) <= most:
            return self.outcomes
        stride = self.outcomes.total() // most
        return Counter(sorted(self.outcomes.elements())[stride // 2 :: stride])

    def _sides(self) -> tuple[Any, Any]:
        scenario, form = self.scenario, self.scenario.challenge.statement.form
        if form in TAILS:
            rate = DOWN.div(self.failures, self.outcomes.total())
            pair = scenario.chance[0] if scenario.chance else rate, scenario.allowed.upper
            return pair if form is Form.TAIL else (DOWN.sub(1, pair[0]), DOWN.sub(1, pair[1]))
        found = [(scenario.nearest_sides(each), n) for each, n in self._typical().items()]
        counted = [(sides, count) for sides, count in found if sides]
        if not counted:
            return None, None
        with gmpy2.context(precision=160):
            total = sum(count for _, count in counted)
            left, right = (sum(s[k].upper * count for s, count in counted) / total for k in (0, 1))
        return left, right


def _drawn(laws: Sequence[OutcomeLaw], trials: int, seed: int, task: int) -> Counter[Outcome]:
    index, batch = divmod(task, -(-trials // _BATCH))
    count = min(_BATCH, trials - batch * _BATCH)
    return Counter(laws[index].draw(generator(seed, index, batch), count))


def _slack(quantity: Any, bound: Any, form: Form) -> Decimal:
    """A difference that is lost in the rounding of the two sides is shown as none."""
    slack = UP.sub(quantity, bound) if form is Form.COMPLEMENT else UP.sub(bound, quantity)
    return decimal(slack if UP.mul(UP.abs(slack), 2**100) > UP.abs(bound) else 0)
