"""Suprema, and indicators. Every rule for events is a fact about indicators under a mean."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.notation import i, of_x, throughout, x
from symbounds.catalog.vocabulary import links as w
from symbounds.catalog.vocabulary.links import A, P, a, b, c, f, g
from symbounds.terms.logic import EQUAL, IMPLIES, NOT, for_all
from symbounds.terms.tree import DIFFERENT, PROPOSITION, Number, Variable

Q = Variable("Q", PROPOSITION)
_sup, _bounded, _occupied = w.SUP_OVER(A), w.BOUNDED_OVER(A), w.OCCUPIED(A)

ABOVE_MEMBER = lemma("member_below_supremum", f(i) <= _sup(f), given=(_bounded(f), A(i)))
LEAST = lemma("supremum_at_most", _sup(f) <= c, given=(_occupied, throughout(f(x) <= c)))
BOUNDED = lemma("bounded_by", _bounded(f), given=(throughout(f(x) <= c),))
FINITE_BOUNDED = lemma("finite_is_bounded", _bounded(f), given=(w.FINITE(A),))
SAME = lemma("memberwise_equal", EQUAL(_sup(f), _sup(g)), given=(throughout(EQUAL(f(x), g(x))),))
AFFINE = lemma(
    "supremum_affine",
    EQUAL(_sup(of_x(c + a * f(x))), c + a * _sup(f)),
    given=(_occupied, _bounded(f), a >= 0),
)
_at_the_largest = for_all([x], Q, [A(x), EQUAL(_sup(f), f(x))])
ATTAINED = lemma("maximum_attained", Q, given=(w.FINITE(A), _occupied, _at_the_largest))
ATTAINED_BY_EVENT = lemma(
    "indicators_attain_supremum",
    Q,
    given=(_occupied, throughout(EQUAL(f(x) * f(x), f(x))), _at_the_largest),
)

CASES = lemma("by_cases", Q, given=(IMPLIES(P, Q), IMPLIES(NOT(P), Q)))
ABSURD = lemma("from_absurdity", Q, given=(Number(1) <= 0,))
CONTRADICTED = lemma("from_contradiction", Q, given=(P, NOT(P)))
HOLDS = lemma("indicator_if_so", EQUAL(w.INDICATOR(P), Number(1)), given=(P,))
FAILS = lemma("indicator_if_not", EQUAL(w.INDICATOR(P), Number(0)), given=(NOT(P),))
RANGE = lemma("indicator_limits", w.INDICATOR(P) >= 0, w.INDICATOR(P) <= 1)
SAME_EVENT = lemma(
    "indicators_equal",
    EQUAL(w.INDICATOR(P), w.INDICATOR(Q)),
    given=(IMPLIES(P, Q), IMPLIES(Q, P)),
)
DENIALS = tuple(
    lemma(f"denial_of_{claim.operator.name}", opposite, given=(NOT(claim),))
    for claim, opposite in (
        *((a <= b, a > b), (a < b, a >= b), (a >= b, a < b), (a > b, a <= b)),
        *((EQUAL(a, b), DIFFERENT(a, b)), (DIFFERENT(a, b), EQUAL(a, b))),
    )
)

LEMMAS = (
    *(ABOVE_MEMBER, LEAST, BOUNDED, FINITE_BOUNDED, SAME, AFFINE, ATTAINED, ATTAINED_BY_EVENT),
    *(CASES, ABSURD, CONTRADICTED, HOLDS, FAILS, RANGE, SAME_EVENT, *DENIALS),
)
