"""Random expressions in x and y, each with its own evaluation in mpmath."""

import operator
from fractions import Fraction

import sympy
from hypothesis import assume
from hypothesis import strategies as st

from tests.intervals.oracle import mp, real

x, y = sympy.symbols("x y")


def _held(function):
    return lambda *parts: function(*parts, evaluate=False)


def _raised(exponent):
    return (
        lambda a: sympy.Pow(a, exponent, evaluate=False),
        lambda a: a ** real(Fraction(exponent.p, exponent.q)),
    )


EXPONENTS = map(sympy.Rational, ["1/2", "-1/2", "-1", "2", "3", "-2", "1/3", "3/2"])
UNARY = [
    *map(_raised, EXPONENTS),
    (_held(sympy.exp), lambda a: mp.exp(a) if abs(a) < 1e4 else mp.nan),
    (_held(sympy.log), mp.log),
    (_held(sympy.Abs), abs),
]
BINARY = [
    (_held(sympy.Add), operator.add),
    (_held(sympy.Mul), operator.mul),
    (_held(sympy.Pow), lambda a, b: a**b if abs(b) < 100 else mp.nan),
    (_held(sympy.Min), min),
    (_held(sympy.Max), max),
]


def _node(operation, *children):
    def value(point):
        result = operation[1](*(child[1](point) for child in children))
        if not isinstance(result, mp.mpf) or not mp.isfinite(result):
            raise ZeroDivisionError
        return result

    return operation[0](*(child[0] for child in children)), value


fractions = st.fractions(-5, 5, max_denominator=97)
leaves = st.sampled_from([(s, operator.itemgetter(s)) for s in (x, y)])
expressions = st.recursive(
    leaves,
    lambda parts: (
        st.builds(_node, st.sampled_from(UNARY), parts)
        | st.builds(_node, st.sampled_from(BINARY), parts, parts)
    ),
    max_leaves=6,
)


def expected_value(value, a, b):
    """The value, unless it is undefined or so near zero that mpmath's own rounding shows."""
    try:
        result = value({x: real(a), y: real(b)})
    except ZeroDivisionError:
        result = None
    assume(result is not None and 1e-50 < abs(result) < 1e50)
    return result


triples = st.lists(fractions, min_size=3, max_size=3)
