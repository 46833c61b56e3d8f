"""PAC-Bayes bounds on the risk of a randomised predictor."""

from symbounds.catalog.entries import AS_RISKS, LEVEL, Entry, H, X, entry, with_confidence
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary import tail_terms
from symbounds.catalog.vocabulary.objects import C, D, delta, m, s
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import ABS, EXP, KL_INVERSE, LOG, SQRT
from symbounds.terms.tree import Variable

_Q = Variable("Q", h.POSTERIORS(H.prior))
emp_risk, kl = q.POSTERIOR_EMP_RISK(H.members, _Q, s), q.DIVERGENCE(H.prior, _Q)
_budget = (kl + LOG(2 * SQRT(m) / delta)) / m
_setting = (h.IN_RANGE(H.members, 0, 1), h.JOINTLY_MEASURABLE(D, H.members, H.prior, m))

pac_bayes_kl = with_confidence(
    "pac_bayes_kl",
    "PAC-Bayes-kl bound",
    "Maurer (2004), A note on the PAC Bayesian theorem; there for m >= 8, here for every m and"
    " solved for the risk",
    left=q.POSTERIOR_RISK(D, H.members, _Q),
    bound=KL_INVERSE(emp_risk, _budget),
    hypotheses=(*_setting, h.CONTINUOUS_PROBABILITY(D, H.members, H.prior, m)),
    ranging=(_Q,),
    worded=AS_RISKS,
)
mcallester = entry(
    pac_bayes_kl,
    "mcallester",
    "McAllester's PAC-Bayes bound",
    f"From {pac_bayes_kl.source.partition(';')[0]}, by Pinsker's inequality; there for m >= 8,"
    " here for every m",
    bound=emp_risk + SQRT(_budget / 2),
    hypotheses=_setting,
)
mcallester_two_sided = entry(
    mcallester,
    "mcallester_two_sided",
    "McAllester's PAC-Bayes bound, two-sided",
    f"{mcallester.source}; both sides cost no more than one",
    left=ABS(mcallester.left - emp_risk),
    bound=SQRT(_budget / 2),
)
catoni = entry(
    mcallester,
    "catoni",
    "Catoni's PAC-Bayes bound",
    "Catoni (2007), PAC-Bayesian Supervised Classification",
    bound=(1 - EXP(-C * emp_risk - (kl + LOG(1 / delta)) / m)) / (1 - EXP(-C)),
    conditions=(*LEVEL, C > 0),
    when_tuned="pac_bayes_kl",
)
_BOUNDS = "Alquier (2024), User-friendly introduction to PAC-Bayes bounds"
pac_bayes_linear = entry(
    catoni,
    "pac_bayes_linear",
    "The linear PAC-Bayes bound",
    f"{_BOUNDS}, after Catoni (2003)",
    bound=emp_risk + C / (8 * m) + (kl + LOG(1 / delta)) / C,
    when_tuned="pac_bayes_lambda",
)
pac_bayes_lambda = entry(
    mcallester,
    "pac_bayes_lambda",
    "The PAC-Bayes-lambda bound",
    "Thiemann, Igel, Wintenberger and Seldin (2017), A strongly quasiconvex PAC-Bayesian bound",
    bound=(emp_risk + (kl + LOG(2 * SQRT(m) / delta)) / (m * C)) / (1 - C / 2),
    conditions=(*LEVEL, C > 0, C < 2),
    ranging=(_Q, C),
    described={"C": "the trade-off, which may be chosen from the data"},
)
kl_moment = Entry(
    name="kl_moment",
    title="Maurer's moment bound",
    source=f"{pac_bayes_kl.source.partition(';')[0]}; there for m >= 8, here for every m",
    form=Form.SURE,
    left=tail_terms.KL_MOMENT(D, X.variable, m),
    bound=2 * SQRT(m),
    conditions=(m >= 1,),
    hypotheses=(h.VARIABLE_IN_RANGE(X.variable, 0, 1),),
)

SUBJECT = "PAC-Bayes"
ENTRIES = (
    *(pac_bayes_kl, mcallester, mcallester_two_sided),
    *(catoni, pac_bayes_linear, pac_bayes_lambda, kl_moment),
)
