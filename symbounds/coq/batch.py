"""Check many independent pieces of generated Coq in one run, with a result for each.

Loading the library takes far longer than most proofs. So the pieces are fed to one top level in
turn, each up to its first error, and each is undone before the next. This is for text that the
package wrote; a user's file goes through `checking`.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from queue import SimpleQueue

from symbounds.coq.axioms import read_assumptions
from symbounds.coq.build import Progress, build, no_progress
from symbounds.coq.library import installed_library
from symbounds.coq.source import sentences
from symbounds.coq.toplevel import RejectedError, Toplevel, toplevel


@dataclass(frozen=True)
class BatchLemma:
    """A statement with its proof, both as Coq text."""

    name: str
    statement: str
    proof: Sequence[str]
    keyword: str = "Lemma"

    @property
    def commands(self) -> list[str]:
        steps = (f"  {step.strip()}" for step in self.proof if step.strip())
        return [f"{self.keyword} {self.name} :\n  {self.statement}.", "Proof.", *steps, "Qed."]

    def __str__(self) -> str:
        return "\n".join(self.commands) + "\n"


@dataclass(frozen=True)
class Outcome:
    """What became of a piece: the first lemma that Coq rejected and why, or else its axioms."""

    rejected: str = ""
    message: str = ""
    axioms: tuple[str, ...] = ()

    @property
    def accepted(self) -> bool:
        return not self.rejected


Piece = Sequence[BatchLemma]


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
    idle: SimpleQueue[Toplevel] = SimpleQueue()

    def check(piece: Piece) -> Outcome:
        coq = idle.get()
        try:
            return _check(coq, piece, axioms)
        finally:
            idle.put(coq)

    outcomes = []
    with ThreadPoolExecutor(jobs) as pool, ExitStack() as running:
        for _ in range(min(jobs, len(pieces))):
            idle.put(running.enter_context(toplevel(built.load_path, preamble)))
        for outcome in pool.map(check, pieces):
            outcomes.append(outcome)
            progress("Checking the statements", len(outcomes), len(pieces))
    return outcomes


def _check(coq: Toplevel, piece: Piece, axioms: bool) -> Outcome:
    coq.send("Definition start_of_piece := tt.")
    try:
        for lemma in piece:
            try:
                for command in lemma.commands:
                    coq.send(command)
                coq.send(f"Check {lemma.name}.")
            except RejectedError as error:
                return Outcome(lemma.name, str(error))
        report = axioms and coq.send(f"Print Assumptions {piece[0].name}.")
        return Outcome(axioms=read_assumptions(report) if report else ())
    finally:
        coq.send("Reset start_of_piece.")
