"""Structural assumptions, and the members that a statement holds for."""

from symbounds.catalog.vocabulary.objects import (
    F2,
    F3,
    IID,
    INDEPENDENT,
    B,
    D,
    F,
    G,
    L,
    Lambda,
    M,
    X,
    a,
    algorithm,
    b,
    beta,
    c,
    differences,
    f,
    function,
    kernel,
    m,
    n,
    prior,
    r,
    s,
    steps,
    terms,
    variance,
    weights,
    widths,
    y,
)
from symbounds.statements.concepts import ALL, Hypothesis, Outputs, Selection
from symbounds.statements.setting import Z
from symbounds.terms.tree import REAL, TYPE, Variable

__all__ = ["ALL", "IID", "INDEPENDENT"]

# A size or a dimension is bounded by a real number, which need not be whole.
_N, _d = Variable("N", REAL), Variable("d", REAL)

SOME_EXAMPLE = Hypothesis(
    "some_example", (Z,), coq="inhabited «Z»", latex="there is an example", routine=True
)

# One random variable

VARIABLE_IN_RANGE = Hypothesis(
    "variable_in_range",
    (X, a, b),
    latex=r"$«F»_i$ is a fixed function of the $i$-th draw, with values in $[«a», «b»]$",
    coq="in_range «X» «a» «b»",
)
TERMS_IN_RANGES = Hypothesis(
    "terms_in_ranges",
    (terms, widths, m),
    latex=r"$«F»_i$ is a fixed function of the $i$-th draw, with values in an interval of width"
    " $c_i$",
    coq="widths «Xs» «cs» «m»",
)
BOUNDED_DIFFERENCES = Hypothesis(
    "bounded_differences",
    (function, widths),
    latex=r"changing the $i$-th draw changes $«F»(S)$ by at most $c_i$",
    coq="bounded_differences «g» «cs»",
)
BOUNDED_ABOVE_MEAN = Hypothesis(
    "bounded_above_mean",
    (D, X, b),
    latex=r"$«F»_i$ is a fixed bounded function of the $i$-th draw, at most $«b»$ above its mean"
    r" $\mu$",
    coq="at_most_above_mean «D» «X» «b»",
)
NEAR_MEAN = Hypothesis(
    "near_mean",
    (D, X, b),
    latex=r"$«F»_i$ is a fixed function of the $i$-th draw, with $|«F»_i - \mu| \le «b»$",
    coq="near_mean «D» «X» «b»",
)
VARIANCE_AT_MOST = Hypothesis(
    "variance_at_most",
    (D, X, variance),
    latex=r"the variance of $«F»_i$ is at most $«variance»$",
    coq="variance_at_most «D» «X» «variance»",
)
MARTINGALE = Hypothesis(
    "martingale",
    (steps, differences, widths, m),
    latex=r"$«F»_1, «F»_2, \ldots$ are martingale differences with $|«F»_i| \le c_i$",
    coq="martingale_differences «steps» «Ds» «cs» «m»",
    for_measures="The conditional laws may be any probability measures. If they are those of a"
    " measure on paths, Pr is that measure on measurable events (paths_have_process).",
)
MEASURABLE_VARIABLE = Hypothesis(
    "measurable_variable",
    (D, X),
    latex=r"$«F»_i$ is measurable",
    coq="regular_variable «D» «X»",
    for_measures="`regular_variable` holds under any probability measure for a measurable variable"
    " (measurable_regular).",
)
FIXED_CLASSIFIER = Hypothesis(
    "fixed_classifier", latex=r"the classifier $«F»$ does not depend on $S$"
)
STABLE = Hypothesis(
    "stable",
    (F, algorithm, M, beta),
    latex=r"$«F»$ is a deterministic algorithm with loss in $[0, «M»]$, and replacing one draw"
    r" changes the loss of $«F»(S)$ at any point by at most $«beta»$",
    coq=r"class_in_range «F» 0 «M» /\ stable «F» «run» «beta»",
)
MEASURABLE_ALGORITHM = Hypothesis(
    "measurable_algorithm",
    (D, F, algorithm),
    latex=r"the loss of $«F»(S)$ is jointly measurable in the sample and the example",
    coq="resamplable «D» «F» «run»",
    for_measures="`resamplable` holds under any probability measure if the loss is jointly"
    " measurable in the sample and the example (measurable_resamplable).",
)

# Classes of losses

IN_RANGE = Hypothesis(
    "in_range",
    (F, a, b),
    latex=r"$«F»$ is a non-empty class of functions with values in $[«a», «b»]$",
    coq=r"inhabited «I» /\ class_in_range «F» «a» «b»",
)
LOSS_IN_RANGE = IN_RANGE.worded(r"$«F»$ is a non-empty class whose losses lie in $[«a», «b»]$")
BOUNDED = Hypothesis(
    "bounded",
    (F,),
    latex=r"$«F»$ is a non-empty bounded class of real functions",
    coq=r"inhabited «I» /\ bounded_class «F»",
    routine=True,
)
POINTWISE_BOUNDED = Hypothesis(
    "pointwise_bounded",
    (F,),
    latex=r"$«F»$ is a non-empty class of real functions, bounded at each point",
    coq=r"inhabited «I» /\ pointwise_bounded «F»",
    routine=True,
)
MEASURABLE = Hypothesis(
    "measurable",
    (D, F, m),
    latex=r"suprema over $«F»$ are measurable",
    coq="swappable «D» «F» «m»",
    for_measures="`swappable` holds under any law of finite support (finite_support_swappable),"
    " and under any probability measure for a countable or separable class of bounded measurable"
    " functions (separable_swappable).",
)
FINITE = Hypothesis(
    "finite", (F, _N), latex=r"$«F»$ has at most $«N»$ members", coq="size_at_most «F» «N»"
)
WEIGHTED = Hypothesis(
    "weighted",
    (weights,),
    latex=r"$«F»$ is countable, with fixed positive weights $p(«f»)$ whose sum is at most $1$",
    coq="weights «p»",
)
PRIOR = Hypothesis("prior", latex=r"the prior $P$ on $«F»$ does not depend on $S$")
JOINTLY_MEASURABLE = Hypothesis(
    "jointly_measurable",
    (D, F, prior, m),
    latex=r"the loss is jointly measurable in $«f» \in «F»$ and the example",
    coq="prior_swappable «D» «F» «P» «m»",
    presumes=PRIOR,
    for_measures="`prior_swappable` holds for any probability measure and prior if the loss is"
    " jointly measurable (measurable_prior_swappable). Every measurable density of finite"
    " divergence gives a posterior (measurable_density_posterior).",
)
CONTINUOUS_PROBABILITY = Hypothesis(
    "continuous_probability",
    (D, F, prior, m),
    latex=r"averages of that loss over the prior on $«F»$ are measurable in $S$",
    coq="prior_continuous «D» «F» «P» «m»",
    for_measures="So does `prior_continuous` (measurable_prior_continuous).",
)
FEW_VECTORS = Hypothesis(
    "few_vectors",
    (F, m, _N, r),
    latex=r"on any sample the values of $«F»$ form at most $«N»$ vectors, of Euclidean norm at most"
    r" $«r»$",
    coq=r"inhabited «I» /\ (forall t : sample «Z» «m»,"
    r" vectors_at_most «F» t «N» /\ norms_at_most «F» t «r»)",
)

# Classifiers

LABELS = Hypothesis("labels", (y,), latex=r"the labels $y$ are $\pm 1$", coq="sign_valued «y»")
MEASURABLE_LOSSES = Hypothesis(
    "measurable_losses",
    (D, y, F, m),
    latex=r"suprema over the losses of $«F»$ are measurable",
    coq="margin_swappable «D» «y» «F» «m»",
    outputs=Outputs.SIGNS | Outputs.SCORES,
    for_measures="`margin_swappable` holds under any law of finite support"
    " (finite_support_margin_swappable), and under any probability measure for a measurable label"
    " and a countable or separable class of measurable functions (separable_margin_swappable).",
)
BINARY = Hypothesis(
    "binary",
    (F,),
    latex=r"$«F»$ is a non-empty class of functions with values $\pm 1$",
    coq=r"inhabited «I» /\ binary_class «F»",
    outputs=Outputs.SIGNS,
)
VC_AT_MOST = Hypothesis(
    "vc_at_most",
    (F, _d),
    latex=r"$«F»$ has VC dimension at most $«d»$",
    coq="vc_at_most «F» «d»",
    outputs=Outputs.SIGNS,
)
FINITE_VC = Hypothesis(
    "finite_vc",
    (F,),
    latex=r"$«F»$ is a non-empty class of finite VC dimension",
    coq=r"inhabited «I» /\ (exists k : R, vc_at_most «F» k)",
    outputs=Outputs.SIGNS,
    routine=True,
)
HYPERPLANES = Hypothesis(
    "hyperplanes",
    (F, n),
    latex=r"$«F»$ consists of the signs of $\langle w, x \rangle + b$ on $\mathbb{R}^{«n»}$",
    coq="hyperplanes «F» «n»",
    outputs=Outputs.SIGNS,
)
HOMOGENEOUS_HYPERPLANES = Hypothesis(
    "homogeneous_hyperplanes",
    (F, n),
    latex=r"$«F»$ consists of the signs of $\langle w, x \rangle$ on $\mathbb{R}^{«n»}$",
    coq="homogeneous_hyperplanes «F» «n»",
    outputs=Outputs.SIGNS,
)
CANONICAL_HYPERPLANES = Hypothesis(
    "canonical_hyperplanes",
    (F, r, Lambda),
    latex=r"$«F»$ consists of signs of $\langle w, x \rangle$ with $\|w\| \le «Lambda»$, on a set"
    r" of points that all have $\|x\| \le «r»$ and $|\langle w, x \rangle| \ge 1$",
    coq=r"inhabited «I» /\ canonical_hyperplanes «F» «r» «Lambda»",
    outputs=Outputs.SIGNS,
    on_sample=True,
)

# Linear scores

LINEAR = Hypothesis(
    "linear",
    (F, r, Lambda),
    latex=r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle$ in an inner-product space, with"
    r" $\|w\| \le «Lambda»$ and $\|x\| \le «r»$",
    coq=r"inhabited «I» /\ linear_class «F» «r» «Lambda»",
    formula=r"\{x«nth» \mapsto \langle w, x«nth» \rangle : \|w\| \le «Lambda»\}",
    where=r"$x«nth»$ lies in an inner-product space and $\|x«nth»\| \le «r»$",
    outputs=Outputs.REAL,
)
KERNEL = Hypothesis(
    "kernel",
    (F, kernel, Lambda),
    latex=r"$«F»$ consists of functions of norm at most $«Lambda»$ in the space of a fixed positive"
    r" semidefinite kernel, whose Gram matrix on $S$ is $\mathbf{K}$",
    coq=r"inhabited «I» /\ kernel_class «F» «K» «Lambda»",
    outputs=Outputs.REAL,
)
KERNEL_RADIUS = Hypothesis(
    "kernel_radius",
    (kernel, r),
    latex=r"the kernel of $«F»$ has $\sqrt{K(x, x)} \le «r»$",
    coq="kernel_radius «K» «r»",
)
AFFINE = Hypothesis(
    "affine",
    (F, r, Lambda, B),
    latex=r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle + b$ in an inner-product space,"
    r" with $\|w\| \le «Lambda»$, $|b| \le «B»$ and $\|x\| \le «r»$",
    coq=r"inhabited «I» /\ affine_class «F» «r» «Lambda» «B»",
    outputs=Outputs.REAL,
)
L1_LINEAR = Hypothesis(
    "l1_linear",
    (F, r, Lambda, n),
    latex=r"$«F»$ consists of maps $x \mapsto \langle w, x \rangle$ on $\mathbb{R}^{«n»}$, with"
    r" $\|w\|_1 \le «Lambda»$ and $\|x\|_\infty \le «r»$",
    coq=r"inhabited «I» /\ l1_class «F» «r» «Lambda» «n»",
    outputs=Outputs.REAL,
)

# One class made from others

ZERO_ONE_LOSSES = Hypothesis(
    "zero_one_losses",
    (F, G, y),
    latex=r"$«F»$ consists of the 0-1 losses of $«G»$",
    coq="zero_one_class «F» «G» «y»",
    outputs=Outputs.LOSSES,
)
LIPSCHITZ_IMAGE = Hypothesis(
    "lipschitz_image",
    (F, G, L),
    latex=r"$«F» = \Phi \circ «G»$, where $\Phi$ has Lipschitz constant $«L»$ at each example",
    coq="lipschitz_image «F» «G» «L»",
    formula=r"\Phi«nth» \circ «G»",
    where=r"$\Phi«nth»$ has Lipschitz constant $«L»$ at each example",
    outputs=Outputs.REAL,
)
CONVEX_HULL = Hypothesis(
    "convex_hull",
    (F, F2),
    latex=r"$«F»$ is the convex hull of $«G»$",
    coq=r"inhabited «I» /\ in_convex_hull «F» «F2»",
    formula=r"\operatorname{conv}(«G»)",
    outputs=Outputs.REAL,
)
SCALED = Hypothesis(
    "scaled",
    (F, G, c),
    latex=r"$«F»$ consists of the members of $«G»$ multiplied by $«c»$",
    coq="scaled_by «F» «G» «c»",
    formula=r"«c.atom» \cdot «G»",
    outputs=Outputs.REAL,
)
SHIFTED = Hypothesis(
    "shifted",
    (F, G),
    latex=r"$«F»$ consists of the members of $«G»$ plus one fixed function",
    coq="shift_of «F» «G»",
    formula=r"«G» + \psi«nth»",
    where=r"$\psi«nth»$ is a fixed function",
    outputs=Outputs.REAL,
)
SUMS = Hypothesis(
    "sums",
    (F, F2, F3),
    latex=r"$«F»$ consists of the sums of a member of $«G»$ and a member of $«H»$",
    coq=r"inhabited «I» /\ sums_of «F» «F2» «F3»",
    formula=r"«G» + «H»",
    outputs=Outputs.REAL,
)

# Members

CONSISTENT = Selection(
    "consistent",
    (F, f, s),
    latex=r"$«f» \in «F»$ with no loss on $S$",
    coq="mean («F» «f») «s» = 0",
)
MINIMISERS = Selection(
    "minimisers",
    (y, F, f, s),
    latex=r"$«f» \in «F»$ of least empirical risk",
    coq="minimises_emp_risk «y» «F» «f» «s»",
)
LOSS_MINIMISERS = Selection(
    "loss_minimisers",
    (F, f, s),
    latex=MINIMISERS.latex,
    coq="forall k, mean («F» «f») «s» <= mean («F» k) «s»",
)
POSTERIORS = Selection("posteriors", (prior,), TYPE, "posterior «P»", r"posteriors $Q$ on $«F»$")
