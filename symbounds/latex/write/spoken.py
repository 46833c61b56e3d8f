"""LaTeX as text that can be read on a terminal."""

import re
from collections import deque
from enum import Enum, auto
from typing import NamedTuple

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_SIZES = re.compile(r"left|right|middle|[bB]igg?[lrm]?|displaystyle|(no)?limits|!")
_FONTS = re.compile(r"math[a-z]+|operatorname|text(it|bf|rm)?|boldsymbol|bm")
_SIGNS = {
    **dict.fromkeys(("le", "leq"), "<="),
    **dict.fromkeys(("ge", "geq"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("cdot", "times"), "*"),
    **dict.fromkeys(("ldots", "dots", "cdots"), "..."),
    **dict.fromkeys(("mapsto", "to"), "->"),
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", "\\"), " "),
    **dict.fromkeys(("rfloor", "rceil"), ")"),
    "lfloor": "floor(",
    "lceil": "ceil(",
    "pm": "+-",
    "langle": "<",
    "rangle": ">",
    "circ": "o",
    "infty": "inf",
    **dict.fromkeys(("|", "Vert", "lVert", "rVert"), "||"),
    **dict.fromkeys(("vert", "lvert", "rvert"), "|"),
    "textbackslash": "\\",
    "textasciicircum": "^",
    "textasciitilde": "~",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
}
_HUGGING = ("pm", "langle", "lfloor", "lceil", "lvert", "lVert")
_FUNCTIONS = ("log", "ln", "exp")


class _Kind(Enum):
    CHARACTER = auto()
    WORD = auto()
    GROUP = auto()
    FRACTION = auto()


class _SpokenPart(NamedTuple):
    text: str
    kind: _Kind


def spoken(latex: str) -> str:
    """Mathematics, or prose with mathematics in it, as plain text."""
    groups: list[deque[_SpokenPart]] = [deque()]
    for token in _TOKEN.findall(latex.replace(r"\mathfrak{R}", r"\Rad")):
        if token == "{":
            groups.append(deque())
        elif token == "}" and len(groups) > 1:
            inner = _spoken(groups.pop())
            groups[-1].append(_SpokenPart(inner, _Kind.GROUP))
        else:
            groups[-1].append(_SpokenPart(token, _Kind.CHARACTER))
    return re.sub(" +", " ", " ".join(map(_spoken, groups))).strip()


def _spoken(waiting: deque[_SpokenPart]) -> str:
    pieces: list[_SpokenPart] = []
    while waiting:
        pieces.append(_next_piece(waiting))
    return _joined([piece for piece in pieces if piece.text or piece.kind is _Kind.GROUP])


def _next_piece(waiting: deque[_SpokenPart]) -> _SpokenPart:
    text, kind = piece = waiting.popleft()
    if kind is _Kind.GROUP or text[0] not in "\\^_$":
        return piece
    if text == "$":
        return _SpokenPart("", _Kind.GROUP)
    if text in "^_":
        return _SpokenPart(text + _grouped(_argument(waiting)), _Kind.WORD)
    return _command(text[1:], waiting)


def _command(name: str, waiting: deque[_SpokenPart]) -> _SpokenPart:
    if name in ("frac", "tfrac", "dfrac"):
        above, below = _argument(waiting), _argument(waiting)
        return _SpokenPart(f"{_grouped(above)}/{_grouped(below)}", _Kind.FRACTION)
    if name == "binom":
        text = f"binomial({_argument(waiting)}, {_argument(waiting)})"
    elif name == "sqrt":
        text = f"sqrt({_argument(waiting)})"
    elif name in ("widehat", "hat"):
        plain = _argument(waiting)  # a capital is a risk, a mean or a complexity on the sample
        text = f"emp_{plain}" if plain[:1].isupper() else f"{_grouped(plain)}_hat"
    elif name in ("bar", "overline", "tilde", "widetilde"):
        text = f"{_grouped(_argument(waiting))}_{'tilde' if 'tilde' in name else 'bar'}"
    elif _FONTS.fullmatch(name):
        text = _argument(waiting)
    else:
        text = "" if _SIZES.fullmatch(name) else _SIGNS.get(name, name)
    if name in _HUGGING:
        _skip_spaces(waiting)
    if name in ("rangle", "rfloor", "rceil"):
        text = "\b" + text
    return _SpokenPart(text, _Kind.WORD if name.isalpha() else _Kind.CHARACTER)


def _skip_spaces(waiting: deque[_SpokenPart]) -> None:
    while waiting and waiting[0].text.isspace():
        waiting.popleft()


def _argument(waiting: deque[_SpokenPart]) -> str:
    _skip_spaces(waiting)
    if not waiting:
        return ""
    text, kind = waiting.popleft()
    if kind is _Kind.GROUP or text[0] != "\\":
        return text
    if _FONTS.fullmatch(text[1:]) and waiting and waiting[0].kind is _Kind.GROUP:
        return waiting.popleft().text
    return _SIGNS.get(text[1:], text[1:])


def _joined(pieces: list[_SpokenPart]) -> str:
    """Words are kept apart, and a fraction beside a factor or a function gets brackets."""
    text = ""
    for place, (shown, kind) in enumerate(pieces):
        if kind is _Kind.FRACTION:
            if text.rstrip().endswith(_FUNCTIONS):
                text, shown = text.rstrip(), f"({shown})"
            elif text.endswith("/") or _begins_factor(pieces[place + 1 : place + 3]):
                shown = f"({shown})"
        if shown.startswith("\b"):
            text, shown = text.rstrip(), shown[1:]
        before = pieces[place - 1] if place else _SpokenPart("", _Kind.GROUP)
        is_word = {kind, before.kind} & {_Kind.WORD, _Kind.FRACTION}
        is_closed = text[-1:].isalnum() or (text[-1:] == ")" and before.kind is not _Kind.CHARACTER)
        text += " " * bool(is_word and is_closed and shown[:1].isalnum()) + shown
    return text


def _begins_factor(following: list[_SpokenPart]) -> bool:
    first = next((piece.text for piece in following if not piece.text.isspace()), "")[:1]
    return first.isalnum() or first in ("(", "[", "^")


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+|[*']", text) else f"({text})"
