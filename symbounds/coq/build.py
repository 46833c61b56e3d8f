"""Compile the library into a cache.

Each compiled file has a folder of its own, named by a digest of its source, of its imports and
of the Coq installation. A folder appears whole and never changes, so an edit rebuilds only what
depends on it, and any number of runs and versions can share one cache.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

from symbounds.coq import toolchain
from symbounds.coq.library import LOGICAL_NAME, Library, Module, digest, installed_library
from symbounds.core.errors import InputError, MissingToolError, SymboundsError

JOBS = 2

Progress = Callable[[str, int, int], None]
"""Called with the work in hand, how many of its parts are done, and how many there are."""


def no_progress(work: str, done: int, total: int) -> None:
    """Report nothing."""


class BrokenLibraryError(SymboundsError):
    """Coq rejects a file of the library itself."""


@dataclass(frozen=True)
class Build:
    """Compiled modules, by the folder that holds each."""

    folders: Mapping[str, Path]

    @property
    def load_path(self) -> list[str]:
        """The arguments that let one of Coq's programs find these modules."""
        return [
            word for folder in self.folders.values() for word in ("-Q", str(folder), LOGICAL_NAME)
        ]


def cache_folder() -> Path:
    """Where compiled proofs are kept. It is safe to delete."""
    if chosen := os.environ.get("SYMBOUNDS_CACHE"):
        return Path(chosen).expanduser().absolute()
    shared = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (shared if shared.is_absolute() else Path.home() / ".cache") / "symbounds"


def build(
    modules: Iterable[str], *, library: Library | None = None, progress: Progress = no_progress
) -> Build:
    """Compile these modules and their imports, where the cache does not hold them yet."""
    built, failures = build_what_compiles(modules, library=library, progress=progress)
    for error in failures.values():
        if isinstance(error, BrokenLibraryError):
            raise BrokenLibraryError(f"{error}\n{toolchain.about_versions()}")
        raise error
    return built


def build_what_compiles(
    modules: Iterable[str], *, library: Library | None = None, progress: Progress = no_progress
) -> tuple[Build, dict[str, SymboundsError]]:
    """The modules that compile, and the error of each that fails although its imports compile."""
    library = library or installed_library()
    folders = _folders(library, library.closure(modules))
    order = TopologicalSorter({name: library.imports(name) for name in folders})
    order.prepare()
    running: dict[Future[None], str] = {}
    compiled: set[str] = set()
    failures: dict[str, SymboundsError] = {}
    with ThreadPoolExecutor(JOBS) as pool:
        while running := running | {
            pool.submit(_ensure, library, name, folders): name for name in order.get_ready()
        }:
            progress("Compiling the proofs", len(compiled), len(folders))
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                name = running.pop(future)
                try:
                    future.result()
                except (BrokenLibraryError, MissingToolError) as error:
                    failures[name] = error
                else:
                    order.done(name)
                    compiled.add(name)
    progress("Compiling the proofs", len(compiled), len(folders))
    return Build({name: folder for name, folder in folders.items() if name in compiled}), failures


def _folders(library: Library, names: Iterable[str]) -> dict[str, Path]:
    installation, root = toolchain.fingerprint(), cache_folder() / "proofs"
    folders: dict[str, Path] = {}
    for name in names:
        imports = (folders[imported].name for imported in library.imports(name))
        key = digest(installation, *library.modules[name].sources, *imports)
        folders[name] = root / f"{name}-{key[:24]}"
    return folders


def _ensure(library: Library, name: str, folders: Mapping[str, Path]) -> None:
    folder = folders[name]
    compiled = folder / f"{name}.vo"
    if compiled.exists():
        return
    # It is slow to load, and every value loads this module to learn whether it is proved.
    from filelock import FileLock

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not compiled.exists():
                imports = library.closure(library.imports(name))
                _compile(library.modules[name], compiled, Build({n: folders[n] for n in imports}))
    except OSError as error:
        raise InputError(
            f"cannot write to the cache folder {cache_folder()} ({error.strerror}); "
            "set SYMBOUNDS_CACHE to another"
        ) from None


def _compile(module: Module, compiled: Path, imports: Build) -> None:
    file = f"{module.name}.v"
    flags = [*toolchain.SAFE_FLAGS, "-noglob", *imports.load_path, "-Q", ".", LOGICAL_NAME]
    errors = []
    with toolchain.scratch_folder(compiled.parent.parent) as scratch:
        for source in module.sources:
            (scratch / file).write_text(source, "utf-8")
            result = toolchain.run("coqc", [*flags, file], folder=scratch)
            if result.succeeded:
                (scratch / compiled.name).replace(compiled)
                return
            errors.append(result.output.strip())
    toolchain.refuse_missing_library(errors[-1])
    said = "\nAnd in its older form:\n".join(errors)
    raise BrokenLibraryError(f"Coq rejects the library's {module.path}:\n{said}")
