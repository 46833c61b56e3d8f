"""The slips of the pen that one part of a formula may have, each with the edit that undoes it."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node

VALUE = sympy.Symbol("'value")
_NUMBERS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 18, 24, 32, 64)
_FACTORS = (2, 3, 4, 8)


class BoundEdit(NamedTuple):
    """The part's new `value` in terms of its old `VALUE`, and its new `source`, with @ for the old.

    `words` say what was wrong. Edits of less `size` are preferred. `expanded` is the source with
    no macro of the author's, where that differs.
    """

    value: sympy.Expr
    source: str
    words: str
    size: float
    expanded: str = ""


def edits_of(
    node: Node,
    ancestors: tuple[Node, ...],
    text: str,
    symbols: Mapping[sympy.Expr, tuple[str, str]],
    typed: Callable[[Node], str],
) -> Iterator[BoundEdit]:
    """The edits of a node whose source is `text`. `symbols` may be lost; each is read and typed."""
    parent = ancestors[-1] if ancestors else node
    is_lone = node.head.kind is Kind.NAME or node.is_a(Kind.CALL, "abs", "norm")
    if node.kind is Kind.NUMBER:
        for number in map(sympy.Integer, _NUMBERS):
            yield BoundEdit(number, str(number), f"has {text} where {number} belongs", 1)
        yield from [BoundEdit(sympy.S.One, "", f"has a stray factor {text}", 0.5)] * _is_factor(
            parent
        )
    else:
        # A factor is best put in front of the whole product.
        size = 2 + _is_factor(parent) / 2
        for number in _FACTORS:
            yield BoundEdit(number * VALUE, f"{number}@", f"has lost a factor {number}", size)
            yield BoundEdit(
                VALUE / number, f"@/{number}", f"has lost a divisor {number}", size + 1.2
            )
        if not node.is_a(Kind.NAME, "e"):
            yield BoundEdit(VALUE**2, "@^2", f"has lost the square on {text}", 2 if is_lone else 3)
        yield BoundEdit(sympy.sqrt(VALUE), r"\sqrt{@}", f"has lost the root of {text}", 3)
        yield BoundEdit(sympy.log(VALUE), r"\log @", f"has lost the logarithm of {text}", 3)
        yield BoundEdit(sympy.E * VALUE, "e@", "has lost a factor e", size + 0.5)
        yield from [BoundEdit(sympy.S.One, "", f"has a stray factor {text}", 2)] * _is_factor(
            parent
        )
    yield BoundEdit(-VALUE, "-@", "has lost a minus sign", 2 + _is_factor(parent))
    for symbol, (name, own) in symbols.items():
        if node.kind is Kind.NUMBER and node.text == "1":
            yield BoundEdit(symbol, own, f"has lost a factor {own}", 1.5, name)
        elif is_lone:
            yield BoundEdit(symbol, own, f"has {text} where {own} belongs", 2.5, name)
        after = node.kind is Kind.NUMBER
        sources = (f"@{each}" if after else f"{each} @" for each in (own, name))
        yield BoundEdit(
            symbol * VALUE,
            next(sources),
            f"has lost a factor {own}",
            2.2 if after else 3,
            next(sources),
        )
        yield BoundEdit(VALUE / symbol, f"@/{own}", f"has lost a divisor {own}", 4, f"@/{name}")
        yield BoundEdit(
            VALUE**symbol, f"@^{{{own}}}", f"has lost the power {own}", 4, f"@^{{{name}}}"
        )
    if node.kind is Kind.POWER and node.parts[1].is_a(Kind.NUMBER, "2"):
        base = typed(node.parts[0])
        yield BoundEdit(sympy.sqrt(VALUE), base, f"has a stray square on {base}", 0.5)


def _is_factor(parent: Node) -> bool:
    return parent.kind is Kind.PRODUCT and parent.parts[-1].kind is not Kind.RECIPROCAL


def place_words(ancestors: tuple[Node, ...], node: Node) -> str:
    """Where in a bound a node stands, as in "the exponent"."""
    words, is_below = "the bound", False
    for outer, inner in pairwise((*ancestors, node)):
        if outer.is_a(Kind.CALL, "exp") or (outer.kind is Kind.POWER and inner is outer.parts[1]):
            words, is_below = "the exponent", False
        elif outer.is_a(Kind.CALL, "log") or outer.kind is Kind.ROOT:
            words, is_below = "the root" if outer.kind is Kind.ROOT else "the logarithm", False
        is_below ^= outer.kind is Kind.RECIPROCAL
    return f"the denominator in {words}".removesuffix(" in the bound") if is_below else words
