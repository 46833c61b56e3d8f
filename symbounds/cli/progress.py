"""A progress bar on standard error, for a terminal and for runs that turn out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

_PATIENCE_SECONDS = 1


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None] | None]:
    """Gives a function of the work done and the work in all. The bar goes, even on Ctrl-C."""
    if not sys.stderr.isatty():
        yield None
        return
    start = time.monotonic()
    with ExitStack() as stack:

        @cache
        def shown() -> Callable[[int, int], None]:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            task = bar.add_task(title)
            return lambda done, total: bar.update(task, completed=done, total=total)

        def report(done: int, total: int) -> None:
            if time.monotonic() - start >= _PATIENCE_SECONDS:
                shown()(done, total)

        yield report
