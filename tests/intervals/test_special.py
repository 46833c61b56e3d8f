"""Counts, divergences and their inverses against their definitions."""

import math
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from symbounds.core.errors import LimitError
from symbounds.intervals import Interval, UndefinedError, binomials, compiled, enclose
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse
from tests.intervals.oracle import at, examples, holds, is_tight, kl, mp, real

m, k, q, t, delta = sympy.symbols("m k q t delta")

small = st.builds(lambda a, n: Fraction(a, 1000 * 10**n), st.integers(1, 999), st.integers(0, 30))
chances = small | small.map(lambda p: 1 - p) | st.fractions("1/100", "99/100", max_denominator=1000)


def _cdf(errors, size, p):
    term = total = (1 - p) ** size
    for i in range(errors):
        term *= p / (1 - p) * (size - i) / (i + 1)
        total += term
    return total


@examples(25)
@given(st.integers(8000, 12000), st.floats(0, 1.1))
def test_sauers_sum(size, share):
    d = int(size * share)
    term, total = 1, 0
    for i in range(d + 1):
        term, total = term * (size - i) // (i + 1), total + term
    enclosure = enclose(BinomialSum(m, k), {m: size, k: d}, 25)
    assert holds(enclosure, mp.mpf(total))
    assert is_tight(enclosure, 25)


def test_a_sum_of_too_many_terms_is_refused(monkeypatch):
    monkeypatch.setattr(binomials, "MAX_TERMS", 1000)
    with pytest.raises(LimitError, match="terms"):
        enclose(BinomialSum(m, k), at(m=10**18, k=5 * 10**17))


@examples(30)
@given(*[st.lists(st.integers(0, 40), min_size=3, max_size=3).map(sorted)] * 2)
def test_counts_over_boxes(ms, ks):
    box = {m: Interval(ms[0], ms[2]), k: Interval(ks[0], ks[2])}
    partial_sum = sum(math.comb(ms[1], i) for i in range(ks[1] + 1))
    assert holds(compiled(sympy.binomial(m, k)).over(box), math.comb(ms[1], ks[1]))
    assert holds(compiled(BinomialSum(m, k)).over(box), partial_sum)


@examples(40)
@given(chances, chances, chances, chances)
def test_divergence(a, b, c, d):
    expected = kl(real(a), real(b))
    assert holds(enclose(BernoulliKL(q, t), {q: a, t: b}), expected)
    box = {q: Interval(*sorted((a, c))), t: Interval(*sorted((b, d)))}
    assert holds(compiled(BernoulliKL(q, t)).over(box, where_defined=True), expected)


@examples(60)
@given(chances | st.just(Fraction(0)), small | st.fractions("1/10", 200, max_denominator=10))
def test_the_kl_inverse_is_bracketed(chance, level):
    enclosure = enclose(KLInverse(q, t), {q: chance, t: level}, 20)
    lower, upper = real(enclosure.lower), real(enclosure.upper)
    assert lower <= real(chance) or kl(real(chance), lower) <= real(level)
    assert upper == 1 or (upper > real(chance) and kl(real(chance), upper) >= real(level))
    assert is_tight(enclosure, 20)


@examples(50)
@given(st.integers(0, 200), st.integers(1, 200) | st.integers(1, 10**12), chances)
def test_the_binomial_inverse_is_bracketed(errors, correct, level):
    size = errors + correct
    enclosure = enclose(BinomialInverse(k, m, delta), {k: errors, m: size, delta: level}, 20)
    lower, upper = real(enclosure.lower), real(enclosure.upper)
    assert _cdf(errors, size, lower) >= real(level) * (1 - mp.mpf(10) ** -100)
    assert upper == 1 or _cdf(errors, size, upper) <= real(level) * (1 + mp.mpf(10) ** -100)
    assert is_tight(enclosure, 20)


def test_a_large_test_set_agrees_with_scipy():
    from scipy.special import betaincinv

    enclosure = enclose(BinomialInverse(k, m, delta), at(k=500_000, m=10**7, delta=0.05))
    assert float(enclosure.upper) == pytest.approx(betaincinv(500_001, 9_500_000, 0.95), rel=1e-10)
    assert is_tight(enclosure)


@pytest.mark.parametrize(
    ("expr", "values"),
    [
        (BinomialInverse(k, m, delta), at(k=5, m=10**6, delta="1e-400")),
        (BinomialInverse(k, m, delta), at(k=5, m=10, delta="1e-4000000")),
        (BinomialInverse(k, m, delta), at(k=5, m=100, delta="1-1e-400")),
        (BinomialInverse(k, m, delta), at(k=5, m="10^100", delta="sqrt(2)/2")),
        (KLInverse(q, t), at(q="1e-400", t="1e-400")),
        (KLInverse(q, t), at(q="1e-400000", t="1/10")),
        (KLInverse(q, t), at(q="1/10", t="1e-400000")),
        (KLInverse(q, t), at(q="1/sqrt(2)", t="1/10")),
        (KLInverse(q, t), at(q="1/10", t="10^100")),
        (KLInverse(q, t), at(q="1-1e-10", t="1/10")),
    ],
)
def test_extreme_arguments_still_give_all_digits(expr, values):
    assert is_tight(enclose(expr, values))


def test_inverses_over_boxes_hold_the_corners():
    box = {k: Interval(2, 5), m: Interval(50, 100), delta: Interval(0.01, 0.5)}
    lower, upper = map(real, compiled(BinomialInverse(k, m, delta)).over(box))
    assert _cdf(2, 100, lower) > 0.5
    assert _cdf(5, 50, upper) < 0.01
    box = {q: Interval(0.25, 0.5), t: Interval(0.125, 1)}
    lower, upper = map(real, compiled(KLInverse(q, t)).over(box))
    assert kl(mp.mpf(0.25), lower) < 0.125
    assert kl(mp.mpf(0.5), upper) > 1


@pytest.mark.parametrize(
    ("expr", "values"),
    [
        (KLInverse(q, t), at(q=2, t=1)),
        (KLInverse(q, t), at(q=0.5, t=-1)),
        (BernoulliKL(q, t), at(q=0.5, t=1)),
        (BinomialInverse(k, m, delta), at(k=0.5, m=3, delta=0.1)),
        (sympy.LambertW(t), at(t=-1)),
        (sympy.LambertW(t, -1), at(t=1)),
    ],
)
def test_arguments_outside_the_domain(expr, values):
    with pytest.raises(UndefinedError):
        enclose(expr, values)


@pytest.mark.parametrize(
    ("z", "branch"),
    [(z, 0) for z in ("1e-50", "-0.3678794", "-0.1", "1", "1e300")]
    + [(z, -1) for z in ("-0.3678794", "-0.26", "-0.24", "-0.01", "-1e-300")],
)
def test_lambert_w(z, branch):
    enclosure = enclose(sympy.LambertW(t, branch), at(t=z), 30)
    assert holds(enclosure, mp.lambertw(mp.mpf(z), branch).real)
    assert is_tight(enclosure, 30)
