"""Check many independent pieces of generated Coq in one run, with a result for each.

Loading the library takes far longer than most proofs. Coq's top level carries on after an error,
so the pieces are fed to it in turn, and each is undone before the next. This is for text that
the package wrote; a user's file goes through `checking`.
"""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from symbounds.coq import toolchain
from symbounds.coq.build import JOBS, BrokenLibraryError, Build, Progress, build, no_progress
from symbounds.coq.library import installed_library
from symbounds.coq.source import sentences

SECONDS_A_SENTENCE = 120

# Looking up a name that does not exist is the cheapest way to make Coq print it.
_MARK = re.compile(r"No object of basename\s+mark_(\d+)_(\w+)")
_ERROR = re.compile(r"^(?:Error|Anomaly|Syntax error)\b:?", re.MULTILINE)
_PROMPT = re.compile(r"^(?:[\w']+ < )+|\n[\w']+ < (?s:.*)")


@dataclass(frozen=True)
class Lemma:
    """A statement with its proof, both as Coq text."""

    name: str
    statement: str
    proof: Sequence[str]
    keyword: str = "Lemma"

    def __str__(self) -> str:
        steps = "".join(f"  {step}\n" for step in self.proof)
        return f"{self.keyword} {self.name} :\n  {self.statement}.\nProof.\n{steps}Qed.\n"


@dataclass(frozen=True)
class Rejection:
    """The first lemma of a piece that Coq did not accept, and what Coq said."""

    lemma: str
    message: str


def check_batch(
    preamble: str,
    pieces: Sequence[Sequence[Lemma]],
    *,
    jobs: int = 1,
    progress: Progress = no_progress,
) -> list[Rejection | None]:
    """For each piece, nothing if Coq accepts all its lemmas, or else the first rejection."""
    if not pieces:
        return []
    required = (name for sentence in sentences(preamble) for name in sentence.required)
    built = build(installed_library().among(required), progress=progress)
    jobs = min(jobs, JOBS, len(pieces))
    with ThreadPoolExecutor(jobs) as pool:
        shares = list(pool.map(lambda k: _check(preamble, pieces[k::jobs], built), range(jobs)))
    return [shares[number % jobs][number // jobs] for number in range(len(pieces))]


def _check(
    preamble: str, pieces: Sequence[Sequence[Lemma]], built: Build
) -> list[Rejection | None]:
    seconds = toolchain.DEFAULT_SECONDS + len(pieces)
    flags = [*toolchain.SAFE_FLAGS, "-quiet", *built.load_path]
    with toolchain.scratch_folder() as scratch:
        script = "\n".join(_script(preamble, pieces))
        output = toolchain.run(
            "coqtop", flags, folder=scratch, script=script, seconds=seconds
        ).output
    loading, *rest = _MARK.split(output)
    if message := _error(loading):
        toolchain.refuse_missing_library(message)
        raise BrokenLibraryError(f"Coq cannot load the library: {message}")
    printed = {(int(rest[k]), rest[k + 1]): rest[k + 2] for k in range(0, len(rest), 3)}
    return [_rejection(number, piece, printed) for number, piece in enumerate(pieces)]


def _script(preamble: str, pieces: Sequence[Sequence[Lemma]]) -> Iterator[str]:
    yield preamble
    yield f"Set Default Timeout {SECONDS_A_SENTENCE}. Set Printing Width 1000."
    for number, piece in enumerate(pieces):
        yield "Definition start_of_piece := tt."
        for lemma in piece:
            yield f"Locate mark_{number}_{lemma.name}.\n{lemma}Check {lemma.name}."
        yield f"Locate mark_{number}_end.\nReset start_of_piece.\n"


def _rejection(
    number: int, piece: Sequence[Lemma], printed: dict[tuple[int, str], str]
) -> Rejection | None:
    for lemma in piece:
        output = printed.get((number, lemma.name), "")
        if message := _error(output):
            return Rejection(lemma.name, message)
        # Silence is not acceptance: Coq must have printed the type of the finished lemma.
        if not re.search(rf"\b{lemma.name}\s+: ", output):
            return Rejection(lemma.name, "Coq stopped before it finished")
    return None


def _error(output: str) -> str:
    start = _ERROR.search(output)
    if not start:
        return ""
    return " ".join(_PROMPT.sub("", output[start.end() :]).split()) or start[0]
