"""Jensen's inequality, Hoeffding's lemma, independence and random signs."""

from collections.abc import Callable

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.link_notation import (
    everywhere,
    h,
    i,
    j,
    of_i,
    of_x,
    p,
    throughout,
    x,
)
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, C, F, J, K, L, M, N, X, a, b, c, f, g
from symbounds.terms.binders import FORMULA
from symbounds.terms.logic import AND, EQUAL, IMPLIES, Citation, for_all
from symbounds.terms.real_functions import ABS, EXP, LOG, REAL_POWER, SQRT
from symbounds.terms.substitution import apply
from symbounds.terms.tree import DIFFERENT, NATURAL, POWER, Number, Term, Variable

u, n = Variable("u", FORMULA), Variable("n", NATURAL)
_mean = w.EXPECTATION(C, L)
_nonnegative, _positive = throughout(f(x) >= 0), throughout(f(x) > 0)


def _jensen(name: str, curve: Callable[[Term], Term], *given: Term, convex: bool) -> Citation:
    inside = of_x(curve(f(x)))
    claim = curve(L(f)) <= L(inside) if convex else L(inside) <= curve(L(f))
    return lemma(
        f"jensen_for_{name}", claim, given=(w.OF_MASS(A, C, L, 1), C(f), C(inside), *given)
    )


JENSEN_EXP = _jensen("exp", EXP, convex=True)
JENSEN_SQUARE = _jensen("square", lambda y: y**2, convex=True)
JENSEN_WHOLE_POWER = _jensen("whole_power", lambda y: POWER(y, n), _nonnegative, convex=True)
JENSEN_LARGE_POWER = _jensen(
    "large_power", lambda y: REAL_POWER(y, p), _positive, L(f) > 0, p >= 1, convex=True
)
JENSEN_LOG = _jensen("log", LOG, _positive, L(f) > 0, convex=False)
JENSEN_ROOT = _jensen("root", SQRT, _nonnegative, convex=False)
JENSEN_SMALL_POWER = _jensen(
    "small_power", lambda y: REAL_POWER(y, p), _positive, L(f) > 0, p >= 0, p <= 1, convex=False
)

_tilted = of_x(EXP(c * f(x)))
HOEFFDING = lemma(
    "hoeffding_lemma_for_means",
    L(_tilted) <= EXP(c * L(f) + c**2 * (b - a) ** 2 / 8),
    given=(_mean, C(f), C(_tilted), everywhere(a <= f(x)), everywhere(f(x) <= b)),
)

_one, _other = of_x(h(f(x))), of_x(u(g(x)))
_both = of_x(h(f(x)) * u(g(x)))
PAIR_FACTORISED = lemma(
    "pair_factorised",
    C(_both),
    EQUAL(L(_both), L(_one) * L(_other)),
    given=(w.INDEPENDENT_PAIR(C, L, f, g), C(_one), C(_other)),
)
_independent, _factor = w.INDEPENDENT_FAMILY(C, L, A, X), of_x(F(i, X(i, x)))
_all = of_x(w.PRODUCT_OVER(A)(of_i(F(i, X(i, x)))))
FAMILY_FACTORISED = lemma(
    "family_factorised",
    C(_all),
    EQUAL(L(_all), w.PRODUCT_OVER(A)(of_i(L(_factor)))),
    given=(_independent, for_all([i], C(_factor), [A(i)])),
)
TWO_OF_FAMILY = lemma(
    "two_of_a_family",
    w.INDEPENDENT_PAIR(C, L, of_x(X(i, x)), of_x(X(j, x))),
    given=(_mean, w.FINITE(A), _independent, A(i), A(j), DIFFERENT(i, j)),
)

_sign = w.FAIR_SIGN(C, L, f)
UNIT = lemma(
    "limits_of_sign", EQUAL(ABS(a), Number(1)), a >= -1, a <= 1, given=(EQUAL(a**2, Number(1)),)
)
SIGN_AVERAGED = lemma(
    "sign_averaged",
    C(_one),
    EQUAL(L(_one), (h(Number(1)) + h(-Number(1))) / 2),
    given=(_mean, _sign),
)
COSH = lemma("cosh_below_gaussian", (EXP(c) + EXP(-c)) / 2 <= EXP(c**2 / 2))

TURNED = lemma(
    "signs_turned",
    EQUAL(L(of_x(N(of_i(u(i) * X(i, x))))), L(of_x(N(of_i(X(i, x)))))),
    given=(w.SYMMETRIC_FAMILY(L, X), everywhere(EQUAL(u(x) ** 2, Number(1)))),
)

EXCHANGED = lemma(
    "means_exchanged",
    EQUAL(L(of_i(M(of_x(F(i, x))))), M(of_x(L(of_i(F(i, x)))))),
    given=(w.JOINT_MEAN(L, M, K, J), K(F)),
)
WEIGHTED = lemma(
    "mean_by_density", EQUAL(L(f), M(of_x(g(x) * f(x)))), given=(w.HAS_DENSITY(M, g, L),)
)
MEASURE_CHANGED = lemma(
    "measure_changed",
    EQUAL(L(f), N(of_x(f(x) * g(x) / h(x)))),
    given=(w.HAS_DENSITY(M, g, L), w.HAS_DENSITY(M, h, N), everywhere(DIFFERENT(h(x), 0))),
)


def variance(mean: Term, variable: Term) -> Term:
    """The mean square of the distance from the mean."""
    return mean(of_x((apply(variable, x) - mean(variable)) ** 2))


_term, _pair = of_x(F(i, x)), of_x(F(i, x) * F(j, x))
_uncorrelated = IMPLIES(DIFFERENT(i, j), EQUAL(L(_pair), L(_term) * L(of_x(F(j, x)))))
VARIANCE_OF_SUM = lemma(
    "variance_of_uncorrelated_sum",
    EQUAL(variance(L, of_x(w.SUM_OVER(A)(of_i(F(i, x))))), w.SUM_OVER(A)(of_i(variance(L, _term)))),
    given=(
        *(_mean, w.FINITE(A), for_all([i], C(_term), [A(i)])),
        for_all([i], for_all([j], AND(C(_pair), _uncorrelated), [A(j)]), [A(i)]),
    ),
)

LEMMAS = (
    *(JENSEN_EXP, JENSEN_SQUARE, JENSEN_WHOLE_POWER, JENSEN_LARGE_POWER),
    *(JENSEN_LOG, JENSEN_ROOT, JENSEN_SMALL_POWER, HOEFFDING),
    *(PAIR_FACTORISED, FAMILY_FACTORISED, TWO_OF_FAMILY, VARIANCE_OF_SUM, EXCHANGED),
    *(WEIGHTED, MEASURE_CHANGED, UNIT, SIGN_AVERAGED, COSH, TURNED),
)
