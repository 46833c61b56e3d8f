"""Whether the author means a theorem that the claim happens to resemble."""

import re

import sympy

from symbounds.catalog.cues import CUES, TRIVIAL
from symbounds.core.symbols import m
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.write.spelling import Spelling
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import ClaimShape
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.setting_facts import WORKED_OUT_MEANS
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.near_theorems import NearTheorem
from symbounds.manuscript.recognition.search.role_option import LEFT_OUT, UNUSUAL
from symbounds.manuscript.recognition.symbols.name_traits import (
    labels,
    margin_hints,
)
from symbounds.manuscript.recognition.verdicts.situation import Situation
from symbounds.statements.shape import Form

_CLEARLY_NEARER = 0.4


class Intent(Situation):
    @property
    def rules_out_all(self) -> bool:
        """Whether the claim is a lower bound, or about a lone variable that cannot have mean 0."""
        if self.is_directed:
            return False
        if self.claim.backwards and not self.claim.slip and self.mentions("lower_bound"):
            return True
        largest = self.setting.reader.atoms.get(self.subject.expr)
        if self.subject.uniform and largest and largest.is_a_sup_norm:
            return True  # it is judged coordinate by coordinate, and is about no class
        is_a_sum = (
            self.subject.kind == "gap" and self.subject.scale != "risk" and self.is_lone_variable
        )
        is_presumed = any(atom.presumes for atom in self.subject.atoms)
        is_presumed |= self.subject.kind in ("maximum", "expected_maximum")
        is_centred = is_a_sum or (is_presumed and not self.mentions("centred"))
        is_shifted = is_centred and (self._has_another_mean or self._is_a_count)
        if is_shifted and not self.mentions("centred"):
            return True
        return is_centred and any(low.is_Rational and low >= 0 for low, _ in self.ranges)

    @property
    def _has_another_mean(self) -> bool:
        own = {atom.node for atom in self.subject.atoms}
        facts = self.setting.facts_about_variables("mu", *WORKED_OUT_MEANS.values())
        means = (f.nodes[-1] for f in facts if f.key == "mu" or f.nodes[0].parts[0] in own)
        return any(not mean.is_a(Kind.NUMBER, "0") for mean in means)

    @property
    def _is_a_count(self) -> bool:
        estimate, context = self.subject.empirical, self.setting.context
        said = (
            m
            for one in context.in_force(setting_cues.TOTAL)
            for m in setting_cues.TOTAL.finditer(one.text)
        )
        letters = {
            letter for match in said if match["counted"] for letter in names_in(match["name"])
        }
        return estimate is not None and estimate.letter in letters

    def is_meant(self, binding: Binding, *, exactly: bool) -> bool:
        """A bound that is a mere symbol, or relates two classes, needs a sign that it is meant."""
        if self.is_directed:
            return True
        if binding.template.root in TRIVIAL:
            return self._is_plainly_trivial(binding, exactly=exactly)
        if self._takes_a_constant_for_a_scale(binding):
            return False
        if self.claim.failure is not None:
            is_of_risks = all(atom.sorts for atom in self.subject.atoms)
            is_verbatim = exactly and is_of_risks and self._is_verbatim(binding)
            return not binding.view.theorem.is_Symbol or is_verbatim
        is_cued = all(map(self.mentions, binding.template.cues))
        denials = (re.compile(CUES[cue].denied, re.I) for cue in binding.template.cues)
        is_cued = is_cued and not any(map(self.setting.context.stating, denials))
        is_bare = all(term.is_Atom for term in sympy.Add.make_args(binding.theorem))
        is_equation = self.claim.shape is ClaimShape.EQUALITY
        if not exactly:
            is_identity = binding.template.statement.form is Form.EQUALITY and binding.template.cues
            return is_cued and not is_bare and (not is_equation or bool(is_identity))
        if self.claim.backwards and (is_bare or binding.template.statement.form is Form.EQUALITY):
            return False
        if is_bare:
            return (is_cued and bool(binding.template.cues)) or self._is_verbatim(binding)
        is_telling = is_equation or len(binding.theorem.free_symbols) > 1
        return is_cued or (is_telling and binding.cost <= UNUSUAL) or self._is_verbatim(binding)

    def _is_plainly_trivial(self, binding: Binding, *, exactly: bool) -> bool:
        """Such a bound fits almost any formula, so the size of the class must be plain to see.

        It is often attained and often not, so no other relation than "at most" is judged.
        """
        claim, atoms = self.claim, self.setting.reader.atoms
        if claim.shape is not ClaimShape.SURE or claim.backwards or claim.is_strict:
            return False
        sizes = [atoms.get(value) for symbol, value in binding.raw.items() if symbol != m]
        nodes = [
            size.node.parts[0] if size and "cardinality" in size.sorts and size.node.parts else None
            for size in sizes
        ]
        inside = [] if self.subject.true is None else list(self.subject.true.node.walk())
        counted = {stated.values[0] for stated in self.setting.stated("N", far=False)}
        is_stated = all(size and size.letter and size.symbol in counted for size in sizes)
        is_telling = exactly and not binding.view.theorem.is_Symbol
        is_written = all(node in inside for node in nodes) or is_stated or is_telling
        return (is_written and binding.cost < UNUSUAL) or self._is_verbatim(binding)

    def _takes_a_constant_for_a_scale(self, binding: Binding) -> bool:
        atoms = self.setting.reader.atoms
        guessed = {atoms[s].letter for o in binding.options if o.guessed for s in o.uses}
        return not guessed.isdisjoint(notation.CONSTANTS) and self.mentions("constant")

    def _is_verbatim(self, binding: Binding) -> bool:
        """Whether the claim is in the very notation in which the catalogue prints it."""
        statement, atoms = binding.template.statement, self.setting.reader.atoms
        pairs = [(s, v) for s, v in binding.raw.items() if s in binding.view.theorem.free_symbols]
        if self.subject.expr.is_Symbol:
            pairs.append((statement.left, self.subject.expr))
        if not all(value in atoms for _, value in pairs):
            return False
        trees = [(read_tree(Spelling(statement).write(s)), atoms[v].node) for s, v in pairs]
        if binding.template.kind == "empirical":
            return all(_loss_marks(ours) == _loss_marks(theirs) for ours, theirs in trees)
        return all(ours == theirs for ours, theirs in trees)

    def tuned(self, binding: Binding) -> sympy.Symbol | None:
        """A parameter that the claim quantifies inside the probability, but the theorem fixes."""
        fixed = (v for s, v in binding.raw.items() if s in binding.template.statement.fixed)
        return next((value for value in fixed if value in self.claim.quantified), None)

    def may_accept(self, comparison: NearTheorem, comparisons: list[NearTheorem]) -> bool:
        """A claim unlike the theorem follows from it only if every role in it is plain to see."""
        if self.tuned(comparison.binding) is not None or (
            comparison.lost and not self.claim.symbols
        ):
            return False
        if self.is_directed:
            return comparison.is_looser
        is_guessed_goal = self.subject.kind == "risk" and not self.subject.atoms
        is_of_another_rate = comparison.binding.raw.get(m) in comparison.distance.moved
        if is_guessed_goal and (
            is_of_another_rate or not self.setting.context.speaks_of("consistent")
        ):
            return False  # a larger sample size is more likely meant for another goal
        alike = (other for other in comparisons if other.is_bound_like(comparison))
        if not (comparison.is_looser and any(map(_has_plain_roles, alike))):
            return False
        nearer = (
            r for r in comparisons if r.is_near and r.score <= comparison.score - _CLEARLY_NEARER
        )
        return not any(other.disagrees_with(comparison) and not other.is_looser for other in nearer)


def _has_plain_roles(comparison: NearTheorem) -> bool:
    options = comparison.binding.options
    guesses = [option for option in options if option.guessed]
    if not (guesses or comparison.lost or any(option.cost >= UNUSUAL for option in options)):
        return True
    if any(
        o.uses & comparison.distance.moved or o.cost >= UNUSUAL or (o.uses and comparison.lost)
        for o in guesses
    ):
        return False
    if guesses and any(option.cost >= UNUSUAL for option in options):
        return False
    absent = [o for o in options if o.cost >= LEFT_OUT and (o.lost or (o.guessed and not o.uses))]
    return comparison.is_near and len(absent) < 2


def _loss_marks(node: Node) -> object:
    """What tells one empirical loss from another: a margin, and a sign above it."""
    return bool(margin_hints(labels(node.head))), {"<", "<="} & set(node.head.marks)
