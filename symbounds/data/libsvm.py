"""The LIBSVM format: a label, then index:value pairs, with zeros left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from symbounds.core.errors import InputError, LimitError
from symbounds.data import cells
from symbounds.data.table import Data, ReadingOptions, require_room

MOST_INDICES = 5_000_000

_LINE = re.compile(r"\s*(?:[^\s:]+\s+)?(?:qid:\d+\s+)?\d+:[^\s:]+(?:\s|$)")
_PAIR = re.compile(r"(\d{1,12}):(\S*)", re.ASCII)


@dataclass(frozen=True)
class _SparseRow:
    line: int
    label: str | None
    entries: dict[int, float]


def looks_like_libsvm(lines: Sequence[str]) -> bool:
    """Whether most of the first lines with more than a label hold index:value pairs."""
    longer = [text for _, text in _content(lines[:200]) if len(text.split()) > 1]
    paired = sum(bool(_LINE.match(text)) and not re.search("[,;]\\S*[,;]", text) for text in longer)
    return 2 * paired > len(longer)


def read_libsvm(lines: Sequence[str], options: ReadingOptions) -> Data:
    if options.ignore:
        raise InputError("it is in the LIBSVM format, where no column can be ignored")
    rows = [_row(line, text) for line, text in _content(lines)]
    indices = _indices(rows, options.like)
    require_room(len(rows), len(indices))
    if len(indices) > MOST_INDICES:
        raise LimitError(
            f"index {indices[-1]:,} is above the limit of {MOST_INDICES:,}; "
            "number the features that occur from 1 upwards"
        )
    notes = _unseen_indices(rows, indices, options.like)
    points = np.zeros((len(rows), len(indices)))
    for point, row in zip(points, rows, strict=True):
        kept = [index for index in row.entries if index in indices]
        point[[index - indices.start for index in kept]] = [row.entries[index] for index in kept]
    columns = tuple(map(str, indices))
    labels = [row.label for row in rows if row.label is not None]
    if not labels and not (options.labelled or options.label):
        return Data(points, columns=columns, notes=("read as LIBSVM, without labels", *notes))
    if len(labels) < len(rows):
        raise InputError(f"line {next(r.line for r in rows if r.label is None)} has no label")
    note = "read as LIBSVM, so the first entry of each line is a label and not a coordinate"
    return Data(points, cells.labels_of(labels, "."), columns, (note, *notes))


def _content(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    stripped = (line.partition("#")[0].strip() for line in lines)
    return ((number, text) for number, text in enumerate(stripped, start=1) if text)


def _row(line: int, text: str) -> _SparseRow:
    words = text.split()
    label = None if ":" in words[0] else words.pop(0)
    if label is not None and cells.is_gap(label):
        raise InputError(f'line {line}: the label "{label}" is a missing value')
    entries: dict[int, float] = {}
    for word in words:
        if word.startswith("qid:"):
            continue
        if not (pair := _PAIR.fullmatch(word)):
            raise InputError(f'line {line}: "{word[:40]}" is not of the form index:value')
        index, value = int(pair[1]), cells.number(pair[2], ".")
        if value is None or "," in pair[2]:
            raise InputError(f"line {line}: index {index} {cells.fault(pair[2], '.')}")
        if index in entries:
            raise InputError(f"line {line}: index {index} is given twice")
        entries[index] = value
    return _SparseRow(line, label, entries)


def _indices(rows: list[_SparseRow], like: Data | None) -> range:
    """Indices start at 1 unless a 0 occurs. A companion file settles both ends."""
    if like is not None:
        start = 0 if like.columns and like.columns[0] == "0" else 1
        return range(start, start + like.points.shape[1])
    used = {index for row in rows for index in row.entries}
    return range(0 if 0 in used else 1, max(used, default=1) + 1)


def _unseen_indices(rows: list[_SparseRow], indices: range, like: Data | None) -> list[str]:
    """A sparse companion has only zeros at the indices that it leaves out, and a table has none."""
    unseen = {
        index: row.line for row in rows[::-1] for index in row.entries if index not in indices
    }
    if not unseen:
        return []
    least = min(unseen)
    if like is None or like.columns != tuple(map(str, indices)):
        raise InputError(f"line {unseen[least]}: the other file has no index {least}")
    more = f" and {len(unseen) - 1} more" * (len(unseen) > 1)
    return [f"left out index {least}{more}, where the other file has only zeros"]
