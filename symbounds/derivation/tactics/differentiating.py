"""The derivative of a formula, by the lemma for each of its operators."""

from symbounds.catalog.steps import calculus
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.consequences import Consequences
from symbounds.kernel.theorem import Theorem
from symbounds.terms.sorts import match
from symbounds.terms.substitution import substitute
from symbounds.terms.tree import Term


def derivative(knowledge: Consequences, formula: Term, point: Term) -> Theorem | None:
    """That the formula has a derivative at the point, and which, if it is shown to have one."""
    fits = ((x, match(x.conclusion.parts[0], formula)) for x in calculus.DERIVATIVES)
    lemma, values = next(((x, values) for x, values in fits if values is not None), (None, None))
    if lemma is None or values is None:
        return None
    values[calculus.x], proofs = point, []
    for premise in lemma.hypotheses:
        if premise.is_a(calculus.HAS_DERIVATIVE):
            proof = derivative(knowledge, substitute(premise.parts[0], values), point)
        else:
            proof = knowledge.prove(substitute(premise, values))
        if proof is None:
            return None
        proofs.append(proof)
    return applied(lemma, *proofs, values=values)
