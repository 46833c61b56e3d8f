"""A result as plain data, ready to be written as JSON."""

from typing import Any

from symbounds.manuscript.findings import Finding, Findings
from symbounds.manuscript.sources.spans import Span


def as_data(result: Findings) -> dict[str, Any]:
    problems = [
        {
            **_place(one.span),
            "severity": "error" if one.error else "warning",
            "message": one.message,
        }
        for one in result.problems
    ]
    return {
        "findings": [_finding(finding) for finding in result.findings],
        "summary": result.summary,
        "coverage": result.coverage,
        "problems": problems,
        "files": result.files,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    optional = {
        "witness": dict(finding.witness) if finding.witness else None,
        "suggestion": finding.suggestion,
        "replayed": finding.replayed,
        "not_replayed": finding.replay.failure or None,
        "coq_statement": finding.replay.statement or None,
        "coq_standing": list(finding.replay.standing) or None,
        "aborted": finding.aborted or None,
    }
    return {
        **_place(finding.span),
        "verdict": finding.verdict.value,
        "theorem": finding.theorem,
        "message": finding.message,
        "read_as": finding.read_as,
        "assumptions": list(finding.assumptions),
        "vacuous": finding.vacuous,
        "details": list(finding.details),
        "guessed": list(finding.guessed),
        "uses": [_place(span) for span in finding.uses],
        "asserted": finding.asserted,
        **{key: value for key, value in optional.items() if value is not None},
    }


def _place(span: Span) -> dict[str, Any]:
    cell = {} if span.source.cell is None else {"cell": span.source.cell}
    keys = ("line", "column", "end_line", "end_column")
    return {
        "path": span.source.path,
        **cell,
        **dict(zip(keys, span.first + span.last, strict=True)),
    }
