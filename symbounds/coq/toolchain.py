"""Find and run Coq's programs."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from symbounds.core.errors import LimitError, MissingToolError

HOW_TO_INSTALL = (
    "On Debian 12 or 13, install Coq and its libraries with `sudo apt install coq "
    "libcoq-coquelicot libcoq-interval libcoq-mathcomp-analysis`. Elsewhere, use `opam install "
    "coq.8.16.1 coq-coquelicot coq-interval coq-mathcomp-analysis.0.6.0`."
)
_KNOWN_VERSIONS = (
    "The library is known to build with Coq 8.16, Interval 4.6 and MathComp-Analysis 0.6"
    " (Debian 12), and with Coq 8.20, Interval 4.11 and MathComp-Analysis 1.9 (Debian 13)."
)
# No start-up file, and no native compiler, which would build and load machine code.
SAFE_FLAGS = ("-q", "-w", "none", "-native-compiler", "no")
DEFAULT_SECONDS = 900.0

# The outside libraries that the proofs use, each with a compiled file that an upgrade replaces.
_OUTSIDE_LIBRARIES = {
    "Coquelicot": "Coquelicot/Coquelicot.vo",
    "Interval": "Interval/Tactic.vo",
    "MathComp-Analysis": "mathcomp/analysis/measure.vo",
}
_PREFIXES = {"Coquelicot": "Coquelicot", "Interval": "Interval"} | dict.fromkeys(
    ("mathcomp", "HB"), "MathComp-Analysis"
)
_UNBOUND_LIBRARY = re.compile(
    r"Cannot find a physical path bound to logical path\s+(\S+)\s+with\s+prefix\s+(\w+)"
)


@dataclass(frozen=True)
class Run:
    """How a program ended, and all that it printed."""

    succeeded: bool
    output: str


def locate(program: str) -> str:
    """The path of one of Coq's programs."""
    path = shutil.which(program)
    if path is None:
        raise MissingToolError(
            f"this needs Coq, and `{program}` is not on the PATH. {HOW_TO_INSTALL}"
        )
    return path


def run(
    program: str,
    arguments: Sequence[str],
    *,
    folder: Path | None = None,
    script: str = "",
    seconds: float = DEFAULT_SECONDS,
) -> Run:
    """Run a program in a folder, with a script as its standard input."""
    try:
        process = subprocess.run(
            [locate(program), *arguments],
            cwd=folder,
            input=script,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise LimitError(f"Coq did not finish within {seconds:g} seconds") from None
    return Run(process.returncode == 0, process.stdout)


def refuse_missing_library(output: str) -> None:
    """Tell a library that is not installed from a proof that is wrong."""
    unbound = _UNBOUND_LIBRARY.search(output)
    if unbound and (library := _PREFIXES.get(unbound[2])):
        raise MissingToolError(
            f"Coq's {library} library is not installed, or lacks {unbound[1]}. {HOW_TO_INSTALL}"
        )


def about_versions() -> str:
    """Which versions are installed and which are known to work, for when something fails."""
    coq = run("coqc", ["--print-version"]).output.partition(" ")[0]
    libraries = (
        f"{name} {_packaged_version(file) or '(version unknown)'}"
        if file.exists()
        else f"no {name}"
        for name, file in _library_files().items()
    )
    return f"Installed: Coq {coq}, {', '.join(libraries)}. {_KNOWN_VERSIONS}"


def _packaged_version(file: Path) -> str:
    """Coq's libraries do not record their versions, but Debian's packages do."""
    if not shutil.which("dpkg-query"):
        return ""
    owner = run("dpkg-query", ["--search", str(file)])
    if not owner.succeeded:
        return ""
    asked = ["--showformat=${source:Upstream-Version}", "--show", owner.output.partition(":")[0]]
    return run("dpkg-query", asked).output


def _library_files() -> dict[str, Path]:
    installed = Path(run("coqc", ["-where"]).output.strip()) / "user-contrib"
    return {name: installed / file for name, file in _OUTSIDE_LIBRARIES.items()}


@cache
def fingerprint() -> str:
    """Text that changes when Coq or a library is upgraded, which spoils compiled files."""
    files = [Path(locate("coqc")), *_library_files().values()]
    stamps = [
        (str(file), file.stat().st_size, file.stat().st_mtime) for file in files if file.exists()
    ]
    return f"{run('coqc', ['--version']).output}{stamps}"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A folder for what Coq writes beside its input, removed afterwards."""
    with tempfile.TemporaryDirectory(prefix="symbounds-", dir=parent) as folder:
        yield Path(folder)
