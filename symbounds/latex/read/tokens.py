"""The tokens that a formula is made of."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple


class Type(Enum):
    NUMBER = auto()
    NAME = auto()
    RELATION = auto()
    SIGN = auto()
    FUNCTION = auto()
    MARK = auto()  # a font or an accent
    QUANTIFIER = auto()
    DECORATION = auto()
    BREAK = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()
    GROUP = auto()  # text: the opening bracket
    STRAY = auto()  # a bracket without a partner
    UNKNOWN = auto()


class Token(NamedTuple):
    """`text` is what the parser goes by. `variant` keeps what else tells the token from others:
    the words of prose, a rarer spelling, the size of a bar, or the bracket that closes a group."""

    type: Type
    text: str
    start: int
    end: int
    items: tuple["Token", ...] = ()
    variant: str = ""

    @property
    def spelled(self) -> str:
        if self.is_a(Type.BREAK, "prose"):
            return f"prose {self.variant}"
        return self.variant or self.text

    def is_a(self, type: Type, *texts: str) -> bool:
        return self.type is type and self.text in texts


def flattened(items: Sequence[Token]) -> Iterator[Token]:
    """The tokens, and all those within their groups."""
    for item in items:
        yield item
        yield from flattened(item.items)
