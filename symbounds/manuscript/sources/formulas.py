"""What the sources hand to recognition: formulas in reading order, each with its surroundings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from symbounds.manuscript.sources.spans import Span, TracedText


@dataclass(frozen=True)
class Directive:
    """A `symbounds:` comment. `notation` maps a parameter's name to the author's LaTeX for it.

    `assumed` is the LaTeX of a fact that it supplies.
    """

    span: Span
    theorem: str | None = None
    notation: Mapping[str, str] = field(default_factory=dict)
    ignore: bool = False
    assumed: str = ""


@dataclass(frozen=True, eq=False)
class Formula:
    """One piece of mathematics without its outer delimiters, comments and Markdown escapes.

    The author's macros are expanded in `text`. `before` and `after` are the prose up to the
    neighbouring formulas. Neighbours in one `paragraph` or `block` (a theorem-like environment, 0
    outside any) share that number. `extent` has its offsets in the manuscript's text, delimiters
    included. `fault` says why the text is incomplete.
    """

    text: str
    origin: TracedText = field(repr=False)
    display: bool = False
    before: str = ""
    after: str = ""
    paragraph: int = 0
    block: int = 0
    extent: tuple[int, int] = (0, 0)
    directive: Directive | None = None
    fault: str | None = None

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where the author typed `text[start:end]`, less any space around it."""
        start = min(start, len(self.text) - 1)
        part = self.text[start:end]
        if part.strip():
            start += len(part) - len(part.lstrip())
        return self.origin.span(start, start + (len(part.strip()) or 1))


@dataclass(frozen=True)
class Manuscript:
    """The formulas of a file and of all it includes, and the notation table that governs them.

    `text` is all of it with the macros expanded. `assumed` has the `assume` directives.
    """

    formulas: tuple[Formula, ...]
    text: TracedText = field(repr=False)
    assumed: tuple[Formula, ...] = ()
    notation: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
