"""A fact that a step may rest on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison, conditions
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    is_a,
    is_event,
    names_in,
    opened,
    substituted,
    terms,
)
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.sources.spans import Span


class Status(StrEnum):
    """Why a fact may be used."""

    ASSUMED = auto()
    DEFINED = auto()
    ASSERTED = auto()  # earlier in the document
    STANDING = auto()  # authors never write it
    GUESSED = auto()


@dataclass(frozen=True, eq=False)
class Fact:
    """`claim` holds for all values of `variables` that meet the `guards`.

    Those of the variables that the text does not quantify are `implicit`, and stand only for
    their like: an index for an index, a point x for another x. The `subject` of an equation is
    the side that it gives a value. A fact that `is_likely` holds only with some probability. It may
    say with which `failure`, and has an event of its own for each value of the names in `singly`.
    One that `is_convention` is the usual definition of a quantity, from which a text may differ.
    `links` are the assertions that it repeats, and `places` is where it stands. It may have later
    `choices` of its parameters put in. It may say that a name, its `optimum`, is the best of all.
    One that `is_pointed_to` stands in the sentence of the link at hand, or is cited there.
    """

    claim: ZeroComparison
    status: Status
    subject: Atom | None = None
    variables: frozenset[Atom] = frozenset()
    implicit: frozenset[Atom] = frozenset()
    guards: tuple[ZeroComparison, ...] = ()
    is_likely: bool = False
    failure: Expr | None = None
    singly: frozenset[Atom] = frozenset()
    is_convention: bool = False
    links: tuple[Link, ...] = field(default=(), repr=False)
    places: tuple[Span, ...] = field(default=(), repr=False)
    choices: tuple[tuple[Atom, Expr], ...] = ()
    optimum: Atom | None = None
    is_pointed_to: bool = False

    @property
    def value(self) -> Expr:
        """What an equation makes of its subject."""
        assert self.subject is not None
        return self.subject - self.claim.gap

    def with_values(self, values: Mapping[Atom, Expr]) -> "Fact":
        """The fact with values for some parameters, in its conditions and its failure too."""
        own = (self.claim, *self.guards)
        claim, *guards = (ZeroComparison(substituted(gap, values), sign) for gap, sign in own)
        return replace(
            self,
            claim=claim,
            guards=tuple(guards),
            variables=self.variables - values.keys(),
            failure=self.failure and substituted(self.failure, values),
            choices=(*self.choices, *values.items()),
        )


def at_every_member(fact: Fact) -> Iterator[Fact]:
    """What is above a supremum is above each of its members."""
    gap = fact.claim.gap
    for term in terms(gap) if fact.claim.sign in (">", ">=") else ():
        scale, supremum = term.as_coeff_Mul()
        if scale < 0 and is_a(supremum, Head.SUPREMUM) and not is_event(supremum):
            own = opened(supremum, names_in(gap).union(fact.variables))
            yield replace(
                fact,
                claim=fact.claim._replace(gap=gap - term + scale * own.body),
                variables=fact.variables.union(own.bound),
                guards=(*fact.guards, *conditions(own.parts[0])),
            )
