"""Small changes to an author's own LaTeX."""

import re
from typing import NamedTuple

_TURNS = {"<": ">", "≤": "≥", "⩽": "⩾", r"\le": r"\ge", r"\lt": r"\gt"}
_TURNS |= {turned: sign for sign, turned in _TURNS.items()}
_SIGN = re.compile(r"([<>≤≥⩽⩾]|\\[lg][et](?!ft))((?<=e)q(?:slant|q)?)?")
_COMMAND = re.compile(r"\\[a-zA-Z]+$")


class TurnedSign(NamedTuple):
    """`text` is the opposite of the inequality sign from `start` to `end`."""

    start: int
    end: int
    text: str


def turned_sign(source: str, start: int, end: int) -> TurnedSign | None:
    """The first inequality sign within a stretch of source, the other way round."""
    sign = _SIGN.search(source, start, end)
    return sign and TurnedSign(sign.start(), sign.end(), _TURNS[sign[1]] + (sign[2] or ""))


def joined(*pieces: str) -> str:
    """Pieces of LaTeX, with a space wherever a command would run into a letter."""
    text = ""
    for piece in pieces:
        text += " " * bool(piece[:1].isalpha() and _COMMAND.search(text[-30:])) + piece
    return text
