"""The numbers that a setting defines."""

from typing import Any

from symbounds.catalog.vocabulary.hypotheses import FIXED_CLASSIFIER, POSTERIORS
from symbounds.catalog.vocabulary.objects import (
    IID,
    INDEPENDENT,
    D,
    F,
    X,
    algorithm,
    differences,
    f,
    function,
    kernel,
    laws,
    m,
    prior,
    rho,
    s,
    terms,
    weights,
    widths,
    y,
)
from symbounds.statements.concepts import Quantity, Role
from symbounds.terms.tree import Variable

Parameters = tuple[Variable, ...]

posterior = Variable("f", POSTERIORS(prior))


def _quantity(
    name: str, parameters: Parameters, latex: str, coq: str, symbol: str, role: Role, **more: Any
) -> Quantity:
    return Quantity(name, parameters, coq=coq, latex=latex, symbol=symbol, role=role, **more)


def _true(name: str, parameters: Parameters, latex: str, coq: str, **more: Any) -> Quantity:
    return _quantity(name, parameters, latex, coq, "risk", Role.TRUE, **more)


def _empirical(name: str, parameters: Parameters, latex: str, coq: str, **more: Any) -> Quantity:
    return _quantity(name, parameters, latex, coq, "emp_risk", Role.EMPIRICAL, **more)


# One random variable

MEAN = _true("mean", (D, X), r"\mu", "«D» «X»", definition=r"the mean of $«F»_i$")
SAMPLE_MEAN = _empirical("sample_mean", (X, s), r"\bar{«F»}", "mean «X» «s»", expectation=MEAN)
EXPECTED_SUM = _true(
    "expected_sum",
    (laws, terms, m),
    r"\mathbb{E}\left[\sum_{i} «F»_i\right]",
    "independent «laws» «m» (indexed_total «Xs»)",
    presumes=INDEPENDENT,
)
SUM = _empirical(
    "sum", (terms, s), r"\sum_{i} «F»_i", "indexed_total «Xs» «s»", expectation=EXPECTED_SUM
)
EXPECTED_VALUE = _true(
    "expected_value",
    (laws, function),
    r"\mathbb{E}[«F»(S)]",
    "independent «laws» «m» «g»",
    presumes=INDEPENDENT,
)
VALUE = _empirical("value", (function, s), r"«F»(S)", "«g» «s»", expectation=EXPECTED_VALUE)
VALUE_VARIANCE = _quantity(
    "value_variance",
    (laws, function),
    r"\operatorname{Var}[«F»(S)]",
    "independent «laws» «m» (fun drawn => («g» drawn - independent «laws» «m» «g») ^ 2)",
    "value_variance",
    Role.OTHER,
    presumes=INDEPENDENT,
)
MARTINGALE_SUM = _empirical(
    "martingale_sum", (differences, s), r"\sum_{i} «F»_i", "martingale_total «Ds» «s»"
)
SQUARED_WIDTHS = _quantity(
    "squared_widths", (widths, m), r"\sum_{i} c_i^2", "sum_squares «cs» «m»", "sum_c2", Role.WIDTHS
)

TEST_RISK = _true("test_risk", (D, y, X), r"R(«F»)", "risk «D» «y» «X»", presumes=FIXED_CLASSIFIER)
TEST_ERRORS = _quantity(
    "test_errors",
    (y, X, s),
    "k",
    "errors «y» «X» «s»",
    "errors",
    Role.ERRORS,
    definition=r"the number of errors of $«F»$ on $S$",
)
LEARNED_RISK = _true("learned_risk", (D, F, algorithm, s), r"R(«F»(S))", "«D» («F» («run» «s»))")
LEARNED_EMP_RISK = _empirical(
    "learned_emp_risk", (F, algorithm, s), r"\widehat{R}_S(«F»(S))", "mean («F» («run» «s»)) «s»"
)

# A member of a class of losses

EXPECTATION = _true("expectation", (D, F, f), r"\mathbb{E}[«f»(z)]", "«D» («F» «f»)")
AVERAGE = _empirical(
    "average",
    (F, f, s),
    r"\frac{1}{«m»}\sum_{i=1}^{«m»} «f»(z_i)",
    "mean («F» «f») «s»",
    expectation=EXPECTATION,
)
RISK = EXPECTATION.worded(r"R(«f»)")
EMP_RISK = AVERAGE.worded(r"\widehat{R}_S(«f»)")
EXCESS_RISK = _quantity(
    "excess_risk",
    (D, F, f),
    r"R(«f») - \inf_{«f»' \in «F»} R(«f»')",
    "«D» («F» «f») - inf (fun k => «D» («F» k))",
    "excess_risk",
    Role.EXCESS,
)
EXPECTED_GAP = _quantity(
    "expected_gap",
    (D, F, m),
    r"\mathbb{E}_S\left[\sup_{«f» \in «F»}\left(\mathbb{E}[«f»(z)]"
    r" - \frac{1}{«m»}\sum_{i=1}^{«m»} «f»(z_i)\right)\right]",
    "expected_gap «D» «F» «m»",
    "expected_gap",
    Role.EXPECTED_GAP,
    presumes=IID,
)
EXPECTED_EXCESS_RISK = _quantity(
    "expected_excess_risk",
    (D, F, m),
    r"\mathbb{E}_S[R(«f»_S) - \inf_{«f» \in «F»} R(«f»)]",
    "expected_excess_risk «D» «F» «m»",
    "expected_excess_risk",
    Role.OTHER,
    presumes=IID,
    definition=r"the expected excess risk of the worst $«f»_S \in «F»$ of least empirical risk,"
    " counted as $0$ if there is none",
)
EXPECTED_CONSISTENT_RISK = _quantity(
    "expected_consistent_risk",
    (D, F, m),
    r"\mathbb{E}_S[R(«f»_S)]",
    "expected_consistent_risk «D» «F» «m»",
    "expected_risk",
    Role.OTHER,
    presumes=IID,
    definition=r"the expected risk of the worst $«f»_S \in «F»$ with no loss on $S$, counted as $0$"
    " if there is none",
)
WEIGHT = _quantity("weight", (weights, f), r"p(«f»)", "«p» «f»", "weight", Role.WEIGHT)

POSTERIOR_RISK = _true("posterior_risk", (D, F, posterior), r"R(Q)", "posterior_risk «D» «F» «f»")
POSTERIOR_EMP_RISK = _empirical(
    "posterior_emp_risk",
    (F, posterior, s),
    r"\widehat{R}_S(Q)",
    "posterior_emp_risk «F» «f» «s»",
    expectation=POSTERIOR_RISK,
)
DIVERGENCE = _quantity(
    "divergence",
    (prior, posterior),
    r"\operatorname{KL}(Q \,\|\, P)",
    "divergence «f»",
    "kl",
    Role.DIVERGENCE,
)

# A classifier. A tie, y h(x) = 0, is an error.

ERROR = _true("error", (D, y, F, f), r"R(«f»)", "risk «D» «y» («F» «f»)")
EMP_ERROR = _empirical(
    "emp_error",
    (y, F, f, s),
    r"\widehat{R}_S(«f»)",
    "emp_risk «y» («F» «f») «s»",
    expectation=ERROR,
)
EXCESS_ERROR = _quantity(
    "excess_error",
    (D, y, F, f),
    EXCESS_RISK.latex,
    "excess_risk «D» «y» «F» «f»",
    "excess_risk",
    Role.EXCESS,
)
RAMP_LOSS = _empirical(
    "ramp_loss",
    (y, rho, F, f, s),
    r"\widehat{R}_{S,«rho»}(«f»)",
    "emp_margin_loss «y» «rho» («F» «f») «s»",
    definition=r"the sample mean of $\min(1, \max(0, 1 - y «f»(x)/«rho»))$",
)
MARGIN_ERROR = _empirical(
    "margin_error",
    RAMP_LOSS.parameters,
    r"\widehat{R}^{<}_{S,«rho»}(«f»)",
    "mean (below_margin «y» «rho» («F» «f»)) «s»",
    definition=r"the share of the sample with $y «f»(x) < «rho»$",
)
WEAK_MARGIN_ERROR = _empirical(
    "weak_margin_error",
    RAMP_LOSS.parameters,
    r"\widehat{R}^{\le}_{S,«rho»}(«f»)",
    "mean (within_margin «y» «rho» («F» «f»)) «s»",
    definition=r"the share of the sample with $y «f»(x) \le «rho»$",
)

# The size of a class

RAD = _quantity(
    "rad",
    (D, F, m),
    r"\mathfrak{R}_{«m»}(«F»)",
    "rad «D» «F» «m»",
    "rad",
    Role.COMPLEXITY,
    presumes=IID,
)
EMP_RAD = _quantity(
    "emp_rad",
    (F, s),
    r"\widehat{\mathfrak{R}}_S(«F»)",
    "emp_rad «F» «s»",
    "emp_rad",
    Role.EMPIRICAL_COMPLEXITY,
    expectation=RAD,
)
LABELLED_RAD = _quantity(
    "labelled_rad",
    (D, y, F, m),
    r"\mathfrak{R}_{«m»}(y«F»)",
    "rad «D» (fun k z => «y» z * «F» k z) «m»",
    "rad",
    Role.COMPLEXITY,
    presumes=IID,
)
LABELLED_EMP_RAD = _quantity(
    "labelled_emp_rad",
    (y, F, s),
    r"\widehat{\mathfrak{R}}_S(y«F»)",
    "emp_rad (fun k z => «y» z * «F» k z) «s»",
    "emp_rad",
    Role.EMPIRICAL_COMPLEXITY,
    expectation=LABELLED_RAD,
)
GROWTH = _quantity("growth", (F, m), r"\Pi_{«F»}(«m»)", "growth «F» «m»", "growth", Role.GROWTH)
VC_DIMENSION = _quantity(
    "vc_dimension",
    (F,),
    r"\operatorname{VCdim}(«F»)",
    "vc_dimension «F»",
    "vc_dimension",
    Role.VC_DIMENSION,
)
TRACE = _quantity(
    "trace", (kernel, s), r"\operatorname{tr}(\mathbf{K})", "trace «K» «s»", "trace", Role.TRACE
)
