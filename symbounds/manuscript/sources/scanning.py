"""Linear-time answers about TeX text: where a group or a paragraph ends."""

import re
from bisect import bisect_left
from functools import cached_property

# Stands for a `symbounds:` comment in rewritten text. A file that holds it is refused as binary.
DIRECTIVE_MARK = "\0"

COMMAND = r"\\(?:[a-zA-Z@]+|[\s\S])"
_BRACE = re.compile(r"\\[\\{}]|[{}]")
_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")


class GroupIndex:
    """The groups and paragraphs of a text, each found in one pass when first needed."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def group_ends(self) -> dict[int, int]:
        """The offset after the closing brace, by the offset of each opening brace that has one."""
        ends, opened = {}, []
        for brace in _BRACE.finditer(self.text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                ends[opened.pop()] = brace.end()
        return ends

    @cached_property
    def _paragraph_ends(self) -> list[int]:
        return [*(blank.start() for blank in _BLANK_LINE.finditer(self.text)), len(self.text)]

    def paragraph(self, offset: int) -> int:
        """The number of blank lines before an offset."""
        return bisect_left(self._paragraph_ends, offset)

    def paragraph_end(self, offset: int) -> int:
        return self._paragraph_ends[self.paragraph(offset)]
