"""Which hypotheses on a class imply which, and what a user may assume of one."""

from symbounds.catalog.entries import H
from symbounds.catalog.steps.cover_lemmas import FROM_COVERING_NUMBER
from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.logic_lemmas import AT_HAND
from symbounds.catalog.vocabulary import cover_terms, predictors
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import (
    F2,
    F3,
    B,
    D,
    F,
    G,
    K,
    L,
    Lambda,
    M,
    X,
    a,
    algorithm,
    b,
    beta,
    c,
    distance,
    f,
    kernel,
    m,
    n,
    r,
    s,
    scores,
    u,
    y,
)
from symbounds.statements.setting import Z
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.tree import REAL, WHOLE, Term, Variable

_N, _d = Variable("N", REAL), Variable("d", REAL)


def _implied(conclusion: Term, cause: Term, *more: Term) -> Citation:
    name = f"{conclusion.operator.name}_if_{cause.operator.name}"  # type: ignore[attr-defined]
    return lemma(name, conclusion, given=(cause, *more))


_bounded, _pointwise = h.BOUNDED(F), h.POINTWISE_BOUNDED(F)
_planes = (h.HYPERPLANES(F, n), h.HOMOGENEOUS_HYPERPLANES(F, n))
_canonical = h.CANONICAL_HYPERPLANES(F, r, Lambda)
_low, _high = Variable("low", REAL), Variable("high", REAL)
_networks = (
    predictors.TWO_LAYER(F, r, Lambda),
    predictors.L1_NETWORK(F, r, Lambda, predictors.depth, n),
    predictors.FROBENIUS_NETWORK(F, r, Lambda, predictors.depth),
)

RANGE_OF_SIGNS = _implied(h.IN_RANGE(F, -1, 1), h.BINARY(F))
IMPLICATIONS = (
    lemma("example_from_law", h.SOME_EXAMPLE(Z), given=(AT_HAND(D),)),
    lemma("example_from_sample", h.SOME_EXAMPLE(Z), given=(AT_HAND(s), m >= 1)),
    _implied(_bounded, h.IN_RANGE(F, a, b)),
    _implied(_bounded, h.BINARY(F)),
    _implied(_bounded, h.LINEAR(F, r, Lambda)),
    _implied(_bounded, h.AFFINE(F, r, Lambda, B)),
    _implied(_bounded, h.L1_LINEAR(F, r, Lambda, n), r >= 0),
    _implied(_bounded, h.ZERO_ONE_LOSSES(F, G, y), h.BINARY(G)),
    _implied(_bounded, h.CONVEX_HULL(F, F2), h.BOUNDED(F2)),
    _implied(_bounded, _networks[0], r >= 0),
    *(_implied(_bounded, deep, r >= 0, predictors.depth >= 1) for deep in _networks[1:]),
    _implied(_bounded, cover_terms.COVERED_BY_SMALL(F, m, u, r, _N), m >= 1),
    _implied(_pointwise, _bounded),
    _implied(_pointwise, cover_terms.WITHIN_RADIUS(F, m, r), m >= 1),
    _implied(_pointwise, cover_terms.LIPSCHITZ_CLASS(F, K, Lambda, n), K >= 0),
    _implied(_pointwise, predictors.CENTRED_IMAGE(F, G, K), h.POINTWISE_BOUNDED(G), K >= 0),
    _implied(
        _pointwise,
        predictors.VECTOR_IMAGE(F, scores, n, K),
        predictors.VECTOR_CLASS(scores, n),
        K >= 0,
    ),
    _implied(
        cover_terms.COVERABLE(distance, u), cover_terms.BALL_SUBSET(distance, n, r), r >= 0, u > 0
    ),
    _implied(
        cover_terms.COVERABLE(distance, u), cover_terms.PACKINGS_AT_MOST(distance, u, _N), u > 0
    ),
    _implied(_pointwise, h.KERNEL(F, kernel, Lambda)),
    _implied(_pointwise, h.FEW_VECTORS(F, m, _N, r), m >= 1),
    _implied(_pointwise, h.SCALED(F, G, c), h.POINTWISE_BOUNDED(G)),
    _implied(_pointwise, h.SHIFTED(F, G), h.POINTWISE_BOUNDED(G)),
    _implied(_pointwise, h.LIPSCHITZ_IMAGE(F, G, L), h.POINTWISE_BOUNDED(G), L >= 0),
    _implied(_pointwise, h.CONVEX_HULL(F, F2), h.POINTWISE_BOUNDED(F2)),
    _implied(_pointwise, h.SUMS(F, F2, F3), h.POINTWISE_BOUNDED(F2), h.POINTWISE_BOUNDED(F3)),
    *(_implied(h.BINARY(F), cause) for cause in (*_planes, _canonical)),
    *(_implied(h.FINITE_VC(F), cause, n >= 1) for cause in _planes),
    _implied(h.FINITE_VC(F), _canonical, r >= 0, Lambda >= 0),
    _implied(h.FINITE_VC(F), h.FINITE(F, _N), h.BINARY(F)),
    RANGE_OF_SIGNS,
    _implied(h.VARIABLE_IN_RANGE(F(f), a, b), h.IN_RANGE(F, a, b)),
)

CEILINGS = (
    lemma(
        "vc_at_most_its_dimension",
        h.VC_AT_MOST(F, _d),
        given=(q.VC_DIMENSION(F) <= _d, h.FINITE_VC(F)),
    ),
    lemma(
        "stable_at_its_constant",
        h.STABLE(F, algorithm, M, beta),
        given=(predictors.STABILITY(F, algorithm) <= beta, h.IN_RANGE(F, 0, M)),
    ),
    *FROM_COVERING_NUMBER,
)
"""Hypotheses that a bound on a quantity meets, if it is put for their last parameter."""

SPECIAL_QUANTITIES = (
    lemma(
        "double_growth_is_growth",
        EQUAL(predictors.DOUBLE_GROWTH(F, m), q.GROWTH(F, WHOLE(2 * m))),
    ),
)
"""Quantities that are a general one at other arguments, so that its bounds apply to them."""

COMPATIBLE = (
    (h.IN_RANGE(F, a, b), h.IN_RANGE(F, _low, _high), (a <= _high,)),
    (h.VARIABLE_IN_RANGE(X, a, b), h.VARIABLE_IN_RANGE(X, _low, _high), (a <= _high,)),
    (h.IN_RANGE(F, a, b), h.BINARY(F), (a <= -1, b >= 1)),
    (h.IN_RANGE(F, a, b), h.ZERO_ONE_LOSSES(F, G, y), (a <= 0, b >= 1)),
    *(
        (h.IN_RANGE(F, a, b), scored, (a <= -r * Lambda, b >= r * Lambda))
        for scored in (h.LINEAR(F, r, Lambda), h.L1_LINEAR(F, r, Lambda, n), *_networks)
    ),
    (h.IN_RANGE(F, a, b), h.AFFINE(F, r, Lambda, B), (a <= -r * Lambda - B, b >= r * Lambda + B)),
    (h.BINARY(F), h.FEW_VECTORS(F, m, _N, r), (r**2 >= m,)),
    (h.BINARY(F), cover_terms.COVERED_BY_SMALL(F, m, u, r, _N), (u + r >= 1,)),
)
"""Two hypotheses on one class can hold together only under these conditions. Without them a chain
could rest on a contradiction, and give a number that bounds nothing."""

ASSUMABLE: tuple[tuple[Term, int, tuple[Term, ...]], ...] = (
    (q.RAD(D, H.members, m), 0, ()),
    (q.EMP_RAD(H.members, s), 0, (h.POINTWISE_BOUNDED(H.members),)),
    (q.GROWTH(H.members, m), 1, ()),
    (q.TRACE(H.kernel, s), 0, ()),
    (q.VC_DIMENSION(H.members), 0, (h.FINITE_VC(H.members),)),
)
"""What a user's lemma may bound, its least value, and what any finite bound on it says of the
class. Coq's total `sup` does not say that."""

LEMMAS = (*IMPLICATIONS, *CEILINGS, *SPECIAL_QUANTITIES)
