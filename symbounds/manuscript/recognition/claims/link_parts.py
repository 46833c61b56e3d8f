"""A link that says several things at once: a bound in cases, or one on the larger of two tails."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.read.tokens import Token, Type
from symbounds.manuscript.outline.relations import Member
from symbounds.manuscript.recognition.claims.claim import AT_LEAST, AT_MOST

_MOST_PARTS = 4
_ANNOUNCING = re.compile(r"(if|for|when|and|\$[^$]*\$|[\s,.;])*")


class LinkPart(NamedTuple):
    """`small <= large` where each of the `conditions` holds, and perhaps more that `is_unread`."""

    small: Member
    large: Member
    conditions: tuple[Node, ...] = ()
    is_unread: bool = False


def parts_of(small: Member, large: Member) -> list[LinkPart]:
    """The simpler links that together say `small <= large`; none if it is simple itself."""
    if len(large.tokens) == 1 and large.tokens[0].variant == "cases":
        rows = _split(large.tokens[0].items, lambda token: token.is_a(Type.BREAK, "row"))
        parts = [_case(small, large.source, row) for row in rows]
    else:
        terms = (Member(small.source, tokens) for tokens in _of_a_maximum(small.tokens))
        parts = [LinkPart(term, large) for term in terms]
    is_read = all(part.small.node and part.large.node for part in parts)
    return parts if is_read and 1 < len(parts) <= _MOST_PARTS else []


def _split(tokens: Sequence[Token], is_cut: Callable[[Token], bool]) -> list[tuple[Token, ...]]:
    return [tuple(run) for cut, run in groupby(tokens, is_cut) if not cut]


def _of_a_maximum(tokens: Sequence[Token]) -> list[tuple[Token, ...]]:
    if len(tokens) == 2 and tokens[0].is_a(Type.FUNCTION, "max"):
        return _split(tokens[1].items, lambda token: token.is_a(Type.BREAK, ","))
    if any(token.is_a(Type.SIGN, "+", "-") for token in tokens):
        return []
    return _split(tokens, lambda token: token.type is Type.UNKNOWN and token.variant == "or")


def _case(small: Member, source: str, row: tuple[Token, ...]) -> LinkPart:
    ends = (
        at
        for at, (before, token) in enumerate(pairwise(row), 1)
        if token.type is Type.BREAK or "&" in source[before.end : token.start]
    )
    end = next(ends, len(row))
    said = [Member(source, run).node for run in _split(row[end:], _is_a_break)]
    conditions = tuple(each for node in said if node for each in _comparisons(node))
    words = " ".join(token.variant for token in row[end:] if token.is_a(Type.BREAK, "prose"))
    is_read = all(node and [*_comparisons(node)] for node in said) and bool(said or "$" in words)
    is_read = is_read and _ANNOUNCING.fullmatch(words) is not None
    return LinkPart(small, Member(source, row[:end]), conditions if is_read else (), not is_read)


def _is_a_break(token: Token) -> bool:
    return token.type is Type.BREAK


def _comparisons(chain: Node) -> Iterator[Node]:
    if chain.kind is Kind.CHAIN and set(chain.marks) <= {*AT_MOST, *AT_LEAST}:
        for pair, sign in zip(pairwise(chain.parts), chain.marks, strict=True):
            yield Node(Kind.CHAIN, parts=pair, marks=(sign,))
