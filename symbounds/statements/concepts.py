"""The kinds of operator that a bound is stated in: quantities, hypotheses, laws and selections.

The `latex` of a concept is read in the terms of a whole statement. `«F»`, `«G»` and `«H»` stand for
the families that it is about, in order, `«f»` for a member of the first, `«m»` for the sample size,
and any other hole for the parameter of that name. A family is a class of functions ("F", "G", "H",
"H2") or one other object ("X" a variable, "f" a function of the sample, "h" a classifier,
"A" an algorithm, "D" martingale differences). It is the `owner` of its variables.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, Flag, auto
from functools import cached_property
from typing import Generic, Self, TypeVar

import sympy

from symbounds.statements.setting import SAMPLE, Z
from symbounds.terms.binders import FORMULA
from symbounds.terms.tree import NATURAL, PROPOSITION, REAL, Operator, Term, Variable


class Role(Enum):
    """The part that a quantity plays in a formula."""

    TRUE = auto()
    EMPIRICAL = auto()
    EXCESS = auto()
    EXPECTED_GAP = auto()
    COMPLEXITY = auto()
    EMPIRICAL_COMPLEXITY = auto()
    GROWTH = auto()
    VC_DIMENSION = auto()
    TRACE = auto()
    DIVERGENCE = auto()
    WEIGHT = auto()
    ERRORS = auto()
    WIDTHS = auto()
    OTHER = auto()


class Outputs(Flag):
    """What the members of a class return. The hypotheses on one class must agree on one."""

    SIGNS = auto()
    SCORES = auto()
    LOSSES = auto()
    REAL = SCORES | LOSSES
    ANY = SIGNS | REAL


@dataclass(frozen=True, eq=False, repr=False)
class Concept(Operator):
    """An operator that a statement puts into words.

    `presumes` is a hypothesis that Coq states by the mere use of this operator.
    """

    presumes: "Hypothesis | None" = field(default=None, kw_only=True)

    def worded(self, latex: str) -> Self:
        """The same concept in other words."""
        return replace(self, latex=latex)

    @cached_property
    def numbers(self) -> tuple[Variable, ...]:
        """Its parameters that are numbers or formulas in a number, but for the sample size."""
        sorts = (REAL, NATURAL, FORMULA)
        return tuple(p for p in self.parameters if p.sort in sorts and p.name != "m")


@dataclass(frozen=True, eq=False, repr=False)
class Hypothesis(Concept):
    """A structural assumption. Its `latex` is a clause, with the mathematics between dollar signs.

    `on_sample`: in practice it describes a class that was chosen with the sample in hand.
    `routine`: nobody would state it where it follows from the others.
    `formula`: its first class as a set, if it defines that class, and `where` explains the formula.
    In those, the hole `nth` is a subscript that tells apart the uses of one hypothesis.
    `for_measures`: what the library shows of it for probability measures, if it is no plain fact.
    """

    sort: Term | None = PROPOSITION
    outputs: Outputs = field(default=Outputs.ANY, kw_only=True)
    on_sample: bool = field(default=False, kw_only=True)
    routine: bool = field(default=False, kw_only=True)
    formula: str = field(default="", kw_only=True)
    where: str = field(default="", kw_only=True)
    for_measures: str = field(default="", kw_only=True)


@dataclass(frozen=True, eq=False, repr=False)
class Law(Concept):
    """How a sample is drawn."""


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Concept):
    """The members for which a statement holds all at once; its `latex` follows "for all".

    It is a condition on the member, or else the member's sort.
    """

    sort: Term | None = PROPOSITION


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Quantity(Concept):
    """A number that the setting defines. Users call it `symbol`.

    `expectation`: the quantity that is its mean over samples.
    `definition`: what a theorem says it is, where the notation does not tell.
    `event`: the event that it is the indicator of, if it is one.
    """

    sort: Term | None = REAL
    symbol: str
    role: Role = Role.OTHER
    expectation: "Quantity | None" = None
    definition: str = ""
    event: str = ""

    @cached_property
    def random(self) -> bool:
        """Whether it depends on the sample, or on the one draw."""
        return any(p.sort.is_a(SAMPLE) or p.sort == Z for p in self.parameters)

    @cached_property
    def per_member(self) -> bool:
        """Whether it depends on a member of the class."""
        return any(parameter.name == "f" for parameter in self.parameters)


@dataclass(frozen=True, eq=False, repr=False)
class Construction(Operator):
    """An object that a rule makes from others, such as the losses of a class. It has no words."""


@dataclass(frozen=True, eq=False, repr=False)
class Supposition(Operator):
    """Marks a proposition as the user's own lemma of this name, and means just that proposition."""

    parameters: tuple[Variable, ...] = (Variable("A", PROPOSITION),)
    sort: Term | None = PROPOSITION
    coq: str = "«A»"


@dataclass(frozen=True, eq=False, repr=False)
class OwnSupposition(Supposition):
    """Marks any comparison that the user assumes, or that a comparison is likely."""

    label: str = field(default="", kw_only=True)

    @classmethod
    def named(cls, label: str) -> Self:
        """The operator for the assumption of this name."""
        return cls(f"assumption {label}", label=label)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Unproved(Hypothesis):
    """A hypothesis that the user brought, and named."""

    label: str


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Assumption(Unproved):
    """A user's comparison as a statement shows it. Its arguments may hold quantities.

    One that `is_about_choice` speaks of the member, or a parameter, for which a bound is used.
    """

    is_about_choice: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Lemma(Unproved):
    """A user's lemma as a statement shows it: the quantity is at most the first argument.

    It holds on every sample or, if there is a second argument, except with that probability.
    """

    quantity: Quantity


ALL = Selection("all", latex=r"$«f» \in «F»$")

Kind = TypeVar("Kind", bound=Concept, covariant=True)


@dataclass(frozen=True)
class Use(Generic[Kind]):
    """A concept in a statement: the families that it is about, and its numeric arguments.

    The limits of a quantity follow from the hypotheses: they are facts, and not assumptions.
    """

    concept: Kind
    families: tuple[str, ...] = ()
    arguments: tuple[sympy.Expr, ...] = ()
    lower: sympy.Expr | None = field(default=None, compare=False)
    upper: sympy.Expr | None = field(default=None, compare=False)
    open_below: bool = field(default=False, compare=False)

    @property
    def values(self) -> dict[sympy.Symbol, sympy.Expr]:
        """Each numeric parameter of the concept, with its argument."""
        symbols = (sympy.Symbol(parameter.name) for parameter in self.concept.numbers)
        return dict(zip(symbols, self.arguments, strict=True))

    @property
    def symbols(self) -> frozenset[sympy.Symbol]:
        """The symbols in the arguments."""
        return frozenset().union(*(argument.free_symbols for argument in self.arguments))
