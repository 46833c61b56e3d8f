"""A polynomial written out as one formula, for the steps that look inside its atoms."""

from collections.abc import Mapping

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.as_sympy import expression
from symbounds.algebra.forms.polynomial import Monomial, Poly, Unknown, UnknownKind, single, total
from symbounds.coq.coq_text import CoqPrinter
from symbounds.derivation.certificate.evidence.scope import ProofScope
from symbounds.derivation.certificate.evidence.term_reading import TermReader
from symbounds.derivation.certificate.evidence.writer_context import Later
from symbounds.terms.from_sympy import term_of
from symbounds.terms.tree import REAL, Term, Variable


class WrittenPolynomial:
    """If a `symbol` is given, each product of atoms that lack it stays whole, as a variable."""

    def __init__(self, poly: Poly, symbol: Unknown | None = None) -> None:
        self._symbol = symbol
        self._leaves: dict[Poly, Variable] = {}
        self.term = term_of(expression(self._general(poly)), lambda s: Variable(s.name, REAL))

    @property
    def variable(self) -> Variable:
        assert self._symbol
        return self._leaf(single(self._symbol))

    def reader(
        self, scope: ProofScope, value: Poly | None = None, why: Later | None = None
    ) -> TermReader:
        """Reads the formula with a value for the symbol, which `why` may prove to be its own."""
        leaves: dict[Term, Poly] = {variable: poly for poly, variable in self._leaves.items()}
        if value is None:
            return TermReader(scope, leaves)
        reasons: Mapping[Term, Later] = {self.variable: why} if why else {}
        return TermReader(scope, {**leaves, self.variable: value}, reasons)

    def printer(self, scope: ProofScope, name: str = "") -> CoqPrinter:
        """Prints the formula, with this name for the symbol if one is given."""
        printer = CoqPrinter()
        printer.names.update({v: scope.spell(poly).text for poly, v in self._leaves.items()})
        printer.names.update({self.variable: name} if name else {})
        return printer

    def _leaf(self, poly: Poly) -> Variable:
        return self._leaves.setdefault(poly, Variable(f"x{len(self._leaves)}", REAL))

    def _stand_in(self, poly: Poly) -> Unknown:
        return Unknown(UnknownKind.SYMBOL, sympy.Symbol(self._leaf(poly).name))

    def _general(self, poly: Poly) -> Poly:
        return total(Poly({self._monomial(monomial): c}) for monomial, c in poly)

    def _monomial(self, monomial: Monomial) -> Monomial:
        fixed = tuple(x for x in monomial if self._symbol and self._symbol not in x[0].symbols)
        powers = [(self._atom(atom), e) for atom, e in monomial if (atom, e) not in fixed]
        powers += [(self._stand_in(Poly({fixed: mpq(1)})), 1)] if fixed else []
        return tuple(sorted(powers))

    def _atom(self, atom: Unknown) -> Unknown:
        if atom.kind is UnknownKind.SYMBOL:
            return self._stand_in(single(atom))
        return Unknown(atom.kind, atom.head, tuple(map(self._general, atom.args)))
