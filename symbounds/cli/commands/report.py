"""`report`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from symbounds.cli import data_options, options
from symbounds.cli.output import say, say_json
from symbounds.core.errors import InputError

if TYPE_CHECKING:
    from symbounds.models.results import Report, RiskBound


def report(
    data: Annotated[Path, typer.Argument(metavar="DATA", help="CSV, TSV, .npy, .npz or LIBSVM.")],
    values: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME=VALUE]...",
            help="delta, C and gamma; and radius, B or rho_max if known before the data.",
        ),
    ] = None,
    test: Annotated[Path | None, typer.Option(metavar="DATA", help="Held-out data.")] = None,
    holdout: Annotated[
        str | None, typer.Option(metavar="SHARE", help="Hold out this share of DATA instead.")
    ] = None,
    seed: options.Seed = 0,
    kernel: Annotated[str, typer.Option(metavar="linear|rbf", help="The kind of SVM.")] = "linear",
    scale: Annotated[bool, typer.Option(help="Standardise the columns first.")] = True,
    positive: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Set this class against the rest.")
    ] = None,
    target: Annotated[str, typer.Option(metavar="T", help="The error rate to plan for.")] = "0.1",
    candidates: Annotated[int, typer.Option(metavar="N", help="How many settings you tried.")] = 1,
    independent: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Vouch for radius or test, if the report doubts it."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="F", help="Draw the margins and the trade-off over rho.")
    ] = None,
    label: data_options.Label = None,
    ignore: data_options.Ignore = None,
    header: data_options.Header = None,
    delimiter: data_options.Delimiter = None,
    decimal: data_options.DecimalMark = None,
    array: data_options.Array = None,
    json: options.Json = False,
) -> None:
    """Train an SVM on a labelled file, and bound its error rate."""
    from symbounds.experiments.data import read_data
    from symbounds.models.training import Recipe, held_out

    if test is not None and holdout is not None:
        raise InputError("give --test or --holdout, not both")
    typed = options.assignments(values)
    recipe = Recipe(kernel=kernel, scale=scale, positive=positive, values=typed)
    read = partial(read_data, label=label, labelled=True, header=header, array=array)
    read = partial(read, ignore=ignore or (), delimiter=delimiter, decimal=decimal)
    training = read(data)
    testing = None if test is None else read(test, like=training)
    if holdout is not None:
        training, testing = held_out(training, holdout, seed)
    found = recipe.reported(
        training, testing, target=target, candidates=candidates, independent=independent or ()
    )
    if plot is not None:
        from symbounds.plots.margins import plot_margins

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
