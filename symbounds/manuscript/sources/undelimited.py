"""Warn of inequalities that stand outside any formula, as in text pasted from a web page."""

import re
from collections.abc import Iterable, Iterator

from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Span, TracedText

_SIGN = r"[≤≥⩽⩾≦≧]|\\[lg]e(?:q|qq|qslant)?(?![a-zA-Z])"
# Alone between braces, a sign is being defined rather than used.
_TYPESET = re.compile(rf"(?<![{{\\])(?<!\\let)(?:{_SIGN})(?!\}})")
_OPERAND = r"(?:(?<![\w-])[^\W\d_]|[\d)\]}|²])"
_TYPED = re.compile(rf"{_SIGN}|(?<=[\w)\]}}|]) ?[<>]= ?(?=[\w(|\\-])|{_OPERAND} [<>] (?=[\w(|\\-])")
_INDENTED = re.compile(r"\t| {4}")


def undelimited_warnings(
    text: TracedText, prose: Iterable[tuple[int, int]], *, is_tex: bool
) -> Iterator[Problem]:
    """One warning for each file. `prose` has the offsets of all that is between formulas."""
    lines: dict[str, dict[tuple[int | None, int], Span]] = {}
    for start, end in prose:
        for sign in (_TYPESET if is_tex else _TYPED).finditer(text.text, start, end):
            span = text.span(sign.end() - 1, sign.end())
            source, line = span.source, span.first[0]
            is_code = _INDENTED.match(source.lines[line - 1]) and not re.match(_SIGN, sign[0])
            if not is_code:
                place = text.span(*sign.span())
                lines.setdefault(source.path, {}).setdefault((source.cell, line), place)
    for spans in lines.values():
        subject = "1 line has" if len(spans) == 1 else f"{len(spans)} lines, from this one on, have"
        yield Problem(
            next(iter(spans.values())),
            f"{subject} an inequality outside any formula, which is not checked;"
            " put it between dollar signs",
        )
