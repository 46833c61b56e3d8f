"""One term is at most another of its shape, by the lemmas on how each operator moves."""

from symbounds.catalog.steps import order_lemmas
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.consequences import Consequences, as_mirrored
from symbounds.kernel.theorem import Theorem
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.sorts import match
from symbounds.terms.substitution import substitute
from symbounds.terms.tree import ABOVE, AT_LEAST, AT_MOST, Term, Variable


def at_most(knowledge: Consequences, smaller: Term, larger: Term) -> Theorem | None:
    """A proof that descends to the parts where the two differ, and leaves those to arithmetic."""
    goal = smaller <= larger
    if smaller == larger:
        return applied(order_lemmas.REFLEXIVE, goal=goal)
    if not knowledge.has(goal):
        for lemma in order_lemmas.MONOTONE:
            if proof := _by_parts(knowledge, lemma, goal):
                return proof
    return knowledge.prove(goal)


def _by_parts(knowledge: Consequences, lemma: Citation, goal: Term) -> Theorem | None:
    if (values := match(lemma.conclusion, goal)) is None:
        return None
    proofs = []
    for premise in lemma.hypotheses:
        wanted = substitute(premise, values)
        descends = premise.is_a(AT_MOST) and all(isinstance(x, Variable) for x in premise.parts)
        if not (
            proof := at_most(knowledge, *wanted.parts) if descends else knowledge.prove(wanted)
        ):
            return None
        proofs.append(proof)
    return applied(lemma, *proofs, values=values)


def loosened(knowledge: Consequences, theorem: Theorem, left: Term, right: Term) -> Theorem | None:
    """A comparison with these sides, if each moves the way that keeps it true."""
    claim = theorem.conclusion
    if claim.is_a(AT_LEAST, ABOVE):
        proof = loosened(knowledge, as_mirrored(theorem), right, left)
        return proof and as_mirrored(proof)
    if claim.is_a(EQUAL):
        return loosened(knowledge, applied(order_lemmas.TO_AT_MOST[EQUAL], theorem), left, right)
    lemma = order_lemmas.LOOSENED.get(claim.operator)  # type: ignore[attr-defined]
    below = lemma and at_most(knowledge, left, claim.parts[0])
    above = below and at_most(knowledge, claim.parts[1], right)
    return applied(lemma, theorem, below, above) if lemma and below and above else None
