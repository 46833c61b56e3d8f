"""What each hypothesis, quantity and selection of the vocabulary means for a world's family."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeVar

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import cover_terms, predictors, tail_terms
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import TAGGED
from symbounds.experiments import oracles
from symbounds.experiments.worlds.world import (
    HALF,
    ONE,
    ZERO,
    Conditions,
    ModelFamily,
    TwoValued,
    at_most,
    equal,
    least,
    magnitude,
    most,
    oracle,
)
from symbounds.intervals import build, power
from symbounds.statements.concepts import Hypothesis, Lemma, Quantity, Selection, Use

Loss = Callable[[Expr], Expr]
Fact = TypeVar("Fact")


class UnmetError(Exception):
    """This world cannot meet a hypothesis, or does not know a quantity."""


def known(value: Fact | None) -> Fact:
    if value is None:
        raise UnmetError
    return value


# Losses, as functions of a margin


def _is_positive(u: Expr) -> Expr:
    return least(1, build(sympy.ceiling, most(u, 0)))


def error(u: Expr) -> Expr:
    return 1 - _is_positive(u)


def _ramp(rho: Expr, u: Expr) -> Expr:
    return least(1, most(0, 1 - u / rho))


def _itself(u: Expr) -> Expr:
    return u


def _true(member: TwoValued, loss: Loss = _itself) -> Expr:
    off = loss(member.off)
    return off + member.share * (loss(member.on) - off)


def _empirical(member: TwoValued, loss: Loss = _itself) -> Expr:
    off = loss(member.off)
    return off + member.frequency * (loss(member.on) - off)


# Quantities of a member


def _extremes(family: ModelFamily) -> tuple[TwoValued, ...]:
    return known(family.members if family.has_extremes else None)


def _excess(loss: Loss, family: ModelFamily, member: TwoValued) -> Expr:
    return _true(member, loss) - least(*(_true(other, loss) for other in _extremes(family)))


def _size(family: ModelFamily) -> Expr:
    return ONE * len(family.vectors) if family.vectors else _of_sets("size", family)


# The prior and the weights are uniform, and a posterior is one member.
_OF_MEMBER: dict[Quantity, Callable[..., Expr]] = {
    q.EXPECTATION: lambda family, member: _true(member),
    q.AVERAGE: lambda family, member: _empirical(member),
    q.EXCESS_RISK: partial(_excess, _itself),
    q.POSTERIOR_RISK: lambda family, member: _true(member),
    q.POSTERIOR_EMP_RISK: lambda family, member: _empirical(member),
    q.WEIGHT: lambda family, member: 1 / _size(family),
    q.DIVERGENCE: lambda family, member: build(sympy.log, _size(family)),
    q.ERROR: lambda family, member: _true(member, error),
    q.EMP_ERROR: lambda family, member: _empirical(member, error),
    q.EXCESS_ERROR: partial(_excess, error),
    q.RAMP_LOSS: lambda _, member, rho: _empirical(member, partial(_ramp, rho)),
    q.MARGIN_ERROR: lambda _, member, rho: _empirical(member, lambda u: _is_positive(rho - u)),
    q.WEAK_MARGIN_ERROR: lambda _, member, rho: _empirical(member, lambda u: error(u - rho)),
    predictors.MULTICLASS_ERROR: lambda _, member, k: _true(member, error),
    predictors.MULTICLASS_LOSS: lambda _, member, k, rho: _empirical(member, partial(_ramp, rho)),
    predictors.TAGGED_RISK: lambda family, member: _true(member),
    predictors.TAGGED_EMP_RISK: lambda family, member: _empirical(member),
}


# Quantities of a family


def _of_sets(fact: str, family: ModelFamily) -> Expr:
    return known(getattr(family.sets, fact, None))


def _ends(family: ModelFamily) -> tuple[Expr, Expr]:
    return known(family.ends)


def _growth(family: ModelFamily, points: Expr) -> Expr:
    return known(known(family.sets).growth)(points)


def complexity(family: ModelFamily, m: Expr) -> Expr:
    if family.vectors:
        signs = list(product((-1, 1), repeat=len(family.vectors[0])))
        sums = [[sympy.Add(*map(sympy.Mul, s, v)) for v in family.vectors] for s in signs]
        return sympy.Add(*(most(*row) for row in sums)) / (len(signs) * m)
    if family.sets is None:
        return known(family.complexity)
    off, on = _ends(family)
    return magnitude(on - off) * _of_sets("complexity", family)


def _expected_gap(family: ModelFamily, m: Expr) -> Expr:
    off, on = _ends(family)
    under, over = (_of_sets(fact, family) for fact in ("undershoot", "overshoot"))
    return most((on - off) * under, (off - on) * over)


def _only_member(family: ModelFamily) -> TwoValued:
    if _size(family) != 1:
        raise UnmetError
    return family.members[0]


def _generating(family: ModelFamily, m: Expr, t: Expr) -> Expr:
    member = _only_member(family)
    return _true(member, lambda u: build(sympy.exp, t * (u - _true(member))))


def _gap_generating(family: ModelFamily, m: Expr, t: Expr) -> Expr:
    """The draws are independent, so each contributes one factor."""
    return power(_generating(family, m, -t / m), m)


def _sum_generating(family: ModelFamily, m: Expr, t: Expr) -> Expr:
    return power(_true(_only_member(family), lambda u: build(sympy.exp, t * u)), m)


def _kl_moment(family: ModelFamily, m: Expr) -> Expr:
    member = _only_member(family)
    if {member.off, member.on} != {ZERO, ONE}:
        raise UnmetError
    is_random = _is_positive(member.share * (1 - member.share))
    return 1 + is_random * (oracle(oracles.coin_kl_moment, m, limit=10**4) - 1)


def _sample_variance(family: ModelFamily, m: Expr) -> Expr:
    member = _only_member(family)
    return (member.on - member.off) ** 2 * member.frequency * most(0, 1 - member.frequency)


def _misjudged_share(family: ModelFamily) -> Expr:
    member = _only_member(family)
    return _is_positive(magnitude(member.on - member.off)) * magnitude(
        member.frequency - member.share
    )


_OF_FAMILY: dict[Quantity, Callable[..., Expr]] = {
    **dict.fromkeys([q.RAD, q.EMP_RAD, q.LABELLED_RAD, q.LABELLED_EMP_RAD], complexity),
    q.EXPECTED_GAP: _expected_gap,
    q.GROWTH: _growth,
    predictors.DOUBLE_GROWTH: lambda family, m: _growth(family, 2 * m),
    # A sequence of classes repeats this one, with the weights 1/2, 1/4, ...
    predictors.TAGGED_RAD: complexity,
    predictors.TAGGED_WEIGHT: lambda family, m: HALF,
    q.VC_DIMENSION: lambda family, m: _of_sets("vc_dimension", family),
    q.MEAN: lambda family, m: _true(_only_member(family)),
    q.SAMPLE_MEAN: lambda family, m: _empirical(_only_member(family)),
    tail_terms.STATED_MEAN: lambda family, m: _true(_only_member(family)),
    tail_terms.OBSERVATION: lambda family, m: _empirical(_only_member(family)),
    tail_terms.MOMENT_GENERATING: _generating,
    tail_terms.GAP_MOMENT_GENERATING: _gap_generating,
    tail_terms.SUM_MOMENT_GENERATING: _sum_generating,
    tail_terms.KL_MOMENT: _kl_moment,
    tail_terms.SAMPLE_VARIANCE: _sample_variance,
    tail_terms.KOLMOGOROV_DISTANCE: lambda family, m: _misjudged_share(family),
    tail_terms.L1_DISTANCE: lambda family, m, N: 2 * _misjudged_share(family),
    q.TEST_RISK: lambda family, m: _true(_only_member(family), error),
    q.TEST_ERRORS: lambda family, m: sympy.expand_mul(m * _empirical(_only_member(family), error)),
}


def measure(use: Use[Quantity], family: ModelFamily, member: TwoValued | None, m: Expr) -> Expr:
    """The value of a quantity, as a formula in the world's knobs and statistic."""
    if use.concept in family.measures:
        value = family.measures[use.concept]
        return value if isinstance(value, Expr) else value(*use.arguments)
    if use.concept in _OF_FAMILY:
        return _OF_FAMILY[use.concept](family, m, *use.arguments)
    if use.concept in _OF_MEMBER and member is not None:
        return _OF_MEMBER[use.concept](family, member, *use.arguments)
    raise UnmetError


# Hypotheses


def _in_range(family: ModelFamily, m: Expr, a: Expr, b: Expr) -> Conditions:
    return [side for end in _ends(family) for side in (at_most(a, end), at_most(end, b))]


def _binary(family: ModelFamily, m: Expr) -> Conditions:
    known(family.sets)
    off, on = _ends(family)
    return equal(on**2, 1), equal(off, -on)


def _few_vectors(family: ModelFamily, m: Expr, N: Expr, r: Expr) -> Conditions:
    norms = (at_most(m * end**2, r**2) for end in _ends(family))
    return at_most(_growth(family, m), N), at_most(0, r), *norms


def _two_outcomes(family: ModelFamily, m: Expr, N: Expr) -> Conditions:
    _only_member(family)
    return [at_most(2, N)]


# Covers. One ball about the middle of the two ends is enough, or else one for each vector.


def _radius(family: ModelFamily) -> Expr:
    off, on = _ends(family)
    return magnitude(on - off) / 2


def _vectors(family: ModelFamily, m: Expr) -> Expr:
    """A bound on the number of vectors that the class has on any sample."""
    return _growth(family, m) if family.sets and family.sets.size is None else _size(family)


def _covered_by_small(family: ModelFamily, m: Expr, u: Expr, r: Expr, N: Expr) -> Conditions:
    return at_most(_vectors(family, m), N), at_most(0, u), *_in_range(family, m, -r, r)


def entropy_integral(family: ModelFamily, m: Expr, low: Expr, high: Expr) -> Expr:
    length = most(0, least(high, _radius(family)) - low)
    return length * sympy.sqrt(build(sympy.log, _vectors(family, m)))


def entropy_constant(family: ModelFamily, m: Expr) -> Expr:
    """The least A for which these covers have log N(u) <= A^2/u^2."""
    return _radius(family) * sympy.sqrt(build(sympy.log, _vectors(family, m)))


def _if_known(fact: Callable[[ModelFamily], object]) -> Callable[[ModelFamily, Expr], Conditions]:
    def conditions(family: ModelFamily, m: Expr) -> Conditions:
        fact(family)
        return ()

    return conditions


_MEETS: dict[Hypothesis, Callable[..., Conditions]] = {
    h.IN_RANGE: _in_range,
    h.VARIABLE_IN_RANGE: _in_range,
    h.BOUNDED: _if_known(_ends),
    h.POINTWISE_BOUNDED: _if_known(_ends),
    h.WEIGHTED: _if_known(_size),
    h.PRIOR: _if_known(_size),
    h.BINARY: _binary,
    h.FINITE_VC: _if_known(lambda family: _of_sets("vc_dimension", family)),
    h.FEW_VECTORS: _few_vectors,
    h.FINITE: lambda family, m, N: [at_most(_size(family), N)],
    h.VC_AT_MOST: lambda family, m, d: [at_most(_of_sets("vc_dimension", family), d)],
    tail_terms.OUTCOMES: _two_outcomes,
    predictors.UNIT_CLASSES: lambda family, m: _in_range(family, m, 0, 1),
    cover_terms.UNIFORMLY_COVERED: lambda family, m, u, N: [
        at_most(_size(family), N),
        at_most(0, u),
    ],
    cover_terms.COVERED_BY_SMALL: _covered_by_small,
    cover_terms.WITHIN_RADIUS: lambda family, m, r: [at_most(_radius(family), r)],
    cover_terms.ENTROPY_INTEGRAL: lambda family, m, a, b, J: [
        at_most(0, a),
        at_most(entropy_integral(family, m, a, b), J),
    ],
    cover_terms.INVERSE_SQUARE_ENTROPY: lambda family, m, A: [
        at_most(entropy_constant(family, m), A)
    ],
}

# Every world draws independently, gives one label, and has nothing that is not measurable.
ALWAYS_MET = frozenset(
    {h.IID, h.INDEPENDENT, h.LABELS, h.MEASURABLE, h.MEASURABLE_LOSSES, h.MEASURABLE_VARIABLE}
    | {h.MEASURABLE_ALGORITHM, h.JOINTLY_MEASURABLE, h.CONTINUOUS_PROBABILITY}
    | {tail_terms.REGULAR_DISTRIBUTION, predictors.MANY_LABELS, predictors.MEASURABLE_MARGINS}
    | {
        predictors.MEASURABLE_OVERFITTING,
        predictors.MEASURABLE_CLASSES,
        predictors.MEASURABLE_COORDINATES,
        predictors.WEIGHTED_CLASSES,
    }
)


def of_one_member(use: Use[Hypothesis]) -> Use[Hypothesis]:
    """A hypothesis about each member of a class, as the same hypothesis about one variable."""
    name = use.concept.name.removeprefix("each_")
    return (
        use if name == use.concept.name else replace(use, concept=replace(use.concept, name=name))
    )


def conditions_for(use: Use[Hypothesis], family: ModelFamily, m: Expr) -> Conditions:
    """The conditions on the knobs and parameters under which the family meets a hypothesis."""
    concept = use.concept
    if isinstance(concept, Lemma):
        if concept.quantity.numbers:
            raise UnmetError
        quantity = Use(concept.quantity, use.families)
        return [at_most(measure(quantity, family, None, m), use.arguments[0])]
    if concept in family.meets:
        return family.meets[concept](*use.arguments)
    if concept in _MEETS:
        return _MEETS[concept](family, m, *use.arguments)
    raise UnmetError


def selection(
    use: Use[Selection],
    family: ModelFamily,
    member: TwoValued | None,
    measured: Iterable[Use[Quantity]],
) -> Conditions:
    """When a member is one of those that a statement about these quantities speaks of."""
    if use.concept in (h.ALL, h.POSTERIORS, TAGGED):
        return ()
    counts_errors = any(each.concept in (q.ERROR, q.EMP_ERROR, q.EXCESS_ERROR) for each in measured)
    empirical = partial(_empirical, loss=error if counts_errors else _itself)
    member = known(member)
    if use.concept == predictors.FITTING:
        return [equal(_empirical(member, error), 0)]
    if use.concept == h.CONSISTENT:
        return [equal(empirical(member), 0)]
    if use.concept in (h.MINIMISERS, h.LOSS_MINIMISERS):
        return [at_most(empirical(member), empirical(other)) for other in _extremes(family)]
    raise UnmetError
