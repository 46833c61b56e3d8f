"""The words and excerpts that every kind of report shares."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from symbounds.manuscript.findings import Finding, Findings, Verdict
from symbounds.manuscript.sources.spans import Span

Severity = Literal["error", "warning", "notice"]

_EXCERPT_LINES = 8
_EXCERPT_WIDTH = 240
_MARGIN = 30


class Detail(NamedTuple):
    label: str
    text: str


class ExcerptLine(NamedTuple):
    """One line of source, cut where the marked part starts and ends."""

    number: int
    before: str
    marked: str
    after: str


def printable(text: str) -> str:
    """The text with each character that could steer a terminal, or reorder a line, spelled out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if _is_gap(c) else ascii(c)[1:-1] for c in text)


def _is_gap(character: str) -> bool:
    return character in "\t\n" or (character.isspace() and character >= "\xa0")


def place(span: Span) -> str:
    """`file:line:column`, as editors read it. In a notebook the cell comes before the line."""
    source = span.source
    if not source.text:
        return source.path
    cell = "" if source.cell is None else f"cell {source.cell}:"
    return f"{source.path}:{cell}{span.first[0]}:{span.first[1]}"


def severity(
    finding: Finding, *, strict: bool = False, no_guesses: bool = False, unchecked: bool = False
) -> Severity | None:
    """How much attention a finding needs, if any. `unchecked` asks for all without a verdict."""
    if finding.fails(strict=strict, no_guesses=no_guesses):
        return "error"
    if finding.vacuous or finding.aborted or finding.replayed is False:
        return "warning"
    is_open = finding.guessed or (unchecked and finding.asserted and not finding.is_checked)
    return "notice" if is_open or finding.verdict in (Verdict.WEAKER, Verdict.UNDECIDED) else None


def heading(finding: Finding) -> str:
    if finding.replayed is False:
        return f"{finding.verdict}, but not replayed in Coq"
    return f"{finding.verdict}, and VACUOUS" if finding.vacuous else finding.verdict.value


def details(finding: Finding) -> Iterator[Detail]:
    yield from (Detail("note", detail) for detail in finding.details)
    yield from guesses(finding)
    if finding.read_as:
        yield Detail("read as", finding.read_as)
    if finding.theorem:
        yield Detail("nearest" if finding.flagged else "theorem", finding.theorem)
    if finding.witness:
        values = (f"{symbol} = {value}" for symbol, value in finding.witness.items())
        yield Detail("witness", ", ".join(values))
    if finding.suggestion:
        yield Detail("suggestion", finding.suggestion)
    if finding.assumptions:
        yield Detail("assuming", "; ".join(finding.assumptions))
    yield from (Detail("uses", f"{place(span)}: {_shortened(span.text)}") for span in finding.uses)
    if finding.replayed:
        standing = "; ".join(finding.replay.standing)
        yield Detail("Coq", "replayed and accepted" + f", given that {standing}" * bool(standing))
    elif finding.replay.failure:
        yield Detail("Coq", f"{finding.replay.failure}. That is no sign that the claim is wrong")


def explanation(finding: Finding) -> list[str]:
    """The headline and all the details, as plain lines."""
    return [finding.message, *(f"{label}: {text}" for label, text in details(finding))]


def guesses(finding: Finding) -> Iterator[Detail]:
    if finding.guessed:
        yield Detail("guessed", "; ".join(finding.guessed))


def _shortened(source: str) -> str:
    text = " ".join(source.split())
    return text if len(text) <= 2 * _MARGIN + 3 else f"{text[: 2 * _MARGIN]}..."


def excerpt(span: Span) -> list[ExcerptLine]:
    """The lines of a span. The middle of a long span, and the far ends of a line, are left out."""
    if not span.source.text:
        return []
    (first, start), (last, end) = span.first, span.last
    numbers = range(first, last + 1)
    half = _EXCERPT_LINES // 2
    shown = [*numbers[:half], *numbers[-half:]] if len(numbers) > _EXCERPT_LINES else numbers
    return [
        _cut(
            number,
            span.source.lines[number - 1],
            start - 1 if number == first else None,
            end if number == last else None,
        )
        for number in shown
    ]


def _cut(number: int, line: str, start: int | None, end: int | None) -> ExcerptLine:
    start = len(line) - len(line.lstrip()) if start is None else start
    end = max(start, len(line.rstrip()) if end is None else end)
    before, marked, after = line[:start], line[start:end], line[end:].rstrip()
    if len(marked) > _EXCERPT_WIDTH:
        marked = f"{marked[: _EXCERPT_WIDTH // 2]} ... {marked[-_EXCERPT_WIDTH // 2 :]}"
    before = f"...{before[-_MARGIN:]}" if len(before) > _MARGIN + 3 else before
    after = f"{after[:_MARGIN]}..." if len(after) > _MARGIN + 3 else after
    return ExcerptLine(number, printable(before), printable(marked), printable(after))


def tally(result: Findings) -> str:
    """The whole run in one line."""
    counts = {name: count for name, count in result.summary.items() if count}
    skipped = counts.pop(Verdict.SKIPPED, 0)
    line = f"Checked {_counted(result.checked, 'claim')} in {_counted(result.files, 'file')}"
    if counts:
        line += ": " + ", ".join(f"{count} {name}" for name, count in counts.items())
    if skipped:
        line += f" ({skipped} skipped)"
    if aborted := sum(one.aborted for one in result.findings):
        line += f"; the check of {_counted(aborted, 'claim')} was aborted"
    if replays := [one.replayed for one in result.findings if one.replayed is not None]:
        line += f"; Coq accepted {sum(replays)} of {len(replays)}"
    return line + ("." if result.complete else "; some input was not checked.")


def coverage(result: Findings, *, listed: bool = False) -> list[str]:
    """A line on how much of the text has a verdict, unless it asserts nothing.

    If the rest is not `listed`, it says how to see that.
    """
    counts = result.coverage
    line = f"{counts['checked']} of {_counted(counts['asserted'], 'asserted relation')} checked"
    if guessed := sum(bool(one.guessed) for one in result.findings):
        line += f"; {guessed} accepted on a guess"
    if result.unchecked and not listed:
        line += "; --unchecked lists the rest"
    return [line + "."] * bool(counts["asserted"])


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
