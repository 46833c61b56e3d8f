"""Terms as the SymPy expressions that the search's own arithmetic works on, and back."""

from functools import lru_cache

from sympy import Expr, Symbol

from symbounds.manuscript.elaboration.step_atoms import Atom, Head, atoms_in, mapped
from symbounds.terms.from_sympy import term_of
from symbounds.terms.sympy_view import View, atoms
from symbounds.terms.tree import Abstraction, Application, Term, Variable


class OperandLayout:
    """Names each atom by its structure, so that equal polynomials come back as equal terms."""

    def __init__(self) -> None:
        self._view = View()
        self._terms: dict[str, Term] = {}

    def expression(self, term: Term) -> Expr:
        for atom in atoms(term):
            self.symbol(atom)
        return self._view.expression(term)

    def symbol(self, atom: Term) -> Expr:
        if atom not in self._view.symbols:
            symbol = self._view.symbols[atom] = Atom(Head.OPAQUE, spelling(atom))
            self._terms[symbol.name] = atom
        return self._view.symbols[atom]

    def term(self, expr: Expr) -> Term:
        return term_of(mapped(expr, _plain), lambda symbol: self._terms[symbol.name])

    def mentions(self, expr: Expr, variable: Variable) -> bool:
        return any(variable in self._terms[atom.name].variables for atom in atoms_in(expr))


def _plain(atom: Atom) -> Symbol:
    return Symbol(atom.name, real=True)


@lru_cache(maxsize=2**14)
def spelling(term: Term) -> str:
    """A text for a term. Texts keep their order when a binder is opened with a newer variable."""
    if isinstance(term, Variable):
        return f"~{term.owner}" if term.owner else term.name
    if isinstance(term, Application):
        return f"({term.operator.name} {' '.join(map(spelling, term.arguments))})"
    return f"[{spelling(term.body)}]" if isinstance(term, Abstraction) else repr(term)
