"""The words for covers, packings and the entropy integral."""

from symbounds.catalog.vocabulary.objects import F, K, Lambda, a, b, distance, m, n, r, u
from symbounds.statements.concepts import Hypothesis, Quantity
from symbounds.terms.substitution import function_sort
from symbounds.terms.tree import REAL, Variable

# A bound on a covering number need not be whole.
A, J, N = (Variable(name, REAL) for name in "AJN")
entropy = Variable("g", function_sort(REAL, REAL))

_ON_EACH = "forall t : sample «Z» «m»,"
_BALLS = r"N(u)$ closed balls of radius $u$ cover $«F»$"

# A set with a distance

PACKINGS_AT_MOST = Hypothesis(
    "packings_at_most",
    (distance, u, N),
    coq=r"pseudometric «d» /\ packings_at_most «d» (fun k => k) «u» «N»",
    latex=r"$«F»$ is a pseudometric space in which at most $«N»$ points are more than $«u»$ apart"
    " from each other",
)
BALL_SUBSET = Hypothesis(
    "ball_subset",
    (distance, n, r),
    coq="ball_subset «d» «n» «r»",
    latex=r"$«F»$ lies in a ball of radius $«r»$ in $\mathbb{R}^{«n»}$, under any norm",
)
COVERABLE = Hypothesis(
    "coverable",
    (distance, u),
    coq="coverable «d» «u»",
    latex=r"finitely many balls of radius $«u»$ cover $«F»$",
    routine=True,
)
LIPSCHITZ_IN = Hypothesis(
    "lipschitz_in",
    (F, distance, K),
    coq=r"inhabited «I» /\ lipschitz_in «F» «d» «K»",
    latex=r"the members of $«F»$ have a parameter in $«G»$, in which each value has Lipschitz"
    " constant $«K»$",
)
COVERING_NUMBER = Quantity(
    "covering_number",
    (distance, u),
    coq="covering_number «d» «u»",
    latex=r"\mathcal{N}(«F», «u»)",
    symbol="covering_number",
    definition=r"the least number of closed balls of radius $«u»$, with centres in $«F»$, that"
    " cover it",
)

# A class of functions

UNIFORMLY_COVERED = Hypothesis(
    "uniformly_covered",
    (F, u, N),
    coq="uniformly_covered «F» «u» «N»",
    latex=r"each member of $«F»$ has its losses everywhere within $«u»$ of those of one of $«N»$"
    " members",
)
COVERED_BY_SMALL = Hypothesis(
    "covered_by_small",
    (F, m, u, r, N),
    coq=rf"inhabited «I» /\ ({_ON_EACH} covered_by_small «F» t «u» «N» «r»)",
    latex=r"on any sample, in the root mean square, each member of $«F»$ is within $«u»$ of one of"
    " $«N»$ functions of norm at most $«r»$",
)
NORMS_AT_MOST = Hypothesis(
    "norms_at_most",
    (F, m, r),
    coq=f"{_ON_EACH} forall k, sample_distance t («F» k) (fun _ => 0) <= «r»",
    latex=r"on any sample, each member of $«F»$ has a root mean square of at most $«r»$",
)
WITHIN_RADIUS = Hypothesis(
    "within_radius",
    (F, m, r),
    coq=rf"inhabited «I» /\ ({_ON_EACH} in_ball (sample_distance t) «F» «r»)",
    latex=r"on any sample, in the root mean square, $«F»$ lies within $«r»$ of one function",
)
ENTROPY_INTEGRAL = Hypothesis(
    "entropy_integral",
    (F, m, a, b, J),
    coq=f"{_ON_EACH} entropy_integral_at_most «F» t «a» «b» «J»",
    latex=rf"on any sample, in the root mean square, ${_BALLS}, where"
    r" $\int_{«a»}^{«b»} \sqrt{\log N(u)} \, du \le «J»$",
)
INVERSE_SQUARE_ENTROPY = Hypothesis(
    "inverse_square_entropy",
    (F, m, A),
    coq=f"{_ON_EACH} inverse_square_entropy «F» t «A»",
    latex=rf"on any sample, in the root mean square, ${_BALLS}, where"
    r" $\log N(u) \le «A.atom»^2/u^2$",
)
ENTROPY_AT_MOST = Hypothesis(
    "entropy_at_most",
    (F, m, a, b, entropy),
    coq=f"{_ON_EACH} entropy_at_most «F» t «a» «b» «g»",
    latex=r"on any sample, in the root mean square, $N(«g.variable»)$ closed balls of radius"
    r" $«g.variable»$ cover $«F»$, where $\log N(«g.variable») \le «g.body»$ for"
    r" $«a» < «g.variable» \le «b»$",
)
FINITE_INTEGRAL = Hypothesis(
    "finite_integral",
    (a, b, entropy),
    coq="finite_integral «g» «a» «b»",
    latex=r"$\int_{«a»}^{«b»} «g.body» \, d«g.variable»$ is finite",
)
LIPSCHITZ_CLASS = Hypothesis(
    "lipschitz_class",
    (F, K, Lambda, n),
    coq=r"inhabited «I» /\ lipschitz_class «F» «K» «Lambda» «n»",
    latex=r"the members of $«F»$ have a parameter $\theta \in \mathbb{R}^{«n»}$ with"
    r" $\|\theta\|_2 \le «Lambda»$, in which each value has Lipschitz constant $«K»$",
)
