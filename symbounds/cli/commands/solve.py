"""`solve` and `optimize`."""

from typing import TYPE_CHECKING

import click

from symbounds.cli import options
from symbounds.cli.output import say, say_json
from symbounds.core.greek import spelled_out

if TYPE_CHECKING:
    from symbounds.algebra.solving.targets import Solution
    from symbounds.derivation.bound import Bound
    from symbounds.derivation.tuning import Tuning

_SIGNS = {"from": ">=", "up to": "<="}


@click.command()
@options.THEOREM
@click.option(
    "--for", "parameter", metavar="NAME", type=spelled_out, required=True, help="What to solve for."
)
@click.option("--target", metavar="T", required=True, help="The value that the bound must meet.")
@options.VALUES
@click.option("--formula", is_flag=True, help="A closed form in the symbols that have no value.")
@options.DIGITS
@options.JSON
def solve(
    name: str,
    parameter: str,
    target: str,
    values: tuple[str, ...],
    formula: bool,
    digits: int,
    json: bool,
) -> None:
    """Find the sample size, or other value, that meets a target.

    Another value may depend on it, as in rad=1/sqrt(m).
    """
    from symbounds.cli.describing import assumption_lines, common_fields
    from symbounds.derivation.chains import theorem

    bound, typed = theorem(name), options.assignments(values)
    if formula:
        bound = bound.substitute(**typed)
        fields, lines = _formula(bound, parameter, target)
    else:
        fields, lines = _number(
            bound.solve(parameter, target=target, digits=digits, **typed), target
        )
    if json:
        say_json({"parameter": parameter, **fields, **common_fields(bound)})
    else:
        say(*lines, *assumption_lines(bound))


def _formula(bound: "Bound", parameter: str, target: str) -> tuple[dict[str, object], list[str]]:
    from symbounds.core.plain import plain, sympy_text
    from symbounds.latex.write.spelling import Spelling

    found = bound.closed_form(parameter, target=target)
    text, latex = plain(found.threshold), Spelling(bound.statement).write(found.threshold)
    conditions = [plain(condition) for condition in found.conditions]
    fields = {
        "value": sympy_text(found.threshold),
        "latex": latex,
        "direction": found.direction,
        "provided": conditions,
    }
    lines = [
        f"{parameter} {_SIGNS[found.direction]} {text}",
        *(f"provided that {c}" for c in conditions),
    ]
    return dict(fields), [*lines, f"LaTeX: {latex}"]


def _number(solution: "Solution", target: str) -> tuple[dict[str, object], list[str]]:
    from symbounds.core.plain import plain, sympy_text

    name, closed = solution.symbol, solution.closed_form
    end = None if solution.end is None else plain(solution.end)
    further = f"at every {'larger' if solution.direction == 'from' else 'smaller'} {name}"
    reach = (
        f"{further}, as far as {end}"
        if end and solution.end_is_allowed
        else f"{further} that is allowed"
    )
    lines = [f"{name} {_SIGNS[solution.direction]} {solution.text}"]
    lines += [f"The target {target} is met there, and {reach}."]
    if solution.missed_at is not None and solution.missed_at.is_Integer:
        lines += [f"It is missed at {name} = {plain(solution.missed_at)}."]
    lines += ["It may be met beyond that too; this could not be decided."] * (not solution.sharp)
    lines += [] if closed is None else [f"The crossing is at {plain(closed)}."]
    fields = {
        "value": solution.text,
        "direction": solution.direction,
        "end": end,
        "sharp": solution.sharp,
        "closed_form": None if closed is None else sympy_text(closed),
    }
    return dict(fields), lines


@click.command()
@options.THEOREM
@click.option(
    "--over", "parameter", metavar="NAME", type=spelled_out, required=True, help="What to choose."
)
@click.option("--formula", is_flag=True, help="Give the best value and the bound as formulas.")
@options.VALUES
@options.DIGITS
@options.JSON
def optimize(
    name: str, parameter: str, values: tuple[str, ...], formula: bool, digits: int, json: bool
) -> None:
    """Find the best value of a parameter. A value may depend on it, as in emp_risk=rho^2/4."""
    from symbounds.cli.describing import assumption_lines, common_fields
    from symbounds.core.plain import plain
    from symbounds.derivation.chains import theorem

    bound, given = theorem(name), options.assignments(values)
    if formula:
        return _say_tuning(
            bound.optimize(parameter, formula=True, candidates=(), digits=digits, **given), json
        )
    best = bound.optimize(parameter, formula=False, candidates=(), digits=digits, **given)
    end = None if best.open_end is None else plain(best.open_end)
    if json:
        ends = {"lower": str(best.enclosure.lower), "upper": str(best.enclosure.upper)}
        floor = None if best.floor is None else str(best.floor)
        return say_json(
            {"argument": best.text, **ends, "floor": floor, "open_end": end, **common_fields(bound)}
        )
    return say(
        f"{parameter} = {best.text} gives {best.enclosure.upper}",
        *[f"No {parameter} gives less than {best.floor}."] * (best.floor is not None),
        *[f"The bound keeps falling as {parameter} tends to {end}."] * (end is not None),
        *assumption_lines(bound),
    )


def _say_tuning(tuning: "Tuning[Bound]", json: bool) -> None:
    from symbounds.cli.describing import assumption_lines, claim, common_fields, scope
    from symbounds.core.plain import plain

    bound, argument = tuning.bound, plain(tuning.argument)
    if json:
        fields = {"argument": argument, "bound": plain(bound.bound), "factor": tuning.factor}
        return say_json({**fields, "latex": bound.latex(), **common_fields(bound)})
    lines = (f"  {line}" for line in (claim(bound.statement), *scope(bound.statement)))
    return say(
        f"{tuning.symbol} = {argument} gives", *lines, tuning.verdict, *assumption_lines(bound)
    )
