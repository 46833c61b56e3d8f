"""An assertion at the values that the text later chooses for its parameters."""

from dataclasses import replace

from sympy import Expr

from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.quantifiers import Quantifiers
from symbounds.manuscript.elaboration.randomness import Randomness
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    Atom,
    Head,
    all_atoms,
    names_in,
    substituted,
)

_DEEPEST_CHOICE = 4


def with_choices(
    facts: list[Fact],
    names: frozenset[Atom],
    traits: dict[Atom, frozenset[str]],
    quantifiers: Quantifiers,
) -> list[Fact]:
    """The facts, latest first, and then each assertion with the later choices put in.

    One that does not allow a choice is withdrawn. A parameter among the link's `names` stays.
    """
    choices, kept, added = list[Fact](), list[Fact](), list[Fact]()
    for fact in facts:
        if fact.subject and fact.subject.is_a(Head.NAME) and fact.status is Status.DEFINED:
            choices.append(fact)
        elif fact.status is Status.ASSERTED:
            used, values = _chosen(choices, names_in(fact.claim.gap))
            early = [values[each] for each in _fixed_early(fact, quantifiers) & values.keys()]
            if early and any(map(Randomness((), facts, traits).varies, early)):
                continue
            if values and not values.keys() & names:
                added.append(_at(fact, values, used))
        kept.append(fact)
    return kept + added


def _fixed_early(fact: Fact, quantifiers: Quantifiers) -> frozenset[Atom]:
    """The parameter of a mean, or of a bound that may fail, is chosen before the draw."""
    means = (atom for atom in all_atoms(fact.claim.gap) if atom.is_a(*AVERAGES))
    inside = frozenset().union(*(mean.free for mean in means))
    free = fact.variables.union(*(quantifiers.quantified(each.sentence) for each in fact.links[:1]))
    return free if fact.is_likely else free & inside


def _at(fact: Fact, values: dict[Atom, Expr], choices: list[Fact]) -> Fact:
    return replace(
        fact.with_values(values),
        subject=None,
        places=(*fact.places, *(place for each in choices for place in each.places)),
        singly=fact.singly.union(*(names_in(values[v]) for v in fact.singly & values.keys())),
    )


def _chosen(choices: list[Fact], names: frozenset[Atom]) -> tuple[list[Fact], dict[Atom, Expr]]:
    """The choices that bear on some names, and the values that they give them."""
    used: list[Fact] = []
    values: dict[Atom, Expr] = {each: each for each in names}
    for _ in choices[:_DEEPEST_CHOICE]:
        for choice in choices:
            is_needed = any(choice.subject in names_in(value) for value in values.values())
            if is_needed and choice.subject:
                used += [choice] * (choice not in used)
                pair = {choice.subject: choice.value}
                values = {key: substituted(value, pair) for key, value in values.items()}
    return used, {key: value for key, value in values.items() if key != value}
