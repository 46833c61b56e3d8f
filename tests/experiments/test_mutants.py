"""A test that cannot fail is worth nothing: wrong constants must be caught, and right ones not."""

from dataclasses import replace

import pytest
import sympy

from symbounds.catalog import CATALOG
from symbounds.core.symbols import Lambda, complexity, emp_risk, m, rad, trace
from symbounds.experiments.simulation import find_counterexample, simulate


def c(ways, width=2):
    return f"sqrt(log({ways}/delta)/({width}*m))"


GRID = "sqrt(log(log2(2*rho_max/rho))/m)"
VC = "sqrt(2*d*log(e*m/d)/m)"
FALSE = [
    ("hoeffding", "exp(-4*m*epsilon^2)"),
    ("hoeffding", "exp(-3*m*epsilon^2)"),
    ("hoeffding", "exp(-2.1*m*epsilon^2)"),
    ("hoeffding", "exp(-2*m*epsilon^2/(b-a))"),
    ("hoeffding_two_sided", "exp(-2*m*epsilon^2)"),
    ("hoeffding_sum", "exp(-4*epsilon^2/sum_c2)"),
    ("mcdiarmid", "exp(-4*epsilon^2/(m*c^2))"),
    ("mcdiarmid_two_sided", "exp(-2*epsilon^2/sum_c2)"),
    ("rademacher", f"emp_risk + 2*rad + {c(1, 4)}"),
    ("binary", f"emp_risk + rad + {c(1, 4)}"),
    ("margin", f"emp_risk + 2*rad/rho + {c(1, 4)}"),
    ("symmetrization", "rad"),
    ("rademacher", f"emp_risk + rad + {c(1)}"),
    ("rademacher", f"emp_risk + 1.9*rad + {c(1)}"),
    ("rademacher_empirical", f"emp_risk + emp_rad + 3*{c(2)}"),
    ("binary", f"emp_risk + 0.9*rad + {c(1)}"),
    ("binary", f"emp_risk + {c(1)}"),
    ("zero_one_loss", "0.499*emp_rad"),
    ("zero_one_loss", "0.501*emp_rad"),
    ("contraction", "0.999*L*emp_rad"),
    ("massart", "r*sqrt(log(N))/m"),
    ("massart", "r*sqrt(1.9*log(N))/m"),
    ("massart_growth", "sqrt(log(growth)/m)"),
    ("vc_rademacher", "sqrt(d*log(e*m/d)/m)"),
    ("vc_rademacher", "sqrt(2*d*log(m/d)/m)"),
    ("sauer_exponential", "(m/d)^d"),
    ("vc", f"emp_risk + sqrt(2*d*log(m/d)/m) + {c(1)}"),
    ("margin", f"emp_risk + rad/rho + {c(1)}"),
    ("margin_empirical", f"emp_risk + emp_rad/rho + 3*{c(2)}"),
    ("margin_uniform", f"emp_risk + rad/rho + {GRID} + {c(2)}"),
    ("margin_uniform_empirical", f"emp_risk + emp_rad/rho + {GRID} + 3*{c(4)}"),
    ("linear_rademacher", "0.999*r*Lambda/sqrt(m)"),
    ("kernel_rademacher", "0.999*Lambda*sqrt(trace)/m"),
    ("kernel_rademacher", ">= 0.708*Lambda*sqrt(trace)/m"),
    ("affine_rademacher", "r*Lambda/sqrt(m)"),
    ("canonical_vc", "0.999*r^2*Lambda^2"),
    ("linear_margin", f"emp_risk + 0.9*r*Lambda/(rho*sqrt(m)) + {c(1)}"),
    ("hyperplane_vc", "n"),
    ("hyperplane_vc", "n + 2"),
    ("homogeneous_vc", "n - 1"),
    ("homogeneous_vc", "n + 1"),
    ("erm", f"rad + {c(2)}"),
    ("erm", f"2*{c(2)}"),
    ("azuma", "exp(-2*epsilon^2/sum_c2)"),
    ("bernstein", "exp(-m*epsilon^2/(2*variance))"),
    ("chernoff_kl", "emp_risk + sqrt(2*emp_risk*log(1/delta)/m)"),
    ("test_set", "errors/m + log(1/delta)/m"),
    ("finite_class", f"emp_risk + {c(1)}"),
    ("finite_class_consistent", "(log(N)/2 + log(1/delta))/m"),
    ("occam", f"emp_risk + {c(1)}"),
    ("mcallester", "emp_risk + sqrt((kl/2 + log(2*sqrt(m)/delta))/(2*m))"),
    ("catoni", "(1 - exp(-C*emp_risk - log(1/delta)/m))/(1 - exp(-C))"),
    ("l1_rademacher", "r*Lambda*sqrt(2*log(n)/m)"),
    ("convex_hull_margin", f"emp_risk + rad/rho + {c(1)}"),
    ("stability", f"emp_risk + M*{c(1)}"),
    ("binary+massart_growth+sauer_exponential", f"emp_risk + {VC}/2 + {c(1)}"),
    ("rademacher+contraction+linear_rademacher", f"emp_risk + L*r*Lambda/(2*sqrt(m)) + {c(1)}"),
]
TRUE = [
    *(
        (name, f"emp_risk + {term} + {factor}*{c(ways)}")
        for name, term in [
            ("rademacher_empirical", "2*emp_rad"),
            ("binary_empirical", "emp_rad"),
            ("margin_empirical", "2*emp_rad/rho"),
        ]
        for factor, ways in [(2, 2), (3, 1), (2, 1)]
    ),
    ("margin_uniform_empirical", f"emp_risk + 4*emp_rad/rho + {GRID} + 2*{c(4)}"),
    ("margin_uniform", f"emp_risk + 4*rad/rho + {GRID} + {c(1.65)}"),
    ("margin_uniform", f"emp_risk + 4*rad/rho + {c(4)}"),
    ("erm", f"rad + 2*{c(1)}"),
    ("kernel_rademacher", ">= Lambda*sqrt(trace/2)/m"),
]
OPEN = [
    ("binary_empirical", f"emp_risk + emp_rad + {c(2)}"),
    ("binary", f"emp_risk + emp_rad + {c(1)}"),
    ("linear_margin", f"emp_risk + r*Lambda/(rho*sqrt(m)) + {c(1)}"),
    ("margin_uniform", f"emp_risk + 2*rad/rho + {c(1)}"),
    ("vc", f"emp_risk + sqrt(d*log(e*m/d)/m) + {c(1)}"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "claim"), FALSE)
def test_a_wrong_constant_is_refuted_exactly(name, claim):
    simulation = simulate(name, claim=claim, trials=1)
    assert simulation.refuted
    assert simulation.counterexample.evidence == "exact"
    assert simulation.counterexample.chance > simulation.counterexample.allowed


@pytest.mark.slow
@pytest.mark.parametrize(("name", "claim"), TRUE + OPEN)
def test_a_true_or_open_variant_is_not_refuted(name, claim):
    assert not simulate(name, claim=claim, trials=1, search=100).refuted


@pytest.mark.parametrize(
    ("name", "claim", "values", "chance"),
    [
        ("hoeffding", "exp(-3*m*epsilon^2)", {"m": 100, "epsilon": "0.15"}, 0.001759),
        ("hoeffding", "exp(-2.1*m*epsilon^2)", {"m": 3000, "epsilon": "0.15"}, 9.46e-62),
        ("binary", f"emp_risk + rad + {c(1, 4)}", {"m": 100, "delta": "0.01"}, 0.0176),
        ("erm", f"rad + {c(2)}", {"m": 1001, "delta": "1e-4"}, 7.6e-4),
    ],
)
def test_known_witnesses_have_their_known_probabilities(name, claim, values, chance):
    found = simulate(name, claim=claim, trials=1, **values).counterexample
    assert float(found.chance) == pytest.approx(chance, rel=0.01)


@pytest.mark.parametrize("name", ["sauer_exponential", "vc_rademacher", "vc"])
def test_the_vc_bounds_need_their_condition(name):
    assert simulate(name, drop="m >= d", m=100, d=271, trials=1).refuted


def test_a_counterexample_meets_the_conditions_of_the_claim():
    wrong = replace(CATALOG["kernel_rademacher"], bound=Lambda * sympy.sqrt(trace) / m**2)
    assert find_counterexample(wrong).values["m"] == 2
    assert find_counterexample(replace(wrong, conditions=(*wrong.conditions, m <= 1))) is None
    assert (
        find_counterexample(replace(wrong, conditions=(*wrong.conditions, m >= 7))).values["m"] == 7
    )
    assert (
        find_counterexample(replace(wrong, conditions=(complexity <= 0,), bound=sympy.S(0))) is None
    )


def test_a_counterexample_keeps_the_values_that_the_claim_fixes():
    wrong = replace(CATALOG["binary"], bound=emp_risk)
    assert find_counterexample(wrong, {rad: sympy.S.One}).experiment in ("memoriser", "opposites")
    assert find_counterexample(wrong, {m: sympy.S(7)}).values["m"] == 7
    assert find_counterexample(wrong, {rad: sympy.S(2), m: sympy.S(7)}) is None
