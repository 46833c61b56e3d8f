"""Risk bounds for one hypothesis, one algorithm, or countably many hypotheses."""

from sympy import log, sqrt

from symbounds.catalog.parts import LEVEL, WITH_CONFIDENCE, confidence, entry, foundations, risks
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.symbols import M, N, beta, delta, emp_risk, errors, m, risk, weight
from symbounds.intervals.functions import BinomialInverse, KLInverse

_unit_loss = (h.IID.of(), h.LOSS_IN_RANGE.of("H", a=0, b=1))
_risks = risks(q.RISK, q.EMP_RISK, "H")
_TUTORIAL = "Langford (2005), Tutorial on practical prediction theory for classification"

finite_class = entry(
    WITH_CONFIDENCE,
    "finite_class",
    "Bound for a finite class",
    foundations("Chapter 2, here one-sided"),
    bound=emp_risk + sqrt((log(N) + log(1 / delta)) / (2 * m)),
    meanings=_risks,
    conditions=(*LEVEL, N >= 1),
    hypotheses=(*_unit_loss, h.FINITE.of("H")),
    members=h.ALL.of("H"),
)
finite_class_consistent = entry(
    finite_class,
    "finite_class_consistent",
    "Bound for a finite class, with no training error",
    foundations("Chapter 2"),
    bound=(log(N) + log(1 / delta)) / m,
    meanings={risk: _risks[risk]},
    members=h.CONSISTENT.of("H"),
)
occam = entry(
    finite_class,
    "occam",
    "Occam's bound",
    f"{_TUTORIAL}; here relaxed to a square root, and for any loss in [0, 1]",
    bound=emp_risk + sqrt((log(1 / weight) + log(1 / delta)) / (2 * m)),
    meanings=_risks | {weight: q.WEIGHT.of("H").within(0, 1, open_below=True)},
    conditions=LEVEL,
    hypotheses=(*_unit_loss, h.WEIGHTED.of("H")),
)
test_set = entry(
    WITH_CONFIDENCE,
    "test_set",
    "Test-set bound (Clopper-Pearson)",
    _TUTORIAL,
    bound=BinomialInverse(errors, m, delta),
    meanings={
        risk: q.TEST_RISK.of("h").within(0, 1),
        errors: q.TEST_ERRORS.of("h").within(0, m),
    },
    hypotheses=(h.IID.of(), h.FIXED_CLASSIFIER.of("h")),
)
chernoff_kl = entry(
    WITH_CONFIDENCE,
    "chernoff_kl",
    "Chernoff's bound in kl form",
    "Hoeffding (1963), Probability inequalities for sums of bounded random variables; here the"
    " tail bound is solved for the mean",
    bound=KLInverse(emp_risk, log(1 / delta) / m),
    meanings=risks(q.MEAN, q.SAMPLE_MEAN, "X"),
    hypotheses=(h.IID.of(), h.VARIABLE_IN_RANGE.of("X", a=0, b=1), h.MEASURABLE_VARIABLE.of("X")),
)
stability = entry(
    WITH_CONFIDENCE,
    "stability",
    "Bound for a uniformly stable algorithm",
    "Bousquet and Elisseeff (2002), Stability and generalization; there beta is for removing a"
    " point, which gives 2 beta and 4 m beta, and here it is for replacing one",
    bound=emp_risk + beta + (2 * m * beta + M) * confidence(1),
    meanings=risks(q.LEARNED_RISK, q.LEARNED_EMP_RISK, "A", 0, M),
    conditions=(*LEVEL, beta >= 0, M > 0),
    hypotheses=(h.IID.of(), h.STABLE.of("A"), h.MEASURABLE_ALGORITHM.of("A")),
)

ENTRIES = (finite_class, finite_class_consistent, occam, test_set, chernoff_kl, stability)
