"""Covering numbers, and the bounds that they give, up to Dudley's integral."""

from symbounds.catalog.complexity import massart
from symbounds.catalog.countable import finite_class
from symbounds.catalog.entries import LEVEL, Entry, H, entry
from symbounds.catalog.vocabulary import cover_terms
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.cover_terms import A, J, N
from symbounds.catalog.vocabulary.objects import Family, K, Lambda, a, delta, m, n, r, s, u
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import LOG, REAL_POWER, SQRT

T = Family("T")
_PROBABILITY = "Vershynin (2018), High-Dimensional Probability, Chapter 4"
_CHAINING = "Dudley (1967), The sizes of compact subsets of Hilbert space"
_EVERY_SAMPLE = "a cover on one sample is enough for it, and here there must be one on every sample"
_COVER = {"u": "the radius of the balls", "N": "a bound on the covering number"}
_CHAIN = {"r": "the radius of the class", "a": "the scale at which the chain is cut"}

packing_covering = Entry(
    name="packing_covering",
    title="A largest packing is a cover",
    source=_PROBABILITY,
    form=Form.SURE,
    left=cover_terms.COVERING_NUMBER(T.distance, u),
    bound=N,
    conditions=(u > 0, N >= 0),
    hypotheses=(cover_terms.PACKINGS_AT_MOST(T.distance, u, N),),
    described={**_COVER, "N": "a bound on the packing number"},
)
ball_covering = entry(
    packing_covering,
    "ball_covering",
    "The covering number of a ball",
    f"{_PROBABILITY}; there for the Euclidean unit ball, and here for any norm",
    bound=REAL_POWER(1 + 2 * r / u, n),
    conditions=(r >= 0, u > 0),
    hypotheses=(cover_terms.BALL_SUBSET(T.distance, n, r),),
    described={"u": _COVER["u"], "r": "the radius of the ball that is covered"},
)
covering_bound = entry(
    finite_class,
    "covering_bound",
    "Bound from a cover in the supremum norm",
    f"From {finite_class.source.partition(', here')[0]}, applied to the centres of the cover",
    bound=q.AVERAGE(H.members, H.member, s) + 2 * u + SQRT((LOG(N) + LOG(1 / delta)) / (2 * m)),
    conditions=(*LEVEL, N >= 1, u >= 0),
    hypotheses=(h.IN_RANGE(H.members, 0, 1), cover_terms.UNIFORMLY_COVERED(H.members, u, N)),
    described=_COVER,
)
covering_rademacher = entry(
    massart,
    "covering_rademacher",
    "Rademacher complexity from one cover",
    f"From {massart.source.partition(';')[0]}, applied to the centres; {_EVERY_SAMPLE}",
    bound=u + r * SQRT(2 * LOG(N) / m),
    conditions=(m >= 1, N >= 1, u >= 0, r >= 0),
    hypotheses=(cover_terms.COVERED_BY_SMALL(H.members, m, u, r, N),),
    described={**_COVER, "r": "a bound on the root mean square of the centres"},
)
dudley = entry(
    massart,
    "dudley",
    "Dudley's entropy integral",
    f"{_CHAINING}; the usual constant is 12, with the integral up to r; {_EVERY_SAMPLE}",
    bound=4 * a + 6 * SQRT(2) * J / SQRT(m),
    conditions=(m >= 1, r > 0, a >= 0, a <= r / 2, J >= 0),
    hypotheses=(
        cover_terms.WITHIN_RADIUS(H.members, m, r),
        cover_terms.ENTROPY_INTEGRAL(H.members, m, a, r / 2, J),
    ),
    described={**_CHAIN, "J": "a bound on the entropy integral; the rule `entropy` finds it"},
)
dudley_inverse_square = entry(
    dudley,
    "dudley_inverse_square",
    "Dudley's integral for an entropy of order 1/u^2",
    f"From {_CHAINING}; {_EVERY_SAMPLE}",
    bound=4 * a + 6 * SQRT(2) * A * LOG(r / (2 * a)) / SQRT(m),
    conditions=(m >= 1, A >= 0, a > 0, a <= r / 2),
    hypotheses=(dudley.hypotheses[0], cover_terms.INVERSE_SQUARE_ENTROPY(H.members, m, A)),
    described={**_CHAIN, "A": "the constant in the entropy bound A^2/u^2"},
)
lipschitz_rademacher = entry(
    massart,
    "lipschitz_rademacher",
    "Rademacher complexity of a Lipschitz-parametrised class",
    "From Maurer (2016), A vector-contraction inequality for Rademacher complexities",
    bound=K * Lambda * SQRT(2 * n / m),
    conditions=(m >= 1, K >= 0, Lambda >= 0, n >= 1),
    hypotheses=(cover_terms.LIPSCHITZ_CLASS(H.members, K, Lambda, n),),
    described={"K": "the Lipschitz constant in the parameter", "n": "the number of parameters"},
)

SUBJECT = "Covering and chaining"
ENTRIES = (
    *(packing_covering, ball_covering, covering_bound, covering_rademacher),
    *(dudley, dudley_inverse_square, lipschitz_rademacher),
)
