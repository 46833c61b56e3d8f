"""Pascal's rule, and a power above a binomial coefficient."""

import sympy

from symbounds.catalog.steps.links import coefficients
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.context import ProofContext
from symbounds.manuscript.assembly.equations import NotAssembledError, by
from symbounds.manuscript.assembly.places import Place, no_lemma
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.tree import Term

_WHOLE = "the entries of a binomial coefficient are whole numbers"
_COUNTS = "no binomial coefficient has a negative entry"


def by_the_row_above(step: LinkStep, place: Place) -> Theorem:
    a, b = _entries(step, place)
    premises = _whole(b, place.context), _at_least(b, 1, place.context)
    return place.conclude(place.goal(step), by(coefficients.PASCAL, *premises, a=a, b=b))


def below_a_power(step: LinkStep, place: Place) -> Theorem:
    (a, b), context = _entries(step, place), place.context.knowing(*place.premises(step))
    premises = _whole(a, context), context.base(a), _whole(b, context), _at_least(b, 0, context)
    instance = by(coefficients.BELOW_POWER, *premises, a=a, b=b)
    return place.conclude(place.goal(step), instance, *premises)


def _entries(step: LinkStep, place: Place) -> tuple[Term, Term]:
    if not isinstance(step.part, sympy.binomial):
        raise no_lemma(step)
    return place.number(step.part.args[0]), place.number(step.part.args[1])


def _whole(entry: Term, context: ProofContext) -> Theorem:
    wider = context.with_ranges()
    if wider.shown(entry > 0) and wider.shown(entry < 1):
        raise NotAssembledError(f"the lemmas need that {_WHOLE}, which fails here")
    return context.whole(entry, _WHOLE)


def _at_least(entry: Term, least: int, context: ProofContext) -> Theorem:
    """An index must be seen to be so, since its range may well start lower."""
    if entry.variables.isdisjoint(dict(context.ranges)):
        return context.granted(entry >= least, _COUNTS)
    if (shown := context.with_ranges().shown(entry >= least)) is None:
        raise NotAssembledError(f"the lemmas need that {_COUNTS}, which may fail here")
    return shown
