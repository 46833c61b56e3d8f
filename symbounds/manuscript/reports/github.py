"""Findings as the workflow commands that GitHub Actions shows beside the lines of a change."""

from collections.abc import Iterable, Iterator

from symbounds.manuscript.findings import Findings
from symbounds.manuscript.reports import phrases
from symbounds.manuscript.sources.spans import Span

_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def github_lines(
    result: Findings,
    *,
    verbose: bool = False,
    strict: bool = False,
    no_guesses: bool = False,
    unchecked: bool = False,
) -> Iterator[str]:
    for problem in result.problems:
        level = "error" if problem.error else "warning"
        yield _command(level, problem.span, "symbounds", [problem.message])
    for finding in result.findings:
        severity = phrases.severity(
            finding, strict=strict, no_guesses=no_guesses, unchecked=unchecked
        )
        if severity or verbose:
            title = f"symbounds ({phrases.heading(finding)})"
            yield _command(severity or "notice", finding.span, title, phrases.explanation(finding))
    yield from phrases.coverage(result, listed=unchecked or verbose)
    yield phrases.tally(result)


def _command(level: str, span: Span, title: str, lines: Iterable[str]) -> str:
    properties: dict[str, object] = {"file": span.source.path}
    (line, column), (end_line, end_column) = span.first, span.last
    if span.source.cell is not None:
        # GitHub would count the lines of the notebook's JSON.
        title += f" in cell {span.source.cell} at line {line}"
    elif line == end_line:
        properties |= {"line": line, "col": column, "endColumn": end_column}
    else:
        properties |= {"line": line, "endLine": end_line}
    settings = ",".join(
        f"{key}={phrases.printable(str(value)).translate(_IN_PROPERTY)}"
        for key, value in {**properties, "title": title}.items()
    )
    message = "%0A".join(phrases.printable(line).translate(_IN_MESSAGE) for line in lines)
    return f"::{level} {settings}::{message}"
