"""A position in a row of tokens, with the moves that the parser needs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from symbounds.latex.read.choices import Choices
from symbounds.latex.read.groups import MAX_DEPTH, too_deep
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError
from symbounds.latex.read.tokens import Token, Type


class Cursor:
    def __init__(self, source: str, items: Sequence[Token], choices: Choices, depth: int) -> None:
        self.source, self.choices, self.depth = source, choices, depth
        self.items = list(items)
        self.index = 0
        edge = items[-1].end if items else 0
        self.end = Token(Type.BREAK, "end", edge, edge)

    def peek(self, ahead: int = 0) -> Token:
        index = self.index + ahead
        return self.items[index] if index < len(self.items) else self.end

    def take(self) -> Token:
        token = self.peek()
        self.index += 1
        return token

    def accept(self, *signs: str) -> Token | None:
        return self.take() if self.peek().is_a(Type.SIGN, *signs) else None

    def take_one_digit(self) -> None:
        r"""Split the number that comes next after its first digit, as `\frac12` needs."""
        token = self.peek()
        if token.type is Type.NUMBER and len(token.text) > 1 and token.text.isdigit():
            cut = token.start + 1
            self.items[self.index : self.index + 1] = [
                token._replace(text=token.text[0], end=cut),
                token._replace(text=token.text[1:], start=cut),
            ]

    @property
    def position(self) -> int:
        """Where the last token taken ends."""
        return self.items[min(self.index, len(self.items)) - 1].end

    def node(self, kind: Kind, start: int, *parts: Node, **fields: Any) -> Node:
        """A node that reaches from `start` to here."""
        return Node(kind, parts=parts, start=start, end=self.position, **fields)

    def quoted(self, start: int, end: int) -> str:
        text = " ".join(self.source[start:end].split())
        return text if len(text) <= 60 else text[:57] + "..."

    def reach(self, ahead: int = 0) -> int:
        """Where a coming token ends, together with what a font or a command applies to."""
        while self.peek(ahead).type in (Type.MARK, Type.FUNCTION):
            ahead += 1
        return self.peek(ahead).end

    def unexpected(self, token: Token) -> ReadError:
        text = self.quoted(token.start, token.end)
        if token.type is Type.STRAY:
            return ReadError(f"{text} has no partner", token.start, token.end, broken=True)
        if token is self.end:
            return self.missing("the formula ends too early")
        return ReadError(f"cannot read {text} here", token.start, token.end)

    def missing(self, message: str) -> ReadError:
        last = self.items[min(self.index, len(self.items)) - 1] if self.items else self.end
        return ReadError(message, last.start, last.end, broken=True)

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise too_deep()
        yield
        self.depth -= 1
