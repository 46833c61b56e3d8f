"""Places in the author's files, and the way back to them from rewritten text."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

# The offsets of some text, and what replaces it.
Edit = tuple[int, int, str]


@dataclass(frozen=True)
class Source:
    """The text of one file or notebook cell, with every line ended by a bare newline."""

    path: str
    text: str = field(repr=False)
    cell: int | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines[:-1]), initial=0))

    def line_offset(self, line: int) -> int:
        """Where a line starts, or the end of the text if there are fewer lines."""
        return self._line_starts[line - 1] if line <= len(self.lines) else len(self.text)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1


class Span(NamedTuple):
    """The characters of a source from `start` up to, but without, `end`."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def first(self) -> tuple[int, int]:
        """The line and column of the first character."""
        return self.source.position(self.start)

    @property
    def last(self) -> tuple[int, int]:
        """The line and column of the last character."""
        return self.source.position(max(self.start, self.end - 1))


class Piece(NamedTuple):
    """Text and its origin: the same characters if `typed`, or else what they stand in for."""

    text: str
    span: Span
    typed: bool = True

    def part(self, start: int, end: int) -> "Piece":
        """A slice of the text, with as narrow an origin as can be known."""
        if not self.typed:
            return Piece(self.text[start:end], self.span, False)
        source, offset, _ = self.span
        return Piece(self.text[start:end], Span(source, offset + start, offset + end))


def cover(pieces: list[Piece]) -> Span:
    """The least span that holds the origins of the pieces, within the source of the first."""
    source = pieces[0].span.source
    spans = [piece.span for piece in pieces if piece.span.source is source]
    return Span(source, min(span.start for span in spans), max(span.end for span in spans))


class TracedText:
    """Text put together from pieces, in which every character remembers its origin."""

    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = [piece for piece in pieces if piece.text]
        self._starts = list(accumulate((len(piece.text) for piece in self._pieces), initial=0))
        self.text = "".join(piece.text for piece in self._pieces)

    @property
    def sources(self) -> list[Source]:
        return list({id(piece.span.source): piece.span.source for piece in self._pieces}.values())

    def pieces(self, start: int, end: int) -> list[Piece]:
        """The pieces of `text[start:end]`."""
        found: list[Piece] = []
        if start >= end:
            return found
        index = bisect_right(self._starts, start) - 1
        while index < len(self._pieces) and (offset := self._starts[index]) < end:
            piece = self._pieces[index]
            found.append(piece.part(max(start - offset, 0), min(end - offset, len(piece.text))))
            index += 1
        return found

    def span(self, start: int, end: int) -> Span:
        """Where the author typed `text[start:end]`, which must not be empty."""
        return cover(self.pieces(start, end))

    def edited(self, edits: Iterable[Edit]) -> list[Piece]:
        """The pieces after some edits, which come in order and do not overlap."""
        pieces, position = [], 0
        for start, end, text in edits:
            pieces += self.pieces(position, start)
            if text and start < end:
                pieces.append(Piece(text, self.span(start, end), False))
            position = end
        return pieces + self.pieces(position, len(self.text))
