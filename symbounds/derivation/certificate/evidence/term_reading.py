"""A term brought to the prover's normal form, with a proof that this changes nothing.

The prover says what each root, logarithm and quotient becomes, and Coq checks it by going back:
it squares the root, exponentiates the logarithm and multiplies the quotient out.
"""

import operator
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.polynomial import (
    Monomial,
    Poly,
    Rational,
    Unknown,
    UnknownKind,
    collect,
    number,
)
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence.coq_polynomials import (
    CoqValue,
    bare,
    constant,
    function_name,
    unary,
)
from symbounds.derivation.certificate.evidence.identities import UnequalError, equal
from symbounds.derivation.certificate.evidence.range_proofs import CASES
from symbounds.derivation.certificate.evidence.scope import ProofScope
from symbounds.derivation.certificate.evidence.writer_context import Later
from symbounds.terms import real_functions as fn
from symbounds.terms import tree
from symbounds.terms.from_sympy import as_real
from symbounds.terms.logic import EQUAL
from symbounds.terms.sympy_view import View
from symbounds.terms.tree import Application, Number, Term

_RING = {
    tree.ADD: ("Rplus", operator.add),
    tree.SUBTRACT: ("Rminus", operator.sub),
    tree.MULTIPLY: ("Rmult", operator.mul),
}
_GAPS = {
    **dict.fromkeys((tree.AT_MOST, tree.AT_LEAST), "gap_le"),
    **dict.fromkeys((tree.BELOW, tree.ABOVE), "gap_lt"),
    EQUAL: "gap_eq",
    tree.DIFFERENT: "gap_ne",
}


class Read(NamedTuple):
    """A value, and a proof that what was read equals it."""

    value: CoqValue
    proof: str


@dataclass
class TermReader:
    """`leaves` says what each variable stands for, and `reasons` why, where that takes a proof.

    `kept` are calls that the prover left whole, though more may be known here than it knew.
    """

    scope: ProofScope
    leaves: Mapping[Term, Poly]
    reasons: Mapping[Term, Later] = field(default_factory=dict)
    kept: Collection[Unknown] = ()
    _read: dict[Term, Read] = field(default_factory=dict)

    def form(self, term: Term) -> Poly:
        """The prover's normal form."""
        view, normaliser = View(), self.scope.normaliser()
        expression = view.expression(term)
        poly = normaliser.read(expression, {s: self.leaves[a] for a, s in view.symbols.items()})
        self.scope.offer(normaliser.used)
        return poly

    def normal(self, term: Term) -> Read:
        value = self.read(term).value
        try:
            return self.read_as(term, self.form(term))
        except UnequalError:
            # SymPy rewrote the term in a way that the prover does not know of.
            return self.read_as(term, collect(value.poly))

    def read_as(self, term: Term, poly: Poly) -> Read:
        (value, proof), target = self.read(term), self.scope.spell(poly)
        if value.text == target.text:
            return Read(target, proof)
        return Read(target, f"(eq_trans {proof} {equal(self.scope, value, target)})")

    def show(self, relation: Term) -> str:
        """A proof of a comparison."""
        assert isinstance(relation, Application)
        scope, (value, same) = self.scope, self.normal(gap_of(relation))
        if relation.is_a(tree.DIFFERENT):
            proof = scope.script.linear(f"{value.text} <> 0", scope.apart(value.poly))
        elif relation.is_a(EQUAL):
            proof = self._vanishing(value)
        else:
            proof = scope.show(SignClaim(value.poly, is_strict(relation)))
        return f"(proj2 ({_GAPS[relation.operator]} {same}) {proof})"

    def use(self, relation: Term, proof: str, gap: Poly) -> str:
        """From a proof of a comparison, the same comparison of its gap with 0."""
        assert isinstance(relation, Application)
        value, same = self.read_as(gap_of(relation), gap)
        lemma = _GAPS[relation.operator]
        statements = {"gap_le": "0 <= {}", "gap_lt": "0 < {}", "gap_eq": "{} = 0"}
        statement = statements.get(lemma, "{} <> 0").format(value.text)
        return self.scope.script.exact(statement, f"(proj1 ({lemma} {same}) {proof})")

    def _vanishing(self, value: CoqValue) -> str:
        try:
            return equal(self.scope, value, constant(0))
        except UnequalError:
            signs = (self.scope.show(SignClaim(side)) for side in (value.poly, -value.poly))
            return self.scope.script.linear(f"{value.text} = 0", *signs)

    def read(self, term: Term) -> Read:
        if term not in self._read:
            self._read[term] = self._new(term)
        return self._read[term]

    def _new(self, term: Term) -> Read:
        leaf = term.parts[0] if term.is_a(tree.AS_REAL) else term
        if leaf in self.reasons:
            return Read(self.scope.spell(self.leaves[leaf]), self.reasons[leaf]())
        if leaf in self.leaves or term.is_a(fn.PI):
            return _itself(self.scope.spell(self.leaves[leaf])) if term.variables else self._pi()
        if isinstance(term, Number):
            return _itself(constant(term.value))
        assert isinstance(term, Application)
        if term.is_a(*_RING):
            return _joined(term.operator, *map(self.read, term.parts))
        if term.is_a(tree.DIVIDE):
            return _joined(tree.MULTIPLY, self.read(term.parts[0]), self._inverse(term.parts[1]))
        if term.is_a(tree.NEGATE):
            value, proof = self.read(term.parts[0])
            return Read(-value, f"(f_equal Ropp {proof})")
        if term.is_a(tree.POWER) and isinstance(count := term.parts[1], Number):
            value, proof = self.read(term.parts[0])
            return Read(value**count.value, f"(read_power {count.value} {proof})")
        value, proof = self._function(term)
        return Read(value, self.scope.script.posed(proof))

    def _pi(self) -> Read:
        poly = self.form(fn.PI())
        return Read(self.scope.spell(poly), f"(eq_sym {self.scope.spell.definition(*poly.atoms)})")

    def _inverse(self, divisor: Term) -> Read:
        if isinstance(divisor, Number) and divisor.value:
            return _itself(CoqValue(f"(/ {self.read(divisor).value.text})", self.form(1 / divisor)))
        (value, proof), inverse = self.read(divisor), self.scope.spell(self.form(1 / divisor))
        product = equal(self.scope, value * inverse, constant(1))
        return Read(inverse, self.scope.script.posed(f"(read_inverse {proof} {product})"))

    def _function(self, term: Application) -> Read:
        scope, first = self.scope, term.parts[0]
        if term.is_a(fn.REAL_POWER):
            return self.read(fn.EXP(term.parts[1] * fn.LOG(first)))
        if term.is_a(tree.POWER):
            base, proof = self.normal(first)
            value, power = self.read(fn.EXP(as_real(term.parts[1]) * fn.LOG(first)))
            positive = scope.show(SignClaim(base.poly, True))
            return Read(value, f"(read_any_power {proof} {positive} {power})")
        if term.is_a(tree.AS_REAL):
            value, proof = self.normal(first.parts[0])
            facts = f"{scope.whole(value.poly)} {scope.show(SignClaim(value.poly))}"
            return Read(value, f"(read_whole {proof} {facts})")
        if term.is_a(fn.EXP):
            exponent, proof = self.normal(first)
            value, power = exponential(scope, exponent.poly)
            return Read(value, f"(read_exp {proof} {power})")
        value = scope.spell(self._kept(term) or self.form(term))
        if not term.is_a(fn.LOG, fn.SQRT, fn.ABS):
            return Read(value, self._call(term, value))
        argument, proof = self.read(first)
        if term.is_a(fn.LOG):
            back, power = exponential(scope, value.poly)
            return Read(value, f"(read_log {proof} {power} {equal(scope, argument, back)})")
        square = argument if term.is_a(fn.SQRT) else argument * argument
        facts = f"{scope.show(SignClaim(value.poly))} {equal(scope, value * value, square)}"
        return Read(value, f"(read_{term.operator.name} {proof} {facts})")

    def _kept(self, term: Application) -> Poly | None:
        if calls := [atom for atom in self.kept if atom.calls(term.operator.sympy)]:
            arguments = tuple(self.normal(as_real(part)).value.poly for part in term.parts)
            return next((bare(atom) for atom in calls if atom.args == arguments), None)
        return None

    def _call(self, term: Application, value: CoqValue) -> str:
        spell, head = self.scope.spell, term.operator.sympy
        arguments = [self.normal(as_real(part)) for part in term.parts]
        polys = tuple(each.value.poly for each in arguments)
        if term.is_a(fn.FLOOR, fn.CEILING):
            return self._rounding(term, arguments[0], value)
        if term.is_a(fn.BINOMIAL_SUM) and not any(a.calls(head) for a in value.poly.atoms):
            (size, sized), (count, counted) = arguments
            written = f"sum_below (S {count.text}) (choose {size.text}) = {value.text}"
            proof = self.scope.script.fact(written, "by_short_sum")
            return f"(read_short_sum {count.text} {sized} {counted} {proof})"
        proofs = (
            f"(read_natural {proof})" if parameter.sort == tree.NATURAL else proof
            for parameter, (_, proof) in zip(term.operator.parameters, arguments, strict=True)
        )
        congruence = f"f_equal{len(polys) if len(polys) > 1 else ''} {function_name(head)}"
        if head in CASES:
            last = self._extreme(term, polys, value)
        elif value.poly == bare(atom := Unknown(UnknownKind.CALL, head, polys)):
            last = f"(eq_sym {spell.definition(atom)})"
        else:
            raise NotWrittenError(f"Coq is not shown how {term.operator.name} simplifies")
        return f"(eq_trans ({congruence} {' '.join(proofs)}) {last})"

    def _extreme(self, term: Application, polys: tuple[Poly, ...], value: CoqValue) -> str:
        scope, head = self.scope, term.operator.sympy
        arguments = " ".join(scope.spell(poly).text for poly in polys)
        facts = [f"({CASES[head]} {arguments})"]
        if value.poly in polys:
            direction = 1 if term.is_a(fn.MAX) else -1
            facts += (scope.show(SignClaim((value.poly - p).scaled(direction))) for p in polys)
        else:
            facts += extreme_cases(scope, value.poly.atoms[0])
        return scope.script.linear(f"{function_name(head)} {arguments} = {value.text}", *facts)

    def _rounding(self, term: Application, argument: Read, value: CoqValue) -> str:
        """The normal form takes a whole part out, and may know the value of the rest."""
        scope, poly = self.scope, argument.value.poly
        whole = Poly({m: c for m, c in poly if scope.region.is_whole(Poly({m: c}))})
        rest = Unknown(UnknownKind.CALL, term.operator.sympy, (poly - whole,))
        split = equal(scope, argument.value, scope.spell(poly - whole) + scope.spell(whole))
        facts = [scope.spell.definition(rest)]
        if (left := value.poly - whole - bare(rest)) != number(0):
            facts += (scope.limits.show(SignClaim(side)) for side in (left, -left))
        rounded = f"{term.operator.name} {scope.spell(poly - whole).text}"
        last = scope.script.linear(f"{rounded} + {scope.spell(whole).text} = {value.text}", *facts)
        both = f"(read_rounded {argument.proof} {split} {scope.whole(whole)})"
        return f"(eq_trans (proj{1 if term.is_a(fn.FLOOR) else 2} {both}) {last})"


def gap_of(relation: Term) -> Term:
    """The side that is said to be larger, less the other."""
    small, large = relation.parts[:: -1 if relation.is_a(tree.AT_LEAST, tree.ABOVE) else 1]
    return large - small


def is_strict(relation: Term) -> bool:
    return relation.is_a(tree.BELOW, tree.ABOVE)


def extreme_cases(scope: ProofScope, atom: Unknown) -> list[str]:
    """All that there is to know of a minimum or a maximum."""
    arguments = " ".join(scope.spell(arg).text for arg in atom.args)
    return [scope.spell.definition(atom), f"({CASES[atom.head]} {arguments})"]


def exponential(scope: ProofScope, exponent: Poly) -> Read:
    """The exponential of a polynomial, as the product of those of its terms."""
    found = Read(constant(1), "exp_0")
    for index, item in enumerate(sorted(exponent)):
        value, proof = _exponential_of_term(scope, *item)
        joined = Read(found.value * value, f"(exp_of_sum {found.proof} {proof})")
        found = joined if index else Read(value, proof)
    return found


def _exponential_of_term(scope: ProofScope, monomial: Monomial, coefficient: Rational) -> Read:
    spell, normaliser = scope.spell, scope.normaliser()
    poly = normaliser.exp(Poly({monomial: coefficient}))
    scope.offer(normaliser.used)
    value = spell(poly)
    statement = f"exp {spell.term(monomial, coefficient).text} = {value.text}"
    if len(monomial) != 1 or monomial[0][1] != 1 or monomial[0][0].kind is not UnknownKind.LOG:
        known = spell.definition(poly.atoms[0], abs(coefficient))
        if coefficient > 0:
            return Read(value, f"(eq_sym {known})")
        tactic = f"apply (exp_of_opposite {known}); by_exponents"
        return Read(value, scope.script.fact(statement, tactic))
    log, order = monomial[0][0], unary(coefficient.denominator)
    above, below = (unary(max(0, sign * coefficient.numerator)) for sign in (1, -1))
    base = spell(log.args[0])
    signs = f"{scope.show(SignClaim(base.poly, True))} {scope.show(SignClaim(poly))}"
    powers = equal(scope, value**order * base**below, base**above)
    lemma = f"exp_of_log {above} {below} {order - 1} {spell.definition(log)} {signs} {powers}"
    return Read(value, scope.script.fact(statement, f"apply ({lemma}); by_exponents"))


def _itself(value: CoqValue) -> Read:
    return Read(value, f"(@eq_refl R {value.text})")


def _joined(ring: tree.Operator, first: Read, second: Read) -> Read:
    name, join = _RING[ring]
    return Read(join(first.value, second.value), f"(f_equal2 {name} {first.proof} {second.proof})")
