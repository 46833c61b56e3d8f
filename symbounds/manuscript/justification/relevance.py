"""Spare the search the facts, and the links, with which it can get nowhere."""

from collections import Counter
from collections.abc import Sequence

from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    names_in,
    stands_bare,
    terms,
)
from symbounds.manuscript.justification.premises import Premises

MOST_ASSERTIONS = 10
_HAVE_RULES = letters.COMPLEXITIES | {"KL", "kl", "D", "d", "TV", "E", "Cov", "cov"}


def relevant(facts: Sequence[Fact], sides: Sequence[Expr]) -> list[Fact]:
    """The facts less those that bring in a name which nothing could take out again.

    Of too many assertions, those are kept that the author points to, or that have its names.
    """
    own = frozenset().union(*map(names_in, sides))
    kept = [fact for fact in facts if not _is_on_the_way(fact)]
    while True:
        asserted = {fact.links[0].chain[0] if fact.links else fact: fact for fact in kept}
        counts = Counter(each for key in asserted for each in _names_from(key, kept))
        useful = [
            fact
            for fact in kept
            if fact.status is not Status.ASSERTED
            or all(each in own or counts[each] > 1 for each in _names(fact))
        ]
        if len(useful) == len(kept):
            break
        kept = useful
    assertions = sorted(
        (fact for fact in kept if fact.status is Status.ASSERTED and not _gives_a_function(fact)),
        key=lambda fact: (
            bool(fact.links) and not fact.is_pointed_to,
            len(_names(fact) - own) - len(_names(fact) & own) / 2,
        ),
    )
    return [fact for fact in kept if fact not in assertions[MOST_ASSERTIONS:]]


def _gives_a_function(fact: Fact) -> bool:
    """As `f(u) = u - 1` does, which is a definition in all but its words."""
    subject = fact.subject
    if subject is None or not subject.is_a(Head.CALL) or subject.family in names_in(fact.value):
        return False
    return all(is_a(part, Head.NAME) for part in subject.parts) and len(fact.links) == 1


def without_namesakes(facts: list[Fact], sides: Sequence[Expr]) -> list[Fact]:
    r"""The facts less those on a `\lambda_t`, where the link has only an unrelated `\lambda`."""
    own = [atom for side in sides for atom in all_atoms(side)]
    plain = {a for a in own if a.is_a(Head.NAME) and a.letter in letters.POSITIVE}
    plain -= {atom.family for atom in own if atom.parts}
    indexed = {
        fact: plain.intersection(a.family for a in all_atoms(fact.claim.gap) if a.is_a(Head.INDEX))
        for fact in (facts if plain else ())
    }
    related = {
        each for fact, some in indexed.items() for each in some if stands_bare(each, fact.claim.gap)
    }
    return [fact for fact in facts if indexed.get(fact, set()) <= related]


def _names(fact: Fact) -> frozenset[Atom]:
    return names_in(fact.claim.gap) - fact.variables


def _names_from(source: object, facts: Sequence[Fact]) -> frozenset[Atom]:
    own = (f for f in facts if f is source or (f.links and f.links[0].chain[0] is source))
    return frozenset().union(*map(_names, own))


def _is_on_the_way(fact: Fact) -> bool:
    """Whether it is one link from the middle of a long chain, which nobody cites."""
    link = fact.links[0] if len(fact.links) == 1 else None
    return bool(link and link.previous and len(link.chain) > 2 and fact.status is Status.ASSERTED)


def is_hopeless(claim: ZeroComparison, premises: Premises) -> bool:
    """Whether a claim in normal form turns on a quantity of which nothing is known."""
    atoms = atoms_in(claim.gap)
    known = {each for fact in premises.facts for each in names_in(fact.claim.gap)}
    for atom in atoms:
        others = (other for other in atoms if other != atom)
        is_lone = not any(atom.family in other.free for other in others)
        if atom.family and is_lone and atom.family not in known:
            is_usual = atom.letter in _HAVE_RULES and atom.is_a(Head.CALL)
            has_sign = claim.sign != "=" and any(True for _ in premises.unstated.about(atom))
            is_once = sum(1 for term in terms(claim.gap) if term.has(atom)) == 1
            is_term = claim.gap.coeff(atom).is_Rational and claim.gap.coeff(atom) != 0
            if is_once and is_term and not (is_usual or has_sign):
                return True
    return False
