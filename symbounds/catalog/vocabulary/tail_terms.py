"""The words for unbounded variables, martingales and statistics of a sample.

A law has a meaningful mean only for bounded functions. So the mean of an unbounded variable is an
object of its family, which the hypothesis pins down.
"""

from symbounds.catalog.vocabulary.objects import (
    IID,
    INDEPENDENT,
    VECTORS,
    D,
    F,
    I,
    X,
    b,
    centre,
    centres,
    differences,
    events,
    laws,
    m,
    mu,
    outcomes,
    path,
    r,
    s,
    sigma,
    space,
    steps,
    terms,
    variance,
    widths,
    x,
)
from symbounds.statements.concepts import Hypothesis, Quantity, Role
from symbounds.statements.setting import Z
from symbounds.terms.substitution import function_sort
from symbounds.terms.tree import NATURAL, REAL, Variable

k = Variable("k", NATURAL)
p, psi, t, _N = (Variable(name, REAL) for name in ("p", "psi", "t", "N"))
_count = Variable("N", NATURAL)
_rows = Variable("row", function_sort(Z, VECTORS(space)))
_points = Variable("pts", function_sort(I, VECTORS(space)))
_mean_vector = Variable("centre", VECTORS(space))

_EACH = r"$«F»_i$ is a fixed function of the $i$-th draw"
_MGF = r"\mathbb{E}[e^{t(«F»_i - \mu)}]"
_NO_GAUSSIAN = " That a Gaussian meets this hypothesis is standard, but is not proved here."


def _unbounded(
    name: str, parameters: tuple[Variable, ...], coq: str, latex: str, bridge: str, more: str = ""
) -> Hypothesis:
    """A hypothesis on unbounded means, which the lemma `bridge` takes from Lebesgue integrals."""
    word = coq.rpartition("/\\ ")[2].split()[0]
    sentence = (
        f"`{word}` holds under any probability measure for measurable variables, if the Lebesgue"
        f" integrals that it speaks of exist and obey it ({bridge}).{more}"
    )
    return Hypothesis(name, parameters, coq=coq, latex=latex, for_measures=sentence)


# One variable

MEAN_AT_MOST = _unbounded(
    "mean_at_most",
    (D, X, mu),
    r"nonnegative «X» /\ mean_at_most «D» «X» «mu»",
    r"$«F»$ is a non-negative random variable whose mean is at most $«mu»$",
    "mean_of_integral",
)
MEAN_EQUALS = Hypothesis(
    "mean_equals", (D, X, mu), coq="mean_equals «D» «X» «mu»", latex=r"$«F»_i$ has mean $«mu»$"
)
MEAN_AND_VARIANCE = _unbounded(
    "mean_and_variance",
    (D, X, centre, variance),
    "mean_and_variance «D» «X» «centre» «variance»",
    rf"{_EACH}, with mean $\mu$ and variance at most $«variance»$",
    "mean_and_variance_of_moments",
)
ONE_MEAN_AND_VARIANCE = MEAN_AND_VARIANCE.worded(
    r"$«F»$ is a random variable with mean $\mu$ and variance at most $«variance»$"
)
LOG_MGF_AT_MOST = _unbounded(
    "log_mgf_at_most",
    (D, X, centre, t, psi),
    "log_mgf_at_most «D» «X» «centre» «t» «psi»",
    rf"{_EACH}, with $\log \mathbb{{E}}[e^{{«t.atom» («F»_i - \mu)}}] \le «psi»$",
    "log_mgf_of_integral",
)
SUBGAUSSIAN = _unbounded(
    "subgaussian",
    (D, X, centre, sigma),
    "subgaussian «D» «X» «centre» «sigma»",
    rf"{_EACH}, has mean $\mu$, and is sub-Gaussian: ${_MGF} \le e^{{t^2 «sigma.atom»^2/2}}$"
    " for every $t$",
    "log_mgf_of_integral",
    _NO_GAUSSIAN,
)
SUBEXPONENTIAL = _unbounded(
    "subexponential",
    (D, X, centre, sigma, b),
    "subexponential «D» «X» «centre» «sigma» «b»",
    rf"{_EACH}, has mean $\mu$, and is sub-exponential: ${_MGF} \le e^{{t^2 «sigma.atom»^2/2}}$"
    " for $|t| < 1/«b.atom»$",
    "log_mgf_of_integral",
)
SUBGAMMA = _unbounded(
    "subgamma",
    (D, X, centre, variance, b),
    "subgamma «D» «X» «centre» «variance» «b»",
    rf"{_EACH}, and is sub-gamma on the right: $\log {_MGF} \le"
    r" «variance.atom» t^2/(2(1 - «b.atom» t))$ for $0 \le t < 1/«b.atom»$",
    "log_mgf_of_integral",
)
BERNSTEIN_MOMENTS = _unbounded(
    "bernstein_moments",
    (D, X, centre, variance, b),
    "bernstein_moments «D» «X» «centre» «variance» «b»",
    r"$\mathbb{E}[\max(«F»_i - \mu, 0)^k] \le k! \, «variance.atom» \, «b.atom»^{k-2}/2$ for each"
    r" $k \ge 3$",
    "mean_of_integral",
)
_SQUARE = r"\le (1 - 2t)^{-1/2}$ for every $t < 1/2$, as for a standard Gaussian"
GAUSSIAN_SQUARE = _unbounded(
    "gaussian_square",
    (D, X),
    "gaussian_square «D» «X»",
    rf"{_EACH}, with $\mathbb{{E}}[e^{{t «F»_i^2}}] {_SQUARE}",
    "gaussian_square_of_integral",
    _NO_GAUSSIAN,
)
REGULAR_DISTRIBUTION = Hypothesis(
    "regular_distribution",
    (D, X),
    coq="regular_distribution «D» «X»",
    latex=rf"{_EACH}, and is measurable",
    for_measures="`regular_distribution` holds under any probability measure for a measurable"
    " variable (measurable_regular_distribution).",
)
OUTCOMES = Hypothesis(
    "outcomes",
    (outcomes, _count),
    coq="outcomes_below «Y» «N»",
    latex=rf"{_EACH}, and is one of $«N»$ outcomes",
)

STATED_MEAN = Quantity(
    "stated_mean", (X, centre), coq="«centre»", latex=r"\mu", symbol="risk", role=Role.TRUE
)
OBSERVATION = Quantity(
    "observation", (X, x), coq="«X» «x»", latex="«F»", symbol="emp_risk", role=Role.EMPIRICAL
)
MOMENT_GENERATING = Quantity(
    "moment_generating",
    (D, X, t),
    coq="«D» (fun z => exp («t» * («X» z - «D» «X»)))",
    latex=r"\mathbb{E}[e^{«t.atom» («F» - \mathbb{E}[«F»])}]",
    symbol="mgf",
)
GAP_MOMENT_GENERATING = Quantity(
    "gap_moment_generating",
    (D, X, m, t),
    coq="iid «D» «m» (fun drawn => exp («t» * («D» «X» - mean «X» drawn)))",
    latex=r"\mathbb{E}_S[e^{«t.atom» (\mathbb{E}[«F»_1] - \bar{«F»})}]",
    symbol="gap_mgf",
    presumes=IID,
)
SUM_MOMENT_GENERATING = Quantity(
    "sum_moment_generating",
    (D, X, m, t),
    coq="iid «D» «m» (fun drawn => exp («t» * total «X» drawn))",
    latex=r"\mathbb{E}_S[e^{«t.atom» \sum_{i} «F»_i}]",
    symbol="sum_mgf",
    presumes=IID,
)
# At a mean of 0 or 1 the sample mean equals it almost surely, so the divergence is 0.
KL_MOMENT = Quantity(
    "kl_moment",
    (D, X, m),
    coq="iid «D» «m» (fun drawn => exp (INR «m» *"
    " (indicator (0 < «D» «X» < 1) * bernoulli_kl (mean «X» drawn) («D» «X»))))",
    latex=r"\mathbb{E}_S[e^{«m.atom» \operatorname{kl}(\bar{«F»}, \mathbb{E}[«F»_1])}]",
    symbol="kl_moment",
    presumes=IID,
)
MEAN_SQUARE = Quantity(
    "mean_square",
    (X, s),
    coq="mean (fun z => «X» z ^ 2) «s»",
    latex=r"\frac{1}{«m»}\sum_{i=1}^{«m»} «F»_i^2",
    symbol="mean_square",
)
SAMPLE_VARIANCE = Quantity(
    "sample_variance",
    (X, s),
    coq="sample_variance «X» «s»",
    latex=r"\widehat{V}",
    symbol="emp_variance",
    definition=r"$\frac{1}{«m»}\sum_{i=1}^{«m»} («F»_i - \bar{«F»})^2$",
)
L1_DISTANCE = Quantity(
    "l1_distance",
    (D, outcomes, _count, s),
    coq="l1_distance «D» «Y» «N» «s»",
    latex=r"\|\widehat{p} - p\|_1",
    symbol="distance",
    definition="the distance between the frequencies of the outcomes and their probabilities",
)
KOLMOGOROV_DISTANCE = Quantity(
    "kolmogorov_distance",
    (D, X, s),
    coq="kolmogorov_distance «D» «X» «s»",
    latex=r"\sup_{x} |\widehat{F}(x) - F(x)|",
    symbol="distance",
    definition="the largest gap between the empirical and the true distribution function of"
    " $«F»_i$",
)

# Several variables or events

RARE_EVENTS = Hypothesis(
    "rare_events",
    (D, events, _N, p),
    coq=r"count_at_most «I» «N» /\ rare_events «D» «A» «p»",
    latex=r"there are at most $«N»$ events $«F»_i$, each of probability at most $«p»$",
)
SUBGAUSSIAN_VARIABLES = _unbounded(
    "subgaussian_variables",
    (D, F, _N, sigma),
    r"inhabited «I» /\ count_at_most «I» «N» /\ subgaussian_class «D» «F» «sigma»",
    r"there are at most $«N»$ random variables $«F»_i$, which may depend on each other, and each is"
    r" centred and sub-Gaussian: $\mathbb{E}[e^{t «F»_i}] \le e^{t^2 «sigma.atom»^2/2}$ for every"
    " $t$",
    "log_mgf_of_integral",
    _NO_GAUSSIAN,
)
SUBGAUSSIAN_TERMS = _unbounded(
    "subgaussian_terms",
    (laws, terms, centres, widths, m),
    "subgaussian_terms «laws» «Xs» «mus» «cs» «m»",
    rf"{_EACH}, has mean $\mu_i$, and is sub-Gaussian:"
    r" $\mathbb{E}[e^{t(«F»_i - \mu_i)}] \le e^{t^2 c_i^2/2}$ for every $t$",
    "log_mgf_of_integral",
    _NO_GAUSSIAN,
)
GAUSSIAN_ROWS = _unbounded(
    "gaussian_rows",
    (D, _rows, _points, _N),
    r"inhabited «I» /\ count_at_most «I» «N» /\ gaussian_rows «row» «pts» «D»",
    r"there are at most $«N»$ points $x_i$ in an inner-product space, the draws are the rows $w$ of"
    r" a matrix $«F»$, and the unit vector $e$ between any two points has"
    rf" $\mathbb{{E}}[e^{{t \langle w, e \rangle^2}}] {_SQUARE}",
    "gaussian_square_of_integral",
    _NO_GAUSSIAN,
)

SOME_EVENT = Quantity(
    "some_event",
    (events, x),
    coq="indicator (exists k, «A» k «x»)",
    latex=r"\mathbf{1}[\bigcup_i «F»_i]",
    symbol="occurs",
    event=r"\bigcup_i «F»_i",
)
MAXIMUM = Quantity(
    "maximum", (F, x), coq="sup (fun k => «F» k «x»)", latex=r"\max_i «F»_i", symbol="maximum"
)
EXPECTED_MAXIMUM = Quantity(
    "expected_maximum",
    (D, F),
    coq="upper_mean «D» (fun z => sup (fun k => «F» k z))",
    latex=r"\mathbb{E}[\max_i «F»_i]",
    symbol="expected_maximum",
)
STATED_SUM = Quantity(
    "stated_sum",
    (terms, centres, m),
    coq="sum_below «m» «mus»",
    latex=r"\sum_{i} \mu_i",
    symbol="risk",
    role=Role.TRUE,
)
CENTRED_SUM_MOMENT_GENERATING = Quantity(
    "centred_sum_moment_generating",
    (laws, terms, centres, m, t),
    coq="upper_mean (independent «laws» «m»)"
    " (fun drawn => exp («t» * (indexed_total «Xs» drawn - sum_below «m» «mus»)))",
    latex=r"\mathbb{E}_S[e^{«t.atom» \sum_{i} («F»_i - \mu_i)}]",
    symbol="sum_mgf",
    presumes=INDEPENDENT,
)
DISTORTION = Quantity(
    "distortion",
    (_rows, _points, s),
    coq="largest_distortion «row» «pts» «s»",
    latex=r"\max_{x_i \ne x_j}"
    r" \left|\frac{\|«F»(x_i - x_j)\|^2}{«m.atom» \|x_i - x_j\|^2} - 1\right|",
    symbol="distortion",
)

# A random vector

VECTOR_IN_BALL = Hypothesis(
    "vector_in_ball",
    (_rows, r),
    coq="vectors_within «row» «r»",
    latex=rf"{_EACH}, with values in an inner-product space and $\|«F»_i\| \le «r»$",
)
MEAN_VECTOR = Hypothesis(
    "mean_vector",
    (D, _rows, _mean_vector),
    coq="is_mean_vector «row» «D» «centre»",
    latex=r"$«F»_i$ has the mean $\mu$, in that $\mathbb{E}[\langle w, «F»_i \rangle] ="
    r" \langle w, \mu \rangle$ for every $w$",
)
VECTOR_DEVIATION = Quantity(
    "vector_deviation",
    (_rows, _mean_vector, s),
    coq="vector_distance (vector_average «row» «s») «centre»",
    latex=r"\|\bar{«F»} - \mu\|",
    symbol="distance",
)

# Martingales

_DIFFERENCES = r"$«F»_1, \ldots, «F»_{«m»}$ are martingale differences"
_ITERATED = (
    "The conditional laws may be any probability measures. If they are those of a measure on paths,"
    " Pr is that measure on measurable events (paths_have_process). The horizon is finite, and no"
    " bound depends on it."
)
_GIVEN_THE_PAST = (
    " For a measurable step, the bound on a conditional mean follows from that on its Lebesgue"
    " integral"
)
SUPERMARTINGALE = Hypothesis(
    "supermartingale",
    (steps, path, mu, m),
    coq="nonnegative_supermartingale «M» «steps» «mu» «m»",
    latex=r"$«F»_0, \ldots, «F»_{«m»}$ is a non-negative supermartingale with $«F»_0 = «mu»$",
    for_measures=f"{_ITERATED}{_GIVEN_THE_PAST} (mean_of_integral).",
)
PREDICTABLE_WIDTHS = Hypothesis(
    "predictable_widths",
    (steps, differences, widths, m),
    coq="predictable_widths «steps» «Ds» «cs» «m»",
    latex=rf"{_DIFFERENCES}, and $«F»_i$ lies in an interval of length $c_i$ that the past fixes",
    for_measures=_ITERATED,
)
SUBGAUSSIAN_DIFFERENCES = Hypothesis(
    "subgaussian_differences",
    (steps, differences, sigma, m),
    coq="subgaussian_differences «steps» «Ds» «sigma» «m»",
    latex=rf"{_DIFFERENCES} that are sub-Gaussian: given the past,"
    r" $\mathbb{E}[e^{t «F»_i}] \le e^{t^2 «sigma.atom»^2/2}$ for every $t$",
    for_measures=f"{_ITERATED}{_GIVEN_THE_PAST} (log_mgf_of_integral).{_NO_GAUSSIAN}",
)
DIFFERENCES_AT_MOST = Hypothesis(
    "differences_at_most",
    (steps, differences, b, m),
    coq="differences_at_most «steps» «Ds» «b» «m»",
    latex=rf"{_DIFFERENCES}, each bounded given the past, with $«F»_i \le «b»$",
    for_measures=_ITERATED,
)

RUNNING_MAXIMUM = Quantity(
    "running_maximum",
    (path, s),
    coq="running_maximum «M» «s»",
    latex=r"\max_{k \le «m»} «F»_k",
    symbol="maximum",
)
LARGEST_PARTIAL_SUM = Quantity(
    "largest_partial_sum",
    (differences, s),
    coq="largest_partial_sum «Ds» «s»",
    latex=r"\max_{k \le «m»} \sum_{i=1}^{k} «F»_i",
    symbol="maximum",
)
PARTIAL_SUM = Quantity(
    "partial_sum",
    (differences, k, s),
    coq="partial_sum «Ds» «k» «s»",
    latex=r"S_{«k»}",
    symbol="emp_risk",
    role=Role.EMPIRICAL,
    definition=r"the sum of the $«F»_i$ with $i \le «k»$",
)
VARIANCE_SUM = Quantity(
    "variance_sum",
    (steps, differences, k, s),
    coq="variance_sum «steps» «Ds» «k» «s»",
    latex=r"W_{«k»}",
    symbol="variance_sum",
    definition=r"the sum of the conditional variances of the $«F»_i$ with $i \le «k»$",
)
