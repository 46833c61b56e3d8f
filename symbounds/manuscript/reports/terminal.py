"""Findings as a compiler prints them: the place, the source underlined, and what to do."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from symbounds.manuscript.findings import Finding, Findings, Verdict
from symbounds.manuscript.reports import phrases
from symbounds.manuscript.reports.phrases import printable
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Span

_COLOURS = {"error": "red", "warning": "yellow", "notice": "cyan", None: "green"}


def terminal_lines(
    result: Findings,
    *,
    verbose: bool = False,
    strict: bool = False,
    no_guesses: bool = False,
    unchecked: bool = False,
) -> Iterator[Text]:
    """What needs attention, or every finding if `verbose`, and then the count."""
    gap = False
    for finding in result.findings:
        severity = phrases.severity(
            finding, strict=strict, no_guesses=no_guesses, unchecked=unchecked
        )
        if not (verbose or severity):
            continue
        in_full = verbose or severity != "notice"
        if gap and in_full:
            yield Text()
        yield from _finding_lines(finding, _COLOURS[severity], in_full)
        gap = not in_full
    if gap:
        yield Text()
    yield from map(Text, phrases.coverage(result, listed=unchecked or verbose))
    yield Text(phrases.tally(result), "bold")


def problem_line(problem: Problem) -> Text:
    severity = "error" if problem.error else "warning"
    return _headline(problem.span, severity, _COLOURS[severity], problem.message)


def _finding_lines(finding: Finding, colour: str, in_full: bool) -> Iterator[Text]:
    yield _headline(finding.span, phrases.heading(finding), colour, finding.message)
    if not in_full:
        needs = (detail for detail in phrases.details(finding) if detail.label == "note")
        is_open = finding.verdict is Verdict.UNDECIDED
        for label, text in (*(needs if is_open else ()), *phrases.guesses(finding)):
            yield Text.assemble((f"    = {label}: ", "dim"), printable(text))
        return
    width = len(str(finding.span.last[0])) + 2
    for number, before, marked, after in phrases.excerpt(finding.span):
        yield Text.assemble((f"{number:>{width}} | ", "dim"), before + marked + after)
        underline = " " * cell_len(before) + "^" * cell_len(marked)
        yield Text.assemble((f"{'':>{width}} | ", "dim"), (underline, colour))
    for label, text in phrases.details(finding):
        yield Text.assemble((f"{'':>{width}} = {label}: ", "dim"), printable(text))
    yield Text()


def _headline(span: Span, heading: str, colour: str, message: str) -> Text:
    place = printable(phrases.place(span))
    return Text.assemble(
        (f"{place}: ", "bold"), (f"{heading}: ", f"bold {colour}"), printable(message)
    )
