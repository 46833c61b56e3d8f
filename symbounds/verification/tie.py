"""The Coq lemma that ties a statement of the catalogue to its theorem in the library."""

from collections.abc import Iterable, Iterator, Sequence

from symbounds.catalog import ENTRIES
from symbounds.coq.batch import BatchLemma
from symbounds.coq.coq_text import identifier, in_reading_order, statement_text
from symbounds.coq.library import LOGICAL_NAME, installed_library
from symbounds.statements.setting import SAMPLE, is_parameter
from symbounds.terms.logic import FOR_ALL, Citation
from symbounds.terms.tree import NATURAL

TACTICS = ("Replay", "CertificateNumbers", "EvidenceNumbers")
"""The modules whose tactics generated proofs use. All but the first need interval arithmetic."""


def preamble(names: Iterable[str], tactics: Sequence[str] = TACTICS) -> str:
    """Loads the theorems of these names without opening their modules, and opens the tactics."""
    homes = sorted({home for home in map(installed_library().home, names) if home})
    loads = f"From {LOGICAL_NAME} Require {' '.join(homes)}.\n" if homes else ""
    return f"{loads}From {LOGICAL_NAME} Require Import {' '.join(tactics)}.\n"


def stated(citation: Citation, name: str = "stated") -> BatchLemma:
    """The statement, closed with the library's theorem of its name.

    An entry may spell a term in another way than its theorem does. A step lemma may not.
    """
    theorem = f"{LOGICAL_NAME}.{installed_library().home(citation.name)}.{citation.name}"
    text = statement_text(citation.hypotheses, citation.conclusion)
    if citation.name not in ENTRIES:
        return BatchLemma(name, text, [f"exact @{theorem}."])
    values = "; ".join(f"try specialize theorem with ({v})" for v in _by_name(citation))
    proof = [f"intros. pose proof @{theorem} as theorem.", f"{values or 'idtac'}.", "tie theorem."]
    return BatchLemma(name, text, proof)


def _by_name(citation: Citation) -> Iterator[str]:
    """The library names its numbers as the catalogue does, but may take a count as a real."""
    conclusion = citation.conclusion
    variables = conclusion.variables.union(*(each.variables for each in citation.hypotheses))
    for variable in filter(is_parameter, in_reading_order(variables)):
        name = identifier(variable)
        yield f"{variable.name} := {name}"
        if variable.sort == NATURAL and name != "m":
            yield f"{variable.name} := INR {name}"
    if conclusion.is_a(FOR_ALL) and conclusion.parts[0].parts[0].is_a(SAMPLE):
        yield "s := s"
