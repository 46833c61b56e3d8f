"""A report as text and as HTML. Both say the same, from one list of sections."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

import numpy as np

from symbounds.experiments.validation import Floats
from symbounds.models.pending_bounds import rounded_up
from symbounds.models.report_parts import ReportContents, RiskBound
from symbounds.models.samples import label_text

_WIDTH = 100
_BINS = 8
_LONGEST_BAR = 40
_LONG_COUNT = 10**12
_CELL_STYLE = "text-align: left; vertical-align: top; padding-right: 1em"

Row = Sequence[str]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Report(ReportContents):
    """Bounds on the error rate of a classifier, which print as text and render in Jupyter."""

    def __repr__(self) -> str:
        return _as_text(self)

    def _repr_html_(self) -> str:
        return _as_html(self)


@dataclass(frozen=True)
class _Section:
    title: str
    rows: Sequence[Row]


def _as_text(report: Report) -> str:
    lines = [line for sentence in _summary(report) for line in textwrap.wrap(sentence, _WIDTH)]
    for section in _sections(report):
        lines += ["", f"{section.title}:", *_aligned(section.rows)]
    return "\n".join(lines)


def _aligned(rows: Sequence[Row]) -> Iterator[str]:
    """The last column wraps within itself."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *first, last in rows:
        lead = "  " + "".join(
            f"{cell:{width}}  " for cell, width in zip(first, widths, strict=False)
        )
        pieces = textwrap.wrap(last, _WIDTH - len(lead), break_long_words=False) or [""]
        yield (lead + f"\n{' ' * len(lead)}".join(pieces)).rstrip()


def _as_html(report: Report) -> str:
    parts = [f"<p>{escape(sentence)}</p>" for sentence in _summary(report)]
    for section in _sections(report):
        rows = "".join(map(_html_row, section.rows))
        parts.append(f"<h4>{escape(section.title)}</h4><table>{rows}</table>")
    # These classes keep a notebook from reading a dollar sign in a label as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _html_row(row: Row) -> str:
    *first, last = map(escape, row)
    cells = "".join(f'<td style="{_CELL_STYLE}; white-space: nowrap">{cell}</td>' for cell in first)
    return f'<tr>{cells}<td style="{_CELL_STYLE}">{last}</td></tr>'


def _summary(report: Report) -> list[str]:
    negative, positive = map(label_text, report.classes)
    return [
        f"{report.model}: {positive} against {negative}",
        f"It errs on {report.errors} of {report.m} training points.",
        _verdict(report),
        *report.basis.caveats,
    ]


def _verdict(report: Report) -> str:
    best, cure = report.best, " Try held-out data." * (report["test_set"].value is None)
    if best is None:
        return f"No bound here is a guarantee.{cure}"
    if best.vacuous:
        return f"Every guarantee is vacuous, so there is no useful bound.{cure}"
    split = ", with delta split among the guarantees" * (best.values != report[best.name].values)
    return (
        f"Best: the error rate is at most {best.upper}, except with probability {report.delta}"
        f" ({best.name}{split})."
    )


def _sections(report: Report) -> Iterator[_Section]:
    heading = ("bound", "at most", "status", f"m to reach {report.target}")
    rows = [heading, *map(_bound_row, report.bounds)]
    yield _Section(f"Bounds on the error rate, each alone at delta = {report.delta}", rows)
    for bound in report.bounds:
        yield _Section(bound.name, _details(bound))
    if report.inputs:
        yield _Section("Inputs", [(each.name, each.standing, each.note) for each in report.inputs])
    quantiles = ", ".join(f"{name} {value:.3g}" for name, value in report.quantiles.items())
    yield _Section(f"Margins ({quantiles})", _histogram(report.margins))
    notes = (
        "the rows must be independent draws from the distribution of future data",
        *report.notes,
    )
    yield _Section("Notes", [(note,) for note in notes])


def _bound_row(bound: RiskBound) -> Row:
    size = "-" if bound.sample_size is None else _count(bound.sample_size)
    return bound.name, "-" if bound.upper is None else str(bound.upper), bound.status, size


def _count(size: int) -> str:
    return f"{size:,}" if size < _LONG_COUNT else f"{rounded_up(size):g}"


def _details(bound: RiskBound) -> list[Row]:
    fault = "not applicable" if bound.value is None else "no guarantee"
    rows: list[Row] = [(fault, reason) for reason in bound.reasons]
    rows += [(name, str(upper)) for name, upper in bound.terms.items()]
    if bound.value is not None:
        rows.append(("theorem", bound.chain))
        rows.append(("values", " ".join(f"{name}={text}" for name, text in bound.values.items())))
    return rows


def _histogram(margins: Floats) -> list[Row]:
    """The errors have a bin of their own."""
    top = max(margins.max(), 0)
    edges = np.linspace(0, top, _BINS + 1) if top else np.zeros(1)
    counts = np.bincount(np.searchsorted(edges, margins), minlength=len(edges))
    names = ["0 or less", *(f"{low:.3g} to {high:.3g}" for low, high in pairwise(edges))]
    bars = np.ceil(_LONGEST_BAR * counts / counts.max()).astype(int)
    return [(name, str(n), "#" * bar) for name, n, bar in zip(names, counts, bars, strict=True)]
