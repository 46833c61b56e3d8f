"""What follows from some assumptions: by lookup, by the catalogue's lemmas, or by arithmetic."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from symbounds.catalog.steps import logic_lemmas, order_lemmas
from symbounds.catalog.steps.index import BACKWARD, FORWARD
from symbounds.catalog.steps.range_lemmas import RANGES
from symbounds.derivation.tactics.applying import (
    applied,
    conjuncts,
    cut,
    motive,
    reversed_equation,
    rewritten,
)
from symbounds.derivation.tactics.tidying import field_view, shortenings, tidied
from symbounds.kernel import theorem as kernel
from symbounds.kernel.oracle import NotShownError
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import Quantity
from symbounds.statements.limits import subject
from symbounds.statements.view import concept_of
from symbounds.terms import tree
from symbounds.terms.definedness import conditions_of
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.matching import Bindings
from symbounds.terms.sorts import match
from symbounds.terms.substitution import exchange, in_dependency_order, substitute
from symbounds.terms.sympy_view import atoms, factors, is_comparison
from symbounds.terms.tree import Application, Term, Variable

_SIMPLE_SIZE = 9
_MIRRORED = {tree.AT_MOST: tree.AT_LEAST, tree.BELOW: tree.ABOVE, EQUAL: EQUAL}
_MIRRORED |= {mirror: sign for sign, mirror in _MIRRORED.items()}


def is_numeric(proposition: Term) -> bool:
    """Whether arithmetic can use a proposition, or be asked about it."""
    return is_comparison(proposition) or proposition.is_a(tree.IS_INTEGER)


def mirrored(comparison: Term) -> Term:
    """`y >= x` for `x <= y`."""
    return _MIRRORED[comparison.operator](*reversed(comparison.parts))  # type: ignore[attr-defined]


def as_mirrored(theorem: Theorem) -> Theorem:
    """The same comparison, written the other way round."""
    pattern = theorem.conclusion.operator(order_lemmas.x, order_lemmas.y)  # type: ignore[attr-defined]
    values = dict(zip((order_lemmas.x, order_lemmas.y), theorem.conclusion.parts, strict=True))
    return cut(
        kernel.instantiate(values, kernel.arithmetic((pattern,), mirrored(pattern))), theorem
    )


class Consequences:
    """Proves goals from what is `assumed`, from `facts`, and with the `variables` at hand."""

    def __init__(
        self,
        assumed: Iterable[Term],
        facts: Iterable[Theorem] = (),
        variables: Iterable[Variable] = (),
    ) -> None:
        self.assumed, self._facts, self._variables = tuple(assumed), tuple(facts), {*variables}
        self._answers: dict[Term, Theorem | None] = {}
        self._ranges: dict[Term, list[Theorem]] = {}

    @cached_property
    def _known(self) -> dict[Term, Theorem]:
        known = [*map(kernel.assume, self.assumed), *self._facts]
        pairs = ((lemma, theorem) for lemma in FORWARD for theorem in tuple(known))
        known += [applied(x, t) for x, t in pairs if match(x.hypotheses[0], t.conclusion)]
        return {theorem.conclusion: theorem for theorem in reversed(known)}

    def has(self, goal: Term) -> bool:
        """Whether this very proposition is among the assumptions and facts."""
        return goal in self._known

    def prove(self, goal: Term) -> Theorem | None:
        """A proof of the goal, if one is found."""
        if goal in self._known:
            return self._known[goal]
        if goal not in self._answers:
            self._answers[goal] = None  # A goal cannot help to prove itself.
            self._answers[goal] = self._search(goal)
        return self._answers[goal]

    def settled(self, theorem: Theorem, but: Iterable[Term] = ()) -> Theorem | Term:
        """The theorem under what is assumed alone, or else a hypothesis that does not follow."""
        allowed = {*self.assumed, *but}
        for hypothesis in (each for each in theorem.hypotheses if each not in allowed):
            if (proof := self.prove(hypothesis)) is None:
                return hypothesis
            theorem = cut(theorem, proof)
        return theorem

    def tidy(self, theorem: Theorem, places: Sequence[int] = (0, 1)) -> Theorem:
        """The theorem with these arguments of its conclusion in their shorter spelling."""
        for place in places:
            for old, new in shortenings(theorem.conclusion.parts[place]):
                if (equation := self._equation(old, new)) is None:
                    break
                theorem = rewritten(theorem, equation, [place])
        return theorem

    def instances(self, lemma: Citation, values: Bindings | None) -> Iterator[Theorem]:
        """The lemma at these values, wherever its premises can be proved."""
        if values is not None:
            for bindings, proofs in self._met(lemma.hypotheses, values):
                yield applied(lemma, *proofs, values=bindings)

    def _met(
        self, premises: Sequence[Term], values: Bindings
    ) -> Iterator[tuple[Bindings, list[Theorem]]]:
        if not premises:
            yield values, []
            return
        for bindings, proof in self._ways(premises[0], values):
            for final, proofs in self._met(premises[1:], bindings):
                yield final, [proof, *proofs]

    def _ways(self, premise: Term, values: Bindings) -> Iterator[tuple[Bindings, Theorem]]:
        """A premise with a variable that is still open must be met by something in sight."""
        if premise.variables <= values.keys():
            proof = self.prove(substitute(premise, values))
            yield from [] if proof is None else [(values, proof)]
        elif premise.is_a(logic_lemmas.AT_HAND):
            for variable in in_dependency_order(self._variables):
                if (bindings := match(premise.parts[0], variable, values)) is not None:
                    yield (
                        bindings,
                        applied(logic_lemmas.ANYTHING, goal=logic_lemmas.AT_HAND(variable)),
                    )
        else:
            for term, proof in self._known.items():
                if (bindings := match(premise, term, values)) is not None:
                    yield bindings, proof

    def _search(self, goal: Term) -> Theorem | None:
        if is_comparison(goal) and not goal.is_a(tree.DIFFERENT):
            if mirrored(goal) in self._known:
                return as_mirrored(self._known[mirrored(goal)])
            if goal.is_a(EQUAL) and (equation := self._by_field(*goal.parts)):
                return equation
        if shortenings(goal) and (proof := self._through_tidied(goal)):
            return proof
        if is_numeric(goal):
            return self._by_arithmetic(goal)
        assert isinstance(goal, Application)
        for lemma in (each for each in BACKWARD if each.conclusion.is_a(goal.operator)):
            if proof := next(self.instances(lemma, match(lemma.conclusion, goal)), None):
                return proof
        return None

    def _through_tidied(self, goal: Term) -> Theorem | None:
        (old, new), *_ = shortenings(goal)
        equation = self._equation(old, new)
        proof = equation and self.prove(exchange(goal, {old: new}))
        if not equation or not proof:
            return None
        return kernel.rewrite(motive(goal, old), reversed_equation(equation), proof)

    def _equation(self, old: Term, new: Term) -> Theorem | None:
        return (
            self._by_arithmetic(EQUAL(old, new))
            if old.is_a(tree.AS_REAL)
            else self._by_field(old, new)
        )

    def _by_field(self, left: Term, right: Term) -> Theorem | None:
        """Proves the equation for variables in place of all else, to keep the question small."""
        if left == right:
            return applied(logic_lemmas.SAME, goal=EQUAL(left, right))
        view = field_view()
        if (view.expression(left) - view.expression(right)).together().expand() != 0:
            return None
        names = {atom: Variable(f"x{k}", tree.REAL) for k, atom in enumerate(view.symbols, 1)}
        goal = exchange(EQUAL(left, right), names)
        divisors = (x for need in conditions_of([goal]) for x in factors(need.parts[0]))
        facts = tuple(dict.fromkeys(tree.DIFFERENT(x, 0) for x in divisors if x.variables))
        with suppress(NotShownError):
            general = kernel.arithmetic(facts, goal)
            theorem = kernel.instantiate({v: atom for atom, v in names.items()}, general)
            proofs = [self.prove(hypothesis) for hypothesis in theorem.hypotheses]
            return cut(theorem, *filter(None, proofs)) if all(proofs) else None
        return None

    def _by_arithmetic(self, goal: Term) -> Theorem | None:
        """Most goals need only the simple facts, and Coq is much quicker without the others."""
        tried = None
        for is_simple in (True, False):
            facts = self._linked(goal, is_simple=is_simple)
            if facts.keys() != tried:
                tried = facts.keys()
                with suppress(NotShownError):
                    return cut(kernel.arithmetic(tuple(facts), goal), *facts.values())
        return None

    def _linked(self, goal: Term, *, is_simple: bool) -> dict[Term, Theorem]:
        """The numeric facts about the goal's atoms, about the atoms of those, and so on."""
        numeric = {term: set(atoms(term)) for term in reversed(self._known) if is_numeric(term)}
        facts: dict[Term, Theorem] = {}
        seen = list(dict.fromkeys(atoms(goal)))
        for atom in seen:
            found = [
                self._known[term]
                for term, about in numeric.items()
                if atom in about
                and not (is_simple and tidied(term).size > _SIMPLE_SIZE + _bulk(about))
            ]
            for fact in (*found, *self._range_of(atom)):
                facts.setdefault(fact.conclusion, fact)
                seen += (
                    other for other in dict.fromkeys(atoms(fact.conclusion)) if other not in seen
                )
        return facts

    def _range_of(self, atom: Term) -> list[Theorem]:
        if atom not in self._ranges:
            self._ranges[atom] = []
            lemmas = RANGES.usual if concept_of(atom, Quantity) else ()
            found = (t for x in lemmas for t in self.instances(x, match(subject(x), atom)))
            theorem = next(found, None)
            self._ranges[atom] = conjuncts(theorem) if theorem else []
        return self._ranges[atom]


def _bulk(found: Iterable[Term]) -> int:
    """How much of a fact's size lies inside its atoms."""
    return sum(atom.size - 1 for atom in found)
