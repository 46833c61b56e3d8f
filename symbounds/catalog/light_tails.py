"""Sub-Gaussian, sub-exponential and chi-square variables."""

from symbounds.catalog.concentration import hoeffding_sum
from symbounds.catalog.elementary import chernoff_method, deviation, markov, two_moments
from symbounds.catalog.entries import CONCENTRATION, LEVEL, Entry, X, entry, with_confidence
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import (
    IID_LAW,
    D,
    Family,
    N,
    b,
    delta,
    epsilon,
    laws,
    m,
    n,
    s,
    sigma,
    variance,
    x,
)
from symbounds.catalog.vocabulary.tail_terms import t
from symbounds.statements.setting import SAMPLE, Z
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import EXP, LOG, MIN, SQRT
from symbounds.terms.tree import Variable

_W, _rows = Family("W"), Variable("s", SAMPLE(Z, n))
_STATISTICS = "Wainwright (2019), High-Dimensional Statistics, Chapter 2"
_OF_THE_MEAN = "here for the mean of identically distributed terms"
SIGMA = {"sigma": "the sub-Gaussian parameter, whose square may exceed the variance"}
_SCALE = {"b": "the scale of the exponential part of the tail"}

subgaussian_mean = entry(
    chernoff_method,
    "subgaussian_mean",
    "The sub-Gaussian tail bound",
    f"{_STATISTICS}; {_OF_THE_MEAN}",
    bound=EXP(-m * epsilon**2 / (2 * sigma**2)),
    conditions=(m >= 1, sigma > 0, epsilon >= 0),
    hypotheses=(tail_terms.SUBGAUSSIAN(D, X.variable, X.centre, sigma),),
    described=SIGMA,
)
subgaussian_sum = entry(
    hoeffding_sum,
    "subgaussian_sum",
    "The sub-Gaussian tail bound for a sum",
    _STATISTICS,
    left=q.SUM(X.terms, s) - tail_terms.STATED_SUM(X.terms, X.centres, m),
    bound=EXP(-(epsilon**2) / (2 * q.SQUARED_WIDTHS(X.widths, m))),
    hypotheses=(tail_terms.SUBGAUSSIAN_TERMS(laws, X.terms, X.centres, X.widths, m),),
    described={"c": "the sub-Gaussian parameters: a list, or one number together with m"},
)
subgaussian_sum_moment = Entry(
    name="subgaussian_sum_moment",
    title="The moment generating function of a sub-Gaussian sum",
    source=_STATISTICS,
    form=Form.SURE,
    left=tail_terms.CENTRED_SUM_MOMENT_GENERATING(laws, X.terms, X.centres, m, t),
    bound=EXP(t**2 * q.SQUARED_WIDTHS(X.widths, m) / 2),
    conditions=(q.SQUARED_WIDTHS(X.widths, m) > 0,),
    hypotheses=subgaussian_sum.hypotheses,
    described={**subgaussian_sum.described, "t": chernoff_method.described["t"]},
)
subgaussian_maximum = Entry(
    name="subgaussian_maximum",
    title="The expected maximum of sub-Gaussian variables",
    source=CONCENTRATION,
    form=Form.SURE,
    left=tail_terms.EXPECTED_MAXIMUM(D, X.members),
    bound=sigma * SQRT(2 * LOG(N)),
    conditions=(sigma > 0, N >= 1),
    hypotheses=(tail_terms.SUBGAUSSIAN_VARIABLES(D, X.members, N, sigma),),
    described={**SIGMA, "N": "the number of variables"},
)
subgaussian_maximum_tail = entry(
    markov,
    "subgaussian_maximum_tail",
    "The tail of a maximum of sub-Gaussian variables",
    f"From {_STATISTICS}, with the union bound",
    left=tail_terms.MAXIMUM(X.members, x),
    bound=N * EXP(-(epsilon**2) / (2 * sigma**2)),
    conditions=(*subgaussian_maximum.conditions, epsilon >= 0),
    hypotheses=subgaussian_maximum.hypotheses,
    described=subgaussian_maximum.described,
)
subexponential_mean = entry(
    subgaussian_mean,
    "subexponential_mean",
    "The sub-exponential tail bound",
    subgaussian_mean.source,
    bound=EXP(-m * MIN(epsilon**2 / (2 * sigma**2), epsilon / (2 * b))),
    conditions=(m >= 1, sigma > 0, b > 0, epsilon >= 0),
    hypotheses=(tail_terms.SUBEXPONENTIAL(D, X.variable, X.centre, sigma, b),),
    described={"sigma": "the scale of the Gaussian part of the tail", **_SCALE},
)
subgamma_mean = with_confidence(
    "subgamma_mean",
    "The sub-gamma deviation bound",
    f"{CONCENTRATION}; {_OF_THE_MEAN}",
    left=deviation,
    bound=SQRT(2 * variance * LOG(1 / delta) / m) + b * LOG(1 / delta) / m,
    conditions=(*LEVEL, variance > 0, b > 0),
    hypotheses=(tail_terms.SUBGAMMA(D, X.variable, X.centre, variance, b),),
    described={"variance": "the variance factor", **_SCALE},
)
bernstein_moment = entry(
    subgaussian_mean,
    "bernstein_moment",
    "Bernstein's inequality, under the moment condition",
    subgamma_mean.source,
    bound=EXP(-m * epsilon**2 / (2 * (variance + b * epsilon))),
    conditions=(m >= 1, epsilon >= 0, variance > 0, b > 0),
    hypotheses=(two_moments, tail_terms.BERNSTEIN_MOMENTS(D, X.variable, X.centre, variance, b)),
    described=_SCALE,
)

_mean_square = tail_terms.MEAN_SQUARE(X.variable, s)
chi_square_upper = entry(
    subgaussian_mean,
    "chi_square_upper",
    "The chi-square bound, upper tail",
    "Dasgupta and Gupta (2003), An elementary proof of a theorem of Johnson and Lindenstrauss,"
    " have this exponent; here by Chernoff's method for independent squares",
    left=_mean_square - 1,
    bound=EXP(-m * (epsilon - LOG(1 + epsilon)) / 2),
    conditions=(m >= 1, epsilon >= 0),
    hypotheses=(tail_terms.GAUSSIAN_SQUARE(D, X.variable),),
    described={"m": "the degrees of freedom"},
)
chi_square_lower = entry(
    chi_square_upper,
    "chi_square_lower",
    "The chi-square bound, lower tail",
    chi_square_upper.source,
    left=1 - _mean_square,
    bound=EXP(-m * (-epsilon - LOG(1 - epsilon)) / 2),
    conditions=(*chi_square_upper.conditions, epsilon < 1),
)
johnson_lindenstrauss = entry(
    chi_square_upper,
    "johnson_lindenstrauss",
    "The Johnson-Lindenstrauss lemma",
    "Dasgupta and Gupta (2003), An elementary proof of a theorem of Johnson and Lindenstrauss;"
    " there for a random subspace, and here for independent rows",
    law=IID_LAW(D, n),
    sample=_rows,
    left=tail_terms.DISTORTION(_W.rows, _W.points, _rows),
    strict=True,
    bound=N * (N - 1) * EXP(-n * (epsilon - LOG(1 + epsilon)) / 2),
    conditions=(N >= 1, n >= 1, epsilon > 0, epsilon < 1),
    hypotheses=(tail_terms.GAUSSIAN_ROWS(D, _W.rows, _W.points, N),),
    described={
        "N": "the number of points",
        "n": "the dimension after the projection",
        "epsilon": "the distortion of the squared distances",
    },
)

SUBJECT = "Light tails"
ENTRIES = (
    *(subgaussian_mean, subgaussian_sum, subgaussian_sum_moment),
    *(subgaussian_maximum, subgaussian_maximum_tail),
    *(subexponential_mean, subgamma_mean, bernstein_moment),
    *(chi_square_upper, chi_square_lower, johnson_lindenstrauss),
)
