"""The command table, and the one place where a refusal becomes a message and a status."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any

import click

from symbounds.cli.commands import (
    catalog,
    check,
    compare,
    derive,
    evaluate,
    latex,
    plot,
    rademacher,
    report,
    server,
    simulate,
    solve,
    verify,
)
from symbounds.cli.interrupts import INTERRUPTED
from symbounds.cli.output import complain, drop_unwritten
from symbounds.core.errors import SymboundsError

REFUSED = 2
PIPE_CLOSED = 141

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)


@contextmanager
def _system_errors() -> Iterator[None]:
    """Left to click, these would end in status 1, which means a flagged finding."""
    try:
        yield
    except BrokenPipeError:
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        place = error.filename or "cannot write the output" * (error.errno in _WRITE_ERRORS)
        raise SymboundsError(f"{place}: " * bool(place) + (error.strerror or str(error))) from error
    except MemoryError as error:
        raise SymboundsError("there is not enough memory") from error


class _Commands(click.Group):
    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _system_errors():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _system_errors():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order of a user's work, and not of the alphabet."""
        return list(self.commands)


app = _Commands(
    "symbounds",
    [
        catalog.list_theorems,
        catalog.show,
        evaluate.evaluate,
        latex.latex,
        derive.derive,
        solve.solve,
        solve.optimize,
        compare.compare,
        compare.rate,
        compare.prove,
        check.check,
        server.server,
        verify.verify,
        simulate.simulate,
        rademacher.rademacher,
        report.report,
        plot.plot,
        plot.table,
    ],
    help="A formally checked calculator for the bounds of statistical learning theory.",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
click.version_option(package_name="symbounds")(app)


def _takes_values(context: click.Context | None) -> bool:
    return context is not None and any(p.name == "values" for p in context.command.params)


def run() -> None:
    """Dispatch to a command."""
    try:
        status = _status()
    finally:
        drop_unwritten()
    sys.exit(status)


def _status() -> int:
    try:
        return int(app.main(prog_name="symbounds", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show(message := StringIO())
        complain(message.getvalue().rstrip("\n"))
        if isinstance(error, click.NoSuchOption) and _takes_values(error.ctx):
            complain("A parameter is written name=value, with no hyphens.")
    except SymboundsError as error:
        complain(f"symbounds: {error}")
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    return REFUSED
