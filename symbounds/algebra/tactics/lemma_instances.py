"""The stock lemmas, applied to the functions that a goal holds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.polynomial import (
    ONE,
    ZERO,
    GaveUp,
    Poly,
    Unknown,
    UnknownKind,
    divide,
    single,
)
from symbounds.algebra.search import SignGoal
from symbounds.algebra.tactics.lemmas import CATONI, MONOTONE, StockInequality, lemmas_about
from symbounds.intervals.functions import KLInverse

MOST_COMPARED = 6


@dataclass(frozen=True, eq=False)
class CandidateFact:
    """A claim, how to prove it if it is needed, and the atoms it is about (none: all that vary)."""

    claim: SignClaim
    prove: Callable[[], Proof | None]
    about: frozenset[Unknown] = frozenset()


def known(claim: SignClaim, rule: ProverRule, reason: str, *terms: Poly) -> CandidateFact:
    return CandidateFact(claim, lambda: Proof(claim, rule, reason, terms=terms))


def instance(
    goal: SignGoal, lemma: StockInequality, args: tuple[Poly, ...], about: set[Unknown]
) -> Iterator[CandidateFact]:
    """The lemma at these arguments, if it is defined there and its conditions hold."""
    goal.search.effort.spend(1 + sum(arg.size for arg in args) // 4)
    rewrite, conditions = goal.normaliser(), lemma.conditions(*args)
    try:
        if not all(goal.probes.allow(*each) and rewrite.shows(each) for each in conditions):
            return
        claim = SignClaim(lemma.gap(rewrite, *args), lemma.strict)
    except GaveUp:
        return

    def prove() -> Proof:
        signs = tuple(rewrite.used)
        return Proof(claim, ProverRule.LEMMA, lemma.reason, signs, terms=args, lemma=lemma.name)

    yield CandidateFact(claim, prove, frozenset(about))


def calls_in(atoms: Iterable[Unknown]) -> list[Unknown]:
    return [atom for atom in dict.fromkeys(atoms) if atom.kind is UnknownKind.CALL]


def function_facts(goal: SignGoal, calls: list[Unknown]) -> Iterator[CandidateFact]:
    for larger, smaller in permutations(calls[:MOST_COMPARED], 2):
        if larger.head is smaller.head and larger.head in MONOTONE:
            yield from _monotone_pair(goal, larger, smaller)
    for call in calls:
        args = (single(call), *call.args)
        for lemma in lemmas_about(call):
            yield from instance(goal, lemma, args, {call})
        for atom in goal.poly.nested_atoms if call.head is KLInverse else ():
            if atom.kind is UnknownKind.EXP and len(atom.args[0].symbols) <= 1:
                for rate in _multiples_in(goal.poly, atom):
                    yield from instance(goal, CATONI, (*args, rate), {call})


def _multiples_in(poly: Poly, exponential: Unknown) -> list[Poly]:
    holders = (poly, *(arg for atom in poly.nested_atoms for arg in atom.args))
    sizes = {abs(e) for each in holders for m in each.terms for a, e in m if a == exponential}
    return [exponential.args[0].scaled(size) for size in sorted(sizes)]


def _monotone_pair(goal: SignGoal, larger: Unknown, smaller: Unknown) -> Iterator[CandidateFact]:
    changes = zip(MONOTONE[larger.head], larger.args, smaller.args, strict=True)
    gaps = [(direction, a - b) for direction, a, b in changes if a != b]
    claims = [SignClaim(gap.scaled(direction)) for direction, gap in gaps]
    claim = SignClaim(single(larger) - single(smaller))

    def prove() -> Proof | None:
        proofs = goal.show_all(*claims)
        reason, terms = f"{larger.head.__name__} is monotone", (single(smaller), single(larger))
        return Proof(claim, ProverRule.MONOTONE, reason, proofs, terms=terms) if proofs else None

    if all(direction for direction, _ in gaps) and all(goal.probes.allow(*c) for c in claims):
        yield CandidateFact(claim, prove, frozenset((larger, smaller)))


def logarithm_of(
    goal: SignGoal, fact: CandidateFact, smaller: Poly = ZERO
) -> Iterator[CandidateFact]:
    """From a <= b, that log a <= log b. By default a is the fact's negative terms."""
    poly, rewrite = fact.claim.poly, goal.normaliser()
    smaller = smaller or Poly({m: -c for m, c in poly if c < 0})
    if not smaller or not goal.probes.allow(smaller, True):
        return
    try:
        high, low = rewrite.log(poly + smaller), rewrite.log(smaller)
        claim = SignClaim(high - low, fact.claim.strict)
    except GaveUp:
        return

    def prove() -> Proof | None:
        proof, reason = fact.prove(), "the logarithm is increasing"
        return proof and Proof(
            claim, ProverRule.EXPONENTIALS, reason, (*rewrite.used, proof), terms=(low, high)
        )

    yield CandidateFact(claim, prove)


def replace_function(goal: SignGoal) -> Proof | None:
    """Put a lemma's bound in the place of a function, or of its logarithm."""
    usable = list(_usable_facts(goal))
    # A lemma that settles the goal at a glance is looked for before any is pursued.
    for attempt in (replace(goal, depth=1), goal):
        for atom, fact in usable:
            with suppress(GaveUp):
                if proof := _eliminate(attempt, atom, fact):
                    return proof
    return None


def _usable_facts(goal: SignGoal) -> Iterator[tuple[Unknown, CandidateFact]]:
    for fact in function_facts(goal, calls_in(goal.poly.nested_atoms)):
        call = min(fact.about)
        yield call, fact
        if (log := Unknown(UnknownKind.LOG, args=(single(call),))) in goal.poly.atoms:
            yield from ((log, lifted) for lifted in logarithm_of(goal, fact))


def _eliminate(goal: SignGoal, atom: Unknown, fact: CandidateFact) -> Proof | None:
    unit = ((atom, 1),)
    wanted, offered = (
        Poly({divide(m, unit): c for m, c in poly if unit[0] in m})
        for poly in (goal.poly, fact.claim.poly)
    )
    if not wanted or not offered or not goal.probes.allow(wanted * offered):
        return None
    rewrite = goal.normaliser()
    factor = wanted * rewrite.power(offered, -1)
    rest = goal.poly - factor * fact.claim.poly
    spare = goal.strict and fact.claim.strict and goal.probes.allow(factor, True)
    proofs = goal.show_all(SignClaim(factor, spare), SignClaim(rest, goal.strict and not spare))
    lemma = fact.prove() if proofs else None
    if not proofs or not lemma:
        return None
    premises = (*rewrite.used, lemma, *proofs)
    return goal.by(ProverRule.SUM, "putting in that bound", *premises, terms=(factor, ZERO, ONE))
