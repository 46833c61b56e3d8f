"""Growth functions and the VC dimension."""

from sympy import E, floor, log, sqrt

from symbounds.catalog.generalization import binary
from symbounds.catalog.parts import LEVEL, confidence, entry, foundations, risks
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import Lambda, complexity, d, emp_risk, growth, m, n, r, vc_dimension
from symbounds.intervals.functions import BinomialSum

massart_growth = Statement(
    name="massart_growth",
    title="Massart's lemma for a binary class",
    source=foundations("Corollary 3.8; there for the expected complexity, here on each sample"),
    form=Form.SURE,
    left=complexity,
    bound=sqrt(2 * log(growth) / m),
    meanings={complexity: q.EMP_RAD.of("H").within(0, 1), growth: q.GROWTH.of("H").within(1)},
    conditions=(m >= 1,),
    hypotheses=(h.BINARY.of("H"),),
)
sauer = Statement(
    name="sauer",
    title="The Sauer-Shelah lemma",
    source=foundations("Theorem 3.17"),
    form=Form.SURE,
    left=growth,
    bound=BinomialSum(m, d),
    meanings={growth: q.GROWTH.of("H").within(1, 2**m)},
    conditions=(m >= 0, d >= 0),
    hypotheses=(h.BINARY.of("H"), h.VC_AT_MOST.of("H")),
)
sauer_exponential = entry(
    sauer,
    "sauer_exponential",
    "The Sauer-Shelah lemma in closed form",
    foundations("Corollary 3.18"),
    bound=(E * m / d) ** d,
    conditions=(d >= 1, m >= d),
)
vc_rademacher = entry(
    sauer_exponential,
    "vc_rademacher",
    "Rademacher complexity from the VC dimension",
    foundations("Corollaries 3.8 and 3.18; here on each sample"),
    left=complexity,
    bound=sqrt(2 * d * log(E * m / d) / m),
    meanings={complexity: massart_growth.meanings[complexity]},
)
vc = entry(
    binary,
    "vc",
    "VC bound",
    foundations("Corollary 3.19"),
    bound=emp_risk + vc_rademacher.bound + confidence(1),
    meanings=risks(q.ERROR, q.EMP_ERROR, "H"),
    conditions=(d >= 1, m >= d, *LEVEL[1:]),
    hypotheses=(*binary.hypotheses, h.VC_AT_MOST.of("H")),
)
hyperplane_vc = Statement(
    name="hyperplane_vc",
    title="VC dimension of hyperplanes",
    source=foundations("Chapter 3"),
    form=Form.EQUALITY,
    left=vc_dimension,
    bound=n + 1,
    meanings={vc_dimension: q.VC_DIMENSION.of("H")},
    conditions=(n >= 1,),
    hypotheses=(h.HYPERPLANES.of("H"),),
)
homogeneous_vc = entry(
    hyperplane_vc,
    "homogeneous_vc",
    "VC dimension of hyperplanes through the origin",
    hyperplane_vc.source,
    bound=n,
    hypotheses=(h.HOMOGENEOUS_HYPERPLANES.of("H"),),
)
canonical_vc = entry(
    hyperplane_vc,
    "canonical_vc",
    "VC dimension of canonical hyperplanes",
    "Vapnik (1998), Statistical Learning Theory; here with no bias, and with the margin required"
    " at every point of the set",
    form=Form.SURE,
    bound=floor(r**2 * Lambda**2),
    conditions=(r >= 0, Lambda >= 0),
    hypotheses=(h.CANONICAL_HYPERPLANES.of("H"),),
)

ENTRIES = (
    massart_growth,
    sauer,
    sauer_exponential,
    vc_rademacher,
    vc,
    hyperplane_vc,
    homogeneous_vc,
    canonical_vc,
)
