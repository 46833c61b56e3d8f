"""The command table, and the one place where a refusal becomes a message and a status."""

import os
import sys

import typer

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
    simulate,
    solve,
    verify,
)
from symbounds.cli.output import complain
from symbounds.core.errors import SymboundsError

REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

app = typer.Typer(
    name="symbounds",
    help="A formally checked calculator for the bounds of statistical learning theory.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command("list")(catalog.list_theorems)
app.command("show")(catalog.show)
app.command("eval")(evaluate.evaluate)
app.command("latex")(latex.latex)
app.command("derive")(derive.derive)
app.command("solve")(solve.solve)
app.command("optimize")(solve.optimize)
app.command("compare")(compare.compare)
app.command("rate")(compare.rate)
app.command("prove")(compare.prove)
app.command("check")(check.check)
app.command("verify")(verify.verify)
app.command("simulate")(simulate.simulate)
app.command("rademacher")(rademacher.rademacher)
app.command("report")(report.report)
app.command("plot")(plot.plot)
app.command("table")(plot.table)


def run() -> None:
    """Dispatch to a command."""
    try:
        app(prog_name="symbounds")
    except SymboundsError as error:
        complain(f"symbounds: {error}")
        sys.exit(REFUSED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python would complain again when it flushes standard output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED)
