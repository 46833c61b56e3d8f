"""Decide whether a user's file is safe to run.

Coq can write files, load plugins and start programs. A file that is only a proof needs none of
that, so each sentence must be a tactic or one of the commands listed here, with no string, by which
any path is named. Coq is then given each tactic in brackets, where its own grammar admits no
command. Whether the file assumes anything is for Coq to say, so `Axiom` and `Admitted` pass.
"""

import re
from collections.abc import Iterator

from symbounds.coq.library import installed_library
from symbounds.coq.source import THEOREM_WORDS, CoqSentence, sentences, without_comments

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
# Words that stand before a command. `Export` is one only before these two.
_LOCALITY = re.compile(r"(?:(?:Local|Global)\s+|Export\s+(?=(?:Set|Unset)\b))+")


def objections(source: str) -> Iterator[str]:
    """Each reason not to run the file, with its line."""
    for sentence in sentences(source):
        if objection := _objection(sentence):
            yield f"line {sentence.line}: {objection}"


def confined(source: str) -> str:
    """The text for Coq, line for line: no comments, and all but the commands in brackets.

    So Coq cannot find a comment or a command anywhere but where the screen did.
    """
    code = without_comments(source)
    pieces, copied = [], 0
    for sentence in sentences(source):
        if not _is_command(sentence):
            tactic = sentence.text.rstrip(".")
            pieces += [code[copied : sentence.start], f"( {tactic} )"]
            copied = sentence.start + len(tactic)
    return "".join([*pieces, code[copied:]])


def _is_command(sentence: CoqSentence) -> bool:
    return sentence.head[:1].isupper()


def _objection(sentence: CoqSentence) -> str:
    if objection := _command_objection(sentence) if _is_command(sentence) else "":
        return objection
    if not sentence.text.endswith("."):
        return "the file ends in the middle of a sentence or a comment"
    if '"' in sentence.text or "#" in sentence.text:
        return "a proof needs no strings or attributes"
    if foreign := _FOREIGN_TACTIC.search(sentence.text):
        return f"`{foreign[0][:40]}` runs code outside Coq"
    if not (sentence.head or re.match(r"\(|\[\s*>", sentence.text)):
        opening = sentence.text.split(" ")[0][:40]
        return f"{opening!r} opens no command or tactic; goals are selected by plain numbers"
    return ""


def _command_objection(sentence: CoqSentence) -> str:
    locality = _LOCALITY.match(sentence.text)
    command = CoqSentence(sentence.text[locality.end() :], sentence.line) if locality else sentence
    head = command.head or sentence.head
    if head not in _COMMANDS:
        return f"`{head[:40]}` {_REASONS.get(head, 'is not a command that a proof needs')}"
    return _loading_objection(command) if head in ("From", "Require") else ""


def _loading_objection(sentence: CoqSentence) -> str:
    if not sentence.required:
        return "this `Require` cannot be read"
    for module in sentence.required:
        if not installed_library().among([module]) and not _OUTSIDE_MODULES.fullmatch(module):
            return f"{module[:80]} is not part of the library, nor one of those that it uses"
    return ""
