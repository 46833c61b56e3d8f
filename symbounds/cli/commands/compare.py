"""`compare`, `rate` and `prove`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from symbounds.cli import options
from symbounds.cli.output import (
    caveat_fields,
    caveat_lines,
    complain,
    say,
    say_json,
    section,
    write_certificate,
)

if TYPE_CHECKING:
    from symbounds.algebra import Proved, Witness
    from symbounds.algebra.crossings import Crossings

_VERDICTS = {
    "equal": "{0} and {1} are equal wherever both apply.",
    "less": "{0} is no larger than {1} wherever both apply.",
    "greater": "{0} is no smaller than {1} wherever both apply.",
    "crosses": "{0} and {1} cross.",
    "undecided": "Which of {0} and {1} is smaller could not be decided.",
}


@click.command()
@click.argument("first", metavar="THM")
@click.argument("second", metavar="THM")
@options.VALUES
@options.JSON
def compare(first: str, second: str, values: tuple[str, ...], json: bool) -> None:
    """Say which of two bounds is smaller, and where they cross."""
    from symbounds.derivation import comparing

    found = comparing.compare(first, second, **options.assignments(values))
    smaller, larger = _point(found.smaller_at), _point(found.larger_at)
    if json:
        return say_json(
            {
                "relation": found.relation,
                "smaller_at": smaller,
                "larger_at": larger,
                "crossovers": list(_crossovers(found.crossings)),
                "crossovers_complete": bool(found.crossings and found.crossings.is_complete),
                "steps": _steps(found.proof),
                "reason": found.reason,
                **caveat_fields(found),
            }
        )
    lines = [_VERDICTS[found.relation].format(first, second), *filter(None, [found.reason])]
    if found.crossings:
        lines += _crossing_lines(first, found.crossings)
    else:
        places = (("smaller", smaller), ("larger", larger))
        lines += [f"{first} is {order} at {_listed(at)}" for order, at in places if at]
    return say(*lines, *caveat_lines(found))


def _crossovers(crossings: "Crossings | None") -> Iterator[dict[str, str]]:
    from symbounds.core.plain import number_text

    for crossover in crossings.crossovers if crossings else ():
        ends = {"before": number_text(crossover.before), "after": number_text(crossover.after)}
        yield {
            "parameter": str(crossings and crossings.symbol),
            **ends,
            "first_becomes": {"less": "smaller", "greater": "larger"}[crossover.becomes],
        }


def _crossing_lines(first: str, crossings: "Crossings") -> list[str]:
    lines = [
        "{first} becomes the {first_becomes} between {parameter} = {before} and {after}.".format(
            first=first, **crossover
        )
        for crossover in _crossovers(crossings)
    ]
    rest = "They cross nowhere else." if crossings.is_complete else "They may cross elsewhere too."
    return [*lines, rest]


@click.command()
@options.THEOREM
@options.VALUES
@click.option(
    "--in", "varying", metavar="NAME", multiple=True, help="What varies; by default, all."
)
@options.JSON
def rate(name: str, values: tuple[str, ...], varying: tuple[str, ...], json: bool) -> None:
    """Give a bound's rate in big-O form, with a proved constant."""
    from symbounds.core.plain import plain
    from symbounds.derivation.chains import theorem
    from symbounds.latex.write.spelling import Spelling

    bound = theorem(name).substitute(**options.assignments(values))
    found, write = bound.rate(*varying), Spelling(bound.statement).write
    has_offset = found.offset != 0
    text = f"{plain(found.offset)} + " * has_offset + f"O({plain(found.order)})"
    latex = f"{write(found.offset)} + " * has_offset + rf"O\left({write(found.order)}\right)"
    conditions = [plain(condition) for condition in found.conditions]
    if json:
        fields = {"order": plain(found.order), "constant": plain(found.constant)}
        return say_json(
            {"rate": text, "latex": latex, **fields, "provided": conditions, **caveat_fields(found)}
        )
    provided = f", provided that {' and '.join(conditions)}" if conditions else ""
    return say(
        text,
        f"The constant {plain(found.constant)} will do{provided}.",
        f"LaTeX: {latex}",
        *caveat_lines(found),
    )


@click.command()
@click.argument("claim", help="An inequality or equation, as plain text or LaTeX.")
@click.option(
    "--if", "assuming", metavar="COND", multiple=True, help="A condition, such as 'm >= d'."
)
@click.option("--whole", "integers", metavar="NAME", multiple=True, help="A symbol that is whole.")
@options.CERTIFICATE
@options.JSON
def prove(
    claim: str,
    assuming: tuple[str, ...],
    integers: tuple[str, ...],
    certificate: Path | None,
    json: bool,
) -> None:
    """Show an inequality in steps, or refute it at an exact point."""
    from symbounds.algebra import Proved, Refuted
    from symbounds.manuscript import proving
    from symbounds.manuscript.answers import ProvedStep, RefutedStep

    answer = proving.prove(claim, assuming=assuming, integers=integers or ())
    if certificate and answer:
        from symbounds.manuscript.answer_certificates import certificate_of

        write_certificate(certificate, certificate_of(answer, claim, assuming, integers))
    elif certificate:
        complain(f"symbounds: {certificate} was not written, since the claim was not proved")
    fields: dict[str, object]
    if isinstance(answer, ProvedStep):
        steps, assumed = _steps(answer), list(answer.assumptions)
        fields = {"answer": "holds", "steps": steps, "assumptions": assumed}
        lines = ["It holds.", *section("Steps", steps), *section("Assuming", assumed)]
    elif isinstance(answer, RefutedStep):
        fields = {"answer": "refuted", "witness": dict(answer.model)}
        lines = [f"It is false {answer.description}."]
    elif isinstance(answer, Proved):
        fields, lines = (
            {"answer": "holds", "steps": _steps(answer)},
            ["It holds.", *section("Steps", _steps(answer))],
        )
    elif isinstance(answer, Refuted):
        witness = _point(answer.witness)
        fields, lines = (
            {"answer": "refuted", "witness": witness},
            [f"It is false{f' at {_listed(witness)}' if witness else ''}."],
        )
    else:
        fields, lines = {"answer": "undecided", **asdict(answer)}, [f"Undecided: {answer.reason}"]
    say_json(fields) if json else say(*lines)
    sys.exit(int(isinstance(answer, Refuted)))


def _steps(proof: "Proved | None") -> list[str]:
    from symbounds.core.plain import plain

    return [
        f"{number}. {plain(step.relation)}"
        + "".join(f", if {plain(case)}" for case in step.case)
        + f"  ({step.reason}{''.join(f'; {premise + 1}' for premise in step.premises)})"
        for number, step in enumerate(proof.steps if proof else (), 1)
    ]


def _point(witness: "Witness | None") -> dict[str, str] | None:
    from symbounds.core.plain import number_text
    from symbounds.core.symbols import in_order

    return None if witness is None else {s.name: number_text(witness[s]) for s in in_order(witness)}


def _listed(point: dict[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in point.items())
