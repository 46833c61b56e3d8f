r"""What the label of an `\underbrace` says: a name for that part, its value, or a bound on it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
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
from symbounds.manuscript.outline.relations import readable_chains

_BRACE = re.compile(rf"\\(?:{'|'.join(sorted(BRACES))})\s*(?=\{{)")
_SCRIPT = re.compile(r"\s*[_^]\s*(?:(?=\{)|(\\[a-zA-Z]+|\w))")
_NAMING = (":=", "=:")
_COMPOUND = (Kind.APPLY, Kind.CALL, Kind.OPERATOR, Kind.PROBABILITY)


class _Brace(NamedTuple):
    """`text` is the braced part and its label as one relation. The part begins at `start`."""

    text: str
    start: int
    end: int
    has_sign: bool


def braced_facts(meanings: Meanings, index: int) -> Iterator[Fact]:
    """The definitions and the assertions that the braces of one formula make."""
    found: list[tuple[Expr, Fact]] = []
    for brace in _braces(meanings.outline.formulas[index].text):
        with suppress(SymboundsError):
            found += _labelled(meanings, index, brace)
    # One label under two unlike parts, such as "const", says what kind of thing they are.
    values = {(label, fact.claim) for label, fact in found if fact.claim.sign == "="}
    counts = Counter(label for label, _ in values if not label.is_number)
    yield from (fact for label, fact in found if counts[label] < 2)


def _braces(text: str) -> Iterator[_Brace]:
    for opening in _BRACE.finditer(text):
        last = closing(text, opening.end())
        if script := _SCRIPT.match(text, last + 1):
            end = script.end() if script[1] else closing(text, script.end()) + 1
            part, label = (
                text[opening.end() + 1 : last],
                script[1] or text[script.end() + 1 : end - 1],
            )
            has_sign = any(chain.signs for chain in readable_chains(label))
            yield _Brace(f"{part} {'=' * (not has_sign)} {label}", opening.end() + 1, end, has_sign)


def _labelled(meanings: Meanings, index: int, brace: _Brace) -> Iterator[tuple[Expr, Fact]]:
    """The value of the label, and what it says of its part."""
    chains, formula = readable_chains(brace.text), meanings.outline.formulas[index]
    members = chains[0].members if len(chains) == 1 and not chains[0].after else ()
    nodes = [each.node for each in members if each.node and not each.unread]
    if len(members) != 2 or len(nodes) != 2 or "dots" in nodes[0].names():
        return  # a label under dots counts the terms
    sign, reader = chains[0].signs[0].text, meanings.plain_elaborator(index, nodes, brace.text)
    part, label = map(reader.lower, nodes)
    outer = _bound_around(formula.text, brace.start)
    bound = frozenset(each for each in names_in(part - label) if each.letter in outer)
    places = (formula.span(brace.start, brace.end),)
    if sign in _NAMING or (not brace.has_sign and _is_a_name(nodes[1])):
        # A name that hides the index of its sum would stand for one term and for all.
        if isinstance(label, Atom) and label.family not in names_in(part) and bound <= label.free:
            claim = compared(label, "=", part)
            yield label, Fact(claim, Status.DEFINED, label, bound, bound, places=places)
        return
    is_read = sign == "=" or (sign in ORDER and not any(map(reader.arrays.may_be_array, nodes)))
    is_a_value = brace.has_sign or label == 0 or any(n.kind in _COMPOUND for n in nodes[1].walk())
    if is_read and is_a_value:
        yield label, Fact(compared(part, sign, label), Status.ASSERTED, None, bound, places=places)


def _is_a_name(label: Node) -> bool:
    """A small letter may be a tag, as (a) is, and a count may be a dimension."""
    if label.kind is not Kind.NAME or not shapes.is_letter(label):
        return False
    is_tag = len(label.text) == 1 and label.text.islower()
    return bool(label.below) or not (is_tag or label.text in letters.COUNTS)


def _bound_around(text: str, place: int) -> set[str]:
    """The letters that the sums, suprema and means around a place bind."""
    members = (member.node for chain in readable_chains(text) for member in chain.members)
    nodes = (node for member in members if member for node in member.walk())
    around = (n for n in nodes if n.kind is Kind.OPERATOR and n.start < place < n.end)
    return {letter for node in around for letter in _bound_by(node)}


def _bound_by(operator: Node) -> list[str]:
    below = operator.below
    if below is None:
        return [*letters.INDICES | letters.TIMES] * (operator.text != "E")
    is_given_a_range = below.kind is Kind.CHAIN and below.marks in (("=",), ("in",), ("sim",))
    return (below.parts[0] if is_given_a_range else below).names()
