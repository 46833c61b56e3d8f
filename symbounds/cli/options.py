"""The arguments and options that commands share."""

import re
from collections.abc import Iterable
from pathlib import Path

import click

from symbounds.core.errors import InputError
from symbounds.core.greek import spelled_out

THEOREM = click.argument(
    "name",
    metavar="THM",
    help="A theorem, or a chain of theorems and rules such as binary+vc_rademacher+two_sided.",
)
VALUES = click.argument(
    "values",
    metavar="[NAME=VALUE]...",
    nargs=-1,
    help="Exact values: 0.05, 1/20, 1e-400, 10^6, c=1,2.",
)
JSON = click.option("--json", is_flag=True, help="Print one JSON value and nothing else.")
DIGITS = click.option("--digits", type=int, default=15, help="Significant digits of the enclosure.")
SEED = click.option("--seed", type=int, default=0, help="The same seed gives the same answer.")
CERTIFICATE = click.option(
    "--certificate", metavar="F.v", type=Path, help="Write a Coq proof of the result, for verify."
)
NOTATION = click.option(
    "--notation",
    "-n",
    metavar="NAME=LATEX",
    multiple=True,
    help="Your own symbols: -n m=n,rho=gamma,log=ln.",
)

# These are options of the Python methods, and no value may pass for one.
_RESERVED = ("self", "digits", "from_data", "target", "candidates")


def assignments(words: Iterable[str]) -> dict[str, str]:
    """`name=value` arguments, with each value as it was typed."""
    values: dict[str, str] = {}
    for word in words:
        name, equals, value = (part.strip() for part in word.partition("="))
        name = spelled_out(name)
        if not (name and equals and value):
            raise InputError(f"expected name=value, with no spaces around =; got {word[:100]!r}")
        if name in values:
            raise InputError(f"{name} is given twice: {name}={values[name]} and {name}={value}")
        if name in _RESERVED:
            raise InputError(f"{name} is not a parameter; options start with two hyphens")
        values[name] = value
    return values


def notation(words: Iterable[str]) -> dict[str, str]:
    """`-n` options, several of which may share one argument."""
    return assignments(p for word in words for p in re.split(r",(?=\s*\w+\s*=)", word))
