"""Formulas that start as a known bound does, but cannot be read to the end."""

import re

from symbounds.latex.read.syntax_tree import Kind
from symbounds.latex.read.tokens import Type, flattened
from symbounds.manuscript.outline.relations import Member
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols.name_traits import traits_of

_GAP_SIGNS = re.compile(
    r"\\(hat|widehat|bar|overline|mu\b|mathbb\s*\{?E|sum)|\bE\b|_\{?\\?\w*\{?(S|in)\b"
)


def resembles_a_bound(left: Member, right: Member) -> bool:
    """Whether the signs of a tail, a risk bound or a complexity bound are all there."""
    ours, theirs = (list(flattened(member.tokens)) for member in (left, right))
    used = {token.text for token in theirs if token.type in (Type.FUNCTION, Type.NAME)}
    text = left.source[left.start : left.end]
    is_event = any(token.is_a(Type.NAME, "P", "Pr", "Prob") for token in ours[:3])
    if is_event:
        return bool(used & {"exp", "e"} and used & notation.SIZES | used & {"sum"}) and bool(
            _GAP_SIGNS.search(text)
        )
    if left.node is None:
        return False
    names = [node for node in left.node.walk() if node.head.kind is Kind.NAME]
    sorts = {sort for node in names for sort in traits_of(node).sorts}
    if "risk" in sorts:
        return {"sqrt", "log"} <= used and bool(used & set(notation.LEVELS))
    if "growth" in sorts:
        return bool(used & {"binomial", "e"})
    return "empirical_complexity" in sorts and "sqrt" in used
