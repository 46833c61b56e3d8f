"""Greek letters, as they are pasted from a paper."""

import re
import unicodedata

_LETTER = re.compile("[\u0391-\u03a1\u03a3-\u03a9\u03b1-\u03c9\u03d1\u03d5\u03f1\u03f5\u00b5]")


def spelled_out(text: str, *, gap: str = "") -> str:
    """The text with each Greek letter as its name, such as `Lambda`, with a gap on both sides."""
    return _LETTER.sub(lambda letter: f"{gap}{_name(letter[0])}{gap}", text)


def _name(letter: str) -> str:
    name = unicodedata.name(unicodedata.normalize("NFKC", letter)).split()[-1]
    name = name.lower().replace("lamda", "lambda")
    return name.capitalize() if letter.isupper() else name
