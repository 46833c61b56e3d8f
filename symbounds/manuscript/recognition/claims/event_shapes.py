"""Other ways to write the event that a variable lies between two ends."""

from collections.abc import Callable
from dataclasses import replace

from symbounds.latex.read.syntax_tree import Kind, Node


def as_sandwich(node: Node) -> Node:
    r"""`x \in [a, b]` or `x \in (1 \pm t) c` as `a <= x <= b`. The text says if it is denied."""
    if node.marks not in (("in",), ("notin",)):
        return node
    inner, space = node.parts
    ends = space.parts if space.kind is Kind.LIST else ()
    if not ends and (signed := both_signs(space)):
        ends = signed
    elif len(ends) != 2 or not any(part.kind is Kind.SUM for part in (ends[0], *ends[0].parts)):
        return node
    return Node(Kind.CHAIN, node.marks[0], (ends[0], inner, ends[1]), ("<=", "<="))


def both_signs(node: Node) -> tuple[Node, ...]:
    r"""The lower and the upper value of a formula with one `\pm`; none for any other."""
    if sum(part.is_a(Kind.CALL, "pm") for part in node.walk()) != 1:
        return ()
    return _with_sign(node, _minus), _with_sign(node, lambda term: term)


def _minus(term: Node) -> Node:
    return Node(Kind.NEGATION, parts=(term,), start=term.start, end=term.end)


def _with_sign(node: Node, signed: Callable[[Node], Node]) -> Node:
    if node.is_a(Kind.CALL, "pm"):
        return signed(node.parts[0])
    return replace(node, parts=tuple(_with_sign(part, signed) for part in node.parts))


def alternatives(event: Node) -> tuple[Node, ...]:
    """The two comparisons of an event "A or B"."""
    joining = [mark.split()[-1:] for mark in event.marks]
    is_either = event.kind is Kind.LIST and joining == [[], ["or"], []]
    is_plain = all(part.kind is Kind.CHAIN and len(part.parts) == 2 for part in event.parts)
    return event.parts if is_either and is_plain else ()
