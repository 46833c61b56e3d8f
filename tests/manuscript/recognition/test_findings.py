import subprocess
import sys
from fractions import Fraction
from math import log, sqrt

import pytest
import sympy

from symbounds.statements.shape import Form
from tests.manuscript.recognition.outcomes import findings, outcome

LEVEL = r"With probability $1-\eta$, "
MARGIN = r"\[ L(f) \le \hat L_\gamma(f) + \frac{%s}{\gamma}\mathcal R_n(F) + %s \]"
CONFIDENCE = r"\sqrt{\frac{\ln(1/\eta)}{2n}}"


def only(text, suffix=".tex"):
    (finding,) = findings(text, suffix)
    return finding


def test_a_slip_names_the_term_and_the_factor():
    finding = only(LEVEL + MARGIN % (1, CONFIDENCE))
    assert (finding.verdict, finding.theorem) == ("unsupported", "margin")
    assert finding.message == "claims more than the margin bound: the bound has 1 where 2 belongs"
    assert r"where the theorem has \frac{2}{\gamma} \mathcal R_n(F)" in finding.details[0]
    assert r"(a factor \frac{1}{2})" in finding.details[0]


@pytest.mark.parametrize(
    "text",
    [
        LEVEL + MARGIN % (1, CONFIDENCE),
        r"For $X_i\in[-1,1]$, \[ P(|\bar X-\mu|<t) \ge 1-2e^{-2nt^2} \]",
        r"\[ P(f(S)-E[f(S)]>u) \le \exp(-2u^2/\sum_k b_k) \]",
        r"For $X_i\in[a_i,b_i]$, \[ P(\bar X-\mu>t) \le \exp(-2n^2t^2/\sum_{i=1}^n(b_i-a_i)) \]",
        r"For $\Pr(|\hat p-p|>t)\le\alpha$ take \[ n \ge \frac{\log(1/\alpha)}{2t^2} \]",
        r"For $d \le n$, \[ \log\tau_F(n) \le d\log(n/d) \]",
        r"\[ \sqrt{\ln(20)/200} \le 0.1223 \]",
    ],
)
def test_the_suggestion_can_be_pasted_over_the_slip(text):
    finding = only(text)
    assert finding.flagged
    assert outcome(rf"{text[: text.index(chr(92) + '[')]} \[ {finding.suggestion} \]") == "matches"


def test_a_later_link_is_corrected_in_place():
    chain = r"\[ \Pi_H(m) \le \sum_{i=0}^d\binom mi \le %s \]"
    _, finding = findings(chain % "(m/d)^d")
    assert finding.suggestion.startswith(r"\le ")
    assert outcome(chain % finding.suggestion.removeprefix(r"\le ")) == "matches"


def test_the_witness_shows_that_the_claim_is_tighter():
    finding = only(LEVEL + r"\[ R(h) \le \hat R(h) + \sqrt{\frac{\ln(K/\eta)}{4n}} \]")
    size, count, level = (Fraction(finding.witness[name]) for name in ("n", "K", r"\eta"))
    assert f"{sqrt(log(count / level) / (4 * size)):.3g}" in finding.details[-1]
    assert f"{sqrt(log(count / level) / (2 * size)):.3g}" in finding.details[-1]


def test_false_needs_a_counterexample_in_the_stated_setting():
    claim = r"\[ P(\bar X-\mu \ge t) \le e^{-4nt^2} \]"
    assert only(rf"For $X_i\in[0,1]$, {claim}").verdict == "false"
    assert only(claim).verdict == "unsupported"


@pytest.mark.parametrize("confidence", [rf"2{CONFIDENCE}", r"2\sqrt{\frac{\ln(2/\eta)}{2n}}"])
def test_a_true_sharpening_is_unsupported_and_not_false(confidence):
    text = rf"{LEVEL} \[ L(f) \le \hat L(f) + 2\hat{{\mathfrak R}}_S(\ell\circ F) + {confidence} \]"
    assert only(text).verdict == "unsupported"


def test_a_useless_bound_is_called_so():
    assert only(r"\[ P(\bar X-\mu>t) \le e^{2nt^2} \]").vacuous
    assert not only(r"\[ P(\bar X-\mu>t) \le e^{-nt^2} \]").vacuous


def test_side_conditions_and_readings_are_stated():
    assert "n >= v" in only(r"\[ \Pi_F(n) \le (en/v)^v \]").assumptions
    assert "[-1, 1]" in only(r"\[ P(\bar X-\mu>t) \le e^{-nt^2/2} \]").guessed[-1]
    finding = only(LEVEL + r"\[ |\hat p-p| \le \sqrt{\frac{\log 2/\eta}{2n}} \]")
    assert "inside the logarithm" in finding.details[-1]


def test_an_accepted_claim_keeps_its_derivation():
    finding = only(LEVEL + MARGIN % (3, CONFIDENCE))
    emp_risk, rad, rho, m, delta = sympy.symbols("emp_risk rad rho m delta")
    statement = finding.evidence.bound.statement
    assert (finding.verdict, statement.form) == ("weaker", Form.CONFIDENCE)
    assert statement.bound == emp_risk + 3 * rad / rho + sympy.sqrt(sympy.log(1 / delta) / (2 * m))


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\sqrt{\ln(20)/200} \approx 0.1224", "matches"),
        (r"\sqrt{\ln(20)/200} \approx 0.1226", "false"),
        (r"\sqrt{\ln(20)/200} \le 0.1224", "matches"),
        (r"e^{-200} = 2e^{-200}", "false"),
        (r"e^{-20} \approx 2.06 \times 10^{-9}", "matches"),
        (r"\lceil \log_2(2^{31}+1) \rceil = 32", "matches"),
        (r"7^{7^{7^7}} \ge 2", "undecided"),
    ],
)
def test_numbers(claim, verdict):
    assert only(f"${claim}$").verdict == verdict


def test_a_failed_equation_is_false_only_inside_a_chain():
    step = r"a + \frac t2 - (b + \frac t2) = a - b + t"
    assert only(rf"\[ x \le {step} \]").verdict == "false"
    assert outcome(rf"\[ {step} \]") == "skipped"
    assert outcome(r"\[ (a+b)^2 \le a^2 + b^2 \]") == "skipped"


def test_a_comment_names_the_symbols():
    claim = r"\[ U \le V + \frac2z Q + \sqrt{\frac{\ln(1/w)}{%sy}} \]"
    comment = "% symbounds: margin risk=U emp_risk=V rad=Q rho=z delta=w m=y\n"
    assert outcome(claim % 2) == "skipped"
    assert outcome(comment + claim % 2) == "matches"
    assert outcome(comment + claim % 4) == "flagged"


def test_deep_nesting_gets_a_message():
    finding = only("$" + "(" * 200 + "x" + ")" * 200 + r" \le 1$")
    assert finding.verdict == "undecided"
    assert "nested" in finding.message


NEW_ENTRY = r"""
from dataclasses import replace
import symbounds.catalog as catalog
from symbounds.catalog.vocabulary.objects import m, r
from symbounds.terms.real_functions import LOG, SQRT
from symbounds.terms.tree import REAL, Number, Variable

depth = Variable("depth", REAL)
entry = replace(
    catalog.complexity.massart,
    name="network",
    bound=r * (SQRT(2 * depth * LOG(Number(2))) + 1) / SQRT(m),
    conditions=(m >= 1, r >= 0, depth >= 1),
    hypotheses=(),
)
catalog.ENTRIES = {**catalog.ENTRIES, "network": entry}

from tests.manuscript.recognition.outcomes import findings
for two in ("2", ""):
    for found in findings(r"If $\|x\|\le B$, $R_S(F) \le B(\sqrt{%sq\ln2}+1)/\sqrt n$" % two):
        print(found.verdict, found.theorem)
"""


@pytest.mark.slow
def test_a_new_entry_is_recognised_with_no_other_change(pytestconfig):
    command = [sys.executable, "-c", NEW_ENTRY]
    run = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert run.stdout.splitlines() == ["matches network", "unsupported network"], run.stderr


def test_a_symbol_keeps_its_spelling_when_a_name_recurs_elsewhere():
    first, second = findings(
        LEVEL + MARGIN % (2, CONFIDENCE) + MARGIN.replace("L(f)", "  L(f)") % (2, CONFIDENCE)
    )
    assert "gamma > 0" in first.assumptions
    assert first.assumptions == second.assumptions


def test_a_bound_that_ignores_the_range_of_a_weight_is_not_accepted():
    text = r"""Weights satisfy $0\le w_i\le W$ and losses are in $[0,1]$. With probability
    $1-\delta$, \[ |\frac1n\sum_{i=1}^nw_i\ell_i-R|\le\sqrt{\frac{\log(2/\delta)}{2n}}. \]"""
    finding = only(text)
    assert finding.verdict == "undecided" and "factor w" in finding.message


def test_a_range_does_not_reach_down_a_list_of_formulas():
    text = r"""Assume $|\ell| \le c$. With probability $1-\delta$,
$$L_D(h) - L_S(h) \le 2 \mathfrak R_m(F) + c\sqrt{\frac{2\ln(1/\delta)}{m}}$$

$$P(|\phi - \hat\phi| > \gamma) \le 2\exp(-2\gamma^2 m)$$
"""
    assert [finding.verdict for finding in findings(text, ".md")] == ["matches", "matches"]
