"""Put a font or an accent on what it applies to."""

from dataclasses import replace

from symbounds.latex.read.spelling_tables import ACCENTS
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.read.tokens import Token

_ACCENTS = frozenset(ACCENTS.values())


def marked(node: Node, mark: Token) -> Node:
    """An accent covers the whole node, and a font reaches every name within it."""
    if not (mark.text or mark.variant):
        return node
    if mark.text and node.kind is Kind.PRODUCT and all(map(_is_bare, node.parts)):
        node = Node(Kind.NAME, node.spelled(), variant="".join(p.variant for p in node.parts))
    if node.kind is Kind.NAME or (node.kind is Kind.NUMBER and mark.text):
        return _marked_name(node, mark)
    if node.kind is Kind.APPLY:
        head = _marked_name(node.head, mark)
        variant = node.variant + f" under {mark.text}" * (mark.text in _ACCENTS)
        return replace(node, parts=(head, *node.arguments), variant=variant)
    if mark.text in _ACCENTS:
        return Node(Kind.CALL, mark.text, (node,))
    if node.kind is Kind.POWER:
        return replace(node, parts=(marked(node.parts[0], mark), node.parts[1]))
    parts = (part if part.kind is Kind.NUMBER else marked(part, mark) for part in node.parts)
    return replace(node, parts=tuple(parts))


def _is_bare(node: Node) -> bool:
    return node == Node(Kind.NAME, node.text)


def _marked_name(name: Node, mark: Token) -> Node:
    is_stacked = mark.text in _ACCENTS and not _ACCENTS.isdisjoint(name.marks)
    is_new = mark.text and (is_stacked or mark.text not in name.marks)
    marks = tuple(sorted((*name.marks, mark.text))) if is_new else name.marks
    font = "" if mark.variant == "rm" and len(name.text) > 1 else mark.variant
    variant = name.variant + font + f" under {mark.text}" * is_stacked
    return replace(name, kind=Kind.NAME, marks=marks, variant=variant)
