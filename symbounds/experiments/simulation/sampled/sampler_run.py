"""Run the trials, examine the hypotheses, and give a verdict.

Half of the false-alarm rate goes to the intervals, which then all hold at once. Where they do, a
trial that counts as broken is broken, so their number is at most a binomial one. The other half
goes to the test of that number.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from gmpy2 import mpq

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.core.arguments import several
from symbounds.core.errors import InputError, LimitError
from symbounds.core.symbols import in_order
from symbounds.experiments.simulation.accounts import decimal, outward
from symbounds.experiments.simulation.challenges import TAILS
from symbounds.experiments.simulation.questions import UntestedError
from symbounds.experiments.simulation.sampled import hypothesis_checks, independence
from symbounds.experiments.simulation.sampled.assertions import Assertion, Judge, Tally
from symbounds.experiments.simulation.sampled.families import zero_one
from symbounds.experiments.simulation.sampled.hypothesis_checks import Examination
from symbounds.experiments.simulation.sampled.measuring import Instruments, Observed, Trial
from symbounds.experiments.simulation.sampled.member_estimates import MOST_MEMBERS
from symbounds.experiments.simulation.sampled.sampler_outcome import SampledSimulation
from symbounds.experiments.simulation.sampled.sampler_setup import SamplerSetup, setting_of
from symbounds.experiments.simulation.simulation_results import FALSE_ALARM, Counterexample, Result
from symbounds.experiments.simulation.trials import clopper_pearson
from symbounds.experiments.workers import Progress
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.spoken import spoken
from symbounds.statements.concepts import ALL, Assumption, Hypothesis, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

NAME = "your sampler"
MOST_TRIALS = 10**6
MOST_POINTS = 10**10

_HALF = float(FALSE_ALARM) / 2 * (1 - 1e-9)
_TRIALS, _CLASS_TRIALS, _COSTLY_TRIALS = 2000, 1000, 200
_MORE_SIGNS = 200


def simulate_sampler(
    theorem: Statement,
    draw: Callable[..., Any],
    classes: object,
    values: Mapping[str, object],
    *,
    claim: object,
    drop: Iterable[object],
    trials: int | None,
    seed: int,
    executor: Executor | None,
    progress: Progress | None,
) -> SampledSimulation:
    drop = several(drop)
    setting = setting_of(theorem, draw, classes, values, claim, drop, seed)
    count = trials or _usual_trials(setting)
    if count > MOST_TRIALS or count * setting.size > MOST_POINTS:
        raise LimitError(f"a sampler gets {MOST_TRIALS:,} trials and {MOST_POINTS:,} draws at most")
    independence.require_random(setting, seed)
    # No quantity or hypothesis takes more intervals than this, over the whole run.
    intervals = (len(setting.meanings) + len(theorem.hypotheses)) * 2 * MOST_MEMBERS * (count + 4)
    instruments = Instruments(setting, seed, _HALF / intervals)
    _require_measured(instruments)
    done, seen = instruments.run(count, executor, progress)
    return _Run(theorem, bool(drop), instruments, done, seen).simulation()


def _usual_trials(setting: SamplerSetup) -> int:
    if any(family.is_costly or family.is_searched for family in setting.families.values()):
        return _COSTLY_TRIALS
    return _CLASS_TRIALS if setting.families else _TRIALS


def _require_measured(instruments: Instruments) -> None:
    setting = instruments.setting
    assertion = Assertion.of(setting.statement)
    if missing := in_order(assertion.symbols - instruments.known - setting.values.keys()):
        names = " and ".join(map(str, missing))
        about = (setting.meanings[symbol].families for symbol in missing)
        needs_class = not setting.families and any(f and f[0][0] in "FGH" for f in about)
        raise UntestedError(
            f"nothing here measures {names}; give {'a class as hypotheses=, or ' * needs_class}"
            f"{missing[0]}= a function of the sample, or its value if that is fixed"
        )
    if functions := in_order(assertion.chance.free_symbols & setting.statistics.keys()):
        raise InputError(f"a probability depends on {functions[0]}, so give it a number")


@dataclass(frozen=True)
class _Run:
    """`theorem` is the statement as it was derived, before any claim."""

    theorem: Statement
    has_dropped: bool
    instruments: Instruments
    trials: list[Trial]
    seen: Observed

    def simulation(self) -> SampledSimulation:
        setting, tally = self.instruments.setting, self._tally(self._assertion(self._statement))
        findings = dict(self._findings())
        if not tally.sides and not tally.undecided and not tally.broken:
            findings["some member is one that the statement speaks of"] = None, "none was found"
        is_refuted = tally.is_refuted(_HALF)
        if (
            is_refuted
            and all(met is not False for met, _ in findings.values())
            and self._is_unfit()
        ):
            evidence = f"{self.theorem.name} follows from them, and fails on these draws"
            findings["one of the hypotheses that were not checked"] = False, evidence

        def listed(status: bool | None) -> tuple[str, ...]:
            found = ((words, why) for words, (met, why) in findings.items() if met is status)
            return tuple(f"{words} ({why})" if why else words for words, why in found)

        result = self._result(tally)
        is_refuted = is_refuted and not listed(False)
        return SampledSimulation(
            name=self.theorem.name,
            counterexample=self._counterexample(tally, result) if is_refuted else None,
            experiments=(result,),
            searched=1,
            seed=self.instruments.seed,
            false_alarm=FALSE_ALARM,
            notes=setting.notes,
            checked=listed(True),
            violated=listed(False),
            unchecked=(*listed(None), *self.instruments.presumed),
            estimates={s.name: span for s, span in self.instruments.constants.items()},
            undecided=tally.undecided,
            slacks=tuple(right - left for left, right in tally.sides.values()),
        )

    @property
    def _statement(self) -> Statement:
        return self.instruments.setting.statement

    def _is_known(self, assertion: Assertion) -> bool:
        return assertion.symbols <= {*self.instruments.known, *self.instruments.setting.values}

    @cached_property
    def _assumed(self) -> dict[Use[Hypothesis], Assertion]:
        setting = self.instruments.setting
        found = {use: Assertion.assumed(use, setting) for use in self.theorem.hypotheses}
        return {use: assertion for use, assertion in found.items() if assertion}

    @cached_property
    def _choices(self) -> dict[Use[Hypothesis], Assertion]:
        """The assumptions that say which members are meant. They select, and are never violated."""
        return {
            use: assertion
            for use, assertion in self._assumed.items()
            if isinstance(use.concept, Assumption)
            and use.concept.is_about_choice
            and self._is_known(assertion)
        }

    def _assertion(self, statement: Statement) -> Assertion:
        return Assertion.of(statement, [each.relation for each in self._choices.values()])

    def _tally(self, assertion: Assertion) -> Tally:
        setting, instruments = self.instruments.setting, self.instruments
        judge = Judge(assertion, setting.values, {**instruments.constants, **setting.stated})
        tally = judge.tally(self.trials)
        if assertion.chance != 0 or tally.broken or not (tally.undecided and tally.sides):
            return tally
        # One sample refutes a sure statement, so the nearest deserves a closer look.
        index = max(tally.sides, key=lambda k: tally.sides[k][0] - tally.sides[k][1])
        closer = instruments.again(index, _MORE_SIGNS, self.seen)
        if closer is None or not (last := judge.tally([closer])).broken:
            return tally
        return replace(tally, broken=1, undecided=tally.undecided - 1, example=last.example)

    def _is_unfit(self) -> bool:
        """Whether what was derived fails too, which only a false hypothesis can explain."""
        derived = self._assertion(self.theorem)
        if self.has_dropped or derived in self._assumed.values() or not self._is_known(derived):
            return False
        return self._tally(derived).is_refuted(_HALF)

    # Hypotheses

    def _findings(self) -> Iterator[tuple[str, Examination]]:
        instruments, statement = self.instruments, self._statement
        setting, spelling = instruments.setting, Spelling(self.theorem)
        for use in self.theorem.hypotheses:
            # An assumption by itself is the very thing that is tested.
            if self._assumed.get(use) != Assertion.of(self.theorem):
                yield spoken(spelling.text(use)), self._finding(use)
        for family in setting.families.values():
            sample = instruments.members.pilot if instruments.members else setting.first
            yield from hypothesis_checks.of_own_class(family, sample)
        has_errors = any(family.loss is zero_one for family in setting.families.values())
        if has_errors and all(use.concept != h.LABELS for use in statement.hypotheses):
            yield spoken(h.LABELS.latex), hypothesis_checks.labels(self.seen)
        if statement.members and statement.members.concept != ALL and not instruments.members:
            yield f"your functions are about {spoken(spelling.text(statement.members))}", (None, "")
        for symbol, stated in setting.stated.items():
            words, estimate = f"{symbol} is {stated.value:g}", instruments.constants.get(symbol)
            if estimate is None:
                yield words, (None, "as you gave it")
            else:
                is_near = estimate.lower <= stated.upper and stated.lower <= estimate.upper
                yield words, (None if is_near else False, f"the draws give {estimate}")

    def _finding(self, use: Use[Hypothesis]) -> Examination:
        if use in self._choices:
            return True, "only where it holds was the bound tested"
        if (assertion := self._assumed.get(use)) is None:
            return hypothesis_checks.examined(use, self.instruments, self.seen)
        statistics = self.instruments.setting.statistics
        if not self._is_known(assertion) or assertion.chance.has(*statistics):
            return None, "nothing here measures all its quantities"
        tally, miss = self._tally(assertion), self.instruments.miss
        evidence = f"it failed in {tally.broken:,} of {tally.trials:,} trials"
        evidence += f", and {tally.undecided:,} were undecided" * bool(tally.undecided)
        if tally.is_refuted(miss):
            return False, evidence
        return tally.is_confirmed(miss) or None, evidence

    # The account

    def _result(self, tally: Tally) -> Result:
        setting, form = self.instruments.setting, self._statement.form
        sides = [math.fsum(side) / len(side) for side in zip(*tally.sides.values(), strict=True)]
        if form in TAILS:
            sides = [tally.broken / tally.trials, float(tally.allowed.upper)]
        slack = decimal(sides[1] - sides[0]) if sides else None
        if form is Form.COMPLEMENT:
            sides = [1 - side for side in sides]
        about = "".join(f" and {family}" for family in setting.families.values())
        return Result(
            experiment=NAME,
            story=NAME + about,
            values={symbol.name: setting.values[symbol] for symbol in in_order(setting.values)},
            quantity=decimal(sides[0]) if sides else None,
            bound=decimal(sides[1]) if sides else None,
            slack=slack,
            chance=None,
            allowed=decimal(tally.allowed.upper),
            trials=tally.trials,
            failures=tally.broken,
            interval=outward(clopper_pearson(tally.broken, tally.trials, mpq(1, 40))),
        )

    def _counterexample(self, tally: Tally, result: Result) -> Counterexample:
        least = max(decimal(tally.least(_HALF), "D", 4), Decimal(0))
        odds, allowed = f"probability at least {least:g}", f"{result.allowed:.4g}"
        finding = f"it fails with {odds}, where {allowed} is allowed"
        if self._statement.form in TAILS:
            finding = f"the tail has {odds}, above the claimed {allowed}"
        elif tally.allowed.upper == 0 and tally.example:
            left, right = tally.example
            finding = f"on one sample the left side is {left:.6g} and the right side {right:.6g}"
        return Counterexample(
            experiment=NAME,
            story=result.story,
            values=result.values,
            chance=least,
            allowed=result.allowed,
            evidence="sampled",
            finding=finding,
        )
