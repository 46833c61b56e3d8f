"""`report`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symbounds.cli import data_options, options
from symbounds.cli.output import say, say_json
from symbounds.core.errors import InputError

if TYPE_CHECKING:
    from symbounds.models.rendering import Report
    from symbounds.models.report_parts import RiskBound


@click.command()
@click.argument("data", metavar="DATA", type=Path, help="CSV, TSV, .npy, .npz or LIBSVM.")
@click.argument(
    "values",
    metavar="[NAME=VALUE]...",
    nargs=-1,
    help="delta, C and gamma; and radius, B or rho_max if known before the data.",
)
@click.option("--test", metavar="DATA", type=Path, help="Held-out data.")
@click.option("--holdout", metavar="SHARE", help="Hold out this share of DATA instead.")
@options.SEED
@click.option("--kernel", metavar="linear|rbf", default="linear", help="The kind of SVM.")
@click.option("--scale/--no-scale", default=True, help="Standardise the columns first.")
@click.option("--positive", metavar="LABEL", help="Set this class against the rest.")
@click.option("--target", metavar="T", default="0.1", help="The error rate to plan for.")
@click.option("--candidates", metavar="N", type=int, default=1, help="How many settings you tried.")
@click.option(
    "--independent",
    metavar="NAME",
    multiple=True,
    help="Vouch for radius or test, if the report doubts it.",
)
@click.option("--plot", metavar="F", type=Path, help="Draw the margins and the trade-off over rho.")
@data_options.reading
@options.JSON
def report(
    data: Path,
    values: tuple[str, ...],
    test: Path | None,
    holdout: str | None,
    seed: int,
    kernel: str,
    scale: bool,
    positive: str | None,
    target: str,
    candidates: int,
    independent: tuple[str, ...],
    plot: Path | None,
    json: bool,
    **layout: Any,
) -> None:
    """Train an SVM on a labelled file, and bound its error rate."""
    from symbounds.data import read_data
    from symbounds.models.training import Recipe, held_out

    if test is not None and holdout is not None:
        raise InputError("give --test or --holdout, not both")
    if plot is not None:
        from symbounds.plots.canvas import require_figure_path

        require_figure_path(plot)
    typed = options.assignments(values)
    recipe = Recipe(kernel=kernel, scale=scale, positive=positive, values=typed)
    training = read_data(data, labelled=True, **layout)
    testing = None if test is None else read_data(test, labelled=True, like=training, **layout)
    if holdout is not None:
        training, testing = held_out(training, holdout, seed)
    found = recipe.reported(
        training, testing, target=target, candidates=candidates, independent=independent
    )
    if plot is not None:
        from symbounds.plots.margin_plots import plot_margins

        plot_margins(found).save(plot)
    if json:
        say_json({**_fields(found), "path": plot and str(plot)})
    else:
        say(str(found))


def _fields(report: "Report") -> dict[str, object]:
    return {
        "model": report.model,
        "classes": report.classes,
        "m": report.m,
        "errors": report.errors,
        "delta": report.delta,
        "target": report.target,
        "best": report.best and _bound_fields(report.best),
        "bounds": [_bound_fields(bound) for bound in report.bounds],
        "inputs": [asdict(each) for each in report.inputs],
        "margins": report.quantiles,
        "notes": report.notes,
        "unproved": report.unproved,
    }


def _bound_fields(bound: "RiskBound") -> dict[str, object]:
    from symbounds.derivation.assumptions import assumption_texts

    names = ("name", "status", "guarantee", "vacuous", "reasons", "sample_size", "chain", "command")
    return {
        **{name: getattr(bound, name) for name in names},
        "upper": None if bound.upper is None else str(bound.upper),
        "terms": {name: str(upper) for name, upper in bound.terms.items()},
        "values": dict(bound.values),
        "assumptions": assumption_texts(bound.value.statement) if bound.value else [],
    }
