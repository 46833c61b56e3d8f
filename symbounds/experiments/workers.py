"""Numbered tasks, run here or on any executor, with results that do not depend on which."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import TypeVar

import numpy as np

from symbounds.core.errors import InputError

Result = TypeVar("Result")
Progress = Callable[[int, int], object]
"""Called with the number of tasks that are done, and the number in all."""

_IN_FLIGHT = 256


def generator(seed: int, *task: int) -> np.random.Generator:
    """The random stream of one task. It is the same whoever runs the task, and whenever."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=task))


def require_runners(executor: object, progress: object) -> None:
    """Refuse an executor or a progress function that is none."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise InputError(f"executor must be a concurrent.futures.Executor; got {executor!r}")
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of (done, total); got {progress!r}")


def run_tasks(
    work: Callable[[int], Result],
    count: int,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """`work(0)` to `work(count - 1)`, in order. An interruption cancels what has not started."""
    require_runners(executor, progress)
    pending: deque[Future[Result]] = deque()
    arriving = map(work, range(count)) if executor is None else _on(executor, work, count, pending)
    results = []
    try:
        for result in arriving:
            results.append(result)
            if progress is not None:
                progress(len(results), count)
    finally:
        for future in pending:
            future.cancel()
    return results


def _on(
    executor: Executor, work: Callable[[int], Result], count: int, pending: deque[Future[Result]]
) -> Iterator[Result]:
    if isinstance(executor, ProcessPoolExecutor):
        _require_picklable(work)
    for done in range(count):
        for task in range(done + len(pending), min(count, done + _IN_FLIGHT)):
            pending.append(executor.submit(work, task))
        yield pending[0].result()
        pending.popleft()


def _require_picklable(work: object) -> None:
    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            f"a process pool cannot be sent this work ({error}); define your function with def"
            " at the top level of a module, or use a ThreadPoolExecutor"
        ) from None
