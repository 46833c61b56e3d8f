"""The things that a formula is made of, once its arithmetic is set aside."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation

SIZE = sympy.Symbol("'size")
"""The sample size, where a formula implies one without naming it."""


class Definition(NamedTuple):
    """`name = value` in the formula at `place`. The name may have arguments, or be a square."""

    place: int
    source: str
    name: Node
    value: Node


@dataclass(frozen=True)
class Subject:
    """What a claim bounds. `kind` is gap, risk, excess, or the sort of a quantity.

    A gap's `side` is 1 for true minus empirical, -1 for the reverse, and 0 if that is not told.
    It is `uniform` if it stands under a supremum or a quantifier. A subject that is not `certain`
    may be something else, so it can be accepted but never flagged. `signed` is what stands
    between the bars of a two-sided one. Its event may put a `limit` on the sum of the variances.
    """

    kind: str
    expr: sympy.Expr
    true: "BoundAtom | None" = None
    empirical: "BoundAtom | None" = None
    side: int = 0
    two_sided: bool = False
    scale: str = ""
    uniform: bool = False
    certain: bool = True
    signed: sympy.Expr = sympy.S.Zero
    limit: sympy.Expr | None = None

    @property
    def atoms(self) -> tuple["BoundAtom", ...]:
        return tuple(atom for atom in (self.true, self.empirical) if atom)

    def doubles(self, count: str) -> bool:
        """Whether a modulus makes the theorem's count of this name twice the author's."""
        return any(f"doubled {count}" in atom.sorts for atom in self.atoms)

    @property
    def is_signed_sum(self) -> bool:
        """Whether it is a sum of fixed numbers with Rademacher signs, and so has mean 0."""
        return self.true is None and self.empirical is not None and "signed" in self.empirical.sorts

    @property
    def members(self) -> frozenset[Node]:
        r"""The `h` of `R(h)` and of `E h(x)`, or the `Q` of `E_{h \sim Q} R(h)`."""
        laws = (atom.node.below for atom in self.atoms if "risk" in atom.sorts)
        drawn = (law.parts[-1] for law in laws if law and law.marks == ("sim",))
        terms = (atom.node.parts[-1] for atom in self.atoms if atom.node.kind is Kind.OPERATOR)
        inner = (node for term in terms for node in (term.head, *term.arguments) if term.arguments)
        applied = (node for node in inner if node.is_a(Kind.NAME, "f", "g", "h"))
        arguments = (node for atom in self.atoms for node in atom.node.arguments)
        return frozenset((*drawn, *applied, *arguments))

    @property
    def is_of_a_posterior(self) -> bool:
        """Whether its risks are those of a distribution over a class."""
        is_drawn = any("drawn" in atom.sorts for atom in self.atoms)
        is_named = any(member.is_a(Kind.NAME, "Q", "rho") for member in self.members)
        return is_drawn or (is_named and self.scale == "risk")


@dataclass(frozen=True)
class BoundAtom:
    """One quantity or symbol, with its traits. A supremum or a modulus may wrap a `subject`.

    `terms` has the letters of the variables that a named mean or sum was defined from. The
    author's name stands for `factor` times the atom, as for a complexity that is not a mean.
    `presumes` is what its spelling takes for granted.
    """

    symbol: sympy.Symbol
    node: Node = field(compare=False)
    latex: str = field(compare=False)
    sorts: tuple[str, ...] = field(default=(), compare=False)
    source: str = field(default="", compare=False)
    empiricality: int = field(default=0, compare=False)
    scale: str = field(default="", compare=False)
    hints: tuple[tuple[str, sympy.Expr], ...] = field(default=(), compare=False)
    subject: Subject | None = field(default=None, compare=False)
    summand: str = field(default="", compare=False)
    terms: frozenset[str] = field(default=frozenset(), compare=False)
    factor: sympy.Expr = field(default=sympy.S.One, compare=False)
    presumes: str = field(default="", compare=False)
    mean_of: "BoundAtom | None" = field(default=None, compare=False)
    is_random: bool = field(default=False, compare=False)

    @property
    def letter(self) -> str:
        """The letter of a bare symbol, whatever its scripts."""
        return self.node.text if "plain" in self.sorts else ""

    @property
    def is_variable(self) -> bool:
        """Whether it is a bare random variable, by its letter or by what the text says."""
        return self.is_random or self.letter in notation.VARIABLES

    @property
    def is_a_sup_norm(self) -> bool:
        """Whether it is the largest coordinate of a vector, or the mean of that."""
        inner = self.node.parts[0] if self.node.is_a(Kind.OPERATOR, "E") else self.node
        return inner.is_a(Kind.CALL, "norm") and inner.below == Node(Kind.NAME, "infty")

    @property
    def variables(self) -> frozenset[str]:
        """The letters of the random variables that it is, or is the mean or sum of."""
        node = self.node.parts[-1] if self.node.kind in (Kind.OPERATOR, Kind.SUM) else self.node
        return self.terms | ({node.text} if node.kind is Kind.NAME else set())

    def hint(self, parameter: str) -> sympy.Expr | None:
        return next((value for name, value in self.hints if name == parameter), None)


@lru_cache(maxsize=8192)
def symbols_in(expr: sympy.Basic) -> frozenset[sympy.Symbol]:
    return frozenset(expr.free_symbols)


def by_name(symbols: Iterable[sympy.Symbol]) -> list[sympy.Symbol]:
    """The symbols in an order that does not change from run to run."""
    return sorted(symbols, key=attrgetter("name"))


@lru_cache(maxsize=16384)
def symbol_for(node: Node) -> sympy.Symbol:
    """One symbol for all spellings of a node. The prime keeps it apart from the catalogue's."""
    return sympy.Symbol("'" + _key(node))


def _key(node: Node | None) -> str:
    if node is None:
        return ""
    inner = [*node.marks, *map(_key, node.parts)]
    if node.below or node.above:
        inner += [f"_{_key(node.below)}", f"^{_key(node.above)}"]
    name = node.text if node.kind is Kind.NAME else f"{node.kind}:{node.text}"
    return f"{name}({','.join(inner)})" if inner else name
