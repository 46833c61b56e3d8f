"""Pair up brackets and bars, and take decorations off. A lost bracket spoils only its place."""

from collections.abc import Sequence

from symbounds.core.errors import LimitError
from symbounds.latex.read.spelling_tables import QUALIFYING
from symbounds.latex.read.tokens import Token, Type, flattened

MAX_DEPTH = 40
_INTERVAL = {"(", "["}
_BARS = ("abs", "norm")
_SIDES = {Type.OPEN: 1, Type.CLOSE: -1}
_OPERAND_ENDS = (Type.NAME, Type.NUMBER, Type.GROUP)


def too_deep() -> LimitError:
    return LimitError(f"the formula is nested more than {MAX_DEPTH} deep")


def grouped(tokens: Sequence[Token]) -> tuple[Token, ...]:
    """The tokens with each bracketed stretch as one GROUP, and a lone bracket as a STRAY."""
    openers: list[Token] = []
    levels: list[list[Token]] = [[]]

    def abandon() -> None:
        inside = levels.pop()
        levels[-1] += [openers.pop()._replace(type=Type.STRAY), *inside]

    for token in _with_uneven_bars_plain(tokens):
        if token.type is Type.OPEN:
            openers.append(token)
            levels.append([])
            if len(openers) > MAX_DEPTH:
                raise too_deep()
        elif token.type is not Type.CLOSE:
            levels[-1].append(token)
        elif (depth := _partner(token, openers, levels[-1])) is None:
            levels[-1].append(token._replace(type=Type.STRAY))
        else:
            while len(openers) > depth + 1:
                abandon()
            opener, inside = openers.pop(), _tidy(levels.pop())
            variant = opener.variant if token.text == opener.text else f"closed by {token.text}"
            levels[-1].append(
                Token(Type.GROUP, opener.text, opener.start, token.end, inside, variant)
            )
    while openers:
        abandon()
    return _tidy(levels[0])


def _with_uneven_bars_plain(tokens: Sequence[Token]) -> Sequence[Token]:
    r"""`\lvert` is often closed by a plain bar. Then no bar's side can be trusted."""
    sided = [token for token in tokens if token.text in _BARS and token.type in _SIDES]
    if not sum(_SIDES[token.type] for token in sided):
        return tokens
    plain = set(sided)
    return [token._replace(type=Type.BAR) if token in plain else token for token in tokens]


def _partner(closer: Token, openers: Sequence[Token], inside: Sequence[Token]) -> int | None:
    """The depth of the bracket that `closer` closes. Only a brace reaches past a brace."""
    half_open = bool(openers) and {closer.text, openers[-1].text} == _INTERVAL
    if half_open and any(token.is_a(Type.BREAK, ",", ";") for token in inside):
        return len(openers) - 1
    for depth in reversed(range(len(openers))):
        if openers[depth].text == closer.text:
            return depth
        if openers[depth].text == "{":
            break
    return None


def _tidy(items: list[Token]) -> tuple[Token, ...]:
    if any(item.type is Type.DECORATION or item.text == "{" for item in items):
        items = _undecorated(items)
    if any(item.type is Type.BREAK for item in items):
        items = _with_stops_as_dots(_as_bars(_as_bars(items, "mid", "abs"), "parallel", "norm"))
    if any(item.type is Type.BAR for item in items):
        items = _with_bars_paired(_with_sized_bars_paired(items))
    return tuple(items)


def _as_bars(items: list[Token], separator: str, meant: str) -> list[Token]:
    r"""`\mid x \mid` is a modulus, since nothing stands before the first that could be given."""
    mids = [at for at, item in enumerate(items) if item.is_a(Type.BREAK, separator)]
    if not mids or len(mids) % 2 or (mids[0] and _ends_operand(items[mids[0] - 1])):
        return items
    bar = {"type": Type.BAR, "text": meant, "variant": ""}
    return [item._replace(**bar) if at in mids else item for at, item in enumerate(items)]  # type: ignore[arg-type]


def _with_stops_as_dots(items: list[Token]) -> list[Token]:
    r"""The stop in `f(x).g(x)` and `2.\sqrt{n}` multiplies. That in `s.t.` does not."""
    if any(item.type is Type.QUANTIFIER or item.text in ("exists", "forall") for item in items):
        return items
    result = items[:1]
    for before, item, after in zip(items, items[1:], [*items[2:], None], strict=False):
        is_tight = after is not None and before.end == item.start and item.end == after.start
        if is_tight and after and item.is_a(Type.BREAK, ".") and _is_a_product(before, after):
            item = item._replace(type=Type.SIGN, text="*", variant="")
        result.append(item)
    return result


def _is_a_product(before: Token, after: Token) -> bool:
    is_abbreviation = all(
        each.type is Type.NAME and len(each.text) == 1 for each in (before, after)
    )
    starts_operand = after.type in (Type.NAME, Type.GROUP, Type.FUNCTION, Type.MARK)
    return _ends_operand(before) and starts_operand and not is_abbreviation


def _undecorated(items: list[Token]) -> list[Token]:
    result: list[Token] = []
    waiting = items[::-1]
    while waiting:
        item = waiting.pop()
        is_script = bool(result) and result[-1].is_a(Type.SIGN, "^", "_")
        if item.type is Type.DECORATION:
            result += _decorated(item, waiting)
        elif is_script and item.is_a(Type.GROUP, "{") and not item.items:
            result.pop()
        elif _only_spaces_out(item) and not is_script:
            result += item.items
        elif not _only_ends_a_name(item, result[-2:], waiting[-1:]):
            result.append(item)
    return result


def _only_ends_a_name(item: Token, before: list[Token], after: list[Token]) -> bool:
    r"""Whether it is the braces of `\alpha{}`, and no empty argument or base of a script."""
    is_empty = item.is_a(Type.GROUP, "{") and not item.items
    is_after_a_name = bool(before) and before[-1].type is Type.NAME
    is_second_argument = any(each.is_a(Type.FUNCTION, "frac", "binomial") for each in before)
    has_more = any(each.is_a(Type.GROUP, "{") or each.is_a(Type.SIGN, "^", "_") for each in after)
    return is_empty and is_after_a_name and not (is_second_argument or has_more)


def _only_spaces_out(item: Token) -> bool:
    r"""Whether braces hold a lone operator, as in `{\le}`, and so group nothing."""
    operators = (Type.RELATION, Type.SIGN, Type.FUNCTION, Type.BAR, Type.BREAK, Type.MARK)
    return (
        item.is_a(Type.GROUP, "{")
        and bool(item.items)
        and len(item.items) <= 2
        and all(inner.type in operators for inner in item.items)
    )


def _decorated(decoration: Token, waiting: list[Token]) -> list[Token]:
    """What a decoration decorates. Its arguments are taken off the end of `waiting`."""
    needed = 2 if decoration.text in ("overset", "underset") else 1
    if len(waiting) < needed:
        return [decoration._replace(type=Type.UNKNOWN)]
    caption = waiting.pop() if needed == 2 else None
    body = waiting.pop()
    content = list(body.items) if body.is_a(Type.GROUP, "{") else [body]
    if decoration.text == "brace" and len(waiting) > 1 and waiting[-1].is_a(Type.SIGN, "^", "_"):
        del waiting[-2:]
    if caption is None or not content:
        return content
    if content[0].type is Type.RELATION:
        return [_captioned(content[0], caption), *content[1:]]
    script = Token(Type.SIGN, "_" if decoration.text == "underset" else "^", body.end, body.end)
    first = content[0]._replace(start=decoration.start)
    return [first, *content[1:], script, caption._replace(end=body.end)]


def _captioned(relation: Token, caption: Token) -> Token:
    """A relation under its caption, which most often only gives a reason."""
    tokens = (token for token in flattened([caption]) if token.type is not Type.MARK)
    texts = (token.variant if token.text == "prose" else token.text for token in tokens)
    label = "".join(texts).replace("{", "")
    if relation.text == "=" and label.lower() in ("def", "delta", "triangle", "df"):
        return relation._replace(text=":=")
    if label.replace(".", "") in QUALIFYING or (label and relation.text in ("to", "sim")):
        kind = relation.text if relation.text in ("to", "sim") else "other"
        return relation._replace(text=kind, variant=f"{relation.spelled} {label}")
    return relation


def _with_sized_bars_paired(items: list[Token]) -> list[Token]:
    r"""Two `\Big|` of one size belong together, unless a relation stands between them."""
    result: list[Token] = []
    opened: dict[tuple[str, str], int] = {}
    for item in items:
        key = item.text, item.variant
        if item.type is Type.RELATION:
            opened.clear()
        if item.type is not Type.BAR or not item.variant:
            result.append(item)
        elif key in opened and opened[key] < len(result) - 1:
            first = opened.pop(key)
            opened = {other: at for other, at in opened.items() if at < first}
            inside = tuple(_with_bars_paired(result[first + 1 :]))
            result[first:] = [Token(Type.GROUP, item.text, result[first].start, item.end, inside)]
        else:
            opened[key] = len(result)
            result.append(item)
    return result


def _with_bars_paired(items: list[Token]) -> list[Token]:
    """A bar after an operand closes an open one. A bar that nothing closes means "given"."""
    result: list[Token] = []
    opened: list[int] = []
    for item, following in zip(items, [*items[1:], items[-1]], strict=True):
        if item.type is not Type.BAR:
            result.append(item)
            continue
        if item.text == "abs" and following.is_a(Type.SIGN, "_") and not _is_for(result, opened):
            result.append(item._replace(type=Type.SIGN, text="restricted"))  # as in H|_S
            continue
        closes = bool(opened) and _ends_operand(result[-1])
        if closes and item.text == "norm" and result[opened[-1]].text == "abs":
            _close(result, opened, item)  # the two bars in |a||b| or |a|b||
            item = item._replace(text="abs")
            closes = bool(opened) and result[opened[-1]].text == "abs"
        if closes and result[opened[-1]].text == item.text:
            _close(result, opened, item)
        elif len(opened) < MAX_DEPTH:
            opened.append(len(result))
            result.append(item)
        else:
            raise too_deep()
    return [_unpaired(item, result[:i][-1:]) for i, item in enumerate(result)] if opened else result


def _is_for(result: list[Token], opened: list[int]) -> bool:
    """Whether a bar with a subscript closes an open one, as in |x|_2 but not in |H|_S|."""
    return bool(opened) and not result[-1].text[:1].isupper() and result[-1].text != "{"


def _close(result: list[Token], opened: list[int], closer: Token) -> None:
    first = opened.pop()
    opener, *inside = result[first:]
    result[first:] = [Token(Type.GROUP, opener.text, opener.start, closer.end, tuple(inside))]


def _ends_operand(token: Token) -> bool:
    return token.type in _OPERAND_ENDS or token.is_a(Type.SIGN, "prime", "star", "*", "!", "top")


def _unpaired(item: Token, before: list[Token]) -> Token:
    if item.type is not Type.BAR:
        return item
    if before and _ends_operand(before[0]):
        text = "mid" if item.text == "abs" else "parallel"
        return item._replace(type=Type.BREAK, text=text, variant="")
    return item._replace(type=Type.STRAY)
