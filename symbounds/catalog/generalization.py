"""Generalisation bounds from Rademacher complexity."""

from sympy import Symbol

from symbounds.catalog.parts import (
    LEVEL,
    UNIT_RANGE,
    WITH_CONFIDENCE,
    confidence,
    empirical_complexity,
    entry,
    expected_complexity,
    foundations,
    risks,
)
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import (
    a,
    b,
    complexity,
    emp_rad,
    emp_risk,
    epsilon,
    excess_risk,
    m,
    rad,
)

_gap = Symbol("expected_gap")
symmetrization = Statement(
    name="symmetrization",
    title="Symmetrisation",
    source=foundations("proof of Theorem 3.3"),
    form=Form.SURE,
    left=_gap,
    bound=2 * rad,
    meanings={_gap: q.EXPECTED_GAP.of("G"), **expected_complexity("G")},
    conditions=(m >= 1,),
    hypotheses=(h.IID.of(), h.BOUNDED.of("G"), h.MEASURABLE.of("G")),
)

_losses = risks(q.EXPECTATION, q.AVERAGE, "G", a, b)
rademacher = entry(
    WITH_CONFIDENCE,
    "rademacher",
    "Rademacher bound",
    foundations("Theorem 3.3; there for values in [0, 1], here in [a, b]"),
    bound=emp_risk + 2 * rad + (b - a) * confidence(1),
    meanings=_losses | expected_complexity("G"),
    conditions=(*LEVEL, a < b),
    hypotheses=(h.IID.of(), h.IN_RANGE.of("G"), h.MEASURABLE.of("G")),
    members=h.ALL.of("G"),
    defaults=UNIT_RANGE,
)
rademacher_empirical = entry(
    rademacher,
    "rademacher_empirical",
    "Rademacher bound, with the empirical complexity",
    rademacher.source,
    bound=emp_risk + 2 * emp_rad + 3 * (b - a) * confidence(2),
    meanings=_losses | empirical_complexity("G"),
)
expected_rademacher = entry(
    rademacher,
    "expected_rademacher",
    "The expected complexity from the empirical one",
    f"{symmetrization.source}; there for values in [0, 1], here in [a, b]",
    left=complexity,
    bound=emp_rad + (b - a) * confidence(1),
    meanings={complexity: q.RAD.of("G").within(0), **empirical_complexity("G")},
    hypotheses=(h.IID.of(), h.IN_RANGE.of("G")),
    members=None,
)

_errors = risks(q.ERROR, q.EMP_ERROR, "H")
binary = entry(
    WITH_CONFIDENCE,
    "binary",
    "Rademacher bound for binary classification",
    foundations("Theorem 3.5"),
    bound=emp_risk + rad + confidence(1),
    meanings=_errors | expected_complexity("H"),
    hypotheses=(h.IID.of(), h.LABELS.of(), h.BINARY.of("H"), h.MEASURABLE_LOSSES.of("H")),
    members=h.ALL.of("H"),
)
binary_empirical = entry(
    binary,
    "binary_empirical",
    "Rademacher bound for binary classification, with the empirical complexity",
    binary.source,
    bound=emp_risk + emp_rad + 3 * confidence(2),
    meanings=_errors | empirical_complexity("H"),
)
erm = entry(
    binary,
    "erm",
    "Excess risk of empirical risk minimisation",
    f"From {binary.source} and Theorem D.2",
    left=excess_risk,
    bound=rad + 2 * confidence(2),
    meanings={excess_risk: q.EXCESS_ERROR.of("H").within(0, 1), **expected_complexity("H")},
    members=h.MINIMISERS.of("H"),
)
erm_sample_size = entry(
    erm,
    "erm_sample_size",
    "A sample large enough for empirical risk minimisation",
    erm.source,
    bound=epsilon,
    conditions=(*LEVEL, rad + confidence(4) <= epsilon / 2),
)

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
