"""Inequalities that may help with a goal. Each is proved only if it turns out to be needed."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, permutations
from math import inf

from symbounds.algebra.forms.claims import Claim, Proof
from symbounds.algebra.forms.factoring import content
from symbounds.algebra.forms.polynomial import (
    Atom,
    GaveUp,
    Kind,
    Monomial,
    Poly,
    Rational,
    divide,
    height,
    number,
    single,
    term,
    variable_part,
)
from symbounds.algebra.search import GIVEN, Goal
from symbounds.algebra.tactics.lemmas import EXP_LEMMAS, LOG_LEMMAS, MONOTONE, Lemma, lemmas_about
from symbounds.algebra.tactics.sides import radical_part

_MOST_COMPARED = 6
_LARGEST_LOG_MULTIPLE = 4


@dataclass(frozen=True, eq=False)
class Fact:
    """A claim, how to prove it, and the atoms it is about (none: all that vary)."""

    claim: Claim
    prove: Callable[[], Proof | None]
    about: frozenset[Atom] = frozenset()


def known(claim: Claim, reason: str, *premises: Proof) -> Fact:
    return Fact(claim, lambda: Proof(claim, reason, premises))


def facts_for(goal: Goal) -> list[Fact]:
    given = [known(fact, GIVEN) for fact in goal.region.facts]
    atoms = list(goal.poly.nested_atoms)
    atoms += [atom for fact in goal.region.facts for atom in fact.poly.atoms if atom.symbols]
    calls = [atom for atom in dict.fromkeys(atoms) if atom.kind is Kind.CALL]
    stock = [*_function_lemmas(goal, calls)]
    named = (atom for fact in stock for atom in fact.claim.poly.atoms if atom.kind is Kind.CALL)
    further = [atom for atom in dict.fromkeys(named) if atom not in calls]
    stock += [*_function_lemmas(goal, further), *_monotone_pairs(goal, calls + further)]
    logs = {atom for atom in goal.poly.atoms if atom.kind is Kind.LOG and atom.symbols}
    lifted = [log for fact in (*given, *stock) if (log := _logarithm_of(goal, fact, logs))]
    facts = [*given, *stock, *lifted, *_logarithms(goal, sorted(logs)), *_radicals(goal)]
    return list({fact.claim: fact for fact in reversed(facts) if fact.claim.poly}.values())[::-1]


def _instance(goal: Goal, lemma: Lemma, args: tuple[Poly, ...], about: set[Atom]) -> Iterator[Fact]:
    with suppress(GaveUp):
        rewrite = goal.normaliser()
        conditions = lemma.conditions(*args)
        if all(goal.probes.allow(*each) and rewrite.shows(each) for each in conditions):
            claim = Claim(lemma.gap(rewrite, *args), lemma.strict)
            proof = Proof(claim, lemma.reason, tuple(rewrite.used))
            yield Fact(claim, lambda: proof, frozenset(about))


def _function_lemmas(goal: Goal, calls: list[Atom]) -> Iterator[Fact]:
    for atom in calls:
        for lemma in lemmas_about(atom):
            yield from _instance(goal, lemma, (single(atom), *atom.args), {atom})


def _conjecture(goal: Goal, poly: Poly, about: set[Atom]) -> Iterator[Fact]:
    if poly and goal.probes.size and goal.probes.allow(poly):
        strict = goal.strict and goal.probes.allow(poly, True)
        yield Fact(Claim(poly), lambda: goal.show(poly), frozenset(about))
        if strict:
            yield Fact(Claim(poly, True), lambda: goal.show(poly, True), frozenset(about))


def _monotone_pairs(goal: Goal, calls: list[Atom]) -> Iterator[Fact]:
    for larger, smaller in permutations(calls[:_MOST_COMPARED], 2):
        if larger.head is smaller.head and larger.head in MONOTONE:
            yield from _monotone_pair(goal, larger, smaller)


def _monotone_pair(goal: Goal, larger: Atom, smaller: Atom) -> Iterator[Fact]:
    changes = zip(MONOTONE[larger.head], larger.args, smaller.args, strict=True)
    gaps = [(direction, a - b) for direction, a, b in changes if a != b]
    claims = [Claim(gap.scaled(direction)) for direction, gap in gaps]
    claim = Claim(single(larger) - single(smaller))

    def prove() -> Proof | None:
        proofs = goal.show_all(*claims)
        return Proof(claim, f"{larger.head.__name__} is monotone", proofs) if proofs else None

    if all(direction for direction, _ in gaps) and all(goal.probes.allow(*c) for c in claims):
        yield Fact(claim, prove, frozenset((larger, smaller)))


def _logarithm_of(goal: Goal, fact: Fact, logs: set[Atom]) -> Fact | None:
    """From a <= b, that log a <= log b, if it speaks of a logarithm in the goal."""
    poly = fact.claim.poly
    if not any(set(log.args[0].atoms) & set(poly.atoms) for log in logs):
        return None
    smaller = Poly({m: -c for m, c in poly if c < 0})
    if not smaller or not goal.probes.allow(smaller, True):
        return None
    rewrite = goal.normaliser()
    try:
        claim = Claim(rewrite.log(poly + smaller) - rewrite.log(smaller), fact.claim.strict)
    except GaveUp:
        return None

    def prove() -> Proof | None:
        proof = fact.prove()
        return proof and Proof(claim, "the logarithm is increasing", (*rewrite.used, proof))

    return Fact(claim, prove)


def _logarithms(goal: Goal, logs: list[Atom]) -> Iterator[Fact]:
    for log in logs:
        yield from _logarithm_limits(goal, log)
    pairs = [single(a) - single(b) for a, b in combinations(logs[:_MOST_COMPARED], 2)]
    linked = [pair for pair in pairs if _is_linked(goal, *pair.atoms)]
    for merged in dict.fromkeys((*map(single, logs), *linked, *_sums_of_logarithms(goal.poly))):
        about = {atom for atom in merged.atoms if atom.symbols}
        if len(merged) > 1:
            yield from _conjecture(goal, merged, about)
            yield from _conjecture(goal, -merged, about)
        with suppress(GaveUp):
            below = Poly({m: -c for m, c in merged if c < 0})
            ratio = goal.normaliser().exp(merged + below), goal.normaliser().exp(below)
            for lemma in LOG_LEMMAS:
                yield from _instance(goal, lemma, (merged, *ratio), about)
                yield from _instance(goal, lemma, (-merged, *reversed(ratio)), about)


def _is_linked(goal: Goal, first: Atom, second: Atom) -> bool:
    links = (fact.poly.symbols for fact in goal.probes.links)
    return bool(first.symbols & second.symbols) or any(
        link & first.symbols and link & second.symbols for link in links
    )


def _logarithm_limits(goal: Goal, log: Atom) -> Iterator[Fact]:
    """Exact limits, such as log(n + 1) >= log 2, which a rounded range would blunt."""
    reach = goal.region.ranges.of(log.args[0])
    for direction, end, is_open in (
        (1, reach.low, reach.low_open),
        (-1, reach.high, reach.high_open),
    ):
        if 0 < end < inf and height(end) <= 64:
            gap = single(log) - goal.normaliser().log(number(end))
            yield known(Claim(gap.scaled(direction), is_open), "the logarithm is increasing")


def _sums_of_logarithms(poly: Poly) -> Iterator[Poly]:
    """The logarithms that share a cofactor: they may have been one before it was split."""
    sums: dict[Monomial, dict[Monomial, Rational]] = defaultdict(dict)
    for monomial, coefficient in poly:
        for atom, exponent in monomial:
            if atom.kind is Kind.LOG and exponent == 1:
                sums[divide(monomial, ((atom, 1),))][((atom, 1),)] = coefficient
    for terms in sums.values():
        varying = Poly({m: c for m, c in terms.items() if variable_part(m)})
        for merged in (varying, Poly(terms)) if varying else ():
            unit = merged.scaled(1 / content(varying) * (1 if min(varying)[1] > 0 else -1))
            if all(abs(c) <= _LARGEST_LOG_MULTIPLE and c.denominator == 1 for _, c in unit):
                yield unit


def _radicals(goal: Goal) -> Iterator[Fact]:
    """Comparisons among the roots and among the exponentials of the goal."""
    parts = list(dict.fromkeys(((), *map(radical_part, goal.poly.terms))))[:_MOST_COMPARED]
    for first, second in permutations(parts, 2):
        about = {atom for atom, _ in (*first, *second)}
        if len(goal.poly) > 2:
            yield from _conjecture(goal, term(first) - term(second), about)
        if all(atom.kind is Kind.EXP for atom in about):
            exponent = goal.normaliser().log(term(divide(first, second)))
            for lemma in EXP_LEMMAS:
                yield from _instance(goal, lemma, (exponent, term(first), term(second)), about)
    for atom in goal.poly.atoms:
        if atom.kind is Kind.BASE and atom.symbols:
            reason = "it stands under a root, or in a denominator of this sign"
            yield known(Claim(atom.args[0]), reason)
