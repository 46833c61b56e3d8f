"""Expressions and relations as plain text."""

from decimal import Decimal

import sympy
from gmpy2 import mpz, remove
from sympy.printing.str import StrPrinter

from symbounds.core import sympy_binders
from symbounds.core.layout import (
    BinaryLog,
    Layout,
    Ratio,
    is_log,
    is_negative,
    is_product,
    negated,
    regroup,
)
from symbounds.core.powers import HeldPower

_LAYOUT = Layout()
_NAMES = {BinaryLog: "log2", sympy.Min: "min", sympy.Max: "max"}


def plain(node: sympy.Basic) -> str:
    """As a person types it, and as the commands read it: `m >= d`, `sqrt(log(1/delta)/(2*m))`."""
    if node.is_Relational:
        return f"{plain(node.lhs)} {node.rel_op.replace('==', '=')} {plain(node.rhs)}"
    if not isinstance(node, sympy.Expr) or node.is_Atom:
        return "e" if node is sympy.E else sympy_text(node)
    if node.is_Add:
        first, *rest = (_factor(t) if t.is_Add else plain(t) for t in _LAYOUT.terms(node))
        return first + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in rest)
    if is_negative(node):
        return "-" + (_factor if negated(node).is_Add else plain)(negated(node))
    if is_product(node):
        product = regroup(node)
        return _ratio(product.outer, *(_root(r) for r in (product.radicand, product.divisor)))
    if isinstance(node, sympy_binders.BINDERS):
        parts = ", ".join(map(plain, sympy_binders.parts_of(node)))
        return f"{sympy_binders.NAMES[type(node)]}({parts})"
    if isinstance(node, sympy.Abs):
        return f"|{plain(node.args[0])}|"
    if node.is_Pow or isinstance(node, HeldPower):
        return "^".join(_factor(part, tight=True) for part in node.args)
    return f"{_NAMES.get(node.func, node.func.__name__)}({', '.join(map(plain, node.args))})"


def _root(radicand: Ratio) -> list[str]:
    return [] if radicand.is_one else [f"sqrt({_ratio(radicand, [], [])})"]


def _ratio(ratio: Ratio, over: list[str], under: list[str]) -> str:
    if not ratio.is_fraction and not over and not under and ratio.number == 1 == len(ratio.above):
        return plain(ratio.above[0])
    top, bottom = (
        [str(mpz(number))] * (number != 1) + [*map(_factor, _LAYOUT.factors(factors)), *roots]
        for number, factors, roots in (
            (ratio.number.p, ratio.above, over),
            (ratio.number.q, ratio.below, under),
        )
    )
    below = "*".join(bottom)
    return ("*".join(top) or "1") + (
        "/" + (below if len(bottom) == 1 else f"({below})") if below else ""
    )


def _factor(node: sympy.Expr, *, tight: bool = False) -> str:
    text = plain(node)
    is_call = isinstance(node, sympy_binders.BINDERS) or (
        node.is_Function and not isinstance(node, HeldPower) and not is_log(node)
    )
    whole = node.is_Symbol or is_call or text.isalnum()
    loose = node.is_Add or node.is_Mul or node.is_Rational or text[0] == "-" or tight
    return f"({text})" if loose and not whole else text


def number_text(number: sympy.Rational) -> str:
    """A decimal if the number is one, and otherwise a fraction."""
    places = decimal_places(number)
    if not places:
        return sympy_text(number)
    return str(Decimal(f"{mpz(number.p * 10**places // number.q)}e-{places}"))


def decimal_places(number: sympy.Rational) -> int | None:
    """How many digits follow the point, if they end."""
    places = max(int(remove(number.q, prime)[1]) for prime in (2, 5))
    return None if 10**places % number.q else places


class _Printer(StrPrinter):  # type: ignore[misc]
    # Python refuses to print very long integers, and GMP does not.
    def _print_Integer(self, number: sympy.Integer) -> str:
        return str(mpz(number.p))

    def _print_Rational(self, number: sympy.Rational) -> str:
        return f"{mpz(number.p)}/{mpz(number.q)}"

    def _print_HeldPower(self, power: sympy.Expr) -> str:
        return f"({self._print(sympy.Pow(*power.args, evaluate=False))})"


def sympy_text(expression: sympy.Basic) -> str:
    """In SymPy's own syntax, for programs."""
    return str(_Printer().doprint(expression))
