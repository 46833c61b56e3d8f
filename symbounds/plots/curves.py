"""Bounds against a parameter, and the terms of one bound stacked."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy

from symbounds.core.errors import AssumptionError, InputError
from symbounds.core.plain import plain
from symbounds.derivation.bound import Bound
from symbounds.derivation.float_values import FloatValues
from symbounds.experiments.validation import Floats
from symbounds.intervals import as_typed
from symbounds.plots import canvas
from symbounds.plots.canvas import Plot
from symbounds.plots.own_curves import OwnCurve, curves_of
from symbounds.plots.sweeps import Bounds, Notation, Over, Series, Sweep, is_formula
from symbounds.statements.shape import Form

if TYPE_CHECKING:
    from matplotlib.axes import Axes

POINTS = 300

_SETTINGS_A_LINE = 8
_FORMULA_POINTS = 11


def plot_bounds(
    bounds: Bounds | Mapping[str, Any] | Iterable[Any],
    /,
    *,
    over: Over,
    points: int = POINTS,
    log: bool | None = None,
    log_y: bool | None = None,
    curves: Any = None,
    notation: Notation | None = None,
    **values: object,
) -> Plot:
    """Bounds against a parameter. Each takes those of the values that it needs.

    `curves` are your own: expressions, functions of the parameter or points, perhaps under labels.
    """
    bounds, own = _parted(bounds)
    own += curves_of(curves)
    sweep = Sweep.read(bounds, over, values, points, log=log, notation=notation, own=own)
    x, floats = _drawable(sweep)
    totals = [np.broadcast_to(curve.values, x.shape) for curve in floats]
    with canvas.panels() as (figure, (axes,)):
        styles = zip(cycle(canvas.COLOURS), cycle(canvas.DASHES), strict=False)
        for series, total, (colour, dashes) in zip(sweep.series, totals, styles, strict=False):
            label, marker = canvas.worded(series.label), "o" if _has_lone_point(total) else ""
            axes.plot(x, total, dashes, color=colour, marker=marker, markersize=2, label=label)
        heights, notes = draw_own(axes, sweep, len(totals))
        frame(axes, sweep, log, room=0.02 * any(curve.points is not None for curve in own))
        _fit_and_shade(axes, sweep, floats, [*totals, *heights], log_y)
        canvas.add_legend(figure)
    return canvas.finished(figure, (*_gaps(sweep, totals), *notes), sweep.basis)


def plot_terms(
    bound: Bounds,
    /,
    *,
    over: Over,
    points: int = POINTS,
    log: bool | None = None,
    curves: Any = None,
    notation: Notation | None = None,
    **values: object,
) -> Plot:
    """The terms of one bound, stacked. Any that are negative hang below the axis."""
    own = curves_of(curves)
    sweep = Sweep.read(bound, over, values, points, log=log, notation=notation, own=own)
    spelling = sweep.spelling(only_series(sweep).bound.statement)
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
        # The last colour is black, which shows on any fill.
        shown, notes = draw_own(axes, sweep, len(canvas.COLOURS) - 1)
        frame(axes, sweep, log)
        shown += [tops, *[bottoms] * bool((bottoms < 0).any())]
        _fit_and_shade(axes, sweep, [curve], shown, False)
        canvas.add_legend(figure, points=_FORMULA_POINTS)
    return canvas.finished(figure, (*_gaps(sweep, [total]), *notes), sweep.basis)


def _parted(given: Any) -> tuple[Any, list[OwnCurve]]:
    """Among the bounds, whatever is no bound and no name of one is a curve."""

    def is_curve(each: object) -> bool:
        is_points = isinstance(each, Iterable) and not isinstance(each, str | bytes | Bound)
        return isinstance(each, sympy.Expr) or callable(each) or is_points

    if isinstance(given, Mapping):
        own = [OwnCurve.read(str(label), each) for label, each in given.items() if is_curve(each)]
        return {label: each for label, each in given.items() if not is_curve(each)}, own
    if not isinstance(given, list | tuple):
        return given, []
    own = [OwnCurve.read(None, each) for each in given if is_curve(each)]
    return [each for each in given if not is_curve(each)], own


def draw_own(axes: "Axes", sweep: Sweep, taken: int) -> tuple[list[Floats], list[str]]:
    """The user's curves, in the styles after those `taken`. Gives their heights, and any notes."""
    shown, notes, span = [], [], sweep.floats
    labels = axes.get_legend_handles_labels()[1]
    for place, curve in enumerate(sweep.own, start=taken):
        x, y = curve.drawn(sweep.symbol, span, sweep.values)
        is_shown = np.isfinite(y) & (span[0] <= x) & (x <= span[-1])
        if not is_shown.all():
            notes.append(f"{curve} is undefined or out of range at {sum(~is_shown)} of its points")
        if curve.label is None:
            label = canvas.mathematics(sweep.written(curve.expression), str(curve))
        else:
            label = canvas.worded(curve.label)
        labels.append(f"{label} ({place + 1})" if label in labels else label)
        colour = canvas.COLOURS[place % len(canvas.COLOURS)]
        style = canvas.DASHES[place % len(canvas.DASHES)] if curve.points is None else "o"
        axes.plot(x, y, style, color=colour, markersize=3.5, label=labels[-1])
        shown.append(y[is_shown])
    return shown, notes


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
    pairs = [f"{_symbol(sweep, n)} = {_value(sweep, value)}" for n, value in sweep.values.items()]
    starts = range(0, len(pairs), _SETTINGS_A_LINE)
    title = "\n".join(",  ".join(pairs[start : start + _SETTINGS_A_LINE]) for start in starts)
    if title:
        axes.figure.suptitle(title, fontsize=9)


def _value(sweep: Sweep, value: object) -> str:
    if is_formula(value):
        return canvas.mathematics(sweep.written(value), plain(value))
    return canvas.literal(as_typed(value))


def _symbol(sweep: Sweep, name: str) -> str:
    if (latex := sweep.spelled(name)) is None:
        return canvas.literal(name.replace("emp_", "empirical "))
    return canvas.mathematics(latex, name)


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
    lefts = {sweep.spelling(s).write(s.left) if s.threshold is None else "" for s in statements}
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
