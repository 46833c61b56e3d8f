"""Structural assumptions, and the members that a statement holds for."""

from symbounds.core.concepts import Hypothesis, Outputs, Selection
from symbounds.core.symbols import B, L, Lambda, M, N, a, b, beta, c, d, m, n, r, variance

# The sample

IID = Hypothesis(
    "iid",
    r"the sample $S$ consists of $«m»$ independent draws from one distribution",
    law="iid «D» «m»",
    symmetric=True,
    scale_free=True,
)
INDEPENDENT = Hypothesis(
    "independent",
    r"the sample $S$ consists of independent draws, each from a distribution of its own",
    law="independent «laws» «m»",
    symmetric=True,
)

# One random variable

VARIABLE_IN_RANGE = Hypothesis(
    "variable_in_range",
    r"$«F»_i$ is a fixed function of the $i$-th draw, with values in $[«a», «b»]$",
    coq="in_range «F_variable» «a» «b»",
    parameters=(a, b),
    symmetric=True,
    scale_free=True,
)
TERMS_IN_RANGES = Hypothesis(
    "terms_in_ranges",
    r"$«F»_i$ is a fixed function of the $i$-th draw, with values in an interval of width $c_i$",
    coq="widths «F_terms» «F_widths» «m»",
    symmetric=True,
)
BOUNDED_DIFFERENCES = Hypothesis(
    "bounded_differences",
    r"changing the $i$-th draw changes $«F»(S)$ by at most $c_i$",
    coq="bounded_differences «F_function» «F_widths»",
    symmetric=True,
)
BOUNDED_ABOVE_MEAN = Hypothesis(
    "bounded_above_mean",
    r"$«F»_i$ is a fixed bounded function of the $i$-th draw, at most $«b»$ above its mean $\mu$",
    coq="at_most_above_mean «D» «F_variable» «b»",
    parameters=(b,),
)
NEAR_MEAN = Hypothesis(
    "near_mean",
    r"$«F»_i$ is a fixed function of the $i$-th draw, with $|«F»_i - \mu| \le «b»$",
    coq="near_mean «D» «F_variable» «b»",
    parameters=(b,),
)
VARIANCE_AT_MOST = Hypothesis(
    "variance_at_most",
    r"the variance of $«F»_i$ is at most $«variance»$",
    coq="variance_at_most «D» «F_variable» «variance»",
    parameters=(variance,),
    symmetric=True,
)
MARTINGALE = Hypothesis(
    "martingale",
    r"$«F»_1, «F»_2, \ldots$ are martingale differences with $|«F»_i| \le c_i$",
    coq="martingale_differences «F_steps» «F_differences» «F_widths» «m»",
    law="process «F_steps» «m»",
    symmetric=True,
)
MEASURABLE_VARIABLE = Hypothesis(
    "measurable_variable", r"$«F»_i$ is measurable", coq="regular_variable «D» «F_variable»"
)
FIXED_CLASSIFIER = Hypothesis("fixed_classifier", r"the classifier $«F»$ does not depend on $S$")
STABLE = Hypothesis(
    "stable",
    r"$«F»$ is a deterministic algorithm with loss in $[0, «M»]$, and replacing one draw changes"
    r" the loss of $«F»(S)$ at any point by at most $«beta»$",
    coq=r"class_in_range «F» 0 «M» /\ stable «F» «F_algorithm» «beta»",
    parameters=(M, beta),
)
MEASURABLE_ALGORITHM = Hypothesis(
    "measurable_algorithm",
    r"the loss of $«F»(S)$ is jointly measurable in the sample and the example",
    coq="resamplable «D» «F» «F_algorithm»",
    symmetric=True,
)

# Classes of losses

IN_RANGE = Hypothesis(
    "in_range",
    r"$«F»$ is a non-empty class of functions with values in $[«a», «b»]$",
    coq=r"inhabited «F_index» /\ class_in_range «F» «a» «b»",
    parameters=(a, b),
    symmetric=True,
    scale_free=True,
)
LOSS_IN_RANGE = IN_RANGE.worded(r"$«F»$ is a non-empty class whose losses lie in $[«a», «b»]$")
BOUNDED = Hypothesis(
    "bounded",
    r"$«F»$ is a non-empty bounded class of real functions",
    coq=r"inhabited «F_index» /\ bounded_class «F»",
    symmetric=True,
    scale_free=True,
)
POINTWISE_BOUNDED = Hypothesis(
    "pointwise_bounded",
    r"$«F»$ is a non-empty class of real functions, bounded at each point",
    coq=r"inhabited «F_index» /\ pointwise_bounded «F»",
    symmetric=True,
    scale_free=True,
)
MEASURABLE = Hypothesis(
    "measurable",
    r"suprema over $«F»$ are measurable",
    coq="swappable «D» «F» «m»",
    symmetric=True,
    scale_free=True,
)
FINITE = Hypothesis(
    "finite",
    r"$«F»$ has at most $«N»$ members",
    coq="size_at_most «F» «N»",
    parameters=(N,),
    symmetric=True,
    scale_free=True,
)
WEIGHTED = Hypothesis(
    "weighted",
    r"$«F»$ is countable, with fixed positive weights $p(«f»)$ whose sum is at most $1$",
    coq="weights «F_weights»",
    symmetric=True,
    scale_free=True,
)
PRIOR = Hypothesis(
    "prior", r"the prior $P$ on $«F»$ does not depend on $S$", symmetric=True, scale_free=True
)
JOINTLY_MEASURABLE = Hypothesis(
    "jointly_measurable",
    r"the loss is jointly measurable in $«f» \in «F»$ and the example",
    coq="prior_swappable «D» «F» «F_prior» «m»",
    symmetric=True,
    scale_free=True,
)
CONTINUOUS_PROBABILITY = Hypothesis(
    "continuous_probability",
    r"averages of that loss over the prior on $«F»$ are measurable in $S$",
    coq="prior_continuous «D» «F» «F_prior» «m»",
    symmetric=True,
    scale_free=True,
)
FEW_VECTORS = Hypothesis(
    "few_vectors",
    r"on any sample the values of $«F»$ form at most $«N»$ vectors, of Euclidean norm at most"
    r" $«r»$",
    coq=r"inhabited «F_index» /\ (forall s : sample Z «m»,"
    r" vectors_at_most «F» s «N» /\ norms_at_most «F» s «r»)",
    parameters=(N, r),
)

# Classifiers. Flipping the labels reflects their loss and leaves the class as it is.

LABELS = Hypothesis("labels", r"the labels $y$ are $\pm 1$", coq="sign_valued «y»", symmetric=True)
MEASURABLE_LOSSES = Hypothesis(
    "measurable_losses",
    r"suprema over the losses of $«F»$ are measurable",
    coq="margin_swappable «D» «y» «F» «m»",
    outputs=Outputs.SIGNS | Outputs.SCORES,
    symmetric=True,
)
BINARY = Hypothesis(
    "binary",
    r"$«F»$ is a non-empty class of functions with values $\pm 1$",
    coq=r"inhabited «F_index» /\ binary_class «F»",
    outputs=Outputs.SIGNS,
    symmetric=True,
)
VC_AT_MOST = Hypothesis(
    "vc_at_most",
    r"$«F»$ has VC dimension at most $«d»$",
    coq="vc_at_most «F» «d»",
    parameters=(d,),
    outputs=Outputs.SIGNS,
    symmetric=True,
)
HYPERPLANES = Hypothesis(
    "hyperplanes",
    r"$«F»$ consists of the signs of $\langle w, x \rangle + b$ on $\mathbb{R}^{«n»}$",
    coq="hyperplanes «F» «n_nat»",
    parameters=(n,),
    outputs=Outputs.SIGNS,
    symmetric=True,
)
HOMOGENEOUS_HYPERPLANES = Hypothesis(
    "homogeneous_hyperplanes",
    r"$«F»$ consists of the signs of $\langle w, x \rangle$ on $\mathbb{R}^{«n»}$",
    coq="homogeneous_hyperplanes «F» «n_nat»",
    parameters=(n,),
    outputs=Outputs.SIGNS,
    symmetric=True,
)
CANONICAL_HYPERPLANES = Hypothesis(
    "canonical_hyperplanes",
    r"$«F»$ consists of signs of $\langle w, x \rangle$ with $\|w\| \le «Lambda»$, on a set of"
    r" points that all have $\|x\| \le «r»$ and $|\langle w, x \rangle| \ge 1$",
    coq=r"inhabited «F_index» /\ canonical_hyperplanes «F» «r» «Lambda»",
    parameters=(r, Lambda),
    outputs=Outputs.SIGNS,
    on_sample=True,
)

# Linear scores

LINEAR = Hypothesis(
    "linear",
    r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle$ in an inner-product space, with"
    r" $\|w\| \le «Lambda»$ and $\|x\| \le «r»$",
    coq=r"inhabited «F_index» /\ linear_class «F» «r» «Lambda»",
    parameters=(r, Lambda),
    outputs=Outputs.REAL,
)
KERNEL = Hypothesis(
    "kernel",
    r"$«F»$ consists of functions of norm at most $«Lambda»$ in the space of a fixed positive"
    r" semidefinite kernel, whose Gram matrix on $S$ is $\mathbf{K}$",
    coq=r"inhabited «F_index» /\ kernel_class «F» «F_kernel» «Lambda»",
    parameters=(Lambda,),
    outputs=Outputs.REAL,
)
KERNEL_RADIUS = Hypothesis(
    "kernel_radius",
    r"the kernel of $«F»$ has $\sqrt{K(x, x)} \le «r»$",
    coq="kernel_radius «F_kernel» «r»",
    parameters=(r,),
)
AFFINE = Hypothesis(
    "affine",
    r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle + b$ in an inner-product space, with"
    r" $\|w\| \le «Lambda»$, $|b| \le «B»$ and $\|x\| \le «r»$",
    coq=r"inhabited «F_index» /\ affine_class «F» «r» «Lambda» «B»",
    parameters=(r, Lambda, B),
    outputs=Outputs.REAL,
)
L1_LINEAR = Hypothesis(
    "l1_linear",
    r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle$ on $\mathbb{R}^{«n»}$, with"
    r" $\|w\|_1 \le «Lambda»$ and $\|x\|_\infty \le «r»$",
    coq=r"inhabited «F_index» /\ l1_class «F» «r» «Lambda» «n_nat»",
    parameters=(r, Lambda, n),
    outputs=Outputs.REAL,
)

# One class made from another

ZERO_ONE_LOSSES = Hypothesis(
    "zero_one_losses",
    r"$«F»$ consists of the 0-1 losses of $«G»$",
    coq="zero_one_class «F» «G» «y»",
    same_index=True,
    outputs=Outputs.LOSSES,
)
LIPSCHITZ_IMAGE = Hypothesis(
    "lipschitz_image",
    r"$«F» = \Phi \circ «G»$, where $\Phi$ has Lipschitz constant $«L»$ at each example",
    coq="lipschitz_image «F» «G» «L»",
    same_index=True,
    parameters=(L,),
    outputs=Outputs.REAL,
)
CONVEX_HULL = Hypothesis(
    "convex_hull",
    r"$«F»$ is the convex hull of $«G»$",
    coq=r"inhabited «F_index» /\ in_convex_hull «F» «G»",
    outputs=Outputs.REAL,
)
SCALED = Hypothesis(
    "scaled",
    r"$«F»$ consists of the members of $«G»$ multiplied by $«c»$",
    coq="scaled_by «F» «G» «c»",
    same_index=True,
    parameters=(c,),
    outputs=Outputs.REAL,
)
SHIFTED = Hypothesis(
    "shifted",
    r"$«F»$ consists of the members of $«G»$ plus one fixed function",
    coq="shift_of «F» «G»",
    same_index=True,
    outputs=Outputs.REAL,
)
SUMS = Hypothesis(
    "sums",
    r"$«F»$ consists of the sums of a member of $«G»$ and a member of $«H»$",
    coq=r"inhabited «F_index» /\ sums_of «F» «G» «H»",
    outputs=Outputs.REAL,
)

ALL = Selection("all", r"$«f» \in «F»$")
CONSISTENT = Selection("consistent", r"$«f» \in «F»$ with no loss on $S$", coq="mean «f» «s» = 0")
MINIMISERS = Selection(
    "minimisers", r"$«f» \in «F»$ of least empirical risk", coq="minimises_emp_risk «y» «F» «i» «s»"
)
LOSS_MINIMISERS = Selection(
    "loss_minimisers", MINIMISERS.text, coq="forall k, mean «f» «s» <= mean («F» k) «s»"
)
POSTERIORS = Selection("posteriors", r"posteriors $Q$ on $«F»$", member_type="posterior «F_prior»")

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

# Each of these need not be stated of a class that meets one of the hypotheses beside it.
IMPLIED_BY = {
    BOUNDED: (IN_RANGE, BINARY, LINEAR, AFFINE, L1_LINEAR),
    POINTWISE_BOUNDED: (BOUNDED, IN_RANGE, BINARY, LINEAR, AFFINE, L1_LINEAR, KERNEL),
}
