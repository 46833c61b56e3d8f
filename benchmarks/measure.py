"""What every benchmark shares: one timer and one kind of result."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """Our cost beside a peer's, measured in the same run. The ratio is `peer / ours`."""

    work: str
    baseline: str
    peer: float
    ours: float
    target: float | None = None
    unit: str = "s"


def best_time(work: Callable[[], object], *, repeats: int = 3, calls: int = 1) -> float:
    """The least processor time that one call took, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        for _ in range(calls):
            work()
        times.append((time.process_time() - start) / calls)
    return min(times)
