"""`list` and `show`."""

from typing import TYPE_CHECKING

import click

from symbounds.cli import options
from symbounds.cli.output import say, say_json, section, table

if TYPE_CHECKING:
    from symbounds.derivation.bound import Bound


@click.command("list")
@click.option("--rules", is_flag=True, help="List the rules instead.")
@options.JSON
def list_theorems(rules: bool, json: bool) -> None:
    """List the theorems, and whether Coq has proved each."""
    from symbounds.catalog import CATALOG
    from symbounds.derivation.bound import Bound
    from symbounds.derivation.chains import RULES, theorem

    if rules:
        rows = [
            (name, getattr(Bound, name).__doc__.replace("`", "").replace('"', "")) for name in RULES
        ]
        return say_json([{"name": n, "title": t} for n, t in rows]) if json else say(*table(rows))
    entries = [(name, entry.title, theorem(name).proved) for name, entry in CATALOG.items()]
    if json:
        return say_json([{"name": n, "title": t, "proved": proved} for n, t, proved in entries])
    return say(*table((n, "proved" if proved else "NOT PROVED", t) for n, t, proved in entries))


@click.command()
@options.THEOREM
@options.JSON
def show(name: str, json: bool) -> None:
    """Show a theorem, its assumptions and what Coq proved."""
    from symbounds.cli.describing import assumption_lines, claim, common_fields, scope
    from symbounds.core.plain import plain, sympy_text
    from symbounds.derivation.chains import theorem
    from symbounds.derivation.coverage import coverage

    bound = theorem(name)
    statement = bound.statement
    if json:
        return say_json(
            common_fields(bound)
            | {
                "title": statement.title,
                "latex": bound.latex(),
                "bound": sympy_text(bound.bound),
                "parameters": list(bound.parameters),
                "defaults": {symbol.name: plain(v) for symbol, v in statement.defaults.items()},
                "fixed": [symbol.name for symbol in statement.fixed],
                "uniform": [symbol.name for symbol in statement.uniform],
                "source": "; ".join(bound.sources),
                "proved": bound.proved,
                "coverage": coverage(bound.step),
            }
        )
    return say(
        f"{statement.name}: {statement.title}",
        "",
        *(f"  {line}" for line in (claim(statement), *scope(statement))),
        *section("Parameters", table(_parameters(bound))),
        *assumption_lines(bound),
        *section("LaTeX", [bound.latex()]),
        *section("Source", bound.sources),
        *section("Coq", coverage(bound.step)),
    )


def _parameters(bound: "Bound") -> list[tuple[str, str]]:
    described = bound.statement.description
    defaults = {symbol.name: f" (default {v})" for symbol, v in bound.statement.defaults.items()}
    return [(name, described(name) + defaults.get(name, "")) for name in bound.parameters]
