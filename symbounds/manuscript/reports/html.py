"""A report as one HTML page that needs no script, no font and no network."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

from symbounds.manuscript.findings import Finding, Findings, Verdict
from symbounds.manuscript.reports import phrases
from symbounds.manuscript.reports.mathml import BRACED, mathml
from symbounds.manuscript.sources.problems import Problem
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
# Between dollar signs, or a word with a command or a script that stands bare in a sentence.
_FORMULA = re.compile(
    rf"""\$(?!\s)(?P<delimited>[^$]+)(?<!\s)\$
      | `(?P<quoted>[^`]+)`
      | (?<![\w\\])(?P<bare>(?:\\math[a-z]+[ ]\w|\\[a-zA-Z]+|[A-Za-z](?=[_^](?:[{{\\]|\w\b)))
                             (?:\\[a-zA-Z]+|{BRACED}|[_^]\w?|'|\([^()\s]*\))*)""",
    re.VERBOSE,
)
_ATTENTION, _UNREAD, _ACCEPTED = "Needs attention", "Left to read", "Accepted"
_UNASSERTED = "Hypotheses, definitions and goals"
_SIDES = ("left", "right")
_GRAVITY = {"error": 0, "warning": 1, "notice": 2}
_MARKS = {"accepted": "✓", "guessed": "≈", "flagged": "✗", "unchecked": "?", "given": "·"}
_MEANINGS = {
    "accepted": "accepted",
    "guessed": "accepted on a guess",
    "flagged": "flagged",
    "unchecked": "unchecked",
}


class _Link(NamedTuple):
    """A finding, and how much attention it needs under the options of this run."""

    finding: Finding
    severity: phrases.Severity | None

    @property
    def mark(self) -> str:
        finding = self.finding
        if finding.flagged:
            return "flagged"
        if finding.is_checked:
            return "guessed" if finding.guessed else "accepted"
        return "unchecked" if finding.asserted else "given"


def html_page(result: Findings, *, strict: bool = False, no_guesses: bool = False) -> str:
    return _PAGE.format(html_fragment(result, strict=strict, no_guesses=no_guesses))


def html_fragment(result: Findings, *, strict: bool = False, no_guesses: bool = False) -> str:
    """The chains that need attention, gravest first; then those left to read; then the rest."""
    links = [
        _Link(one, phrases.severity(one, strict=strict, no_guesses=no_guesses))
        for one in result.findings
    ]
    sections: dict[str, list[list[_Link]]] = {
        title: [] for title in (_ATTENTION, _UNREAD, _ACCEPTED, _UNASSERTED)
    }
    for chain in _chains(links):
        sections[_title_for(chain)].append(chain)
    sections[_ATTENTION].sort(key=_gravity)
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    parts = [
        f'<style>{style}</style><main class="symbounds"><h1>symbounds check</h1>',
        f"<p>{_text(phrases.tally(result))}</p>",
        *(f"<p>{_text(line)}</p>" for line in phrases.coverage(result, listed=True)),
        _legend(links),
        _section("Trouble reading the files", [_problem(one) for one in result.problems]),
        *(
            _section(title, [_chain(chain) for chain in chains], unfolded=title != _UNASSERTED)
            for title, chains in sections.items()
        ),
        "</main>",
    ]
    return "\n".join(parts)


def _chains(links: Iterable[_Link]) -> list[list[_Link]]:
    """The links by chain, in reading order. A finding on a whole formula stands alone."""
    chains: dict[Span | int, list[_Link]] = {}
    for index, link in enumerate(links):
        written = link.finding.written
        chains.setdefault(written.chain if written else index, []).append(link)
    return list(chains.values())


def _title_for(chain: Sequence[_Link]) -> str:
    if any(link.severity for link in chain):
        return _ATTENTION
    marks = {link.mark for link in chain}
    return _UNREAD if "unchecked" in marks else _ACCEPTED if "accepted" in marks else _UNASSERTED


def _gravity(chain: Sequence[_Link]) -> int:
    return min(_GRAVITY[link.severity] for link in chain if link.severity)


def _legend(links: Iterable[_Link]) -> str:
    counts = Counter(link.mark for link in links)
    items = (
        f'<li class="{mark}">{_badge(mark)} {counts[mark]} {meaning}</li>'
        for mark, meaning in _MEANINGS.items()
    )
    hint = "<li>Open a line for its reason and its source.</li>"
    return f'<ul class="legend">{"".join(items)}{hint}</ul>'


def _badge(mark: str) -> str:
    meaning = _MEANINGS.get(mark, "not asserted")
    return f'<span class="badge" role="img" aria-label="{meaning}">{_MARKS[mark]}</span>'


def _section(title: str, articles: list[str], *, unfolded: bool = True) -> str:
    if not articles:
        return ""
    summary = f"<summary><h2>{title} ({len(articles)})</h2></summary>"
    return "\n".join([f"<details{' open' * unfolded}>{summary}", *articles, "</details>"])


def _chain(chain: Sequence[_Link]) -> str:
    rights = (link.finding.written and link.finding.written.right for link in chain[:-1])
    lines = map(_line, chain, (None, *rights))
    place = _text(phrases.place(chain[0].finding.span))
    return f'<article><code class="place">{place}</code>{"".join(lines)}</article>'


def _line(link: _Link, above: str | None) -> str:
    """A link, without its left side if the line above ends with that. A fault is shown unfolded."""
    if written := link.finding.written:
        left = _typeset(written.left) if written.left and written.left != above else ""
        formula = f"{left} {_typeset(f'{written.sign} {written.right}')}"
    else:
        formula = _typeset(link.finding.span.text)
    guesses = (f"<small>guessed: {_prose(guess)}</small>" for guess in link.finding.guessed)
    return (
        f'<details class="link {link.mark}"{" open" * (link.severity in ("error", "warning"))}>'
        f'<summary>{_badge(link.mark)}<span class="formula">{formula}{"".join(guesses)}</span>'
        f"</summary>{_reasons(link)}</details>"
    )


def _typeset(latex: str) -> str:
    return mathml(latex, spell_unknown=True)


def _reasons(link: _Link) -> str:
    finding = link.finding
    if finding.verdict is Verdict.SKIPPED:
        # Why a formula could not be read is a remark on its source, which it quotes.
        message, details = _text(finding.message), []
    else:
        message, details = _prose(finding.message), list(phrases.details(finding))
    rows = (f"<dt>{label}</dt><dd>{_content(finding, label, text)}</dd>" for label, text in details)
    heading = phrases.heading(finding)
    return _card(link.severity or "", heading, finding.span, message, rows)


def _problem(problem: Problem) -> str:
    grade = "error" if problem.error else "warning"
    place = f'<code class="place">{_text(phrases.place(problem.span))}</code>'
    card = _card(grade, grade, problem.span, _text(problem.message), [])
    return f"<article>{place}{card}</article>"


def _card(grade: str, heading: str, span: Span, message: str, rows: Iterable[str]) -> str:
    lines = "\n".join(
        f'<span class="number">{number}</span>{_text(before)}<mark>{_text(marked)}</mark>'
        + _text(after)
        for number, before, marked, after in phrases.excerpt(span)
    )
    return (
        f'<div class="card {grade}"><p><b>{heading}</b> {message}</p>'
        f"<dl>{''.join(rows)}</dl>{f'<pre>{lines}</pre>' if lines else ''}</div>"
    )


def _content(finding: Finding, label: str, text: str) -> str:
    if label == "witness" and finding.witness:
        names = {name: _text(name) if name in _SIDES else mathml(name) for name in finding.witness}
        return ", ".join(
            f"{names[name]} = {_text(value)}" for name, value in finding.witness.items()
        )
    if label == "uses":
        return f"<code>{_text(text)}</code>"
    if label not in ("read as", "suggestion"):
        return _prose(text)
    rendered = mathml(text)
    to_copy = label == "suggestion" and rendered.startswith("<math")
    return rendered + f'<code class="copy">{_text(text)}</code>' * to_copy


def _prose(text: str) -> str:
    """A sentence, with the mathematics in it rendered."""
    parts, position = [], 0
    for match in _FORMULA.finditer(text):
        found = match[str(match.lastgroup)]
        is_code = match.lastgroup == "quoted" and "\\" not in found
        parts += [
            _text(text[position : match.start()]),
            f"<code>{_text(found)}</code>" if is_code else mathml(found),
        ]
        position = match.end()
    return "".join(parts) + _text(text[position:])


def _text(text: str) -> str:
    # A notebook would typeset the dollar signs of an excerpt if they stood in one text node.
    return escape(phrases.printable(text)).replace("$", "<span>$</span>")
