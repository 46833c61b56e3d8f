"""Check one file against the library, and reject it if it admits or assumes anything."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from symbounds.coq import inspection, toolchain
from symbounds.coq.axioms import CHECKED_MODULE, Layer
from symbounds.coq.build import Build, Progress, build, no_progress
from symbounds.coq.coq_outcomes import Checked, Verification
from symbounds.coq.library import LOGICAL_NAME, installed_library
from symbounds.coq.safety import confined, objections
from symbounds.coq.source import CoqSentence, sentences
from symbounds.core.arguments import as_path
from symbounds.core.decoding import decode
from symbounds.core.errors import InputError, LimitError

# The format that is written. Every earlier one is still read.
FORMAT = 2
MAX_BYTES = 5_000_000
# The kernel walks all of Interval's proofs for each theorem that uses it, which takes seconds.
MAX_SEPARATE_THEOREMS = 8

_HEADER = re.compile(r"symbounds certificate, format (\d{1,9})\. Theorems: ([\w, ]*)\.")
_ERROR = re.compile(r"line (\d+), characters [\d-]+:\s*Error:(.*)|Error:(.*)", re.DOTALL)
_MODULE = f"{LOGICAL_NAME}.{CHECKED_MODULE}"


def header(theorems: Sequence[str]) -> str:
    """The words by which a certificate gives its format, and promises its theorems."""
    return f"symbounds certificate, format {FORMAT}. Theorems: {', '.join(theorems)}."


def verify_file(
    path: str | Path,
    *,
    seconds: float = toolchain.DEFAULT_SECONDS,
    progress: Progress = no_progress,
) -> Verification:
    """What Coq makes of a file."""
    path = as_path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise LimitError(f"it is longer than {MAX_BYTES} bytes")
        source = decode(data).text
    except (OSError, InputError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    return verify_source(source, seconds=seconds, progress=progress)


def verify_source(
    source: str, *, seconds: float = toolchain.DEFAULT_SECONDS, progress: Progress = no_progress
) -> Verification:
    """What Coq makes of the text of a file."""
    toolchain.locate("coqc")
    parts = list(sentences(source))
    names = _theorems(source, parts)
    if problem := next(objections(source), ""):
        return _rejected(names, f"it was not run, because of {problem}")
    return run_and_audit(source, names, seconds=seconds, progress=progress)


def run_and_audit(
    source: str,
    names: Sequence[str],
    *,
    seconds: float = toolchain.DEFAULT_SECONDS,
    progress: Progress = no_progress,
) -> Verification:
    """Compile text that is safe to run, and ask the kernel about all that it declares."""
    parts = list(sentences(source))
    imported = installed_library().among(name for part in parts for name in part.required)
    built = build(imported, progress=progress)
    with toolchain.scratch_folder() as scratch:
        progress("Checking the file", 0, 2)
        (scratch / f"{CHECKED_MODULE}.v").write_text(confined(source), "utf-8")
        built = Build({**built.folders, CHECKED_MODULE: scratch})
        arguments = [*toolchain.SAFE_FLAGS, *built.load_path, f"{CHECKED_MODULE}.v"]
        run = toolchain.run("coqc", arguments, folder=scratch, seconds=seconds)
        if not run.succeeded:
            toolchain.refuse_missing_library(run.output)
            return _rejected(names, _failure(run.output, parts))
        progress("Checking the file", 1, 2)
        return _audit(built, parts, names, seconds)


def _theorems(source: str, parts: Sequence[CoqSentence]) -> list[str]:
    """Those that a certificate promises, and those that the file calls theorems, or else lemmas."""
    promised = _HEADER.search(source)
    if promised and not 1 <= int(promised[1]) <= FORMAT:
        raise InputError(
            f"this is a certificate of format {promised[1]}, and this version of symbounds reads"
            f" up to format {FORMAT}; write it again with --certificate"
        )
    stated = [part for part in parts if part.theorem]
    chosen = [part for part in stated if part.head == "Theorem"] or stated
    names = promised[2].replace(",", " ").split() if promised else []
    return list(dict.fromkeys([*names, *(str(part.theorem) for part in chosen)]))


def _rejected(names: Sequence[str], problem: str) -> Verification:
    unproved = (Checked(name, problem="the file was rejected") for name in names)
    return Verification(tuple(unproved), (problem,))


def _failure(output: str, parts: Sequence[CoqSentence]) -> str:
    error = _ERROR.search(output)
    message = " ".join((error[2] or error[3] if error else output).split())[:500]
    if not error or not error[1]:
        return f"Coq says: {message}"
    earlier = [part.theorem for part in parts if part.theorem and part.line <= int(error[1])]
    subject = f"{earlier[-1]} is not certified; " if earlier else ""
    return f"{subject}at line {error[1]} Coq says: {message}"


def _audit(
    built: Build, parts: Sequence[CoqSentence], names: Sequence[str], seconds: float
) -> Verification:
    # Statements are printed with only the library open, so a name that the file redefines shows.
    opened = [part.text for part in parts if part.required]
    declared = inspection.constants(built, "\n".join(opened), _MODULE)
    present = [name for name in names if name in declared]
    groups = [[name] for name in present] if len(present) <= MAX_SEPARATE_THEOREMS else [present]
    groups.append([name for name in declared if name not in present])
    qualified = [[f"{_MODULE}.{name}" for name in group] for group in groups]
    *found, others = inspection.assumptions(built, [_MODULE], qualified, seconds)
    axioms = {name: axioms for group, axioms in zip(groups, found, strict=False) for name in group}
    proofs = inspection.proofs_among(built, _MODULE, present, seconds)
    stated = {part.theorem for part in parts}

    def checked(name: str) -> Checked:
        if name not in declared:
            return Checked(name, problem="is not in the file")
        if name not in proofs:
            problem = "is not a theorem: its type is not a proposition"
        elif name not in stated:
            problem = "is defined, and not stated as a theorem"
        else:
            problem = Layer.ANY.objection(axioms[name])
        return Checked(name, axioms[name], declared[name], problem)

    return Verification(tuple(map(checked, names)), tuple(_file_problems(names, others)))


def _file_problems(names: Sequence[str], axioms: Sequence[str]) -> Iterator[str]:
    if not names:
        yield "the file proves no theorem"
    if objection := Layer.ANY.objection(axioms):
        yield f"the file {objection}"
