"""The cells of a Jupyter notebook that are shown as text."""

import json
import re
from typing import Any, NamedTuple

from symbounds.core.errors import InputError
from symbounds.manuscript.sources.spans import Source

_MAGIC = re.compile(r"\s*%%(latex|markdown|html|HTML)\b")
_RAW_FORMATS = {"text/latex": "latex", "latex": "latex", "text/markdown": "markdown"}
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")


class Cell(NamedTuple):
    source: Source
    is_tex: bool


def notebook_cells(notebook: Source) -> list[Cell]:
    """The cells of Markdown and of LaTeX, numbered from 1 among cells of every type."""
    try:
        shown = [_shown(cell) for cell in json.loads(notebook.text)["cells"]]
    except json.JSONDecodeError as error:
        raise InputError(f"it is not valid JSON (line {error.lineno}: {error.msg})") from None
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise InputError("it is not a Jupyter notebook of format 4") from None
    return [
        Cell(Source(notebook.path, text, number), language == "latex")
        for number, (language, text) in enumerate(shown, 1)
        if language and text
    ]


def _shown(cell: dict[str, Any]) -> tuple[str | None, str]:
    """The language of a cell, or None for code, and its text."""
    kind = cell["cell_type"]
    source = cell["source"] if kind == "markdown" else cell.get("source") or ""
    text = _UNPRINTABLE.sub("\ufffd", re.sub("\r\n?", "\n", "".join(source)))
    if kind == "raw":
        metadata = cell.get("metadata") or {}
        return _RAW_FORMATS.get(metadata.get("raw_mimetype") or metadata.get("format", "")), text
    magic = _MAGIC.match(text)
    return "markdown" if kind == "markdown" else magic[1] if magic else None, text
