"""What a mean is, given the values that a variable takes or another variable with its law."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.link_notation import everywhere, h, i, of_i, of_x, x
from symbounds.catalog.steps.links.means import variance
from symbounds.catalog.steps.links.supremum_lemmas import Q
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, C, L, M, P, a, b, f, g
from symbounds.terms.logic import AND, EQUAL, for_all
from symbounds.terms.tree import Number

_zero, _one, _mean = Number(0), Number(1), w.EXPECTATION(C, L)
_of_f, _of_g = of_x(h(f(x))), of_x(h(g(x)))

COIN = lemma(
    "coin_averaged",
    EQUAL(L(_of_f), h(_zero) + (h(_one) - h(_zero)) * L(f)),
    given=(_mean, C(f), everywhere(w.ZERO_OR_ONE(f(x)))),
)
HEADS = lemma(
    "coin_is_its_indicator", EQUAL(w.INDICATOR(EQUAL(a, _one)), a), given=(w.ZERO_OR_ONE(a),)
)
AGREEMENT = lemma(
    "labels_agree",
    EQUAL(w.INDICATOR(EQUAL(a - b, _zero)), (1 + a * b) / 2),
    given=(EQUAL(a**2, _one), EQUAL(b**2, _one)),
)

_alike = w.SAME_LAW(L, M, f, g)
SAME_MEAN = lemma("mean_by_same_law", EQUAL(L(_of_f), M(_of_g)), given=(_alike,))
SAME_VARIANCE = lemma(
    "variance_by_same_law", EQUAL(variance(L, _of_f), variance(M, _of_g)), given=(_alike,)
)

_at_value = of_x(w.INDICATOR(EQUAL(f(x), i)))
OVER_VALUES = lemma(
    "summed_over_values",
    EQUAL(w.SUM_OVER(A)(of_i(h(i) * L(_at_value))), L(of_x(h(f(x)) * w.INDICATOR(A(f(x)))))),
    given=(_mean, w.FINITE(A), for_all([i], C(_at_value), [A(i)])),
)
BOTH_HOLD = lemma(
    "indicator_of_both", EQUAL(w.INDICATOR(AND(P, Q)), w.INDICATOR(P) * w.INDICATOR(Q))
)

LEMMAS = (COIN, HEADS, AGREEMENT, SAME_MEAN, SAME_VARIANCE, OVER_VALUES, BOTH_HOLD)
