"""Draft the stretches of manuscripts on several cores."""

import io
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace

from symbounds.manuscript.findings import Finding
from symbounds.manuscript.judging import Draft, Judging
from symbounds.manuscript.verdict_log import Judgement

Task = tuple[Judging, range]
_FEWEST_FORMULAS = 150
"""Each worker derives its theorems anew, which a short document does not repay."""
_inherited: list[tuple[Sequence[Task], dict[int, object]]] = []


def drafts_of(tasks: Sequence[Task], workers: int) -> Generator[Draft, None, None]:
    """A draft for each task, in order. Those from other processes have no evidence."""
    is_long = sum(len(stretch) for _, stretch in tasks) >= _FEWEST_FORMULAS
    done = 0
    if workers > 1 and is_long and "fork" in multiprocessing.get_all_start_methods():
        with suppress(BrokenExecutor, OSError):  # the rest is then done here
            for draft in _from_workers(tasks, min(workers, len(tasks))):
                yield draft
                done += 1
    yield from (judging.draft(stretch) for judging, stretch in tasks[done:])


def _from_workers(tasks: Sequence[Task], workers: int) -> Iterator[Draft]:
    """A fork has the parent's links and sources at the same addresses, so those are not copied."""
    judgings = {judging for judging, _ in tasks}
    shared = {id(x): x for j in judgings for x in (*j.links, *j.manuscript.text.sources)}
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (tasks, shared))
    try:
        for data in pool.map(_pickled_draft, range(len(tasks))):
            yield _Unpickler(data, shared).load()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(tasks: Sequence[Task], shared: dict[int, object]) -> None:
    _inherited.append((tasks, shared))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _pickled_draft(number: int) -> bytes:
    tasks, shared = _inherited[-1]
    judging, stretch = tasks[number]
    draft = judging.draft(stretch)
    recognised = {at: [*map(_bare, own)] for at, own in draft.recognised.items()}
    judgements = {
        link: each._replace(finding=_bare(each.finding))
        for link, each in draft.judgements.items()
        if _is_portable(each)
    }
    data = io.BytesIO()
    _Pickler(data, shared).dump(Draft(recognised, draft.places, judgements))
    return data.getvalue()


def _bare(finding: Finding) -> Finding:
    return replace(finding, evidence=None)


def _is_portable(judgement: Judgement) -> bool:
    """Slips and events are tied to this process. The few links with any are judged again."""
    standings = (judgement.standing, *judgement.standings.values())
    return not any(each.slip or each.events for each in standings)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, shared: dict[int, object]) -> None:
        super().__init__(file)
        self.shared = shared

    def persistent_id(self, obj: object) -> int | None:
        return id(obj) if id(obj) in self.shared else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, shared: dict[int, object]) -> None:
        super().__init__(io.BytesIO(data))
        self.shared = shared

    def persistent_load(self, pid: int) -> object:
        return self.shared[pid]
