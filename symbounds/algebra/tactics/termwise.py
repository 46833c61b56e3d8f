"""Compare term by term, cancel, factorise, and evaluate."""

from collections.abc import Iterator
from itertools import combinations, islice

import sympy

from symbounds.algebra.forms.as_sympy import expression
from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.factoring import common_factor, factors, without
from symbounds.algebra.forms.polynomial import ONE, Poly, number, single, term, total
from symbounds.algebra.search import Reduced, SignGoal
from symbounds.algebra.tactics.term_groups import groups
from symbounds.intervals import decide

_MOST_GROUPS = 12
_LARGEST_PART = 3
_PARTITIONS = 3


def evaluate(goal: SignGoal) -> Proof | None:
    if goal.poly.symbols:
        return None
    goal.search.effort.spend(100)
    goal.never_again(evaluate)
    if decide(sympy.Gt(expression(goal.poly), 0, evaluate=False), {}):
        return goal.by(ProverRule.NUMBER, "interval arithmetic")
    return None


def pin(goal: SignGoal) -> Proof | None:
    """Put in the value of a symbol that can take only one."""
    for symbol in sorted(goal.poly.symbols):
        reach = goal.region.ranges.of_atom(symbol)
        if reach.low == reach.high:
            value = number(reach.low)
            proof = goal.show(
                goal.normaliser().substitute(goal.poly, symbol, value), goal.strict, cost=0
            )
            if not proof:
                raise Reduced
            terms = (single(symbol), value)
            return goal.by(
                ProverRule.VALUE, "{} can only be {}", proof, mentions=terms, terms=terms
            )
    return None


def term_by_term(goal: SignGoal) -> Proof | None:
    for part in islice(_separable_parts(goal), _PARTITIONS):
        for first, second in ((True, False), (False, True)) if goal.strict else ((False, False),):
            if proofs := goal.show_all(
                SignClaim(part, first), SignClaim(goal.poly - part, second), cost=0
            ):
                return goal.by(ProverRule.SUM, "adding, term by term", *proofs, terms=(ONE, ONE))
    return None


def _separable_parts(goal: SignGoal) -> Iterator[Poly]:
    """Sums of a few groups that seem to hold without the rest, as the rest does without them."""
    found = groups(goal.poly)
    if not 2 <= len(found) <= _MOST_GROUPS:
        return
    columns = [goal.probes.of(group) for group in found]
    whole = goal.probes.of(goal.poly)
    noise = [1e-30 * size for size in goal.probes.scale(goal.poly)]
    for size in range(1, min(_LARGEST_PART, len(found) // 2) + 1):
        for chosen in combinations(range(len(found)), size):
            sums = map(sum, zip(*(columns[index] for index in chosen), strict=True))
            if not any(s < -n or w - s < -n for s, w, n in zip(sums, whole, noise, strict=True)):
                yield total(found[index] for index in chosen)


def cancel(goal: SignGoal) -> Proof | None:
    """Divide by a common factor of known sign, which also clears denominators."""
    ranges = goal.region.ranges
    signs = {
        item: sign
        for item in common_factor(goal.poly)
        if (sign := ranges.of_monomial((item,)).sign(goal.strict and item[1] > 0))
    }
    if not signs:
        return None
    direction = (-1) ** list(signs.values()).count(-1)
    rest = without(goal.poly, tuple(signs)).scaled(direction)
    if not goal.probes.allow(rest, goal.strict):
        return None
    if proof := goal.show(rest, goal.strict, cost=0):
        factor = (term(tuple(signs), direction),)
        return goal.by(ProverRule.SUM, "multiplying by {}", proof, mentions=factor, terms=factor)
    raise Reduced


def factorise(goal: SignGoal) -> Proof | None:
    scale, monomial, sums = factors(goal.poly)
    parts = [*((single(atom), exponent) for atom, exponent in monomial), *sums]
    if len(parts) == 1 and parts[0][1] == 1:
        return None
    claims = []
    for part, count in parts:
        if count % 2 == 1 or (goal.strict and count > 0):
            direction = goal.probes.direction(part)
            claims.append(SignClaim(part.scaled(direction or 1), goal.strict and count > 0))
            scale *= (direction or 1) if count % 2 == 1 else 1
    proofs = goal.show_all(*claims) if scale > 0 else None
    reason = "factorising: the signs of the factors"
    return None if proofs is None else goal.by(ProverRule.FACTORS, reason, *proofs)
