"""Structural assumptions, and the members that a statement holds for."""

from symbounds.core.concepts import Hypothesis, Outputs, Selection
from symbounds.core.symbols import B, L, Lambda, M, N, a, b, beta, c, d, m, n, r, variance

# The sample

IID = Hypothesis(
    "iid",
    r"the sample $S$ consists of $«m»$ independent draws from one distribution",
    symmetric=True,
    scale_free=True,
)
INDEPENDENT = Hypothesis(
    "independent",
    r"the sample $S$ consists of independent draws, each from a distribution of its own",
    symmetric=True,
)

# One random variable

VARIABLE_IN_RANGE = Hypothesis(
    "variable_in_range",
    r"$«F»_i$ is a fixed function of the $i$-th draw, with values in $[«a», «b»]$",
    parameters=(a, b),
    symmetric=True,
    scale_free=True,
)
TERMS_IN_RANGES = Hypothesis(
    "terms_in_ranges",
    r"$«F»_i$ is a fixed function of the $i$-th draw, with values in an interval of width $c_i$",
    symmetric=True,
)
BOUNDED_DIFFERENCES = Hypothesis(
    "bounded_differences",
    r"changing the $i$-th draw changes $«F»(S)$ by at most $c_i$",
    symmetric=True,
)
BOUNDED_ABOVE_MEAN = Hypothesis(
    "bounded_above_mean",
    r"$«F»_i$ is a fixed bounded function of the $i$-th draw, at most $«b»$ above its mean $\mu$",
    parameters=(b,),
)
VARIANCE_AT_MOST = Hypothesis(
    "variance_at_most",
    r"the variance of $«F»_i$ is at most $«variance»$",
    parameters=(variance,),
    symmetric=True,
)
MARTINGALE = Hypothesis(
    "martingale",
    r"$«F»_1, «F»_2, \ldots$ are martingale differences with $|«F»_i| \le c_i$",
    symmetric=True,
)
FIXED_CLASSIFIER = Hypothesis("fixed_classifier", r"the classifier $«F»$ does not depend on $S$")
STABLE = Hypothesis(
    "stable",
    r"$«F»$ is a deterministic algorithm with loss in $[0, «M»]$, and replacing one draw changes"
    r" the loss of $«F»(S)$ at any point by at most $«beta»$",
    parameters=(M, beta),
)

# Classes of losses

IN_RANGE = Hypothesis(
    "in_range",
    r"$«F»$ is a non-empty class of functions with values in $[«a», «b»]$",
    parameters=(a, b),
    symmetric=True,
    scale_free=True,
)
LOSS_IN_RANGE = IN_RANGE.worded(r"$«F»$ is a non-empty class whose losses lie in $[«a», «b»]$")
BOUNDED = Hypothesis(
    "bounded",
    r"$«F»$ is a non-empty bounded class of real functions",
    symmetric=True,
    scale_free=True,
)
POINTWISE_BOUNDED = Hypothesis(
    "pointwise_bounded",
    r"$«F»$ is a non-empty class of real functions, bounded at each point",
    symmetric=True,
    scale_free=True,
)
MEASURABLE = Hypothesis(
    "measurable", r"suprema over $«F»$ are measurable", symmetric=True, scale_free=True
)
FINITE = Hypothesis(
    "finite", r"$«F»$ has at most $«N»$ members", parameters=(N,), symmetric=True, scale_free=True
)
WEIGHTED = Hypothesis(
    "weighted",
    r"$«F»$ is countable, with fixed positive weights $p(«f»)$ whose sum is at most $1$",
    symmetric=True,
    scale_free=True,
)
PRIOR = Hypothesis("prior", r"the prior $P$ on $«F»$ does not depend on $S$", symmetric=True)
FEW_VECTORS = Hypothesis(
    "few_vectors",
    r"on any sample the values of $«F»$ form at most $«N»$ vectors, of Euclidean norm at most"
    r" $«r»$",
    parameters=(N, r),
)

# Classifiers. Flipping the labels reflects their loss and leaves the class as it is.

LABELS = Hypothesis("labels", r"the labels $y$ are $\pm 1$", symmetric=True)
MEASURABLE_LOSSES = Hypothesis(
    "measurable_losses",
    r"suprema over the losses of $«F»$ are measurable",
    outputs=Outputs.SIGNS | Outputs.SCORES,
    symmetric=True,
)
BINARY = Hypothesis(
    "binary",
    r"$«F»$ is a non-empty class of functions with values $\pm 1$",
    outputs=Outputs.SIGNS,
    symmetric=True,
)
VC_AT_MOST = Hypothesis(
    "vc_at_most",
    r"$«F»$ has VC dimension at most $«d»$",
    parameters=(d,),
    outputs=Outputs.SIGNS,
    symmetric=True,
)
HYPERPLANES = Hypothesis(
    "hyperplanes",
    r"$«F»$ consists of the signs of $\langle w, x \rangle + b$ on $\mathbb{R}^{«n»}$",
    parameters=(n,),
    outputs=Outputs.SIGNS,
    symmetric=True,
)
HOMOGENEOUS_HYPERPLANES = Hypothesis(
    "homogeneous_hyperplanes",
    r"$«F»$ consists of the signs of $\langle w, x \rangle$ on $\mathbb{R}^{«n»}$",
    parameters=(n,),
    outputs=Outputs.SIGNS,
    symmetric=True,
)
CANONICAL_HYPERPLANES = Hypothesis(
    "canonical_hyperplanes",
    r"$«F»$ consists of signs of $\langle w, x \rangle$ with $\|w\| \le «Lambda»$, on a set of"
    r" points that all have $\|x\| \le «r»$ and $|\langle w, x \rangle| \ge 1$",
    parameters=(r, Lambda),
    outputs=Outputs.SIGNS,
    on_sample=True,
)

# Linear scores

LINEAR = Hypothesis(
    "linear",
    r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle$ in an inner-product space, with"
    r" $\|w\| \le «Lambda»$ and $\|x\| \le «r»$",
    parameters=(r, Lambda),
    outputs=Outputs.REAL,
)
KERNEL = Hypothesis(
    "kernel",
    r"$«F»$ consists of functions of norm at most $«Lambda»$ in the space of a fixed positive"
    r" semidefinite kernel, whose Gram matrix on $S$ is $\mathbf{K}$",
    parameters=(Lambda,),
    outputs=Outputs.REAL,
)
KERNEL_RADIUS = Hypothesis(
    "kernel_radius", r"the kernel of $«F»$ has $\sqrt{K(x, x)} \le «r»$", parameters=(r,)
)
AFFINE = Hypothesis(
    "affine",
    r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle + b$ in an inner-product space, with"
    r" $\|w\| \le «Lambda»$, $|b| \le «B»$ and $\|x\| \le «r»$",
    parameters=(r, Lambda, B),
    outputs=Outputs.REAL,
)
L1_LINEAR = Hypothesis(
    "l1_linear",
    r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle$ on $\mathbb{R}^{«n»}$, with"
    r" $\|w\|_1 \le «Lambda»$ and $\|x\|_\infty \le «r»$",
    parameters=(r, Lambda, n),
    outputs=Outputs.REAL,
)

# One class made from another

ZERO_ONE_LOSSES = Hypothesis(
    "zero_one_losses",
    r"$«F»$ consists of the 0-1 losses of $«G»$",
    outputs=Outputs.LOSSES,
)
LIPSCHITZ_IMAGE = Hypothesis(
    "lipschitz_image",
    r"$«F» = \Phi \circ «G»$, where $\Phi$ has Lipschitz constant $«L»$ at each example",
    parameters=(L,),
    outputs=Outputs.REAL,
)
CONVEX_HULL = Hypothesis("convex_hull", r"$«F»$ is the convex hull of $«G»$", outputs=Outputs.REAL)
SCALED = Hypothesis(
    "scaled",
    r"$«F»$ consists of the members of $«G»$ multiplied by $«c»$",
    parameters=(c,),
    outputs=Outputs.REAL,
)
SHIFTED = Hypothesis(
    "shifted",
    r"$«F»$ consists of the members of $«G»$ plus one fixed function",
    outputs=Outputs.REAL,
)
SUMS = Hypothesis(
    "sums",
    r"$«F»$ consists of the sums of a member of $«G»$ and a member of $«H»$",
    outputs=Outputs.REAL,
)

ALL = Selection("all", r"$«f» \in «F»$")
CONSISTENT = Selection("consistent", r"$«f» \in «F»$ with no loss on $S$")
MINIMISERS = Selection("minimisers", r"$«f» \in «F»$ of least empirical risk")
POSTERIORS = Selection("posteriors", r"posteriors $Q$ on $«F»$")

# Two hypotheses on one class can hold together only under these conditions. Without them a
# chain could rest on a contradiction, and give a number that bounds nothing.
COMPATIBLE = {
    (IN_RANGE, BINARY): (a <= -1, b >= 1),
    (IN_RANGE, ZERO_ONE_LOSSES): (a <= 0, b >= 1),
    (IN_RANGE, LINEAR): (a <= -r * Lambda, b >= r * Lambda),
    (IN_RANGE, L1_LINEAR): (a <= -r * Lambda, b >= r * Lambda),
    (IN_RANGE, AFFINE): (a <= -r * Lambda - B, b >= r * Lambda + B),
    (BINARY, FEW_VECTORS): (r**2 >= m,),
}
