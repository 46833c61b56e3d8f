"""Norms. An inner product is a sum over the coordinates, so it has the rules of a sum."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.link_notation import everywhere, i, of_i, of_x, total, x
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, B, C, F, L, N, c, f, g
from symbounds.terms.logic import EQUAL, for_all
from symbounds.terms.real_functions import ABS

_norm, _length, _finite = w.SEMINORM(N), w.LENGTH_OVER(A), w.FINITE(A)

LENGTH = lemma("length_is_a_norm", w.SEMINORM(_length), given=(_finite,))
SQUARED = lemma("length_squared", EQUAL(_length(f) ** 2, total(f(x) * f(x))), given=(_finite,))
CAUCHY_SCHWARZ = lemma(
    "cauchy_schwarz_for_lengths",
    ABS(total(f(x) * g(x))) <= _length(f) * _length(g),
    given=(_finite,),
)
SAME = lemma("coordinatewise_equal", EQUAL(N(f), N(g)), given=(everywhere(EQUAL(f(x), g(x))),))
NONNEGATIVE = lemma("norm_at_least_zero", N(f) >= 0, given=(_norm,))
HOMOGENEOUS = lemma("norm_of_multiple", EQUAL(N(of_x(c * f(x))), ABS(c) * N(f)), given=(_norm,))
TRIANGLE = lemma("norm_of_sum", N(of_x(f(x) + g(x))) <= N(f) + N(g), given=(_norm,))
OF_FINITE_SUM = lemma(
    "norm_of_finite_sum",
    N(of_x(w.SUM_OVER(B)(of_i(F(i, x))))) <= w.SUM_OVER(B)(of_i(N(of_x(F(i, x))))),
    given=(_norm, w.FINITE(B)),
)
_lengths = of_i(_length(of_x(F(i, x))))
JENSEN = lemma(
    "jensen_for_length",
    _length(of_x(L(of_i(F(i, x))))) <= L(_lengths),
    given=(
        *(w.POSITIVE_LINEAR(B, C, L), _finite),
        *(for_all([x], C(of_i(F(i, x))), [A(x)]), C(_lengths)),
    ),
)
_radius, _paired = _length(of_x(F(i, x))), total(F(i, x) * g(x))
BALL = lemma(
    "supremum_over_ball",
    EQUAL(w.SUP_OVER(B)(f), c * _length(g)),
    given=(
        *(_finite, w.NAMES_EVERY_VECTOR(A, F), w.OCCUPIED(B)),
        *(for_all([i], _radius <= c, [B(i)]), for_all([i], B(i), [EQUAL(_radius, c)])),
        *(for_all([i], _paired <= f(i), [B(i)]), for_all([i], f(i) <= ABS(_paired), [B(i)])),
    ),
)
_sizes = of_x(ABS(f(x)))
ORDERED = lemma(
    "norms_in_order",
    w.SUP_OVER(A)(_sizes) <= _length(f),
    _length(f) <= w.SUM_OVER(A)(_sizes),
    given=(_finite, w.OCCUPIED(A)),
)

LEMMAS = (
    *(LENGTH, SQUARED, CAUCHY_SCHWARZ, SAME, NONNEGATIVE, HOMOGENEOUS, TRIANGLE),
    *(OF_FINITE_SUM, JENSEN, BALL, ORDERED),
)
