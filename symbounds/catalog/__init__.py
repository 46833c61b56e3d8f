"""The theorems, as data."""

from collections.abc import Mapping
from types import MappingProxyType

from symbounds.catalog import (
    complexity,
    concentration,
    countable,
    generalization,
    margins,
    pac_bayes,
    vc,
)
from symbounds.core.errors import InputError, nearest_hint
from symbounds.core.statement import Statement

_FAMILIES = (concentration, generalization, complexity, vc, margins, countable, pac_bayes)
CATALOG: Mapping[str, Statement] = MappingProxyType(
    {entry.name: entry for family in _FAMILIES for entry in family.ENTRIES}
)


def lookup(name: str) -> Statement:
    """The entry of this name."""
    if name not in CATALOG:
        hint = nearest_hint(name, CATALOG) or "; `symbounds list` shows them all"
        raise InputError(f"no theorem is called {name[:100]!r}{hint}")
    return CATALOG[name]
