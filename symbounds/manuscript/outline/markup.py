"""Prose without its markup, since authors emphasise just the words that the cues look for."""

import re

_TAG = re.compile(
    r"</?(span|div|p|b|i|em|strong|font|center|br)\b[^<>]{0,200}>|\{%-?\s*(end)?raw\s*-?%\}"
)
_EMPHASIS = re.compile(
    r"""
      \\(?:text)?color\{[^{}]{0,40}\}\{?
    | \\(?: emph | text(?:bf|it|sc|sl|sf|tt|rm|up|normal) | underline | uline | alert | mbox | text
          | bf | it | em | sc | bfseries | itshape ) (?![a-zA-Z]) \s? \{?
    | (?P<kept> \\[a-zA-Z]+\*? (?:\[[^]]{0,80}\])* \{[^{}]{0,200}\} | \\[a-zA-Z]+\{? | \\. )
    | [{}] | \*+ | (?<!\w)_+(?=\w) | (?<=[^\W_])_+(?!\w)
    """,
    re.VERBOSE,
)
_MAY_EMPHASISE = re.compile(r"[{}*_\\]")


def without_tags(prose: str) -> str:
    return _TAG.sub("", prose) if "<" in prose or "%" in prose else prose


def without_emphasis(prose: str) -> str:
    """Other commands stay with their argument, which may be a label or name an author."""
    if not _MAY_EMPHASISE.search(prose):
        return prose
    return _EMPHASIS.sub(lambda found: found["kept"] or "", prose)
