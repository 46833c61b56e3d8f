"""Follow `\\input` and its relatives, to TeX source files only."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from symbounds.core.errors import InputError
from symbounds.manuscript.sources import size_limits
from symbounds.manuscript.sources.drafts import without_drafts
from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.files import has_tex_name, is_file, real_path
from symbounds.manuscript.sources.macros import Macro
from symbounds.manuscript.sources.packages import PACKAGES, stand_in_for_class
from symbounds.manuscript.sources.prelude import frame_of
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Piece, Source
from symbounds.manuscript.sources.stream import InputFrame

_BARE_NAME = re.compile(r"[^\s{}\\]*")
_LISTED_FOLDER = re.compile(r"\{([^{}]*)\}")
_SUBFILES_CLASS = re.compile(r"(?:\[[^\]]*\])?\s*\{subfiles\}")
_HERE = r"\currfiledir"
# Packages that load packages are followed this deep.
_PACKAGE_DEPTH = 20


class Includes:
    """The files of one TeX project. One is read again only if some macro has changed since."""

    def __init__(self, root: Path, open_source: Callable[[Path], Source]) -> None:
        self._root = real_path(root)
        self._root_folder = root.parent
        self._open_source = open_source
        self._package_depth = 0
        # The files that include each file. The root, and files read only for their definitions,
        # have none.
        self.includers: dict[Path, set[Path]] = {self._root: set()}
        self._read_under: set[tuple[Path, int, tuple[Path, ...]]] = set()

    def actions(self) -> dict[str, Action]:
        return {
            **dict.fromkeys([r"\input", r"\include", r"\@input", r"\@@input"], self._input),
            r"\includestandalone": self._input,
            r"\InputIfFileExists": partial(self._if_there, then_input=True),
            r"\IfFileExists": partial(self._if_there, then_input=False),
            **dict.fromkeys([r"\subfile", r"\subfileinclude"], self._subfile),
            **{
                rf"\{prefix}{name}": partial(self._import, relative=bool(prefix))
                for prefix in ("", "sub")
                for name in ("import", "inputfrom", "includefrom")
            },
            **dict.fromkeys([r"\usepackage", r"\RequirePackage"], self._use_package),
            **dict.fromkeys([r"\documentclass", r"\LoadClass"], self._use_class),
            r"\LoadClassWithOptions": self._use_class,
            r"\RequirePackageWithOptions": self._use_package,
            r"\endinput": lambda expander, _: expander.stream.end_file(),
        }

    def load_definitions(self, expander: Expander, path: Path) -> None:
        """Read a file for its macros alone. What cannot be followed in it is not reported."""
        if real_path(path) in self.includers or self._package_depth >= _PACKAGE_DEPTH:
            return
        known_problems, conditionals = len(expander.problems), list(expander.conditionals)
        self.includers[real_path(path)] = set()
        frame = self._frame(path)
        self._package_depth += 1
        try:
            expander.run(frame)
        finally:
            self._package_depth -= 1
        del expander.problems[known_problems:]
        expander.conditionals = conditionals

    def _input(self, expander: Expander, command: Piece) -> None:
        expander.stream.optional()
        frame = expander.stream.ahead()
        bare = _BARE_NAME.match(frame.text, frame.position)
        if bare and bare[0]:
            # Without braces it is TeX's own command, which knows no search path.
            name = _file_name(expander, frame.take(bare.end()))
            path = _file_in([self._root_folder], name) or self._find(expander, name)
        else:
            name = _file_name(expander, expander.stream.argument())
            path = self._find(expander, name)
        self._include(expander, command, name, path, _imports(expander))

    def _if_there(self, expander: Expander, command: Piece, *, then_input: bool) -> None:
        name = _file_name(expander, expander.stream.argument())
        then, otherwise = expander.stream.argument(), expander.stream.argument()
        if self._find(expander, name):
            call = Piece(rf"\input{{{name}}}" * then_input, command.span, False)
            expander.push([*then, call])
        else:
            # A package may be installed, and a picture may be built later.
            may_be_there = not then_input and Path(name).suffix not in ("", ".tex")
            expander.push([*then * may_be_there, *otherwise])

    def _subfile(self, expander: Expander, command: Piece) -> None:
        folder, name = os.path.split(_file_name(expander, expander.stream.argument()))
        self._include_from(expander, command, folder, name, relative=True)

    def _import(self, expander: Expander, command: Piece, *, relative: bool) -> None:
        expander.stream.accept("*")
        folder, name = (_file_name(expander, expander.stream.argument()) for _ in range(2))
        self._include_from(expander, command, folder, name, relative=relative)

    def _include_from(
        self, expander: Expander, command: Piece, folder: str, name: str, *, relative: bool
    ) -> None:
        """Read a file whose own includes are looked for in `folder` first."""
        imports, whole = _imports(expander), os.path.join(folder, name)
        bases = [*imports[: int(relative)], self._root_folder, *self._search_path(expander)]
        base = next((base for base in bases if _file_in([base], whole)), self._root_folder)
        path = _file_in([base], whole)
        self._include(expander, command, whole, path, (real_path(base / folder), *imports))

    def _include(
        self,
        expander: Expander,
        command: Piece,
        name: str,
        path: Path | None,
        imports: tuple[Path, ...],
    ) -> None:
        if path is None:
            expander.stream.warn(command.span, f"cannot find the included file {name}")
        elif not has_tex_name(path):
            expander.stream.warn(
                command.span, f"{name} is not a TeX source file, so it is not read"
            )
        elif real_path(path) in _open_files(expander):
            expander.stream.warn(command.span, f"include cycle: {name} is already being read")
        elif real_path(path) != self._root:
            try:
                self._read_next(expander, path, imports)
            except InputError as error:
                expander.problems.append(Problem(command.span, f"{name}: {error}", error=True))

    def _read_next(self, expander: Expander, path: Path, imports: tuple[Path, ...]) -> None:
        real = real_path(path)
        is_new = real not in self.includers
        self.includers.setdefault(real, set()).add([self._root, *_open_files(expander)][-1])
        state = (real, expander.meanings.changes, tuple(dict.fromkeys(imports)))
        if state in self._read_under:
            return
        self._read_under.add(state)
        frame = self._frame(path)
        frame.imports = state[2]
        if is_new:
            expander.open(frame)
        else:
            expander.stream.total_work -= (
                len(self._open_source(path).text) + size_limits.REREAD_WORK
            )
            expander.stream.frames.append(frame)

    def _use_package(self, expander: Expander, command: Piece, suffix: str = ".sty") -> None:
        expander.stream.optional()
        for name in map(str.strip, expander.expanded(expander.stream.argument()).split(",")):
            expander.loaded.add(name.rpartition("/")[2] + suffix)
            if name in PACKAGES:
                expander.run(frame_of(PACKAGES[name]))
            elif (path := self._find(expander, name + suffix, "")) and has_tex_name(path):
                try:
                    self.load_definitions(expander, path)
                except InputError as error:
                    expander.stream.warn(command.span, f"{name}{suffix} is not read: {error}")
            elif suffix == ".cls" and (definitions := stand_in_for_class(name)):
                expander.run(frame_of(definitions))

    def _use_class(self, expander: Expander, command: Piece) -> None:
        stream = expander.stream
        frame = stream.ahead()
        # TeX skips the preamble of a subfile that is included.
        is_subfile = _SUBFILES_CLASS.match(frame.text, frame.position) and frame.file != self._root
        if not (is_subfile and stream.skip_past(r"\begin{document}")):
            self._use_package(expander, command, ".cls")

    def _find(self, expander: Expander, name: str, suffix: str = ".tex") -> Path | None:
        if name.startswith(_HERE):
            here = [path.parent for path in _open_files(expander)[-1:]]
            return _file_in(here, name.removeprefix(_HERE).lstrip(), suffix)
        return _file_in(self._search_path(expander), name, suffix)

    def _search_path(self, expander: Expander) -> list[Path]:
        """The folders in which TeX looks, in its order; then those of the files that led here."""
        imports, root = _imports(expander), self._root_folder
        meaning = expander.meanings.of(r"\input@path")
        body = meaning.body.replace(r"\input@path", "") if isinstance(meaning, Macro) else ""
        listed = expander.expanded(without_drafts(Source("", body)))
        named = [
            root / folder for folder in _LISTED_FOLDER.findall(listed)[: size_limits.INPUT_FOLDERS]
        ]
        beside = [path.parent for path in reversed(_open_files(expander)[-5:])]
        return [*imports, *named, root, *beside] if imports else [root, *named, *beside]

    def _frame(self, path: Path) -> InputFrame:
        return InputFrame(without_drafts(self._open_source(path)), file=real_path(path))


def _file_name(expander: Expander, pieces: list[Piece]) -> str:
    return expander.expanded(pieces).strip().replace('"', "")


def _file_in(folders: list[Path], name: str, suffix: str = ".tex") -> Path | None:
    paths = (folder / (name + ending) for ending in (suffix, "") for folder in folders)
    return next(filter(is_file, paths), None)


def _imports(expander: Expander) -> tuple[Path, ...]:
    return next((frame.imports for frame in reversed(expander.stream.frames) if frame.file), ())


def _open_files(expander: Expander) -> list[Path]:
    return [frame.file for frame in expander.stream.frames if frame.file]
