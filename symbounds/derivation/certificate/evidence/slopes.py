"""The step by a derivative: the claim holds at one end of a segment, and widens along it."""

from dataclasses import dataclass, replace
from functools import cache, partial

from symbounds.algebra.forms.claims import Proof, SignClaim
from symbounds.algebra.forms.polynomial import Poly, Unknown, single
from symbounds.algebra.tactics.sliding import freed, limits
from symbounds.derivation.certificate.evidence.coq_polynomials import (
    CoqSpelling,
    CoqValue,
    constant,
)
from symbounds.derivation.certificate.evidence.identities import equal
from symbounds.derivation.certificate.evidence.scope import ProofScope
from symbounds.derivation.certificate.evidence.script import together
from symbounds.derivation.certificate.evidence.smoothness import Smoothness
from symbounds.derivation.certificate.evidence.written_polynomials import WrittenPolynomial
from symbounds.terms.tree import Number


def by_derivative(scope: ProofScope, proof: Proof) -> str:
    (symbol,), end, way = proof.terms[0].atoms, proof.terms[1], int(proof.terms[2].rational or 0)
    *_, start, rising = proof.premises
    script, formula, strict = (
        scope.script,
        WrittenPolynomial(proof.claim.poly, symbol),
        rising.claim.strict,
    )
    function = f"(fun moving => {formula.printer(scope, 'moving').write(formula.term)})"
    segment = _Segment(scope, symbol, end, way, rising.case)
    steady, smooth = (segment.along(formula, function, rate) for rate in (None, rising))
    here, there, sign = scope.spell(single(symbol)), scope.spell(end), constant(way)
    ways = script.linear(f"{sign.text} = 1 \\/ {sign.text} = -1")
    order = segment.order(strict)
    lemma = "gap_grows_strictly" if strict else "gap_grows"
    grows = f"({lemma} {function} {there.text} {here.text} _ {ways} {order} {steady} {smooth})"
    at_end = formula.reader(scope, end).read_as(formula.term, start.claim.poly)
    at_point = formula.reader(scope).read_as(formula.term, proof.claim.poly)
    compared = script.exact(
        f"{at_end.value.text} {'<' if strict else '<='} {at_point.value.text}",
        f"(read_order {'Rlt' if strict else 'Rle'} {at_end.proof} {at_point.proof} {grows})",
    )
    return script.linear(scope.spell.claim(proof.claim), compared, scope.follow(scope, start))


@dataclass(frozen=True)
class _Segment:
    """From `end` to the symbol's own value. The first limit gives the end; the rest lie beyond."""

    scope: ProofScope
    symbol: Unknown
    end: Poly
    way: int
    limits: tuple[SignClaim, ...]

    @property
    def _open_ends(self) -> list[SignClaim]:
        """The limits beyond the segment that the symbol does not reach."""
        return [fact for fact in limits(self.scope.region, self.symbol, -self.way) if fact.strict]

    def order(self, strict: bool) -> str:
        scope, limit = self.scope, self.limits[0].poly
        length = constant(self.way) * (scope.spell(single(self.symbol)) - scope.spell(self.end))
        slope = self._slope(limit, self.way)
        same = equal(scope, scope.spell(limit), slope * length)
        facts = together(
            same, scope.show(SignClaim(slope.poly, True)), scope.show(SignClaim(limit, strict))
        )
        return scope.script.fact(
            f"0 {'<' if strict else '<='} {length.text}", f"by_product {facts}"
        )

    def along(self, formula: WrittenPolynomial, function: str, rate: Proof | None) -> str:
        """That the function is continuous on the segment, or has this rate inside it."""
        script, strict = self.scope.script, rate is not None
        point, after, before = script.binder("atom"), script.binder(), script.binder()
        inner = self._scope_at(point, after, before, strict)
        reader, sign = formula.reader(inner), constant(self.way).text
        shape = Smoothness(reader.show, formula.printer(inner), formula.variable, point, strict)
        proof, slope = shape.of(formula.term)
        conclusion = f"continuity_pt {function} {point}"
        if rate:
            way = Number(1) if self.way > 0 else -Number(1)
            same = reader.read_as(way * slope, rate.claim.poly).proof
            relation = "Rlt" if rate.claim.strict else "Rle"
            proof = f"(rises_by {relation} {sign} {proof} {same} {inner.follow(inner, rate)})"
            conclusion = f"rises {relation} {sign} {function} {point}"
        ends = self.scope.spell(self.end).text, self.scope.spell.variable(self.symbol)
        gaps = f"{point} - {ends[0]}", f"{ends[1]} - {point}"
        within = " -> ".join(f"0 {'<' if strict else '<='} {sign} * ({gap})" for gap in gaps)
        return script.block(
            f"forall {point}, {within} -> {conclusion}", (point, after, before), proof
        )

    def _scope_at(self, point: str, after: str, before: str, strict: bool) -> ProofScope:
        scope = self.scope
        spell = CoqSpelling(scope.script, {**scope.spell.symbols, self.symbol.head: point})
        kept = [SignClaim(limit.poly, strict or limit in self._open_ends) for limit in self.limits]
        region = freed(scope.region, self.symbol, kept)
        facts = {fact: cache(partial(scope.show, fact)) for fact in region.facts}
        for limit in kept:
            is_start = limit == kept[0]
            facts[limit] = cache(
                partial(self._limit_at, spell, limit, is_start, after if is_start else before)
            )
        nonzeros = {poly: why for poly, why in scope.nonzeros.items() if poly in region.nonzero}
        return replace(
            scope, spell=spell, region=region, facts=facts, nonzeros=nonzeros, outer=scope
        )

    def _limit_at(self, spell: CoqSpelling, limit: SignClaim, is_start: bool, order: str) -> str:
        """A limit is linear in the symbol, so it holds between two points where it does."""
        scope, slope = self.scope, self._slope(limit.poly, self.way if is_start else -self.way)
        facts = [order, scope.show(SignClaim(slope.poly, True))]
        if is_start:
            intercept = scope.spell(limit.poly - slope.poly.scaled(self.way) * single(self.symbol))
            facts.append(
                equal(scope, -intercept, constant(self.way) * slope * scope.spell(self.end))
            )
        else:
            facts.append(scope.show(SignClaim(limit.poly, limit in self._open_ends)))
        return scope.script.fact(spell.claim(limit), f"by_product {together(*facts)}")

    def _slope(self, limit: Poly, sign: int) -> CoqValue:
        line = limit.linear_in(self.symbol)
        assert line
        return self.scope.spell(line[0].scaled(sign))
