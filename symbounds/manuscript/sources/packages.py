"""What is read in the place of the packages and classes that give formulas their meaning."""

import re

from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.macro_definitions import read_body
from symbounds.manuscript.sources.macros import Macro
from symbounds.manuscript.sources.scanning import GroupIndex
from symbounds.manuscript.sources.spans import Piece, TracedText
from symbounds.manuscript.sources.stream import text_of

# These are read even if the project holds a copy of the package.
PACKAGES = {
    **dict.fromkeys(["amsmath", "amsopn", "amstex", "amssymb", "mathtools"], ""),
    **dict.fromkeys(["breqn", "flexisym", "mleftright", "bm"], ""),
    "physics": r"""
\let\quantity\qty \let\absolutevalue\abs
\def\tr{\operatorname{tr}} \def\Tr{\operatorname{Tr}} \let\trace\tr \let\Trace\Tr
\NewDocumentCommand\vb{s m}{\mathbf{#2}} \NewDocumentCommand\order{s m}{O\left(#2\right)}
\def\flatfrac#1#2{\left.#1\middle/#2\right.} \def\vdot{\cdot}
\NewDocumentCommand\ip{s m g}{\left\langle#2,\IfValueTF{#3}{#3}{#2}\right\rangle}
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad} \def\qc{,\quad} \def\qand{\qq{and}}
\def\qfor{\qq{for}} \def\qif{\qq{if}} \def\qall{\qq{for all}}
""",
    "commath": r"""
\let\del\pqty \let\sbr\bqty \let\cbr\Bqty \let\envert\abs \let\enVert\norm \let\intcc\bqty
""",
    "braket": r"""
\def\Set#1{\left\{#1\right\}} \def\set#1{\{#1\}}
\def\Braket#1{\left\langle#1\right\rangle} \def\braket#1{\langle#1\rangle}
""",
    "jmlrutils": r"""
\def\set#1{\ensuremath{\mathcal{#1}}} \let\orgvec\vec \def\vec#1{\boldsymbol{#1}}
""",
}
# The proceedings whose classes are the JMLR class under another name.
_JMLR_CLASS = re.compile(r"jmlr(?:book)?|midl|(?:colt|alt|l4dc|clear)[0-9]{2,4}")

_DOLLAR = re.compile(r"(?<!\\)(?:\$|\\[()])")
_SYMBOL_KEY = re.compile(r"(?:^|,)\s*(name|text)\s*=\s*")


def stand_in_for_class(name: str) -> str | None:
    """The definitions of a class that is installed, rather than kept with the manuscript."""
    return PACKAGES["jmlrutils"] if _JMLR_CLASS.fullmatch(name.rpartition("/")[2]) else None


def _condition(expander: Expander, command: Piece) -> None:
    """breqn's condition on a formula. It is text with formulas in it, unless it is starred."""
    stream = expander.stream
    if stream.peek() not in ("*", "[", "{"):
        expander.emit([command])
        return
    is_math = stream.accept("*")
    stream.optional()
    content = TracedText(stream.argument())
    pieces, position = [Piece(r",\quad ", command.span, False)], 0
    for start, end in [*(sign.span() for sign in _DOLLAR.finditer(content.text)), (-1, -1)]:
        part = content.pieces(position, len(content.text) if start < 0 else start)
        if is_math:
            pieces += part
        elif text_of(part).strip():
            pieces += [Piece(r"\text{ ", command.span, False), *part]
            pieces.append(Piece(" }", part[-1].span._replace(start=part[-1].span.end - 1), False))
        is_math, position = not is_math, end
    expander.push(pieces)


def _glossary_entry(expander: Expander, command: Piece) -> None:
    r"""A symbol of the glossaries package, which formulas then call by `\gls`."""
    label, settings = expander.stream.word(), expander.stream.argument()
    text = text_of(settings)
    group_ends = GroupIndex(text).group_ends
    values = {
        key[1]: text[key.end() + 1 : group_ends[key.end()] - 1]
        if key.end() in group_ends
        else text[key.end() :].partition(",")[0]
        for key in _SYMBOL_KEY.finditer(text)
    }
    shown = values.get("text", values.get("name", "")).strip()
    if formula := re.fullmatch(r"\$([^$]+)\$|\\ensuremath\s*\{(.*)\}", shown):
        expander.define(rf"\gls{{{label}}}", Macro(rf"\ensuremath{{{formula[1] or formula[2]}}}"))
    expander.push(settings)


def _glossary_symbol(expander: Expander, command: Piece) -> None:
    stream = expander.stream
    stream.accept("*") or stream.accept("+")
    stream.optional()
    call = rf"\gls{{{read_body(stream).strip()}}}"
    meaning = expander.meanings.of(call)
    if isinstance(meaning, Macro):
        expander.push(meaning.replacement([], expander.call_span(command.span)))
    else:
        expander.emit([Piece(call, expander.call_span(command.span), False)])


ACTIONS: dict[str, Action] = {
    r"\condition": _condition,
    r"\newglossaryentry": _glossary_entry,
    r"\gls": _glossary_symbol,
}
