"""`rademacher`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symbounds.cli import data_options, options
from symbounds.cli.output import say, say_json, section, table
from symbounds.cli.progress import progress_bar

if TYPE_CHECKING:
    from symbounds.experiments.complexity.estimate import Estimate

_CLASSES = (
    "linear or l1 (Lambda, B); rbf (gamma), polynomial (gamma, degree, coef0) or precomputed, each"
    " with Lambda and B; finite; thresholds; intervals; stumps; halfspaces (bias=0 for none)."
    " Add L for an L-Lipschitz function of the class."
)


@click.command()
@click.argument("data", metavar="DATA", type=Path, help="CSV, TSV, .npy, .npz or LIBSVM.")
@options.VALUES
@click.option("--class", "name", metavar="CLASS", default="linear", help=_CLASSES)
@click.option("--draws", metavar="N|all", default="2000", help="Sign vectors to use.")
@options.SEED
@click.option("--vc", is_flag=True, help="Also count dichotomies and find the VC dimension.")
@data_options.reading
@options.JSON
def rademacher(
    data: Path,
    values: tuple[str, ...],
    name: str,
    draws: str,
    seed: int,
    vc: bool,
    json: bool,
    **layout: Any,
) -> None:
    """Measure Rademacher complexity on the rows of a file.

    The interval misses with probability at most delta (0.05 unless given), or never with
    --draws all.
    """
    from symbounds.data import read_data
    from symbounds.experiments.classes.by_name import class_named
    from symbounds.experiments.complexity import shattering
    from symbounds.experiments.complexity.rademacher import empirical_rademacher

    typed = options.assignments(values)
    delta = typed.pop("delta", "0.05")
    hypotheses = class_named(name, typed)
    read = read_data(
        data,
        **layout,
    )
    counts = {"m": len(read.points), "n": read.points.shape[1]}
    if vc:
        counts["dichotomies"] = shattering.count_dichotomies(hypotheses, read.points)
        counts["vc_dimension"] = shattering.vc_dimension(hypotheses, read.points)
    with progress_bar("Fitting signs") as progress:
        estimate = empirical_rademacher(
            hypotheses, read.points, draws=draws, seed=seed, delta=delta, progress=progress
        )
    notes = [*read.notes, *estimate.notes]
    if json:
        say_json({**_fields(estimate), "class": name, **counts, "notes": notes})
    else:
        details = table(_details(estimate, counts))
        say(f"emp_rad = {estimate}", *section("Details", details), *section("Notes", notes))


def _fields(estimate: "Estimate") -> dict[str, object]:
    names = ("value", "lower", "upper", "standard_error", "delta", "ceiling")
    numbers = {name: getattr(estimate, name) for name in names}
    return {
        **{name: value if math.isfinite(value) else None for name, value in numbers.items()},
        "kind": estimate.kind,
        "draws": estimate.draws or "all",
        "seed": estimate.seed,
    }


def _details(estimate: "Estimate", counts: dict[str, int]) -> list[tuple[str, str]]:
    rows = [("points", f"m = {counts['m']}, in n = {counts['n']} columns")]
    if estimate.draws:
        rows.append(("draws", f"{estimate.draws}, from seed {estimate.seed}"))
        rows.append(("standard error", f"{estimate.standard_error:.2g}"))
    rows.append(("ceiling", f"about {estimate.ceiling:.5g}"))
    if "dichotomies" in counts:
        rows.append(("dichotomies", str(counts["dichotomies"])))
        rows.append(("VC dimension", f"{counts['vc_dimension']} on these points"))
    return rows
