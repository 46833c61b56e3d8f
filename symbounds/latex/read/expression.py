"""One expression or relation, in LaTeX or plain text, over symbols that are known in advance."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import nearest_hint
from symbounds.latex.read.choices import Choices, readings
from symbounds.latex.read.clauses import check_length
from symbounds.latex.read.groups import grouped
from symbounds.latex.read.lowering import RELATIONS, Lowering
from symbounds.latex.read.parser import parse
from symbounds.latex.read.scanner import tokenize
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError

_SIGNS = {**RELATIONS, "!=": sympy.Ne}


@dataclass(frozen=True)
class ReadExpression:
    """`expr` is defined where the `conditions` hold. `notes` say how ambiguous input was taken."""

    expr: sympy.Basic
    conditions: tuple[Relational, ...]
    notes: tuple[str, ...]


def read_expression(text: str, symbols: Mapping[sympy.Symbol, str]) -> ReadExpression:
    """`text` as a SymPy expression. Each symbol may be typed by its name or by the LaTeX given."""
    return _read(text, symbols, _Named.lower)


def read_relation(text: str, symbols: Mapping[sympy.Symbol, str]) -> ReadExpression:
    """Likewise for one inequality or equation, which stays unevaluated."""
    return _read(text, symbols, _Named.relation)


@lru_cache(maxsize=4096)
def read_tree(text: str) -> Node:
    """The usual reading of a piece of LaTeX, as a syntax tree."""
    check_length(text)
    return parse(text, grouped(tokenize(text)))


class _Named(Lowering):
    def __init__(self, source: str, meanings: Mapping[Node, sympy.Symbol]) -> None:
        super().__init__(source)
        self.meanings = meanings

    def known(self, node: Node) -> sympy.Expr | None:
        return self.meanings.get(node)

    def unknown(self, node: Node) -> sympy.Expr:
        if node.is_a(Kind.OPERATOR, "sum") and (total := self.total(node)) is not None:
            return total
        if node == Node(Kind.NAME, "E"):  # as SymPy prints Euler's number
            return sympy.E
        if node.is_a(Kind.CALL, "[", "\\{"):
            return self.lower(node.parts[0])
        if len(node.arguments) == 1 and node.head in self.meanings:
            return self.meanings[node.head] * self.lower(node.arguments[0])
        if node.head.kind is not Kind.NAME:
            return super().unknown(node)
        names = sorted({symbol.name for symbol in self.meanings.values()})
        typed = self.source[node.start : node.end][:60]
        hint = nearest_hint(typed, names) or f"; the known names are {', '.join(names) or 'none'}"
        raise ReadError(f"{typed} is not a known name{hint}", node.start, node.end)

    def total(self, node: Node) -> sympy.Expr | None:
        """A sum whose index has both its ends. Whoever uses it shows that its terms are defined."""
        if not (node.below and node.above and node.below.marks == ("=",)) or node.marks:
            return None
        index, lower = self.each(node.below.parts)
        upper, known = self.lower(node.above), len(self.conditions)
        body = self.lower(node.parts[0])
        self.conditions[known:] = [c for c in self.conditions[known:] if not c.has(index)]
        return sympy.Sum(body, (index, lower, upper)) if index.is_Symbol else None

    def relation(self, node: Node) -> sympy.Basic:
        if node.kind is not Kind.CHAIN or len(node.marks) > 1 or node.marks[0] not in _SIGNS:
            raise ReadError("expected two sides with <=, <, >=, > or = between", 0, node.end)
        return _SIGNS[node.marks[0]](*self.each(node.parts), evaluate=False)


@lru_cache(maxsize=256)
def _vocabulary(
    spellings: tuple[tuple[sympy.Symbol, str], ...],
) -> tuple[set[str], dict[Node, sympy.Symbol]]:
    """The plain names, and the symbol that each name or piece of LaTeX means."""
    # The empty name keeps plain-text numbers such as 1e-3 readable when there is no symbol.
    names = {"", *(symbol.name for symbol, _ in spellings)}
    meanings = {Node(Kind.NAME, symbol.name): symbol for symbol, _ in spellings}
    for symbol, latex in spellings:
        with suppress(ReadError):  # such a symbol can still be typed by its name
            meanings[parse(latex, grouped(tokenize(latex, names)))] = symbol
    return names, meanings


def _read(
    text: str, symbols: Mapping[sympy.Symbol, str], lower: Callable[[_Named, Node], sympy.Basic]
) -> ReadExpression:
    check_length(text)
    source = text.strip().strip("$")
    names, meanings = _vocabulary(tuple(symbols.items()))
    items = grouped(tokenize(source, names))

    def attempt(choices: Choices) -> tuple[sympy.Basic, list[Relational]]:
        lowering = _Named(source, meanings)
        return lower(lowering, parse(source, items, choices)), lowering.conditions

    (expr, conditions), notes = next(readings(attempt))
    return ReadExpression(expr, tuple(dict.fromkeys(conditions)), notes)
