"""The record of what Coq accepted, which lets `proved` be true without Coq at hand.

It holds a digest of the library's source, and of the Coq statement of each entry and step lemma.
One of those counts as proved only while both are unchanged.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from symbounds.catalog import ENTRIES
from symbounds.coq.coq_text import statement_text
from symbounds.coq.library import digest, installed_library
from symbounds.terms.logic import Citation

RECORD = Path(__file__).with_name("record.json")


def is_proved(citation: Citation) -> bool:
    """Whether Coq accepted this very statement under its name, with the installed library."""
    record = _recorded()
    unchanged = record.get("library") == installed_library().digest
    return unchanged and record["statements"].get(citation.name) == _digest(citation)


def record_of(entries: Iterable[str]) -> str:
    """The text of the record that says these entries, and all the step lemmas, are proved."""
    from symbounds.catalog.steps.index import STEP_LEMMAS

    accepted = (*(ENTRIES[name].citation for name in entries), *STEP_LEMMAS.values())
    statements = {citation.name: _digest(citation) for citation in accepted}
    record = {"library": installed_library().digest, "statements": statements}
    return json.dumps(record, indent=2) + "\n"


@cache
def _digest(citation: Citation) -> str:
    return digest(*statement_text(citation.hypotheses, citation.conclusion).split())


@cache
def _recorded() -> dict[str, Any]:
    return dict(json.loads(RECORD.read_text("utf-8"))) if RECORD.exists() else {}
