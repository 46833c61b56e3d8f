"""A manuscript has the same findings however many processes judge its stretches."""

import pytest

import symbounds as sb

# The second line is a slip. The last rests on it from afar, and so from another stretch.
OPENING = r"Let $y > 0$. So \begin{equation}\label{slip} (y+1)^2 = y^2 + y + 1. \end{equation}"
FILLING = r"Take $u_{%d}$ and $v$. Then \[ (u_{%d}+v)^2 \ge 4 u_{%d} v. \]"
CLOSING = r"By \eqref{slip}, \[ \log (y+1)^2 = \log(y^2 + y + 1). \]"
TEXT = "\n\n".join([OPENING, *(FILLING % (at, at, at) for at in range(60)), CLOSING])


def test_the_findings_do_not_depend_on_the_number_of_workers():
    alone, shared = (sb.check(text=TEXT, name="book.tex", workers=n).findings for n in (1, 2))
    assert alone == shared
    asserted = [finding for finding in shared if finding.asserted]
    assert asserted[0].flagged and not asserted[-1].is_checked
    assert [finding.verdict for finding in asserted[1:-1]] == ["matches"] * 60


@pytest.mark.parametrize("workers", [0, -1, 1.5, "2"])
def test_the_number_of_workers_is_a_positive_whole_number(workers):
    with pytest.raises(sb.InputError, match="workers"):
        sb.check(text=TEXT, workers=workers)
