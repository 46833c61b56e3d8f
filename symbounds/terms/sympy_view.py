"""A term as SymPy sees it, which is how it reaches the prover, the evaluator and the user.

SymPy simplifies as it builds, so the view equals the term only where the term is defined.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import sympy

from symbounds.core.symbols import fresh
from symbounds.intervals import build, power
from symbounds.terms import tree
from symbounds.terms.binders import BINDERS
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import PI, REAL_FUNCTIONS, SQRT
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import IllFormedError, opened, spine
from symbounds.terms.tree import Abstraction, Application, Number, Operator, Term, Variable

RELATIONS: dict[Operator, Any] = {
    tree.AT_MOST: sympy.Le,
    tree.BELOW: sympy.Lt,
    tree.AT_LEAST: sympy.Ge,
    tree.ABOVE: sympy.Gt,
    tree.DIFFERENT: sympy.Ne,
    EQUAL: sympy.Eq,
}
FIELD = (tree.ADD, tree.SUBTRACT, tree.NEGATE, tree.MULTIPLY, tree.DIVIDE, tree.POWER)
_CASTS = (tree.AS_REAL, tree.WHOLE)
_ARITHMETIC = frozenset([*FIELD, *_CASTS, *REAL_FUNCTIONS])


def is_arithmetic(term: Term) -> bool:
    """Whether the view looks inside a term. It does not inside a variable, a mean or a supremum."""
    if isinstance(term, Application):
        return term.operator in _ARITHMETIC
    return isinstance(term, Number)


def is_formula(term: Term) -> bool:
    """Whether a user is shown the inside of a term: arithmetic, and also a sum or an integral."""
    return is_arithmetic(term) or term.is_a(*BINDERS.values())


def is_comparison(term: Term) -> bool:
    """Whether a proposition is an equation or inequality between real numbers."""
    return term.is_a(*RELATIONS) and sort_of(term.parts[0]) == tree.REAL


def atoms(term: Term) -> Iterator[Term]:
    """The largest parts of a number or a comparison that are not arithmetic."""
    if is_arithmetic(term) or term.is_a(*RELATIONS, tree.IS_INTEGER):
        for part in term.parts:
            yield from atoms(part)
    else:
        yield term


def shown_atoms(term: Term) -> Iterator[Term]:
    """The atoms, and in place of a sum, product, integral or formula those inside it."""
    for atom in atoms(term):
        if isinstance(atom, Abstraction):
            variable, body = opened(atom)
            yield from (inner for inner in shown_atoms(body) if inner != variable)
        elif is_formula(atom):
            yield from (inner for part in atom.parts for inner in shown_atoms(part))
        else:
            yield atom


def factors(term: Term) -> list[Term]:
    """Terms that are all different from 0 just if this one is, given that it is defined."""
    if term.is_a(tree.MULTIPLY, tree.DIVIDE, tree.NEGATE):
        return [factor for part in term.parts for factor in factors(part)]
    is_power = term.is_a(tree.POWER) and isinstance(term.parts[1], Number) and term.parts[1].value
    return factors(term.parts[0]) if is_power else [term]


def usual_name(atom: Term) -> str:
    """The name of its variable or of its operator."""
    head, _ = spine(atom)
    return head.spelling if isinstance(head, Variable) else head.operator.name  # type: ignore[attr-defined]


@dataclass
class View:
    """Names each atom by a symbol of its own. `sees` says which terms are no atoms."""

    name: Callable[[Term], str] = usual_name
    sees: Callable[[Term], bool] = is_arithmetic
    symbols: dict[Term, sympy.Symbol] = field(default_factory=dict)

    @property
    def terms(self) -> dict[sympy.Symbol, Term]:
        """The atom that each symbol names."""
        return {symbol: atom for atom, symbol in self.symbols.items()}

    def relation(self, comparison: Term) -> sympy.Rel:
        """An equation or inequality, which SymPy is not asked to decide."""
        if not isinstance(comparison, Application) or not is_comparison(comparison):
            raise IllFormedError(f"{comparison} compares no numbers")
        sides = map(self.expression, comparison.arguments)
        return RELATIONS[comparison.operator](*sides, evaluate=False)

    def expression(self, term: Term) -> sympy.Expr:
        """A real or natural number, or a formula in one."""
        if isinstance(term, Abstraction):
            return self._formula(term)
        if isinstance(term, Number):
            return sympy.Integer(term.value)
        if not isinstance(term, Application) or not self.sees(term):
            return self.symbol(term)
        if term.is_a(tree.MULTIPLY, tree.DIVIDE, tree.NEGATE):
            return build(sympy.Mul, *self._factors(term))
        if term.is_a(tree.SUBTRACT):
            return self.expression(term.parts[0] + -term.parts[1])
        arguments = [self.expression(argument) for argument in term.arguments]
        if term.is_a(*BINDERS.values()):
            formula, *limits = arguments
            return term.operator.sympy(formula.expr, (*formula.variables, *limits))
        if term.is_a(*_CASTS, PI):
            return arguments[0] if arguments else sympy.pi
        if term.is_a(SQRT):
            return power(arguments[0], sympy.S.Half)
        heads = {tree.ADD: sympy.Add, tree.POWER: sympy.Pow}
        return build(heads.get(term.operator, term.operator.sympy), *arguments)

    def symbol(self, atom: Term) -> sympy.Symbol:
        """The symbol of an atom, which no other atom has."""
        if atom not in self.symbols:
            if sort_of(atom) not in (tree.REAL, tree.NATURAL):
                raise IllFormedError(f"{atom} is not a number")
            self.symbols[atom] = fresh(sympy.Symbol(self.name(atom)), self.symbols.values())
        return self.symbols[atom]

    def _formula(self, function: Abstraction) -> sympy.Lambda:
        """Its variable gets a name that nothing else has, and then gives it up."""
        for atom in shown_atoms(function):
            self.symbol(atom)
        variable, body = opened(function, (v for atom in self.symbols for v in atom.variables))
        self.symbols[variable] = fresh(sympy.Symbol(function.name), self.symbols.values())
        expression = self.expression(body)
        return sympy.Lambda(self.symbols.pop(variable), expression)

    def _factors(self, term: Term) -> list[sympy.Expr]:
        """All at once, since SymPy multiplies a lone number into a sum."""
        if term.is_a(tree.NEGATE):
            return [sympy.S.NegativeOne, *self._factors(term.parts[0])]
        if not term.is_a(tree.MULTIPLY, tree.DIVIDE):
            return [self.expression(term)]
        first, second = map(self._factors, term.parts)
        if term.is_a(tree.DIVIDE):
            second = [power(factor, sympy.S.NegativeOne) for factor in second]
        return first + second
