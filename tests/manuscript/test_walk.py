import pytest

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
    assert calls == [(2, 3), (3, 3)]


def proofs_that_cite_each_other(count):
    """Each proof uses the display of the one before. Every fifth has a slip to build on."""
    parts = [r"Suppose that \begin{equation}\label{e0} \mathbb E[X_0^2] \le 1. \end{equation}"]
    for k in range(1, count):
        factor = 2 if k % 5 else 3
        parts.append(
            rf"\section{{Part {k}}} Let $a$, $b$, $c$, $d$, $u$, $v$, $w$, $p$ and $q$ be given."
            rf" Let $Y = {k} X_0$. By \eqref{{e{k - 1}}}, \begin{{equation}}\label{{e{k}}}"
            rf" \mathbb E[X_0^2] \le {k + 1}. \end{{equation}}"
            rf" Also \[ (a + {k}b)^2 = a^2 + {factor * k}ab + {k * k}b^2 = a(a + {factor * k}b)"
            rf" + {k * k}b^2. \]"
        )
    return "\n".join(parts)


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_findings():
    text = proofs_that_cite_each_other(16)
    alone = sb.check(text=text)
    assert sum(finding.flagged for finding in alone.findings) == 3
    assert any(finding.uses for finding in alone.findings)
    for workers in (2, 3):
        shared = sb.check(text=text, workers=workers)
        assert shared.findings == alone.findings
        assert not all(one.evidence for one in shared.findings if one.verdict == "matches")


def test_the_number_of_workers_must_be_positive():
    with pytest.raises(sb.InputError, match="workers"):
        sb.check(text="$1 < 2$", workers=0)
