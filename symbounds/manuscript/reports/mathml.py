"""LaTeX as MathML that holds mathematics and nothing else."""

import re
from html import escape

import nh3
from latex2mathml.converter import convert

from symbounds.manuscript.reports.phrases import printable

_LONGEST = 5000
_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUT = {"math", "mrow", "mfrac", "msqrt", "mroot", "mstyle", "mspace", "mpadded", "mphantom"}
_SCRIPTS = {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"}
_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"),
    *("linethickness", "minsize", "maxsize", "width", "lspace", "rspace", "movablelimits"),
}
_FUNCTION_AFTER_FACTOR = re.compile(r"(?<=[\w})]) ?(?=\\(?:ln|log|exp)\b)")
_UNKNOWN_COMMAND = re.compile(r">\\[a-zA-Z]")


def mathml(latex: str) -> str:
    """Rendered mathematics, or the LaTeX as text where it cannot be rendered."""
    as_text = f"<code>{escape(printable(latex))}</code>"
    if len(latex) > _LONGEST:
        return as_text
    try:
        markup = convert(_spaced(printable(latex)), display="block")
    except Exception:  # Its errors share no base class.
        return as_text
    if _UNKNOWN_COMMAND.search(markup):
        return as_text
    # The converter copies the content of \text and \href into its markup unescaped.
    return nh3.clean(markup, tags=_TOKENS | _LAYOUT | _SCRIPTS, attributes={"*": _ATTRIBUTES})


def _spaced(latex: str) -> str:
    """Browsers put no space before a function's name, and too much around an operator's."""
    return _FUNCTION_AFTER_FACTOR.sub(r"\\,", latex).replace(r"\operatorname{", r"\mathrm{")
