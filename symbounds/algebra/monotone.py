"""In which direction an expression moves with one symbol."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import sympy

from symbounds.algebra.forms.approximate import precise
from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.derivatives import derivative, is_elementary
from symbounds.algebra.forms.polynomial import GaveUp, Unknown, UnknownKind
from symbounds.algebra.forms.region import Region
from symbounds.algebra.normalising import check_size, read, region_of
from symbounds.algebra.search import OutOfBudget
from symbounds.algebra.strategy import deepen, new_search
from symbounds.algebra.tactics.lemmas import MONOTONE
from symbounds.algebra.tactics.sliding import freed, is_smooth, limits
from symbounds.core.domain import Domain
from symbounds.terms.definedness import definedness

_BUDGET = 4000
_INCREASING = (sympy.Add, sympy.Max, sympy.Min, sympy.exp, sympy.log)


@lru_cache(maxsize=2048)
def monotonicity(expr: sympy.Expr, symbol: sympy.Symbol, domain: Domain) -> int | None:
    """1 if `expr` never falls as `symbol` grows, -1 if it never rises, 0 if it is constant.

    This is proved for any two points of the domain that differ in `symbol` alone and at which
    `expr` is defined. None means that neither direction could be shown.
    """
    check_size(expr)
    with precise():
        return _Motion(symbol, domain, expr).of(expr)


def _agreed(directions: Iterable[int | None]) -> int | None:
    moving = set(directions) - {0}
    return 0 if not moving else moving.pop() if len(moving) == 1 else None


def _times(first: int | None, second: int | None) -> int | None:
    return 0 if first == 0 else None if first is None or second is None else first * second


@dataclass(frozen=True)
class _Motion:
    symbol: sympy.Symbol
    domain: Domain
    whole: sympy.Expr

    @property
    def _region(self) -> Region:
        domain = self.domain.given(*definedness(self.whole))
        # An equation must not replace the symbol that is to move, nor put it anywhere.
        region = region_of(domain)
        return (
            Region(region.facts, region.integers, region.nonzero) if region.definitions else region
        )

    def of(self, expr: sympy.Expr) -> int | None:
        if self.symbol not in expr.free_symbols:
            return 0
        direction = self._by_parts(expr)
        return self._by_derivative(expr) if direction is None else direction

    def _by_parts(self, expr: sympy.Expr) -> int | None:
        """Compares the two points directly, so the domain may have any shape between them."""
        if expr.is_Symbol:
            return 1
        if expr.func in _INCREASING and (expr.func is not sympy.log or len(expr.args) == 1):
            return _agreed(map(self.of, expr.args))
        if expr.func in MONOTONE:
            pairs = zip(expr.args, MONOTONE[expr.func], strict=True)
            return _agreed(_times(self.of(arg), direction or None) for arg, direction in pairs)
        if expr.is_Mul:
            return self._of_product(expr.args)
        if expr.is_Pow:
            return self._of_power(*expr.args)
        return (
            _times(self.of(expr.args[0]), self._sign(expr.args[0]))
            if expr.func is sympy.Abs
            else None
        )

    def _of_product(self, factors: tuple[sympy.Expr, ...]) -> int | None:
        directions = []
        for index, factor in enumerate(factors):
            direction = self.of(factor)
            for other in (*factors[:index], *factors[index + 1 :]):
                direction = direction and _times(direction, self._sign(other))
            directions.append(direction)
        return _agreed(directions)

    def _of_power(self, base: sympy.Expr, exponent: sympy.Expr) -> int | None:
        if exponent.is_Integer:
            if exponent.p > 0 and exponent.p % 2:
                return self.of(base)
            sign = self._sign(base)
            slope = sign and (sign if exponent.p % 2 == 0 else 1) * (1 if exponent.p > 0 else -1)
            return _times(self.of(base), slope)
        if exponent.is_Rational:
            return _times(self.of(base), 1 if exponent.p > 0 else -1)
        if self._sign(base) != 1:
            return None
        by_base = self.of(base) and _times(self.of(base), self._sign(exponent))
        above_one = self._sign(base - 1) if self.of(exponent) else None
        return _agreed((by_base, _times(self.of(exponent), above_one)))

    def _sign(self, expr: sympy.Expr) -> int | None:
        """1 if never negative, -1 if never positive."""
        if expr.is_Rational:
            return 1 if expr.p >= 0 else -1
        if expr.func is sympy.exp or (expr.is_Pow and expr.exp.is_Rational and expr.exp.q > 1):
            return 1
        with suppress(GaveUp, OutOfBudget):
            region = self._region
            poly, search = read(expr, region)[0], new_search(region, _BUDGET)
            if sign := region.ranges.of(poly).sign():
                return sign
            return next((s for s in (1, -1) if search.settle(SignClaim(poly.scaled(s)))), None)
        return None

    def _by_derivative(self, expr: sympy.Expr) -> int | None:
        """Needs the whole segment between the points, so only linear conditions are kept."""
        symbol, region = Unknown(UnknownKind.SYMBOL, self.symbol), self._region
        with suppress(GaveUp, OutOfBudget):
            poly = read(expr, region)[0]
            if symbol not in poly.symbols:
                return 0
            ends = (*limits(region, symbol, 1), *limits(region, symbol, -1))
            segment = new_search(freed(region, symbol, ends), _BUDGET)
            inside = segment.on(freed(region, symbol, (SignClaim(end.poly, True) for end in ends)))
            if (
                is_elementary(poly, symbol)
                and is_smooth(segment, poly, symbol, inside=False)
                and is_smooth(inside, poly, symbol, inside=True)
            ):
                slope = derivative(poly, symbol)
                return next(
                    (s for s in (1, -1) if deepen(inside, SignClaim(slope.scaled(s)))), None
                )
        return None
