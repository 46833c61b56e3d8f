"""The trials: samples are drawn, and every quantity gets an interval on each."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from sympy import Symbol

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors, tail_terms
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.errors import InputError
from symbounds.core.symbols import sum_c2
from symbounds.experiments import classes
from symbounds.experiments.complexity.estimate import Measurement
from symbounds.experiments.complexity.rademacher import measured
from symbounds.experiments.simulation.sampled import (
    independence,
    member_estimates,
    sizes,
    variables,
)
from symbounds.experiments.simulation.sampled.drawing import Sample, blaming
from symbounds.experiments.simulation.sampled.estimates import Bracket, subgaussian_radius
from symbounds.experiments.simulation.sampled.member_estimates import Extremes, Members
from symbounds.experiments.simulation.sampled.sampler_setup import (
    PILOT,
    SIGNS,
    TRIALS,
    SamplerSetup,
)
from symbounds.experiments.workers import Progress, generator, run_tasks
from symbounds.statements.concepts import Quantity, Use

Measured = dict[Symbol, Bracket]

_BATCH = 100
_FEW_SIGNS, _MANY_SIGNS = 16, 256
_COMPLEXITIES = (q.RAD, q.LABELLED_RAD)
_ON_SAMPLE = (q.EMP_RAD, q.LABELLED_EMP_RAD)
_SUMS = {q.EXPECTED_SUM: q.SUM, q.EXPECTED_VALUE: q.VALUE, tail_terms.STATED_SUM: q.SUM}
# The variance proxy that each hypothesis gives, as a share of the sum of the squared widths.
_PROXIES = {h.TERMS_IN_RANGES: 0.25, h.BOUNDED_DIFFERENCES: 0.25, tail_terms.SUBGAUSSIAN_TERMS: 1.0}


@dataclass
class Observed:
    """The extremes of all that was drawn, which the hypotheses are checked against."""

    draws: int = 0
    points: Extremes = field(default_factory=Extremes)
    labels: Extremes = field(default_factory=Extremes)
    norm: float = 0.0
    members: defaultdict[str, Extremes] = field(default_factory=lambda: defaultdict(Extremes))
    votes: independence.Votes = field(default_factory=Counter)

    def see(self, sample: Sample, setting: SamplerSetup) -> None:
        self.draws += len(sample.points)
        self.points.see_values(sample.points)
        self.norm = max(self.norm, math.sqrt(np.square(sample.points).sum(axis=1).max()))
        if setting.families and len(sample.parts) == 2:
            self.labels.see_outputs(sample.labels)
        for name, family in setting.families.items():
            if family.count is not None:
                self.members[name].see_values(table := family.table(sample))
                self.members[name].see_outputs(table)

    def join(self, other: "Observed") -> None:
        self.draws, self.norm = self.draws + other.draws, max(self.norm, other.norm)
        self.points.join(other.points)
        self.labels.join(other.labels)
        self.votes.update(other.votes)
        for name, extremes in other.members.items():
            self.members[name].join(extremes)


@dataclass(frozen=True)
class Trial:
    """The quantities of one sample, and those of each member that was looked at."""

    reading: Measured
    members: list[Measured]
    complexities: dict[str, Measurement]
    magnitudes: dict[str, float]


class Instruments:
    """A way to measure each quantity that has one. Each interval misses with at most `miss`."""

    def __init__(self, setting: SamplerSetup, seed: int, miss: float) -> None:
        self.setting, self.seed, self.miss = setting, seed, miss
        self.variable = variables.HoldoutSummary(setting, seed, miss)
        self.constants: Measured = {}
        self.presumed: list[str] = []
        self._statistics: dict[Symbol, Callable[[Sample], Bracket]] = {**setting.statistics}
        self._complexities: dict[Symbol, str] = {}
        self._expected: dict[Symbol, str] = {}
        self._sums: dict[Symbol, tuple[Symbol, float]] = {}
        self._of_members: dict[Symbol, Use[Quantity]] = {}
        for symbol, use in setting.meanings.items():
            if symbol not in setting.statistics and use.families:
                self._plan(symbol, use)
        wanted = self._of_members
        self.members = Members(setting, wanted, seed, miss) if wanted else None
        is_searched = any(family.is_searched for family in setting.families.values())
        # Few signs will do for a mean over samples, since every trial brings its own.
        signs = _MANY_SIGNS if self._complexities and not is_searched else _FEW_SIGNS
        self.draws = setting.option("draws", signs)

    @property
    def known(self) -> set[Symbol]:
        direct = (self.constants, self._statistics, self._complexities, self._of_members)
        known = set().union(self.setting.stated, self._expected, *direct)
        return known | {symbol for symbol, (source, _) in self._sums.items() if source in known}

    def _plan(self, symbol: Symbol, use: Use[Quantity]) -> None:
        setting, concept, name = self.setting, use.concept, use.families[0]
        if name in setting.families:
            self._plan_for_class(symbol, use)
        elif concept in _SUMS:
            source = Use(_SUMS[concept], use.families)
            sources = (s for s, each in setting.meanings.items() if each == source)
            shares = (share for k, share in _PROXIES.items() for _ in setting.assumed(name, k))
            for other, share in zip(sources, shares, strict=False):
                self._sums[symbol] = other, share * float(setting.values.get(sum_c2, math.inf))
        elif name != self._only_variable:
            return
        elif concept in variables.STATISTICS:
            self._statistics[symbol] = partial(_of_numbers, concept, setting.numbers(use))
        elif concept == tail_terms.KOLMOGOROV_DISTANCE and len(self.variable.draws):
            self._statistics[symbol] = self._distance
        elif concept in variables.MEANS and (mean := self.variable.mean(name)):
            self.constants[symbol] = mean

    @property
    def _only_variable(self) -> str | None:
        """The draws stand for a variable only if the user measures none of it, and it is alone."""
        setting = self.setting
        kinds = (*variables.STATISTICS, tail_terms.KOLMOGOROV_DISTANCE)
        uses = {s: use for s, use in setting.meanings.items() if use.concept in kinds}
        names = {use.families[0] for use in uses.values()}
        return (
            names.pop() if len(names) == 1 and setting.statistics.keys().isdisjoint(uses) else None
        )

    def is_drawn(self, family: str) -> bool:
        """Whether the sampler's numbers are the draws of this variable."""
        return family == self._only_variable

    def _plan_for_class(self, symbol: Symbol, use: Use[Quantity]) -> None:
        setting, concept, name = self.setting, use.concept, use.families[0]
        family, selection = setting.families[name], setting.statement.members
        if (
            concept in member_estimates.OF_MEMBERS
            and selection
            and selection.concept in member_estimates.SELECTIONS
        ):
            if any(setting.meanings[each].concept.per_member for each in setting.statistics):
                raise InputError(f"your functions choose the member, so give one for {symbol} too")
            if selection.families[0] == name:
                self._of_members[symbol] = use
        elif concept in _COMPLEXITIES and family.has_complexity:
            self._expected[symbol] = name
        elif concept in _ON_SAMPLE and family.has_complexity:
            self._complexities[symbol] = name
        elif concept == q.TRACE and isinstance(family.functions, classes.Kernel):
            self._statistics[symbol] = partial(_trace, family.functions)
        elif concept in (q.GROWTH, predictors.DOUBLE_GROWTH) and not family.loss:
            size = setting.size * (1 if concept == q.GROWTH else 2)
            self.constants[symbol] = sizes.growth(family, size, setting.first)
        elif concept == q.VC_DIMENSION:
            self.constants[symbol] = sizes.dimension(family)

    def _distance(self, sample: Sample) -> Bracket:
        return self.variable.distance(sample.numbers)

    # Running

    def run(
        self, count: int, executor: Executor | None, progress: Progress | None
    ) -> tuple[list[Trial], Observed]:
        work, seen, trials = partial(self._batch, count), Observed(), []
        for batch, part in run_tasks(
            work, -(-count // _BATCH), executor=executor, progress=progress
        ):
            trials += batch
            seen.join(part)
        others = [self.members.pilot, self.members.holdout] if self.members else []
        for sample in (self.setting.first, *others, *filter(None, [self.variable.holdout])):
            seen.see(sample, self.setting)
        self.constants |= self._over_samples(trials)
        return trials, seen

    def _batch(self, count: int, task: int) -> tuple[list[Trial], Observed]:
        trials, seen, previous = [], Observed(), None
        for index in range(task * _BATCH, min(count, (task + 1) * _BATCH)):
            sample = self._sample(index)
            trials.append(self._trial(sample, index, self.draws, seen))
            if index % 2 and previous is not None:
                seen.votes.update(independence.votes(previous, sample))
            previous = sample
        return trials, seen

    def again(self, index: int, factor: int, seen: Observed) -> Trial | None:
        """A trial with many more signs, if it has a complexity that they would narrow."""
        if not self._complexities:
            return None
        return self._trial(self._sample(index), index, self.draws * factor, seen)

    def _sample(self, index: int) -> Sample:
        return self.setting.sampler(generator(self.seed, TRIALS, index), self.setting.size)

    def _trial(self, sample: Sample, index: int, draws: int, seen: Observed) -> Trial:
        families, complexities = self.setting.families, {}
        seen.see(sample, self.setting)
        for name in {*self._complexities.values(), *self._expected.values()}:
            seed = int(generator(self.seed, SIGNS, index, draws).integers(2**63))
            with blaming("the class's maximiser"):
                complexities[name] = measured(families[name].on(sample), draws, seed)
        reading = {symbol: measure(sample) for symbol, measure in self._statistics.items()}
        for symbol, name in self._complexities.items():
            reading[symbol] = sizes.on_sample(complexities[name], self.miss)
        chosen = self.members
        readings = chosen.readings(sample, seen.members[chosen.name]) if chosen else [{}]
        magnitudes = {name: families[name].magnitude(sample) for name in self._expected.values()}
        return Trial(reading, readings, complexities, magnitudes)

    def _over_samples(self, trials: Sequence[Trial]) -> Measured:
        found = dict(self._sums_over(trials))
        for symbol, name in self._expected.items():
            reach = sizes.known_reach(self.setting, name) or self._presumed_reach(name, trials)
            found[symbol] = sizes.expected([t.complexities[name] for t in trials], reach, self.miss)
        return found

    def _sums_over(self, trials: Sequence[Trial]) -> Iterator[tuple[Symbol, Bracket]]:
        for symbol, (source, proxy) in self._sums.items():
            if source in self._statistics:
                ends = zip(*(trial.reading[source] for trial in trials), strict=True)
                mean = Bracket(*(math.fsum(end) / len(trials) for end in ends)).rounded()
                yield symbol, mean.widened(subgaussian_radius(proxy / len(trials), self.miss))

    def _presumed_reach(self, name: str, trials: Sequence[Trial]) -> float:
        """No mean can be estimated without a range, so one is presumed, and said to be."""
        pilot = self.setting.sampler(generator(self.seed, PILOT), member_estimates.PILOT_SIZE)
        reach = 2 * self.setting.families[name].magnitude(pilot)
        if not max(trial.magnitudes[name] for trial in trials) <= reach < math.inf:
            return math.inf
        self.presumed.append(
            f"no function of {name} exceeds {reach:.4g} in size (the estimate of its complexity"
            " presumes this; none did on the trials)"
        )
        return reach


def _of_numbers(concept: Quantity, arguments: list[float], sample: Sample) -> Bracket:
    return variables.STATISTICS[concept](sample.numbers, *arguments)


def _trace(kernel: classes.Kernel, sample: Sample) -> Bracket:
    return Bracket.at(float(kernel.diagonal(sample.points).sum())).rounded()
