"""Show a claim from theorems at hand, by normal form and arithmetic."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from symbounds.catalog.steps import logic_lemmas
from symbounds.catalog.steps.links import means, norm_lemmas, sum_lemmas, supremum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder, event, is_binder
from symbounds.manuscript.assembly.context import STATED, ProofContext, found, range_of
from symbounds.manuscript.assembly.equations import Exchange, NotAssembledError, by, is_atom
from symbounds.manuscript.assembly.normal_theorems import NormalTheorem
from symbounds.manuscript.assembly.translation import ZERO, Translation
from symbounds.manuscript.justification.spreading import spread
from symbounds.terms.logic import AND, EQUAL, NOT
from symbounds.terms.substitution import abstract
from symbounds.terms.sympy_view import atoms, is_comparison
from symbounds.terms.tree import IS_INTEGER, REAL, Application, Term, Variable


class Concluding:
    def __init__(self, translation: Translation) -> None:
        self.translation, self.layout = translation, translation.layout
        self.forms = [NormalTheorem(translation, self.layout, expands=e) for e in (False, True)]

    def binder(self, head: Term, context: ProofContext) -> Binder:
        return Binder(head, context, self.translation)

    def __call__(self, goal: Term, context: ProofContext, *facts: Theorem) -> Theorem:
        """A comparison, or that something lies in a set."""
        if known := context.knowing(*facts).lookup(goal):
            return known
        if is_comparison(goal):
            shown = self.attempt(goal, context, *facts)
            if shown is None and context.ledger.at_hand:
                shown = self.attempt(goal, context.with_ranges(), *facts)
            return found(shown, "a step of algebra")
        if goal.is_a(IS_INTEGER):
            return context.whole(goal.parts[0])
        if goal.is_a(AND):
            return by(logic_lemmas.AND_BOTH, *(self(part, context, *facts) for part in goal.parts))
        if members := range_of(goal):
            index, (first, *last) = goal.parts[1], members.parts
            limits = (first <= index, *(index <= end for end in last))
            within = [self(each, context, *facts) for each in limits]
            return by(sum_lemmas.MEMBER[members.operator], context.whole(index), *within)
        if goal.is_a(NOT):
            raise NotAssembledError("the kernel could not show that something lies in a range")
        return by(supremum_lemmas.SO, self(EQUAL(w.INDICATOR(goal), ONE), context, *facts))

    def attempt(self, goal: Term, context: ProofContext, *facts: Theorem) -> Theorem | None:
        """The atoms are opened only if they must be, and multiplied out only after that."""
        facts = tuple(each for each in facts if is_comparison(each.conclusion))
        context, seen = context.knowing(*facts), {(goal, *(f.conclusion for f in facts))}
        failure = None
        try:
            if shown := self._by_arithmetic(goal, context, facts):
                return shown
        except NotAssembledError as error:  # the sign of a base may show only in normal form
            failure = error
        for form in self.forms:
            try:
                wanted = form.of_atoms(goal, context)
                own = [form.of_atoms(each.conclusion, context).forwards(each) for each in facts]
            except NotAssembledError as error:
                failure = failure or error
                continue
            if (state := (wanted.after, *(each.conclusion for each in own))) not in seen:
                seen.add(state)
                if shown := self._by_arithmetic(wanted.after, context, own):
                    return wanted.backwards(shown)
        if failure:
            raise failure
        return None

    def in_normal_form(self, theorem: Theorem, context: ProofContext) -> Theorem:
        return self.forms[0].of_atoms(theorem.conclusion, context).forwards(theorem)

    def _by_arithmetic(
        self, goal: Term, context: ProofContext, facts: Sequence[Theorem]
    ) -> Theorem | None:
        if restated := next(filter(None, (self._restated(goal, f, context) for f in facts)), None):
            return restated
        if shown := context.follows(goal, facts):
            return shown
        claims = (goal, *(each.conclusion for each in facts))
        about = list(dict.fromkeys(atom for claim in claims for atom in atoms(claim)))
        more = [*context.near(*claims), *self._by_form(about, context)]
        more += (context.whole(a) for a in about if a in self.translation.counts)
        more = [each for each in more if each.conclusion not in claims]
        return context.follows(goal, [*facts, *more]) if more else None

    def _restated(self, goal: Term, fact: Theorem, context: ProofContext) -> Theorem | None:
        """The same comparison with 0 in another layout, which needs only an identity."""
        claim = fact.conclusion
        assert isinstance(goal, Application)
        if not (claim.is_a(goal.operator) and claim.parts[1] == goal.parts[1] == ZERO):
            return None
        if claim == goal:
            return fact
        before, after = claim.parts[0], goal.parts[0]
        if spread(self.layout.expression(after - before), True) != 0:
            return None
        if (equation := context.follows(EQUAL(before, after))) is None:
            return None
        hole = Variable("x", REAL, "hole")
        return kernel.rewrite(abstract(hole, goal.operator(hole, ZERO)), equation, fact)

    def _by_form(self, about: Iterable[Term], context: ProofContext) -> Iterator[Theorem]:
        for atom in about:
            with suppress(NotAssembledError):
                yield from self.limits(atom, context)

    def limits(self, atom: Term, context: ProofContext) -> list[Theorem]:
        """The bounds that an event, a sign or a norm has by its form."""
        if two_valued := event(atom, context, self.translation):
            return conjuncts(by(supremum_lemmas.RANGE, two_valued))[:2]
        if is_atom(atom) and self.translation.is_unit(atom):
            return conjuncts(by(means.UNIT, context.taken(EQUAL(atom**2, ONE), STATED)))[1:]
        if is_binder(atom) and (binder := self.binder(atom.parts[0], context)).is_norm:
            return [by(norm_lemmas.NONNEGATIVE, binder.seminorm, f=atom.parts[1])]
        return []

    def with_value(
        self, goal: Term, context: ProofContext, equation: Theorem, *facts: Theorem
    ) -> Theorem:
        """A comparison, after an equation has been used in it."""
        exchange = Exchange.by_equation(goal, equation)
        if exchange.after != goal and (shown := self.attempt(exchange.after, context, *facts)):
            return exchange.backwards(shown)
        return self(goal, context, equation, *facts)
