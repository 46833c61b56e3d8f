"""Inequalities that may help with a goal. Each is proved only if it turns out to be needed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice, permutations
from math import inf

from symbounds.algebra.forms.as_sympy import exponent_of
from symbounds.algebra.forms.claims import ProverRule, SignClaim
from symbounds.algebra.forms.factoring import content
from symbounds.algebra.forms.polynomial import (
    GaveUp,
    Monomial,
    Poly,
    Rational,
    Unknown,
    UnknownKind,
    divide,
    height,
    number,
    radical_part,
    single,
    term,
    variable_part,
)
from symbounds.algebra.search import GIVEN, SignGoal
from symbounds.algebra.tactics.lemma_instances import (
    MOST_COMPARED,
    CandidateFact,
    calls_in,
    function_facts,
    instance,
    known,
    logarithm_of,
)
from symbounds.algebra.tactics.lemmas import EXP_LEMMAS, HOEFFDING, LOG_LEMMAS

_LARGEST_LOG_MULTIPLE = 4


def order_facts(goal: SignGoal) -> list[CandidateFact]:
    """The conditions, what the functions satisfy, and which logarithm or root is the larger."""
    conditions = _bearing_on(goal)
    calls = calls_in((*goal.poly.nested_atoms, *(a for c in conditions for a in c.poly.atoms)))
    plain = [
        *(known(fact, ProverRule.GIVEN, GIVEN) for fact in conditions),
        *function_facts(goal, calls),
    ]
    inside = {atom for log in _logarithms(goal) for atom in log.args[0].atoms}
    related = (fact for fact in plain if inside.intersection(fact.claim.poly.atoms))
    lifted = [log for fact in related for log in logarithm_of(goal, fact)]
    return [*plain, *lifted, *_ordered_logarithms(goal), *_ordered_radicals(goal)]


def tangent_facts(goal: SignGoal) -> list[CandidateFact]:
    """The logarithm and the exponential against their tangents and the like."""
    return [*_logarithm_tangents(goal), *_exponential_tangents(goal), *_moment_bounds(goal)]


def _bearing_on(goal: SignGoal) -> list[SignClaim]:
    """The conditions that are linked to the goal's symbols; all, if they may be contradictory."""
    facts, symbols = goal.region.facts, goal.region.linked(goal.poly.symbols)
    return [fact for fact in facts if fact.poly.symbols & symbols or not goal.probes.size]


def _conjecture(goal: SignGoal, poly: Poly, about: set[Unknown]) -> Iterator[CandidateFact]:
    if poly and goal.probes.size and goal.probes.allow(poly):
        yield CandidateFact(SignClaim(poly), lambda: goal.show(poly), frozenset(about))
        if goal.strict and goal.probes.allow(poly, True):
            yield CandidateFact(
                SignClaim(poly, True), lambda: goal.show(poly, True), frozenset(about)
            )


def _logarithms(goal: SignGoal) -> list[Unknown]:
    return [atom for atom in goal.poly.atoms if atom.kind is UnknownKind.LOG and atom.symbols]


def _ordered_logarithms(goal: SignGoal) -> Iterator[CandidateFact]:
    for log in _logarithms(goal):
        yield from _logarithm_limits(goal, log)
        yield from _logarithms_of_terms(goal, log)
    for merged in _merged_logarithms(goal):
        about = {atom for atom in merged.atoms if atom.symbols}
        yield from _conjecture(goal, merged, about)
        yield from _conjecture(goal, -merged, about)


def _logarithm_limits(goal: SignGoal, log: Unknown) -> Iterator[CandidateFact]:
    """Exact limits, such as log(n + 1) >= log 2, which a rounded range would blunt."""
    low, high, low_open, high_open = goal.region.ranges.of(log.args[0])
    for direction, end, is_open in ((1, low, low_open), (-1, high, high_open)):
        if 0 < end < inf and height(end) <= 64:
            small, large = (goal.normaliser().log(number(end)), single(log))[::direction]
            claim = SignClaim(large - small, is_open)
            yield known(claim, ProverRule.EXPONENTIALS, "the logarithm is increasing", small, large)


def _logarithms_of_terms(goal: SignGoal, log: Unknown) -> Iterator[CandidateFact]:
    """The logarithm of a sum against that of one term, and of a multiple of that term."""
    argument = log.args[0]
    for monomial, coefficient in argument if len(argument) > 1 else ():
        if coefficient > 0 and variable_part(monomial):
            part = term(monomial, coefficient)
            sides = ((part, argument), (argument, part), (argument, part.scaled(len(argument))))
            for smaller, larger in sides:
                for fact in _conjecture(goal, larger - smaller, set()):
                    yield from logarithm_of(goal, fact, smaller)


def _merged_logarithms(goal: SignGoal) -> list[Poly]:
    """Sums of logarithms that may have been one before it was split."""
    logs = _logarithms(goal)[:MOST_COMPARED]
    pairs = (
        single(a) - single(b)
        for a, b in combinations(logs, 2)
        if goal.region.linked(a.symbols) & b.symbols
    )
    return [m for m in dict.fromkeys((*pairs, *_with_one_cofactor(goal.poly))) if len(m) > 1]


def _with_one_cofactor(poly: Poly) -> Iterator[Poly]:
    sums: dict[Monomial, dict[Monomial, Rational]] = defaultdict(dict)
    for monomial, coefficient in poly:
        for atom, exponent in monomial:
            if atom.kind is UnknownKind.LOG and exponent == 1:
                sums[divide(monomial, ((atom, 1),))][((atom, 1),)] = coefficient
    for terms in sums.values():
        varying = Poly({m: c for m, c in terms.items() if variable_part(m)})
        if not varying:
            continue
        # As integers; and with the logarithm of a sum taken once, as in log(1 + x/sqrt(m)).
        of_sums = (c for ((log, _),), c in varying if len(log.args[0]) > 1)
        scales = (content(varying) * (1 if min(varying)[1] > 0 else -1), *islice(of_sums, 1))
        for unit in (merged.scaled(1 / s) for s in scales for merged in (varying, Poly(terms))):
            if all(abs(c) <= _LARGEST_LOG_MULTIPLE and c.denominator <= 2 for _, c in unit):
                yield unit


def _logarithm_tangents(goal: SignGoal) -> Iterator[CandidateFact]:
    for merged in (*map(single, _logarithms(goal)), *_merged_logarithms(goal)):
        about = {atom for atom in merged.atoms if atom.symbols}
        below = Poly({m: -c for m, c in merged if c < 0})
        try:
            ratio = goal.normaliser().exp(merged + below), goal.normaliser().exp(below)
        except GaveUp:
            continue
        for lemma in LOG_LEMMAS:
            yield from instance(goal, lemma, (merged, *ratio), about)
            yield from instance(goal, lemma, (-merged, *reversed(ratio)), about)


def _moment_bounds(goal: SignGoal) -> Iterator[CandidateFact]:
    for log in _logarithms(goal):
        argument = log.args[0]
        parts = {
            tuple(item for item in m if item[0].kind is UnknownKind.EXP) for m in argument.terms
        }
        if len(parts) == 2 and () in parts:
            growing = max(parts)
            b = Poly({divide(m, growing): c for m, c in argument if growing[0] in m})
            args = (single(log), argument - b.times(growing), b, exponent_of(growing))
            yield from instance(goal, HOEFFDING, args, {log})


def _radical_pairs(goal: SignGoal) -> Iterator[tuple[Monomial, Monomial, set[Unknown]]]:
    parts = list(dict.fromkeys(((), *map(radical_part, goal.poly.terms))))[:MOST_COMPARED]
    for first, second in permutations(parts, 2):
        yield first, second, {atom for atom, _ in (*first, *second)}


def _ordered_radicals(goal: SignGoal) -> Iterator[CandidateFact]:
    for first, second, about in _radical_pairs(goal) if len(goal.poly) > 2 else ():
        yield from _conjecture(goal, term(first) - term(second), about)
    for atom in goal.poly.atoms:
        if atom.kind is UnknownKind.BASE and atom.symbols:
            yield known(SignClaim(atom.args[0]), ProverRule.DEFINED, "its sign was shown above")


def _exponential_tangents(goal: SignGoal) -> Iterator[CandidateFact]:
    for first, second, about in _radical_pairs(goal):
        if all(atom.kind is UnknownKind.EXP for atom in about):
            exponent = exponent_of(divide(first, second))
            for lemma in EXP_LEMMAS:
                yield from instance(goal, lemma, (exponent, term(first), term(second)), about)
