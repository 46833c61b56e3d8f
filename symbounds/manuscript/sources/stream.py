"""The text that expansion has yet to read: a stack of files and of macro bodies."""

import re
from pathlib import Path

from symbounds.core.errors import LimitError
from symbounds.manuscript.sources import size_limits
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.scanning import COMMAND, GroupIndex
from symbounds.manuscript.sources.spans import Piece, Span, TracedText

TOKEN = re.compile(rf"{COMMAND}|[\s\S]")
SPACE = re.compile(r"[ \t]*(?:\n(?![ \t]*\n)[ \t]*)?")
_LINE_END = re.compile(r"[ \t]*\n")
_ENDS_IN_WORD = re.compile(r"(?<!\\)(?:\\\\)*\\[a-zA-Z@]+\Z")


def extend(pieces: list[Piece], more: list[Piece]) -> None:
    """Append pieces, without letting `\\alpha` and `x` run together into another command."""
    for piece in more:
        if not piece.text:
            continue
        if pieces and piece.text[0].isalpha() and _ENDS_IN_WORD.search(pieces[-1].text[-60:]):
            pieces.append(Piece(" ", piece.span._replace(end=piece.span.start + 1), False))
        pieces.append(piece)


def _without_false_paragraphs(pieces: list[Piece]) -> list[Piece]:
    """A line end in a macro's body and one in its argument are two spaces, not a blank line."""
    kept: list[Piece] = []
    ends_line = False
    for piece in pieces:
        if ends_line and (line_end := _LINE_END.match(piece.text)):
            piece = piece.part(line_end.end(), len(piece.text))
        if content := piece.text.rstrip(" \t"):
            ends_line = content.endswith("\n")
        kept.append(piece)
    return kept


def text_of(pieces: list[Piece] | None) -> str:
    return "".join(piece.text for piece in pieces or ())


class InputFrame(GroupIndex):
    """One text being read. Its `depth` counts the macro calls that led to it, 0 for a file."""

    def __init__(self, pieces: list[Piece], depth: int = 0, file: Path | None = None) -> None:
        joined: list[Piece] = []
        extend(joined, pieces)
        self.origin = TracedText(joined)
        super().__init__(self.origin.text)
        self.position = 0
        self.depth = depth
        self.file = file
        # The folders of the \import commands that led to the file, innermost first.
        self.imports: tuple[Path, ...] = ()
        # Offsets of commands that are, without braces, an argument of \frac or the like.
        self.bare_arguments: set[int] = set()

    def take(self, end: int) -> list[Piece]:
        """Read up to an offset."""
        start, self.position = self.position, end
        return self.origin.pieces(start, end)


class Stream:
    """Reads tokens and arguments as TeX does, and counts the work against the limits."""

    def __init__(self, problems: list[Problem]) -> None:
        self.frames: list[InputFrame] = []
        self.problems = problems
        self.call_work = size_limits.CALL_WORK
        self.total_work = size_limits.MANUSCRIPT_WORK

    def spend(self, characters: int) -> None:
        self.call_work -= characters + size_limits.STEP_WORK
        self.total_work -= characters + size_limits.STEP_WORK
        if self.call_work < 0 or self.total_work < 0:
            raise LimitError(f"expands to more than {size_limits.CALL_WORK:,} characters")

    def push(self, pieces: list[Piece], depth: int) -> None:
        """Read these pieces next."""
        if depth > size_limits.MACRO_DEPTH:
            raise LimitError(
                f"is recursive, or nests more than {size_limits.MACRO_DEPTH} macros deep"
            )
        frame = InputFrame(_without_false_paragraphs(pieces), depth)
        self.spend(len(frame.text) + len(pieces))
        self.frames.append(frame)

    def ahead(self) -> InputFrame:
        """The frame that holds the next token, with the spaces before that token read."""
        while True:
            frame = self.frames[-1]
            if space := SPACE.match(frame.text, frame.position):
                frame.position = space.end()
            if frame.position < len(frame.text) or frame.depth == 0:
                return frame
            self.frames.pop()

    def peek(self) -> str:
        frame = self.ahead()
        token = TOKEN.match(frame.text, frame.position)
        return token[0] if token else ""

    def token(self) -> list[Piece]:
        length = len(self.peek())
        return self.frames[-1].take(self.frames[-1].position + length)

    def accept(self, token: str) -> bool:
        """Read the next token if it is this one."""
        found = self.peek() == token
        if found:
            self.frames[-1].position += len(token)
        return found

    def argument(self) -> list[Piece]:
        """A group without its braces, or one token. A missing argument is empty."""
        first = self.peek()
        if first != "{":
            return [] if first in ("}", "$", "\n") else self.token()
        frame = self.frames[-1]
        end = frame.group_ends.get(frame.position)
        if end is None:
            return self._unclosed_group(frame)
        frame.position += 1
        pieces = frame.take(end - 1)
        frame.position = end
        self._grant(frame, pieces)
        return pieces

    def word(self) -> str:
        """An argument as plain text."""
        return text_of(self.argument()).strip()

    def optional(self, opener: str = "[", closer: str = "]") -> list[Piece] | None:
        """An argument between delimiters, if one comes next."""
        if not self.accept(opener):
            return None
        frame = self.frames[-1]
        # LaTeX ends an optional argument at the first bracket; other pairs nest.
        nested = None if opener in ("[", closer) else opener
        pieces = self.until(closer, nested, frame.paragraph_end(frame.position))
        if pieces is None:
            frame.position -= len(opener)
        return pieces

    def until(
        self, closer: str, nested: str | None = None, end: int | None = None
    ) -> list[Piece] | None:
        """The text up to a delimiter outside braces, or None if there is no such delimiter."""
        frame = self.frames[-1]
        stop = self._find(frame, closer, nested, len(frame.text) if end is None else end)
        if stop is None:
            return None
        pieces = frame.take(stop)
        frame.position += len(closer)
        self._grant(frame, pieces)
        return pieces

    def skip_past(self, closer: str) -> bool:
        """Drop everything up to and with some text, if the current file holds that text."""
        for index in reversed(range(len(self.frames))):
            frame = self.frames[index]
            found = frame.text.find(closer, frame.position)
            if found >= 0:
                frame.position = found + len(closer)
                del self.frames[index + 1 :]
                return True
            self.total_work -= (len(frame.text) - frame.position) // 10
            if frame.depth == 0:
                break
        return False

    def end_file(self) -> None:
        while self.frames[-1].depth:
            self.frames.pop()
        self.frames[-1].position = len(self.frames[-1].text)

    def warn(self, span: Span, message: str) -> None:
        self.problems.append(Problem(span, message))

    def _find(self, frame: InputFrame, closer: str, nested: str | None, end: int) -> int | None:
        boundary = "(?![a-zA-Z@])" if _ENDS_IN_WORD.search(closer) else ""
        opener = re.escape(nested) if nested else "(?!)"
        pattern = re.compile(rf"({re.escape(closer)}{boundary})|({opener})|[{{}}]|\\[\s\S]")
        position, level = frame.position, 0
        while (found := pattern.search(frame.text, position, end)) and found[0] != "}":
            if found[1] and not level:
                return found.start()
            level += bool(found[2]) - bool(found[1])
            position = frame.group_ends.get(found.start(), found.end())
        self.total_work -= (found.end() if found else end) - frame.position
        return None

    def _unclosed_group(self, frame: InputFrame) -> list[Piece]:
        """The rest of the paragraph, with the brace kept so that a formula shows the fault."""
        if frame.depth == 0:
            brace = frame.origin.span(frame.position, frame.position + 1)
            self.warn(brace, "this { is never closed, so its paragraph may be misread")
        return frame.take(frame.paragraph_end(frame.position))

    def _grant(self, frame: InputFrame, pieces: list[Piece]) -> None:
        """A call may do more work when the author hands it more text, even a whole chapter."""
        if frame.depth == 0:
            self.call_work += size_limits.WORK_PER_CHARACTER * sum(
                len(piece.text) for piece in pieces
            )
