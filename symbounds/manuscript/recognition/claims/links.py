"""One link of a chain, under one reading of its two sides."""

from dataclasses import dataclass, replace
from functools import cached_property

import sympy

from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.recognition.context.setting import Setting
from symbounds.manuscript.recognition.symbols.atoms import written
from symbounds.manuscript.sources.spans import Span


@dataclass(frozen=True, eq=False)
class Link:
    sources: tuple[str, str]
    nodes: tuple[Node, Node]
    sign: str
    setting: Setting

    @property
    def span(self) -> Span:
        return self.setting.span

    @cached_property
    def left(self) -> sympy.Expr:
        return self.setting.reader.read(self.sources[0], self.nodes[0])

    @cached_property
    def right(self) -> sympy.Expr:
        return self.setting.reader.read(self.sources[1], self.nodes[1])

    def mentioned(self, side: int) -> set[sympy.Symbol]:
        """The atoms that a side is written with, those that cancel included."""
        reader = self.setting.reader
        with reader.aside():
            start = len(reader.met)
            reader.read(self.sources[side], self.nodes[side])
            return set(reader.met[start:])

    def written(self, side: int) -> str:
        return written(self.sources[side], self.nodes[side])

    @property
    def text(self) -> str:
        return f"{self.written(0)} {self.written(1)}"

    def with_log_base(self, base: int, side: int) -> sympy.Expr:
        """A side, with every logarithm that has no base taken to this one."""

        def based(node: Node) -> Node:
            node = replace(node, parts=tuple(map(based, node.parts)))
            is_bare = node.is_a(Kind.CALL, "log") and node.below is None
            return replace(node, below=Node(Kind.NUMBER, str(base))) if is_bare else node

        return self.setting.reader.read(self.sources[side], based(self.nodes[side]))
