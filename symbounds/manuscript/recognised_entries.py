"""The theorems that claims are compared with."""

from collections.abc import Mapping
from functools import cache

from symbounds import catalog
from symbounds.catalog.cues import CUES, SPELLINGS
from symbounds.statements.concepts import Concept, Hypothesis, Quantity, Role
from symbounds.statements.statement import Statement
from symbounds.statements.view import concept_of
from symbounds.terms.substitution import subterms


@cache
def recognised() -> Mapping[str, Statement]:
    """The entries whose hypotheses all have cue words, and whose quantities can all be told.

    With any other, the checker could not tell whether a text is in that theorem's setting.
    """
    found = {}
    for entry in catalog.ENTRIES.values():
        terms = (entry.left, entry.bound, *entry.hypotheses)
        concepts = filter(None, (concept_of(part) for term in terms for part in subterms(term)))
        if all(map(_can_be_told, concepts)):
            found[entry.name] = catalog.reading_of(entry).statement
    return found


def _can_be_told(concept: Concept) -> bool:
    if isinstance(concept, Quantity):
        return concept.role is not Role.OTHER or concept.name in SPELLINGS
    return not isinstance(concept, Hypothesis) or concept.routine or concept.name in CUES
