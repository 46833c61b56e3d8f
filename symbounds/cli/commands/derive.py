"""`derive`."""

from dataclasses import asdict
from typing import Annotated

import typer

from symbounds.cli import options
from symbounds.cli.output import say, say_json, write_certificate


def derive(
    name: options.Theorem,
    values: options.Values = None,
    as_latex: Annotated[
        bool, typer.Option("--latex", help="An align* environment, with a reason on each line.")
    ] = False,
    notation: options.Notation = None,
    certificate: options.Certificate = None,
    json: options.Json = False,
) -> None:
    """Show the steps of a chain. `symbounds list --rules` shows the rules that it may hold."""
    from symbounds.cli.describing import assumption_lines, claim, common_fields, scope
    from symbounds.derivation.chains import theorem
    from symbounds.derivation.proof import spine

    general, typed = theorem(name), options.assignments(values)
    bound = general.substitute(**typed)
    chosen = options.notation(notation)
    text = bound.proof_latex(notation=chosen) if as_latex else bound.latex(notation=chosen)
    if certificate:
        write_certificate(certificate, general.certificate(digits=15, **typed))
    if json:
        steps = [asdict(line) for line in bound.derivation]
        return say_json({"latex": text, "steps": steps, **common_fields(bound)})
    if as_latex:
        return say(text)
    for number, (line, step) in enumerate(zip(bound.derivation, spine(bound.step), strict=True), 1):
        shown = (claim(step.statement), *scope(step.statement))
        say(f"{number}. {line.reason}", *(f"     {part}" for part in shown))
    return say(*assumption_lines(bound))
