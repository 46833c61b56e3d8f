"""Sums, products and integrals of a formula in one number.

Arithmetic does not look inside them. They are shown, and enclosed, as SymPy's.
"""

import sympy

from symbounds.terms.substitution import function_sort
from symbounds.terms.tree import IS_INTEGER, REAL, Operator, Variable

FORMULA = function_sort(REAL, REAL)
_f, _a, _b = Variable("f", FORMULA), Variable("a", REAL), Variable("b", REAL)


def _over_whole_numbers(name: str, sign: str, head: type) -> Operator:
    return Operator(
        name,
        (_f, _a, _b),
        REAL,
        f"{name} «f» «a» «b»",
        rf"{sign}_{{«f.variable» = «a»}}^{{«b»}} («f.body»)",
        domain=(IS_INTEGER(_a), IS_INTEGER(_b), _a <= _b + 1),
        sympy=head,
    )


SUM = _over_whole_numbers("sum_between", r"\sum", sympy.Sum)
PRODUCT = _over_whole_numbers("product_between", r"\prod", sympy.Product)
INTEGRAL = Operator(
    "integral",
    (_f, _a, _b),
    REAL,
    "integral «f» «a» «b»",
    r"\int_{«a»}^{«b»} («f.body») \, d«f.variable»",
    domain=(_a <= _b,),
    sympy=sympy.Integral,
)
BINDERS = {operator.sympy: operator for operator in (SUM, PRODUCT, INTEGRAL)}
