"""Search for a counterexample, then show each experiment at an ordinary setting."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain
from typing import Any

from gmpy2 import mpq
from sympy import Expr, Symbol

from symbounds.core.errors import InputError, nearest_hint
from symbounds.core.symbols import sum_c2
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import as_bound
from symbounds.experiments import validation
from symbounds.experiments.simulation.accounts import exact_counterexample
from symbounds.experiments.simulation.challenges import parameters_of
from symbounds.experiments.simulation.counterexamples import Space, in_turns, shrunk
from symbounds.experiments.simulation.questions import Question, UntestedError, asked
from symbounds.experiments.simulation.sampled.drawing import is_function
from symbounds.experiments.simulation.sampled.sampler_run import simulate_sampler
from symbounds.experiments.simulation.scenarios import Point, Scenario
from symbounds.experiments.simulation.simulation_results import (
    FALSE_ALARM,
    Counterexample,
    Simulation,
)
from symbounds.experiments.simulation.trials import Trials
from symbounds.experiments.workers import Progress, generator, require_runners
from symbounds.experiments.worlds import EXPERIMENTS
from symbounds.experiments.worlds.laws import DOWN
from symbounds.statements.own import OWN
from symbounds.statements.statement import Statement

MOST_TRIALS = 10**7
MOST_SETTINGS = 20_000

_TRIALS = 2000
_SHRINKING_STEPS = 600
_QUICK_SHRINKING_STEPS = 50
_QUICK_SETTINGS = 120
_SHOWN_SETTINGS = 40


def simulate(
    bound: Bound | str,
    /,
    *,
    claim: object = None,
    drop: Iterable[object] = (),
    experiment: str | None = None,
    sampler: Callable[..., Any] | None = None,
    hypotheses: object = None,
    trials: int | None = None,
    search: int = 600,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **values: object,
) -> Simulation:
    """Try to refute a bound, or `claim` as its right-hand side, without the conditions in `drop`.

    Parameters without a value are searched, at up to `search` settings in each world that meets
    the hypotheses. `experiment` names the only one to use.

    With `sampler(rng, size)` the world is your own, and `hypotheses` is its class. Every parameter
    then needs a value, and a quantity may be given as a function of the sample. It also takes
    `quantities`, `loss`, `size`, `holdout` and `draws`.
    """
    tested = as_bound(bound)
    if trials is not None:
        trials = validation.whole(trials, "trials", least=1, most=MOST_TRIALS)
    count, seed = (
        validation.whole(search, "search", least=1, most=MOST_SETTINGS),
        validation.seed_of(seed),
    )
    require_runners(executor, progress)
    if sampler is not None:
        if experiment is not None:
            raise InputError("give a sampler or the name of an experiment, and not both")
        return simulate_sampler(
            tested.step.statement,
            sampler,
            hypotheses,
            values,
            claim=claim,
            drop=drop,
            trials=trials,
            seed=seed,
            executor=executor,
            progress=progress,
        ).resting_on(tested.basis)
    if hypotheses is not None or "quantities" in values or any(map(is_function, values.values())):
        raise InputError("a class, or a function of the sample, needs sampler=draw beside it")
    question, trials = asked(tested.step.statement, values, claim, drop), trials or _TRIALS
    hunt = _Hunt(_spaces(question, experiment))
    found = hunt.run(count, seed, progress)
    scenarios = [
        *filter(None, [found]),
        *_shown(hunt, min(count, _SHOWN_SETTINGS)),
        *hunt.suspects.values(),
    ]
    if not scenarios:
        raise UntestedError(_why_untested(question, experiment))
    runs = Trials.run(_distinct(scenarios), trials, seed, executor, progress)
    # Floats chose these before any trial was drawn, so the rate is split among them alone.
    sampled = [run for run in runs if not run.scenario.law.is_exact]
    alarms = (run.counterexample(mpq(FALSE_ALARM) / len(sampled)) for run in sampled)
    proven = (exact_counterexample(run.scenario) for run in runs if run.scenario.is_counterexample)
    return Simulation(
        name=question.statement.name,
        counterexample=next(filter(None, chain(proven, alarms)), None),
        experiments=tuple(run.result() for run in runs),
        searched=hunt.searched,
        seed=seed,
        false_alarm=FALSE_ALARM if sampled else Decimal(0),
        notes=question.notes,
    ).resting_on(tested.basis)


def find_counterexample(
    statement: Statement, values: Mapping[Symbol, Expr] | None = None
) -> Counterexample | None:
    """A quick search on exact evidence alone. None means only that none was found.

    The counterexample meets every hypothesis and condition of the statement. Parameters and
    quantities that have `values` keep them.
    """
    values = values or {}
    if given := {symbol: values[symbol] for symbol in statement.meanings if symbol in values}:
        statement = replace(statement, given={**statement.given, **given})
    spaces = _spaces(Question.about(statement, values), None)
    scenario = _Hunt(spaces, _QUICK_SHRINKING_STEPS).run(_QUICK_SETTINGS)
    return None if scenario is None else exact_counterexample(scenario)


@dataclass
class _Hunt:
    """`first` has each space's most ordinary choice that meets the hypotheses.

    `suspects` has each space's most suspicious scenario among those too large for exact evidence.
    """

    spaces: Sequence[Space]
    shrinking: int = _SHRINKING_STEPS
    searched: int = 0
    first: dict[int, Point] = field(default_factory=dict)
    suspects: dict[int, Scenario] = field(default_factory=dict)

    def run(
        self, count: int, seed: int | None = None, progress: Progress | None = None
    ) -> Scenario | None:
        streams = [
            space.survey(count, None if seed is None else generator(seed, index))
            for index, space in enumerate(self.spaces)
        ]
        most = len(streams) * count
        for step, (index, choice) in enumerate(in_turns(streams), start=1):
            if progress is not None:
                progress(step, most)
            scenario = self._visit(index, choice)
            if scenario is not None and scenario.is_counterexample:
                return shrunk(self.spaces[index], choice, scenario, self.shrinking)
        return None

    def _visit(self, index: int, choice: Point) -> Scenario | None:
        scenario = self.spaces[index].scenario(choice)
        if scenario is None:
            return None
        self.searched += 1
        self.first.setdefault(index, choice)
        if not scenario.law.is_exact:
            rival = self.suspects.get(index)
            if _visible_excess(scenario) > (_visible_excess(rival) if rival else 0):
                self.suspects[index] = scenario
        return scenario


def _visible_excess(scenario: Scenario) -> Any:
    """Trials can tell a chance from what is allowed only if the difference is not tiny."""
    return DOWN.sub(scenario.estimate, scenario.allowed.upper)


def _spaces(question: Question, experiment: str | None) -> list[Space]:
    if experiment is not None and experiment not in EXPERIMENTS:
        hint = nearest_hint(str(experiment), EXPERIMENTS) or f"; there are {', '.join(EXPERIMENTS)}"
        raise InputError(f"no experiment is called {experiment}{hint}")
    challenges = (
        challenge for challenge in question.challenges if experiment in (None, challenge.experiment)
    )
    # A world may not pick a value that the user has given.
    free = (
        challenge
        for challenge in challenges
        if question.fixed.keys().isdisjoint(challenge.world.picks)
    )
    return [Space(challenge, question.fixed) for challenge in free]


def _shown(hunt: _Hunt, count: int) -> list[Scenario]:
    """Each experiment with ordinary parameters, and its own knobs turned against the statement."""
    best: dict[str, Scenario] = {}
    for index, space in enumerate(hunt.spaces):
        choices = [hunt.first[index]] if index in hunt.first else space.choices(_SHOWN_SETTINGS)
        start = next((choice for choice in choices if space.scenario(choice)), None)
        if start is None:
            continue
        keep = {s: start[s] for s in parameters_of(space.challenge.statement) if s in start}
        turned = map(space.scenario, [start, *space.choices(count, keep)])
        name = space.challenge.experiment
        best[name] = max(filter(None, [best.get(name), *turned]), key=_tightness)
    return list(best.values())


def _tightness(scenario: Scenario) -> tuple[Any, Any]:
    sides = scenario.nearest_sides((0,)) if scenario.law.top == 0 else None
    if sides is None or not sides[1].upper > 0:
        return scenario.suspicion, 0
    return scenario.suspicion, round(float(DOWN.div(sides[0].upper, sides[1].upper)), 12)


def _distinct(scenarios: list[Scenario]) -> list[Scenario]:
    return list(
        {
            (scenario.challenge, tuple(scenario.point.items())): scenario for scenario in scenarios
        }.values()
    )


def _why_untested(question: Question, experiment: str | None) -> str:
    name, suited = question.statement.name, dict.fromkeys(p.experiment for p in question.challenges)
    if given := [symbol.name for symbol in question.statement.given if symbol != sum_c2]:
        return f"experiments measure {given[0]}, so simulate {name} before it is given a value"
    if not suited and any(use.concept == OWN for use in question.statement.meanings.values()):
        return f"no experiment measures your own quantities; give {name} a sampler, in Python"
    if not suited:
        return f"no experiment meets all the hypotheses of {name} and measures its quantities"
    if experiment not in (None, *suited):
        return f"the experiment {experiment} does not suit {name}; try {', '.join(suited)}"
    which = "no experiment can" if experiment is None else f"the experiment {experiment} cannot"
    return (
        f"{which} meet the assumptions of {name} at these values, within its limits of size,"
        " at a point where the bound is defined; give smaller values, or fewer"
    )
