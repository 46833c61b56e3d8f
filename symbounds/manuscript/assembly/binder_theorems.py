"""The side conditions of sums, means, suprema and norms: proved if possible, and else standing.

Nothing is taken for granted of a formula that has no unknown function of its variable, since that
might simply be false, as it is that the harmonic series converges.
"""

from dataclasses import dataclass
from functools import cached_property

from symbounds.catalog.steps.links import linearity, norm_lemmas, sum_lemmas, supremum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts, reversed_equation
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly import series_terms
from symbounds.manuscript.assembly import translation as t
from symbounds.manuscript.assembly.context import WHOLE, ProofContext, found, function_of, range_of
from symbounds.manuscript.assembly.equations import NotAssembledError, by, chained, same
from symbounds.manuscript.assembly.translation import Translation
from symbounds.terms.logic import EQUAL, conjunction
from symbounds.terms.logic import conjuncts as conditions_in
from symbounds.terms.real_functions import ABS
from symbounds.terms.substitution import apply, opened, spine, subterms
from symbounds.terms.tree import (
    CALL,
    MULTIPLY,
    REAL,
    SUBTRACT,
    Abstraction,
    Application,
    Number,
    Operator,
    Term,
    Variable,
)

ONE = Number(1)
_MEANS = "each mean is linear and positive, and keeps constants"
_INTEGRALS = "each integral is linear and positive, and runs upwards"
_INTEGRABLE = "what is averaged or integrated is integrable"
_SUMMABLE = "each series converges absolutely"
_FINITE = "a named set that is summed over is finite"
_DIMENSION = "vectors have finitely many coordinates"
_COUNTED = "the bars around a set give its size"
_OCCUPIED = "no range is empty"
_BOUNDED = "each supremum is finite"
_ATTAINED = "each maximum is attained"
_NORMS = "each norm is homogeneous and subadditive"


def constant(value: Term) -> Abstraction:
    return Abstraction("x", REAL, value)


def is_binder(term: Term, *operators: Operator) -> bool:
    """Whether a term is a functional at a function, and if any are given, one of these."""
    is_applied = term.is_a(CALL) and isinstance(term.parts[1], Abstraction)
    return is_applied and (not operators or term.parts[0].is_a(*operators))


@dataclass(frozen=True)
class Binder:
    """A sum, product, supremum, mean, integral or norm, without its body."""

    head: Term
    context: ProofContext
    translation: Translation

    @property
    def is_mean(self) -> bool:
        return spine(self.head)[0] in self.translation.admits

    @property
    def is_integral(self) -> bool:
        return spine(self.head)[0] in (t.INTEGRAL, t.IMPROPER)

    @property
    def is_sum(self) -> bool:
        return self.head.is_a(w.SUM_OVER)

    @property
    def is_linear(self) -> bool:
        return self.is_sum or self.is_mean or self.is_integral

    @property
    def is_norm(self) -> bool:
        return self.head.is_a(w.LENGTH_OVER) or spine(self.head)[0] == t.NORM

    @cached_property
    def members(self) -> Term:
        if self.is_integral:
            x, (first, *last) = Variable("x", REAL, "inside"), spine(self.head)[1]
            return function_of(x, conjunction([first < x, *(x < end for end in last)]))
        return w.ANYTHING if self.is_mean or self.is_norm else self.head.parts[0]

    @cached_property
    def admits(self) -> Term:
        if self.is_sum:
            return w.SUMMABLE(self.members)
        head, arguments = spine(self.head)
        own = t.INTEGRABLE if head == t.INTEGRAL else t.IMPROPERLY_INTEGRABLE
        return self.translation.admits.get(head, own)(*arguments)

    @property
    def values(self) -> dict[str, Term]:
        """For the variables of a lemma."""
        own = {"C": self.admits, "L": self.head} if self.is_linear else {"N": self.head}
        return {"A": self.members, **own}

    def entering(self, function: Term) -> tuple[ProofContext, Variable]:
        name = function.name if isinstance(function, Abstraction) else "x"
        return self.context.entering(self.members, name)

    @cached_property
    def expectation(self) -> Theorem:
        return self.context.taken(w.EXPECTATION(self.admits, self.head), _MEANS)

    @cached_property
    def of_mass(self) -> Theorem:
        """For a mean, or an integral between two numbers."""
        if self.is_mean:
            return by(linearity.OF_MEANS, self.expectation)
        first, last = spine(self.head)[1]
        self.context.granted(first <= last, _INTEGRALS)
        claim = w.OF_MASS(self.members, self.admits, self.head, last - first)
        return self.context.taken(claim, _INTEGRALS)

    @cached_property
    def linear(self) -> Theorem:
        if self.is_sum:
            return by(linearity.OF_SUMS, A=self.members)
        if spine(self.head)[0] == t.IMPROPER:
            claim = w.POSITIVE_LINEAR(self.members, self.admits, self.head)
            return self.context.taken(claim, _INTEGRALS)
        return conjuncts(by(linearity.OF_MASS, self.of_mass))[0]

    @property
    def has_mass(self) -> bool:
        return self.may_be_finite if self.is_sum else spine(self.head)[0] != t.IMPROPER

    @cached_property
    def mass(self) -> Theorem:
        """The value at the constant 1, as an equation."""
        members, context, count = self.members, self.context, self.head(constant(ONE))
        if not self.is_sum:
            return conjuncts(by(linearity.OF_MASS, self.of_mass))[2]
        if members.is_a(w.INTEGERS_BETWEEN):
            return by(sum_lemmas.COUNT, *ordered(context, *members.parts))
        if spine(members)[0] == t.MEMBERS:
            return context.taken(EQUAL(count, ABS(members.parts[1])), _COUNTED)
        return same(count)

    def admitted(self, function: Term) -> Theorem:
        """That a function is summable or integrable."""
        if self.is_sum and (self.is_finite or (self.may_be_finite and _is_explicit(function))):
            return by(sum_lemmas.SUMMABLE, self.finite, f=function)
        if not self.is_sum and self.has_mass and function == constant(ONE):
            return conjuncts(by(linearity.OF_MASS, self.of_mass))[1]
        if self.is_sum and _is_explicit(function):
            return self.series(function)[0]
        return self.context.taken(self.admits(function), _SUMMABLE if self.is_sum else _INTEGRABLE)

    def series(self, function: Term) -> tuple[Theorem, Theorem]:
        """That a series of the catalogue converges, and its value."""
        inside, x = self.entering(function)
        body = apply(function, x)
        known = series_terms.fitting(self.members, body, x, self.context, self.translation.layout)
        admitted, value = conjuncts(found(known, "that a series converges"))
        usual = admitted.conclusion.parts[1]
        equation = inside.equal(apply(usual, x), body)
        each, values = inside.leaving(equation), {**self.values, "f": usual, "g": function}
        return (
            by(linearity.SAME_ADMITTED, self.linear, each, admitted, **values),
            chained(reversed_equation(self.congruent(inside, equation)), value),
        )

    @cached_property
    def _wider(self) -> list[Term]:
        """The set itself, or those that one of its conditions names."""
        if not isinstance(self.members, Abstraction):
            return [self.members]
        variable, body = opened(self.members)
        calls = (c for c in conditions_in(body) if c.is_a(CALL) and c.parts[1] == variable)
        return [c.parts[0] for c in calls if variable not in c.parts[0].variables]

    @property
    def is_finite(self) -> bool:
        return any(s.is_a(w.INTEGERS_BETWEEN) or s == t.COORDINATES for s in self._wider)

    @property
    def may_be_finite(self) -> bool:
        return any(not members.is_a(w.INTEGERS_FROM) for members in self._wider)

    @cached_property
    def finite(self) -> Theorem:
        if not self.may_be_finite:
            raise NotAssembledError("the lemmas cover this step only for a finite range")
        sets = [each for each in self._wider if not each.is_a(w.INTEGERS_FROM)]
        wider = min(sets, key=lambda each: not each.is_a(w.INTEGERS_BETWEEN))
        if wider.is_a(w.INTEGERS_BETWEEN):
            finite = by(sum_lemmas.FINITE_RANGE, a=wider.parts[0], b=wider.parts[1])
        else:
            reason = _DIMENSION if wider == t.COORDINATES else _FINITE
            finite = self.context.taken(w.FINITE(wider), reason)
        if wider == self.members:
            return finite
        inside, x = self.context.entering(self.members)
        within = inside.leaving(found(inside.lookup(wider(x)), "that a range is finite"))
        return by(sum_lemmas.FINITE_PART, finite, within, A=self.members, B=wider)

    @cached_property
    def occupied(self) -> Theorem:
        members, context = self.members, self.context
        if range_of(apply(members, ONE)) != members:
            return context.taken(w.OCCUPIED(members), _OCCUPIED)
        assert isinstance(members, Application)
        first = members.parts[0]
        ends = [context.granted(first <= end, _OCCUPIED) for end in members.parts]
        member = by(sum_lemmas.MEMBER[members.operator], context.whole(first), *ends)
        return by(sum_lemmas.OCCUPIED, member, A=members, x=first)

    def _of_events(self, function: Term) -> list[Theorem] | None:
        """For a supremum of events: it is attained, bounded, and an event itself."""
        inside, x = self.entering(function)
        if (each := event(apply(function, x), inside, self.translation)) is None:
            return None
        premises = self.occupied, inside.leaving(each)
        return conjuncts(by(supremum_lemmas.OF_EVENTS, *premises, A=self.members, f=function))

    def bounded(self, function: Term) -> Theorem:
        if self.is_finite:
            return by(supremum_lemmas.FINITE_BOUNDED, self.finite, f=function)
        if events := self._of_events(function):
            return events[1]
        if _is_explicit(function) and not self._wider:
            raise NotAssembledError("the kernel could not show that a supremum is finite")
        return self.context.taken(w.BOUNDED_OVER(self.members)(function), _BOUNDED)

    def attained(self, function: Term) -> Theorem | None:
        if self.is_finite:
            return by(supremum_lemmas.FINITE_ATTAINED, self.finite, self.occupied, f=function)
        if events := self._of_events(function):
            return events[0]
        if self.members not in self.translation.maxima or (
            _is_explicit(function) and not self._wider
        ):
            return None
        return self.context.taken(w.ATTAINED_OVER(self.members)(function), _ATTAINED)

    @cached_property
    def seminorm(self) -> Theorem:
        if self.head.is_a(w.LENGTH_OVER):
            return by(norm_lemmas.LENGTH, dimension(self.context))
        return self.context.taken(w.SEMINORM(self.head), _NORMS)

    def congruent(self, inside: ProofContext, equation: Theorem) -> Theorem:
        """From an equation between two bodies, in the context of `entering`, that of the wholes."""
        f, g = (function_of(inside.ranges[-1][0], side) for side in equation.conclusion.parts)
        if f == g:
            return same(self.head(f))
        each, values = inside.leaving(equation), {**self.values, "f": f, "g": g}
        if self.is_linear:
            return by(linearity.SAME, self.linear, each, **values)
        if self.head.is_a(w.PRODUCT_OVER):
            return by(sum_lemmas.SAME_FACTORS, self.finite, each, **values)
        return by(norm_lemmas.SAME if self.is_norm else supremum_lemmas.SAME, each, **values)


def dimension(context: ProofContext) -> Theorem:
    return context.taken(w.FINITE(t.COORDINATES), _DIMENSION)


def ordered(context: ProofContext, first: Term, last: Term) -> tuple[Theorem, Theorem, Theorem]:
    """That both limits are whole, and that the number of terms is not negative."""
    return context.whole(first), context.whole(last), context.granted(first <= last + 1, WHOLE)


def event(term: Term, context: ProofContext, translation: Translation) -> Theorem | None:
    """That a term is 0 or 1, if its form shows that."""
    if term.is_a(w.INDICATOR):
        return by(supremum_lemmas.EVENT, P=term.parts[0])
    if is_binder(term, w.SUP_OVER):
        own = Binder(term.parts[0], context, translation)._of_events(term.parts[1])
        return own[2] if own else None
    if term.is_a(SUBTRACT) and term.parts[0] == ONE:
        opposite = event(term.parts[1], context, translation)
        return opposite and by(supremum_lemmas.COMPLEMENT, opposite)
    if term.is_a(MULTIPLY):
        first, second = (event(part, context, translation) for part in term.parts)
        return first and second and by(supremum_lemmas.BOTH, first, second)
    return None


def _is_explicit(function: Term) -> bool:
    """Whether no unknown function is applied to the bound variable."""
    assert isinstance(function, Abstraction)
    variable, body = opened(function)
    return not any(part.is_a(CALL) and variable in part.variables for part in subterms(body))
