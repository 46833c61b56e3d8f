"""Tell a quantity of the catalogue by the patterns that `catalog/cues.py` spells it with."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from symbounds.catalog.cues import SPELLINGS, QuantityPattern
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.syntax_tree import Kind, Node


class Spelled(NamedTuple):
    """The quantities that it may be, the first pattern that fits, and what stands in its holes."""

    sorts: tuple[str, ...]
    spelling: QuantityPattern
    holes: dict[str, Node]


def spelled(node: Node, variables: frozenset[str] = frozenset()) -> Spelled | None:
    """The quantities that the node is a spelling of. X may also be one of the `variables`."""
    found: list[Spelled] = []
    for sort, spelling, pattern in _patterns(node.kind):
        holes: dict[str, Node] = {}
        if _fits(pattern, node, _widened(spelling, variables), holes):
            found.append(Spelled((sort,), spelling, holes))
    sorts = tuple(dict.fromkeys(each.sorts[0] for each in found))
    return found[0]._replace(sorts=sorts) if found else None


def _widened(spelling: QuantityPattern, variables: frozenset[str]) -> QuantityPattern:
    if not variables or "X" not in spelling.holes:
        return spelling
    letters = " ".join([spelling.holes["X"], *sorted(variables)])
    return replace(spelling, holes={**spelling.holes, "X": letters})


@cache
def _patterns(kind: Kind) -> list[tuple[str, QuantityPattern, Node]]:
    return [each for each in _all_patterns() if each[2].kind is kind]


def _all_patterns() -> Iterator[tuple[str, QuantityPattern, Node]]:
    for sort, spellings in SPELLINGS.items():
        yield from ((sort, each, read_tree(each.latex)) for each in spellings)


def _fits(pattern: Node, node: Node, spelling: QuantityPattern, holes: dict[str, Node]) -> bool:
    if pattern.kind is Kind.NAME and pattern.text in spelling.holes:
        letters = spelling.holes[pattern.text].split()
        is_allowed = not letters or node.is_a(Kind.NAME, *letters)
        return is_allowed and holes.setdefault(pattern.text, node) == node
    ours, theirs = as_exp(pattern), as_exp(node)
    is_alike = ours.text == theirs.text or (
        ours.kind is Kind.APPLY and set(theirs.text) <= {*"/;,"}
    )
    if not is_alike or (ours.kind, len(ours.parts)) != (theirs.kind, len(theirs.parts)):
        return False
    if ours.kind is Kind.OPERATOR:  # it may say in any way what it ranges over
        inner = theirs.parts[0]
        is_conditional = spelling.conditional and inner.marks == ("", "mid", "")
        inner = inner.parts[0] if is_conditional else inner
        is_plain = not (theirs.marks or (theirs.above and theirs.text != "sum"))
        return is_plain and _fits(ours.parts[0], inner, spelling, holes)
    if ours.kind is Kind.CALL and (ours.below, ours.marks) != (theirs.below, theirs.marks):
        return False
    return all(_fits(x, y, spelling, holes) for x, y in zip(ours.parts, theirs.parts, strict=True))


def as_exp(node: Node) -> Node:
    r"""`e^x` as `\exp(x)`, and `t(x)` as a product, which it is in an exponent."""
    if node.kind is Kind.POWER and node.parts[0] == Node(Kind.NAME, "e"):
        node = Node(Kind.CALL, "exp", node.parts[1:])
    if node.is_a(Kind.CALL, "exp") and node.parts[0].kind is Kind.APPLY:
        return Node(Kind.CALL, "exp", (Node(Kind.PRODUCT, parts=node.parts[0].parts),))
    return node
