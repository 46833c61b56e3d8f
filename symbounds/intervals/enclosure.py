"""Decimal enclosures of a value, at whatever precision they take."""

import decimal
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

import gmpy2
import sympy

from symbounds.core.errors import InputError, LimitError, SymboundsError
from symbounds.intervals.exact_zeros import exact_form
from symbounds.intervals.interval import (
    Real,
    Rounding,
    UndefinedError,
    Value,
    ends,
    rounding_at,
)
from symbounds.intervals.operations import divide, negate, subtract
from symbounds.intervals.program import Box, Program, compiled
from symbounds.intervals.roots_and_logs import logarithm

MAX_DIGITS = 10_000
"""The most significant digits that can be asked for."""

SPARE_BITS = 2**15
"""How much precision may be added to overcome cancellation."""

MAX_DECIMAL_EXPONENT = 10**17
"""Values from 10^-this to 10^this get all their digits. Python's Decimal ends soon after."""

_EDGE_OF_MPFR = 2**30 - 2**20


@dataclass(frozen=True, slots=True)
class Enclosure:
    """Decimals with lower <= value <= upper. They are equal only if that is the value."""

    lower: Decimal
    upper: Decimal


def enclose(expr: sympy.Expr, values: Box, digits: int = 15) -> Enclosure:
    """The value rounded down and up to `digits` significant digits.

    The two ends are neighbours, unless the value cannot be told from a decimal of that length (0,
    say) or from a jump of `floor`. Then the enclosure is wider, and still true.
    """
    writer = _writer(checked_digits(digits))
    try:
        value = compiled(expr).value(values, writer.rounding)
    except UndefinedError as error:
        if error.certain:
            raise
    else:
        enclosure = writer.outward(value)
        if writer.within_steps(enclosure, 1):
            return enclosure
    return _refined(expr, values, writer)


def enclose_at_first_try(program: Program, inputs: list[Value], digits: int) -> Enclosure | None:
    """What `enclose` gives, if the precision need not rise. `inputs` go by `program.symbols`."""
    writer = _writer(checked_digits(digits))
    enclosure = writer.outward(program.run(inputs, writer.rounding))
    return enclosure if writer.within_steps(enclosure, 1) else None


def checked_digits(digits: int, *, most: int = MAX_DIGITS) -> int:
    if type(digits) is not int or not 1 <= digits <= most:
        raise InputError(f"digits must be a whole number from 1 to {most}; got {digits!r}")
    return digits


def rounded_down(number: Real, digits: int) -> Decimal:
    return _writer(digits).outward((number, number)).lower


def refinements(bits: int) -> Iterator[Rounding]:
    """Ever higher precisions to try after `bits` has failed."""
    extra = 128
    while extra <= SPARE_BITS:
        yield rounding_at(bits + extra)
        extra *= 4


def _refined(expr: sympy.Expr, values: Box, writer: "_DecimalRounding") -> Enclosure:
    for attempt, rounding in enumerate(refinements(writer.rounding.bits)):
        if attempt == 1 and (number := exact_form(expr, values)) is not None:
            expr = number
        outcome = _attempt(expr, values, writer, rounding)
        if isinstance(outcome, Enclosure) and writer.within_steps(outcome, 2 if attempt else 1):
            break
    if isinstance(outcome, UndefinedError):
        raise outcome
    if outcome.lower.is_infinite() or outcome.upper.is_infinite():
        raise LimitError("the value, or a part of it, is too large to evaluate")
    return outcome


def _attempt(
    expr: sympy.Expr, values: Box, writer: "_DecimalRounding", rounding: Rounding
) -> Enclosure | UndefinedError:
    try:
        value = compiled(expr).value(values, rounding)
    except UndefinedError as error:
        if error.certain:
            raise
        return _by_logarithm(expr, values, writer, rounding) or error
    if _is_out_of_range(value):
        return _by_logarithm(expr, values, writer, rounding) or writer.outward(value)
    return writer.outward(value)


def _is_out_of_range(value: Value) -> bool:
    return type(value) is tuple and any(
        end and not (gmpy2.is_finite(end) and abs(gmpy2.get_exp(end)) < _EDGE_OF_MPFR)
        for end in value
    )


def log_of_size(expr: sympy.Expr, values: Box, rounding: Rounding) -> tuple[int, Value] | None:
    """The sign of a value and the logarithm of its size, which reaches far beyond MPFR's range."""
    for sign in (1, -1):
        try:
            held = sympy.log(expr if sign == 1 else -expr, evaluate=False)
            value = compiled(held).value(values, rounding)
        except UndefinedError:
            continue
        return sign, value
    return None


def _by_logarithm(
    expr: sympy.Expr, values: Box, writer: "_DecimalRounding", rounding: Rounding
) -> Enclosure | None:
    size = log_of_size(expr, values, rounding)
    if size is None:
        return None
    sign, natural = size
    lower, upper = rounding.pair(divide(natural, logarithm(gmpy2.mpq(10), rounding), rounding))
    if lower > MAX_DECIMAL_EXPONENT:
        raise LimitError("the value is too large: it exceeds 10^(10^17)")
    if upper < -MAX_DECIMAL_EXPONENT:
        tiny = Decimal((0, (1,), -MAX_DECIMAL_EXPONENT))
        return (
            Enclosure(Decimal(0), tiny) if sign == 1 else Enclosure(tiny.copy_negate(), Decimal(0))
        )
    if not rounding.up.sub(upper, lower) < 1:
        return None
    shift = int(rounding.down.rint_floor(lower))
    least, most = subtract((lower, upper), gmpy2.mpq(shift), rounding)
    leading = rounding.down.exp10(least), rounding.up.exp10(most)
    scaled = writer.outward(leading if sign == 1 else negate(leading, rounding))
    return Enclosure(writer.down.scaleb(scaled.lower, shift), writer.up.scaleb(scaled.upper, shift))


class _DecimalRounding:
    """Outward rounding to a number of decimal digits."""

    def __init__(self, digits: int) -> None:
        # Whole limbs cost MPFR no more than part of one.
        self.rounding = rounding_at((digits * 10 // 3 + 12) // 64 * 64 + 63)
        self.down, self.up = (
            decimal.Context(digits, mode, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=[])
            for mode in (decimal.ROUND_FLOOR, decimal.ROUND_CEILING)
        )

    def outward(self, value: Value) -> Enclosure:
        lower, upper = ends(value)
        return Enclosure(_rounded(lower, self.down), _rounded(upper, self.up))

    def within_steps(self, enclosure: Enclosure, steps: int) -> bool:
        """Whether the ends are at most this many decimals apart."""
        reached = self.up.next_plus(enclosure.lower)
        if steps == 2:
            reached = self.up.next_plus(reached)
        return enclosure.upper <= reached and enclosure.upper.is_finite()


_writer = lru_cache(maxsize=32)(_DecimalRounding)


def _rounded(number: Value, context: decimal.Context) -> Decimal:
    if type(number) is gmpy2.mpq or (number.is_finite() and -256 < gmpy2.get_exp(number) < 256):
        numerator, denominator = number.as_integer_ratio()
        return context.divide(int(numerator), int(denominator))
    direction = "D" if context.rounding == decimal.ROUND_FLOOR else "U"
    return context.plus(Decimal(format(number, f".{context.prec}{direction}e")))


def nearest_float(number: sympy.Expr, bits: int) -> Any:
    """A SymPy Float for `evalf`, or None where the number has no value."""
    floats = {part: sympy.Rational(part) for part in number.atoms(sympy.Float)}
    try:
        enclosure = enclose(number.xreplace(floats), {}, min(bits * 3 // 10 + 5, MAX_DIGITS))
    except SymboundsError:
        return None
    if enclosure.lower != enclosure.upper and enclosure.lower <= 0 <= enclosure.upper:
        return None
    sign, digits, exponent = enclosure.upper.as_tuple()
    mantissa = sympy.Float(sympy.Integer(int(Decimal((sign, digits, 0)))), precision=bits + 20)
    scale = sympy.Float(10, precision=bits + 80) ** sympy.Integer(exponent)
    return sympy.Float(mantissa * scale, precision=bits)
