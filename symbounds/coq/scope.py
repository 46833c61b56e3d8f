"""The variables of one Coq statement.

A concept's Coq template has holes, like its text. Besides the holes of `core.concepts`:

- `«D»`, `«laws»` and `«y»` are the shared objects below, `«s»` is the sample, `«i»` the member;
- `«F_kernel»`, `«G_index»` and so on are the objects that belong to a family, below;
- `«m»` and `«n_nat»` are naturals, and any other parameter is a real.

A scope fills templates, and binds exactly the variables that they turn out to use.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import sympy

from symbounds.coq.terms import Level, Printer, Term, UnprintableError, safe_name
from symbounds.core.concepts import Concept, Use
from symbounds.core.statement import Statement
from symbounds.core.symbols import MEANINGS

SHARED = {
    "last": "nat",
    "D": "law Z",
    "laws": "nat -> law Z",
    "y": "Z -> R",
    "any_law": "law (sample Z «m»)",
}
# Each kind of object that a family can have: the prefix of its name, and its type.
KINDS = {
    "index": ("I_", "Type"),
    "class": ("", "«F_index» -> Z -> R"),
    "variable": ("", "Z -> R"),
    "function": ("", "sample Z «m» -> R"),
    "terms": ("terms_", "nat -> Z -> R"),
    "widths": ("c_", "nat -> R"),
    "kernel": ("K_", "Z -> Z -> R"),
    "prior": ("P_", "law «F_index»"),
    "weights": ("p_", "«F_index» -> R"),
    "algorithm": ("run_", "sample Z «m» -> «F_index»"),
    "steps": ("steps_", "forall k, sample Z k -> law Z"),
    "differences": ("X_", "forall k, sample Z k -> Z -> R"),
}

_HOLE = re.compile("«(\\w+)»")
_POSITIONS = "FGH"
# The catalogue's symbols keep their names, except those that the library has as functions.
_KEPT_NAMES = MEANINGS.keys() - {"emp_risk", "errors", "rad", "emp_rad", "growth", "trace"}


@dataclass(frozen=True)
class Binder:
    """A bound variable: a parameter, an object of a family, or a shared object."""

    name: str
    type: str
    symbol: sympy.Symbol | None = None
    family: str = ""
    kind: str = ""
    per_copy: bool = False


def symbol_name(symbol: sympy.Symbol) -> str:
    """The Coq identifier of a parameter."""
    if symbol != sympy.Symbol(symbol.name):
        raise UnprintableError("a symbol with SymPy assumptions of its own cannot go to Coq")
    known = re.sub(r"_[0-9]{1,3}\Z", "", symbol.name) in _KEPT_NAMES
    return str(symbol.name) if known else safe_name(symbol.name, "u")


def family_name(family: str, kind: str) -> str:
    """The Coq identifier of one of a family's objects."""
    prefix = KINDS[kind][0]
    known = re.fullmatch(r"[AFGHXfh][0-9]{0,3}", family) or (prefix and family == "D")
    return prefix + (family if known else safe_name(family, "family"))


@dataclass
class Scope:
    """Prints the parts of one statement. `values` stand in for symbols, and are not bound."""

    statement: Statement
    values: Mapping[sympy.Symbol, Term] = field(default_factory=dict)
    naturals: Mapping[sympy.Symbol, Term] = field(default_factory=dict)
    used: dict[str, Binder] = field(default_factory=dict)

    @property
    def printer(self) -> Printer:
        return Printer(self._real_symbol, self._natural_symbol)

    @property
    def size(self) -> str:
        return self.printer.natural(self.statement.size).argument

    @property
    def binders(self) -> tuple[Binder, ...]:
        """The variables used so far, each after those that its type mentions."""
        order = [*SHARED, *KINDS]

        def rank(binder: Binder) -> tuple[int, int, str]:
            if binder.symbol is not None:
                return 1, not binder.type.endswith("nat"), binder.name
            return 2 * (binder.kind != "index"), order.index(binder.kind), binder.name

        return (Binder("Z", "Type"), *sorted(self.used.values(), key=rank))

    def real(self, expr: sympy.Expr) -> Term:
        return self.printer.real(expr)

    def fill(self, template: str, use: Use[Concept] | None = None) -> str:
        """A template, about the families and arguments of a use."""
        families, values = (use.families, use.values) if use else ((), {})
        arguments = {symbol.name: value for symbol, value in values.items()}
        return self._filled(template, families, arguments)

    def object(self, family: str, kind: str) -> str:
        """One of a family's objects."""
        family = self.index_owner(family) if kind == "index" else family
        type_ = self._filled(KINDS[kind][1], (family,), {})
        copies = self.statement.copies
        if copies:
            type_ = f"forall {symbol_name(copies.index)} : nat, {type_}"
        name = family_name(family, kind)
        return self._bind(Binder(name, type_, None, family, kind, bool(copies))).argument

    def _filled(
        self, template: str, families: tuple[str, ...], arguments: Mapping[str, sympy.Expr]
    ) -> str:
        return _HOLE.sub(lambda hole: self._hole(hole[1], families, arguments), template)

    def _hole(
        self, hole: str, families: tuple[str, ...], arguments: Mapping[str, sympy.Expr]
    ) -> str:
        stem, _, suffix = hole.partition("_")
        if hole in arguments:
            return self.real(arguments[hole]).argument
        if suffix == "nat":
            return self.printer.natural(arguments[stem]).argument
        if hole in SHARED:
            return self._bind(Binder(hole, self.fill(SHARED[hole]), kind=hole)).text
        if stem in _POSITIONS:
            return self.object(families[_POSITIONS.index(stem)], suffix or "class")
        if hole == "f":
            return f"({self.object(families[0], 'class')} i)"
        return self.size if hole == "m" else {"s": "s", "i": "i"}[hole]

    def index_owner(self, family: str) -> str:
        """Classes that are related member by member share the index of the first by name."""
        related = {family}
        links = [set(u.families) for u in self.statement.hypotheses if u.concept.same_index]
        for _ in links:
            related = related.union(*(link for link in links if link & related))
        return min(related)

    def _bind(self, binder: Binder) -> Term:
        self.used[binder.name] = binder
        if binder.per_copy and self.statement.copies:
            return Term(f"{binder.name} {symbol_name(self.statement.copies.index)}")
        return Term(binder.name, Level.ATOM)

    def _parameter(self, symbol: sympy.Symbol) -> Term:
        statement, copies = self.statement, self.statement.copies
        if symbol in statement.uniform or (copies and symbol == copies.index):
            return Term(symbol_name(symbol), Level.ATOM)
        varies = bool(copies and symbol in copies.varying)
        type_ = "nat -> " * varies + self.type_of(symbol)
        return self._bind(Binder(symbol_name(symbol), type_, symbol, per_copy=varies))

    def type_of(self, symbol: sympy.Symbol) -> str:
        copies = self.statement.copies
        whole = symbol in self.statement.counts or (copies and symbol == copies.index)
        return "nat" if whole else "R"

    def _real_symbol(self, symbol: sympy.Symbol) -> Term:
        if symbol in self.values:
            return self.values[symbol]
        if use := self.statement.meanings.get(symbol):
            return Term(self.fill(use.concept.coq, use))
        natural = self._natural_symbol(symbol)
        return Term(f"INR {natural.argument}") if natural else self._parameter(symbol)

    def _natural_symbol(self, symbol: sympy.Symbol) -> Term | None:
        if symbol in self.naturals:
            return self.naturals[symbol]
        is_bound = symbol not in self.values and symbol not in self.statement.meanings
        return self._parameter(symbol) if is_bound and self.type_of(symbol) == "nat" else None
