"""Findings in SARIF 2.1.0, the format that code scanning services read."""

from collections.abc import Iterable
from pathlib import PurePath
from urllib.parse import quote

from symbounds.manuscript.findings import Findings, Verdict
from symbounds.manuscript.reports import phrases
from symbounds.manuscript.sources.spans import Span

_LEVELS = {"error": "error", "warning": "warning", "notice": "note", None: "none"}
_FILE_RULE = "file"
_RULES = {
    Verdict.MATCHES: "The claim is a known theorem, or true by algebra.",
    Verdict.WEAKER: "The claim follows from a known theorem, and is looser.",
    Verdict.UNSUPPORTED: "The claim says more than the nearest theorem.",
    Verdict.FALSE: "The claim fails at a witness.",
    Verdict.MALFORMED: "The formula cannot mean what was intended.",
    Verdict.UNDECIDED: "The claim was recognised, and not settled.",
    Verdict.SKIPPED: "The claim was not checked.",
    _FILE_RULE: "Part of a file could not be read as it stands.",
}


def as_sarif(result: Findings, *, verbose: bool = False, **attention: bool) -> dict[str, object]:
    """`attention` is as for `phrases.severity`."""
    results = [
        _result(
            _FILE_RULE, "error" if problem.error else "warning", problem.span, [problem.message]
        )
        for problem in result.problems
    ]
    for finding in result.findings:
        if (severity := phrases.severity(finding, **attention)) or verbose:
            lines = phrases.explanation(finding)
            results.append(_result(finding.verdict, _LEVELS[severity], finding.span, lines))
    rules = [{"id": str(name), "shortDescription": {"text": text}} for name, text in _RULES.items()]
    run = {
        "tool": {"driver": {"name": "symbounds", "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": result.complete}],
        "results": results,
    }
    return {"version": "2.1.0", "runs": [run]}


def _result(rule: str, level: str, span: Span, lines: Iterable[str]) -> dict[str, object]:
    path = PurePath(span.source.path)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    location: dict[str, object] = {"artifactLocation": {"uri": uri}}
    if span.source.cell is not None:
        # A region would count the lines of the notebook's JSON.
        lines = [*lines, f"in cell {span.source.cell} at line {span.first[0]}"]
    elif span.source.text:
        (line, column), (end_line, last) = span.first, span.last
        ends = {"endLine": end_line, "endColumn": last + 1}
        location["region"] = {"startLine": line, "startColumn": column, **ends}
    # In a message, square brackets make links unless they are escaped.
    text = "\n".join(map(phrases.printable, lines)).replace("[", r"\[").replace("]", r"\]")
    return {
        "ruleId": str(rule),
        "level": level,
        "message": {"text": text},
        "locations": [{"physicalLocation": location}],
    }
