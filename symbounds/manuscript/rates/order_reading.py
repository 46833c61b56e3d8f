r"""A link such as `f = h + O(g)` or `f \lesssim g`, as an excess and the order claimed for it."""

from dataclasses import dataclass, replace

import sympy
from sympy import Expr

from symbounds.latex.read import shapes
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.elaboration.step_atoms import Head, all_atoms, name, names_in
from symbounds.manuscript.outline.links import Link

_HOLE = "order@"


@dataclass(frozen=True)
class RateClaim:
    """`excess` is at most a constant times `order`, and so is its negative if `is_two_sided`.

    An O that `is_marked`, as in `O_d` or `O^*`, hides more than we can know.
    """

    excess: Expr
    order: Expr
    is_two_sided: bool = False
    hides_logs: bool = False
    is_marked: bool = False


def is_about_a_rate(link: Link) -> bool:
    if link.token.variant == "lesssim":
        return True
    if link.sign not in ("=", "<=", "<") or "O" not in link.formula.text:
        return False
    return link.right.node is not None and bool(_orders(link.right.node))


def rate_claim(meanings: Meanings, link: Link, left: Node, right: Node) -> RateClaim | None:
    """The claim, with these trees as the readings of the link's sides."""
    small = meanings.read(link, link.left.source, left)
    if small is None or small.is_array or link.left.unread or link.right.unread:
        return None
    if link.token.variant == "lesssim":
        large = _value(meanings, link, right)
        claim = None if large is None else RateClaim(small.value, large)
    else:
        claim = _with_big_o(meanings, link, small.value, right)
    atoms = all_atoms(sympy.Tuple(claim.excess, claim.order)) if claim else ()
    return None if any(atom.is_a(Head.OPAQUE, Head.ORDERED) for atom in atoms) else claim


def _with_big_o(meanings: Meanings, link: Link, small: Expr, right: Node) -> RateClaim | None:
    orders = _orders(right)
    if len(orders) != 1 or orders[0].head.text != "O" or len(orders[0].arguments) != 1:
        return None
    call, hole = orders[0], name(_HOLE)
    inside = _value(meanings, link, call.arguments[0])
    whole = _value(meanings, link, _without(right, call))
    if inside is None or whole is None:
        return None
    offset, term = whole.as_independent(hole, as_Add=True)
    scale = term / hole
    if term == 0 or hole in names_in(offset) | names_in(scale):
        return None
    marks = set(call.head.marks)
    scripts = (call.head.below, call.head.above, call.below, call.above)
    is_marked = bool(marks - {"cal", "tilde", "bold"}) or any(scripts)
    return RateClaim(small - offset, scale * inside, link.sign == "=", "tilde" in marks, is_marked)


def _value(meanings: Meanings, link: Link, node: Node) -> Expr | None:
    side = meanings.read(link, link.right.source, node)
    return None if side is None or side.is_array else side.value


def _orders(node: Node) -> list[Node]:
    return list(filter(shapes.is_order, node.walk()))


def _without(node: Node, call: Node) -> Node:
    if node is call:
        return Node(Kind.NAME, _HOLE, start=call.start, end=call.end)
    return replace(node, parts=tuple(_without(part, call) for part in node.parts))
