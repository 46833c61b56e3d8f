import symbounds as sb


def test_each_finding_has_its_link_and_the_start_of_its_chain():
    text = (
        r"\def\half{\frac12} So \[ 0 < \half \le 1 \] and by arithmetic \[ = 2 - 1. \] And $1<2$."
    )
    first, second, third, alone = (one.written for one in sb.check(text=text).findings)
    assert first.chain == second.chain == third.chain != alone.chain
    assert [(link.left, link.sign, link.right) for link in (second, third)] == [
        (r"\frac12", r"\le", "1"),
        ("1", "=", "2 - 1"),
    ]


def test_progress_counts_the_formulas_of_all_files(tmp_path):
    (tmp_path / "a.tex").write_text("$1 < 2$ and $x$")
    (tmp_path / "b.md").write_text("$2 < 3$")
    calls = []
    sb.check(tmp_path, progress=lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]
