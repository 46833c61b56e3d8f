"""Union bounds.

A law need not be countably additive, so none of them is infinite. Where a rule ranges over
infinitely many members or margins, those with a small enough share of delta hold on every sample,
because their bound is then trivial, and finitely many remain.
"""

from symbounds.catalog.entries import H, X, confidence
from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.logic_lemmas import T, v
from symbounds.catalog.steps.probability_lemmas import likely
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import objects as o
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import D, F, a, b, delta, f, m, n, rho, s, weights
from symbounds.statements.concepts import Law
from symbounds.statements.setting import AMONG_FIRST, BEGINS_WITH, SAMPLE, UP_TO, WITH_CONFIDENCE, Z
from symbounds.terms.logic import EQUAL, Citation, for_all
from symbounds.terms.real_functions import EXP, LOG, PI, REAL_POWER
from symbounds.terms.substitution import abstract, function_sort
from symbounds.terms.tree import AS_REAL, NATURAL, PROPOSITION, REAL, Operator, Term, Variable

j = Variable("j", NATURAL)
count, share, small, top, point, x = (
    Variable(name, REAL) for name in ("count", "share", "small", "top", "point", "x")
)


def _event(name: str, *sorts: Term) -> Variable:
    return Variable(name, function_sort(*sorts, T, PROPOSITION))


# Statements numbered 1, 2, ...

NUMBERED = _event("E", NATURAL)
SHARE_OF = Variable("w", function_sort(REAL, REAL))
SHARES = Operator("shares", (SHARE_OF, count), PROPOSITION, "shares «w» «count»")
"""The shares of the numbers from 1 to `count` add up to at most 1."""

_finitely, _first = (j >= 1, UP_TO(j, count)), (j >= 1, AMONG_FIRST(j, n))
OVER_COPIES = lemma(
    "union_of_so_many",
    likely(count * delta, for_all([j], NUMBERED(j, v), _finitely)),
    given=(for_all([j], likely(delta, NUMBERED(j, v)), _finitely), delta >= 0, count >= 1),
)
OVER_ALL_NUMBERS = lemma(
    "union_with_shares",
    likely(delta, for_all([j], NUMBERED(j, v), _first)),
    given=(
        for_all([j], likely(SHARE_OF(AS_REAL(j)) * delta, NUMBERED(j, v)), _first),
        SHARES(SHARE_OF, n),
        delta >= 0,
    ),
)
SERIES = tuple(
    lemma(f"shares_{name}", SHARES(abstract(x, series), count))
    for name, series in {
        "consecutive": 1 / (x * (x + 1)),
        "halving": REAL_POWER(2, -x),
        "square": 1 / (2 * x**2),
        "basel": 6 / (PI() ** 2 * x**2),
    }.items()
)
INDEX_RANGES = (
    lemma("up_to_unfolded", j <= count, given=(UP_TO(j, count),)),
    lemma("up_to_folded", UP_TO(j, count), given=(j <= count,)),
    lemma("among_first_itself", AMONG_FIRST(j, j)),
)


def _beginning(law: Law) -> Citation:
    source = law.parameters[0]
    event, whole = Variable("E", function_sort(s.sort, PROPOSITION)), Variable("S1", SAMPLE(Z, n))
    on_beginning = abstract(whole, for_all([s], event(s), [BEGINS_WITH(whole, s)]))
    return lemma(
        f"beginning_of_{law.name}",
        WITH_CONFIDENCE(law(source, n), delta, on_beginning),
        given=(WITH_CONFIDENCE(law(source, m), delta, event), AMONG_FIRST(m, n)),
    )


BEGINNINGS = tuple(map(_beginning, (o.IID_LAW, o.INDEPENDENT_LAW, o.PROCESS_LAW)))
"""What is likely of a sample is likely of the first draws of a longer one."""

# The members of a class

ONE_VARIABLE, MEMBERS = X.variable, H
"""The object that a union over a class replaces, and the class whose members take its place."""
CLASS_RANGE = h.VARIABLE_IN_RANGE(X.variable, a, b), h.IN_RANGE(H.members, a, b)
FINITE_CLASS = h.FINITE(H.members, o.N)
WEIGHTED_CLASS, WEIGHT = h.WEIGHTED(H.weights), q.WEIGHT(H.weights, H.member)

OF_FUNCTION, _of_member = _event("E", o.ON_EXAMPLES), _event("E", o.I)
OVER_MEMBERS = lemma(
    "union_over_finite_class",
    likely(count * delta, for_all([f], OF_FUNCTION(F(f), v))),
    given=(
        for_all([f], likely(delta, OF_FUNCTION(F(f), v))),
        *(h.FINITE(F, count), delta >= 0, count >= 1),
    ),
)
_weight = q.WEIGHT(weights, f)
OVER_WEIGHTS = lemma(
    "union_over_weighted_class",
    likely(delta, for_all([f], _of_member(f, v))),
    given=(
        for_all([f], likely(_weight * delta, _of_member(f, v))),
        for_all([f, v], _of_member(f, v), [_weight * delta < small]),
        *(h.WEIGHTED(weights), delta > 0, small > 0),
    ),
)
AS_MEMBER = (
    lemma("mean_of_member", EQUAL(q.MEAN(D, F(f)), q.EXPECTATION(D, F, f))),
    lemma("sample_mean_of_member", EQUAL(q.SAMPLE_MEAN(F(f), s), q.AVERAGE(F, f, s))),
)

# All values of a parameter up to a top, by the grid top/2, top/4, ...

_on_grid, _everywhere = _event("E", REAL, REAL), _event("E2", REAL)
_position = LOG(2 * top / rho) / LOG(2)
GRID_SHARE = delta / (2 * _position**2)
"""The k-th point of the grid gets delta/(2 k^2), and k is at most this position."""
ON_GRID = (point > 0, share > 0, share < 1)
NEAR_GRID = (
    rho > 0,
    rho <= top,
    rho / 2 <= point,
    point <= rho,
    GRID_SHARE > 0,
    share >= GRID_SHARE,
)
OVER_GRID = lemma(
    "union_over_margins",
    likely(delta, for_all([rho], _everywhere(rho, v), NEAR_GRID[:2])),
    given=(
        for_all([point, share], likely(share, _on_grid(point, share, v)), ON_GRID),
        for_all([point, share, v], _on_grid(point, share, v), (*ON_GRID, share < small)),
        for_all(
            [rho, point, share, v],
            _everywhere(rho, v),
            (*NEAR_GRID, *ON_GRID, _on_grid(point, share, v)),
        ),
        *(delta > 0, delta < 1, small > 0),
    ),
)

# A share so small that the deviation is beyond the range

TRIVIAL_SHARE = EXP(-(2 * m))
REST, WIDTH, MOVING, _bound = (Variable(name, REAL) for name in ("rest", "width", "moving", "y"))
TRIVIALLY = lemma(
    "trivial_at_small_share",
    x <= _bound,
    given=(
        *(delta < TRIVIAL_SHARE, EQUAL(_bound, REST + MOVING), x <= REST + WIDTH),
        *(WIDTH * confidence(1) <= MOVING, WIDTH >= 0, delta > 0, m >= 1),
    ),
)

LEMMAS = (
    *(OVER_COPIES, OVER_ALL_NUMBERS, *SERIES, *INDEX_RANGES, *BEGINNINGS),
    *(OVER_MEMBERS, OVER_WEIGHTS, *AS_MEMBER, OVER_GRID, TRIVIALLY),
)
