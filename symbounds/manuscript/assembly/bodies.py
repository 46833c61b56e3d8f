"""Take what is constant out of a sum, a mean, a supremum, a product or a norm."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce

import sympy
from sympy import Add, Expr, Mul

from symbounds.catalog.steps.links import linearity, norm_lemmas, sum_lemmas, supremum_lemmas
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder
from symbounds.manuscript.assembly.context import ProofContext, found, function_of
from symbounds.manuscript.assembly.equations import (
    Conversion,
    by,
    chained,
    in_place,
    onwards,
    right,
    same,
)
from symbounds.manuscript.assembly.operand_layout import OperandLayout
from symbounds.manuscript.assembly.translation import ZERO
from symbounds.manuscript.elaboration.step_atoms import factors
from symbounds.manuscript.justification.spreading import (
    common_factor,
    constant_terms,
    split,
    spread,
)
from symbounds.terms.real_functions import ABS, EXP
from symbounds.terms.tree import ADD, MULTIPLY, Term


@dataclass
class Body:
    """`tidy` equates a binder's body with its normal form, in the context `inside` the binder.

    Each method gives an equation with the whole binder on its left.
    """

    binder: Binder
    inside: ProofContext
    tidy: Theorem
    layout: OperandLayout
    positive: Callable[[Term], Theorem | None]
    _signs: list[Theorem] = field(default_factory=list)

    @property
    def _expression(self) -> Expr:
        return self.layout.expression(right(self.tidy))

    def _function(self, body: Term) -> Term:
        return function_of(self.inside.ranges[-1][0], body)

    def _is_constant(self, expr: Expr) -> bool:
        return not self.layout.mentions(expr, self.inside.ranges[-1][0])

    def _is_positive(self, expr: Expr) -> bool:
        if expr.is_number:
            return bool(expr.is_positive)
        sign = self.positive(self.layout.term(expr)) if self._is_constant(expr) else None
        self._signs += [sign] if sign else []
        return sign is not None

    def _as(self, body: Term) -> Theorem:
        """The binder with another body that arithmetic shows to be equal."""
        rewritten = chained(self.tidy, self.inside.equal(right(self.tidy), body, self._signs))
        return self.binder.congruent(self.inside, rewritten)

    def linear(self, of_core: Conversion) -> Theorem:
        """`of_core` gives the value at a function that has no constant factor."""
        binder, term = self.binder, self.layout.term
        pairs = [
            (term(s), term(c))
            for s, c in split(self._expression, self._is_constant, self._is_positive)
        ]
        if not pairs:
            return chained(self._as(ZERO), conjuncts(by(linearity.ZERO, binder.linear))[1])
        if not binder.has_mass and any(core == ONE for _, core in pairs):
            return self._as(right(self.tidy))
        if len(pairs) == 1 and pairs[0][0] == ONE:
            return chained(self._as(pairs[0][1]), of_core(self._function(pairs[0][1])))
        equation = self._as(reduce(ADD, (scale * core for scale, core in pairs)))
        multiples = (self._multiple(scale, self._function(core), of_core) for scale, core in pairs)
        return chained(equation, reduce(self._sum, multiples)[1])

    def _multiple(self, scale: Term, core: Term, of_core: Conversion) -> tuple[Theorem, Theorem]:
        premises = self.binder.linear, self.binder.admitted(core)
        admitted, value = conjuncts(by(linearity.MULTIPLE, *premises, c=scale, f=core))
        return admitted, chained(value, in_place(right(value), 1, of_core(core)))

    def _sum(
        self, one: tuple[Theorem, Theorem], other: tuple[Theorem, Theorem]
    ) -> tuple[Theorem, Theorem]:
        admitted, value = conjuncts(by(linearity.SUM, self.binder.linear, one[0], other[0]))
        value = chained(value, in_place(right(value), 0, one[1]))
        return admitted, chained(value, in_place(right(value), 1, other[1]))

    def supremum(self) -> Theorem:
        binder, term = self.binder, self.layout.term
        fixed, rest = constant_terms(self._expression, self._is_constant)
        pairs = split(rest, self._is_constant, self._is_positive)
        rest = spread(Add(*(scale * core for scale, core in pairs)))
        scale, rest = common_factor(rest, self._is_positive)
        if fixed == 0 and scale == 1 and rest != 0:
            return self._as(term(rest))
        f = self._function(term(rest))
        if rest == 0:
            at_most = found(self.inside.shown(ZERO <= ZERO), "a comparison")
            scale = sympy.S.Zero
            bounded = by(
                supremum_lemmas.BOUNDED, self.inside.leaving(at_most), A=binder.members, f=f, c=0
            )
        else:
            bounded = binder.bounded(f)
        needed, context = term(scale) >= 0, binder.context
        sign = found(context.shown(needed) or context.follows(needed, self._signs), "a sign")
        pulled = by(supremum_lemmas.AFFINE, binder.occupied, bounded, sign, c=term(fixed))
        return chained(self._as(term(fixed) + term(scale) * term(rest)), pulled)

    def norm(self) -> Theorem:
        context, term = self.binder.context, self.layout.term
        scale, rest = common_factor(self._expression, self._is_constant)
        if rest == 0:
            scale, rest = rest, scale
        if rest.could_extract_minus_sign():
            scale, rest = -scale, -rest
        if scale == 1:
            return self._as(term(rest))
        f = self._function(term(rest))
        pulled = by(norm_lemmas.HOMOGENEOUS, self.binder.seminorm, c=term(scale), f=f)
        size = Mul(*(p if self._is_positive(p) else sympy.Abs(p) for p in factors(scale)))
        modulus = context.equal(ABS(term(scale)), term(size), self._signs)
        return chained(
            self._as(term(scale) * term(rest)), pulled, in_place(right(pulled), 0, modulus)
        )

    def product(self, normal: Conversion) -> Theorem:
        body = self._expression
        scale, rest = common_factor(body, lambda _: True) if body.is_Add else (body, sympy.S.One)
        parts = []
        for part in (*factors(scale), *factors(rest)):
            base, exponent = part.as_base_exp()
            is_repeated = exponent in (2, 3, 4) and not isinstance(part, sympy.exp)
            parts += (
                [base] * int(exponent) if is_repeated and not self._is_constant(part) else [part]
            )
        terms = [self.layout.term(part) for part in parts] or [ONE]
        return chained(self._as(reduce(MULTIPLY, terms)), self._factorwise(terms, normal))

    def _factorwise(self, parts: list[Term], normal: Conversion) -> Theorem:
        binder, (*others, last) = self.binder, parts
        if others:
            f, g = self._function(reduce(MULTIPLY, others)), self._function(last)
            value = by(sum_lemmas.PRODUCT_OF_PRODUCTS, binder.finite, f=f, g=g)
            for place, own in enumerate((others, [last])):
                value = chained(value, in_place(right(value), place, self._factorwise(own, normal)))
            return value
        if last.is_a(EXP):
            f = self._function(last.parts[0])
            return onwards(by(sum_lemmas.PRODUCT_OF_EXPONENTIALS, binder.finite, f=f), normal)
        if self.inside.ranges[-1][0] in last.variables:
            return same(binder.head(self._function(last)))
        positive = binder.context.base(last)
        return onwards(by(sum_lemmas.PRODUCT_OF_CONSTANT, binder.finite, positive), normal)
