r"""What the label of an `\underbrace` says: a name for that part, its value, or a bound on it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from sympy import Expr

from symbounds.core.brackets import closing
from symbounds.core.errors import SymboundsError
from symbounds.latex.read import shapes
from symbounds.latex.read.spelling_tables import BRACES
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import compared
from symbounds.manuscript.elaboration.events import ORDER
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.elaboration.step_atoms import Atom, names_in
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import readable_chains

_BRACE = re.compile(rf"\\(?:{'|'.join(sorted(BRACES))})\s*(?=\{{)")
_SCRIPT = re.compile(r"\s*[_^]\s*(?:(?=\{)|(\\[a-zA-Z]+|\w))")
MOST_BRACES = 40
"""In one formula. The labels of any more are not read."""
_NAMING = (":=", "=:")
_BINDERS = (Kind.OPERATOR, Kind.PROBABILITY)
_COMPOUND = (Kind.APPLY, Kind.CALL, *_BINDERS)


class _Brace(NamedTuple):
    """`text` is the braced part and its label as one relation. They run from `start` to `end`."""

    text: str
    start: int
    end: int
    has_sign: bool


class BracedFact(NamedTuple):
    """Under a sum or a mean it holds only there, of the part that has the `local` letters."""

    fact: Fact
    label: Expr
    local: frozenset[str]
    source: str
    extent: range

    def may_serve(self, link: Link) -> bool:
        """Whether the link has no like part elsewhere, as in a second sum over other indices."""
        elsewhere = {
            node.text
            for member in (link.left, link.right)
            for node in (member.node.walk() if member.node else ())
            if member.source != self.source or node.start not in self.extent
        }
        return not (self.local and self.local <= elsewhere)


def braced_facts(meanings: Meanings, index: int) -> Iterator[BracedFact]:
    """The definitions and the assertions that the braces of one formula make."""
    found: list[BracedFact] = []
    for brace in _braces(meanings.outline.formulas[index].text):
        with suppress(SymboundsError):
            found += _labelled(meanings, index, brace)
    # One label under two unlike parts, such as "const", says what kind of thing they are.
    values = {(each.label, each.fact.claim) for each in found if each.fact.claim.sign == "="}
    counts = Counter(label for label, _ in values if not label.is_number)
    yield from (each for each in found if counts[each.label] < 2)


def _braces(text: str) -> Iterator[_Brace]:
    for opening in islice(_BRACE.finditer(text), MOST_BRACES):
        last = closing(text, opening.end())
        if script := _SCRIPT.match(text, last + 1):
            end = script.end() if script[1] else closing(text, script.end()) + 1
            label = script[1] or text[script.end() + 1 : end - 1]
            has_sign = any(chain.signs for chain in readable_chains(label))
            relation = f"{text[opening.end() + 1 : last]} {'=' * (not has_sign)} {label}"
            yield _Brace(relation, opening.start(), end, has_sign)


def _labelled(meanings: Meanings, index: int, brace: _Brace) -> Iterator[BracedFact]:
    chains, formula = readable_chains(brace.text), meanings.outline.formulas[index]
    members = chains[0].members if len(chains) == 1 and not chains[0].after else ()
    nodes = [each.node for each in members if each.node and not each.unread]
    if len(members) != 2 or len(nodes) != 2 or "dots" in nodes[0].names():
        return  # a label under dots counts the terms
    sign, reader = chains[0].signs[0].text, meanings.plain_elaborator(index, nodes, brace.text)
    part, label = map(reader.lower, nodes)
    around = [*_binders_around(formula.text, brace.start)]
    outer = {letter for binder in around for letter in _bound_by(binder)}
    bound = frozenset(each for each in names_in(part - label) if each.letter in outer)
    places, extent = (formula.span(brace.start, brace.end),), range(brace.start, brace.end)
    if sign in _NAMING or (not brace.has_sign and _is_a_name(nodes[1])):
        # A name that hides the index of its sum would stand for one term and for all.
        if isinstance(label, Atom) and label.family not in names_in(part) and bound <= label.free:
            fact = Fact(
                compared(label, "=", part), Status.DEFINED, label, bound, bound, places=places
            )
            yield BracedFact(fact, label, frozenset(), formula.text, extent)
        return
    is_read = sign == "=" or (sign in ORDER and not any(map(reader.arrays.may_be_array, nodes)))
    is_a_value = brace.has_sign or label == 0 or any(n.kind in _COMPOUND for n in nodes[1].walk())
    if is_read and is_a_value:
        own = frozenset(nodes[0].names())
        local = (own - outer - {*nodes[1].names()} or own) if around else frozenset()
        fact = Fact(compared(part, sign, label), Status.ASSERTED, None, bound, places=places)
        yield BracedFact(fact, label, local, formula.text, extent)


def _is_a_name(label: Node) -> bool:
    """A small letter may be a tag, as (a) is, and a count may be a dimension."""
    if label.kind is not Kind.NAME or not shapes.is_letter(label):
        return False
    is_tag = len(label.text) == 1 and label.text.islower()
    return bool(label.below) or not (is_tag or label.text in letters.COUNTS)


def _binders_around(text: str, place: int) -> Iterator[Node]:
    members = (member.node for chain in readable_chains(text) for member in chain.members)
    nodes = (node for member in members if member for node in member.walk())
    return (n for n in nodes if n.kind in _BINDERS and n.start < place < n.end)


def _bound_by(operator: Node) -> list[str]:
    below = operator.below
    if below is None:
        return [*letters.INDICES | letters.TIMES] * (
            operator.kind is Kind.OPERATOR and operator.text != "E"
        )
    is_given_a_range = below.kind is Kind.CHAIN and below.marks in (("=",), ("in",), ("sim",))
    return (below.parts[0] if is_given_a_range else below).names()
