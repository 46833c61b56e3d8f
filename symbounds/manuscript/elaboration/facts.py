"""A fact that a step may rest on."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.step_atoms import Atom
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
    the side that it gives a value. A fact that `is_likely` holds only with some probability.
    One that `is_convention` is the usual definition of a quantity, from which a text may differ.
    `links` are the assertions that it repeats, and `places` is where it stands. It may have later
    `choices` of its parameters put in. It may say that a name, its `optimum`, is the best of all.
    """

    claim: ZeroComparison
    status: Status
    subject: Atom | None = None
    variables: frozenset[Atom] = frozenset()
    implicit: frozenset[Atom] = frozenset()
    guards: tuple[ZeroComparison, ...] = ()
    is_likely: bool = False
    is_convention: bool = False
    links: tuple[Link, ...] = field(default=(), repr=False)
    places: tuple[Span, ...] = field(default=(), repr=False)
    choices: tuple[tuple[Atom, Expr], ...] = ()
    optimum: Atom | None = None

    @property
    def value(self) -> Expr:
        """What an equation makes of its subject."""
        assert self.subject is not None
        return self.subject - self.claim.gap
