"""Where a formula ends, given how it opened."""

import re
from typing import NamedTuple

from symbounds.manuscript.sources.scanning import GroupIndex

_DISPLAYS = (
    "equation|align|alignat|xalignat|flalign|gather|multline|eqnarray|displaymath|dmath"
    "|darray|IEEEeqnarray|empheq"
)
# The last few belong inside a display, but Markdown renderers accept them bare.
MATH_ENVIRONMENTS = f"{_DISPLAYS}|math|aligned|alignedat|gathered|split"

_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]"}
_INLINE = ("$", r"\(", r"\\(", r"\begin{math}")
_INSIDE = re.compile(
    rf"""
      (?P<text> \\(?:text[a-z]*|[mhf]box|(?:short)?intertext|tag\*?|emph|footnote) \s* (?=\{{) )
    | (?P<display> \\begin\{{(?:{_DISPLAYS})\*?\}} | \\\[ )
    | \\end\{{[a-zA-Z]+\*?\}} | \\\\(?:[()\]]|\[(?![-.\d])) | \\[\s\S] | \$\$?
    """,
    re.VERBOSE,
)
_SENTENCE = re.compile(r"(?<![\\a-zA-Z])(?:[^\W\d_]{2,20},? ){3}|[\u3040-\u9fff]{4}")
_TEXT = re.compile(r"\\[a-z]*(?:text[a-z]*|box)\{[^{}]*\}")
# A display is followed across blank lines for at most this many characters.
_REACH = 5000


class End(NamedTuple):
    """The offsets before and after a closing delimiter, which are equal if it is missing."""

    content: int
    delimiter: int

    @property
    def closed(self) -> bool:
        return self.content < self.delimiter


def is_display(opener: str) -> bool:
    return opener not in _INLINE


def find_end(layout: GroupIndex, opener: str, start: int) -> End:
    """The end of a formula. An unclosed one stops at the next display or with its paragraph."""
    limit = layout.paragraph_end(start)
    end = _scan(layout, opener, start, limit)
    if end.closed or end.content < limit or not is_display(opener):
        return end
    further = _scan(layout, opener, limit, min(limit + _REACH, len(layout.text)))
    return further if further.closed and _is_one_display(layout, opener, limit, further) else end


def _scan(layout: GroupIndex, opener: str, position: int, limit: int) -> End:
    closer = _CLOSERS.get(opener) or opener.replace(r"\begin", r"\end")
    while found := _INSIDE.search(layout.text, position, limit):
        position = found.end()
        if found[0] == closer or (closer == "$" and found[0] == "$$"):
            return End(found.start(), found.start() + len(closer))
        if found["text"]:
            # A dollar sign inside \text opens a formula of its own.
            group_end = layout.group_ends.get(position, position)
            position = group_end if group_end <= limit else position
        elif found[0] == opener or (found["display"] and not _may_hold(opener, found)):
            return End(found.start(), found.start())
    return End(limit, limit)


def _may_hold(opener: str, display: re.Match[str]) -> bool:
    """Markdown authors wrap whole environments in dollar signs, and escape square brackets."""
    before = display.string[max(display.start() - 40, 0) : display.start()]
    wrapped = before.rstrip(" \t\n>").endswith(opener)
    return wrapped or opener in ("$$", r"\\[", r"\\(")


def _is_one_display(layout: GroupIndex, opener: str, blank_line: int, end: End) -> bool:
    """Whether a closer beyond a blank line belongs to this display rather than to a later one."""
    between = _TEXT.sub("", layout.text[blank_line : end.content])
    if "$" in between or _SENTENCE.search(between):
        return False
    rest = min(layout.paragraph_end(end.delimiter), end.delimiter + _REACH)
    return opener != "$$" or layout.text.count("$$", end.delimiter, rest) % 2 == 0
