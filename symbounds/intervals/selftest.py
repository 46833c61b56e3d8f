"""Refuse a gmpy2 that does not round as it is told to. Every enclosure rests on that."""

import re
from collections.abc import Iterator
from typing import Any

import gmpy2
from gmpy2 import mpq, mpz

from symbounds.core.errors import MissingToolError

_LEAST_VERSION = (2, 3, 2)
_BITS = 20


def require_directed_rounding() -> None:
    """Try each kind of operation, on each type of operand, where the result is inexact."""
    try:
        faulty = next(_faults(), None)
    except (TypeError, ValueError, AttributeError) as error:
        faulty = f"it fails with: {error}"
    if faulty:
        raise MissingToolError(
            f"gmpy2 {gmpy2.version()} cannot be trusted with enclosures, since {faulty}."
            " Install a sound build: pip install --upgrade 'gmpy2>=2.3.2'"
        )


def _faults() -> Iterator[str]:
    # A system's own package can be older than pip would allow.
    if tuple(map(int, re.findall(r"\d+", gmpy2.version())[:3])) < _LEAST_VERSION:
        yield "it is too old"
    down, up = (
        gmpy2.context(precision=_BITS, round=way) for way in (gmpy2.RoundDown, gmpy2.RoundUp)
    )
    third, large = gmpy2.mpfr("0.3333", 60, 10, gmpy2.context()), 3**40
    exact = mpq(third)
    known: list[tuple[str, tuple[Any, ...], Any]] = [
        ("div", (1, 3), mpq(1, 3)),
        ("div", (mpz(-large), mpz(7)), mpq(-large, 7)),
        ("div", (third, 7), exact / 7),
        ("add", (third, third), 2 * exact),
        ("sub", (1, third), 1 - exact),
        ("mul", (third, mpz(large)), exact * large),
        ("pow", (third, 3), exact**3),
    ]
    irrational = [(name, (third,), None) for name in ("sqrt", "exp", "expm1", "log", "log1p")]
    for name, operands, value in known + irrational:
        lower, upper = (getattr(side, name)(*operands) for side in (down, up))
        are_neighbours = lower.precision == _BITS and up.next_above(lower) == upper
        if not are_neighbours or lower.rc >= 0 or not (value is None or lower < value < upper):
            yield f"its {name} does not round in the direction asked for"
