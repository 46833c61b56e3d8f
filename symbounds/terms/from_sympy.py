"""A SymPy expression as a term, with differences and quotients as a person writes them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, reduce

import sympy

from symbounds.core.errors import InputError
from symbounds.core.powers import HeldPower
from symbounds.core.sympy_binders import parts_of
from symbounds.terms.binders import BINDERS
from symbounds.terms.real_functions import EXP, FUNCTIONS, PI, REAL_POWER, SQRT
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import abstract, fresh
from symbounds.terms.sympy_view import RELATIONS
from symbounds.terms.tree import AS_REAL, MULTIPLY, NATURAL, REAL, WHOLE, Number, Term, Variable

# Coq writes the exponent of `^` in unary, so a larger power goes through exp and ln.
MAX_LITERAL_EXPONENT = 1000

Meaning = Callable[[sympy.Symbol], Term]

_RELATIONS = {kind: operator for operator, kind in RELATIONS.items()}


def term_of(node: sympy.Basic, meaning: Meaning) -> Term:
    """An expression as a real number, or a relation as a proposition."""
    converter = _Converter(meaning)
    if type(node) in _RELATIONS:
        return _RELATIONS[type(node)](*map(converter.real, node.args))
    return converter.real(node)


def as_natural(number: Term) -> Term:
    """A real number as a natural one, which is defined only if it is whole and not negative."""
    return number.parts[0] if number.is_a(AS_REAL) else WHOLE(number)


def as_real(number: Term) -> Term:
    """A real or natural number as a real one."""
    return AS_REAL(number) if sort_of(number) == NATURAL else number


@dataclass(frozen=True)
class _Converter:
    meaning: Meaning

    def real(self, expr: sympy.Expr) -> Term:
        if type(expr) is sympy.Symbol:
            return as_real(self.meaning(expr))
        if isinstance(expr, sympy.Add):
            return self._sum(expr)
        if isinstance(expr, sympy.Rational | sympy.Mul) or _is_reciprocal(expr):
            size = self._size(expr)
            return -size if _is_negative(expr) else size
        if isinstance(expr, sympy.Pow | HeldPower):
            return self._power(*expr.args)
        if expr in (sympy.E, sympy.pi):
            return EXP(1) if expr is sympy.E else PI()
        return self._binder(expr) if type(expr) in BINDERS else self._application(expr)

    def _binder(self, expr: sympy.Expr) -> Term:
        body, symbol, lower, upper = parts_of(expr)
        taken = (v for other in body.free_symbols - {symbol} for v in self.meaning(other).variables)
        variable = fresh(Variable(symbol.name, REAL), taken)
        inside = _Converter(lambda other: variable if other == symbol else self.meaning(other))
        formula = abstract(variable, inside.real(body))
        return BINDERS[type(expr)](formula, self.real(lower), self.real(upper))

    def _sum(self, expr: sympy.Expr) -> Term:
        first, *rest = sorted(_in_order(expr.args), key=_is_negative)
        total = self.real(first)
        for term in rest:
            total = total - self._size(term) if _is_negative(term) else total + self.real(term)
        return total

    def _size(self, product: sympy.Expr) -> Term:
        """A product without its sign."""
        coefficient, factors = _coefficient(product)
        above = [self.real(factor) for factor in factors if not _is_reciprocal(factor)]
        below = [self._power(f.args[0], -f.args[1]) for f in factors if _is_reciprocal(f)]
        if abs(coefficient.p) != 1 or not above:
            above.insert(0, Number(abs(int(coefficient.p))))
        if coefficient.q != 1:
            below.insert(0, Number(int(coefficient.q)))
        top = reduce(MULTIPLY, above)
        return top / reduce(MULTIPLY, below) if below else top

    def _power(self, base: sympy.Expr, exponent: sympy.Expr) -> Term:
        if base is sympy.E:
            return EXP(self.real(exponent))
        if not _is_literal_exponent(exponent):
            return REAL_POWER(self.real(base), self.real(exponent))
        term = SQRT(self.real(base)) if exponent.q == 2 else self.real(base)
        return term if exponent.p == 1 else term ** int(exponent.p)

    def _application(self, expr: sympy.Expr) -> Term:
        operator = FUNCTIONS.get(type(expr))
        if operator and isinstance(expr, sympy.Min | sympy.Max):
            terms = map(self.real, reversed(_in_order(expr.args)))
            return reduce(lambda later, term: operator(term, later), terms)
        if operator is None or len(expr.args) != len(operator.parameters):
            raise InputError(f"a formula cannot hold a {type(expr).__name__}")
        pairs = zip(map(self.real, expr.args), operator.parameters, strict=True)
        return operator(*(as_natural(x) if p.sort == NATURAL else x for x, p in pairs))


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


def _in_order(parts: Iterable[sympy.Expr]) -> list[sympy.Expr]:
    """Short parts first. The order is ours, so that it does not change with SymPy's."""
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
