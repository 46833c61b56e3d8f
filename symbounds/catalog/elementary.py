"""Tail bounds from one moment, from the moment generating function, and for a union."""

from symbounds.catalog.concentration import bennett, hoeffding
from symbounds.catalog.entries import CONCENTRATION, UNIT_RANGE, Entry, X, entry
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import (
    D,
    Family,
    N,
    a,
    b,
    epsilon,
    gamma,
    m,
    mu,
    s,
    variance,
    x,
)
from symbounds.catalog.vocabulary.tail_terms import p, psi, t
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import ABS, BERNOULLI_KL, EXP, LOG
from symbounds.terms.tree import Number

_A = Family("A")
_sample_mean, _mean = q.SAMPLE_MEAN(X.variable, s), tail_terms.STATED_MEAN(X.variable, X.centre)
deviation = _sample_mean - _mean
two_moments = tail_terms.MEAN_AND_VARIANCE(D, X.variable, X.centre, variance)

markov = Entry(
    name="markov",
    title="Markov's inequality",
    source=CONCENTRATION,
    form=Form.TAIL,
    law=D,
    sample=x,
    left=tail_terms.OBSERVATION(X.variable, x),
    threshold=epsilon,
    bound=mu / epsilon,
    conditions=(mu >= 0, epsilon > 0),
    hypotheses=(tail_terms.MEAN_AT_MOST(D, X.variable, mu),),
    described={"mu": "a bound on the mean", "epsilon": "the threshold"},
)
chebyshev = entry(
    hoeffding,
    "chebyshev",
    "Chebyshev's inequality",
    f"{CONCENTRATION}; here for the mean of identically distributed terms",
    left=ABS(deviation),
    bound=variance / (m * epsilon**2),
    conditions=(m >= 1, variance >= 0, epsilon > 0),
    hypotheses=(two_moments,),
    defaults={},
)
cantelli = entry(
    markov,
    "cantelli",
    "Cantelli's inequality",
    CONCENTRATION,
    left=markov.left - _mean,
    bound=variance / (variance + epsilon**2),
    conditions=(variance >= 0, epsilon > 0),
    hypotheses=(two_moments,),
    worded=(tail_terms.ONE_MEAN_AND_VARIANCE,),
    described={},
)
chernoff_method = entry(
    chebyshev,
    "chernoff_method",
    "Chernoff's method",
    chebyshev.source,
    left=deviation,
    bound=EXP(-m * (t * epsilon - psi)),
    conditions=(m >= 1, t >= 0),
    hypotheses=(tail_terms.LOG_MGF_AT_MOST(D, X.variable, X.centre, t, psi),),
    described={
        "t": "the point at which the moment generating function is taken",
        "psi": "a bound on its logarithm there",
    },
)
hoeffding_lemma = Entry(
    name="hoeffding_lemma",
    title="Hoeffding's lemma",
    source=CONCENTRATION,
    form=Form.SURE,
    left=tail_terms.MOMENT_GENERATING(D, X.variable, t),
    bound=EXP(t**2 * (b - a) ** 2 / 8),
    conditions=(a <= b,),
    hypotheses=hoeffding.hypotheses,
    worded=(h.VARIABLE_IN_RANGE.worded("$«F»$ is a random variable with values in $[«a», «b»]$"),),
    defaults=UNIT_RANGE,
    described={"t": chernoff_method.described["t"]},
)
hoeffding_moment = entry(
    hoeffding_lemma,
    "hoeffding_moment",
    "Hoeffding's lemma for a sample mean",
    chebyshev.source,
    left=tail_terms.GAP_MOMENT_GENERATING(D, X.variable, m, t),
    bound=EXP(t**2 * (b - a) ** 2 / (8 * m)),
    conditions=(m >= 1, a <= b),
    worded=(),
)
bennett_lemma = entry(
    hoeffding_lemma,
    "bennett_lemma",
    "Bennett's lemma, for a bounded variable",
    CONCENTRATION,
    bound=EXP(variance * (EXP(t * b) - 1 - t * b) / b**2),
    conditions=(variance >= 0, b > 0, t >= 0),
    hypotheses=bennett.hypotheses,
    worded=(
        h.BOUNDED_ABOVE_MEAN.worded(
            "$«F»$ is a bounded random variable, at most $«b»$ above its mean"
        ),
        h.VARIANCE_AT_MOST.worded("the variance of $«F»$ is at most $«variance»$"),
    ),
    defaults={},
)
bernstein_lemma = entry(
    bennett_lemma,
    "bernstein_lemma",
    "Bernstein's lemma, for a bounded variable",
    CONCENTRATION,
    bound=EXP(t**2 * variance / (2 * (1 - b * t / 3))),
    conditions=(*bennett_lemma.conditions, b * t < 3),
)
chernoff_upper = entry(
    chebyshev,
    "chernoff_upper",
    "The multiplicative Chernoff bound, upper tail",
    "Mitzenmacher and Upfal (2005), Probability and Computing, Chapter 4; there mu is the mean of"
    " the sum of Bernoulli variables, and here that of one term in [0, 1]",
    left=_sample_mean,
    threshold=(1 + gamma) * mu,
    bound=EXP(-m * mu * ((1 + gamma) * LOG(1 + gamma) - gamma)),
    conditions=(m >= 1, mu > 0, mu <= 1, gamma >= 0),
    hypotheses=(h.VARIABLE_IN_RANGE(X.variable, 0, 1), tail_terms.MEAN_EQUALS(D, X.variable, mu)),
    described={"mu": "the mean of one term", "gamma": "the deviation, as a share of the mean"},
)
chernoff_lower = entry(
    chernoff_upper,
    "chernoff_lower",
    "The multiplicative Chernoff bound, lower tail",
    chernoff_upper.source,
    left=mu - _sample_mean,
    threshold=gamma * mu,
    bound=EXP(-m * mu * ((1 - gamma) * LOG(1 - gamma) + gamma)),
    conditions=(*chernoff_upper.conditions, gamma < 1),
)
chernoff_moment = Entry(
    name="chernoff_moment",
    title="The moment generating function of a sum of terms in [0, 1]",
    source=chernoff_upper.source,
    form=Form.SURE,
    left=tail_terms.SUM_MOMENT_GENERATING(D, X.variable, m, t),
    bound=EXP(m * mu * (EXP(t) - 1)),
    conditions=(m >= 1, mu >= 0, mu <= 1),
    hypotheses=chernoff_upper.hypotheses,
    described={"mu": chernoff_upper.described["mu"], **hoeffding_lemma.described},
)
chernoff_kl_upper = entry(
    chernoff_upper,
    "chernoff_kl_upper",
    "The Chernoff-Hoeffding bound in kl form, upper tail",
    "Hoeffding (1963), Probability inequalities for sums of bounded random variables, Theorem 1",
    left=_sample_mean - mu,
    threshold=epsilon,
    bound=EXP(-m * BERNOULLI_KL(mu + epsilon, mu)),
    conditions=(m >= 1, mu > 0, epsilon > 0, mu + epsilon < 1),
    described={"mu": "the mean of one term"},
)
chernoff_kl_lower = entry(
    chernoff_kl_upper,
    "chernoff_kl_lower",
    "The Chernoff-Hoeffding bound in kl form, lower tail",
    chernoff_kl_upper.source,
    left=mu - _sample_mean,
    bound=EXP(-m * BERNOULLI_KL(mu - epsilon, mu)),
    conditions=(m >= 1, mu < 1, epsilon > 0, epsilon < mu),
)
union_bound = entry(
    markov,
    "union_bound",
    "The union bound",
    "Boole's inequality; here for finitely many events",
    left=tail_terms.SOME_EVENT(_A.events, x),
    threshold=Number(1),
    bound=N * p,
    conditions=(p >= 0,),
    hypotheses=(tail_terms.RARE_EVENTS(D, _A.events, N, p),),
    described={"N": "the number of events", "p": "a bound on the probability of each"},
)

SUBJECT = "Elementary tail bounds"
ENTRIES = (
    *(markov, chebyshev, cantelli, chernoff_method, hoeffding_lemma, hoeffding_moment),
    *(bennett_lemma, bernstein_lemma, chernoff_moment),
    *(chernoff_upper, chernoff_lower, chernoff_kl_upper, chernoff_kl_lower, union_bound),
)
