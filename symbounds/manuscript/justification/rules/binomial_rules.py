"""Pascal's rule, and the usual bounds on one binomial coefficient."""

from collections.abc import Iterator

import sympy

from symbounds.intervals import power
from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
)
from symbounds.manuscript.justification.goals import (
    ABOVE,
    EQUAL,
    Goal,
    Replacement,
)
from symbounds.manuscript.justification.proofs import Rule


def estimates(goal: Goal) -> Iterator[Replacement]:
    coefficients = [part for part in goal.parts if isinstance(part, sympy.binomial)]
    whole = goal.frame.whole.union(goal.premises.unstated.whole)
    for part in coefficients:
        size, chosen = part.args
        if chosen.is_Integer and chosen < 0:
            yield goal.lemma(Rule.PASCAL, part, sympy.S.Zero, EQUAL, cost=0)
        if any(other.args[0] == size - 1 for other in coefficients):
            value = sympy.binomial(size - 1, chosen) + sympy.binomial(size - 1, chosen - 1)
            yield goal.lemma(Rule.PASCAL, part, value, EQUAL)
        is_whole = size.as_coeff_Add()[0].is_Integer and size.as_coeff_Add()[1] in whole
        if (
            is_whole
            and goal.sign != "="
            and any(isinstance(each, sympy.factorial) for each in goal.parts)
        ):
            value = power(size, chosen) / sympy.factorial(chosen)
            yield goal.lemma(Rule.BINOMIAL, part, value, ABOVE, ZeroComparison(size, ">="))
