"""Which parts of a formula are vectors, matrices or sets, and so do not multiply as numbers do."""

from collections.abc import Callable, Iterator, Sequence

from symbounds.latex.read import shapes
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.measures import is_applied_measure, with_measure_applied

_ARRAY_MARKS = {"bold", "top", "dagger"}


class Arrays:
    """`declared` says whether the text makes a name an array, and gives None if it is silent.

    Where the text is about `linear_algebra`, a capital may be a matrix.
    """

    def __init__(
        self, sides: Sequence[Node], declared: Callable[[Node], bool | None], linear_algebra: bool
    ) -> None:
        nodes = [node for side in sides for node in side.walk()]
        transposed = {letter for node in nodes for letter in _transposed(node)}
        measured = [name for node in nodes for name in _measured(node)]
        self._by_use = transposed | {name.text for name in measured}
        inside = (n for node in nodes if node.is_a(Kind.CALL, "norm", "angle") for n in node.walk())
        # If only the bare x is a vector, then `x_i` is one of its components.
        self._whole = self._by_use - transposed - {name.text for name in inside if name.below}
        self._numbers = {letter for node in nodes for letter in _used_as_numbers(node)}
        self._declared, self._linear_algebra = declared, linear_algebra or bool(transposed)

    def is_array(self, name: Node) -> bool:
        if name.text == "dots":
            return False
        if _ARRAY_MARKS & set(name.marks) or (shapes.is_set(name) and not name.below):
            return name.text not in letters.INDICATORS
        if name.text in self._whole and name.below and name.below.text in letters.INDICES:
            return False
        if name.below and _is_a_pair_of_indices(name.below) and name.text not in self._by_use:
            return False
        if name.text in self._by_use or name.text in self._numbers:
            return name.text in self._by_use
        if name.below and name.text in letters.SIGNS | letters.COEFFICIENTS:
            return False
        if (declared := self._declared(name)) is not None:
            return declared
        if name.text == "Sigma":
            return True
        is_capital = name.text[0].isupper() and shapes.is_letter(name)
        return self._linear_algebra and is_capital and name.text not in {*letters.COUNTS, "Delta"}

    def may_be_array(self, node: Node) -> bool:
        """Whether the value of a tree may be an array."""
        node = with_measure_applied(node) or node
        if shapes.is_scalar_function(node) or node.kind is Kind.CHAIN or is_applied_measure(node):
            return False
        if node.kind is Kind.APPLY and node.head.text == "nabla":
            return True
        if node.head.kind is Kind.NAME:
            # A function may lie in a vector space, and its values are still numbers.
            is_plain = not _is_capital(node.head.text) and "bold" not in node.head.marks
            is_entry = all(each.is_a(Kind.NAME, *letters.INDICES) for each in node.arguments)
            is_entry = is_entry and node.head.text not in letters.FUNCTIONS | letters.DATA
            is_value = node.arguments and is_plain
            is_value = is_value and (is_entry or node.head.text not in self._by_use)
            return not is_value and self.is_array(node.head)
        if node.kind is Kind.PRODUCT and self.dotted(node.parts):
            return False
        if node.kind is Kind.POWER:
            return self.may_be_array(node.parts[1 if shapes.is_exponential(node) else 0])
        return any(map(self.may_be_array, node.parts))

    def dotted(self, factors: Sequence[Node]) -> tuple[Node, Node] | None:
        r"""The two vectors of `w^\top x` or `w \cdot x`, if they are the only arrays."""
        found = [factor for factor in factors if self.may_be_array(factor)]
        if len(found) != 2 or shapes.is_transposed(found[1]):
            return None
        first = untransposed(found[0])
        operands = [letter for node in (first, found[1]) for letter in _operands(node)]
        is_marked = first is not found[0] or all(node.head.kind is Kind.NAME for node in found)
        return (first, found[1]) if is_marked and not any(map(_is_capital, operands)) else None


def is_scalar(node: Node) -> bool:
    """Whether a factor of a vector is a number."""
    if node.kind in (Kind.NUMBER, Kind.RECIPROCAL, Kind.ROOT) or shapes.is_scalar_function(node):
        return node.kind is not Kind.APPLY or not shapes.is_set(node)
    if node.head.kind is Kind.NAME:
        return node.head.text in letters.SCALARS and "bold" not in node.head.marks
    parts = node.parts[:1] if node.kind is Kind.POWER else node.parts
    return node.is_a(Kind.CALL, "exp", "log") or (bool(parts) and all(map(is_scalar, parts)))


def untransposed(node: Node) -> Node:
    if not shapes.is_transposed(node):
        return node
    if node.kind is Kind.POWER:
        return node.parts[0]
    if node.is_a(Kind.CALL, "scripted") and node.marks == ("top",) and not node.below:
        return node.parts[0]
    marks = tuple(mark for mark in node.marks if mark != "top")
    spot = {"start": node.start, "end": node.end, "variant": node.variant}
    return Node(node.kind, node.text, node.parts, marks, node.below, node.above, **spot)  # type: ignore[arg-type]


def _is_a_pair_of_indices(script: Node) -> bool:
    """Whether it is as in `M_{ij}`, which is one entry of a matrix."""
    is_pair = script.kind in (Kind.PRODUCT, Kind.LIST) and len(script.parts) == 2
    return is_pair and all(part.is_a(Kind.NAME, *letters.INDICES) for part in script.parts)


def _is_capital(letter: str) -> bool:
    return letter[0].isupper()


def _transposed(node: Node) -> Iterator[str]:
    """The letters that a node transposes, and those that they then multiply."""
    if shapes.is_transposed(node):
        yield from _operands(untransposed(node))
    elif node.kind is Kind.PRODUCT and any(map(shapes.is_transposed, node.parts)):
        first = next(i for i, part in enumerate(node.parts) if shapes.is_transposed(part))
        yield from (letter for part in node.parts[first + 1 :] for letter in _operands(part))


def _used_as_numbers(node: Node) -> Iterator[str]:
    """Nobody divides by a matrix, takes the logarithm of a vector, or compares one in an event."""
    if node.kind is Kind.RECIPROCAL:
        yield from _operands(node.parts[0])
    elif node.kind is Kind.CHAIN and set(node.marks) <= {"<", "<=", ">", ">="}:
        yield from (part.text for part in node.parts if part.kind is Kind.NAME)
    elif node.kind is Kind.ROOT or node.is_a(Kind.CALL, "log", "exp"):
        yield from (letter for letter in _operands(node.parts[0]) if not _is_capital(letter))


def _measured(node: Node) -> Iterator[Node]:
    """The names that stand alone, or as terms, in a norm or an inner product."""
    if node.is_a(Kind.CALL, "norm", "angle"):
        inside = node.parts[0]
        for vector in inside.parts if inside.kind is Kind.LIST else (inside,):
            for term in vector.parts if vector.kind is Kind.SUM else (vector,):
                bare = term.parts[0] if term.kind is Kind.NEGATION else term
                bare = bare.parts[0] if bare.kind is Kind.POWER and bare.text else bare
                if bare.kind is Kind.NAME and bare.text not in letters.SIGNS | letters.FUNCTIONS:
                    yield bare


def _operands(node: Node) -> Iterator[str]:
    """The letters that an expression adds and multiplies, without its scripts and numbers."""
    if node.head.kind is Kind.NAME:
        yield node.head.text
    elif node.kind is not Kind.RECIPROCAL and not shapes.is_scalar_function(node):
        parts = node.parts[:1] if node.kind is Kind.POWER else node.parts
        for part in parts:
            if node.kind is not Kind.PRODUCT or not is_scalar(part) or part is parts[-1]:
                yield from _operands(part)
