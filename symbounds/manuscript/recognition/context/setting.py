"""The facts around a claim, lowered into the claim's own symbols."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.lowering import RELATIONS
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.recognition.context.declarations import Declarations, Sort
from symbounds.manuscript.recognition.context.facts import UNEXPLAINED, Fact, bounds_the_loss
from symbounds.manuscript.recognition.context.surroundings import Context
from symbounds.manuscript.recognition.symbols.atoms import Atom
from symbounds.manuscript.recognition.symbols.reader import Reader
from symbounds.manuscript.sources.spans import Span

_NEAREST = 4


@dataclass(frozen=True)
class Stated:
    """A fact's values. A `binding` one is close by and surely about this parameter."""

    values: tuple[sympy.Expr, ...]
    binding: bool


@dataclass(eq=False)
class Setting:
    """`directed` is the notation of a comment, and `declared` that of the project's table.

    `searches` gives True for each search for a counterexample that the manuscript has left.
    The side conditions that an accepted link has `established` are `inherited` by the next.
    """

    context: Context
    reader: Reader
    span: Span
    directed: list[tuple[str, str, Node]]
    declared: list[tuple[str, str, Node]]
    searches: Iterator[bool]
    declarations: Declarations
    is_later_link: bool = False
    inherited: list[Relational] = field(default_factory=list)
    established: list[Relational] = field(default_factory=list)
    _stated: dict[tuple[str, bool], list[Stated]] = field(default_factory=dict)

    @property
    def theorem(self) -> str | None:
        """The theorem or chain that a comment names."""
        directive = self.context.formula.directive
        return directive.theorem if directive else None

    @property
    def is_told(self) -> bool:
        """Whether the author has said what some names mean."""
        return bool(self.theorem or self.reader.told)

    def sort(self, name: Node) -> Sort | None:
        """What the text last said a name is, up to the end of the claim's sentence."""
        return self.declarations.sort(name, self.context.index + len(self.context.after))

    def is_variable(self, name: Node) -> bool:
        """Whether the author uses e or pi as a name of their own."""
        return not name.variant and self.sort(name) is not None

    def ordered(self, name: str) -> sympy.Expr | None:
        """The value that a comment gives a parameter."""
        found = (self.lowered(latex, (node,)) for key, latex, node in self.directed if key == name)
        return next((values[0] for values in found if values), None)

    def stated(self, key: str, *, far: bool = True) -> list[Stated]:
        """What is said of a parameter, nearest first: close by, and `far` off too."""
        if (key, far) not in self._stated:
            nearest: dict[object, Stated] = {}
            for stated in self._find(key, far):
                nearest.setdefault(stated.values, stated)
            self._stated[key, far] = list(nearest.values())
        return self._stated[key, far]

    def _find(self, key: str, far: bool) -> Iterator[Stated]:
        for facts, firm in (
            (self.context.firm, True),
            (self.context.loose(key) if far else (), False),
        ):
            keys = (key, "values") if key == "range" else (key,)
            for fact in islice((fact for fact in facts if fact.key in keys), _NEAREST):
                values = self.lowered(fact.source, fact.nodes)
                if values is not None and (firm or key != "m" or values[0].is_Symbol):
                    is_binding = firm and _binds(fact, self._variables)
                    yield Stated(values, is_binding and not self._may_be_of_inputs(fact, values))
        if key == "range" and any(map(_is_mean_of_signs, self.reader.atoms.values())):
            yield Stated((-sympy.S.One, sympy.S.One), binding=not self._has_range)
        for name, latex, node in self.declared:
            if name == key and (values := self.lowered(latex, (node,))):
                yield Stated(values, False)

    def _may_be_of_inputs(self, fact: Fact, values: tuple[sympy.Expr, ...]) -> bool:
        """Next to a bound on a risk, [0, 255] is more likely the range of the data."""
        is_odd = fact.about == UNEXPLAINED and values != (0, 1) and values[1].is_number
        return is_odd and any("risk" in atom.sorts for atom in self.reader.atoms.values())

    @property
    def is_unbounded(self) -> bool:
        """Whether the text close by gives the variables a range with an infinite end."""
        ranges = (fact for fact in self.context.firm if fact.key == "range")
        endless = (fact for fact in ranges if any("infty" in end.names() for end in fact.nodes))
        return any(_binds(fact, self._variables) for fact in endless)

    @property
    def _has_range(self) -> bool:
        return any(fact.key in ("range", "values") for fact in self.context.firm)

    @cached_property
    def _variables(self) -> set[str]:
        """The letters of the random variables whose mean or sum the claim is about."""
        means = (a.node for a in self.reader.atoms.values() if a.leaning > 0 and a.scale != "risk")
        terms = (
            node.parts[-1] if node.kind in (Kind.OPERATOR, Kind.SUM) else node for node in means
        )
        return {term.text for term in terms if term.kind is Kind.NAME}

    def lowered(self, source: str, nodes: tuple[Node, ...]) -> tuple[sympy.Expr, ...] | None:
        try:
            with self.reader.aside():
                return tuple(_positive_root(self.reader.read(source, node)) for node in nodes)
        except SymboundsError:
            return None

    @cached_property
    def conditions(self) -> list[Relational]:
        r"""Comparisons of bare symbols, such as `m \ge d`, that stand close by."""
        found = []
        for fact in self.context.firm:
            is_stated = fact.key == "condition" and fact.source != self.context.formula.text
            if is_stated and (sides := self.lowered(fact.source, fact.nodes[0].parts)):
                found.append(RELATIONS[fact.nodes[0].marks[0]](*sides, evaluate=False))
        return found


def _is_mean_of_signs(atom: Atom) -> bool:
    return bool(atom.summand) and atom.node.parts[-1].is_a(Kind.NAME, "sigma", "epsilon")


def _binds(fact: Fact, variables: set[str]) -> bool:
    if fact.key == "range":
        return bounds_the_loss(fact) or fact.about in variables
    if fact.key == "values":  # two values are those of the labels, unless they are a variable's
        return bool(variables) and fact.about in {*variables, "", "X", "Z"}
    return fact.key not in ("n", "m", "d") and (fact.about != "label" or fact.key == "L")


def _positive_root(expr: sympy.Expr) -> sympy.Expr:
    r"""`\|x\|^2 \le r^2` gives the radius r, as authors mean it."""
    return sympy.powdenest(expr, force=True) if expr.is_Pow else expr
