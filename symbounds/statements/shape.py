"""The conclusion of a bound, taken apart and put together."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from symbounds.statements.setting import PROBABILITY, REACHES, WITH_CONFIDENCE
from symbounds.terms.logic import AND, EQUAL, EXISTS, FOR_ALL, IMPLIES, for_all, for_some
from symbounds.terms.substitution import IllFormedError, abstract, opened
from symbounds.terms.tree import (
    ABOVE,
    AT_LEAST,
    AT_MOST,
    BELOW,
    Abstraction,
    Application,
    Operator,
    Term,
    Variable,
)


class Form(Enum):
    """What a statement says of its `left` side and its `bound`."""

    TAIL = "Pr[left >= threshold] <= bound"
    COMPLEMENT = "Pr[left < threshold] >= bound"
    CONFIDENCE = "left <= bound, with probability at least 1 - failure"
    SURE = "left <= bound, on every sample"
    EQUALITY = "left = bound, on every sample"


OPPOSITES = {REACHES: BELOW, ABOVE: AT_MOST}
"""The comparison in the event of a tail, and the one that holds outside it."""
_SIGNS = {
    Form.TAIL: (BELOW, AT_MOST),
    Form.COMPLEMENT: (BELOW, AT_MOST),
    Form.CONFIDENCE: (AT_MOST,),
    Form.SURE: (AT_MOST,),
    Form.EQUALITY: (EQUAL,),
}


@dataclass(frozen=True)
class Shape:
    """The `claim` holds for all values of the `ranging` variables that meet the `guards`.

    If there is a `law`, that is an event about the `sample`, and `chance` is the number that its
    probability is compared with. In a tail the claim is what holds outside the event.
    """

    form: Form
    claim: Term
    ranging: tuple[Variable, ...] = ()
    guards: tuple[Term, ...] = ()
    law: Term | None = None
    chance: Term | None = None
    sample: Variable | None = None

    @staticmethod
    def of(conclusion: Term, taken: Iterable[Variable] = ()) -> "Shape":
        """The parts of a conclusion, with a new variable for each bound one."""
        taken = {*taken, *conclusion.variables}
        if conclusion.is_a(WITH_CONFIDENCE):
            form, (law, chance, event) = Form.CONFIDENCE, conclusion.parts
        elif conclusion.is_a(AT_MOST, AT_LEAST) and conclusion.parts[0].is_a(PROBABILITY):
            form = Form.TAIL if conclusion.is_a(AT_MOST) else Form.COMPLEMENT
            (law, event), chance = conclusion.parts[0].parts, conclusion.parts[1]
        else:
            claim, *rest = _quantified(conclusion, taken, FOR_ALL, IMPLIES)
            return Shape(Form.EQUALITY if claim.is_a(EQUAL) else Form.SURE, claim, *rest)  # type: ignore[arg-type]
        sample, body = _opened(event, taken)
        words = (EXISTS, AND) if form is Form.TAIL else (FOR_ALL, IMPLIES)
        claim, ranging, guards = _quantified(body, {*taken, sample}, *words)
        if form is Form.TAIL:
            if not isinstance(claim, Application) or claim.operator not in OPPOSITES:
                raise IllFormedError(f"{claim} is not the event of a tail")
            claim = OPPOSITES[claim.operator](*claim.arguments)
        return Shape(form, claim, ranging, guards, law, chance, sample)

    @property
    def is_usual(self) -> bool:
        """Whether its claim has a sign that its form can be printed with."""
        return self.claim.is_a(*_SIGNS[self.form])

    @property
    def conclusion(self) -> Term:
        """The whole, as one proposition."""
        claim = for_all(self.ranging, self.claim, self.guards)
        if self.law is None or self.chance is None or self.sample is None:
            return claim
        if self.form is Form.CONFIDENCE:
            return WITH_CONFIDENCE(self.law, self.chance, abstract(self.sample, claim))
        if self.form is Form.COMPLEMENT:
            return PROBABILITY(self.law, abstract(self.sample, claim)) >= self.chance
        sign = next(sign for sign, opposite in OPPOSITES.items() if self.claim.is_a(opposite))
        event = for_some(self.ranging, sign(*self.claim.parts), self.guards)
        return PROBABILITY(self.law, abstract(self.sample, event)) <= self.chance


def _opened(function: Term, taken: set[Variable]) -> tuple[Variable, Term]:
    if not isinstance(function, Abstraction):
        raise IllFormedError(f"{function} is not written out")
    return opened(function, taken)


def _quantified(
    term: Term, taken: set[Variable], quantifier: Operator, connective: Operator
) -> tuple[Term, tuple[Variable, ...], tuple[Term, ...]]:
    variables: list[Variable] = []
    guards = []
    while term.is_a(quantifier, connective):
        if term.is_a(quantifier):
            variable, term = _opened(term.parts[0], {*taken, *variables})
            variables.append(variable)
        else:
            guard, term = term.parts
            guards.append(guard)
    return term, tuple(variables), tuple(guards)
