"""Values from mpmath at high precision, which shares no code with MPFR."""

from fractions import Fraction

import mpmath
import sympy
from hypothesis import HealthCheck, settings

from symbounds.intervals import exact

mp = mpmath.mp.clone()
mp.dps = 120

SLACK = mp.mpf(10) ** -100


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def at(**values):
    return {sympy.Symbol(name): exact(value, name) for name, value in values.items()}


def real(number):
    """A Fraction, SymPy rational, Decimal or MPFR number in mpmath."""
    if isinstance(number, Fraction | sympy.Rational | int):
        return mp.mpf(int(number.numerator)) / int(number.denominator)
    if hasattr(number, "as_mantissa_exp") and number.is_finite():
        mantissa, exponent = number.as_mantissa_exp()
        return mp.ldexp(int(mantissa), int(exponent))
    return mp.mpf(str(number).replace("Infinity", "inf"))


def holds(enclosure, value):
    slack = abs(value) * SLACK
    return real(enclosure.lower) - slack <= value <= real(enclosure.upper) + slack


def is_tight(enclosure, digits=15):
    lower, upper = real(enclosure.lower), real(enclosure.upper)
    return upper - lower <= 2.01 * max(abs(lower), abs(upper)) * mp.mpf(10) ** (1 - digits)


def kl(q, p):
    return sum(a * mp.log(a / b) for a, b in ((q, p), (1 - q, 1 - p)) if a)
