"""Fonts that are chosen by family or by a switch, as the commands that the reader knows.

A font is part of a symbol's name, so one that we do not know is left as typed.
"""

import re
from functools import partial

from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.macros import Builtin, Macro
from symbounds.manuscript.sources.spans import Piece

# Each font is named by its switch in plain TeX.
_FAMILIES = {
    "cal": r"cmsy|lmsy",
    "scr": r"pzc\w*|qzc|rsf[so]|eusm?|calligra|mathc|.*(?:cal|scr)o?",
    "frak": r"euf[mb]?|ygoth|.*frak",
    "Bbb": r"msbm?|AMSb|bbold|bbm(?:ss)?|dsrom|dsss|.*-(?:ds|bb)|.*bb",
    "bf": r"cmbx|cmmib",
    "sf": r"(?:cm|lm)ss|phv|qhv",
    "rm": r"(?:cm|lm)(?:r|m|mi|ti)|ptm|ppl|qpl",
    "tt": r"(?:cm|lm)tt|pcr",
}
_ALPHABETS = {"Bbb": "mathbb", "bf": "boldsymbol"}
_GROUP = r"\s*\{[^{}]{0,40}\}"
_NEW_SWITCH = (
    rf"\\usefont(?:{_GROUP}){{4}}|\\fontsize(?:{_GROUP}){{2}}"
    rf"|\\font(?:family|series|shape|encoding){_GROUP}"
    r"|\\(?:selectfont|normalfont|(?:up|it|sl|sc)shape|(?:rm|sf|tt)family|(?:bf|md)series"
    r"|(?:un)?boldmath|sc|sl|em)(?![a-zA-Z])"
)
_OLD_SWITCH = (
    r"\\(?:rm|it|sf|tt|bf|cal|frak|Bbb|tiny|small|[lL]arge|LARGE|[hH]uge"
    r"|(?:script|footnote|normal)size)(?![a-zA-Z])"
)
NEW_SWITCHES = rf"(?:(?:{_NEW_SWITCH})\s*)+"
SWITCHES = rf"(?:(?:{_NEW_SWITCH}|{_OLD_SWITCH})\s*)*"

_FAMILY = re.compile(rf"\\(?:usefont{_GROUP}|fontfamily)\s*\{{([^{{}}]*)\}}")
_BOLD = re.compile(r"\\(?:bf|boldmath)|\{bx?\}")
_PLAIN_FONT = re.compile(r"\s*(\\[a-zA-Z]+)[\s=]+([a-zA-Z]+)[0-9]+(?:\s+(?:at|scaled)\s*[^\s{}]+)?")


def _font_of_family(family: str) -> str | None:
    name = family.strip()
    return next((font for font, names in _FAMILIES.items() if re.fullmatch(names, name)), None)


def font_after(switches: str) -> str | None:
    """The font that some switches select, or None if the reader has no command for it."""
    font = "rm"
    for name in re.findall(r"\\(cal|frak|Bbb|sf|tt|sc(?!r))", switches):
        font = name
    for family in _FAMILY.findall(switches):
        if not (found := _font_of_family(family)):
            return None
        font = found
    if _BOLD.search(switches):
        return "bf" if font in ("rm", "bf") else None
    return font


def alphabet_of(font: str) -> str:
    r"""The command that sets its argument in a font, such as `\mathcal`."""
    return "\\" + _ALPHABETS.get(font, f"math{font}")


def _declare_alphabet(expander: Expander, command: Piece, *, by_family: bool) -> None:
    stream = expander.stream
    name = stream.word()
    parts = [stream.word() for _ in range(4 if by_family else 1)]
    font = _font_of_family(parts[by_family])
    if by_family and parts[2] in ("b", "bx"):
        font = "bf" if font == "rm" else None
    elif font == "rm":
        # A second plain alphabet is there to tell its letters from the ordinary ones.
        font = None
    is_standard = re.fullmatch(r"\\math(?:cal|scr|frak|bb|bf|sf|rm|it|tt)", name)
    expander.define(name, Builtin(alphabet_of(font) if font and not is_standard else name))


def _load_font(expander: Expander, command: Piece) -> None:
    r"""Plain TeX's `\font\name=eufm10`."""
    frame = expander.stream.frames[-1]
    if found := _PLAIN_FONT.match(frame.text, frame.position):
        frame.position = found.end()
        expander.define(found[1], Macro(rf"\fontfamily{{{found[2]}}}"))
    else:
        expander.emit([command])


def _declare_symbol(expander: Expander, command: Piece) -> None:
    """A glyph of some font has no meaning but its name."""
    name = expander.stream.word()
    if isinstance(expander.meanings.of(name), Macro):
        expander.define(name, Builtin(name))


ACTIONS: dict[str, Action] = {
    r"\DeclareMathAlphabet": partial(_declare_alphabet, by_family=True),
    r"\DeclareSymbolFontAlphabet": partial(_declare_alphabet, by_family=False),
    r"\font": _load_font,
    **{rf"\DeclareMath{kind}": _declare_symbol for kind in ("Symbol", "Accent", "Delimiter")},
}
