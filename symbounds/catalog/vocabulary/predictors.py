"""The words for networks, for many classes or labels, for boxes, and for regularised learners."""

from symbounds.catalog.vocabulary.objects import (
    F2,
    IID,
    TAGGED,
    D,
    F,
    G,
    K,
    Lambda,
    a,
    algorithm,
    classes,
    d,
    f,
    labels,
    m,
    n,
    r,
    rho,
    s,
    scores,
    shares,
    target,
    terms,
    y,
)
from symbounds.statements.concepts import Hypothesis, Outputs, Quantity, Role, Selection
from symbounds.terms.tree import NATURAL, Variable

depth, k = Variable("depth", NATURAL), Variable("k", NATURAL)

# Networks

_NETWORKS = (
    r"$«F»$ consists of maps $x \mapsto W_D \phi(\cdots \phi(W_1 x))$ of depth $D = «depth»$"
)
TWO_LAYER = Hypothesis(
    "two_layer",
    (F, r, Lambda),
    coq=r"inhabited «I» /\ two_layer_class «F» «r» «Lambda»",
    latex=r"$«F»$ consists of maps $x \mapsto \sum_j w_j \max(0, \langle u_j, x \rangle)$ of any"
    r" width, with $\sum_j |w_j| \|u_j\| \le «Lambda»$ and $\|x\| \le «r»$",
    outputs=Outputs.REAL,
)
L1_NETWORK = Hypothesis(
    "l1_network",
    (F, r, Lambda, depth, n),
    coq=r"inhabited «I» /\ l1_network_class «F» «r» «Lambda» «depth» «n»",
    latex=rf"{_NETWORKS} and any width on $\mathbb{{R}}^{{«n»}}$, where $\phi$ has Lipschitz"
    r" constant 1 and fixes 0, $\|x\|_\infty \le «r»$, the rows of $W_i$ have an $\ell_1$ norm of"
    r" at most a fixed $M_i$, and $\prod_{i} M_i \le «Lambda»$",
    outputs=Outputs.REAL,
)
FROBENIUS_NETWORK = Hypothesis(
    "frobenius_network",
    (F, r, Lambda, depth),
    coq=r"inhabited «I» /\ frobenius_network_class «F» «r» «Lambda» «depth»",
    latex=rf"{_NETWORKS} and any width, where $\phi$ has Lipschitz constant 1 and is positively"
    r" homogeneous, $\|x\| \le «r»$, and $\prod_{i} \|W_i\|_F \le «Lambda»$",
    outputs=Outputs.REAL,
)

# Other complexities

CENTRED_IMAGE = Hypothesis(
    "centred_image",
    (F, G, K),
    coq="centred_lipschitz_image «F» «G» «K»",
    latex=r"$«F» = \Phi \circ «G»$, where $\Phi$ fixes 0 and has Lipschitz constant $«K»$ at each"
    " example",
    outputs=Outputs.REAL,
)
VECTOR_CLASS = Hypothesis(
    "vector_class",
    (scores, n),
    coq=r"inhabited «I» /\ coordinates_bounded «Fs» «n»",
    latex=r"$«F»$ is a non-empty class of maps into $\mathbb{R}^{«n»}$, bounded at each point",
)
VECTOR_IMAGE = Hypothesis(
    "vector_image",
    (F, scores, n, K),
    coq="vector_lipschitz_image «Fs» «n» «F» «K»",
    latex=r"$«F» = \Phi \circ «G»$, where $\Phi$ has Lipschitz constant $«K»$ in the Euclidean norm"
    r" of $\mathbb{R}^{«n»}$ at each example",
    outputs=Outputs.REAL,
)
ABSOLUTE_RAD = Quantity(
    "absolute_rad",
    (F, s),
    coq="abs_rad «F» «s»",
    latex=r"\widehat{\mathfrak{R}}^{\mathrm{abs}}_S(«F»)",
    symbol="rad",
    definition=r"$\mathbb{E}_\sigma \sup_{«f» \in «F»} |\frac{1}{«m»}\sum_{i} \sigma_i «f»(z_i)|$",
)
VECTOR_RAD = Quantity(
    "vector_rad",
    (scores, n, s),
    coq="vector_rad «Fs» «n» «s»",
    latex=r"\widehat{\mathfrak{R}}^{\mathrm{vec}}_S(«F»)",
    symbol="rad",
    definition=r"$\mathbb{E}_\sigma \sup_{«f» \in «F»} \frac{1}{«m»}\sum_{i, k} \sigma_{ik}"
    r" «f»_k(z_i)$",
)

# Many labels

MANY_LABELS = Hypothesis(
    "many_labels",
    (labels, k),
    coq="outcomes_below «Y» «k»",
    latex=r"each label $y$ is one of $«k»$ classes",
)
SCORES_IN = Hypothesis(
    "scores_in",
    (scores, F2, k),
    coq=r"inhabited «I» /\ scores_in «k» «Fs» «F2»",
    latex=r"each $«f» \in «F»$ gives each of the $«k»$ classes a score that is a member of $«G»$",
)
MEASURABLE_MARGINS = Hypothesis(
    "measurable_margins",
    (D, labels, scores, k, m),
    coq="multiclass_swappable «k» «Y» «D» «Fs» «m»",
    latex=r"suprema over the losses of $«F»$ are measurable",
    for_measures="`multiclass_swappable` holds under any law of finite support"
    " (finite_support_margin_swappable), and under any probability measure if the margins are a"
    " countable or separable class of measurable functions (separable_margin_swappable).",
)
MULTICLASS_ERROR = Quantity(
    "multiclass_error",
    (D, labels, scores, k, f),
    coq="multiclass_risk «k» «Y» «D» («Fs» «f»)",
    latex="R(«f»)",
    symbol="risk",
    role=Role.TRUE,
    definition=r"the probability that the margin $\mu_{«f»} = «f»_y(x) - \max_{c \ne y} «f»_c(x)$"
    " is at most 0",
)
MULTICLASS_LOSS = Quantity(
    "multiclass_loss",
    (labels, scores, k, rho, f, s),
    coq="multiclass_margin_loss «k» «Y» «rho» («Fs» «f») «s»",
    latex=r"\widehat{R}_{S,«rho»}(«f»)",
    symbol="emp_risk",
    role=Role.EMPIRICAL,
    definition=r"the sample mean of $\min(1, \max(0, 1 - \mu_{«f»}/«rho»))$",
)

# Classifiers with no training error

FITTING = Selection(
    "fitting",
    (y, F, f, s),
    coq="emp_risk «y» («F» «f») «s» = 0",
    latex=r"$«f» \in «F»$ with no error on $S$",
)
MEASURABLE_OVERFITTING = Hypothesis(
    "measurable_overfitting",
    (D, y, F, m),
    coq="overfit_swappable «D» «y» «F» «m»",
    latex=r"the event that some member of $«F»$ fits one sample and not another is measurable",
    outputs=Outputs.SIGNS,
    for_measures="`overfit_swappable` holds under any law of finite support"
    " (finite_support_overfit_swappable), and under any probability measure for a measurable label"
    " and a countable or separable class of measurable classifiers (separable_overfit_swappable).",
)
DOUBLE_GROWTH = Quantity(
    "double_growth",
    (F, m),
    coq="growth «F» (2 * «m»)",
    latex=r"\Pi_{«F»}(2 «m.atom»)",
    symbol="growth2",
)

# The tightest box. The `terms` are the coordinates of an example.

BOX_TARGET = Hypothesis(
    "box_target",
    (terms, target, d),
    coq="is_box «Xs» «d» «T»",
    latex=r"the positive examples are those in a fixed axis-aligned box of $\mathbb{R}^{«d»}$",
)
MEASURABLE_COORDINATES = Hypothesis(
    "measurable_coordinates",
    (D, terms, d),
    coq="regular_coordinates «Xs» «d» «D»",
    latex=r"each of the $«d»$ coordinates is measurable",
    for_measures="`regular_coordinates` holds under any probability measure for measurable"
    " coordinates (measurable_regular_distribution).",
)
BOX_RISK = Quantity(
    "box_risk",
    (D, terms, target, d, s),
    coq="Pr «D» (box_errs «Xs» «d» «T» «s»)",
    latex="R(«F»_S)",
    symbol="risk",
    role=Role.TRUE,
    definition="the risk of the smallest box $«F»_S$ around the positive examples of $S$, which is"
    " empty if there are none",
)

# A regularised learner

REGULARIZED = Hypothesis(
    "regularized",
    (F, algorithm, K, r, a),
    coq="regularized_learner «F» «run» «K» «r» «a»",
    latex=r"$«F»(S)$ minimises the mean loss plus $«a.atom» \|w\|^2$ over a convex set of weights"
    r" $w$, and the loss is convex in $w$ with Lipschitz constant $«K.atom» \cdot «r.atom»$",
)
STABILITY = Quantity(
    "stability",
    (F, algorithm),
    coq="stability_constant «F» «run»",
    latex=r"\beta(«F»)",
    symbol="stability",
    definition="the most by which replacing one draw changes the loss of $«F»(S)$ at any point",
)

# A sequence of classes. A member is tagged with its class.

tagged = Variable("f", TAGGED(classes))
_CLASS, _MEMBER = "«Fk» (projT1 «f»)", "«Fk» (projT1 «f») (projT2 «f»)"
UNIT_CLASSES = Hypothesis(
    "unit_classes",
    (classes,),
    coq="classes_in_range «Fk» 0 1",
    latex=r"$«F»_1, «F»_2, \ldots$ are classes whose losses lie in $[0, 1]$",
)
MEASURABLE_CLASSES = Hypothesis(
    "measurable_classes",
    (D, classes, m),
    coq="classes_swappable «Fk» «D» «m»",
    latex=r"suprema over each $«F»_k$ are measurable",
    for_measures="`classes_swappable` holds under any law of finite support"
    " (finite_support_swappable), and under any probability measure if each class is countable or"
    " separable, with measurable members (separable_swappable).",
)
WEIGHTED_CLASSES = Hypothesis(
    "weighted_classes",
    (shares,),
    coq="weights «p»",
    latex=r"each $«F»_k$ has a fixed weight $p_k > 0$, and their sum is at most $1$",
)
TAGGED_RISK = Quantity(
    "tagged_risk",
    (D, classes, tagged),
    coq=f"«D» ({_MEMBER})",
    latex="R(«f»)",
    symbol="risk",
    role=Role.TRUE,
)
TAGGED_EMP_RISK = Quantity(
    "tagged_emp_risk",
    (classes, tagged, s),
    coq=f"mean ({_MEMBER}) «s»",
    latex=r"\widehat{R}_S(«f»)",
    symbol="emp_risk",
    role=Role.EMPIRICAL,
)
TAGGED_RAD = Quantity(
    "tagged_rad",
    (D, classes, tagged, m),
    coq=f"rad «D» ({_CLASS}) «m»",
    latex=r"\mathfrak{R}_{«m»}(«F»_k)",
    symbol="rad",
    presumes=IID,
)
TAGGED_WEIGHT = Quantity(
    "tagged_weight", (classes, shares, tagged), coq="«p» (projT1 «f»)", latex="p_k", symbol="p"
)
