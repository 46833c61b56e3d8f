"""The rate of a bound in big-O form, with the constant and the conditions that justify it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import sympy
from sympy import S
from sympy.core.relational import Relational

from symbounds.algebra.forms.gathering import gathered
from symbounds.algebra.forms.polynomial import GaveUp
from symbounds.algebra.jupyter import after, displayed
from symbounds.algebra.prover import find_point, prove
from symbounds.algebra.prover_answers import ProofStep, Proved
from symbounds.algebra.rewriting import length, normal, rewritten
from symbounds.core.caveats import Caveated
from symbounds.core.domain import Domain
from symbounds.core.errors import InputError
from symbounds.intervals import build, enclose, exact, power
from symbounds.intervals.functions import BinomialInverse, BinomialSum, KLInverse

_LARGE = S(3)  # above e, so that the logarithm of anything as large is at least 1
_BUDGET = 1500
_MULTIPLES = (S(1), S(2), S(8))


@dataclass(frozen=True, repr=False)
class Rate(Caveated):
    """The bound is `offset + O(order)` as the `symbols` vary and the others stay fixed.

    `proof` shows that it is at most `offset + constant * order` at each point of the domain that
    meets the `conditions`. The constant holds none of the `symbols`.
    """

    offset: sympy.Expr
    order: sympy.Expr
    constant: sympy.Expr
    symbols: tuple[sympy.Symbol, ...]
    conditions: tuple[Relational, ...]
    proof: Proved

    def _repr_latex_(self) -> str:
        offset = (self.offset, "+") if self.offset != 0 else ()
        return displayed(
            *offset, r"O\left(", self.order, r"\right)", *after("for", self.conditions), of=self
        )


def rate(expr: sympy.Expr, domain: Domain, symbols: Iterable[sympy.Symbol] | None = None) -> Rate:
    """By default every symbol varies, so that the constant is a number."""
    varying = expr.free_symbols & set(expr.free_symbols if symbols is None else symbols)
    elementary = rewritten(expr, domain, _elementary, sympy.Le)
    terms = sympy.Add.make_args(elementary.expr)
    outside = [
        t for t in terms if not t.free_symbols & varying or (t.is_Symbol and symbols is None)
    ]
    inside = sympy.Add(*(term for term in terms if term not in outside))
    if not varying:
        raise InputError("the bound does not depend on the symbols whose rate is asked for")
    offset, inside = (sympy.Add(*outside), inside) if inside != 0 else (S.Zero, elementary.expr)
    estimator = _Estimator(domain, frozenset(varying))
    size = estimator.of(inside)
    constant = size.high if size.high.free_symbols else exact(enclose(size.high, {}, 2).upper, "C")
    order = sympy.Add(*map(estimator.tidied, sympy.Add.make_args(size.shape)))
    claim = sympy.Le(expr, offset + constant * order, evaluate=False)
    first = elementary.proof.steps if elementary.expr != expr else ()
    steps = (*first, *estimator.steps, ProofStep("the estimates above", claim))
    shown = tuple(sorted(varying & inside.free_symbols, key=str))
    conditions = tuple(estimator.conditions)
    return Rate(offset, order, constant, shown, conditions, Proved(claim, lambda: steps))


def _elementary(part: sympy.Expr) -> Iterator[sympy.Expr]:
    if isinstance(part, KLInverse):
        yield part.args[0] + sympy.sqrt(part.args[1] / 2)
    elif isinstance(part, BinomialInverse):
        errors, size, level = part.args
        yield errors / size + sympy.sqrt(sympy.log(1 / level) / (2 * size))
    elif isinstance(part, BinomialSum):
        yield power(part.args[0] + 1, part.args[1])
    elif isinstance(part, sympy.floor | sympy.ceiling):
        yield part.args[0] + int(isinstance(part, sympy.ceiling))


class _Size(NamedTuple):
    """|value| <= high * shape, and low * shape <= value if there is a (positive) `low`."""

    low: sympy.Expr | None
    high: sympy.Expr
    shape: sympy.Expr


class _Estimator:
    """Estimates from the leaves up. The prover shows each side condition."""

    def __init__(self, domain: Domain, varying: frozenset[sympy.Symbol]) -> None:
        self._domain, self._varying = domain, varying
        # What may be supposed large, should that let one term outweigh another.
        self._growing = sorted(varying & domain.integers, key=str)
        self.conditions: list[Relational] = []
        self.steps: list[ProofStep] = []

    def _shows(self, kind: type, left: sympy.Expr, right: sympy.Expr) -> bool:
        return bool(prove(kind(left, right, evaluate=False), self._domain, budget=_BUDGET))

    def _suppose(self, large: sympy.Expr, least: sympy.Expr) -> bool:
        """Whether large >= least is known, or can be asked for of a quantity that has no limit."""
        if self._shows(sympy.Ge, large, least):
            return True
        if find_point(self._domain.given(sympy.Ge(large, 4 * least, evaluate=False))) is None:
            return False
        condition = self._readable(large, least)
        self.conditions.append(condition)
        self._domain = self._domain.given(condition)
        return self._shows(sympy.Ge, large, least)

    def _readable(self, large: sympy.Expr, least: sympy.Expr) -> Relational:
        """m/d >= 3 as m >= 3d, and 1/delta >= 3 as delta <= 1/3."""
        above, below = sympy.fraction(large)
        if not self._shows(sympy.Gt, below, S.Zero):
            return sympy.Ge(large, least, evaluate=False)
        if above.free_symbols:
            return sympy.Ge(above, least * below, evaluate=False)
        return sympy.Le(below, above / least, evaluate=False)

    def tidied(self, shape: sympy.Expr) -> sympy.Expr:
        """1/sqrt(m) for sqrt(1/m), and sqrt(m) for m sqrt(1/m)."""
        with suppress(GaveUp):
            tidy = gathered(normal(shape, self._domain))
            if length(tidy) <= length(shape) and self._shows(sympy.Eq, shape, tidy):
                return tidy
        return shape

    def of(self, expr: sympy.Expr) -> _Size:
        if not expr.free_symbols & self._varying:
            whole = self._as_it_is(expr)
            positive = self._shows(sympy.Gt, expr, S.Zero)
            return _Size(expr if positive else None, whole.shape, S.One)
        size, reason = self._by_parts(expr)
        if size is None:
            return self._as_it_is(expr)
        if reason and size.shape != expr:
            claim = sympy.Le(expr, size.high * size.shape, evaluate=False)
            self.steps.append(ProofStep(reason, claim, case=tuple(self.conditions)))
        return size

    def _by_parts(self, expr: sympy.Expr) -> tuple[_Size | None, str]:
        if expr.is_Add:
            return self._sum(expr), "no term outgrows the leading ones"
        if expr.is_Mul:
            return self._product(expr), ""
        if expr.is_Pow and not expr.exp.free_symbols & self._varying:
            return self._power(*expr.args), ""
        if isinstance(expr, sympy.log):
            return self._logarithm(expr.args[0]), "log(c x) <= (1 + |log c|) log x for x >= e"
        return None, ""

    def _as_it_is(self, expr: sympy.Expr) -> _Size:
        if self._shows(sympy.Ge, expr, S.Zero):
            return _Size(S.One, S.One, expr)
        return _Size(
            None, S.One, -expr if self._shows(sympy.Le, expr, S.Zero) else build(sympy.Abs, expr)
        )

    def _product(self, expr: sympy.Expr) -> _Size:
        lows, highs, shapes = zip(*map(self.of, expr.args), strict=True)
        low = None if any(each is None for each in lows) else sympy.Mul(*lows)
        return _Size(low, sympy.Mul(*highs), sympy.Mul(*shapes))

    def _power(self, base: sympy.Expr, exponent: sympy.Expr) -> _Size | None:
        low, high, shape = self.of(base)
        if self._shows(sympy.Ge, exponent, S.Zero):
            low = None if low is None else power(low, exponent)
            return _Size(low, power(high, exponent), power(shape, exponent))
        if low is None or not self._shows(sympy.Le, exponent, S.Zero):
            return None
        return _Size(power(high, exponent), power(low, exponent), power(shape, exponent))

    def _sum(self, expr: sympy.Expr) -> _Size | None:
        scale, rest = expr.primitive()
        moving = [term for term in expr.args if term.free_symbols & self._varying]
        if not all(self._shows(sympy.Ge, term, S.Zero) for term in moving):
            whole = self._as_it_is(rest)  # a difference, such as b - a, says more than its terms
            return _Size(None if whole.low is None else scale, scale, whole.shape)
        sizes = [self.of(term) for term in expr.args]
        weights = self._leading(sizes)
        high = (
            sympy.Add(*weights.values()) if len(weights) == 1 else self._largest(weights.values())
        )
        return _Size(self._floor(expr, sizes, list(weights)), high, sympy.Add(*weights))

    def _leading(self, sizes: list[_Size]) -> dict[sympy.Expr, sympy.Expr]:
        """The shapes that no other outweighs, with the constants that they have taken on."""
        weights: dict[sympy.Expr, sympy.Expr] = {}
        for size in sizes:
            weights[size.shape] = weights.get(size.shape, S.Zero) + size.high
        for shape in sorted(weights, key=length, reverse=True):
            rivals = [other for other in weights if other != shape]
            other = next((o for o in rivals if self._outweighs(_MULTIPLES[-1] * o, shape)), None)
            if other is not None:
                shown = (k for k in _MULTIPLES if self._shows(sympy.Le, shape, k * other))
                weights[other] += next(shown, _MULTIPLES[-1]) * weights.pop(shape)
        return weights

    def _outweighs(self, larger: sympy.Expr, smaller: sympy.Expr) -> bool:
        if self._shows(sympy.Le, smaller, larger):
            return True
        claim = sympy.Le(smaller, larger, evaluate=False)
        for large in filter(larger.has, self._growing):
            if prove(claim, self._domain.given(self._readable(large, _LARGE)), budget=_BUDGET):
                return self._suppose(large, _LARGE) and self._shows(sympy.Le, smaller, larger)
        return False

    def _largest(self, constants: Iterable[sympy.Expr]) -> sympy.Expr:
        pool = list(constants)
        tops = (top for top in pool if all(self._shows(sympy.Le, other, top) for other in pool))
        return next(tops, sympy.Add(*pool))

    def _floor(
        self, expr: sympy.Expr, sizes: list[_Size], leading: list[sympy.Expr]
    ) -> sympy.Expr | None:
        lows = [size.low for size in sizes if size.shape in leading and size.low is not None]
        if all(size.low is not None for size in sizes):
            return build(sympy.Min, *lows)
        candidates = (low / k for low in lows[:1] for k in _MULTIPLES if low.is_number)
        shape = sympy.Add(*leading)
        return next((low for low in candidates if self._shows(sympy.Le, low * shape, expr)), None)

    def _logarithm(self, argument: sympy.Expr) -> _Size | None:
        low, high, shape = self.of(argument)
        plain = _without_roots(shape)
        if plain == argument and plain not in self._growing:
            self._growing.append(plain)
        if low is None or plain == argument:
            return None
        multiple = next((k for k in _MULTIPLES if self._shows(sympy.Le, shape, plain**k)), None)
        plain, multiple = (shape, S.One) if multiple is None else (plain, multiple)
        if not (self._suppose(plain, _LARGE) and self._suppose(argument, S.One)):
            return None
        spare = (
            S.Zero if self._shows(sympy.Le, high, S.One) else self._as_it_is(sympy.log(high)).shape
        )
        floors = (1 / k for k in _MULTIPLES if self._shows(sympy.Le, plain, argument**k))
        return _Size(next(floors, None), multiple + spare, sympy.log(plain))


def _without_roots(shape: sympy.Expr) -> sympy.Expr:
    """sqrt(m)/delta^2 becomes m/delta: their logarithms have the same order."""
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(shape))
    return sympy.Mul(*(base ** (sympy.sign(e) if e.is_Rational else e) for base, e in powers))
