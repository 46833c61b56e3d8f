"""SymPy expressions as Coq terms over the real numbers.

Numbers are exact, a node without a known meaning is refused, and a symbol's name is rebuilt from
safe characters, so nothing that a user typed becomes Coq code.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import gmpy2
import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import LimitError, SymboundsError
from symbounds.core.powers import HeldPower
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse

MAX_NUMERAL_DIGITS = 20_000
# Coq writes the exponent of `^` in unary, so a larger power goes through exp and ln.
MAX_LITERAL_EXPONENT = 1000

# Each function's name in Coq, and the positions of the arguments that Coq takes as naturals.
_FUNCTIONS: dict[type, tuple[str, tuple[int, ...]]] = {
    sympy.exp: ("exp", ()),
    sympy.log: ("ln", ()),
    sympy.Abs: ("Rabs", ()),
    sympy.floor: ("floor", ()),
    sympy.ceiling: ("ceiling", ()),
    sympy.binomial: ("choose", (1,)),
    sympy.factorial: ("factorial", (0,)),
    BinomialSum: ("binomial_sum", (0, 1)),
    BernoulliKL: ("bernoulli_kl", ()),
    KLInverse: ("kl_inverse", ()),
    BinomialInverse: ("binomial_inverse", (1,)),
}
_SIGNS = {"<": "<", "<=": "<=", "==": "=", "!=": "<>"}


class UnprintableError(SymboundsError):
    """An expression that has no meaning in the Coq library."""


class Level(IntEnum):
    """How loosely a term binds."""

    ATOM = 0
    APPLICATION = 1
    POWER = 2
    PRODUCT = 3
    SUM = 4


@dataclass(frozen=True)
class Term:
    """Coq text, with enough to tell where it needs brackets."""

    text: str
    level: Level = Level.APPLICATION

    def at(self, level: Level) -> str:
        """The text, fit to stand where terms up to this level may."""
        return self.text if self.level <= level else f"({self.text})"

    @property
    def argument(self) -> str:
        return self.at(Level.ATOM)


def safe_name(name: str, prefix: str) -> str:
    """An identifier that differs for different names, and that no library defines."""
    if re.fullmatch(r"[A-Za-z0-9_]{1,40}", name):
        return f"{prefix}_{name}"
    return f"{prefix}'{name.encode(errors='surrogatepass').hex()}"


@dataclass(frozen=True)
class Printer:
    """Prints over given meanings of the symbols: as reals, and as naturals where they are."""

    real_symbol: Callable[[sympy.Symbol], Term]
    natural_symbol: Callable[[sympy.Symbol], Term | None]

    def real(self, expr: sympy.Expr) -> Term:
        if type(expr) is sympy.Symbol:
            return self.real_symbol(expr)
        if isinstance(expr, sympy.Add):
            return self._sum(expr)
        if isinstance(expr, sympy.Rational | sympy.Mul) or _is_reciprocal(expr):
            return self._product(expr)
        if isinstance(expr, sympy.Pow | HeldPower):
            return self._power(*expr.args)
        if isinstance(expr, sympy.Min | sympy.Max):
            return self._extremum(f"R{type(expr).__name__.lower()}", _in_order(expr.args))
        if expr is sympy.E:
            return Term("exp 1")
        return Term("PI", Level.ATOM) if expr is sympy.pi else self._application(expr)

    def natural(self, expr: sympy.Expr) -> Term:
        """A whole number as a `nat`. That it is whole is one of the `domain_goals`."""
        direct = self.natural_symbol(expr) if type(expr) is sympy.Symbol else None
        return direct or Term(f"whole {self.real(expr).argument}")

    def relation(self, relation: Relational) -> str:
        """A comparison, with the smaller side first."""
        if not isinstance(relation, Relational):
            raise UnprintableError(f"a {type(relation).__name__} is not a comparison")
        left, sign, right = relation.lhs, relation.rel_op, relation.rhs
        if sign in (">", ">="):
            left, sign, right = right, sign.replace(">", "<"), left
        return f"{self.real(left).text} {_SIGNS[sign]} {self.real(right).text}"

    def domain_goals(self, expressions: Iterable[sympy.Expr]) -> tuple[str, ...]:
        """What must hold for Coq's total functions to have their usual values, inmost first."""
        nodes = (node for expr in expressions for node in _inmost_first(expr))
        return tuple(dict.fromkeys(goal for node in nodes for goal in self._goals(node)))

    def whole_goal(self, expr: sympy.Expr) -> Iterator[str]:
        """That an expression is a natural number, unless its type says so."""
        real, natural = self.real(expr).text, f"INR {self.natural(expr).argument}"
        if real != natural:
            yield f"{natural} = {real}"

    def _goals(self, node: sympy.Expr) -> Iterator[str]:
        yield from map(self.relation, _requirements(node))
        for position in _FUNCTIONS.get(type(node), ("", ()))[1]:
            yield from self.whole_goal(node.args[position])

    def _sum(self, expr: sympy.Expr) -> Term:
        first, *rest = sorted(_in_order(expr.args), key=_is_negative)
        text = self.real(first).text
        for term in rest:
            negative = _is_negative(term)
            size = self._product(term, signed=False) if negative else self.real(term)
            text += f" {'-' if negative else '+'} {size.at(Level.PRODUCT)}"
        return Term(text, Level.SUM)

    def _product(self, expr: sympy.Expr, *, signed: bool = True) -> Term:
        coefficient, factors = _coefficient(expr)
        above = [self.real(factor) for factor in factors if not _is_reciprocal(factor)]
        below = [self._power(f.args[0], -f.args[1]) for f in factors if _is_reciprocal(f)]
        if abs(coefficient.p) != 1 or not above:
            above.insert(0, _numeral(abs(coefficient.p)))
        if coefficient.q != 1:
            below.insert(0, _numeral(coefficient.q))
        term = _joined(above)
        if below:
            divisor = _joined(below).at(Level.POWER)
            term = Term(f"{term.at(Level.PRODUCT)} / {divisor}", Level.PRODUCT)
        if signed and coefficient.p < 0:
            # Coq reads `- 1` as one numeral, and not as `- x` with 1 for x.
            size = (
                f"({term.text})" if factors and term.text.isdigit() else term.at(Level.APPLICATION)
            )
            return Term(f"- {size}", Level.SUM)
        return term

    def _power(self, base: sympy.Expr, exponent: sympy.Expr) -> Term:
        if base is sympy.E:
            return Term(f"exp {self.real(exponent).argument}")
        term = self.real(base)
        if not _is_literal_exponent(exponent):
            return Term(f"Rpower {term.argument} {self.real(exponent).argument}")
        if exponent.q == 2:
            term = Term(f"sqrt {term.argument}")
        if exponent.p == 1:
            return term
        return Term(f"{term.at(Level.APPLICATION)} ^ {exponent.p}", Level.POWER)

    def _extremum(self, name: str, arguments: list[sympy.Expr]) -> Term:
        first, *rest = arguments
        if not rest:
            return self.real(first)
        return Term(f"{name} {self.real(first).argument} {self._extremum(name, rest).argument}")

    def _application(self, expr: sympy.Expr) -> Term:
        if type(expr) not in _FUNCTIONS or (type(expr) is sympy.log and len(expr.args) > 1):
            raise UnprintableError(f"the Coq library has no meaning for a {type(expr).__name__}")
        name, naturals = _FUNCTIONS[type(expr)]
        terms = (
            self.natural(x) if k in naturals else self.real(x) for k, x in enumerate(expr.args)
        )
        return Term(" ".join([name, *(term.argument for term in terms)]))


def requirements(expressions: Iterable[sympy.Expr]) -> list[Relational]:
    """The comparisons under which every root, logarithm and divisor is defined, inmost first."""
    nodes = (node for expr in expressions for node in _inmost_first(expr))
    return list(dict.fromkeys(relation for node in nodes for relation in _requirements(node)))


def _requirements(node: sympy.Expr) -> Iterator[Relational]:
    for left, sign, right in _comparisons(node):
        yield sympy.Rel(sympy.S.One * left, sympy.S.One * right, sign, evaluate=False)


def _comparisons(node: sympy.Expr) -> list[tuple[sympy.Expr | int, str, sympy.Expr | int]]:
    """The comparisons under which one node is defined."""
    if isinstance(node, sympy.log):
        return [(0, "<", node.args[0])]
    if isinstance(node, sympy.Pow | HeldPower):
        base, exponent = node.args
        if base is sympy.E or (base.is_Rational and base.p > 0):
            return []
        if not _is_literal_exponent(exponent) or (exponent.q == 2 and exponent.p < 0):
            return [(0, "<", base)]
        return [(0, "<=", base)] if exponent.q == 2 else [(base, "<>", 0)] * (exponent.p < 0)
    if isinstance(node, BernoulliKL):
        q, p = node.args
        return [(0, "<=", q), (q, "<=", 1), (0, "<", p), (p, "<", 1)]
    if isinstance(node, KLInverse):
        q, t = node.args
        return [(0, "<=", q), (q, "<=", 1), (0, "<=", t)]
    if isinstance(node, BinomialInverse):
        errors, m, delta = node.args
        return [(0, "<=", errors), (errors, "<=", m), (0, "<", delta), (delta, "<=", 1)]
    return []


def _is_literal_exponent(exponent: sympy.Expr) -> bool:
    return bool(
        exponent.is_Rational and exponent.q <= 2 and abs(exponent.p) <= MAX_LITERAL_EXPONENT
    )


def _is_reciprocal(expr: sympy.Expr) -> bool:
    is_power = isinstance(expr, sympy.Pow | HeldPower) and expr.args[0] is not sympy.E
    return is_power and _is_literal_exponent(expr.args[1]) and expr.args[1].p < 0


def _coefficient(expr: sympy.Expr) -> tuple[sympy.Rational, list[sympy.Expr]]:
    """The rational factor of a product, and its other factors."""
    factors = sympy.Mul.make_args(expr)
    numbers = (factor for factor in factors if factor.is_Rational)
    return sympy.Mul(*numbers), _in_order(factor for factor in factors if not factor.is_Rational)


def _is_negative(expr: sympy.Expr) -> bool:
    return bool(_coefficient(expr)[0].p < 0)


def _joined(factors: list[Term]) -> Term:
    if len(factors) == 1:
        return factors[0]
    return Term(" * ".join(factor.at(Level.POWER) for factor in factors), Level.PRODUCT)


def _numeral(number: int) -> Term:
    if gmpy2.num_digits(number) > MAX_NUMERAL_DIGITS:
        raise LimitError(f"a number of more than {MAX_NUMERAL_DIGITS} digits cannot go to Coq")
    return Term(gmpy2.digits(number), Level.ATOM)


def _in_order(parts: Iterable[sympy.Expr]) -> list[sympy.Expr]:
    """Short parts first. The order is ours, since a digest must not change with SymPy's."""
    return sorted(parts, key=lambda part: (len(_spelling(part)), _spelling(part)))


@lru_cache(maxsize=4096)
def _spelling(expr: sympy.Expr) -> str:
    if expr.is_Rational:
        return f"{expr.p:x}/{expr.q:x}"
    if expr.is_Symbol:
        return str(expr.name)
    parts = [_spelling(part) for part in expr.args]
    commutes = isinstance(expr, sympy.Add | sympy.Mul | sympy.Min | sympy.Max)
    return f"{type(expr).__name__:>12}({','.join(sorted(parts) if commutes else parts)})"


def _inmost_first(expr: sympy.Expr) -> Iterator[sympy.Expr]:
    for part in _in_order(expr.args):
        yield from _inmost_first(part)
    yield expr
