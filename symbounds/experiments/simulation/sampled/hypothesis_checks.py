"""Whether the sampler and the class meet each hypothesis. One that has no test is not checked.

A hypothesis about every draw counts as checked if every draw of the run met it. The run is then
also a run on the law that is cut down to such draws, and that law meets the hypothesis.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors, tail_terms
from symbounds.experiments import classes
from symbounds.experiments.simulation.sampled import estimates, independence, sizes, variables
from symbounds.experiments.simulation.sampled.drawing import Sample
from symbounds.experiments.simulation.sampled.families import SampledFamily, zero_one
from symbounds.experiments.simulation.sampled.measuring import Instruments, Observed
from symbounds.experiments.validation import Floats
from symbounds.statements.concepts import Hypothesis, Use

Examination = tuple[bool | None, str]
"""True if a hypothesis is met, False if it is violated, or None; and the evidence."""

_NO_TEST: Examination = (None, "")
_ROUNDING = 1e-12
_SINGLE_ROUNDING = 1e-4
_CAP = 30
_MEASURABLE = (
    *(h.MEASURABLE, h.MEASURABLE_LOSSES, h.MEASURABLE_VARIABLE, h.MEASURABLE_ALGORITHM),
    *(h.JOINTLY_MEASURABLE, h.CONTINUOUS_PROBABILITY, tail_terms.REGULAR_DISTRIBUTION),
    *(predictors.MEASURABLE_OVERFITTING, predictors.MEASURABLE_MARGINS),
    predictors.MEASURABLE_CLASSES,
)


def examined(use: Use[Hypothesis], instruments: Instruments, seen: Observed) -> Examination:
    setting, concept = instruments.setting, use.concept
    if concept in _MEASURABLE:
        return True, "a sampler has finitely many outcomes"
    if concept in (h.IID, h.INDEPENDENT):
        if independence.is_dependent(seen.votes, instruments.miss):
            return False, "the draws of one call depend on each other"
        return None, "no dependence was seen"
    if concept == h.LABELS and setting.families and len(setting.first.parts) == 2:
        return labels(seen)
    name, numbers = next(iter(use.families), ""), setting.numbers(use)
    if any(map(math.isnan, numbers)):
        return _NO_TEST
    if name in setting.families and concept in _OF_CLASSES:
        return _OF_CLASSES[concept](_Class(name, setting.families[name], seen), *numbers)
    if not instruments.is_drawn(name):
        return _NO_TEST
    variable = _Variable(name, instruments, seen)
    if concept in _OF_VARIABLES:
        return _OF_VARIABLES[concept](variable, *numbers)
    if concept in variables.VARIANCES:
        return variable.variance(variables.VARIANCES[concept](*numbers))
    return _NO_TEST


def labels(seen: Observed) -> Examination:
    if (label := seen.labels.unsigned) is None:
        return True, f"on all {seen.draws:,} draws"
    return False, f"a label is {label:g}" + "; for labels 0 and 1, return 2*y - 1" * (label == 0)


def of_own_class(family: SampledFamily, sample: Sample) -> Iterator[tuple[str, Examination]]:
    """What no theorem states, since any class of functions meets it, but a user's code may not."""
    if isinstance(functions := family.functions, classes.Custom):
        yield "the maximiser picks from one fixed class", _NO_TEST
        if functions.exact:
            yield "the maximiser is exact", (None, "as you gave it")
    if family.count is not None:
        half = Sample(tuple(part[: len(part) // 2 + 1] for part in sample.parts))
        alone, among = family.outputs(half), family.outputs(sample)[: len(half.points)]
        if np.abs(alone - among).max() > _SINGLE_ROUNDING * np.abs(among).max():
            words = "each function of the class is a fixed function of one point"
            yield words, (False, "a value changed when other points were left out")


def _exceeds(value: float, limit: float) -> bool:
    return value > limit + _ROUNDING * abs(limit)


def _in_range(least: float, most: float, low: float, high: float) -> Examination:
    if _exceeds(most, high) or _exceeds(-least, -low):
        return False, f"a value is {most if _exceeds(most, high) else least:.13g}"
    return True, f"all that were seen lie from {least:.4g} to {most:.4g}"


@dataclass(frozen=True)
class _Variable:
    name: str
    instruments: Instruments
    seen: Observed

    def in_range(self, low: float, high: float) -> Examination:
        return _in_range(self.seen.points.low, self.seen.points.high, low, high)

    def near_mean(self, b: float, *, below: bool = True) -> Examination:
        if (mean := self.instruments.variable.mean(self.name)) is None:
            return _NO_TEST
        low, high = self.seen.points.low, self.seen.points.high
        gap = max(high - mean.upper, mean.lower - low if below else -math.inf)
        evidence = f"the draws run from {low:.4g} to {high:.4g}, and the mean is {mean}"
        return False if _exceeds(gap, b) else None, evidence

    def mean_equals(self, mu: float) -> Examination:
        if (mean := self.instruments.variable.mean(self.name)) is None:
            return _NO_TEST
        return None if mean.lower <= mu <= mean.upper else False, f"the mean is {mean}"

    def mean_at_most(self, mu: float) -> Examination:
        draws = self.instruments.variable.draws
        if (least := min(self.seen.points.low, draws.min())) < 0:
            return False, f"a value is {least:.4g}"
        return self._at_most("mean", draws, mu)

    def variance(self, variance: float) -> Examination:
        """Half the squared difference of two draws has the variance for its mean."""
        return self._at_most("variance", np.square(self._differences()) / 2, variance)

    def subgaussian(self, sigma: float) -> Examination:
        """The difference of two draws is centred, with twice the variance proxy."""
        gaps, miss = np.abs(self._differences()), self.instruments.miss
        for k in range(3, 13):
            if estimates.least_mean((gaps > k * sigma).astype(float), 1, miss) > 2 * math.exp(
                -k * k / 4
            ):
                return False, f"two draws are more than {k * sigma:.4g} apart too often"
        return self.variance(sigma**2)

    def gaussian_square(self) -> Examination:
        return self._at_most("mean square", np.square(self.instruments.variable.draws), 1)

    def _differences(self) -> Floats:
        draws = self.instruments.variable.draws
        return draws[:-1:2] - draws[1::2]

    def _at_most(self, what: str, values: Floats, limit: float) -> Examination:
        """Draws can show that a mean is too large, but a rare value can always make it so."""
        caps = [limit * _CAP**power or 1.0 for power in (0.5, 1, 2)]
        least = max(estimates.least_mean(values, cap, self.instruments.miss) for cap in caps)
        evidence = f"the {what} of the draws is {values.mean():.4g}"
        return False if _exceeds(least, limit) else None, evidence


@dataclass(frozen=True)
class _Class:
    name: str
    family: SampledFamily
    seen: Observed

    def binary(self) -> Examination:
        if self.family.loss is not None:
            return _NO_TEST
        if self.family.is_binary:
            return True, "by its definition"
        if isinstance(self.family.functions, classes.Linear | classes.L1 | classes.Kernel):
            return False, "its functions are scores, and not their signs"
        if (output := self.seen.members[self.name].unsigned) is not None:
            return False, f"a value is {output:.4g}"
        return _NO_TEST if self.family.count is None else (True, "on all draws")

    def in_range(self, low: float, high: float) -> Examination:
        family, seen = self.family, self.seen.members[self.name]
        if family.loss is zero_one or (family.is_binary and family.loss is None):
            return _in_range(0 if family.loss else -1, 1, low, high)
        met, evidence = _in_range(seen.low, seen.high, low, high)
        return _NO_TEST if met and family.count is None else (met, evidence)

    def bounded(self) -> Examination:
        functions = self.family.functions
        is_flat = isinstance(functions, classes.Kernel) and functions.kernel == "rbf"
        is_sure = self.family.loss is zero_one or self.family.is_binary or is_flat
        return (True, "by its definition") if is_sure else _NO_TEST

    def pointwise_bounded(self) -> Examination:
        is_ball = isinstance(self.family.functions, classes.Linear | classes.L1 | classes.Kernel)
        return (True, "by its definition") if is_ball or self.family.count else self.bounded()

    def finite(self, most: float) -> Examination:
        if (count := self.family.count) is not None:
            return count <= most, f"it lists {count} functions"
        return _NO_TEST if self.family.is_costly else (False, "it is infinite")

    def vc_at_most(self, most: float) -> Examination:
        lower, _, upper = sizes.dimension(self.family)
        if lower == upper:
            return upper <= most, f"it is {upper:g}"
        return (True, f"it is at most {upper:g}") if upper <= most else _NO_TEST

    def hyperplanes(self, n: float, *, bias: bool) -> Examination:
        is_same = self.family.functions == classes.HalfSpaces(bias=bias)
        return (
            is_same and self.family.columns == n,
            f"the points have {self.family.columns} columns",
        )

    def linear(self, r: float, norm: float, bias: float = 0) -> Examination:
        ball = self.family.functions
        is_linear = isinstance(ball, classes.Kernel) and ball.kernel == "linear"
        if not (is_linear or isinstance(ball, classes.Linear | classes.L1)):
            return (False, "its functions are signs") if self.family.is_binary else _NO_TEST
        return self._ball(norm, bias) or self._within(self.seen.norm, r)

    def l1_linear(self, r: float, norm: float, n: float) -> Examination:
        if not isinstance(self.family.functions, classes.L1):
            return _NO_TEST
        if self.family.columns > n:
            return False, f"the points have {self.family.columns} columns"
        largest = max(self.seen.points.high, -self.seen.points.low)
        return self._ball(norm, 0) or self._within(largest, r)

    def kernel(self, norm: float) -> Examination:
        if not isinstance(self.family.functions, classes.Kernel):
            return _NO_TEST
        return self._ball(norm, 0) or (True, "by its definition")

    def kernel_radius(self, r: float) -> Examination:
        if not isinstance(kernel := self.family.functions, classes.Kernel):
            return _NO_TEST
        return self._within(math.sqrt(kernel.diagonal(np.array([[self.seen.norm]]))[0]), r)

    def zero_one_losses(self) -> Examination:
        return (True, "by its definition") if self.family.loss is zero_one else _NO_TEST

    def _ball(self, norm: float, bias: float) -> Examination | None:
        """What is wrong with the size of the ball, if anything."""
        ball = self.family.functions
        assert isinstance(ball, classes.Linear | classes.L1 | classes.Kernel)
        if self.family.loss is not None:
            return _NO_TEST
        if _exceeds(ball.Lambda, norm) or _exceeds(ball.B, bias):
            return False, f"the class has Lambda = {ball.Lambda:g} and B = {ball.B:g}"
        return None

    def _within(self, largest: float, r: float) -> Examination:
        return not _exceeds(largest, r), f"the largest norm of a point was {largest:.13g}"


_OF_VARIABLES: dict[Hypothesis, Callable[..., Examination]] = {
    h.VARIABLE_IN_RANGE: _Variable.in_range,
    h.NEAR_MEAN: _Variable.near_mean,
    h.BOUNDED_ABOVE_MEAN: lambda variable, b: variable.near_mean(b, below=False),
    tail_terms.MEAN_EQUALS: _Variable.mean_equals,
    tail_terms.MEAN_AT_MOST: _Variable.mean_at_most,
    tail_terms.SUBGAUSSIAN: _Variable.subgaussian,
    tail_terms.GAUSSIAN_SQUARE: _Variable.gaussian_square,
}
_OF_CLASSES: dict[Hypothesis, Callable[..., Examination]] = {
    h.BINARY: _Class.binary,
    h.IN_RANGE: _Class.in_range,
    h.BOUNDED: _Class.bounded,
    h.POINTWISE_BOUNDED: _Class.pointwise_bounded,
    h.FINITE: _Class.finite,
    h.VC_AT_MOST: _Class.vc_at_most,
    h.HYPERPLANES: lambda family, n: family.hyperplanes(n, bias=True),
    h.HOMOGENEOUS_HYPERPLANES: lambda family, n: family.hyperplanes(n, bias=False),
    h.LINEAR: _Class.linear,
    h.AFFINE: _Class.linear,
    h.L1_LINEAR: _Class.l1_linear,
    h.KERNEL: _Class.kernel,
    h.KERNEL_RADIUS: _Class.kernel_radius,
    h.ZERO_ONE_LOSSES: _Class.zero_one_losses,
}
