import pickle

import gmpy2
import pytest
import sympy
from sympy import E, Eq, Le, Ne, Rational, exp, log, sqrt

from symbounds.algebra import (
    Proved,
    Refuted,
    Undecided,
    contradiction,
    find_point,
    normal_form,
    prove,
)
from symbounds.core.errors import InputError, LimitError
from symbounds.intervals.functions import BinomialSum
from tests.algebra.claims import BENNETT, BERNSTEIN, FALSE, TRUE, VARIANCE, VC_TERM, confidence
from tests.algebra.language import (
    HALF,
    POSITIVE,
    SAMPLE,
    VC,
    a,
    b,
    d,
    delta,
    epsilon,
    is_inside,
    is_true,
    m,
    where,
    x,
    y,
    z,
)  # fmt: skip


@pytest.mark.parametrize("name", TRUE)
def test_a_true_claim_is_proved(name):
    assert isinstance(prove(*TRUE[name]), Proved)


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_refuted_at_a_point_of_the_domain(name):
    relation, domain = FALSE[name]
    answer = prove(relation, domain)
    assert isinstance(answer, Refuted)
    assert is_inside(domain, answer.witness)
    assert not is_true(relation, answer.witness)


def test_a_witness_is_small_and_round():
    assert prove(*FALSE["4 in the exponent"]).witness == {m: 1, epsilon: 1}
    assert prove(*FALSE["647"]).witness == {m: 647}
    assert prove(*FALSE["only between integers"]).witness == {x: Rational(3, 2)}


@pytest.mark.parametrize(
    ("relation", "domain", "cause"),
    [
        (sqrt(x) >= 0, where(), "x >= 0"),
        (log(x) <= x, where(x >= 0), "x > 0"),
        (1 / x**2 >= 0, where(), "divisor x"),
        (VC_TERM >= 0, where(m >= 1, d >= 1), "defined"),
        (BinomialSum(x, d) >= 1, where(x >= 1, d >= 1), "x is a whole number"),
        (x**y >= 0, where(x >= 0), "defined"),
        (sympy.sin(x) <= 1, where(), "sin"),
        (x <= x + sympy.Float(0.5), where(), "Float"),
    ],
)
def test_what_is_true_only_where_it_is_defined_is_not_proved(relation, domain, cause):
    answer = prove(relation, domain)
    assert isinstance(answer, Undecided)
    assert cause in answer.reason


@pytest.mark.parametrize(
    "relation",
    [
        Eq(sqrt(x * y), sqrt(x) * sqrt(y)),
        Eq(log(x * y), log(x) + log(y)),
        Eq(log(x**2), 2 * log(x)),
        Eq(sqrt(x**2 * y**2), x * sqrt(y**2)),
    ],
)
def test_a_root_or_logarithm_is_split_only_under_proved_signs(relation):
    assert prove(relation, POSITIVE)
    assert not prove(relation, where(x * y > 0))


def test_a_derivative_says_nothing_across_a_pole():
    assert isinstance(prove(1 / x <= -1, where(x >= -1, Ne(x, 0))), Refuted)


def test_alternatives_lend_no_definedness_to_each_other():
    assert not prove(x >= 0, where(sympy.Or(log(x) > 1, x < -1)))
    assert prove(x >= 0, where(sympy.And(x > y, y > 0)))


def test_nothing_is_proved_on_an_empty_domain():
    for domain in (where(x > 1, x < 0), where(x < y, y < z, z < x)):
        assert prove(x <= x + 1, domain) == Undecided("the conditions contradict each other")


def test_the_budget_ends_the_search():
    answer = prove(BENNETT <= BERNSTEIN, VARIANCE, budget=20)
    assert answer == Undecided("the budget of 20 steps ran out")


def test_no_budget_is_needed_for_equal_forms_and_witnesses():
    assert prove(*TRUE["a split logarithm"], budget=0)
    assert isinstance(prove(*FALSE["a lost root"], budget=0), Refuted)


def test_the_steps_name_the_lemma_and_end_with_the_claim():
    relation, domain = TRUE["Vapnik, classical"]
    steps = prove(relation, domain).steps
    assert "concavity of the root, with weights 1/2, 1/2" in [step.reason for step in steps]
    assert steps[-1].relation == relation
    assert all(earlier < index for index, step in enumerate(steps) for earlier in step.premises)


def test_a_proof_survives_pickling():
    proof = prove(*TRUE["subadditivity"])
    assert pickle.loads(pickle.dumps(proof)).steps == proof.steps


def test_the_callers_gmpy2_context_changes_nothing():
    with gmpy2.context(precision=4, trap_invalid=True, trap_divzero=True, trap_inexact=True):
        assert prove(log(z) / z <= Rational(1, 100), where(z >= 648))
        assert prove(log(z) / z <= Rational(1, 100), where(z >= 647)).witness == {z: 647}


def test_huge_powers_are_not_multiplied_out():
    assert prove((x + y + 1) ** 1000 <= (x + y + 2) ** 1000, POSITIVE)
    assert prove(x ** (10**30) <= x, where(x > 0, x < 1))


def test_input_beyond_the_limits_is_refused():
    many = sympy.symbols("x:101")
    nested = x
    for _ in range(50):
        nested = exp(nested, evaluate=False)
    with pytest.raises(LimitError, match="nested at most 40"):
        prove(Le(x, nested, evaluate=False))
    with pytest.raises(LimitError, match="at most 100 conditions"):
        prove(x <= 1, where(*(symbol > 0 for symbol in many)))
    with pytest.raises(InputError, match="an inequality or an equation"):
        prove(Ne(x, 1))
    product = sympy.Mul(*(symbol + 1 for symbol in many[:30]))
    assert "too many terms" in prove(product <= product + 1).reason


def test_the_normal_form_is_the_same_for_equal_expressions():
    assert normal_form(sqrt(x**2 + 2 * x * y + y**2) - x - y, POSITIVE) == 0
    assert normal_form(log(4 * x / y), POSITIVE) == 2 * log(2) + log(x) - log(y)
    assert normal_form(confidence(1), SAMPLE) == sqrt(2) * sqrt(log(1 / delta)) / (2 * sqrt(m))
    assert normal_form(log(x * y)) == log(x * y)


@pytest.mark.parametrize(
    "domain",
    [
        VC,
        SAMPLE.given(epsilon > 0, epsilon < Rational(1, 1000), m >= log(2 / delta) / epsilon**2),
        where(x > 1 - Rational(1, 10**30), x < 1),
        where(Eq(x + y, 3), x > y, y > 0),
        where(Ne(x, 0), Ne(x, 1), x >= 0),
        where(m > E, m < 4),
    ],
)
def test_a_point_is_found_inside_the_domain(domain):
    point = find_point(domain, [z])
    assert z in point
    assert is_inside(domain, point)
    assert contradiction(domain) is None


@pytest.mark.parametrize(
    ("spare", "clash"),
    [
        ((delta > 0,), (x > 1, x <= 1)),
        ((x > 0,), (m > 0, m < 1)),
        ((m >= 1,), (d > m, d < m + 1)),
        ((m >= 1, x > 0), (a < b, b <= x, x <= a)),
        ((), (Eq(x, 1), Ne(x, 1))),
        ((y > 0,), (log(x) > x,)),
        ((y > 0,), (x**2 - x + HALF < 0,)),
        ((y > 0,), (Le(E, 2, evaluate=False),)),
    ],
)
def test_a_contradiction_names_only_the_conditions_at_fault(spare, clash):
    assert contradiction(where(*spare, *clash)) == clash
    assert find_point(where(*spare, *clash)) is None
