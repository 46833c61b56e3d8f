"""The empirical Rademacher complexity E sup (1/m) sum s_i h(x_i) of a class on given points."""

import math
from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np

from symbounds.experiments import validation
from symbounds.experiments.classes.base import HypothesisClass, require_class
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.classes.sign_vectors import random_signs
from symbounds.experiments.complexity.enumeration import mean_over_all_signs
from symbounds.experiments.complexity.estimate import Estimate, Measurement
from symbounds.experiments.oracles import mean_absolute_sum
from symbounds.experiments.workers import Progress, generator, run_tasks

MOST_DRAWS = 10**9

_BATCH = 1000
_SIGNS_IN_A_BATCH = 2**27


def empirical_rademacher(
    hypotheses: HypothesisClass,
    X: Any,
    *,
    draws: int | str = 2000,
    seed: int = 0,
    delta: Any = 0.05,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """The complexity of a class on the rows of `X`.

    With a number of draws, the interval holds with probability at least `1 - delta` over the
    signs. With `draws="all"` it always holds. Both allow for rounding.
    """
    is_listed = isinstance(draws, str) and draws == "all"
    count = None if is_listed else validation.whole(draws, "draws", least=1, most=MOST_DRAWS)
    seed, delta = validation.seed_of(seed), validation.chance(delta, "delta")
    restriction = require_class(hypotheses).on(validation.table(X))
    if count is None:
        mean, rounding = mean_over_all_signs(restriction, executor, progress)
        deviation = 0.0
    else:
        mean, deviation = _sampled(restriction, count, seed, executor, progress)
        rounding = restriction.rounding
    measurement = _measurement(restriction, mean, rounding, count)
    return Estimate.of(
        measurement,
        standard_error=deviation * restriction.scale / restriction.m,
        delta=0.0 if is_listed else delta,
        seed=None if is_listed else seed,
        hypotheses=hypotheses,
        notes=restriction.notes,
    )


def measured(restriction: Restriction, draws: int, seed: int) -> Measurement:
    """The mean over so many random signs, from which an interval follows at any level."""
    mean, _ = _sampled(restriction, draws, seed, None, None)
    return _measurement(restriction, mean, restriction.rounding, draws)


def _sampled(
    restriction: Restriction,
    draws: int,
    seed: int,
    executor: Executor | None,
    progress: Progress | None,
) -> tuple[float, float]:
    """The mean supremum and its standard error."""
    batch = max(1, min(_BATCH, _SIGNS_IN_A_BATCH // restriction.m))
    work = partial(_batch_moments, restriction, seed, batch, draws)
    moments = run_tasks(work, -(-draws // batch), executor=executor, progress=progress)
    mean = math.fsum(count * mean for count, mean, _ in moments) / draws
    squares = math.fsum(within + count * (part - mean) ** 2 for count, part, within in moments)
    return mean, math.sqrt(squares / (draws - 1) / draws) if draws > 1 else math.inf


def _batch_moments(
    restriction: Restriction, seed: int, batch: int, draws: int, task: int
) -> tuple[int, float, float]:
    count = min(batch, draws - task * batch)
    suprema = restriction.suprema(random_signs(generator(seed, task), count, restriction.m))
    mean = math.fsum(suprema.tolist()) / count
    return count, mean, float(np.square(suprema - mean).sum())


def _measurement(
    restriction: Restriction, mean: float, rounding: float, draws: int | None
) -> Measurement:
    m = restriction.m
    unit = restriction.scale / m
    # The supremum over the bias splits off, and its expectation is known.
    shift = restriction.bias * float(mean_absolute_sum(m) / m) if restriction.bias else 0.0

    def scaled(value: float) -> float:
        return value * unit if unit else 0.0

    return Measurement(
        m=m,
        draws=draws,
        mean=scaled(mean) + shift,
        rounding=scaled(rounding),
        spread=0.0 if draws is None else scaled(restriction.spread) / math.sqrt(draws),
        floor=scaled(restriction.floor) + shift,
        ceiling=scaled(restriction.ceiling) + shift,
        kind=restriction.kind,
    )
