"""The command table, and the one place where a refusal becomes a message and a status."""

import sys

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
    simulate,
    solve,
    verify,
)
from symbounds.cli.output import complain
from symbounds.core.errors import SymboundsError

REFUSED = 2
INTERRUPTED = 130


class _Commands(click.Group):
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
        sys.exit(app.main(prog_name="symbounds", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        if isinstance(error, click.NoSuchOption) and _takes_values(error.ctx):
            complain("A parameter is written name=value, with no hyphens.")
        sys.exit(REFUSED)
    except SymboundsError as error:
        complain(f"symbounds: {error}")
        sys.exit(REFUSED)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(INTERRUPTED)
