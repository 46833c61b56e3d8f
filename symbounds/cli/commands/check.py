"""`check`."""

import os
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

import click

from symbounds.cli import data_options, options
from symbounds.cli.output import HTML_REPORT, complain, say, say_json
from symbounds.cli.progress import progress_bar
from symbounds.core.errors import InputError

if TYPE_CHECKING:
    from rich.text import Text

    from symbounds.manuscript.check import CheckResult

_MOST_WORKERS = 8


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    HTML = "html"
    SARIF = "sarif"


@click.command()
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    help="TeX, Markdown, notebook or text files, folders or archives; - is standard input.",
)
@click.option("--verbose", "-v", is_flag=True, help="Show every finding in full.")
@click.option(
    "--strict", is_flag=True, help="Also fail if a claim is undecided, or none is checked."
)
@click.option("--no-guesses", is_flag=True, help="Also fail if an assumption had to be guessed.")
@click.option(
    "--unchecked", is_flag=True, help="Also list each asserted relation without a verdict."
)
@click.option("--coq", is_flag=True, help="Replay the accepted claims in Coq.")
@click.option(
    "--format",
    "form",
    type=click.Choice(Format, case_sensitive=False),
    default="text",
    help="How to print the findings.",
)
@click.option("--html", metavar="F.html", type=Path, help="Also write a report for a browser.")
@click.option(
    "--config", metavar="F.toml", type=Path, help="Settings to use instead of the nearest."
)
@click.option(
    "--stdin-name",
    metavar="PATH",
    default="<stdin>",
    help="Read standard input as if it were this file.",
)
@click.option(
    "--workers",
    metavar="N",
    type=click.IntRange(1),
    envvar="SYMBOUNDS_WORKERS",
    help="How many processes share a long document. By default one for each core, up to 8.",
)
@data_options.ENCODING
@options.JSON
def check(
    paths: tuple[str, ...],
    verbose: bool,
    strict: bool,
    no_guesses: bool,
    unchecked: bool,
    coq: bool,
    form: Format,
    html: Path | None,
    config: Path | None,
    stdin_name: str,
    workers: int | None,
    encoding: str | None,
    json: bool,
) -> None:
    """Check the bounds in manuscripts against the catalogue."""
    from symbounds.manuscript.check import check as check_manuscripts
    from symbounds.manuscript.sources.size_limits import FILE_BYTES

    if json and form not in (Format.TEXT, Format.JSON):
        raise InputError(f"--json and --format {form} cannot be used together")
    # A forgotten value, as in `--html paper.tex notes.md`, must not overwrite a manuscript.
    if html and html.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--html needs the name of an .html file to write, not {html}")
    if html:
        HTML_REPORT.require_writable(html, inputs=paths)
    if "-" in paths and sys.stdin is None:
        raise InputError("standard input is closed")
    text = sys.stdin.buffer.read(FILE_BYTES + 1) if "-" in paths else None
    files = (path for path in paths if path != "-")
    with progress_bar("Checking") as progress:
        result = check_manuscripts(
            *files,
            text=text,
            name=stdin_name,
            config=config,
            coq=coq,
            encoding=encoding,
            progress=progress,
            workers=workers or min(os.cpu_count() or 1, _MOST_WORKERS),
        )
    if html:
        HTML_REPORT.write(html, _page(result, strict, no_guesses), inputs=paths)
    _print(result, Format.JSON if json else form, verbose, strict, no_guesses, unchecked)
    if strict and result.complete and not result.checked:
        complain("symbounds: --strict fails because no claim was checked")
    sys.exit(_status(result, strict, no_guesses))


def _status(result: "CheckResult", strict: bool, no_guesses: bool) -> int:
    """3 is for a check whose only fault is that Coq did not replay a claim."""
    if not result.complete:
        return 2
    if result.fails(strict=strict, no_guesses=no_guesses):
        return 1
    return 0 if result.passed(strict=strict, no_guesses=no_guesses) else 3


def _print(
    result: "CheckResult",
    form: Format,
    verbose: bool,
    strict: bool,
    no_guesses: bool,
    unchecked: bool,
) -> None:
    from symbounds.manuscript.reports.data import as_data
    from symbounds.manuscript.reports.github import github_lines
    from symbounds.manuscript.reports.sarif import as_sarif
    from symbounds.manuscript.reports.terminal import problem_line, terminal_lines

    shown = {"verbose": verbose, "strict": strict, "no_guesses": no_guesses, "unchecked": unchecked}
    _show(map(problem_line, result.problems), errors=True)
    if form is Format.GITHUB:
        say(*github_lines(result, **shown))
    elif form is Format.JSON:
        say_json(as_data(result))
    elif form is Format.SARIF:
        say_json(as_sarif(result, **shown))
    elif form is Format.HTML:
        say(_page(result, strict, no_guesses).encode("ascii", "xmlcharrefreplace").decode())
    else:
        _show(terminal_lines(result, **shown))


def _page(result: "CheckResult", strict: bool, no_guesses: bool) -> str:
    from symbounds.manuscript.reports.html import html_page

    return html_page(result, strict=strict, no_guesses=no_guesses)


def _show(lines: Iterable["Text"], *, errors: bool = False) -> None:
    """In colour on a terminal, and otherwise as plain text."""
    from rich.console import Console

    console = Console(stderr=errors, soft_wrap=True)
    for line in lines:
        if console.is_terminal and console.encoding.startswith("utf"):
            console.print(line)
        else:
            (complain if errors else say)(line.plain)
