"""Split the region in two: at a kink, where a derivative changes sign, or off a first integer."""

from collections.abc import Iterator
from dataclasses import replace

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.derivatives import derivative, is_elementary
from symbounds.algebra.forms.factoring import factors
from symbounds.algebra.forms.polynomial import Poly, Unknown, UnknownKind, divide, number, single
from symbounds.algebra.search import SignGoal

_KINKS = (sympy.Abs, sympy.Max, sympy.Min)
_COST = 2


def _split(goal: SignGoal, supposed: SignClaim, symbol: Unknown, cost: int) -> Proof | None:
    """Prove the goal with `supposed` and with its opposite, rewriting what holds `symbol`."""
    proofs = []
    opposite = SignClaim(
        -supposed.poly, not supposed.strict and goal.region.is_whole(supposed.poly)
    )
    for case in (supposed, opposite):
        goal.search.effort.spend(40)
        part = goal.on(goal.region.given(case))
        if part.region.is_plainly_empty:
            continue
        rewrite = part.normaliser()
        poly = rewrite.substitute(goal.poly, symbol, single(symbol))
        if not (proof := part.show(poly, goal.strict, cost=cost)):
            return None
        step = part.by(
            ProverRule.CASE, "in this case", *rewrite.used, proof, terms=(single(symbol),)
        )
        proofs.append(replace(step, case=(case,)))
    return goal.by(ProverRule.CASES, "the cases cover every point", *proofs, terms=(supposed.poly,))


def split_at_kink(goal: SignGoal) -> Proof | None:
    for atom in goal.poly.nested_atoms:
        if atom.kind is UnknownKind.CALL and atom.head in _KINKS and atom.symbols:
            gap = atom.args[0] if len(atom.args) == 1 else atom.args[0] - atom.args[1]
            return _split(goal, SignClaim(gap), min(atom.symbols), 1)
        if atom.calls(sympy.Pow) and atom.args[0].symbols and goal.probes.allow(atom.args[0]):
            return _split(goal, SignClaim(atom.args[0], True), min(atom.args[0].symbols), 1)
    return None


def split_at_turning_point(goal: SignGoal) -> Proof | None:
    for symbol in sorted(goal.poly.symbols) if goal.depth > _COST else ():
        if is_elementary(goal.poly, symbol):
            for turn in _turning_points(goal, symbol):
                gap = single(symbol) - turn
                if not goal.probes.direction(gap) and (
                    proof := _split(goal, SignClaim(gap), symbol, 1)
                ):
                    return proof
    return None


def _turning_points(goal: SignGoal, symbol: Unknown) -> Iterator[Poly]:
    slope = derivative(goal.poly, symbol)
    if not slope or goal.probes.direction(slope):
        return
    _, monomial, sums = factors(slope)
    for part in (*(single(atom) for atom, _ in monomial), *(part for part, _ in sums)):
        if (root := _root(goal, part, symbol)) is not None:
            yield root
    yield from (number(value) for value in (0, 1) if _is_tight_at(goal, symbol, number(value)))


def _is_tight_at(goal: SignGoal, symbol: Unknown, value: Poly) -> bool:
    inside = goal.region.ranges.of_atom(symbol).holds(value.rational)
    return inside and not goal.normaliser().substitute(goal.poly, symbol, value)


def _root(goal: SignGoal, poly: Poly, symbol: Unknown) -> Poly | None:
    """Where `poly` is zero, if the symbol stands in just one power, logarithm or exponential."""
    moving = {item for monomial in poly.terms for item in monomial if symbol in item[0].symbols}
    if len(moving) != 1:
        return None
    ((atom, exponent),) = moving
    if atom != symbol and atom.args != (single(symbol),):
        return None
    slope = Poly({divide(m, tuple(moving)): c for m, c in poly if moving <= set(m)})
    intercept = Poly({m: c for m, c in poly if not moving <= set(m)})
    rewrite = goal.normaliser()
    value = rewrite.power(-intercept * rewrite.power(slope, -1), 1 / mpq(exponent))
    if atom.kind is UnknownKind.SYMBOL:
        return value
    return rewrite.exp(value) if atom.kind is UnknownKind.LOG else rewrite.log(value)


def split_off_first_integer(goal: SignGoal) -> Proof | None:
    for symbol in sorted(goal.poly.symbols) if goal.depth > 2 * _COST else ():
        low = goal.region.ranges.of_atom(symbol).low
        if not goal.region.is_whole_atom(symbol) or abs(low) > 2:
            continue
        if proof := _split(goal, SignClaim(number(low) - single(symbol)), symbol, _COST):
            return proof
    return None
