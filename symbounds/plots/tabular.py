"""Rows of LaTeX laid out to fit a page, with no package but booktabs.

Widths are estimated in points, for a 10-point article. Headings and notes wrap. Columns that do not
fit go below the others, and rows that do not fit go in another table.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_PAGE_WIDTH = 335
_PAGE_LINES = 36
_GAP = 12
_NARROWEST_HEADING = 75
_NARROWEST_NOTE = 200
_NOTE_SCALE = 0.85
_FLOATS_IN_WAITING = 10
_FORMULA = re.compile(r"(?<!\\)\$(.*?)(?<!\\)\$")
_UNSEEN = re.compile(
    r"\\(math[a-z]+|operatorname|text|phantom|left|right|(wide)?(hat|tilde))\b|[{}^_ ]"
)
_WORD = re.compile(r"(?:\\.|\$[^$]*\$|[^\s\\$])+")


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[str]


def tabulars(
    first: Column, columns: Sequence[Column], notes: Sequence[str], caption: Sequence[str]
) -> str:
    """With lines for a `caption`, each `tabular` is inside a `table`."""
    room = _PAGE_WIDTH - max(map(_width, [first.heading, *first.cells])) - _GAP
    abreast, widths = _widths(columns, room)
    groups = [columns[start : start + abreast] for start in range(0, len(columns), abreast)]
    headings = [[_heading(c.heading, w) for c, w in zip(g, widths, strict=False)] for g in groups]
    whole = _PAGE_WIDTH - room + sum(widths) + _GAP * (abreast - 1)
    across = max(whole - _GAP, _NARROWEST_NOTE)
    depths = [len(_wrapped(note, across / _NOTE_SCALE)) for note in notes]
    kinds = ("l" if depth == 1 else f"p{{{across:.0f}pt}}" for depth in depths)
    footer = [
        rf"\multicolumn{{{abreast + 1}}}{{{kind}}}{{\footnotesize {note}}} \\"
        for note, kind in zip(notes, kinds, strict=True)
    ]

    def block(group: int, rows: range) -> list[str]:
        body = (_row([c.cells[row] for c in (first, *groups[group])]) for row in rows)
        return [_row([first.heading, *headings[group]]), r"\midrule", *body]

    heights = [1 + max(heading.count(r"\\") for heading in each) for each in headings]
    tables = []
    for number, page in enumerate(_pages(heights, len(first.cells), _PAGE_LINES - sum(depths))):
        body = [line for part in page for line in (r"\midrule", *block(*part))][1:]
        lines = [rf"\begin{{tabular}}{{r{'l' * abreast}}}", r"\toprule", *body, r"\bottomrule"]
        lines += [*footer, r"\end{tabular}"]
        tables.append("\n".join(_floated(lines, caption, number)) + "\n")
    return "\n".join(tables)


def _floated(lines: list[str], caption: Sequence[str], number: int) -> list[str]:
    if not caption:
        return lines
    closing = [r"\addtocounter{table}{-1}", r"\caption[]{(continued)}"] if number else caption
    # LaTeX holds only so many floats that wait for a page.
    flush = [r"\clearpage"] * (number > 0 and number % _FLOATS_IN_WAITING == 0)
    return [*flush, r"\begin{table}", r"\centering", *lines, *closing, r"\end{table}"]


def _widths(columns: Sequence[Column], room: float) -> tuple[int, list[float]]:
    """How many columns stand side by side, and the width of each place."""
    cells = [max(map(_width, column.cells)) for column in columns]
    full = [max(cell, _width(column.heading)) for cell, column in zip(cells, columns, strict=True)]
    for groups in range(1, len(columns) + 1):
        abreast = -(-len(columns) // groups)
        for cap in range(int(room) - _GAP, _NARROWEST_HEADING - 1, -5):
            wanted = [max(cell, min(width, cap)) for cell, width in zip(cells, full, strict=True)]
            widths = [max(wanted[place::abreast]) for place in range(abreast)]
            if sum(widths) + _GAP * abreast <= room:
                return abreast, widths
    return 1, [max(*cells, _NARROWEST_HEADING)]


def _pages(heights: Sequence[int], rows: int, lines: int) -> Iterator[list[tuple[int, range]]]:
    """For each page, the groups of columns on it, and their rows."""
    page: list[tuple[int, range]] = []
    used = 0
    for group, height in enumerate(heights):
        parts = -(-rows // max(lines - height - 1, 10))
        step = -(-rows // parts)
        for start in range(0, rows, step):
            part = range(start, min(rows, start + step))
            if page and (start or used + height + 1 + len(part) > lines):
                yield page
                page, used = [], 0
            page.append((group, part))
            used += height + 1 + len(part)
    yield page


def _heading(text: str, width: float) -> str:
    lines = _wrapped(text, width)
    if len(lines) < 2:
        return text
    # The braces keep a star at the start of a line from being read as part of the break.
    stacked = r"\\".join(f"{{{line}}}" for line in lines)
    return rf"\begin{{tabular}}[b]{{@{{}}l@{{}}}}{stacked}\end{{tabular}}"


def _wrapped(text: str, width: float) -> list[str]:
    """Lines break at spaces and, in a word that is too long, after a plus or an underscore."""
    lines = [""]
    for word in _WORD.findall(text):
        is_long = _width(word) > width and not _FORMULA.search(word)
        parts = re.split(r"(?<=\\_)|(?<=[+(,])", word) if is_long else [word]
        for place, part in enumerate(parts):
            longer = lines[-1] + " " * (place == 0 and bool(lines[-1])) + part
            lines[-1:] = [lines[-1], part] if lines[-1] and _width(longer) > width else [longer]
    return lines


def _width(latex: str) -> float:
    runs = _FORMULA.split(latex)
    text = re.sub(r"\\[A-Za-z]+\{\}|\\.", "x", "".join(runs[::2]))
    width = sum(
        8.0 if c.isupper() or c in "mw+=" else 3.4 if c in " iljft.," else 5.0 for c in text
    )
    for formula in runs[1::2]:
        bare = re.sub(r"\\(log|exp|min|max|sup|inf)\b", r"\1", formula.replace(r"\cdot", "."))
        bare = re.sub(r"\\[A-Za-z]+", "X", _UNSEEN.sub("", bare))
        width += sum(5.2 if c.isdigit() or c in "./()" else 13 if c in "+=" else 7.5 for c in bare)
    return width


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"
