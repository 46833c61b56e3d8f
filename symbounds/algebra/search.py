"""The search for a proof: depth first, pruned by the probes, and paid for out of a budget."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from symbounds.algebra.forms.claims import Proof, ProverRule, Sign, SignClaim
from symbounds.algebra.forms.factoring import content
from symbounds.algebra.forms.normal import Normaliser
from symbounds.algebra.forms.polynomial import ONE, ZERO, GaveUp, Poly, collect, number
from symbounds.algebra.forms.probes import Probes
from symbounds.algebra.forms.region import Region

BY_RANGES = "the ranges of the symbols"
GIVEN = "given"

_SIDE_DEPTHS = (3, 1)  # for a sign that rewriting needs, and for one which that in turn needs
_MOST_TERMS = 120
_MOST_NESTED_GOALS = 30


class OutOfBudget(Exception):
    """Every step of the budget is spent."""


@dataclass
class Effort:
    """What all the searches for one answer share."""

    steps: int
    tactics: Sequence["Tactic"]
    side_goals: int = 0
    open_goals: int = 0

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfBudget


@lru_cache(maxsize=256)
def probes_of(region: Region) -> Probes:
    return Probes(region)


@dataclass
class Search:
    """Proves claims on one region."""

    region: Region
    effort: Effort
    _proved: dict[SignClaim, Proof] = field(default_factory=dict)
    _failed: dict[SignClaim, int] = field(default_factory=dict)
    _open: set[SignClaim] = field(default_factory=set)
    _parts: dict[object, "Search"] = field(default_factory=dict)
    exhausted: set[tuple["Tactic", SignClaim]] = field(default_factory=set)

    @property
    def probes(self) -> Probes:
        return probes_of(self.region)

    def on(self, region: Region) -> "Search":
        """The search on another region, which remembers its earlier work."""
        return self._parts.setdefault(
            (region.facts, region.integers, region.nonzero), Search(region, self.effort)
        )

    def show(self, claim: SignClaim, depth: int) -> Proof | None:
        self.effort.spend(1 + claim.poly.size // 10)
        if proof := self._at_a_glance(claim):
            return proof
        poly = collect(claim.poly)
        if not poly or poly.rational is not None or len(poly) > _MOST_TERMS:
            return self._at_a_glance(SignClaim(poly, claim.strict))
        key = SignClaim(poly.scaled(1 / content(poly)), claim.strict)
        if key not in self._proved and key not in self._open and self._failed.get(key, 0) < depth:
            self._try_tactics(SignGoal(poly, claim.strict, self, depth), key)
        proof = self._proved.get(key)
        if proof and proof.claim.poly != poly:
            reason, ratio = (
                "multiplying by a positive number",
                content(poly) / content(proof.claim.poly),
            )
            return Proof(
                SignClaim(poly, claim.strict),
                ProverRule.SUM,
                reason,
                (proof,),
                terms=(number(ratio),),
            )
        return proof

    def _at_a_glance(self, claim: SignClaim) -> Proof | None:
        ranges = self.region.ranges
        if ranges.of(claim.poly).is_above_zero(claim.strict):
            return Proof(claim, ProverRule.RANGES, BY_RANGES)
        for fact in self.region.facts:
            if claim.poly == fact.poly and fact.strict >= claim.strict:
                return Proof(claim, ProverRule.GIVEN, GIVEN)
            if len(fact.poly.symbols) > 1 and fact.poly.symbols <= claim.poly.symbols:
                rest = ranges.of(claim.poly - fact.poly)
                if rest.is_above_zero(claim.strict and not fact.strict):
                    given = (Proof(fact, ProverRule.GIVEN, GIVEN),)
                    return Proof(
                        claim, ProverRule.SUM, f"this and {BY_RANGES}", given, terms=(ONE,)
                    )
        return None

    def _try_tactics(self, goal: "SignGoal", key: SignClaim) -> None:
        if self.effort.open_goals >= _MOST_NESTED_GOALS:
            return
        self._failed[key] = goal.depth
        if not self.probes.allow(goal.poly, goal.strict):
            return
        self.effort.spend(4 + goal.poly.size)
        self._open.add(key)
        self.effort.open_goals += 1
        try:
            if proof := next(self._proofs(goal), None):
                self._proved[key] = proof
        finally:
            self._open.remove(key)
            self.effort.open_goals -= 1

    def _proofs(self, goal: "SignGoal") -> Iterator[Proof]:
        for tactic in self.effort.tactics:
            if (tactic, goal.claim) in self.exhausted:
                continue
            try:
                if proof := tactic(goal):
                    yield proof
            except Reduced:
                return
            except GaveUp:
                self.effort.spend(goal.poly.size)

    def settle(self, claim: SignClaim) -> Proof | None:
        """A short proof of a claim that rewriting needs."""
        level = self.effort.side_goals
        self.effort.side_goals += 1
        try:
            return self.show(claim, _SIDE_DEPTHS[level] if level < len(_SIDE_DEPTHS) else 0)
        finally:
            self.effort.side_goals -= 1

    def sign(self, poly: Poly) -> Sign | None:
        """The sign of `poly`, strict if that can be shown."""
        if direction := self.region.ranges.of(poly).sign(strict=True):
            return Sign(
                direction,
                Proof(SignClaim(poly.scaled(direction), True), ProverRule.RANGES, BY_RANGES),
            )
        for strict in (True, False):
            for direction in (1, -1):
                if proof := self.settle(SignClaim(poly.scaled(direction), strict)):
                    return Sign(direction, proof)
        return None


class Reduced(Exception):
    """A tactic put the goal in a simpler form, and that failed: the goal is not worth more work."""


@dataclass(frozen=True)
class SignGoal:
    """A claim in the hands of the tactics."""

    poly: Poly
    strict: bool
    search: Search
    depth: int

    @property
    def claim(self) -> SignClaim:
        return SignClaim(self.poly, self.strict)

    @property
    def region(self) -> Region:
        return self.search.region

    @property
    def probes(self) -> Probes:
        return self.search.probes

    def normaliser(self) -> Normaliser:
        return Normaliser(self.search)

    def show(self, poly: Poly, strict: bool = False, *, cost: int = 1) -> Proof | None:
        return self.search.show(SignClaim(poly, strict), self.depth - cost)

    def show_all(self, *claims: SignClaim, cost: int = 1) -> tuple[Proof, ...] | None:
        if not all(self.probes.allow(*claim) for claim in claims):
            return None
        proofs = []
        for claim in claims:
            if not (proof := self.show(*claim, cost=cost)):
                return None
            proofs.append(proof)
        return tuple(proofs)

    def on(self, region: Region) -> "SignGoal":
        return replace(self, search=self.search.on(region))

    def by(
        self,
        rule: ProverRule,
        reason: str,
        *premises: Proof,
        mentions: tuple[Poly, ...] = (),
        smaller: Poly = ZERO,
        terms: tuple[Poly, ...] = (),
    ) -> Proof:
        return Proof(self.claim, rule, reason, premises, mentions, smaller, terms=terms)

    def never_again(self, tactic: "Tactic") -> None:
        """Note that more depth would not help this tactic."""
        self.search.exhausted.add((tactic, self.claim))


Tactic = Callable[[SignGoal], Proof | None]
