"""What a minimiser of the empirical risk achieves: plain, regularised, or over many classes."""

from symbounds.catalog.countable import finite_class, finite_class_expected
from symbounds.catalog.entries import (
    LEVEL,
    UNIT_RANGE,
    Entry,
    H,
    entry,
    foundations,
    with_confidence,
)
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import TAGGED, D, Family, K, N, a, b, delta, m, r, s
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import LOG, SQRT
from symbounds.terms.tree import Variable

_A, _tagged = Family("A"), Variable("i", TAGGED(H.classes))
_minimiser = h.LOSS_MINIMISERS(H.members, H.member, s)
_UNDERSTANDING = "Shalev-Shwartz and Ben-David (2014), Understanding Machine Learning"

erm_finite_class = entry(
    finite_class,
    "erm_finite_class",
    "Excess risk of a minimiser in a finite class",
    f"{_UNDERSTANDING}, Chapter 4; there with log(2N/delta)",
    left=q.EXCESS_RISK(D, H.members, H.member),
    bound=SQRT(2 * LOG(N / delta) / m),
    hypotheses=(*finite_class.hypotheses, _minimiser),
)
erm_rademacher = entry(
    erm_finite_class,
    "erm_rademacher",
    "Excess risk of a minimiser, from the Rademacher complexity",
    f"As {foundations('Theorem 3.3')}, with McDiarmid's inequality used once for both gaps",
    bound=2 * q.RAD(D, H.members, m) + (b - a) * SQRT(2 * LOG(1 / delta) / m),
    conditions=(*LEVEL, a < b),
    hypotheses=(h.IN_RANGE(H.members, a, b), h.MEASURABLE(D, H.members, m), _minimiser),
    defaults=UNIT_RANGE,
)
erm_finite_class_expected = Entry(
    name="erm_finite_class_expected",
    title="Expected excess risk of a minimiser in a finite class",
    source=f"From {finite_class_expected.source}",
    form=Form.SURE,
    left=q.EXPECTED_EXCESS_RISK(D, H.members, m),
    bound=(b - a) * finite_class_expected.bound,
    conditions=(m >= 1, N >= 1, a < b),
    hypotheses=(h.IN_RANGE(H.members, a, b), h.FINITE(H.members, N)),
    worded=finite_class.worded,
    defaults=UNIT_RANGE,
)
erm_rademacher_expected = entry(
    erm_finite_class_expected,
    "erm_rademacher_expected",
    "Expected excess risk of a minimiser, from the Rademacher complexity",
    f"{_UNDERSTANDING}, Chapter 26",
    bound=2 * q.RAD(D, H.members, m),
    conditions=(m >= 1, a < b),
    hypotheses=(h.IN_RANGE(H.members, a, b), h.MEASURABLE(D, H.members, m)),
)
srm = with_confidence(
    "srm",
    "Structural risk minimisation",
    foundations("Chapter 4; there with the weights 1/k^2 for binary classifiers"),
    left=predictors.TAGGED_RISK(D, H.classes, _tagged),
    bound=predictors.TAGGED_EMP_RISK(H.classes, _tagged, s)
    + 2 * predictors.TAGGED_RAD(D, H.classes, _tagged, m)
    + SQRT(
        (LOG(1 / predictors.TAGGED_WEIGHT(H.classes, H.shares, _tagged)) + LOG(1 / delta)) / (2 * m)
    ),
    hypotheses=(
        predictors.UNIT_CLASSES(H.classes),
        predictors.MEASURABLE_CLASSES(D, H.classes, m),
        predictors.WEIGHTED_CLASSES(H.shares),
    ),
    ranging=(_tagged,),
    described={"p": "the weight of the class", "rad": "the Rademacher complexity of the class"},
)
regularized_stability = Entry(
    name="regularized_stability",
    title="Stability of regularised minimisation",
    source=f"{_UNDERSTANDING}, Chapter 13; there the bound is twice as large",
    form=Form.SURE,
    left=predictors.STABILITY(_A.members, _A.algorithm),
    bound=K**2 * r**2 / (a * m),
    conditions=(m >= 1, K >= 0, r >= 0, a > 0),
    hypotheses=(predictors.REGULARIZED(_A.members, _A.algorithm, K, r, a),),
    described={
        "K": "the Lipschitz constant of the loss in the score",
        "a": "the weight of the regulariser",
    },
)

SUBJECT = "Minimisers"
ENTRIES = (
    *(erm_finite_class, erm_rademacher, erm_finite_class_expected, erm_rademacher_expected),
    *(srm, regularized_stability),
)
