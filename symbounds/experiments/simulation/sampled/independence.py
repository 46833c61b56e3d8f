"""A test for draws that depend on each other. It can find dependence, but never rule it out.

Take two samples. If the draws are independent, the odd rows of either are as near to the even rows
of the first as those of the other, so which of the two is nearer is a fair coin.
"""

from collections import Counter

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments.simulation.sampled.drawing import Sample
from symbounds.experiments.simulation.sampled.estimates import Bracket, bounded_mean
from symbounds.experiments.simulation.sampled.sampler_setup import FIRST, SamplerSetup
from symbounds.experiments.validation import Floats
from symbounds.experiments.workers import generator

Votes = Counter[tuple[str, bool]]
"""For each way to measure nearness, how often a sample's own rows were the nearer, and not."""

_REPEATS = 64


def votes(first: Sample, second: Sample) -> Votes:
    own, other = _features(first), _features(second)
    if len(own) < 2:
        return Counter()
    near, far = (own[:-1:2] - rows[1::2] for rows in (own, other))
    distances = {
        "rows": [np.abs(gaps).sum() for gaps in (near, far)],
        "means": [np.abs(gaps.sum(axis=0)).sum() for gaps in (near, far)],
    }
    return Counter((name, bool(a < b)) for name, (a, b) in distances.items() if a != b)


def _features(sample: Sample) -> Floats:
    """The products with a label show a rule for the labels that changes from call to call."""
    table = sample.table
    return np.hstack([table, table[:, :-1] * table[:, -1:]]) if len(sample.parts) > 1 else table


def is_dependent(found: Votes, miss: float) -> bool:
    for name in {name for name, _ in found}:
        total = found[name, True] + found[name, False]
        share = bounded_mean(Bracket.at(found[name, True] / total), total, 0, 1, miss)
        if not share.lower <= 0.5 <= share.upper:
            return True
    return False


def require_random(setting: SamplerSetup, seed: int) -> None:
    """Refuse a sampler that has a seed of its own. Chance repeats a varied sample at most half
    the time."""
    first = setting.first.table
    others = (setting.sampler(generator(seed, FIRST, k), setting.size) for k in range(_REPEATS))
    if (first != first[0]).any() and all(np.array_equal(first, each.table) for each in others):
        raise InputError("the sampler returns the same sample every time; draw from its rng")
