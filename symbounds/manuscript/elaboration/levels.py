"""The probability with which the text says that a link holds."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.syntax_tree import Node
from symbounds.manuscript.elaboration import level_cues
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence

Place = tuple[int, int]
"""A formula's index, and an offset in it."""


class LinkLevel(NamedTuple):
    """Links with one `place` hold on one event. `failure` is None if it could not be read."""

    place: Place
    failure: Expr | None


class LinkLevels:
    def __init__(self, meanings: Meanings, links_of: dict[Sentence, list[Link]]) -> None:
        self.meanings, self.links_of = meanings, links_of
        self.of, self._stated = cache(self._of), cache(lambda one: [*self._stated_in(one)])

    def failure(self, link: Link) -> Expr | None:
        """The delta of "with probability at least 1 - delta"."""
        level = self.of(link)
        return level.failure if level else None

    def _of(self, link: Link) -> LinkLevel | None:
        sentences = stating_its_level(link.sentence)
        if not (levels := [level for each in sentences for level in self._stated(each)]):
            return None
        place = _place(link)
        claims = (each for each in self.links_of[link.sentence] if each.mood is Mood.ASSERTED)
        is_leading = levels[0].place <= min((place, *map(_place, claims)))
        before, after = (
            [e for e in levels if e.place < place],
            [e for e in levels if e.place >= place],
        )
        level = before[-1] if before and (is_leading or not after) else after[0]
        is_apart = any(level_cues.EACH_APART.search(each.words) for each in sentences)
        return level._replace(place=_place(link.chain[0])) if is_apart else level

    def _stated_in(self, sentence: Sentence) -> Iterator[LinkLevel]:
        for index in sentence.formulas if level_cues.WITH_A_CHANCE.search(sentence.text) else ():
            formula = self.meanings.outline.formulas[index]
            chains = readable_chains(formula.text)
            for chain in chains:
                prose = [word.removeprefix("prose ") for word in chain.before if word != "gap"]
                before = formula.before[-60:] if len(chains) == 1 else " ".join(prose[:1])
                is_followed = len(chains) == 1 and level_cues.OF_PROBABILITY.match(formula.after)
                if is_followed or level_cues.AT_LEAST.search(before):
                    value = self._value(index, chain.members[-1].node)
                    is_excepted = level_cues.EXCEPT_WITH.search(before) is not None
                    failure = value if value is None or is_excepted else 1 - value
                    yield LinkLevel((index, chain.members[0].start - 1), failure)

    def _value(self, index: int, node: Node | None) -> Expr | None:
        with suppress(SymboundsError):
            return self.meanings.plain_elaborator(index, [node]).lower(node) if node else None
        return None


def stating_its_level(sentence: Sentence) -> list[Sentence]:
    """A sentence, after any "The following holds with probability ..." that comes just before."""
    earlier = sentence.scope.parts[sentence.position - 1] if sentence.position else None
    if isinstance(earlier, Sentence) and level_cues.THE_FOLLOWING_IS_LIKELY.search(earlier.words):
        return [earlier, sentence]
    return [sentence]


def text_with_its_level(sentence: Sentence) -> str:
    return " ".join(each.text for each in stating_its_level(sentence))


def _place(link: Link) -> Place:
    return link.index, link.token.start
