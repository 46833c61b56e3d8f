"""An expression read as a sum of powers of one positive variable and of its logarithm."""

from collections.abc import Iterator

import sympy

from symbounds.intervals import build, power, substitute

LOG = sympy.Dummy("log")
"""Stands for the logarithm of the variable inside a coefficient."""

Terms = dict[sympy.Expr, sympy.Expr]
"""The coefficient of each rational power of the variable."""

_MAX_TERMS = 6


def as_power(expr: sympy.Expr, symbol: sympy.Symbol) -> Terms | None:
    """The expression by powers of the symbol, for positive values of it."""
    if not expr.has(symbol):
        return {sympy.S.Zero: expr}
    if expr == symbol:
        return {sympy.S.One: sympy.S.One}
    parts = [as_power(part, symbol) for part in expr.args]
    known = [part for part in parts if part is not None]
    if len(known) < len(parts):
        return None
    if expr.is_Add:
        return _gathered([term for part in known for term in part.items()])
    if expr.is_Mul:
        return _product(known)
    if expr.is_Pow and expr.exp in (2, 3) and len(known[0]) > 1:
        return _product([known[0]] * int(expr.exp))
    if len(known[0]) != 1:
        return None
    ((exponent, coefficient),) = known[0].items()
    if expr.is_Pow and expr.exp.is_Rational:
        return {exponent * expr.exp: power(coefficient, expr.exp)}
    if isinstance(expr, sympy.log) and len(expr.args) == 1:
        return {sympy.S.Zero: build(sympy.log, coefficient) + exponent * LOG}
    return None


def _product(factors: list[Terms]) -> Terms | None:
    product: Terms | None = {sympy.S.Zero: sympy.S.One}
    for factor in factors:
        if product is None:
            return None
        product = _gathered([(p + q, a * b) for p, a in product.items() for q, b in factor.items()])
    return product


def _gathered(terms: list[tuple[sympy.Expr, sympy.Expr]]) -> Terms | None:
    sums = {p: sympy.Add(*(a for q, a in terms if q == p)) for p, _ in terms}
    return {p: a for p, a in sums.items() if a != 0} if len(sums) <= _MAX_TERMS else None


def affine(expr: sympy.Expr, symbol: sympy.Symbol) -> tuple[sympy.Expr, sympy.Expr] | None:
    """(a, b) if the expression is a + b * symbol."""
    slope = expr.diff(symbol) if expr.is_polynomial(symbol) else None
    if slope is None or slope == 0 or slope.has(symbol):
        return None
    return substitute(expr, {symbol: sympy.S.Zero}), slope


def shift(expr: sympy.Expr, symbol: sympy.Symbol) -> Iterator[tuple[sympy.Expr, sympy.Expr]]:
    """Variables to try, each with the expression rewritten so that the symbol stands for it.

    After the symbol itself comes each y = a + b * symbol that is under a logarithm.
    """
    yield symbol, expr
    for logarithm in sympy.ordered(expr.atoms(sympy.log)):
        line = affine(logarithm.args[0], symbol)
        if line is not None and line[0] != 0:
            inverse = {logarithm.args[0]: symbol, symbol: (symbol - line[0]) / line[1]}
            yield logarithm.args[0], substitute(expr, inverse)
