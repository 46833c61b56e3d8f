"""A manuscript as the steps of its proofs see it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import takewhile

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.read.tokens import Type, flattened
from symbounds.manuscript.elaboration import fact_cues, trait_cues
from symbounds.manuscript.elaboration.descriptions import subjects
from symbounds.manuscript.elaboration.link_facts import Statements
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    name,
)
from symbounds.manuscript.outline import relations, scopes
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.scopes import Scope, Sentence
from symbounds.manuscript.sources.formulas import Formula

_LABEL = re.compile(r"\\label\{([^{}]*)\}")
_EQUAL_TO_ONE = re.compile(r"(\||Vert|[}\w)])\s*&?=\s*&?\s*1(?![\d/^]|\.\d|\}\s*\^)")
UBIQUITOUS = {"i", "j", "e", "E", "P", "Pr", "dots", "infty", "pi"}


class Document:
    """A manuscript's sentences with formulas, by the letters that they use."""

    def __init__(self, outline: Outline, links: Sequence[Link]) -> None:
        self.outline, self.meanings = outline, Meanings(outline)
        self.statements = Statements(self.meanings, links)
        self.sentences = sorted(set(outline.sentences.values()), key=lambda s: (s.end, s.start))
        self.order = {sentence: at for at, sentence in enumerate(self.sentences)}
        self.letters, self.labels = cache(self._letters), cache(self._labels)
        self.named = cache(self._named)
        self.new_cases = {each for each in self.sentences if _opens_a_case(each)}
        assumed = (s.scope for s in self.sentences if s.scope.kind is scopes.ScopeKind.ASSUMPTION)
        self.assumption_labels = {scope.label for scope in assumed}
        self.definitions: dict[str, list[Link]] = {}
        for link in links:
            is_formal = link.sign == ":=" or link.sentence.scope.kind is scopes.ScopeKind.DEFINITION
            if is_formal and not link.previous and link.sign in ("=", ":="):
                tokens = (t for t in flattened(link.left.tokens) if t.type is Type.NAME)
                self.definitions.setdefault(next((t.text for t in tokens), ""), []).append(link)
        self._ends: dict[Scope, Sentence] = {}
        for sentence in self.sentences:
            proofs = (scope for scope in sentence.scope.outwards() if scope.proves)
            self._ends |= {s.proves: sentence for s in proofs if s is sentence.scope and s.proves}

    def end_of_proof(self, sentence: Sentence) -> Sentence | None:
        """The last sentence with a formula in the proof of the statement that holds this one."""
        end = self._ends.get(sentence.scope)
        return end if end and self.order[end] > self.order[sentence] else None

    def turn_of(self, sentence: Sentence) -> tuple[int, bool]:
        """When a sentence is judged: that of a statement only after its proof."""
        end = self.end_of_proof(sentence)
        return self.order[end or sentence], end is not None

    @cached_property
    def normalised(self) -> frozenset[str]:
        r"""The letters to which some formula gives a norm or a sum of 1, as in `\|w\| = 1`."""
        texts = (each.text for each in self.outline.formulas if _EQUAL_TO_ONE.search(each.text))
        chains = (chain for text in texts for chain in relations.readable_chains(text))
        found = (node for chain in chains for node in _equal_to_one(chain))
        sized = (n for n in found if n.is_a(Kind.CALL, "norm") or n.is_a(Kind.OPERATOR, "sum"))
        heads = (part.head for node in sized for part in node.parts[0].walk())
        worded = (s for s in self.sentences if trait_cues.UNIT_VECTOR.search(s.words))
        units = {letter for sentence in worded for letter in self._called_unit(sentence)}
        return frozenset({n.text for n in heads if n.kind is Kind.NAME} | units) - UBIQUITOUS

    def _called_unit(self, sentence: Sentence) -> set[str]:
        texts = (self.outline.formulas[index].text for index in sentence.formulas)
        return {node.text for text in texts for node in subjects(text)}

    def _letters(self, sentence: Sentence) -> frozenset[str]:
        texts = (self.outline.formulas[index].text for index in sentence.formulas)
        return frozenset().union(*map(relations.names_in, texts)) - UBIQUITOUS

    def _labels(self, sentence: Sentence) -> frozenset[str]:
        """Expansion drops labels, so they are looked for where the author typed them."""
        formulas = (self.outline.formulas[index] for index in sentence.formulas)
        spans = [self.outline.text.span(*each.extent) for each in formulas if each.display]
        own = {label for span in spans for label in _LABEL.findall(span.text)}
        return frozenset(own | {scope.label for scope in sentence.scope.outwards() if scope.label})

    def _named(self, sentence: Sentence) -> frozenset[Atom]:
        """The names that a sentence brings in, as in "let f be", or gives a new value."""
        found: list[Node] = []
        for formula in (self.outline.formulas[index] for index in sentence.formulas):
            is_bare = not relations.HAS_RELATION.search(formula.text) and not formula.display
            if update := fact_cues.UPDATE.match(formula.text):
                found += subjects(update[1])
            elif is_bare and (
                fact_cues.NAMING.search(formula.before[-20:]) or _is_changed(formula)
            ):
                found += subjects(formula.text)
        return frozenset(map(family_of, found))


def _is_changed(formula: Formula) -> bool:
    before = formula.before[-50:]
    is_anew = fact_cues.NOW.search(before) and fact_cues.CHANGED.match(formula.after)
    return bool(is_anew or fact_cues.CHANGING.search(before))


def _opens_a_case(sentence: Sentence) -> bool:
    """The items of a theorem or an assumption are its hypotheses, and not cases."""
    earlier = (sentence.scope.parts[at] for at in range(sentence.position - 1, -1, -1))
    prose = takewhile(lambda part: isinstance(part, Sentence) and not part.formulas, earlier)
    if any(
        fact_cues.WITHDRAWING.search(each.words)
        for each in (sentence, *prose)
        if isinstance(each, Sentence)
    ):
        return True
    found = fact_cues.NEW_CASE.search(sentence.words)
    is_listed = sentence.scope.kind in (scopes.ScopeKind.STATEMENT, scopes.ScopeKind.ASSUMPTION)
    return found is not None and not (is_listed and found[0].startswith(r"\item"))


def _equal_to_one(chain: relations.Chain) -> Iterator[Node]:
    """What a chain, or a subscript within it, says is 1. A power of it is then 1 too."""
    nodes = [member.node or Node(Kind.LABEL) for member in chain.members]
    whole = Node(Kind.CHAIN, parts=tuple(nodes), marks=tuple(sign.text for sign in chain.signs))
    for inner in (node for node in whole.walk() if node.kind is Kind.CHAIN):
        for left, sign, right in zip(inner.parts, inner.marks, inner.parts[1:], strict=False):
            if sign == "=" and right.is_a(Kind.NUMBER, "1"):
                yield left.parts[0] if left.kind is Kind.POWER else left


def family_of(node: Node) -> Atom:
    return name(node.text, *node.marks, *node.variant.split())
