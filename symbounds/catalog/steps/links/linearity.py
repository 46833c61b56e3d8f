"""What sums, means and integrals share, since each is linear and positive."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.link_notation import i, of_i, of_x, throughout, x
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, B, C, F, L, c, f, g
from symbounds.terms.logic import EQUAL, for_all
from symbounds.terms.real_functions import ABS, SQRT
from symbounds.terms.substitution import abstract
from symbounds.terms.tree import Number

_linear = w.POSITIVE_LINEAR(A, C, L)
_equal = throughout(EQUAL(f(x), g(x)))
_sum, _multiple, _size = of_x(f(x) + g(x)), of_x(c * f(x)), of_x(ABS(f(x)))
_ff, _gg, _fg = of_x(f(x) * f(x)), of_x(g(x) * g(x)), of_x(f(x) * g(x))
_inner_sum = of_x(w.SUM_OVER(B)(of_i(F(i, x))))
_each_admitted = for_all([i], C(of_x(F(i, x))), [B(i)])

OF_SUMS = lemma("sums_are_linear", w.POSITIVE_LINEAR(A, w.SUMMABLE(A), w.SUM_OVER(A)))
OF_MASS = lemma(
    "mass_of_one", _linear, C(of_x(1)), EQUAL(L(of_x(1)), c), given=(w.OF_MASS(A, C, L, c),)
)
OF_MEANS = lemma(
    "means_have_mass_one", w.OF_MASS(w.ANYTHING, C, L, 1), given=(w.EXPECTATION(C, L),)
)

AVERAGED = lemma(
    "divided_by_mass",
    w.OF_MASS(A, C, abstract(f, L(f) / c), 1),
    given=(_linear, C(of_x(1)), EQUAL(L(of_x(1)), c), c > 0),
)
POSITIVE_SUMS = lemma(
    "sums_keep_positive", w.KEEPS_POSITIVE(A, w.SUMMABLE(A), w.SUM_OVER(A)), given=(w.OCCUPIED(A),)
)
POSITIVE = lemma(
    "termwise_positive", L(f) > 0, given=(w.KEEPS_POSITIVE(A, C, L), C(f), throughout(f(x) > 0))
)

SAME = lemma("termwise_equal", EQUAL(L(f), L(g)), given=(_linear, _equal))
SAME_ADMITTED = lemma("termwise_admitted", C(g), given=(_linear, _equal, C(f)))
MONOTONE = lemma(
    "termwise_at_most", L(f) <= L(g), given=(_linear, C(f), C(g), throughout(f(x) <= g(x)))
)
NONNEGATIVE = lemma("termwise_nonnegative", L(f) >= 0, given=(_linear, C(f), throughout(f(x) >= 0)))
ZERO = lemma("linear_at_zero", C(of_x(0)), EQUAL(L(of_x(0)), Number(0)), given=(_linear,))
SUM = lemma("linear_in_sums", C(_sum), EQUAL(L(_sum), L(f) + L(g)), given=(_linear, C(f), C(g)))
MULTIPLE = lemma(
    "linear_in_multiples", C(_multiple), EQUAL(L(_multiple), c * L(f)), given=(_linear, C(f))
)
EXCHANGE = lemma(
    "finite_sum_exchanged",
    C(_inner_sum),
    EQUAL(L(_inner_sum), w.SUM_OVER(B)(of_i(L(of_x(F(i, x)))))),
    given=(_linear, w.FINITE(B), _each_admitted),
)
TRIANGLE = lemma("size_moved_inside", ABS(L(f)) <= L(_size), given=(_linear, C(f), C(_size)))
CAUCHY_SCHWARZ = lemma(
    "cauchy_schwarz_termwise",
    L(_fg) ** 2 <= L(_ff) * L(_gg),
    ABS(L(_fg)) <= SQRT(L(_ff)) * SQRT(L(_gg)),
    given=(_linear, C(_ff), C(_gg), C(_fg)),
)

LEMMAS = (
    *(OF_SUMS, OF_MASS, OF_MEANS, SAME, SAME_ADMITTED, MONOTONE, NONNEGATIVE),
    *(AVERAGED, POSITIVE_SUMS, POSITIVE, ZERO, SUM, MULTIPLE, EXCHANGE, TRIANGLE, CAUCHY_SCHWARZ),
)
