"""The empirical complexity of a linear class, beside the NumPy that people write for it."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Row, best_time
from symbounds.experiments.classes import Linear
from symbounds.experiments.complexity.rademacher import empirical_rademacher

DRAWS = 2000
TARGETS = {(1000, 2): 5, (1000, 1000): 1.1, (100_000, 100): 3, (200, 20_000): 12}
MEMORY_LIMIT_MB = 100


def one_liner(X: np.ndarray) -> float:
    rng = np.random.default_rng(0)
    return np.linalg.norm(rng.choice([-1.0, 1.0], (DRAWS, len(X))) @ X, axis=1).mean() / len(X)


def batched_enumeration(X: np.ndarray, batch: int = 2**14) -> float:
    m, total = len(X), 0.0
    for start in range(0, 2**m, batch):
        bits = np.arange(start, start + batch)[:, None] >> np.arange(m) & 1
        total += np.linalg.norm((2.0 * bits - 1) @ X, axis=1).sum()
    return total / 2**m / m


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for (m, n), target in TARGETS.items():
        X = rng.standard_normal((m, n))
        ours, theirs = partial(empirical_rademacher, Linear(), X), partial(one_liner, X)
        work, repeats = f"Linear class, {DRAWS} draws, m = {m}, n = {n}", 2 if m > 1000 else 5
        times = [best_time(each, repeats=repeats) for each in (theirs, ours)]
        yield Row(work, "NumPy one-liner", *times, target=target)
        memory = MEMORY_LIMIT_MB, peak_megabytes(ours)
        yield Row(f"{work}: memory beyond the data", "our limit", *memory, target=1, unit="MB")
    X = rng.standard_normal((20, 10))
    yield Row(
        "Linear class, all 2^20 signs, n = 10",
        "batched NumPy",
        best_time(partial(batched_enumeration, X)),
        best_time(partial(empirical_rademacher, Linear(), X, draws="all"), repeats=9),
        target=25,
    )
