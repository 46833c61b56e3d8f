"""Python arguments that may come in several shapes."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from symbounds.core.errors import InputError


def several(given: Any) -> tuple[Any, ...]:
    """The items of an argument that may be None, one thing or many. Text is one thing."""
    if given is None:
        return ()
    return tuple(given) if is_many(given) else (given,)


def is_many(given: object) -> bool:
    """Whether an argument is a collection, which text and an array of no dimensions are not."""
    is_one = isinstance(given, str | bytes) or getattr(given, "shape", None) == ()
    return isinstance(given, Iterable) and not is_one


def as_path(given: object) -> Path:
    """The name of a file."""
    if not isinstance(given, str | os.PathLike) or not str(given) or "\0" in str(given):
        raise InputError(f"a file is named by text or a Path, not {given!r:.60}")
    return Path(given)
