"""A goal's terms as a person would group them: by the root or exponential that they carry."""

from collections import defaultdict

from symbounds.algebra.forms.polynomial import Monomial, Poly, Rational, radical_part
from symbounds.algebra.search import SignGoal


def groups(poly: Poly) -> list[Poly]:
    grouped: dict[Monomial, dict[Monomial, Rational]] = defaultdict(dict)
    for monomial, coefficient in poly:
        grouped[radical_part(monomial, constants=not poly.symbols)][monomial] = coefficient
    return [Poly(terms) for terms in grouped.values()]


def sides(goal: SignGoal) -> tuple[list[Poly], list[Poly]]:
    """The groups on the larger side, and those that belong on the smaller side, negated."""
    larger, smaller = [], []
    for group in groups(goal.poly):
        if goal.probes.direction(group) < 0:
            smaller.append(-group)
        else:
            larger.append(group)
    return larger, smaller
