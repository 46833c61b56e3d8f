"""Tail bounds for one random variable."""

from symbounds.catalog.entries import (
    CONCENTRATION,
    LEVEL,
    UNIT_RANGE,
    Entry,
    X,
    entry,
    foundations,
    with_confidence,
)
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import (
    INDEPENDENT_LAW,
    PROCESS_LAW,
    D,
    Family,
    a,
    b,
    delta,
    epsilon,
    laws,
    m,
    s,
    variance,
)
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import ABS, EXP, LOG, SQRT
from symbounds.terms.tree import Term

_f, _D = Family("f"), Family("D")

hoeffding = Entry(
    name="hoeffding",
    title="Hoeffding's inequality",
    source=foundations("Theorem D.2; here for the mean of identically distributed terms"),
    form=Form.TAIL,
    left=q.SAMPLE_MEAN(X.variable, s) - q.MEAN(D, X.variable),
    threshold=epsilon,
    bound=EXP(-2 * m * epsilon**2 / (b - a) ** 2),
    conditions=(m >= 1, epsilon >= 0, a < b),
    hypotheses=(h.VARIABLE_IN_RANGE(X.variable, a, b),),
    defaults=UNIT_RANGE,
)
hoeffding_two_sided = entry(
    hoeffding,
    "hoeffding_two_sided",
    "Hoeffding's inequality, two-sided",
    f"{hoeffding.source}, with the two tails added",
    left=ABS(hoeffding.left),
    bound=2 * hoeffding.bound,
)
hoeffding_sum = entry(
    hoeffding,
    "hoeffding_sum",
    "Hoeffding's inequality for a sum",
    foundations("Theorem D.2"),
    law=INDEPENDENT_LAW(laws, m),
    left=q.SUM(X.terms, s) - q.EXPECTED_SUM(laws, X.terms, m),
    bound=EXP(-2 * epsilon**2 / q.SQUARED_WIDTHS(X.widths, m)),
    conditions=(epsilon >= 0, q.SQUARED_WIDTHS(X.widths, m) > 0),
    hypotheses=(h.TERMS_IN_RANGES(X.terms, X.widths, m),),
    defaults={},
)
mcdiarmid = entry(
    hoeffding_sum,
    "mcdiarmid",
    "McDiarmid's inequality",
    foundations("Theorem D.8"),
    left=q.VALUE(_f.function, s) - q.EXPECTED_VALUE(laws, _f.function),
    bound=EXP(-2 * epsilon**2 / q.SQUARED_WIDTHS(_f.widths, m)),
    conditions=(epsilon >= 0, q.SQUARED_WIDTHS(_f.widths, m) > 0),
    hypotheses=(h.BOUNDED_DIFFERENCES(_f.function, _f.widths),),
)
mcdiarmid_two_sided = entry(
    mcdiarmid,
    "mcdiarmid_two_sided",
    "McDiarmid's inequality, two-sided",
    f"{mcdiarmid.source}; here with the two tails added",
    left=ABS(mcdiarmid.left),
    bound=2 * mcdiarmid.bound,
)
bounded_differences_variance = Entry(
    name="bounded_differences_variance",
    title="The variance of a function with bounded differences",
    source="Boucheron, Lugosi and Massart (2013), Concentration Inequalities, Chapter 3; from the"
    " Efron-Stein inequality",
    form=Form.SURE,
    left=q.VALUE_VARIANCE(laws, _f.function),
    bound=q.SQUARED_WIDTHS(_f.widths, m) / 4,
    conditions=(q.SQUARED_WIDTHS(_f.widths, m) > 0,),
    hypotheses=mcdiarmid.hypotheses,
)
azuma = entry(
    hoeffding_sum,
    "azuma",
    "The Azuma-Hoeffding inequality",
    "Azuma (1967), Weighted sums of certain dependent random variables",
    law=PROCESS_LAW(_D.steps, m),
    left=q.MARTINGALE_SUM(_D.differences, s),
    bound=EXP(-(epsilon**2) / (2 * q.SQUARED_WIDTHS(_D.widths, m))),
    conditions=(epsilon >= 0, q.SQUARED_WIDTHS(_D.widths, m) > 0),
    hypotheses=(h.MARTINGALE(_D.steps, _D.differences, _D.widths, m),),
)

_ratio = b * epsilon / variance
bennett = entry(
    hoeffding,
    "bennett",
    "Bennett's inequality, for bounded variables",
    "Bennett (1962), Probability inequalities for the sum of independent random variables; here"
    " for the mean of identically distributed terms",
    bound=EXP(-m * variance / b**2 * ((1 + _ratio) * LOG(1 + _ratio) - _ratio)),
    conditions=(m >= 1, epsilon >= 0, variance > 0, b > 0),
    hypotheses=(
        h.BOUNDED_ABOVE_MEAN(D, X.variable, b),
        h.VARIANCE_AT_MOST(D, X.variable, variance),
    ),
    defaults={},
)
bernstein = entry(
    bennett,
    "bernstein",
    "Bernstein's inequality, for bounded variables",
    f"{CONCENTRATION}; here for the mean of identically distributed terms",
    bound=EXP(-m * epsilon**2 / (2 * variance + 2 * b * epsilon / 3)),
)
_on_both_sides = (h.NEAR_MEAN(D, X.variable, b), h.VARIANCE_AT_MOST(D, X.variable, variance))
_shortfall = q.MEAN(D, X.variable) - q.SAMPLE_MEAN(X.variable, s)
bernstein_lower = entry(
    bernstein,
    "bernstein_lower",
    "Bernstein's inequality, lower tail",
    bernstein.source,
    left=_shortfall,
    hypotheses=_on_both_sides,
)
bernstein_two_sided = entry(
    bernstein,
    "bernstein_two_sided",
    "Bernstein's inequality, two-sided",
    f"{bernstein.source}, with the two tails added",
    left=ABS(bernstein.left),
    bound=2 * bernstein.bound,
    hypotheses=_on_both_sides,
)


def _root_and_linear_term(ways: int) -> Term:
    level = LOG(ways / delta)
    return SQRT(2 * variance * level / m) + b * level / (3 * m)


bernstein_deviation = with_confidence(
    "bernstein_deviation",
    "Bernstein's inequality, solved for the deviation",
    bernstein.source,
    left=bernstein.left,
    bound=_root_and_linear_term(1),
    conditions=(*LEVEL, variance > 0, b > 0),
    hypotheses=bernstein.hypotheses,
)
bernstein_deviation_lower = entry(
    bernstein_deviation,
    "bernstein_deviation_lower",
    "Bernstein's inequality, solved for the deviation below the mean",
    bernstein.source,
    left=_shortfall,
    hypotheses=_on_both_sides,
)
bernstein_deviation_two_sided = entry(
    bernstein_deviation_lower,
    "bernstein_deviation_two_sided",
    "Bernstein's inequality, solved for the deviation on both sides",
    bernstein_two_sided.source,
    left=bernstein_two_sided.left,
    bound=_root_and_linear_term(2),
)

SUBJECT = "Concentration for bounded variables"
ENTRIES = (
    hoeffding,
    hoeffding_two_sided,
    hoeffding_sum,
    mcdiarmid,
    mcdiarmid_two_sided,
    bounded_differences_variance,
    azuma,
    bennett,
    bernstein,
    bernstein_lower,
    bernstein_two_sided,
    bernstein_deviation,
    bernstein_deviation_lower,
    bernstein_deviation_two_sided,
)
