"""Events that are likely: weakening and joining them, and the forms in which that is said."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.steps.logic_lemmas import A as GUARD
from symbounds.catalog.steps.logic_lemmas import E, T, v
from symbounds.statements.setting import LAW, PROBABILITY, WITH_CONFIDENCE
from symbounds.terms.logic import AND, IMPLIES, NOT, for_all
from symbounds.terms.substitution import abstract
from symbounds.terms.tree import REAL, Operand, Term, Variable

P = Variable("P", LAW(T))
E2 = Variable("E2", E.sort)
level, level2 = Variable("delta", REAL), Variable("delta_2", REAL)


def likely(failure: Operand, event: Term) -> Term:
    """The event, a proposition about the outcome v, holds but with this probability."""
    return WITH_CONFIDENCE(P, failure, abstract(v, event))


_holds = WITH_CONFIDENCE(P, level, E)

FOLLOWS = lemma(
    "likely_consequence",
    WITH_CONFIDENCE(P, level, E2),
    given=(_holds, for_all([v], IMPLIES(E(v), E2(v)))),
)
LOOSER = lemma("likely_looser", WITH_CONFIDENCE(P, level2, E), given=(_holds, level <= level2))
BOTH = lemma(
    "likely_both",
    likely(level + level2, AND(E(v), E2(v))),
    given=(_holds, WITH_CONFIDENCE(P, level2, E2)),
)
EVEN_IF_TRIVIAL = lemma("likely_even_if_trivial", _holds, given=(IMPLIES(level < 1, _holds),))
GUARDED = lemma(
    "likely_guarded",
    likely(level, IMPLIES(GUARD, E(v))),
    given=(IMPLIES(GUARD, _holds), level >= 0),
)

FROM_TAIL = lemma("likely_from_tail", likely(level, NOT(E(v))), given=(PROBABILITY(P, E) <= level,))
TO_TAIL = lemma("likely_to_tail", PROBABILITY(P, E) <= level, given=(likely(level, NOT(E(v))),))
FROM_COMPLEMENT = lemma(
    "likely_from_complement", WITH_CONFIDENCE(P, 1 - level, E), given=(PROBABILITY(P, E) >= level,)
)
TO_COMPLEMENT = lemma("likely_to_complement", PROBABILITY(P, E) >= 1 - level, given=(_holds,))

LEMMAS = (
    *(FOLLOWS, LOOSER, BOTH, EVEN_IF_TRIVIAL, GUARDED),
    *(FROM_TAIL, TO_TAIL, FROM_COMPLEMENT, TO_COMPLEMENT),
)
