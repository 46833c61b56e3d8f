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
    APPLY = auto()  # parts: the name, then its arguments; text: any separators but commas
    SUM = auto()
    NEGATION = auto()
    PRODUCT = auto()
    RECIPROCAL = auto()
    POWER = auto()  # text: the bracket of an exponent that may be an index, as in x^{(i)}
    ROOT = auto()  # above: the index
    CALL = auto()  # text: log (below: the base), exp, abs, norm, floor, binomial, min, angle...
    COMPOSITION = auto()
    OPERATOR = auto()  # text: sum, prod, int, sup, inf, limsup, E...; below and above: its limits
    # text: empirical, if the measure may be that of the sample; marks, below, above: the measure's
    PROBABILITY = auto()
    CHAIN = auto()  # marks: the relations between the parts
    QUANTIFIER = auto()  # text: forall or exists
    LIST = auto()  # text: the opening bracket; marks: what stands before each part, and last
    LABEL = auto()  # a script or an argument that is no expression


@dataclass(frozen=True, slots=True)
class Node:
    """Two nodes are equal if they differ only in typography and position.

    `variant` keeps the typography that an author may use to tell two things apart, as in
    `\\mathsf{X}` against `X`. A theorem is recognised in spite of it, but `identity` holds it.
    """

    kind: Kind
    text: str = ""
    parts: tuple["Node", ...] = ()
    marks: tuple[str, ...] = ()
    below: "Node | None" = None
    above: "Node | None" = None
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)
    variant: str = field(default="", compare=False)

    @property
    def identity(self) -> tuple[object, ...]:
        """What two nodes share only if they surely mean the same."""
        inner = (node and node.identity for node in (self.below, self.above, *self.parts))
        return self.kind.value, self.text, self.marks, self.variant, *inner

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


def written(source: str, node: Node) -> str:
    """The author's LaTeX for a node, with any brace that its span cuts off restored."""
    text = " ".join(source[node.start : node.end].replace("\\\\", " ").replace("&", "").split())
    depth = lowest = 0
    for character in text.replace("\\{", "").replace("\\}", ""):
        depth += (character == "{") - (character == "}")
        lowest = min(lowest, depth)
    return "{" * -lowest + text + "}" * (depth - lowest)
