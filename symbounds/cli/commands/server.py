"""`server`."""

from importlib.util import find_spec

import click

from symbounds.core.errors import MissingToolError


@click.command()
def server() -> None:
    """Check manuscripts in an editor, as a language server on standard input and output."""
    if not find_spec("pygls"):
        raise MissingToolError("the server needs pygls: pip install 'symbounds[server]'")
    from symbounds.manuscript.server import serve

    serve()
