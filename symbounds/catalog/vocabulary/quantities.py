"""The numbers that a setting defines."""

from symbounds.catalog.vocabulary.hypotheses import POINTWISE_BOUNDED, VC_AT_MOST
from symbounds.core.concepts import Quantity, Role
from symbounds.core.symbols import rho


def _estimate(name: str, text: str, truth: Quantity, coq: str) -> Quantity:
    """The sample's unbiased version of a true quantity."""
    return Quantity(
        name,
        text,
        coq,
        role=Role.EMPIRICAL,
        random=True,
        per_member=truth.per_member,
        expectation=truth,
    )


# One random variable

MEAN = Quantity(
    "mean", r"\mu", "«D» «F_variable»", definition=r"the mean of $«F»_i$", role=Role.TRUE
)
SAMPLE_MEAN = _estimate("sample_mean", r"\bar{«F»}", MEAN, "mean «F_variable» «s»")
EXPECTED_SUM = Quantity(
    "expected_sum",
    r"\mathbb{E}\left[\sum_{i} «F»_i\right]",
    "independent «laws» «m» (indexed_total «F_terms»)",
    role=Role.TRUE,
)
SUM = _estimate("sum", r"\sum_{i} «F»_i", EXPECTED_SUM, "indexed_total «F_terms» «s»")
EXPECTED_VALUE = Quantity(
    "expected_value", r"\mathbb{E}[«F»(S)]", "independent «laws» «m» «F_function»", role=Role.TRUE
)
VALUE = _estimate("value", r"«F»(S)", EXPECTED_VALUE, "«F_function» «s»")
MARTINGALE_SUM = Quantity(
    "martingale_sum",
    r"\sum_{i} «F»_i",
    "martingale_total «F_differences» «s»",
    role=Role.EMPIRICAL,
    random=True,
)
SQUARED_WIDTHS = Quantity(
    "squared_widths", r"\sum_{i} c_i^2", "sum_squares «F_widths» «m»", role=Role.WIDTHS
)

TEST_RISK = Quantity("test_risk", r"R(«F»)", "risk «D» «y» «F_variable»", role=Role.TRUE)
TEST_ERRORS = Quantity(
    "test_errors",
    "k",
    "errors «y» «F_variable» «s»",
    definition=r"the number of errors of $«F»$ on $S$",
    role=Role.ERRORS,
    random=True,
)
LEARNED_RISK = Quantity(
    "learned_risk", r"R(«F»(S))", "«D» («F» («F_algorithm» «s»))", role=Role.TRUE, random=True
)
LEARNED_EMP_RISK = Quantity(
    "learned_emp_risk",
    r"\widehat{R}_S(«F»(S))",
    "mean («F» («F_algorithm» «s»)) «s»",
    role=Role.EMPIRICAL,
    random=True,
)

# A member of a class of losses

EXPECTATION = Quantity(
    "expectation", r"\mathbb{E}[«f»(z)]", "«D» «f»", role=Role.TRUE, per_member=True
)
AVERAGE = _estimate(
    "average", r"\frac{1}{«m»}\sum_{i=1}^{«m»} «f»(z_i)", EXPECTATION, "mean «f» «s»"
)
RISK = EXPECTATION.worded(r"R(«f»)")
EMP_RISK = AVERAGE.worded(r"\widehat{R}_S(«f»)")
EXCESS_RISK = Quantity(
    "excess_risk",
    r"R(«f») - \inf_{«f»' \in «F»} R(«f»')",
    "(«D» «f» - inf (fun k => «D» («F» k)))",
    role=Role.EXCESS,
    per_member=True,
)
EXPECTED_GAP = Quantity(
    "expected_gap",
    r"\mathbb{E}_S\left[\sup_{«f» \in «F»}\left(\mathbb{E}[«f»(z)]"
    r" - \frac{1}{«m»}\sum_{i=1}^{«m»} «f»(z_i)\right)\right]",
    "expected_gap «D» «F» «m»",
    role=Role.EXPECTED_GAP,
)
WEIGHT = Quantity("weight", r"p(«f»)", "«F_weights» «i»", role=Role.WEIGHT, per_member=True)

POSTERIOR_RISK = Quantity(
    "posterior_risk", r"R(Q)", "posterior_risk «D» «F» «i»", role=Role.TRUE, per_member=True
)
POSTERIOR_EMP_RISK = _estimate(
    "posterior_emp_risk", r"\widehat{R}_S(Q)", POSTERIOR_RISK, "posterior_emp_risk «F» «i» «s»"
)
DIVERGENCE = Quantity(
    "divergence",
    r"\operatorname{KL}(Q \,\|\, P)",
    "divergence «i»",
    role=Role.DIVERGENCE,
    per_member=True,
)

# A classifier. A tie, y h(x) = 0, is an error.

ERROR = Quantity("error", r"R(«f»)", "risk «D» «y» «f»", role=Role.TRUE, per_member=True)
EMP_ERROR = _estimate("emp_error", r"\widehat{R}_S(«f»)", ERROR, "emp_risk «y» «f» «s»")
EXCESS_ERROR = Quantity(
    "excess_error",
    EXCESS_RISK.text,
    "excess_risk «D» «y» «F» «i»",
    role=Role.EXCESS,
    per_member=True,
)


def _margin_loss(name: str, text: str, coq: str, definition: str) -> Quantity:
    return Quantity(
        name,
        text,
        coq,
        (rho,),
        role=Role.EMPIRICAL,
        random=True,
        per_member=True,
        increasing=True,
        definition=definition,
    )


RAMP_LOSS = _margin_loss(
    "ramp_loss",
    r"\widehat{R}_{S,«rho»}(«f»)",
    "emp_margin_loss «y» «rho» «f» «s»",
    r"the sample mean of $\min(1, \max(0, 1 - y «f»(x)/«rho»))$",
)
MARGIN_ERROR = _margin_loss(
    "margin_error",
    r"\widehat{R}^{<}_{S,«rho»}(«f»)",
    "mean (below_margin «y» «rho» «f») «s»",
    r"the share of the sample with $y «f»(x) < «rho»$",
)
WEAK_MARGIN_ERROR = _margin_loss(
    "weak_margin_error",
    r"\widehat{R}^{\le}_{S,«rho»}(«f»)",
    "mean (within_margin «y» «rho» «f») «s»",
    r"the share of the sample with $y «f»(x) \le «rho»$",
)

# The size of a class

RAD = Quantity("rad", r"\mathfrak{R}_{«m»}(«F»)", "rad «D» «F» «m»", role=Role.COMPLEXITY)
EMP_RAD = Quantity(
    "emp_rad",
    r"\widehat{\mathfrak{R}}_S(«F»)",
    "emp_rad «F» «s»",
    role=Role.EMPIRICAL_COMPLEXITY,
    random=True,
    expectation=RAD,
    finite=POINTWISE_BOUNDED.coq,
)
LABELLED_RAD = Quantity(
    "labelled_rad",
    r"\mathfrak{R}_{«m»}(y«F»)",
    "rad «D» (fun k z => «y» z * «F» k z) «m»",
    role=Role.COMPLEXITY,
)
LABELLED_EMP_RAD = Quantity(
    "labelled_emp_rad",
    r"\widehat{\mathfrak{R}}_S(y«F»)",
    "emp_rad (fun k z => «y» z * «F» k z) «s»",
    role=Role.EMPIRICAL_COMPLEXITY,
    random=True,
    expectation=LABELLED_RAD,
)
GROWTH = Quantity("growth", r"\Pi_{«F»}(«m»)", "growth «F» «m»", role=Role.GROWTH)
VC_DIMENSION = Quantity(
    "vc_dimension",
    r"\operatorname{VCdim}(«F»)",
    "vc_dimension «F»",
    role=Role.VC_DIMENSION,
    finite="inhabited «F_index»",
    ceiling=VC_AT_MOST,
)
TRACE = Quantity(
    "trace", r"\operatorname{tr}(\mathbf{K})", "trace «F_kernel» «s»", role=Role.TRACE, random=True
)
