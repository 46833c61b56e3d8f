"""An example in which all the assumptions of a statement hold at once.

Python only proposes it, from the catalogue's stock of objects, and Coq checks it.
"""

from collections.abc import Iterator, Sequence

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import find_point
from symbounds.catalog import examples
from symbounds.coq.batch import BatchLemma
from symbounds.coq.coq_text import CoqPrinter, NotWrittenError, in_reading_order, wrapped
from symbounds.core.domain import Domain
from symbounds.core.symbols import in_order
from symbounds.intervals import substitute
from symbounds.statements.concepts import Hypothesis, OwnSupposition, Quantity
from symbounds.statements.own import is_own
from symbounds.statements.setting import AMONG_FIRST, SAMPLE, UP_TO, WITH_CONFIDENCE, Z
from symbounds.statements.shape import Shape
from symbounds.statements.view import Reading, concept_of, families_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import EQUAL, TRUE, for_some
from symbounds.terms.printing import fill
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import spine, subterms
from symbounds.terms.sympy_view import View, is_comparison
from symbounds.terms.tree import AS_REAL, IS_INTEGER, NATURAL, REAL, TYPE, Term, Variable

NO_EXAMPLE = BatchLemma("nonvacuous", "False", ["fail."])
"""Stands where no example was found, so that Coq rejects what would have needed one."""


def nonvacuous(hypotheses: Sequence[Term], reading: Reading) -> BatchLemma:
    """That the assumptions hold together, and that what ranges has some value.

    What is said of the sample, and the values given to quantities, are not assumptions of a
    theorem, and are left out. So is what concerns no object, such as that an integral is finite.
    """
    assumed = [
        term
        for term in (*hypotheses, *reading.shape.guards)
        if not any(variable.sort.is_a(SAMPLE) for variable in term.variables)
        and not (term.is_a(EQUAL) and concept_of(term.parts[0], Quantity))
        and not term.is_a(*examples.LEFT_OUT)
    ]
    variables = in_reading_order(frozenset().union(*(term.variables for term in assumed)))
    example = _Example(assumed, reading)
    text = CoqPrinter().write(for_some(variables, TRUE, assumed)).replace("), exists (", ") (")
    proof = [*(f"exists ({example.value(variable)})." for variable in variables), "instance."]
    return BatchLemma("nonvacuous", wrapped(text), proof)


class _Example:
    def __init__(self, assumed: Sequence[Term], reading: Reading) -> None:
        self._assumed, self._view = assumed, View()
        self._structural = [term for term in assumed if concept_of(term, Hypothesis)]
        indices = {term.parts[0] for term in assumed if term.is_a(UP_TO, AMONG_FIRST)}
        parts = [part for term in assumed for part in subterms(term)]
        parts += [part for term in parts if term.variables for part in subterms(sort_of(term))]
        # Each variable as it stands in one copy. Every copy has the same value.
        self._in_copy = {
            spine(part)[0]: part
            for part in sorted(parts, key=lambda part: part.size)
            if isinstance(spine(part)[0], Variable) and set(spine(part)[1]) <= indices
        }
        # A user's quantity is a constant, chosen so that what they assume of it is sure.
        supposed = (term.parts[0] for term in assumed if concept_of(term, OwnSupposition))
        self._likely = [Shape.of(term) for term in supposed if term.is_a(WITH_CONFIDENCE)]
        claimed = (part for shape in self._likely for part in subterms(shape.claim))
        self._in_copy |= {spine(part)[0]: part for part in claimed if is_own(part)}
        self._size = sympy.S.One if reading.size is None else self._view.expression(reading.size)
        self._point = self._find_point(reading.statement.name)

    def value(self, variable: Variable) -> str:
        """The variable's value in the example."""
        in_copy = self._in_copy.get(variable, variable)
        copies = len(spine(in_copy)[1]) - is_own(in_copy)
        constant = "fun _ => " * is_own(in_copy)
        return "fun _ : nat => " * copies + constant + self._value(variable, in_copy)

    def _value(self, variable: Variable, in_copy: Term) -> str:
        sort = sort_of(in_copy)
        if sort in (REAL, NATURAL):
            return "whole " * (sort == NATURAL) + self._number(self._view.symbol(in_copy))
        if variable.name in examples.OBJECTS:
            numbers = {"width": examples.WIDTH, "constant": self._constant(variable.owner)}
            holes = {name: self._number(number) for name, number in numbers.items()}
            return fill(examples.OBJECTS[variable.name], holes)
        if sort == TYPE:
            return self._index(in_copy)
        if not variable.owner:
            return "tt"
        if sort.parts[0].parts[0] == Z or sort.parts[0].parts[0].is_a(SAMPLE):
            return f"fun _ => {self._number(self._constant(variable.owner))}"
        return self._class(in_copy)

    def _class(self, members: Term) -> str:
        owner, index = spine(members)[0].owner, self._index(sort_of(members).parts[0].parts[0])  # type: ignore[attr-defined]
        for term in self._about(owner):
            concept, numbers = concept_of(term), map(self._number, self._numbers(term))
            if concept in examples.PLANES:
                return f"{examples.PLANES[concept]} (whole {next(numbers)})"
            if concept in examples.OF_PLANES and index == "plane":
                holes = {"G": f"({self._class(term.parts[1])})", "c": next(numbers, "")}
                return fill(examples.OF_PLANES[concept], holes)
        return f"flat {index} {self._number(self._constant(owner))}"

    def _index(self, sort: Term) -> str:
        planes = (term.parts[0] for term in self._structural if term.is_a(*examples.PLANES))
        return (
            "plane" if any(sort_of(each).parts[0].parts[0] == sort for each in planes) else "unit"
        )

    def _about(self, family: str) -> list[Term]:
        return [term for term in self._structural if families_of(term)[:1] == (family,)]

    def _numbers(self, hypothesis: Term) -> list[sympy.Expr]:
        concept = concept_of(hypothesis)
        values = dict(zip(concept.parameters, hypothesis.parts, strict=True))
        return [self._view.expression(values[number]) for number in concept.numbers]

    def _constant(self, family: str) -> sympy.Expr:
        for concept, rule in examples.CONSTANTS.items():
            for term in (term for term in self._about(family) if term.is_a(concept)):
                others = map(self._constant, families_of(term)[1:])
                return sympy.S.One * rule(*self._numbers(term), *others)
        return sympy.S.Zero

    def _quantity(self, term: Term) -> sympy.Expr:
        if term.is_a(*examples.MEANS):
            return self._constant(families_of(term)[0])
        for about in self._about(families_of(term)[0]) if families_of(term) else ():
            if rule := examples.QUANTITIES_OF_PLANES.get((concept_of(term), concept_of(about))):
                return rule(*self._numbers(about))
        return examples.QUANTITIES.get(concept_of(term), lambda m: sympy.S.Zero)(self._size)

    def _number(self, expression: sympy.Expr) -> str:
        value = substitute(expression, self._point)
        return CoqPrinter().argument(term_of(value, self._view.terms.__getitem__))

    def _find_point(self, name: str) -> dict[sympy.Symbol, sympy.Expr]:
        view = self._view
        numbers = (term for term in self._in_copy.values() if sort_of(term) in (REAL, NATURAL))
        symbols = {view.symbol(term): sort_of(term) for term in numbers}
        naturals = {symbol for symbol, sort in symbols.items() if sort == NATURAL}
        whole = {view.expression(t.parts[0]) for t in self._assumed if t.is_a(IS_INTEGER)}
        stated = [*self._conditions(), *(sympy.Ge(count, 0) for count in in_order(naturals))]
        values = {
            symbol: self._quantity(term)
            for term, symbol in list(view.symbols.items())
            if concept_of(term) and not is_own(term)
        }
        conditions = (substitute(condition, values) for condition in stated)
        domain = Domain(tuple(c for c in conditions if c.free_symbols), frozenset(naturals | whole))
        point = find_point(domain, in_order({*symbols, *self._size.free_symbols, examples.WIDTH}))
        if point is None:
            raise NotWrittenError(f"no example meets all the assumptions of {name}")
        return dict(point)

    def _conditions(self) -> Iterator[Relational]:
        """The numeric assumptions, and what the constants ask of the parameters."""
        pairs = [(sympy.S.Zero, examples.WIDTH)]
        yield from (self._view.relation(shape.claim) for shape in self._likely)
        for term in self._assumed:
            if is_comparison(term):
                yield self._view.relation(term)
            elif term.is_a(UP_TO, AMONG_FIRST):
                pairs += [
                    (
                        self._view.expression(AS_REAL(term.parts[0])),
                        self._view.expression(term.parts[1]),
                    )
                ]
            elif need := examples.NEEDS.get(concept_of(term)):
                pairs += need(
                    self._constant(families_of(term)[0]), self._size, *self._numbers(term)
                )
        yield from (
            sympy.Le(small, large, evaluate=False) for small, large in pairs if small != large
        )
