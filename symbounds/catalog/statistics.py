"""Bounds from the sample variance, on a mean of vectors, and on the empirical distribution."""

from symbounds.catalog.concentration import hoeffding, mcdiarmid
from symbounds.catalog.entries import LEVEL, X, entry, with_confidence
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import D, N, delta, epsilon, m, r, s
from symbounds.terms.real_functions import EXP, LOG, REAL_POWER, SQRT

empirical_bernstein = with_confidence(
    "empirical_bernstein",
    "The empirical Bernstein bound",
    "Maurer and Pontil (2009), Empirical Bernstein bounds and sample variance penalization; they"
    " divide by m - 1 in the variance and in the last term, which is weaker",
    left=q.MEAN(D, X.variable),
    bound=q.SAMPLE_MEAN(X.variable, s)
    + SQRT(2 * tail_terms.SAMPLE_VARIANCE(X.variable, s) * LOG(2 / delta) / m)
    + 7 * LOG(2 / delta) / (3 * m),
    hypotheses=(h.VARIABLE_IN_RANGE(X.variable, 0, 1),),
    described={"emp_variance": "the sample variance, with the divisor m"},
)
vector_mean = with_confidence(
    "vector_mean",
    "The mean of bounded vectors",
    f"From {mcdiarmid.source}, with the second moment of the distance",
    left=tail_terms.VECTOR_DEVIATION(X.rows, X.mean_vector, s),
    bound=r / SQRT(m) + r * SQRT(2 * LOG(1 / delta) / m),
    conditions=(*LEVEL, r > 0),
    hypotheses=(
        tail_terms.VECTOR_IN_BALL(X.rows, r),
        tail_terms.MEAN_VECTOR(D, X.rows, X.mean_vector),
    ),
    described={"r": "a bound on the norm of each vector"},
)
l1_deviation = entry(
    hoeffding,
    "l1_deviation",
    "The L1 deviation of an empirical distribution",
    "Weissman, Ordentlich, Seroussi, Verdu and Weinberger (2003), Inequalities for the L1"
    " deviation of the empirical distribution",
    left=tail_terms.L1_DISTANCE(D, X.outcomes, N, s),
    bound=(REAL_POWER(2, N) - 2) * EXP(-m * epsilon**2 / 2),
    conditions=(m >= 1, N >= 2, epsilon >= 0),
    hypotheses=(tail_terms.OUTCOMES(X.outcomes, N),),
    defaults={},
    described={"N": "the number of outcomes"},
)
dkw = entry(
    l1_deviation,
    "dkw",
    "The Dvoretzky-Kiefer-Wolfowitz inequality",
    "Massart (1990), The tight constant in the Dvoretzky-Kiefer-Wolfowitz inequality",
    left=tail_terms.KOLMOGOROV_DISTANCE(D, X.variable, s),
    bound=2 * EXP(-2 * m * epsilon**2),
    conditions=(m >= 1, epsilon > 0),
    hypotheses=(tail_terms.REGULAR_DISTRIBUTION(D, X.variable),),
    described={},
)

SUBJECT = "Statistics of a sample"
ENTRIES = (empirical_bernstein, vector_mean, l1_deviation, dkw)
