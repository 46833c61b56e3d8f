"""A scenario described for the user, in words and short decimals."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, Literal

from symbounds.experiments.simulation.scenarios import Scenario, consult, exactly
from symbounds.experiments.simulation.simulation_results import Counterexample, Ends, short
from symbounds.experiments.worlds.laws import DOWN, UP, Chance
from symbounds.experiments.worlds.world import Knob
from symbounds.intervals import Box, Interval
from symbounds.statements.concepts import Role
from symbounds.statements.shape import Form

_DIGITS = 6


def exact_counterexample(scenario: Scenario) -> Counterexample:
    assert scenario.chance is not None
    return counterexample(scenario, scenario.chance, "exact")


def counterexample(
    scenario: Scenario, chance: Chance, evidence: Literal["exact", "sampled"]
) -> Counterexample:
    least, allowed = _apart(chance[0], scenario.allowed.upper, "D", "U")
    return Counterexample(
        **setting(scenario),
        chance=least,
        allowed=allowed,
        evidence=evidence,
        finding=_finding(scenario, chance),
    )


def _finding(scenario: Scenario, chance: Chance) -> str:
    form = scenario.challenge.statement.form
    is_known = chance[1] <= DOWN.mul(chance[0], 1.000001)
    least, allowed = _apart(chance[0], scenario.allowed.upper, "N" if is_known else "D", "N")
    odds = f"probability {'' if is_known else 'at least '}{least:g}"
    if form is Form.TAIL:
        return f"the tail has {odds}, above the claimed {allowed:g}"
    sides = "" if form is Form.COMPLEMENT else _broken_sides(scenario)
    if form in (Form.SURE, Form.EQUALITY):
        return sides or f"it fails with {odds}"
    return f"it fails with {odds}, where {allowed:g} is allowed" + (f" ({sides})" if sides else "")


def _broken_sides(scenario: Scenario) -> str:
    statistic = scenario.a_broken_statistic
    if statistic is None or scenario.law.others:
        return ""
    # Where a law is continuous, the nearest failure is by no margin that is worth telling.
    is_continuous = isinstance(scenario.law.values(statistic, statistic), Interval)
    if is_continuous or (sides := scenario.nearest_sides((statistic,))) is None:
        return ""
    left, right = _apart(sides[0].lower, sides[1].upper, "N", "N")
    return f"the left side is {left:g} and the right side {right:g}"


def setting(scenario: Scenario) -> dict[str, Any]:
    """The fields that say where a scenario is."""
    challenge, box = scenario.challenge, dict(scenario.box)
    parts = [part for part in challenge.world.story if not isinstance(part, str)]
    idle = {knob for part in parts for knob in part.atoms(Knob)} - box.keys()
    box.update({knob: knob.values[0] for knob in idle})
    consult(challenge.story_oracles, box)
    values = {symbol.name: scenario.point[symbol] for symbol in challenge.parameters}
    for symbol, use in challenge.statement.meanings.items():
        if use.concept.role is Role.WIDTHS:
            values[symbol.name] = exactly(challenge.world.family.measures[use.concept], box)
    return {
        "experiment": challenge.experiment,
        "story": "".join(_words(scenario, box)),
        "values": values,
    }


def _words(scenario: Scenario, box: Box) -> Iterator[str]:
    number = None
    for part in scenario.challenge.world.story:
        if isinstance(part, str):
            yield part.replace("(s)", "" if number == 1 else "s")
        else:
            number = exactly(part, box)
            yield short(number)


def decimal(value: Any, rounding: str = "N", digits: int = _DIGITS) -> Decimal:
    """Rounded down ("D"), up ("U") or to the nearest ("N")."""
    text = format((DOWN if rounding == "D" else UP).add(value, 0), f".{digits}{rounding}g")
    return Decimal(text.removesuffix(".0") if value else 0)


def outward(chance: Chance) -> Ends:
    return decimal(chance[0], "D"), decimal(chance[1], "U")


def _apart(first: Any, second: Any, *roundings: str) -> Ends:
    """With enough digits to keep their order."""
    for digits in range(4, 50):
        one, other = decimal(first, roundings[0], digits), decimal(second, roundings[1], digits)
        if one != other and (one > other) == (first > second):
            break
    return one, other
