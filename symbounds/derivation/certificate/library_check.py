"""Have Coq check the whole library, and every entry of the catalogue against it."""

from collections.abc import Iterable, Iterator, Sequence

from symbounds.catalog import ENTRIES
from symbounds.catalog.entries import Entry
from symbounds.catalog.steps.index import STEP_LEMMAS
from symbounds.coq import inspection, toolchain
from symbounds.coq.axioms import Layer
from symbounds.coq.batch import Outcome, check_batch
from symbounds.coq.build import JOBS, Build, Progress, build_what_compiles, no_progress
from symbounds.coq.coq_outcomes import Checked, Verification
from symbounds.coq.coq_text import statement_text
from symbounds.coq.library import LOGICAL_NAME, Library, installed_library
from symbounds.core.errors import MissingToolError
from symbounds.derivation.certificate.export import entry_lemmas
from symbounds.terms.logic import Citation
from symbounds.verification import tie

_FAILURES = {
    "stated": "the statement is not the library's theorem",
    "defined": "a root, logarithm, divisor or quantity was not shown to be in range",
    "nonvacuous": "no example was shown to meet the assumptions",
}
_LOSSES = {
    Layer.MEASURE: "the link from laws to probability measures is unchecked",
    Layer.NUMERIC: "no certificate can be checked",
}


def verify_library(*, recheck: bool = False, progress: Progress = no_progress) -> Verification:
    """Build the proofs, and tie each entry to them. `recheck` adds Coq's independent checker.

    The theorems are in the core, so they are checked even where another layer does not build.
    """
    library = installed_library()
    built, failures = build_what_compiles(library.modules, library=library, progress=progress)
    broken = {layer_of(library, module): error for module, error in failures.items()}
    if core := broken.get(Layer.CORE):
        if isinstance(core, MissingToolError):
            raise core
        return Verification(problems=(str(core), toolchain.about_versions()))
    theorems, left_out = _check_catalogue(built, progress)
    problems = step_lemma_problems(STEP_LEMMAS.values(), progress)
    problems += _layer_problems(library, built, progress)
    if recheck:
        progress("Checking again with coqchk", 0, 1)
        problems += inspection.recheck(built)
    not_checked = [
        f"The {layer.name.lower()} layer does not build here, so {_LOSSES[layer]}."
        f" {' '.join(str(error).split())} {toolchain.about_versions()}"
        for layer, error in sorted(broken.items(), key=lambda item: item[0].name)
    ]
    return Verification(theorems, tuple(problems), (*not_checked, *left_out))


def _check_catalogue(built: Build, progress: Progress) -> tuple[tuple[Checked, ...], list[str]]:
    """The entries that got a verdict, and a sentence on each that needs tactics not built."""
    entries = list(ENTRIES.values())
    tactics = [module for module in tie.TACTICS if module in built.folders]
    if len(tactics) == len(tie.TACTICS):
        return check_entries(entries, progress=progress), []
    theorems = check_entries(entries, tactics=tactics, progress=progress)
    side_goals = (_FAILURES["defined"], _FAILURES["nonvacuous"])
    unsettled = [theorem for theorem in theorems if theorem.problem.startswith(side_goals)]
    return tuple(theorem for theorem in theorems if theorem not in unsettled), [
        f"{theorem.name} is left out. Without interval arithmetic, {theorem.problem}"
        for theorem in unsettled
    ]


def check_entries(
    entries: Sequence[Entry],
    *,
    tactics: Sequence[str] = tie.TACTICS,
    progress: Progress = no_progress,
) -> tuple[Checked, ...]:
    """Each entry, with the axioms of its proof. One that has no theorem is simply unproved."""
    tied = [entry for entry in entries if installed_library().home(entry.name)]
    preamble = tie.preamble((*(entry.name for entry in tied), *STEP_LEMMAS), tactics)
    pieces = [entry_lemmas(entry) for entry in tied]
    outcomes = check_batch(preamble, pieces, axioms=True, jobs=JOBS, progress=progress)
    found = dict(zip(tied, outcomes, strict=True))
    return tuple(_checked(entry, found.get(entry)) for entry in entries)


def _checked(entry: Entry, outcome: Outcome | None) -> Checked:
    if outcome is None:
        problem = "the library has no theorem of this name"
    elif not outcome.accepted:
        problem = f"{_FAILURES.get(outcome.rejected, _FAILURES['defined'])}: {outcome.message}"
    else:
        problem = Layer.CORE.objection(outcome.axioms)
    text = statement_text(entry.citation.hypotheses, entry.citation.conclusion)
    return Checked(entry.name, outcome.axioms if outcome else (), text, problem)


def step_lemma_problems(lemmas: Iterable[Citation], progress: Progress = no_progress) -> list[str]:
    """A sentence on each step lemma that is not the library's theorem of its name."""
    lemmas, home = list(lemmas), installed_library().home
    tied = [lemma for lemma in lemmas if home(lemma.name)]
    preamble = tie.preamble((lemma.name for lemma in tied), tie.TACTICS[:1])
    outcomes = check_batch(preamble, [[tie.stated(lemma)] for lemma in tied], progress=progress)
    accepted = [lemma for lemma, outcome in zip(tied, outcomes, strict=True) if outcome.accepted]
    return [
        f"the step lemma {lemma.name} is not the library's theorem of that name"
        for lemma in lemmas
        if lemma not in accepted
    ]


def layer_of(library: Library, module: str) -> Layer:
    """A module's layer is decided by the outside libraries that it reaches."""
    reached = (library.modules[name].required for name in library.closure([module]))
    roots = {name.partition(".")[0] for required in reached for name in required}
    if "mathcomp" in roots:
        return Layer.MEASURE
    return Layer.NUMERIC if "Interval" in roots else Layer.CORE


def _layer_problems(library: Library, built: Build, progress: Progress) -> Iterator[str]:
    """Holds every lemma that was built, used or not, to the axioms of its layer."""
    layers = {module: layer_of(library, module) for module in built.folders}
    present = list(dict.fromkeys(layers.values()))
    for done, layer in enumerate(present):
        progress("Listing the axioms of each layer", done, len(present))
        modules = [module for module in layers if layers[module] is layer]
        qualified = [f"{LOGICAL_NAME}.{module}" for module in modules]
        lemmas = [
            f"{LOGICAL_NAME}.{module}.{lemma}"
            for module in modules
            for lemma in library.modules[module].lemmas
        ]
        (axioms,) = inspection.assumptions(built, qualified, [lemmas])
        if objection := layer.objection(axioms):
            yield f"the {layer.name.lower()} layer of the library {objection}"
