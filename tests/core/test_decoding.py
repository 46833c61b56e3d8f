import pytest

from symbounds.core.decoding import decode, require_encoding
from symbounds.core.errors import InputError

LONG = "A line of plain text, with $x < y$ in it.\n" * 10_000


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize("text", ["$a ≤ b$", "é $x$", "# 对于\n", ""])
def test_unicode_is_read_however_short(text, encoding):
    assert decode(text.encode(encoding)) == (text, ())


@pytest.mark.parametrize("text", ["città ±1 × µ²", "“1–d”", "$2 × 3 = 7$", "Soit é à è", "Ø,å\n"])
def test_latin_1_and_its_windows_form(text):
    decoded = decode(text.encode("cp1252"))
    assert decoded.text == text
    assert "Latin-1" in decoded.notes[0]


@pytest.mark.parametrize(("end", "encoding"), [("é\n", "latin-1"), ("×", "cp1252"), ("≤", "utf-8")])
def test_one_late_character_counts(end, encoding):
    assert decode((LONG + end).encode(encoding)).text[-3:] == (LONG + end)[-3:]


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        ("任意の仮説に対して次の式が成り立つ。性能$x ≦ y$", "shift_jis", "Shift-JIS"),
        ("任意の仮説に対して次の式が成り立つ。$x ≦ y$", "euc_jp", "EUC-JP"),
        ("任意の仮説に対して次の式が成り立つ。$x ≦ y$", "iso2022_jp", "ISO-2022-JP"),
        ("對於任意的假設，我們可以證明成功$x ≦ y$", "big5", "Big5"),
        ("对于任意的假设，我们可以证明 $x ≤ y$", "gbk", "GBK"),
        ("모든 가설에 대하여 다음이 성립한다 $x ≤ y$", "euc_kr", "EUC-KR"),
    ],
)
def test_east_asian_encodings_are_found_and_named(text, encoding, name):
    decoded = decode(text.encode(encoding))
    assert decoded.text == text
    assert name in decoded.notes[0]


def test_a_stray_byte_keeps_ascii_and_is_noted():
    decoded = decode("δ ".encode() + b"caf\xe9 $x < y$")
    assert decoded.text.endswith("café $x < y$")
    assert decoded.notes


def test_a_named_encoding_overrides():
    assert decode("Для всех $x$".encode("cp1251"), "cp1251") == ("Для всех $x$", ())
    assert decode("a ≤ b".encode("utf-8-sig"), "utf-8") == ("a ≤ b", ())
    assert "looks like UTF-8" in decode("a ≤ b".encode(), "latin-1").notes[0]


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"a\ncaf\xe9 au lait", "utf-8", "line 2 is not in the encoding utf-8"),
        (b"$x < 1$\n", "utf-16", "not in the encoding utf-16"),
        ("$x < 1$\n".encode("utf-16"), "latin-1", "not text in latin-1"),
    ],
)
def test_a_wrong_encoding_is_refused(data, encoding, message):
    with pytest.raises(InputError, match=message):
        decode(data, encoding)


@pytest.mark.parametrize("name", ["klingon", "", "hex", "rot13", "undefined", "a\0", 8])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match="there is no encoding"):
        require_encoding(name)


def test_line_ends_and_control_characters():
    assert decode(b"a\r\nb\rc\n\x1a").text == "a\nb\nc\n\x1a"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), b"\0" * 99])
def test_binary_data_is_refused(data):
    with pytest.raises(InputError, match="binary"):
        decode(data)
