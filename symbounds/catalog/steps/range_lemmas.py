"""The ranges in which the quantities lie."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors as p
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import (
    D,
    F,
    Lambda,
    M,
    X,
    a,
    algorithm,
    b,
    beta,
    classes,
    f,
    kernel,
    labels,
    m,
    n,
    prior,
    rho,
    s,
    scores,
    shares,
    weights,
    y,
)
from symbounds.statements.limits import QuantityRanges
from symbounds.statements.setting import Z
from symbounds.terms.logic import Citation
from symbounds.terms.real_functions import REAL_POWER
from symbounds.terms.tree import IS_INTEGER, Operand, Term

_variable, _class = h.VARIABLE_IN_RANGE(X, a, b), h.IN_RANGE(F, a, b)
_stable, _drawn = h.STABLE(F, algorithm, M, beta), m >= 1
_errors, _growth = q.TEST_ERRORS(y, X, s), q.GROWTH(F, m)
_double_growth, _classes = p.DOUBLE_GROWTH(F, m), p.UNIT_CLASSES(classes)
_share = p.TAGGED_WEIGHT(classes, shares, p.tagged)


def _within(quantity: Term, lower: Operand, upper: Term | int | None, *given: Term) -> Citation:
    limits = (quantity >= lower, *([] if upper is None else [quantity <= upper]))
    return lemma(f"range_of_{quantity.operator.name}", *limits, given=given)  # type: ignore[attr-defined]


RANGES = QuantityRanges(
    usual=(
        _within(q.MEAN(D, X), a, b, _variable),
        _within(q.SAMPLE_MEAN(X, s), a, b, _variable, _drawn),
        _within(q.TEST_RISK(D, y, X), 0, 1),
        lemma("range_of_test_errors", _errors >= 0, _errors <= m, IS_INTEGER(_errors)),
        _within(q.LEARNED_RISK(D, F, algorithm, s), 0, M, _stable),
        _within(q.LEARNED_EMP_RISK(F, algorithm, s), 0, M, _stable, _drawn),
        _within(q.EXPECTATION(D, F, f), a, b, _class),
        _within(q.AVERAGE(F, f, s), a, b, _class, _drawn),
        _within(q.EXCESS_RISK(D, F, f), 0, b - a, _class),
        lemma(
            "range_of_weight",
            *(q.WEIGHT(weights, f) > 0, q.WEIGHT(weights, f) <= 1),
            given=(h.WEIGHTED(weights),),
        ),
        _within(q.POSTERIOR_RISK(D, F, q.posterior), a, b, _class),
        _within(q.POSTERIOR_EMP_RISK(F, q.posterior, s), a, b, _class, _drawn),
        _within(q.DIVERGENCE(prior, q.posterior), 0, None),
        _within(q.ERROR(D, y, F, f), 0, 1),
        _within(q.EMP_ERROR(y, F, f, s), 0, 1, _drawn),
        _within(q.EXCESS_ERROR(D, y, F, f), 0, 1),
        _within(q.RAMP_LOSS(y, rho, F, f, s), 0, 1, _drawn),
        _within(q.MARGIN_ERROR(y, rho, F, f, s), 0, 1, _drawn),
        _within(q.WEAK_MARGIN_ERROR(y, rho, F, f, s), 0, 1, _drawn),
        _within(q.RAD(D, F, m), 0, None, h.BOUNDED(F)),
        _within(q.EMP_RAD(F, s), 0, None, h.POINTWISE_BOUNDED(F)),
        _within(q.LABELLED_RAD(D, y, F, m), 0, None, h.LABELS(y), h.BOUNDED(F)),
        _within(q.LABELLED_EMP_RAD(y, F, s), 0, None, h.LABELS(y), h.POINTWISE_BOUNDED(F)),
        lemma(
            "range_of_growth",
            *(_growth >= 1, IS_INTEGER(_growth)),
            given=(h.BINARY(F), h.SOME_EXAMPLE(Z)),
        ),
        lemma("growth_is_a_count", _growth >= 0, IS_INTEGER(_growth)),
        _within(q.TRACE(kernel, s), 0, None, h.KERNEL(F, kernel, Lambda)),
        _within(tail_terms.SAMPLE_VARIANCE(X, s), 0, (b - a) ** 2 / 4, _variable, _drawn),
        _within(p.ABSOLUTE_RAD(F, s), 0, None, h.POINTWISE_BOUNDED(F)),
        _within(p.VECTOR_RAD(scores, n, s), 0, None, p.VECTOR_CLASS(scores, n)),
        _within(p.MULTICLASS_ERROR(D, labels, scores, p.k, f), 0, 1),
        _within(p.MULTICLASS_LOSS(labels, scores, p.k, rho, f, s), 0, 1, _drawn),
        lemma(
            "range_of_double_growth",
            *(_double_growth >= 1, IS_INTEGER(_double_growth)),
            given=(h.BINARY(F), h.SOME_EXAMPLE(Z)),
        ),
        _within(p.TAGGED_RISK(D, classes, p.tagged), 0, 1, _classes),
        _within(p.TAGGED_EMP_RISK(classes, p.tagged, s), 0, 1, _classes, _drawn),
        _within(p.TAGGED_RAD(D, classes, p.tagged, m), 0, None, _classes),
        lemma(
            "range_of_tagged_weight", _share > 0, _share <= 1, given=(p.WEIGHTED_CLASSES(shares),)
        ),
    ),
    trivial=(
        lemma("binary_emp_rad_at_most", q.EMP_RAD(F, s) <= 1, given=(h.BINARY(F), _drawn)),
        lemma("binary_rad_at_most", q.RAD(D, F, m) <= 1, given=(h.BINARY(F), _drawn)),
        lemma("growth_at_most_all", _growth <= REAL_POWER(2, m)),
    ),
)
