"""The range of a term, with a way to prove any limit that the range implies.

An operation asks of its operands only the roughest limits that will do, which most often are signs.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import inf
from typing import NamedTuple

import gmpy2
from gmpy2 import mpq

from symbounds.algebra.forms.polynomial import Rational
from symbounds.algebra.forms.probes import rounded
from symbounds.algebra.forms.ranges import REALS, Range, point
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence.coq_polynomials import numeral
from symbounds.derivation.certificate.evidence.script import Script, together
from symbounds.derivation.certificate.evidence.writer_context import Later


class Limit(NamedTuple):
    """A term is at least `value` if `side` is 1, and at most `value` if it is -1."""

    side: int
    value: Rational
    strict: bool

    @property
    def range(self) -> Range:
        if self.side > 0:
            return Range(self.value, inf, self.strict)
        return Range(-inf, self.value, True, self.strict)

    def holds_on(self, reach: Range) -> bool:
        return self.range.meet(reach) == reach

    def negated(self) -> "Limit":
        return Limit(-self.side, self.value, not self.strict)

    def rounded(self, digits: int) -> "Limit":
        return self._replace(value=rounded(self.value, up=self.side < 0, digits=digits))

    def about(self, text: str) -> str:
        small, large = (numeral(self.value), text)[:: self.side]
        return f"{small} {'<' if self.strict else '<='} {large}"


def ends(reach: Range) -> list[Limit]:
    both = Limit(1, reach.low, reach.low_open), Limit(-1, reach.high, reach.high_open)
    return [limit for limit in both if abs(limit.value) != inf]


def between(limits: Sequence[Limit]) -> Range:
    return reduce(Range.meet, (limit.range for limit in limits), REALS)


@dataclass(frozen=True)
class ProvableRange:
    script: Script
    text: str
    range: Range
    prove: Callable[[Limit], str]

    def show(self, limit: Limit) -> str:
        if not limit.holds_on(self.range):
            raise NotWrittenError("Coq is not shown the range of a term")
        return self.prove(limit)

    def within(self, known: Limit, why: Later) -> "ProvableRange":
        """The same term, of which this limit is known as well."""

        def prove(limit: Limit) -> str:
            if limit.holds_on(self.range):
                return self.prove(limit)
            return self.script.linear(limit.about(self.text), why())

        return ProvableRange(self.script, self.text, self.range.meet(known.range), prove)


Tactic = Callable[[Limit, Sequence[Limit], list[str]], str]
"""Proves a limit, given those of the operands and their proofs."""


def known_by(script: Script, text: str, reach: Range, *facts: str) -> ProvableRange:
    return ProvableRange(
        script, text, reach, lambda limit: script.linear(limit.about(text), *facts)
    )


def operation(
    text: str, image: Callable[..., Range], tactic: Tactic, *operands: ProvableRange
) -> ProvableRange:
    script = operands[0].script

    def prove(limit: Limit) -> str:
        needed = _roughest(limit, image, operands)
        proofs = [span.show(end) for span, own in zip(operands, needed, strict=True) for end in own]
        return script.fact(limit.about(text), tactic(limit, needed[0], proofs))

    return ProvableRange(script, text, image(*(span.range for span in operands)), prove)


def _roughest(
    wanted: Limit, image: Callable[..., Range], operands: Sequence[ProvableRange]
) -> list[list[Limit]]:
    needed = [ends(span.range) for span in operands]
    for index, span in enumerate(operands):
        for end in ends(span.range):
            kept = needed[index]
            for rougher in _rougher(end):
                needed[index] = [*(other for other in kept if other != end), *rougher]
                if wanted.holds_on(image(*map(between, needed))):
                    break
    return needed


def _rougher(end: Limit) -> Iterator[list[Limit]]:
    yield []
    signs = (Limit(end.side, mpq(0), strict) for strict in (False, True))
    for limit in (*signs, end.rounded(2), end.rounded(12), end):
        if limit.holds_on(end.range):
            yield [limit]


def sum_of(
    text: str, terms: Sequence[tuple[Rational, ProvableRange]], offset: Rational
) -> ProvableRange:
    def image(*ranges: Range) -> Range:
        scaled = (reach.times(point(c)) for (c, _), reach in zip(terms, ranges, strict=True))
        return reduce(Range.plus, scaled, point(offset))

    def tactic(_limit: Limit, _ends: Sequence[Limit], proofs: list[str]) -> str:
        return f"by_sum {together(*proofs)}"

    return operation(text, image, tactic, *(span for _, span in terms))


def product_of(first: ProvableRange, second: ProvableRange) -> ProvableRange:
    def tactic(_limit: Limit, _ends: Sequence[Limit], proofs: list[str]) -> str:
        # A factor that can only be 0 asks no limit of the other, but Coq must still have a sign.
        pairs = (first, second), (second, first)
        signs = (f"(Rtotal_order 0 {b.text})" for a, b in pairs if a.range.low >= a.range.high)
        return f"by_product {together(*proofs, *signs)}"

    return operation(f"({first.text} * {second.text})", Range.times, tactic, first, second)


def power_of(base: ProvableRange, count: int) -> ProvableRange:
    if count == 1:
        return base
    if count % 2:
        return product_of(base, power_of(base, count - 1))
    half = power_of(base, count // 2)

    def tactic(_limit: Limit, _ends: Sequence[Limit], proofs: list[str]) -> str:
        return f"by_square {half.text} {together(*proofs)}"

    return operation(f"({half.text} ^ 2)", lambda reach: reach.power(2), tactic, half)


def inverse_of(base: ProvableRange, nonzero: Later) -> ProvableRange:
    def image(reach: Range) -> Range:
        return reach.power(-1) if reach.sign() and reach != point(0) else REALS

    def tactic(_limit: Limit, _ends: Sequence[Limit], proofs: list[str]) -> str:
        return f"by_product {together(f'(inverse_signs {nonzero()})', *proofs)}"

    return operation(f"(/ {base.text})", image, tactic, base)


def root_range(reach: Range, order: int) -> Range:
    """The prover's range of a root, but with exact ends where they are rational."""
    found = reach.power(mpq(1, order))
    for end in ends(reach):
        parts = [gmpy2.iroot(abs(n), order) for n in (end.value.numerator, end.value.denominator)]
        if end.value >= 0 and all(is_exact for _, is_exact in parts):
            found = found.meet(end._replace(value=mpq(parts[0][0], parts[1][0])).range)
    return found
