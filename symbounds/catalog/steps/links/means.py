"""Jensen's inequality, Hoeffding's lemma, independence and random signs."""

from collections.abc import Callable

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.notation import i, j, of_i, of_x, p, x
from symbounds.catalog.vocabulary import links as w
from symbounds.catalog.vocabulary.links import A, C, F, L, X, a, b, c, f, g
from symbounds.terms.binders import FORMULA
from symbounds.terms.functions import EXP, LOG, REAL_POWER, SQRT
from symbounds.terms.logic import AND, EQUAL, Citation, for_all
from symbounds.terms.tree import DIFFERENT, NATURAL, POWER, Number, Term, Variable

h, u, n = Variable("h", FORMULA), Variable("u", FORMULA), Variable("n", NATURAL)
_mean = w.EXPECTATION(C, L)
_nonnegative, _positive = for_all([x], f(x) >= 0), for_all([x], f(x) > 0)


def _jensen(name: str, curve: Callable[[Term], Term], *given: Term, convex: bool) -> Citation:
    inside = of_x(curve(f(x)))
    claim = curve(L(f)) <= L(inside) if convex else L(inside) <= curve(L(f))
    return lemma(f"jensen_for_{name}", claim, given=(_mean, C(f), C(inside), *given))


JENSEN = (
    _jensen("exp", EXP, convex=True),
    _jensen("square", lambda y: y**2, convex=True),
    _jensen("whole_power", lambda y: POWER(y, n), _nonnegative, convex=True),
    _jensen("large_power", lambda y: REAL_POWER(y, p), _positive, L(f) > 0, p >= 1, convex=True),
    _jensen("log", LOG, _positive, L(f) > 0, convex=False),
    _jensen("root", SQRT, _nonnegative, convex=False),
    _jensen(
        "small_power", lambda y: REAL_POWER(y, p), _positive, L(f) > 0, p >= 0, p <= 1, convex=False
    ),
)

_tilted = of_x(EXP(c * f(x)))
HOEFFDING = lemma(
    "hoeffding_lemma_for_means",
    L(_tilted) <= EXP(c * L(f) + c**2 * (b - a) ** 2 / 8),
    given=(_mean, C(f), C(_tilted), for_all([x], AND(a <= f(x), f(x) <= b))),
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
SIGN_SQUARED = lemma("sign_squared", EQUAL(f(x) ** 2, Number(1)), given=(_sign,))
SIGN_AVERAGED = lemma(
    "sign_averaged",
    C(_one),
    EQUAL(L(_one), (h(Number(1)) + h(-Number(1))) / 2),
    given=(_mean, _sign),
)
COSH = lemma("cosh_below_gaussian", (EXP(c) + EXP(-c)) / 2 <= EXP(c**2 / 2))

LEMMAS = (
    *(*JENSEN, HOEFFDING, PAIR_FACTORISED, FAMILY_FACTORISED, TWO_OF_FAMILY),
    *(SIGN_SQUARED, SIGN_AVERAGED, COSH),
)
