"""The look of every figure, and its way into a file. No global state of matplotlib is changed."""

import io
import os
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from symbounds.core.arguments import as_path
from symbounds.core.caveats import Caveated
from symbounds.core.errors import InputError, MissingToolError
from symbounds.core.writing import FileKind
from symbounds.experiments.validation import Floats
from symbounds.plots import captions
from symbounds.plots.sweeps import is_wide

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FLOATING_POINT = "Drawn in floating point, and not certified."

# Okabe and Ito's colours, which colour-blind readers tell apart. The dashes survive grey print.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
DASHES = ("-", "--", "-.", ":")

_STYLE = {
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 10,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 1.5,
    # Publishers refuse Type 3 fonts.
    "pdf.fonttype": 42,
    "svg.hashsalt": "symbounds",
    "savefig.dpi": 300,
}
# With no date in it, the same figure is the same file.
_METADATA: dict[str, dict[str, str | None]] = {
    "pdf": {"CreationDate": None, "Subject": FLOATING_POINT},
    "svg": {"Date": None, "Description": FLOATING_POINT},
    "png": {"Description": FLOATING_POINT},
}
# A paper in PDF may hold figures, but only a figure begins as matplotlib begins one.
_BY_MATPLOTLIB = re.compile(
    rb"%PDF-1\.\d\n%\xac\xdc \xab\xba|(\x89PNG|<\?xml).{0,2000}Matplotlib", re.DOTALL
)
_FIGURE = FileKind("a figure drawn by matplotlib", _BY_MATPLOTLIB.match)
_SIZE_INCHES = (5.5, 3.4)
_LINE_CHARACTERS = 80
_MOST_DECADES = 12
_HIGHEST = 1e200


@dataclass(frozen=True, repr=False, eq=False)
class Plot(Caveated):
    """`figure` is matplotlib's, for changes of your own. `notes` tells what it leaves out."""

    figure: "Figure"
    notes: tuple[str, ...] = ()

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write PDF, SVG or PNG, as the name says. No file but an earlier figure is replaced."""
        _FIGURE.write(path, self._rendered(_format_of(path)))
        return Path(path)

    def latex(
        self, path: str | os.PathLike[str], *, caption: str | None = None, label: str | None = None
    ) -> str:
        """A `figure` that shows the file at this path, for the package graphicx."""
        name = captions.checked_key(as_path(path).as_posix(), "the name of a figure")
        picture = rf"\includegraphics[width=\linewidth]{{{name}}}"
        lines = [r"\centering", picture, *captions.caption_lines(caption, label)]
        return "\n".join([r"\begin{figure}", *lines, r"\end{figure}"]) + "\n"

    def _rendered(self, kind: str) -> bytes:
        content = io.BytesIO()
        with _styled():
            self.figure.savefig(content, format=kind, metadata=_METADATA[kind])
        return content.getvalue()

    def __eq__(self, other: object) -> bool:
        """Two plots are equal if they say the same and look the same."""
        if not isinstance(other, Plot):
            return NotImplemented
        if (self.notes, self.caveats) != (other.notes, other.caveats):
            return False
        return self.figure is other.figure or self._rendered("png") == other._rendered("png")

    def __hash__(self) -> int:
        return hash(self.notes)

    def _repr_svg_(self) -> str:
        return self._rendered("svg").decode()


def finished(figure: "Figure", notes: Sequence[str], basis: Caveated) -> Plot:
    """A figure travels without its notes, so what it rests on is written beside it."""
    if basis.caveats:
        with _styled():
            remark = literal(_remark(basis))
            figure.supylabel(remark, fontsize=7, color=COLOURS[1])
    return Plot(figure, (*notes, *basis.caveats)).resting_on(basis)


def _remark(basis: Caveated) -> str:
    """The caveats or, where a second line would be needed, only the names in them."""
    if len(sentences := " ".join(basis.caveats)) <= _LINE_CHARACTERS or len(basis.caveats) == 1:
        return sentences
    lists = {"Assumed, and not proved": basis.rests_on, "Not proved in Coq": basis.unproved}
    return " ".join(f"{title}: {', '.join(names)}." for title, names in lists.items() if names)


def require_figure_path(path: str | os.PathLike[str]) -> None:
    """Refuse, before any long work, a path at which no figure can be saved."""
    _format_of(path)
    _FIGURE.require_writable(path)


def _format_of(path: str | os.PathLike[str]) -> str:
    kind = as_path(path).suffix.lower().lstrip(".")
    if kind not in _METADATA:
        raise InputError(f"the name of a figure must end in .pdf, .svg or .png; got {path}")
    return kind


@contextmanager
def _styled() -> Iterator[None]:
    try:
        import matplotlib.style
    except ImportError as error:
        raise MissingToolError("figures need matplotlib: pip install 'symbounds[plots]'") from error
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|overflow")
        yield


@contextmanager
def panels(count: int = 1) -> Iterator[tuple["Figure", list["Axes"]]]:
    """A figure as wide as a page's text, to be drawn on inside the `with`."""
    with _styled():
        from matplotlib.figure import Figure

        figure = Figure(figsize=_SIZE_INCHES, layout="constrained")
        yield figure, list(figure.subplots(1, count, squeeze=False)[0])


def literal(text: str) -> str:
    """Text that stays text: matplotlib reads dollar signs, and hides a label that starts with _."""
    lines = textwrap.wrap(text, _LINE_CHARACTERS, max_lines=3, placeholder="...")
    return "\n".join(lines).replace("$", r"\$").replace("_", " _", text.startswith("_"))


def mathematics(latex: str, otherwise: str) -> str:
    """Our LaTeX if matplotlib knows all its commands, or else plain text."""
    from matplotlib.mathtext import MathTextParser

    latex = re.sub(r"\\([lg]e|ne)(?![A-Za-z])", r"\\\1q", latex).replace(r"\tfrac", r"\frac")
    try:
        MathTextParser("path").parse(f"${latex}$")
    except ValueError:
        return literal(otherwise)
    return f"${latex}$"


def worded(text: str) -> str:
    """A user's label: text, and the mathematics in it that is harmless and known."""
    runs = list(captions.pieces(text))
    if len(runs) == 1:
        return literal(text)
    shown = (mathematics(r, f"${r}$") if is_math else r.replace("$", r"\$") for r, is_math in runs)
    return " " * text.startswith("_") + "".join(shown)


def add_legend(figure: "Figure", *, points: int = 9) -> None:
    """Under the axes, where it hides nothing, in as many columns as fit."""
    pairs = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    entries: dict[str, Any] = {label: handle for each in pairs for handle, label in each}
    for columns in range(min(len(entries), 5), 0, -1):
        legend = figure.legend(
            entries.values(), entries, loc="outside lower center", ncols=columns, fontsize=points
        )
        if columns == 1 or legend.get_window_extent().width < 0.97 * figure.bbox.width:
            break
        legend.remove()
    figure.set_figheight(_SIZE_INCHES[1] + legend.get_window_extent().height / figure.dpi - 0.2)


def scale_x(axes: "Axes", points: Floats, log: bool | None, *, room: float = 0) -> None:
    """`room` is the share of the width that is left free on each side, for marks at the ends."""
    is_log = is_wide(points.min(), points.max()) if log is None else log and points.min() > 0
    axes.set_xscale("log" if is_log else "linear")
    scale = axes.xaxis.get_transform()
    low, high = scale.transform(np.array([points.min(), points.max()]))
    ends = np.array([low - room * (high - low), high + room * (high - low)])
    axes.set_xlim(*scale.inverted().transform(ends))


def scale_y(axes: "Axes", curves: Sequence[Floats], log: bool | None, level: float | None) -> None:
    """Show the curves, and the vacuous `level` if they come near it."""
    values = np.concatenate(curves)
    values = values[np.isfinite(values)]
    positive = values[values > 0] if (values > 0).any() else np.ones(1)
    low, high = float(positive.min()), min(float(positive.max()), _HIGHEST)
    level = level if level and high >= level / 2 else 0
    if log or (log is None and not (values < 0).any() and is_wide(low, high)):
        # A tail falls so far that, shown whole, it would flatten all that matters.
        low = max(min(low, level or low), min(high, 1) / 10**_MOST_DECADES)
        axes.set_yscale("log", nonpositive="mask")
        axes.set_ylim(low / 1.5, max(high, level) * 2)
        return
    if level:
        # Each curve's lowest point stays in view, and little else that is far above the level.
        lowest = [float(np.nanmin(curve)) for curve in curves if np.isfinite(curve).any()]
        high = max(min(high, 2 * max([level, *lowest])), 1.15 * level)
    axes.set_ylim(1.05 * values.min(initial=0), 1.05 * high)


def shade_vacuous(axes: "Axes", points: Floats, level: Floats, *, above: bool = True) -> None:
    bottom, top = axes.get_ylim()
    edge, beyond = np.clip(level, bottom, top), top if above else bottom
    if (edge == beyond).all():
        return
    points = np.array([axes.get_xlim()[0], *points[1:-1], axes.get_xlim()[1]])
    axes.fill_between(points, edge, beyond, color="0.9", linewidth=0, zorder=0, label="vacuous")
    axes.plot(points, level, color="0.55", linewidth=0.6, zorder=1.5)
    axes.set_ylim(bottom, top)
