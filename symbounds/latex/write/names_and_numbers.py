"""LaTeX for numbers, names and plain text."""

import re
from decimal import Decimal

import sympy
from gmpy2 import mpz

from symbounds.core.plain import decimal_places

_GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi"
    " rho varrho sigma tau upsilon phi varphi chi psi omega ell"
    " Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
GREEK = frozenset(_GREEK.split())
_SPECIAL_NAMES = {"variance": "v", "lam": r"\lambda", "max": r"\max", "min": r"\min"}
_TEXT_ESCAPES = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
}
_PLAIN_ZEROS = 5
_DECIMAL_PLACES = 30
_FAMILIAR_DENOMINATORS = (1, 2, 4, 8)


def text_latex(text: str) -> str:
    """Text that stays text inside a LaTeX document."""
    return "".join(_TEXT_ESCAPES.get(character, character) for character in " ".join(text.split()))


def name_latex(name: str) -> str:
    """A symbol's name as mathematics: `rho_max` gives a Greek letter with a subscript."""
    parts = re.fullmatch(r"([A-Za-z]+)(?:_([A-Za-z0-9]+)|([0-9]+))?", name)
    if not parts:
        return rf"\textit{{{text_latex(name)}}}"
    subscript = parts[2] or parts[3]
    return _word(parts[1]) + (f"_{{{_word(subscript)}}}" if subscript else "")


def _word(word: str) -> str:
    if word in _SPECIAL_NAMES:
        return _SPECIAL_NAMES[word]
    if word in GREEK:
        return "\\" + word
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"


def integer_latex(value: int) -> str:
    """A whole number that is not negative, with a long run of zeros as a power of ten."""
    digits = mpz(value).digits()
    head = digits.rstrip("0")
    zeros = len(digits) - len(head)
    if zeros > _PLAIN_ZEROS:
        return f"10^{{{zeros}}}" if head == "1" else rf"{head} \cdot 10^{{{zeros}}}"
    if value.bit_length() > 20 and value.bit_count() == 1:
        return f"2^{{{value.bit_length() - 1}}}"
    return str(digits)


def decimal_latex(value: sympy.Rational) -> str | None:
    """A positive fraction as the decimal it was probably typed as, if it has a short one."""
    places = decimal_places(value)
    if places is None or value.q in _FAMILIAR_DENOMINATORS:
        return None
    digits = mpz(value.p * 10**places // value.q).digits()
    if len(digits) > _DECIMAL_PLACES:
        return None
    if places - len(digits) >= _PLAIN_ZEROS:
        return f"10^{{-{places}}}" if digits == "1" else rf"{digits} \cdot 10^{{-{places}}}"
    padded = digits.zfill(places + 1)
    return f"{padded[:-places]}.{padded[-places:]}"


def decimal_number_latex(value: Decimal) -> str:
    """A decimal with every digit that it has."""
    digits, _, exponent = str(value).partition("E")
    return digits + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")
