"""Regroup a product as a person writes it, undoing SymPy's splitting of radicals."""

from dataclasses import dataclass, field
from math import gcd

import sympy

_HALF = sympy.S.Half
_LOG_TWO = sympy.log(2)


@dataclass
class Ratio:
    """A rational times some factors, over other factors."""

    number: sympy.Rational = sympy.S.One
    above: list[sympy.Expr] = field(default_factory=list)
    below: list[sympy.Expr] = field(default_factory=list)

    def take(self, factor: sympy.Expr) -> None:
        """Multiply by one factor."""
        base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
        if factor.is_Rational:
            self.number *= factor
        elif factor.is_Add and (shared := _shared_coefficient(factor)) != 1:
            self.number *= shared
            self.above.append(factor / shared)
        elif exponent.is_Rational and exponent < 0:
            self.below.append(base if exponent == -1 else sympy.Pow(base, -exponent))
        else:
            self.above.append(factor)

    @property
    def is_fraction(self) -> bool:
        """Whether it needs a fraction bar."""
        return bool(self.below) or self.number.q != 1

    @property
    def is_one(self) -> bool:
        """Whether there is nothing in it."""
        return self.number == 1 and not self.above and not self.below

    def pair_binary_logs(self) -> None:
        """Turn log(x) over log(2) into one factor, and likewise their powers."""
        for place, factor in enumerate(self.above):
            base, exponent = factor.args if factor.is_Pow else (factor, 1)
            if isinstance(base, sympy.log) and _LOG_TWO**exponent in self.below:
                self.below.remove(_LOG_TWO**exponent)
                self.above[place] = BinaryLog(base.args[0]) ** exponent


def _shared_coefficient(total: sympy.Expr) -> sympy.Rational:
    """The 3 that SymPy multiplied into 3(b - a)."""
    sizes = {abs(term.as_coeff_Mul()[0]) for term in total.args}
    return sizes.pop() if len(sizes) == 1 else sympy.S.One


class BinaryLog(sympy.Function):  # type: ignore[misc]
    """Marks a logarithm to base 2 while it is being printed."""


@dataclass
class Product:
    """`outer`, times the root of `radicand`, over the root of `divisor`."""

    outer: Ratio = field(default_factory=Ratio)
    radicand: Ratio = field(default_factory=Ratio)
    divisor: Ratio = field(default_factory=Ratio)


def regroup(expression: sympy.Expr) -> Product:
    """The product with at most one radical above the bar, or one below. It has no minus sign."""
    product = Product()
    for factor in sympy.Mul.make_args(expression):
        if factor.is_Pow and factor.exp in (_HALF, -_HALF):
            target = product.radicand if factor.exp > 0 else product.divisor
            for part in sympy.Mul.make_args(factor.base):
                target.take(part)
        else:
            product.outer.take(factor)
    _join_radicals(product)
    _move_denominator(product)
    for ratio in (product.outer, product.radicand, product.divisor):
        ratio.pair_binary_logs()
    return product


def _join_radicals(product: Product) -> None:
    top, bottom = product.radicand, product.divisor
    if top.above or top.below:
        top.number /= bottom.number
        top.above += bottom.below
        top.below += bottom.above
        product.divisor = Ratio()


def _move_denominator(product: Product) -> None:
    """Take back under the root the number that SymPy pulled out of it."""
    outer, root = product.outer, product.radicand
    if root.above or root.below:
        has_log = any(factor.has(sympy.log) for factor in root.above)
        moved = outer.number.q if has_log else gcd(outer.number.q, root.number.p)
        outer.number *= moved
        root.number /= moved**2
    elif root.number.q == 1 and root.number > 1 and outer.number.q % root.number.p == 0:
        # sqrt(2)/2 is 1/sqrt(2).
        outer.number *= root.number
        product.divisor.number *= root.number
        product.radicand = Ratio()
