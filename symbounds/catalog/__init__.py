"""The theorems and their vocabulary, as data."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import MappingProxyType

from symbounds.catalog import (
    complexity,
    concentration,
    countable,
    covering,
    elementary,
    generalization,
    light_tails,
    margins,
    martingales,
    minimisers,
    networks,
    pac_bayes,
    statistics,
    vc,
)
from symbounds.catalog.entries import Entry
from symbounds.catalog.steps.range_lemmas import RANGES
from symbounds.core.errors import InputError, nearest_hint
from symbounds.statements.statement import Statement
from symbounds.statements.view import Reading

_SUBJECTS = (
    *(concentration, elementary, light_tails, martingales, statistics, generalization, complexity),
    *(vc, covering, margins, networks, countable, minimisers, pac_bayes),
)
BY_SUBJECT: Mapping[str, tuple[Entry, ...]] = MappingProxyType(
    {subject.SUBJECT: subject.ENTRIES for subject in _SUBJECTS}
)
ENTRIES: Mapping[str, Entry] = MappingProxyType(
    {entry.name: entry for subject in _SUBJECTS for entry in subject.ENTRIES}
)


def lookup(name: str) -> Entry:
    """The entry of this name."""
    if name not in ENTRIES:
        hint = nearest_hint(name, ENTRIES) or "; `symbounds list` shows them all"
        raise InputError(f"no theorem is called {name[:100]!r}{hint}")
    return ENTRIES[name]


@cache
def reading_of(entry: Entry) -> Reading:
    """An entry as a statement in SymPy."""
    return Reading(entry.citation.hypotheses, entry.citation.conclusion, entry.presentation, RANGES)


class _Statements(Mapping[str, Statement]):
    """Reads an entry only when it is asked for, since most commands need one."""

    def __getitem__(self, name: str) -> Statement:
        return reading_of(ENTRIES[name]).statement

    def __contains__(self, name: object) -> bool:
        return name in ENTRIES

    def __iter__(self) -> Iterator[str]:
        return iter(ENTRIES)

    def __len__(self) -> int:
        return len(ENTRIES)


CATALOG: Mapping[str, Statement] = _Statements()
