"""What each function asks of its arguments."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import sympy

from symbounds.algebra.forms.claims import Claim
from symbounds.algebra.forms.polynomial import ONE, Poly
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse

# For each function: how many leading arguments are whole numbers, and what else must hold.
REQUIREMENTS: dict[Any, tuple[int, Callable[..., list[Claim]]]] = {
    sympy.binomial: (2, lambda n, k: [Claim(n), Claim(k)]),
    sympy.factorial: (1, lambda n: [Claim(n)]),
    BinomialSum: (2, lambda m, d: [Claim(m), Claim(d)]),
    KLInverse: (0, lambda q, t: [*_within_unit(q, strict=False), Claim(t)]),
    BernoulliKL: (0, lambda q, p: _within_unit(q, strict=False) + _within_unit(p, strict=True)),
    BinomialInverse: (
        2,
        lambda k, m, delta: [
            Claim(k),
            Claim(m - k),
            Claim(m - 1),
            *_within_unit(delta, strict=True),
        ],
    ),
}


def _within_unit(poly: Poly, *, strict: bool) -> list[Claim]:
    return [Claim(poly, strict), Claim(ONE - poly, strict)]


@lru_cache(maxsize=4096)
def definedness(expr: sympy.Basic) -> tuple[sympy.Basic, ...]:
    """The conditions that the roots, logarithms and divisors of `expr` need, innermost first."""
    needed = (_needed_by(node) for node in sympy.postorder_traversal(expr) if node.args)
    return tuple(dict.fromkeys(c for c in needed if c is not None and c.free_symbols))


def _needed_by(node: sympy.Basic) -> sympy.Basic | None:
    if isinstance(node, sympy.log):
        return sympy.Gt(node.args[0], 0, evaluate=False)
    if not node.is_Pow or not node.exp.is_Rational:
        return None
    if node.exp.is_Integer:
        return sympy.Ne(node.base, 0, evaluate=False) if node.exp.p < 0 else None
    return (sympy.Gt if node.exp.p < 0 else sympy.Ge)(node.base, 0, evaluate=False)
