"""What Coq has proved of a bound."""

from collections.abc import Iterator
from textwrap import wrap

from symbounds.catalog import ENTRIES
from symbounds.coq.coq_text import statement_text
from symbounds.coq.library import installed_library
from symbounds.core.caveats import Caveated
from symbounds.derivation.steps import Step
from symbounds.statements.statement import Statement
from symbounds.terms.logic import Citation
from symbounds.verification import record


def _entry_stated(step: Step) -> Citation | None:
    """The entry whose very statement the step's theorem has."""
    stated = step.theorem.hypotheses, step.theorem.conclusion
    cited = (each for each in step.theorem.citations if each.name in ENTRIES)
    return next((each for each in cited if (each.hypotheses, each.conclusion) == stated), None)


def is_proved(step: Step) -> bool:
    """Whether Coq has accepted this very statement."""
    entry = _entry_stated(step)
    return entry is not None and record.is_proved(entry)


def unproved_entries(step: Step) -> tuple[str, ...]:
    """What a derivation cites that Coq has not accepted as it is stated now.

    The step lemmas are named only if the theorems give no reason to verify the library.
    """
    names = sorted({each.name for each in step.theorem.citations if not record.is_proved(each)})
    return tuple([name for name in names if name in ENTRIES] or names)


def coverage(step: Step) -> list[str]:
    """In sentences, and for a theorem of the catalogue also in Coq."""
    if unproved := unproved_entries(step):
        return list(Caveated(unproved=unproved).caveats)
    if (entry := _entry_stated(step)) is None:
        is_assumed = any(part.rule == "lemma" for part in step.walk())
        basis = "your unproved lemmas" if is_assumed else "proved theorems"
        return [
            f"Derived from {basis}. To have Coq check the derivation too, write it out",
            "with `symbounds derive --certificate F.v`, and run `symbounds verify F.v`.",
        ]
    name = entry.name
    statement = statement_text(entry.hypotheses, entry.conclusion).splitlines()
    return [
        f"Proved as `{name}` in {installed_library().path_of(name)}, in this form:",
        *(f"  {line}" for line in statement),
        *(line for sentence in _reach(step.statement) for line in wrap(sentence, 90)),
    ]


def _reach(entry: Statement) -> Iterator[str]:
    yield from filter(None, (use.concept.for_measures for use in entry.hypotheses))
    yield from restatement(entry)


def restatement(entry: Statement) -> Iterator[str]:
    """Where the entry is stated for a probability measure, if it is."""
    if path := installed_library().path_of(f"measure_{entry.name}"):
        yield f"It is restated for probability measures as measure_{entry.name} in {path}."
