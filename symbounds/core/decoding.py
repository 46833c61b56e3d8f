"""Bytes as text, in the encoding that the user names or that chardet finds."""

import codecs
import re
from typing import NamedTuple

from symbounds.core.errors import InputError

# Other alphabets of one byte are left to --encoding. Among them, the "×" of a Western file is
# taken for a Cyrillic letter, whereas their own formulas read the same as Windows-1252.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252"),
    *("gb18030", "big5", "cp932", "euc_jp", "iso2022_jp", "euc_kr"),
)
_USUAL_NAMES = {
    "cp1252": "Windows-1252 (Latin-1)",
    "gb18030": "GB18030 (GBK)",
    "big5hkscs": "Big5",
    "cp932": "Shift-JIS",
    "euc_jis_2004": "EUC-JP",
    "iso2022_jp_2": "ISO-2022-JP",
    "euc_kr": "EUC-KR",
}


class Decoded(NamedTuple):
    """Text with every line ended by a bare newline, and what to say of an encoding in doubt."""

    text: str
    notes: tuple[str, ...] = ()


def require_encoding(name: object) -> None:
    """Refuse anything but None or the name of an encoding of text."""
    try:
        if name is not None:
            "a".encode(name)  # type: ignore[arg-type]
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"there is no encoding {name!r}; try utf-8, cp1252, gbk, big5 or shift_jis"
        ) from None


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    import chardet

    detection = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES, compat_names=False
    )
    # chardet names no encoding for a short text with a control character, such as a last Ctrl-Z.
    found = detection["encoding"] or "utf-8"
    text = _as_named(data, encoding) if encoding else data.decode(found, "replace")
    if "\0" in text:
        raise InputError(f"it is a binary file, not text{f' in {encoding}' * bool(encoding)}")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not encoding and not found.startswith(("ascii", "utf")):
        name = _USUAL_NAMES.get(found, found)
        return Decoded(text, (f"read as {name}; if it is not, name the encoding with --encoding",))
    is_other = encoding and not codecs.lookup(encoding).name.startswith("utf")
    if is_other and found.startswith("utf-8") and not data.isascii():
        return Decoded(text, (f"read as {encoding}, as asked, but it looks like UTF-8",))
    return Decoded(text)


def _as_named(data: bytes, encoding: str) -> str:
    advice = "name another with --encoding, or leave that out"
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"line {line} is not in the encoding {encoding}; {advice}") from None
    # Nearly any bytes are valid UTF-16, but the wrong ones give no digit, space or line end.
    if text.strip("\ufeff") and not re.search("[\0-\x7f]", text):
        raise InputError(f"it is not in the encoding {encoding}; {advice}")
    return text
