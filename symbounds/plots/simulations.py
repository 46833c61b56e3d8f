"""A bound against what an experiment really does."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from symbounds.core.errors import AssumptionError, InputError, LimitError, SymboundsError
from symbounds.experiments.simulation import Result, Simulation, simulate
from symbounds.experiments.simulation.sampled.sampler_outcome import SampledSimulation
from symbounds.experiments.simulation.sampled.sampler_setup import OPTIONS
from symbounds.experiments.validation import Floats
from symbounds.plots import canvas
from symbounds.plots.canvas import Plot
from symbounds.plots.curves import abscissas, draw_own, frame, only_series
from symbounds.plots.outcomes import plot_outcome
from symbounds.plots.own_curves import curves_of
from symbounds.plots.sweeps import Bounds, Notation, Over, Sweep, labelled_bounds
from symbounds.statements.shape import Form

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_SIMULATIONS = 100

_BOUND, _TRUTH, _SEEN = canvas.COLOURS[:3]


def plot_simulation(
    bound: Bounds | Simulation,
    /,
    *,
    over: Over | None = None,
    points: int = 12,
    log: bool | None = None,
    experiment: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    claim: object = None,
    sampler: Any = None,
    hypotheses: object = None,
    curves: Any = None,
    notation: Notation | None = None,
    **values: object,
) -> Plot:
    """A bound, and what it bounds in one experiment: by default the one that comes closest.

    Every parameter needs a value. Quantities such as `emp_risk` need none, as they are measured.
    It takes a `sampler` as `simulate` does. Given a result of `simulate`, it shows just that.
    """
    if isinstance(bound, Simulation):
        if values or any(each is not None for each in (over, claim, sampler, curves, notation)):
            raise InputError("a result is drawn as it is; to vary a parameter, give the bound")
        return plot_outcome(bound)
    if over is None:
        raise InputError('say what varies, as over="m=10..1000", or give a result of simulate')
    options = {} if sampler is None else _for_sampler(bound, values)
    values = {name: value for name, value in values.items() if name not in options}
    own = curves_of(curves)
    sweep = Sweep.read(bound, over, values, points, log=log, notation=notation, own=own)
    statement, x = only_series(sweep).statement, abscissas(sweep)
    if len(x) > MOST_SIMULATIONS:
        raise LimitError(f"a figure runs at most {MOST_SIMULATIONS} simulations")
    if sampler is None:
        _require_parameters(sweep)
    options |= {"experiment": experiment, "trials": trials, "seed": seed, "claim": claim}
    simulations = _simulations(sweep, sampler=sampler, hypotheses=hypotheses, **options)
    runs = [_results(each) for each in simulations]
    if not any(runs):
        raise SymboundsError("no experiment measures this bound")
    name = max(dict.fromkeys(name for run in runs for name in run), key=lambda n: _merit(runs, n))
    kept = np.array([name in run for run in runs])
    results = [run[name] for run in runs if name in run]
    remarks, is_violated = _remarks(simulations)
    with canvas.panels(2 if statement.form is Form.CONFIDENCE else 1) as (figure, panels):
        heights, notes = draw_own(panels[0], sweep, len(canvas.DASHES))
        if statement.threshold is None:
            is_risk = statement.form is Form.CONFIDENCE and sampler is None
            _draw_sides(panels[0], x[kept], results, heights, is_risk=is_risk)
        if statement.threshold is not None or statement.failure is not None:
            others = heights if len(panels) == 1 else []
            _draw_chances(panels[-1], x[kept], results, others, is_tail=statement.form is Form.TAIL)
        for axes in panels:
            frame(axes, sweep, log, room=0.02)
        subject = sweep.series[0].label[:200] if claim is None else "your claim"
        where = f"experiment {name}" if sampler is None else name
        title = canvas.worded(f"{subject}, {where}")
        panels[0].set_title(title if "$" in title else title[:60], loc="left")
        if is_violated:
            panels[-1].set_title("a hypothesis is violated", loc="right", color=_TRUTH)
        canvas.add_legend(figure)
    notes += [f"the experiment is {name}; at the last point, {results[-1].story}", *remarks]
    notes += [f"it cannot be run at {sum(~kept)} of {len(x)} points"] * (not kept.all())
    return canvas.finished(figure, notes, sweep.basis)


def _for_sampler(bound: Bounds, values: Mapping[str, object]) -> dict[str, object]:
    """The options of `simulate` and the quantities, which are no parameters of the bound."""
    statement = labelled_bounds(bound)[0][1].step.statement
    parameters = {symbol.name for symbol in statement.fixed}
    names = {*OPTIONS, *(symbol.name for symbol in statement.meanings)} - {"sum_c2", *parameters}
    return {name: value for name, value in values.items() if name in names}


def _require_parameters(sweep: Sweep) -> None:
    """A parameter that the experiment chose afresh at each point would make no one curve."""
    series = sweep.series[0]
    statement = series.statement
    measured = {symbol.name for symbol in statement.meanings}
    if given := sorted((measured - {"sum_c2"}) & series.values.keys()):
        raise InputError(
            f"the experiment measures {given[0]}, so it takes no value and cannot vary"
        )
    optional = measured | {symbol.name for symbol in statement.defaults} | series.values.keys()
    if missing := [name for name in series.bound.parameters if name not in optional]:
        raise InputError(f"{statement.name} needs a value for {', '.join(missing)}")


def _simulations(sweep: Sweep, **options: Any) -> list[Simulation | None]:
    """One for each point at which it can be run. A fault of the user's sampler stops them all."""
    series, refusals = sweep.series[0], []
    found: list[Simulation | None] = []
    for point in sweep.points:
        given: dict[str, Any] = options | series.at(sweep.symbol, point)
        try:
            found.append(simulate(series.bound, search=1, **given))
        except (AssumptionError, InputError) as refusal:
            if options["sampler"] is not None and isinstance(refusal, InputError):
                raise
            found.append(None)
            refusals.append(refusal)
    if not any(found):
        raise refusals[-1]
    return found


def _results(simulation: Simulation | None) -> dict[str, Result]:
    results = simulation.experiments if simulation else ()
    return {each.experiment: each for each in results if each.bound is not None}


def _remarks(simulations: Sequence[Simulation | None]) -> tuple[list[str], bool]:
    """What a sampler's runs say of the hypotheses, and whether any is violated."""
    sampled = [each for each in simulations if isinstance(each, SampledSimulation)]
    violated = next((each.violated for each in sampled if each.violated), ())
    remarks = [f"violated: {words}" for words in violated]
    remarks += [f"not checked: {words}" for each in sampled[-1:] for words in each.unchecked]
    return remarks, bool(violated)


def _merit(runs: Sequence[dict[str, Result]], name: str) -> tuple[int, float, float]:
    """Runs at most points first, then fails most often, then has the least slack."""
    results = [run[name] for run in runs if name in run]
    chances = _floats(each.chance[1] if each.chance else 0 for each in results)
    return len(results), float(chances.mean()), -float(_floats(r.slack for r in results).mean())


def _floats(numbers: Iterable[object]) -> Floats:
    return np.array([np.nan if each is None else each for each in numbers], dtype=np.float64)


def _draw_sides(
    axes: "Axes", x: Floats, results: Sequence[Result], own: Sequence[Floats], *, is_risk: bool
) -> None:
    bounds, truths = _floats(r.bound for r in results), _floats(r.quantity for r in results)
    if is_risk:
        # The experiment moves its own risk from point to point, so only the gap is a curve.
        slacks = _floats(result.slack for result in results)
        axes.plot(x, slacks, "s-", color=canvas.COLOURS[3], markersize=3, label="mean slack")
        axes.set_ylabel("bound minus what it bounds")
        canvas.scale_y(axes, [slacks, *own], None, None)
        return
    axes.plot(x, bounds, color=_BOUND, label="bound")
    axes.plot(x, truths, "o--", color=_TRUTH, markersize=3, label="experiment")
    axes.set_ylabel("value")
    canvas.scale_y(axes, [bounds, truths, *own], None, None)


def _draw_chances(
    axes: "Axes", x: Floats, results: Sequence[Result], own: Sequence[Floats], *, is_tail: bool
) -> None:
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
    canvas.scale_y(
        axes, [allowed, exact, np.where(np.isnan(seen), np.nan, highs), *own], None, None
    )
    if np.isfinite(exact).any():
        is_hidden = not (exact >= axes.get_ylim()[0]).any()
        axes.plot(x, exact, "--", color=_TRUTH, label="exact" + ", below the axis" * is_hidden)
    if (allowed >= 1).any():
        canvas.shade_vacuous(axes, x, np.ones(len(x)))
