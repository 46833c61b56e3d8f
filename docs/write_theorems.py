"""Rewrite theorems.md from the catalogue: `python docs/write_theorems.py`."""

from collections.abc import Iterator
from pathlib import Path

import symbounds as sb
from symbounds.catalog import BY_SUBJECT, CATALOG
from symbounds.coq.library import installed_library
from symbounds.derivation.coverage import restatement
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import conclusion, preamble

PAGE = Path(__file__).with_name("theorems.md")
OPENING = """# Theorems

This page is generated from the catalogue. `symbounds show NAME` gives the same with the Coq
statement. Logarithms are natural. Rademacher complexities have no absolute value and no factor 2.
A score of 0 counts as an error. A bound on the empirical complexity that does not depend on the
sample also bounds the expected one.

A source names where the result is published, and says how our statement is known to differ. The
comparison was made with lecture notes and standard restatements, not with the works themselves, so
check a citation before you copy it.

Each is proved in Coq as it is stated here, for classes of any size. Where a textbook asks for
measurability, the Coq statement has a named hypothesis, which the library discharges as follows.
[The proofs](proofs.md) says what is left out.
"""


def section(name: str) -> Iterator[str]:
    bound = sb.theorem(name)
    statement, spelling = bound.statement, Spelling(bound.statement)
    home, path = installed_library().home(name), installed_library().path_of(name)
    yield f"### `{name}`: {statement.title}"
    yield f"{preamble(spelling)} {conclusion(spelling)}".strip()
    yield f"```math\n{bound.latex()}\n```"
    proof = f"Proved in [{home}.v](../{path})." if bound.proved else "**Not proved.**"
    parameters = ", ".join(f"`{parameter}`" for parameter in bound.parameters)
    yield " ".join([f"Takes {parameters}. {statement.source}.", proof, *restatement(statement)])


def page() -> str:
    sentences = (use.concept.for_measures for entry in CATALOG.values() for use in entry.hypotheses)
    covered = "\n".join(f"- {sentence}" for sentence in dict.fromkeys(sentences) if sentence)
    rows = (
        f"| {subject} | {', '.join(f'`{entry.name}`' for entry in entries)} |"
        for subject, entries in BY_SUBJECT.items()
    )
    paragraphs = [
        OPENING.strip(),
        covered,
        "\n".join(["| Subject | Theorems |", "|---|---|", *rows]),
    ]
    for subject, entries in BY_SUBJECT.items():
        paragraphs += [f"## {subject}", *(text for each in entries for text in section(each.name))]
    return "\n\n".join(paragraphs) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
