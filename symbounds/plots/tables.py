"""Certified values of bounds against a parameter, as booktabs LaTeX or CSV."""

import csv
import html
import io
import re
from dataclasses import dataclass
from decimal import Decimal

import sympy

from symbounds.catalog import CATALOG
from symbounds.core.caveats import Caveated
from symbounds.core.errors import AssumptionError
from symbounds.core.numerals import numeral
from symbounds.core.writing import FileKind
from symbounds.derivation.evaluation import Value
from symbounds.intervals import UndefinedError, is_whole
from symbounds.intervals.enclosure import checked_digits
from symbounds.latex.write import expression_latex
from symbounds.latex.write.atoms import decimal_number_latex, name_latex, text_latex
from symbounds.plots.sweeps import Bounds, Over, Series, Sweep
from symbounds.statements.shape import Form

_LONGEST_HEADING = 100_000
_FORMULA_MARKS = ("=", "+", "-", "@")
_ROUNDING = "Upper bounds are rounded up"
_OWN_LATEX = re.compile(
    rf"\s*\\begin\{{(table|tabular)\}}((?!\\end\{{tabular).)*{_ROUNDING}((?!\\begin).)*"
    r"\\end\{\1\}\s*".encode(),
    re.DOTALL,
)


def _has_theorems_for_columns(content: bytes) -> bool:
    """This tells a table of ours from a file of data."""
    heading = content[:_LONGEST_HEADING].decode(errors="replace").splitlines()[0]
    labels = next(csv.reader([heading]))[1:]
    firsts = {re.split(r"[\s+(]", label.strip())[0] for label in labels}
    return bool(firsts) and firsts <= {*CATALOG, "lemma"}


LATEX_TABLE = FileKind("a table written by symbounds", _OWN_LATEX.fullmatch)
CSV_TABLE = FileKind("a table written by symbounds", _has_theorems_for_columns)


@dataclass(frozen=True, repr=False)
class Table(Caveated):
    """A row of `cells` for each point. A cell is None where an assumption of its bound fails."""

    parameter: str
    points: tuple[sympy.Expr, ...]
    labels: tuple[str, ...]
    cells: tuple[tuple[Value | None, ...], ...]

    def rows(self, *, missing: str = "", vacuous: str = "") -> list[list[str]]:
        """The headings and the values as text, each rounded to the side that may be quoted."""

        def text(cell: Value | None) -> str:
            return missing if cell is None else f"{_padded(cell):g}" + vacuous * cell.vacuous

        body = zip(self.points, self.cells, strict=True)
        return [[self.parameter, *self.labels], *([numeral(p), *map(text, row)] for p, row in body)]

    def csv(self) -> str:
        """A label that a spreadsheet would run as a formula is marked as text."""
        headings, *body = self.rows()
        text = io.StringIO()
        headings = ["'" * name.startswith(_FORMULA_MARKS) + name for name in headings]
        csv.writer(text, lineterminator="\n").writerows([headings, *body])
        return text.getvalue()

    def latex(self, *, caption: str | None = None) -> str:
        """A `tabular` for the package booktabs, inside a `table` if it has a caption."""
        headings = [f"${name_latex(self.parameter)}$", *map(text_latex, self.labels)]
        body = zip(self.points, self.cells, strict=True)
        columns = len(headings)
        lines = [
            rf"\begin{{tabular}}{{r{'l' * len(self.labels)}}}",
            r"\toprule",
            _latex_row(headings),
            r"\midrule",
            *(_latex_row([f"${expression_latex(p)}$", *map(_latex_cell, row)]) for p, row in body),
            r"\bottomrule",
            *(
                rf"\multicolumn{{{columns}}}{{l}}{{\footnotesize {note}}} \\"
                for note in (
                    *self.legend(missing="--", vacuous=r"$\dagger$"),
                    *map(text_latex, self.caveats),
                )
            ),
            r"\end{tabular}",
        ]
        if caption is not None:
            closing = [rf"\caption{{{text_latex(str(caption))}}}", r"\end{table}"]
            lines = [r"\begin{table}", r"\centering", *lines, *closing]
        return "\n".join(lines) + "\n"

    def legend(self, *, missing: str, vacuous: str) -> list[str]:
        """The rounding, and those marks that occur."""
        cells = [cell for row in self.cells for cell in row]
        is_lower = any(cell.statement.form is Form.COMPLEMENT for cell in cells if cell)
        marks = [f"{vacuous} Vacuous."] * any(cell.vacuous for cell in cells if cell)
        marks += [f"{missing} Not applicable."] * (None in cells)
        rounding = _ROUNDING + ", lower bounds down" * is_lower + "."
        return [rounding, *filter(None, [" ".join(marks)])]

    def __repr__(self) -> str:
        return self.csv() + "\n".join(self.caveats)

    def _repr_html_(self) -> str:
        marks = {"missing": "–", "vacuous": "†"}
        rows = "".join(
            "<tr>" + "".join(f"<td>{html.escape(cell)}</td>" for cell in row) + "</tr>"
            for row in self.rows(**marks)
        )
        notes = html.escape(" ".join([*self.legend(**marks), *self.caveats]))
        return f"<table>{rows}</table><p>{notes}</p>"


def table(
    bounds: Bounds,
    /,
    *,
    over: Over,
    points: int | None = None,
    log: bool | None = None,
    digits: int = 4,
    **values: object,
) -> Table:
    """Certified values of some bounds. Each takes those of the values that it needs."""
    sweep, digits = Sweep.read(bounds, over, values, points, log=log), checked_digits(digits)
    outcomes = [
        [_outcome(each, sweep.symbol, point, digits) for each in sweep.series]
        for point in sweep.points
    ]
    if not any(isinstance(outcome, Value) for row in outcomes for outcome in row):
        raise AssumptionError(f"nothing applies at any {sweep.symbol}: {outcomes[0][0]}")
    cells = tuple(tuple(c if isinstance(c, Value) else None for c in row) for row in outcomes)
    labels = tuple(each.label for each in sweep.series)
    return Table(sweep.symbol.name, sweep.points, labels, cells).resting_on(sweep.basis)


def _outcome(series: Series, symbol: sympy.Symbol, point: sympy.Expr, digits: int) -> Value | str:
    """The value, or why there is none."""
    try:
        values = series.at(symbol, point)
        for count in series.bound.statement.counts:
            value = values.get(count.name)
            if value is not series.values.get(count.name) and not is_whole(value):
                return f"{count} must be a whole number"
        return series.bound.evaluate(digits=digits, from_data=(), **values)
    except (AssumptionError, UndefinedError) as error:
        return str(error)


def _padded(cell: Value) -> Decimal:
    """An exact value gets the zeros that line it up with the others, unless it is whole."""
    sign, digits, exponent = cell.safe.as_tuple()
    zeros = cell.digits - len(digits)
    if not isinstance(exponent, int) or exponent >= 0 or not cell.safe:
        return cell.safe
    return Decimal((sign, digits + (0,) * zeros, exponent - zeros))


def _latex_row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _latex_cell(cell: Value | None) -> str:
    if cell is None:
        return "--"
    mark = r"{}^\dagger" * cell.vacuous
    return f"${decimal_number_latex(_padded(cell))}{mark}$"
