"""Named quantities and structural assumptions, each with its words and its Coq term.

Both spellings are templates. `«F»`, `«G»` and `«H»` stand for the families that a use is about, in
order, `«f»` for a member of the first, `«m»` for the sample size, and any other hole for the
parameter of that name. A family is a class of functions ("F", "G", "H", "H2") or one random
object ("X" a bounded variable, "f" a function of the sample, "h" a classifier, "A" an algorithm,
"D" martingale differences).
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, auto
from typing import Generic, Self, TypeAlias, TypeVar

import sympy

Change = Callable[[sympy.Expr], sympy.Expr]
End: TypeAlias = "sympy.Expr | int | None"
_HOLE = re.compile("«(\\w+)»")


def fill(template: str, holes: Mapping[str, str]) -> str:
    """The template with its holes filled, in one pass, so that a filling is never a template."""
    return _HOLE.sub(lambda hole: holes[hole[1]], template)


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


class Outputs(Flag):
    """What the members of a class return. The hypotheses on one class must agree on one."""

    SIGNS = auto()
    SCORES = auto()
    LOSSES = auto()
    REAL = SCORES | LOSSES
    ANY = SIGNS | REAL


@dataclass(frozen=True)
class Concept:
    """A named notion. Two concepts with one name are the same, however they are worded."""

    name: str
    text: str = field(compare=False)
    coq: str = field(default="", compare=False)
    parameters: tuple[sympy.Symbol, ...] = field(default=(), compare=False)

    def worded(self, text: str) -> Self:
        """The same concept in other words."""
        return replace(self, text=text)

    def of(self, *families: str, **values: sympy.Expr | int) -> "Use[Self]":
        """The concept applied to families; a parameter without a value stands for itself."""
        arguments = (sympy.S.One * values.get(p.name, p) for p in self.parameters)
        return Use(self, families, tuple(arguments))


@dataclass(frozen=True, eq=False, kw_only=True)
class Hypothesis(Concept):
    """A structural assumption; `text` is a clause, with its mathematics between dollar signs.

    `symmetric`: it still holds once the loss is reflected within its range.
    `scale_free`: it still holds once the loss is scaled and shifted.
    `on_sample`: in practice it describes a class that was chosen with the sample in hand.
    `law`: the sample's law in Coq, if this is the hypothesis that says how it is drawn.
    `same_index`: it relates its classes member by member.
    """

    outputs: Outputs = Outputs.ANY
    symmetric: bool = False
    scale_free: bool = False
    on_sample: bool = False
    law: str = ""
    same_index: bool = False


@dataclass(frozen=True, eq=False)
class Selection(Concept):
    """The members for which a statement holds all at once; `text` follows "for".

    In Coq they are the members of `member_type` that meet the condition `coq`.
    """

    member_type: str = "«F_index»"


@dataclass(frozen=True, eq=False, kw_only=True)
class Quantity(Concept):
    """A number defined by the setting; `text` is its LaTeX.

    `random`: it depends on the sample. `per_member`: it depends on the member of the class.
    `expectation`: the quantity that is its mean over samples.
    `ceiling`: the hypothesis that says "this quantity is at most my parameter".
    `increasing`: it never falls as its parameters grow.
    `definition`: what a theorem says it is, where the notation does not tell.
    `finite`: in Coq, what any finite bound on it says of the class, and Coq's total `sup` does not.
    """

    role: Role
    random: bool = False
    per_member: bool = False
    expectation: "Quantity | None" = None
    ceiling: Hypothesis | None = None
    increasing: bool = False
    definition: str = ""
    finite: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Lemma(Hypothesis):
    """A user's claim about their own class: the quantity is at most the first argument.

    It holds on every sample or, if there is a second argument, except with that probability.
    """

    quantity: Quantity


Kind = TypeVar("Kind", bound=Concept, covariant=True)


@dataclass(frozen=True)
class Use(Generic[Kind]):
    """A concept applied to families and arguments.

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
        """Each parameter of the concept, with its argument."""
        return dict(zip(self.concept.parameters, self.arguments, strict=True))

    @property
    def symbols(self) -> frozenset[sympy.Symbol]:
        """The symbols in the arguments."""
        return frozenset().union(*(argument.free_symbols for argument in self.arguments))

    def within(self, lower: End, upper: End = None, *, open_below: bool = False) -> Self:
        """The same quantity, known to lie between these limits."""
        low, high = (None if end is None else sympy.S.One * end for end in (lower, upper))
        return replace(self, lower=low, upper=high, open_below=open_below)

    def mapped(self, change: Change) -> Self:
        """The same use with every expression in it changed."""
        low, high = (None if end is None else change(end) for end in (self.lower, self.upper))
        return replace(self, arguments=tuple(map(change, self.arguments)), lower=low, upper=high)

    def about(self, names: Mapping[str, str]) -> Self:
        """The same use with its families renamed."""
        return replace(self, families=tuple(names.get(name, name) for name in self.families))
