"""Relatives of Jensen's inequality: with weights, for a convex function, and for products."""

from sympy import Expr

from symbounds.catalog.steps.links import linearity, mixtures, sum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE
from symbounds.manuscript.assembly.context import DEFINED, function_of
from symbounds.manuscript.assembly.equations import by, right
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of, value_of
from symbounds.manuscript.assembly.rules.inequalities import (
    Average,
    average,
    size_of,
    under_a_curve,
)
from symbounds.manuscript.assembly.rules.order_assembly import monotone
from symbounds.manuscript.elaboration.step_atoms import (
    Head,
    atoms_in,
    is_a,
    parts_at,
    renamed,
    terms,
)
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import ABS, EXP, LOG
from symbounds.terms.substitution import apply, function_sort
from symbounds.terms.tree import REAL, Term, Variable

_WEIGHTS = "the weights are not negative"
_CONVEX = "what is called convex or concave is so on the whole real line"
_DIVERGENCE = "KL(Q, P) is the mean under Q of the logarithm of a density of Q against P"
_DENSITY = Variable("density", function_sort(REAL, REAL, REAL, REAL))


def weights(step: LinkStep, place: Place) -> Theorem:
    """A sum with weights that add up to 1 is a mean."""
    atom, is_guessed = part_of(step), len(step.premises) == 1
    adds_up, own = step.premises[not is_guessed], renamed(atom, step.variables or atom.bound)
    (total,) = atoms_in(adds_up.claim.gap)
    (binder, g), (inside, x) = place.binder(total), place.entering(own)
    rest = own.body / parts_at(total, own.bound)[-1]
    weight, body = apply(g, x), inside.number(rest)
    if is_guessed:
        sign = inside.context.leaving(inside.context.granted(weight >= 0, _WEIGHTS))
    else:
        sign = inside.for_each(weight >= 0, inside.proof(step.premises[0]))
    one = place.conclude(EQUAL(binder.head(g), ONE), place.proof(adds_up))
    mean = Average(
        by(mixtures.WEIGHTS, binder.linear, sign, binder.admitted(g), one, g=g, **binder.values),
        lambda f: binder.admitted(function_of(x, weight * apply(f, x))),
    )
    if is_a(step.value, Head.SUPREMUM):
        largest, f = place.binder(value_of(step))
        premises = mean.of_mass, mean.admitted(f), largest.bounded(f)
        instance = by(mixtures.BELOW_SUPREMUM, *premises, f=f, **mean.values)
    elif body.is_a(ABS):
        instance = _size_inside(function_of(x, body.parts[0]), function_of(x, body), mean)
    elif is_a(rest, Head.NORM, Head.SUPREMUM):
        raise no_lemma(step)
    else:
        instance = under_a_curve(step, body, step.premises[2:], mean, place, inside)
    return place.conclude(place.goal(step), instance)


def _size_inside(f: Term, size: Term, mean: Average) -> Theorem:
    linear = conjuncts(by(linearity.OF_MASS, mean.of_mass, c=1, **mean.values))[0]
    return by(linearity.TRIANGLE, linear, mean.admitted(f), mean.admitted(size), f=f, **mean.values)


def convexity(step: LinkStep, place: Place) -> Theorem:
    atom = part_of(step)
    (binder, curved), f = place.binder(atom), place.binder(atom.with_body(atom.body.body))[1]
    x, y = map(place.context.ledger.local, "xy")
    curve = apply(curved, x).parts[0]
    if x in curve.variables:
        raise no_lemma(step)
    is_convex = bool(step.claim.gap.coeff(atom) > 0)
    bent = w.CONVEX(function_of(y, curve(y) if is_convex else -curve(y)))
    mean, lemma = average(binder), mixtures.CONVEX if is_convex else mixtures.CONCAVE
    premises = mean.admitted(f), mean.admitted(curved), place.context.taken(bent, _CONVEX)
    instance = by(lemma, mean.of_mass, *premises, f=f, h=function_of(y, curve(y)), **mean.values)
    for some in size_of(binder):
        total = mixtures.TOTAL_AT_LEAST if is_convex else mixtures.TOTAL_AT_MOST
        instance = by(total, instance, some)
    return place.conclude(place.goal(step), instance, *size_of(binder))


def below_an_exponential(step: LinkStep, place: Place) -> Theorem:
    """Each factor is below an exponential: that of the factor less 1, or the one in a premise."""
    if step.part is not None and step.part.is_Pow:
        return _power_below_an_exponential(step, step.part, place)
    atom = renamed(part_of(step), step.variables)
    (binder, f), (inside, x) = place.binder(atom), place.entering(atom)
    if step.premises[1:]:
        larger = inside.number(atom.body + step.premises[1].claim.gap)
    else:
        larger = EXP(inside.number(atom.body - 1))
    instance = monotone(binder, f, function_of(x, larger), inside, *inside.premises(step))
    return place.conclude(place.goal(step), instance)


def _power_below_an_exponential(step: LinkStep, raised: Expr, place: Place) -> Theorem:
    signs = place.premises(step)
    base, count = map(place.number, raised.args)
    positive = place.context.knowing(*signs).base(base)
    logarithm = place.conclude(LOG(base) <= base - 1, positive)
    scaled = place.conclude(count * LOG(base) <= count * (base - 1), logarithm, *signs)
    return place.conclude(place.goal(step), scaled, positive)


def am_gm(step: LinkStep, place: Place) -> Theorem:
    """It leaves the signs of the mean and the product at hand, since both may be raised."""
    atom = part_of(step)
    (binder, f), (inside, x) = place.binder(atom), place.entering(atom, step.variables)
    total = place.concluding.binder(w.SUM_OVER(binder.members), place.context)
    signs, size = inside.for_each(apply(f, x) >= 0, *inside.premises(step)), right(total.mass)
    some = place.context.granted(size > 0, DEFINED)
    sign = by(linearity.NONNEGATIVE, total.linear, total.admitted(f), signs, f=f, **total.values)
    base = place.context.knowing(some, sign).base(total.head(f) / size)
    unchanged = inside.for_each(apply(f, x) <= apply(f, x))
    product = by(
        sum_lemmas.SMALLER_FACTORS, binder.finite, signs, unchanged, A=binder.members, f=f, g=f
    )
    for each in (base, conjuncts(product)[0]):
        place.context.keep(each)
        place.context.keep(place.concluding.in_normal_form(each, place.context))
    premises = binder.finite, signs, total.mass, some, base
    instance = by(mixtures.AM_GM, *premises, A=binder.members, f=f, c=size)
    return place.conclude(place.goal(step), instance, some, base)


def donsker_varadhan(step: LinkStep, place: Place) -> Theorem:
    """The divergence is an unknown function to the translation, so its meaning is a hypothesis."""
    divergence, context = part_of(step), place.context
    (new,) = (term for term in terms(step.value) if is_a(term, Head.MEAN))
    (old,) = atoms_in(step.value - new)
    (posterior, f), (prior, tilted) = place.binder(new), place.binder(old)
    anywhere, x = context.entering(w.ANYTHING)
    density = _DENSITY(*map(place.number, divergence.parts[1:]), x)
    g, logarithm = function_of(x, density), function_of(x, LOG(density))
    weighted = (function_of(x, density * apply(each, x)) for each in (f, logarithm))
    premises = (
        prior.expectation,
        context.taken(w.HAS_DENSITY(prior.head, g, posterior.head), _DIVERGENCE),
        anywhere.leaving(anywhere.taken(density >= 0, _DIVERGENCE)),
        posterior.mass,
        *map(prior.admitted, (g, *weighted, function_of(x, EXP(apply(f, x))))),
        context.granted(prior.head(tilted) > 0, DEFINED),
    )
    values = {"C": prior.admits, "M": prior.head, "L": posterior.head, "f": f, "g": g}
    meaning = context.taken(EQUAL(place.number(divergence), posterior.head(logarithm)), _DIVERGENCE)
    return place.conclude(
        place.goal(step), by(mixtures.DONSKER_VARADHAN, *premises, **values), meaning
    )
