"""The search's normal form again, with the kernel's proof that it keeps the value."""

from functools import partial

from sympy import Expr

from symbounds.catalog.steps.links import means, norm_lemmas, sum_lemmas, supremum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly import binder_theorems, nesting
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder, is_binder
from symbounds.manuscript.assembly.bodies import Body
from symbounds.manuscript.assembly.context import DEFINED, STATED, ProofContext, found
from symbounds.manuscript.assembly.equations import (
    Exchange,
    by,
    chained,
    is_atom,
    left,
    onwards,
    right,
    same,
)
from symbounds.manuscript.assembly.operand_layout import OperandLayout, spelling
from symbounds.manuscript.assembly.translation import ZERO, Translation
from symbounds.manuscript.elaboration.step_atoms import atoms_in
from symbounds.manuscript.justification.spreading import common_factor, spread
from symbounds.terms.logic import EQUAL, NOT
from symbounds.terms.real_functions import ABS, LOG
from symbounds.terms.substitution import apply
from symbounds.terms.sympy_view import is_comparison
from symbounds.terms.tree import BELOW, POWER, Application, Number, Term, Variable

_TWO = Number(2, is_exponent=True)


class NormalTheorem:
    """With `expands`, squares are multiplied out, and nested sums and means are put in order."""

    def __init__(self, translation: Translation, layout: OperandLayout, *, expands: bool) -> None:
        self.translation, self.layout, self.expands = translation, layout, expands
        self._known: dict[tuple[Term, bool], tuple[Theorem, list[tuple[Term, bool]]]] = {}
        self._asked: list[tuple[Term, bool]] = []
        self._is_ordering = expands

    def of_atoms(self, term: Term, context: ProofContext) -> Exchange:
        """Arithmetic or a comparison, with each of its atoms in normal form."""
        return Exchange(term, partial(self._atom, context=context), self._is_rewritten)

    def of(self, term: Term, context: ProofContext) -> Theorem:
        """That a number equals its normal form."""
        equation = self.of_atoms(term, context).equation
        if is_atom(right(equation)):
            return equation
        tidy = self.layout.term(spread(self.layout.expression(right(equation)), self.expands))
        equation = chained(equation, context.equal(right(equation), tidy))
        again = Exchange(tidy, partial(self._atom, context=context), self._is_reducible)
        return (
            equation
            if again.after == tidy
            else onwards(equation, partial(self.of, context=context))
        )

    def _is_rewritten(self, term: Term) -> bool:
        return is_atom(term) or self._is_reducible(term)

    def _is_reducible(self, term: Term) -> bool:
        """Whether it is arithmetic that has a rule of its own, such as the square of a sign."""
        if not term.is_a(POWER, ABS, LOG):
            return False
        base = term.parts[0]
        if term.is_a(LOG):
            return self.expands and is_binder(base, w.PRODUCT_OVER)
        if term.is_a(POWER) and term.parts[1] != _TWO:
            return False
        if term.is_a(POWER) and self.expands and is_binder(base, w.LENGTH_OVER):
            body = base.parts[1].parts[1]
            return not is_atom(body) or is_binder(body)
        return self.translation.is_unit(base) or (term.is_a(POWER) and base.is_a(w.INDICATOR))

    def _reduced(self, term: Term, context: ProofContext) -> Theorem:
        base = term.parts[0]
        if term.is_a(LOG):
            whole, f = Binder(base.parts[0], context, self.translation), base.parts[1]
            inside, x = whole.entering(f)
            positive = inside.leaving(inside.granted(apply(f, x) > 0, DEFINED))
            return conjuncts(by(sum_lemmas.LOG_OF_PRODUCT, whole.finite, positive, f=f))[1]
        if is_binder(base, w.LENGTH_OVER):
            return by(norm_lemmas.SQUARED, binder_theorems.dimension(context), f=base.parts[1])
        if base.is_a(w.INDICATOR):
            return conjuncts(by(supremum_lemmas.RANGE, by(supremum_lemmas.EVENT, P=base.parts[0])))[
                2
            ]
        square = context.taken(EQUAL(base**2, ONE), STATED)
        return conjuncts(by(means.UNIT, square))[0] if term.is_a(ABS) else square

    def _atom(self, atom: Term, context: ProofContext) -> Theorem:
        if isinstance(atom, Variable):
            return same(atom)
        key = atom, self._is_ordering
        if key in self._known and _is_valid(*self._known[key], context):
            self._asked += self._known[key][1]
        else:
            start = len(self._asked)
            self._known[key] = self._new_atom(atom, context), self._asked[start:]
        return self._known[key][0]

    def _positive(self, term: Term, context: ProofContext) -> Theorem | None:
        shown = context.shown(term > 0)
        self._asked.append((term, shown is not None))
        return shown

    def _new_atom(self, atom: Term, context: ProofContext) -> Theorem:
        normal = partial(self.of, context=context)
        if not is_atom(atom):
            return onwards(self._reduced(atom, context), normal)
        if atom.is_a(w.INDICATOR) and is_comparison(atom.parts[0]):
            return self._event(atom, context)
        equation = Exchange.of_arguments(atom, normal).equation
        if not is_binder(atom):
            return equation
        head, function = right(equation).parts
        binder = Binder(head, context, self.translation)
        inside, x = binder.entering(function)
        tidy = self.of(apply(function, x), inside)
        body = Body(binder, inside, tidy, self.layout, partial(self._positive, context=context))
        if binder.is_linear:
            return chained(equation, body.linear(partial(self._core, binder)))
        if binder.is_norm:
            return chained(equation, body.norm())
        return chained(equation, body.supremum() if head.is_a(w.SUP_OVER) else body.product(normal))

    def _core(self, outer: Binder, function: Term) -> Theorem:
        """A sum or a mean from which nothing more can be taken out."""
        whole, context = outer.head(function), outer.context
        if rest := nesting.without_one(outer, function, self.layout):
            return onwards(rest, partial(self.of, context=context))
        if function == binder_theorems.constant(ONE):
            return outer.mass if outer.has_mass else same(whole)
        if pushed := nesting.pushed_inside(outer, function, self.layout, in_products=self.expands):
            return onwards(pushed, partial(self.of, context=context))
        if self._is_ordering and (turned := nesting.turned(outer, function, self.layout)):
            self._is_ordering = False
            try:
                turned = onwards(turned, partial(self.of, context=context))
            finally:
                self._is_ordering = True
            if is_binder(right(turned)) and spelling(right(turned)) < spelling(whole):
                return turned
        return nesting.as_length(outer, function, self.layout) or same(whole)

    def _event(self, indicator: Term, context: ProofContext) -> Theorem:
        """Against 0, with no common factor. If it is about a supremum, it is about the members."""
        (claim,) = indicator.parts
        assert isinstance(claim, Application)
        first, second = claim.parts
        against_zero = claim.operator(first if second == ZERO else first - second, ZERO)
        gap = self.of(against_zero.parts[0], context)
        inside = Exchange.of_arguments(w.INDICATOR(against_zero), partial(_or_same, gap))
        expr = common_factor(self.layout.expression(right(gap)), lambda _: False)[1]
        expr = -expr if claim.is_a(EQUAL) and expr.could_extract_minus_sign() else expr
        tidy = claim.operator(self.layout.term(expr), ZERO)
        equation = chained(
            same_event(claim, against_zero, context),
            inside.equation,
            same_event(inside.after.parts[0], tidy, context),
        )
        if expr.is_Rational:
            holds = context.shown(tidy)
            value = by(supremum_lemmas.HOLDS, holds) if holds else _never(tidy, context)
            return chained(equation, value)
        further = self._of_members(tidy, expr, context)
        if further is None and self.expands and tidy.is_a(BELOW):
            further = _by_opposite(tidy, context)
        normal = partial(self.of, context=context)
        return equation if further is None else onwards(chained(equation, further), normal)

    def _of_members(self, claim: Application, gap: Expr, context: ProofContext) -> Theorem | None:
        extremes = [a for a in atoms_in(gap) if is_binder(self.layout.term(a), w.SUP_OVER)]
        if len(extremes) != 1 or claim.is_a(EQUAL):
            return None
        scale = gap.coeff(extremes[0])
        if not scale.is_Rational or scale == 0 or (gap - scale * extremes[0]).has(extremes[0]):
            return None
        level = self.layout.term(spread(extremes[0] - gap / scale))
        supremum = self.layout.term(extremes[0])
        binder, f = Binder(supremum.parts[0], context, self.translation), supremum.parts[1]
        if claim.is_a(BELOW) == bool(scale < 0):
            members = by(supremum_lemmas.EXCEEDED, binder.occupied, binder.bounded(f), c=level)
        elif attained := binder.attained(f):
            members = by(supremum_lemmas.REACHED, attained, c=level)
        else:
            return None
        some = members.conclusion.parts[0].parts[0]
        if scale < 0:
            return chained(same_event(claim, some, context), members)
        none = supremum <= level if some.is_a(BELOW) else supremum < level
        opposite = chained(same_event(claim, none, context), _by_opposite(none, context))
        return onwards(opposite, lambda rest: Exchange.by_equation(rest, members).equation)


def _is_valid(theorem: Theorem, signs: list[tuple[Term, bool]], context: ProofContext) -> bool:
    """Whether what was found elsewhere holds here, and would be found here too."""
    local = {variable for variable, _ in context.ranges}

    def is_in_sight(variables: frozenset[Variable]) -> bool:
        return all(variable in local or not variable.owner for variable in variables)

    taken = context.ledger.reasons
    return (
        is_in_sight(theorem.variables)
        and all(each in taken or context.lookup(each) for each in theorem.hypotheses)
        and all(
            bool(context.shown(term > 0)) == was
            for term, was in signs
            if is_in_sight(term.variables)
        )
    )


def _or_same(equation: Theorem, term: Term) -> Theorem:
    return equation if term == left(equation) else same(term)


def same_event(one: Term, other: Term, context: ProofContext) -> Theorem:
    """That two comparisons have the same indicator, by arithmetic."""
    if one == other:
        return same(w.INDICATOR(one))

    def implied(given: Term, claim: Term) -> Theorem:
        shown = context.follows(claim, [kernel.assume(given)])
        return kernel.discharge(given, found(shown, "that two events are the same"))

    return by(supremum_lemmas.SAME_EVENT, implied(one, other), implied(other, one))


def _never(claim: Application, context: ProofContext) -> Theorem:
    """The indicator of a false comparison of numbers is 0."""
    opposite = supremum_lemmas.OPPOSITES[claim.operator](*claim.parts)
    goal, holds = EQUAL(w.INDICATOR(claim), ZERO), found(context.shown(opposite), "a comparison")
    absurd = by(supremum_lemmas.ABSURDITIES[claim.operator], kernel.assume(claim), holds, Q=goal)
    fails = by(supremum_lemmas.FAILS, kernel.assume(NOT(claim)))
    return by(
        supremum_lemmas.CASES, kernel.discharge(claim, absurd), kernel.discharge(NOT(claim), fails)
    )


def _by_opposite(claim: Term, context: ProofContext) -> Theorem:
    """The indicator of an inequality is 1 less that of its opposite."""
    small, large = claim.parts
    if not claim.is_a(BELOW):
        return by(supremum_lemmas.OPPOSITE, a=small, b=large)
    turned = by(supremum_lemmas.OPPOSITE, a=large, b=small)
    return context.equal(w.INDICATOR(claim), 1 - left(turned), [turned])
