"""Means of a variable that is 0 or 1, that has another's law, or whose values are summed over."""

from symbounds.catalog.steps.links import distributions, supremum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.context import function_of, range_of
from symbounds.manuscript.assembly.equations import by, chained, in_place, right, same
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of, value_of
from symbounds.manuscript.assembly.rules.probability_assembly import draw
from symbounds.manuscript.assembly.translation import SOME_SET
from symbounds.manuscript.elaboration.step_atoms import EVENTS, Head, atoms_in, factors, is_a
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.logic import AND, EQUAL, conjunction, conjuncts
from symbounds.terms.substitution import apply, spine
from symbounds.terms.tree import IS_INTEGER, Term

_COIN = "a Bernoulli variable is 0 or 1 at every outcome"
_IDENTICAL = "identically distributed variables, and a point and a fresh one, have the same law"
_VALUES = "a variable takes no other values than those that are summed over"


def coin(step: LinkStep, place: Place) -> Theorem:
    atom = part_of(step)
    mean, (_, f, h) = place.binder(atom)[0], draw(atom, place)
    inside, x = mean.entering(f)
    two_valued = inside.taken(w.ZERO_OR_ONE(apply(f, x)), _COIN)
    premises = mean.expectation, mean.admitted(f), inside.leaving(two_valued)
    instances = [by(distributions.COIN, *premises, f=f, h=h, **mean.values)]
    if any(each.is_a(Head.MEAN) and is_a(each.body, Head.ZERO) for each in atoms_in(step.value)):
        instances.append(mean.congruent(inside, by(distributions.HEADS, two_valued)))
    return place.conclude(place.goal(step), *instances)


def identical(step: LinkStep, place: Place) -> Theorem:
    one, other = part_of(step), value_of(step)
    (_, f, h), (_, g, _) = draw(one, place), draw(other, place)
    values = {"L": place.binder(one)[0].head, "M": place.binder(other)[0].head, "f": f, "g": g}
    alike = place.context.taken(w.SAME_LAW(*values.values()), _IDENTICAL)
    lemma = distributions.SAME_VARIANCE if one.is_a(Head.VARIANCE) else distributions.SAME_MEAN
    return place.conclude(place.goal(step), by(lemma, alike, h=h, **values))


def over_values(step: LinkStep, place: Place) -> Theorem:
    """The sum of `c(x) P(X = x)` over a finite set."""
    total = part_of(step)
    means = [part for part in factors(total.body) if is_a(part, Head.MEAN)]
    chances = [mean for mean in means if is_a(mean.body, Head.ZERO) and mean.parts[1] == 1]
    if len(chances) != 1 or any(mean.parts[1] != 1 for mean in means):
        raise no_lemma(step)
    (chance,), (index,) = chances, total.bound
    variable = index - chance.body.body * chance.body.body.coeff(index)
    (binder, h), (mean, f) = map(
        place.binder, (total.with_body(total.body / chance), chance.with_body(variable))
    )
    among, i = binder.entering(h)
    inside, x = place.entering(chance.with_body(variable))
    at_value = function_of(x, w.INDICATOR(EQUAL(apply(f, x), i)))
    each = among.leaving(place.concluding.binder(mean.head, among).admitted(at_value))
    values = {**mean.values, "A": binder.members, "f": f, "h": h}
    instance = by(distributions.OVER_VALUES, mean.expectation, binder.finite, each, **values)
    body = apply(right(instance).parts[1], x)
    is_whole = not any(atom.is_a(*EVENTS) for atom in atoms_in(value_of(step).body))
    limited = in_place(body, 1, _by_its_limits(body.parts[1].parts[0], inside, is_whole=is_whole))
    return place.conclude(
        place.goal(step), chained(instance, mean.congruent(inside.context, limited))
    )


def _by_its_limits(member: Term, place: Place, *, is_whole: bool) -> Theorem:
    """The indicator that a value is summed over, as the product of those of the range's limits.

    A range that `is_whole` has all the values, as `x in X` does.
    """
    limits: list[Term] = []
    standing: list[Term] = []
    for condition in conjuncts(member):
        if members := range_of(condition):
            value, (first, *last) = condition.parts[1], members.parts
            limits += (first <= value, *(value <= end for end in last))
            standing.append(IS_INTEGER(value))
        elif spine(condition)[0] == SOME_SET or is_whole:
            standing.append(condition)
        else:
            limits.append(condition)
    known = place.context.knowing(*(place.context.taken(each, _VALUES) for each in standing))
    if not limits:
        return by(supremum_lemmas.HOLDS, place.concluding(member, known))
    within = conjunction(limits)
    implied = (
        kernel.discharge(given, place.concluding(claim, known.supposing(given)))
        for given, claim in ((member, within), (within, member))
    )
    return chained(by(supremum_lemmas.SAME_EVENT, *implied), _as_a_product(within))


def _as_a_product(claim: Term) -> Theorem:
    if not claim.is_a(AND):
        return same(w.INDICATOR(claim))
    both = by(distributions.BOTH_HOLD, P=claim.parts[0], Q=claim.parts[1])
    return chained(both, in_place(right(both), 1, _as_a_product(claim.parts[1])))
