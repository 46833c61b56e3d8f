"""A variable in which the left side of a rate outgrows the right, whatever was left unsaid."""

import re
from typing import NamedTuple

from sympy import Expr, Pow

from symbounds.latex.read.spelling_tables import words
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.elaboration.step_atoms import Atom, Head, atoms_in, names_in
from symbounds.manuscript.rates.ratio_growth import LEVEL, Leading, Powers
from symbounds.manuscript.rates.regions import SIZES, RateRegion, direction

# Any other letter may be a parameter that is tuned to the variable.
_CONSTANTS = words("B C c D G L M R sigma")
_TUNING = re.compile(r"cho(ice|os|se)|optimi|suitabl|appropriat|\btun|balanc|regime", re.IGNORECASE)
_HOLDING = re.compile(r"fixed|constant|dependen|ignor", re.IGNORECASE)


class Divergence(NamedTuple):
    """The ratio of the sides grows with these `powers` of the variable and of its logarithms."""

    variable: Atom
    powers: Powers


def divergence_in(region: RateRegion, *, hides_logs: bool) -> Divergence | None:
    claim = region.claim
    is_known = (a.is_a(Head.NAME) and (direction(a) or a.label in _CONSTANTS) for a in region.atoms)
    if claim.is_marked or not all(is_known) or any(len(tie) > 1 for tie in region.loosely_tied):
        return None
    if _may_be_a_condition(region) or _may_be_tuned(region):
        return None
    ratio = claim.excess / claim.order
    shared = set(atoms_in(claim.excess)) & set(atoms_in(claim.order))
    for variable in sorted(filter(direction, shared), key=lambda a: (a.label not in SIZES, a.name)):
        order = region.growth(variable).of(claim.order)
        if not (order and region.growth(variable).is_positive(order.factor)):
            continue
        leading = _unbounded(ratio, variable, region, hides_logs)
        if leading and _is_free(variable, region):
            others = (each for each in region.atoms if direction(each) and each != variable)
            if not any(_may_save(each, variable, leading, region, hides_logs) for each in others):
                return Divergence(variable, leading.powers)
    return None


def _may_be_a_condition(region: RateRegion) -> bool:
    r"""`T \lesssim \sqrt{T d} + d` is there to be solved for T. Words after a link may alter it."""
    link = region.knowledge.link
    is_bare = link.left.node is not None and link.left.node.kind is Kind.NAME
    has_remark = any(word.startswith("prose") for word in link.utterance.chain.after)
    return (is_bare and not region.choices) or has_remark


def _may_be_tuned(region: RateRegion) -> bool:
    """In `T/K + K = O(sqrt(T))` the letter K stands for a choice that depends on T."""
    parts = region.claim.excess.atoms(Pow)
    divisors = {atom for part in parts if part.exp.is_negative for atom in atoms_in(part.base)}
    if any(atom in divisors and direction(atom) >= 0 for atom in region.hidden):
        return True
    return len(region.atoms) > 1 and _TUNING.search(_words(region)) is not None


def _words(region: RateRegion) -> str:
    sentence = region.knowledge.link.sentence
    near = (sentence, *sentence.lead_in[:1], *filter(None, [sentence.explanation]))
    return " ".join(each.words for each in near)


def _unbounded(ratio: Expr, variable: Atom, region: RateRegion, hides_logs: bool) -> Leading | None:
    growth = region.growth(variable)
    leading = growth.of(ratio)
    if leading is None or not (leading.powers[0] > 0 if hides_logs else leading.powers > LEVEL):
        return None
    return leading if growth.is_positive(leading.factor) else None


def _is_free(variable: Atom, region: RateRegion) -> bool:
    """Whether the text lets the variable go to its limit while the other names stay as they are."""
    is_held = {variable.letter} in region.loosely_tied or _HOLDING.search(_words(region))
    if is_held and variable.label not in SIZES:
        return False  # as after `d = O(1)`, or "for fixed d"
    own = set(region.atoms)
    for fact in region.facts:
        names = names_in(fact.claim.gap)
        if fact.subject in own and len(names) > 1:
            return False
        is_binding = names <= own or fact.status is not Status.ASSERTED
        is_seen = variable in atoms_in(fact.claim.gap) and fact.subject in (None, *own)
        if is_binding and is_seen and not region.is_eventually_true(fact, variable):
            return False
    return True


def _may_save(
    other: Atom, variable: Atom, leading: Leading, region: RateRegion, hides_logs: bool
) -> bool:
    """Whether the rate may be meant for where the other variable is further on its way.

    `d/n = O(sqrt(d/n))` is meant for n above d, and `delta T = O(sqrt(T))` for a small delta.
    """
    growth = region.growth(other)
    if variable.label in SIZES and other.label not in SIZES:
        factor = growth.of(leading.factor)
        return direction(other) < 0 and (factor is None or factor.powers[0] < 0)
    first = growth.of(region.claim.excess / region.claim.order)
    if first is None or first.powers < LEVEL:
        return True
    return _unbounded(first.factor, variable, region, hides_logs) is None
