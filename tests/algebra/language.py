"""Symbols, domains and an independent oracle for the prover's tests."""

import math
import random
from fractions import Fraction

import mpmath
import sympy
from sympy import Rational

from symbounds.core.domain import Domain
from symbounds.core.powers import HeldPower
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse

m, d, n, k, delta, epsilon, rho, rho_max = sympy.symbols("m d n k delta epsilon rho rho_max")
a, b, r, t, v, q, x, y, z = sympy.symbols("a b r t v q x y z")
rad, growth = sympy.symbols("rad growth")
HALF = Rational(1, 2)


def where(*conditions):
    return Domain(conditions, frozenset({m, d, n, k}))


SAMPLE = where(m >= 1, delta > 0, delta < 1)
VC = SAMPLE.given(d >= 1, m >= d)
TAIL = where(m >= 1, epsilon >= 0)
MARGIN = SAMPLE.given(rho > 0, rho <= rho_max, rad >= 0)
POSITIVE = where(x > 0, y > 0)


class Undefined(Exception):
    pass


def _kl(q, p):
    if not (0 <= q <= 1 and 0 < p < 1):
        raise Undefined
    return sum(u * mpmath.log(u / w) for u, w in ((q, p), (1 - q, 1 - p)) if u)


def _last_true(holds, low):
    high = mpmath.mpf(1)
    for _ in range(130):
        middle = (low + high) / 2
        low, high = (middle, high) if middle < 1 and holds(middle) else (low, middle)
    return low


def _count(value):
    if value < 0 or value != int(value):
        raise Undefined
    if value > 3000:
        raise OverflowError
    return int(value)


def _binomial_inverse(errors, size, level):
    errors, size = _count(errors), _count(size)
    if errors > 30:
        raise OverflowError

    def tail(p):
        return sum(math.comb(size, i) * p**i * (1 - p) ** (size - i) for i in range(errors + 1))

    return _last_true(lambda p: tail(p) >= level, mpmath.mpf(0))


def _power(base, exponent):
    if (base < 0 and exponent != int(exponent)) or (base == 0 and exponent < 0):
        raise Undefined
    if abs(exponent) > 1e9:
        raise OverflowError
    return base**exponent


def _log(argument):
    if argument <= 0:
        raise Undefined
    return mpmath.log(argument) if abs(argument - 1) > 1e-110 else 0


def _sum(*terms):
    """Cancellation to the last digits counts as zero, so that sqrt(x - x) is defined."""
    result = mpmath.fsum(terms)
    return result if abs(result) > 1e-110 * max(map(abs, terms)) else mpmath.mpf(0)


def _nudged(rounding, direction):
    return lambda value: rounding(value + direction * abs(value) * mpmath.mpf(10) ** -110)


_FUNCTIONS = {
    sympy.Add: _sum,
    sympy.Mul: lambda *factors: mpmath.fprod(factors),
    sympy.Pow: _power,
    HeldPower: _power,
    sympy.exp: lambda exponent: _power(+mpmath.e, exponent),
    sympy.log: _log,
    sympy.Abs: abs,
    sympy.Max: max,
    sympy.Min: min,
    sympy.floor: _nudged(mpmath.floor, 1),
    sympy.ceiling: _nudged(mpmath.ceil, -1),
    sympy.binomial: lambda m, k: math.comb(_count(m), _count(k)),
    sympy.factorial: lambda k: math.factorial(_count(k)),
    BinomialSum: lambda m, d: sum(math.comb(_count(m), i) for i in range(_count(d) + 1)),
    BernoulliKL: _kl,
    KLInverse: lambda q, t: _last_true(lambda p: _kl(q, p) <= t, q),
    BinomialInverse: _binomial_inverse,
}


def value(expr, point):
    """The value by mpmath, sharing no code with the package."""
    expr = point.get(expr, expr)
    if expr.is_Rational:
        return mpmath.mpf(expr.p) / expr.q
    if not expr.args:
        return {sympy.E: +mpmath.e, sympy.pi: +mpmath.pi}[expr]
    return mpmath.mpf(_FUNCTIONS[expr.func](*(value(arg, point) for arg in expr.args)))


def room(relation, point):
    """By how much the relation holds, relative to its sides: negative if it fails."""
    with mpmath.workdps(120):
        left, right = value(relation.lhs, point), value(relation.rhs, point)
        gap = (right - left) / (abs(left) + abs(right) or 1)
        gap = gap if abs(gap) > 1e-100 else 0
        return {"<": gap, ">": -gap, "=": -abs(gap), "!": abs(gap)}[relation.rel_op[0]]


def is_true(relation, point):
    try:
        gap = room(relation, point)
    except Undefined:
        return False
    return gap > 0 if relation.rel_op in ("<", ">", "!=") else gap >= 0


def is_inside(domain, point):
    whole = all(point[symbol].is_Integer for symbol in domain.integers & point.keys())
    return whole and all(is_true(condition, point) for condition in domain.conditions)


def _draw(generator, whole):
    if whole:
        return Fraction(
            generator.choice([generator.randint(0, 5), int(10 ** generator.uniform(0, 4))])
        )
    size = Fraction(generator.randint(1, 999), 1000) * Fraction(10) ** generator.choice(
        [0, 0, 0, 1, 3, -3]
    )
    return generator.choice(
        [size, size, size, -size, 1 - size, Fraction(generator.randint(0, 4), 2)]
    )


def points(domain, *exprs, count=25, seed=0):
    """Random points of the domain, by a walk that changes one symbol at a time."""
    generator = random.Random(seed)
    symbols = sorted(set().union(*(e.free_symbols for e in (*exprs, *domain.conditions))), key=str)
    point = {symbol: Rational(1) for symbol in symbols}

    def broken(point):
        return sum(not is_true(condition, point) for condition in domain.conditions)

    faults, found = broken(point), 0
    for attempt in range(60 * count if symbols else 0):
        symbol = generator.choice(symbols)
        drawn = _draw(generator, symbol in domain.integers)
        moved = {**point, symbol: Rational(drawn.numerator, drawn.denominator)}
        if (now := broken(moved)) <= faults:
            point, faults = moved, now
            if not faults and (attempt % 2 or len(symbols) == 1):
                yield point
                found += 1
                if found == count:
                    return
    if not symbols:
        yield {}


def counterexample(relation, domain, *, count=25, seed=0):
    """A random point of the domain where the relation is undefined or clearly false."""
    for point in points(domain, relation, count=count, seed=seed):
        try:
            if room(relation, point) < -1e-30:
                return point
        except Undefined:
            return point
        except OverflowError:
            continue
    return None
