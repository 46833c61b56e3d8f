r"""What a manuscript says its names are: `a, b > 0`, `A \in \mathbb R^{n \times n}`, "a real x"."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property, lru_cache

from symbounds.latex.read.lowering import CONSTANTS, sum_limits
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.outline_cues import LISTING
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.setting_facts import facts_in
from symbounds.manuscript.recognition.symbols.name_traits import labels, size_hints
from symbounds.manuscript.sources.formulas import Formula

Limit = tuple[str, Node]
_ZERO, _ONE = Node(Kind.NUMBER, "0"), Node(Kind.NUMBER, "1")
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SIGNS_IN_WORDS = {"positive": ">", "nonnegative": ">=", "negative": "<", "nonpositive": "<="}


class Sort(Enum):
    """An array is anything that need not commute. A listed name takes a few given values, and an
    element is a member of some other set."""

    REAL = auto()
    WHOLE = auto()
    COUNT = auto()
    LEVEL = auto()
    ARRAY = auto()
    ELEMENT = auto()
    LISTED = auto()
    RANDOM = auto()


@dataclass(frozen=True)
class Declaration:
    """Each of the `limits` is a relation sign, and what the name stands in that relation to."""

    name: Node
    source: str
    sort: Sort | None = None
    limits: tuple[Limit, ...] = ()


class Declarations:
    """The declarations of a manuscript, which are read only as far as they are asked for."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        self.formulas = formulas
        self._sorts: defaultdict[Node, list[tuple[int, Sort]]] = defaultdict(list)
        self._read, self.of = 0, cache(self._of)

    def _of(self, index: int) -> list[Declaration]:
        """What one formula declares, by its signs and by the words around it."""
        formula = self.formulas[index]
        found = _by_signs(formula.text)
        return [*found, *self._by_words(index)] if not formula.display else list(found)

    def sort(self, name: Node, index: int) -> Sort | None:
        """The last sort given to a name up to that formula. If `x` is an array, `x_i` may be."""
        while self._read <= index:
            for declaration in self.of(self._read):
                if declaration.sort:
                    self._sorts[_family(declaration.name)].append((self._read, declaration.sort))
            self._read += 1
        for key in dict.fromkeys((_family(name), replace(name, below=None))):
            if known := bisect_right(self._sorts[key], index, key=lambda entry: entry[0]):
                sort = self._sorts[key][known - 1][1]
                return sort if key == _family(name) or sort is Sort.ARRAY else None
        return None

    def log_base(self, index: int) -> int | None:
        r"""The base that the text last gave `\log`, or else the first that it gives later."""
        earlier = [base for at, base in self._log_bases if at <= index]
        return earlier[-1] if earlier else next((base for _, base in self._log_bases), None)

    @cached_property
    def _log_bases(self) -> list[tuple[int, int | None]]:
        texts = [f"{formula.before}${formula.text}$" for formula in self.formulas]
        texts += [formula.after for formula in self.formulas[-1:]]
        found = []
        for index, text in enumerate(texts):
            if "og" in text or "对数" in text:
                passage = "".join([text, *texts[index + 1 : index + 3]])
                match = setting_cues.LOG_BASE.search(passage)
                if match and match.start() < len(text):
                    base = next(filter(None, match.groups())).lower()
                    number = int(base) if base.isdigit() else setting_cues.LOG_BASES.get(base)
                    found.append((index, number))
        return found

    def _by_words(self, index: int) -> Iterator[Declaration]:
        formula = self.formulas[index]
        words = self._words_before(index) or self._words_after(index)
        if setting_cues.LEVEL_BEFORE.search(formula.before[-40:]):
            yield from _level(formula.text)
        names = _subjects(formula.text) if words else []
        words = words.lower().replace("non-", "non")
        kinds = (Sort[kind] for kind, cue in setting_cues.SORT_WORDS.items() if cue.search(words))
        signs = [_SIGNS_IN_WORDS[word] for word in words.split() if word in _SIGNS_IN_WORDS]
        limits = ((signs[0], _ZERO),) if len(signs) == 1 and " or " not in words else ()
        sort = next(kinds, Sort.REAL if limits else None)
        if sort is Sort.RANDOM and "^" in formula.text:
            return  # its formula says in which space it lies
        if sort or limits:
            yield from (Declaration(name, formula.text, sort, limits) for name in names)

    def _words_before(self, index: int) -> str:
        """As in "positive reals $a$ and $b$"."""
        while index and LISTING.fullmatch(self.formulas[index].before):
            if self.formulas[index - 1].display or self.formulas[index].block != (
                self.formulas[index - 1].block
            ):
                break
            index -= 1
            if not _subjects(self.formulas[index].text):
                return ""
        match = setting_cues.NOUN_BEFORE.search(self.formulas[index].before[-80:])
        return match[0] if match else ""

    def _words_after(self, index: int) -> str:
        r"""As in "$A$ and $B$ be $n \times n$ matrices"."""
        following = self.formulas[index : index + setting_cues.LONGEST_LIST]
        while following[1:] and LISTING.fullmatch(following[0].after):
            following = following[1:]
        match = setting_cues.NOUN_AFTER.match(" ".join(each.after[:100] for each in following[:2]))
        return match[0] if match and setting_cues.COPULA.match(following[0].after) else ""


def _family(name: Node) -> Node:
    """`x_1` and `x_i` as one, where `d_{VC}` stays by itself."""
    is_indexed = name.below is not None and len(name.below.spelled()) == 1
    return replace(name, below=_ZERO) if is_indexed else name


def _subjects(text: str) -> list[Node]:
    """The names of a formula such as `a, b` or `a, b \\in A`; none if it is anything else."""
    nodes = [chain.members[0].node for chain in readable_chains(text)]
    names = [node for node in nodes if node and node.kind is Kind.NAME]
    return names if len(names) == len(nodes) else []


@lru_cache(maxsize=8192)
def _by_signs(text: str) -> tuple[Declaration, ...]:
    if not setting_cues.MAY_DECLARE.search(text):
        return ()
    found: list[Declaration] = []
    listed: list[Node] = []
    follows_dots = False
    for chain in readable_chains(text):
        nodes = [member.node for member in chain.members]
        signs = [sign.text for sign in chain.signs]
        found += (Declaration(name, text, sort) for name, sort in _by_use(nodes))
        for index, (left, sign, right) in enumerate(zip(nodes, signs, nodes[1:], strict=False)):
            if left and right:
                for name, sort, limits in _related(left, sign, right):
                    shared = listed if index == 0 and name is left else []
                    found += (Declaration(each, text, sort, limits) for each in (name, *shared))
        is_listed = not signs and nodes[0] and nodes[0].kind is Kind.NAME and chain.after == (",",)
        listed = [*listed, *filter(None, nodes)] if is_listed else []
        if follows_dots and nodes[0]:
            found += _last_index(nodes[0], text)
        follows_dots = nodes == [Node(Kind.NAME, "dots")]
    return tuple(found)


def _level(text: str) -> Iterator[Declaration]:
    for fact in facts_in(text):
        if fact.key == "failure" and len(fact.nodes) == 1 and fact.nodes[0].kind is Kind.NAME:
            yield Declaration(fact.nodes[0], text, Sort.LEVEL)


def _last_index(name: Node, text: str) -> Iterator[Declaration]:
    r"""The n of `x_1, \dots, x_n`."""
    if name.below and name.below.is_a(Kind.NAME, *notation.SIZES, "d", "K"):
        yield Declaration(name.below, text, Sort.COUNT)


def _by_use(members: list[Node | None]) -> Iterator[tuple[Node, Sort]]:
    """The length of a sum, the size of a sample and a dimension are counts."""
    for node in (inner for member in members if member for inner in member.walk()):
        if node.is_a(Kind.OPERATOR, "sum", "prod") and (limits := sum_limits(node)):
            if limits[1] == _ONE and limits[2].kind is Kind.NAME:
                yield limits[2], Sort.COUNT
        elif node.kind is Kind.NAME and {"bar", "hat"} & set(node.marks):
            yield from ((size, Sort.COUNT) for _, size in size_hints(labels(node)))
        elif node.kind is Kind.CHAIN and node.marks == ("sim",):
            law = node.parts[1]
            if law.kind is Kind.POWER and law.parts[1].kind is Kind.NAME:
                yield law.parts[1], Sort.COUNT
        elif node.kind is Kind.POWER and node.parts[1].kind is Kind.NAME:
            base = node.parts[0]
            if base.is_a(Kind.LIST, "\\{", "[") or (base.kind is Kind.NAME and _is_space(base)):
                yield node.parts[1], Sort.COUNT


def _is_space(name: Node) -> bool:
    return name.text.isupper() and bool({"cal", "bb"} & set(name.marks))


def _related(
    left: Node, sign: str, right: Node
) -> Iterator[tuple[Node, Sort | None, tuple[Limit, ...]]]:
    if left.kind is Kind.NAME and sign == "in":
        yield left, *_membership(right)
    elif left.kind is Kind.NAME and sign in ("sim", ":="):
        yield left, Sort.ELEMENT, ()
        if sign == "sim" and right.kind is Kind.POWER and right.parts[1].kind is Kind.NAME:
            yield right.parts[1], Sort.COUNT, ()
    elif sign == "=" and left in CONSTANTS and right.kind is Kind.NUMBER:
        if not right.text.startswith("2.7" if left.text == "e" else "3.1"):
            yield left, Sort.ELEMENT, ()
    elif sign == "=" and left.is_a(Kind.CALL, "abs") and right.kind is Kind.NAME:
        if left.parts[0].is_a(Kind.NAME, "S", "H"):
            yield right, Sort.COUNT, ()
    elif sign in _TURNED and left.kind is Kind.NAME and not right.names():
        is_small = sign[0] == "<" and right.kind is Kind.NUMBER and float(right.text) <= 1
        yield left, Sort.ELEMENT if is_small and left in CONSTANTS else None, ((sign, right),)
    elif sign in _TURNED and right.kind is Kind.NAME and not left.names():
        yield right, None, ((_TURNED[sign], left),)


def _membership(space: Node) -> tuple[Sort, tuple[Limit, ...]]:
    if space.kind is Kind.POWER:
        base = space.parts[0]
        return Sort.ELEMENT if base.kind is Kind.NUMBER else Sort.ARRAY, ()
    if space.kind is Kind.APPLY and space.head.text in ("M", "GL", "SL", "O", "B", "L", "End"):
        return Sort.ARRAY, ()
    if space.is_a(Kind.CALL, "["):
        return Sort.COUNT, ()
    if space.is_a(Kind.LIST, "(", "[") and len(space.parts) == 2:
        is_closed = space.marks[-1].endswith("[") or (space.text == "[" and not space.marks[-1])
        signs = (">=" if space.text == "[" else ">", "<=" if is_closed else "<")
        limits = zip(signs, space.parts, strict=True)
        return Sort.REAL, tuple(limit for limit in limits if "infty" not in limit[1].names())
    if space.is_a(Kind.LIST, "\\{") and space.parts[:1] == (_ONE,) and "dots" in space.names():
        return Sort.COUNT, ()
    if space.is_a(Kind.CALL, "pm") or (space.is_a(Kind.LIST, "\\{") and not space.names()):
        return Sort.LISTED, ()
    if space.kind is not Kind.NAME or not {"bb", "bold", "frak"} & set(space.marks):
        return Sort.ELEMENT, ()
    sorts = {"R": Sort.REAL, "Q": Sort.REAL, "Z": Sort.WHOLE, "N": Sort.WHOLE, "C": Sort.ARRAY}
    script = "".join(node.text for node in (space.below, space.above) if node)
    is_positive = re.search(r">|\\gt|\+\+", script) is not None
    is_signed = "+" in space.marks or re.search(r"\+|\\ge|≥", script) or space.text == "N"
    limits_of_space = ((">" if is_positive else ">=", _ZERO),) * bool(is_positive or is_signed)
    return sorts.get(space.text, Sort.ELEMENT), limits_of_space
