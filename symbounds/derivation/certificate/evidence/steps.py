"""One writer for each kind of step that the prover takes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations

from symbounds.algebra.forms.claims import Claim, Proof, Rule
from symbounds.algebra.forms.factoring import factors
from symbounds.algebra.forms.polynomial import ZERO, Poly, collect, single, total
from symbounds.algebra.search import BY_RANGES
from symbounds.derivation.certificate.evidence.boxes import by_boxes, by_number
from symbounds.derivation.certificate.evidence.formulas import Formula
from symbounds.derivation.certificate.evidence.identities import equal, vanishes
from symbounds.derivation.certificate.evidence.reading import exponential
from symbounds.derivation.certificate.evidence.scope import Scope
from symbounds.derivation.certificate.evidence.slopes import by_derivative
from symbounds.derivation.certificate.evidence.spelling import Value, added, constant
from symbounds.derivation.certificate.evidence.stock import by_lemma, by_monotonicity

Signed = tuple[Value, str, bool]
"""A value, a proof that it is not negative, and whether the proof says that it is positive."""


def follow(scope: Scope, proof: Proof) -> str:
    """The name of a Coq proof of the claim."""
    scope.script.is_plain &= proof.rule in (Rule.GIVEN, Rule.RANGES)
    scope.offer(premise for premise in proof.premises if not premise.case)
    return _WRITERS[proof.rule](scope, proof)


def _premise(scope: Scope, proof: Proof) -> Signed:
    return scope.spell(proof.claim.poly), scope.use(proof), proof.claim.strict


def _signed(scope: Scope, poly: Poly) -> Signed:
    return scope.spell(poly), *scope.sign(poly)


def _product(first: Signed, second: Signed) -> Signed:
    value = first[0] * second[0]
    if first[2] and second[2]:
        return value, f"(Rmult_lt_0_compat _ _ {first[1]} {second[1]})", True
    return value, f"(Rmult_le_pos _ _ {_weak(first)} {_weak(second)})", False


def _weak(signed: Signed) -> str:
    return f"(Rlt_le _ _ {signed[1]})" if signed[2] else signed[1]


def _from_sum(scope: Scope, claim: Claim, summands: Iterable[Signed]) -> str:
    values, proofs, _ = zip(*summands, strict=True)
    return scope.conclude(claim, added(values), *proofs)


def _by_sum(scope: Scope, proof: Proof) -> str:
    pairs = list(zip(proof.terms, proof.premises[-len(proof.terms) :], strict=False))
    claim = Claim(ZERO, True) if proof.rule is Rule.CONTRADICTION else proof.claim
    summands = []
    for factor, premise in (pair for pair in pairs if pair[0]):
        value, why, strict = signed = _premise(scope, premise)
        if factor.rational is not None:
            summands.append((constant(factor.rational) * value, why, strict))
        else:
            plain = scope.spell(factor), scope.show(Claim(factor)), False
            summands.append(_product(_signed(scope, factor) if claim.strict else plain, signed))
    rest = collect(claim.poly - total(factor * premise.claim.poly for factor, premise in pairs))
    if not vanishes(rest):
        is_needed = claim.strict and not any(strict for _, _, strict in summands)
        summands.append((scope.spell(rest), scope.show(Claim(rest, is_needed)), is_needed))
    found = _from_sum(scope, claim, summands)
    return (
        found
        if claim == proof.claim
        else scope.script.linear(scope.spell.claim(proof.claim), found)
    )


def _by_factors(scope: Scope, proof: Proof) -> str:
    scale, monomial, sums = factors(proof.claim.poly)
    signs = {premise.claim.poly: premise for premise in proof.premises}
    known = scope
    for premise in proof.premises:
        known = known.given(premise.claim, partial(scope.use, premise))
    parts: list[Signed] = []
    for atom, exponent in monomial:
        way = -1 if -single(atom) in signs and exponent % 2 == 1 else 1
        claim = Claim(Poly({((atom, exponent),): constant(way).poly.terms[()]}), proof.claim.strict)
        parts.append((scope.spell(claim.poly), known.show(claim), claim.strict))
    for part, count in sums:
        if sign := signs.get(part) or signs.get(-part):
            parts += [_premise(scope, sign)] * count
        else:
            value = scope.spell(part)
            parts += [(value**2, f"(pow2_ge_0 {value.text})", False)] * (count // 2)
    value, why, _ = reduce(_product, parts)
    return scope.conclude(proof.claim, constant(abs(scale)) * value, why)


def _by_means(scope: Scope, proof: Proof) -> str:
    first, middle, last = map(scope.spell, proof.terms)
    square = equal(scope, middle * middle, constant(4) * (first * last))
    signs = " ".join(scope.show(Claim(end.poly)) for end in (first, last))
    return scope.conclude(proof.claim, first + middle + last, f"(means_in_order {signs} {square})")


def _from_powers(
    scope: Scope, proof: Proof, smaller: Poly, power: int, spare: Sequence[Signed] = ()
) -> str:
    """The powers of the two sides differ by the first premise and by what is spare."""
    small, large = scope.spell(smaller), scope.spell(proof.claim.poly + smaller)
    values, proofs, _ = zip(_premise(scope, proof.premises[0]), *spare, strict=True)
    same = equal(scope, large**power - small**power, added(values))
    order = f"(powers_in_order {power - 1} {small.text} {scope.show(Claim(large.poly))})"
    return scope.script.linear(scope.spell.claim(proof.claim), order, same, *proofs)


def _by_powers(scope: Scope, proof: Proof) -> str:
    return _from_powers(scope, proof, proof.terms[0], int(proof.terms[1].rational or 0))


def _by_subadditivity(scope: Scope, proof: Proof) -> str:
    parts = [_premise(scope, premise) for premise in proof.premises[1:]]
    whole = Claim(total(proof.terms[1:]))
    inner = scope.given(whole, partial(_from_sum, scope, whole, parts))
    crossed = [_product(*pair) for pair in combinations(parts, 2)]
    return _from_powers(inner, proof, proof.terms[0], 2, crossed * 2)


def _by_concavity(scope: Scope, proof: Proof) -> str:
    """Lagrange's identity gives what the weighted squares have to spare."""
    count = len(proof.terms) // 2
    parts, weights = proof.terms[1 : count + 1], [w.rational for w in proof.terms[count + 1 :]]
    spare = []
    for (a, v), (b, w) in combinations(zip(parts, weights, strict=True), 2):
        assert v and w
        gap = scope.spell(a.scaled(1 / v) - b.scaled(1 / w))
        spare.append((constant(v * w) * gap**2, f"(pow2_ge_0 {gap.text})", False))
    return _from_powers(scope, proof, total(parts), 2, spare)


def _exponentials(scope: Scope, proof: Proof) -> tuple[Value, Value, str]:
    """The gap of the two terms, that of their exponentials, and that both have one sign."""
    (small, first), (large, second) = (exponential(scope, side) for side in proof.terms)
    gap = scope.spell(proof.terms[1]) - scope.spell(proof.terms[0])
    return gap, large - small, f"(exps_in_order {first} {second})"


def _by_logarithms(scope: Scope, proof: Proof) -> str:
    _, gap, order = _exponentials(scope, proof)
    return scope.conclude(proof.claim, gap, order, scope.use(proof.premises[-1]))


def _by_exponentials(scope: Scope, proof: Proof) -> str:
    _, gap, order = _exponentials(scope, proof)
    plain = Proof(Claim(collect(gap.poly), proof.claim.strict), Rule.RANGES, BY_RANGES)
    known = proof.premises[-1] if proof.premises else plain
    same = equal(scope, gap, scope.spell(known.claim.poly))
    return scope.script.linear(scope.spell.claim(proof.claim), order, same, scope.use(known))


def _by_rewriting(scope: Scope, proof: Proof, outer: Scope) -> str:
    """The claim, as `outer` reads it, is the last premise once `scope` has read it again."""
    formula, last = Formula(proof.claim.poly, *proof.terms[0].atoms), proof.premises[-1]
    old = replace(formula.reader(outer), kept=proof.claim.poly.nested_atoms).read_as(
        formula.term, proof.claim.poly
    )
    reader = formula.reader(scope)
    if proof.rule is Rule.VALUE:
        gap = proof.terms[0] - proof.terms[1]
        statement = " = ".join(scope.spell(side).text for side in proof.terms)
        pinned = scope.script.linear(statement, *(scope.show(Claim(g)) for g in (gap, -gap)))
        reader = formula.reader(scope, proof.terms[1], lambda: pinned)
    new = replace(reader, kept=last.claim.poly.nested_atoms).read_as(formula.term, last.claim.poly)
    same = f"(eq_trans (eq_sym {old.proof}) {new.proof})"
    return scope.script.linear(scope.spell.claim(proof.claim), same, scope.use(last))


def _by_cases(scope: Scope, proof: Proof) -> str:
    script, statement, closed = scope.script, scope.spell.claim(proof.claim), []
    taken = {premise.case[0]: premise for premise in proof.premises}
    for side in (proof.terms[0], -proof.terms[0]):
        case = next((case for case in taken if case.poly == side), None)
        # The prover leaves out a case that cannot arise, which is all that the other leaves.
        case = case or next((each.negated() for each in taken), Claim(side))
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


def _by_given(scope: Scope, proof: Proof) -> str:
    fact = proof.claim if proof.claim in scope.facts else Claim(proof.claim.poly, True)
    return scope.script.linear(scope.spell.claim(proof.claim), scope.show(fact))


_WRITERS: dict[Rule, Callable[[Scope, Proof], str]] = {
    Rule.GIVEN: _by_given,
    Rule.RANGES: lambda scope, proof: scope.show(proof.claim),
    Rule.DEFINED: lambda scope, proof: scope.show(proof.claim),
    Rule.NUMBER: by_number,
    Rule.BOXES: by_boxes,
    Rule.SUM: _by_sum,
    Rule.CONTRADICTION: _by_sum,
    Rule.FACTORS: _by_factors,
    Rule.MEANS: _by_means,
    Rule.POWERS: _by_powers,
    Rule.SUBADDITIVITY: _by_subadditivity,
    Rule.CONCAVITY: _by_concavity,
    Rule.LOGARITHMS: _by_logarithms,
    Rule.EXPONENTIALS: _by_exponentials,
    Rule.LEMMA: by_lemma,
    Rule.MONOTONE: by_monotonicity,
    Rule.VALUE: lambda scope, proof: _by_rewriting(scope, proof, scope),
    Rule.CASES: _by_cases,
    Rule.DERIVATIVE: by_derivative,
}
