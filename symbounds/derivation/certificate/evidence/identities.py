"""Two spellings of one number, proved equal by `field`.

`field` knows nothing of what an atom stands for. So we find the multiples of the atoms'
definitions by which the two sides differ, and write all the roots of an atom as powers of one.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import gcd, lcm

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.polynomial import ONE, ZERO, Poly, Rational, Unknown, UnknownKind
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence.coq_polynomials import (
    WRAPPERS,
    CoqValue,
    bare,
    inside,
    step_of,
    times,
    unary,
)
from symbounds.derivation.certificate.evidence.script import together
from symbounds.derivation.certificate.evidence.writer_context import Facts


class UnequalError(NotWrittenError):
    """The definitions of the atoms do not make the two sides equal."""


def equal(facts: Facts, left: CoqValue, right: CoqValue) -> str:
    """A proof of `left = right`."""
    if left.text == right.text:
        return f"(@eq_refl R {left.text})"
    spell, powers, tactics = facts.spell, left.powers | right.powers, []
    for atom, multiple in list(_multiples(left.poly - right.poly)):
        factor, known = spell(multiple), spell.definition(atom)
        known = known if atom.kind in WRAPPERS else f"(abs_squared {known})"
        tactics.append(f"apply (add_multiple {factor.text} {known})")
        powers |= factor.powers | spell(_relation(atom)[1]).powers | {(atom, 1)}
    exponents = defaultdict(list)
    for atom, exponent in sorted(powers):
        exponents[atom].append(mpq(exponent))
    divisors = []
    for atom, found in exponents.items():
        steps = sorted({step_of(atom, exponent) for exponent in found})
        unit = mpq(gcd(*(s.numerator for s in steps)), lcm(*(s.denominator for s in steps)))
        tactics += (f"rewrite ?{_finer(facts, atom, s, unit)}" for s in steps if s != unit)
        divisors += [nonzero_root(facts, atom, unit)] if min(found) < 0 else []
    tactics.append(f"by_identity {together(*divisors)}")
    return facts.script.fact(f"{left.text} = {right.text}", "; ".join(tactics))


def vanishes(poly: Poly) -> bool:
    """Whether the definitions of the atoms make this 0."""
    try:
        list(_multiples(poly))
    except UnequalError:
        return False
    return True


def nonzero_root(facts: Facts, atom: Unknown, step: Rational) -> str:
    """A proof that the variable for this power of the atom is not 0."""
    if atom.kind is not UnknownKind.EXP and step == 1:
        return facts.nonzero(atom)
    known = facts.spell.definition(atom, step)
    if atom.kind is UnknownKind.EXP:
        return f"(Rgt_not_eq _ _ (exp_sign {known}))"
    return f"(Rgt_not_eq _ _ (proj2 (nth_root_sign {known}) {facts.atom_sign(atom, True)}))"


def _finer(facts: Facts, atom: Unknown, step: Rational, unit: Rational) -> str:
    spell, count = facts.spell, unary(step / unit)
    statement = f"{spell.variable(atom, step)} = {spell.variable(atom, unit)} ^ {count}"
    fine = spell.definition(atom, unit)
    if atom.kind is UnknownKind.EXP:
        lemma = f"finer_exp {count} {spell.definition(atom, step)} {fine}"
        return facts.script.fact(statement, f"apply ({lemma}); by_exponents")
    lemma = (
        "nth_root_power" if step == 1 else f"finer_root {count - 1} {spell.definition(atom, step)}"
    )
    return facts.script.exact(statement, f"({lemma} {fine} {facts.atom_sign(atom, False)})")


def _relation(atom: Unknown) -> tuple[int, Poly]:
    """A power of the atom, and what it equals."""
    return (1, inside(atom)) if atom.kind in WRAPPERS else (2, times(*atom.args * 2))


def _multiples(gap: Poly) -> Iterator[tuple[Unknown, Poly]]:
    """Divides by each definition in turn, from the outside in, until nothing is left."""
    scale, done = ONE, set[Unknown]()
    while gap:
        defined = (a for a in gap.atoms if a.kind in WRAPPERS or a.calls(sympy.Abs))
        if not (atom := max((a for a in defined if a not in done), key=len, default=None)):
            raise UnequalError("Coq is not shown that two forms of a term are equal")
        done.add(atom)
        degree, value = _relation(atom)
        shift = unary(-min(0, *(dict(monomial).get(atom, 0) // 1 for monomial in gap.terms)))
        gap, scale = times(gap, bare(atom, shift)), times(scale, bare(atom, -shift))
        quotient = ZERO
        while high := Poly({m: c for m, c in gap if unary(dict(m).get(atom, 0)) >= degree}):
            part = times(high, bare(atom, -degree))
            gap, quotient = gap - high + times(part, value), quotient + part
        if quotient:
            yield atom, times(quotient, scale)
