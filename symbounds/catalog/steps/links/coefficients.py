"""Binomial coefficients."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.vocabulary.link_terms import a, b
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import BINOMIAL, FACTORIAL, REAL_POWER
from symbounds.terms.tree import IS_INTEGER, WHOLE

_coefficient = BINOMIAL(a, WHOLE(b))

PASCAL = lemma(
    "pascal_for_coefficients",
    EQUAL(_coefficient, BINOMIAL(a - 1, WHOLE(b)) + BINOMIAL(a - 1, WHOLE(b - 1))),
    given=(IS_INTEGER(b), b >= 1),
)
BELOW_POWER = lemma(
    "coefficient_below_power",
    _coefficient <= REAL_POWER(a, b) / FACTORIAL(WHOLE(b)),
    given=(IS_INTEGER(a), a > 0, IS_INTEGER(b), b >= 0),
)

LEMMAS = (PASCAL, BELOW_POWER)
