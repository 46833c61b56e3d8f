"""Bounds against a parameter, and the terms of one bound stacked."""

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from symbounds.core.errors import AssumptionError, InputError
from symbounds.core.plain import plain
from symbounds.derivation.floats import FloatValues
from symbounds.experiments.checks import Floats
from symbounds.intervals import as_typed
from symbounds.latex.write import expression_latex
from symbounds.latex.write.atoms import name_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.plots import canvas
from symbounds.plots.canvas import Plot
from symbounds.plots.sweeps import Bounds, Over, Series, Sweep, is_formula
from symbounds.statements.shape import Form

if TYPE_CHECKING:
    from matplotlib.axes import Axes

POINTS = 300

_SETTINGS_A_LINE = 8
_FORMULA_POINTS = 11


def plot_bounds(
    bounds: Bounds,
    /,
    *,
    over: Over,
    points: int = POINTS,
    log: bool | None = None,
    log_y: bool | None = None,
    **values: object,
) -> Plot:
    """Bounds against a parameter. Each takes those of the values that it needs."""
    sweep = Sweep.read(bounds, over, values, points, log=log)
    x, curves = _drawable(sweep)
    totals = [np.broadcast_to(curve.values, x.shape) for curve in curves]
    with canvas.panels() as (figure, (axes,)):
        styles = zip(cycle(canvas.COLOURS), cycle(canvas.DASHES), strict=False)
        for series, total, (colour, dashes) in zip(sweep.series, totals, styles, strict=False):
            label, marker = canvas.literal(series.label), "o" if _has_lone_point(total) else ""
            axes.plot(x, total, dashes, color=colour, marker=marker, markersize=2, label=label)
        frame(axes, sweep, log)
        _fit_and_shade(axes, sweep, curves, totals, log_y)
        canvas.add_legend(figure)
    return canvas.finished(figure, _gaps(sweep, totals), sweep.basis)


def plot_terms(
    bound: Bounds, /, *, over: Over, points: int = POINTS, log: bool | None = None, **values: object
) -> Plot:
    """The terms of one bound, stacked. Any that are negative hang below the axis."""
    sweep = Sweep.read(bound, over, values, points, log=log)
    spelling = Spelling(only_series(sweep).bound.statement)
    x, (curve,) = _drawable(sweep)
    total, tops, bottoms = (
        np.broadcast_to(curve.values, x.shape),
        np.zeros(len(x)),
        np.zeros(len(x)),
    )
    with canvas.panels() as (figure, (axes,)):
        for (term, heights), colour in zip(
            curve.terms.items(), cycle(canvas.COLOURS), strict=False
        ):
            base = np.where(heights >= 0, tops, bottoms)
            label = canvas.mathematics(spelling.write(term), plain(term))
            axes.fill_between(x, base, base + heights, color=colour, alpha=0.7, lw=0, label=label)
            tops, bottoms = tops + np.maximum(heights, 0), bottoms + np.minimum(heights, 0)
        axes.plot(x, total, color="black", linewidth=1, label="total")
        frame(axes, sweep, log)
        _fit_and_shade(axes, sweep, [curve], [tops, *[bottoms] * bool((bottoms < 0).any())], False)
        canvas.add_legend(figure, points=_FORMULA_POINTS)
    return canvas.finished(figure, _gaps(sweep, [total]), sweep.basis)


def only_series(sweep: Sweep) -> Series:
    if len(sweep.series) != 1:
        raise InputError(f"this figure shows one bound; got {len(sweep.series)}")
    return sweep.series[0]


def abscissas(sweep: Sweep) -> Floats:
    x = sweep.floats
    if len(x) < 2 or not (np.diff(x) > 0).all():
        raise InputError(f"a figure needs two or more values of {sweep.symbol}, in rising order")
    return x


def frame(axes: "Axes", sweep: Sweep, log: bool | None, *, room: float = 0) -> None:
    """The horizontal axis, and the other values as the title."""
    canvas.scale_x(axes, sweep.floats, log, room=room)
    axes.set_xlabel(_symbol(sweep, sweep.symbol.name))
    pairs = [f"{_symbol(sweep, n)} = {_value(value)}" for n, value in sweep.values.items()]
    starts = range(0, len(pairs), _SETTINGS_A_LINE)
    title = "\n".join(",  ".join(pairs[start : start + _SETTINGS_A_LINE]) for start in starts)
    if title:
        axes.figure.suptitle(title, fontsize=9)


def _value(value: object) -> str:
    if is_formula(value):
        return canvas.mathematics(expression_latex(value), plain(value))
    return canvas.literal(as_typed(value))


def _symbol(sweep: Sweep, name: str) -> str:
    """A name as the bounds spell it, if they agree."""
    spellings = {
        Spelling(each.bound.statement).write(symbol)
        for each in sweep.series
        for symbol in each.bound.statement.symbols
        if symbol.name == name
    }
    if len(spellings) > 1:
        return canvas.literal(name.replace("emp_", "empirical "))
    return canvas.mathematics(min(spellings, default=name_latex(name)), name)


def _drawable(sweep: Sweep) -> tuple[Floats, list[FloatValues]]:
    x, curves = abscissas(sweep), sweep.curves()
    if not any(np.isfinite(curve.values).any() for curve in curves):
        first = sweep.series[0]
        first.bound.evaluate(digits=2, from_data=(), **first.at(sweep.symbol, sweep.points[0]))
        raise AssumptionError(f"at no {sweep.symbol} is there a value that fits floating point")
    return x, curves


def _has_lone_point(total: Floats) -> bool:
    """A line leaves out a point that has a gap on each side."""
    drawn = np.pad(np.isfinite(total), 1)
    return bool((drawn[1:-1] & ~drawn[:-2] & ~drawn[2:]).any())


def _fit_and_shade(
    axes: "Axes",
    sweep: Sweep,
    curves: Sequence[FloatValues],
    shown: Sequence[Floats],
    log_y: bool | None,
) -> None:
    """Only what is vacuous for every one of the bounds is shaded."""
    x, statements = sweep.floats, [each.bound.statement for each in sweep.series]
    levels = [np.broadcast_to(c.trivial, x.shape) for c in curves if c.trivial is not None]
    sides = {statement.form is not Form.COMPLEMENT for statement in statements}
    level = np.max(levels, axis=0) if len(levels) == len(curves) and len(sides) == 1 else None
    is_flat = level is not None and bool((level == level[0]).all())
    canvas.scale_y(axes, shown, log_y, float(level[0]) if level is not None and is_flat else None)
    if level is not None:
        canvas.shade_vacuous(axes, x, level, above=True in sides)
    axes.set_ylabel(_subject(sweep))


def _subject(sweep: Sweep) -> str:
    statements = [each.bound.statement for each in sweep.series]
    if all(statement.threshold is not None for statement in statements):
        return "bound on the probability"
    lefts = {Spelling(s).write(s.left) if s.threshold is None else "" for s in statements}
    if len(lefts) > 1:
        return "bound"
    return f"bound on {canvas.mathematics(lefts.pop(), plain(statements[0].left))}"


def _gaps(sweep: Sweep, totals: Sequence[Floats]) -> tuple[str, ...]:
    faults = (("an assumption fails", np.isnan), ("it is too large for floating point", np.isinf))
    return tuple(
        f"{series.label} has no curve at {count} of {len(total)} points, where {cause}"
        for series, total in zip(sweep.series, totals, strict=True)
        for cause, is_faulty in faults
        if (count := np.count_nonzero(is_faulty(total)))
    )
