"""Undo an expression in which a symbol occurs once. The result is a proposal, not a proof."""

from functools import lru_cache
from typing import NamedTuple

import sympy

from symbounds.intervals import power
from symbounds.manuscript.recognition.symbols.gaps import is_negative


class Inverse(NamedTuple):
    """The claim that `expr` is `target` when the symbol is `solution`, kept to be proved."""

    expr: sympy.Expr
    symbol: sympy.Symbol
    solution: sympy.Expr
    target: sympy.Expr


@lru_cache(maxsize=4096)
def isolated(
    expr: sympy.Expr, symbol: sympy.Symbol, target: sympy.Expr
) -> tuple[sympy.Expr, bool] | None:
    """The symbol at which `expr` equals `target`, and whether `expr` rises with it.

    Symbols are taken to be positive.
    """
    rising = True
    while expr != symbol:
        expr = _collected(expr, symbol)
        holding = [part for part in expr.args if part.has(symbol)]
        undone = _undo(expr, holding[0], target) if len(holding) == 1 else None
        if undone is None:
            return None
        expr, target, rising = holding[0], undone[0], rising == undone[1]
    return target, rising


def _collected(expr: sympy.Expr, symbol: sympy.Symbol) -> sympy.Expr:
    """`a/x + b/x` as `(a + b)/x`."""
    if not expr.is_Add:
        return expr
    pairs = [term.as_independent(symbol, as_Add=False) for term in expr.args]
    if len({varying for _, varying in pairs}) > 1:
        return expr
    return sympy.Mul(sympy.Add(*(fixed for fixed, _ in pairs)), pairs[0][1], evaluate=False)


def _undo(node: sympy.Expr, part: sympy.Expr, target: sympy.Expr) -> tuple[sympy.Expr, bool] | None:
    others = [argument for argument in node.args if argument is not part]
    if node.is_Add:
        return target - sympy.Add(*others), True
    if node.is_Mul:
        factor = sympy.Mul(*others)
        return target / factor, not is_negative(factor)
    if isinstance(node, sympy.exp):
        return sympy.log(target), True
    if isinstance(node, sympy.log):
        return _exponential(target), True
    if node.is_Pow and part is node.base and node.exp.is_Rational:
        if part.is_Add and node.exp.p % 2 == 0:
            return None
        return _power(target, 1 / node.exp), bool(node.exp > 0)
    return None


def _exponential(exponent: sympy.Expr) -> sympy.Expr:
    """exp(d log x) as x^d."""
    logs = [part for part in sympy.Mul.make_args(exponent) if isinstance(part, sympy.log)]
    is_power = len(logs) == 1 and logs[0].free_symbols
    return power(logs[0].args[0], exponent / logs[0]) if is_power else power(sympy.E, exponent)


def _power(base: sympy.Expr, exponent: sympy.Rational) -> sympy.Expr:
    """The power, with squares taken out of a root and -log(x) written as log(1/x)."""
    if exponent < 0:
        return _power(1 / base, -exponent)
    factors = list(sympy.Mul.make_args(base))
    if base.as_coeff_Mul()[0] < 0:
        logs = [factor for factor in factors if isinstance(factor, sympy.log)]
        if logs:
            factors = list(sympy.Mul.make_args(-base / logs[0] * sympy.log(1 / logs[0].args[0])))
    squares = [f for f in factors if f.is_Pow and f.exp.is_Integer and f.exp % 2 == 0]
    outside = sympy.Mul(*(square.base ** (square.exp * exponent) for square in squares))
    return outside * sympy.Mul(*(f for f in factors if f not in squares)) ** exponent
