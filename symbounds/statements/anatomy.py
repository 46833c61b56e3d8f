"""A theorem taken apart: what it assumes, what ranges in it, and what it measures."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from symbounds.core.errors import UnsoundStepError
from symbounds.statements.applications import (
    concept_of,
    is_number,
    is_sample,
    is_supposed,
)
from symbounds.statements.concepts import (
    Law,
    OwnSupposition,
    Quantity,
)
from symbounds.statements.own import is_own
from symbounds.statements.setting import (
    AMONG_FIRST,
    UP_TO,
    WITH_CONFIDENCE,
)
from symbounds.statements.shape import Shape
from symbounds.terms.logic import EQUAL
from symbounds.terms.sorts import arguments_of, sort_of
from symbounds.terms.substitution import IllFormedError, apply, subterms
from symbounds.terms.sympy_view import is_comparison, shown_atoms
from symbounds.terms.tree import (
    IS_INTEGER,
    Application,
    Term,
    Variable,
)


class Anatomy:
    """The parts of one theorem, still as terms.

    `assumed` has its hypotheses and guards. The user's `lemmas` and `assumptions` are among those,
    each with what it says. `parts` has all that the theorem mentions.
    """

    def __init__(self, hypotheses: Sequence[Term], conclusion: Term) -> None:
        free = conclusion.variables.union(*(hypothesis.variables for hypothesis in hypotheses))
        self.shape = shape = Shape.of(conclusion, free)
        self.assumed = (*hypotheses, *shape.guards)
        self.lemmas = {
            term: Shape.of(term.parts[0], free)
            for term in self.assumed
            if is_supposed(term) and not concept_of(term, OwnSupposition)
        }
        self.assumptions = {
            term: self._compared(term.parts[0])
            for term in self.assumed
            if concept_of(term, OwnSupposition)
        }
        numbers = (*self.assumed, shape.claim, shape.law, shape.chance)
        self.parts = [term for term in numbers if term is not None]

    def atoms(self) -> Iterator[Term]:
        """Every parameter and quantity, those of the claim first."""
        shapes = self.lemmas.values()
        supposed = [n for s in shapes for n in (s.claim.parts[1], s.chance) if n is not None]
        supposed += (part for parts in self.assumptions.values() for part in parts)
        numbers = [self.shape.claim, *self.parts, *supposed, *self.uniform]
        numbers += [] if self.size is None else [self.size]
        for number in numbers:
            if is_comparison(number) or number.is_a(IS_INTEGER) or is_number(number):
                for atom in shown_atoms(number):
                    yield atom
                    numbers += (part for part in atom.parts if concept_of(atom) and is_number(part))
            elif not number.is_a(AMONG_FIRST) and not concept_of(number, Law):
                numbers += filter(is_number, number.parts)

    def _compared(self, supposed: Term) -> tuple[Term, ...]:
        """A user's comparison on the sample at hand, and then its chance of failing, if any."""
        if not supposed.is_a(WITH_CONFIDENCE):
            require(is_comparison(supposed), "an assumption is odd")
            return (supposed,)
        law, chance, event = supposed.parts
        samples = (
            v
            for v in (self.shape.sample, *self.shape.ranging)
            if v and v.sort == sort_of(law).parts[0]
        )
        sample = next(samples, None)
        require(
            sample and (law == self.shape.law or sample != self.shape.sample),
            "an assumption has another law",
        )
        comparison = apply(event, sample)  # type: ignore[arg-type]
        require(is_comparison(comparison), "an assumption is odd")
        return comparison, chance

    @cached_property
    def concepts(self) -> list[Application]:
        """Every use of a concept, but for those in the user's lemmas."""
        parts = [part for part in self.parts if not is_supposed(part)]
        parts += (compared[0] for compared in self.assumptions.values())
        found = (term for part in parts for term in subterms(part) if concept_of(term))
        return list(dict.fromkeys(found))  # type: ignore[arg-type]

    @cached_property
    def size(self) -> Term | None:
        """The size of the sample that the quantities are about."""
        samples = [v for v in (self.shape.sample, *self.shape.ranging) if v and is_sample(v)]
        sizes = {sample.sort.parts[1] for sample in samples[-1:]}
        supposed = (shape.claim.parts[0] for shape in self.lemmas.values())
        for use in (*self.concepts, *supposed):
            if not (is_own(use) or (concept_of(use, Law) and len(samples) > 1)):
                sizes |= {v for p, v in arguments_of(use).items() if p.name == "m"}
        if len(sizes) > 1:
            raise UnsoundStepError("the result would have two sample sizes, and a bound has one")
        return next((size for size in sizes if not getattr(size, "owner", "")), None)

    @cached_property
    def index_ranges(self) -> list[Term]:
        """The guards that say how far each index runs."""
        return [guard for guard in self.shape.guards if guard.is_a(UP_TO, AMONG_FIRST)]

    @cached_property
    def indices(self) -> list[Term]:
        """The index of each union, outermost first."""
        return [guard.parts[0] for guard in self.index_ranges]

    @cached_property
    def uniform(self) -> list[Variable]:
        """The parameters for all of whose values it holds at once."""
        return [v for v in self.shape.ranging if is_number(v) and v not in self.indices]

    @cached_property
    def member(self) -> Variable | None:
        """The variable that ranges over a class, if there is one."""
        members = [v for v in self.shape.ranging if not is_number(v) and not is_sample(v)]
        require(len(members) <= 1, "it ranges over two members")
        return next(iter(members), None)

    @cached_property
    def given(self) -> list[Term]:
        """The equations that say what value a quantity has, which then stands nowhere else."""
        elsewhere = [self.shape.claim.parts[1], *(t for t in self.parts if not t.is_a(EQUAL))]
        used = {part for term in elsewhere if term != self.shape.claim for part in subterms(term)}
        equations = (term for term in self.assumed if term.is_a(EQUAL))
        given = {e.parts[0]: e for e in equations if concept_of(e.parts[0], Quantity)}
        return [equation for quantity, equation in given.items() if quantity not in used]


def require(condition: object, fault: str) -> None:
    """Refuse a theorem that no statement could show in full."""
    if not condition:
        raise IllFormedError(f"a theorem cannot be shown as a bound: {fault}")
