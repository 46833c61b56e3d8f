"""The names that a directive or a notation table may use."""

from collections.abc import Iterable

from symbounds.core.errors import InputError, nearest_hint
from symbounds.core.symbols import MEANINGS
from symbounds.derivation import chains
from symbounds.manuscript.recognised_entries import recognised


def require_known(parameters: Iterable[str], *, theorem: str | None = None) -> None:
    """Refuse a theorem, or a chain of them, or a parameter that the catalogue does not have."""
    known = {
        *MEANINGS,
        *(symbol.name for entry in recognised().values() for symbol in entry.symbols),
    }
    if theorem:
        known |= {symbol.name for symbol in chains.theorem(theorem).statement.symbols}
    for name in parameters:
        if name not in known:
            raise InputError(f"no parameter is called {name[:100]!r}{nearest_hint(name, known)}")
