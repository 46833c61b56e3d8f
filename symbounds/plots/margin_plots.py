"""The margins of a trained classifier, and the trade-off over rho."""

from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from symbounds.core.caveats import Caveated
from symbounds.core.errors import InputError
from symbounds.derivation.float_values import evaluate_floats
from symbounds.experiments.validation import Floats
from symbounds.intervals import exact
from symbounds.models.rendering import Report
from symbounds.models.report_parts import RiskBound, term_name
from symbounds.plots import canvas
from symbounds.plots.canvas import Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BINS = 30
_SPAN_BELOW = 30


def plot_margins(report: Report, /, *, bound: str = "margin") -> Plot:
    """The margin distribution, and beside it the margin bound against rho, term by term."""
    if not isinstance(report, Report):
        raise InputError(f"this figure shows a report; got {type(report).__name__}")
    chosen = report[bound]
    if not bound.startswith("margin"):
        raise InputError(f"{bound} has no margin to choose")
    margins = report.margins if chosen.margins is None else chosen.margins
    with canvas.panels(2 if chosen.value else 1) as (figure, panels):
        _draw_distribution(panels[0], margins)
        if chosen.value:
            rho = float(exact(chosen.values["rho"], "rho"))
            _draw_trade_off(panels[1], chosen, rho)
            for axes in panels:
                axes.axvline(rho, color="0.3", linewidth=0.7, label=rf"best $\rho$ = {rho:.3g}")
            canvas.add_legend(figure)
    return canvas.finished(figure, chosen.reasons, chosen.value or Caveated())


def _draw_distribution(axes: "Axes", margins: Floats) -> None:
    """No bar straddles 0, so the errors stand apart."""
    width = (max(margins.max(), 0) - min(margins.min(), 0)) / _BINS or 1.0
    bins, counts = np.unique(np.ceil(margins / width), return_counts=True)
    colours = np.where(bins <= 0, canvas.COLOURS[1], "#999999")
    axes.bar((bins - 1) * width, counts, width, align="edge", color=colours, ec="white", lw=0.3)
    axes.update_datalim([(0, 0)])
    axes.margins(x=0.03)
    axes.set(xlabel="margin", ylabel="training points")
    axes.set_title(f"{np.count_nonzero(margins <= 0)} errors in {len(margins)}")


def _draw_trade_off(axes: "Axes", bound: RiskBound, best: float) -> None:
    shown = bound.tried["rho"] >= best / _SPAN_BELOW
    tried = {name: values[shown] for name, values in bound.tried.items()}
    rhos, curve = tried["rho"], evaluate_floats(bound.chain, **{**bound.values, **tried})
    axes.plot(rhos, curve.values, color="black", label="bound")
    styles = zip(cycle(canvas.COLOURS), cycle(canvas.DASHES[1:]), strict=False)
    for (term, heights), (colour, dashes) in zip(curve.terms.items(), styles, strict=False):
        label = term_name(term).replace("rho", r"$\rho$")
        axes.plot(rhos, heights, dashes, color=colour, linewidth=1.2, label=label)
    canvas.scale_x(axes, rhos, True, room=0.03)
    canvas.scale_y(axes, [curve.values], False, 1.0)
    canvas.shade_vacuous(axes, rhos, np.ones(len(rhos)))
    axes.set(xlabel=r"$\rho$", ylabel="bound on the error rate")
    axes.set_title(f"{bound.upper} ({bound.status})")
