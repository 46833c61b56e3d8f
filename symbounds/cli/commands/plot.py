"""`plot` and `table`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symbounds.cli import options, output
from symbounds.cli.output import say, say_json, section
from symbounds.core.errors import InputError

if TYPE_CHECKING:
    from symbounds.plots.tables import Table

WORDS = click.argument(
    "words",
    metavar="THM... [NAME=VALUE]...",
    nargs=-1,
    required=True,
    help="Theorems or chains, and exact values. A value may be a formula: rad=1/sqrt(m).",
)
OVER = click.option(
    "--over", metavar="NAME=RANGE", required=True, help="What varies: m=10..10^6, or m=100,1000."
)
POINTS = click.option("--points", metavar="N", type=int, help="How many values a range has.")
LOG = click.option(
    "--log/--linear", default=None, help="The scale of the range. [default: to suit]"
)

_OPTIONS = (
    *("over", "points", "log", "log_y", "experiment", "trials", "seed"),
    *("curves", "notation", "claim", "sampler", "hypotheses"),
)
_FORMATS = {".tex": "latex", ".csv": "csv"}


@click.command()
@WORDS
@OVER
@click.option(
    "--output", "-o", "path", metavar="F", type=Path, required=True, help=".pdf, .svg or .png."
)
@click.option("--terms", is_flag=True, help="Stack the terms of one bound.")
@click.option("--simulate", is_flag=True, help="Set one bound against an experiment.")
@click.option("--experiment", metavar="NAME", help="Simulate this.")
@click.option("--curve", metavar="EXPR", multiple=True, help="A formula of your own, to draw too.")
@options.NOTATION
@click.option("--trials", type=int, default=2000, help="Samples to draw at each point.")
@options.SEED
@POINTS
@LOG
@click.option("--log-y/--linear-y", default=None, help="The bounds' scale. [default: to suit]")
@options.JSON
def plot(
    words: tuple[str, ...],
    over: str,
    path: Path,
    terms: bool,
    simulate: bool,
    experiment: str | None,
    curve: tuple[str, ...],
    notation: tuple[str, ...],
    trials: int,
    seed: int,
    points: int | None,
    log: bool | None,
    log_y: bool | None,
    json: bool,
) -> None:
    """Draw bounds against a parameter."""
    from symbounds.plots import canvas, curves

    canvas.require_figure_path(path)
    names, given = _parted(words)
    given |= {"over": over, "log": log} | ({} if points is None else {"points": points})
    given |= {"curves": curve, "notation": options.notation(notation)}
    if terms + bool(simulate or experiment) + (log_y is not None) > 1:
        raise InputError("give one of --terms, --simulate and --log-y or --linear-y")
    if simulate or experiment:
        from symbounds.plots.simulations import plot_simulation

        drawn = plot_simulation(names, experiment=experiment, trials=trials, seed=seed, **given)
    elif terms:
        drawn = curves.plot_terms(names, **given)
    else:
        drawn = curves.plot_bounds(names, log_y=log_y, **given)
    drawn.save(path)
    if json:
        say_json(
            {
                "path": str(path),
                "certified": False,
                "notes": drawn.notes,
                **output.caveat_fields(drawn),
            }
        )
    else:
        say(f"Wrote {path}. {canvas.FLOATING_POINT}", *section("Notes", drawn.notes))


@click.command()
@WORDS
@OVER
@click.option("--output", "-o", "path", metavar="F", type=Path, help="Write .tex or .csv.")
@click.option("--latex", is_flag=True, help="Print booktabs LaTeX.")
@click.option("--csv", is_flag=True, help="Print CSV.")
@click.option("--caption", metavar="TEXT", help="For LaTeX. It may hold $mathematics$.")
@click.option("--label", help="The caption's label, for \\ref.")
@options.NOTATION
@POINTS
@LOG
@click.option("--digits", type=int, default=4, help="Significant digits.")
@options.JSON
def table(
    words: tuple[str, ...],
    over: str,
    path: Path | None,
    latex: bool,
    csv: bool,
    caption: str | None,
    label: str | None,
    notation: tuple[str, ...],
    points: int | None,
    log: bool | None,
    digits: int,
    json: bool,
) -> None:
    """Tabulate certified values against a parameter."""
    from symbounds.plots import tables

    kind = _format(path, latex=latex or caption is not None, csv=csv)
    names, given = _parted(words)
    given["notation"] = options.notation(notation)
    found = tables.table(names, over=over, points=points, log=log, digits=digits, **given)
    written = {"latex": found.latex(caption=caption, label=label), "csv": found.csv()}
    text = written[kind or "csv"]
    if path is not None:
        (tables.LATEX_TABLE if kind == "latex" else tables.CSV_TABLE).write(path, text)
    if json:
        say_json({**_fields(found), **written, "path": path and str(path)})
    elif kind is not None:
        say(text.rstrip("\n") if path is None else f"Wrote {path}.")
        output.warn_of_caveats(found)
    else:
        marks = {"missing": "-", "vacuous": "*"}
        say(*output.table(found.shown(**marks)), "", *found.legend(**marks), *found.caveats)


def _parted(words: tuple[str, ...]) -> tuple[list[str], dict[str, Any]]:
    """A chain may hold an equals sign too, but only inside brackets."""
    values = [word for word in words if re.match(r"[^(]*=", word)]
    typed: dict[str, Any] = options.assignments(values)
    for name in typed.keys() & _OPTIONS:
        raise InputError(f"{name} is not a parameter; options start with two hyphens")
    return [word for word in words if word not in values], typed


def _format(path: Path | None, **asked: bool) -> str | None:
    kinds = {kind for kind, is_asked in asked.items() if is_asked}
    if path is not None and path.suffix.lower() in _FORMATS:
        kinds.add(_FORMATS[path.suffix.lower()])
    if len(kinds) > 1 or (path is not None and not kinds):
        raise InputError(
            "a table is either LaTeX (--latex, or a name in .tex) or CSV (--csv, .csv)"
        )
    return min(kinds, default=None)


def _fields(found: "Table") -> dict[str, object]:
    rows = [
        {
            "at": row[0],
            "values": [text or None for text in row[1:]],
            "vacuous": [cell and cell.vacuous for cell in cells],
        }
        for row, cells in zip(found.rows()[1:], found.cells, strict=True)
    ]
    return {
        "parameter": found.parameter,
        "bounds": found.labels,
        "rows": rows,
        **output.caveat_fields(found),
    }
