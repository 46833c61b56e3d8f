r"""Tell a break between two statements from a word or sign that is part of one.

To cut `x + \text{small terms}` or `a \wedge b \le c` at its break would leave another claim.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from symbounds.latex.read.spelling_tables import CONNECTIVES, COUNTED
from symbounds.latex.read.tokens import Token, Type

_NOTHING = Token(Type.BREAK, "end", 0, 0)
_REASON = re.compile(r"(by|due to|since|because|using|see|cf|via)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_][\w.]*")


def is_operator(token: Token) -> bool:
    return token.type is Type.RELATION or token.is_a(Type.SIGN, "+", "-", "*", "/")


def with_operands_kept(items: Sequence[Token]) -> list[Token]:
    """The items, with words that are an operand as a name, and a sign that is one as unknown."""
    remarks = map(_as_a_remark, [_NOTHING, *items], items, [*items[1:], _NOTHING])
    items = [_NOTHING, _NOTHING, *_with_prose_joined([*remarks]), _NOTHING, _NOTHING]
    result = []
    for index, item in enumerate(items[2:-2], 2):
        if item.is_a(Type.BREAK, "row") and _splits_a_product(items, index):
            continue
        if item.is_a(Type.BREAK, "prose") and _is_operand(items, index):
            item = Token(Type.NAME, item.variant, item.start, item.end)
        elif _may_be_operation(items, index) and not _joins_statements(items, index):
            item = item._replace(type=Type.UNKNOWN)
        result.append(item)
    return result


def _as_a_remark(before: Token, item: Token, after: Token) -> Token:
    r"""A reason in brackets, as `(\text{by Jensen})`, is no factor. Nor is a row of words."""
    first = item.items[0] if item.is_a(Type.GROUP, "(") and item.items else _NOTHING
    is_prose = first.is_a(Type.BREAK, "prose")
    is_a_word = first.type is Type.NAME and len(item.items) == 1 and len(first.text) > 7
    is_a_row = before.is_a(Type.BREAK, "row") and after.is_a(Type.BREAK, "row")
    if (is_prose and _REASON.match(first.variant)) or (is_a_row and (is_prose or is_a_word)):
        words = first.variant if is_prose else first.text
        return Token(Type.BREAK, "prose", item.start, item.end, variant=f"({words})")
    return item


def _with_prose_joined(items: Sequence[Token]) -> list[Token]:
    result: list[Token] = []
    for item in items:
        if item.is_a(Type.BREAK, "prose") and result and result[-1].is_a(Type.BREAK, "prose"):
            first = result.pop()
            item = first._replace(end=item.end, variant=f"{first.variant} {item.variant}")
        result.append(item)
    return result


def _is_operand(items: Sequence[Token], index: int) -> bool:
    before, prose, after = items[index - 1 : index + 2]
    words = _WORD.findall(prose.variant.lower())
    is_remark = not words or prose.variant[0] in "([,.;" or words[0] in CONNECTIVES
    if is_operator(before) and not items[index - 2].is_a(Type.SIGN, "^", "_"):
        return not is_remark or is_operator(after) or after.type is Type.BREAK
    if before.is_a(Type.SIGN, "^", "_"):
        return True
    if is_remark:
        return before.type is Type.BREAK and after.is_a(Type.SIGN, "+", "*", "/")
    if after.type is Type.BREAK:
        return before.type is Type.NUMBER and len(words) == 1 and words[0] not in COUNTED
    if words[-1] in CONNECTIVES:
        return False
    if is_operator(after) or words[-1] == "of":
        return True
    return before.type is not Type.BREAK and not _is_statement(items, range(index - 1, 0, -1))


def _splits_a_product(items: Sequence[Token], index: int) -> bool:
    """Whether the last row of a statement is just one more factor, with no sign before it."""
    first = items[index + 1]
    is_sum = first.is_a(Type.GROUP, "(", "[") and len(first.items) > 2
    is_factor = is_sum or first.type is Type.FUNCTION
    if not is_factor or items[index - 1].type is Type.BREAK:
        return False
    return not any(item.type is Type.RELATION for item in islice(items, index, None))


def _may_be_operation(items: Sequence[Token], index: int) -> bool:
    r"""A minimum as `\wedge`, a ratio as `2:3`, and a dot as in `x.y` or `0.\bar3`."""
    before, item, after = items[index - 1 : index + 2]
    if item.is_a(Type.BREAK, ".", ":") and before.type is after.type is Type.NUMBER:
        return True
    if item.is_a(Type.BREAK, ".") and Type.BREAK not in (before.type, after.type):
        is_abbreviation = "." in (items[index - 2].text, items[index + 2].text)
        return before.end == item.start and item.end == after.start and not is_abbreviation
    return item.is_a(Type.BREAK, "and", "mid", "parallel") and after.type is not Type.BREAK


def _joins_statements(items: Sequence[Token], index: int) -> bool:
    sides = range(index - 1, 0, -1), range(index + 1, len(items))
    return items[index - 1].type is Type.BREAK or all(_is_statement(items, at) for at in sides)


def _is_statement(items: Sequence[Token], indices: Iterable[int]) -> bool:
    """Whether a relation or a quantifier comes before the next break."""
    stretch = takewhile(lambda item: item.type is not Type.BREAK, (items[i] for i in indices))
    return any(item.type in (Type.RELATION, Type.QUANTIFIER) for item in stretch)
