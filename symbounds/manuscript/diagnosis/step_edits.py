"""The small edits of a member's source that undo a slip of the pen."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from symbounds.latex.read import shapes
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.latex.write.splicing import joined, turned_sign
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.outline.relations import Member

MOST_NAMES = 5
_SQUARE = re.compile(r"\^\s*(2|\{2\})$")
_OPERATORS = (
    (r"\sum", r"\prod", "there is a sum where a product belongs"),
    (r"\prod", r"\sum", "there is a product where a sum belongs"),
    (r"\max", r"\sum", "there is a maximum where a sum belongs"),
    (r"\min", r"\max", "there is a minimum where a maximum belongs"),
)
_NO_VALUES = (Kind.CHAIN, Kind.LIST, Kind.QUANTIFIER, Kind.LABEL, Kind.RECIPROCAL, Kind.NEGATION)
_COMMANDS = (Kind.RECIPROCAL, Kind.ROOT, Kind.CALL)


class Change(Enum):
    """What an edit changes."""

    CONSTANT = auto()
    SIGN = auto()
    POWER = auto()
    INVERSE = auto()
    OTHER = auto()


_Rewriting = tuple[str, str, float, Change]
"""New text for a node, what was wrong, and the edit's size and change."""


class Edit(NamedTuple):
    """`text` replaces the source from `start` to `end`, and has @ for what stood there.

    `words` say what was wrong. Edits of less `size` are likelier. One that only adds, turns or
    raises a factor has its `letters`.
    """

    start: int
    end: int
    text: str
    words: str
    size: float
    change: Change = Change.OTHER
    is_in_exponent: bool = False
    letters: frozenset[str] = frozenset()

    @property
    def is_numeric(self) -> bool:
        return self.change is Change.CONSTANT

    @property
    def is_of_a_power(self) -> bool:
        """Whether it changes only how often a factor stands."""
        return self.change is Change.POWER or self.is_in_exponent

    def applied(self, source: str, start: int, end: int) -> str:
        """A stretch of the source, with the edit made."""
        new = self.text.replace("@", source[self.start : self.end])
        return joined(source[start : self.start], new, source[self.end : end])


def turned(
    source: str, start: int, end: int, words: str, change: Change = Change.OTHER
) -> Iterator[Edit]:
    """The inequality sign within a stretch of source, the other way round."""
    if sign := turned_sign(source, start, end):
        yield Edit(*sign, words, 1, change)


def with_a_factor(node: Node, factor: str, letters: frozenset[str]) -> Edit:
    text = rf"{factor} \cdot {'(@)' if node.kind is Kind.SUM else '@'}"
    words, change = (
        f"a factor {spoken(factor)} is lost",
        Change.OTHER if letters else Change.CONSTANT,
    )
    return Edit(node.start, node.end, text, words, 2.6, change, letters=letters)


def edits_of(member: Member, others: Member) -> Iterator[Edit]:
    """The edits of one side of a link. A factor that it has lost may stand on the other."""
    names = [*dict.fromkeys((*_plain_names(member), *_plain_names(others)))][:MOST_NAMES]
    if member.node:
        shared = _shared(member.node, others.node) if others.node else []
        for edit in _within(member.source, member.node, None, names):
            if not any(node.start <= edit.start and edit.end <= node.end for node in shared):
                yield edit


def _shared(ours: Node, theirs: Node) -> list[Node]:
    """The terms that a step carries over unchanged, in which there is no slip to find."""
    terms = [node.parts if node.kind is Kind.SUM else (node,) for node in (ours, theirs)]
    return [term for term in terms[0] if term in terms[1]]


def _plain_names(member: Member) -> Iterator[str]:
    def visit(node: Node) -> Iterator[str]:
        is_size = node.is_a(Kind.CALL, "abs") and shapes.is_set(node.parts[0])
        if is_size or (node.kind is Kind.NAME and shapes.is_letter(node) and node.text != "e"):
            yield written(member.source, node)
        elif node.kind is not Kind.APPLY:
            limit = [node.above] if node.kind is Kind.OPERATOR and node.above else []
            yield from (name for part in (*limit, *node.parts) for name in visit(part))

    return visit(member.node) if member.node else iter(())


def _within(source: str, node: Node, parent: Node | None, names: list[str]) -> Iterator[Edit]:
    if node.end > node.start and _is_balanced(source[node.start : node.end]):
        yield from _at(source, node, parent, names)
    parts = node.arguments if node.kind is Kind.APPLY else node.parts
    is_operator = node.head.text in ("Var", "var", "V", "P", "Pr", "1", "I")
    if (node.kind is not Kind.APPLY or is_operator) and not (node.kind is Kind.POWER and node.text):
        for part in parts:
            yield from _within(source, part, node, names)
    below = node.below if node.kind is Kind.OPERATOR else None
    if below and below.marks == ("=",) and (first := below.parts[1]).is_a(Kind.NUMBER, "0", "1"):
        right = str(1 - int(first.text))
        yield Edit(first.start, first.end, right, f"the sum should start at {right}", 1.5)


def _at(source: str, node: Node, parent: Node | None, names: list[str]) -> Iterator[Edit]:
    if node.kind is Kind.CHAIN and len(node.parts) == 2:
        ends = node.parts[0].end, node.parts[1].start
        yield from turned(source, *ends, "the sign in the event points the wrong way", Change.SIGN)
    elif node.kind is Kind.NEGATION and source[node.start] == "-":
        is_first = parent is None or parent.kind is not Kind.SUM or parent.parts[0] is node
        yield Edit(
            node.start, node.start + 1, "" if is_first else "+", "a sign is wrong", 1.2, Change.SIGN
        )
    elif node.kind not in _NO_VALUES:
        before = source[: node.start].rstrip()
        if parent and parent.kind is Kind.SUM and before.endswith("+"):
            yield Edit(len(before) - 1, len(before), "-", "a sign is wrong", 1.2, Change.SIGN)
            words = "there is a sum where a product belongs"
            if not any(part.is_a(Kind.NUMBER, "1") for part in parent.parts):  # nobody means 1 * x
                yield Edit(len(before) - 1, len(before), r"\cdot", words, 2.5)
        for command, other, words in _OPERATORS if node.kind is Kind.OPERATOR else ():
            if source.startswith(command, node.start):
                yield Edit(node.start, node.start + len(command), other, words, 2)
        is_exponent = parent is not None and parent.kind is Kind.POWER and parent.parts[1] is node
        for text, words, size, change in _rewritings(source, node, parent, names):
            new = _enclosed(text, before, parent)
            own = frozenset(node.names() if change in (Change.POWER, Change.INVERSE) else ())
            yield Edit(node.start, node.end, new, words, size, change, is_exponent, own)


def _rewritings(
    source: str, node: Node, parent: Node | None, names: list[str]
) -> Iterator[_Rewriting]:
    shown = spoken(written(source, node))
    is_factor = parent is not None and parent.kind is Kind.PRODUCT and not _is_fraction(parent)
    is_base = parent is not None and parent.kind is Kind.POWER and parent.parts[0] is node
    is_lone = node.head.kind is Kind.NAME or node.is_a(Kind.CALL, "abs", "norm")
    if node.kind is Kind.NUMBER:
        yield from _numbers(node.text)
    if is_factor and node.text != "1":
        is_alone = parent is not None and parent.parts[-1].kind is Kind.RECIPROCAL
        size, change = (2, Change.OTHER) if node.names() else (0.9, Change.CONSTANT)
        yield "1" if is_alone else "", f"there is a stray factor {shown}", size, change
    elif is_lone and parent and (_is_fraction(parent) or parent.kind is Kind.RECIPROCAL):
        yield "1", f"there is a stray factor {shown}", 2, Change.OTHER
    if not is_factor and not is_base:
        yield from _factors(source, node, parent, names)
    if node.kind is Kind.SUM and len(node.parts) == 2 and node.parts[1].kind is Kind.NEGATION:
        first, second = (written(source, n) for n in (node.parts[0], node.parts[1].parts[0]))
        yield f"{second} - {first}", f"{shown} has the wrong sign", 1.9, Change.SIGN
    if not is_base and parent and node.names() and (is_lone or node.kind is Kind.SUM):
        is_bare = is_lone and "^" not in source[node.start : node.end].replace("^{(", "")
        square, size = "@^2" if is_bare else "(@)^2", 1.8 if is_lone else 2.3
        yield square, f"{shown} has lost its square", size, Change.POWER
        yield r"\sqrt{@}", f"{shown} has lost its root", 2.4, Change.POWER
    if _is_fraction(node) and any(each.is_a(Kind.CALL, "log") for each in node.walk()):
        yield r"\sqrt{@}", f"{shown} has lost its root", 2.4, Change.POWER
    if node.kind is Kind.POWER and (stray := _SQUARE.search(source, node.start, node.end)):
        yield source[node.start : stray.start()], f"{shown} has a stray square", 1.6, Change.POWER
    if node.kind is Kind.ROOT:
        yield f"({written(source, node.parts[0])})", f"{shown} has a stray root", 2.4, Change.POWER
    if _is_fraction(node) and source.startswith("frac", node.start + 1):
        top, bottom = (written(source, each) for each in (node.parts[0], node.parts[1].parts[0]))
        yield rf"\frac{{{bottom}}}{{{top}}}", f"{shown} is upside down", 2.2, Change.INVERSE


def _factors(
    source: str, node: Node, parent: Node | None, names: list[str]
) -> Iterator[_Rewriting]:
    """A whole term may have lost a factor, a divisor or its sign."""
    own = "(@)" if node.kind is Kind.SUM else "@"
    times = r" \cdot " if source[node.start].isdigit() or node.kind is Kind.SUM else " "
    for number in (2, 4) if node.kind is not Kind.NUMBER else ():
        yield (
            f"{number}{times if own == '@' and times.strip() else ''}{own}",
            f"a factor {number} is lost",
            1.4,
            Change.CONSTANT,
        )
        yield rf"\frac{{@}}{{{number}}}", f"a divisor {number} is lost", 1.7, Change.CONSTANT
    for name in names:
        lost = name if node.is_a(Kind.NUMBER, "1") else f"{name}{times}{own}"
        yield lost, f"a factor {spoken(name)} is lost", 2.1, Change.OTHER
        if name != written(source, node):  # nobody means n/n
            yield rf"\frac{{@}}{{{name}}}", f"a divisor {spoken(name)} is lost", 2.6, Change.OTHER
    if not (parent and parent.kind in (Kind.NEGATION, Kind.RECIPROCAL, Kind.SUM)) or (
        parent.kind is Kind.SUM and parent.parts[0] is node
    ):
        yield f"-{own}", "a minus sign is lost", 1.5, Change.SIGN


def _numbers(text: str) -> Iterator[_Rewriting]:
    if text.isdigit() and len(text) < 5 and int(text):
        old = int(text)
        half, quarter = (0 if old % part else old // part for part in (2, 4))
        near = (2 * old, half, old + 1, old - 1, 4 * old, quarter, old + 2)
        for at, new in enumerate(dict.fromkeys(near)):
            if new != old and new > 0:
                yield (
                    str(new),
                    f"there is a {old} where {new} belongs",
                    1 + at / 20,
                    Change.CONSTANT,
                )


def _enclosed(text: str, before: str, parent: Node | None) -> str:
    r"""New text in the brackets that it needs after a slash, or in `\frac1n` and `x^2`."""
    if len(text) < 2 or parent is None or before.endswith(("{", "(", "[")):
        return text
    if before.endswith("/"):
        return text if text.isdigit() else f"({text})"
    is_argument = before.endswith("^") or _is_fraction(parent) or parent.kind in _COMMANDS
    return f"{{{text}}}" if is_argument else text


def _is_fraction(node: Node) -> bool:
    return (
        node.kind is Kind.PRODUCT and len(node.parts) == 2 and node.parts[1].kind is Kind.RECIPROCAL
    )


def _is_balanced(text: str) -> bool:
    return text.count("{") == text.count("}") and text.count("(") == text.count(")")
