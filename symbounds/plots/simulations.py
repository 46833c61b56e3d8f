"""A bound against what an experiment really does."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from symbounds.core.errors import AssumptionError, InputError, LimitError, SymboundsError
from symbounds.experiments.checks import Floats
from symbounds.experiments.simulation import Result, simulate
from symbounds.plots import canvas
from symbounds.plots.canvas import Plot
from symbounds.plots.curves import abscissas, frame, only_series
from symbounds.plots.sweeps import Bounds, Over, Sweep
from symbounds.statements.shape import Form

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_SIMULATIONS = 100

_BOUND, _TRUTH, _SEEN = canvas.COLOURS[:3]


def plot_simulation(
    bound: Bounds,
    /,
    *,
    over: Over,
    points: int = 12,
    log: bool | None = None,
    experiment: str | None = None,
    trials: int = 2000,
    seed: int = 0,
    **values: object,
) -> Plot:
    """A bound, and what it bounds in one experiment: by default the one that comes closest.

    Every parameter needs a value. Quantities such as `emp_risk` need none, as they are measured.
    """
    sweep = Sweep.read(bound, over, values, points, log=log)
    statement, x = only_series(sweep).bound.statement, abscissas(sweep)
    _require_parameters(sweep)
    runs = _runs(sweep, experiment=experiment, trials=trials, seed=seed)
    name = max(dict.fromkeys(name for run in runs for name in run), key=lambda n: _merit(runs, n))
    kept = np.array([name in run for run in runs])
    results = [run[name] for run in runs if name in run]
    with canvas.panels(2 if statement.form is Form.CONFIDENCE else 1) as (figure, panels):
        if statement.threshold is None:
            _draw_sides(panels[0], x[kept], results, is_risk=statement.form is Form.CONFIDENCE)
        if statement.threshold is not None or statement.failure is not None:
            _draw_chances(panels[-1], x[kept], results, is_tail=statement.form is Form.TAIL)
        for axes in panels:
            frame(axes, sweep, log, room=0.02)
        panels[0].set_title(
            canvas.literal(f"{sweep.series[0].label}, experiment {name}")[:60], loc="left"
        )
        canvas.add_legend(figure)
    notes = [f"the experiment is {name}; at the last point, {results[-1].story}"]
    notes += [f"it cannot be run at {sum(~kept)} of {len(x)} points"] * (not kept.all())
    return canvas.finished(figure, notes, sweep.basis)


def _require_parameters(sweep: Sweep) -> None:
    """A parameter that the experiment chose afresh at each point would make no one curve."""
    series = sweep.series[0]
    statement = series.bound.statement
    measured = {symbol.name for symbol in statement.meanings}
    if given := sorted((measured - {"sum_c2"}) & series.values.keys()):
        raise InputError(
            f"the experiment measures {given[0]}, so it takes no value and cannot vary"
        )
    optional = measured | {symbol.name for symbol in statement.defaults} | series.values.keys()
    if missing := [name for name in series.bound.parameters if name not in optional]:
        raise InputError(f"{statement.name} needs a value for {', '.join(missing)}")
    if len(sweep.points) > MOST_SIMULATIONS:
        raise LimitError(f"a figure runs at most {MOST_SIMULATIONS} simulations")


def _runs(sweep: Sweep, **options: Any) -> list[dict[str, Result]]:
    """At each point, the result of each experiment that can be run there."""
    series, runs, refusals = sweep.series[0], [], []
    for point in sweep.points:
        given: dict[str, Any] = options | series.at(sweep.symbol, point)
        try:
            results = simulate(series.bound, search=1, **given).experiments
        except (AssumptionError, InputError) as refusal:
            results = ()
            refusals.append(refusal)
        runs.append({each.experiment: each for each in results if each.bound is not None})
    if not any(runs):
        raise refusals[-1] if refusals else SymboundsError("no experiment measures this bound")
    return runs


def _merit(runs: Sequence[dict[str, Result]], name: str) -> tuple[int, float, float]:
    """Runs at most points first, then fails most often, then has the least slack."""
    results = [run[name] for run in runs if name in run]
    chances = _floats(each.chance[1] if each.chance else 0 for each in results)
    return len(results), float(chances.mean()), -float(_floats(r.slack for r in results).mean())


def _floats(numbers: Iterable[object]) -> Floats:
    return np.array([np.nan if each is None else each for each in numbers], dtype=np.float64)


def _draw_sides(axes: "Axes", x: Floats, results: Sequence[Result], *, is_risk: bool) -> None:
    bounds, truths = _floats(r.bound for r in results), _floats(r.quantity for r in results)
    if is_risk:
        # The experiment moves its own risk from point to point, so only the gap is a curve.
        slacks = _floats(result.slack for result in results)
        axes.plot(x, slacks, "s-", color=canvas.COLOURS[3], markersize=3, label="mean slack")
        axes.set_ylabel("bound minus what it bounds")
        canvas.scale_y(axes, [slacks], None, None)
        return
    axes.plot(x, bounds, color=_BOUND, label="bound")
    axes.plot(x, truths, "o--", color=_TRUTH, markersize=3, label="experiment")
    axes.set_ylabel("value")
    canvas.scale_y(axes, [bounds, truths], None, None)


def _draw_chances(axes: "Axes", x: Floats, results: Sequence[Result], *, is_tail: bool) -> None:
    allowed = _floats(result.allowed for result in results)
    exact = _floats(result.chance and result.chance[1] for result in results)
    axes.plot(x, allowed, color=_BOUND, label="bound" if is_tail else "allowed")
    seen = _floats(r.failures / r.trials if r.trials else None for r in results)
    lows, highs = (_floats(result.interval[end] for result in results) for end in (0, 1))
    if (seen > 0).any():
        at, spread = seen > 0, np.maximum([seen - lows, highs - seen], 0)
        label = "sampled, with 95% interval"
        axes.errorbar(x[at], seen[at], spread[:, at], fmt="o", ms=3, lw=1, color=_SEEN, label=label)
    if (seen == 0).any():
        label = "never seen: top of the interval"
        axes.plot(x[seen == 0], highs[seen == 0], "v", ms=4, color=_SEEN, mfc="none", label=label)
    axes.set_ylabel("probability" if is_tail else "probability of failure")
    canvas.scale_y(axes, [allowed, exact, np.where(np.isnan(seen), np.nan, highs)], None, None)
    if np.isfinite(exact).any():
        is_hidden = not (exact >= axes.get_ylim()[0]).any()
        axes.plot(x, exact, "--", color=_TRUTH, label="exact" + ", below the axis" * is_hidden)
    if (allowed >= 1).any():
        canvas.shade_vacuous(axes, x, np.ones(len(x)))
