"""A quick look at a link's syntax tree, which spares most formulas all work in SymPy."""

from functools import lru_cache

from symbounds.latex.read.habits import is_empirical_measure
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.read.tokens import Type, flattened
from symbounds.manuscript.outline.relations import Member
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols.name_traits import traits_of
from symbounds.manuscript.recognition.symbols.spellings import spelled

_TELLING = {
    "variance",
    "risk",
    "empirical_complexity",
    "growth",
    "vc_dimension",
    "trace",
    "sample_complexity",
}


@lru_cache(maxsize=8192)
def _survey(node: Node) -> tuple[frozenset[str], bool, bool]:
    """A side's names, whether one may be a bound's subject, and whether it has a log or exp."""
    nodes = list(node.walk())
    names = [n for n in nodes if n.head.kind is Kind.NAME]
    traits = [traits_of(name) for name in names]
    is_telling = any(n.kind is Kind.PROBABILITY or n.is_a(Kind.OPERATOR, "E") for n in nodes)
    terms = (node, *(n.parts[0] for n in nodes if n.is_a(Kind.OPERATOR, "sum")))
    is_telling |= any(term.head.text in ("P", "Pr") and term.arguments for term in terms)
    is_telling |= any(map(spelled, nodes))
    is_telling |= any(_TELLING & set(t.sorts) or abs(t.empiricality) > 1 for t in traits)
    is_telling |= any(
        n.is_a(Kind.CALL, "abs") and n.parts[0].head.text[:1].isupper() for n in nodes
    )
    is_telling |= any(
        (n.arguments or n.text == "P") and is_empirical_measure(n.head) for n in names
    )
    is_telling |= node.is_a(Kind.OPERATOR, "sum") and node.parts[0].kind in (Kind.POWER, Kind.APPLY)
    letters = frozenset(name.head.text for name in names)
    is_curved = any(n.is_a(Kind.CALL, "log", "exp") for n in nodes) or "e" in letters
    return letters - {"e", "pi"}, is_telling, is_curved


def is_plainly_other(left: Member, sign: str, right: Member) -> bool:
    r"""Whether the tokens alone show a lone link to be a hypothesis or a definition.

    Such are `\|w\| \le B`, and `g(x) = ...` with no function or sign that a bound would have.
    """
    if len(left.tokens) == 1 and left.tokens[0].is_a(Type.GROUP, "norm"):
        return len(right.tokens) < 3
    if sign != "=" or not left.tokens or left.tokens[0].type is not Type.NAME:
        return False
    first = left.tokens[0].text
    is_common = len(first) == 1 and first.islower() and first not in "de"
    curved = ("log", "lg", "exp", "e", first)
    return is_common and not any(token.text in curved for token in flattened(right.tokens))


def _is_a_sum(node: Node) -> bool:
    has_signs = node.is_a(Kind.CALL, "angle") and "sigma" in node.names()
    return has_signs or node.is_a(Kind.OPERATOR, "sum")


def may_be_checked(left: Node, sign: str, right: Node, *, in_chain: bool) -> bool:
    (ours, tells, curved), (theirs, also_tells, also_curved) = _survey(left), _survey(right)
    if not (ours or theirs):
        return True
    if sign == "approx":
        return False
    is_bare = Kind.NAME in (left.head.kind, right.kind) or left.is_a(Kind.CALL, "abs")
    base = left.parts[0] if left.kind is Kind.POWER else left
    if also_curved and base.is_a(Kind.CALL, "norm"):
        return sign != "="
    if is_bare and (curved or also_curved) and max(len(ours), len(theirs)) > 1:
        return True
    is_of_a_variable = any(side.is_a(Kind.NAME, *notation.VARIABLES) for side in (left, right))
    if is_of_a_variable and any(n.kind is Kind.ROOT for s in (left, right) for n in s.walk()):
        return sign != "="
    inside = left.parts[0].parts if left.is_a(Kind.OPERATOR, "sup") else ()
    if also_curved and any(map(_is_a_sum, (*left.parts, *inside))):
        return sign != "="
    is_largest = left.is_a(Kind.OPERATOR, "sup") and left.parts[0].kind is Kind.NAME
    if also_curved and (_is_a_sum(left) or is_largest) and sign != "=":
        return True
    if left.is_a(Kind.CALL, "abs") and "delta" in theirs and sign != "=":
        return True
    if sign == "=":
        return ours == theirs or (in_chain and bool(ours & theirs)) or tells
    is_algebra = bool(ours and theirs) and (ours <= theirs or theirs <= ours)
    return (
        tells
        or also_tells
        or is_algebra
        or (is_bare and len(theirs) == 2 and right.kind is Kind.PRODUCT)
    )
