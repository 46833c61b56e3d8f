r"""What a neighbouring formula says about the setting: `[0,1]`, `1-\delta`, `\|w\| \le B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, permutations

from symbounds.core.errors import LimitError
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import chains_in, readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols.name_traits import is_class, traits_of
from symbounds.manuscript.recognition.symbols.spellings import as_exp, spelled
from symbounds.manuscript.recognition.symbols.written_laws import as_normal, is_binomial

UNEXPLAINED = "?"
"""What a bare range is about, if the words before it name no loss."""
LOSS, DRAWS = "the loss", "the draws"
"""The subjects of a range that are no letters."""
BY_ITS_MOMENTS = "moments"
"""What a sub-Gaussian parameter is about, if a formula and no word gives it."""

WORKED_OUT_MEANS = {"=": "own_mean", "<": "own_mean_above", ">": "own_mean_below"}
"""The keys of a formula for a variable's mean, by how the mean compares with it."""

_LONGEST = 400
_IN_TEXT = re.compile(r"\b(?:for|if|when)(?: all)? \$([^$]{1,40})\$")
_COMPOUND = (Kind.APPLY, Kind.OPERATOR, Kind.PROBABILITY, Kind.LIST)
_NESTED = (
    "lower_limit",
    "r",
    "Lambda",
    "rho_max",
)  # facts that also stand inside a set or an event
_ZERO, _ONE, _TWO = (Node(Kind.NUMBER, digit) for digit in "012")
_FLIPPED = {">=": "<=", ">": "<"}
_WEIGHT_VECTORS = ("w", "theta", "beta", "f", "h", "u", "W", "alpha", "omega")
# A range on one of these is not the range of the loss.
_NOT_LOSSES = ("h", "H", "y", "Y", "w", "sigma", "x")
_PARAMETERS = (*notation.LEVELS, "epsilon", "p", "q", "lambda", "t", "s", "mu", "i", "j", "k")


@dataclass(frozen=True)
class SettingFact:
    """`key` is a parameter's name, or failure, range, values, law, real, count, step,
    magnitude, choice or condition.

    `about` is the letter that the fact is stated of, and `subjects` are all that its sentence
    gives a range to. `index` is that of its formula, and negative for a fact in words.
    """

    key: str
    source: str
    nodes: tuple[Node, ...]
    about: str = ""
    subjects: frozenset[str] = frozenset()
    index: int = -1
    sentence: Sentence | None = field(default=None, repr=False)


@lru_cache(maxsize=4096)
def facts_in(text: str) -> tuple[SettingFact, ...]:
    chains = chains_in(text) if len(text.lstrip()) <= _LONGEST else ()
    if isinstance(chains, LimitError):
        return ()
    found: list[tuple[str, tuple[Node, ...], str]] = []
    for earlier, chain in pairwise((None, *chains)):
        assert chain is not None
        nodes = [member.node for member in chain.members]
        signs = [sign.text for sign in chain.signs]
        if signs == ["to"] and earlier and not earlier.signs and chain.before == (":",):
            nodes[0] = (
                earlier.members[0].node or nodes[0]
            )  # the range is the map's, not its domain's
        if nodes[-1] and (len(nodes) == 1 or (len(nodes) == 2 and not chain.members[0].tokens)):
            found += _alone(nodes[-1])
        found += _links(nodes, signs)
        found += _by_chances(nodes, signs)
        for inner in (n for node in nodes if node for n in node.walk() if n.kind is Kind.CHAIN):
            found += (f for f in _links(list(inner.parts), list(inner.marks)) if f[0] in _NESTED)
    return (
        *(SettingFact(key, text, nodes, about) for key, nodes, about in found),
        *_in_words(text),
    )


def _in_words(text: str) -> Iterator[SettingFact]:
    r"""The conditions in `\text{for $t > 1$}`, at their places in the whole formula."""
    for match in _IN_TEXT.finditer(text):
        inner = " " * match.start(1) + match[1]
        yield from (fact for fact in facts_in(inner) if fact.key == "condition")


Found = Iterator[tuple[str, tuple[Node, ...], str]]


def _alone(node: Node) -> Found:
    if node.kind is Kind.SUM and node.parts[0] == _ONE:
        if all(part.kind is Kind.NEGATION for part in node.parts[1:]):
            yield "failure", tuple(part.parts[0] for part in node.parts[1:]), ""
    elif ends := _interval(node):
        yield "range", ends, ""
    elif shape := _shape(node):
        yield "rows", shape[:1], ""
    elif node.kind is Kind.POWER and (_interval(node.parts[0]) or "bb" in node.parts[0].marks):
        yield from _membership(None, "in", node)
    elif ends := _few_values(node):
        yield "values", ends, ""
    elif (
        node.head.is_a(Kind.NAME, "N") and node.arguments and node.arguments[0].text in ("0", "mu")
    ):
        yield from _law("", node)  # as in "Gaussian variables $N(0, s^2)$"


def _shape(node: Node) -> tuple[Node, ...] | None:
    r"""The k and d of `k \times d`."""
    is_pair = node.kind is Kind.PRODUCT and len(node.parts) == 2
    return node.parts if is_pair and all(part.kind is Kind.NAME for part in node.parts) else None


def _by_chances(nodes: list[Node | None], signs: list[str]) -> Found:
    r"""`P(a \le X \le b) = 1` gives a range, and `P(X = -1) = 1/2` says that X is a sign."""
    for node in nodes[:-1]:
        event = node.parts[0] if node and node.kind is Kind.PROBABILITY else None
        if event and event.kind is Kind.CHAIN and nodes[-1] == _ONE and signs == ["="]:
            yield from (f for f in _links(list(event.parts), list(event.marks)) if f[0] == "range")
        name, value = event.parts if event and event.marks == ("=",) else (_ONE, _ONE)
        if name.kind is Kind.NAME and _signed_number(value) == -1:
            yield "values", (value, _ONE), name.text
        chance = nodes[-1]
        is_given = signs == ["="] and chance and _is_simple(chance)
        if is_given and chance and _is_any_draw(name) and value == _ONE:
            yield "chance_of_one", (chance,), name.text


def _interval(node: Node) -> tuple[Node, ...] | None:
    if node.kind is Kind.POWER and node.parts[1].is_a(Kind.NAME, "X", "Z"):
        node = node.parts[0]  # the functions into it; any other power is a cube of points
    is_interval = node.kind is Kind.LIST and node.text in ("[", "(") and len(node.parts) == 2
    if is_interval and node.parts[1].kind is Kind.NEGATION is not node.parts[0].kind:
        return None  # a pair such as (+1, -1)
    return node.parts if is_interval and (node.text == "[" or not _is_a_pair(node)) else None


def _is_a_pair(node: Node) -> bool:
    """Whether `(x, y)` is more likely a point than an open interval."""
    letters = tuple(part.head.text for part in node.parts)
    is_named = all(part.kind in (Kind.NAME, Kind.APPLY, Kind.POWER) for part in node.parts)
    return is_named and letters not in notation.ENDS and "infty" not in letters


def _few_values(node: Node) -> tuple[Node, ...] | None:
    """The least and the greatest in a set of small whole numbers."""
    if node.is_a(Kind.CALL, "pm"):
        return Node(Kind.NEGATION, parts=node.parts), node.parts[0]
    if node.is_a(Kind.LIST, "\\{") and node.spelled() in ("01", "11", "101") and node.parts[1:]:
        ordered = sorted(node.parts, key=lambda n: (n.kind is not Kind.NEGATION, n.text))
        return ordered[0], ordered[-1]
    return None


def _links(nodes: list[Node | None], signs: list[str]) -> Found:
    if len(nodes) == 3 and set(signs) <= {"<=", "<"} and nodes[0] and nodes[1] and nodes[2]:
        letter = (nodes[1].names() or [""])[0]
        if letter in notation.MARGINS:
            yield "rho_max", (nodes[2],), letter
        elif _is_variable(nodes[1], letter) and _is_simple(nodes[0]) and _is_simple(nodes[2]):
            yield "range", (nodes[0], nodes[2]), letter
    yield from _worked_out_mean(nodes, signs)
    for left, sign, right in zip(nodes, signs, nodes[1:], strict=False):
        if left and right and sign == "in":
            yield from _between_ends(left, right)
        if right and sign in ("in", "to", "subset"):
            yield from _membership(left, sign, right)
        elif left and right and sign == "sim":
            yield from _law((left.names() or [""])[0], right)
        elif left and right:
            pair = (right, left) if sign in _FLIPPED else (left, right)
            yield from _comparison(pair[0], _FLIPPED.get(sign, sign), pair[1])


def _worked_out_mean(nodes: list[Node | None], signs: list[str]) -> Found:
    r"""The formula that `E[X] = \dots = n/k` ends in, or that limits the mean on one side."""
    means = [
        node for node in nodes[:2] if node and node.is_a(Kind.OPERATOR, "E") and not node.marks
    ]
    value, ways = nodes[-1], {sign[0] for sign in signs} - {"=", ":"}
    if means and value and _is_simple(value) and len(ways) < 2:
        key = WORKED_OUT_MEANS.get(min(ways, default="="))
        if key and not (ways and nodes[0] is not means[0] and signs[0] != "="):
            yield key, (means[0], value), ""


def _between_ends(name: Node, space: Node) -> Found:
    r"""`t \in (0, 1)` as two conditions. Whether an end belongs to it is not looked at."""
    ends = _interval(space) if name.is_a(Kind.NAME, *_PARAMETERS) else None
    for pair in ((ends[0], name), (name, ends[1])) if ends else ():
        if all(_is_simple(side) and "infty" not in side.names() for side in pair):
            yield "condition", (Node(Kind.CHAIN, parts=pair, marks=("<",)),), ""


def _is_variable(node: Node, letter: str) -> bool:
    is_marked = node.arguments or node.below or letter[:1].isupper() or letter in ("ell", "f", "g")
    return bool(is_marked) and letter not in _PARAMETERS and node.head.kind is Kind.NAME


def _is_simple(node: Node) -> bool:
    """Whether a node is a little arithmetic on bare symbols."""
    nodes = list(node.walk())
    return len(nodes) < 12 and not any(inner.kind in _COMPOUND for inner in nodes)


def _membership(left: Node | None, sign: str, right: Node) -> Found:
    letter = (left.names() or [""])[0] if left else ""
    is_a_set = left and ((is_class(left) and sign != "in") or "cal" in left.marks)
    if is_a_set and right.kind is not Kind.POWER:
        letter = "f" if letter not in ("Y", "H") else letter
    if right.kind is Kind.POWER and (sides := _interval(right.parts[0])):
        yield "cube", sides, letter
        yield "n", (right.parts[1],), letter
    if (
        right.kind is Kind.POWER
        and right.parts[0].is_a(Kind.NAME, "R")
        and "bb" in right.parts[0].marks
    ):
        yield "n", (right.parts[1],), letter
        if shape := _shape(right.parts[1]):
            yield "rows", shape[:1], letter
    elif (
        left
        and right.is_a(Kind.NAME, "R")
        and right.marks == ("bb",)
        and not (right.below or right.above)
    ):
        yield "real", (left,), letter
    elif (ends := _interval(right)) and letter in notation.MARGINS:
        yield "rho_max", ends[1:], letter
    elif ends and letter not in _PARAMETERS:
        yield "range", ends, letter
    elif ends := _few_values(right):
        yield "range" if letter in ("ell", "L") else "values", ends, letter
    elif left and left.kind is Kind.NAME and letter.isupper() and (ends := _listed_values(right)):
        yield "values", ends, letter


def _listed_values(node: Node) -> tuple[Node, ...] | None:
    r"""The ends of `\{1, \dots, 6\}` or `\{0, 5\}`, if the values are in rising order."""
    if not node.is_a(Kind.LIST, "\\{") or len(node.parts) < 2 or node.parts[-1].text == "dots":
        return None
    numbers = [_signed_number(part) for part in node.parts if not part.names()]
    values = [number for number in numbers if number is not None]
    is_rising = len(values) == len(numbers) and values == sorted(values)
    return (node.parts[0], node.parts[-1]) if is_rising and not node.parts[0].names() else None


def _signed_number(node: Node) -> float | None:
    if node.kind is Kind.NEGATION and node.parts[0].kind is Kind.NUMBER:
        return -float(node.parts[0].text)
    return float(node.text) if node.kind is Kind.NUMBER else None


def _law(letter: str, law: Node) -> Found:
    """What a named distribution tells of a variable."""
    parts = law.parts if law.kind in (Kind.APPLY, Kind.PRODUCT) else (law,)
    inner = parts[-1].parts if parts[-1].kind is Kind.LIST else law.arguments
    name = "".join(part.text for part in parts[: 1 if law.arguments else None]).rstrip("([")
    yield "law", (law,), letter
    if notation.LAWS["bernoulli"].match(name) or is_binomial(law):
        yield "range", (_ZERO, _ONE), letter
        yield from [("mu", inner[-1:], letter)] * (len(inner) == 1 or is_binomial(law))
    elif notation.LAWS["rademacher"].match(name):
        yield "values", (Node(Kind.NEGATION, parts=(_ONE,)), _ONE), letter
    elif notation.LAWS["uniform"].match(name) and len(inner) == 2:
        yield "range", inner, letter
    elif normal := as_normal(law):
        yield "mu", (_ZERO if normal.is_centred else normal.mean,), letter
        yield "variance", (normal.variance,), letter
        yield "sigma", (Node(Kind.ROOT, parts=(normal.variance,)),), letter
        yield from [("n", (normal.dimension,), letter)] if normal.dimension else ()


def _comparison(small: Node, sign: str, large: Node) -> Found:
    if small == Node(Kind.NAME, "beta") and large.kind is Kind.PRODUCT:
        yield "beta", (large,), "beta"
    if traits_of(small).sorts == ("divergence",) and not large.arguments:
        yield "divergence", (large,), ""
    if traits_of(small).sorts == ("vc_dimension",) and large.parts and _is_simple(large):
        yield "dimension", (large,), ""
    if sign in ("=", ":="):
        if small == Node(Kind.NAME, small.text) and _is_simple(large):
            yield "choice", (small, large), small.text
        if small.kind is Kind.SUM and tuple(sorted(small.names())) in notation.ENDS:
            yield from [("width", (small, large), "")] * (large.kind is Kind.NUMBER)
        if large.is_a(Kind.OPERATOR, "inf") and _is_a_size(large.parts[0]):
            yield "lower_limit", (small,), ""
        if small.is_a(Kind.NAME, "m", "n", "N") and large.kind is Kind.NUMBER:
            yield "count", (small, large), ""
        elif small.is_a(Kind.NAME, "c") and small.below and _is_simple(large):
            yield "step", (large,), ""
        elif small.is_a(Kind.CALL, "abs") and is_class(small.parts[0]):
            yield "N", (large,), ""
        elif small.is_a(Kind.CALL, "norm") or _is_variance(small):
            yield from _comparison(small, "<=", large)
        elif small.kind is Kind.NAME and is_class(small) and (last := _last_of_a_list(large)):
            yield "N", (last,), ""
        elif "growth" in traits_of(small).sorts and not large.arguments:
            yield "growth", (large, small), ""
        elif names := [x for x, y in permutations((small, large)) if _is_a_mean(x, y)]:
            yield "mu", (names[0],), ""
        elif (
            _is_a_mean(Node(Kind.NAME), small)
            and _is_any_draw(small.parts[0])
            and _is_simple(large)
        ):
            yield "draw_mean", (large,), small.parts[0].text
        elif _is_variance(large) and _is_simple(small):
            yield "variance", (small,), ""
        return
    if sign not in ("<=", "<"):
        return
    if scale := _subgaussian_parameter(small, large):
        yield "sigma", (scale,), BY_ITS_MOMENTS
        return
    if _is_a_size(large) and _is_simple(small):
        yield "lower_limit", (small,), ""
    if _is_a_mean(large, small):
        yield "mean_above", (large,), ""
    elif _is_a_mean(small, large):
        yield "mean_below", (small,), ""
    if _is_variance(small):
        yield from [("variance", (large,), "")] * _is_simple(large)
        return
    if small.is_a(Kind.OPERATOR, "E") and _is_a_size(small.parts[0]) and _is_simple(large):
        yield "mean_size", (large,), ""
    while small.is_a(Kind.OPERATOR, "sup", "E"):
        small = small.parts[0]
    if small.kind is Kind.POWER and small.parts[1].is_a(Kind.NUMBER, "2"):
        small, large = small.parts[0], Node(Kind.ROOT, parts=(large,))
    if small.kind is Kind.PRODUCT and small.parts[-1].is_a(Kind.CALL, "norm"):
        scale = Node(Kind.PRODUCT, parts=small.parts[:-1])
        if _is_simple(scale) and set(scale.names()) <= notation.SIZES:  # a root mean square
            inverse = Node(Kind.RECIPROCAL, parts=(scale,))
            yield from _norm(small.parts[-1], Node(Kind.PRODUCT, parts=(large, inverse)))
    elif small.is_a(Kind.CALL, "norm"):
        yield from _norm(small, large)
    elif len(small.arguments) == 2 and small.arguments[0] == small.arguments[1]:
        yield "r", (Node(Kind.ROOT, parts=(large,)),), ""
    elif small.is_a(Kind.CALL, "abs"):
        yield from _modulus(small.parts[0], large)
    elif _is_simple(small) and _is_simple(large):
        yield "condition", (Node(Kind.CHAIN, parts=(small, large), marks=(sign,)),), ""


def _subgaussian_parameter(small: Node, large: Node) -> Node | None:
    r"""The root of 2c, for `E e^{tX} \le e^{ct^2}`. Texts differ on the constant in that c."""
    found, bound = spelled(small), as_exp(large)
    if not (found and "moment_generating" in found.sorts and bound.is_a(Kind.CALL, "exp")):
        return None
    square = Node(Kind.POWER, parts=(found.holes["t"], _TWO))
    if square not in bound.walk() or bound.parts[0].kind is Kind.SUM:
        return None
    factors = (_TWO, bound.parts[0], Node(Kind.RECIPROCAL, parts=(square,)))
    return Node(Kind.ROOT, parts=(Node(Kind.PRODUCT, parts=factors),))


def _last_of_a_list(node: Node) -> Node | None:
    r"""The k of `\{h_1, \dots, h_k\}`."""
    is_listed = node.is_a(Kind.LIST, "\\{") and any(part.text == "dots" for part in node.parts)
    return node.parts[-1].below if is_listed else None


def _is_a_mean(name: Node, value: Node) -> bool:
    r"""Whether `name = value` is as `\mu = E[X_i]` is."""
    if name.kind is not Kind.NAME or not value.is_a(Kind.OPERATOR, "E") or value.marks:
        return False
    return value.parts[0].kind is Kind.NAME


def _is_a_size(node: Node) -> bool:
    """Whether it is a norm, a modulus, a variance or a dimension, which theorems limit."""
    base = node.parts[0] if node.kind is Kind.POWER else node
    is_plain = base.is_a(Kind.CALL, "norm", "abs") and base.parts[0].head.kind is Kind.NAME
    return is_plain or _is_variance(node) or "vc_dimension" in traits_of(node).sorts


def _is_any_draw(name: Node) -> bool:
    """Whether it is like `X_i`, and not one draw such as `X_1`."""
    return name.kind is Kind.NAME and name.below is not None and name.below.is_a(Kind.NAME, *"ijt")


def _is_variance(node: Node) -> bool:
    return "variance" in traits_of(node).sorts


def _norm(norm: Node, limit: Node) -> Found:
    inner = norm.parts[0]
    letter = (inner.names() or [""])[0]
    if inner.kind is Kind.SUM or any(node.is_a(Kind.CALL, "norm") for node in limit.walk()):
        return
    if letter in ("f", "g", "ell") and norm.below and norm.below.is_a(Kind.NAME, "infty"):
        yield "range", (Node(Kind.NEGATION, parts=(limit,)), limit), letter
    else:
        key = "Lambda" if letter in _WEIGHT_VECTORS and not inner.arguments else "r"
        yield key, (limit,), f"norm {norm.below.spelled()}" if norm.below else ""


def _modulus(inner: Node, limit: Node) -> Found:
    if is_class(inner) and inner.kind is Kind.NAME:
        yield "N", (limit,), ""
    elif inner.kind is not Kind.SUM:
        letter = (inner.names() or [""])[0]
        if limit.below and limit.below == inner.below:
            yield "magnitude", (limit,), letter
        elif letter not in (*_PARAMETERS, "b") and _is_simple(limit):
            yield "range", (Node(Kind.NEGATION, parts=(limit,)), limit), letter
    elif len(inner.parts) == 2 and inner.parts[1].kind is Kind.NEGATION:
        first, second = inner.parts[0], inner.parts[1].parts[0]
        if any(node.is_a(Kind.CALL, "abs", "norm") for node in limit.walk()):
            return
        if first.arguments and first.head == second.head:
            yield "step", (limit,), first.head.text
        elif first.kind is Kind.NAME and first.below and not first.marks and _is_simple(limit):
            yield "magnitude" if first.text == second.text else "b", (limit,), first.text


def bounds_the_loss(fact: SettingFact) -> bool:
    return fact.about not in _NOT_LOSSES


@lru_cache(maxsize=4096)
def parameters_in(text: str) -> frozenset[str]:
    r"""The letters of `M > 0`, `M = \sup \dots`, `[0, M]` and `\dots \le M`, and any bare sigma."""
    found = set()
    for chain in readable_chains(text) if len(text) <= _LONGEST else ():
        nodes = [member.node for member in chain.members]
        found |= {"sigma" for node in nodes if node and Node(Kind.NAME, "sigma") in node.walk()}
        ends = (end for node in nodes if node for end in _interval(node) or ())
        found |= {end.text for end in ends if end == Node(Kind.NAME, end.text)}
        for left, sign, right in zip(nodes, chain.signs, nodes[1:], strict=False):
            if not (left and right):
                continue
            is_extreme = sign.text in ("=", ":=") and right.is_a(Kind.OPERATOR, "sup")
            is_positive = sign.text in _FLIPPED and right.is_a(Kind.NUMBER, "0")
            name = left if is_extreme or is_positive else right if sign.text[0] == "<" else None
            if name and name == Node(Kind.NAME, name.text):
                found.add(name.text)
    return frozenset(found)
