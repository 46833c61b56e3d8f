"""Growth functions and the VC dimension."""

from symbounds.catalog.entries import LEVEL, Entry, H, confidence, entry, foundations
from symbounds.catalog.generalization import binary, emp_error, emp_rad
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import D, Family, Lambda, N, d, epsilon, m, n, r, s, y
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import BINOMIAL_SUM, EXP, FLOOR, LOG, REAL_POWER, SQRT
from symbounds.terms.tree import AS_REAL

growth, E = q.GROWTH(H.members, m), EXP(1)

massart_growth = Entry(
    name="massart_growth",
    title="Massart's lemma for a binary class",
    source=foundations("Corollary 3.8; there for the expected complexity, here on each sample"),
    form=Form.SURE,
    left=emp_rad,
    bound=SQRT(2 * LOG(growth) / m),
    names={emp_rad: "complexity"},
    conditions=(m >= 1,),
    hypotheses=(h.BINARY(H.members),),
)
sauer = Entry(
    name="sauer",
    title="The Sauer-Shelah lemma",
    source=foundations("Theorem 3.17"),
    form=Form.SURE,
    left=growth,
    bound=BINOMIAL_SUM(m, d),
    conditions=(m >= 0, d >= 0),
    hypotheses=(h.BINARY(H.members), h.VC_AT_MOST(H.members, d)),
)
sauer_exponential = entry(
    sauer,
    "sauer_exponential",
    "The Sauer-Shelah lemma in closed form",
    foundations("Corollary 3.18"),
    bound=REAL_POWER(E * m / d, d),
    conditions=(d >= 1, m >= d),
)
growth_trivial = entry(
    sauer,
    "growth_trivial",
    "The trivial bound on the growth function",
    "By counting the labellings of m points",
    bound=REAL_POWER(2, m),
    conditions=(m >= 0,),
    hypotheses=(h.BINARY(H.members),),
)
finite_growth = entry(
    growth_trivial,
    "finite_growth",
    "The growth function of a finite class",
    "By counting: each member gives one labelling",
    bound=AS_REAL(N),
    conditions=(m >= 0, N >= 1),
    hypotheses=(h.BINARY(H.members), h.FINITE(H.members, N)),
)
vc_rademacher = entry(
    sauer_exponential,
    "vc_rademacher",
    "Rademacher complexity from the VC dimension",
    foundations("Corollaries 3.8 and 3.18; here on each sample"),
    left=emp_rad,
    bound=SQRT(2 * d * LOG(E * m / d) / m),
    names=massart_growth.names,
)
vc = entry(
    binary,
    "vc",
    "VC bound",
    foundations("Corollary 3.19"),
    bound=emp_error + vc_rademacher.bound + confidence(1),
    conditions=(d >= 1, m >= d, *LEVEL[1:]),
    hypotheses=(*binary.hypotheses, h.VC_AT_MOST(H.members, d)),
)
hyperplane_vc = Entry(
    name="hyperplane_vc",
    title="VC dimension of hyperplanes",
    source=foundations("Chapter 3"),
    form=Form.EQUALITY,
    left=q.VC_DIMENSION(H.members),
    bound=n + 1,
    conditions=(n >= 1,),
    hypotheses=(h.HYPERPLANES(H.members, n),),
)
homogeneous_vc = entry(
    hyperplane_vc,
    "homogeneous_vc",
    "VC dimension of hyperplanes through the origin",
    hyperplane_vc.source,
    bound=AS_REAL(n),
    hypotheses=(h.HOMOGENEOUS_HYPERPLANES(H.members, n),),
)
canonical_vc = entry(
    hyperplane_vc,
    "canonical_vc",
    "VC dimension of canonical hyperplanes",
    "Vapnik (1998), Statistical Learning Theory; here with no bias, and with the margin required"
    " at every point of the set",
    form=Form.SURE,
    bound=FLOOR(r**2 * Lambda**2),
    conditions=(r >= 0, Lambda >= 0),
    hypotheses=(h.CANONICAL_HYPERPLANES(H.members, r, Lambda),),
)
finite_vc = entry(
    canonical_vc,
    "finite_vc",
    "VC dimension of a finite class",
    "By counting: it takes 2^d members to shatter d points",
    bound=LOG(N) / LOG(2),
    conditions=(N >= 1,),
    hypotheses=(h.BINARY(H.members), h.FINITE(H.members, N)),
)

_error = binary.left
vc_tail = Entry(
    name="vc_tail",
    title="The Vapnik-Chervonenkis inequality",
    source=f"From {binary.source} and Corollary 3.8. Vapnik and Chervonenkis (1971) have"
    " 4 growth(2m) exp(-m epsilon^2/8) for both tails, which follows",
    form=Form.TAIL,
    left=_error - emp_error,
    threshold=epsilon,
    bound=growth * EXP(-2 * m * epsilon**2 / 5),
    conditions=(m >= 1, epsilon >= 0),
    hypotheses=binary.hypotheses,
    ranging=(H.member,),
)
vc_realizable = entry(
    vc_tail,
    "vc_realizable",
    "VC bound with no training error",
    "Blumer, Ehrenfeucht, Haussler and Warmuth (1989), Learnability and the Vapnik-Chervonenkis"
    " dimension; here with no condition on m epsilon",
    left=_error,
    bound=2 * predictors.DOUBLE_GROWTH(H.members, m) * REAL_POWER(2, -m * epsilon / 2),
    hypotheses=(
        h.BINARY(H.members),
        predictors.MEASURABLE_OVERFITTING(D, y, H.members, m),
        predictors.FITTING(y, H.members, H.member, s),
    ),
    described={"growth2": "the growth function at 2m", "epsilon": "the risk"},
)

_box = Family("h")
tightest_box = Entry(
    name="tightest_box",
    title="The bound for the tightest box",
    source=foundations("Chapter 2; there for rectangles, and here in any dimension"),
    form=Form.TAIL,
    left=predictors.BOX_RISK(D, _box.terms, _box.target, d, s),
    threshold=epsilon,
    strict=True,
    bound=2 * d * REAL_POWER(1 - epsilon / (2 * d), m),
    conditions=(m >= 1, d >= 1, epsilon > 0, epsilon <= 1),
    hypotheses=(
        predictors.BOX_TARGET(_box.terms, _box.target, d),
        predictors.MEASURABLE_COORDINATES(D, _box.terms, d),
    ),
    described={"d": "the dimension", "epsilon": "the risk"},
)

SUBJECT = "VC theory"
ENTRIES = (
    massart_growth,
    sauer,
    sauer_exponential,
    vc_rademacher,
    vc,
    hyperplane_vc,
    homogeneous_vc,
    canonical_vc,
    vc_tail,
    vc_realizable,
    tightest_box,
    growth_trivial,
    finite_vc,
    finite_growth,
)
