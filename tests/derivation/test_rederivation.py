"""Each theorem that follows from others is derived from them, and comes out as it is stated."""

import pytest
import sympy

import symbounds as sb
from symbounds.algebra import Proved, prove
from symbounds.catalog.vocabulary import hypotheses as h

MARGIN = "rademacher+to_ramp+drop_labels"
LOWER_TAIL = "hoeffding(a=0, b=1)+other_tail+to_confidence"

EQUAL = {
    "hoeffding": "hoeffding_sum+sum_to_mean",
    "hoeffding_two_sided": "hoeffding+two_sided",
    "hoeffding_sum": "mcdiarmid+to_sum",
    "mcdiarmid_two_sided": "mcdiarmid+two_sided",
    "rademacher": "mcdiarmid+to_largest_gap+to_confidence+isolate+symmetrization",
    "rademacher_empirical": "rademacher+to_empirical",
    "binary": "rademacher+to_zero_one",
    "binary_empirical": "rademacher_empirical+to_zero_one",
    "erm": "binary+excess_risk",
    "massart_growth": "massart+to_binary",
    "vc_rademacher": "massart_growth+sauer_exponential",
    "vc": "binary+massart_growth+sauer_exponential",
    "margin": MARGIN,
    "margin_empirical": "rademacher_empirical+to_ramp+drop_labels",
    "linear_margin": "margin+linear_rademacher",
    "kernel_margin": "margin_empirical+kernel_rademacher",
    "linear_margin_uniform": "margin_uniform+linear_rademacher",
    "convex_hull_margin": "margin+convex_hull",
    "finite_class": LOWER_TAIL + "+over_finite_class+isolate",
    "occam": LOWER_TAIL + "+over_weighted_class+isolate",
}
WEAKER = {
    "margin_uniform": MARGIN + "+uniform_over(rho)",
    "sauer_exponential": "sauer+assume(d >= 1, m >= d)",
    "bernstein": "bennett",
    "mcallester": "pac_bayes_kl",
    "erm_sample_size": "erm+assume(rad + sqrt(log(4/delta)/(2*m)) <= epsilon/2)",
}
# These hold of every class that the other hypotheses describe, or are regularity conditions.
IMPLIED = {h.BOUNDED, h.POINTWISE_BOUNDED}


def shape(statement):
    concepts = {symbol: use.concept for symbol, use in statement.meanings.items()}
    members = statement.members and statement.members.concept
    quantifiers = members, statement.uniform, statement.failure, statement.threshold
    return statement.form, statement.left, concepts, quantifiers


@pytest.mark.parametrize("name", [*EQUAL, *WEAKER])
def test_rederived(name):
    stated = sb.theorem(name).statement
    derived = sb.theorem({**EQUAL, **WEAKER}[name]).weaken(stated.bound)
    assert any(step.loosens for step in derived.step.walk()) == (name in WEAKER)
    assert shape(derived.statement) == shape(stated)
    for condition in derived.statement.conditions:
        assert isinstance(prove(condition, stated.domain), Proved), condition
    extra = {use.concept for use in derived.statement.hypotheses} - IMPLIED
    extra -= {use.concept for use in stated.hypotheses}
    assert not extra or name == "mcallester"


def test_the_linear_bound_is_the_trace_bound_for_a_bounded_kernel():
    derived = sb.theorem("kernel_rademacher+kernel_trace")
    assert sympy.expand(derived.bound - sb.theorem("linear_rademacher").bound) == 0
