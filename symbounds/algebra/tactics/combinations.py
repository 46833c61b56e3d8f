"""Write the goal as a sum of known inequalities, each times a factor that is not negative.

Each monomial counts as an unknown of its own, so that finding the sum is linear programming.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from gmpy2 import mpq

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.polynomial import (
    ONE,
    Monomial,
    Poly,
    Rational,
    Unknown,
    constant_part,
    divide,
    number,
    raised,
    term,
    total,
    variable_part,
)
from symbounds.algebra.forms.probes import rounded
from symbounds.algebra.search import BY_RANGES, SignGoal
from symbounds.algebra.tactics.candidate_facts import order_facts, tangent_facts
from symbounds.algebra.tactics.lemma_instances import CandidateFact, known
from symbounds.algebra.tactics.simplex import cancelling

_MOST_PRUNED = 12
_MOST_SUMMANDS = 260
_MOST_RETRIES = 6

Need = tuple[Monomial, bool]  # a monomial still to be matched, and whether with a plus sign


@dataclass(frozen=True)
class _Summand:
    claim: SignClaim
    fact: CandidateFact
    factor: Poly


_Weighted = list[tuple[_Summand, Rational]]


def combine(goal: SignGoal) -> Proof | None:
    """Facts of order come first, with constants to two digits: they give the plainest proofs."""
    facts, unproved = order_facts(goal), set[CandidateFact]()
    proof = _Combination(goal, facts, unproved, digits=2).find(rounds=2)
    proof = proof or _Combination(goal, facts + tangent_facts(goal), unproved, digits=8).find(
        rounds=3
    )
    if not unproved:
        goal.never_again(combine)
    return proof


def _by_subject(
    facts: list[CandidateFact],
) -> dict[Unknown, list[tuple[CandidateFact, Monomial, Monomial]]]:
    """Each term of each fact, with the atoms that a monomial must have for it to be of use."""
    index = defaultdict(list)
    for fact in facts:
        for key in fact.claim.poly.terms:
            subject = (
                tuple(item for item in key if item[0] in fact.about)
                if fact.about
                else variable_part(key)
            )
            if subject:
                index[subject[0][0]].append((fact, key, subject))
    return index


class _Combination:
    def __init__(
        self,
        goal: SignGoal,
        facts: list[CandidateFact],
        unproved: set[CandidateFact],
        *,
        digits: int,
    ) -> None:
        self._goal, self._facts, self._unproved, self._digits = goal, facts, unproved, digits
        self._ranges = goal.region.ranges
        self._summands: dict[SignClaim, _Summand] = {}
        self._needs: dict[Need, None] = {(m, c > 0): None for m, c in goal.poly}
        self._limits_of: dict[Monomial, list[CandidateFact]] = {}
        self._keys = _by_subject(facts)
        self._spend = goal.search.effort.spend
        self._spend(2 * len(facts))

    def find(self, *, rounds: int) -> Proof | None:
        for fact in self._facts:
            self._add(fact, (), 1, follow=False)
        done = 0
        for index in range(rounds):
            fresh, done = list(self._needs)[done:], len(self._needs)
            count = len(self._summands)
            for need in fresh:
                self._meet(need)
            if (not index or len(self._summands) > count) and (proof := self._solve()):
                return proof
        return None

    def _meet(self, need: Need) -> None:
        """Add the summands that have this monomial with this sign."""
        if len(self._summands) >= _MOST_SUMMANDS:
            return
        monomial, plus = need
        powers = dict(monomial)
        keys = [
            (fact, key)
            for atom in powers
            for fact, key, subject in self._keys.get(atom, ())
            if all(powers.get(other, 0) * e > 0 for other, e in subject)
        ]
        for part in self._bounded_parts(monomial):
            if part not in self._limits_of:
                self._limits_of[part] = list(self._limits(part))
            keys += [(fact, part) for fact in self._limits_of[part]]
        self._spend(1 + len(keys) // 2)
        for fact, key in keys:
            self._add(
                fact, divide(monomial, key), 1 if plus == (fact.claim.poly.terms[key] > 0) else -1
            )
        for fact in self._squares(monomial):
            self._add(fact, (), 1)

    def _bounded_parts(self, monomial: Monomial) -> Iterator[Monomial]:
        """Factors worth replacing by their limits: constants, and powers of one atom."""
        if constant := constant_part(monomial):
            yield constant
        for atom, exponent in variable_part(monomial):
            others = {dict(m).get(atom, 0) for m in self._goal.poly.terms} | {0}
            yield from (((atom, exponent - other),) for other in sorted(others - {exponent}))

    def _limits(self, part: Monomial) -> Iterator[CandidateFact]:
        value = term(part)
        if part not in value.terms or not self._is_defined(part):
            return
        for side in (value, -value):
            low, _, is_open, _ = self._ranges.of(side)
            if low not in (0, -inf):
                limit = rounded(low, up=False, digits=self._digits)
                yield known(SignClaim(side - limit, is_open), ProverRule.RANGES, BY_RANGES)

    def _squares(self, monomial: Monomial) -> Iterator[CandidateFact]:
        """Complete a square, A + M + M^2/(4A) >= 0, where the goal has terms like all three."""
        poly = self._goal.poly
        shapes = {variable_part(m) for m in poly.terms} | {()}
        for first, weight in poly if monomial in poly.terms else ():
            last = divide(raised(monomial, 2), first)
            if weight < 0 or first == monomial or variable_part(last) not in shapes:
                continue
            if self._is_defined(last) and all(self._sign(end) > 0 for end in (first, last)):
                middle = poly.terms[monomial]
                terms = (
                    term(first, weight),
                    term(monomial, middle),
                    term(last, middle**2 / (4 * weight)),
                )
                reason = "the mean inequality: 2 sqrt(a b) <= a + b"
                yield known(SignClaim(total(terms)), ProverRule.MEANS, reason, *terms)

    def _is_defined(self, monomial: Monomial) -> bool:
        return all(
            (e > 0 or self._ranges.of_atom(atom).sign(strict=True))
            and (e.denominator == 1 or self._ranges.of_atom(atom).low >= 0)
            for atom, e in monomial
        )

    def _sign(self, monomial: Monomial) -> int:
        return self._ranges.of_monomial(monomial).sign()

    def _add(
        self, fact: CandidateFact, factor: Monomial, direction: int, *, follow: bool = True
    ) -> None:
        if len(self._summands) >= _MOST_SUMMANDS:
            return
        if self._sign(factor) != direction or not self._is_defined(factor):
            return
        poly = fact.claim.poly.times(factor).scaled(direction)
        strict = fact.claim.strict and bool(self._ranges.of_monomial(factor).sign(strict=True))
        if poly:
            claim = SignClaim(poly, strict)
            self._summands.setdefault(claim, _Summand(claim, fact, term(factor, direction)))
            if follow:
                self._needs.update(((m, c < 0), None) for m, c in poly)

    def _solve(self) -> Proof | None:
        for _ in range(_MOST_RETRIES):
            found = self._sum_of(
                [s for s in self._summands.values() if s.fact not in self._unproved]
            )
            if not found:
                return None
            # The first sum that is found often has summands that it could do without.
            for spare, _ in reversed(found[0]) if len(found[0]) <= _MOST_PRUNED else ():
                if spare in dict(found[0]):
                    found = self._sum_of([s for s, _ in found[0] if s is not spare]) or found
            if proof := self._proof(*found):
                return proof
        return None

    def _sum_of(self, summands: list[_Summand]) -> tuple[_Weighted, Rational | None] | None:
        """Weights at which the summands contradict the opposite of the goal, and its own weight."""
        claims = [self._goal.claim.negated(), *(summand.claim for summand in summands)]
        claims += self._plain_terms(claims)
        self._spend(len(claims) // 6)
        strict = {index for index, claim in enumerate(claims) if claim.strict}
        # Where the region has points, the facts cannot contradict each other without the goal.
        wanted = {0} if 0 in strict and self._goal.probes.size else strict
        weights = cancelling([claim.poly.terms for claim in claims], wanted, self._spend)
        if not weights or not _is_contradiction(claims, weights):
            return None
        return [(s, weights[i]) for i, s in enumerate(summands, 1) if i in weights], weights.get(0)

    def _plain_terms(self, claims: list[SignClaim]) -> Iterator[SignClaim]:
        monomials = dict.fromkeys(((), *(m for claim in claims for m in claim.poly.terms)))
        for monomial in monomials:
            reach = self._ranges.of_monomial(monomial)
            if sign := reach.sign():
                yield SignClaim(Poly({monomial: mpq(sign)}), bool(reach.sign(strict=True)))

    def _proof(self, used: _Weighted, scale: Rational | None) -> Proof | None:
        factors: dict[CandidateFact, Poly] = {}
        for summand, weight in used:
            factor = summand.factor.scaled(weight / (scale or 1))
            factors[summand.fact] = factors.get(summand.fact, number(0)) + factor
        premises = []
        for fact in factors:
            if not (proof := fact.prove()):
                self._unproved.add(fact)
                return None
            premises.append(proof)
        multiples = tuple(factors.values())
        if scale is None:
            reason = "these cannot all hold, so the case does not arise"
            return self._goal.by(ProverRule.CONTRADICTION, reason, *premises, terms=multiples)
        times = "" if set(multiples) <= {ONE} else f" (times {'; '.join(['{}'] * len(multiples))})"
        rest = self._goal.poly - total(s.claim.poly.scaled(w / scale) for s, w in used)
        if len(premises) == 1 and not times and not rest:
            return premises[0]
        reason = f"adding{times}" + (", with terms of known sign" if rest else "")
        mentions = multiples if times else ()
        return self._goal.by(ProverRule.SUM, reason, *premises, mentions=mentions, terms=multiples)


def _is_contradiction(claims: list[SignClaim], weights: dict[int, Rational]) -> bool:
    """The check on which the proof rests, so that the simplex method need not be trusted."""
    return (
        all(weight > 0 for weight in weights.values())
        and any(claims[index].strict for index in weights)
        and not total(claims[index].poly.scaled(weight) for index, weight in weights.items())
    )
