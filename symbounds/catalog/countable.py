"""Risk bounds for one hypothesis, one algorithm, or countably many hypotheses."""

from symbounds.catalog.entries import (
    AS_RISKS,
    CONCENTRATION,
    LEVEL,
    Entry,
    H,
    X,
    confidence,
    entry,
    foundations,
    with_confidence,
)
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import D, Family, M, N, beta, delta, epsilon, m, s, y
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import BINOMIAL_INVERSE, KL_INVERSE, LOG, REAL_POWER, SQRT

_h, _A = Family("h"), Family("A")
_unit_loss = h.IN_RANGE(H.members, 0, 1)
_emp_risk = q.AVERAGE(H.members, H.member, s)
_TUTORIAL = "Langford (2005), Tutorial on practical prediction theory for classification"

finite_class = with_confidence(
    "finite_class",
    "Bound for a finite class",
    foundations("Chapter 2, here one-sided"),
    left=q.EXPECTATION(D, H.members, H.member),
    bound=_emp_risk + SQRT((LOG(N) + LOG(1 / delta)) / (2 * m)),
    conditions=(*LEVEL, N >= 1),
    hypotheses=(_unit_loss, h.FINITE(H.members, N)),
    ranging=(H.member,),
    worded=AS_RISKS,
)
finite_class_consistent = entry(
    finite_class,
    "finite_class_consistent",
    "Bound for a finite class, with no training error",
    foundations("Chapter 2"),
    bound=(LOG(N) + LOG(1 / delta)) / m,
    hypotheses=(*finite_class.hypotheses, h.CONSISTENT(H.members, H.member, s)),
)
finite_class_consistent_tail = entry(
    finite_class_consistent,
    "finite_class_consistent_tail",
    "Tail bound for a finite class, with no training error",
    foundations("Chapter 2, before 1 - epsilon is bounded by an exponential"),
    form=Form.TAIL,
    failure=None,
    threshold=epsilon,
    bound=N * REAL_POWER(1 - epsilon, m),
    conditions=(m >= 1, epsilon >= 0, epsilon < 1, N >= 1),
    described={"epsilon": "the risk"},
)
finite_class_expected = Entry(
    name="finite_class_expected",
    title="The expected largest gap of a finite class",
    source=f"{CONCENTRATION}; the maximal inequality, with Hoeffding's lemma",
    form=Form.SURE,
    left=q.EXPECTED_GAP(D, H.members, m),
    bound=SQRT(LOG(N) / (2 * m)),
    conditions=(m >= 1, N >= 1),
    hypotheses=finite_class.hypotheses,
)
finite_class_consistent_expected = entry(
    finite_class_expected,
    "finite_class_consistent_expected",
    "The expected risk in a finite class, with no training error",
    f"The form in expectation of {finite_class_consistent.source}",
    left=q.EXPECTED_CONSISTENT_RISK(D, H.members, m),
    bound=(1 + LOG(N)) / m,
    worded=AS_RISKS,
)
occam = entry(
    finite_class,
    "occam",
    "Occam's bound",
    f"{_TUTORIAL}; here relaxed to a square root, and for any loss in [0, 1]",
    bound=_emp_risk + SQRT((LOG(1 / q.WEIGHT(H.weights, H.member)) + LOG(1 / delta)) / (2 * m)),
    conditions=LEVEL,
    hypotheses=(_unit_loss, h.WEIGHTED(H.weights)),
)
test_set = with_confidence(
    "test_set",
    "Test-set bound (Clopper-Pearson)",
    _TUTORIAL,
    left=q.TEST_RISK(D, y, _h.variable),
    bound=BINOMIAL_INVERSE(q.TEST_ERRORS(y, _h.variable, s), m, delta),
)
chernoff_kl = with_confidence(
    "chernoff_kl",
    "Chernoff's bound in kl form",
    "Hoeffding (1963), Probability inequalities for sums of bounded random variables; here the"
    " tail bound is solved for the mean",
    left=q.MEAN(D, X.variable),
    bound=KL_INVERSE(q.SAMPLE_MEAN(X.variable, s), LOG(1 / delta) / m),
    hypotheses=(h.VARIABLE_IN_RANGE(X.variable, 0, 1), h.MEASURABLE_VARIABLE(D, X.variable)),
)
stability = with_confidence(
    "stability",
    "Bound for a uniformly stable algorithm",
    "Bousquet and Elisseeff (2002), Stability and generalization; there beta is for removing a"
    " point, which gives 2 beta and 4 m beta, and here it is for replacing one",
    left=q.LEARNED_RISK(D, _A.members, _A.algorithm, s),
    bound=q.LEARNED_EMP_RISK(_A.members, _A.algorithm, s)
    + beta
    + (2 * m * beta + M) * confidence(1),
    conditions=(*LEVEL, beta >= 0, M > 0),
    hypotheses=(
        h.STABLE(_A.members, _A.algorithm, M, beta),
        h.MEASURABLE_ALGORITHM(D, _A.members, _A.algorithm),
    ),
)

SUBJECT = "One hypothesis, or countably many"
ENTRIES = (
    *(finite_class, finite_class_consistent, finite_class_consistent_tail, finite_class_expected),
    *(finite_class_consistent_expected, occam, test_set, chernoff_kl, stability),
)
