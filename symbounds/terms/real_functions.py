"""The real functions: how each is spelled, where it is defined, and what computes it."""

from typing import Any

import sympy

from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse
from symbounds.terms.tree import IS_INTEGER, NATURAL, REAL, Operator, Term, Variable

_x, _y, _q, _p, _t, _delta = (Variable(name, REAL) for name in ("x", "y", "q", "p", "t", "delta"))
_m, _k = Variable("m", NATURAL), Variable("k", NATURAL)


def _function(
    name: str, parameters: tuple[Variable, ...], coq: str, latex: str, head: Any, *domain: Term
) -> Operator:
    template = " ".join([coq, *(f"«{parameter.name}»" for parameter in parameters)])
    return Operator(name, parameters, REAL, template, latex, domain=domain, sympy=head)


PI = _function("pi", (), "PI", r"\pi", sympy.pi)
EXP = _function("exp", (_x,), "exp", r"\exp(«x»)", sympy.exp)
LOG = _function("log", (_x,), "ln", r"\log(«x»)", sympy.log, _x > 0)
SQRT = _function("sqrt", (_x,), "sqrt", r"\sqrt{«x»}", sympy.sqrt, _x >= 0)
REAL_POWER = _function("pow", (_x, _y), "Rpower", "(«x»)^{«y»}", sympy.Pow, _x > 0)
ABS = _function("abs", (_x,), "Rabs", r"\left|«x»\right|", sympy.Abs)
MIN = _function("min", (_x, _y), "Rmin", r"\min(«x», «y»)", sympy.Min)
MAX = _function("max", (_x, _y), "Rmax", r"\max(«x», «y»)", sympy.Max)
FLOOR = _function("floor", (_x,), "floor", r"\left\lfloor «x» \right\rfloor", sympy.floor)
CEILING = _function("ceiling", (_x,), "ceiling", r"\left\lceil «x» \right\rceil", sympy.ceiling)
FACTORIAL = _function("factorial", (_k,), "factorial", "(«k»)!", sympy.factorial)
BINOMIAL = _function(
    "binomial", (_x, _k), "choose", r"\binom{«x»}{«k»}", sympy.binomial, IS_INTEGER(_x), _x >= 0
)
BINOMIAL_SUM = _function(
    "binomial_sum", (_m, _k), "binomial_sum", r"\sum_{i=0}^{«k»} \binom{«m»}{i}", BinomialSum
)
BERNOULLI_KL = _function(
    "kl",
    (_q, _p),
    "bernoulli_kl",
    r"\operatorname{kl}(«q», «p»)",
    BernoulliKL,
    *(_q >= 0, _q <= 1, _p > 0, _p < 1),
)
KL_INVERSE = _function(
    "kl_inverse",
    (_q, _t),
    "kl_inverse",
    r"\operatorname{kl}^{-1}(«q», «t»)",
    KLInverse,
    *(_q >= 0, _q <= 1, _t >= 0),
)
BINOMIAL_INVERSE = _function(
    "binomial_inverse",
    (_x, _m, _delta),
    "binomial_inverse",
    r"\overline{\operatorname{Bin}}(«x», «m», «delta»)",
    BinomialInverse,
    *(IS_INTEGER(_x), _x >= 0, _x <= _m, _m >= 1, _delta > 0, _delta < 1),
)

FUNCTIONS: dict[Any, Operator] = {
    operator.sympy: operator
    for operator in (
        *(EXP, LOG, ABS, MIN, MAX, FLOOR, CEILING, FACTORIAL, BINOMIAL, BINOMIAL_SUM),
        *(BERNOULLI_KL, KL_INVERSE, BINOMIAL_INVERSE),
    )
}
"""The record of each function that is a class of SymPy's nodes."""

REAL_FUNCTIONS = (*FUNCTIONS.values(), PI, SQRT, REAL_POWER)
"""The only records whose `sympy` and `domain` the arithmetic believes."""
