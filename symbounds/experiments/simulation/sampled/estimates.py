"""Estimates with intervals. Each interval misses with probability at most its `miss`."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from symbounds.experiments.validation import Floats

# Far more than NumPy's pairwise sums, or a few operations after them, can lose.
SLOP = 1e-11


class Bracket(NamedTuple):
    """A number that lies from `lower` to `upper`. `value` is a guess, for display only."""

    lower: float
    value: float
    upper: float

    @classmethod
    def at(cls, value: float) -> "Bracket":
        return cls(value, value, value)

    def widened(self, radius: float) -> "Bracket":
        return Bracket(self.lower - radius, self.value, self.upper + radius)

    def rounded(self) -> "Bracket":
        """With room for the rounding of its ends."""
        lower, value, upper = self
        return Bracket(lower - SLOP * abs(lower), value, upper + SLOP * abs(upper))

    def __str__(self) -> str:
        return f"{self.value:.4g} in [{self.lower:.4g}, {self.upper:.4g}]"


def average(values: Floats) -> Bracket:
    """The mean of these very numbers."""
    return Bracket.at(float(values.mean())).widened(SLOP * float(np.abs(values).mean()))


def subgaussian_radius(proxy: float, miss: float) -> float:
    """How far a sub-Gaussian variable of this variance proxy strays from its mean, either way."""
    return math.sqrt(2 * proxy * math.log(2 / miss)) * (1 + SLOP)


def bounded_mean(seen: Bracket, size: int, low: float, high: float, miss: float) -> Bracket:
    """The mean of a variable in a range, from that of its draws, by Chernoff's bound."""
    if not 0 < (width := high - low) < math.inf:
        return Bracket(low, seen.value, high).rounded()
    budget = math.log(2 / miss) / size
    lower = high - width * _largest_mean((high - seen.lower) / width, budget)
    upper = low + width * _largest_mean((seen.upper - low) / width, budget)
    return Bracket(lower, seen.value, upper).widened(SLOP * (abs(low) + abs(high)))


@lru_cache(maxsize=2**16)
def _largest_mean(seen: float, budget: float) -> float:
    """No coin of a larger bias is within the budget of `seen` in relative entropy."""
    p = min(max(seen, 0.0), 1.0)
    below, above = p, 1.0
    while above - below > 1e-9:
        q = (below + above) / 2
        heads = p * math.log(p / q) if p else 0.0
        is_beyond = heads + (1 - p) * math.log((1 - p) / (1 - q)) > budget + 1e-13
        below, above = (below, q) if is_beyond else (q, above)
    return above


def least_mean(values: Floats, cap: float, miss: float) -> float:
    """A floor for the mean of a variable that is not negative. A cap only lowers that mean."""
    return bounded_mean(average(np.minimum(values, cap)), len(values), 0, cap, miss).lower


def mean_of_variance(values: Floats, variance: float, miss: float) -> Bracket:
    """Catoni's interval, which needs only a bound on the variance.

    With psi(x) = sign(x) log(1 + |x| + x^2/2), exp(psi(t (X - mean))) has a mean of at most
    exp(t^2 variance/2). So the sum of psi is small at the true mean, and falls as the mean rises.
    """
    centre, level = average(values), math.log(2 / miss)
    if variance <= 0:
        return centre
    t = math.sqrt(2 * level / (len(values) * variance))

    def end(side: int) -> float:
        radius = 1.05 * t * variance + SLOP * abs(centre.value)
        for _ in range(60):
            x = side * t * (centre.value + side * radius - values)
            terms = np.log1p(np.abs(x) + x * x / 2)
            if np.copysign(terms, x).sum() > 2 * level + 1e-9 * (terms.sum() + level):
                return centre.value + side * radius
            radius *= 1.3
        return side * math.inf

    return Bracket(end(-1), centre.value, end(1))
