"""Ranges, and the sums, series and products over them."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.link_notation import everywhere, i, of_x, p, throughout, total, x
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, B, a, b, c, f, g
from symbounds.terms.logic import AND, EQUAL, IMPLIES, NOT, Citation
from symbounds.terms.real_functions import ABS, BINOMIAL, EXP, FACTORIAL, LOG, PI, REAL_POWER
from symbounds.terms.tree import DIFFERENT, IS_INTEGER, WHOLE, Number, Operand, Term

_range, _ray = w.INTEGERS_BETWEEN(a, b), w.INTEGERS_FROM(a)
_ordered = (IS_INTEGER(a), IS_INTEGER(b), a <= b + 1)
_finite = w.FINITE(A)
_sum, _product, _summable = w.SUM_OVER(A), w.PRODUCT_OVER(A), w.SUMMABLE(A)

_BOUNDS = {
    _range: (IS_INTEGER(x), a <= x, x <= b),
    _ray: (IS_INTEGER(x), a <= x),
    w.ANYTHING: (),
}
MEMBER = {
    members.operator: lemma(f"member_of_{members.operator.name}", members(x), given=bounds)
    for members, bounds in _BOUNDS.items()
}
LIMITS = {
    members.operator: lemma(f"limits_of_{members.operator.name}", *bounds, given=(members(x),))
    for members, bounds in _BOUNDS.items()
    if bounds
}
FINITE_RANGE = lemma("range_is_finite", w.FINITE(_range))
FINITE_PART = lemma("part_is_finite", _finite, given=(w.FINITE(B), throughout(B(x))))
OCCUPIED = lemma("occupied_by", w.OCCUPIED(A), given=(A(x),))
SUMMABLE = lemma("finite_is_summable", _summable(f), given=(_finite,))

COUNT = lemma("terms_counted", EQUAL(total(1, _range), b - a + 1), given=_ordered)
SOME_TERMS = lemma("some_terms", total(1) >= 1, given=(_finite, w.OCCUPIED(A)))
ONE_TERM = lemma(
    "term_below_sum", f(i) <= _sum(f), given=(_summable(f), A(i), throughout(f(x) >= 0))
)
PICKED = lemma(
    "term_picked",
    EQUAL(total(w.INDICATOR(EQUAL(x, i)) * f(x)), f(i)),
    given=(A(i),),
)
_others = of_x(AND(A(x), NOT(EQUAL(g(x), Number(0)))))
LEFT_OUT = lemma(
    "term_left_out",
    EQUAL(w.SUM_OVER(_others)(f), _sum(f) - f(i)),
    given=(_summable(f), A(i), everywhere(EQUAL(ABS(g(x)), ABS(x - i)))),
)
ALL_BUT_ONE = lemma(
    "sums_differ_in_one_term",
    EQUAL(_sum(f), _sum(g) - g(i) + f(i)),
    given=(_summable(g), A(i), throughout(IMPLIES(DIFFERENT(x, i), EQUAL(f(x), g(x))))),
)
EXTENDED = lemma(
    "range_extended",
    _sum(f) <= w.SUM_OVER(B)(f),
    given=(_summable(f), w.SUMMABLE(B)(f), throughout(B(x)), throughout(f(x) >= 0, B)),
)


def _between(low: Operand, high: Operand, function: Term = f) -> Term:
    return w.SUM_OVER(w.INTEGERS_BETWEEN(low, high))(function)


SINGLE = lemma("range_of_one_term", EQUAL(_between(a, a), f(a)), given=(IS_INTEGER(a),))
SPLIT = lemma(
    "range_split",
    EQUAL(_between(a, b), _between(a, c) + _between(c + 1, b)),
    given=(IS_INTEGER(c), a <= c + 1, c <= b),
)
SERIES_SPLIT = lemma(
    "series_split",
    w.SUMMABLE(_ray)(f),
    EQUAL(w.SUM_OVER(_ray)(f), _between(a, c) + w.SUM_OVER(w.INTEGERS_FROM(c + 1))(f)),
    given=(IS_INTEGER(c), a <= c + 1, w.SUMMABLE(w.INTEGERS_FROM(c + 1))(f)),
)
_later = w.INTEGERS_FROM(c)
TAIL = lemma(
    "series_after_first_term",
    w.SUMMABLE(_later)(f),
    EQUAL(w.SUM_OVER(_later)(f), w.SUM_OVER(_ray)(f) - f(a)),
    given=(w.SUMMABLE(_ray)(f), IS_INTEGER(a), EQUAL(c, a + 1)),
)
SHIFTED = lemma(
    "range_shifted",
    EQUAL(_between(a, b), _between(a - c, b - c, of_x(f(x + c)))),
    given=(*_ordered, IS_INTEGER(c)),
)
TELESCOPED = lemma(
    "sum_telescoped",
    EQUAL(_between(a, b), g(b + 1) - g(a)),
    given=(*_ordered, throughout(EQUAL(f(x), g(x + 1) - g(x)), _range)),
)


def _series(name: str, start: Operand, term: Term, value: Term, *given: Term) -> Citation:
    ray = w.INTEGERS_FROM(start)
    return lemma(name, w.SUMMABLE(ray)(of_x(term)), EQUAL(total(term, ray), value), given=given)


GEOMETRIC = _series(
    "geometric_series", a, REAL_POWER(p, x), REAL_POWER(p, a) / (1 - p), IS_INTEGER(a), p > 0, p < 1
)
EXPONENTIAL = _series(
    "exponential_series", 0, REAL_POWER(p, x) / FACTORIAL(WHOLE(x)), EXP(p), p > 0
)
INVERSE_SQUARES = _series("inverse_square_series", 1, 1 / x**2, PI() ** 2 / 6)
BINOMIAL_THEOREM = lemma(
    "binomial_expanded",
    EQUAL(
        _between(0, c, of_x(BINOMIAL(c, WHOLE(x)) * REAL_POWER(a, x) * REAL_POWER(b, c - x))),
        REAL_POWER(a + b, c),
    ),
    given=(IS_INTEGER(c), c >= 0, a > 0, b > 0),
)

SAME_FACTORS = lemma(
    "factorwise_equal",
    EQUAL(_product(f), _product(g)),
    given=(_finite, throughout(EQUAL(f(x), g(x)))),
)
SMALLER_FACTORS = lemma(
    "factorwise_at_most",
    _product(f) >= 0,
    _product(f) <= _product(g),
    given=(_finite, throughout(f(x) >= 0), throughout(f(x) <= g(x))),
)
PRODUCT_OF_PRODUCTS = lemma(
    "product_of_products",
    EQUAL(_product(of_x(f(x) * g(x))), _product(f) * _product(g)),
    given=(_finite,),
)
PRODUCT_OF_EXPONENTIALS = lemma(
    "product_of_exponentials", EQUAL(_product(of_x(EXP(f(x)))), EXP(_sum(f))), given=(_finite,)
)
PRODUCT_OF_CONSTANT = lemma(
    "product_of_constant", EQUAL(_product(of_x(c)), REAL_POWER(c, total(1))), given=(_finite, c > 0)
)
LOG_OF_PRODUCT = lemma(
    "log_of_product",
    _product(f) > 0,
    EQUAL(LOG(_product(f)), total(LOG(f(x)))),
    given=(_finite, throughout(f(x) > 0)),
)

LEMMAS = (
    *(*MEMBER.values(), *LIMITS.values(), FINITE_RANGE, FINITE_PART, OCCUPIED, SUMMABLE),
    *(COUNT, SOME_TERMS, ONE_TERM, PICKED, EXTENDED, SINGLE, SPLIT, SERIES_SPLIT, SHIFTED),
    *(LEFT_OUT, TAIL, TELESCOPED, GEOMETRIC, EXPONENTIAL, INVERSE_SQUARES, BINOMIAL_THEOREM),
    *(SAME_FACTORS, SMALLER_FACTORS, PRODUCT_OF_PRODUCTS, PRODUCT_OF_EXPONENTIALS),
    *(PRODUCT_OF_CONSTANT, LOG_OF_PRODUCT, ALL_BUT_ONE),
)
