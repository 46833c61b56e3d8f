"""What is known at one point of a proof: a region of the prover's, with a proof of each fact."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from symbounds.algebra.forms.claims import Proof, SignClaim
from symbounds.algebra.forms.factoring import common_factor
from symbounds.algebra.forms.normal import Normaliser
from symbounds.algebra.forms.polynomial import Poly, Unknown, UnknownKind
from symbounds.algebra.forms.region import ROUNDS, Region
from symbounds.algebra.search import OutOfBudget, Search
from symbounds.algebra.strategy import DEFAULT_BUDGET, deepen, new_search
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence.coq_polynomials import (
    WRAPPERS,
    CoqSpelling,
    CoqValue,
    bare,
    inside,
)
from symbounds.derivation.certificate.evidence.identities import equal
from symbounds.derivation.certificate.evidence.range_proofs import ProvedLimits
from symbounds.derivation.certificate.evidence.script import Script, together
from symbounds.derivation.certificate.evidence.writer_context import Later

_UNREACHED = "the prover does not show a claim that Coq needs"
_MOST_REPEATS = 3


@dataclass(eq=False)
class ProofScope:
    """`follow` writes one of the prover's proofs. `outer` is the scope that this one adds to.

    A claim that is asked for again while it is being proved is sought in another way, or further
    out. So the facts that make a condition defined are never drawn from that condition.
    """

    script: Script
    spell: CoqSpelling
    follow: Callable[["ProofScope", Proof], str]
    region: Region
    facts: Mapping[SignClaim, Later] = field(default_factory=dict)
    nonzeros: Mapping[Poly, Later] = field(default_factory=dict)
    outer: "ProofScope | None" = None
    _offered: dict[SignClaim, Proof] = field(default_factory=dict, init=False)
    _shown: dict[SignClaim, str] = field(default_factory=dict, init=False)
    _open: set[tuple[SignClaim, str]] = field(default_factory=set, init=False)

    def given(self, claim: SignClaim, why: Later) -> "ProofScope":
        region, why = self.region.given(claim), cache(why)
        tight = region.facts[len(self.region.facts) :]
        facts = {fact: cache(partial(self._tightened, fact, claim, why)) for fact in tight}
        return replace(self, region=region, facts={**facts, claim: why, **self.facts}, outer=self)

    @cached_property
    def search(self) -> Search:
        return new_search(self.region, DEFAULT_BUDGET)

    def normaliser(self) -> Normaliser:
        return Normaliser(self.search)

    @cached_property
    def limits(self) -> ProvedLimits:
        links = {fact: self.facts[fact] for fact in self.region.links}
        plain = {fact: self.facts[fact] for fact in self.region.facts if fact not in links}
        limits = ProvedLimits(self).narrowed(plain)
        for _ in range(ROUNDS):
            limits = limits.narrowed(links)
        return limits

    def offer(self, proofs: Iterable[Proof]) -> None:
        """Keep proofs that the prover found here, in case their claims are needed."""
        for proof in proofs:
            self._offered.setdefault(proof.claim, proof)

    def show(self, claim: SignClaim) -> str:
        """A proof of the claim as `spell` writes it."""
        failures = []
        for scope, way, write in self._ways(claim):
            if (claim, way) not in scope._open:
                scope._open.add((claim, way))
                try:
                    scope._shown[claim] = write()
                    return scope._shown[claim]
                except NotWrittenError as error:
                    failures.append(error)
                finally:
                    scope._open.remove((claim, way))
        raise failures[0] if failures else NotWrittenError(_UNREACHED)

    def _ways(self, claim: SignClaim) -> Iterator[tuple["ProofScope", str, Later]]:
        scopes = self._scopes(claim)
        for scope in (scope for scope in scopes if claim in scope._shown):
            yield scope, "known", partial(scope._shown.__getitem__, claim)
        for scope in scopes:
            if claim in scope.facts:
                yield scope, "given", scope.facts[claim]
            if scope.region.ranges.of(claim.poly).is_above_zero(claim.strict):
                yield scope, "ranges", partial(scope.limits.show, claim)
            for stronger in dict.fromkeys((claim, SignClaim(claim.poly, True))):
                if stronger in scope._offered:
                    yield scope, "offered", partial(scope.by, claim, scope._offered[stronger])
        # A proof that the search finds may ask for the same claim again, in a new scope.
        if sum((claim, "search") in scope._open for scope in scopes) < _MOST_REPEATS:
            yield self, "search", partial(self._by_search, claim)

    def _scopes(self, claim: SignClaim) -> list["ProofScope"]:
        """Innermost first, but none in which a symbol of the claim stands for something else."""
        outer, symbols = self.outer, (atom.head for atom in claim.poly.symbols)
        if outer and all(outer.spell.symbols[s] == self.spell.symbols[s] for s in symbols):
            return [self, *outer._scopes(claim)]
        return [self]

    def _by_search(self, claim: SignClaim) -> str:
        if not (proof := self.found(claim, new_search(self.region, DEFAULT_BUDGET))):
            raise NotWrittenError(_UNREACHED)
        return self.by(claim, proof)

    @staticmethod
    def found(claim: SignClaim, search: Search) -> Proof | None:
        with suppress(OutOfBudget):
            return deepen(search, claim)
        return None

    def use(self, proof: Proof) -> str:
        """A premise, by the prover's own proof of it unless it has been shown already."""
        if not any(proof.claim in scope._shown for scope in self._scopes(proof.claim)):
            self._shown[proof.claim] = self.follow(self, proof)
        return self.show(proof.claim)

    def by(self, claim: SignClaim, proof: Proof) -> str:
        """The claim, from a proof of it that may be strict or in another spelling."""
        found = self.follow(self, proof)
        if proof.claim == claim:
            return found
        return self.conclude(claim, self.spell(proof.claim.poly), found)

    def conclude(self, claim: SignClaim, value: CoqValue, *facts: str) -> str:
        """The claim, where its polynomial equals a value whose sign follows linearly from facts."""
        same = equal(self, self.spell(claim.poly), value)
        return self.script.linear(self.spell.claim(claim), same, *facts)

    def sign(self, poly: Poly) -> tuple[str, bool]:
        """A proof that `poly` is not negative, and whether it is strict: it is if that is plain."""
        strict = self.region.ranges.of(poly).is_above_zero(True)
        strict = strict or SignClaim(poly, True) in self._offered
        return self.show(SignClaim(poly, strict)), strict

    def atom_sign(self, atom: Unknown, strict: bool) -> str:
        claim = SignClaim(bare(atom), strict)
        if atom.kind not in WRAPPERS:
            return self.show(claim)
        facts = self.spell.definition(atom), self.show(SignClaim(inside(atom), strict))
        return self.script.linear(self.spell.claim(claim), *facts)

    def nonzero(self, atom: Unknown) -> str:
        statement = f"{self.spell.variable(atom)} <> 0"
        if atom.kind not in WRAPPERS:
            return self.script.linear(statement, self.apart(bare(atom)))
        return self.script.linear(statement, self.spell.definition(atom), self.apart(inside(atom)))

    def apart(self, poly: Poly) -> str:
        """A fact from which it follows linearly that `poly` is not 0."""
        for known in (poly, -poly):
            if known in self.nonzeros:
                return self.nonzeros[known]()
        direction = self.region.ranges.of(poly).sign() or self.search.probes.direction(poly)
        return self.show(SignClaim(poly.scaled(direction or 1), True))

    def whole(self, poly: Poly) -> str:
        calls = (atom for atom in reversed(poly.nested_atoms) if atom.kind is UnknownKind.CALL)
        unfolding = "".join(f"rewrite ?{self.spell.definition(atom)}; " for atom in calls)
        return self.script.fact(f"is_integer {self.spell(poly).text}", f"{unfolding}integer")

    def _tightened(self, fact: SignClaim, claim: SignClaim, why: Later) -> str:
        """A region drops a positive factor from a claim, and rounds a strict one if it is whole."""
        reduced = SignClaim(fact.poly + int(claim.strict and not fact.strict), claim.strict)
        proof = why()
        if reduced != claim:
            factor = self.spell.term(common_factor(claim.poly), 1)
            same = equal(self, self.spell(claim.poly), factor * self.spell(reduced.poly))
            facts = together(proof, same, self.show(SignClaim(factor.poly, True)))
            proof = self.script.fact(self.spell.claim(reduced), f"by_product {facts}")
        if reduced == fact:
            return proof
        gap = f"(integer_gap 0 {self.whole(reduced.poly)})"
        return self.script.linear(self.spell.claim(fact), gap, proof)
