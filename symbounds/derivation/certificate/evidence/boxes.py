"""The steps by interval arithmetic, which Interval works out again."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import sympy

from symbounds.algebra.forms.claims import Proof, SignClaim
from symbounds.algebra.forms.polynomial import Poly, UnknownKind, single
from symbounds.algebra.strategy import DEFAULT_BUDGET, without_boxes
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence.provable_ranges import ends
from symbounds.derivation.certificate.evidence.scope import ProofScope
from symbounds.derivation.certificate.evidence.script import together
from symbounds.derivation.certificate.evidence.written_polynomials import WrittenPolynomial

_MOST_SYMBOLS = 2


def by_number(scope: ProofScope, proof: Proof) -> str:
    return _by_formula(scope, proof.claim, "by_number")


def by_boxes(scope: ProofScope, proof: Proof) -> str:
    """Interval neither reaches infinity nor sees two sides touch, so other steps come first."""
    with suppress(NotWrittenError):
        return _without_boxes(scope, proof.claim)
    symbols = sorted(proof.claim.poly.symbols)
    sides = [end.side for s in symbols for end in ends(scope.region.ranges.of_atom(s))]
    if len(symbols) > 1 or len(sides) == 2 or not proof.terms:
        return _on_box(scope, proof.claim)
    low, high = proof.terms
    tails = {1: low - single(symbols[0]), -1: single(symbols[0]) - high}
    return _with_tails(scope, proof.claim, [tails[side] for side in tails if side not in sides])


def _without_boxes(scope: ProofScope, claim: SignClaim) -> str:
    if not (proof := scope.found(claim, without_boxes(scope.region, DEFAULT_BUDGET // 3))):
        raise NotWrittenError("Coq does not follow interval arithmetic out to infinity")
    return scope.by(claim, proof)


def _with_tails(scope: ProofScope, claim: SignClaim, tails: Iterable[Poly]) -> str:
    """Each tail lies beyond the prover's last cut, where its polynomial is not negative."""
    first, *rest = tails
    script, statement, closed = scope.script, scope.spell.claim(claim), []
    for side in (first, -first):
        supposed = script.binder()
        inner = scope.given(SignClaim(side), partial(str, supposed))
        if side == first:
            last = _without_boxes(inner, claim)
        else:
            last = _with_tails(inner, claim, rest) if rest else _on_box(inner, claim)
        case = scope.spell.claim(SignClaim(side))
        closed.append(script.block(f"{case} -> {statement}", (supposed,), last))
    return script.linear(statement, *closed)


def _on_box(scope: ProofScope, claim: SignClaim) -> str:
    spans = [scope.limits.of(single(symbol)) for symbol in sorted(claim.poly.symbols)]
    if len(spans) > _MOST_SYMBOLS or any(len(ends(span.range)) < 2 for span in spans):
        raise NotWrittenError("Coq follows boxes in two bounded symbols at most")
    limits = (
        together(*(span.show(end.rounded(12)._replace(strict=False)) for end in ends(span.range)))
        for span in spans
    )
    texts = " ".join(f"{span.text} {both}" for span, both in zip(spans, limits, strict=True))
    return _by_formula(scope, claim, f"{'by_segments' if len(spans) == 1 else 'by_boxes'} {texts}")


def _by_formula(scope: ProofScope, claim: SignClaim, tactic: str) -> str:
    formula, script = WrittenPolynomial(claim.poly), scope.script
    if any(
        atom.kind is UnknownKind.CALL and atom.head is not sympy.Abs
        for atom in claim.poly.nested_atoms
    ):
        raise NotWrittenError("Interval knows only roots, logarithms and exponentials")
    sign, order = ("<", "Rlt") if claim.strict else ("<=", "Rle")
    same = formula.reader(scope).read_as(formula.term, claim.poly).proof
    found = script.fact(f"0 {sign} {formula.printer(scope).write(formula.term)}", tactic)
    return script.exact(scope.spell.claim(claim), f"(read_order {order} eq_refl {same} {found})")
