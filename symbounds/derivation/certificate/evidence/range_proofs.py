"""Proofs of what the prover sees at a glance from the ranges of the atoms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from typing import Any

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms import ranges, region
from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.polynomial import Monomial, Poly, Rational, Unknown, UnknownKind
from symbounds.algebra.forms.ranges import REALS, Range, Ranges
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence import provable_ranges
from symbounds.derivation.certificate.evidence.coq_polynomials import (
    WRAPPERS,
    bare,
    inside,
    numeral,
    step_of,
    unary,
)
from symbounds.derivation.certificate.evidence.identities import nonzero_root
from symbounds.derivation.certificate.evidence.provable_ranges import (
    Limit,
    ProvableRange,
    ends,
    operation,
)
from symbounds.derivation.certificate.evidence.script import together
from symbounds.derivation.certificate.evidence.writer_context import Facts, Later
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse

# A limit is found backwards from a fact and checked forwards, so it must leave room for rounding.
_DIGITS = 20
_ZERO = mpq(0)
CASES = {sympy.Abs: "abs_cases", sympy.Max: "max_cases", sympy.Min: "min_cases"}


def _unit(x: Poly, strict: bool = False) -> list[SignClaim]:
    return [SignClaim(x, strict), SignClaim(-x + 1, strict)]


# The lemma that gives a function's range, and the claims from which its premise follows.
_CALL_RANGES: dict[Any, tuple[str, Callable[..., list[SignClaim]]]] = {
    **{function: (lemma, lambda *_: []) for function, lemma in CASES.items()},
    sympy.floor: ("floor_range", lambda x: []),
    sympy.ceiling: ("ceiling_range", lambda x: []),
    sympy.factorial: ("range_of_factorial", lambda k: []),
    sympy.binomial: ("range_of_binomial", lambda m, k: [SignClaim(m)]),
    BinomialSum: ("range_of_sum", lambda m, d: []),
    BernoulliKL: ("range_of_kl", lambda q, p: [*_unit(q), *_unit(p, True)]),
    KLInverse: ("range_of_kl_inverse", lambda q, t: _unit(q)),
    BinomialInverse: (
        "range_of_binomial_inverse",
        lambda k, m, delta: [SignClaim(k), *_unit(delta)],
    ),
}


@dataclass
class ProvedLimits:
    """Ranges, given some limits on atoms."""

    facts: Facts
    given: Mapping[Unknown, Sequence[tuple[Limit, Later]]] = field(default_factory=dict)
    _atoms: dict[Unknown, ProvableRange] = field(default_factory=dict)

    def show(self, claim: SignClaim) -> str:
        return self.of(claim.poly).show(Limit(1, _ZERO, claim.strict))

    def narrowed(self, claims: Mapping[SignClaim, Later]) -> "ProvedLimits":
        """With the limits that each claim puts on its atoms."""
        given = {atom: list(limits) for atom, limits in self.given.items()}
        known = Ranges({atom: self._given_range(atom) for atom in self.given})
        for claim, why in claims.items():
            for atom, reach in region.limits_from(claim, known):
                for limit in (end.rounded(_DIGITS) for end in ends(reach)):
                    if not any(limit.holds_on(old.range) for old, _ in given.get(atom, ())):
                        proof = cache(partial(self._from_claim, atom, limit, claim, why))
                        given.setdefault(atom, []).append((limit, proof))
        return self if given == self.given else ProvedLimits(self.facts, given)

    def clash(self, claims: Mapping[SignClaim, Later]) -> str:
        """A proof of `False`, where the ranges leave no point."""
        for span in (self._atom(atom) for atom in self.given):
            if span.range.is_empty:
                return self.facts.script.linear("False", *map(span.show, ends(span.range)))
        for claim, why in claims.items():
            if (opposite := Limit(-1, _ZERO, not claim.strict)).holds_on(self.of(claim.poly).range):
                return self.facts.script.linear("False", why(), self.of(claim.poly).show(opposite))
        raise NotWrittenError("Coq is not shown that a case cannot arise")

    def _given_range(self, atom: Unknown) -> Range:
        reach = provable_ranges.between([limit for limit, _ in self.given[atom]])
        return reach.whole() if self.facts.region.is_whole_atom(atom) else reach

    def _from_claim(self, atom: Unknown, limit: Limit, claim: SignClaim, why: Later) -> str:
        script, text = self.facts.script, self.facts.spell.variable(atom)
        if set(claim.poly.terms) <= {(), ((atom, 1),)}:
            return script.linear(limit.about(text), why())
        supposed, script.is_plain = script.binder(), False
        limits = (*self.given.get(atom, ()), (limit.negated(), lambda: supposed))
        span = ProvedLimits(self.facts, {**self.given, atom: limits}).of(claim.poly)
        absurd = script.linear("False", why(), span.show(Limit(-1, _ZERO, not claim.strict)))
        refuted = script.block(f"{limit.negated().about(text)} -> False", (supposed,), absurd)
        return script.linear(limit.about(text), refuted)

    def of(self, poly: Poly) -> ProvableRange:
        text, offset = self.facts.spell(poly).text, poly.terms.get((), _ZERO)
        if poly.rational is not None:
            return provable_ranges.known_by(self.facts.script, text, ranges.point(offset))
        terms = [(c, self._monomial(monomial)) for monomial, c in poly if monomial]
        return (
            terms[0][1] if terms[0][1].text == text else provable_ranges.sum_of(text, terms, offset)
        )

    def _monomial(self, monomial: Monomial) -> ProvableRange:
        return reduce(provable_ranges.product_of, (self._power(*item) for item in monomial))

    def _power(self, atom: Unknown, exponent: Rational) -> ProvableRange:
        step = step_of(atom, exponent)
        base = self._atom(atom) if step == 1 else self._root(atom, step)
        if exponent < 0:
            nonzero = partial(nonzero_root, self.facts, atom, step)
            base = provable_ranges.inverse_of(self._apart_from_zero(base, nonzero), nonzero)
        return provable_ranges.power_of(base, unary(abs(exponent) / step))

    def _apart_from_zero(self, span: ProvableRange, nonzero: Later) -> ProvableRange:
        if not (side := span.range.sign()) or span.range.sign(strict=True):
            return span
        weak = Limit(side, _ZERO, False)
        return span.within(weak._replace(strict=True), lambda: together(span.show(weak), nonzero()))

    def _root(self, atom: Unknown, step: Rational) -> ProvableRange:
        if atom.kind is UnknownKind.EXP:
            return self._exponential(atom, step)
        spell, script = self.facts.spell, self.facts.script
        known = spell.definition(atom, step)

        def tactic(limit: Limit, _ends: Sequence[Limit], proofs: list[str]) -> str:
            facts = [f"(nth_root_sign {known})", *proofs]
            if limit.value > 0 or limit.side < 0:
                end, sign = numeral(limit.value), self.facts.atom_sign(atom, False)
                facts.append(
                    f"(nth_root_order {end} {known} {sign} {script.linear(f'0 <= {end}')})"
                )
            return f"by_sum {together(*facts)}"

        image = partial(provable_ranges.root_range, order=int(1 / step))
        return operation(spell.variable(atom, step), image, tactic, self._atom(atom))

    def _atom(self, atom: Unknown) -> ProvableRange:
        if atom not in self._atoms:
            span = self._from_arguments(atom)
            for limit, why in self.given.get(atom, ()):
                span = span.within(limit, why)
            for end in ends(span.range.whole()) if self.facts.region.is_whole_atom(atom) else ():
                span = span.within(end, partial(self._whole_limit, atom, span, end))
            self._atoms[atom] = span
        return self._atoms[atom]

    def _whole_limit(self, atom: Unknown, span: ProvableRange, end: Limit) -> str:
        below = numeral(end.value - (end.side > 0))
        gap = f"(integer_gap {below}%Z {self.facts.whole(bare(atom))})"
        return together(gap, span.show(Limit(end.side, end.value - end.side, True)))

    def _from_arguments(self, atom: Unknown) -> ProvableRange:
        script, text = self.facts.script, self.facts.spell.variable(atom)
        if atom.kind is UnknownKind.SYMBOL:
            return provable_ranges.known_by(script, text, REALS)
        if atom.kind is UnknownKind.EXP:
            return self._exponential(atom, 1)
        if atom.kind is UnknownKind.LOG:
            return self._logarithm(atom)
        known, reach = self.facts.spell.definition(atom), Ranges({}).of_atom(atom)
        if atom.kind is UnknownKind.CONSTANT:
            tactic = f"rewrite {known}; by_number"
            return ProvableRange(
                script, text, reach, lambda limit: script.fact(limit.about(text), tactic)
            )
        if atom.kind not in WRAPPERS:
            return self._call(atom)
        span = self.of(inside(atom))
        if atom.kind is UnknownKind.BASE:
            span = span.within(
                Limit(1, _ZERO, False), lambda: self.facts.show(SignClaim(inside(atom)))
            )
        return ProvableRange(
            script,
            text,
            span.range,
            lambda limit: script.linear(limit.about(text), known, span.show(limit)),
        )

    def _exponential(self, atom: Unknown, step: Rational) -> ProvableRange:
        spell = self.facts.spell
        known = spell.definition(atom, step)

        def tactic(limit: Limit, needed: Sequence[Limit], proofs: list[str]) -> str:
            facts = [f"(exp_sign {known})", *proofs]
            for end in needed:
                value = f"(exp {numeral(end.value)})"
                at_end, own = f"(eq_refl {value})", f"(eq_sym {known})"
                facts += [f"(exps_in_order {at_end} {own})", f"(exps_in_order {own} {at_end})"]
                facts.append(self._number(limit, value) if end.value else "exp_0")
            return f"by_sum {together(*facts)}"

        argument = self.of(atom.args[0].scaled(step))
        return operation(spell.variable(atom, step), ranges.exponential, tactic, argument)

    def _logarithm(self, atom: Unknown) -> ProvableRange:
        spell, script = self.facts.spell, self.facts.script

        def tactic(limit: Limit, needed: Sequence[Limit], proofs: list[str]) -> str:
            facts = [self.facts.show(SignClaim(atom.args[0], True)), *proofs]
            for end in (numeral(end.value) for end in needed if end.value > 0):
                signs = f"{facts[0]} {script.linear(f'0 < {end}')}"
                facts.append(f"(logs_in_order {end} {spell.definition(atom)} {signs})")
                facts.append("ln_1" if end == "1" else self._number(limit, f"ln {end}"))
            return f"by_sum {together(*facts)}"

        return operation(spell.variable(atom), ranges.logarithm, tactic, self.of(atom.args[0]))

    def _number(self, limit: Limit, value: str) -> str:
        return self.facts.script.fact(limit._replace(strict=True).about(value), "by_number")

    def _call(self, atom: Unknown) -> ProvableRange:
        spell, script = self.facts.spell, self.facts.script
        text, known = spell.variable(atom), spell.definition(atom)

        def tactic(_limit: Limit, _ends: Sequence[Limit], proofs: list[str]) -> str:
            script.is_plain = False
            lemma, conditions = _CALL_RANGES[atom.head]
            signs = [self.facts.show(claim) for claim in conditions(*atom.args)]
            texts = [spell(arg).text for arg in atom.args]
            texts += [self.facts.whole(atom.args[0])] if atom.head is sympy.binomial else []
            texts += [f"ltac:(by_sum {together(*signs)})"] if signs else []
            instance = script.posed(f"({lemma} {' '.join(texts)})")
            return f"by_sum {together(known, instance, *proofs)}"

        if atom.head not in _CALL_RANGES:
            return provable_ranges.known_by(script, text, REALS)
        image = ranges.CALLS[atom.head]
        if atom.head in (sympy.floor, sympy.ceiling):
            slack = Range(mpq(-1), _ZERO, True, False)
            image = (slack if atom.head is sympy.floor else -slack).plus
        return operation(text, image, tactic, *map(self.of, atom.args))
