"""CSV, TSV and columns parted by spaces."""

import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from symbounds.core.errors import InputError
from symbounds.data import cells, row_names
from symbounds.data.file_layout import FileLayout, Row, is_comment, layout_of, rows_of
from symbounds.data.table import Columns, Data, ReadingOptions, column_title


def read_delimited(lines: Sequence[str], options: ReadingOptions) -> Data:
    layout = layout_of(lines, options)
    chosen = Columns.chosen(
        options, layout.names, layout.width, layout.text_columns, row_names=layout.has_row_names
    )
    decimal = options.decimal or _decimal_mark(lines, layout)
    columns, label = chosen.points, chosen.label
    # Empty cells at the end of a row are missing only if they were wanted.
    needed = max(*columns, label or 0) + 1
    numbers, labels, last = array("d"), [], 0
    for last, row in _body(lines, layout):
        if not needed <= len(row) <= layout.width:
            raise _ragged(last, row, layout)
        if label is not None:
            labels.append(_label(last, row[label], label, layout))
        wanted = row if len(columns) == len(row) else [row[column] for column in columns]
        plain = cells.plain_numbers(wanted, decimal)
        numbers.extend(plain or _numbers(last, wanted, columns, decimal, layout))
    points = np.frombuffer(numbers).reshape(-1, len(columns))
    notes = (
        *layout.notes,
        *_skipped(lines, layout, last, len(points)),
        *["the decimal mark is a comma"] * (decimal == ","),
        *chosen.notes,
    )
    names = layout.names and tuple(layout.names[column] for column in columns)
    data = Data(points, cells.labels_of(labels, decimal) if labels else None, names, notes)
    return _without_row_numbers(data) if columns[0] == 0 else data


def _body(lines: Sequence[str], layout: FileLayout) -> Iterator[Row]:
    return (row for row in rows_of(lines, layout.delimiter) if row[0] >= layout.start)


def _decimal_mark(lines: Sequence[str], layout: FileLayout) -> str:
    needed = '"' if layout.delimiter == "," else ","
    if not any(needed in line for line in lines[layout.start - 1 :]):
        return "."
    return cells.decimal_mark(_body(lines, layout))


def _ragged(line: int, row: list[str], layout: FileLayout) -> InputError:
    others = "the header has" if layout.names else "other rows have"
    count = f"{len(row)} value{'s' * (len(row) != 1)}"
    message = f"line {line} has {count}, but {others} {layout.width}"
    if len(row) < layout.width:
        message += f": {column_title(len(row), layout.names)} is missing"
    if layout.delimiter == "," and layout.width <= 2 and all(map(cells.is_number, row)):
        message += "; if the commas mark decimals, say so with --decimal ,"
    return InputError(message)


def _label(line: int, cell: str, column: int, layout: FileLayout) -> str:
    # A class may well be called "none" or "-".
    if cells.is_gap(cell) and cell.strip().lower() not in ("none", "-"):
        raise InputError(f"line {line}, {column_title(column, layout.names)}: the label is missing")
    return unicodedata.normalize("NFC", cell)


def _numbers(
    line: int, row: list[str], columns: list[int], decimal: str, layout: FileLayout
) -> Iterator[float]:
    for column, cell in zip(columns, row, strict=True):
        value = cells.number(cell, decimal)
        if value is None:
            place = f"line {line}, {column_title(column, layout.names)}"
            advice = _advice(line, cell, column, layout)
            raise InputError(f"{place} {cells.fault(cell, decimal)}{advice}")
        yield value


def _advice(line: int, cell: str, column: int, layout: FileLayout) -> str:
    if column in layout.text_columns:
        return f"; set the column aside with --label {column + 1} or --ignore {column + 1}"
    if line == layout.start and layout.names is None and cells.is_text(cell):
        return "; if this line is the header, say so with --header"
    return ""


def _skipped(lines: Sequence[str], layout: FileLayout, last: int, rows: int) -> Iterator[str]:
    comments = [number for number, line in enumerate(lines, start=1) if is_comment(line)]
    if comments:
        yield f"skipped {_count(len(comments), 'comment')}, from line {comments[0]}"
    blank = last - layout.start + 1 - rows - sum(layout.start < line < last for line in comments)
    if blank:
        yield f"skipped {_count(blank, 'blank line')} among the rows"


def _count(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def _without_row_numbers(data: Data) -> Data:
    """pandas and R write such a column, and it would swamp every norm."""
    first, name = data.points[:, 0], data.columns[0] if data.columns else None
    if data.points.shape[1] < 2 or (first != np.rint(first)).any():
        return data
    if data.columns and name in row_names.UNNAMED and len(np.unique(first)) == len(first):
        notes = (*data.notes, row_names.SKIPPED)
        return Data(data.points[:, 1:], data.labels, data.columns[1:], notes)
    if len(first) >= 10 and (np.diff(first) == 1).all():
        note = "column 1 counts the rows; if it is no coordinate, leave it out with --ignore 1"
        return replace(data, notes=(*data.notes, note))
    return data
