"""One writer for each kind of step that the prover takes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.factoring import factors
from symbounds.algebra.forms.polynomial import ZERO, Poly, collect, single, total
from symbounds.algebra.search import BY_RANGES
from symbounds.derivation.certificate.evidence.boxes import by_boxes, by_number
from symbounds.derivation.certificate.evidence.coq_polynomials import CoqValue, added, constant
from symbounds.derivation.certificate.evidence.identities import equal, vanishes
from symbounds.derivation.certificate.evidence.scope import ProofScope
from symbounds.derivation.certificate.evidence.slopes import by_derivative
from symbounds.derivation.certificate.evidence.stock import by_lemma, by_monotonicity
from symbounds.derivation.certificate.evidence.term_reading import exponential
from symbounds.derivation.certificate.evidence.written_polynomials import WrittenPolynomial

Signed = tuple[CoqValue, str, bool]
"""A value, a proof that it is not negative, and whether the proof says that it is positive."""


def follow(scope: ProofScope, proof: Proof) -> str:
    """The name of a Coq proof of the claim."""
    scope.script.is_plain &= proof.rule in (ProverRule.GIVEN, ProverRule.RANGES)
    scope.offer(premise for premise in proof.premises if not premise.case)
    return _WRITERS[proof.rule](scope, proof)


def _premise(scope: ProofScope, proof: Proof) -> Signed:
    return scope.spell(proof.claim.poly), scope.use(proof), proof.claim.strict


def _signed(scope: ProofScope, poly: Poly) -> Signed:
    return scope.spell(poly), *scope.sign(poly)


def _product(first: Signed, second: Signed) -> Signed:
    value = first[0] * second[0]
    if first[2] and second[2]:
        return value, f"(Rmult_lt_0_compat _ _ {first[1]} {second[1]})", True
    return value, f"(Rmult_le_pos _ _ {_weak(first)} {_weak(second)})", False


def _weak(signed: Signed) -> str:
    return f"(Rlt_le _ _ {signed[1]})" if signed[2] else signed[1]


def _from_sum(scope: ProofScope, claim: SignClaim, summands: Iterable[Signed]) -> str:
    values, proofs, _ = zip(*summands, strict=True)
    return scope.conclude(claim, added(values), *proofs)


def _by_sum(scope: ProofScope, proof: Proof) -> str:
    pairs = list(zip(proof.terms, proof.premises[-len(proof.terms) :], strict=False))
    claim = SignClaim(ZERO, True) if proof.rule is ProverRule.CONTRADICTION else proof.claim
    summands = []
    for factor, premise in (pair for pair in pairs if pair[0]):
        value, why, strict = signed = _premise(scope, premise)
        if factor.rational is not None:
            summands.append((constant(factor.rational) * value, why, strict))
        else:
            plain = scope.spell(factor), scope.show(SignClaim(factor)), False
            summands.append(_product(_signed(scope, factor) if claim.strict else plain, signed))
    rest = collect(claim.poly - total(factor * premise.claim.poly for factor, premise in pairs))
    if not vanishes(rest):
        is_needed = claim.strict and not any(strict for _, _, strict in summands)
        summands.append((scope.spell(rest), scope.show(SignClaim(rest, is_needed)), is_needed))
    found = _from_sum(scope, claim, summands)
    return (
        found
        if claim == proof.claim
        else scope.script.linear(scope.spell.claim(proof.claim), found)
    )


def _by_factors(scope: ProofScope, proof: Proof) -> str:
    scale, monomial, sums = factors(proof.claim.poly)
    signs = {premise.claim.poly: premise for premise in proof.premises}
    known = scope
    for premise in proof.premises:
        known = known.given(premise.claim, partial(scope.use, premise))
    parts: list[Signed] = []
    for atom, exponent in monomial:
        way = -1 if -single(atom) in signs and exponent % 2 == 1 else 1
        claim = SignClaim(
            Poly({((atom, exponent),): constant(way).poly.terms[()]}), proof.claim.strict
        )
        parts.append((scope.spell(claim.poly), known.show(claim), claim.strict))
    for part, count in sums:
        if sign := signs.get(part) or signs.get(-part):
            parts += [_premise(scope, sign)] * count
        else:
            value = scope.spell(part)
            parts += [(value**2, f"(pow2_ge_0 {value.text})", False)] * (count // 2)
    value, why, _ = reduce(_product, parts)
    return scope.conclude(proof.claim, constant(abs(scale)) * value, why)


def _by_means(scope: ProofScope, proof: Proof) -> str:
    first, middle, last = map(scope.spell, proof.terms)
    square = equal(scope, middle * middle, constant(4) * (first * last))
    signs = " ".join(scope.show(SignClaim(end.poly)) for end in (first, last))
    return scope.conclude(proof.claim, first + middle + last, f"(means_in_order {signs} {square})")


def _from_powers(
    scope: ProofScope, proof: Proof, smaller: Poly, power: int, spare: Sequence[Signed] = ()
) -> str:
    """The powers of the two sides differ by the first premise and by what is spare."""
    small, large = scope.spell(smaller), scope.spell(proof.claim.poly + smaller)
    values, proofs, _ = zip(_premise(scope, proof.premises[0]), *spare, strict=True)
    same = equal(scope, large**power - small**power, added(values))
    order = f"(powers_in_order {power - 1} {small.text} {scope.show(SignClaim(large.poly))})"
    return scope.script.linear(scope.spell.claim(proof.claim), order, same, *proofs)


def _by_powers(scope: ProofScope, proof: Proof) -> str:
    return _from_powers(scope, proof, proof.terms[0], int(proof.terms[1].rational or 0))


def _by_subadditivity(scope: ProofScope, proof: Proof) -> str:
    parts = [_premise(scope, premise) for premise in proof.premises[1:]]
    whole = SignClaim(total(proof.terms[1:]))
    inner = scope.given(whole, partial(_from_sum, scope, whole, parts))
    crossed = [_product(*pair) for pair in combinations(parts, 2)]
    return _from_powers(inner, proof, proof.terms[0], 2, crossed * 2)


def _by_concavity(scope: ProofScope, proof: Proof) -> str:
    """Lagrange's identity gives what the weighted squares have to spare."""
    count = len(proof.terms) // 2
    parts, weights = proof.terms[1 : count + 1], [w.rational for w in proof.terms[count + 1 :]]
    spare = []
    for (a, v), (b, w) in combinations(zip(parts, weights, strict=True), 2):
        assert v and w
        gap = scope.spell(a.scaled(1 / v) - b.scaled(1 / w))
        spare.append((constant(v * w) * gap**2, f"(pow2_ge_0 {gap.text})", False))
    return _from_powers(scope, proof, total(parts), 2, spare)


def _exponentials(scope: ProofScope, proof: Proof) -> tuple[CoqValue, CoqValue, str]:
    """The gap of the two terms, that of their exponentials, and that both have one sign."""
    (small, first), (large, second) = (exponential(scope, side) for side in proof.terms)
    gap = scope.spell(proof.terms[1]) - scope.spell(proof.terms[0])
    return gap, large - small, f"(exps_in_order {first} {second})"


def _by_logarithms(scope: ProofScope, proof: Proof) -> str:
    _, gap, order = _exponentials(scope, proof)
    return scope.conclude(proof.claim, gap, order, scope.use(proof.premises[-1]))


def _by_exponentials(scope: ProofScope, proof: Proof) -> str:
    _, gap, order = _exponentials(scope, proof)
    plain = Proof(SignClaim(collect(gap.poly), proof.claim.strict), ProverRule.RANGES, BY_RANGES)
    known = proof.premises[-1] if proof.premises else plain
    same = equal(scope, gap, scope.spell(known.claim.poly))
    return scope.script.linear(scope.spell.claim(proof.claim), order, same, scope.use(known))


def _by_rewriting(scope: ProofScope, proof: Proof, outer: ProofScope) -> str:
    """The claim, as `outer` reads it, is the last premise once `scope` has read it again."""
    formula, last = WrittenPolynomial(proof.claim.poly, *proof.terms[0].atoms), proof.premises[-1]
    old = replace(formula.reader(outer), kept=proof.claim.poly.nested_atoms).read_as(
        formula.term, proof.claim.poly
    )
    reader = formula.reader(scope)
    if proof.rule is ProverRule.VALUE:
        gap = proof.terms[0] - proof.terms[1]
        statement = " = ".join(scope.spell(side).text for side in proof.terms)
        pinned = scope.script.linear(statement, *(scope.show(SignClaim(g)) for g in (gap, -gap)))
        reader = formula.reader(scope, proof.terms[1], lambda: pinned)
    new = replace(reader, kept=last.claim.poly.nested_atoms).read_as(formula.term, last.claim.poly)
    same = f"(eq_trans (eq_sym {old.proof}) {new.proof})"
    return scope.script.linear(scope.spell.claim(proof.claim), same, scope.use(last))


def _by_cases(scope: ProofScope, proof: Proof) -> str:
    script, statement, closed = scope.script, scope.spell.claim(proof.claim), []
    taken = {premise.case[0]: premise for premise in proof.premises}
    for side in (proof.terms[0], -proof.terms[0]):
        case = next((case for case in taken if case.poly == side), None)
        # The prover leaves out a case that cannot arise, which is all that the other leaves.
        case = case or next((each.negated() for each in taken), SignClaim(side))
        supposed = script.binder()
        inner = scope.given(case, partial(str, supposed))
        if case not in taken:
            last = f"(False_ind _ {inner.limits.clash(inner.facts)})"
        elif (step := taken[case]).premises[-1].claim == proof.claim:
            last = inner.by(proof.claim, step.premises[-1])
        else:
            inner.offer(step.premises)
            last = _by_rewriting(inner, step, scope)
        closed.append(script.block(f"{scope.spell.claim(case)} -> {statement}", (supposed,), last))
    return script.linear(statement, *closed)


def _by_given(scope: ProofScope, proof: Proof) -> str:
    fact = proof.claim if proof.claim in scope.facts else SignClaim(proof.claim.poly, True)
    return scope.script.linear(scope.spell.claim(proof.claim), scope.show(fact))


_WRITERS: dict[ProverRule, Callable[[ProofScope, Proof], str]] = {
    ProverRule.GIVEN: _by_given,
    ProverRule.RANGES: lambda scope, proof: scope.show(proof.claim),
    ProverRule.DEFINED: lambda scope, proof: scope.show(proof.claim),
    ProverRule.NUMBER: by_number,
    ProverRule.BOXES: by_boxes,
    ProverRule.SUM: _by_sum,
    ProverRule.CONTRADICTION: _by_sum,
    ProverRule.FACTORS: _by_factors,
    ProverRule.MEANS: _by_means,
    ProverRule.POWERS: _by_powers,
    ProverRule.SUBADDITIVITY: _by_subadditivity,
    ProverRule.CONCAVITY: _by_concavity,
    ProverRule.LOGARITHMS: _by_logarithms,
    ProverRule.EXPONENTIALS: _by_exponentials,
    ProverRule.LEMMA: by_lemma,
    ProverRule.MONOTONE: by_monotonicity,
    ProverRule.VALUE: lambda scope, proof: _by_rewriting(scope, proof, scope),
    ProverRule.CASES: _by_cases,
    ProverRule.DERIVATIVE: by_derivative,
}
