"""A project's settings, from `symbounds.toml` or the `[tool.symbounds]` of `pyproject.toml`."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from symbounds.core.errors import InputError, nearest_hint
from symbounds.manuscript import names
from symbounds.manuscript.sources import files

VERSION = 1
_KEYS = ("version", "notation", "macros", "exclude")


@dataclass(frozen=True)
class Config:
    """`notation` maps a parameter's name to the ways the author writes it."""

    notation: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    macros: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    folder: Path = Path()

    def excludes(self, path: Path) -> bool:
        """Whether a pattern matches the file, or a folder that holds it."""
        if not self.exclude:
            return False
        relative = Path(os.path.relpath(files.real_path(path), files.real_path(self.folder)))
        places = [place.as_posix() for place in (relative, *relative.parents[:-1])]
        return any(fnmatch(place, rule.rstrip("/")) for place in places for rule in self.exclude)


def find_config(folder: Path) -> Config:
    """The settings nearest to a folder, looking upwards as far as the root of its repository."""
    for place in (folder, *folder.parents):
        if files.is_file(own := place / "symbounds.toml"):
            return load_config(own)
        if files.is_file(shared := place / "pyproject.toml") and _mentions_us(shared):
            return load_config(shared)
        if os.path.exists(place / ".git"):
            break
    return Config()


def load_config(path: Path) -> Config:
    try:
        document = tomllib.loads(files.load(path).text)
        shared = path.name == "pyproject.toml" or "tool" in document
        table = _table(document, "tool").get("symbounds", {}) if shared else document
        return _validated(_table({"tool.symbounds": table}, "tool.symbounds"), path.parent)
    except tomllib.TOMLDecodeError as error:
        hint = "; write LaTeX in single quotes" if "\\" in str(error) else ""
        raise InputError(f"{path} is not valid TOML: {error}{hint}") from None
    except (InputError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None


def _mentions_us(path: Path) -> bool:
    """Another tool's settings are none of our business, even if they are broken."""
    try:
        return "tool.symbounds" in files.load(path).text
    except InputError:
        return False


def _validated(table: Mapping[str, Any], folder: Path) -> Config:
    version = table.get("version", VERSION)
    if type(version) is not int or version != VERSION:
        raise InputError(f"version is {version!r}, but this symbounds reads version {VERSION}")
    for key in table:
        if key not in _KEYS:
            hint = nearest_hint(key, _KEYS) or "; symbols belong in the notation table"
            raise InputError(f"unknown setting {key}{hint}")
    notation = {name: _texts(name, forms) for name, forms in _table(table, "notation").items()}
    names.require_known(notation)
    macros = tuple(_macro_file(folder, name) for name in _texts("macros", table.get("macros", [])))
    return Config(notation, macros, _texts("exclude", table.get("exclude", [])), folder)


def _table(table: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = table.get(key, {})
    if not isinstance(value, dict):
        raise InputError(f"{key} must be a table, not {value!r}")
    return value


def _texts(key: str, value: object) -> tuple[str, ...]:
    values: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) and text.strip() for text in values):
        raise InputError(f"{key} must be text or a list of texts, not {value!r}")
    # In double quotes, TOML reads "\rho" as a carriage return and "ho".
    if not all(text.isprintable() for text in values):
        raise InputError(f"{key} holds a control character; write LaTeX in single quotes")
    return tuple(values)


def _macro_file(folder: Path, name: str) -> Path:
    path = folder / name
    if not files.is_file(path) or not files.has_tex_name(path):
        raise InputError(f"macros names {name}, which is not a TeX source file")
    return path
