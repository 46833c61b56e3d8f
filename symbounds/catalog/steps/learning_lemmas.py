"""Means over samples, and the excess risk of a minimiser."""

from dataclasses import dataclass

from symbounds.catalog.entries import confidence
from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.logic_lemmas import T, v
from symbounds.catalog.steps.order_lemmas import x, x2, z
from symbounds.catalog.steps.probability_lemmas import P
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import IID_LAW, D, F, a, b, c, delta, f, function, m, s, y
from symbounds.statements.setting import WITH_CONFIDENCE
from symbounds.terms.logic import EQUAL, Citation, for_all
from symbounds.terms.real_functions import ABS
from symbounds.terms.substitution import abstract, function_sort
from symbounds.terms.tree import PROPOSITION, REAL, Operator, Term, Variable

_g, _g2 = (Variable(name, function_sort(T, REAL)) for name in ("g", "g2"))

HAS_MEAN = Operator("has_mean", (P, _g, x), PROPOSITION, "has_mean «P» «g» «x»")
"""The function is bounded, and this is its mean."""


def _mean(value: Term, mean: Term) -> Term:
    return HAS_MEAN(P, abstract(v, value), mean)


_one, _other = _mean(_g(v), x), _mean(_g2(v), x2)
_rad, _emp_rad = q.RAD(D, F, m), q.EMP_RAD(F, s)

MEANS_OF_QUANTITIES = (
    lemma(
        "has_mean_emp_rad",
        HAS_MEAN(IID_LAW(D, m), abstract(s, _emp_rad), _rad),
        given=(h.BOUNDED(F),),
    ),
)
MEANS = (
    lemma("has_mean_constant", _mean(c, c)),
    lemma("has_mean_sum", _mean(_g(v) + _g2(v), x + x2), given=(_one, _other)),
    lemma("has_mean_difference", _mean(_g(v) - _g2(v), x - x2), given=(_one, _other)),
    lemma("has_mean_multiple", _mean(c * _g(v), c * x), given=(_one,)),
    lemma("has_mean_factor", _mean(_g(v) * c, x * c), given=(_one,)),
    lemma("has_mean_quotient", _mean(_g(v) / c, x / c), given=(_one,)),
    *MEANS_OF_QUANTITIES,
)
_averaged = HAS_MEAN(IID_LAW(D, m), abstract(s, function(s)), x)
IN_EXPECTATION = (
    lemma(
        "rad_at_most_mean",
        _rad <= x,
        given=(for_all([s], _emp_rad <= function(s)), _averaged, h.POINTWISE_BOUNDED(F)),
    ),
    lemma(
        "rad_is_mean", EQUAL(_rad, x), given=(for_all([s], EQUAL(_emp_rad, function(s))), _averaged)
    ),
)


@dataclass(frozen=True)
class ExcessRisk:
    """The ways from a bound on `gap`, for every member, to the excess risk of a `minimiser`.

    `direct` needs one side of the gap and the likely event that `best` gives; `twice` needs both.
    """

    gap: Term
    minimiser: Term
    best: Citation
    direct: Citation
    twice: Citation
    member: Variable = f


def _routes(
    excess: Term, gap: Term, minimiser: Term, least: tuple[str, str], *given: Term
) -> ExcessRisk:
    name = excess.operator.name  # type: ignore[attr-defined]
    objects = (*gap.parts[0].operator.parameters[:-1], s, z)  # type: ignore[attr-defined]
    coq = f"inf (fun k => {least[0]}) <= inf (fun k => {least[1]}) + «z»"
    is_near = Operator(f"best_is_near_{name}", objects, PROPOSITION, coq)
    deviation = (b - a) * confidence(1) if given[1:] else confidence(1)
    near = abstract(s, is_near(*objects[:-1], deviation))
    return ExcessRisk(
        gap,
        minimiser,
        best=lemma(
            f"best_for_{name}",
            WITH_CONFIDENCE(IID_LAW(D, m), delta, near),
            given=(*given, m >= 1, delta > 0, delta <= 1),
        ),
        direct=lemma(
            f"{name}_directly",
            excess <= x + z,
            given=(for_all([f], gap <= x), is_near(*objects), minimiser),
        ),
        twice=lemma(
            f"{name}_twice", excess <= 2 * x, given=(for_all([f], ABS(gap) <= x), minimiser)
        ),
    )


EXCESS_RISKS = (
    _routes(
        q.EXCESS_RISK(D, F, f),
        q.EXPECTATION(D, F, f) - q.AVERAGE(F, f, s),
        h.LOSS_MINIMISERS(F, f, s),
        ("mean («F» k) «s»", "«D» («F» k)"),
        *(h.IN_RANGE(F, a, b), a < b),
    ),
    _routes(
        q.EXCESS_ERROR(D, y, F, f),
        q.ERROR(D, y, F, f) - q.EMP_ERROR(y, F, f, s),
        h.MINIMISERS(y, F, f, s),
        ("emp_risk «y» («F» k) «s»", "risk «D» «y» («F» k)"),
        h.POINTWISE_BOUNDED(F),
    ),
)
EXCESS_TITLE = "Excess risk of empirical risk minimisation"

LEMMAS = (
    *MEANS,
    *IN_EXPECTATION,
    *(each for route in EXCESS_RISKS for each in (route.best, route.direct, route.twice)),
)
