"""The meaning of each link of a manuscript, worked out on demand and only once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.read import shapes
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.read.tokens import Token, flattened
from symbounds.manuscript.elaboration import letters, trait_cues
from symbounds.manuscript.elaboration.array_names import Arrays
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.elaborator import Elaborator
from symbounds.manuscript.elaboration.step_atoms import Atom
from symbounds.manuscript.elaboration.values import Usage
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import Member, names_in
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition.context.declarations import Declarations, Sort

MOST_TOKENS = 600
"""A longer side is not checked as a step."""
_FAR_SENTENCES = 20
_NUMBERS = (Sort.REAL, Sort.WHOLE, Sort.COUNT, Sort.LEVEL)


@dataclass(frozen=True)
class Side:
    """A member's value, and what its roots, logarithms and divisors need."""

    value: Expr
    defined: tuple[tuple[ZeroComparison, tuple[Atom, ...]], ...]
    is_array: bool


class Meanings:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.declarations = outline, Declarations(outline.formulas)
        self.usage, self.side = cache(self._usage), cache(self._side)
        self._is_linear_algebra = cache(self._speaks_of_linear_algebra)

    def elaborator(self, link: Link, source: str = "") -> Elaborator:
        """A reader for the members of a link's chain, or for other text in their place."""
        usage, members = self.usage(link.chain[0])
        return Elaborator(source or link.formula.text, usage, members)

    def plain_elaborator(self, index: int, nodes: Sequence[Node], source: str = "") -> Elaborator:
        """A reader for parts of a formula that are in no link, or for other text in its place."""
        usage = self._usage_of(index, nodes, ())
        return Elaborator(source or self.outline.formulas[index].text, usage, nodes)

    def sides(self, link: Link) -> tuple[Side, Side] | None:
        first = link.chain[0]
        left, right = self.side(first, link.left), self.side(first, link.right)
        if not (left or right) and (rests := _without_shared_order(link)):
            members = zip((link.left, link.right), rests, strict=True)
            left, right = (self.read(first, member.source, rest) for member, rest in members)
        return (left, right) if left and right else None

    def _side(self, first: Link, member: Member) -> Side | None:
        if member.unread or sum(1 for _ in flattened(member.tokens)) > MOST_TOKENS:
            return None
        return self.read(first, member.source, member.node) if member.node else None

    def read(self, link: Link, source: str, node: Node, log_base: int | None = None) -> Side | None:
        """The value of a tree in the place of one of the link's sides.

        `log_base` counts only where the text gives none.
        """
        reader = self.elaborator(link, source)
        reader.log_base = reader.log_base or log_base
        try:
            value = reader.lower(node)
        except SymboundsError:
            return None
        return Side(value, tuple(reader.defined), reader.arrays.may_be_array(node))

    def _usage(self, first: Link) -> tuple[Usage, list[Node]]:
        members = [first.left, *(link.right for link in first.chain)]
        nodes = [member.node for member in members if member.node]
        return self._usage_of(first.index, nodes, [member.tokens for member in members]), nodes

    def _usage_of(
        self, index: int, nodes: Sequence[Node], tokens: Sequence[Sequence[Token]]
    ) -> Usage:
        sentence = self.outline.sentences[index]
        last = max(sentence.formulas) if not sentence.given else index

        near = " ".join(each.words for each in (sentence, *sentence.lead_in))

        def sort(node: Node) -> Sort | None:
            return self.declarations.sort(node, last)

        def is_array(node: Node) -> bool | None:
            own = sort(node)
            is_abstract = own is not None and trait_cues.ABSTRACT_ALGEBRA.search(near) is not None
            is_a_number = own in _NUMBERS or own is Sort.RANDOM
            return False if is_a_number else (own is Sort.ARRAY or is_abstract) or None

        inner = [each for node in nodes for each in node.walk()]
        names = {each for each in inner if each.kind is Kind.NAME}
        # Nobody puts brackets around one letter that is only a factor.
        at_a_point = {n.head.text for n in inner if [a.kind for a in n.arguments] == [Kind.NAME]}
        always_applied = shapes.always_applied(tokens)
        coefficients = letters.COEFFICIENTS - (at_a_point & always_applied)
        applied = always_applied - coefficients
        functions = {n.text for n in names if n.text in applied and sort(n) not in _NUMBERS}
        powers = (each for each in inner if each.kind is Kind.POWER)
        if any(n.is_a(Kind.CALL, "exp") for n in inner) or any(map(shapes.is_exponential, powers)):
            functions -= letters.POSITIVE | {"s"}
        heads = Counter(each.head for each in inner if each.kind is Kind.APPLY)
        uses = Counter(each for each in inner if each.kind is Kind.NAME)
        products = (each for each in inner if each.kind is Kind.PRODUCT)
        factors = {part for each in products for part in each.parts if part.kind is Kind.NAME}
        numbers = {
            head.text
            for head, count in heads.items()
            if uses[head] > count and not head.below and head.text not in letters.FUNCTIONS
            if shapes.is_letter(head)
            if head.text in coefficients or (head in factors and head.text not in applied)
        }
        variables = {n.text for n in names if n.text in ("e", "pi") and not n.variant and sort(n)}
        return Usage(
            Arrays(nodes, is_array, self._is_linear_algebra(sentence)),
            frozenset(functions | (letters.FUNCTIONS & {head.text for head in heads})),
            frozenset(numbers),
            frozenset(variables),
            self.declarations.log_base(index),
        )

    def _speaks_of_linear_algebra(self, sentence: Sentence) -> bool:
        near = (sentence, *sentence.lead_in, *filter(None, [sentence.explanation]))
        is_near = any(trait_cues.LINEAR_ALGEBRA.search(each.text) for each in near)
        earlier = islice(sentence.standing(trait_cues.LINEAR_ALGEBRA), _FAR_SENTENCES)
        return is_near or any(self._capitals(each) & self._capitals(sentence) for each in earlier)

    def _capitals(self, sentence: Sentence) -> set[str]:
        texts = (self.outline.formulas[index].text for index in sentence.formulas)
        found = {letter for text in texts for letter in names_in(text) if letter.isupper()}
        return found - {"E", "P", "R"} - letters.COUNTS


def _without_shared_order(link: Link) -> list[Node]:
    """The sides less a term such as `O(n)` that a step carries over, if there is just one."""
    nodes = [member.node for member in (link.left, link.right) if not member.unread]
    sums = [node for node in nodes if node and node.kind is Kind.SUM]
    orders = [[part for part in node.parts if shapes.is_order(part)] for node in sums]
    if len(sums) < 2 or orders[0] != orders[1] or len(orders[0]) != 1:
        return []
    return [replace(n, parts=tuple(p for p in n.parts if p not in orders[0])) for n in sums]
