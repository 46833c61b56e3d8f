"""A formula for the best value of a parameter, or for one that is nearly best.

SymPy proposes each. Only the prover says that one is best, or within what factor.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import sympy

from symbounds.algebra.prover import prove
from symbounds.algebra.prover_answers import Refuted
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.core.sympy_binders import BINDERS
from symbounds.intervals import substitute

_FACTORS = (2, 3, 4)
_LONGEST = 200


@dataclass(frozen=True)
class Choice:
    """At `argument` the part that moves is within `factor` of its least, if that is known."""

    argument: sympy.Expr
    factor: int | None


def choose(expr: sympy.Expr, symbol: sympy.Symbol, domain: Domain) -> Choice | None:
    """The stationary point if it is proved to be the minimum, or else one where terms balance."""
    moving = expr.as_independent(symbol, as_Add=True)[1]
    if moving.has(*BINDERS) or sympy.count_ops(moving) > _LONGEST:
        return None
    stationary = _possible(_roots(_slope(moving, symbol), symbol), symbol, domain)
    for point in stationary:
        if _is_valley(moving, symbol, point, domain) or _is_within(
            1, moving, symbol, point, domain
        ):
            return Choice(point, 1)
    lowest = (point for point in stationary if not _is_beaten(moving, symbol, point, domain))
    points = [*lowest, *_possible(_balances(moving, symbol, domain), symbol, domain)]
    # A failed proof is slow, so a point is dropped once it has missed the loosest factor.
    near = [point for point in points if _is_within(_FACTORS[-1], moving, symbol, point, domain)]
    for factor, point in product(_FACTORS, near):
        if _is_within(factor, moving, symbol, point, domain):
            return Choice(point, factor)
    return Choice(points[0], None) if points else None


def gathered_at(expr: sympy.Expr, symbol: sympy.Symbol, point: sympy.Expr) -> sympy.Expr:
    """A proposal for the value at a point, with the terms that balance there made one."""
    fixed, moving = expr.as_independent(symbol, as_Add=True)
    rest, moving = sympy.expand_mul(moving).as_independent(symbol, as_Add=True)
    there = moving.xreplace({symbol: point})
    positive = {part: sympy.Dummy(positive=True) for part in there.atoms(sympy.log, sympy.Symbol)}
    one = sympy.factor(sympy.together(sympy.factor(there.xreplace(positive), deep=True)))
    return fixed + rest + one.xreplace({dummy: part for part, dummy in positive.items()})


def _possible(
    points: Iterable[sympy.Expr], symbol: sympy.Symbol, domain: Domain
) -> list[sympy.Expr]:
    """The points that the conditions on the symbol do not always rule out."""
    others = domain.without(symbol)
    limits = [condition for condition in domain.conditions if condition.has(symbol)]
    return [
        point
        for point in points
        if not any(
            prove(substitute(c, {symbol: point}).negated, others)
            for c in limits
            if c.rel_op[0] in "<>"
        )
    ]


def _is_beaten(expr: sympy.Expr, symbol: sympy.Symbol, point: sympy.Expr, domain: Domain) -> bool:
    """Whether some other value is shown to be better, as it is at a maximum."""
    claim = sympy.Le(substitute(expr, {symbol: point}), expr, evaluate=False)
    return isinstance(prove(claim, domain), Refuted)


def _is_within(
    factor: int, expr: sympy.Expr, symbol: sympy.Symbol, point: sympy.Expr, domain: Domain
) -> bool:
    with suppress(SymboundsError):
        there = substitute(expr, {symbol: point})
        usable = domain.given(
            *(substitute(c, {symbol: point}) for c in domain.conditions if c.has(symbol))
        )
        # As a multiple of the point, the parameter is often all that is left of the claim.
        ratio = sympy.Dummy("ratio")
        moved = substitute(expr, {symbol: ratio * point})
        signs = (sympy.Gt(each, 0, evaluate=False) for each in (symbol, point))
        is_ratio = all(prove(sign, usable) for sign in signs)
        claim = sympy.Le(there, factor * moved, evaluate=False)
        if is_ratio and prove(claim, usable.given(sympy.Gt(ratio, 0, evaluate=False))):
            return True
        return bool(prove(sympy.Le(there, factor * expr, evaluate=False), usable))
    return False


def _is_valley(expr: sympy.Expr, symbol: sympy.Symbol, point: sympy.Expr, domain: Domain) -> bool:
    """Whether a sum of positive powers is level at the point, whatever their exponents are.

    Such a sum is convex in the logarithm of the symbol, so it is least there.
    """
    terms = [term.as_independent(symbol, as_Add=False) for term in sympy.Add.make_args(expr)]
    powers = [(factor, *power.as_base_exp()) for factor, power in terms]
    if any(base != symbol or exponent.has(symbol) for _, base, exponent in powers):
        return False
    others = domain.without(symbol)
    signs = (sympy.Gt(each, 0, evaluate=False) for each in (point, *(p[0] for p in powers)))
    slope = sympy.Add(*(factor * exponent * point**exponent for factor, _, exponent in powers))
    return (
        bool(prove(sympy.Gt(symbol, 0, evaluate=False), domain))
        and all(prove(sign, others) for sign in signs)
        and bool(prove(sympy.Eq(slope, 0, evaluate=False), others))
    )


def _slope(expr: sympy.Expr, symbol: sympy.Symbol) -> sympy.Expr:
    """Something that is 0 where the derivative is. A monotone function outside is left off."""
    moving = [part for part in expr.args if part.has(symbol)]
    is_outer = isinstance(expr, sympy.Add | sympy.Mul | sympy.Pow | sympy.exp | sympy.log)
    return _slope(moving[0], symbol) if is_outer and len(moving) == 1 else expr.diff(symbol)


def _balances(expr: sympy.Expr, symbol: sympy.Symbol, domain: Domain) -> Iterator[sympy.Expr]:
    """Where a rising term meets one that does not, once logarithms are taken for constants."""
    flat = expr.replace(
        lambda part: isinstance(part, sympy.log) and part.has(symbol), lambda _: sympy.S.One
    )
    terms = sympy.Add.make_args(flat)
    rising = [t for t in terms if prove(sympy.Gt(t.diff(symbol), 0, evaluate=False), domain)]
    others = [t for t in terms if t not in rising and not t.could_extract_minus_sign()]
    for first, second in product(rising, others):
        yield from _roots(first - second, symbol)


def _roots(equation: sympy.Expr, symbol: sympy.Symbol) -> Iterator[sympy.Expr]:
    """The solutions that may be positive, for the kinds that SymPy is quick at."""
    constants = {
        part: sympy.Dummy(positive=True)
        for part in equation.atoms(sympy.Function, sympy.Symbol)
        if part == symbol or not part.has(symbol)
    }
    unknown, back = constants.get(symbol), {dummy: part for part, dummy in constants.items()}
    simple = sympy.expand(sympy.powdenest(equation.xreplace(constants)))
    if unknown is None:
        return
    if simple.is_rational_function(unknown):
        simple = sympy.expand(sympy.cancel(simple).as_numer_denom()[0])
    if not _is_quick(simple, unknown):
        return
    with suppress(NotImplementedError):
        for root in sympy.solve(simple, unknown, check=False, cubics=False, quartics=False):
            if root.is_positive is not False and not root.has(
                sympy.I, sympy.RootOf, sympy.LambertW
            ):
                yield sympy.powsimp(root).xreplace(back)


def _is_quick(equation: sympy.Expr, unknown: sympy.Symbol) -> bool:
    """Whether it is a quadratic, or has just two powers or exponentials of the unknown."""
    parts = {term.as_independent(unknown)[1] for term in sympy.Add.make_args(equation)}
    polynomial = equation.as_poly(unknown)
    is_plain = not any(call.has(unknown) for call in equation.atoms(sympy.log))
    return is_plain and (len(parts) <= 2 or (polynomial is not None and polynomial.degree() <= 2))
