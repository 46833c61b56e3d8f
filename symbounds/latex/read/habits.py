"""What authors usually mean where the grammar of mathematics leaves it open."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from symbounds.latex.read.spelling_tables import INFIXES, words
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.read.tokens import Token, Type, flattened

_MEASURES = words("P Pr Prob prob pr Pro Pb PP bbP p D mu")
_EXPECTATIONS = words("E Ex EE bbE Exp Expect")
_PREFIXES = words("tr Tr trace Var var VCdim dim det sign sgn sin cos tanh cosh sinh")
_CALLED = words("abs floor ceil ceiling factorial card")
_FUNCTION_LETTERS = words("f g h u ell phi psi Phi Psi Pi F G O Omega Theta Gamma")
_SMALL_LETTERS = words("delta alpha eta beta rho gamma epsilon")
_RAISED_MARKS = {"*": "star", "ast": "star"} | {
    mark: mark for mark in ("star", "dagger", "prime", "top", "times", "+", "-")
}
_EXTREMES = ("sup", "inf", "min", "max")
_BINDING = {*_EXTREMES, "sum", "prod", "E", "exists", "forall", "cup", "cap", "bigcup", "bigcap"}
_OPERANDS = (Type.NAME, Type.NUMBER, Type.MARK, Type.GROUP, Type.FUNCTION)


def _content(group: Token) -> tuple[Token, ...]:
    """What a group holds, seen through braces such as those of `\\Pr{(...)}`."""
    while len(group.items) == 1 and group.items[0].is_a(Type.GROUP, "(", "[", "\\{", "{"):
        group = group.items[0]
    return group.items


def is_measure(name: Node) -> bool:
    return name.kind is Kind.NAME and name.text in _MEASURES


def own_marks(operator: Node) -> tuple[str, ...]:
    """What tells a probability or an expectation from the usual one, its scripts aside."""
    letter = (operator.text,) if operator.text in ("p", "D", "mu") else ()
    return letter + tuple(mark for mark in operator.marks if mark not in ("bb", "bold"))


def is_empirical_measure(node: Node) -> bool:
    r"""`\hat P` and `P_n` count the sample, where `P` and `P_{S \sim D^m}` do not."""
    below = node.below.parts[-1] if node.below and node.below.kind is Kind.CHAIN else node.below
    return "hat" in node.marks or (below is not None and below.is_a(Kind.NAME, "S", "n", "m"))


def holds_event(token: Token) -> bool:
    return token.is_a(Type.GROUP, "(", "[", "\\{", "{") and any(
        item.type in (Type.RELATION, Type.QUANTIFIER)
        or item.is_a(Type.FUNCTION, "exists", "forall")
        for item in _content(token)
    )


def has_relation(items: Sequence[Token]) -> bool:
    """Whether a relation stands among the tokens, or in a set that is the last of them."""
    return holds_event(items[-1]) or any(item.type is Type.RELATION for item in items)


def holds_list(token: Token) -> bool:
    return any(item.is_a(Type.BREAK, ",") for item in _content(token))


def is_stacked_pair(group: Token, source: str) -> bool:
    """Whether a group is a binomial coefficient, typed as an array of two rows."""
    rows = [i for i, item in enumerate(group.items) if item.is_a(Type.BREAK, "row")]
    is_array = group.text == "(" and "array" in source[group.start : group.end]
    is_array |= group.text == "environment" and group.variant in ("pmatrix", "matrix")
    is_array &= not any(item.is_a(Type.BREAK, "gap") for item in group.items)
    has_pair = rows == [len(group.items) - 2] and group.items[-1].type is not Type.NUMBER
    return has_pair and is_array and len(group.items) < 6


def starts_with_at_most(group: Token) -> bool:
    r"""Whether it is the lower entry of `\binom{m}{\le d}`, which stands for Sauer's sum."""
    return len(group.items) > 1 and group.items[0].is_a(Type.RELATION, "<=")


def is_table(group: Token) -> bool:
    """Whether a group holds the cells of an array, and not the rows of a long statement."""
    has_cells = any(item.type is Type.BREAK and item.variant == "cell" for item in group.items)
    return has_cells and not any(item.type is Type.RELATION for item in group.items)


def is_enclosed_alone(group: Token, before: Sequence[Token]) -> bool:
    r"""Whether brackets have nothing to group, as in `[n]` and `\{x\}`, and so mean something."""
    last = before[-1] if before else None
    starts_term = last is None or last.type is Type.RELATION or last.is_a(Type.SIGN, "+", "-")
    starts_term |= any(token.is_a(Type.FUNCTION, "frac", "sqrt") for token in before)
    is_single = len(group.items) == 1 and group.items[0].type in (Type.NAME, Type.NUMBER)
    return starts_term and is_single and group.text in ("[", "\\{")


def is_enclosed(group: Token) -> bool:
    """Whether braces hold just one pair of visible brackets."""
    is_single = group.text == "{" and len(group.items) == 1
    return is_single and group.items[0].is_a(Type.GROUP, "(", "[", "\\{")


def may_be_index(base: Node, exponent: Token) -> bool:
    """Whether a superscript is in parentheses of its own, as in `x^{(i)}`."""
    is_name = base.head.kind is Kind.NAME and base != Node(Kind.NAME, "e")
    return is_name and is_enclosed(exponent)


def takes_power_outside(group: Token) -> bool | None:
    r"""`E[X]^2` is the square of a mean, and `E(X - \mu)^2` the mean of a square.

    `E(X)^2` and `E[X - \mu]^2` are written for both, which gives None.
    """
    is_sum = any(item.is_a(Type.SIGN, "+", "-") for item in group.items)
    return {("[", False): True, ("(", True): False}.get((group.text, is_sum))


def is_blank(group: Token) -> bool:
    return all(item.is_a(Type.GROUP, "{") for item in flattened(group.items))


def is_numeral(token: Token) -> bool:
    return all(item.type in (Type.NUMBER, Type.SIGN) for item in token.items or (token,))


def is_expectation(name: Node, following: Token) -> bool:
    """`E[X]` and `E X` are expectations, where `E(h)` and `E_{in}(h)` are risks."""
    if name.text not in _EXPECTATIONS or following.type not in _OPERANDS:
        return False
    if following.is_a(Type.NAME, *INFIXES):
        return False
    if name.text != "E" or {"bb", "bold"} & set(name.marks) or not following.is_a(Type.GROUP, "("):
        return "cal" not in name.marks
    has_variable = any(item.is_a(Type.NAME, "X", "Y", "Z") for item in following.items)
    is_compound = any(item.type in (Type.FUNCTION, Type.GROUP) for item in following.items)
    return is_compound or (has_variable and name.below is None and not name.marks)


def is_prefix(name: Node, following: Token) -> bool:
    """Whether a name acts on the next without brackets, as in `tr K` and `P_n f`."""
    if name.text == "P":
        return following.is_a(Type.NAME, "f", "g", "h", "ell", "phi")
    is_prefix = name.text in _PREFIXES or (name.text == "V" and "bb" in name.marks)
    return is_prefix and following.type in (Type.NAME, Type.MARK)


def is_growth_function(below: Node | None, following: Token) -> bool:
    r"""Whether `\prod` stands for a capital pi, as in `\prod_H(m)`."""
    is_class = below is not None and below.kind is Kind.NAME and below.text[0].isupper()
    return is_class and following.is_a(Type.GROUP, "(", "[")


def _is_function(name: Node) -> bool:
    return (
        name.text in _FUNCTION_LETTERS
        or bool({"cal", "frak", "bb", "hat"} & set(name.marks) and name.text[0].isupper())
        or (name.below is not None and name.below.spelled()[:1].isupper() and name.text != "d")
    )


def _has_arithmetic(group: Token) -> bool:
    items = group.items
    return any(
        (item.is_a(Type.SIGN, "+", "-", "/") and not (i and items[i - 1].is_a(Type.SIGN, "^", "_")))
        or item.type is Type.FUNCTION
        for i, item in enumerate(items)
    )


def _is_list(group: Token) -> bool:
    return any(
        item.type is Type.RELATION or (item.type is Type.BREAK and item.text not in ("row", "gap"))
        for item in group.items
    )


def takes_arguments(name: Node, group: Token) -> bool:
    """`R(h)` is one quantity, and `m(1-\\delta)` a product."""
    if name.text in _CALLED:
        return True
    if group.text == "{":
        return _is_list(group) and name.text in ("1", "I")
    if _is_list(group) or name.text in _PREFIXES or (len(name.text) > 1 and name.text[0].isupper()):
        is_of_a_member = len(group.items) == 1 and group.items[0].is_a(Type.NAME, "h", "f", "S")
        return _is_list(group) or is_of_a_member or name.text not in ("Lambda", "Delta")
    is_at_the_start = [item.text for item in group.items] == ["0"]  # nobody multiplies by 0
    return (
        _is_function(name) or is_at_the_start or not (_has_arithmetic(group) or is_numeral(group))
    )


def could_be_either(name: Node, group: Token) -> bool:
    """`h(\\ln m + 1)` is a product if h is a dimension, and `m(2t)` if m is a number."""
    if (
        group.text == "{"
        or _is_list(group)
        or name.marks
        or name.text in _CALLED
        or not group.items
    ):
        return False
    if name.text in _FUNCTION_LETTERS:
        return _has_arithmetic(group) and name.text not in ("O", "Omega", "Theta")
    return not _is_function(name) and (
        _has_arithmetic(group) or group.items[0].type is Type.NUMBER or name.text in "mn"
    )


def raised_marks(token: Token, after: Token) -> list[str]:
    """The marks that a superscript such as `^*` puts on a name."""
    items = token.items if token.is_a(Type.GROUP, "{") else (token,)
    if token.is_a(Type.SIGN, "-") and after.type in _OPERANDS:
        return []
    if len(items) == 1 and items[0].type is Type.RELATION:
        return [items[0].spelled]
    if all(item.type is Type.SIGN and item.spelled in _RAISED_MARKS for item in items):
        return [_RAISED_MARKS[item.spelled] for item in items]
    return []


def is_label(name: Node, above: Node, following: Token) -> bool:
    """Whether a superscript is part of a name, as in `L^{0-1}(h)` and `R^\\gamma(f)`."""
    if above.kind is Kind.NAME and above.text in ("ERM", "erm", "opt", "emp", "UC"):
        return True
    applied = following.is_a(Type.GROUP, "(") and not holds_event(following)
    if not applied or name.text == "e" or above.kind is Kind.NUMBER:
        return False
    return _is_list(following) or not _has_arithmetic(following)


def stays_in_divisor(following: Token) -> bool:
    return following.type is not Type.FUNCTION or following.text == "sqrt"


def may_extend_logarithm(following: Token, factors: Sequence[Node]) -> bool:
    if following.is_a(Type.FUNCTION, "sqrt"):
        return factors[-1].kind is Kind.NUMBER
    return (
        following.type in (Type.NAME, Type.MARK)
        or following.is_a(Type.GROUP, "abs")
        or (following.is_a(Type.SIGN, "/") and factors[-1].kind is not Kind.RECIPROCAL)
    )


def stays_in_logarithm(factors: Sequence[Node], following: Token, after: Token) -> bool:
    if factors[-1].kind in (Kind.PRODUCT, Kind.RECIPROCAL):
        return False
    if following.type is not Type.SIGN:
        return following.type is not Type.FUNCTION
    if after.type is Type.NAME and len(factors) > 1:
        return after.text not in factors[-1].names()
    return after.type is Type.NAME and after.text in _SMALL_LETTERS


def bound_names(below: Node | None) -> set[str]:
    """The variables that a subscript such as `h \\in H` ranges over."""
    if below is None:
        return set()
    limits = below.parts if below.kind is Kind.LIST else (below,)
    # Of `0 < t < 1` it is the middle one.
    variables = [e.parts[len(e.parts) // 3] if e.kind is Kind.CHAIN else e for e in limits]
    return {name for variable in variables for name in variable.names()[:1]}


def sum_reaches(
    items: Sequence[Token], start: int, end: int, first: Node, below: Node | None
) -> bool:
    """Whether the sum from `start` to `end`, with no brackets, takes in the next term too."""
    rest, indices = items[end:], bound_names(below) & {"i", "j", "k"}
    if _is_indexed_term(rest[:8], below) or _is_like_term(rest[:8], first, below):
        return True
    if not (rest and rest[0].is_a(Type.SIGN, "+", "-")) or _subscripts(items[:start]) & indices:
        return False
    term = _first_term(rest[1:])
    is_bound_anew = any(token.text in _BINDING for token in flattened(term))
    return not is_bound_anew and bool(_subscripts(term) & indices)


def _subscripts(items: Sequence[Token]) -> set[str]:
    scripts = (script for sign, script in pairwise(flattened(items)) if sign.text == "_")
    return {token.text for script in scripts for token in flattened([script])}


def _first_term(items: Sequence[Token]) -> Sequence[Token]:
    for index, item in enumerate(items):
        is_scripted = index > 0 and items[index - 1].is_a(Type.SIGN, "^", "_")
        ends = item.is_a(Type.SIGN, "+", "-") or item.type in (Type.RELATION, Type.BREAK)
        if ends and not is_scripted:
            return items[:index]
    return items


def _is_indexed_term(items: Sequence[Token], below: Node | None) -> bool:
    r"""Whether just `- a_i` follows, which a sum over i must then reach over."""
    if len(items) < 4 or (items[4:] and items[4].type in _OPERANDS):
        return False
    sign, name, script, index = items[:4]
    is_term = sign.is_a(Type.SIGN, "+", "-") and name.type is Type.NAME and script.text == "_"
    return is_term and any(token.text in bound_names(below) for token in flattened([index]))


def _is_like_term(items: Sequence[Token], summand: Node, below: Node | None) -> bool:
    """Whether `- g(y_i)` follows the summand `g(x_i)`, so that the sum reaches over it too."""
    if len(items) < 3 or summand.kind is not Kind.APPLY or not items[0].is_a(Type.SIGN, "-"):
        return False
    call = list(takewhile(lambda item: not item.is_a(Type.GROUP, "("), items[1:5]))
    indices = _subscripts(items[1 : len(call) + 2])
    return items[1].is_a(Type.NAME, summand.head.text) and bool(indices & bound_names(below))


def term_mentions(items: Sequence[Token], names: set[str]) -> bool:
    """Whether the first term of `items` holds one of the names."""
    before = takewhile(lambda item: not item.is_a(Type.FUNCTION, *_EXTREMES), _first_term(items))
    return any(token.type is Type.NAME and token.text in names for token in flattened([*before]))
