"""How large a class is: its expected complexity, its growth function and its VC dimension."""

import math
from collections.abc import Sequence
from contextlib import suppress

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.core.errors import InputError
from symbounds.experiments import classes
from symbounds.experiments.complexity.estimate import Measurement
from symbounds.experiments.simulation.sampled.drawing import Sample, blaming
from symbounds.experiments.simulation.sampled.estimates import Bracket, subgaussian_radius
from symbounds.experiments.simulation.sampled.families import SampledFamily, zero_one
from symbounds.experiments.simulation.sampled.sampler_setup import SamplerSetup

_LARGEST_COUNT = 10**300
_MOST_LISTED = 200


def on_sample(measurement: Measurement, miss: float) -> Bracket:
    lower = measurement.lower(miss / 2)
    upper = min(measurement.upper(miss / 2), measurement.ceiling)
    return Bracket(lower, min(max(measurement.mean, lower), upper), upper).rounded()


def known_reach(setting: SamplerSetup, name: str) -> float | None:
    """Half the width of a range that holds every value, if the class or a hypothesis has one."""
    family = setting.families[name]
    reaches = [0.5] * (family.loss is zero_one) + [1.0] * (family.is_binary and not family.loss)
    reaches += [1.0 for _ in setting.assumed(name, h.BINARY)]
    reaches += [(high - low) / 2 for low, high in setting.assumed(name, h.IN_RANGE)]
    reaches += [r * norm for r, norm, *_ in setting.assumed(name, h.LINEAR, h.L1_LINEAR)]
    reaches += [r * norm + bias for r, norm, bias in setting.assumed(name, h.AFFINE)]
    functions = family.functions
    is_flat = isinstance(functions, classes.Kernel) and functions.kernel == "rbf"
    if is_flat or isinstance(functions, classes.Custom):
        reaches.append(family.magnitude(setting.first))
    return min(filter(math.isfinite, reaches), default=None)


def expected(measurements: Sequence[Measurement], reach: float, miss: float) -> Bracket:
    """The complexity over samples, by McDiarmid's inequality for the signs and for the points."""
    count, first = len(measurements), measurements[0]

    def mean(name: str) -> float:
        return math.fsum(getattr(each, name) for each in measurements) / count

    pooled = Measurement(
        m=first.m,
        draws=first.draws,
        mean=mean("mean"),
        rounding=mean("rounding"),
        spread=math.hypot(*(each.spread for each in measurements)) / count,
        floor=mean("floor"),
        ceiling=mean("ceiling"),
        kind=first.kind,
    )
    radius = subgaussian_radius(reach**2 / (first.m * count), miss / 2)
    lower, value, upper = on_sample(pooled, miss / 2).widened(radius)
    return Bracket(max(lower, 0), value, upper)


def dimension(family: SampledFamily) -> Bracket:
    if family.dimension is not None:
        return Bracket.at(family.dimension)
    most = math.inf if family.count is None else family.count.bit_length() - 1
    return Bracket(0, most, most)


def growth(family: SampledFamily, size: int, sample: Sample) -> Bracket:
    """At least the labellings of one sample, and at most what Sauer's lemma allows."""
    most, d = family.count or math.inf, dimension(family).upper
    if math.isfinite(d):
        most = min(most, sum(math.comb(size, k) for k in range(int(d) + 1)))
    if isinstance(family.functions, classes.Stumps):
        most = min(most, 2 + 2 * family.columns * (size - 1))
    most = min(most, 2**size if size < 1000 else math.inf)
    least = 1
    with suppress(InputError), blaming("a function of the class"):
        least = len(family.functions.patterns(sample.points[: min(size, _MOST_LISTED)]))
    upper = float(most) if most < _LARGEST_COUNT else math.inf
    return Bracket(least, upper, upper).rounded()
