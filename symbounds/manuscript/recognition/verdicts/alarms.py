"""Whether a claim that says more than a theorem can only be a slip."""

import math
import re

import sympy

from symbounds.catalog.cues import TRIVIAL
from symbounds.core.symbols import L, delta, m
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.relations import HAS_RELATION, names_in
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import ClaimShape
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.setting_facts import facts_in
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.distance import LOST_TERM, SLIP
from symbounds.manuscript.recognition.search.near_theorems import NEAR, NearTheorem
from symbounds.manuscript.recognition.search.role_option import LEFT_OUT, UNUSUAL, missing
from symbounds.manuscript.recognition.symbols.gaps import coefficient
from symbounds.manuscript.recognition.symbols.name_traits import (
    EMPIRICAL_COMPLEXITY,
)
from symbounds.manuscript.recognition.verdicts.situation import Situation

_OTHER_RATE, _FAR_BELOW = 1.3, 6
_A_HALF = 0.499  # with room for the rounding of floats


class Alarms(Situation):
    def is_near(self, comparison: NearTheorem) -> bool:
        """Whether the claim is within two slips of the theorem, or three of one that it names."""
        is_cited = self.is_cited(comparison.binding) and _has_few_unusual_letters(comparison)
        lacks = {comparison.binding.template.quantities.get(symbol) for symbol in comparison.lost}
        moved = comparison.distance.moved - set(map(missing, comparison.lost))
        if "growth" in lacks and not moved and self.setting.context.speaks_of("shattering"):
            return comparison.distance.cost <= 2 * SLIP  # loose constants hide no such loss
        if "divergence" in lacks:  # no bound holds for all posteriors without it
            return comparison.binding.cost < UNUSUAL + LEFT_OUT
        return (
            comparison.is_near or self.is_directed or (is_cited and comparison.score <= NEAR + SLIP)
        )

    def may_flag(self, comparison: NearTheorem) -> bool:
        """Whether a claim that is near a theorem, and tighter, can only be a slip."""
        if self.is_directed:
            return True
        binding = comparison.binding
        if self._may_be_sharper(comparison) or self._may_be_another_theorem(comparison):
            return False
        if any(option.crude for option in binding.options):
            return bool(comparison.distance.moved) and self.is_cited(binding)
        if self._has_sharper_constants(binding):
            # A named law has tails far lighter than its variance alone gives.
            is_by_variance = "mean_and_variance" in binding.template.hypotheses
            is_misquoted = comparison.distance.moved and self.is_cited(binding)
            if not _has_another_rate(comparison) or (is_by_variance and not is_misquoted):
                return False
        is_excused = (
            self._has_other_convention(binding)
            or self._may_mean_lengths(comparison)
            or self._knows_more_of_the_mean(binding)
            or self._may_lack(comparison.lost)
            or self._rests_on_a_guess(comparison)
        )
        return self._is_plainly_such_a_bound(binding) and not is_excused

    def _may_be_sharper(self, comparison: NearTheorem) -> bool:
        """Whether a better bound than the theorem's is known, or may hold, in this setting."""
        template = comparison.binding.template
        if comparison.may_be_by_bennett or TRIVIAL & {*template.theorems}:
            return True
        if "growth" in template.quantities.values() and self.mentions("fixed_points"):
            return True  # no ghost sample is needed where the points are known beforehand
        if self.claim.is_over_time:
            return True  # a maximal inequality needs no union bound
        if template.is_loosened and self.mentions("far_enough"):
            return True  # other constants hold far enough out, or in
        if self.mentions("several_each") and not comparison.distance.moved:
            return True  # there may be more draws than the letter counts
        is_range_unread = self.mentions("range_in_words") and not self.ranges
        return is_range_unread or self._may_need_no_range(comparison) or self._may_shift(comparison)

    def _may_shift(self, comparison: NearTheorem) -> bool:
        """A class with values in [0, b] has the complexity of one within b/2 of 0."""
        is_one_signed = any(low == 0 for low, _ in self.ranges[:1])
        is_counted = "few_vectors" in comparison.binding.template.hypotheses
        is_within_half = all(_A_HALF * probe.theorem <= probe.claim for probe in comparison.probes)
        return is_one_signed and is_counted and is_within_half and not comparison.distance.moved

    def _may_be_another_theorem(self, comparison: NearTheorem) -> bool:
        binding = comparison.binding
        is_other_cited = self.setting.context.cited and not self.is_cited(binding)
        if self.subject.kind == VALUE and is_other_cited:
            return True  # nearly every theorem is sharper than Markov's
        # Without its second term, Bernstein's bound has the shape of Hoeffding's.
        is_solved_form = binding.view.inverse is not None and not self.is_cited(binding)
        is_shorter = comparison.distance.cost >= LOST_TERM
        has_variance = "variance_at_most" in binding.template.hypotheses
        return bool(has_variance and is_shorter and (is_solved_form or is_other_cited))

    def _is_plainly_such_a_bound(self, binding: Binding) -> bool:
        """Whether the claim is surely about the theorem's quantity, and gives it a formula."""
        bound = self.setting.reader.atoms.get(self.claim.value)
        is_a_name = self.claim.failure is None and bound and bound.sorts == ("plain",)
        is_an_induction = binding.raw.get(m, m).is_Add  # a step of one is about some other class
        if is_a_name or is_an_induction or self.is_a_double_sum or not self.claim.symbols:
            return False
        if self.subject.certain or (self.claim.size is not None and self.is_cited(binding)):
            return True
        is_centred = self.subject.is_signed_sum or self.mentions("centred")
        is_stated = self.is_cited(binding) or not any(each.guessed for each in binding.options)
        has_a_scale = bool(self.ranges) or self._has_stated_scale(binding)
        return self.is_lone_variable and (has_a_scale or (is_centred and is_stated))

    def _knows_more_of_the_mean(self, binding: Binding) -> bool:
        """Whether the text has a condition on the mean, which the theorem does not use."""
        own = {atom.symbol for atom in self.subject.atoms}
        # With the threshold named, y > mu only says that the deviation is positive.
        gaps = ((c.lhs - c.rhs).xreplace(dict(self.claim.change)) for c in self.setting.conditions)
        usual = {sign * (end - mean) for mean in own for end in (0, 1) for sign in (1, -1)}
        said = (gap for gap in gaps if gap not in usual and not self._has_a_draw(gap))
        return not binding.template.centre and any(own & gap.free_symbols for gap in said)

    def _may_need_no_range(self, comparison: NearTheorem) -> bool:
        """Below the mean, variables of one sign have Bernstein's bound without its second term."""
        template = comparison.binding.template
        is_lower = template.side == 1 and not template.two_sided
        is_shorter = bool(comparison.lost) or comparison.distance.cost >= LOST_TERM
        return is_lower and "variance_at_most" in template.hypotheses and is_shorter

    def _has_a_draw(self, gap: sympy.Expr) -> bool:
        r"""Whether it is like `X_i - \mu \le b`, which bounds the draws and not their mean."""
        estimate, atoms = self.subject.empirical, self.setting.reader.atoms
        others = {atoms[s] for s in gap.free_symbols if s in atoms} - {*self.subject.atoms}
        return estimate is not None and any(each.letter == estimate.letter for each in others)

    def _may_mean_lengths(self, comparison: NearTheorem) -> bool:
        """Azuma's constant is four times better for lengths of intervals than for moduli."""
        binding = comparison.binding
        if "martingale" not in binding.template.hypotheses or comparison.distance.moved:
            return False
        is_guessed = any(option.guessed for option in binding.options)
        return is_guessed or self.mentions("predictable")

    def _has_stated_scale(self, binding: Binding) -> bool:
        """Whether the text puts a lone variable in a setting such as sub-Gaussian."""
        return bool(binding.template.requires) and not any(o.guessed for o in binding.options)

    def _has_sharper_constants(self, binding: Binding) -> bool:
        text = " ".join(sentence.text for sentence in self.setting.about_variables)
        is_indirect = self.subject.kind == "expected_gap" and len(binding.template.theorems) > 1
        if is_indirect or "sample_variance" in binding.template.sorts:
            return True
        return any(re.search(cue.sharper, text, re.I) for cue in binding.template.hypothesis_cues)

    def _has_other_convention(self, binding: Binding) -> bool:
        """A modulus in the complexity changes its constants, and so do values 0 and 1.

        A complexity that is divided by the sample size was defined as a sum.
        """
        size = binding.raw.get(m)
        complexities = [a.symbol for a in self.atoms if EMPIRICAL_COMPLEXITY in a.sorts]
        is_defined = any(symbol in self.setting.reader.used for symbol in complexities)
        if complexities and not is_defined and self.mentions("other_normalisation"):
            return True
        factors = (coefficient(binding.claim, symbol) for symbol in complexities)
        if size is not None and size.is_Symbol and any(f and f.has(1 / size) for f in factors):
            return True
        is_halved = self.subject.kind.endswith("complexity") and binding.template.is_binary
        is_halved = is_halved and self.claim.shape is not ClaimShape.EQUALITY
        has_modulus = any("absolute" in atom.sorts for atom in self.atoms)
        has_modulus = has_modulus and not self.keeps_its_modulus
        is_counted = {*binding.template.quantities.values()} <= {"growth"}
        is_counted = is_counted and self.subject.kind == "expected_gap"
        has_modulus = has_modulus and not is_counted
        is_paired = any("paired" in atom.sorts for atom in self.atoms)
        return has_modulus or is_paired or (is_halved and self.mentions("zero_one_values"))

    def _may_lack(self, lost: list[sympy.Symbol]) -> bool:
        """Whether a true result could be without these symbols."""
        subject = self.subject
        if L in lost and self.claim.value.as_coeff_Mul()[0] < 1:
            return True  # the author has put in the constant of a function such as the sigmoid
        if m in lost:
            is_single_draw = subject.kind == "gap" and not subject.scale
            is_single_draw = is_single_draw and not self.mentions("bounded_differences")
            return is_single_draw or any(atom.letter in ("m", "n", "N") for atom in self.atoms)
        is_chosen = subject.kind == "risk" and self.is_learned and self.mentions("consistent")
        return bool(lost) and subject.kind in ("gap", "risk") and not (subject.uniform or is_chosen)

    def _rests_on_a_guess(self, comparison: NearTheorem) -> bool:
        is_of_a_class = self.subject.kind.endswith("complexity")
        has_unit = self.subject.scale in ("risk", "mean") or is_of_a_class
        has_unit = has_unit and self.claim.failure is not None and not self.subject.is_signed_sum
        is_cited = self.is_cited(comparison.binding) and _has_few_unusual_letters(comparison)
        guesses = [option for option in comparison.binding.options if option.guessed]
        atoms = self.setting.reader.atoms
        unsure = (o for o in comparison.binding.options if o.guessed or o.cost >= UNUSUAL)
        names = (atoms[s].node for option in unsure for s in option.uses if s in atoms)
        if any(name.text in notation.CONSTANTS and not _is_indexed(name) for name in names):
            return True  # it may be a constant that the author leaves open
        return any(
            o.uses & comparison.distance.moved
            or (o.cost >= UNUSUAL and not is_cited)
            or not (o.uses or has_unit)
            for o in guesses
        )

    def is_all_stated(self, binding: Binding) -> bool:
        """Whether the text gives the theorem's whole setting, so that a counterexample counts.

        A bound on a risk or a class may rest on what the author knows about that class.
        """
        claim, view = self.claim, binding.view
        if claim.inverse or view.inverse or view.stretch != 1 or claim.failure is None:
            return False
        if binding.template.statement.members or self.subject.scale == "risk":
            return False
        is_assumed = any(option.cost and len(option.values) > 1 for option in binding.options)
        is_open = any(option.guessed or option.lost or option.doubt for option in binding.options)
        is_whole = self.subject.certain and not (is_assumed or is_open or claim.copies != 1)
        return is_whole and all(map(self._is_understood, self.setting.about_variables))

    def _is_understood(self, sentence: Sentence) -> bool:
        """Whether a sentence says no more of the variables than a counterexample can meet."""
        context, variables = self.setting.context, self.setting.variables
        own = {*variables, *(atom.letter for atom in self.subject.atoms)}
        if own.isdisjoint(context.letters_in(sentence)):
            return True
        prose = setting_cues.COMMANDS.sub(" ", sentence.words)
        if not setting_cues.PLAIN_WORDS.issuperset(re.findall(r"[^\W\d_]{2,}", prose.lower())):
            return False
        for index in set(sentence.formulas) - {context.index}:
            text = context.formulas[index].text
            keys = {fact.key for fact in facts_in(text)}
            says_more = HAS_RELATION.search(text) and not own.isdisjoint(names_in(text))
            is_read = keys & {"range", "magnitude"} or context.read.moods(index) == {Mood.DEFINED}
            if (
                keys & {"law", "variance"}
                or (says_more and not is_read)
                or setting_cues.NUMBER.match(text)
            ):
                return False
        return True


def _has_another_rate(comparison: NearTheorem) -> bool:
    """Whether the claim differs by more than a constant in front, or inside a logarithm."""
    binding, view = comparison.binding, comparison.binding.view
    stated = {symbol for option in binding.options if option.stated for symbol in option.uses}
    if not stated <= binding.claim.free_symbols | view.pinned_symbols:
        return True  # it has lost a scale that the text states
    if view.theorem.has(sympy.exp) and binding.template.kind.endswith("moment_generating"):
        return bool(comparison.distance.moved)
    is_cut = binding.theorem.is_Add and not binding.claim.is_Add
    if is_cut and any(term.as_coeff_Mul()[1].is_Symbol for term in binding.theorem.args):
        return True  # it has lost the radius of its cover
    if view.is_tail and view.theorem.has(sympy.exp):
        logs = [
            (math.log(max(p.claim, 1e-300)), math.log(p.theorem))
            for p in comparison.probes
            if p.theorem > 0
        ]
        claim, theorem = min(logs, key=lambda pair: pair[1], default=(0, 0))
        return claim < _OTHER_RATE * theorem
    is_confidence = delta in view.pinned and view.theorem.has(sympy.log)
    if is_confidence and all(_OTHER_RATE * p.claim < p.theorem for p in comparison.probes):
        return True
    return any(_FAR_BELOW * probe.claim < probe.theorem for probe in comparison.probes)


def _is_indexed(name: Node) -> bool:
    return name.below is not None and name.below.kind is Kind.NAME


def _has_few_unusual_letters(comparison: NearTheorem) -> bool:
    """Whether there is at most one, and it stands just where the theorem has its parameter."""
    unusual = [option for option in comparison.binding.options if option.cost >= UNUSUAL]
    if not unusual:
        return comparison.binding.cost < UNUSUAL
    is_in_place = not (unusual[0].lost or unusual[0].uses & comparison.distance.moved)
    return is_in_place and comparison.binding.cost < UNUSUAL + LEFT_OUT
