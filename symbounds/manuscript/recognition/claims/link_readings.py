"""One link of a chain, under one reading of its two sides."""

from dataclasses import dataclass, replace
from functools import cached_property

import sympy

from symbounds.latex.read.lowering import has_open_base
from symbounds.latex.read.syntax_tree import Node, written
from symbounds.latex.read.tokens import Token
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.sources.spans import Span


@dataclass(frozen=True, eq=False)
class LinkReading:
    sources: tuple[str, str]
    tokens: tuple[tuple[Token, ...], tuple[Token, ...]]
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

    def written(self, side: int) -> str:
        return written(self.sources[side], self.nodes[side])

    @property
    def text(self) -> str:
        return f"{self.written(0)} {self.written(1)}"

    def with_log_base(self, base: Node, side: int) -> sympy.Expr:
        """A side, with every logarithm that has no base taken to this one."""

        def based(node: Node) -> Node:
            node = replace(node, parts=tuple(map(based, node.parts)))
            return replace(node, below=base) if has_open_base(node) else node

        return self.setting.reader.read(self.sources[side], based(self.nodes[side]))
