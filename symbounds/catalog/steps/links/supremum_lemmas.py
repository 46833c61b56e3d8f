"""Suprema, and indicators. Every rule for events is a fact about indicators under a mean."""

from symbounds.catalog.steps.calculus import HAS_DERIVATIVE
from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.links.link_notation import i, of_x, throughout, x
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.catalog.vocabulary.link_terms import A, P, a, b, c, f, g
from symbounds.terms.logic import EQUAL, IMPLIES, NOT
from symbounds.terms.tree import (
    ABOVE,
    AT_LEAST,
    AT_MOST,
    BELOW,
    DIFFERENT,
    NATURAL,
    POWER,
    PROPOSITION,
    Number,
    Operator,
    Variable,
)

Q, _n = Variable("Q", PROPOSITION), Variable("n", NATURAL)
_PREVIOUS = Operator("previous", (_n,), NATURAL, "pred «n»")
_sup, _bounded, _occupied = w.SUP_OVER(A), w.BOUNDED_OVER(A), w.OCCUPIED(A)

ABOVE_MEMBER = lemma("member_below_supremum", f(i) <= _sup(f), given=(_bounded(f), A(i)))
LEAST = lemma("supremum_at_most", _sup(f) <= c, given=(_occupied, throughout(f(x) <= c)))
ABOVE_ALL = {
    sign: lemma(
        f"supremum_{sign.name}",
        sign(_sup(f), c),
        given=(_occupied, _bounded(f), throughout(sign(f(x), c))),
    )
    for sign in (AT_LEAST, ABOVE)
}
SMOOTH = lemma(
    "smooth_at_supremum",
    g(_sup(f)) >= 0,
    given=(_occupied, _bounded(f), HAS_DERIVATIVE(g, _sup(f), c), throughout(g(f(x)) >= 0)),
)
SMOOTH_POWER = lemma(
    "whole_power_is_smooth",
    HAS_DERIVATIVE(of_x(POWER(g(x), _n)), a, _n * POWER(g(a), _PREVIOUS(_n)) * c),
    given=(HAS_DERIVATIVE(g, a, c),),
)
BOUNDED = lemma("bounded_by", _bounded(f), given=(throughout(f(x) <= c),))
FINITE_BOUNDED = lemma("finite_is_bounded", _bounded(f), given=(w.FINITE(A),))
SAME = lemma("memberwise_equal", EQUAL(_sup(f), _sup(g)), given=(throughout(EQUAL(f(x), g(x))),))
AFFINE = lemma(
    "supremum_affine",
    EQUAL(_sup(of_x(c + a * f(x))), c + a * _sup(f)),
    given=(_occupied, _bounded(f), a >= 0),
)
_attained, _events = w.ATTAINED_OVER(A)(f), throughout(w.ZERO_OR_ONE(f(x)))
FINITE_ATTAINED = lemma("finite_is_attained", _attained, given=(w.FINITE(A), _occupied))
OF_EVENTS = lemma(
    "supremum_of_events", _attained, _bounded(f), w.ZERO_OR_ONE(_sup(f)), given=(_occupied, _events)
)
ATTAINED = lemma(
    "at_the_maximum", Q, given=(_attained, throughout(IMPLIES(EQUAL(_sup(f), f(x)), Q)))
)
EXCEEDED = lemma(
    "exceeded_by_a_member",
    EQUAL(w.INDICATOR(c < _sup(f)), _sup(of_x(w.INDICATOR(c < f(x))))),
    given=(_occupied, _bounded(f)),
)
REACHED = lemma(
    "reached_by_a_member",
    EQUAL(w.INDICATOR(c <= _sup(f)), _sup(of_x(w.INDICATOR(c <= f(x))))),
    given=(_attained,),
)

CASES = lemma("by_cases", Q, given=(IMPLIES(P, Q), IMPLIES(NOT(P), Q)))
HOLDS = lemma("indicator_if_so", EQUAL(w.INDICATOR(P), Number(1)), given=(P,))
FAILS = lemma("indicator_if_not", EQUAL(w.INDICATOR(P), Number(0)), given=(NOT(P),))
SO = lemma("so_if_indicator", P, given=(EQUAL(w.INDICATOR(P), Number(1)),))
OPPOSITE = lemma("indicator_of_opposite", EQUAL(w.INDICATOR(a <= b), 1 - w.INDICATOR(b < a)))
EVENT = lemma("indicator_is_event", w.ZERO_OR_ONE(w.INDICATOR(P)))
COMPLEMENT = lemma("complement_is_event", w.ZERO_OR_ONE(1 - a), given=(w.ZERO_OR_ONE(a),))
BOTH = lemma("product_is_event", w.ZERO_OR_ONE(a * b), given=(w.ZERO_OR_ONE(a), w.ZERO_OR_ONE(b)))
RANGE = lemma("limits_of_event", a >= 0, a <= 1, EQUAL(a**2, a), given=(w.ZERO_OR_ONE(a),))
SAME_EVENT = lemma(
    "indicators_equal",
    EQUAL(w.INDICATOR(P), w.INDICATOR(Q)),
    given=(IMPLIES(P, Q), IMPLIES(Q, P)),
)
OPPOSITES = {
    AT_MOST: ABOVE,
    BELOW: AT_LEAST,
    AT_LEAST: BELOW,
    ABOVE: AT_MOST,
    EQUAL: DIFFERENT,
    DIFFERENT: EQUAL,
}
DENIALS = {
    sign: lemma(f"denial_of_{sign.name}", other(a, b), given=(NOT(sign(a, b)),))
    for sign, other in OPPOSITES.items()
}
ABSURDITIES = {
    sign: lemma(f"absurd_{sign.name}", Q, given=(sign(a, b), other(a, b)))
    for sign, other in OPPOSITES.items()
}

LEMMAS = (
    *(ABOVE_MEMBER, LEAST, BOUNDED, FINITE_BOUNDED, SAME, AFFINE, FINITE_ATTAINED, OF_EVENTS),
    *(
        *ABOVE_ALL.values(),
        SMOOTH,
        SMOOTH_POWER,
        ATTAINED,
        EXCEEDED,
        REACHED,
        CASES,
        HOLDS,
        FAILS,
        SO,
        OPPOSITE,
    ),
    *(EVENT, COMPLEMENT, BOTH, RANGE, SAME_EVENT, *DENIALS.values(), *ABSURDITIES.values()),
)
