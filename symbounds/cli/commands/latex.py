"""`latex`."""

from typing import Annotated

import typer

from symbounds.cli import options
from symbounds.cli.output import say, say_json


def latex(
    name: options.Theorem,
    values: options.Values = None,
    as_theorem: Annotated[
        bool, typer.Option("--theorem", help="A theorem environment, with its hypotheses.")
    ] = False,
    notation: options.Notation = None,
    json: options.Json = False,
) -> None:
    """Print a bound as LaTeX for a paper."""
    from symbounds.cli.describing import common_fields
    from symbounds.derivation.chains import theorem

    bound = theorem(name).substitute(**options.assignments(values))
    text = bound.latex(theorem=as_theorem, notation=options.notation(notation))
    if json:
        say_json({"latex": text, **common_fields(bound)})
    else:
        say(text)
