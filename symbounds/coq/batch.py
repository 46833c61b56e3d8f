"""Check many independent pieces of generated Coq in one run, with a result for each.

Loading the library takes far longer than most proofs. Coq's top level carries on after an error,
so the pieces are fed to it in turn, and each is undone before the next. This is for text that
the package wrote; a user's file goes through `checking`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from symbounds.coq import toolchain
from symbounds.coq.axioms import read_assumptions
from symbounds.coq.build import BrokenLibraryError, Build, Progress, build, no_progress
from symbounds.coq.library import installed_library
from symbounds.coq.source import sentences

SECONDS_A_SENTENCE = 120
# Parallel jobs take the pieces in several runs each, to finish together and to show progress.
_RUNS_A_JOB = 3

# Looking up a name that does not exist is the cheapest way to make Coq print it.
_MARK = re.compile(r"No object of basename\s+mark_(\d+)_(\w+)")
_PROMPT = re.compile(r"^[\w']+ < (?:[\w']+ < )*", re.MULTILINE)
_ERROR = re.compile(r"\b(?:Error:|Anomaly)[^\f]*")


@dataclass(frozen=True)
class Lemma:
    """A statement with its proof, both as Coq text."""

    name: str
    statement: str
    proof: Sequence[str]
    keyword: str = "Lemma"

    def __str__(self) -> str:
        steps = "".join(f"  {step}\n" for step in self.proof if step)
        return f"{self.keyword} {self.name} :\n  {self.statement}.\nProof.\n{steps}Qed.\n"


@dataclass(frozen=True)
class Outcome:
    """What became of a piece: the first lemma that Coq rejected and why, or else its axioms."""

    rejected: str = ""
    message: str = ""
    axioms: tuple[str, ...] = ()

    @property
    def accepted(self) -> bool:
        return not self.rejected


Piece = Sequence[Lemma]


def check_batch(
    preamble: str,
    pieces: Sequence[Piece],
    *,
    axioms: bool = False,
    jobs: int = 1,
    progress: Progress = no_progress,
) -> list[Outcome]:
    """The outcome of each piece. The `axioms` are those of its first lemma, and take time."""
    if not pieces:
        return []
    required = (name for sentence in sentences(preamble) for name in sentence.required)
    built = build(installed_library().among(required), progress=progress)
    size = -(-len(pieces) // (1 if jobs == 1 else jobs * _RUNS_A_JOB))
    shares = [pieces[start : start + size] for start in range(0, len(pieces), size)]
    outcomes: list[Outcome] = []
    progress("Checking the statements", 0, len(pieces))
    with ThreadPoolExecutor(jobs) as pool:
        for share in pool.map(lambda share: _check(preamble, share, built, axioms), shares):
            outcomes += share
            progress("Checking the statements", len(outcomes), len(pieces))
    return outcomes


def _check(preamble: str, pieces: Sequence[Piece], built: Build, axioms: bool) -> list[Outcome]:
    seconds = toolchain.DEFAULT_SECONDS + len(pieces)
    flags = [*toolchain.SAFE_FLAGS, "-quiet", *built.load_path]
    script = "\n".join(_script(preamble, pieces, axioms))
    with toolchain.scratch_folder() as scratch:
        run = toolchain.run("coqtop", flags, folder=scratch, script=script, seconds=seconds)
    loading, *rest = _MARK.split(_PROMPT.sub("\f", run.output))
    if message := _error(loading):
        toolchain.refuse_missing_library(message)
        raise BrokenLibraryError(f"Coq cannot load the library: {message}")
    printed: list[dict[str, str]] = [{} for _ in pieces]
    for number, name, output in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        printed[int(number)][name] = output
    return [_outcome(piece, said, axioms) for piece, said in zip(pieces, printed, strict=True)]


def _script(preamble: str, pieces: Sequence[Piece], axioms: bool) -> Iterator[str]:
    yield preamble
    yield f"Set Default Timeout {SECONDS_A_SENTENCE}. Set Printing Width 1000."
    for number, piece in enumerate(pieces):
        yield "Definition start_of_piece := tt."
        for lemma in piece:
            yield f"Locate mark_{number}_{lemma.name}.\n{lemma}Check {lemma.name}."
        yield f"Locate mark_{number}_end."
        if axioms:
            yield f"Print Assumptions {piece[0].name}."
        yield f"Locate mark_{number}_undo.\nReset start_of_piece.\n"


def _outcome(piece: Piece, printed: Mapping[str, str], axioms: bool) -> Outcome:
    for lemma in piece:
        output = printed.get(lemma.name, "")
        if message := _error(output):
            return Outcome(lemma.name, message)
        # Silence is not acceptance: Coq must have printed the type of the finished lemma.
        if not re.search(rf"\b{lemma.name}\s+: ", output):
            return Outcome(lemma.name, "Coq stopped before it finished")
    if not axioms:
        return Outcome()
    return Outcome(axioms=read_assumptions(printed.get("end", "").replace("\f", "\n")))


def _error(output: str) -> str:
    found = _ERROR.search(output)
    return " ".join(found[0].removeprefix("Error:").split()) if found else ""
