"""From a covering number to the covers of a class, and from an entropy to Dudley's integral."""

from symbounds.catalog.steps.calculus import HAS_DERIVATIVE
from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.vocabulary import cover_terms as c
from symbounds.catalog.vocabulary.cover_terms import N, entropy
from symbounds.catalog.vocabulary.objects import F, Family, I, K, a, b, m, r, u
from symbounds.terms.binders import FORMULA, INTEGRAL
from symbounds.terms.logic import Citation, for_all
from symbounds.terms.real_functions import EXP, SQRT
from symbounds.terms.substitution import abstract
from symbounds.terms.tree import AT_MOST, REAL, Term, Variable

_distance = Family("T", I).distance
COVERING_NUMBER, COVERABLE = c.COVERING_NUMBER(_distance, u / K), c.COVERABLE(_distance, u / K)
_parametrised = (c.LIPSCHITZ_IN(F, _distance, K), K > 0)

DESCRIBED = {"K": "the Lipschitz constant in the parameter"}
FROM_COVERING_NUMBER = (
    lemma(
        "uniformly_covered_by_parameters",
        c.UNIFORMLY_COVERED(F, u, N),
        given=(COVERING_NUMBER <= N, COVERABLE, *_parametrised),
    ),
    lemma(
        "covered_by_parameters",
        c.COVERED_BY_SMALL(F, m, u, r, N),
        given=(COVERING_NUMBER <= N, COVERABLE, *_parametrised, c.NORMS_AT_MOST(F, m, r), u >= 0),
    ),
)

RADIUS, ENDS, VALUE, FORMULA_OF_ENTROPY = u, (a, b), c.J, entropy
INTEGRAL_AT_MOST = c.ENTROPY_INTEGRAL(F, m, a, b, VALUE)
ENTROPY = c.ENTROPY_AT_MOST(F, m, a, b, entropy)
ENTROPY_FROM_COVERING_NUMBER = lemma(
    "entropy_by_parameters",
    ENTROPY,
    given=(
        for_all([u], AT_MOST(COVERING_NUMBER, EXP(entropy(u))), [u > 0]),
        for_all([u], COVERABLE, [u > 0]),
        *(*_parametrised, a >= 0),
    ),
)

PRIMITIVE, SLOPE, LIMIT = Variable("G", FORMULA), Variable("h", FORMULA), Variable("low", REAL)
ROOT = abstract(u, SQRT(entropy(u)))


def _integral_at_most(name: str, value: Term, *given: Term) -> Citation:
    return lemma(name, c.ENTROPY_INTEGRAL(F, m, a, b, value), value >= 0, given=(ENTROPY, *given))


def _primitive_on(*interval: Term) -> tuple[Term, ...]:
    claims = HAS_DERIVATIVE(PRIMITIVE, u, SLOPE(u)), SQRT(entropy(u)) <= SLOPE(u)
    return tuple(for_all([u], claim, interval) for claim in claims)


AS_INTEGRAL = _integral_at_most(
    "entropy_integral_itself", INTEGRAL(ROOT, a, b), c.FINITE_INTEGRAL(a, b, ROOT), a <= b
)
BY_PRIMITIVE = _integral_at_most(
    "entropy_integral_by_primitive",
    PRIMITIVE(b) - PRIMITIVE(a),
    *(*_primitive_on(u >= a, u <= b), a <= b),
)
BY_LIMIT = _integral_at_most(
    "entropy_integral_by_limit",
    PRIMITIVE(b) - LIMIT,
    *_primitive_on(u > a, u <= b),
    *(for_all([u], AT_MOST(LIMIT, PRIMITIVE(u)), [u > a, u <= b]), a < b),
)
"""For a primitive that has no value at the lower end."""

LEMMAS = (ENTROPY_FROM_COVERING_NUMBER, AS_INTEGRAL, BY_PRIMITIVE, BY_LIMIT)
