"""The complexity of networks, the contraction lemmas behind it, and margins for many classes."""

from symbounds.catalog.complexity import contraction, linear_rademacher
from symbounds.catalog.entries import LEVEL, G, H, confidence, entry, foundations, with_confidence
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import predictors
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import D, Family, K, Lambda, labels, m, n, r, rho, s
from symbounds.catalog.vocabulary.predictors import depth, k
from symbounds.terms.real_functions import LOG, SQRT

_image, _F = Family("G", H.index), Family("F")
_GOLOWICH = (
    "Golowich, Rakhlin and Shamir (2018), Size-independent sample complexity of neural networks"
)
_LIPSCHITZ = {"K": "the Lipschitz constant"}
_DEEP = {
    "Lambda": "a bound on the product of the norms of the layers",
    "depth": "the number of weight matrices",
}

contraction_abs = entry(
    contraction,
    "contraction_abs",
    "The contraction lemma, with an absolute value",
    "Ledoux and Talagrand (1991), Probability in Banach Spaces, Chapter 4",
    left=predictors.ABSOLUTE_RAD(_image.members, s),
    bound=2 * K * predictors.ABSOLUTE_RAD(H.members, s),
    conditions=(m >= 1, K >= 0),
    hypotheses=(
        h.POINTWISE_BOUNDED(H.members),
        predictors.CENTRED_IMAGE(_image.members, H.members, K),
    ),
    names={predictors.ABSOLUTE_RAD(G.members, s): "complexity"},
    described={**_LIPSCHITZ, "rad": "the empirical complexity with an absolute value"},
)
vector_contraction = entry(
    contraction,
    "vector_contraction",
    "The vector contraction lemma",
    "Maurer (2016), A vector-contraction inequality for Rademacher complexities",
    bound=SQRT(2) * K * predictors.VECTOR_RAD(H.scores, n, s),
    conditions=(m >= 1, K >= 0),
    hypotheses=(
        predictors.VECTOR_CLASS(H.scores, n),
        predictors.VECTOR_IMAGE(_image.members, H.scores, n, K),
    ),
    described={**_LIPSCHITZ, "rad": "the empirical complexity, with a sign for each coordinate"},
)
two_layer_relu = entry(
    linear_rademacher,
    "two_layer_relu",
    "Rademacher complexity of two-layer ReLU networks",
    "Ma, Lecture Notes for Machine Learning Theory (CS229M), Chapter 5",
    bound=2 * r * Lambda / SQRT(m),
    hypotheses=(predictors.TWO_LAYER(H.members, r, Lambda),),
    described={"Lambda": "a bound on the path norm"},
)
l1_network = entry(
    linear_rademacher,
    "l1_network",
    "Rademacher complexity of networks with bounded L1 norms",
    f"{_GOLOWICH}; there the bound is 2 r Lambda sqrt((depth + 1 + log n)/m), which is weaker",
    bound=r * Lambda * SQRT(2 * (depth * LOG(2) + LOG(n)) / m),
    conditions=(*linear_rademacher.conditions, depth >= 1, n >= 1),
    hypotheses=(predictors.L1_NETWORK(H.members, r, Lambda, depth, n),),
    described=_DEEP,
)
frobenius_network = entry(
    l1_network,
    "frobenius_network",
    "Rademacher complexity of networks with bounded Frobenius norms",
    f"{_GOLOWICH}; there with depth in place of depth - 1",
    bound=r * Lambda * (1 + SQRT(2 * (depth - 1) * LOG(2))) / SQRT(m),
    conditions=(*linear_rademacher.conditions, depth >= 1),
    hypotheses=(predictors.FROBENIUS_NETWORK(H.members, r, Lambda, depth),),
)
multiclass_margin = with_confidence(
    "multiclass_margin",
    "Margin bound for many classes",
    foundations("Theorem 9.2"),
    left=predictors.MULTICLASS_ERROR(D, labels, _F.scores, k, _F.member),
    bound=predictors.MULTICLASS_LOSS(labels, _F.scores, k, rho, _F.member, s)
    + 4 * k * q.RAD(D, H.members, m) / rho
    + confidence(1),
    conditions=(*LEVEL, k >= 2, rho > 0),
    hypotheses=(
        predictors.MANY_LABELS(labels, k),
        predictors.SCORES_IN(_F.scores, H.members, k),
        h.BOUNDED(H.members),
        predictors.MEASURABLE_MARGINS(D, labels, _F.scores, k, m),
    ),
    ranging=(_F.member,),
    described={"k": "the number of classes", "rad": "the Rademacher complexity of the scores"},
)

SUBJECT = "Networks and many classes"
ENTRIES = (
    *(contraction_abs, vector_contraction, two_layer_relu, l1_network, frobenius_network),
    multiclass_margin,
)
