"""Which hypotheses on a class imply which, and what a user may assume of one."""

from symbounds.catalog.entries import H
from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.logic import AT_HAND
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import (
    F2,
    F3,
    B,
    D,
    F,
    G,
    L,
    Lambda,
    a,
    b,
    c,
    f,
    kernel,
    m,
    n,
    r,
    s,
    y,
)
from symbounds.statements.setting import Z
from symbounds.terms.logic import Citation
from symbounds.terms.tree import REAL, Term, Variable

_N, _d = Variable("N", REAL), Variable("d", REAL)


def _implied(conclusion: Term, cause: Term, *more: Term) -> Citation:
    name = f"{conclusion.operator.name}_if_{cause.operator.name}"  # type: ignore[attr-defined]
    return lemma(name, conclusion, given=(cause, *more))


_bounded, _pointwise = h.BOUNDED(F), h.POINTWISE_BOUNDED(F)
_planes = (h.HYPERPLANES(F, n), h.HOMOGENEOUS_HYPERPLANES(F, n))
_canonical = h.CANONICAL_HYPERPLANES(F, r, Lambda)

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
    _implied(_pointwise, _bounded),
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
    RANGE_OF_SIGNS,
    _implied(h.VARIABLE_IN_RANGE(F(f), a, b), h.IN_RANGE(F, a, b)),
)

CEILINGS = (
    lemma(
        "vc_at_most_its_dimension",
        h.VC_AT_MOST(F, _d),
        given=(q.VC_DIMENSION(F) <= _d, h.FINITE_VC(F)),
    ),
)
"""Hypotheses that say "this quantity is at most my parameter", so that a bound on it meets them."""

ASSUMABLE: tuple[tuple[Term, int, tuple[Term, ...]], ...] = (
    (q.RAD(D, H.members, m), 0, ()),
    (q.EMP_RAD(H.members, s), 0, (h.POINTWISE_BOUNDED(H.members),)),
    (q.GROWTH(H.members, m), 1, ()),
    (q.TRACE(H.kernel, s), 0, ()),
    (q.VC_DIMENSION(H.members), 0, (h.FINITE_VC(H.members),)),
)
"""What a user's lemma may bound, its least value, and what any finite bound on it says of the
class. Coq's total `sup` does not say that."""

LEMMAS = (*IMPLICATIONS, *CEILINGS)
