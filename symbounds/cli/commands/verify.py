"""`verify`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from symbounds.cli import options
from symbounds.cli.output import PROOF_RECORD, complain, say, say_json, section, table
from symbounds.cli.progress import progress_bar
from symbounds.core.errors import InputError

if TYPE_CHECKING:
    from symbounds.coq.build import Progress
    from symbounds.coq.coq_outcomes import Checked, Verification

REJECTED = 1


@click.command()
@click.argument(
    "file", metavar="[F.v]", type=Path, required=False, help="A certificate, or any Coq proof."
)
@click.option("--coqchk", is_flag=True, help="Check the compiled library again with coqchk.")
@click.option("--record", is_flag=True, help="For developers: record what was accepted as proved.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.IntRange(1, 10**6),
    default=900,
    help="The time allowed for F.v.",
)
@options.JSON
def verify(file: Path | None, coqchk: bool, record: bool, timeout: int, json: bool) -> None:
    """Have Coq check the whole catalogue, or one file."""
    if file and (coqchk or record):
        raise InputError("--coqchk and --record are about the library, so they take no file")
    with _progress(announce=file is None) as progress:
        if file is None:
            result = _verify_library(coqchk, record, progress)
        else:
            from symbounds.coq.checking import verify_file

            result = verify_file(file, seconds=timeout, progress=progress)
    if json:
        theorems = [_fields(theorem) for theorem in result.theorems]
        notes = {"problems": result.problems, "not_checked": result.not_checked}
        say_json({"accepted": result.accepted, "theorems": theorems, **notes})
    else:
        say(*_lines(result, statements=file is not None))
    sys.exit(0 if result.accepted else REJECTED)


def _verify_library(coqchk: bool, record: bool, progress: "Progress") -> "Verification":
    from symbounds.derivation.certificate.library_check import verify_library
    from symbounds.verification.record import RECORD, record_of

    result = verify_library(recheck=coqchk, progress=progress)
    if record and result.not_checked:
        raise InputError(f"--record needs the whole library. {' '.join(result.not_checked)}")
    if record and not result.problems:
        PROOF_RECORD.write(RECORD, record_of(t.name for t in result.theorems if t.proved))
    return result


@contextmanager
def _progress(*, announce: bool) -> Iterator["Progress"]:
    """A bar for each stage on a terminal. Elsewhere, a line for each stage of a long run."""
    with ExitStack() as stack:
        stages = {}

        def report(work: str, done: int, total: int) -> None:
            if work not in stages:
                stack.close()
                stages[work] = stack.enter_context(progress_bar(work))
                if announce and stages[work] is None:
                    complain(f"{work}...")
            if bar := stages[work]:
                bar(done, total)

        yield report


def _fields(theorem: "Checked") -> dict[str, object]:
    return {
        "name": theorem.name,
        "proved": theorem.proved,
        "axioms": theorem.axioms,
        "statement": theorem.statement,
        "problem": theorem.problem or None,
    }


def _lines(result: "Verification", *, statements: bool) -> list[str]:
    rows = [
        (t.name, "proved" if t.proved else "NOT PROVED", t.problem or _axioms(t))
        for t in result.theorems
    ]
    shown = [f"{t.name} : {t.statement}" for t in result.theorems if statements and t.statement]
    count = f"{sum(t.proved for t in result.theorems)} of {len(result.theorems)} theorems proved"
    if result.not_checked:
        count += "; part of the library was not checked"
    return [
        *table(rows),
        *section("Statements, as the kernel has them", shown),
        *section("Problems", result.problems),
        *section("Not checked", result.not_checked),
        "",
        f"Accepted: {count}." if result.accepted else "Rejected.",
    ]


def _axioms(theorem: "Checked") -> str:
    return f"axioms: {', '.join(theorem.axioms) or 'none'}"
