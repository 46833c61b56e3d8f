"""Objects that a rule makes from others: which hypotheses they inherit, and their quantities."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import (
    IID_LAW,
    INDEPENDENT_LAW,
    D,
    F,
    X,
    a,
    b,
    c,
    centre,
    centres,
    differences,
    f,
    function,
    laws,
    m,
    prior,
    rho,
    s,
    sigma,
    steps,
    terms,
    variance,
    widths,
    x,
    y,
)
from symbounds.statements.concepts import Construction
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.real_functions import SQRT
from symbounds.terms.tree import REAL, Term, Variable

d, low, high, _N = (Variable(name, REAL) for name in ("d", "low", "high", "N"))


def _made(name: str, like: Variable, coq: str, *parameters: Variable) -> Construction:
    return Construction(name, parameters, like.sort, coq)


AFFINE = _made("mapped", X, "affine «c» «d» «X»", c, d, X)
AFFINE_MEMBERS = _made("mapped_members", F, "affine_members «c» «d» «F»", c, d, F)
FLIPPED = _made("flipped", y, "fun z => - «y» z", y)
OPPOSITE = _made("opposite", X, "fun z => - «X» z", X)
OPPOSITE_CENTRE = _made("opposite_centre", centre, "- «centre»", centre)
OPPOSITE_CENTRES = _made("opposite_centres", centres, "fun k => - «mus» k", centres)
MEAN_AS_CENTRE = _made("mean_as_centre", centre, "«D» «X»", D, X)
OPPOSITE_TERMS = _made("opposite_terms", terms, "fun k z => - «Xs» k z", terms)
OPPOSITE_FUNCTION = _made("opposite_function", function, "fun t => - «g» t", function)
OPPOSITE_DIFFERENCES = _made(
    "opposite_differences", differences, "fun k t z => - «Ds» k t z", differences
)
SAME_LAWS = _made("same_laws", laws, "fun _ : nat => «D»", D)
SAME_TERMS = _made("same_terms", terms, "fun _ : nat => «X»", X)
SAME_WIDTHS = _made("same_widths", widths, "fun _ : nat => «c»", c)
TOTAL = _made("total", function, "@indexed_total _ «Xs» «m»", terms, m)
LARGEST_GAP = _made("largest_gap", function, "largest_deviation «D» «F» «m»", D, F, m)
ERRORS = _made("errors", F, "error_class «y» «F»", y, F)
RAMP_LOSSES = _made("ramp_losses", F, "ramp_class «y» «rho» «F»", y, rho, F)


def _name(term: Term) -> str:
    """For example `rad_of_errors`."""
    made = (part for part in term.parts if isinstance(getattr(part, "operator", 0), Construction))
    return "_of_".join(each.operator.name for each in (term, *list(made)[:1]))  # type: ignore[attr-defined]


def _inherits(hypothesis: Term, *given: Term) -> Citation:
    return lemma(_name(hypothesis), hypothesis, given=given)


def _equals(quantity: Term, value: Term, *given: Term, suffix: str = "") -> Citation:
    return lemma(_name(quantity) + suffix, EQUAL(quantity, value), given=given)


_X, _F = AFFINE(c, d, X), AFFINE_MEMBERS(c, d, F)
_ends = (low <= c * a + d, c * a + d <= high, low <= c * b + d, c * b + d <= high)
_range, _bounded, _pointwise = h.VARIABLE_IN_RANGE(X, a, b), h.BOUNDED(F), h.POINTWISE_BOUNDED(F)
_labels, _binary, _drawn = h.LABELS(y), h.BINARY(F), m >= 1
_on_unit_square = (_bounded, h.IN_RANGE(_F, 0, 1), _drawn)
_errors, _ramps, _gap = ERRORS(y, F), RAMP_LOSSES(y, rho, F), LARGEST_GAP(D, F, m)
_Q = q.posterior
_opposite = OPPOSITE(X), OPPOSITE_CENTRE(centre)
_opposites = OPPOSITE_TERMS(terms), OPPOSITE_CENTRES(centres)

INHERITED = (
    _inherits(h.VARIABLE_IN_RANGE(_X, low, high), _range, *_ends),
    _inherits(h.IN_RANGE(_F, low, high), h.IN_RANGE(F, a, b), *_ends),
    _inherits(h.BOUNDED(_F), _bounded),
    _inherits(h.POINTWISE_BOUNDED(_F), _pointwise),
    _inherits(h.MEASURABLE(D, _F, m), h.MEASURABLE(D, F, m), _bounded),
    _inherits(h.FINITE(_F, _N), h.FINITE(F, _N)),
    *(
        _inherits(regular(D, _F, prior, m), regular(D, F, prior, m), *_on_unit_square)
        for regular in (h.JOINTLY_MEASURABLE, h.CONTINUOUS_PROBABILITY)
    ),
    _inherits(h.CONSISTENT(_F, f, s), h.CONSISTENT(F, f, s), EQUAL(d, 0), _drawn),
    _inherits(h.LOSS_MINIMISERS(_F, f, s), h.LOSS_MINIMISERS(F, f, s), c >= 0, _drawn),
    _inherits(h.LABELS(FLIPPED(y)), _labels),
    _inherits(
        h.MEASURABLE_LOSSES(D, FLIPPED(y), F, m), h.MEASURABLE_LOSSES(D, y, F, m), _labels, _binary
    ),
    _inherits(
        h.TERMS_IN_RANGES(OPPOSITE_TERMS(terms), widths, m), h.TERMS_IN_RANGES(terms, widths, m)
    ),
    _inherits(
        h.BOUNDED_DIFFERENCES(OPPOSITE_FUNCTION(function), widths),
        h.BOUNDED_DIFFERENCES(function, widths),
    ),
    _inherits(
        h.MARTINGALE(steps, OPPOSITE_DIFFERENCES(differences), widths, m),
        h.MARTINGALE(steps, differences, widths, m),
    ),
    _inherits(
        tail_terms.PREDICTABLE_WIDTHS(steps, OPPOSITE_DIFFERENCES(differences), widths, m),
        tail_terms.PREDICTABLE_WIDTHS(steps, differences, widths, m),
    ),
    *(
        _inherits(light(D, *_opposite, *numbers), light(D, X, centre, *numbers))
        for light, *numbers in (
            (tail_terms.MEAN_AND_VARIANCE, variance),
            (tail_terms.SUBGAUSSIAN, sigma),
            (tail_terms.SUBEXPONENTIAL, sigma, b),
        )
    ),
    _inherits(
        tail_terms.SUBGAUSSIAN_TERMS(laws, *_opposites, widths, m),
        tail_terms.SUBGAUSSIAN_TERMS(laws, terms, centres, widths, m),
    ),
    _inherits(
        tail_terms.SUBGAUSSIAN_DIFFERENCES(steps, OPPOSITE_DIFFERENCES(differences), sigma, m),
        tail_terms.SUBGAUSSIAN_DIFFERENCES(steps, differences, sigma, m),
    ),
    _inherits(tail_terms.SUBGAUSSIAN(D, X, MEAN_AS_CENTRE(D, X), c), _range, EQUAL(c, (b - a) / 2)),
    _inherits(h.TERMS_IN_RANGES(SAME_TERMS(X), SAME_WIDTHS(c), m), _range, EQUAL(c, b - a)),
    _inherits(h.BOUNDED_DIFFERENCES(TOTAL(terms, m), widths), h.TERMS_IN_RANGES(terms, widths, m)),
    _inherits(
        h.BOUNDED_DIFFERENCES(_gap, SAME_WIDTHS(c)), h.IN_RANGE(F, a, b), EQUAL(c, (b - a) / m)
    ),
    _inherits(h.IN_RANGE(_errors, 0, 1), _binary),
    _inherits(h.MEASURABLE(D, _errors, m), h.MEASURABLE_LOSSES(D, y, F, m), _labels, _binary),
    _inherits(h.IN_RANGE(_ramps, 0, 1), _pointwise),
    _inherits(h.MEASURABLE(D, _ramps, m), h.MEASURABLE_LOSSES(D, y, F, m), rho > 0),
    lemma("bounded_of_errors", h.BOUNDED(_errors), given=(_binary,)),
    lemma("bounded_of_ramp_losses", h.BOUNDED(_ramps), given=(_pointwise,)),
    lemma(
        "few_sign_patterns",
        h.FEW_VECTORS(F, m, _N, c),
        given=(_binary, EQUAL(_N, q.GROWTH(F, m)), EQUAL(c, SQRT(m))),
    ),
)

READINGS = (
    _equals(q.MEAN(D, _X), c * q.MEAN(D, X) + d, _range),
    _equals(q.SAMPLE_MEAN(_X, s), c * q.SAMPLE_MEAN(X, s) + d, _drawn),
    _equals(q.EXPECTATION(D, _F, f), c * q.EXPECTATION(D, F, f) + d, _bounded),
    _equals(q.AVERAGE(_F, f, s), c * q.AVERAGE(F, f, s) + d, _drawn),
    _equals(q.EXCESS_RISK(D, _F, f), c * q.EXCESS_RISK(D, F, f), _bounded, c >= 0),
    _equals(q.EXPECTED_GAP(D, _F, m), c * q.EXPECTED_GAP(D, F, m), _bounded, c >= 0, _drawn),
    _equals(q.POSTERIOR_RISK(D, _F, _Q), c * q.POSTERIOR_RISK(D, F, _Q) + d, _bounded),
    _equals(
        q.POSTERIOR_EMP_RISK(_F, _Q, s), c * q.POSTERIOR_EMP_RISK(F, _Q, s) + d, _bounded, _drawn
    ),
    _equals(q.RAD(D, _F, m), c * q.RAD(D, F, m), _bounded, c >= 0),
    _equals(q.RAD(D, _F, m), -c * q.RAD(D, F, m), _bounded, c <= 0, suffix="_reflected"),
    _equals(q.EMP_RAD(_F, s), c * q.EMP_RAD(F, s), _pointwise, c >= 0),
    _equals(q.EMP_RAD(_F, s), -c * q.EMP_RAD(F, s), _pointwise, c <= 0, suffix="_reflected"),
    _equals(q.ERROR(D, FLIPPED(y), F, f), 1 - q.ERROR(D, y, F, f), _labels, _binary),
    _equals(
        q.EMP_ERROR(FLIPPED(y), F, f, s), 1 - q.EMP_ERROR(y, F, f, s), _labels, _binary, _drawn
    ),
    _equals(q.SUM(OPPOSITE_TERMS(terms), s), -q.SUM(terms, s)),
    _equals(
        q.EXPECTED_SUM(laws, OPPOSITE_TERMS(terms), m),
        -q.EXPECTED_SUM(laws, terms, m),
        h.TERMS_IN_RANGES(terms, widths, m),
    ),
    _equals(q.VALUE(OPPOSITE_FUNCTION(function), s), -q.VALUE(function, s)),
    _equals(
        q.EXPECTED_VALUE(laws, OPPOSITE_FUNCTION(function)),
        -q.EXPECTED_VALUE(laws, function),
        h.BOUNDED_DIFFERENCES(function, widths),
    ),
    _equals(
        q.MARTINGALE_SUM(OPPOSITE_DIFFERENCES(differences), s), -q.MARTINGALE_SUM(differences, s)
    ),
    _equals(tail_terms.SAMPLE_VARIANCE(_X, s), c**2 * tail_terms.SAMPLE_VARIANCE(X, s), _drawn),
    _equals(q.SAMPLE_MEAN(OPPOSITE(X), s), -q.SAMPLE_MEAN(X, s)),
    _equals(tail_terms.OBSERVATION(OPPOSITE(X), x), -tail_terms.OBSERVATION(X, x)),
    _equals(tail_terms.STATED_MEAN(*_opposite), -tail_terms.STATED_MEAN(X, centre)),
    _equals(tail_terms.STATED_MEAN(X, MEAN_AS_CENTRE(D, X)), q.MEAN(D, X)),
    _equals(tail_terms.STATED_SUM(*_opposites, m), -tail_terms.STATED_SUM(terms, centres, m)),
    _equals(
        tail_terms.PARTIAL_SUM(OPPOSITE_DIFFERENCES(differences), tail_terms.k, s),
        -tail_terms.PARTIAL_SUM(differences, tail_terms.k, s),
    ),
    _equals(INDEPENDENT_LAW(SAME_LAWS(D), m), IID_LAW(D, m)),
    _equals(q.SQUARED_WIDTHS(SAME_WIDTHS(c), m), m * c**2),
    _equals(q.SUM(SAME_TERMS(X), s), m * q.SAMPLE_MEAN(X, s), _drawn),
    _equals(q.EXPECTED_SUM(SAME_LAWS(D), SAME_TERMS(X), m), m * q.MEAN(D, X), _range, _drawn),
    _equals(q.VALUE(TOTAL(terms, m), s), q.SUM(terms, s)),
    _equals(q.EXPECTED_VALUE(laws, TOTAL(terms, m)), q.EXPECTED_SUM(laws, terms, m)),
    _equals(q.EXPECTED_VALUE(SAME_LAWS(D), _gap), q.EXPECTED_GAP(D, F, m)),
    _equals(q.EXPECTATION(D, _errors, f), q.ERROR(D, y, F, f)),
    _equals(q.AVERAGE(_errors, f, s), q.EMP_ERROR(y, F, f, s)),
    _equals(q.RAD(D, _errors, m), q.RAD(D, F, m) / 2, _labels, _binary, _drawn),
    _equals(q.EMP_RAD(_errors, s), q.EMP_RAD(F, s) / 2, _labels, _binary, _drawn),
    _equals(q.AVERAGE(_ramps, f, s), q.RAMP_LOSS(y, rho, F, f, s)),
    lemma(
        "gap_of_one_member",
        q.EXPECTATION(D, F, f) - q.AVERAGE(F, f, s) <= q.VALUE(_gap, s),
        given=(_bounded,),
    ),
    lemma("error_below_ramp", q.ERROR(D, y, F, f) <= q.EXPECTATION(D, _ramps, f), given=(rho > 0,)),
    lemma(
        "rad_of_ramp_losses",
        q.RAD(D, _ramps, m) <= q.LABELLED_RAD(D, y, F, m) / rho,
        given=(_labels, _bounded, _drawn, rho > 0),
    ),
    lemma(
        "emp_rad_of_ramp_losses",
        q.EMP_RAD(_ramps, s) <= q.LABELLED_EMP_RAD(y, F, s) / rho,
        given=(_labels, _pointwise, _drawn, rho > 0),
    ),
)
"""Each has a quantity of a constructed object on one side, and plain quantities on the other."""

WITHOUT_LABELS = (
    _equals(q.LABELLED_RAD(D, y, F, m), q.RAD(D, F, m), _labels, _pointwise, suffix="_is_rad"),
    _equals(
        q.LABELLED_EMP_RAD(y, F, s), q.EMP_RAD(F, s), _labels, _pointwise, suffix="_is_emp_rad"
    ),
)

LEMMAS = (*INHERITED, *READINGS, *WITHOUT_LABELS)
