"""From the paths that the author names to manuscripts. A file is checked once for each reading."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from symbounds.core.decoding import require_encoding
from symbounds.core.errors import InputError
from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.sources import archives, files, size_limits
from symbounds.manuscript.sources.config import Config, find_config
from symbounds.manuscript.sources.formulas import Manuscript
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.reading import AssembledManuscript, read_source
from symbounds.manuscript.sources.spans import Source, Span

_DOCUMENT = re.compile(r"^[^%\n]*\\begin ?\{document\}", re.MULTILINE)
_SUBFILE = re.compile(r"^[ \t]*\\documentclass(?:\[([^\]\n]*)\])?\{(?:subfiles|standalone)\}", re.M)
_NAMED_ROOT = re.compile(r"^%+ ?! ?TEX root ?= ?(.*\S)", re.MULTILINE | re.IGNORECASE)
_INCLUDE = re.compile(r"\\(?:input|include|subfile|(?:sub)?import)(?![a-zA-Z])")


class Collection:
    """The files of one run. `problems` and `checked` fill up as manuscripts are drawn from it."""

    def __init__(self, config: Config | None = None, encoding: str | None = None) -> None:
        require_encoding(encoding)
        self._encoding = encoding
        self._notes: dict[Path, tuple[str, ...]] = {}
        self.problems: list[Problem] = []
        self.checked: set[Path] = set()
        self._checked_as: set[tuple[Path, tuple[str, ...]]] = set()
        self._config_of = cache(lambda folder: config or find_config(folder))
        self._documents_in = cache(self._list_documents)
        self._sources: dict[Path, Source] = {}
        self._path_of: dict[str, Path] = {}
        self._readings: dict[Path, AssembledManuscript] = {}
        self._wanted: dict[Path, Source] = {}
        self._absolute = False
        self._archives: dict[Path, Path] = {}
        """The archive that was unpacked into each folder."""
        self._own_macros = {*map(files.real_path, config.macros)} if config else set()

    def add_path(self, path: Path) -> None:
        """Ask for a file, or for the files in a folder."""
        self._absolute |= path.is_absolute()
        for file in files.manuscripts_in(path) if os.path.isdir(path) else [path]:
            if self._config(file).excludes(file):
                continue
            try:
                self._wanted[files.real_path(file)] = self._open(file, str(file))
            except InputError as error:
                self._refuse(str(file), error)

    def add_archive(self, archive: Path, scratch: Path) -> None:
        """Ask for the files in an archive, which is unpacked into an empty folder."""
        root = files.real_path(scratch)
        self._archives[root] = archive
        try:
            # Settings and main files are looked for no higher than the root of a repository.
            (root / ".git").mkdir()
            archives.unpack(archive, root)
            wanted = [f for f in files.manuscripts_in(root) if not self._config(f).excludes(f)]
        except InputError as error:
            self._refuse(str(archive), InputError(str(error).replace(str(root), str(archive))))
            return
        for file in wanted:
            try:
                self._wanted[file] = self._open(file)
            except InputError as error:
                self._refuse(self._name(file), error)

    def add_text(self, text: str | bytes, name: str) -> None:
        """Ask for a file that is not on disk, as if it had this name."""
        try:
            if isinstance(text, str):
                decoded = files.text_from(text.encode(errors="replace"))
            else:
                decoded = files.text_from(text, self._encoding)
        except InputError as error:
            self._refuse(name, error)
            return
        path = self._path_of[name] = files.real_path(Path(name))
        self._wanted[path] = self._sources[path] = Source(name, decoded.text)
        self._notes[path] = decoded.notes

    def manuscripts(self) -> Iterator[Manuscript]:
        """Main files come first, so that what they include is read with their macros."""
        for path, source in sorted(self._wanted.items(), key=lambda item: _rank(item[1])):
            if path in self.checked:
                continue
            config = self._config(self._place(source))
            read = partial(self._in_context, path, source, config)
            reading = contained(read, timed=False, refusals=(InputError,))
            if isinstance(reading, Failure):
                self._refuse(source.path, InputError(reading.reason))
                continue
            yield self._unchecked_part(reading, path, config)

    def _unchecked_part(
        self, reading: AssembledManuscript, top: Path, config: Config
    ) -> Manuscript:
        below = {top}
        while more := {p for p, above in reading.includers.items() if above & below} - below:
            below |= more
        below = {path for path in below if path in self._sources and not config.excludes(path)}
        formulas = reading.manuscript.formulas
        homes = [formula.span(0, 1).source.path for formula in formulas]
        texts = defaultdict(list)
        for home, formula in zip(homes, formulas, strict=True):
            texts[home].append(formula.text)
        readings = {(path, tuple(texts[self._sources[path].path])) for path in below}
        fresh = below - self.checked
        if _rank(self._sources[top]) == 0:
            # A paper and its slides may share a file, each with macros of its own.
            fresh |= {path for path, _ in readings - self._checked_as}
        self._checked_as |= {one for one in readings if one[0] in fresh}
        self.checked |= fresh
        names = {self._sources[path].path for path in fresh}
        self.problems += [
            Problem(Span(self._sources[path], 0, 0), note)
            for path in reading.includers
            if path in fresh
            for note in self._notes.get(path, ())
        ]
        self.problems += [one for one in reading.problems if one.span.source.path in names]
        kept = (formula for formula, home in zip(formulas, homes, strict=True) if home in names)
        return replace(reading.manuscript, formulas=tuple(kept))

    def _in_context(self, path: Path, source: Source, config: Config) -> AssembledManuscript:
        """A file's own reading, or for a chapter, that of a document nearby which includes it."""
        if _rank(source) == 0 or files.kind_of(source.path, source.text) != "tex":
            return self._read(source, config)
        mention = re.compile(rf"{_INCLUDE.pattern}.{{0,200}}[{{/ ]{re.escape(path.stem)}[}}.\s]")
        lenders = []
        for candidate in self._parent_candidates(path, source):
            with suppress(InputError):
                reading = self._read(parent := self._open(candidate), self._config(candidate))
                if path in reading.includers:
                    return reading
                is_named = candidate == _named_parent(path, source)
                lenders += [candidate] if is_named or mention.search(parent.text) else []
        # A chapter that is commented out for now still needs its document's macros.
        return self._read(source, replace(config, macros=(*config.macros, *lenders[:1])))

    def _parent_candidates(self, path: Path, source: Source) -> Iterator[Path]:
        root = _named_parent(path, source)
        if root and self._root_of(root) == self._root_of(path):
            yield root
        for folder in path.parents[: size_limits.PARENT_LEVELS + 1] if path.suffix else ():
            yield from self._documents_in(folder)
            if os.path.exists(folder / ".git"):
                return

    def _list_documents(self, folder: Path) -> list[Path]:
        documents = []
        with suppress(OSError):
            for path in map(files.real_path, sorted(folder.glob("*.tex"))):
                with suppress(InputError):
                    if path.suffix == ".tex" and files.is_file(path):
                        source = self._open(path)
                        if _rank(source) == 0 and _INCLUDE.search(source.text):
                            documents.append(path)
        return sorted(documents, key=lambda path: (path not in self._wanted, path.stem != "main"))

    def _read(self, source: Source, config: Config) -> AssembledManuscript:
        path = self._path_of[source.path]
        opened = partial(self._open_beside, self._root_of(path))
        reading = self._readings.get(path) or read_source(
            source, config, opened, self._place(source)
        )
        if len(reading.includers) > 1:
            self._readings[path] = reading
        return reading

    def _open(self, path: Path, name: str | None = None) -> Source:
        """A file under the name that the author typed for it, or else under a short one."""
        real = files.real_path(path)
        if real not in self._sources:
            name = name or self._name(real)
            text, self._notes[real] = files.load(path, self._encoding)
            self._sources[real] = Source(name, text)
            self._path_of[name] = real
        return self._sources[real]

    def _open_beside(self, root: Path | None, path: Path) -> Source:
        """A stranger's archive has no business with the files of this machine."""
        real = files.real_path(path)
        if root and self._root_of(real) != root and real not in self._own_macros:
            raise InputError("it lies outside the archive")
        return self._open(path)

    def _root_of(self, real: Path) -> Path | None:
        return next((root for root in self._archives if real.is_relative_to(root)), None)

    def _name(self, real: Path) -> str:
        if root := self._root_of(real):
            return str(self._archives[root] / real.relative_to(root))
        return str(real) if self._absolute else os.path.relpath(real)

    def _place(self, source: Source) -> Path:
        real = self._path_of[source.path]
        return real if self._root_of(real) else Path(source.path)

    def _config(self, file: Path) -> Config:
        return self._config_of(Path(os.path.abspath(file)).parent)

    def _refuse(self, name: str, error: InputError) -> None:
        span = Span(Source(name, ""), 0, 0)
        self.problems.append(Problem(span, f"not checked: {error}", error=True))


def _named_parent(path: Path, source: Source) -> Path | None:
    named = _NAMED_ROOT.search(source.text) or _SUBFILE.search(source.text)
    if not (named and named[1]):
        return None
    root = files.real_path(path.parent / (named[1].removesuffix(".tex") + ".tex"))
    return root if root.suffix == ".tex" and files.is_file(root) else None


def _rank(source: Source) -> int:
    """0 for a main file, 1 for another that includes files, and 2 for the rest."""
    root = _NAMED_ROOT.search(source.text)
    is_part = _SUBFILE.search(source.text) or (
        root and Path(root[1]).stem != Path(source.path).stem
    )
    if _DOCUMENT.search(source.text) and not is_part:
        return 0
    return 1 if _INCLUDE.search(source.text) else 2
