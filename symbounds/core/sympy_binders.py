"""SymPy's sums, products and integrals, each over one variable between two ends."""

from typing import NamedTuple

import sympy

from symbounds.core.errors import InputError

NAMES = {sympy.Sum: "sum", sympy.Product: "product", sympy.Integral: "integral"}
"""As they are typed: `sum(1/i^2, i, 1, n)`."""
BINDERS = tuple(NAMES)


class Parts(NamedTuple):
    body: sympy.Expr
    variable: sympy.Symbol
    lower: sympy.Expr
    upper: sympy.Expr


def parts_of(node: sympy.Expr) -> Parts:
    """The parts of a binder. SymPy merges nested ones, so the body may be one too."""
    *inner, outer = node.limits
    if len(outer) != 3 or outer.has(sympy.oo, -sympy.oo):
        raise InputError(f"a {NAMES[type(node)]} needs two finite ends")
    return Parts(node.func(node.function, *inner) if inner else node.function, *outer)


def varying_binders(expr: sympy.Basic) -> list[sympy.Expr]:
    """The binders in an expression that depend on a parameter, and lie in no other."""
    if isinstance(expr, BINDERS):
        return [expr] if expr.free_symbols else []
    return list(dict.fromkeys(found for part in expr.args for found in varying_binders(part)))
