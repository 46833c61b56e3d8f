"""`simulate`."""

import sys
from dataclasses import fields
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from symbounds.cli import options
from symbounds.cli.output import say, say_json, section, table
from symbounds.cli.progress import progress_bar
from symbounds.core.errors import InputError

if TYPE_CHECKING:
    from symbounds.experiments.simulation import Result, Simulation

REFUTED = 1

_HEADINGS = (
    "experiment",
    "quantity",
    "bound",
    "slack",
    "chance",
    "allowed",
    "seen",
    "95% interval",
)
_OPTIONS = (
    *("claim", "drop", "experiment", "trials", "search", "seed", "executor", "progress"),
    *("sampler", "hypotheses"),
)


@click.command()
@options.THEOREM
@options.VALUES
@click.option("--claim", metavar="EXPR", help="Your own right-hand side: LaTeX or text.")
@click.option("--drop", metavar="CONDITION", multiple=True, help="Do without one, as in 'm >= d'.")
@click.option("--experiment", metavar="NAME", help="Use only this.")
@click.option("--trials", type=int, default=2000, help="Samples to draw in each experiment.")
@click.option("--search", type=int, default=600, help="Settings to try in each experiment.")
@options.SEED
@options.JSON
def simulate(
    name: str,
    values: tuple[str, ...],
    claim: str | None,
    drop: tuple[str, ...],
    experiment: str | None,
    trials: int,
    search: int,
    seed: int,
    json: bool,
) -> None:
    """Try to refute a theorem, or your version, by experiment.

    Parameters without a value are searched. The exit status is 1 if it is refuted.
    """
    from symbounds.experiments.simulation import simulate as run

    typed: dict[str, Any] = options.assignments(values)
    for word in typed.keys() & _OPTIONS:
        raise InputError(f"{word} is not a parameter; options start with two hyphens")
    typed.update(claim=claim, drop=drop, experiment=experiment, trials=trials, search=search)
    with progress_bar("Simulating") as progress:
        simulation = run(name, seed=seed, progress=progress, **typed)
    if json:
        say_json({"refuted": simulation.refuted, "verdict": str(simulation), **_plain(simulation)})
    else:
        say(*_lines(simulation))
    if simulation.refuted:
        sys.exit(REFUTED)


def _plain(value: Any) -> Any:
    """Numbers become decimal strings, since probabilities such as 1e-400 fit no float."""
    from symbounds.core.plain import sympy_text

    if hasattr(value, "__dataclass_fields__"):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {name: sympy_text(number) for name, number in value.items()}
    return f"{value:g}" if isinstance(value, Decimal) else value


def _lines(simulation: "Simulation") -> list[str]:
    from symbounds.experiments.simulation.simulation_results import listed

    results, numbered = simulation.experiments, enumerate(simulation.experiments, start=1)
    rows = [_HEADINGS, *(_row(number, result) for number, result in numbered)]
    is_sampled = any(result.trials for result in results)
    settings = (
        f"{number}. {listed(result.values)}: {result.story}"
        for number, result in enumerate(results, start=1)
    )
    return [
        f"{simulation.name}: {simulation}",
        "",
        *table(row if is_sampled else row[:-2] for row in rows),
        *section("Settings", settings),
        *section("Notes", simulation.notes),
    ]


def _row(number: int, result: "Result") -> tuple[str, ...]:
    return (
        f"{number}. {result.experiment}",
        *map(_brief, (result.quantity, result.bound, result.slack)),
        _range(result.chance) if result.chance else "-",
        _brief(result.allowed),
        f"{result.failures}/{result.trials}" if result.trials else "-",
        _range(result.interval) if result.trials else "-",
    )


def _brief(value: Decimal | None) -> str:
    if value is None:
        return "-"
    digits, mark, exponent = f"{value:.4g}".partition("e")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + mark + exponent


def _range(ends: tuple[Decimal, Decimal]) -> str:
    lower, upper = map(_brief, ends)
    return upper if lower == upper else f"{lower} to {upper}"
