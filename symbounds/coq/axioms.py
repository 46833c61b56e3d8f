"""Ask the kernel what a proof rests on, and hold the answer to a short list."""

import re
from collections.abc import Iterable
from enum import Enum

from symbounds.core.errors import SymboundsError

# What Coq's own real numbers are built from, and the excluded middle.
_REALS = frozenset({"sig_forall_dec", "sig_not_dec", "functional_extensionality_dep", "classic"})
# What MathComp-Analysis assumes, and choice, for extending an integral to all bounded functions.
_CHOICE = frozenset(
    {"propositional_extensionality", "constructive_indefinite_description", "epsilon_statement"}
)
# Interval computes with the kernel's machine numbers, which Coq declares as axioms.
_MACHINE_MODULES = frozenset({"PrimInt63", "Uint63", "Sint63", "PrimFloat", "FloatAxioms"})
MACHINE_ARITHMETIC = "machine_arithmetic"
# The name under which a user's file is compiled.
CHECKED_MODULE = "File"

_CHATTER = re.compile(r"^(Fetching opaque proofs .*|\w+ is defined)\n", re.MULTILINE)
_ENTRY = re.compile(r"^([^\s:]+)(.*)$", re.MULTILINE)


class Layer(Enum):
    """A part of the library, by the axioms that it may use."""

    CORE = _REALS
    MEASURE = _REALS | _CHOICE
    NUMERIC = _REALS | {MACHINE_ARITHMETIC}
    ANY = _REALS | _CHOICE | {MACHINE_ARITHMETIC}

    def objection(self, axioms: Iterable[str]) -> str:
        """What is wrong with resting on these axioms; nothing if they are all allowed."""
        forbidden = [axiom for axiom in axioms if axiom not in self.value]
        return f"assumes without proof: {'; '.join(forbidden)}" if forbidden else ""


def read_assumptions(report: str) -> tuple[str, ...]:
    """The axioms in an answer to `Print Assumptions`.

    A standard axiom gets its short name. Anything else, such as an axiom of a checked file or a
    constant whose checks were switched off, keeps a wording that no layer allows.
    """
    report = _CHATTER.sub("", report)
    if report.strip() == "Closed under the global context":
        return ()
    heading, _, entries = report.strip().partition("\n")
    if heading != "Axioms:":
        raise SymboundsError(f"Coq's list of axioms could not be read: {' '.join(report.split())}")
    return tuple(sorted({_axiom(*entry) for entry in _ENTRY.findall(entries)}))


def _axiom(name: str, rest: str) -> str:
    *modules, short = name.split(".")
    if rest.strip() and not rest.lstrip().startswith(":"):
        return f"{name}{rest}".rstrip(".")
    if CHECKED_MODULE in modules:
        return name
    if _MACHINE_MODULES.intersection(modules):
        return MACHINE_ARITHMETIC
    return short if short in Layer.ANY.value else name
