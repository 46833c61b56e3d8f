"""Have Coq check the whole library, and every entry of the catalogue against it."""

from collections.abc import Iterator, Sequence

from symbounds.catalog import CATALOG
from symbounds.coq import inspection
from symbounds.coq.axioms import Layer
from symbounds.coq.batch import Outcome, check_batch
from symbounds.coq.build import JOBS, BrokenLibraryError, Progress, build, no_progress
from symbounds.coq.library import LOGICAL_NAME, Library, installed_library
from symbounds.coq.results import Checked, Verification
from symbounds.coq.statements import proposition
from symbounds.core.statement import Statement
from symbounds.verification import tie

_FAILURES = {
    "stated": "the statement is not the library's theorem",
    "defined": "a root, logarithm, divisor or quantity was not shown to be in range",
    "nonvacuous": "no example was shown to meet the assumptions",
}


def verify_library(*, recheck: bool = False, progress: Progress = no_progress) -> Verification:
    """Build the proofs, and tie each entry to them. `recheck` adds Coq's independent checker."""
    library = installed_library()
    try:
        built = build(library.modules, progress=progress)
    except BrokenLibraryError as error:
        return Verification(problems=(str(error),))
    theorems = check_entries(list(CATALOG.values()), progress=progress)
    problems = list(_layer_problems(library, progress))
    if recheck:
        progress("Checking again with coqchk", 0, 1)
        problems += inspection.recheck(built)
    return Verification(theorems, tuple(problems))


def check_entries(
    entries: Sequence[Statement], *, progress: Progress = no_progress
) -> tuple[Checked, ...]:
    """Each entry, with the axioms of its proof. One that has no theorem is simply unproved."""
    tied = [entry for entry in entries if installed_library().home(entry.name)]
    preamble = tie.preamble((entry.name for entry in tied), "Certificate")
    pieces = [tie.lemmas(entry) for entry in tied]
    outcomes = check_batch(preamble, pieces, axioms=True, jobs=JOBS, progress=progress)
    found = dict(zip(tied, outcomes, strict=True))
    return tuple(_checked(entry, found.get(entry)) for entry in entries)


def _checked(entry: Statement, outcome: Outcome | None) -> Checked:
    if outcome is None:
        problem = "the library has no theorem of this name"
    elif not outcome.accepted:
        problem = f"{_FAILURES[outcome.rejected]}: {outcome.message}"
    else:
        problem = Layer.CORE.objection(outcome.axioms)
    return Checked(entry.name, outcome.axioms if outcome else (), str(proposition(entry)), problem)


def layer_of(library: Library, module: str) -> Layer:
    """A module's layer is decided by the outside libraries that it reaches."""
    reached = (library.modules[name].required for name in library.closure([module]))
    roots = {name.partition(".")[0] for required in reached for name in required}
    if "mathcomp" in roots:
        return Layer.MEASURE
    return Layer.NUMERIC if "Interval" in roots else Layer.CORE


def _layer_problems(library: Library, progress: Progress) -> Iterator[str]:
    """Holds every lemma of the library, used or not, to the axioms of its layer."""
    layers = {module: layer_of(library, module) for module in library.modules}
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
        (axioms,) = inspection.assumptions(build(modules), qualified, [lemmas])
        if objection := layer.objection(axioms):
            yield f"the {layer.name.lower()} layer of the library {objection}"
