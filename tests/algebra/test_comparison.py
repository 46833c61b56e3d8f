import math

import pytest
from sympy import Rational, S, exp, floor, log, sqrt

from symbounds.algebra.comparison import compare
from symbounds.algebra.crossings import Crossover
from symbounds.core.errors import AssumptionError
from symbounds.intervals.functions import BinomialInverse, KLInverse
from tests.algebra.claims import BENNETT, BERNSTEIN, KL, VARIANCE, VC_TERM, confidence
from tests.algebra.language import (
    SAMPLE,
    VC,
    b,
    d,
    delta,
    epsilon,
    is_inside,
    is_true,
    m,
    q,
    t,
    v,
    where,
    x,
)  # fmt: skip


def stretches(comparison):
    return [(each.start, each.end, each.relation) for each in comparison.crossings.stretches]


@pytest.mark.parametrize(
    ("first", "second", "domain", "relation"),
    [
        (VC_TERM, sqrt(2 * d * (1 + log(m / d)) / m), VC, "equal"),
        (BENNETT, BERNSTEIN, VARIANCE, "less"),
        (confidence(2), confidence(1), SAMPLE, "greater"),
        (KLInverse(q, t), (1 - exp(-x * q - t)) / (1 - exp(-x)), KL.given(x > 0), "less"),
        (log(x), x, where(), "less"),
    ],
)
def test_an_order_has_its_proof(first, second, domain, relation):
    found = compare(first, second, domain)
    assert found.relation == relation
    assert found.proof.relation.rel_op == {"equal": "==", "less": "<=", "greater": ">="}[relation]


def test_crossing_in_several_symbols_has_a_witness_on_each_side():
    first, second = confidence(1), log(1 / delta) / m
    found = compare(first, second, SAMPLE)
    assert (found.relation, found.crossings) == ("crosses", None)
    assert is_inside(SAMPLE, found.smaller_at) and is_true(first < second, found.smaller_at)
    assert is_inside(SAMPLE, found.larger_at) and is_true(first > second, found.larger_at)


def test_the_dimension_from_which_the_margin_bound_wins():
    size = 10_000
    wins = next(n for n in range(1, size) if 2 * n * math.log(math.e * size / n) > 20**2)
    domain = where(d >= 1, d <= size, q >= 0, q <= 1)
    found = compare(q + 20 / sqrt(S(size)), q + VC_TERM.subs(m, size), domain)
    assert found.crossings.symbol == d
    assert found.crossings.crossovers == (Crossover(wins - 1, wins, "less"),)
    assert stretches(found) == [(None, wins - 1, "greater"), (wins, None, "less")]
    assert found.crossings.is_complete


def test_two_crossovers_and_an_unbounded_range():
    found = compare(log(m) / m, Rational(1, 100), where(m >= 1))
    assert stretches(found) == [(None, 1, "less"), (2, 647, "greater"), (648, None, "less")]


def test_a_real_crossover_lies_between_neighbouring_decimals():
    (crossover,) = compare(x**2, S(2), where(x >= 0), digits=5).crossings.crossovers
    assert crossover == Crossover(Rational("1.4142"), Rational("1.4143"), "greater")


def test_an_exact_tie_is_named():
    bernstein = BERNSTEIN.subs({m: 100, v: Rational(1, 10), b: 1})
    found = compare(bernstein, exp(-200 * epsilon**2), where(epsilon >= 0))
    # 2v + 2 epsilon/3 = 1/2
    assert [each.at for each in found.crossings.crossovers] == [Rational(9, 20)]
    assert [each.at for each in compare(x**2, x, where()).crossings.crossovers] == [0, 1]


def test_nothing_is_claimed_where_the_two_are_level():
    (crossover,) = compare(floor(x), S(3), where(), digits=3).crossings.crossovers
    assert crossover == Crossover(Rational("2.99"), S(4), "greater")


def test_a_crossover_of_the_test_set_bound():
    def tail(size):
        return sum(math.comb(size, i) * 0.1**i * 0.9 ** (size - i) for i in range(6))

    enough = next(size for size in range(6, 500) if tail(size) < 0.05)
    found = compare(BinomialInverse(5, m, Rational(1, 20)), Rational(1, 10), where(m >= 5))
    assert stretches(found) == [(None, enough - 1, "greater"), (enough, None, "less")]


def test_what_is_not_proved_is_undecided():
    found = compare(BENNETT, BERNSTEIN, VARIANCE, budget=0)
    assert (found.relation, found.proof) == ("undecided", None)
    assert "budget" in found.reason
    crossings = compare(log(m) / m, Rational(1, 100), where(m >= 2), budget=0).crossings
    assert [each.relation for each in crossings.stretches] == ["undecided", "undecided"]
    assert not crossings.is_complete


def test_bounds_that_never_apply_at_once_are_refused():
    with pytest.raises(AssumptionError, match="never apply at once"):
        compare(log(x), sqrt(-x), where())
