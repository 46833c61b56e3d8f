from dataclasses import replace
from pathlib import Path

import pytest
import sympy

import symbounds as sb
from symbounds.core.domain import Domain
from symbounds.manuscript.finding_replay import replayed
from symbounds.manuscript.findings import ACCEPTED, Evidence

pytestmark = pytest.mark.coq
PAPER = Path(__file__).parents[2] / "docs/examples/paper/main.tex"


def test_coq_accepts_every_accepted_claim_of_the_example_paper_and_is_asked_of_no_other():
    findings = sb.check(PAPER, coq=True).findings
    assert [f.replayed for f in findings if f.verdict in ACCEPTED] == [True] * 4
    assert {f.replayed for f in findings if f.verdict not in ACCEPTED} == {None}


def test_wrong_or_missing_evidence_is_not_confirmed():
    (finding,) = sb.check(text=r"$\sqrt{2} \le 1.42$").findings
    wrong = sympy.Le(sympy.sqrt(2), sympy.Rational(141, 100), evaluate=False)
    forged = replace(finding, evidence=Evidence(None, ((wrong, Domain()),)))
    outcomes = replayed([finding, forged, replace(finding, evidence=None)])
    assert [outcome.replayed for outcome in outcomes] == [True, False, False]


@pytest.mark.slow
def test_a_sample_size_is_replayed_as_the_author_wrote_it():
    text = r"""Let $|H|=k$. For $|R(h)-\hat R(h)|\le\gamma$ to hold for all $h \in H$ with
    probability $1-\delta$ it suffices that \[ m \ge \frac{1}{2\gamma^2}\log\frac{2k}{\delta} \]"""
    (finding,) = (one for one in sb.check(text=text).findings if one.verdict in ACCEPTED)
    at_least_size, domain = finding.evidence.inequalities[-2]
    assert sympy.Symbol("m") not in at_least_size.free_symbols
    halved = sympy.Le(at_least_size.lhs, at_least_size.rhs / 2, evaluate=False)
    forged = replace(finding, evidence=Evidence(None, ((halved, domain),)))
    assert [outcome.replayed for outcome in replayed([finding, forged])] == [True, False]
