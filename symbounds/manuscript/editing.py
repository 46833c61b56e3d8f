"""The findings in a text that is being edited: at once near the edit, and then everywhere."""

import os
from collections.abc import Iterator
from dataclasses import replace

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.check import collecting_rarely, result_of
from symbounds.manuscript.findings import Finding, Findings
from symbounds.manuscript.judging import Draft, Judging
from symbounds.manuscript.sources.collection import Collection
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Source, Span


class Version:
    """One state of a file. Until it `is_complete`, verdicts away from the edit are the old ones.

    Only what lies in the text itself is shown. A file that it includes has its own findings.
    """

    def __init__(self, text: str, path: str, earlier: "Version | None" = None) -> None:
        self.text, self.path, self.is_complete = text, path, False
        self._collection, self._source = Collection(None, None), Source(path, "")
        self._drafts: dict[range, Draft] = {}
        self._found: list[Finding] = []
        self.shown = Findings(())
        with collecting_rarely():
            try:
                self._collection.add_text(text, path)
                self._judging = Judging(next(iter(self._collection.manuscripts())))
            except (SymboundsError, StopIteration) as error:
                refusal = Problem(Span(self._source, 0, 0), str(error), error=True)
                problems = tuple(self._collection.problems) or (refusal,)
                self.shown, self.is_complete = Findings((), problems), True
                return
            self._stretches = [*filter(None, self._judging.stretches(1))]
            self._work = self._drafted_in_turn()
            sources = self._judging.manuscript.text.sources
            self._source = next(filter(self._is_ours, sources), self._source)
            if earlier is not None:
                self._take_over(earlier)

    def advance(self) -> None:
        """Judge one more sentence, so that the next edit need not wait for the whole text."""
        if not self.is_complete:
            with collecting_rarely():
                next(self._work, None)

    def judge_lines(self, first: int, last: int) -> None:
        """Bring the findings on these lines up to date."""
        self._judge_between(self._source.line_offset(first), self._source.line_offset(last + 1))

    def _judge_between(self, start: int, end: int) -> None:
        if self.is_complete:
            return
        touched = [each for each in self._stretches if self._touches(each, start, end)]
        fresh = [finding for each in touched for finding in self._draft(each).findings()]
        stale = {finding.span for finding in fresh}
        self._show([*(one for one in self._found if one.span not in stale), *fresh])

    def _take_over(self, earlier: "Version") -> None:
        old, new = earlier._source.text, self._source.text
        start = _shared_length(old, new)
        kept = _shared_length(old[start:][::-1], new[start:][::-1])

        def moved(span: Span) -> Span | None:
            if not self._is_ours(span.source):
                return span
            shift = 0 if span.end <= start else len(new) - len(old)
            is_spared = span.end <= start or span.start >= len(old) - kept
            return Span(self._source, span.start + shift, span.end + shift) if is_spared else None

        self._found = [
            replace(one, span=span, uses=tuple(filter(None, map(moved, one.uses))))
            for one in earlier._found
            if (span := moved(one.span))
        ]
        self._judging.expect(self._found)
        self._judge_between(start, len(new) - kept)

    def _touches(self, stretch: range, start: int, end: int) -> bool:
        """Whether the offsets meet its formulas, or the words between it and its neighbours."""
        formulas = self._judging.manuscript.formulas
        first, last = max(stretch.start - 1, 0), min(stretch.stop, len(formulas) - 1)
        before, after = (formulas[at].origin for at in (first, last))
        ends = (each.span(0, len(each.text)) if each.text else None for each in (before, after))
        opening, closing = (span if span and self._is_ours(span.source) else None for span in ends)
        is_after = not stretch.start or opening is None or opening.end <= end
        is_before = stretch.stop == len(formulas) or closing is None or start <= closing.start
        return is_after and is_before and bool(opening or closing)

    def _draft(self, stretch: range) -> Draft:
        if stretch not in self._drafts:
            self._drafts[stretch] = self._judging.draft(stretch)
        return self._drafts[stretch]

    def _drafted_in_turn(self) -> Iterator[Draft]:
        yield from map(self._draft, self._stretches)
        self._show(self._judging.findings(map(self._draft, self._stretches)))
        self.is_complete = True

    def _show(self, findings: list[Finding]) -> None:
        self._found, result = findings, result_of(findings, self._collection)
        self.shown = Findings(
            tuple(one for one in result.findings if self._is_ours(one.span.source)),
            tuple(one for one in result.problems if self._is_ours(one.span.source)),
        )

    def _is_ours(self, source: Source) -> bool:
        return source.path == self.path and source.cell is None


def _shared_length(first: str, second: str) -> int:
    return len(os.path.commonprefix([first, second]))  # noqa: RUF071
