"""The order and grouping in which a person writes a formula, whatever SymPy made of it."""

from dataclasses import dataclass, field
from math import gcd

import sympy

from symbounds.core.symbols import delta, emp_risk, position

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


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Terms with a `leading` symbol come first in a sum, and terms with a `trailing` one last.

    `quantities` are written as functions are: after their coefficients.
    """

    quantities: frozenset[sympy.Symbol] = frozenset()
    leading: frozenset[sympy.Symbol] = frozenset({emp_risk})
    trailing: frozenset[sympy.Symbol] = frozenset({delta})

    def terms(self, total: sympy.Expr) -> list[sympy.Expr]:
        """Empirical risk, complexity, confidence, and then what is subtracted."""
        terms = sorted(sympy.Add.make_args(total), key=self._term_place)
        # Among themselves, capitals that stand alone are in the alphabet's order: A + B.
        capitals = iter(sorted(filter(self._is_capital, terms), key=_letter))
        return [next(capitals) if self._is_capital(term) else term for term in terms]

    def factors(self, factors: list[sympy.Expr]) -> list[sympy.Expr]:
        """Logarithms come last, so that their scope is plain."""
        return sorted(factors, key=self._factor_place)

    def _is_capital(self, term: sympy.Expr) -> bool:
        number, rest = term.as_coeff_Mul()
        is_plain = rest.is_Symbol and number > 0 and rest not in self.leading | self.trailing
        return (
            bool(is_plain) and len(_letter(term).rstrip("_0123456789")) == 1 and rest.name.isupper()
        )

    def _term_place(self, term: sympy.Expr) -> tuple[object, ...]:
        symbols = term.free_symbols
        return (
            is_negative(term),
            not symbols & self.leading,
            bool(symbols & self.trailing) or (not symbols and term.has(sympy.log)),
            not symbols & self.quantities,
            max((log.count(sympy.log) for log in term.atoms(sympy.log)), default=0),
            term.is_Rational and bool(term.q == 1),
            *_place(term),
        )

    def _factor_place(self, factor: sympy.Expr) -> tuple[object, ...]:
        kinds = (is_log(factor), factor in self.quantities, factor.is_Function, factor.is_Add)
        return (*kinds, *_place(factor))


def _letter(term: sympy.Expr) -> str:
    return str(term.as_coeff_Mul()[1].name)


def _place(part: sympy.Expr) -> tuple[object, ...]:
    return min(map(position, part.free_symbols), default=(-1, "")), sympy.default_sort_key(part)


def is_negative(term: sympy.Expr) -> bool:
    """Whether the term is written with a minus sign."""
    return bool(term.as_coeff_Mul()[0] < 0)


def negated(term: sympy.Expr) -> sympy.Expr:
    """The term without its minus sign."""
    factor, rest = term.as_coeff_Mul()
    return sympy.Mul(-factor, *sympy.Mul.make_args(rest))


def is_log(factor: sympy.Expr) -> bool:
    """Whether it is a logarithm, to either base."""
    return isinstance(factor, sympy.log | BinaryLog)


def is_product(node: sympy.Expr) -> bool:
    """Whether `regroup` is the way to write it: a product, a reciprocal or a root."""
    exponent = node.exp if node.is_Pow else sympy.S.One
    return bool(node.is_Mul or (exponent.is_Rational and (exponent < 0 or exponent == _HALF)))
