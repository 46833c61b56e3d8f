"""Check manuscripts: read their formulas, and judge every claim in them."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from symbounds.catalog import CATALOG
from symbounds.core.arguments import as_path
from symbounds.core.errors import InputError
from symbounds.derivation.chains import theorem
from symbounds.manuscript.findings import Finding, Findings
from symbounds.manuscript.judging import Judging
from symbounds.manuscript.sources.archives import is_archive
from symbounds.manuscript.sources.collection import Collection
from symbounds.manuscript.sources.config import load_config
from symbounds.manuscript.sources.formulas import Manuscript
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.stretch_workers import drafts_of

PathLike = str | os.PathLike[str]


class CheckResult(Findings):
    """The findings of one run, which a notebook shows as a report."""

    def _repr_html_(self) -> str:
        from symbounds.manuscript.reports.html import html_fragment

        return html_fragment(self)


def check(
    *paths: PathLike,
    text: str | bytes | None = None,
    name: str = "<text>",
    config: PathLike | None = None,
    coq: bool = False,
    encoding: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    workers: int = 1,
) -> CheckResult:
    """Check files, folders and archives, or some `text` as if it were the file `name`.

    A file that cannot be read is listed among the result's problems, and the others are still
    checked. If none can be read, that is refused. `config` names a settings file to use in place
    of the nearest one. With `coq`, every accepted claim is replayed in one run of Coq.
    `encoding` is that of the files, and is found unless given. `progress` is called with the
    number of formulas done and the number in all. With several `workers` the findings are the
    same, but may lack their `evidence`; `coq` needs that, and so uses one.
    """
    if not isinstance(workers, int) or workers < 1:
        raise InputError(f"workers must be a whole number of at least 1, not {workers!r}")
    collection = Collection(None if config is None else load_config(as_path(config)), encoding)
    if text is not None:
        collection.add_text(text, name)
    elif not paths:
        raise InputError("give a file or a folder to check")
    with ExitStack() as scratch, collecting_rarely():
        for path in map(as_path, paths):
            if is_archive(path):
                collection.add_archive(path, Path(scratch.enter_context(TemporaryDirectory())))
            else:
                collection.add_path(path)
        findings = list(_findings(collection.manuscripts(), progress, 1 if coq else workers))
    if (problems := dict.fromkeys(collection.problems)) and not collection.checked:
        raise InputError("; ".join(f"{one.span.source.path}: {one.message}" for one in problems))
    result = result_of(findings, collection)
    if coq:
        from symbounds.manuscript.finding_replay import replayed

        return replace(result, findings=tuple(replayed(list(result.findings))))
    return result


def result_of(findings: list[Finding], collection: Collection) -> CheckResult:
    """The findings in order, with the problems met in reading and in judging."""
    findings = _each_once(findings)
    problems = (*dict.fromkeys(collection.problems), *_unproved_entries(findings))
    return CheckResult(_in_reading_order(findings), problems, len(collection.checked))


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """A check fills caches and makes few cycles, so Python's collector would mostly waste time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(max(thresholds[0], 200_000) if thresholds[0] else 0)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _findings(
    manuscripts: Iterable[Manuscript], progress: Callable[[int, int], None] | None, workers: int
) -> Iterator[Finding]:
    stretches = {judging: judging.stretches() for judging in map(Judging, manuscripts)}
    tasks = [(judging, stretch) for judging, own in stretches.items() for stretch in own]
    done, total = 0, sum(len(stretch) for _, stretch in tasks)
    with closing(drafts_of(tasks, workers)) as drafts:
        for judging, own in stretches.items():
            drafted = []
            for stretch, draft in zip(own, drafts, strict=False):
                drafted.append(draft)
                if progress:
                    progress(done := done + len(stretch), total)
            yield from judging.findings(drafted)


def _unproved_entries(findings: list[Finding]) -> Iterator[Problem]:
    """A warning where each entry that Coq has not accepted is first used."""
    uses = ((name, one) for one in reversed(findings) for name in (one.theorem or "").split("+"))
    for name, finding in dict(uses).items():
        if name in CATALOG:
            yield from (Problem(finding.span, caveat) for caveat in theorem(name).basis.caveats)


def _each_once(findings: list[Finding]) -> list[Finding]:
    """A file that is included twice gives a finding twice, unless the macros differ."""
    keys = ((one.span, one.verdict, one.message, one.read_as) for one in findings)
    return list(dict(zip(keys, findings, strict=True)).values())


def _in_reading_order(findings: list[Finding]) -> tuple[Finding, ...]:
    """Files in the order in which they were first met, and each from top to bottom."""
    paths = dict.fromkeys(finding.path for finding in findings)
    order = {path: index for index, path in enumerate(paths)}
    return tuple(sorted(findings, key=lambda one: (order[one.path], one.cell or 0, one.span.start)))
