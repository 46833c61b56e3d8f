"""What the form of a syntax tree alone says about its value."""

from collections.abc import Collection, Iterator, Sequence

from symbounds.latex.read.spelling_tables import INFIXES, LETTERS, words
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.read.tokens import Token, Type

UNREAD = ""
"""Stands among the names of a tree for text that was not read, and may hold any name."""

_LETTERS = frozenset(LETTERS.values()) - {"infty", "dots"}
_INDICES = words("i j k l mu nu")
_ORDERS = words("O o Omega Theta")
_SCALAR_FUNCTIONS = words("tr Tr trace det rank dim")
_DIFFERENTIALS = words("d Delta partial")


def is_letter(name: Node) -> bool:
    return (len(name.text) == 1 and name.text.isascii()) or name.text in _LETTERS


def is_beyond_algebra(node: Node) -> bool:
    r"""Whether a node is no number at all, or binds its neighbours by laws of its own.

    Such are `\infty`, the `\cup` of `A \cup B + C`, and the bar of `f(x)|_{x=0}`.
    """
    if node.kind in (Kind.CHAIN, Kind.LIST, Kind.QUANTIFIER) or node.is_a(Kind.CALL, "pm"):
        return True
    if "restricted" in node.marks:
        return node.below is None or node.below.kind is not Kind.NAME
    if node.kind is Kind.PRODUCT:
        heads = [_unraised(part).head for part in node.parts]
        return any(head.is_a(Kind.NAME, "infty", *INFIXES) for head in heads)
    if node.kind is Kind.APPLY:
        return node.head.text in INFIXES
    return node.is_a(Kind.NAME, "infty", "dots", *INFIXES)


def is_opaque(node: Node, functions: Collection[str] = ()) -> bool:
    r"""Whether a node only looks like arithmetic, as `\nabla f`, `x^{(i)}` and `dy/dx` do."""
    if node.kind is Kind.POWER:
        is_command = node.parts[1].kind is Kind.NAME and not is_letter(node.parts[1])
        letters = node.parts[1].parts if node.parts[1].kind is Kind.PRODUCT else (node,)
        has_indices = all(letter.is_a(Kind.NAME, *_INDICES) for letter in letters)
        is_index = has_indices and node.parts[0].kind is Kind.NAME
        return bool(node.text) or is_transposed(node) or is_command or is_index
    if node.kind is Kind.SUM or node.is_a(Kind.CALL, "min", "max"):
        return any(part.is_a(Kind.NAME, "dots") for part in node.parts)
    if node.is_a(Kind.CALL, "abs"):
        return node.variant == "card" or is_beyond_algebra(node.parts[0])
    if node.kind is not Kind.PRODUCT:
        return False
    factors = [_unraised(part) for part in node.parts if part.kind is not Kind.RECIPROCAL]
    names = (factor for factor in factors[:-1] if factor.kind is Kind.NAME)
    acts = any(not is_letter(name) or name.text in functions for name in names)
    has_dots = any(factor.is_a(Kind.NAME, "dots") for factor in factors)
    return acts or has_dots or "ast" in node.variant or any(map(_is_derivative, (node, *factors)))


def _unraised(node: Node) -> Node:
    return node.parts[0] if node.kind is Kind.POWER else node


def _is_derivative(node: Node) -> bool:
    if node.kind is not Kind.PRODUCT or node.parts[-1].kind is not Kind.RECIPROCAL:
        return False
    top, bottom = node.parts[0], node.parts[-1].parts[0]
    first, second = top.names()[:1], bottom.names()[:1]
    is_product = bottom.kind is Kind.PRODUCT and bottom.parts[0].kind is Kind.NAME
    return is_product and first == second and bool(_DIFFERENTIALS.intersection(first))


def is_exponential(power: Node) -> bool:
    """`e^x` is one even where e is also an error or an edge, and `e^2` need not be."""
    base, exponent = power.parts
    is_square = exponent.is_a(Kind.NUMBER, "2") and not base.variant
    return base == Node(Kind.NAME, "e") and not is_square and not is_transposed(power)


def is_transposed(node: Node) -> bool:
    r"""Whether a node is `x^\top` or `A^T`. In `\gamma^T` and `(1-x)^T`, T is a number."""
    if "top" in node.marks:
        return True
    if node.kind is not Kind.POWER or not node.parts[1].is_a(Kind.NAME, "T"):
        return False
    base = node.parts[0]
    terms = base.parts if base.kind is Kind.SUM else (base,)
    is_rate = base.is_a(Kind.NAME, "gamma", "rho", "lambda", "alpha", "delta", "e")
    is_scalar = base.is_a(Kind.CALL, "abs", "norm") or _has_a_named_divisor(base)
    return not (is_rate or is_scalar or any(term.kind is Kind.NUMBER for term in terms))


def _has_a_named_divisor(node: Node) -> bool:
    """Whether it is a fraction such as `m/T`, whose T is then a number."""
    divisors = (part for part in node.parts if part.kind is Kind.RECIPROCAL)
    return node.kind is Kind.PRODUCT and any("T" in each.names() for each in divisors)


def is_order(node: Node) -> bool:
    """Whether a node is such as `O(n)`, which stands for another number each time."""
    return node.kind is Kind.APPLY and node.head.text in _ORDERS


def is_set(node: Node) -> bool:
    name = node.head
    is_styled = name.kind is Kind.NAME and bool({"cal", "bb", "frak"} & set(name.marks))
    return is_styled or node.is_a(Kind.CALL, "[", "\\{") or is_beyond_algebra(node)


def is_scalar_function(node: Node) -> bool:
    if node.kind is Kind.APPLY:
        return node.head.text in _SCALAR_FUNCTIONS or is_set(node)
    return node.kind is Kind.PROBABILITY or node.is_a(Kind.CALL, "norm", "angle", "abs")


def is_never_negative(node: Node) -> bool:
    if node.is_a(Kind.OPERATOR, "E", "sup", "inf", "sum"):
        body = node.parts[0]
        is_square = body.kind is Kind.POWER and body.parts[1].is_a(Kind.NUMBER, "2")
        return is_square or is_never_negative(body)
    if node.kind is Kind.APPLY:
        return node.head.text in ("Var", "var", "KL")
    return node.kind is Kind.PROBABILITY or node.is_a(Kind.CALL, "norm", "abs")


def mentioned(node: Node) -> Iterator[str]:
    """The letters that a tree may depend on."""
    for inner in node.walk():
        if inner.kind is Kind.NAME:
            yield inner.text
            if not is_letter(inner):
                yield from inner.text  # a word such as ij may be letters run together
        elif inner.kind is Kind.LABEL or (inner.kind is Kind.LIST and "prose" in str(inner.marks)):
            yield UNREAD


def always_applied(sides: Sequence[Sequence[Token]]) -> set[str]:
    """The names that parentheses follow wherever they stand, and which so may be functions."""
    followed: dict[str, bool] = {}
    waiting = list(sides)
    while waiting:
        items = waiting.pop()
        waiting += (item.items for item in items if item.items)
        for index, item in enumerate(items):
            if item.type is Type.NAME:
                is_followed = _is_before_parentheses(items, index + 1)
                followed[item.text] = followed.get(item.text, True) and is_followed
    return {name for name, always in followed.items() if always}


def _is_before_parentheses(items: Sequence[Token], index: int) -> bool:
    while index < len(items) and items[index].is_a(Type.SIGN, "^", "_", "prime"):
        index += 1 if items[index].text == "prime" else 2
    return index < len(items) and items[index].is_a(Type.GROUP, "(", "[")
