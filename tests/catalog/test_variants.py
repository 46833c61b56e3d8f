"""Each entry is the tightest common form, so the textbook's variant is derived from it."""

import pytest

import symbounds as sb
from symbounds.derivation.inputs import read_expression

T = "(kl + log(2*sqrt(m)/delta))/m"
LAURENT_MASSART = "assume(x > 0)+specialise(epsilon={})"
VARIANTS = [
    ("chebyshev(m=1)+assume(k > 0, variance > 0)+specialise(epsilon=k*sqrt(variance))", "1/k^2"),
    ("chernoff_upper", "exp(-m*mu*gamma^2/(2 + gamma))"),
    ("chernoff_upper+assume(gamma <= 1)", "exp(-m*mu*gamma^2/3)"),
    ("chernoff_upper+assume(1 + gamma >= 2*e)", "2^(-(1 + gamma)*m*mu)"),
    ("chernoff_upper(mu=total/m)+assume(gamma <= 1)", "exp(-total*gamma^2/3)"),
    ("chernoff_lower", "exp(-m*mu*gamma^2/2)"),
    ("subgaussian_mean(m=1)+two_sided", "2*exp(-epsilon^2/(2*sigma^2))"),
    ("subgaussian_mean+to_bounded", "exp(-2*m*epsilon^2/(b - a)^2)"),
    ("subgaussian_maximum_tail+to_confidence", "sigma*sqrt(2*log(N/delta))"),
    ("subgaussian_maximum_tail+to_confidence", "sigma*sqrt(2*log(N)) + sigma*sqrt(2*log(1/delta))"),
    ("subexponential_mean", "exp(-m*epsilon^2/(2*(sigma^2 + b*epsilon)))"),
    ("subgamma_mean+assume(x > 0)+specialise(delta=exp(-m*x^2/(2*(variance + b*x))))", "x"),
    ("chi_square_upper+assume(epsilon < 1)", "exp(-m*epsilon^2/8)"),
    ("chi_square_upper+assume(epsilon < 1)", "exp(-m*(epsilon^2/4 - epsilon^3/6))"),
    ("chi_square_lower", "exp(-m*epsilon^2/4)"),
    (f"chi_square_upper+{LAURENT_MASSART.format('2*sqrt(x/m) + 2*x/m')}", "exp(-x)"),
    (
        f"chi_square_lower+weaken(exp(-m*epsilon^2/4))+{LAURENT_MASSART.format('2*sqrt(x/m)')}",
        "exp(-x)",
    ),
    (
        "johnson_lindenstrauss+weaken(N*(N - 1)*exp(-n*(epsilon^2/2 - epsilon^3/3)/2))"
        "+assume(n*(epsilon^2/2 - epsilon^3/3) >= 4*log(N))",
        "1 - 1/N",
    ),
    ("freedman", "exp(-epsilon^2/(2*V + 2*b*epsilon/3))"),
    (
        "empirical_bernstein+assume(m >= 2)",
        "emp_risk + sqrt(2*emp_variance*log(2/delta)/(m - 1)) + 7*log(2/delta)/(3*(m - 1))",
    ),
    ("l1_deviation(epsilon=2*t)", "2^N*exp(-2*m*t^2)"),
    ("vc_tail+two_sided", "8*growth*exp(-m*epsilon^2/32)"),
    ("vc_tail+two_sided+assume(growth <= doubled)", "4*doubled*exp(-m*epsilon^2/8)"),
    ("vc_tail+two_sided+sauer(d=1)", "8*(m + 1)*exp(-m*epsilon^2/32)"),
    ("vc_tail+two_sided+to_confidence", "sqrt(8*log(4*growth/delta)/m)"),
    ("vc_realizable+to_confidence", "2*(log2(growth2) + log2(2/delta))/m"),
    (
        "binary+massart_growth+assume(delta <= 1/2)",
        "emp_risk + (4 + sqrt(log(growth)))/(delta*sqrt(2*m))",
    ),
    ("tightest_box(d=2)", "4*exp(-m*epsilon/4)"),
    ("tightest_box", "2*d*exp(-m*epsilon/(2*d))"),
    ("ball_covering+assume(u <= r)", "(3*r/u)^n"),
    ("ball_covering+assume(u <= r, n >= 1)", "(3*r*sqrt(n)/u)^n"),
    ("covering_rademacher(r=1)", "u + sqrt(2*log(N)/m)"),
    ("dudley", "4*a + 10*J/sqrt(m)"),
    ("dudley", "4*a + 12*J/sqrt(m)"),
    ("dudley(a=0)", "24*J/sqrt(m)"),
    (
        "dudley_inverse_square(a=3*A/sqrt(2*m))",
        "6*sqrt(2)*A*(1 + log(r*sqrt(2*m)/(6*A)))/sqrt(m)",
    ),
    ("l1_network", "2^(depth - 1)*r*Lambda*sqrt(2*log(2*n)/m)"),
    ("l1_network", "2*r*Lambda*sqrt((depth + 1 + log(n))/m)"),
    ("frobenius_network", "r*Lambda*(1 + sqrt(2*depth*log(2)))/sqrt(m)"),
    ("frobenius_network+assume(depth >= 3)", "2^(depth - 1)*r*Lambda/sqrt(m)"),
    ("multiclass_margin", "emp_risk + 2*k^2*rad/rho + sqrt(log(1/delta)/(2*m))"),
    ("regularized_stability", "2*K^2*r^2/(a*m)"),
    ("pac_bayes_lambda(C=1)", f"2*emp_risk + 2*{T}"),
    (
        f"pac_bayes_lambda(C=2/(1 + sqrt(1 + 2*emp_risk/({T}))))",
        f"(sqrt(emp_risk + {T}/2) + sqrt({T}/2))^2",
    ),
    ("erm_finite_class", "sqrt(2*log(2*N/delta)/m)"),
    ("erm_rademacher(a=0, b=1)", "4*rad + sqrt(2*log(2/delta)/m)"),
]


@pytest.mark.parametrize(("chain", "variant"), VARIANTS)
def test_the_variant_follows(chain, variant):
    assert sb.theorem(chain).weaken(variant).bound == read_expression(variant, "the variant")
