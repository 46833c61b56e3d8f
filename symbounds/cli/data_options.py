"""The options that say how to read a data file."""

from collections.abc import Callable

import click

ENCODING = click.option(
    "--encoding", metavar="NAME", help="Such as gbk or shift_jis. [default: found]"
)
_OPTIONS = (
    click.option(
        "--label", metavar="COLUMN", help="The labels: a name, a number from 1, first or last."
    ),
    click.option(
        "--ignore", metavar="COLUMN", multiple=True, help="A column to leave out, such as an id."
    ),
    click.option(
        "--header/--no-header",
        default=None,
        help="Whether a row names the columns. [default: found]",
    ),
    click.option(
        "--delimiter", metavar="CHAR", help="One character, tab or space. [default: found]"
    ),
    click.option("--decimal", metavar="MARK", help=". or , [default: found]"),
    click.option("--array", metavar="NAME", help="The points of an .npz file."),
    ENCODING,
)


def reading(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that `read_data` takes, under the same names."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
