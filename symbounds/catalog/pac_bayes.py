"""PAC-Bayes bounds on the risk of a randomised predictor."""

from sympy import exp, log, sqrt

from symbounds.catalog.parts import LEVEL, WITH_CONFIDENCE, entry, risks
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.symbols import C, delta, emp_risk, kl, m
from symbounds.intervals.functions import KLInverse

_budget = (kl + log(2 * sqrt(m) / delta)) / m
_setting = (
    h.IID.of(),
    h.LOSS_IN_RANGE.of("H", a=0, b=1),
    h.PRIOR.of("H"),
    h.JOINTLY_MEASURABLE.of("H"),
)

pac_bayes_kl = entry(
    WITH_CONFIDENCE,
    "pac_bayes_kl",
    "PAC-Bayes-kl bound",
    "Maurer (2004), A note on the PAC Bayesian theorem; there for m >= 8, here for every m and"
    " solved for the risk",
    bound=KLInverse(emp_risk, _budget),
    meanings=risks(q.POSTERIOR_RISK, q.POSTERIOR_EMP_RISK, "H")
    | {kl: q.DIVERGENCE.of("H").within(0)},
    hypotheses=(*_setting, h.CONTINUOUS_PROBABILITY.of("H")),
    members=h.POSTERIORS.of("H"),
)
mcallester = entry(
    pac_bayes_kl,
    "mcallester",
    "McAllester's PAC-Bayes bound",
    f"From {pac_bayes_kl.source.partition(';')[0]}, by Pinsker's inequality; there for m >= 8,"
    " here for every m",
    bound=emp_risk + sqrt(_budget / 2),
    hypotheses=_setting,
)
catoni = entry(
    mcallester,
    "catoni",
    "Catoni's PAC-Bayes bound",
    "Catoni (2007), PAC-Bayesian Supervised Classification",
    bound=(1 - exp(-C * emp_risk - (kl + log(1 / delta)) / m)) / (1 - exp(-C)),
    conditions=(*LEVEL, C > 0),
    when_tuned="pac_bayes_kl",
)

ENTRIES = (pac_bayes_kl, mcallester, catoni)
