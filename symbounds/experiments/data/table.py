"""What a data file holds, and the choices that say how to read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from symbounds.core.errors import InputError, LimitError, nearest_hint
from symbounds.experiments.checks import Floats

MOST_NUMBERS = 250_000_000
LABEL_NAMES = ("label", "labels", "class", "target", "y")


@dataclass(frozen=True, eq=False)
class Data:
    """A row of `points` for each example.

    `labels` holds numbers if every label is one, and text otherwise. `columns` names the columns
    of `points` if the file does. `notes` tells of all that was skipped or guessed.
    """

    points: Floats
    labels: NDArray[Any] | None = None
    columns: tuple[str, ...] | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Options:
    label: str | int | None = None
    labelled: bool = False
    header: bool | None = None
    delimiter: str | None = None
    decimal: str | None = None
    array: str | None = None
    like: Data | None = None


def label_column(
    options: Options, names: Sequence[str] | None, width: int, text_columns: Sequence[int] = ()
) -> int | None:
    """The index of the column of labels, if one is wanted."""
    if options.label is not None:
        column = _named_column(str(options.label).strip(), names or (), width)
    elif options.labelled:
        lowered = [name.lower() for name in names or ()]
        named = [lowered.index(name) for name in LABEL_NAMES if name in lowered]
        column = text_columns[0] if len(text_columns) == 1 else [*named, width - 1][0]
    else:
        return None
    if width < 2:
        raise InputError("there is only one column, so nothing is left beside the labels")
    return column


def _named_column(label: str, names: Sequence[str], width: int) -> int:
    if label in names:
        return names.index(label)
    numbers = {"first": 1, "last": width, "-1": width} | {str(k + 1): k + 1 for k in range(width)}
    if label not in numbers:
        raise InputError(
            f"there is no column {label}: give a name from the header, a number from 1 to {width}, "
            f"first or last{nearest_hint(label, names)}"
        )
    return numbers[label] - 1


def column_title(column: int, names: Sequence[str] | None) -> str:
    name = f" ({names[column][:40]})" if names and names[column] else ""
    return f"column {column + 1}{name}"


def require_room(rows: int, columns: int) -> None:
    if rows * columns > MOST_NUMBERS:
        raise LimitError(
            f"{rows:,} rows of {columns:,} columns are more than {MOST_NUMBERS:,} numbers"
        )
