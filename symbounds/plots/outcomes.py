"""One result of `simulate`: how near the trials came, and how often the statement failed."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import sympy

from symbounds.experiments.simulation import Result, Simulation
from symbounds.experiments.simulation.sampled.sampler_outcome import SampledSimulation
from symbounds.experiments.simulation.simulation_results import short
from symbounds.experiments.validation import Floats
from symbounds.latex.write.names_and_numbers import name_latex
from symbounds.plots import canvas
from symbounds.plots.canvas import Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BINS = 30
_ALLOWED, _BROKEN, _SEEN = canvas.COLOURS[:3]


def plot_outcome(simulation: Simulation) -> Plot:
    slacks, notes = np.zeros(0), list(simulation.notes)
    verdict = "refuted" if simulation.refuted else "not refuted"
    values: Mapping[str, sympy.Expr] = {}
    if isinstance(simulation, SampledSimulation):
        slacks = np.array([slack for slack in simulation.slacks if np.isfinite(slack)])
        notes += [f"violated: {words}" for words in simulation.violated]
        notes += [f"not checked: {words}" for words in simulation.unchecked]
        verdict = "not tested, as a hypothesis is violated" if simulation.violated else verdict
        values = simulation.experiments[0].values
    with canvas.panels(2 if slacks.size else 1) as (figure, panels):
        if slacks.size:
            panels[0].get_gridspec().set_width_ratios([3, 1])  # type: ignore[union-attr]
            _draw_slacks(panels[0], slacks)
        _draw_chances(panels[-1], simulation.experiments)
        # It may be a claim that was tested, so the theorem's name must not stand by the verdict.
        pairs = (f"{canvas.mathematics(name_latex(n), n)} = {short(v)}" for n, v in values.items())
        figure.suptitle(",  ".join([verdict, *pairs]), fontsize=9)
        canvas.add_legend(figure)
    return canvas.finished(figure, notes, simulation)


def _draw_slacks(axes: "Axes", slacks: Floats) -> None:
    """No bar straddles 0, so the failures stand apart."""
    width = (max(slacks.max(), 0) - min(slacks.min(), 0)) / _BINS or 1.0
    bins, counts = np.unique(np.floor(slacks / width), return_counts=True)
    colours = np.where(bins < 0, _BROKEN, "#999999")
    axes.bar(bins * width, counts, width, align="edge", color=colours, ec="white", lw=0.3)
    axes.axvline(0, color="0.3", linewidth=0.7)
    axes.set(xlabel="estimated slack", ylabel="trials")


def _draw_chances(axes: "Axes", results: Sequence[Result]) -> None:
    x = np.arange(len(results))
    allowed = [min(float(result.allowed), 1) for result in results]
    axes.hlines(allowed, x - 0.35, x + 0.35, color=_ALLOWED, label="allowed")
    if drawn := [(at, r) for at, r in enumerate(results) if r.trials]:
        seen = np.array([r.failures / r.trials for _, r in drawn])
        lows, highs = np.array([r.interval for _, r in drawn], np.float64).T
        spread, label = np.maximum([seen - lows, highs - seen], 0), "sampled, with 95% interval"
        places = [at for at, _ in drawn]
        axes.errorbar(places, seen, spread, fmt="o", ms=3, lw=1, color=_SEEN, label=label)
    if exact := [(at, float(r.chance[1])) for at, r in enumerate(results) if r.chance]:
        axes.plot(*zip(*exact, strict=True), "x", color=_BROKEN, label="exact")
    names = [result.experiment for result in results]
    axes.set_xticks(x, names, rotation=30 * (len(x) > 5), ha="right" if len(x) > 5 else "center")
    axes.set(xlim=(-0.6, len(x) - 0.4), ylabel="probability of failure")
    axes.set_ylim(bottom=-0.02 * axes.get_ylim()[1])
