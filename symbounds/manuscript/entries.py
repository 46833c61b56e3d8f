"""The theorems that claims are compared with."""

from collections.abc import Mapping
from functools import cache

from symbounds import catalog
from symbounds.catalog.entries import Entry
from symbounds.catalog.vocabulary import hypotheses, objects, quantities
from symbounds.statements.concepts import Concept
from symbounds.statements.statement import Statement
from symbounds.statements.view import concept_of
from symbounds.terms.substitution import subterms


@cache
def recognised() -> Mapping[str, Statement]:
    """The entries that are stated in words whose cues the checker knows.

    With any other, it could not tell whether a text is in that theorem's setting.
    """
    modules = (hypotheses, objects, quantities)
    known = {x for module in modules for x in vars(module).values() if isinstance(x, Concept)}
    entries = (entry for entry in catalog.ENTRIES.values() if _concepts(entry) <= known)
    return {entry.name: catalog.reading_of(entry).statement for entry in entries}


def _concepts(entry: Entry) -> set[Concept]:
    parts = (
        part for term in (entry.left, entry.bound, *entry.hypotheses) for part in subterms(term)
    )
    return set(filter(None, map(concept_of, parts)))
