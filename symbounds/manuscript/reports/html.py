"""A report as one HTML page that needs no script, no font and no network."""

import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from symbounds.manuscript.findings import Finding, Findings, Problem, Verdict
from symbounds.manuscript.reports import phrases
from symbounds.manuscript.reports.mathml import mathml
from symbounds.manuscript.sources.spans import Span

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>symbounds check</title>
</head>
<body style="max-width: 60rem; margin: 2rem auto; padding: 0 1rem">
{}
</body>
</html>
"""
_INLINE_FORMULA = re.compile(r"\$(?!\s)([^$]+)(?<!\s)\$")
_SEVERITIES = ("error", "warning", "notice")


def html_page(result: Findings, *, strict: bool = False, no_guesses: bool = False) -> str:
    return _PAGE.format(html_fragment(result, strict=strict, no_guesses=no_guesses))


def html_fragment(result: Findings, *, strict: bool = False, no_guesses: bool = False) -> str:
    """What needs attention, gravest first; then the matches; then, folded, what was skipped."""
    graded = [
        (phrases.severity(one, strict=strict, no_guesses=no_guesses), one)
        for one in result.findings
    ]
    attention = [_card(one, grade) for grade in _SEVERITIES for got, one in graded if got == grade]
    rest = [one for grade, one in graded if grade is None]
    matches = [_card(one, "match") for one in rest if one.verdict is Verdict.MATCHES]
    skipped = [one for one in rest if one.verdict is Verdict.SKIPPED]
    unchecked = [_card(one, "skipped") for one in skipped if one.asserted]
    unasserted = [_card(one, "skipped") for one in skipped if not one.asserted]
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    parts = [
        f'<style>{style}</style><main class="symbounds"><h1>symbounds check</h1>',
        f"<p>{_text(phrases.tally(result))}</p>",
        *(f"<p>{_text(line)}</p>" for line in phrases.coverage(result, listed=True)),
        _section("Trouble reading the files", [_problem(one) for one in result.problems]),
        _section("Needs attention", attention),
        _section("Matches", matches, unfolded=not attention),
        _section("Skipped", unchecked, unfolded=False),
        _section("Hypotheses, definitions and goals", unasserted, unfolded=False),
        "</main>",
    ]
    return "\n".join(parts)


def _section(title: str, cards: list[str], *, unfolded: bool = True) -> str:
    if not cards:
        return ""
    summary = f"<summary><h2>{title} ({len(cards)})</h2></summary>"
    return "\n".join([f"<details{' open' * unfolded}>{summary}", *cards, "</details>"])


def _card(finding: Finding, grade: str) -> str:
    details = () if grade == "skipped" else phrases.details(finding)
    rows = (f"<dt>{label}</dt><dd>{_content(finding, label, text)}</dd>" for label, text in details)
    return _article(grade, phrases.heading(finding), finding.span, _prose(finding.message), rows)


def _problem(problem: Problem) -> str:
    grade = "error" if problem.error else "warning"
    return _article(grade, grade, problem.span, _text(problem.message), [])


def _article(grade: str, heading: str, span: Span, message: str, rows: Iterable[str]) -> str:
    lines = "\n".join(
        f'<span class="number">{number}</span>{_text(before)}<mark>{_text(marked)}</mark>'
        + _text(after)
        for number, before, marked, after in phrases.excerpt(span)
    )
    return (
        f'<article class="{grade}"><header><b>{heading}</b>'
        f" <code>{_text(phrases.place(span))}</code></header><p>{message}</p>"
        f"{f'<pre>{lines}</pre>' if lines else ''}<dl>{''.join(rows)}</dl></article>"
    )


def _content(finding: Finding, label: str, text: str) -> str:
    if label == "witness" and finding.witness:
        values = (f"{mathml(name)} = {_text(value)}" for name, value in finding.witness.items())
        return ", ".join(values)
    if label == "uses":
        return f"<code>{_text(text)}</code>"
    if label not in ("read as", "suggestion"):
        return _prose(text)
    rendered = mathml(text)
    to_copy = label == "suggestion" and rendered.startswith("<math")
    return rendered + f'<code class="copy">{_text(text)}</code>' * to_copy


def _prose(text: str) -> str:
    """A sentence, with what stands between dollar signs rendered."""
    parts = _INLINE_FORMULA.split(text)
    return "".join((mathml if index % 2 else _text)(part) for index, part in enumerate(parts))


def _text(text: str) -> str:
    # A notebook would typeset the dollar signs of an excerpt if they stood in one text node.
    return escape(phrases.printable(text)).replace("$", "<span>$</span>")
