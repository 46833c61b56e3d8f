"""A constant for the rate of a sum or an expectation, by the rules for steps."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from sympy import Expr, S

from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.elaboration.step_atoms import BINDERS, atoms_in, names_in
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.manuscript.rates.regions import RateRegion, direction, is_range_of_a_limit

_MULTIPLES, _EFFORT = (8, 4, 2, 1), 12


class Shown(NamedTuple):
    constant: Expr
    question: LinkQuestion
    proof: LinkStep


def shown_by_steps(region: RateRegion) -> Shown | None:
    """The least of a few whole numbers that will do. It hides no letter."""
    claim = region.claim
    if region.sets or region.choices or not any(a.is_a(*BINDERS) for a in atoms_in(claim.excess)):
        return None
    if not any(map(direction, names_in(claim.excess))):
        return None
    found = list(_while_proved(region))
    if found and claim.is_two_sided and not _question(region, S.Zero, claim.excess).proof(_EFFORT):
        return None
    return found[-1] if found else None


def _while_proved(region: RateRegion) -> Iterator[Shown]:
    for multiple in map(S, _MULTIPLES):
        question = _question(region, region.claim.excess, multiple * region.claim.order)
        if (proof := question.proof(_EFFORT)) is None:
            return
        yield Shown(multiple, question, proof)


def _question(region: RateRegion, small: Expr, large: Expr) -> LinkQuestion:
    knowledge = copy(region.knowledge)
    # The usual range of a count replaces that of the text, and an earlier assertion may be wrong.
    kept = (
        fact
        for fact in knowledge.facts
        if fact.status is not Status.ASSERTED and not is_range_of_a_limit(fact)
    )
    knowledge.facts = [*kept, *(Fact(claim, Status.STANDING) for claim in region.usual)]
    return LinkQuestion(
        knowledge, Side(small, (), False), "<=", Side(large, (), False), lambda _: True
    )
