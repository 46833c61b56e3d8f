"""A link as a claim with the facts in force, and its proof."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import reason_cues, trait_cues
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, compared
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.knowledge import Knowledge
from symbounds.manuscript.elaboration.learned_names import learned_names
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.elaboration.randomness import Randomness
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    INFINITY,
    RANGED,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    is_event,
    names_in,
    replaced,
    size,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import EQUAL, Goal, Replacement
from symbounds.manuscript.justification.hidden_variables import hides_a_variable
from symbounds.manuscript.justification.likely_facts import in_other_forms
from symbounds.manuscript.justification.linear_form import Conventions, presumed_of
from symbounds.manuscript.justification.premises import Premises
from symbounds.manuscript.justification.proofs import LinkStep, ProvedLink, Rule
from symbounds.manuscript.justification.relevance import is_hopeless, relevant, without_namesakes
from symbounds.manuscript.justification.rules import closed_forms
from symbounds.manuscript.justification.step_search import MOST_GOALS, StepSearch
from symbounds.manuscript.justification.unstated import Unstated
from symbounds.manuscript.recognition.context.declarations import Sort

_WHOLE = (Sort.WHOLE, Sort.COUNT)
_MOST_WORK = 1800
"""Goals times their size: a long link gets fewer."""


@dataclass(frozen=True)
class LinkQuestion:
    """Does `left sign right` follow from what is known? Only facts that `admits` are used.

    `restating` may take them at other levels.
    """

    knowledge: Knowledge
    left: Side
    sign: str
    right: Side
    admits: Callable[[Fact], bool]
    restating: Callable[[list[Fact]], list[Fact]] = list

    @cached_property
    def claim(self) -> ZeroComparison:
        return compared(self.left.value, self.sign, self.right.value)

    @property
    def values(self) -> tuple[Expr, Expr]:
        return self.left.value, self.right.value

    @cached_property
    def facts(self) -> list[Fact]:
        said = without_namesakes([*filter(self.admits, self.knowledge.facts)], self.values)
        allowed = self.knowledge.document.statements.levels.failure(self.knowledge.link)
        said = in_other_forms(self.restating(said), self.claim.gap, allowed)
        return [*said, *self._definedness(said)]

    @cached_property
    def premises(self) -> Premises:
        is_reason = reason_cues.REASONS["independence"].search(self.knowledge.reasons) is not None
        traits, groups = self.knowledge.traits, self.knowledge.groups
        randomness = Randomness(self.values, self.facts, traits, is_reason, groups)
        useful = relevant(self.facts, self.values)
        whole = [name for name, sort in self.knowledge.sorts.items() if sort in _WHOLE]
        unstated = Unstated(self.values, useful, randomness, self._is_any_real, whole)
        has_maxima = bool(trait_cues.MAXIMUM.search(self.knowledge.link.formula.text))
        triangle = reason_cues.REASONS[Rule.TRIANGLE].search(self.knowledge.reasons)
        conventions = Conventions(
            self._is_said(trait_cues.ANY_NORM), has_maxima, triangle is not None, self._learned
        )
        return Premises(self.values, useful, randomness, unstated, conventions)

    def proof(self, effort: int = 0) -> LinkStep | None:
        with suppress(SymboundsError):
            ranged = [atom for atom in all_atoms(self.claim.gap) if atom.is_a(*RANGED)]
            if any(hides_a_variable(binder, self.facts) for binder in ranged):
                return None
            has_norms = any(atom.is_a(Head.NORM) for atom in all_atoms(self.claim.gap))
            if has_norms and self._is_said(trait_cues.NO_TRIANGLE):
                return None
            normal = ZeroComparison(self.premises.normal(Frame())(self.claim.gap), self.claim.sign)
            if not is_hopeless(normal, self.premises):
                effort = min(effort or self._effort, _MOST_WORK // size(normal.gap) + 2)
                proof = StepSearch(self.premises, effort).show(self.claim, Frame())
                return None if proof is None or any(map(self._has_odd_range, ranged)) else proof
        return None

    def pruned_proof(self, effort: int = 0) -> LinkStep | None:
        proof = self.proof(effort)
        return proof and self.premises.pruned(proof)

    def proved(self, proof: LinkStep) -> ProvedLink:
        left, right = self.values
        return ProvedLink(left, self.sign, right, proof, self.premises.randomness, self.facts)

    @property
    def _learned(self) -> frozenset[Atom]:
        means = (atom for atom in all_atoms(self.claim.gap) if atom.is_a(Head.MEAN))
        is_nested = any(each.is_a(Head.MEAN) for mean in means for each in all_atoms(mean.body))
        return learned_names(self.knowledge.link.sentence) if is_nested else frozenset()

    def _is_said(self, words: re.Pattern[str]) -> bool:
        return self.knowledge.link.sentence.is_under(words)

    def _has_odd_range(self, binder: Atom) -> bool:
        """Whether the text denies what the rules take for granted of a range."""
        odd = (each.negation for each in presumed_of(binder))
        own = (each for each in odd if names_in(each.gap) <= names_in(self.claim.gap))
        return any(self.premises.plainly(each, Frame()) for each in own)

    @property
    def _effort(self) -> int:
        """A relation in the running text is seldom the work of several steps."""
        link = self.knowledge.link
        is_argued = link.formula.display and (link.is_in_chain or self.knowledge.is_derived)
        return (
            MOST_GOALS
            if is_argued or self.knowledge.has_proof
            else MOST_GOALS // (3 - link.formula.display)
        )

    def holds(self, claim: ZeroComparison) -> bool:
        """Whether another claim follows from the same facts."""
        return StepSearch(self.premises).show(claim, Frame()) is not None

    def in_closed_form(self, expr: Expr) -> Expr:
        """The expression with the values of its series and balls, which no finite model has."""
        for _ in range(3):
            if not any(map(_is_endless, all_atoms(expr))):
                break
            claim = ZeroComparison(self.premises.normal(Frame())(expr), "=")
            goal = Goal(claim, Frame(), self.premises, StepSearch(self.premises).show)
            known = (
                e for e in closed_forms(goal) if e.side == EQUAL and _has_endless(e) and e.why()
            )
            if (estimate := next(known, None)) is None:
                break
            expr = replaced(claim.gap, estimate.part, estimate.value)
        return expr

    def _is_any_real(self, name: Atom) -> bool:
        """Whether the text says "for all x", or that x is real, and gives it no range."""
        knowledge, link = self.knowledge, self.knowledge.link
        is_indexed = any(a.is_a(Head.INDEX) and a.family == name for a in all_atoms(self.claim.gap))
        below = Node(Kind.NUMBER, "1") if is_indexed else None
        node = Node(Kind.NAME, name.letter, marks=tuple(name.marks), below=below)
        is_real = knowledge.document.meanings.declarations.sort(node, link.index) is Sort.REAL
        is_free = is_real or name in knowledge.document.statements.quantifiers.quantified(
            link.sentence
        )
        ranges = (f.claim.gap for f in knowledge.facts if f.claim.sign in (">", ">="))
        return is_free and not any(name in names_in(gap) for gap in ranges)

    def _definedness(self, said: Sequence[Fact]) -> Iterator[Fact]:
        """An author's roots, logarithms and quotients are taken to be defined."""
        meanings, seen = self.knowledge.document.meanings, set[ZeroComparison]()
        for mean in (a for side in self.values for a in all_atoms(side) if a.is_a(Head.MEAN)):
            if mean.parts[1] != 1 and is_event(mean.parts[1]) and not mean.bound:
                chance = mean.with_parts(mean.parts[0], 1, mean.parts[1])
                yield Fact(ZeroComparison(chance, ">"), Status.STANDING)
        others = (meanings.sides(link) or () for fact in said for link in fact.links)
        for side in (self.left, self.right, *(side for sides in others for side in sides)):
            restricted = _restricted(side.value)
            for claim, bound in side.defined:
                if not restricted.isdisjoint(atoms_in(claim.gap)):
                    continue
                is_own = side in (self.left, self.right)
                is_bare = is_a(claim.gap, Head.NAME)
                narrows = is_bare and claim.sign != "!=" and self._is_any_real(claim.gap)
                variables = frozenset(bound) & names_in(claim.gap)
                if claim not in seen and not narrows and (is_own or not is_bare or not bound):
                    seen.add(claim)
                    if not variables or any(a.parts for a in all_atoms(claim.gap)):
                        yield Fact(claim, Status.STANDING, variables=variables, implicit=variables)


def _restricted(side: Expr) -> set[Atom]:
    """What a range or a mean's condition compares, so that it may be otherwise elsewhere."""
    binders = [atom for atom in all_atoms(side) if atom.is_a(*RANGED, *AVERAGES)]
    ranges = (atom.parts[1] if atom.is_a(*AVERAGES) else atom.parts[0] for atom in binders)
    tests = (a for own in ranges for a in atoms_in(own) if a.is_a(Head.AT_MOST, Head.BELOW))
    return {atom for test in tests for atom in atoms_in(test.body)}


def _is_endless(atom: Atom) -> bool:
    is_ball = atom.is_a(Head.SUPREMUM) and is_a(atom.parts[0], Head.AT_MOST, Head.BELOW, Head.ZERO)
    return is_ball or atom.is_a(Head.INTEGRAL) or (atom.is_a(Head.SUM) and INFINITY in atom.free)


def _has_endless(estimate: Replacement) -> bool:
    before, after = (sum(map(_is_endless, all_atoms(x))) for x in (estimate.part, estimate.value))
    return after < before
