"""The hypotheses of a step, read one by one into the region on which the prover works."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, reduce
from operator import mul

from gmpy2 import mpq

from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.factoring import factors
from symbounds.algebra.forms.polynomial import GaveUp, Poly, Unknown, UnknownKind, single
from symbounds.algebra.forms.region import Region
from symbounds.algebra.search import OutOfBudget
from symbounds.coq.coq_text import CoqPrinter
from symbounds.derivation.certificate.evidence.coq_polynomials import (
    CoqSpelling,
    bare,
    constant,
    times,
)
from symbounds.derivation.certificate.evidence.identities import equal
from symbounds.derivation.certificate.evidence.scope import ProofScope
from symbounds.derivation.certificate.evidence.script import Script, together
from symbounds.derivation.certificate.evidence.step_writers import follow
from symbounds.derivation.certificate.evidence.term_reading import TermReader, gap_of, is_strict
from symbounds.derivation.certificate.evidence.writer_context import Later
from symbounds.terms.from_sympy import as_real
from symbounds.terms.logic import EQUAL
from symbounds.terms.sympy_view import View, is_comparison
from symbounds.terms.tree import DIFFERENT, IS_INTEGER, NATURAL, Term, Variable


def reader_under(
    variables: Sequence[Variable], facts: Sequence[Term], printer: CoqPrinter
) -> TermReader:
    """A fact may be defined only by a later one. One that never is stays out."""
    reader = _without_facts(variables, facts, printer)
    waiting = sorted(filter(is_comparison, facts), key=_plainness)
    while waiting:
        unread = []
        for fact in waiting:
            try:
                reader = _with_fact(reader, fact, printer)
            except GaveUp:
                unread.append(fact)
        waiting = unread if unread != waiting else []
    return reader


def _plainness(fact: Term) -> tuple[bool, int]:
    return not fact.is_a(EQUAL), fact.size + len(fact.variables) + 2 * fact.is_a(DIFFERENT)


def _without_facts(
    variables: Sequence[Variable], facts: Sequence[Term], printer: CoqPrinter
) -> TermReader:
    script, view = Script(), View()
    atoms = {variable: Unknown(UnknownKind.SYMBOL, view.symbol(variable)) for variable in variables}
    texts = {atom.head: printer.argument(as_real(variable)) for variable, atom in atoms.items()}
    naturals = [variable for variable in variables if variable.sort == NATURAL]
    whole = [v for v in variables if v in naturals or IS_INTEGER(as_real(v)) in facts]
    region = Region(integers=frozenset(atoms[variable].head for variable in whole))
    scope = ProofScope(script, CoqSpelling(script, texts), follow, region)
    for variable in naturals:
        proof = f"(pos_INR {printer.argument(variable)})"
        scope = scope.given(SignClaim(single(atoms[variable])), partial(str, proof))
    return TermReader(scope, {variable: single(atom) for variable, atom in atoms.items()})


def _with_fact(reader: TermReader, fact: Term, printer: CoqPrinter) -> TermReader:
    scope, gap = reader.scope, reader.form(gap_of(fact))

    @cache
    def why() -> str:
        return reader.use(fact, scope.script.fact(printer.write(fact), "assumption"), gap)

    if fact.is_a(DIFFERENT):
        for part, proof in _nonzero_factors(scope, gap, why):
            scope = _with_nonzero(scope, part, proof)
        return TermReader(scope, reader.leaves, reader.reasons)
    if not fact.is_a(EQUAL):
        claim = SignClaim(gap, is_strict(fact))
        return TermReader(
            _with_divisor(scope.given(claim, why), claim), reader.leaves, reader.reasons
        )
    for claim in (SignClaim(gap), SignClaim(-gap)):
        scope = scope.given(claim, partial(_linear, scope, claim, why))
    return _with_definition(TermReader(scope, reader.leaves, reader.reasons), gap, why)


def _linear(scope: ProofScope, claim: SignClaim, *reasons: Later) -> str:
    return scope.script.linear(scope.spell.claim(claim), *(why() for why in reasons))


def _with_divisor(scope: ProofScope, claim: SignClaim) -> ProofScope:
    """A positive quotient gives its divisor a sign. SymPy may have cancelled its way past this."""
    for atom in claim.poly.atoms if claim.strict and len(claim.poly) == 1 else ():
        if atom.kind is UnknownKind.SUM and (atom, -1) in next(iter(claim.poly.terms)):
            dividend = times(claim.poly, bare(atom))
            if way := scope.region.ranges.of(dividend).sign(strict=True):
                divisor, signed = atom.args[0].scaled(way), dividend.scaled(way)
                return scope.given(
                    SignClaim(divisor, True), partial(_divisor, scope, claim, divisor, signed)
                )
    return scope


def _divisor(scope: ProofScope, quotient: SignClaim, divisor: Poly, dividend: Poly) -> str:
    spell = scope.spell
    same = equal(scope, spell(quotient.poly) * spell(divisor), spell(dividend))
    facts = together(same, scope.show(quotient), scope.show(SignClaim(dividend, True)))
    return scope.script.fact(spell.claim(SignClaim(divisor, True)), f"by_product {facts}")


def _nonzero_factors(scope: ProofScope, poly: Poly, why: Later) -> Iterator[tuple[Poly, Later]]:
    """The normal form divides by each factor on its own."""
    yield poly, why
    scale, monomial, sums = factors(poly) if poly else (0, (), ())
    parts = [part for part, count in sums for _ in range(count)]

    def proof(part: Poly, others: Sequence[Poly]) -> str:
        rest = reduce(mul, map(scope.spell, others), constant(scale))
        same = equal(scope, scope.spell(poly), scope.spell(part) * rest)
        return f"(nonzero_factor {why()} {same})"

    whole = Poly({monomial: mpq(1)})
    for index, part in enumerate(parts):
        if part not in (poly, -poly):
            yield part, partial(proof, part, [whole, *parts[:index], *parts[index + 1 :]])
    for atom, exponent in monomial:
        if exponent >= 1 and atom.symbols and bare(atom) not in (poly, -poly):
            yield bare(atom), partial(proof, bare(atom), [times(whole, bare(atom, -1)), *parts])


def _with_nonzero(scope: ProofScope, poly: Poly, why: Later) -> ProofScope:
    with suppress(OutOfBudget):
        if sign := scope.search.sign(poly):
            claim, weak = SignClaim(sign.proof.claim.poly, True), partial(follow, scope, sign.proof)
            return scope.given(claim, partial(_linear, scope, claim, why, weak))
    value, square = scope.spell(poly), SignClaim(poly * poly, True)
    wider = scope.given(
        square,
        lambda: scope.conclude(square, value * value, f"(Rsqr_pos_lt _ {why()} : 0 < _ * _)"),
    )
    region = replace(wider.region, nonzero=wider.region.nonzero | {poly})
    return replace(wider, region=region, nonzeros={**scope.nonzeros, poly: why})


def _with_definition(reader: TermReader, zero: Poly, why: Later) -> TermReader:
    """As in the prover, an equation that gives a symbol in terms of others does away with it."""
    scope = reader.scope
    taken = {symbol for leaf in reader.reasons for symbol in reader.leaves[leaf].symbols}
    free = {poly: leaf for leaf, poly in reader.leaves.items() if leaf not in reader.reasons}
    for symbol in (atom for atom in zero.atoms if single(atom) in free and atom not in taken):
        if (line := zero.linear_in(symbol)) and line[0].rational:
            leaf, value = free[single(symbol)], line[1].scaled(-1 / line[0].rational)
            if scope.region.is_whole(value) or not scope.region.is_whole_atom(symbol):
                statement = f"{scope.spell.variable(symbol)} = {scope.spell(value).text}"
                reason = partial(_equation, scope, statement, why)
                return TermReader(
                    scope, {**reader.leaves, leaf: value}, {**reader.reasons, leaf: reason}
                )
    return reader


def _equation(scope: ProofScope, statement: str, why: Later) -> str:
    return scope.script.linear(statement, why())
