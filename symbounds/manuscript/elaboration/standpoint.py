"""Which sentences and relations of a document a link may rely on, by where each stands."""

from dataclasses import dataclass, field
from functools import cached_property

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import fact_cues
from symbounds.manuscript.elaboration.document import Document
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.elaboration.link_facts import step_explained_by
from symbounds.manuscript.elaboration.link_status import is_a_tuning
from symbounds.manuscript.outline import scopes
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.outline_cues import (
    LISTINGS,
    PASSING,
    PROVING_TITLE,
    labels_cited_in,
)
from symbounds.manuscript.outline.scopes import Scope, Sentence

_LONGEST_REMARK = 3
"""In sentences."""


@dataclass
class Standpoint:
    """`closed_cases` has the scopes in which a new case has ended what was supposed before it."""

    document: Document
    link: Link
    closed_cases: set[Scope] = field(default_factory=set)

    @property
    def _own(self) -> Sentence:
        return self.link.sentence

    @cached_property
    def sentence(self) -> Sentence:
        """From where earlier sentences are seen. A statement sees all of its proof."""
        return self.document.end_of_proof(self._own) or self._own

    @cached_property
    def cited(self) -> frozenset[str]:
        near = (self._own, *self._own.lead_in[:1], *filter(None, [self._own.explanation]))
        return frozenset(labels_cited_in(" ".join(each.text for each in near)))

    @cached_property
    def open(self) -> set[Scope]:
        return set(self.sentence.scope.outwards())

    @cached_property
    def proved(self) -> set[Scope]:
        """The statements whose proof this is."""
        return {scope.proves for scope in self.open if scope.proves}

    @cached_property
    def _goals(self) -> set[str]:
        """The labels in a title such as "Proof of (3)" or "Restatement of Lemma 2" around it."""
        titles = (each.title for each in self.open | self.proved if PROVING_TITLE.match(each.title))
        return {label for title in titles for label in labels_cited_in(title)}

    def is_to_be_shown(self, sentence: Sentence) -> bool:
        """Whether it is the "Then ..." of the statement whose proof this is."""
        return sentence.scope in self.proved and bool(fact_cues.CONCLUDING.match(sentence.words))

    def _is_promised(self, link: Link) -> bool:
        """Whether that statement concludes it, in words that also serve to suppose."""
        sentence, left = link.sentence, link.left.node
        is_a_range = left is None or left == Node(Kind.NAME, left.text) or not left.names()
        if sentence.scope not in self.proved or is_a_range:
            return False
        before = sentence.prose_before(link.index)
        return fact_cues.PROMISING.fullmatch(" ".join(before)) is not None

    def is_cited(self, sentence: Sentence) -> bool:
        return bool(self.cited) and not self.cited.isdisjoint(self.document.labels(sentence))

    def is_cited_itself(self, sentence: Sentence) -> bool:
        """Whether it is cited, and not just as a part of the proof or section that both are in."""
        shared = {scope.label for scope in self.open}
        return not (self.cited - shared).isdisjoint(self.document.labels(sentence))

    def hypotheses_hold(self, sentence: Sentence) -> bool:
        own, scope = self._own, sentence.scope
        if sentence in (own, own.explanation) or scope in self.proved:
            return True
        if self.sentence is not own and scope is self.sentence.scope:
            return False  # what its proof supposes is no hypothesis of the statement
        if _is_for_another_item(sentence, own):
            return False
        if scope in self.open:
            is_a_case = scope.kind is not scopes.ScopeKind.DOCUMENT or fact_cues.SUPPOSITION.search(
                sentence.words
            )
            if scope in self.closed_cases and is_a_case:
                return sentence.is_lasting
            is_near = sentence in own.lead_in and not PASSING.match(sentence.words)
            return is_near or scope.kind is scopes.ScopeKind.STATEMENT or not sentence.is_passing
        closed = [each for each in scope.outwards() if each not in self.open]
        return sentence in closed[-1].lasting

    def is_remarked_on(self, sentence: Sentence) -> bool:
        """Whether it is in the theorem just before the link, and no word between leaves that."""
        own, statement = self._own, sentence.scope
        if statement is not own.last_statement or statement.parent is not own.scope:
            return False
        between = own.scope.parts[statement.position + 1 : own.position + 1]
        prose = [part for part in between if isinstance(part, Sentence)]
        is_left = any(s.introduces or fact_cues.DEPARTING.search(s.words) for s in prose)
        return len(prose) <= _LONGEST_REMARK and not is_left

    def is_left_out(self, sentence: Sentence) -> bool:
        """Whether it is an assumption that the link's theorem does not list among its own."""
        if sentence.scope.kind is not scopes.ScopeKind.ASSUMPTION:
            return False
        if self.is_cited(sentence):
            return fact_cues.WITHOUT_ASSUMPTIONS.search(self._own.words) is not None
        labels, statements = self.document.assumption_labels, (self._own.scope, *self.proved)
        own = (each for each in statements if each.kind is scopes.ScopeKind.STATEMENT)
        return any(_omits(sentence.scope, each, labels) for each in own)

    def may_use(self, link: Link, holds: bool) -> bool:
        status, sentence = self.document.statements.status(link), link.sentence
        if link in self.link.chain:
            is_before = self.link.chain.index(link) < self.link.chain.index(self.link)
            return is_before and status is Status.DEFINED
        if status is Status.DEFINED:
            is_example = PASSING.match(sentence.words) and sentence is not self._own
            is_chosen = is_a_tuning(link) and not self.is_cited(sentence)
            return holds or not (is_example or is_chosen or _is_a_setting_of_a_run(link))
        if status is not Status.ASSERTED:
            return holds and not (_is_for_a_later_claim(link, self.link) or self._is_promised(link))
        if self.sentence is not self._own and sentence.scope is self.sentence.scope:
            return self._is_established(sentence)
        if sentence is self._own.explanation or (sentence is self._own and self._is_later(link)):
            is_chosen = _is_a_choice(link) and not self._is_drawn_from_it(link)
            return is_chosen or step_explained_by(link) == self.link.index
        if sentence is self._own and step_explained_by(self.link) == link.index:
            return False
        if sentence.scope in self.proved or sentence.scope.kind is scopes.ScopeKind.DEFINITION:
            return self.is_cited(sentence) and sentence.scope not in self.proved
        return self._is_established(sentence)

    def _is_drawn_from_it(self, later: Link) -> bool:
        """Whether a later equation of its sentence may rest on the link, and so cannot prove it."""
        if later.sentence is not self._own:
            return False
        if later.index == self.link.index:
            between = {*later.utterance.chain.before}
            return "implies" in between or (between == {"row"} and self.link.sign == "=")
        return not fact_cues.CHOOSING.search(self._own.words_between(self.link.index, later.index))

    def _is_later(self, link: Link) -> bool:
        return (link.index, link.token.start) > (self.link.index, self.link.token.start)

    def _is_established(self, sentence: Sentence) -> bool:
        """Whether what a sentence asserts still holds, and is not what the link is to show."""
        own, scope = self._own, sentence.scope
        if sentence is own:
            return not fact_cues.ANNOUNCING.search(own.words)
        if scope not in self.open and not self._goals.isdisjoint(self.document.labels(sentence)):
            return False
        later = scope.parts[sentence.position + 1 : sentence.position + 2]
        is_announced = fact_cues.ANNOUNCING.search(sentence.words) or any(
            isinstance(each, Sentence) and fact_cues.JUSTIFYING.match(each.words) for each in later
        )
        if is_announced or fact_cues.ABSURD.search(sentence.words):
            return False
        methods = [fact_cues.FOR_A_METHOD.match(each.words) for each in (own, sentence)]
        if len({method[1].lower() for method in methods if method}) == 2:
            return False
        if scope in self.open:
            is_conditional = PASSING.match(sentence.words) and sentence not in own.lead_in[:1]
            return scope not in self.closed_cases and not is_conditional
        if scope.kind is scopes.ScopeKind.ASSUMPTION or self.is_cited(sentence):
            return True
        is_loose_proof = any(s.kind is scopes.ScopeKind.PROOF and not s.proves for s in self.open)
        is_lemma = scope.kind is scopes.ScopeKind.STATEMENT and scope.section is own.scope.section
        return is_lemma and not is_loose_proof and self._is_done_with(scope)

    def _is_done_with(self, statement: Scope) -> bool:
        """A calculation just after a statement may be its proof, though nothing says so."""
        assert statement.parent is not None
        mine = next((s for s in self.open if s.parent is statement.parent), self._own)
        between = statement.parent.parts[statement.position + 1 : mine.position + 1]
        return any(isinstance(part, Scope) for part in between)


def _is_for_a_later_claim(hypothesis: Link, claim: Link) -> bool:
    """As the condition in "we have A, and moreover B if C" is not one of A."""
    if hypothesis.sentence is not claim.sentence or hypothesis.index <= claim.index:
        return False
    between = claim.sentence.words_between(claim.index, hypothesis.index)
    return fact_cues.FURTHERMORE.search(between) is not None


def _is_for_another_item(hypothesis: Sentence, claim: Sentence) -> bool:
    """Whether it is an item "If A, then B", and the claim stands in a later item."""
    is_conditional = fact_cues.CONDITIONAL_ITEM.match(hypothesis.words)
    if hypothesis.scope is not claim.scope or not is_conditional:
        return False
    between = claim.scope.parts[hypothesis.position + 1 : claim.position + 1]
    return any(isinstance(part, Sentence) and part.words.startswith(r"\item") for part in between)


def _omits(assumption: Scope, statement: Scope, labels: set[str]) -> bool:
    """Whether a statement cites some of the labels of assumptions, and not that of this one."""
    said = " ".join(each.text for each in statement.sentences())
    cited = set(labels_cited_in(said))
    if fact_cues.WITHOUT_ASSUMPTIONS.search(said):
        return True
    is_listed = not cited.isdisjoint(labels) and not fact_cues.CITING_A_RANGE.search(said)
    return is_listed and bool(assumption.label) and assumption.label not in cited


def _is_a_setting_of_a_run(link: Link) -> bool:
    """Whether it is the start value of an algorithm's variable, or what a figure was drawn with."""
    sides = (link.left.node, link.right.node)
    is_plain = all(node and node.kind in (Kind.NAME, Kind.NUMBER) for node in sides)
    is_timeless = is_plain and not any(node and node.below for node in sides)
    return is_timeless and any(LISTINGS.match(e.name) for e in link.sentence.scope.outwards())


def _is_a_choice(link: Link) -> bool:
    """Whether it only gives a name its value, as in "where we took t = 1"."""
    node = link.left.node
    return link.sign == "=" and not link.is_in_chain and bool(node and node.kind is Kind.NAME)
