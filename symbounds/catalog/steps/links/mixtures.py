"""One kind of mean against another: weighted, geometric, under a curve, or under another law."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.link_notation import everywhere, h, of_x, throughout, total, x
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, C, L, M, a, b, c, f, g
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import EXP, LOG, REAL_POWER
from symbounds.terms.substitution import abstract
from symbounds.terms.tree import Number

_one, _average = Number(1), w.OF_MASS(A, C, L, 1)
_weighted, _curved = of_x(g(x) * f(x)), of_x(h(f(x)))

WEIGHTS = lemma(
    "weights_make_a_mean",
    w.OF_MASS(A, abstract(f, C(_weighted)), abstract(f, L(_weighted)), 1),
    given=(w.POSITIVE_LINEAR(A, C, L), throughout(g(x) >= 0), C(g), EQUAL(L(g), _one)),
)
BELOW_SUPREMUM = lemma(
    "mean_below_supremum",
    L(f) <= w.SUP_OVER(A)(f),
    given=(_average, C(f), w.BOUNDED_OVER(A)(f)),
)
CONVEX = lemma(
    "jensen_for_convex",
    h(L(f)) <= L(_curved),
    given=(_average, C(f), C(_curved), w.CONVEX(h)),
)
CONCAVE = lemma(
    "jensen_for_concave",
    L(_curved) <= h(L(f)),
    given=(_average, C(f), C(_curved), w.CONVEX(of_x(-h(x)))),
)
TOTAL_AT_MOST = lemma("total_at_most_by_mean", a <= c * b, given=(a / c <= b, c > 0))
TOTAL_AT_LEAST = lemma("total_at_least_by_mean", c * b <= a, given=(b <= a / c, c > 0))
AM_GM = lemma(
    "product_below_power_of_mean",
    w.PRODUCT_OVER(A)(f) <= REAL_POWER(w.SUM_OVER(A)(f) / c, c),
    given=(w.FINITE(A), throughout(f(x) >= 0), EQUAL(total(1), c), c > 0, w.SUM_OVER(A)(f) / c > 0),
)

_tilted = of_x(EXP(f(x)))
DONSKER_VARADHAN = lemma(
    "donsker_varadhan_for_means",
    L(f) - LOG(M(_tilted)) <= L(of_x(LOG(g(x)))),
    given=(
        *(w.EXPECTATION(C, M), w.HAS_DENSITY(M, g, L), everywhere(g(x) >= 0)),
        *(EQUAL(L(of_x(1)), _one), C(g), C(_weighted), C(of_x(g(x) * LOG(g(x))))),
        *(C(_tilted), M(_tilted) > 0),
    ),
)

LEMMAS = (
    *(WEIGHTS, BELOW_SUPREMUM, CONVEX, CONCAVE, TOTAL_AT_MOST, TOTAL_AT_LEAST),
    *(AM_GM, DONSKER_VARADHAN),
)
