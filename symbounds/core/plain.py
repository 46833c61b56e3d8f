"""Expressions and relations as plain text, in the syntax that the commands read."""

import sympy
from gmpy2 import mpz
from sympy.printing.str import StrPrinter


class _Printer(StrPrinter):  # type: ignore[misc]
    # Python refuses to print very long integers, and GMP does not.
    def _print_Integer(self, number: sympy.Integer) -> str:
        return str(mpz(number.p))

    def _print_Rational(self, number: sympy.Rational) -> str:
        return f"{mpz(number.p)}/{mpz(number.q)}"

    def _print_HeldPower(self, power: sympy.Expr) -> str:
        return str(self._print(sympy.Pow(*power.args, evaluate=False)).join("()"))

    def _print_Relational(self, relation: sympy.Rel) -> str:
        sign = "=" if relation.rel_op == "==" else relation.rel_op
        return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"


def plain(expression: sympy.Basic) -> str:
    """For example `m >= d`, or `exp(-2*epsilon**2*m)`."""
    return str(_Printer().doprint(expression))
