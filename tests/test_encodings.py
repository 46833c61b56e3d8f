import pytest

import symbounds as sb
from symbounds.core.errors import InputError

# The last letter of each ends in the byte of a backslash.
PROSE = {
    "shift_jis": "任意の仮説に対して次の式が成り立つ。その性能",
    "big5": "對於任意的假設，我們可以證明以下的不等式成功",
    "gbk": "对于任意的假设，我们可以证明以下的不等式。昞",
}


def verdicts(result):
    return [(one.line, one.column, one.verdict.value) for one in result.findings]


@pytest.mark.parametrize("encoding", PROSE)
def test_a_manuscript_gives_the_result_of_utf_8(tmp_path, encoding):
    text = PROSE[encoding] + r"$\sqrt{2} \le 1.41$"
    (tmp_path / "main.tex").write_text(r"\input{part}")
    (tmp_path / "part.tex").write_text(text, encoding)
    expected = verdicts(sb.check(text=text, encoding=encoding))
    assert [verdict for _, _, verdict in expected] == ["false"]

    found = sb.check(tmp_path / "main.tex")
    assert verdicts(found) == expected
    assert [(one.span.source.path[-8:], one.error) for one in found.problems] == [
        ("part.tex", False)
    ]
    named = sb.check(tmp_path / "main.tex", encoding=encoding)
    assert (verdicts(named), named.problems) == (expected, ())


def test_a_table_gives_the_result_of_utf_8(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("长度,宽度,类别\n1,2,男\n3,4,女\n", "gbk")
    data = sb.read_data(path, label="类别")
    assert (data.columns, list(data.labels)) == (("长度", "宽度"), ["男", "女"])
    assert "GBK" in data.notes[0]
    path.write_text("длина,класс\n1,да\n3,нет\n", "cp1251")
    assert list(sb.read_data(path, label="класс", encoding="cp1251").labels) == ["да", "нет"]


@pytest.mark.parametrize("read", [sb.check, sb.read_data])
def test_an_unknown_or_wrong_encoding_is_refused(tmp_path, read):
    path = tmp_path / "file.txt"
    path.write_text("x,é\n1,2\n", "latin-1")
    with pytest.raises(InputError, match="there is no encoding 'latin-99'"):
        read(path, encoding="latin-99")
    with pytest.raises(InputError, match="line 1 is not in the encoding utf-8"):
        read(path, encoding="utf-8")
