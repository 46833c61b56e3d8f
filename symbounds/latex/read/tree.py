"""The syntax tree. It keeps what the author wrote, where SymPy would rewrite it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

from symbounds.core.errors import InputError


class ReadError(InputError):
    """Text that cannot be read. It is `broken` if no notation could make sense of it."""

    def __init__(self, message: str, start: int, end: int, *, broken: bool = False) -> None:
        super().__init__(message)
        self.start, self.end, self.broken = start, end, broken


class Kind(StrEnum):
    NUMBER = auto()
    NAME = auto()  # marks: font, accents, primes; below: the subscript; above: a label
    APPLY = auto()  # parts: the name, then its arguments
    SUM = auto()
    NEGATION = auto()
    PRODUCT = auto()
    RECIPROCAL = auto()
    POWER = auto()
    ROOT = auto()  # above: the index
    CALL = auto()  # text: log (below: the base), exp, abs, norm, floor, binomial, min, angle...
    COMPOSITION = auto()
    OPERATOR = auto()  # text: sum, prod, int, sup, inf, lim or E; below and above: its limits
    PROBABILITY = auto()  # text: empirical, if the measure may be that of the sample
    CHAIN = auto()  # marks: the relations between the parts
    QUANTIFIER = auto()  # text: forall or exists
    LIST = auto()  # text: the opening bracket; marks: the separators
    LABEL = auto()  # a script or an argument that is no expression


@dataclass(frozen=True, slots=True)
class Node:
    """Two nodes are equal if they differ only in typography and position."""

    kind: Kind
    text: str = ""
    parts: tuple["Node", ...] = ()
    marks: tuple[str, ...] = ()
    below: "Node | None" = None
    above: "Node | None" = None
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)

    @property
    def head(self) -> "Node":
        """The name that is applied, or else the node itself."""
        return self.parts[0] if self.kind is Kind.APPLY else self

    @property
    def arguments(self) -> tuple["Node", ...]:
        return self.parts[1:] if self.kind is Kind.APPLY else ()

    def walk(self) -> Iterator["Node"]:
        """This node and all within it, scripts included, in reading order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.parts)
            waiting += (script for script in (node.above, node.below) if script)

    def names(self) -> list[str]:
        """The bare letter or word of every name within."""
        return [node.text for node in self.walk() if node.kind is Kind.NAME]

    def spelled(self) -> str:
        """The names and numbers within, run together: `out` for the product of o, u and t."""
        return "".join(node.text for node in self.walk() if node.kind in (Kind.NAME, Kind.NUMBER))

    def is_a(self, kind: Kind, *texts: str) -> bool:
        return self.kind is kind and self.text in texts
