"""Leave out of a TeX file what TeX does not typeset as text: comments and verbatim material."""

import re

from symbounds.manuscript.sources.scanning import DIRECTIVE_MARK
from symbounds.manuscript.sources.spans import Piece, Source, Span

DIRECTIVE = re.compile(r"(?:%+|<!--+(?:\s*%+)?)\s*symbounds\s*:", re.IGNORECASE)

_VERBATIM = r"[vV]erbatim|[BL]Verbatim|lstlisting|minted|alltt|filecontents|pycode|Sinput|Soutput"
_GROUP = r"\{(?:[^{}\n]|\{[^{}\n]{0,500}\}){0,500}\}"
_DRAFT = re.compile(
    rf"""
      (?P<comment> %[^\n]* ) (?: \n(?![ \t]*\n)[ \t]* )?
    | \\begin[ ]?\{{ (?P<verbatim> (?:{_VERBATIM})\*? ) \}}
    | \\(?: url | href | path | nolinkurl ) {_GROUP}
    | \\(?: verb\*? | Verb | lstinline | mintinline ) (?![a-zA-Z])
      (?: (?<=inline) (?:\[[^\]\n]{{0,200}}\])? (?:(?<=mintinline)\{{\w+\}})? )?
      (?: {_GROUP} | (?P<fence>[^\sa-zA-Z{{}}\\]) [^\n]{{0,500}}? (?P=fence) )
    | (?P<escape> \\[\\%] )
    """,
    re.VERBOSE,
)


def without_drafts(source: Source) -> list[Piece]:
    """The pieces that remain, with a mark in the place of each directive."""
    whole = Piece(source.text, Span(source, 0, len(source.text)))
    pieces: list[Piece] = []
    kept = position = 0
    unclosed: set[str] = set()
    while draft := _DRAFT.search(source.text, position):
        position = draft.end()
        if draft["escape"] or draft["verbatim"] in unclosed:
            continue
        if name := draft["verbatim"]:
            end = source.text.find(closer := rf"\end{{{name}}}", position)
            if end < 0:
                unclosed.add(name)
                continue
            position = end + len(closer)
        pieces.append(whole.part(kept, draft.start()))
        if draft["comment"] and DIRECTIVE.match(draft["comment"]):
            pieces.append(Piece(DIRECTIVE_MARK, Span(source, *draft.span("comment")), False))
        kept = position
    return [*pieces, whole.part(kept, len(source.text))]
