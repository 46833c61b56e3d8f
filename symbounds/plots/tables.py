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
from symbounds.latex.write.names_and_numbers import name_latex
from symbounds.plots import captions, number_style
from symbounds.plots.sweeps import Bounds, Notation, Over, Series, Sweep, checked_notation, spelled
from symbounds.plots.tabular import Column, tabulars
from symbounds.statements.shape import Form

_LONGEST_HEADING = 100_000
_FORMULA_MARKS = ("=", "+", "-", "@")
_ROUNDING = "Upper bounds are rounded up"
_OPENING = re.compile(rb"\s*(\\clearpage\s*)?\\begin\{(table|tabular)\}")
_CLOSING = re.compile(
    rb"(?m)^\\end\{tabular\}(?:\n\\(?:addtocounter|caption|label|end\{table\}).*)*"
)


def _has_only_our_tables(content: bytes) -> bool:
    """Each table has our note on rounding, and nothing stands between them."""
    *tables, rest = _CLOSING.split(content)
    ours = (_OPENING.match(each) and _ROUNDING.encode() in each for each in tables)
    return bool(tables) and all(ours) and not rest.strip()


def _has_theorems_for_columns(content: bytes) -> bool:
    """This tells a table of ours from a file of data."""
    heading = content[:_LONGEST_HEADING].decode(errors="replace").splitlines()[0]
    labels = next(csv.reader([heading]))[1:]
    firsts = {re.split(r"[\s+(]", label.strip())[0] for label in labels}
    return bool(firsts) and firsts <= {*CATALOG, "lemma", "assumed", "add", "minimum"}


LATEX_TABLE = FileKind("a table written by symbounds", _has_only_our_tables)
CSV_TABLE = FileKind("a table written by symbounds", _has_theorems_for_columns)


@dataclass(frozen=True, repr=False)
class Table(Caveated):
    """A row of `cells` for each point. A cell is None where an assumption of its bound fails."""

    parameter: str
    points: tuple[sympy.Expr, ...]
    labels: tuple[str, ...]
    cells: tuple[tuple[Value | None, ...], ...]
    parameter_latex: str = ""

    def rows(self, *, missing: str = "", vacuous: str = "") -> list[list[str]]:
        """The headings and the values as text, each rounded to the side that may be quoted."""

        def text(cell: Value | None) -> str:
            return missing if cell is None else f"{_padded(cell):g}" + vacuous * cell.vacuous

        body = zip(self.points, self.cells, strict=True)
        return [[self.parameter, *self.labels], *([numeral(p), *map(text, row)] for p, row in body)]

    def shown(self, *, missing: str, vacuous: str) -> list[list[str]]:
        """As `rows`, for people to read: the numbers are all in one style."""
        cells = [cell for row in self.cells for cell in row if cell]
        digits = max(cell.digits for cell in cells)
        texts = iter(number_style.value_texts([cell.safe for cell in cells], digits))
        body = (
            [point, *(next(texts) + vacuous * cell.vacuous if cell else missing for cell in row)]
            for point, row in zip(number_style.point_texts(self.points), self.cells, strict=True)
        )
        return [[self.parameter, *self.labels], *body]

    def csv(self) -> str:
        """A label that a spreadsheet would run as a formula is marked as text."""
        headings, *body = self.rows()
        text = io.StringIO()
        headings = ["'" * name.startswith(_FORMULA_MARKS) + name for name in headings]
        csv.writer(text, lineterminator="\n").writerows([headings, *body])
        return text.getvalue()

    def latex(
        self,
        *,
        caption: str | None = None,
        label: str | None = None,
        notation: Notation | None = None,
    ) -> str:
        """A `tabular` for the package booktabs, inside a `table` if it has a caption."""
        statements = [cell.statement for row in self.cells for cell in row if cell]
        chosen = checked_notation(notation, statements, [self.parameter])
        name = self.parameter_latex or name_latex(self.parameter)
        name = spelled(self.parameter, chosen) if self.parameter in chosen else name
        first = Column(
            f"${name}$", [f"${point}$" for point in number_style.point_latex(self.points)]
        )
        _, *texts = zip(*self.shown(missing="", vacuous="*"), strict=True)
        columns = [Column(captions.user_latex(head), _latex_cells(cells)) for head, *cells in texts]
        notes = self.legend(missing="--", vacuous=r"$\dagger$")
        notes += map(captions.user_latex, self.caveats)
        return tabulars(first, columns, notes, captions.caption_lines(caption, label))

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
            for row in self.shown(**marks)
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
    notation: Notation | None = None,
    **values: object,
) -> Table:
    """Certified values of some bounds. Each takes those of the values that it needs."""
    sweep = Sweep.read(bounds, over, values, points, log=log, notation=notation)
    digits = checked_digits(digits)
    outcomes = [
        [_outcome(each, sweep.symbol, point, digits) for each in sweep.series]
        for point in sweep.points
    ]
    if not any(isinstance(outcome, Value) for row in outcomes for outcome in row):
        raise AssumptionError(f"nothing applies at any {sweep.symbol}: {outcomes[0][0]}")
    cells = tuple(tuple(c if isinstance(c, Value) else None for c in row) for row in outcomes)
    labels = tuple(each.label for each in sweep.series)
    name = sweep.symbol.name
    heading = sweep.spelled(name) or name_latex(name)
    return Table(name, sweep.points, labels, cells, heading).resting_on(sweep.basis)


def _outcome(series: Series, symbol: sympy.Symbol, point: sympy.Expr, digits: int) -> Value | str:
    """The value, or why there is none."""
    try:
        values = series.at(symbol, point)
        for count in series.statement.counts:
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


def _latex_cells(texts: list[str]) -> list[str]:
    """Unseen digits line up the decimal points."""
    wholes = [len(re.split(r"[.e*]", text)[0].lstrip("-")) for text in texts]
    cells = []
    for text, whole in zip(texts, wholes, strict=True):
        unseen = "-" * (any(t[:1] == "-" for t in texts) and text[:1] != "-")
        unseen += "0" * (max(wholes) - whole)
        number = number_style.number_latex(text.rstrip("*")) + r"{}^\dagger" * text.endswith("*")
        number = rf"\phantom{{{unseen}}}{{{number}}}" if unseen else number
        cells.append(f"${number}$" if text else "--")
    return cells
