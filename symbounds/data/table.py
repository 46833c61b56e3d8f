"""What a data file holds, and the choices that say how to read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from symbounds.core.equality import EqualByContent
from symbounds.core.errors import InputError, LimitError, nearest_hint
from symbounds.data.row_names import SKIPPED
from symbounds.experiments.validation import Floats

MOST_NUMBERS = 250_000_000
LABEL_NAMES = ("label", "labels", "class", "target", "y")


@dataclass(frozen=True, eq=False)
class Data(EqualByContent):
    """A row of `points` for each example.

    `labels` holds numbers if every label is one, and text otherwise. `columns` names the columns
    of `points` if the file does. `notes` tells of all that was skipped or guessed.
    """

    points: Floats
    labels: NDArray[Any] | None = None
    columns: tuple[str, ...] | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    label: str | int | None = None
    labelled: bool = False
    ignore: tuple[str | int, ...] = ()
    header: bool | None = None
    delimiter: str | None = None
    decimal: str | None = None
    array: str | None = None
    encoding: str | None = None
    like: Data | None = None


@dataclass(frozen=True)
class Columns:
    """The indices of the columns that hold the points, and of the one that holds the labels."""

    points: list[int]
    label: int | None
    notes: tuple[str, ...]

    @classmethod
    def chosen(
        cls,
        options: ReadingOptions,
        names: Sequence[str] | None,
        width: int,
        text: Sequence[int] = (),
        *,
        row_names: bool = False,
    ) -> "Columns":
        """`text` lists the columns that hold text. With `row_names`, the first is no feature."""
        ignored = {_named_column(str(each).strip(), names or (), width) for each in options.ignore}
        kept = [column for column in range(width) if column not in ignored]
        skips_first = row_names and kept[:1] == [0]
        kept = kept[skips_first:]
        label = None
        if options.label is not None:
            label = _named_column(str(options.label).strip(), names or (), width)
        elif options.labelled and kept:
            label = _likely_label(kept, names, [column for column in text if column in kept])
        if not (points := [column for column in kept if column != label]):
            raise InputError("no column is left for the points")
        notes = [] if label is None else [f"the labels are {column_title(label, names)}"]
        notes += [SKIPPED] * (skips_first and label != 0)
        return cls(points, label, tuple(notes))


def _likely_label(columns: list[int], names: Sequence[str] | None, text: list[int]) -> int:
    by_name = {names[column].lower(): column for column in columns} if names else {}
    # Beside a column of text, y is more likely a coordinate.
    if len(text) == 1 and not by_name.keys() & set(LABEL_NAMES) - {"y"}:
        return text[0]
    return next((by_name[name] for name in LABEL_NAMES if name in by_name), columns[-1])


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
