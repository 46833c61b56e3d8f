"""Undo what was typed to get a formula past Markdown, HTML or Liquid."""

import html
import re
from collections.abc import Iterator

from symbounds.manuscript.sources.drafts import DIRECTIVE
from symbounds.manuscript.sources.scanning import DIRECTIVE_MARK
from symbounds.manuscript.sources.spans import Edit

_QUOTE_MARKS = re.compile(r"(?:[ \t]*>)*")
_IN_FORMULA = re.compile(
    r"""
      (?P<slashes>\\+)(?P<next>.?) | &(?:lt|gt|amp|le|ge|nbsp); | (?<!\d)%.* | (?<=\n)(?:[ \t]*>)+
    | (?P<guard> \{%-?\s*(?:end)?raw\s*-?%\} | <!\[CDATA\[ | \]\]>(?=\s*\Z) )
    """,
    re.VERBOSE,
)
_SINGLE_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[a-zA-Z]")
_DOUBLED_COMMAND = re.compile(r"\\\\[a-zA-Z]{2}")


def escape_edits(text: str, start: int, end: int) -> Iterator[Edit]:
    content = text[start:end]
    doubled = not _SINGLE_COMMAND.search(content) and bool(_DOUBLED_COMMAND.search(content))
    escaped = ",;!" + "{}" * (r"\\}" in content) + "|" * (content.count(r"\\|") > 1)
    quotes = _quote_level(text, start) if "\n" in content else 0
    for found in _IN_FORMULA.finditer(text, start, end):
        if slashes := found["slashes"]:
            kept = _slashes_meant(len(slashes), found["next"], doubled, escaped)
            if kept < len(slashes):
                yield found.start(), found.end("slashes") - kept, ""
        elif found["guard"]:
            yield *found.span(), " "
        elif found[0][0] == "&":
            yield *found.span(), html.unescape(found[0])
        elif found[0][0] == "%":
            yield *found.span(), DIRECTIVE_MARK if DIRECTIVE.match(found[0]) else ""
        else:
            marks = found[0].split(">")[:-1][:quotes]
            yield found.start(), found.start() + sum(len(space) + 1 for space in marks), ""


def _slashes_meant(count: int, following: str, doubled: bool, escaped: str) -> int:
    if following and following in "_*<[]^+-" and count == 1:
        return 0
    if doubled:
        return (count + 1) // 2
    if following and following in escaped and count in (2, 3):
        return 1
    return 2 if count > 2 and not following.strip() else count


def _quote_level(text: str, offset: int) -> int:
    marks = _QUOTE_MARKS.match(text, text.rfind("\n", 0, offset) + 1)
    return marks[0].count(">") if marks else 0
