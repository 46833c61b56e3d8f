"""The numbers that a setting defines."""

from symbounds.catalog.vocabulary.hypotheses import VC_AT_MOST
from symbounds.core.concepts import Quantity, Role
from symbounds.core.symbols import rho


def _estimate(name: str, text: str, truth: Quantity, coq: str = "") -> Quantity:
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

MEAN = Quantity("mean", r"\mu", role=Role.TRUE)
SAMPLE_MEAN = _estimate("sample_mean", r"\bar{«F»}", MEAN)
EXPECTED_SUM = Quantity("expected_sum", r"\mathbb{E}\left[\sum_{i} «F»_i\right]", role=Role.TRUE)
SUM = _estimate("sum", r"\sum_{i} «F»_i", EXPECTED_SUM)
EXPECTED_VALUE = Quantity("expected_value", r"\mathbb{E}[«F»(S)]", role=Role.TRUE)
VALUE = _estimate("value", r"«F»(S)", EXPECTED_VALUE)
MARTINGALE_SUM = Quantity("martingale_sum", r"\sum_{i} «F»_i", role=Role.EMPIRICAL, random=True)
SQUARED_WIDTHS = Quantity("squared_widths", r"\sum_{i} c_i^2", role=Role.WIDTHS)

TEST_RISK = Quantity("test_risk", r"R(«F»)", role=Role.TRUE)
TEST_ERRORS = Quantity("test_errors", "k", role=Role.ERRORS, random=True)
LEARNED_RISK = Quantity("learned_risk", r"R(«F»(S))", role=Role.TRUE, random=True)
LEARNED_EMP_RISK = Quantity(
    "learned_emp_risk", r"\widehat{R}_S(«F»(S))", role=Role.EMPIRICAL, random=True
)

# A member of a class of losses

EXPECTATION = Quantity("expectation", r"\mathbb{E}[«f»(z)]", role=Role.TRUE, per_member=True)
AVERAGE = _estimate("average", r"\frac{1}{«m»}\sum_{i=1}^{«m»} «f»(z_i)", EXPECTATION)
RISK = EXPECTATION.worded(r"R(«f»)")
EMP_RISK = AVERAGE.worded(r"\widehat{R}_S(«f»)")
EXCESS_RISK = Quantity(
    "excess_risk", r"R(«f») - \inf_{«f»' \in «F»} R(«f»')", role=Role.EXCESS, per_member=True
)
EXPECTED_GAP = Quantity(
    "expected_gap",
    r"\mathbb{E}_S\left[\sup_{«f» \in «F»}\left(\mathbb{E}[«f»(z)]"
    r" - \frac{1}{«m»}\sum_{i=1}^{«m»} «f»(z_i)\right)\right]",
    role=Role.EXPECTED_GAP,
)
WEIGHT = Quantity("weight", r"p(«f»)", role=Role.WEIGHT, per_member=True)

POSTERIOR_RISK = Quantity("posterior_risk", r"R(Q)", role=Role.TRUE, per_member=True)
POSTERIOR_EMP_RISK = _estimate("posterior_emp_risk", r"\widehat{R}_S(Q)", POSTERIOR_RISK)
DIVERGENCE = Quantity(
    "divergence", r"\operatorname{KL}(Q \,\|\, P)", role=Role.DIVERGENCE, per_member=True
)

# A classifier. A tie, y h(x) = 0, is an error.

ERROR = Quantity("error", r"R(«f»)", role=Role.TRUE, per_member=True)
EMP_ERROR = _estimate("emp_error", r"\widehat{R}_S(«f»)", ERROR)
EXCESS_ERROR = Quantity("excess_error", EXCESS_RISK.text, role=Role.EXCESS, per_member=True)


def _margin_loss(name: str, text: str, coq: str = "") -> Quantity:
    return Quantity(
        name, text, coq, (rho,), role=Role.EMPIRICAL, random=True, per_member=True, increasing=True
    )


RAMP_LOSS = _margin_loss("ramp_loss", r"\widehat{R}_{S,«rho»}(«f»)")
MARGIN_ERROR = _margin_loss("margin_error", r"\widehat{R}^{<}_{S,«rho»}(«f»)")
WEAK_MARGIN_ERROR = _margin_loss("weak_margin_error", r"\widehat{R}^{\le}_{S,«rho»}(«f»)")

# The size of a class

RAD = Quantity("rad", r"\mathfrak{R}_{«m»}(«F»)", role=Role.COMPLEXITY)
EMP_RAD = Quantity(
    "emp_rad",
    r"\widehat{\mathfrak{R}}_S(«F»)",
    role=Role.EMPIRICAL_COMPLEXITY,
    random=True,
    expectation=RAD,
)
LABELLED_RAD = Quantity("labelled_rad", r"\mathfrak{R}_{«m»}(y«F»)", role=Role.COMPLEXITY)
LABELLED_EMP_RAD = Quantity(
    "labelled_emp_rad",
    r"\widehat{\mathfrak{R}}_S(y«F»)",
    role=Role.EMPIRICAL_COMPLEXITY,
    random=True,
    expectation=LABELLED_RAD,
)
GROWTH = Quantity("growth", r"\Pi_{«F»}(«m»)", role=Role.GROWTH)
VC_DIMENSION = Quantity(
    "vc_dimension", r"\operatorname{VCdim}(«F»)", role=Role.VC_DIMENSION, ceiling=VC_AT_MOST
)
TRACE = Quantity("trace", r"\operatorname{tr}(\mathbf{K})", role=Role.TRACE, random=True)
