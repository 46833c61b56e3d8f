"""A guess does not narrow the range that the text gives a symbol."""

import pytest

import symbounds as sb

TAIL = (
    r"Let $Y_1, \dots, Y_k$ be independent indicator variables and $Y = \sum_{i=1}^k Y_i$. OPENING"
    r" \[ \Pr[Y \ge (1 + \eta) \mathbb{E}[Y]] \le e^{-\eta^2 \mathbb{E}[Y] / 3}. \]"
)


@pytest.mark.parametrize(
    ("opening", "verdict"),
    [
        (r"For $0 < \eta \le 1$,", "weaker"),
        # The exponent of a Poisson tail grows only like eta log eta.
        (r"For all $\eta > 0$,", "unsupported"),
        (r"For $\eta > 0$,", "unsupported"),
        (r"Fix $\eta > 0$. Then", "unsupported"),
    ],
)
def test_the_square_in_chernoffs_exponent_is_only_for_small_deviations(opening, verdict):
    assert sb.check(text=TAIL.replace("OPENING", opening)).findings[-1].verdict == verdict
