"""The numbers of a table, all in one style: plain decimals, or else powers of ten."""

from collections.abc import Sequence
from decimal import Decimal

import sympy

from symbounds.core.numerals import numeral
from symbounds.latex.write import expression_latex

_SMALLEST, _LARGEST = -4, 5
_LONGEST = 100


def value_texts(values: Sequence[Decimal], digits: int) -> list[str]:
    """Each with the same number of digits, unless all are small whole numbers. None is rounded."""
    is_plain = _are_plain(values)
    if is_plain and all(value == value.to_integral_value() for value in values):
        return [f"{value.to_integral_value():f}" for value in values]
    return [_text(_padded(value, digits), is_plain) for value in values]


def point_texts(points: Sequence[sympy.Expr]) -> list[str]:
    """As decimals if all have one, and otherwise exactly as they are."""
    texts = list(map(numeral, points))
    if not all(p.is_Rational and "/" not in t for p, t in zip(points, texts, strict=True)):
        return texts
    values = [_stripped(Decimal(text)) for text in texts]
    if _are_plain(values):
        places = max(0, *(-int(value.as_tuple().exponent) for value in values))
        return [f"{value:.{places}f}" for value in values]
    digits = min(max(len(value.as_tuple().digits) for value in values), _LONGEST)
    return [_text(_padded(value, digits), False) for value in values]


def point_latex(points: Sequence[sympy.Expr]) -> list[str]:
    texts = point_texts(points)
    if not all(p.is_Rational and "/" not in t for p, t in zip(points, texts, strict=True)):
        return list(map(expression_latex, points))
    if all(text.startswith("1e") or text == "0" for text in texts):
        return [number_latex(text).removeprefix(r"1 \cdot ") for text in texts]
    return list(map(number_latex, texts))


def number_latex(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return digits + (rf" \cdot 10^{{{exponent}}}" if exponent else "")


def _are_plain(values: Sequence[Decimal]) -> bool:
    return all(_SMALLEST <= value.adjusted() <= _LARGEST for value in values if value)


def _text(value: Decimal, is_plain: bool) -> str:
    if not value:
        return "0"
    return f"{value:f}" if is_plain else f"{value:e}".replace("+", "")


def _padded(value: Decimal, digits: int) -> Decimal:
    sign, own, exponent = value.as_tuple()
    zeros = max(digits - len(own), 0)
    return Decimal((sign, own + (0,) * zeros, int(exponent) - zeros))


def _stripped(value: Decimal) -> Decimal:
    """Without its trailing zeros. `normalize` would round a long number."""
    sign, own, exponent = value.as_tuple()
    kept = len("".join(map(str, own)).rstrip("0"))
    return Decimal((sign, own[:kept], int(exponent) + len(own) - kept)) if kept else Decimal(0)
