"""Generalisation bounds from Rademacher complexity."""

from symbounds.catalog.entries import (
    LEVEL,
    UNIT_RANGE,
    Entry,
    G,
    H,
    confidence,
    entry,
    foundations,
    with_confidence,
)
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import D, a, b, epsilon, m, s, y
from symbounds.statements.shape import Form

_average = q.AVERAGE(G.members, G.member, s)
emp_error = q.EMP_ERROR(y, H.members, H.member, s)
rad, emp_rad = q.RAD(D, H.members, m), q.EMP_RAD(H.members, s)
_rad_of_losses, _emp_rad_of_losses = q.RAD(D, G.members, m), q.EMP_RAD(G.members, s)

symmetrization = Entry(
    name="symmetrization",
    title="Symmetrisation",
    source=foundations("proof of Theorem 3.3"),
    form=Form.SURE,
    left=q.EXPECTED_GAP(D, G.members, m),
    bound=2 * _rad_of_losses,
    conditions=(m >= 1,),
    hypotheses=(h.BOUNDED(G.members), h.MEASURABLE(D, G.members, m)),
)

rademacher = with_confidence(
    "rademacher",
    "Rademacher bound",
    foundations("Theorem 3.3; there for values in [0, 1], here in [a, b]"),
    left=q.EXPECTATION(D, G.members, G.member),
    bound=_average + 2 * _rad_of_losses + (b - a) * confidence(1),
    conditions=(*LEVEL, a < b),
    hypotheses=(h.IN_RANGE(G.members, a, b), h.MEASURABLE(D, G.members, m)),
    ranging=(G.member,),
    defaults=UNIT_RANGE,
)
rademacher_empirical = entry(
    rademacher,
    "rademacher_empirical",
    "Rademacher bound, with the empirical complexity",
    rademacher.source,
    bound=_average + 2 * _emp_rad_of_losses + 3 * (b - a) * confidence(2),
)
expected_rademacher = entry(
    rademacher,
    "expected_rademacher",
    "The expected complexity from the empirical one",
    f"{symmetrization.source}; there for values in [0, 1], here in [a, b]",
    left=_rad_of_losses,
    bound=_emp_rad_of_losses + (b - a) * confidence(1),
    names={_rad_of_losses: "complexity"},
    hypotheses=(h.IN_RANGE(G.members, a, b),),
    ranging=(),
)

binary = with_confidence(
    "binary",
    "Rademacher bound for binary classification",
    foundations("Theorem 3.5"),
    left=q.ERROR(D, y, H.members, H.member),
    bound=emp_error + rad + confidence(1),
    hypotheses=(h.LABELS(y), h.BINARY(H.members), h.MEASURABLE_LOSSES(D, y, H.members, m)),
    ranging=(H.member,),
)
binary_empirical = entry(
    binary,
    "binary_empirical",
    "Rademacher bound for binary classification, with the empirical complexity",
    binary.source,
    bound=emp_error + emp_rad + 3 * confidence(2),
)
erm = entry(
    binary,
    "erm",
    "Excess risk of empirical risk minimisation",
    f"From {binary.source} and Theorem D.2",
    left=q.EXCESS_ERROR(D, y, H.members, H.member),
    bound=rad + 2 * confidence(2),
    hypotheses=(*binary.hypotheses, h.MINIMISERS(y, H.members, H.member, s)),
)
erm_sample_size = entry(
    erm,
    "erm_sample_size",
    "A sample large enough for empirical risk minimisation",
    erm.source,
    bound=epsilon,
    conditions=(*LEVEL, rad + confidence(4) <= epsilon / 2),
)

SUBJECT = "Generalisation from Rademacher complexity"
ENTRIES = (
    symmetrization,
    rademacher,
    rademacher_empirical,
    expected_rademacher,
    binary,
    binary_empirical,
    erm,
    erm_sample_size,
)
