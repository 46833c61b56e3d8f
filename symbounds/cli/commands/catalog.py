"""`list` and `show`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from symbounds.cli import options
from symbounds.cli.output import say, say_json, section, table
from symbounds.core.errors import InputError, nearest_hint

if TYPE_CHECKING:
    from symbounds.derivation.bound import Bound


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--rules", is_flag=True, help="List the rules instead.")
@options.JSON
def list_theorems(words: tuple[str, ...], rules: bool, json: bool) -> None:
    """List the theorems by subject, or those that mention all the WORDS."""
    rows = _matching(_rule_rows() if rules else _theorem_rows(), words)
    if json:
        return say_json([row.fields for row in rows])
    if rules:
        return say(*table((row.fields["name"], row.fields["title"]) for row in rows))
    fields = [row.fields for row in rows]
    lines = table(
        (f["name"], "proved" if f["proved"] else "NOT PROVED", f["title"]) for f in fields
    )
    groups = groupby(zip(fields, lines, strict=True), key=lambda pair: pair[0]["subject"])
    blocks = (
        "\n".join([f"# {subject}", *(line for _, line in group)]) for subject, group in groups
    )
    return say("\n\n".join(blocks))


class _ListedEntry(NamedTuple):
    fields: dict[str, Any]
    searched: str


def _rule_rows() -> Iterator[_ListedEntry]:
    from symbounds.derivation.bound import Bound
    from symbounds.derivation.chains import RULES

    for name in RULES:
        title = getattr(Bound, name).__doc__.replace("`", "").replace('"', "")
        yield _ListedEntry({"name": name, "title": title}, f"{name} {title}")


def _theorem_rows() -> Iterator[_ListedEntry]:
    from symbounds.catalog import BY_SUBJECT
    from symbounds.verification.record import is_proved

    for subject, entries in BY_SUBJECT.items():
        for entry in entries:
            fields = {"name": entry.name, "title": entry.title, "proved": is_proved(entry.citation)}
            about = (entry.name, entry.title, subject, entry.source.partition(";")[0])
            yield _ListedEntry(fields | {"subject": subject}, " ".join(about))


def _matching(every: Iterable[_ListedEntry], words: Sequence[str]) -> list[_ListedEntry]:
    rows = list(every)
    wanted = [_bare(word) for text in words for word in text.split()]
    found = [row for row in rows if all(word in _bare(row.searched) for word in wanted)]
    if not found:
        known = {word for row in rows for word in re.findall(r"[a-z]{4,}", row.searched.lower())}
        typed = " ".join(words)[:100]
        raise InputError(
            f"nothing in the list mentions {typed!r}{nearest_hint(typed.lower(), known)}"
        )
    return found


def _bare(text: str) -> str:
    """So that sub-Gaussian finds `subgaussian`, and generalization finds generalisation."""
    return re.sub(r"[-_']", "", text.casefold()).replace("iz", "is")


@click.command()
@options.THEOREM
@options.JSON
def show(name: str, json: bool) -> None:
    """Show a theorem, its assumptions and what Coq proved."""
    from symbounds.cli.describing import assumption_lines, claim, common_fields, scope
    from symbounds.core.plain import plain, sympy_text
    from symbounds.derivation.chains import theorem
    from symbounds.derivation.coverage import coverage

    bound = theorem(name)
    statement = bound.statement
    if json:
        return say_json(
            common_fields(bound)
            | {
                "title": statement.title,
                "latex": bound.latex(),
                "bound": sympy_text(bound.bound),
                "parameters": list(bound.parameters),
                "defaults": {symbol.name: plain(v) for symbol, v in statement.defaults.items()},
                "fixed": [symbol.name for symbol in statement.fixed],
                "uniform": [symbol.name for symbol in statement.uniform],
                "source": "; ".join(bound.sources),
                "proved": bound.proved,
                "coverage": coverage(bound.step),
            }
        )
    return say(
        f"{statement.name}: {statement.title}",
        "",
        *(f"  {line}" for line in (claim(statement), *scope(statement))),
        *section("Parameters", table(_parameters(bound))),
        *assumption_lines(bound),
        *section("LaTeX", [bound.latex()]),
        *section("Source", bound.sources),
        *section("Coq", coverage(bound.step)),
    )


def _parameters(bound: "Bound") -> list[tuple[str, str]]:
    described = bound.statement.description
    defaults = {symbol.name: f" (default {v})" for symbol, v in bound.statement.defaults.items()}
    return [(name, described(name) + defaults.get(name, "")) for name in bound.parameters]
