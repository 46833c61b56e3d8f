"""Powers that are too large to write out, and the sizes from which on that is so."""

from typing import Any

import sympy

from symbounds.core.errors import LimitError

SMALL_BITS = 4096
"""Exact numbers up to this size are built without being asked for. Python can still print them."""

REQUESTED_BITS = 2**24
"""The largest exact number that `doit` builds."""


class HeldPower(sympy.Function):  # type: ignore[misc]
    """base**exponent, kept from SymPy, which would expand 2**(10**12) or factorise a radicand."""

    @classmethod
    def eval(cls, base: sympy.Expr, exponent: sympy.Expr) -> None:
        return None

    def doit(self, **hints: Any) -> sympy.Expr:
        base, exponent = (argument.doit(**hints) for argument in self.args)
        if not (base.is_Rational and exponent.is_Integer):
            return self.func(base, exponent)
        require_buildable(rational_bits(base) * abs(exponent.p), "this power")
        return base**exponent

    def _eval_evalf(self, prec: int) -> sympy.Expr | None:
        size = abs(self.args[1].evalf(2))
        if not (self.is_number and size.is_Number) or size > 2**SMALL_BITS:
            return None
        value = sympy.Pow(*self.args, evaluate=False)._evalf(prec)
        return value if value.is_Number and value.is_finite else None

    def _eval_rewrite_as_Pow(self, *arguments: sympy.Expr, **hints: Any) -> sympy.Expr:
        return sympy.Pow(*arguments, evaluate=False)

    def fdiff(self, argindex: int = 1) -> sympy.Expr:
        base, exponent = self.args
        return self * (exponent / base if argindex == 1 else sympy.log(base))

    def _eval_is_extended_real(self) -> bool | None:
        return self._eval_is_positive() or self._eval_is_integer()

    def _eval_is_positive(self) -> bool | None:
        base, exponent = self.args
        return True if base.is_positive and exponent.is_real else None

    def _eval_is_integer(self) -> bool | None:
        base, exponent = self.args
        return True if base.is_integer and exponent.is_integer and exponent.is_positive else None

    def _sympystr(self, printer: Any) -> str:
        base, exponent = (
            printer._print(part) if _is_plain(part) else f"({printer._print(part)})"
            for part in self.args
        )
        return f"({base}**{exponent})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        base, exponent = map(printer._print, self.args)
        base = base if _is_plain(self.args[0]) else rf"\left({base}\right)"
        return raised_latex(f"{{{base}}}^{{{exponent}}}", exp)


def rational_bits(number: sympy.Rational) -> int:
    """The size in bits of the longer of numerator and denominator."""
    return int(max(number.p.bit_length(), number.q.bit_length()))


def _is_plain(part: sympy.Expr) -> bool:
    return bool(part.is_Symbol or part.is_NumberSymbol or (part.is_Integer and part.p >= 0))


def raised_latex(latex: str, exponent: str | None) -> str:
    """LaTeX with the exponent that SymPy's printer hands to a function, if any."""
    return latex if exponent is None else rf"\left({latex}\right)^{{{exponent}}}"


def require_buildable(bits: int, what: str) -> None:
    """Refuse an exact number of more bits than `doit` builds."""
    if bits > REQUESTED_BITS:
        raise LimitError(f"{what} is too large to write out exactly; ask for its decimal value")
