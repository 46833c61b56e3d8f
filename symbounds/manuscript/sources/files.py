"""Find the files to check, tell their kinds apart, and load their text."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from symbounds.core.decoding import Decoded, decode
from symbounds.core.errors import InputError, LimitError
from symbounds.manuscript.sources import size_limits

Kind = Literal["tex", "markdown", "notebook", "text"]

TEX_SUFFIXES = (".tex", ".ltx", ".latex", ".sty", ".cls", ".def", ".tikz")
_KINDS: dict[str, Kind] = {
    **dict.fromkeys([".tex", ".ltx", ".latex"], "tex"),
    **dict.fromkeys([".md", ".markdown", ".mdx", ".qmd", ".rmd"], "markdown"),
    ".ipynb": "notebook",
    ".txt": "text",
}
_TOOL_FOLDERS = ("node_modules", "site-packages", "__pycache__", "_build", "_site")
_TEX_SIGNS = re.compile(r"\\documentclass|\\begin\{document\}")
_MARKDOWN_SIGNS = re.compile(
    r"^(?:#{1,6} |```|:::|> )|<!--|<script |\\\\[(\[] ?[^\d\s.-]", re.MULTILINE
)


def kind_of(name: str, text: str) -> Kind:
    """The kind that the suffix names. Without a known suffix, as on standard input, a guess."""
    suffix = Path(name).suffix.lower()
    kind = "tex" if suffix in TEX_SUFFIXES else _KINDS.get(suffix)
    if kind not in (None, "text"):
        return kind
    if text.lstrip().startswith("{") and '"cells"' in text:
        return "notebook"
    if _TEX_SIGNS.search(text):
        return "tex"
    return kind or ("markdown" if _MARKDOWN_SIGNS.search(text) else "text" if suffix else "tex")


def manuscripts_in(folder: Path) -> Iterator[Path]:
    """The files of a known kind at any depth, except hidden ones and those of build tools."""
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in _TOOL_FOLDERS
        )
        for name in sorted(names):
            path = Path(root, name)
            if name[0] != "." and path.suffix.lower() in _KINDS and is_file(path):
                yield path


def may_be_read(name: str) -> bool:
    """Whether a check could need a file of this name: a manuscript, its macros or its settings."""
    return Path(name).suffix.lower() in (*_KINDS, *TEX_SUFFIXES, ".toml")


def has_tex_name(path: Path) -> bool:
    return real_path(path).suffix.lower() in TEX_SUFFIXES


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, this takes a name that is too long for one that does not exist."""
    return os.path.isfile(path)


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def load(path: Path, encoding: str | None = None) -> Decoded:
    try:
        with path.open("rb") as file:
            return text_from(file.read(size_limits.FILE_BYTES + 1), encoding)
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except (OSError, ValueError) as error:
        raise InputError(f"it cannot be read ({getattr(error, 'strerror', error)})") from None


def text_from(data: bytes, encoding: str | None = None) -> Decoded:
    if len(data) > size_limits.FILE_BYTES:
        raise LimitError(f"it is larger than the limit of {size_limits.FILE_BYTES // 10**6} MB")
    return decode(data, encoding)
