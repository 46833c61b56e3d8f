"""The source of the proof library, as installed. Nothing here needs Coq."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
from pathlib import Path, PurePosixPath

from symbounds.coq.source import CoqSentence, sentences
from symbounds.core.errors import SymboundsError

LOGICAL_NAME = "Symbounds"
# `Name.older.v` stands in for `Name.v` where an outside library is too old for that.
_OLDER = ".older.v"


def digest(*texts: str) -> str:
    """A name for these texts that changes when any of them does."""
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


@dataclass(frozen=True)
class Module:
    """One file of the library, and any `older` text that states the same for an older Coq."""

    name: str
    source: str
    folder: str = ""
    older: str | None = None

    @property
    def sources(self) -> tuple[str, ...]:
        """The texts to try, of which the first that Coq accepts is the module."""
        return (self.source,) if self.older is None else (self.source, self.older)

    @property
    def path(self) -> str:
        """Where the file is, from the top of the library."""
        return str(PurePosixPath(self.folder, f"{self.name}.v"))

    @cached_property
    def sentences(self) -> tuple[CoqSentence, ...]:
        return tuple(sentences(self.source))

    @cached_property
    def required(self) -> tuple[str, ...]:
        either = (*self.sentences, *sentences(self.older or ""))
        return tuple(dict.fromkeys(name for sentence in either for name in sentence.required))

    @cached_property
    def theorems(self) -> tuple[str, ...]:
        """The names stated with the word `Theorem`."""
        stated = (sentence.theorem for sentence in self.sentences if sentence.head == "Theorem")
        return tuple(name for name in stated if name)

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        """Every name stated with a proof, theorems too."""
        return tuple(sentence.theorem for sentence in self.sentences if sentence.theorem)


@dataclass(frozen=True)
class Library:
    """Coq files under one logical name. Folders are for the reader: Coq never sees them."""

    modules: Mapping[str, Module]

    @staticmethod
    def read(folder: Path) -> "Library":
        modules: dict[str, Module] = {}
        for file in sorted(folder.rglob("*.v"), key=lambda file: (file.name, file)):
            if file.name.endswith(_OLDER):
                continue
            subject = file.parent.relative_to(folder).as_posix()
            beside = file.with_name(file.stem + _OLDER)
            older = beside.read_text("utf-8") if beside.exists() else None
            module = Module(file.stem, file.read_text("utf-8"), subject, older)
            if module.name in modules:
                raise SymboundsError(
                    f"the proof library has two modules called {module.name}:"
                    f" {modules[module.name].path} and {module.path}"
                )
            modules[module.name] = module
        return Library(modules)

    @cached_property
    def digest(self) -> str:
        return digest(*(text for m in self.modules.values() for text in (m.name, *m.sources)))

    def among(self, required: Iterable[str]) -> tuple[str, ...]:
        """Which of the modules that some file requires are this library's."""
        names = (name.removeprefix(f"{LOGICAL_NAME}.") for name in required)
        return tuple(name for name in names if name in self.modules)

    def imports(self, name: str) -> tuple[str, ...]:
        return self.among(self.modules[name].required)

    def closure(self, names: Iterable[str]) -> tuple[str, ...]:
        """These modules and all that they import, each after its imports."""
        graph: dict[str, tuple[str, ...]] = {}
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name not in graph:
                graph[name] = self.imports(name)
                waiting += graph[name]
        return tuple(TopologicalSorter(graph).static_order())

    def home(self, theorem: str) -> str | None:
        """The module that states a theorem."""
        homes = (name for name, module in self.modules.items() if theorem in module.theorems)
        return next(homes, None)

    def path_of(self, theorem: str) -> str | None:
        """The file that states a theorem, as a checkout has it."""
        home = self.home(theorem)
        return home and f"proofs/{self.modules[home].path}"


@cache
def installed_library() -> Library:
    """The proofs that came with this package: inside it in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "proofs"
    return Library.read(inside if inside.is_dir() else package.parent / "proofs")
