"""`eval`."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from symbounds.cli import options
from symbounds.cli.output import say, say_json, section, table, write_certificate

if TYPE_CHECKING:
    from symbounds.derivation.bound import Bound
    from symbounds.derivation.evaluation import Value
    from symbounds.statements.statement import Statement

_LONGEST_EXACT = 200


@click.command("eval")
@options.THEOREM
@options.VALUES
@options.DIGITS
@click.option(
    "--from-data",
    metavar="NAME",
    multiple=True,
    help="A value that was chosen after seeing the sample.",
)
@options.CERTIFICATE
@options.JSON
def evaluate(
    name: str,
    values: tuple[str, ...],
    digits: int,
    from_data: tuple[str, ...],
    certificate: Path | None,
    json: bool,
) -> None:
    """Evaluate a bound exactly, with a certified enclosure."""
    from symbounds.derivation.chains import theorem

    bound, typed = theorem(name), options.assignments(values)
    value = bound.evaluate(digits=digits, from_data=from_data, **typed)
    if certificate:
        write_certificate(certificate, bound.certificate(digits=digits, **typed))
    if json:
        say_json(_fields(bound, value))
    else:
        say(*_lines(bound, value))


def _fields(bound: "Bound", value: "Value") -> dict[str, object]:
    from symbounds.cli.describing import common_fields
    from symbounds.core.plain import sympy_text
    from symbounds.derivation.assumptions import range_texts

    indices = [copies.index for copies in bound.statement.unions]
    terms = [
        {
            "expression": sympy_text(term.expression),
            "latex": term.latex,
            "lower": str(term.lower),
            "upper": str(term.upper),
            "share": term.share,
        }
        for term in value.terms
    ]
    return {
        "lower": str(value.lower),
        "upper": str(value.upper),
        "exact": sympy_text(value.exact),
        "terms": terms,
        "vacuous": value.vacuous,
        **common_fields(bound),
        "for_all": range_texts(_at_values(bound.statement, value, indices)),
    }


def _at_values(statement: "Statement", value: "Value", symbols: Container[object]) -> "Statement":
    """The statement that the number is about. An index that has a value no longer ranges."""
    from symbounds.intervals import substitute
    from symbounds.statements.statement import mapped

    chosen = {s: v for s, v in value.values.items() if s in symbols}
    return mapped(statement, lambda part: substitute(part, chosen))


def _lines(bound: "Bound", value: "Value") -> list[str]:
    from symbounds.cli.describing import assumption_lines, claim, scope
    from symbounds.core.plain import plain

    statement = replace(bound.statement, bound=value.exact, uniform=())
    statement = _at_values(statement, value, value.values.keys() - statement.meanings.keys())
    exact = plain(value.exact)
    facts = [("enclosure", f"[{value.lower}, {value.upper}]")]
    facts += [("exact", exact if len(exact) <= _LONGEST_EXACT else "long; --json prints it")]
    shares = [
        (
            str(term.upper),
            "" if term.share is None else f"{term.share:6.1%}",
            plain(term.expression),
        )
        for term in value.terms
    ]
    return [
        claim(statement, str(value.safe)),
        *scope(statement),
        *["This is vacuous: it says nothing that is not true anyway."] * value.vacuous,
        *section("Value", table(facts)),
        *section("Terms", table(shares) if len(shares) > 1 else []),
        *assumption_lines(bound),
    ]
