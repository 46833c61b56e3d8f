"""How a delimited file is laid out: its delimiter, and what stands above its numbers."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from symbounds.core.errors import InputError
from symbounds.data import cells, row_names
from symbounds.data.table import ReadingOptions

Row = tuple[int, list[str]]
"""A line number and its cells."""

_DELIMITERS = "\t;|, "
_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "semicolon": ";", "comma": ","}
_DECLARED = re.compile(r'"?sep=(.)"?\s*')
_SAMPLE = 200
_MOST_TITLES = 30


@dataclass(frozen=True)
class FileLayout:
    """The numbers start at line `start`, in rows of `width` cells."""

    delimiter: str
    width: int
    start: int
    names: tuple[str, ...] | None
    text_columns: tuple[int, ...]
    has_row_names: bool
    notes: tuple[str, ...]


def rows_of(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """The rows that are neither blank nor comments, less any empty cells at their ends."""
    source = (" ".join(line.split()) for line in lines) if delimiter == " " else lines
    reader = csv.reader(map(_uncommented, source), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            while row and not row[-1].strip():
                row.pop()
            if row:
                yield reader.line_num, row
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} cannot be split into cells: {error}") from error


def is_comment(line: str) -> bool:
    """Spreadsheets' error values start with # too, and they are no comments."""
    return line.startswith(("#", "```")) and not re.match(r"#[A-Z/0]+[!?]|#N/A", line)


def _uncommented(line: str) -> str:
    return "" if is_comment(line) or _DECLARED.fullmatch(line) else line


def layout_of(lines: Sequence[str], options: ReadingOptions) -> FileLayout:
    delimiter = _delimiter(lines, options)
    sample = list(islice(rows_of(lines, delimiter), _SAMPLE))
    if not sample:
        raise InputError("it holds no data")
    width = _usual_width(sample)
    header = short_header = _short_header(lines, sample, width, options)
    if short_header is None and options.header is not False:
        header = _header(sample, width, options.header)
    start = _first_numbers(sample) if header is None else header + 1
    if start == len(sample):
        raise InputError("it holds no rows of numbers")
    is_under_names = start and len(sample[start - 1][1]) > 1 and delimiter != " "
    if header is None and options.header is None and is_under_names:
        # Too few names are a fault to report, and no title to skip.
        header = start - 1
    body, titles = sample[start:], sample[: start if header is None else header]
    names = None if header is None else tuple(name.strip() for name in sample[header][1])
    if names and short_header is not None:
        names = ("", *names)
    width = len(names) if names else len(body[0][1]) if len(body) < 3 else width
    notes = [f'line {line} is a title, and was skipped: "{row[0][:40]}"' for line, row in titles]
    if options.delimiter is None and options.decimal is None and names is None and delimiter == ",":
        notes += _split_numbers([lines[line - 1].strip() for line, _ in body], body[0][0], titles)
    elif names is None and titles and len(titles[-1][1]) == width - 1 > 1:
        notes.append("if that line names the columns after the first, leave that out: --ignore 1")
    if header is not None:
        notes.append(f"line {sample[header][0]} is the header")
    elif options.header is None and width > 2 and body[0][1] == list(map(str, range(width))):
        notes.append(f"line {body[0][0]} was read as data; if it is a header, say so with --header")
    text, named_rows = _text_columns(body, width), width > 1 and _has_row_names(lines, names, body)
    return FileLayout(delimiter, width, body[0][0], names, text, named_rows, tuple(notes))


def _has_row_names(lines: Sequence[str], names: tuple[str, ...] | None, body: list[Row]) -> bool:
    if names is None:
        return row_names.are_quoted_row_numbers(*_first_cells(lines, body))
    return names[0] in row_names.UNNAMED and row_names.are_row_names(*_first_cells(lines, body))


def _first_cells(lines: Sequence[str], body: list[Row]) -> tuple[list[str], list[str]]:
    return [row[0] for _, row in body], [lines[line - 1] for line, _ in body]


def _short_header(
    lines: Sequence[str], sample: list[Row], width: int, options: ReadingOptions
) -> int | None:
    """A header as R writes it, with no name for the column of row names."""
    start = max(_first_numbers(sample), 1)
    if options.header is False or start == len(sample) or len(sample[start - 1][1]) != width - 1:
        return None
    line, row = sample[start - 1]
    is_names = _is_words(row) or lines[line - 1].startswith('"')
    # A delimiter at its end shows that the column without a name is the last.
    is_names &= lines[line - 1].rstrip(" \n")[-1:] not in tuple(_DELIMITERS)
    is_short = is_names and row_names.are_row_names(*_first_cells(lines, sample[start:]))
    # One name over rows such as 1,5 and 2,25 may well be over one column.
    is_one_number = all(cells.is_number(lines[line - 1]) for line, _ in sample[start:])
    return start - 1 if is_short and not is_one_number else None


def _delimiter(lines: Sequence[str], options: ReadingOptions) -> str:
    if options.delimiter is not None:
        delimiter = _NAMED.get(str(options.delimiter), options.delimiter)
        if not isinstance(delimiter, str) or len(delimiter) != 1 or delimiter in '"\r\n':
            raise InputError(f"the delimiter must be one character, or tab or space: {delimiter!r}")
        return delimiter
    if declared := _DECLARED.fullmatch(lines[0]):
        return declared[1]
    candidates = _DELIMITERS.replace(options.decimal or ".", "")
    return max(candidates, key=lambda delimiter: _fitness(lines, delimiter))


def _fitness(lines: Sequence[str], delimiter: str) -> tuple[int, bool]:
    """How many rows a delimiter splits into mostly numbers; then whether it splits them at all."""
    try:
        sample = [row for _, row in islice(rows_of(lines, delimiter), _SAMPLE)]
    except InputError:
        return -1, False
    heads = [row[:_SAMPLE] for row in sample]
    numeric = [row for row in heads if any(map(cells.is_number, row))]
    glued = sum(any(_is_glued(cell) for cell in row) for row in numeric)
    return len(numeric) - glued, 2 * sum(len(row) > 1 for row in numeric) > len(numeric)


def _is_glued(cell: str) -> bool:
    """Whether a cell looks like numbers that another delimiter would have parted."""
    return bool(re.search(r"\d\s*[\t;|, ]\s*[-+.]?\d|\d[,;]$", cell)) and not cells.is_number(cell)


def _usual_width(sample: list[Row]) -> int:
    numeric = [row for _, row in sample if any(map(cells.is_number, row))]
    widths = Counter(len(row) for row in numeric or [row for _, row in sample])
    return max(widths, key=lambda width: (widths[width], width))


def _header(sample: list[Row], width: int, is_demanded: bool | None) -> int | None:
    """The last row of names that has only titles above it."""
    found = None
    for index, (_, row) in enumerate(sample[:_MOST_TITLES]):
        is_wide = len(row) >= width
        if is_wide and _is_words(row):
            found = index
        elif is_wide and is_demanded and found is None:
            return index
        elif not (_is_words(row) or (cells.is_text(row[0]) and not is_wide)):
            break
    return found


def _is_words(row: list[str]) -> bool:
    """Names and titles hold no number. A first cell left empty may head pandas' own numbering."""
    if not row[0].strip() and row[1:] == list(map(str, range(len(row) - 1))):
        return True
    return any(map(cells.is_text, row)) and not any(map(cells.is_number, row))


def _first_numbers(sample: list[Row]) -> int:
    return next((k for k, (_, row) in enumerate(sample) if not _is_words(row)), len(sample))


def _text_columns(body: list[Row], width: int) -> tuple[int, ...]:
    counts = Counter(k for _, row in body[:20] for k, cell in enumerate(row) if cells.is_text(cell))
    return tuple(k for k in range(width) if 2 * counts[k] > len(body[:20]))


def _split_numbers(body: list[str], start: int, titles: list[Row]) -> list[str]:
    """A note if each line, such as 1,5, could be one number; an error if that is as likely."""
    if not (all(map(cells.is_number, body)) and any("," in text for text in body)):
        return []
    first = next(text for text in body if "," in text)
    doubt = f'"{first}" may be one number or two'
    if titles or any(re.search(r",0\d", text) for text in body):
        raise InputError(f"line {start}: {doubt}; say which with --decimal , or --delimiter ,")
    return [f"{doubt}, and was read as two; if commas mark decimals, say so with --decimal ,"]
