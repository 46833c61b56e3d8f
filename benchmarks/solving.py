"""Certified numbers and sample sizes beside what SymPy, mpmath and SciPy need for plain ones."""

import itertools
import math
from collections.abc import Iterator

import mpmath
import sympy
from scipy.special import betaincinv

from benchmarks.measure import Row, best_time
from symbounds.algebra.solving.targets import solve
from symbounds.core.domain import Domain
from symbounds.intervals import enclose
from symbounds.intervals.functions import BinomialInverse, BinomialSum

m, d, delta, emp_risk = sympy.symbols("m d delta emp_risk")
VC = (
    emp_risk
    + sympy.sqrt(2 * d * sympy.log(sympy.E * m / d) / m)
    + sympy.sqrt(sympy.log(1 / delta) / (2 * m))
)
DOMAIN = Domain((m >= d, d >= 1, delta > 0, delta < 1, emp_risk >= 0), frozenset({m, d}))
OTHERS = {d: sympy.Integer(10), delta: sympy.Rational(1, 20), emp_risk: sympy.Rational(1, 20)}

# Every call has a new sample size, as in a sweep. Both sides may cache what is repeated.
_sizes = itertools.count(50_000)


def _target() -> sympy.Rational:
    return sympy.Rational(1, 10) + sympy.Rational(1, next(_sizes))


def _bisection_with_sympy() -> int:
    """What a user would write. It shows nothing about larger m."""
    target, bound = _target(), VC.subs(OTHERS)
    low, high = 10, 10**9 + 1000 * next(_sizes)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if bound.subs(m, middle).evalf() <= target else (middle, high)
    return high


def _sauer_with_mpmath() -> object:
    return mpmath.log(mpmath.fsum(mpmath.binomial(10**9, i) for i in range(10**4 + 1)))


def _sauer_with_integers() -> float:
    term = total = 1
    for i in range(10**4):
        term = term * (10**9 - i) // (i + 1)
        total += term
    return math.log(total)


def run() -> Iterator[Row]:
    yield Row(
        "Sample size of the VC bound, certified for all larger m",
        "bisection on subs().evalf()",
        best_time(_bisection_with_sympy),
        best_time(lambda: solve(VC, m, _target(), OTHERS, DOMAIN), calls=10),
    )
    sauer = best_time(lambda: enclose(sympy.log(BinomialSum(m, d)), {m: 10**9, d: 10**4}), calls=10)
    work = "Logarithm of Sauer's sum, m = 10^9, d = 10^4"
    yield Row(work, "mpmath, term by term", best_time(_sauer_with_mpmath, repeats=1), sauer)
    yield Row(work, "Python integers", best_time(_sauer_with_integers), sauer)
    test_set = BinomialInverse(d, m, delta)
    yield Row(
        "Test-set bound, 500,000 errors in 10^7",
        "SciPy's betaincinv, which certifies nothing",
        best_time(lambda: betaincinv(500_001, 9_500_000, 0.95), calls=10),
        best_time(lambda: enclose(test_set, {**OTHERS, d: 500_000, m: 10**7})),
    )
