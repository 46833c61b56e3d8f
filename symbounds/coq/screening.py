"""Decide whether a user's file is safe to run.

Coq can write files, load plugins and start programs. A file that is only a proof needs none of
that, so it may use only the commands listed here, and no string, by which any path is named.
Whether it assumes anything is then the kernel's question, so `Axiom` and `Admitted` pass.
"""

import re
from collections.abc import Iterator

from symbounds.coq.library import installed_library
from symbounds.coq.source import THEOREM_WORDS, Sentence, sentences

_COMMANDS = frozenset(
    {
        *THEOREM_WORDS,
        *("Goal", "Proof", "Qed", "Defined", "Definition", "Fixpoint", "Ltac", "Unshelve"),
        *("From", "Require", "Import", "Export", "Open", "Close", "Check", "Print", "About"),
        *("Admitted", "Axiom", "Axioms", "Conjecture", "Conjectures", "Context"),
        *("Parameter", "Parameters", "Variable", "Variables", "Hypothesis", "Hypotheses"),
    }
)
_REASONS = {
    "Abort": "gives up a proof",
    "Section": "could hide a hypothesis; state premises in the theorem",
    "Module": "could hide a hypothesis; state premises in the theorem",
    "Set": "changes what Coq checks or does",
    "Unset": "changes what Coq checks or does",
}
_OUTSIDE_MODULES = re.compile(
    r"(Coq\.)?(\w+\.)?(Reals|Lra|Lia|Psatz|Arith|ZArith|QArith|List|Bool|Classical)"
    r"|Interval\.Tactic|Coquelicot\.\w+"
)
# Tactics that run code of the file's choosing outside Coq's own languages.
_FOREIGN_TACTIC = re.compile(r"(?<![\w'])(elpi|ltac2|native_\w+)(?![\w'])")
_LOCALITY = re.compile(r"(?:Local|Global)\s+")


def objections(source: str) -> Iterator[str]:
    """Each reason not to run the file, with its line."""
    for sentence in sentences(source):
        if objection := _objection(sentence):
            yield f"line {sentence.line}: {objection}"


def _objection(sentence: Sentence) -> str:
    locality = _LOCALITY.match(sentence.text)
    command = Sentence(sentence.text[locality.end() :], sentence.line) if locality else sentence
    head = command.head
    if head[:1].isupper() and head not in _COMMANDS:
        return f"`{head[:40]}` {_REASONS.get(head, 'is not a command that a proof needs')}"
    if not sentence.text.endswith("."):
        return "the file ends in the middle of a sentence or a comment"
    if '"' in sentence.text or "#" in sentence.text:
        return "a proof needs no strings or attributes"
    if foreign := _FOREIGN_TACTIC.search(sentence.text):
        return f"`{foreign[0][:40]}` runs code outside Coq"
    return _loading_objection(command) if head in ("From", "Require") else ""


def _loading_objection(sentence: Sentence) -> str:
    if not sentence.required:
        return "this `Require` cannot be read"
    for module in sentence.required:
        if not installed_library().among([module]) and not _OUTSIDE_MODULES.fullmatch(module):
            return f"{module[:80]} is not part of the library, nor one of those that it uses"
    return ""
