"""Each entry takes the parameters of the literature's statement, and has its value."""

import inspect
from math import exp, expm1, log, sqrt

import pytest

import symbounds as sb


def g(u):
    return (1 + u) * log(1 + u) - u


def pac_bayes_lambda(m, emp_risk, kl, C, delta):
    return (emp_risk + (kl + log(2 * sqrt(m) / delta)) / (m * C)) / (1 - C / 2)


FORMULAS = {
    "markov": lambda mu, epsilon: mu / epsilon,
    "chebyshev": lambda m, variance, epsilon: variance / (m * epsilon**2),
    "cantelli": lambda variance, epsilon: variance / (variance + epsilon**2),
    "chernoff_method": lambda m, t, psi, epsilon: exp(-m * (t * epsilon - psi)),
    "hoeffding_lemma": lambda a, b, t: exp(t**2 * (b - a) ** 2 / 8),
    # That of b times a centred Poisson variable of mean variance/b^2.
    "bennett_lemma": lambda variance, b, t: (
        exp(expm1(t * b)) ** (variance / b**2) / exp(t * variance / b)
    ),
    "bernstein_lemma": lambda variance, b, t: exp(3 * variance * t**2 / (6 - 2 * b * t)),
    "chernoff_moment": lambda m, mu, t: exp(mu * expm1(t)) ** m,
    "subgaussian_sum_moment": lambda m, c, t: exp((c * t) ** 2 / 2) ** m,
    "chernoff_upper": lambda m, mu, gamma: exp(-m * mu * g(gamma)),
    "chernoff_lower": lambda m, mu, gamma: exp(-m * mu * g(-gamma)),
    "union_bound": lambda N, p: N * p,
    "subgaussian_mean": lambda m, sigma, epsilon: exp(-m * epsilon**2 / (2 * sigma**2)),
    "subgaussian_sum": lambda m, c, epsilon: exp(-(epsilon**2) / (2 * m * c**2)),
    "subgaussian_maximum": lambda sigma, N: sigma * sqrt(2 * log(N)),
    "subgaussian_maximum_tail": lambda sigma, N, epsilon: N * exp(-((epsilon / sigma) ** 2) / 2),
    "subexponential_mean": lambda m, sigma, b, epsilon: exp(
        -m * min(epsilon**2 / sigma**2, epsilon / b) / 2
    ),
    "subgamma_mean": lambda m, variance, b, delta: (
        sqrt(-2 * variance * log(delta) / m) - b * log(delta) / m
    ),
    "bernstein_moment": lambda m, variance, b, epsilon: exp(
        -m * epsilon**2 / (2 * (variance + b * epsilon))
    ),
    "chi_square_upper": lambda m, epsilon: ((1 + epsilon) * exp(-epsilon)) ** (m / 2),
    "chi_square_lower": lambda m, epsilon: ((1 - epsilon) * exp(epsilon)) ** (m / 2),
    "johnson_lindenstrauss": lambda N, n, epsilon: (
        N * (N - 1) * ((1 + epsilon) * exp(-epsilon)) ** (n / 2)
    ),
    "bounded_differences_variance": lambda m, c: m * (c / 2) ** 2,
    "ville": lambda mu, epsilon: mu / epsilon,
    "azuma_intervals": lambda m, c, epsilon: exp(-2 * epsilon**2 / (m * c**2)),
    "azuma_maximal": lambda m, c, epsilon: exp(-2 * epsilon**2 / (m * c**2)),
    "subgaussian_anytime": lambda sigma, C, k, delta: C * sigma**2 * k / 2 - log(delta) / C,
    "freedman": lambda V, b, epsilon: exp(-V / b**2 * g(b * epsilon / V)),
    "empirical_bernstein": lambda m, emp_risk, emp_variance, delta: (
        emp_risk + sqrt(2 * emp_variance * log(2 / delta) / m) + 7 * log(2 / delta) / (3 * m)
    ),
    "vector_mean": lambda m, r, delta: r * (1 + sqrt(-2 * log(delta))) / sqrt(m),
    "l1_deviation": lambda m, N, epsilon: (2**N - 2) * exp(-m * epsilon**2 / 2),
    "dkw": lambda m, epsilon: 2 * exp(-2 * m * epsilon**2),
    "growth_trivial": lambda m: 2**m,
    "hoeffding_moment": lambda m, a, b, t: exp(t**2 * (b - a) ** 2 / (8 * m)),
    "finite_class_expected": lambda m, N: sqrt(log(N) / (2 * m)),
    "kl_moment": lambda m: 2 * sqrt(m),
    "finite_vc": lambda N: log(N, 2),
    "finite_growth": lambda N: N,
    "vc_tail": lambda m, growth, epsilon: growth * exp(-2 * m * epsilon**2 / 5),
    "vc_realizable": lambda m, growth2, epsilon: 2 * growth2 * 2 ** (-m * epsilon / 2),
    "tightest_box": lambda m, d, epsilon: (2 * d - epsilon) ** m / (2 * d) ** (m - 1),
    "packing_covering": lambda N, u: N,
    "ball_covering": lambda n, r, u: (1 + 2 * r / u) ** n,
    "covering_bound": lambda m, emp_risk, N, u, delta: (
        emp_risk + 2 * u + sqrt(log(N / delta) / (2 * m))
    ),
    "covering_rademacher": lambda m, N, u, r: u + r * sqrt(2 * log(N) / m),
    "dudley": lambda m, r, a, J: 4 * a + sqrt(72 / m) * J,
    "dudley_inverse_square": lambda m, A, r, a: 4 * a + sqrt(72 / m) * A * log(r / (2 * a)),
    "lipschitz_rademacher": lambda m, K, Lambda, n: K * Lambda * sqrt(2 * n / m),
    "contraction_abs": lambda K, rad: 2 * K * rad,
    "two_layer_relu": lambda m, r, Lambda: 2 * r * Lambda / sqrt(m),
    "l1_network": lambda m, r, Lambda, depth, n: r * Lambda * sqrt(2 * log(2**depth * n) / m),
    "frobenius_network": lambda m, r, Lambda, depth: (
        r * Lambda * (1 + sqrt((depth - 1) * log(4))) / sqrt(m)
    ),
    "vector_contraction": lambda K, rad: sqrt(2) * K * rad,
    "multiclass_margin": lambda m, emp_risk, k, rad, rho, delta: (
        emp_risk + 4 * k * rad / rho + sqrt(-log(delta) / (2 * m))
    ),
    "regularized_stability": lambda m, K, r, a: (K * r) ** 2 / (a * m),
    "pac_bayes_lambda": pac_bayes_lambda,
    "pac_bayes_linear": lambda m, emp_risk, kl, C, delta: (
        emp_risk + C / (8 * m) + (kl - log(delta)) / C
    ),
    "erm_finite_class": lambda m, N, delta: sqrt(2 * log(N / delta) / m),
    "erm_rademacher": lambda m, rad, a, b, delta: 2 * rad + (b - a) * sqrt(-2 * log(delta) / m),
    "erm_finite_class_expected": lambda m, N, a, b: sqrt((b - a) ** 2 * log(N) / (2 * m)),
    "erm_rademacher_expected": lambda rad, a, b: 2 * rad,
    "finite_class_consistent_expected": lambda m, N: log(exp(1) * N) / m,
    "srm": lambda m, emp_risk, rad, p, delta: emp_risk + 2 * rad + sqrt(-log(p * delta) / (2 * m)),
}
VALUES = {
    "m": 50,
    "n": 7,
    "d": 2,
    "N": 9,
    "k": 4,
    "depth": 3,
    "growth": 30,
    "growth2": 70,
    "mu": 0.3,
    "epsilon": 0.25,
    "variance": 0.6,
    "t": 1.5,
    "psi": 0.2,
    "gamma": 0.4,
    "p": 0.01,
    "a": 0.125,
    "b": 1.75,
    "c": 0.11,
    "sigma": 0.9,
    "delta": 0.05,
    "C": 1.25,
    "V": 0.7,
    "emp_risk": 0.15,
    "emp_variance": 0.08,
    "rad": 0.03,
    "kl": 2.5,
    "rho": 0.35,
    "u": 0.45,
    "r": 1.1,
    "J": 1.3,
    "A": 1.7,
    "K": 1.9,
    "Lambda": 2.3,
}


@pytest.mark.parametrize("name", FORMULAS)
def test_the_value_is_the_formulas(name):
    values = {each: VALUES[each] for each in inspect.signature(FORMULAS[name]).parameters}
    bound = sb.theorem(name)
    assert set(bound.parameters) <= values.keys()
    assert float(bound.evaluate(**values).upper) == pytest.approx(FORMULAS[name](**values))
    assert all(map(bound.statement.description, bound.parameters))


@pytest.mark.parametrize(
    ("name", "impossible"),
    [
        ("markov", {"mu": -1}),
        ("bennett_lemma", {"t": -1}),
        ("bernstein_lemma", {"t": 2}),
        ("chernoff_upper", {"mu": 2}),
        ("chernoff_lower", {"gamma": 1.5}),
        ("subgaussian_mean", {"epsilon": -1}),
        ("empirical_bernstein", {"emp_variance": 0.3}),
        ("dudley", {"a": 1}),
        ("dudley", {"J": -1}),
        ("pac_bayes_lambda", {"C": 2}),
        ("multiclass_margin", {"k": 1}),
        ("srm", {"p": 2}),
        ("l1_network", {"depth": 2.5}),
    ],
)
def test_values_outside_the_theorem_are_refused(name, impossible):
    bound = sb.theorem(name)
    with pytest.raises(sb.SymboundsError, match=next(iter(impossible))):
        bound.evaluate(**{each: VALUES[each] for each in bound.parameters} | impossible)


@pytest.mark.parametrize(
    ("chain", "formula"),
    [
        (
            "margin+two_layer_relu",
            lambda emp_risk, r, Lambda, rho, m, delta: (
                emp_risk + 4 * r * Lambda / (rho * sqrt(m)) + sqrt(-log(delta) / (2 * m))
            ),
        ),
        (
            "multiclass_margin+linear_rademacher",
            lambda emp_risk, r, Lambda, rho, k, m, delta: (
                emp_risk + 4 * k * r * Lambda / (rho * sqrt(m)) + sqrt(-log(delta) / (2 * m))
            ),
        ),
        (
            "covering_bound+ball_covering",
            lambda emp_risk, r, K, u, m, n, delta: (
                emp_risk + 2 * u + sqrt((n * log(1 + 2 * K * r / u) - log(delta)) / (2 * m))
            ),
        ),
        (
            "vc_realizable+sauer_exponential(d=3)+to_confidence",
            lambda m, delta: 2 * (3 * log(2 * exp(1) * m / 3) + log(2 / delta)) / (m * log(2)),
        ),
        (
            "stability(M=1)+regularized_stability",
            lambda emp_risk, K, r, a, m, delta: (
                emp_risk
                + (K * r) ** 2 / (a * m)
                + (2 * (K * r) ** 2 / a + 1) * sqrt(-log(delta) / (2 * m))
            ),
        ),
        (
            "subgaussian_mean+two_sided+to_confidence+union(N)+union(over=m, weights=1/(m*(m+1)))",
            lambda sigma, N, m, delta: sigma * sqrt(2 * log(2 * N * m * (m + 1) / delta) / m),
        ),
    ],
)
def test_chains_cross_the_subjects(chain, formula):
    values = {each: VALUES[each] for each in inspect.signature(formula).parameters}
    assert float(sb.theorem(chain).evaluate(**values).upper) == pytest.approx(formula(**values))


def test_one_letter_with_two_meanings_becomes_two_parameters():
    statement = sb.theorem("rademacher+dudley").statement
    assert statement.description("a") == "the bottom of the range"
    assert statement.description("a_2") == "the scale at which the chain is cut"
