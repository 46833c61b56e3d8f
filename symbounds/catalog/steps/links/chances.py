"""Tail bounds for any mean. B is an event within the tail, and p = 1 or -1 tells which tail."""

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
from symbounds.catalog.steps.links.means import variance
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, B, C, L, X, a, b, c, f, g
from symbounds.terms.logic import EQUAL, NOT, Citation, for_all
from symbounds.terms.real_functions import ABS, EXP, LOG
from symbounds.terms.tree import Number, Term

_mean, _event = w.EXPECTATION(C, L), of_x(w.INDICATOR(B(x)))
_variance, _has_variance = variance(L, f), (_mean, C(f), C(of_x((f(x) - L(f)) ** 2)))
_is_side = EQUAL(p**2, Number(1))
_beyond, _far = c <= p * (f(x) - L(f)), c <= ABS(f(x) - L(f))


def _tail(name: str, claim: Term, bound: Term, *given: Term) -> Citation:
    return lemma(name, L(_event) <= bound, given=(C(_event), throughout(claim, B), *given))


_other = of_x(w.INDICATOR(NOT(B(x))))
COMPLEMENT = lemma(
    "chance_of_complement", C(_other), EQUAL(L(_other), 1 - L(_event)), given=(_mean, C(_event))
)
POPOVICIU = lemma(
    "variance_on_a_range",
    _variance <= (b - a) ** 2 / 4,
    given=(*_has_variance, everywhere(a <= f(x)), everywhere(f(x) <= b)),
)
MARKOV = _tail("markov_for_means", c <= f(x), L(f) / c, _mean, C(f), everywhere(f(x) >= 0), c > 0)
CHEBYSHEV = _tail("chebyshev_for_means", _far, _variance / c**2, *_has_variance, c > 0)
CANTELLI = _tail(
    "cantelli_for_means", _beyond, _variance / (_variance + c**2), *_has_variance, c > 0, _is_side
)


def _independent_sum(low: Term, high: Term) -> tuple[Term, ...]:
    """That f is a sum of independent terms in a range, with their exponential moments."""
    claims = (
        *(C(of_x(X(i, x))), for_all([j], C(of_x(EXP(j * X(i, x)))), [w.ANYTHING(j)])),
        *(everywhere(low <= X(i, x)), everywhere(X(i, x) <= high)),
    )
    return (
        *(_mean, w.FINITE(A), w.INDEPENDENT_FAMILY(C, L, A, X)),
        everywhere(EQUAL(f(x), w.SUM_OVER(A)(of_i(X(i, x))))),
        *(for_all([i], claim, [A(i)]) for claim in claims),
    )


_widths = w.SUM_OVER(A)(of_i((h(i) - g(i)) ** 2))
_gaussian, _ranged = EXP(-2 * c**2 / _widths), (*_independent_sum(g(i), h(i)), c >= 0, _widths > 0)
HOEFFDING = _tail("hoeffding_for_means", _beyond, _gaussian, *_ranged, _is_side)
HOEFFDING_TWO_SIDED = _tail("hoeffding_two_sided_for_means", _far, 2 * _gaussian, *_ranged)

# The mean is b, and the deviation is the share a of it.
_tally = (*_independent_sum(Number(0), Number(1)), EQUAL(L(f), b), a > 0)
_above, _below, _loose = a * b <= f(x) - b, a * b <= b - f(x), EXP(-b * a**2 / (2 + a))
CHERNOFF_UPPER = _tail(
    "chernoff_upper_for_means", _above, EXP(-b * ((1 + a) * LOG(1 + a) - a)), *_tally
)
CHERNOFF_LOWER = _tail(
    "chernoff_lower_for_means", _below, EXP(-b * ((1 - a) * LOG(1 - a) + a)), *_tally, a < 1
)
LOOSE_UPPER = _tail("loose_chernoff_upper_for_means", _above, _loose, *_tally)
LOOSE_LOWER = _tail("loose_chernoff_lower_for_means", _below, EXP(-b * a**2 / 2), *_tally)
LOOSE_TWO_SIDED = _tail(
    "loose_chernoff_two_sided_for_means", a * b <= ABS(f(x) - b), 2 * _loose, *_tally
)

LEMMAS = (
    *(COMPLEMENT, POPOVICIU, MARKOV, CHEBYSHEV, CANTELLI, HOEFFDING, HOEFFDING_TWO_SIDED),
    *(CHERNOFF_UPPER, CHERNOFF_LOWER, LOOSE_UPPER, LOOSE_LOWER, LOOSE_TWO_SIDED),
)
