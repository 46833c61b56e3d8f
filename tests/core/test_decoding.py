import pytest

from symbounds.core.decoding import decode
from symbounds.core.errors import InputError


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("text", ["$a ≤ b$", "é $x$", "# 对于\n"])
def test_unicode_is_read_however_short(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_latin_1_and_its_windows_form():
    assert decode("città ±1 × µ²".encode("latin-1")) == "città ±1 × µ²"
    assert decode("“1–δ”".replace("δ", "d").encode("cp1252")) == "“1–d”"


def test_one_stray_byte_does_not_garble_the_rest():
    assert decode("a ≤ b, ".encode() + b"caf\xe9") == "a ≤ b, café"


def test_line_ends():
    assert decode(b"a\r\nb\rc\n") == "a\nb\nc\n"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), b"\0" * 99])
def test_binary_data_is_refused(data):
    with pytest.raises(InputError, match="binary"):
        decode(data)
