"""The record of what Coq accepted, which lets `proved` be true without Coq at hand.

It holds a digest of the library's source and of each entry's Coq statement. An entry counts as
proved only while both are unchanged.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from symbounds.coq.library import digest, installed_library
from symbounds.coq.statements import proposition
from symbounds.core.statement import Statement
from symbounds.verification.tie import defined

RECORD = Path(__file__).with_name("record.json")


def is_proved(entry: Statement) -> bool:
    """Whether Coq accepted this very statement under its name, with the installed library."""
    record = _recorded()
    unchanged = record.get("library") == installed_library().digest
    return unchanged and record["statements"].get(entry.name) == _digest(entry)


def record_of(accepted: Iterable[Statement]) -> str:
    """The text of the record that says these entries are proved."""
    statements = {entry.name: _digest(entry) for entry in accepted}
    record = {"library": installed_library().digest, "statements": statements}
    return json.dumps(record, indent=2) + "\n"


def _digest(entry: Statement) -> str:
    return digest(str(proposition(entry)), defined(entry).statement)


@cache
def _recorded() -> dict[str, Any]:
    return dict(json.loads(RECORD.read_text("utf-8"))) if RECORD.exists() else {}
