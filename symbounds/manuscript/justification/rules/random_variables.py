"""What the rules that need a law ask about the variables under a mean."""

from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
    holding,
)
from symbounds.manuscript.elaboration.randomness import drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
)
from symbounds.manuscript.justification.goals import (
    EQUAL,
    Goal,
    Replacement,
)
from symbounds.manuscript.justification.proofs import Rule


def varying_in(goal: Goal, expr: Expr, mean: Atom) -> set[Atom]:
    return set(goal.premises.randomness.random_parts(expr, mean))


def is_sign(goal: Goal, atom: Expr) -> bool:
    return goal.premises.randomness.is_sign(atom) or goal.premises.randomness.may_be_sign(atom)


def by_law(
    goal: Goal, rule: Rule, part: Atom, value: Expr, about: set[Atom], side: int = EQUAL
) -> Replacement:
    """An estimate that rests on the law of some variables, which is a guess for unnamed signs."""
    randomness = goal.premises.randomness
    guessed = {a.family for a in about if randomness.may_be_sign(a) and not randomness.is_sign(a)}
    claims = [holding("random signs", each) for each in guessed]
    labels = {a.family for a in about if a.letter == "y" and not randomness.has(a.family, "unit")}
    claims += (
        ZeroComparison(each**2 - 1, "=") for each in labels if each and rule is Rule.SYMMETRY
    )
    return goal.guessing(rule, part, value, side, *claims, cost=0.7)


def averages(mean: Atom, sign: Atom) -> bool:
    return mean.parts[0] == 0 or sign.family in drawn_by(mean)
