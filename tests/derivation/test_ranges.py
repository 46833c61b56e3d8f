"""Whatever is chosen, solved for or drawn stays in the range that its meaning gives it."""

from contextlib import suppress

import numpy as np
import pytest
import sympy

import symbounds as sb
from symbounds.catalog import CATALOG

ORDINARY = {"m": 50, "d": 3, "n": 3, "N": 5, "K": 2, "j": 2, "errors": 2, "growth": 4, "a": 0}
ORDINARY |= {"b": 1, "rho_max": 1, "k": 3, "growth2": 4, "depth": 2}
LEAST_WHOLE = {"m": 1, "d": 0, "n": 1, "N": 1, "j": 1, "errors": 0, "growth": 1, "growth2": 1}
LEAST_WHOLE |= {"k": 0, "depth": 1}
SIGNED = {("scaled_class", "c"), ("chernoff_method", "epsilon"), ("hoeffding_lemma", "t")}
SIGNED |= {
    (name, "t") for name in ("hoeffding_moment", "chernoff_moment", "subgaussian_sum_moment")
}
# These hold with no points, no events, or no dimensions.
FROM_ZERO = {"sauer": "m", "union_bound": "N", "packing_covering": "N", "ball_covering": "n"}
FROM_ZERO |= {"growth_trivial": "m", "finite_growth": "m"}
# Here N only bounds the size of a cover, and need not be whole.
COVERS = ("covering_bound", "covering_rademacher", "packing_covering")
POSITIVE_A = ("dudley_inverse_square", "regularized_stability")
CHAINS = [
    "mcdiarmid+to_confidence",
    "kernel_rademacher+kernel_trace",
    "binary+union(K)",
    "hoeffding+over_finite_class",
    "massart+to_binary",
]
NO_FLOOR = pytest.mark.xfail(strict=True, reason="psi may be negative, which no variable allows")
MISSED = {"chernoff_method": pytest.param("chernoff_method", marks=NO_FLOOR)}


def is_in_range(chain, name, value):
    if name in LEAST_WHOLE or (chain, name) == ("binary+union(K)", "K"):
        least = 0 if FROM_ZERO.get(chain) == name else LEAST_WHOLE.get(name, 1)
        return value >= least and (value.is_integer or (chain in COVERS and name == "N"))
    is_an_end = name in ("a", "b") and chain not in POSITIVE_A
    return is_an_end or (chain, name) in SIGNED or value >= 0


@pytest.mark.slow
@pytest.mark.parametrize("chain", [MISSED.get(chain, chain) for chain in [*CATALOG, *CHAINS]])
def test_every_answer_is_in_range(chain):
    bound = sb.theorem(chain)
    names = {*bound.parameters, *["m"] * ("c" in bound.parameters and chain != "scaled_class")}
    for name in sorted(names):
        ordinary = ORDINARY | ({"a": "0.1"} if chain in POSITIVE_A else {})
        ordinary |= {"epsilon": "0.1"} if chain.startswith("chernoff_kl_") else {}
        others = {each: ordinary.get(each, "0.25") for each in names - {name}}
        with suppress(sb.SymboundsError):
            assert is_in_range(chain, name, bound.optimize(name, digits=3, **others).argument)
        for target in ("0.01", 100):
            with suppress(sb.SymboundsError):
                found = bound.solve(name, target=target, digits=3, **others)
                assert is_in_range(chain, name, found.value), name
        tried = [sympy.Rational(k, 2) for k in (-4, -1, 0, 1, 5)]
        drawn = sb.evaluate_floats(bound, **{name: np.array(tried, dtype=float)}, **others).values
        for value, height in zip(tried, drawn, strict=True):
            assert np.isnan(height) or is_in_range(chain, name, value), (name, value)


@pytest.mark.parametrize(("chain", "size"), [("kernel_trace", "m"), ("kernel_trace(m=2*k)", "k")])
def test_a_sample_size_is_at_least_one(chain, size):
    bound = sb.theorem(chain)
    assert bound.optimize(size, r=7).argument == 1
    with pytest.raises(sb.SymboundsError, match="least value"):
        bound.solve(size, target=10, r=7)
    for use in (bound.evaluate, bound.substitute):
        with pytest.raises(sb.AssumptionError, match=">= 1"):
            use(r=7, **{size: -3})
    cells = sb.table(bound, over=f"{size}=-1,0,1", r=7).cells
    assert [cell is not None for (cell,) in cells] == [False, False, True]


def test_a_comparison_looks_at_no_negative_sample_size():
    assert sb.compare("kernel_trace(r=1)", "kernel_trace(r=2)").relation == "less"
    with pytest.raises(sb.AssumptionError, match="m >= 1"):
        sb.compare("kernel_trace(r=1)", "kernel_trace(r=2)", m=-1)


def test_sauers_lemma_still_holds_for_no_points():
    assert sb.theorem("sauer").evaluate(m=0, d=0).upper == 1
    assert sb.theorem("sauer").substitute(m=0).evaluate(d=0).upper == 1


def test_a_count_in_a_lemma_is_not_negative():
    assert sb.theorem("lemma(rad <= 5 + N)").optimize("N").argument == 0


def test_a_width_is_positive_and_moves_with_the_sample_size():
    bound = sb.theorem("mcdiarmid")
    assert bound.optimize("m", c="0.1", epsilon=1).argument == 1
    assert bound.optimize("c", m=4, epsilon=1).argument > 0
    with pytest.raises(sb.SymboundsError):
        bound.solve("m", c="-1/m", epsilon="0.1", target="0.1")
