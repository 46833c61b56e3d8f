"""The symbols of the catalogue. They carry no SymPy assumptions, so SymPy hides none."""

from collections.abc import Iterable
from itertools import count

import sympy

MEANINGS = {
    "emp_risk": "the empirical risk, or the empirical margin loss",
    "errors": "the number of errors on the test set",
    "rad": "the Rademacher complexity",
    "emp_rad": "the empirical Rademacher complexity",
    "growth": "the growth function at m",
    "trace": "the trace of the Gram matrix",
    "kl": "the divergence of the posterior from the prior",
    "weight": "the prior weight",
    "L": "the Lipschitz constant",
    "C": "the inverse temperature",
    "r": "the radius",
    "Lambda": "the bound on the norm of the weights",
    "B": "the bound on the bias",
    "rho": "the margin",
    "rho_max": "the largest margin allowed",
    "N": "the cardinality",
    "K": "the number of statements that hold together",
    "j": "the index of one statement among those that hold together",
    "m": "the sample size",
    "d": "a bound on the VC dimension",
    "n": "the dimension of the space",
    "beta": "the stability",
    "M": "the largest loss",
    "variance": "a bound on the variance",
    "a": "the bottom of the range",
    "b": "the top of the range, or the most by which a variable exceeds its mean",
    "epsilon": "the deviation",
    "c": "the widths: a list, or one number together with m",
    "sum_c2": "the sum of the squared widths",
    "delta": "the failure probability",
}
_POSITION = {name: position for position, name in enumerate(MEANINGS)}

a, b, c, d, j, m, n, r = sympy.symbols("a b c d j m n r")
B, C, K, L, M, N, Lambda = sympy.symbols("B C K L M N Lambda")
beta, delta, epsilon, rho, rho_max = sympy.symbols("beta delta epsilon rho rho_max")
variance, sum_c2, weight, kl, errors = sympy.symbols("variance sum_c2 weight kl errors")
risk, emp_risk, excess_risk = sympy.symbols("risk emp_risk excess_risk")
rad, emp_rad, complexity = sympy.symbols("rad emp_rad complexity")
growth, trace, vc_dimension = sympy.symbols("growth trace vc_dimension")

COUNTS = frozenset({m, d, n, j, N, K, errors, growth})
SAMPLE_DEPENDENT = frozenset({risk, emp_risk, emp_rad, trace, errors, kl})


def position(symbol: sympy.Symbol) -> tuple[int, str]:
    """Where a symbol stands in a list of parameters, or in a product."""
    original = symbol.name if symbol.name in _POSITION else symbol.name.rstrip("_0123456789")
    return _POSITION.get(original, _POSITION["m"] - 1), symbol.name


def in_order(symbols: Iterable[sympy.Symbol]) -> tuple[sympy.Symbol, ...]:
    """The symbols in the order in which bounds list them."""
    return tuple(sorted(symbols, key=position))


def fresh(symbol: sympy.Symbol, taken: Iterable[sympy.Symbol]) -> sympy.Symbol:
    """The symbol itself, or the first of its numbered copies that is not taken."""
    used = set(taken)
    if symbol not in used:
        return symbol
    copies = (sympy.Symbol(f"{symbol.name}_{number}") for number in count(2))
    return next(copy for copy in copies if copy not in used)
