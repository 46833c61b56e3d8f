"""A claim together with its setting, as the questions on the way to a verdict see it."""

from dataclasses import dataclass
from functools import cached_property

import sympy

from symbounds.catalog.cues import CUES
from symbounds.latex.read.tree import Kind
from symbounds.manuscript.recognition.claims.claim import Claim
from symbounds.manuscript.recognition.context.setting import Setting
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.symbols.atoms import Atom, Subject
from symbounds.manuscript.recognition.symbols.sorts import COMPLEXITY, EMPIRICAL_COMPLEXITY


@dataclass(frozen=True)
class Situation:
    """A claim `is_directed` if a comment names its theorem. That lifts most reservations."""

    claim: Claim
    setting: Setting

    @property
    def subject(self) -> Subject:
        return self.claim.subject

    @property
    def is_directed(self) -> bool:
        return self.setting.theorem is not None

    def mentions(self, cue: str) -> bool:
        return self.setting.context.mentions(cue)

    @cached_property
    def atoms(self) -> list[Atom]:
        atoms = self.setting.reader.atoms
        return [*self.subject.atoms, *(atoms[s] for s in self.claim.symbols if s in atoms)]

    @cached_property
    def ranges(self) -> list[tuple[sympy.Expr, ...]]:
        return [stated.values for stated in self.setting.stated("range") if stated.binding]

    @property
    def is_lone_variable(self) -> bool:
        """Whether the subject is a lone variable, which we take to have mean 0."""
        return self.subject.true is None and self.subject.empirical is not None

    @property
    def keeps_its_modulus(self) -> bool:
        """Whether both sides have a modulus inside the supremum, and a theorem allows for that.

        Symmetrisation does: it is then the same theorem for the class with its negatives.
        """
        others = [
            atom
            for atom in self.atoms
            if EMPIRICAL_COMPLEXITY in atom.sorts or COMPLEXITY in atom.sorts
        ]
        is_kept = bool(others) and all(
            "absolute" in atom.sorts for atom in (*self.subject.atoms, *others)
        )
        return is_kept and self.subject.kind in ("expected_gap", "absolute_rad")

    @property
    def is_a_double_sum(self) -> bool:
        terms = (atom.node.parts[-1] for atom in self.subject.atoms if atom.summand)
        return self.is_lone_variable and any(term.is_a(Kind.OPERATOR, "sum") for term in terms)

    def is_cited(self, binding: Binding) -> bool:
        """Whether the author says that the claim comes from this theorem."""
        context, template = self.setting.context, binding.template
        own = (name for name in template.hypotheses if name in CUES and CUES[name].naming)
        return bool(context.cited & template.authors) or any(map(context.mentions, own))
