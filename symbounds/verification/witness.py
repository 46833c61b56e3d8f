"""An example in which all the assumptions of a statement hold at once.

Python only proposes it, and Coq checks it. Every class is a constant function or the hyperplanes
(see Witness.v), so choosing an example comes down to choosing numbers.
"""

from collections.abc import Callable, Iterator

import sympy
from sympy.core.relational import Relational

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.coq.batch import Lemma
from symbounds.coq.scope import Binder, Scope
from symbounds.coq.statements import Layer, is_inner, proposition
from symbounds.coq.terms import Printer, Term
from symbounds.core.concepts import Hypothesis, Role, Use
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.core.statement import Statement
from symbounds.core.symbols import in_order
from symbounds.intervals import substitute

_WIDTH = sympy.Symbol("width of the example")
_OBJECTS = {
    "last": "1%nat",
    "D": "two_points",
    "laws": "(fun _ : nat => two_points)",
    "any_law": "(iid two_points _)",
    "y": "(fun _ : space => 1)",
    "function": "(fun _ => 0)",
    "terms": "(fun _ _ => 0)",
    "kernel": "(fun _ _ => 0)",
    "prior": "(point tt)",
    "weights": "(fun _ => 1)",
    "algorithm": "(fun _ => tt)",
    "steps": "(fun _ _ => two_points)",
    "differences": "(fun _ _ _ => 0)",
}
_PLANES = {h.HYPERPLANES: "all_hyperplanes", h.HOMOGENEOUS_HYPERPLANES: "all_homogeneous"}
# The constant that meets a hypothesis, from its arguments and the constants of its other classes.
# Of the hypotheses on one class, the first in this table decides.
_CONSTANTS: dict[Hypothesis, Callable[..., sympy.Expr]] = {
    h.BINARY: lambda: 1,
    h.CANONICAL_HYPERPLANES: lambda r, Lambda: 1,
    h.ZERO_ONE_LOSSES: lambda scores: 0,
    h.SCALED: lambda c, inner: c * inner,
    h.SUMS: lambda first, second: first + second,
    h.CONVEX_HULL: lambda inner: inner,
    **dict.fromkeys((h.LINEAR, h.AFFINE, h.L1_LINEAR, h.KERNEL), lambda *sizes: 0),
    **dict.fromkeys((h.IN_RANGE, h.VARIABLE_IN_RANGE), lambda a, b: a),
}


NO_EXAMPLE = Lemma("nonvacuous", "False", ["fail."])
"""Stands where no example was found, so that Coq rejects what would have needed one."""


class NoWitnessError(SymboundsError):
    """No example was found. The assumptions may still be consistent."""


def nonvacuous(statement: Statement, name: str = "nonvacuous") -> Lemma:
    """That the assumptions hold together, and that a uniform parameter has some value.

    The values given to quantities are not assumptions of a theorem, and are left out.
    """
    claim, example = proposition(statement), _Example(statement)
    uniform = tuple(binder for binder in claim.inner.binders if binder.symbol in statement.uniform)
    inner = map(Scope(statement).printer.relation, _uniform_conditions(statement))
    premises = claim.outer.premises[: len(claim.outer.premises) - claim.given]
    layer = Layer((*claim.outer.binders, *uniform), (*premises, *inner))
    proof = [*(f"exists {example.term(binder)}." for binder in layer.binders), "example."]
    return Lemma(name, layer.for_some("True", "\n  "), proof)


def _uniform_conditions(statement: Statement) -> list[Relational]:
    copies = statement.copies
    closed = {*statement.meanings, *((copies.index, *copies.varying) if copies else ())}
    inner = (c for c in statement.conditions if is_inner(statement, c))
    return [c for c in inner if not c.free_symbols & closed]


class _Example:
    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._point = self._find_point()
        self._printer = Printer(lambda symbol: self._number(self._point[symbol]), lambda _: None)

    def term(self, binder: Binder) -> str:
        """The value of a variable. Every copy has the same."""
        term = self._term(binder)
        return f"(fun _ : nat => {term})" if binder.per_copy else term

    def _term(self, binder: Binder) -> str:
        if binder.symbol is not None:
            value = self._number(self._point[binder.symbol]).argument
            return f"(whole {value})" if binder.type.endswith("nat") else value
        if binder.kind in _OBJECTS or binder.name == "Z":
            return _OBJECTS.get(binder.kind, "space")
        if binder.kind == "widths":
            return f"(fun _ => {self._printer.real(_WIDTH).text})"
        if binder.kind == "index":
            return self._index(binder.family)
        if binder.kind == "variable":
            return f"(fun _ => {self._printer.real(self._constant(binder.family)).text})"
        return f"({self._class(binder.family)})"

    def _class(self, family: str) -> str:
        for use in self._uses(family):
            if use.concept in _PLANES:
                return f"{_PLANES[use.concept]} {self._printer.natural(use.arguments[0]).argument}"
            if use.concept == h.ZERO_ONE_LOSSES and self._index(family) == "plane":
                return f"fun i => error (fun _ => 1) ({self._class(use.families[1])} i)"
            if use.concept == h.SCALED and self._index(family) == "plane":
                factor = self._printer.real(use.arguments[0]).argument
                return f"fun i z => {factor} * ({self._class(use.families[1])}) i z"
        value = self._printer.real(self._constant(family)).argument
        return f"flat {self._index(family)} {value}"

    def _index(self, family: str) -> str:
        scope = Scope(self._statement)
        planes = (use.families[0] for use in self._statement.hypotheses if use.concept in _PLANES)
        return "plane" if scope.index_owner(family) in map(scope.index_owner, planes) else "unit"

    def _uses(self, family: str) -> list[Use[Hypothesis]]:
        return [use for use in self._statement.hypotheses if use.families[:1] == (family,)]

    def _constant(self, family: str) -> sympy.Expr:
        for concept, rule in _CONSTANTS.items():
            for use in (use for use in self._uses(family) if use.concept == concept):
                return sympy.S.One * rule(*use.arguments, *map(self._constant, use.families[1:]))
        return sympy.S.Zero

    def _number(self, value: sympy.Expr) -> Term:
        return self._printer.real(value)

    def _find_point(self) -> dict[sympy.Symbol, sympy.Expr]:
        # Every value asks whether its entry is proved, and that must not load the prover.
        from symbounds.algebra import find_point

        statement = self._statement
        values = {s: self._quantity(use.concept.role) for s, use in statement.meanings.items()}
        outer = (c for c in statement.conditions if not is_inner(statement, c))
        stated = (substitute(c, values) for c in (*outer, *_uniform_conditions(statement)))
        conditions = tuple(
            c for c in (*stated, *self._needs()) if c.free_symbols and c.rel_op != "!="
        )
        symbols = in_order({*statement.symbols, _WIDTH} - statement.meanings.keys())
        counts = statement.counts.intersection(symbols)
        whole = tuple(sympy.Ge(count, 0) for count in in_order(counts))
        point = find_point(Domain((*conditions, *whole), counts), symbols)
        if point is None:
            raise NoWitnessError(f"no example meets all the assumptions of {statement.name}")
        return dict(point)

    def _quantity(self, role: Role) -> sympy.Expr:
        """The value in the example of a quantity that a condition can be about."""
        known = {Role.WIDTHS: self._statement.size * _WIDTH**2, Role.GROWTH: sympy.S.One}
        return known.get(role, sympy.S.Zero)

    def _needs(self) -> Iterator[Relational]:
        """What the constants ask of the parameters."""
        pairs = [(0, _WIDTH)]
        for use in (use for use in self._statement.hypotheses if use.families):
            value, arguments = self._constant(use.families[0]), use.arguments
            if use.concept in (h.IN_RANGE, h.VARIABLE_IN_RANGE):
                pairs += [(arguments[0], value), (value, arguments[1])]
            elif use.concept == h.FEW_VECTORS:
                pairs += [(self._statement.size * value**2, arguments[1] ** 2)]
            elif use.concept == h.CANONICAL_HYPERPLANES:
                pairs += [(1, arguments[0] * arguments[1])]
        return (sympy.Le(small, large, evaluate=False) for small, large in pairs if small != large)
