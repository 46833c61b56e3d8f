"""Bytes as text: Unicode with or without a byte order mark, or Latin-1 as Windows writes it."""

import json

from symbounds.core.errors import InputError

# Statistical detectors take short UTF-8 such as "$a ≤ b$" for Latin-1, so nothing is guessed: a
# byte is Latin-1 only where it cannot be UTF-8.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}


def decode(data: bytes) -> str:
    """The text of a file, with every line ended by a bare newline."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding, "surrogateescape").translate(_STRAY_BYTES)
    except UnicodeDecodeError:
        text = "\0"
    # Without a byte order mark, wide text differs from other data only by its many zero bytes.
    if "\0" in text or (encoding.endswith(("-le", "-be")) and data.count(0) < len(data) // 8):
        raise InputError("it is a binary file, not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")
