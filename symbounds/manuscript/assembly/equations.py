"""Citing a lemma, and putting equals for equals in the parts of a term."""

from collections.abc import Callable
from functools import lru_cache, reduce

from symbounds.catalog.steps import logic_lemmas
from symbounds.core.errors import SymboundsError
from symbounds.derivation.tactics.applying import applied, reversed_equation
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import IllFormedError, abstract, substitute
from symbounds.terms.sympy_view import is_arithmetic
from symbounds.terms.tree import REAL, Application, Operand, Term, Variable, as_sort

Conversion = Callable[[Term], Theorem]
"""Gives an equation with the term on its left."""


class NotAssembledError(SymboundsError):
    """A step that the kernel was not led through. It may still be right."""


def by(lemma: Citation, *premises: Theorem, **values: Operand) -> Theorem:
    """A lemma at values for its variables, by name, with a proof of each of its hypotheses."""
    terms = (lemma.conclusion, *lemma.hypotheses)
    variables = {v for term in terms for v in term.variables if v.name in values}
    theorem = applied(
        lemma, *premises, values={v: as_sort(values[v.name], REAL) for v in variables}
    )
    if not set(theorem.hypotheses) <= {each for p in premises for each in p.hypotheses}:
        raise IllFormedError(f"a hypothesis of {lemma.name} is left open")
    return theorem


def left(equation: Theorem) -> Term:
    return equation.conclusion.parts[0]


def right(equation: Theorem) -> Term:
    return equation.conclusion.parts[1]


@lru_cache(maxsize=2**12)
def same(term: Term) -> Theorem:
    return applied(logic_lemmas.SAME, goal=EQUAL(term, term))


def is_trivial(equation: Theorem) -> bool:
    return left(equation) == right(equation)


def chained(*equations: Theorem) -> Theorem:
    """a = c, from a = b and b = c."""

    def joined(first: Theorem, second: Theorem) -> Theorem:
        if is_trivial(first) or is_trivial(second):
            return second if is_trivial(first) else first
        hole = Variable("x", REAL, "hole")
        return kernel.rewrite(abstract(hole, EQUAL(left(first), hole)), second, first)

    return reduce(joined, equations)


def is_atom(term: Term) -> bool:
    return not is_arithmetic(term)


class Exchange:
    """A term `before`, and `after` a conversion of its outermost real parts that are `chosen`.

    It enters no binder, and with `is_deep` unset no atom either.
    """

    def __init__(
        self,
        term: Term,
        convert: Conversion,
        chosen: Callable[[Term], bool] = is_atom,
        *,
        is_deep: bool = False,
    ) -> None:
        self._convert, self._chosen, self._is_deep = convert, chosen, is_deep
        self._holes: dict[Term, Term] = {}
        self._equations: dict[Variable, Theorem] = {}
        self.before, self._frame = term, self._framed(term)
        self.after = substitute(self._frame, {v: right(e) for v, e in self._equations.items()})

    @classmethod
    def of_arguments(cls, atom: Term, convert: Conversion) -> "Exchange":
        """For the numbers that an atom is applied to, and the limits of its range."""
        return cls(atom, convert, lambda part: part is not atom, is_deep=True)

    @classmethod
    def by_equation(cls, term: Term, equation: Theorem) -> "Exchange":
        return cls(term, lambda _: equation, lambda part: part == left(equation))

    def _framed(self, term: Term) -> Term:
        is_real = sort_of(term) == REAL
        if is_real and self._chosen(term):
            if term not in self._holes:
                self._holes[term] = self._hole_for(self._convert(term))
            return self._holes[term]
        if not isinstance(term, Application) or (is_real and is_atom(term) and not self._is_deep):
            return term
        return Application(term.operator, tuple(map(self._framed, term.arguments)))

    def _hole_for(self, equation: Theorem) -> Term:
        if is_trivial(equation):
            return left(equation)
        hole = Variable("x", REAL, f"hole{len(self._equations)}")
        self._equations[hole] = equation
        return hole

    @property
    def equation(self) -> Theorem:
        """before = after, for a number."""
        return _carried(same(self.before), EQUAL(self.before, self._frame), self._equations)

    def forwards(self, theorem: Theorem) -> Theorem:
        """The proposition after, from the one before."""
        return _carried(theorem, self._frame, self._equations)

    def backwards(self, theorem: Theorem) -> Theorem:
        """The proposition before, from the one after."""
        turned = {hole: reversed_equation(each) for hole, each in self._equations.items()}
        return _carried(theorem, self._frame, turned)


def _carried(theorem: Theorem, frame: Term, equations: dict[Variable, Theorem]) -> Theorem:
    values = {hole: left(equation) for hole, equation in equations.items()}
    for hole, equation in equations.items():
        del values[hole]
        theorem = kernel.rewrite(abstract(hole, substitute(frame, values)), equation, theorem)
        values[hole] = right(equation)
    return theorem


def onwards(equation: Theorem, convert: Conversion) -> Theorem:
    """The equation, continued by a conversion of its right side."""
    return chained(equation, convert(right(equation)))


def in_place(term: Term, place: int, equation: Theorem) -> Theorem:
    """That a term keeps its value when the equation is used on this one argument."""
    assert isinstance(term, Application)
    hole = Variable("x", REAL, "hole")
    parts = tuple(hole if at == place else part for at, part in enumerate(term.parts))
    frame = EQUAL(term, Application(term.operator, parts))
    return _carried(same(term), frame, {} if is_trivial(equation) else {hole: equation})
