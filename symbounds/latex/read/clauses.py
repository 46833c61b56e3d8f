"""Split a display into its separate statements, and join a chain that runs over many rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from symbounds.core.errors import LimitError
from symbounds.latex.read.breaks import is_operator, with_operands_kept
from symbounds.latex.read.groups import grouped
from symbounds.latex.read.leftovers import leftovers
from symbounds.latex.read.scanner import tokenize
from symbounds.latex.read.spelling_tables import LENGTHS
from symbounds.latex.read.tokens import Token, Type, flattened

MAX_CHARACTERS = 50_000


@dataclass(frozen=True)
class Clause:
    """Members with a relation between each two. A chain that goes on from an earlier display
    has an empty first member. `before` and `after` spell the words and signs next to it.
    `unread` has, for each member, any text beside it that may change its value."""

    members: tuple[tuple[Token, ...], ...]
    relations: tuple[Token, ...]
    quantified: bool = False
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()


def clauses(text: str) -> list[Clause]:
    """The statements in a formula, in order."""
    check_length(text)
    items = with_operands_kept(_with_numbers_joined(_unwrapped(grouped(tokenize(text)))))
    places = {item.start: index for index, item in enumerate(items)}

    def breaks(token: Token, step: int) -> tuple[str, ...]:
        indices = range(places[token.start] + step, len(items) if step > 0 else -1, step)
        found = takewhile(lambda item: item.type is Type.BREAK, (items[i] for i in indices))
        return tuple(item.spelled for item in found)

    def unread(member: Sequence[Token]) -> str:
        lengths = (text[t.start : t.end] for t in flattened(member) if t.text in LENGTHS)
        near = (beside[token.start] for token in member if token.start in beside)
        return next(near, "") or next(lengths, "")

    pieces = _pieces(items)
    beside = leftovers(text, items, pieces)
    found = (_clause(piece, breaks(piece[0], -1), breaks(piece[-1], 1)) for piece in pieces)
    return [replace(clause, unread=tuple(map(unread, clause.members))) for clause in found]


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"the formula is longer than {MAX_CHARACTERS} characters")


def _unwrapped(items: Sequence[Token]) -> Iterator[Token]:
    r"""The items without braces around whole statements, as in `{\color{red} a \le b}`."""
    earlier = previous = None
    for item in items:
        is_argument = previous is not None and (
            previous.is_a(Type.SIGN, "^", "_") or previous.type in (Type.FUNCTION, Type.NAME)
        )
        is_argument |= earlier is not None and earlier.is_a(Type.FUNCTION, "binomial")
        is_listing = previous is None and item.variant == "cases"  # statements under one brace
        if (
            (is_listing or item.is_a(Type.GROUP, "{"))
            and not is_argument
            and _holds_statement(item)
        ):
            yield from _unwrapped(item.items)
        elif item.items or not item.is_a(Type.GROUP, "{") or is_argument:
            yield item
        earlier, previous = previous, item


def _holds_statement(group: Token) -> bool:
    if len(group.items) == 1 and group.items[0].is_a(Type.GROUP, "{"):
        return _holds_statement(group.items[0])
    is_binomial = any(item.is_a(Type.SIGN, "choose") for item in group.items)
    return not is_binomial and any(item.type is Type.RELATION for item in group.items)


def _pieces(items: list[Token]) -> list[list[Token]]:
    """The stretches between breaks. One that starts with an operator continues an earlier one."""
    pieces: list[list[Token]] = []
    current: list[Token] = []
    main: list[Token] = []  # the chain that the next row would continue, past any remark
    breaks = ["row"]
    for item in items:
        if item.type is Type.BREAK:
            breaks.append(item.text)
            continue
        if item.type is Type.QUANTIFIER or (_is_binder(current) and item.type is not Type.SIGN):
            breaks.append(",")
        if breaks and not (current and is_operator(current[-1]) and not _is_script(current)):
            if item.is_a(Type.RELATION, "to") and "gap" in breaks:
                pieces.append(current := [])  # an arrow that points to a remark
            elif is_operator(item) and main and "implies" not in breaks:
                is_past_remark = item.type is Type.SIGN and "gap" in breaks and _is_aside(current)
                current = main if "row" in breaks or is_past_remark else current
            else:
                pieces.append(current := [])
                if {"row", "implies"} & set(breaks) or not _is_claim(main):
                    main = current
        current.append(item)
        breaks = []
    return pieces


def _with_numbers_joined(items: Iterator[Token]) -> list[Token]:
    """Read `0,05` and `10,000` as one number each, so that no claim ends at the comma."""
    result: list[Token] = []
    for item in items:
        if item.type is Type.NUMBER and len(result) > 1 and result[-1].is_a(Type.BREAK, ","):
            first = result[-2]
            whole = first.type is Type.NUMBER and (first.text + item.text).isdigit()
            if whole and first.end + 1 == item.start:
                point = "" if len(item.text) == 3 and first.text != "0" else "."
                item = first._replace(text=first.text + point + item.text, end=item.end)
                del result[-2:]
        result.append(item)
    return result


def _is_script(piece: list[Token]) -> bool:
    return len(piece) > 1 and piece[-2].is_a(Type.SIGN, "^", "_")


def _is_claim(piece: list[Token]) -> bool:
    has_relation = any(token.type is Type.RELATION for token in piece)
    return has_relation and piece[0].type is not Type.QUANTIFIER


def _is_aside(piece: list[Token]) -> bool:
    r"""Whether the piece is a remark, like `\forall h` or `(m > 0)`, to which nothing is added."""
    if len(piece) == 1 and piece[0].is_a(Type.GROUP, "("):
        return _holds_statement(piece[0])
    return bool(piece) and piece[0].type is Type.QUANTIFIER


def _is_binder(piece: list[Token]) -> bool:
    r"""Whether the piece is a whole `\forall h \in H`, which a claim may follow with no comma."""
    return (
        3 < len(piece) < 8
        and piece[0].type is Type.QUANTIFIER
        and piece[-1].type in (Type.NAME, Type.GROUP)
        and any(token.is_a(Type.RELATION, "in") for token in piece)
    )


def _clause(piece: list[Token], before: tuple[str, ...], after: tuple[str, ...]) -> Clause:
    quantified = piece[0].type is Type.QUANTIFIER
    members: list[list[Token]] = [[]]
    relations: list[Token] = []
    for token in piece[quantified:]:
        if token.type is not Type.RELATION:
            members[-1].append(token)
        elif members[-1] or not relations or relations[-1].text != token.text:
            # A sign that ends one row and starts the next is one sign.
            relations.append(token)
            members.append([])
    return Clause(tuple(map(tuple, members)), tuple(relations), quantified, before, after)
