"""What authors take for granted: that a label is 1 or -1, and that weights sum to 1.

A link that needs one of these is not accepted, since the text does not say so. But it is no slip.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.knowledge import Knowledge
from symbounds.manuscript.elaboration.step_atoms import Head, all_atoms, factors, is_a, names_in
from symbounds.manuscript.justification.link_questions import LinkQuestion


def holds_tacitly(question: LinkQuestion) -> bool:
    richer = (*_with_unit_labels(question), *_with_normalised_weights(question))
    return any(replace(question, knowledge=each).proof() is not None for each in richer)


def _with_unit_labels(question: LinkQuestion) -> Iterator[Knowledge]:
    """A y is taken for a label if it has an index, or stands beside a weight vector."""
    own = {each for side in question.values for each in names_in(side)}
    labels = {each for each in own if each.label == "y"}
    is_learning = any(each.letter in ("w", "theta") for each in own) or any(
        atom.is_a(Head.INDEX) and atom.family in labels for atom in all_atoms(question.claim.gap)
    )
    if labels and is_learning:
        knowledge = copy(question.knowledge)
        unit = {each: knowledge.traits.get(each, frozenset()) | {"unit"} for each in labels}
        knowledge.traits = knowledge.traits | unit
        yield knowledge


def _with_normalised_weights(question: LinkQuestion) -> Iterator[Knowledge]:
    sums = (atom for side in question.values for atom in all_atoms(side) if atom.is_a(Head.SUM))
    totals = {
        total.with_body(part): None
        for total in sums
        for part in factors(total.body)
        if is_a(part, Head.INDEX) and part.letter in letters.SHARES and part.body in total.bound
    }
    for total in totals:
        knowledge = copy(question.knowledge)
        fact = Fact(ZeroComparison(total - 1, "="), Status.ASSUMED, total)
        knowledge.facts = [fact, *knowledge.facts]
        yield knowledge
