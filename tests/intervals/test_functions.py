import math
import pickle

import pytest
import sympy
from sympy import Rational, exp, log

from symbounds.core.errors import LimitError
from symbounds.core.powers import HeldPower
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse

m, q, t = sympy.symbols("m q t")
TWENTIETH = Rational(1, 20)


def test_a_large_sum_is_built_only_on_request():
    held = BinomialSum(10**9, 200)
    assert isinstance(held, BinomialSum)
    assert held.doit() == sum(math.comb(10**9, i) for i in range(201))
    assert BinomialSum(m, 2).rewrite(sympy.Sum).subs(m, 5).doit() == BinomialSum(5, 2) == 16


@pytest.mark.parametrize("number", [BinomialSum(10**9, 10**8), HeldPower(2, 10**12)])
def test_a_request_for_too_many_digits_is_refused(number):
    with pytest.raises(LimitError):
        number.doit()


def test_closed_forms():
    assert HeldPower(2, 5000).doit() == 2**5000
    assert KLInverse(0, t).doit() == 1 - exp(-t)
    assert BinomialInverse(0, m, t).doit() == 1 - t ** (1 / m)
    assert BinomialInverse(3, 3, TWENTIETH) == 1
    assert BernoulliKL(0, t).doit() == log(1 / (1 - t))


@pytest.mark.parametrize("symbol", [q, t])
def test_derivatives_match_the_definition(symbol):
    point = {q: Rational(1, 5), t: Rational(2, 3)}
    for function, plain in [(BernoulliKL(q, t), log), (HeldPower(q, t), sympy.Pow)]:
        gap = function.diff(symbol) - function.rewrite(plain).diff(symbol)
        assert float(gap.subs(point)) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (BinomialInverse(5, 100, TWENTIETH), 0.10225),
        (KLInverse(0.05, math.log(20) / 100), 0.12153),
        (BernoulliKL(TWENTIETH, Rational(1, 2)), 0.49463),
        (log(BinomialSum(10**9, 10**4)), 125123.68055),
        (HeldPower(TWENTIETH, Rational(1, 100)), 0.97049),
    ],
)
def test_they_are_ordinary_sympy_numbers(number, expected):
    assert float(number) == pytest.approx(expected, abs=1e-5)
    assert float(number.evalf(40)) == pytest.approx(float(number))
    assert pickle.loads(pickle.dumps(number)) == number


def test_sympy_prints_them():
    assert str(HeldPower(TWENTIETH, 10**9) ** 2) == "((1/20)**1000000000)**2"
    assert sympy.latex(BinomialSum(m, t)) == r"\left(\sum_{i=0}^{t} \binom{m}{i}\right)"
    assert sympy.latex(KLInverse(q, t) ** 2).endswith(r"\left(q, t\right)\right)^{2}")
