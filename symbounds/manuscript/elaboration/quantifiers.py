"""For which values of its names, and on which event, a sentence means what it says."""

import re
from collections.abc import Sequence
from functools import cache

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import fact_cues, letters, level_cues
from symbounds.manuscript.elaboration.descriptions import subjects
from symbounds.manuscript.elaboration.facts import Fact
from symbounds.manuscript.elaboration.levels import text_with_its_level
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    Atom,
    Head,
    atoms_in,
    name,
)
from symbounds.manuscript.outline import scopes
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.outline_cues import FORMULA, LISTING
from symbounds.manuscript.outline.relations import HAS_LINK, readable_chains
from symbounds.manuscript.outline.scopes import Sentence

FIRST_TWO = re.compile(r"=\s*(\d{1,9})\s*,\s*(\d{1,9})")
_MEMBERS = letters.FUNCTIONS | letters.INDICES | letters.DATA | {"w", "theta"}


class Quantifiers:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.quantified, self.particular = cache(self._quantified), cache(self._particular)

    def _quantified(self, sentence: Sentence) -> frozenset[Atom]:
        """The names that a sentence says "for all" of."""
        return self._for_all(sentence.formulas)

    def _for_all(self, indices: Sequence[int]) -> frozenset[Atom]:
        found: list[Node] = []
        is_listed = False
        for index in indices:
            formula = self.outline.formulas[index]
            joins = (LISTING, fact_cues.AND_FOR_ALL)
            is_listed = is_listed and any(each.fullmatch(formula.before) for each in joins)
            is_listed = is_listed or bool(fact_cues.FOR_ALL.search(formula.before[-60:]))
            is_within = is_listed and not formula.display
            for chain in readable_chains(formula.text):
                said = " ".join(word.removeprefix("prose ") for word in chain.before[:1])
                is_within = is_within or chain.quantified or bool(fact_cues.FOR_ALL.search(said))
                nodes = [member.node for member in chain.members[:2]]
                first = nodes[-1] if nodes[0] and nodes[0].kind is Kind.NUMBER else nodes[0]
                if is_within and first and first.kind is Kind.NAME and not first.below:
                    is_some = "exists" in formula.text[: chain.members[0].start][-12:]
                    found += [first] * (not is_some)
                is_within = is_within and not chain.signs
        return frozenset(name(node.text, *node.marks, *node.variant.split()) for node in found)

    def _particular(self, sentence: Sentence) -> frozenset[Atom]:
        """The names that a sentence says "for some" of, or picks by a property."""
        found: list[Node] = []
        for formula in (self.outline.formulas[index] for index in sentence.formulas):
            is_some = (
                bool(fact_cues.FOR_SOME.search(formula.before[-60:]))
                or "exists" in formula.text[:8]
            )
            is_value = "=" in formula.text and "dots" not in formula.text
            start = FIRST_TWO.search(formula.text)
            is_value |= start is not None and int(start[2]) != int(start[1]) + 1
            is_some |= is_value and bool(fact_cues.AT_A_VALUE.search(formula.before[-8:]))
            if not formula.display and (is_some or fact_cues.SINGLING_OUT.match(formula.after)):
                found += (node for node in subjects(formula.text) if not node.below)
        return frozenset(name(node.text, *node.marks, *node.variant.split()) for node in found)

    def has_own_witness(self, sentence: Sentence, free: frozenset[Atom]) -> bool:
        """In "for every h there is a g", one g does not serve for another h."""
        words = sentence.prose
        first = next(
            (at for at, each in enumerate(words) if fact_cues.FOR_ALL.search(each)), len(words)
        )
        is_nested = any(map(fact_cues.FOR_SOME.search, words[first + 1 : -1]))
        return is_nested and not free.isdisjoint(self.particular(sentence))

    def fixed_beforehand(self, sentence: Sentence) -> frozenset[Atom]:
        """The h of "for any h, with probability ...", which has an event of its own."""
        before, after = self._around_the_level(sentence)
        return frozenset(each for each in before - after if each.letter in _MEMBERS)

    def claimed_at_once(self, sentence: Sentence) -> frozenset[Atom]:
        """The j of "with probability ..., for all j", whose values share one event."""
        text = text_with_its_level(sentence)
        if not (level := level_cues.LIKELY.search(text)):
            return frozenset()
        before, after = self._around_the_level(sentence)
        if not after and level_cues.UNIFORM.search(text, level.start()):
            after = frozenset(map(name, _MEMBERS | {"a", "t"}))  # only words say over what
        return before | after if level_cues.AT_ONCE.search(sentence.words) else after

    def _around_the_level(self, sentence: Sentence) -> tuple[frozenset[Atom], frozenset[Atom]]:
        words = sentence.prose
        at = next((at for at, each in enumerate(words) if level_cues.LIKELY.search(each)), 0)
        return self._for_all(sentence.formulas[:at]), self._for_all(sentence.formulas[at:])

    def is_a_condition(self, fact: Fact) -> bool:
        """Whether it only says which indices are meant, as in "for all i with b_i > 0"."""
        link = fact.links[0] if fact.links else None
        if link is None or link.index == link.sentence.formulas[0]:
            return False
        earlier = self.outline.formulas[link.index - 1]
        if HAS_LINK.search(earlier.text) and fact_cues.PROVIDED.fullmatch(earlier.after):
            return True
        is_quantified = fact_cues.FOR_ALL.search(earlier.before[-60:]) is not None
        is_index = any(not node.below for node in subjects(earlier.text))
        return (
            is_quantified
            and is_index
            and fact_cues.RESTRICTING.fullmatch(earlier.after) is not None
        )

    def is_limited_in_words(self, link: Link) -> bool:
        """Whether words such as "on the boundary" may keep it from holding everywhere.

        Such words are too many to list, so all count but those that are known to be harmless.
        """
        sentence = link.sentence
        at = sentence.formulas.index(link.index)
        around = sentence.prose_before(link.index), sentence.prose_after(link.index)
        before, after = (FORMULA.join(each).strip() for each in around)
        if fact_cues.SELECTING.search(before[-80:]):
            return True
        later = (self.outline.formulas[index].text for index in sentence.formulas[at + 1 : at + 2])
        is_whole = after.startswith(f"on {FORMULA}") and any(
            map(fact_cues.A_WHOLE_SPACE.match, later)
        )
        is_harmless = is_whole or fact_cues.NOT_LIMITING.match(after)
        return fact_cues.LIMITING.match(after) is not None and not is_harmless

    def is_on_an_event(self, fact: Fact, sentence: Sentence) -> bool:
        """Whether it may have been drawn from something that holds only with some probability."""
        compound = [atom for atom in atoms_in(fact.claim.gap) if not atom.is_a(Head.NAME)]
        if fact.claim.sign == "=" or (compound and all(a.is_a(*AVERAGES) for a in compound)):
            return False
        scope, at = sentence.scope, sentence.position
        earlier = scope.parts[
            0 if scope.kind is scopes.ScopeKind.PROOF else max(at - 3, 0) : at + 1
        ]
        return any(
            isinstance(s, Sentence) and level_cues.ON_AN_EVENT.search(s.words) for s in earlier
        )
