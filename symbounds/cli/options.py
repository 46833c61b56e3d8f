"""The arguments and options that commands share."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from symbounds.core.errors import InputError

Theorem = Annotated[
    str,
    typer.Argument(
        metavar="THM",
        help="A theorem, or a chain of theorems and rules such as binary+vc_rademacher+two_sided.",
    ),
]
Values = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME=VALUE]...", help="Exact values: 0.05, 1/20, 1e-400, 10^6, c=1,2."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Digits = Annotated[int, typer.Option(help="Significant digits of the enclosure.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same answer.")]
Certificate = Annotated[
    Path | None, typer.Option(metavar="F.v", help="Write a Coq proof of the result, for verify.")
]
Notation = Annotated[
    list[str] | None,
    typer.Option(
        "--notation", "-n", metavar="NAME=LATEX", help="Your own symbols: -n m=n,rho=gamma,log=ln."
    ),
]

# These are options of the Python methods, and no value may pass for one.
_RESERVED = ("self", "digits", "from_data", "target", "candidates")


def assignments(words: Iterable[str] | None) -> dict[str, str]:
    """`name=value` arguments, with each value as it was typed."""
    values: dict[str, str] = {}
    for word in words or ():
        name, equals, value = (part.strip() for part in word.partition("="))
        if not (name and equals and value):
            raise InputError(f"expected name=value, with no spaces around =; got {word[:100]!r}")
        if name in values:
            raise InputError(f"{name} is given twice: {name}={values[name]} and {name}={value}")
        if name in _RESERVED:
            raise InputError(f"{name} is not a parameter; options start with two hyphens")
        values[name] = value
    return values


def notation(words: Iterable[str] | None) -> dict[str, str]:
    """`-n` options, several of which may share one argument."""
    return assignments(p for word in words or () for p in re.split(r",(?=\s*\w+\s*=)", word))
