import re

import pytest

import symbounds as sb
from symbounds.catalog import CATALOG
from symbounds.cli.describing import assumption_lines, claim, scope
from symbounds.latex.write.spoken import spoken


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{1}{m}\sum_{i=1}^{m} g(z_i)", "(1/m) sum_(i=1)^m g(z_i)"),
        (r"\Pr\left[\bar{X} - \mu \ge \epsilon\right]", "Pr[X_bar - mu >= epsilon]"),
        (r"\frac{2}{\rho} \mathfrak{R}_{m}(\mathcal{H})", "(2/rho) Rad_m(H)"),
        (r"\log\frac{1}{\delta}", "log(1/delta)"),
        (r"\frac{r\Lambda}{\rho\sqrt{m}}", "(r Lambda)/(rho sqrt(m))"),
        (r"\frac{a+b}{c}^2", "((a+b)/c)^2"),
        (r"\left\lfloor r^{2} \right\rfloor \ne \binom{m}{d}", "floor(r^2) != binomial(m, d)"),
        (r"$\langle w, x \rangle$ is $\pm 1$", "<w, x> is +-1"),
        (r"at most $\frac{1}{2}$ in \textit{my\_class}", "at most 1/2 in my_class"),
        (r"h \in \mathcal H_\rho", "h in H_rho"),
        ("{" * 5000 + "x", "x"),
    ],
    ids=lambda text: text[:30],
)
def test_latex_becomes_readable_text(latex, text):
    assert spoken(latex) == text


@pytest.mark.parametrize(
    "chain", [*CATALOG, "rademacher+excess_risk", "mcdiarmid+to_largest_gap", "margin+to_tail"]
)
def test_no_latex_and_no_words_run_together_in_a_statement(chain):
    bound = sb.theorem(chain)
    text = " ".join([claim(bound.statement), *scope(bound.statement), *assumption_lines(bound)])
    words = text.replace(chain, "")
    assert not re.search(r"[\\${}]|\w(sum_|sqrt|log\()|bar[A-Z]|frac|/\w+ (sum|Rad)", words)
