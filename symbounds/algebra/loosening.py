"""Trade a little tightness for a cleaner bound.

With `lower`, the expression is a lower bound, and so is weakened downwards.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.approximate import is_modest, precise
from symbounds.algebra.forms.as_sympy import rational
from symbounds.algebra.forms.gathering import gathered, in_factors
from symbounds.algebra.forms.polynomial import Poly, Rational, UnknownKind, total
from symbounds.algebra.forms.probes import decimal_unit
from symbounds.algebra.normalising import region_of
from symbounds.algebra.prover import prove
from symbounds.algebra.rewriting import BUDGET, Rewriting, length, normal, rewritten
from symbounds.algebra.search import probes_of
from symbounds.core.domain import Domain
from symbounds.intervals import power

_HALF = sympy.S.Half
_MOST_ABSORBED = 8  # a term may grow to this many times its size by absorbing another


def _weaker(lower: bool) -> Any:
    return sympy.Ge if lower else sympy.Le


def split_roots(expr: sympy.Expr, domain: Domain, *, lower: bool = False) -> Rewriting:
    """sqrt((a + b)/m) becomes sqrt(a/m) + sqrt(b/m)."""

    def split_sum(part: sympy.Expr) -> Iterator[sympy.Expr]:
        if part.is_Pow and part.exp == _HALF:
            for factor in sympy.Mul.make_args(part.base):
                if factor.is_Add:
                    yield sympy.Add(
                        *(power(term * (part.base / factor), _HALF) for term in factor.args)
                    )
        if part.is_Mul and any(f.is_Add and all(map(_is_a_root, f.args)) for f in part.args):
            roots = next(f for f in part.args if f.is_Add and all(map(_is_a_root, f.args)))
            yield sympy.Add(*(root * (part / roots) for root in roots.args))

    return rewritten(expr, domain, split_sum, _weaker(lower))


def _is_a_root(term: sympy.Expr) -> bool:
    return _roots_in(term) > 0


def _roots_in(term: sympy.Expr) -> int:
    return sum(
        bool(f.is_Pow and f.exp.is_Rational and f.exp.q == 2 and f.base.free_symbols)
        for f in sympy.Mul.make_args(term)
    )


def merge_roots(expr: sympy.Expr, domain: Domain, *, lower: bool = False) -> Rewriting:
    """p sqrt(a) + q sqrt(b) becomes sqrt((p^2 + q^2)(a + b)), and sqrt(a) sqrt(b) one root."""

    def merged(part: sympy.Expr) -> Iterator[sympy.Expr]:
        yield from _under_one_root(part, domain, whole=False)
        if part.is_Mul and _roots_in(part) > 1:
            yield gathered(normal(part, domain))

    return rewritten(expr, domain, merged, _weaker(lower))


def _under_one_root(part: sympy.Expr, domain: Domain, *, whole: bool) -> Iterator[sympy.Expr]:
    """By the Cauchy-Schwarz inequality. With `whole`, the constant is rounded up to an integer."""
    roots = [term for term in part.args if _is_a_root(term)] if part.is_Add else []
    if len(roots) < 2:
        return
    parts = [_constant_and_shape(normal(term, domain), domain) for term in roots]
    constant = _rounded_up(sum(_rounded_up(size, digits=4) for size, _ in parts), digits=4)
    constant = -(-constant // 1) if whole else constant
    radicand = total(dict.fromkeys(shape * shape for _, shape in parts))
    root = power(sympy.Mul(rational(constant), *in_factors(radicand)), _HALF)
    yield part - sympy.Add(*roots) + root


def _constant_and_shape(poly: Poly, domain: Domain) -> tuple[Rational, Poly]:
    """A term as a constant times a shape that has none. The square of the constant is returned."""
    constant = gathered(poly).as_independent(*(atom.head for atom in poly.symbols), as_Add=False)[0]
    size = region_of(domain).ranges.of(normal(constant**2, domain)).high
    return size, poly * normal(1 / constant, domain)


def _rounded_up(value: Rational, *, digits: int) -> Rational:
    """The value itself if it is a simple fraction."""
    if value.denominator <= 100:
        return value
    unit = decimal_unit(value, digits)
    return -(-value // unit) * unit


def absorb(expr: sympy.Expr, domain: Domain, *, lower: bool = False) -> Rewriting:
    """Fold each term into one that outweighs it, then put the roots that are left under one."""

    def fewer_terms(part: sympy.Expr) -> Iterator[sympy.Expr]:
        terms = sorted(part.args, key=length) if part.is_Add else []
        for large, small in permutations(terms, 2):
            if (both := _absorbed(small, large, domain)) is not None:
                yield part - small - large + both
        yield from _under_one_root(part, domain, whole=True)

    return rewritten(expr, domain, fewer_terms, _weaker(lower))


def _absorbed(small: sympy.Expr, large: sympy.Expr, domain: Domain) -> sympy.Expr | None:
    """A round multiple of the shape of `large` that is at least the sum of the two."""
    # A bare quantity, such as the empirical risk, must keep its coefficient 1 to be of any use.
    if small.is_Symbol or large.is_Symbol or not large.free_symbols:
        return None
    poly, extra = normal(large, domain), normal(small, domain)
    with precise():
        probes = probes_of(region_of(domain))
        pairs = zip(probes.of(extra), probes.of(poly), strict=True)
        ratio = max((above / below for above, below in pairs if below > 0), default=0)
        if not 0 < ratio < _MOST_ABSORBED - 1 or any(
            a.kind is UnknownKind.CALL for a in poly.atoms
        ):
            return None
    size, shape = _constant_and_shape(poly, domain)
    if not is_modest(size):
        return None
    needed = float(size) ** 0.5 * float(1 + ratio) * (1 - 1e-9)
    unit = mpq(1, 2) if needed > 1 else decimal_unit(mpq(needed), 1)
    for steps in (0, 1):
        both = rational((mpq(needed) // unit + 1 + steps) * unit) * gathered(shape)
        if prove(sympy.Le(small + large, both, evaluate=False), domain, budget=BUDGET):
            return both
    return None
