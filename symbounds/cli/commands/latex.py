"""`latex`."""

import click

from symbounds.cli import options
from symbounds.cli.output import say, say_json, warn_of_caveats


@click.command()
@options.THEOREM
@options.VALUES
@click.option(
    "--theorem", "as_theorem", is_flag=True, help="A theorem environment, with its hypotheses."
)
@click.option("--title", help="The theorem's title.")
@click.option("--label", help="Its label, for \\ref.")
@options.NOTATION
@options.JSON
def latex(
    name: str,
    values: tuple[str, ...],
    as_theorem: bool,
    title: str | None,
    label: str | None,
    notation: tuple[str, ...],
    json: bool,
) -> None:
    """Print a bound as LaTeX for a paper."""
    from symbounds.cli.describing import common_fields
    from symbounds.derivation.chains import theorem

    bound = theorem(name).substitute(**options.assignments(values))
    text = bound.latex(
        theorem=as_theorem, notation=options.notation(notation), title=title, label=label
    )
    if json:
        say_json({"latex": text, **common_fields(bound)})
    else:
        say(text)
        warn_of_caveats(bound.basis)
