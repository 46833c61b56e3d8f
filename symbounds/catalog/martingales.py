"""Bounds that hold at all times of a martingale at once, and what follows for the last time."""

from symbounds.catalog.concentration import azuma
from symbounds.catalog.entries import entry, with_confidence
from symbounds.catalog.light_tails import SIGMA
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import (
    PROCESS_LAW,
    C,
    Family,
    b,
    delta,
    epsilon,
    m,
    mu,
    s,
    sigma,
)
from symbounds.catalog.vocabulary.tail_terms import k
from symbounds.terms.real_functions import EXP, LOG
from symbounds.terms.tree import REAL, Variable

_D, _M, V = Family("D"), Family("M"), Variable("V", REAL)
_partial_sum, _ratio = tail_terms.PARTIAL_SUM(_D.differences, k, s), b * epsilon / V
_TIME = {"k": "the time"}

ville = entry(
    azuma,
    "ville",
    "Ville's inequality",
    "Ville (1939), Etude critique de la notion de collectif; here up to any finite time",
    law=PROCESS_LAW(_M.steps, m),
    left=tail_terms.RUNNING_MAXIMUM(_M.path, s),
    bound=mu / epsilon,
    conditions=(mu >= 0, epsilon > 0),
    hypotheses=(tail_terms.SUPERMARTINGALE(_M.steps, _M.path, mu, m),),
    described={"mu": "the value at the start", "epsilon": "the threshold"},
)
azuma_maximal = entry(
    azuma,
    "azuma_maximal",
    "The maximal Azuma-Hoeffding inequality",
    "McDiarmid (1998), Concentration; the c_i are lengths of intervals, twice those of `azuma`",
    left=tail_terms.LARGEST_PARTIAL_SUM(_D.differences, s),
    bound=EXP(-2 * epsilon**2 / q.SQUARED_WIDTHS(_D.widths, m)),
    hypotheses=(tail_terms.PREDICTABLE_WIDTHS(_D.steps, _D.differences, _D.widths, m),),
)
azuma_intervals = entry(
    azuma_maximal,
    "azuma_intervals",
    "The Azuma-Hoeffding inequality for steps in intervals",
    azuma_maximal.source,
    left=azuma.left,
)
subgaussian_anytime = with_confidence(
    "subgaussian_anytime",
    "A line that a sub-Gaussian martingale does not cross",
    "Howard, Ramdas, McAuliffe and Sekhon (2020), Time-uniform Chernoff bounds via nonnegative"
    " supermartingales; here up to any finite time",
    law=azuma.law,
    left=_partial_sum,
    bound=C * sigma**2 * k / 2 + LOG(1 / delta) / C,
    conditions=(sigma > 0, C > 0, delta > 0, delta < 1),
    hypotheses=(tail_terms.SUBGAUSSIAN_DIFFERENCES(_D.steps, _D.differences, sigma, m),),
    ranging=(k,),
    described={**SIGMA, **_TIME, "C": "the trade-off between the slope and the intercept"},
)
freedman = entry(
    azuma,
    "freedman",
    "Freedman's inequality",
    "Freedman (1975), On tail probabilities for martingales; here up to any finite time",
    left=_partial_sum,
    bound=EXP(-(V / b**2) * ((1 + _ratio) * LOG(1 + _ratio) - _ratio)),
    conditions=(
        *(epsilon >= 0, V > 0, b > 0),
        tail_terms.VARIANCE_SUM(_D.steps, _D.differences, k, s) <= V,
    ),
    hypotheses=(tail_terms.DIFFERENCES_AT_MOST(_D.steps, _D.differences, b, m),),
    ranging=(k,),
    described={
        **_TIME,
        "V": "a limit on the sum of the conditional variances",
        "b": "the largest difference",
    },
)

SUBJECT = "Martingales at all times"
ENTRIES = (ville, azuma_maximal, azuma_intervals, subgaussian_anytime, freedman)
