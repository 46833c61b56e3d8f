"""The links of a manuscript's chains, in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from symbounds.latex.read.tokens import Token, Type
from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.moods import Mood, Utterance
from symbounds.manuscript.outline.relations import HAS_LINK, Member, readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.sources.formulas import Formula
from symbounds.manuscript.sources.spans import Span


@dataclass(eq=False)
class Link:
    """A relation sign with its two sides. It is the link at `position` of its utterance.

    A chain may go on in the next display, so `previous` and `next` may lie in another formula.
    """

    utterance: Utterance = field(repr=False)
    position: int
    left: Member
    previous: "Link | None" = field(default=None, repr=False)
    next: "Link | None" = field(default=None, repr=False)

    @property
    def token(self) -> Token:
        return self.utterance.chain.signs[self.position]

    @property
    def sign(self) -> str:
        return self.token.text

    @property
    def right(self) -> Member:
        return self.utterance.chain.members[self.position + 1]

    @property
    def formula(self) -> Formula:
        return self.utterance.formula

    @property
    def index(self) -> int:
        """The place of its formula among the manuscript's."""
        return self.utterance.index

    @property
    def sentence(self) -> Sentence:
        return self.utterance.outline.sentences[self.index]

    @cached_property
    def span(self) -> Span:
        first = self.utterance.chain.members[0]
        start = first.start if self.position == 0 and first.tokens else self.token.start
        return self.formula.span(start, max(self.right.end, self.token.end))

    @cached_property
    def mood(self) -> Mood:
        mood = contained(partial(self.utterance.mood_of, self.position), timed=False)
        return Mood.ASSERTED if isinstance(mood, Failure) else mood

    @cached_property
    def chain(self) -> list["Link"]:
        """All the links of its chain."""
        first = self
        while first.previous:
            first = first.previous
        if first is not self:
            return first.chain
        found = [self]
        while found[-1].next:
            found.append(found[-1].next)
        return found

    @property
    def is_in_chain(self) -> bool:
        return bool(self.previous or self.next)


def links_in(outline: Outline) -> Iterator[Link]:
    """Every link, those of the `assume` directives last."""
    displayed: Link | None = None  # the end of the last chain that a later display may continue
    for index, formula in enumerate(outline.formulas):
        is_ignored = formula.directive is not None and formula.directive.ignore
        if is_ignored or not HAS_LINK.search(formula.text):
            continue
        chains = contained(partial(readable_chains, formula.text))
        for chain in () if isinstance(chains, Failure) else chains:
            is_open = displayed and displayed.sentence.scope is outline.sentences[index].scope
            continues = formula.display and _is_elided(chain.members[0]) and is_open
            last, utterance = displayed if continues else None, Utterance(outline, index, chain)
            for position in range(len(chain.signs)):
                link = Link(utterance, position, last.right if last else chain.members[0], last)
                if last:
                    last.next = link
                yield (last := link)
            is_aside = displayed and displayed.index == index and "row" not in chain.before
            if formula.display and chain.signs and (continues or not is_aside):
                displayed = last


def _is_elided(member: Member) -> bool:
    return all(token.is_a(Type.NAME, "dots") for token in member.tokens)
