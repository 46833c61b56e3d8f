"""LaTeX as MathML that holds mathematics and nothing else."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache, reduce
from html import escape, unescape

import nh3
from latex2mathml.converter import convert

from symbounds.latex.read import spelling_tables
from symbounds.manuscript.reports.phrases import printable

_LONGEST = 5000
_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUT = {"math", "mrow", "mfrac", "msqrt", "mroot", "mstyle", "mspace", "mpadded", "mphantom"}
_SCRIPTS = {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"}
_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"),
    *("linethickness", "minsize", "maxsize", "width", "lspace", "rspace", "movablelimits"),
}
_UNKNOWN_COMMAND = re.compile(r"<(m[io])[^<>]*>\\([a-zA-Z]+)</m[io]>")
BRACED = reduce(lambda inner, _: rf"\{{(?:[^{{}}]|{inner})*\}}", range(6), r"\{[^{}]*\}")
"""The pattern of a group, with others nested in it up to six deep."""
_INVISIBLE = spelling_tables.SPACES - {"limits", "nolimits", "square", "blacksquare", "Box"}
_INVISIBLE |= {"ensuremath", "mathop", "mathclap", "smash", "footnotemark"}
_DELIMITERS = {"langle": "⟨", "rangle": "⟩", "vert": "|", "lvert": "|", "rvert": "|", "hdots": "…"}
_RESPELLED = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (rf"\\(?:{'|'.join(sorted(spelling_tables.UNPRINTED))})\*?\s*{BRACED}", " "),
        (
            rf"\\(?:{'|'.join(sorted(_INVISIBLE))})(?![a-zA-Z])",
            " ",
        ),
        (r"\\(?:mathds|mathbbm)(?![a-zA-Z])", r"\\mathbb"),
        (r"\\bm(?![a-zA-Z])", r"\\boldsymbol"),
        (r"\\(?:nice|s)frac(?![a-zA-Z])", r"\\frac"),
        (r"\\text(?:up|normal|sc)(?![a-zA-Z])", r"\\text"),
        (r"\\coloneqq?(?![a-zA-Z])", "≔"),
        # Browsers put no space before a function's name, and too much around an operator's.
        (r"(?<=[\w})]) ?(?=\\(?:ln|log|exp)\b)", r"\\,"),
        (r"\\(ln|log)(?![a-zA-Z])(?=\s*[a-zA-Z0-9]|\s*\\frac)", r"\\\1\\,"),
        (r"\\operatorname\*?(?![a-zA-Z])", r"\\mathrm"),
    ]
]
_ALIGNMENT = re.compile(r"\\begin\b|\\end\b|\\\\(?:\[[^\]]*\])?|\\.|[&{}]", re.DOTALL)
_BRACE = re.compile(r"(?P<opening>(?:\\(?:under|over)brace\s*)?\{)|(?P<closing>\})|\\.", re.DOTALL)
_BRACE_LABEL = re.compile(rf"(\s*[_^]\s*({BRACED}|\\?\w+))?")
_STYLED = re.compile(r'<(m[in]) mathvariant="(?!normal)([a-z-]+)">([^<]*)<')


@lru_cache(maxsize=4096)
def mathml(latex: str, *, spell_unknown: bool = False) -> str:
    """Rendered mathematics, or the LaTeX as text where it cannot be rendered.

    With `spell_unknown`, a command without a definition is set upright by its name.
    """
    as_text = f"<code>{escape(printable(latex))}</code>"
    if len(latex) > _LONGEST:
        return as_text
    try:
        markup = convert(
            _respelled(_on_one_row(_without_cut_groups(printable(latex)))), display="block"
        )
    except Exception:  # Its errors share no base class.
        return as_text
    unknown = {name for _, name in _UNKNOWN_COMMAND.findall(markup)} - _DELIMITERS.keys()
    if unknown and not spell_unknown:
        return as_text
    markup = _UNKNOWN_COMMAND.sub(_spelled, markup)
    # The converter copies the content of \text and \href into its markup unescaped.
    return nh3.clean(
        _STYLED.sub(_in_its_alphabet, markup),
        tags=_TOKENS | _LAYOUT | _SCRIPTS,
        attributes={"*": _ATTRIBUTES},
    )


def _respelled(latex: str) -> str:
    """The LaTeX in commands that the converter knows, without those that print nothing."""
    for pattern, replacement in _RESPELLED:
        latex = pattern.sub(replacement, latex)
    return latex


def _without_cut_groups(latex: str) -> str:
    r"""A side may begin or end inside an `\underbrace`, whose other half is then left out too."""
    openings, cut = [], []
    for match in _BRACE.finditer(latex):
        if match["opening"]:
            openings.append(match.span())
        elif match["closing"] and openings:
            openings.pop()
        elif match["closing"] and (label := _BRACE_LABEL.match(latex, match.end())):
            cut.append((match.start(), label.end()))
    for start, end in sorted([*cut, *openings], reverse=True):
        latex = latex[:start] + " " + latex[end:]
    return latex


def _on_one_row(latex: str) -> str:
    """The LaTeX without the `&` and the row ends of the display that it was cut from."""
    depth = 0

    def kept(match: re.Match[str]) -> str:
        nonlocal depth
        depth += (match[0] in ("{", r"\begin")) - (match[0] in ("}", r"\end"))
        return " " if depth <= 0 and match[0].startswith(("&", "\\\\")) else match[0]

    return _ALIGNMENT.sub(kept, latex)


def _spelled(command: re.Match[str]) -> str:
    if command[2] in _DELIMITERS:
        return command[0].replace(f"\\{command[2]}", _DELIMITERS[command[2]])
    return f'<mi mathvariant="normal">{command[2]}</mi>'


def _in_its_alphabet(match: re.Match[str]) -> str:
    """Chromium ignores `mathvariant`, and needs Unicode's own bold or script letters."""
    tag, variant, text = match.groups()
    return f"<{tag}>{escape(''.join(_styled(letter, variant) for letter in unescape(text)))}<"


def _styled(letter: str, variant: str) -> str:
    style = variant.upper().replace("BOLD-", "BOLD ")
    name = re.sub(r"^(LATIN|GREEK) |LETTER ", "", unicodedata.name(letter, ""))
    for spelled in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(spelled)
    return letter
