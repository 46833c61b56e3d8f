import math

import pytest
import sympy

import symbounds as sb
from symbounds.algebra import Proved, Refuted
from symbounds.derivation.rules.simplifying import WAYS


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("vc", "binary+massart_growth+sauer_exponential", "equal"),
        ("sauer", "sauer_exponential", "less"),
        ("bernstein", "bennett", "greater"),
        ("hoeffding", "hoeffding_two_sided", "less"),
        ("vc", "finite_class", "crosses"),
    ],
)
def test_relations(first, second, relation):
    assert sb.compare(first, second).relation == relation


def test_the_dimension_from_which_the_margin_bound_beats_the_vc_bound():
    size = 10**5
    values = {"emp_risk": 0, "m": size, "delta": 0.05, "r": 1, "Lambda": 5, "rho": 0.5}
    (crossover,) = sb.compare("vc", "linear_margin", **values).crossings.crossovers
    first = next(d for d in range(1, size) if 2 * d * math.log(math.e * size / d) > 20**2)
    assert (crossover.before, crossover.after) == (first - 1, first)


def test_a_value_that_neither_bound_takes_is_refused():
    with pytest.raises(sb.InputError, match="have no parameter detla; did you mean delta"):
        sb.compare("vc", "binary", detla=0.1)


def test_an_inequality_is_proved_or_refuted_under_chained_conditions():
    assert isinstance(sb.prove("x^2 <= x", assuming="0 <= x <= 1"), Proved)
    assert isinstance(sb.prove("x <= x^2", assuming="x > 0", integers="x"), Proved)
    refuted = sb.prove("x <= x^2", assuming="x > 0")
    assert isinstance(refuted, Refuted) and 0 < refuted.witness[sympy.Symbol("x")] < 1


@pytest.mark.parametrize("how", WAYS)
@pytest.mark.parametrize("name", ["vc", "finite_class", "linear_margin"])
def test_a_simplification_is_equal_unless_it_is_marked_as_looser(name, how):
    values = {
        "emp_risk": 0.1,
        "m": 900,
        "d": 7,
        "N": 40,
        "r": 1,
        "Lambda": 2,
        "rho": 0.3,
        "delta": 0.02,
    }
    bound = sb.theorem(name)
    simple = bound.simplify(how)
    before, after = (
        b.evaluate(**{n: values[n] for n in bound.parameters}) for b in (bound, simple)
    )
    assert (
        after.upper > before.upper if simple.derivation[-1].loosens else after.upper == before.upper
    )


def test_answers_render_as_mathematics():
    tail = sb.theorem("hoeffding").substitute(a=0, b=1)
    shown = {
        r"m \ge 150": tail.solve("m", target=0.05, epsilon=0.1),
        r"m \ge \frac{\log \frac{1}{\delta}}{2 \epsilon^{2}}": tail.closed_form(
            "m", target="delta"
        ),
        r"O\left( \frac{1}{\sqrt{m}} \right)": sb.theorem("linear_margin").rate("m"),
        r"x \le x + 1": sb.prove("x <= x + 1"),
        "x = 2": sb.prove("x <= 1", assuming="x = 2"),
        r"\text{less}": sb.compare("sauer", "sauer_exponential"),
    }
    for latex, answer in shown.items():
        assert latex in answer._repr_latex_()
