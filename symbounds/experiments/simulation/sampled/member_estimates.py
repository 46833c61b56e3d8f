"""The few members of a class that a trial looks at, and their risks.

A pilot sample helps to choose them, and a holdout that had no part in the choice measures them.
Any member that breaks a statement shows that it is broken, so a poor choice costs only power.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sympy import Symbol

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors
from symbounds.catalog.vocabulary import quantities as q
from symbounds.experiments import classes
from symbounds.experiments.classes.base import Function
from symbounds.experiments.simulation.sampled.drawing import Sample, blaming, column
from symbounds.experiments.simulation.sampled.estimates import SLOP, Bracket, average, bounded_mean
from symbounds.experiments.simulation.sampled.families import SampledFamily, zero_one
from symbounds.experiments.simulation.sampled.sampler_setup import HOLDOUT, PILOT, SamplerSetup
from symbounds.experiments.validation import Floats
from symbounds.experiments.workers import generator
from symbounds.statements.concepts import ALL, Quantity, Use

MOST_MEMBERS = 8
PILOT_SIZE = 2000
SELECTIONS = (ALL, h.CONSISTENT, predictors.FITTING, h.MINIMISERS, h.LOSS_MINIMISERS)

_OF_MARGINS: dict[Quantity, Callable[..., Floats]] = {
    q.EMP_ERROR: lambda margins: margins <= 0,
    q.RAMP_LOSS: lambda margins, rho: np.clip(1 - margins / rho, 0, 1),
    q.MARGIN_ERROR: lambda margins, rho: margins < rho,
    q.WEAK_MARGIN_ERROR: lambda margins, rho: margins <= rho,
}
_EXCESSES = (q.EXCESS_ERROR, q.EXCESS_RISK)
_OF_VALUES = (q.EXPECTATION, q.AVERAGE, q.EXCESS_RISK)
OF_MEMBERS = (*_OF_MARGINS, *_OF_VALUES, q.ERROR, q.EXCESS_ERROR)

_HOLDOUT = 50_000
_COSTLY_HOLDOUT = 5000
_MOST_VALUES = 2 * 10**7
_EXACT_FITS = (classes.Thresholds, classes.Intervals, classes.Stumps)

Member = int | Function
"""A column of a finite class, or a function."""


@dataclass
class Extremes:
    """The least and the largest value that members gave, and an output that is not a sign."""

    low: float = math.inf
    high: float = -math.inf
    unsigned: float | None = None

    def see_values(self, values: Floats) -> None:
        self.low, self.high = min(self.low, values.min()), max(self.high, values.max())

    def see_outputs(self, outputs: Floats) -> None:
        if self.unsigned is None and (others := outputs[np.abs(outputs) != 1]).size:
            self.unsigned = float(others[0])

    def join(self, other: "Extremes") -> None:
        self.low, self.high = min(self.low, other.low), max(self.high, other.high)
        self.unsigned = other.unsigned if self.unsigned is None else self.unsigned


class Members:
    def __init__(
        self, setting: SamplerSetup, wanted: Mapping[Symbol, Use[Quantity]], seed: int, miss: float
    ) -> None:
        selection = setting.statement.members
        assert selection is not None
        self.name, self._selection, self._miss = selection.families[0], selection.concept, miss
        self.family: SampledFamily = setting.families[self.name]
        self._wanted = {s: (use.concept, setting.numbers(use)) for s, use in wanted.items()}
        self._of_values = any(use.concept in _OF_VALUES for use in wanted.values())
        self._range = [0.0, 1.0]
        if self._of_values and self.family.loss is not zero_one:
            self._range = next(setting.assumed(self.name, h.IN_RANGE), [-math.inf, math.inf])
        usual = _COSTLY_HOLDOUT if self.family.is_costly else _HOLDOUT
        most = _MOST_VALUES // max(self.family.count or 1, self.family.columns)
        size = setting.option("holdout", max(min(usual, most), PILOT_SIZE))
        self.pilot = setting.sampler(generator(seed, PILOT), PILOT_SIZE)
        self.holdout = setting.sampler(generator(seed, HOLDOUT), size)

    def readings(self, sample: Sample, seen: Extremes) -> list[dict[Symbol, Bracket]]:
        """The quantities of each chosen member that the statement surely speaks of."""
        table = None if self.family.count is None else self.family.outputs(sample)
        chosen = self._fitted(sample) if table is None else self._listed(sample, table)
        found = []
        for member, is_least in chosen:
            if table is not None and isinstance(member, int):
                outputs = table[:, member]
            else:
                outputs = self._outputs(member, sample, seen)
            loss = self._loss(outputs, sample, seen)
            is_perfect = loss.upper == loss.lower == 0
            if self._selection in (h.MINIMISERS, h.LOSS_MINIMISERS):
                is_meant = is_least or (is_perfect and self._range[0] == 0)
            else:
                is_meant = self._selection == ALL or is_perfect
            if is_meant:
                found.append(dict(self._quantities(member, outputs, sample, seen)))
        return found

    def _quantities(
        self, member: Member, outputs: Floats, sample: Sample, seen: Extremes
    ) -> Iterator[tuple[Symbol, Bracket]]:
        for symbol, (concept, numbers) in self._wanted.items():
            if concept in _OF_MARGINS:
                yield symbol, self._share(concept, outputs, sample, *numbers)
            elif concept == q.AVERAGE:
                yield symbol, self._loss(outputs, sample, seen)
            elif concept in _EXCESSES:
                # The best risk is at most that of any one member, and at least the least loss.
                risk, rival = self._risk(member, seen), self._rival
                lower, upper = max(risk.lower - rival.upper, 0), risk.upper - self._range[0]
                yield symbol, Bracket(lower, max(risk.value - rival.value, 0), upper).rounded()
            else:
                yield symbol, self._risk(member, seen)

    # Choosing

    def _fitted(self, sample: Sample) -> list[tuple[Member, bool]]:
        """Each member, and whether it is known to have the least loss on the sample."""
        functions, own = self.family.functions, self._towards(sample)
        is_plain = not self._of_values or self.family.loss is zero_one
        if self.family.is_costly:
            is_exact = is_plain and isinstance(functions, classes.Custom) and functions.exact
            return [(self._fit(own, sample.points), is_exact and self._selection == h.MINIMISERS)]
        points, others = np.vstack([sample.points, self.pilot.points]), self._towards(self.pilot)
        if self._selection != ALL:
            # One point of the sample outweighs the whole pilot, which only breaks ties.
            weights = np.concatenate([own * (2 * len(others) + 1), -others])
            return [(self._fit(weights, points), is_plain and isinstance(functions, _EXACT_FITS))]
        gap = np.concatenate([own * len(others), -others * len(own)])
        fits = (self._fit(gap, points), self._fit(-gap, points), self._fit(own, sample.points))
        return [(member, False) for member in fits]

    def _listed(self, sample: Sample, table: Floats) -> list[tuple[Member, bool]]:
        losses, risks = self._losses(sample, table).sum(axis=0), self._pilot_risks
        gaps, is_least = risks - losses / len(table), losses == losses.min()
        worst_of_best = np.where(is_least, risks, -np.inf).argmax()
        chosen = [worst_of_best, gaps.argmax(), gaps.argmin()]
        every = range(len(risks)) if len(risks) <= MOST_MEMBERS else dict.fromkeys(map(int, chosen))
        return [(index, bool(is_least[index])) for index in every]

    def _towards(self, sample: Sample) -> Floats:
        """The direction in which an output lowers the loss."""
        is_own_loss = self._of_values and self.family.loss is None
        return -np.ones(len(sample.points)) if is_own_loss else sample.labels

    def _fit(self, weights: Floats, points: Floats) -> Function:
        with blaming("the class's maximiser"):
            return self.family.functions.fit(weights, points.copy())

    def _losses(self, sample: Sample, table: Floats) -> Floats:
        if self._of_values and self.family.loss is not zero_one:
            return np.column_stack([self.family.of(each, sample) for each in table.T])
        return zero_one(table, sample.labels[:, None])

    @cached_property
    def _pilot_risks(self) -> Floats:
        return np.asarray(self._losses(self.pilot, self.family.outputs(self.pilot)).mean(axis=0))

    @cached_property
    def _rival(self) -> Bracket:
        """The risk of a member that does well on the pilot."""
        if self.family.count is not None:
            return self._listed_risks[self._pilot_risks.argmin()]
        return self._risk(self._fit(self._towards(self.pilot), self.pilot.points), Extremes())

    # Measuring

    def _outputs(self, member: Member, sample: Sample, seen: Extremes) -> Floats:
        assert not isinstance(member, int)
        if self.family.is_binary:
            return np.asarray(member(sample.points))
        with blaming("a function of the class"):
            found = member(sample.points.copy())
        outputs = column(found, len(sample.points), "a function's values")
        seen.see_outputs(outputs)
        return outputs

    def _loss(self, outputs: Floats, sample: Sample, seen: Extremes) -> Bracket:
        if not self._of_values or self.family.loss is zero_one:
            return self._share(q.EMP_ERROR, outputs, sample)
        seen.see_values(values := self.family.of(outputs, sample))
        return average(values)

    def _share(self, concept: Quantity, outputs: Floats, sample: Sample, *rho: float) -> Bracket:
        """Each of these losses falls with the margin, which is known only up to rounding."""
        margins, loss = outputs * sample.labels, _OF_MARGINS[concept]
        doubt = self._rounding + SLOP * sum(rho)
        if not doubt:
            return Bracket.at(np.count_nonzero(loss(margins)) / len(margins)).rounded()
        lower, upper = (float(loss(margins + shift, *rho).mean()) for shift in (doubt, -doubt))
        return Bracket(lower, upper, upper).rounded()

    @cached_property
    def _rounding(self) -> float:
        is_computed = isinstance(
            self.family.functions, classes.Linear | classes.L1 | classes.Kernel
        )
        return 1e-9 * self.family.functions.magnitude(self.holdout.points) if is_computed else 0.0

    def _risk(self, member: Member, seen: Extremes) -> Bracket:
        if isinstance(member, int):
            return self._listed_risks[member]
        return self._risk_of(self._outputs(member, self.holdout, seen), seen)

    def _risk_of(self, outputs: Floats, seen: Extremes) -> Bracket:
        low, high = self._range
        loss = self._loss(outputs, self.holdout, seen)
        return bounded_mean(loss, len(outputs), low, high, self._miss)

    @cached_property
    def _listed_risks(self) -> list[Bracket]:
        return [self._risk_of(each, Extremes()) for each in self.family.outputs(self.holdout).T]
