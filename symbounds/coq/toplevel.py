"""A conversation with Coq's top level."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from symbounds.coq import toolchain
from symbounds.core.errors import SymboundsError

SECONDS_A_SENTENCE = 120

# Looking up a name that does not exist is the cheapest way to make Coq say that it has finished.
_END = "end_of_the_answer"
_PROMPT = re.compile(r"^(?:[\w']+ < )+", re.MULTILINE)
_ERROR = re.compile(r"\b(?:Error:|(?=Anomaly))([^\f]*)")


class RejectedError(SymboundsError):
    """Coq's objection to a command."""


class Toplevel:
    """Coq, waiting for commands."""

    def __init__(self, commands: IO[str], answers: IO[str]) -> None:
        self._commands, self._answers = commands, answers

    def send(self, sentences: str) -> str:
        """What Coq prints in answer to whole sentences, if it accepts them all."""
        with suppress(BrokenPipeError):
            print(f"{sentences}\nLocate {_END}.", file=self._commands, flush=True)
        answer = _PROMPT.sub("\f", "".join(self._lines()))
        if error := _ERROR.search(answer):
            raise RejectedError(" ".join(error[1].split()))
        return answer.replace("\f", "")

    def _lines(self) -> Iterator[str]:
        for line in self._answers:
            if f"No object of basename {_END}" in line:
                return
            yield line
        raise SymboundsError("Coq stopped before it had finished; it may have run out of memory")


@contextmanager
def toplevel(load_path: Sequence[str], preamble: str) -> Iterator[Toplevel]:
    """A top level that has read the preamble, and gives up on any sentence that takes too long."""
    command = [toolchain.locate("coqtop"), *toolchain.SAFE_FLAGS, "-quiet", *load_path]
    pipe, merged = subprocess.PIPE, subprocess.STDOUT
    with toolchain.scratch_folder() as scratch:
        process = subprocess.Popen(
            command, cwd=scratch, stdin=pipe, stdout=pipe, stderr=merged, encoding="utf-8"
        )
        assert process.stdin and process.stdout
        try:
            coq = Toplevel(process.stdin, process.stdout)
            coq.send(f"Set Silent. Set Printing Width 1000.\n{preamble}")
            coq.send(f"Set Default Timeout {SECONDS_A_SENTENCE}.")
            yield coq
        finally:
            process.kill()
            process.communicate()
