"""Coq accepts the example of a derived bound whose hypotheses come from several theorems."""

import pytest

import symbounds as sb
from symbounds.coq.batch import check_batch
from symbounds.verification import tie
from symbounds.verification.witness import nonvacuous

CHAINS = (
    "margin+frobenius_network",
    "margin+l1_network",
    "multiclass_margin+linear_rademacher",
    "multiclass_margin+vc_rademacher",
    "subgaussian_mean+two_sided+to_confidence+union(K)",
    "subgaussian_mean+to_bounded",
    "vc_tail+sauer_exponential",
    "vc_realizable+sauer",
    "stability+regularized_stability",
    "covering_bound+ball_covering",
    "covering_rademacher+ball_covering",
    "binary+covering_rademacher",
    "rademacher+dudley",
    "rademacher+dudley+ball_covering",
    "dudley(a=0)+entropy(A/u)",
    "dudley+entropy(d*log(3/u))",
)


@pytest.mark.coq
def test_coq_accepts_the_example_of_each_chain():
    steps = (sb.theorem(chain).step for chain in CHAINS)
    pieces = [[nonvacuous(step.theorem.hypotheses, step.reading)] for step in steps]
    outcomes = zip(CHAINS, check_batch(tie.preamble(()), pieces), strict=True)
    assert {chain: outcome.message for chain, outcome in outcomes if not outcome.accepted} == {}
