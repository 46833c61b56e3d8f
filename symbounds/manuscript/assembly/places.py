"""One place in a tree of steps, as the search names it and as the kernel does."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sympy import Expr

from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import Binder
from symbounds.manuscript.assembly.concluding import Concluding
from symbounds.manuscript.assembly.context import ProofContext
from symbounds.manuscript.assembly.equations import NotAssembledError
from symbounds.manuscript.assembly.translation import Bindings, Translation
from symbounds.manuscript.elaboration.step_atoms import Atom, renamed
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.tree import Term, Variable


@dataclass(frozen=True)
class Place:
    """`assemble` gives the theorem of any step."""

    concluding: Concluding
    context: ProofContext
    bindings: Bindings
    assemble: Callable[[LinkStep, "Place"], Theorem]

    @property
    def translation(self) -> Translation:
        return self.concluding.translation

    def number(self, expr: Expr) -> Term:
        return self.translation.number(expr, self.bindings)

    def goal(self, step: LinkStep) -> Term:
        return self.translation.claim(step.claim, self.bindings)

    def proof(self, step: LinkStep) -> Theorem:
        return self.assemble(step, self)

    def premises(self, step: LinkStep) -> list[Theorem]:
        return [self.proof(premise) for premise in step.premises]

    def conclude(self, goal: Term, *facts: Theorem) -> Theorem:
        return self.concluding(goal, self.context, *facts)

    def supposing(self, claim: Term) -> "Place":
        return replace(self, context=self.context.supposing(claim))

    def binder(self, atom: Atom) -> tuple[Binder, Term]:
        """A binder or a norm without its body, and its body as a function."""
        head, function = self.number(atom).parts
        return self.concluding.binder(head, self.context), function

    def entering(self, atom: Atom, names: tuple[Atom, ...] = ()) -> tuple["Place", Variable]:
        """The place inside a binder, where a step may have other names for its variables."""
        binder, function = self.binder(atom)
        context, variable = binder.entering(function)
        own = renamed(atom, names) if len(names) == len(atom.bound) else atom
        bindings = self.translation.inside(own, self.bindings, variable)
        return replace(self, context=context, bindings=bindings), variable

    def for_each(self, goal: Term, *facts: Theorem) -> Theorem:
        """A claim for every member of the set that was entered last."""
        return self.context.leaving(self.conclude(goal, *facts))


def no_lemma(step: LinkStep) -> NotAssembledError:
    return NotAssembledError(f"no lemma covers this use of {step.rule.value.strip('()')}")


def part_of(step: LinkStep) -> Atom:
    if not isinstance(step.part, Atom):
        raise no_lemma(step)
    return step.part


def value_of(step: LinkStep) -> Atom:
    if not isinstance(step.value, Atom):
        raise no_lemma(step)
    return step.value
