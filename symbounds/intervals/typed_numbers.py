"""Numbers as people type them: `0.05`, `1/20`, `1e-400`, `10^6`, `50_000`, `1-1e-30`, `sqrt(2)`."""

import re
from collections.abc import Callable
from unicodedata import normalize

import gmpy2
import sympy

from symbounds.core.errors import InputError, LimitError
from symbounds.core.powers import HeldPower
from symbounds.intervals.exact_substitution import build, power

MAX_TYPED_DIGITS = 4000
"""The most digits in a numerator or denominator. Python prints no integer of over 4300."""

MAX_LENGTH = 10_000
MAX_TOKENS = 400
MAX_NESTING = 30

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMERAL = re.compile(
    rf"(?=\.?[0-9])({_DIGITS})?(?:\.({_DIGITS})?)?(?:[eE]([-+]?{_DIGITS}))?",
)
_TOKEN = re.compile(rf"{_NUMERAL.pattern}|[A-Za-z]+(?:2|10)?|\*\*|\S")
_SPELLINGS = {"**": "^", "×": "*", "·": "*", "π": "pi", "{": "(", "}": ")", "ln": "log"}
_RAISED = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_CONSTANTS = {"e": sympy.E, "E": sympy.E, "pi": sympy.pi}
_MINUS_ONE = sympy.S.NegativeOne
_FUNCTIONS: dict[str, Callable[[sympy.Expr], sympy.Expr]] = {
    "sqrt": lambda x: power(x, sympy.S.Half),
    "exp": lambda x: build(sympy.exp, x),
    "log": lambda x: build(sympy.log, x),
    "log2": lambda x: build(sympy.log, x, sympy.Integer(2)),
    "log10": lambda x: build(sympy.log, x, sympy.Integer(10)),
}
_NOT_A_NUMBER = "it is not a number such as 0.05, 1/20, 1e-6 or 10^6"


def read_number(text: str) -> sympy.Expr:
    """The exact value of the text."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"it is too long: the limit is {MAX_LENGTH:,} characters")
    text = _RAISED.sub(lambda run: f"^({normalize('NFKC', run[0])})", text).replace("−", "-")
    if "," in text:
        raise InputError("a number has no comma; write 0.05 or 50_000, and part values by spaces")
    if "%" in text:
        raise InputError("a number has no % sign; write 0.05 for 5%")
    numeral = _NUMERAL.fullmatch(text)
    if numeral:
        return _numeral(numeral)
    tokens = [_SPELLINGS.get(found[0], found[0]) for found in _TOKEN.finditer(text)]
    if len(tokens) > MAX_TOKENS:
        raise LimitError(f"it is too long: the limit is {MAX_TOKENS} numbers and signs")
    return _Reader(tokens).whole()


def scaled(whole: int, base: int, exponent: int) -> sympy.Expr:
    """whole * base**exponent, with the power held if the result would be too long."""
    if not whole:
        return sympy.S.Zero
    digits = gmpy2.num_digits(whole)
    if digits > MAX_TYPED_DIGITS + 1:
        raise LimitError(f"it is too long: the limit is {MAX_TYPED_DIGITS} digits")
    shift = exponent if base == 10 else exponent * 31 // 100
    if max(digits + shift, -shift) > MAX_TYPED_DIGITS + 1:
        return whole * HeldPower(base, exponent)
    if exponent >= 0:
        return sympy.Integer(whole * base**exponent)
    return sympy.Rational(whole, base**-exponent)


def _numeral(numeral: re.Match[str]) -> sympy.Expr:
    whole, fraction, exponent = numeral.groups("")
    fraction = fraction.replace("_", "")
    digits = int(gmpy2.mpz(whole.replace("_", "") + fraction, 10))
    shift = int(gmpy2.mpz(exponent.replace("_", "").lstrip("+"), 10)) if exponent else 0
    return scaled(digits, 10, shift - len(fraction))


class _Reader:
    """Recursive descent with Python's precedence: -2^2 is -4, and 2^3^2 is 2^9."""

    def __init__(self, tokens: list[str]) -> None:
        self._waiting = tokens[::-1]
        self._depth = 0

    def whole(self) -> sympy.Expr:
        number = self._sum()
        if self._waiting:
            raise InputError(_NOT_A_NUMBER)
        return number

    def _take(self, *wanted: str) -> str | None:
        return self._waiting.pop() if self._waiting and self._waiting[-1] in wanted else None

    def _sum(self) -> sympy.Expr:
        total = self._product()
        while sign := self._take("+", "-"):
            term = self._product()
            total = build(sympy.Add, total, term if sign == "+" else -term)
        return total

    def _product(self) -> sympy.Expr:
        product = self._signed()
        while sign := self._take("*", "/"):
            factor = self._signed()
            product = build(
                sympy.Mul, product, factor if sign == "*" else power(factor, _MINUS_ONE)
            )
        return product

    def _signed(self) -> sympy.Expr:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise LimitError(f"it is nested too deeply: the limit is {MAX_NESTING} levels")
        if sign := self._take("+", "-"):
            number = self._signed() if sign == "+" else -self._signed()
        else:
            number = self._atom()
            if self._take("^"):
                number = power(number, self._signed())
        self._depth -= 1
        return number

    def _atom(self) -> sympy.Expr:
        if name := self._take(*_CONSTANTS):
            return _CONSTANTS[name]
        if name := self._take(*_FUNCTIONS):
            return _FUNCTIONS[name](self._bracketed())
        if self._waiting and (numeral := _NUMERAL.fullmatch(self._waiting[-1])):
            self._waiting.pop()
            return _numeral(numeral)
        return self._bracketed()

    def _bracketed(self) -> sympy.Expr:
        if not self._take("("):
            raise InputError(_NOT_A_NUMBER)
        number = self._sum()
        if not self._take(")"):
            raise InputError("a bracket is not closed")
        return number
