"""Scripts and words around a formula change what it claims, and so its verdict."""

import tomllib
from pathlib import Path

import pytest

from tests.manuscript.recognition.outcomes import ALLOWED, findings, outcome

pytestmark = pytest.mark.slow

KINDS = tomllib.loads(Path(__file__).with_name("misreadings.toml").read_text("utf-8"))
FAULTS = {"wrongly_accepted": "unaccepted", "wrongly_flagged": "unflagged"}


def _cases():
    for kind, lists in KINDS.items():
        for key, texts in lists.items():
            marks = [pytest.mark.xfail(strict=True, reason="a known fault")] * (key in FAULTS)
            for place, text in enumerate(texts):
                name = f"{kind}-{key}-{place}"
                yield pytest.param(text, FAULTS.get(key, key), id=name, marks=marks)


@pytest.mark.parametrize(("text", "expected"), list(_cases()))
def test_a_text_is_read_with_its_scripts_and_words(text, expected):
    assert outcome(text) in ALLOWED.get(expected, {expected})


def test_two_equations_of_one_sentence_do_not_prove_each_other():
    found = findings("We use $u/2 = u-v$ as $v = u/2$ by construction.")
    assert sum(finding.is_checked for finding in found) < 2


def test_a_liquid_tag_after_a_number_is_no_percent_sign():
    assert outcome(r"{% raw %}$\sqrt2 \le 1${% endraw %}", ".md") == "flagged"


def test_a_conclusion_under_an_antecedent_does_not_prove_its_theorem():
    claim = r"x^2 + y \ge x + y"
    proof = rf"\begin{{proof}} Clearly \[ x \ge 1 \implies {claim}. \] \end{{proof}}"
    (finding,) = findings(rf"\begin{{theorem}} ${claim}$. \end{{theorem}}" + "\n" + proof)
    assert finding.line == 2 and finding.assumptions == ("x >= 1",)


@pytest.mark.parametrize(
    ("text", "headline", "suggestion"),
    [
        (
            r"We have \[ \sum_{k=1}^n (a_k + b_k)^2 = (a_k + b_k)^2 \le 4. \]",
            "on the right, the sum over k is lost",
            r"\sum_{k=1}^n (a_k + b_k)^2 = \sum_{k=1}^n (a_k + b_k)^2",
        ),
        (
            r"By Markov's inequality, \[ P(|W - \mu| \ge s) \le \frac{W - \mu}{s}. \]",
            "on the right, the expectation is lost",
            r"P(|W - \mu| \ge s) \le \frac{\mathbb{E}[|W - \mu|]}{s}",
        ),
        (
            r"So \[ P(|W - E\left[W\right]| \ge s) \le \frac{|W - E\left[W\right]|}{s}. \]",
            "on the right, the expectation is lost",
            r"P(|W - E\left[W\right]| \ge s) \le \frac{E[|W - E\left[W\right]|]}{s}",
        ),
        (
            r"Since $A(n) \le n^d$ and $B(n) \le \ln A(n)$, we get $A(n) \le d \ln n$.",
            "on the left, A(n) stands for B(n)",
            r"B(n) \le d \ln n",
        ),
    ],
)
def test_a_misprint_is_named_and_mended(text, headline, suggestion):
    (finding,) = (each for each in findings(text) if each.flagged)
    assert (finding.message, finding.suggestion) == (headline, suggestion)


def test_an_assumption_is_shown_with_the_bars_around_a_vector():
    text = r"Let $v \in \mathbb R^d$ and $|v| \le 1$. Then \[ 2|v| + 1 \le 3. \]"
    assert findings(text)[-1].assumptions == ("|v| <= 1",)
