"""Exact numbers as text that reads back to the same number."""

import sympy

from symbounds.core.plain import number_text, plain

_MOST_ZEROS = 9


def numeral(number: sympy.Expr) -> str:
    """0.05, 1/3, 1e-12, 5e20 or sqrt(2). Nothing is rounded."""
    if not number.is_Rational:
        return plain(number)
    text = number_text(number).lower()
    zeros = len(text) - len(text.rstrip("0"))
    return f"{text[:-zeros]}e{zeros}" if number.is_Integer and zeros > _MOST_ZEROS else text
