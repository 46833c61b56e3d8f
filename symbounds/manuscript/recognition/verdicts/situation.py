"""A claim together with its setting, as the questions on the way to a verdict see it."""

import re
from dataclasses import dataclass
from functools import cached_property

import sympy

from symbounds.catalog.cues import CUES
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, Subject
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    labels,
)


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
    def atoms(self) -> list[BoundAtom]:
        atoms = self.setting.reader.atoms
        return [*self.subject.atoms, *(atoms[s] for s in self.claim.symbols if s in atoms)]

    @cached_property
    def ranges(self) -> list[tuple[sympy.Expr, ...]]:
        return self.setting.ranges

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

    @property
    def is_learned(self) -> bool:
        """Whether the member depends on the sample, by its marks or by what the text says."""
        subject = self.subject
        inner = (node for atom in subject.atoms for node in list(atom.node.walk())[1:])
        applied = (node.head for node in inner if node.arguments and "hat" in node.head.marks)
        if any(name.text in ("h", "f", "g") for name in applied):
            return True
        labels = {atom.node.head.below.spelled() for atom in subject.atoms if atom.node.head.below}
        if labels == {"in", "out"} and any(node.text == "g" for node in subject.members):
            return True  # the texts that write E_in keep g for the final hypothesis
        members = [(a.source, node) for a in subject.atoms for node in a.node.arguments[:1]]
        is_of_measures = all(atom.sorts == ("weight",) for atom in subject.atoms)
        return (subject.scale == "risk" or is_of_measures) and any(
            _looks_learned(node, written(source, node))
            or self._is_called_learned(written(source, node))
            for source, node in members
        )

    @property
    def chosen_index(self) -> str:
        """The index of a mean, as that of the best arm so far, if it depends on the sample."""
        atom = self.subject.empirical
        for index in labels(atom.node.head) if atom and self.subject.scale == "mean" else ():
            assert atom is not None
            latex = written(atom.source, index)
            is_named = index.kind is Kind.NAME and index.text not in notation.SIZES
            if is_named and (
                "hat" in index.marks or self._is_called_learned(latex, setting_cues.CHOSEN)
            ):
                return latex
        return ""

    def _is_called_learned(self, latex: str, cue: re.Pattern[str] = setting_cues.LEARNED) -> bool:
        """Whether the nearest sentence that brings the name in says so."""
        opening = re.compile(rf"\$\s*{re.escape(latex)}\s*(\$|(?=:?=|\\in))")
        sentences = self.setting.context.in_force(opening)
        ends = ((s, match.end()) for s in sentences[:1] for match in opening.finditer(s.text))
        return any(cue.match(sentence.text, end) for sentence, end in ends)

    def is_cited(self, binding: Binding) -> bool:
        """Whether the author says that the claim comes from this theorem."""
        context, template = self.setting.context, binding.template
        own = (name for name in template.hypotheses if name in CUES and CUES[name].naming)
        return bool(context.cited & template.authors) or any(map(context.mentions, own))


def _looks_learned(member: Node, latex: str) -> bool:
    label = member.below.spelled() if member.below else ""
    is_of_the_sample = any(node.is_a(Kind.NAME, "S") for node in member.arguments)
    return (
        "hat" in member.marks or label in ("S", "n") or "erm" in latex.lower() or is_of_the_sample
    )
