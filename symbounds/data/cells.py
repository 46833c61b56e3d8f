"""One cell of a text file: a number as somebody's locale writes it, a gap, or text."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symbounds.core.errors import InputError

_GAPS = frozenset(
    {"nan", "na", "n/a", "#n/a", "<na>", "null", "none", "?", "-", ".", "inf", "infinity"}
    | {"#div/0!", "#value!", "#num!", "#ref!"}
)
_FULL_WIDTH = {chr(ord(character) + 0xFEE0): character for character in "0123456789+-.,eE"}
_TIDY = str.maketrans(_FULL_WIDTH | dict(zip("−\u00a0\u202f\u2009’", "-   '", strict=True)))


def _number_pattern(mark: str, groups: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+|\d+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_NUMBER = {".": _number_pattern(".", ", '"), ",": _number_pattern(",", ". '")}
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_PLAIN = {mark: re.compile(rf"[0-9eE+\-{mark} ]*") for mark in ".,"}


def number(cell: str, decimal: str) -> float | None:
    """The value of a cell, or None if it is not a finite number with this decimal mark."""
    text = cell.translate(_TIDY).strip()
    if not _NUMBER[decimal].fullmatch(text):
        return None
    value = float(text.translate(_TO_PYTHON[decimal]))
    return value if math.isfinite(value) else None


def plain_numbers(cells: Sequence[str], decimal: str) -> list[float] | None:
    """A quick reading of a whole row, where it needs no care."""
    if not _PLAIN[decimal].fullmatch("".join(cells)):
        return None
    try:
        values = list(map(float, cells if decimal == "." else (c.replace(",", ".") for c in cells)))
    except ValueError:
        return None
    return values if math.isfinite(sum(values)) else None


def is_number(cell: str) -> bool:
    text = cell.translate(_TIDY).strip()
    if text.endswith(","):  # it is a row whose last cell is empty
        return False
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def is_gap(cell: str) -> bool:
    """Whether the cell is empty, or holds one of the usual words for a missing number."""
    text = cell.strip().lower()
    return not text or text in _GAPS or text[1:] in ("inf", "infinity", "nan")


def is_text(cell: str) -> bool:
    return not (is_gap(cell) or is_number(cell))


def fault(cell: str, decimal: str) -> str:
    """Why a cell gives no number."""
    text = cell.strip()[:40]
    if not text:
        return "is empty"
    if is_gap(cell) or _NUMBER[decimal].fullmatch(cell.translate(_TIDY).strip()):
        return f'is "{text}", not a finite number'
    if is_number(cell):
        return f'is "{text}", but the decimal mark of this file is "{decimal}"'
    return f'is the text "{text}", not a number'


def decimal_mark(rows: Iterable[tuple[int, Sequence[str]]]) -> str:
    """The mark that the first unambiguous number shows. 1,234 alone could be either."""
    doubt = None
    for line, cells in rows:
        for cell in cells:
            if "," in cell or "." in cell:
                marks = [mark for mark in ".," if number(cell, mark) is not None]
                if len(marks) == 1:
                    return marks[0]
                if marks and "," in cell:
                    doubt = doubt or f'line {line}: the comma in "{cell.strip()}"'
    if doubt:
        raise InputError(
            f"{doubt} may mark decimals or thousands; say which with --decimal , or --decimal ."
        )
    return "."


def labels_of(cells: Sequence[str], decimal: str) -> NDArray[Any]:
    """Numbers if every label is one, and text otherwise."""
    values = {cell: number(cell, decimal) for cell in set(cells)}
    if None in values.values():
        return np.array([" ".join(cell.split()) for cell in cells])
    return np.array([values[cell] for cell in cells])
