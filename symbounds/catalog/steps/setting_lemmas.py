"""How one setting is an instance of another: a special case, a reflection, another range."""

from collections.abc import Mapping
from dataclasses import dataclass

from symbounds.catalog import complexity, concentration, generalization, light_tails, margins, vc
from symbounds.catalog.entries import Entry, G, H, X
from symbounds.catalog.steps import constructions as made
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import objects as o
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import D, F, Family, N, a, b, f, laws, m, r, rho, s, y
from symbounds.terms.real_functions import SQRT
from symbounds.terms.tree import AS_REAL, WHOLE, Number, Term, Variable


@dataclass(frozen=True)
class Case:
    """The setting of `special` is that of `general`, with these `values` for its variables.

    The `conditions` come with it, and both sides are then divided by `scale`.
    """

    rule: str
    reason: str
    general: Entry
    special: Entry
    values: Mapping[Variable, Term]
    conditions: tuple[Term, ...] = ()
    scale: Term | None = None


_f = Family("f")
_unit_range = {a: Number(0), b: Number(1)}

_sum_to_mean = Case(
    "sum_to_mean",
    "for identically distributed terms, dividing by their number",
    concentration.hoeffding_sum,
    concentration.hoeffding,
    {
        laws: made.SAME_LAWS(D),
        X.terms: made.SAME_TERMS(X.variable),
        X.widths: made.SAME_WIDTHS(b - a),
    },
    (m >= 1, a < b),
    scale=AS_REAL(m),
)
_to_sum = Case(
    "to_sum",
    "for a sum of independent terms",
    concentration.mcdiarmid,
    concentration.hoeffding_sum,
    {_f.function: made.TOTAL(X.terms, m), _f.widths: X.widths},
)
_to_largest_gap = Case(
    "to_largest_gap",
    "for the largest gap in the class",
    concentration.mcdiarmid,
    generalization.rademacher,
    {
        laws: made.SAME_LAWS(D),
        _f.function: made.LARGEST_GAP(D, G.members, m),
        _f.widths: made.SAME_WIDTHS((b - a) / m),
    },
    (m >= 1, a < b),
)
_to_zero_one = Case(
    "to_zero_one",
    "for the 0-1 loss, which has half the complexity",
    generalization.rademacher,
    generalization.binary,
    {G.members: made.ERRORS(y, H.members), **_unit_range},
)
_to_ramp = Case(
    "to_ramp",
    "for the ramp loss, with the contraction lemma",
    generalization.rademacher,
    margins.margin,
    {G.members: made.RAMP_LOSSES(y, rho, H.members), **_unit_range},
    (rho > 0,),
)
_to_binary = Case(
    "to_binary",
    "for the sign patterns of the class",
    complexity.massart,
    vc.massart_growth,
    {r: SQRT(m), N: WHOLE(vc.growth)},
)
_to_bounded = Case(
    "to_bounded",
    "for a bounded variable, by Hoeffding's lemma",
    light_tails.subgaussian_mean,
    concentration.hoeffding,
    {X.centre: made.MEAN_AS_CENTRE(D, X.variable), o.sigma: (b - a) / 2},
    (a < b,),
)
CASES = {
    case.rule: case
    for case in (
        _sum_to_mean,
        _to_sum,
        _to_largest_gap,
        _to_zero_one,
        _to_ramp,
        _to_binary,
        _to_bounded,
    )
}

SLOPE, OFFSET = o.c, made.d
RANGED = (
    (h.VARIABLE_IN_RANGE(o.X, a, b), made.AFFINE(SLOPE, OFFSET, o.X)),
    (h.IN_RANGE(F, a, b), made.AFFINE_MEMBERS(SLOPE, OFFSET, F)),
)
"""Each hypothesis that gives an object a range, with the object's image under a linear map."""

_terms, _differences = made.OPPOSITE_TERMS(o.terms), made.OPPOSITE_DIFFERENCES(o.differences)
REFLECTIONS = (
    (q.EMP_ERROR(y, F, f, s), {y: made.FLIPPED(y)}),
    (
        tail_terms.STATED_MEAN(o.X, o.centre),
        {o.X: made.OPPOSITE(o.X), o.centre: made.OPPOSITE_CENTRE(o.centre)},
    ),
    (
        tail_terms.STATED_SUM(o.terms, o.centres, m),
        {o.terms: _terms, o.centres: made.OPPOSITE_CENTRES(o.centres)},
    ),
    (q.SUM(o.terms, s), {o.terms: _terms}),
    (q.VALUE(o.function, s), {o.function: made.OPPOSITE_FUNCTION(o.function)}),
    (q.MARTINGALE_SUM(o.differences, s), {o.differences: _differences}),
    (tail_terms.PARTIAL_SUM(o.differences, tail_terms.k, s), {o.differences: _differences}),
)
"""For each quantity that has no range to be reflected in: what to put for its objects."""

STATED_MEANS = (tail_terms.STATED_MEAN, tail_terms.STATED_SUM)
"""The true quantities that a hypothesis declares to be the mean of an estimate."""

NEAR_EMPIRICAL = generalization.expected_rademacher
"""The theorem that bounds an expected complexity by the empirical one."""
