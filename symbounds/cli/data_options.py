"""The options that say how to read a data file."""

from typing import Annotated

import typer

Label = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="The labels: a name, a number from 1, first or last."),
]
Ignore = Annotated[
    list[str] | None, typer.Option(metavar="COLUMN", help="A column to leave out, such as an id.")
]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether a row names the columns. [default: found]"),
]
Delimiter = Annotated[
    str | None, typer.Option(metavar="CHAR", help="One character, tab or space. [default: found]")
]
DecimalMark = Annotated[str | None, typer.Option(metavar="MARK", help=". or , [default: found]")]
Array = Annotated[str | None, typer.Option(metavar="NAME", help="The points of an .npz file.")]
