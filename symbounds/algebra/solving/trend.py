"""Whether an expression rises or falls over a stretch of one parameter, which may be unbounded.

Plain intervals say nothing about log(m)/m on [648, oo). Elasticities do: those of factors add, so
this one has 1/log(m) - 1 < 0. The *rate* of f is x f'(x), or f'(x) if x can be negative, and its
*elasticity* is the rate divided by f. A jump counts as an unbounded rate of its own sign.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce

import sympy

from symbounds.core.powers import HeldPower
from symbounds.core.sympy_binders import BINDERS, parts_of
from symbounds.intervals import Box, UndefinedError, compiled, substitute
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse
from symbounds.intervals.interval import (
    INFINITY,
    MINUS_INFINITY,
    WHOLE_LINE,
    ZERO,
    Pair,
    Value,
    ends,
    rounding_at,
)
from symbounds.intervals.operations import EXACT_ONE, EXACT_ZERO, add, divide, multiply, subtract
from symbounds.intervals.program import as_value
from symbounds.intervals.roots_and_logs import logarithm, power

_RISING, _FALLING = (ZERO, INFINITY), (MINUS_INFINITY, ZERO)
_DIRECTIONS = {
    sympy.floor: (_RISING,),
    sympy.ceiling: (_RISING,),
    sympy.factorial: (_RISING,),
    sympy.binomial: (_RISING, WHOLE_LINE),
    BinomialSum: (_RISING, _RISING),
    KLInverse: (_RISING, _RISING),
    BinomialInverse: (_RISING, _FALLING, _FALLING),
}
_POWERS = (sympy.Pow, HeldPower)


def slope_range(expr: sympy.Expr, symbol: sympy.Symbol, box: Box, bits: int) -> Pair:
    """Bounds on the slope between any two points of the box, in which only the symbol varies."""
    try:
        return _Slopes(symbol, box, bits).slope(expr)
    except UndefinedError:
        return WHOLE_LINE


class _Slopes:
    def __init__(self, symbol: sympy.Symbol, box: Box, bits: int) -> None:
        self._symbol = symbol
        self._box = box
        self._rounding = rounding_at(bits, True)
        self._values = {symbol: as_value(box[symbol], self._rounding)}
        self._rates: dict[sympy.Expr, Value] = {}
        self._is_scaled = self._values[symbol][0] >= 0
        self._scale = self._values[symbol] if self._is_scaled else EXACT_ONE

    def _value(self, expr: sympy.Expr) -> Value:
        if expr not in self._values:
            self._values[expr] = compiled(expr).value(self._box, self._rounding)
        return self._values[expr]

    def _varies(self, expr: sympy.Expr) -> bool:
        return self._symbol in compiled(expr).symbols

    def slope(self, expr: sympy.Expr) -> Pair:
        return self._rounding.pair(divide(self.rate(expr), self._scale, self._rounding))

    def rate(self, expr: sympy.Expr) -> Value:
        if expr not in self._rates:
            self._rates[expr] = self._rate(expr) if self._varies(expr) else EXACT_ZERO
        return self._rates[expr]

    def _rate(self, expr: sympy.Expr) -> Value:
        kind, parts = type(expr), expr.args
        if expr.is_Symbol:
            return self._scale
        if kind is sympy.Add:
            return self._sharpened(expr, self._sum(map(self.rate, parts)))
        if kind is sympy.log and len(parts) == 1:
            return self._elasticity(parts[0])
        if kind is sympy.Mul:
            return self._product_rate(expr)
        if kind is sympy.exp or kind in _POWERS:
            return self._power_rate(expr)
        if kind in (sympy.Min, sympy.Max):
            return self._hull(self.rate(part) for part in self._active(expr))
        if kind in BINDERS:
            return self._integral_rate(expr)
        slopes = self._directions(expr)
        return self._sum(self._times(s, self.rate(p)) for s, p in zip(slopes, parts, strict=True))

    def _integral_rate(self, expr: sympy.Expr) -> Value:
        """Known only where nothing but the ends of an integral move."""
        body, variable, lower, upper = parts_of(expr)
        if not isinstance(expr, sympy.Integral) or self._symbol in body.free_symbols - {variable}:
            return WHOLE_LINE
        moving = [(sign, end) for sign, end in ((-1, lower), (1, upper)) if self._varies(end)]
        return self._sum(
            self._times(self._value(sign * substitute(body, {variable: end})), self.rate(end))
            for sign, end in moving
        )

    def _directions(self, expr: sympy.Expr) -> tuple[Value, ...]:
        """The range of the partial derivative in each argument."""
        if isinstance(expr, sympy.Abs):
            lower, upper = ends(self._value(expr.args[0]))
            signs = [EXACT_ONE] * (upper > 0) + [-EXACT_ONE] * (lower < 0)
            return (self._hull(signs or [EXACT_ZERO]),)
        if isinstance(expr, BernoulliKL):
            gap = subtract(self._value(expr.args[0]), self._value(expr.args[1]), self._rounding)
            return self._times(_RISING, gap), self._times(_FALLING, gap)
        if isinstance(expr, sympy.binomial):
            m, k = (self._rounding.pair(self._value(part)) for part in expr.args)
            return _RISING, _RISING if self._rounding.up.mul(k[1], 2) <= m[0] else WHOLE_LINE
        return _DIRECTIONS.get(type(expr), (WHOLE_LINE,) * len(expr.args))

    def _active(self, expr: sympy.Expr) -> list[sympy.Expr]:
        """The arguments of Min or Max that may be its value somewhere."""
        ranges = {part: ends(self._value(part)) for part in expr.args}
        if isinstance(expr, sympy.Min):
            top = min(upper for _, upper in ranges.values())
            return [part for part, (lower, _) in ranges.items() if lower <= top]
        bottom = max(lower for lower, _ in ranges.values())
        return [part for part, (_, upper) in ranges.items() if upper >= bottom]

    def _product_rate(self, expr: sympy.Expr) -> Value:
        factors = expr.args
        varying = [place for place, factor in enumerate(factors) if self._varies(factor)]
        rate = self._sum(
            self._times(self.rate(factors[i]), *map(self._value, factors[:i] + factors[i + 1 :]))
            for i in varying
        )
        if len(varying) == 1 or _has_one_sign(rate):
            return rate
        rate = self._common(rate, self._times(self._value(expr), self._elasticity(expr)))
        return self._sharpened(expr, rate)

    def _power_rate(self, expr: sympy.Expr) -> Value:
        value = self._value(expr)
        if type(value) is not tuple:
            return EXACT_ZERO
        rate = self._times(value, self._elasticity(expr))
        if isinstance(expr, sympy.exp) or self._varies(expr.args[1]) or _has_one_sign(rate):
            return rate
        base, exponent = map(self._value, expr.args)
        if ends(exponent)[0] < 0 and not _has_one_sign(base):
            return WHOLE_LINE
        lowered = power(base, subtract(exponent, EXACT_ONE, self._rounding), self._rounding)
        return self._common(rate, self._times(exponent, lowered, self.rate(expr.args[0])))

    def _sharpened(self, expr: sympy.Expr, rate: Value) -> Value:
        """Terms may cancel in the written-out derivative, as in that of (1 + u) log(1 + u) - u."""
        derivative = None if _has_one_sign(rate) else _derivative(expr, self._symbol)
        if derivative is None or not all(map(self._keeps_sign, _divisors(expr))):
            return rate
        return self._common(rate, self._times(self._scale, self._value(derivative)))

    def _keeps_sign(self, expr: sympy.Expr) -> bool:
        return _has_one_sign(self._value(expr))

    def _elasticity(self, expr: sympy.Expr) -> Value:
        kind, parts = type(expr), expr.args
        if not self._varies(expr):
            return EXACT_ZERO
        if expr.is_Symbol and self._is_scaled:
            return EXACT_ONE
        if kind is sympy.Mul:
            return self._sum(map(self._elasticity, parts))
        if kind is sympy.exp:
            return self.rate(parts[0])
        if kind in _POWERS:
            return self._power_elasticity(*parts)
        plain = divide(self.rate(expr), self._value(expr), self._rounding)
        if kind is sympy.Add and self._keeps_sign(expr):
            return self._common(plain, self._sum_elasticity(parts))
        if kind in (BinomialSum, sympy.binomial):
            return self._common(plain, self._count_elasticity(*parts))
        return plain

    def _power_elasticity(self, base: sympy.Expr, exponent: sympy.Expr) -> Value:
        through_base = self._times(self._value(exponent), self._elasticity(base))
        if not self._varies(exponent):
            return through_base
        if ends(self._value(base))[0] < 0:
            return WHOLE_LINE
        log_base = logarithm(self._value(base), self._rounding)
        return self._sum((through_base, self._times(self.rate(exponent), log_base)))

    def _sum_elasticity(self, terms: tuple[sympy.Expr, ...]) -> Value:
        """Terms of one sign average their elasticities; a constant c divides by 1 + c/rest."""
        varying = [term for term in terms if self._varies(term)]
        if not _has_one_sign(self._hull(map(self._value, varying))):
            return WHOLE_LINE
        constant = self._sum(self._value(term) for term in terms if term not in varying)
        share = divide(constant, self._sum(map(self._value, varying)), self._rounding)
        average = self._hull(map(self._elasticity, varying))
        return divide(average, add(EXACT_ONE, share, self._rounding), self._rounding)

    def _count_elasticity(self, m: sympy.Expr, d: sympy.Expr) -> Value:
        """From m to m + 1 each C(m, i) with i <= d grows by a factor of at most (m+1)/(m+1-d).

        Joined by straight lines on a log-log plot, the counts so have slope at most d/(1 - d/m).
        """
        least = self._rounding.pair(self._value(m))[0]
        slope = _derivative(m, self._symbol)
        is_affine = slope is not None and not self._varies(slope)
        if self._varies(d) or not is_affine or not least > ends(self._value(d))[1]:
            return WHOLE_LINE
        share = divide(self._value(d), (least, least), self._rounding)
        top = divide(self._value(d), subtract(EXACT_ONE, share, self._rounding), self._rounding)
        return self._times(self._hull((EXACT_ZERO, top)), self._elasticity(m))

    def _fold(
        self, operation: Callable[..., Value], values: Iterable[Value], start: Value
    ) -> Value:
        return reduce(lambda a, b: operation(a, b, self._rounding), values, start)

    def _sum(self, values: Iterable[Value]) -> Value:
        return self._fold(add, values, EXACT_ZERO)

    def _times(self, first: Value, *others: Value) -> Value:
        return self._fold(multiply, others, first)

    def _hull(self, values: Iterable[Value]) -> Value:
        lowers, uppers = zip(*map(self._rounding.pair, values), strict=True)
        return min(lowers), max(uppers)

    def _common(self, a: Value, b: Value) -> Value:
        a, b = self._rounding.pair(a), self._rounding.pair(b)
        lower, upper = max(a[0], b[0]), min(a[1], b[1])
        return (lower, upper) if lower <= upper else WHOLE_LINE


def _has_one_sign(value: Value) -> bool:
    lower, upper = ends(value)
    return bool(lower >= 0 or upper <= 0)


@lru_cache(maxsize=1024)
def _derivative(expr: sympy.Expr, symbol: sympy.Symbol) -> sympy.Expr | None:
    """The derivative of an expression that is built from smooth parts only."""
    functions = (part for part in expr.atoms(sympy.Function, sympy.Min, sympy.Max))
    if any(part.has(symbol) and not isinstance(part, sympy.exp | sympy.log) for part in functions):
        return None
    for binder in (part for part in expr.atoms(*BINDERS) if symbol in part.free_symbols):
        if not isinstance(binder, sympy.Integral) or parts_of(binder).body.has_free(symbol):
            return None
    return expr.diff(symbol)


@lru_cache(maxsize=1024)
def _divisors(expr: sympy.Expr) -> tuple[sympy.Expr, ...]:
    """The bases that may give a pole, across which the sign of a derivative says nothing."""
    return tuple(part.base for part in expr.atoms(sympy.Pow) if not part.exp.is_positive)
