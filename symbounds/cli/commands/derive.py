"""`derive`."""

from dataclasses import asdict
from pathlib import Path

import click

from symbounds.cli import options
from symbounds.cli.output import say, say_json, write_certificate


@click.command()
@options.THEOREM
@options.VALUES
@click.option(
    "--latex", "as_latex", is_flag=True, help="The body of a proof environment, with sources."
)
@options.NOTATION
@options.CERTIFICATE
@options.JSON
def derive(
    name: str,
    values: tuple[str, ...],
    as_latex: bool,
    notation: tuple[str, ...],
    certificate: Path | None,
    json: bool,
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
