"""A derivation, as a tree of the steps that a reader sees. Each holds a theorem of the kernel."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any

from symbounds.catalog import lookup
from symbounds.catalog.steps.range_lemmas import RANGES
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.statement import Statement
from symbounds.statements.view import Presentation, Reading
from symbounds.terms.substitution import IllFormedError


@dataclass(frozen=True, eq=False)
class Step:
    """A theorem, and the named rule by which it follows from those of the premises.

    All else only explains it. `reason` is for a reader of the proof, and is empty for bookkeeping.
    `loosens` marks a weakening, and `arguments` has what the proof's lines show of the rule.
    """

    rule: str
    theorem: Theorem
    presentation: Presentation
    premises: tuple["Step", ...] = ()
    arguments: Mapping[str, Any] = field(default_factory=dict)
    reason: str = ""
    loosens: bool = False

    @cached_property
    def reading(self) -> Reading:
        """The theorem's parts, with their symbols."""
        theorem = self.theorem
        if type(theorem) is not Theorem:
            raise IllFormedError("a bound needs a theorem of the kernel")
        stated = (term.variables for term in theorem.hypotheses)
        if unseen := theorem.variables - theorem.conclusion.variables.union(*stated):
            raise IllFormedError(
                f"a theorem needs some {min(map(str, unseen))} and does not say so"
            )
        return Reading(theorem.hypotheses, theorem.conclusion, self.presentation, RANGES)

    @property
    def statement(self) -> Statement:
        """All that the theorem says."""
        return self.reading.statement

    def because(self, reason: str) -> "Step":
        """The same step, explained in other words."""
        return replace(self, reason=reason)

    def walk(self) -> Iterator["Step"]:
        """Every step of the tree once, premises first."""
        return kernel.premises_first(self)

    def __reduce__(self) -> tuple[type["Step"], tuple[object, ...]]:
        return Step, tuple(getattr(self, each.name) for each in fields(self))


@cache
def cite(name: str) -> Step:
    """The step that cites a theorem of the catalogue."""
    entry = lookup(name)
    return Step("theorem", kernel.cite(entry.citation), entry.presentation, reason=entry.title)
