"""Follow `\\input` and its relatives, to TeX source files only."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from symbounds.core.errors import InputError
from symbounds.manuscript.findings import Problem
from symbounds.manuscript.sources.drafts import without_drafts
from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.files import TEX_SUFFIXES, is_file, real_path
from symbounds.manuscript.sources.packages import PACKAGES, stand_in_for_class
from symbounds.manuscript.sources.prelude import frame_of
from symbounds.manuscript.sources.spans import Piece, Source
from symbounds.manuscript.sources.stream import Frame

_BARE_NAME = re.compile(r"[^\s{}\\]*")
# Packages that load packages are followed this deep.
_PACKAGE_DEPTH = 20


class Includes:
    """The files of one TeX project. Each is read once, however often it is included."""

    def __init__(self, root: Path, open_source: Callable[[Path], Source]) -> None:
        self._root = real_path(root)
        self._root_folder = root.parent
        self._open_source = open_source
        self._package_depth = 0
        # The file that first included each file. The root, and files read only for their
        # definitions, have none.
        self.includer: dict[Path, Path | None] = {self._root: None}

    def actions(self) -> dict[str, Action]:
        return {
            **dict.fromkeys([r"\input", r"\include", r"\subfile", r"\subfileinclude"], self._input),
            r"\InputIfFileExists": self._input_if_there,
            **dict.fromkeys([r"\import", r"\inputfrom", r"\includefrom"], self._import),
            **dict.fromkeys([r"\subimport", r"\subinputfrom", r"\subincludefrom"], self._import),
            **dict.fromkeys([r"\usepackage", r"\RequirePackage"], self._use_package),
            **dict.fromkeys([r"\documentclass", r"\LoadClass"], self._use_class),
            r"\LoadClassWithOptions": self._use_class,
            r"\RequirePackageWithOptions": self._use_package,
            r"\endinput": lambda expander, _: expander.stream.end_file(),
        }

    def load_definitions(self, expander: Expander, path: Path) -> None:
        """Read a file for its macros alone. What cannot be followed in it is not reported."""
        if real_path(path) in self.includer or self._package_depth >= _PACKAGE_DEPTH:
            return
        known_problems, conditionals = len(expander.problems), list(expander.conditionals)
        frame = self._frame(expander, path)
        self.includer[real_path(path)] = None
        self._package_depth += 1
        try:
            expander.run(frame)
        finally:
            self._package_depth -= 1
        del expander.problems[known_problems:]
        expander.conditionals = conditionals

    def _input(self, expander: Expander, command: Piece) -> None:
        frame = expander.stream.ahead()
        bare = _BARE_NAME.match(frame.text, frame.position)
        name = frame.take(bare.end()) if bare and bare[0] else expander.stream.argument()
        self._include(expander, command, expander.expanded(name))

    def _input_if_there(self, expander: Expander, command: Piece) -> None:
        name = expander.expanded(expander.stream.argument())
        if self._find(expander, name, ".tex"):
            self._include(expander, command, name)

    def _import(self, expander: Expander, command: Piece) -> None:
        expander.stream.accept("*")
        folder, name = (expander.expanded(expander.stream.argument()).strip() for _ in range(2))
        self._include(expander, command, os.path.join(folder, name), nearest=True)

    def _include(
        self, expander: Expander, command: Piece, name: str, *, nearest: bool = False
    ) -> None:
        name = name.strip().strip('"')
        path = self._find(expander, name, ".tex", nearest=nearest)
        if path is None:
            expander.stream.warn(command.span, f"cannot find the included file {name}")
        elif not _is_tex(path):
            expander.stream.warn(
                command.span, f"{name} is not a TeX source file, so it is not read"
            )
        elif real_path(path) in _open_files(expander):
            expander.stream.warn(command.span, f"include cycle: {name} is already being read")
        elif real_path(path) not in self.includer:
            try:
                expander.open(self._frame(expander, path))
            except InputError as error:
                expander.problems.append(Problem(command.span, f"{name}: {error}", error=True))

    def _use_package(self, expander: Expander, command: Piece, suffix: str = ".sty") -> None:
        expander.stream.optional()
        for name in map(str.strip, expander.expanded(expander.stream.argument()).split(",")):
            expander.loaded.add(name.rpartition("/")[2] + suffix)
            if name in PACKAGES:
                expander.run(frame_of(PACKAGES[name]))
            elif (path := self._find(expander, name + suffix, "")) and _is_tex(path):
                try:
                    self.load_definitions(expander, path)
                except InputError as error:
                    expander.stream.warn(command.span, f"{name}{suffix} is not read: {error}")
            elif suffix == ".cls" and (definitions := stand_in_for_class(name)):
                expander.run(frame_of(definitions))

    def _use_class(self, expander: Expander, command: Piece) -> None:
        self._use_package(expander, command, ".cls")

    def _find(
        self, expander: Expander, name: str, suffix: str, *, nearest: bool = False
    ) -> Path | None:
        """Look beside the main file as TeX does, then beside the files that led here."""
        beside = [path.parent for path in reversed(_open_files(expander)[-5:])]
        folders = [*beside, self._root_folder] if nearest else [self._root_folder, *beside]
        paths = (folder / (name + ending) for folder in folders for ending in (suffix, ""))
        return next(filter(is_file, paths), None)

    def _frame(self, expander: Expander, path: Path) -> Frame:
        self.includer[real_path(path)] = [self._root, *_open_files(expander)][-1]
        return Frame(without_drafts(self._open_source(path)), file=real_path(path))


def _is_tex(path: Path) -> bool:
    return real_path(path).suffix.lower() in TEX_SUFFIXES


def _open_files(expander: Expander) -> list[Path]:
    return [frame.file for frame in expander.stream.frames if frame.file]
