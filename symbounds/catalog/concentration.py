"""Tail bounds for one random variable."""

from sympy import Abs, exp, log

from symbounds.catalog.parts import UNIT_RANGE, entry, foundations, risks
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import a, b, emp_risk, epsilon, m, risk, sum_c2, variance

hoeffding = Statement(
    name="hoeffding",
    title="Hoeffding's inequality",
    source=foundations("Theorem D.2; here for the mean of identically distributed terms"),
    form=Form.TAIL,
    left=emp_risk - risk,
    threshold=epsilon,
    bound=exp(-2 * m * epsilon**2 / (b - a) ** 2),
    meanings=risks(q.MEAN, q.SAMPLE_MEAN, "X", a, b),
    conditions=(m >= 1, epsilon >= 0, a < b),
    hypotheses=(h.IID.of(), h.VARIABLE_IN_RANGE.of("X")),
    defaults=UNIT_RANGE,
)
hoeffding_two_sided = entry(
    hoeffding,
    "hoeffding_two_sided",
    "Hoeffding's inequality, two-sided",
    f"{hoeffding.source}, with the two tails added",
    left=Abs(hoeffding.left),
    bound=2 * hoeffding.bound,
)
hoeffding_sum = entry(
    hoeffding,
    "hoeffding_sum",
    "Hoeffding's inequality for a sum",
    foundations("Theorem D.2"),
    bound=exp(-2 * epsilon**2 / sum_c2),
    meanings=risks(q.EXPECTED_SUM, q.SUM, "X", None, None) | {sum_c2: q.SQUARED_WIDTHS.of("X")},
    conditions=(epsilon >= 0, sum_c2 > 0),
    hypotheses=(h.INDEPENDENT.of(), h.TERMS_IN_RANGES.of("X")),
    defaults={},
)
mcdiarmid = entry(
    hoeffding_sum,
    "mcdiarmid",
    "McDiarmid's inequality",
    foundations("Theorem D.8"),
    meanings=risks(q.EXPECTED_VALUE, q.VALUE, "f", None, None) | {sum_c2: q.SQUARED_WIDTHS.of("f")},
    hypotheses=(h.INDEPENDENT.of(), h.BOUNDED_DIFFERENCES.of("f")),
)
mcdiarmid_two_sided = entry(
    mcdiarmid,
    "mcdiarmid_two_sided",
    "McDiarmid's inequality, two-sided",
    f"{mcdiarmid.source}; here with the two tails added",
    left=Abs(mcdiarmid.left),
    bound=2 * mcdiarmid.bound,
)
azuma = entry(
    hoeffding_sum,
    "azuma",
    "The Azuma-Hoeffding inequality",
    "Azuma (1967), Weighted sums of certain dependent random variables",
    left=emp_risk,
    bound=exp(-(epsilon**2) / (2 * sum_c2)),
    meanings={emp_risk: q.MARTINGALE_SUM.of("D"), sum_c2: q.SQUARED_WIDTHS.of("D")},
    hypotheses=(h.MARTINGALE.of("D"),),
)

_ratio = b * epsilon / variance
bennett = entry(
    hoeffding,
    "bennett",
    "Bennett's inequality, for bounded variables",
    "Bennett (1962), Probability inequalities for the sum of independent random variables; here"
    " for the mean of identically distributed terms",
    bound=exp(-m * variance / b**2 * ((1 + _ratio) * log(1 + _ratio) - _ratio)),
    meanings=risks(q.MEAN, q.SAMPLE_MEAN, "X", None, None),
    conditions=(m >= 1, epsilon >= 0, variance > 0, b > 0),
    hypotheses=(h.IID.of(), h.BOUNDED_ABOVE_MEAN.of("X"), h.VARIANCE_AT_MOST.of("X")),
    defaults={},
)
bernstein = entry(
    bennett,
    "bernstein",
    "Bernstein's inequality, for bounded variables",
    "Boucheron, Lugosi and Massart (2013), Concentration Inequalities, Chapter 2; here for the"
    " mean of identically distributed terms",
    bound=exp(-m * epsilon**2 / (2 * variance + 2 * b * epsilon / 3)),
)
bernstein_two_sided = entry(
    bernstein,
    "bernstein_two_sided",
    "Bernstein's inequality, two-sided",
    f"{bernstein.source}, with the two tails added",
    left=Abs(bernstein.left),
    bound=2 * bernstein.bound,
    hypotheses=(h.IID.of(), h.NEAR_MEAN.of("X"), h.VARIANCE_AT_MOST.of("X")),
)

ENTRIES = (
    hoeffding,
    hoeffding_two_sided,
    hoeffding_sum,
    mcdiarmid,
    mcdiarmid_two_sided,
    azuma,
    bennett,
    bernstein,
    bernstein_two_sided,
)
