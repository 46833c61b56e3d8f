"""Side conditions are granted one at a time, so look at them together once the proof is done."""

from collections.abc import Sequence

from symbounds.catalog.steps.links.supremum_lemmas import OPPOSITES
from symbounds.catalog.vocabulary.link_terms import ANYTHING
from symbounds.kernel import theorem as kernel
from symbounds.manuscript.assembly.context import STATED, Ledger, ProofContext
from symbounds.manuscript.assembly.equations import NotAssembledError
from symbounds.terms.logic import FOR_ALL, IMPLIES
from symbounds.terms.substitution import apply
from symbounds.terms.sympy_view import is_comparison
from symbounds.terms.tree import Abstraction, Application, Term, Variable


def require_compatible(hypotheses: Sequence[Term], ledger: Ledger) -> None:
    """Refuse a standing comparison that the other hypotheses are seen to contradict."""
    members: dict[tuple[Term, int], Variable] = {}
    opened = {each: _at_a_member(each, members, ledger) for each in hypotheses}
    for hypothesis, (claim, guards) in opened.items():
        if ledger.reasons[hypothesis] == STATED or not is_comparison(claim):
            continue
        assert isinstance(claim, Application)
        context = ProofContext(ledger)
        for guard in guards:
            context = context.supposing(guard)
        others = (c for c, own in opened.values() if c != claim and set(own) <= set(guards))
        context = context.knowing(*map(kernel.assume, others))
        if context.shown(OPPOSITES[claim.operator](*claim.parts)):
            reason = ledger.reasons[hypothesis]
            raise NotAssembledError(
                f"the lemmas need that {reason}, which other hypotheses contradict"
            )


def _at_a_member(
    claim: Term, members: dict[tuple[Term, int], Variable], ledger: Ledger
) -> tuple[Term, list[Term]]:
    """A claim without its quantifiers, and its guards. Those over one set get one variable."""
    guards: list[Term] = []
    depth = 0
    while claim.is_a(FOR_ALL):
        (function,) = claim.parts
        assert isinstance(function, Abstraction)
        is_guarded = function.body.is_a(IMPLIES)
        extent = Abstraction("x", function.sort, function.body.parts[0]) if is_guarded else ANYTHING
        claim, depth = (
            apply(function, members.setdefault((extent, depth), ledger.local("x"))),
            depth + 1,
        )
        if is_guarded:
            guards.append(claim.parts[0])
            claim = claim.parts[1]
    return claim, guards
