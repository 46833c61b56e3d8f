r"""The ways to give an operator its range, each as `\sum_{i=1}^n` or `\sup_{f \in F}`."""

from dataclasses import replace

from symbounds.latex.read.syntax_tree import Kind, Node

_FROM_TO = (":", ". .")
_SUCH_THAT = (":", "mid", ";")
_INDICES = {"i", "j", "k"}


def with_usual_limits(operator: Node) -> Node:
    """The same operator, with its range in the form that later stages read."""
    if operator.below is None:
        return _over_a_built_set(operator) if operator.text in ("sup", "inf") else operator
    if operator.text == "int":
        return _between_two_ends(operator, operator.below)
    if operator.text in ("sum", "prod", "sup", "inf"):
        return _from_first_to_last(operator, operator.below)
    return operator


def _over_a_built_set(extreme: Node) -> Node:
    r"""`\sup \{g(f) : f \in F\}`. In `\inf \{t : X_t \in A\}` the condition binds nothing."""
    built = extreme.parts[0]
    if not built.is_a(Kind.LIST, "\\{") or len(built.parts) < 2 or built.marks[1] not in _SUCH_THAT:
        return extreme
    value, first, *others = built.parts
    member = first.parts[0] if first.marks == ("in",) else None
    is_bound = member and member.kind is Kind.NAME and not member.below and member in value.walk()
    if not is_bound or value.kind is Kind.CHAIN or built.marks[-1]:
        return extreme
    listed = replace(built, text="{", parts=built.parts[1:], marks=("", *built.marks[2:]))
    return replace(extreme, parts=(value,), below=listed if others else first)


def _between_two_ends(integral: Node, below: Node) -> Node:
    r"""`\int_{[a, b]}`, and `\int_{x=a}^b` over dx."""
    if _is_a_pair(below, "[", ",") and integral.above is None:
        return replace(integral, below=below.parts[0], above=below.parts[1])
    is_named = below.marks == ("=",) and integral.parts[0].parts[-1:] == below.parts[:1]
    return replace(integral, below=below.parts[1]) if is_named else integral


def _from_first_to_last(operator: Node, below: Node) -> Node:
    above = operator.above
    if above and above.marks == below.marks == ("=",) and above.parts[0] == below.parts[0]:
        return replace(operator, above=above.parts[1])
    if above and below.kind is Kind.NUMBER and (index := _only_index(operator.parts[0])):
        return replace(operator, below=_starting_at(index, below))
    if above is None and (found := _index_and_ends(below, operator.text in ("sum", "prod"))):
        return replace(operator, below=_starting_at(*found[:2]), above=found[2])
    return operator


def _index_and_ends(below: Node, is_discrete: bool) -> tuple[Node, ...]:
    r"""Those of `i = 1:n`, `i = 1 \dots n` or `i \in [1..n]`, and of `i \in [1, n]` under a sum."""
    if _is_a_pair(below, "{", *_FROM_TO) and below.parts[0].marks == ("=",):
        is_an_end = below.parts[1].kind is not Kind.CHAIN
        return (*below.parts[0].parts, below.parts[1]) if is_an_end else ()
    if below.kind is not Kind.CHAIN or below.marks not in (("=",), ("in",)):
        return ()
    index, space = below.parts
    if below.marks == ("=",):
        is_dotted = space.kind is Kind.PRODUCT and [p.text for p in space.parts[1:-1]] == ["dots"]
        return (index, *space.parts[::2]) if is_dotted else ()
    space = space.parts[0] if space.is_a(Kind.CALL, "iverson") else space
    is_whole = is_discrete and index.text in _INDICES and _is_a_pair(space, "[", ",")
    is_listed = _is_a_pair(space, "[", *_FROM_TO) or _is_a_pair(space, "\\{", ". .")
    return (
        (index, *space.parts) if is_whole or is_listed or _is_a_pair(space, "iverson", ";") else ()
    )


def _is_a_pair(node: Node, bracket: str, *separators: str) -> bool:
    return node.is_a(Kind.LIST, bracket) and node.marks in {("", each, "") for each in separators}


def _only_index(term: Node) -> Node | None:
    """The i of `a_i`, unless the term has another index or an operator that may bind it."""
    scripts = (node for inner in term.walk() if inner.below for node in inner.below.walk())
    found = {node for node in scripts if node.is_a(Kind.NAME, *_INDICES)}
    is_nested = any(node.kind is Kind.OPERATOR and node.text != "E" for node in term.walk())
    return Node(Kind.NAME, found.pop().text) if len(found) == 1 and not is_nested else None


def _starting_at(index: Node, first: Node) -> Node:
    start = index.start or first.start
    return Node(Kind.CHAIN, parts=(index, first), marks=("=",), start=start, end=first.end)
