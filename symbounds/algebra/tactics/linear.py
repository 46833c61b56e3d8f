"""Write the goal as a sum of known inequalities, each times a factor that is not negative.

Each monomial counts as an unknown of its own, so that finding the sum is linear programming.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from gmpy2 import mpq

from symbounds.algebra.forms.claims import Claim, Proof
from symbounds.algebra.forms.polynomial import (
    ONE,
    Monomial,
    Poly,
    Rational,
    constant_part,
    divide,
    number,
    raised,
    term,
    total,
    variable_part,
)
from symbounds.algebra.forms.probes import rounded
from symbounds.algebra.search import BY_RANGES, Goal
from symbounds.algebra.tactics.facts import Fact, facts_for, known
from symbounds.algebra.tactics.simplex import cancelling

_ROUNDS = 3
_MOST_SUMMANDS = 260
_MOST_RETRIES = 6

Need = tuple[Monomial, bool]  # a monomial still to be matched, and whether with a plus sign


@dataclass(frozen=True)
class _Summand:
    claim: Claim
    fact: Fact
    factor: Poly


def combine(goal: Goal) -> Proof | None:
    return _Combination(goal).find()


class _Combination:
    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._ranges = goal.region.ranges
        self._facts = facts_for(goal)
        self._summands: dict[Claim, _Summand] = {}
        self._needs: dict[Need, None] = {(m, c > 0): None for m, c in goal.poly}
        self._unproved: set[Fact] = set()
        self._goal.search.effort.spend(2 * len(self._facts))

    def find(self) -> Proof | None:
        for fact in self._facts:
            self._add(fact, (), 1, follow=False)
        done = 0
        for _ in range(_ROUNDS):
            fresh, done = list(self._needs)[done:], len(self._needs)
            for need in fresh:
                self._meet(need)
            if fresh and (proof := self._solve()):
                return proof
        if not self._unproved:
            self._goal.never_again(combine)
        return None

    def _meet(self, need: Need) -> None:
        """Add the summands that have this monomial with this sign."""
        if len(self._summands) >= _MOST_SUMMANDS:
            return
        self._goal.search.effort.spend(2)
        monomial, plus = need
        for fact in self._facts:
            for key, coefficient in fact.claim.poly:
                if self._fits(fact, key, monomial):
                    self._add(fact, divide(monomial, key), 1 if plus == (coefficient > 0) else -1)
        for part in self._bounded_parts(monomial):
            for fact in self._limits(part):
                self._add(
                    fact,
                    divide(monomial, part),
                    1 if plus == (fact.claim.poly.terms[part] > 0) else -1,
                )
        for fact in self._squares(monomial):
            self._add(fact, (), 1)

    def _fits(self, fact: Fact, key: Monomial, monomial: Monomial) -> bool:
        powers = dict(monomial)
        varying = variable_part(key)
        if not varying or (fact.about and not any(atom in fact.about for atom, _ in key)):
            return False
        subject = [(a, e) for a, e in varying if a in fact.about or not fact.about]
        return all(powers.get(atom, 0) * e > 0 for atom, e in subject)

    def _bounded_parts(self, monomial: Monomial) -> Iterator[Monomial]:
        """Factors worth replacing by their limits: constants, and powers of one atom."""
        if constant := constant_part(monomial):
            yield constant
        for atom, exponent in variable_part(monomial):
            others = {dict(m).get(atom, 0) for m in self._goal.poly.terms} | {0}
            yield from (((atom, exponent - other),) for other in sorted(others - {exponent}))

    def _limits(self, part: Monomial) -> Iterator[Fact]:
        value = term(part)
        if part not in value.terms or not self._is_defined(part):
            return
        reach = self._ranges.of_monomial(part)
        if reach.low not in (0, -inf):
            yield known(Claim(value - rounded(reach.low, up=False), reach.low_open), BY_RANGES)
        if reach.high not in (0, inf):
            yield known(
                Claim(number(rounded(reach.high, up=True)) - value, reach.high_open), BY_RANGES
            )

    def _squares(self, monomial: Monomial) -> Iterator[Fact]:
        """Complete a square, A + M + M^2/(4A) >= 0, where the goal has terms like all three."""
        poly = self._goal.poly
        shapes = {variable_part(m) for m in poly.terms} | {()}
        for first, weight in poly if monomial in poly.terms else ():
            last = divide(raised(monomial, 2), first)
            if weight < 0 or first == monomial or variable_part(last) not in shapes:
                continue
            if self._is_defined(last) and all(self._sign(end) > 0 for end in (first, last)):
                middle = poly.terms[monomial]
                square = term(first, weight) + term(monomial, middle)
                square += term(last, middle**2 / (4 * weight))
                yield known(Claim(square), "the mean inequality: 2 sqrt(a b) <= a + b")

    def _is_defined(self, monomial: Monomial) -> bool:
        return all(
            (e > 0 or self._ranges.of_atom(atom).sign(strict=True))
            and (e.denominator == 1 or self._ranges.of_atom(atom).low >= 0)
            for atom, e in monomial
        )

    def _sign(self, monomial: Monomial) -> int:
        return self._ranges.of_monomial(monomial).sign()

    def _add(self, fact: Fact, factor: Monomial, direction: int, *, follow: bool = True) -> None:
        if not self._is_defined(factor) or self._sign(factor) != direction:
            return
        poly = fact.claim.poly.times(factor).scaled(direction)
        strict = fact.claim.strict and bool(self._ranges.of_monomial(factor).sign(strict=True))
        if poly and len(self._summands) < _MOST_SUMMANDS:
            claim = Claim(poly, strict)
            self._summands.setdefault(claim, _Summand(claim, fact, term(factor, direction)))
            if follow:
                self._needs.update(((m, c < 0), None) for m, c in poly)

    def _solve(self) -> Proof | None:
        for _ in range(_MOST_RETRIES):
            summands = [s for s in self._summands.values() if s.fact not in self._unproved]
            claims = [self._goal.claim.negated(), *(summand.claim for summand in summands)]
            claims += self._plain_terms(claims)
            self._goal.search.effort.spend(len(claims) // 6)
            strict = {index for index, claim in enumerate(claims) if claim.strict}
            vectors = [claim.poly.terms for claim in claims]
            weights = cancelling(vectors, strict, self._goal.search.effort.spend)
            if not weights or not _is_contradiction(claims, weights):
                return None
            used = [(s, weights[i]) for i, s in enumerate(summands, start=1) if i in weights]
            if proof := self._proof(used, weights.get(0)):
                return proof
        return None

    def _plain_terms(self, claims: list[Claim]) -> Iterator[Claim]:
        monomials = dict.fromkeys(((), *(m for claim in claims for m in claim.poly.terms)))
        for monomial in monomials:
            reach = self._ranges.of_monomial(monomial)
            if sign := reach.sign():
                yield Claim(Poly({monomial: mpq(sign)}), bool(reach.sign(strict=True)))

    def _proof(self, used: list[tuple[_Summand, Rational]], scale: Rational | None) -> Proof | None:
        factors: dict[Fact, Poly] = {}
        for summand, weight in used:
            factor = summand.factor.scaled(weight / (scale or 1))
            factors[summand.fact] = factors.get(summand.fact, number(0)) + factor
        premises = []
        for fact in factors:
            if not (proof := fact.prove()):
                self._unproved.add(fact)
                return None
            premises.append(proof)
        if scale is None:
            return self._goal.by("these cannot all hold, so the case does not arise", *premises)
        multiples = tuple(factors.values())
        times = "" if set(multiples) <= {ONE} else f" (times {'; '.join(['{}'] * len(multiples))})"
        rest = self._goal.poly - total(s.claim.poly.scaled(w / scale) for s, w in used)
        reason = f"adding{times}" + (", with terms of known sign" if rest else "")
        return self._goal.by(reason, *premises, mentions=multiples if times else ())


def _is_contradiction(claims: list[Claim], weights: dict[int, Rational]) -> bool:
    """The check on which the proof rests, so that the simplex method need not be trusted."""
    return (
        all(weight > 0 for weight in weights.values())
        and any(claims[index].strict for index in weights)
        and not total(claims[index].poly.scaled(weight) for index, weight in weights.items())
    )
