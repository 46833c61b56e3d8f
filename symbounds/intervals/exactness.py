"""Any number that a user may hand over, as an exact SymPy number."""

import numbers
import sys
from decimal import Decimal
from functools import lru_cache
from typing import Any

import gmpy2
import sympy

from symbounds.core.errors import InputError, LimitError, SymboundsError
from symbounds.core.powers import rational_bits
from symbounds.intervals.enclosure import enclose
from symbounds.intervals.exact_substitution import substitute
from symbounds.intervals.typed_numbers import MAX_TYPED_DIGITS, read_number, scaled

MAX_MAGNITUDE = 10**8
"""A value other than 0 must lie between 10^-this and 10^this in size."""

_MAX_BITS = MAX_TYPED_DIGITS * 10 // 3
_MAX_SHOWN = 60
_NOT_FINITE = "it is not a finite number"
_OUT_OF_RANGE = "it is too {}: the size of a number must be from 10^-(10^8) to 10^(10^8)"


def exact(value: object, name: str) -> sympy.Expr:
    """The exact number that the user means by `value`, which is the value of `name`.

    A binary float means its shortest decimal, so 0.05 is 1/20.
    """
    if type(value) is int and value.bit_length() <= _MAX_BITS:
        return sympy.Integer(value)
    return (_remembered if type(value) in (str, float) else _checked)(value, name)


def _checked(value: object, name: str) -> sympy.Expr:
    try:
        number = _converted(value)
        if not number.is_Rational:
            _require_usable(number)
        elif rational_bits(number) > _MAX_BITS:
            number = _shortened(number)
    except SymboundsError as error:
        refusal = LimitError if isinstance(error, LimitError) else InputError
        raise refusal(f"{name} = {as_typed(value)} cannot be used: {error}") from None
    return number


# A sweep changes one value and repeats all the others.
_remembered = lru_cache(maxsize=256)(_checked)


@lru_cache(maxsize=256, typed=True)
def as_rational(value: int | str | float) -> tuple[sympy.Rational, Any] | None:
    """The number for SymPy and for GMP, if it is usable and rational."""
    try:
        number = exact(value, "")
    except InputError:
        return None
    return (number, gmpy2.mpq(number.p, number.q)) if number.is_Rational else None


def as_typed(value: object) -> str:
    """A value for a message: as it was typed, cut short if long, with nothing unprintable."""
    try:
        text = str(value)
    except ValueError:
        return "a number of more than 4300 digits"
    if len(text) > _MAX_SHOWN:
        text = f"{text[:40]}...{text[-10:]}"
    return text if text.isprintable() and text.strip() else repr(text)


def _converted(value: Any) -> sympy.Expr:
    kind = type(value)
    if isinstance(value, str):
        return read_number(value)
    if isinstance(value, sympy.Expr):
        return value if value.is_Rational else _from_sympy(value)
    if isinstance(value, float):
        return _from_decimal_text(float.__repr__(value))
    if isinstance(value, Decimal):
        return _from_decimal_text(str(value))
    if isinstance(value, numbers.Rational | gmpy2.mpz | gmpy2.mpq) and kind is not bool:
        return sympy.Rational(int(value.numerator), int(value.denominator))
    if hasattr(value, "_mpf_"):
        return _from_binary(value)
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.floating):
        return _from_decimal_text(numpy.format_float_scientific(value, unique=True))
    if numpy and isinstance(value, numpy.ndarray) and value.ndim == 0:
        return _converted(value[()])
    raise InputError(f"it is of type {kind.__name__}, not a real number")


def _from_decimal_text(text: str) -> sympy.Expr:
    if "n" in text.lower():
        raise InputError(_NOT_FINITE)
    return -read_number(text[1:]) if text[0] == "-" else read_number(text)


def _from_binary(value: Any) -> sympy.Expr:
    """A float of mpmath, SymPy or gmpy2, by the shortest decimal that rounds to it."""
    if hasattr(value, "name"):
        return _named_constant(value)
    if value != value or value in (float("inf"), float("-inf")):
        raise InputError(_NOT_FINITE)
    negative, mantissa, exponent, length = (int(part) for part in value._mpf_)
    if not mantissa:
        return sympy.S.Zero
    if abs(exponent + length) > 3.33 * MAX_MAGNITUDE:
        raise _out_of_range(exponent + length)
    working = getattr(getattr(value, "context", None), "prec", 53)
    bits = max(length, getattr(value, "_prec", getattr(value, "precision", working)), 2)
    size = _shortest_decimal(mantissa, exponent, bits)
    return -size if negative else size


def _shortest_decimal(mantissa: int, exponent: int, bits: int) -> sympy.Expr:
    with gmpy2.context(precision=bits):
        shifted = gmpy2.mul_2exp if exponent > 0 else gmpy2.div_2exp
        number = shifted(gmpy2.mpfr(mantissa), abs(exponent))
        for count in range(2, min(bits * 31 // 100 + 3, MAX_TYPED_DIGITS)):
            digits, point, _ = number.digits(10, count)
            if gmpy2.mpfr(f"0.{digits}e{point}") == number:
                return scaled(int(digits), 10, point - len(digits))
    return scaled(mantissa, 2, exponent)


def _named_constant(value: Any) -> sympy.Expr:
    """mpmath's `pi` and `e` have no precision of their own."""
    known = {"pi": sympy.pi, "e = exp(1)": sympy.E}
    return known[value.name] if value.name in known else _from_binary(+value)


def _from_sympy(value: sympy.Expr) -> sympy.Expr:
    if value.free_symbols:
        raise InputError("it is an expression with symbols, not a number")
    if value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        raise InputError(_NOT_FINITE)
    if value.has(sympy.I):
        raise InputError("it is not a real number")
    if any(rational_bits(part) > _MAX_BITS for part in value.atoms(sympy.Rational)):
        raise LimitError(f"it is too long: the limit is {MAX_TYPED_DIGITS} digits")
    return substitute(value, {part: _from_binary(part) for part in value.atoms(sympy.Float)})


def _require_usable(number: sympy.Expr) -> None:
    enclosure = enclose(number, {}, 2)
    size = max(enclosure.lower.copy_abs(), enclosure.upper.copy_abs())
    if size and abs(size.adjusted()) > MAX_MAGNITUDE:
        raise _out_of_range(size.adjusted())


def _out_of_range(exponent: int) -> LimitError:
    return LimitError(_OUT_OF_RANGE.format("large" if exponent > 0 else "small"))


def _shortened(number: sympy.Rational) -> sympy.Expr:
    """A long number that is a short one times a power of ten or two, as 2**100000 is."""
    for base in (10, 2):
        above, up_count = gmpy2.remove(number.p, base)
        below, down_count = gmpy2.remove(number.q, base)
        if max(above.bit_length(), below.bit_length()) <= _MAX_BITS:
            return scaled(int(above), base, up_count - down_count) / int(below)
    raise LimitError(
        f"it is too long: the limit is {MAX_TYPED_DIGITS} digits, "
        'but a power can be given as text, such as "3^100000"'
    )
