"""A bound at one sample and one member, which is where a rule does its work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import sympy

from symbounds.catalog.steps import logic_lemmas, probability_lemmas
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, cut, first_applied, peeled
from symbounds.derivation.tactics.consequences import Consequences
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import Quantity
from symbounds.statements.setting import AMONG_FIRST, SAMPLE, UP_TO
from symbounds.statements.shape import Form
from symbounds.statements.view import Presentation, concept_of, key_of
from symbounds.terms.logic import AND, EXISTS
from symbounds.terms.substitution import abstract, apply, spine, substitute
from symbounds.terms.sympy_view import View, is_comparison, is_formula, usual_name
from symbounds.terms.tree import Term, Variable

Values = Mapping[Variable, Term]


@dataclass(frozen=True)
class Opened:
    """The `claim` is a comparison, for the variables that range inside the probability.

    If the bound may fail, `likely` says that some event is likely, and the claim assumes that
    event of the `sample`. `assumed` is what the result is to state. A rule may edit it at will:
    closing must prove from it every other hypothesis of the two theorems.
    """

    form: Form
    claim: Theorem
    assumed: tuple[Term, ...]
    ranging: tuple[Variable, ...]
    presentation: Presentation
    likely: Theorem | None = None
    sample: Variable | None = None

    @staticmethod
    def of(step: Step) -> "Opened":
        """A step's theorem, in the variables of its reading."""
        shape, theorem = step.reading.shape, step.theorem
        terms = step.reading.terms.items()
        names = {key_of(term): symbol.name for symbol, term in terms if concept_of(term, Quantity)}
        presentation = replace(step.presentation, names=names)
        assumed = (*theorem.hypotheses, *shape.guards)
        if shape.sample is None:
            claim, _ = peeled(theorem, shape.ranging)
            return Opened(shape.form, claim, assumed, shape.ranging, presentation)
        forms = {
            Form.TAIL: probability_lemmas.FROM_TAIL,
            Form.COMPLEMENT: probability_lemmas.FROM_COMPLEMENT,
        }
        likely = applied(forms[shape.form], theorem) if shape.form in forms else theorem
        event = kernel.assume(apply(likely.conclusion.parts[2], shape.sample))
        is_tail = shape.form is Form.TAIL
        claim = _outside(event, shape.ranging) if is_tail else peeled(event, shape.ranging)[0]
        return Opened(shape.form, claim, assumed, shape.ranging, presentation, likely, shape.sample)

    def around(self, likely: Theorem, sample: Variable, ranging: Sequence[Variable]) -> "Opened":
        """Another confidence bound, opened at these variables, under what this one fixes."""
        claim, guards = peeled(kernel.assume(apply(likely.conclusion.parts[2], sample)), ranging)
        inner = {sample, *ranging}
        outer = (term for term in self.assumed if inner.isdisjoint(term.variables))
        assumed = (*outer, *guards)
        return Opened(self.form, claim, assumed, tuple(ranging), self.presentation, likely, sample)

    @property
    def name(self) -> str:
        return self.presentation.name

    @property
    def left(self) -> Term:
        return self.claim.conclusion.parts[0]

    @property
    def right(self) -> Term:
        return self.claim.conclusion.parts[1]

    @property
    def law(self) -> Term | None:
        return self.likely and self.likely.conclusion.parts[0]

    @property
    def level(self) -> Term | None:
        """The probability with which the claim may fail."""
        return self.likely and self.likely.conclusion.parts[1]

    @cached_property
    def event(self) -> Term | None:
        """What is likely of the sample."""
        return self.likely and self.sample and apply(self.likely.conclusion.parts[2], self.sample)

    @cached_property
    def inner(self) -> frozenset[Variable]:
        """The variables that are chosen with the sample in hand, and the sample itself."""
        return frozenset(filter(None, (self.sample, *self.ranging)))

    @property
    def sample_at_hand(self) -> Variable | None:
        """The sample that the quantities are about."""
        samples = (v for v in (*reversed(self.ranging), self.sample) if v and v.sort.is_a(SAMPLE))
        return next(samples, None)

    @property
    def indices(self) -> list[Term]:
        """The index of each union, outermost first."""
        return [term.parts[0] for term in self.assumed if term.is_a(UP_TO, AMONG_FIRST)]

    @property
    def stated(self) -> list[Term]:
        """Every part of the result."""
        return [self.claim.conclusion, *filter(None, (self.law, self.level)), *self.assumed]

    @cached_property
    def variables(self) -> frozenset[Variable]:
        """All the variables of the result."""
        return self.inner.union(*(term.variables for term in self.stated))

    def is_inner(self, term: Term) -> bool:
        """Whether a term must stand inside the probability."""
        return not self.inner.isdisjoint(term.variables)

    def knowledge(self, about: Term | None = None, *facts: Theorem) -> Consequences:
        """What may be used on a term. Outside the probability nothing is known of the inside."""
        is_outer = about is not None and self.likely is not None and not self.is_inner(about)
        if not facts:
            return self._outer_knowledge if is_outer else self._knowledge
        base = self.knowledge(about)
        return Consequences(
            base.assumed, facts, self.variables - (self.inner if is_outer else set())
        )

    @cached_property
    def _knowledge(self) -> Consequences:
        return Consequences(self.assumed, variables=self.variables)

    @cached_property
    def _outer_knowledge(self) -> Consequences:
        outer = (term for term in self.assumed if not self.is_inner(term))
        return Consequences(outer, variables=self.variables - self.inner)

    def view(self) -> View:
        """A view in the user's names."""

        def name(atom: Term) -> str:
            quantity = concept_of(atom, Quantity)
            return (
                self.presentation.names.get(key_of(atom), quantity.symbol)
                if quantity
                else usual_name(atom)
            )

        return View(name, is_formula)

    def shown(self, term: Term) -> sympy.Basic:
        """A number or a comparison, for a message."""
        view = self.view()
        return view.relation(term) if is_comparison(term) else view.expression(term)

    # Changes

    def assuming(self, *terms: Term, without: Iterable[Term] = ()) -> "Opened":
        """With more assumptions, and with some turned into things to prove."""
        dropped = set(without)
        kept = (term for term in self.assumed if term not in dropped)
        return replace(self, assumed=tuple(dict.fromkeys((*kept, *terms))))

    def presented(self, **changes: object) -> "Opened":
        """Under other names or words."""
        return replace(self, presentation=replace(self.presentation, **changes))  # type: ignore[arg-type]

    def proving(self, *proofs: Theorem) -> "Opened":
        """With these proofs in place of the hypotheses that they prove."""
        likely = self.likely and cut(self.likely, *proofs)
        return replace(self, claim=cut(self.claim, *proofs), likely=likely)

    def instantiated(self, values: Values) -> "Opened":
        """With terms for variables. One that ranged goes on ranging only if it gets a variable."""
        images = (substitute(variable, values) for variable in self.ranging)
        return replace(
            self,
            claim=kernel.instantiate(values, self.claim),
            assumed=tuple(dict.fromkeys(substitute(term, values) for term in self.assumed)),
            ranging=tuple(image for image in images if isinstance(image, Variable)),
            likely=self.likely and kernel.instantiate(values, self.likely),
            sample=self.sample and substitute(self.sample, values),  # type: ignore[arg-type]
        )

    def joined(self, other: "Opened", combine: Callable[[Theorem, Theorem], Theorem]) -> "Opened":
        """What follows from the two claims where both hold. Their failures add up."""
        both = replace(self.assuming(*other.assumed), claim=combine(self.claim, other.claim))
        if other.likely is None:
            return both
        if self.likely is None:
            ranging = tuple(variable for variable in self.ranging if variable != other.sample)
            return replace(
                both, form=other.form, ranging=ranging, likely=other.likely, sample=other.sample
            )
        both = replace(both, likely=applied(probability_lemmas.BOTH, self.likely, other.likely))
        assert both.event is not None
        event = kernel.assume(both.event)
        parts = (applied(side, event) for side in (logic_lemmas.AND_LEFT, logic_lemmas.AND_RIGHT))
        return replace(both, claim=cut(both.claim, *parts))


def for_every_copy(target: Term, value: Term) -> tuple[Variable, Term]:
    """The variable of `d(j)`, and the function of j that makes `d(j)` the value."""
    head, indices = spine(target)
    assert isinstance(head, Variable)
    for index in reversed(indices):
        assert isinstance(index, Variable)
        value = abstract(index, value)
    return head, value


def _outside(theorem: Theorem, variables: Sequence[Variable]) -> Theorem:
    """What holds at these values if the event of a tail does not occur."""
    waiting = iter(variables)
    while (event := theorem.conclusion.parts[0]).is_a(EXISTS, AND):
        if event.is_a(EXISTS):
            theorem = applied(
                logic_lemmas.NOT_THIS, theorem, values={logic_lemmas.v: next(waiting)}
            )
        else:
            theorem = applied(logic_lemmas.NOT_THE_OTHER, theorem)
    return first_applied(logic_lemmas.FROM_NEGATION, theorem)
