r"""Find what stands beside a statement like a remark, and may yet change its value.

`\quad \frac12` may be a factor or a stray label, and `\text{ halved}` is not mathematics that we
read. No reading of such a formula is safe, so it is neither accepted nor flagged.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from symbounds.latex.read.spelling_tables import LETTERS
from symbounds.latex.read.tokens import Token, Type, flattened

_AMOUNT = r"(?:\d|(?:an?\ )?(?:half|third|quarter)|one|two|three|four|five|six|eight|ten)"
_CHANGES_WHAT_PRECEDES = re.compile(
    rf"""\W*(?:(?:and|then|all|but)\ )*
    (?: (?:squared|cubed|inverted|negated)\b(?!\ (?:loss|error|norm|hinge))
      | (?:halved|doubled|tripled|twice|minus|plus|times|divided|multiplied|raised|rounded)\b
      | (?:scaled|reduced|increased|decreased)\ by | to\ the\ (?:power|second|third|\w+th)\b
      | (?:over|less)(?:\W*$|\ {_AMOUNT}) | [-+−×·*/]\ ?\d
      | (?:al|au|ao|zum|in|im|het)\ (?:quadrat|cuadrad|carr|cub|kwadraat) | hoch\ \w | quadriert
      | 的?(?:平方|立方|一半|[两二三]倍)(?![损误]) | [乘除]以 | [加减][上去]
      | (?:per\ ?cent|thousand|million|billion|hundredth|thousandth|factorial)s?\b )""",
    re.IGNORECASE | re.VERBOSE,
)
_CHANGES_WHAT_FOLLOWS = re.compile(
    r"\b(?:twice|thrice|double|half|minus|plus|times|negative)\s*$", re.IGNORECASE
)
# A word or an abbreviation that was typed as mathematics, such as `Markov` or `a.s.`.
_TYPED_WORD = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z](?:[a-zA-Z]{2}|\.[a-zA-Z])")
_SPACING = {"gap", "row", "and"}

Piece = Sequence[Token]


def leftovers(text: str, items: Sequence[Token], pieces: Sequence[Piece]) -> dict[int, str]:
    """By the start of a token, the source next to it that may belong to its value."""
    piece_at = {token.start: piece for piece in pieces for token in piece}
    places = [index for index, item in enumerate(items) if item.type is not Type.BREAK]
    found: dict[int, str] = {}
    for first, second in pairwise([-1, *places, len(items)]):
        breaks = items[first + 1 : second]
        before, after = items[max(first, 0) : first + 1], items[second : second + 1]
        prose = [item.variant for item in breaks if item.text == "prose"]
        # One word in `\text` is scanned as a name.
        named = [_first_word(piece_at[token.start]) for token in after if breaks]
        if before and (words := next(filter(_CHANGES_WHAT_PRECEDES.match, prose + named), None)):
            is_named = after and words.lower() == "over" and _states(piece_at[after[0].start])
            found |= {} if is_named else {before[0].start: words}
        if after and prose and _CHANGES_WHAT_FOLLOWS.search(prose[-1]):
            found[after[0].start] = prose[-1]
        if not (before and after and breaks and {item.text for item in breaks} <= _SPACING):
            continue
        earlier, later = piece_at[before[0].start], piece_at[after[0].start]
        if after[0] is not later[0]:
            continue
        beyond = items[second + len(later) : second + len(later) + 2]
        if later[0].is_a(Type.SIGN, "^", "pm") or (
            _is_term(text, later) and not _goes_on(later, beyond)
        ):
            found[before[0].start] = _source(text, later)
        is_first = first + 1 - len(earlier) == places[0] and not any(
            item.text == "prose" for item in items[: places[0]]
        )
        if is_first and breaks[0].text == "gap" and _is_term(text, earlier):
            found[after[0].start] = _source(text, earlier)
    return found


def _source(text: str, piece: Piece) -> str:
    return text[piece[0].start : piece[-1].end]


def _first_word(piece: Piece) -> str:
    first = next((token for token in flattened(piece) if token.type is not Type.GROUP), piece[0])
    return first.text if first.type is Type.NAME and not _states(piece) else ""


def _states(piece: Piece) -> bool:
    return any(token.type in (Type.RELATION, Type.QUANTIFIER) for token in flattened(piece))


def _is_term(text: str, piece: Piece) -> bool:
    """Whether it has a value, unlike a condition, a word, a tick or a label such as `(2a)`."""
    tokens = list(flattened(piece))
    if _states(piece) or _TYPED_WORD.search(text, piece[0].start, piece[-1].end + 2):
        return False
    if len(piece) == 1 and piece[0].is_a(Type.GROUP, "(", "["):
        tokens = tokens[1:]
        if not any(t.type is Type.FUNCTION or t.is_a(Type.SIGN, "+", "-", "/") for t in tokens):
            return False
    return any(token.type in (Type.NUMBER, Type.FUNCTION) or _is_letter(token) for token in tokens)


def _is_letter(token: Token) -> bool:
    return token.type is Type.NAME and (len(token.text) == 1 or token.text in LETTERS.values())


def _goes_on(piece: Piece, beyond: Sequence[Token]) -> bool:
    r"""Whether a name only opens a remark, as in `i, j \in I` and `m \text{ even}`."""
    if not beyond or piece[0].type not in (Type.NAME, Type.MARK):
        return False
    return beyond[0].is_a(Type.BREAK, "prose", ":") or (
        beyond[0].is_a(Type.BREAK, ",") and len(beyond) > 1 and beyond[1].type is not Type.BREAK
    )
