"""How near the experiments come to the bounds on tails, covers, networks and minimisers.

Values are given where the search would take long over a claim, or has no grid fine enough.
"""

import math

import pytest
from scipy import stats

from symbounds.experiments.simulation import simulate

L, L2 = "log(1/delta)", "log(2/delta)"
CONFIDENCE = f"sqrt({L}/(2*m))"
OVERFIT = f"emp_risk + 0.9*r*Lambda/(rho*sqrt(m)) + {CONFIDENCE}"
BUDGET = "log(2*sqrt(m)/delta)"
SPREAD = f"emp_variance*{L2}/m"
FAR_OUT = {"m": 10**6, "epsilon": "0.5"}
RARE = {"m": 1000, "delta": "1e-100"}


def g(u):
    return f"((1 + {u})*log(1 + {u}) - {u})"


BENNETT = f"V/b^2*{g('b*epsilon/V')}"
EMPIRICAL_BERNSTEIN = f"emp_risk + sqrt(2*{SPREAD}) + {L2}/(3*m)"
FALSE = [
    ("markov", "0.999*mu/epsilon", {}),
    ("markov", "0.999*mu/epsilon", {"mu": "0.37", "epsilon": "1.9"}),
    ("chebyshev", "0.999*variance/(m*epsilon^2)", {}),
    ("chebyshev", "variance/(variance + m*epsilon^2)", {"m": 30}),
    ("cantelli", "0.999*variance/(variance + epsilon^2)", {}),
    ("chernoff_method", "0.999*exp(-m*(t*epsilon - psi))", {}),
    ("hoeffding_lemma", "exp(0.999*t^2*(b - a)^2/8)", {}),
    ("bennett_lemma", "exp(0.99*variance*(exp(t*b) - 1 - t*b)/b^2)", {}),
    ("bernstein_lemma", "exp(0.99*t^2*variance/(2*(1 - b*t/3)))", {}),
    ("bernstein_lemma", "exp(t^2*variance/(2*(1 - b*t/4)))", {}),
    ("chernoff_moment", "exp(0.99*m*mu*(exp(t) - 1))", {"t": 1}),
    ("subgaussian_sum_moment", "exp(0.999*t^2*sum_c2/2)", {}),
    ("chernoff_upper", "exp(-m*mu*gamma^2/3)", {}),
    ("chernoff_upper", f"exp(-1.02*m*mu*{g('gamma')})", {"m": 10**4}),
    ("chernoff_lower", f"exp(-1.02*m*mu*{g('(-gamma)')})", {"m": 10**5}),
    ("union_bound", "0.999*N*p", {}),
    ("subgaussian_mean", "0.82*exp(-m*epsilon^2/(2*sigma^2))", {}),
    ("subgaussian_mean", "exp(-1.001*m*epsilon^2/(2*sigma^2))", FAR_OUT),
    ("subgaussian_sum", "exp(-1.01*epsilon^2/(2*sum_c2))", {"c": [3, 4], "epsilon": 200}),
    ("subgaussian_maximum", "0.98*sigma*sqrt(2*log(N))", {"N": 10**60}),
    ("subgaussian_maximum_tail", "exp(-epsilon^2/(2*sigma^2))", {}),
    ("subgaussian_maximum_tail", "N*exp(-1.05*epsilon^2/(2*sigma^2))", {}),
    ("subexponential_mean", "exp(-m*epsilon^2/(2*sigma^2))", {}),
    ("subexponential_mean", "exp(-m*min(epsilon^2/(2*sigma^2), epsilon/b))", {"m": 100}),
    ("subexponential_mean", "exp(-1.01*m*min(epsilon^2/(2*sigma^2), epsilon/(2*b)))", FAR_OUT),
    ("subgamma_mean", f"sqrt(2*variance*{L}/m) + 0.9*b*{L}/m", {"m": 1}),
    ("subgamma_mean", f"sqrt(1.9*variance*{L}/m) + b*{L}/m", {**RARE, "b": "0.001"}),
    ("bernstein_moment", "exp(-m*epsilon^2/(2*(variance + b*epsilon/3)))", {}),
    ("bernstein_moment", "exp(-m*epsilon^2/(2*variance + b*epsilon))", {}),
    ("bernstein_moment", "exp(-m*epsilon^2/(1.8*variance + 2*b*epsilon))", {"m": 10**6}),
    ("chi_square_upper", "exp(-1.001*m*(epsilon - log(1 + epsilon))/2)", FAR_OUT),
    ("chi_square_lower", "exp(-1.001*m*(-epsilon - log(1 - epsilon))/2)", FAR_OUT),
    ("johnson_lindenstrauss", "2*exp(-n*(epsilon - log(1 + epsilon))/2)", {"n": 100}),
    (
        "johnson_lindenstrauss",
        "N*(N - 1)*exp(-1.001*n*(epsilon - log(1 + epsilon))/2)",
        {"n": 10**6, "epsilon": "0.5"},
    ),
    ("bounded_differences_variance", "0.999*sum_c2/4", {}),
    ("ville", "0.999*mu/epsilon", {}),
    ("azuma_maximal", "exp(-2.02*epsilon^2/sum_c2)", {"m": 10**5}),
    ("azuma_intervals", "exp(-2.2*epsilon^2/sum_c2)", {"m": 10**5}),
    ("subgaussian_anytime", f"C*sigma^2*k/2 + 0.9*{L}/C", {"m": 100}),
    ("subgaussian_anytime", f"0.8*C*sigma^2*k/2 + {L}/C", {}),
    ("freedman", "exp(-epsilon^2/(2*V))", {}),
    ("freedman", f"exp(-1.02*{BENNETT})", {"m": 1000}),
    ("empirical_bernstein", EMPIRICAL_BERNSTEIN, {}),
    ("empirical_bernstein", f"emp_risk + sqrt(1.5*{SPREAD}) + 7*{L2}/(3*m)", {"m": 10**5}),
    ("vector_mean", f"0.99*r/sqrt(m) + r*sqrt(2*{L}/m)", {"delta": "0.99999"}),
    ("vector_mean", f"r/sqrt(m) + r*sqrt(1.7*{L}/m)", {**RARE, "m": 10**5}),
    ("l1_deviation", "0.82*(2^N - 2)*exp(-m*epsilon^2/2)", {}),
    ("l1_deviation", "N*exp(-m*epsilon^2/2)", {}),
    ("l1_deviation", "(2^N - 2)*exp(-1.02*m*epsilon^2/2)", {"m": 10**6}),
    ("dkw", "1.85*exp(-2*m*epsilon^2)", {"m": 100}),
    ("dkw", "2*exp(-2.04*m*epsilon^2)", {"m": 10**5}),
    ("growth_trivial", "0.999*2^m", {}),
    ("hoeffding_moment", "exp(0.999*t^2*(b - a)^2/(8*m))", {}),
    ("finite_class_expected", "0.95*sqrt(log(N)/(2*m))", {"m": 2000, "N": 10**60}),
    ("kl_moment", "1.999*sqrt(m)", {"m": 1}),
    ("kl_moment", "1.25*sqrt(m)", {"m": 10**4}),
    ("finite_vc", "0.999*log(N)/log(2)", {}),
    ("finite_growth", "0.999*N", {"m": 10, "N": 64}),
    ("vc_tail", "growth*exp(-0.7*m*epsilon^2)", {}),
    ("vc_tail", "exp(-2*m*epsilon^2/5)", {}),
    ("vc_realizable", "2*2^(-m*epsilon/2)", {}),
    ("vc_realizable", "2*growth2*2^(-1.5*m*epsilon)", {"m": 10**4}),
    ("tightest_box", "2*d*(1 - epsilon)^m", {"d": 2, "m": 4, "epsilon": "0.49"}),
    ("tightest_box", "(1 - epsilon/(2*d))^m", {}),
    ("packing_covering", "0.999*N", {}),
    ("ball_covering", "(2*r/u)^n", {}),
    ("ball_covering", "(1 + 1.9*r/u)^n", {}),
    ("covering_bound", f"emp_risk + 1.9*u + sqrt((log(N) + {L})/(2*m))", {"m": 10**4}),
    ("covering_bound", f"emp_risk + 2*u + {CONFIDENCE}", {"u": 0}),
    ("covering_bound", f"emp_risk + 2*u + sqrt((log(N) + {L})/(2.2*m))", {**RARE, "u": 0}),
    ("covering_rademacher", "u + 0.84*r*sqrt(2*log(N)/m)", {}),
    ("covering_rademacher", "0.999*u + r*sqrt(2*log(N)/m)", {}),
    ("dudley", "4*a + 2.4*J/sqrt(m)", {}),
    ("dudley", "1.9*a + 6*sqrt(2)*J/sqrt(m)", {}),
    ("dudley_inverse_square", "4*a + 0.4*A*log(r/(2*a))/sqrt(m)", {}),
    ("dudley_inverse_square", "1.9*a + 6*sqrt(2)*A*log(r/(2*a))/sqrt(m)", {}),
    ("lipschitz_rademacher", "0.999*K*Lambda*sqrt(n/m)", {}),
    ("lipschitz_rademacher", "K*Lambda*sqrt(2/m)", {}),
    ("contraction_abs", "1.33*K*rad", {}),
    ("vector_contraction", "1.414*K*rad", {}),
    ("two_layer_relu", "0.999*r*Lambda/sqrt(m)", {}),
    ("l1_network", "0.84*r*Lambda*sqrt(2*(depth*log(2) + log(n))/m)", {}),
    ("l1_network", "r*Lambda*sqrt(2*depth*log(2)/m)", {}),
    ("frobenius_network", "r*Lambda*(0.999 + sqrt(2*(depth - 1)*log(2)))/sqrt(m)", {}),
    ("multiclass_margin", f"emp_risk + 0.9*k*rad/rho + {CONFIDENCE}", {"m": 1000}),
    ("regularized_stability", "0.999*K^2*r^2/(a*m)", {}),
    ("pac_bayes_lambda", f"emp_risk + (kl + {BUDGET})/(m*C)", {"m": 100}),
    ("pac_bayes_lambda", f"(emp_risk + {BUDGET}/(m*C))/(1 - C/2)", {"m": 10}),
    ("pac_bayes_linear", f"emp_risk + C/(8*m) + {L}/C", {"m": 1}),
    ("pac_bayes_linear", f"emp_risk + C/(9*m) + (kl + {L})/C", {**RARE, "m": 500, "C": 1000}),
    ("pac_bayes_linear", f"emp_risk + C/(8*m) + 0.9*(kl + {L})/C", {**RARE, "m": 500, "C": 1000}),
    ("erm_finite_class", f"sqrt(2*{L}/m)", {"m": 10}),
    ("erm_finite_class", "sqrt(1.9*log(N/delta)/m)", {**RARE, "m": 44_000, "N": 2}),
    ("erm_rademacher", f"1.9*rad + sqrt(2*{L}/m)", {"m": 10**4}),
    ("erm_rademacher", f"2*rad + sqrt(1.7*{L}/m)", {**RARE, "m": 4800}),
    ("erm_finite_class_expected", "0.8*sqrt(log(N)/(2*m))", {"m": 1000, "N": 10**60}),
    ("erm_rademacher_expected", "1.999*rad", {}),
    ("finite_class_consistent_expected", "0.9*(1 + log(N))/m", {"m": 1280, "N": 10**60}),
    ("finite_class_consistent_expected", "log(N)/m", {}),
    ("srm", f"emp_risk + 2*rad + {CONFIDENCE}", {}),
    ("srm", f"emp_risk + 1.9*rad + sqrt((log(1/p) + {L})/(2*m))", {"m": 10**4}),
    ("srm", f"emp_risk + 2*rad + sqrt((log(1/p) + {L})/(2.2*m))", RARE),
    ("markov+to_confidence", "0.9*mu/delta", {}),
    ("subgaussian_mean+two_sided+to_confidence+union(K)", "sigma*sqrt(1.9*log(2*K/delta)/m)", RARE),
    ("margin+two_layer_relu", OVERFIT, {"m": 10**4}),
    ("margin+frobenius_network", OVERFIT, {"m": 10**4}),
    ("multiclass_margin+linear_rademacher", OVERFIT, {"m": 10**4}),
    ("rademacher+dudley", f"emp_risk + J/sqrt(m) + {CONFIDENCE}", {"m": 3}),
    ("vc_tail+sauer", "exp(-2*m*epsilon^2/5)", {}),
    ("empirical_bernstein+two_sided", "sqrt(2*emp_variance*log(4/delta)/m)", {}),
    ("bernstein+over_finite_class", "exp(-m*epsilon^2/(2*variance + 2*b*epsilon/3))", {"m": 100}),
    (
        "hoeffding+to_confidence+union(over=m, weights=1/(m*(m+1)))",
        "sqrt(log(m*(m + 1)/delta)/(4*m))",
        {"m": 100},
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "claim", "values"), FALSE)
def test_a_wrong_constant_is_refuted_exactly(name, claim, values):
    found = simulate(name, claim=claim, trials=1, **values).counterexample
    assert found.evidence == "exact"
    assert found.chance > found.allowed


RARE_COIN = {"m": 100, "mu": "0.01"}
ONE_DRAW = {"m": 1, "sigma": 1, "epsilon": 2}
EXPONENTIAL = {"m": 1, "variance": 1, "b": 1, "delta": "exp(-20)"}
FAIR_WALK_RISES = 1 - stats.binom.pmf(200, 400, 0.5)
WITNESSES = [
    (
        "chernoff_upper",
        "exp(-m*mu*gamma^2/2)",
        {**RARE_COIN, "gamma": 4},
        stats.binom.sf(4, 100, 0.01),
    ),
    (
        "chernoff_upper",
        "exp(-m*mu*gamma^2/3)",
        {**RARE_COIN, "gamma": 9},
        stats.binom.sf(9, 100, 0.01),
    ),
    ("subgaussian_mean", "exp(-epsilon^2/sigma^2)", ONE_DRAW, stats.norm.sf(2)),
    (
        "subexponential_mean",
        "exp(-m*epsilon^2/(2*sigma^2))",
        {"m": 1, "sigma": 2, "b": 2, "epsilon": 20},
        stats.gamma.sf(22, 2),
    ),
    ("subgamma_mean", f"sqrt(2*variance*{L}/m) + b*{L}/(3*m)", EXPONENTIAL, 407 * math.exp(-20)),
    ("chi_square_upper", "exp(-m*epsilon^2/4)", {"m": 100, "epsilon": 1}, stats.chi2.sf(200, 100)),
    (
        "azuma_maximal",
        "0.96*exp(-2*epsilon^2/sum_c2)",
        {"m": 400, "c": 2, "epsilon": 1},
        FAIR_WALK_RISES,
    ),
    (
        "freedman",
        f"0.96*exp(-{BENNETT})",
        {"m": 400, "V": 401, "b": 1, "epsilon": 1, "experiment": "peak"},
        FAIR_WALK_RISES,
    ),
    ("empirical_bernstein", EMPIRICAL_BERNSTEIN, {"m": 100, "delta": "0.05"}, 0.98**100),
    (
        "erm_finite_class",
        "sqrt(log(N/delta)/(2*m))",
        {"m": 100, "N": 2, "delta": "3.1e-8", "experiment": "opposites"},
        stats.binom.sf(49, 100, 0.35),
    ),
]


@pytest.mark.parametrize(("name", "claim", "values", "chance"), WITNESSES)
def test_known_witnesses_have_their_known_probabilities(name, claim, values, chance):
    results = simulate(name, claim=claim, trials=1, **values).experiments
    refuting = [float(each.chance[0]) for each in results if each.chance[0] > each.allowed]
    assert pytest.approx(chance, rel=0.002, abs=0) in refuting


def test_a_line_is_crossed_at_some_time_far_more_often_than_at_any_one():
    claim = "C*sigma^2*k/2 + log(0.93/delta)/C"
    options = {"claim": claim, "m": 400, "C": "0.1", "sigma": 1, "delta": "0.9", "trials": 1}
    assert simulate("subgaussian_anytime", **options).counterexample.experiment == "peak"
    assert not simulate("subgaussian_anytime", k=400, **options).refuted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("chernoff_upper", "exp(-m*mu*gamma^2/(2 + gamma))"),
        ("chernoff_lower", "exp(-m*mu*gamma^2/2)"),
        ("chi_square_lower", "exp(-m*epsilon^2/4)"),
        ("freedman", "exp(-epsilon^2/(2*V + 2*b*epsilon/3))"),
        ("empirical_bernstein", f"emp_risk + sqrt(2*{SPREAD}) + {L2}/m"),
        ("two_layer_relu", "r*Lambda/sqrt(m)"),
        ("frobenius_network", "r*Lambda/sqrt(m)"),
    ],
)
def test_a_true_or_open_variant_is_not_refuted(name, claim):
    assert not simulate(name, claim=claim, trials=1, search=100).refuted
