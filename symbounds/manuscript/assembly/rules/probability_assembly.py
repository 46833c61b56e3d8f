"""Independence, random signs and Hoeffding's lemma. What the text says of a law is a hypothesis."""

from collections.abc import Iterator
from itertools import combinations

from symbounds.catalog.steps import logic_lemmas
from symbounds.catalog.steps.links import means, sum_lemmas, supremum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder
from symbounds.manuscript.assembly.context import DEFINED, function_of
from symbounds.manuscript.assembly.equations import NotAssembledError, by, chained
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of, value_of
from symbounds.manuscript.assembly.rules.logic_assembly import by_cases
from symbounds.manuscript.assembly.translation import ZERO
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_event,
    opened,
)
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.binders import FORMULA
from symbounds.terms.logic import EQUAL, IMPLIES, NOT
from symbounds.terms.real_functions import EXP
from symbounds.terms.substitution import abstract, apply, exchange
from symbounds.terms.tree import CALL, DIFFERENT, Term, Variable

_LABELS = "the labels are 1 or -1"
_CONDITIONED = "a mean given an event is the mean on that event, divided by its probability"
_DENSITIES = "each law is its own density against one common measure"
_BASE = Variable("common_measure", w.FUNCTIONAL)
LAWS = "the variables called independent, centred or random signs have such laws"


def draw(mean: Atom, place: Place) -> tuple[Atom, Term, Term]:
    """The one random part of a mean's body, as a function of the outcome, and the body's of it."""
    mean = opened(mean, frozenset(k for k in place.bindings.values if isinstance(k, Atom)))
    about = set(place.translation.randomness.random_parts(mean.body, mean))
    inside, x = place.entering(mean)
    if len(about) == 1:
        (drawn,), y = about, place.context.ledger.local("y")
        value = inside.number(drawn)
        body = exchange(inside.number(mean.body), {value: y})
        if x not in body.variables:
            return drawn, function_of(x, value), function_of(y, body)
    raise NotAssembledError("the lemmas about laws take one random variable a term")


def _after(outer: Term, inner: Term, place: Place) -> Term:
    x = place.context.ledger.local("w")
    return function_of(x, apply(outer, apply(inner, x)))


def _averaged(mean: Binder, sign: Term, h: Term) -> Theorem:
    fair = mean.context.taken(w.FAIR_SIGN(mean.admits, mean.head, sign), LAWS)
    return conjuncts(by(means.SIGN_AVERAGED, mean.expectation, fair, h=h))[1]


def signs(step: LinkStep, place: Place) -> Theorem:
    if step.part is None:
        term = place.number(atoms_in(step.claim.gap)[0])
        return place.conclude(place.goal(step), *place.concluding.limits(term, place.context))
    atom = part_of(step)
    return place.conclude(
        place.goal(step), _averaged(place.binder(atom)[0], *draw(atom, place)[1:])
    )


def hoeffding(step: LinkStep, place: Place) -> Theorem:
    atom = part_of(step)
    mean, exponent = place.binder(atom)[0], atom.body.args[0]
    is_fixed = place.translation.randomness.is_fixed
    (variable,) = (each for each in atoms_in(exponent) if not is_fixed(each, atom))
    slope, f = place.number(exponent.coeff(variable)), place.binder(atom.with_body(variable))[1]
    y = place.context.ledger.local("y")
    tilt = function_of(y, EXP(slope * y))
    if not any(each.is_a(Head.MEAN) for each in atoms_in(step.value)):
        return place.conclude(place.goal(step), _averaged(mean, f, tilt), by(means.COSH, c=slope))
    inside, x = place.entering(atom, step.variables)
    above, below = (premise.claim.gap for premise in step.premises)
    low, high = place.number(variable - above), place.number(variable + below)
    shown = inside.premises(step)
    premises = (
        *(mean.expectation, mean.admitted(f), mean.admitted(_after(tilt, f, place))),
        inside.for_each(low <= apply(f, x), shown[0]),
        inside.for_each(apply(f, x) <= high, shown[1]),
    )
    instance = by(means.HOEFFDING, *premises, f=f, a=low, b=high, c=slope, **mean.values)
    return place.conclude(place.goal(step), instance)


def independence(step: LinkStep, place: Place) -> Theorem:
    atom, value = part_of(step), step.value
    if atom.is_a(Head.SUM):
        instance = _diagonal(step, atom, place)
    elif atom.is_a(Head.VARIANCE) and atom.body.is_Add:
        return place.conclude(place.goal(step), *_covariances(atom, place))
    elif atom.is_a(Head.VARIANCE):
        instance = _variance_of_sum(step, atom, place)
    elif is_a(value, Head.PRODUCT):
        instance = _factorised(value_of(step), atom, place)
    elif len(pair := factors(value)) == 2 and all(is_a(each, Head.MEAN) for each in pair):
        instance = _pair(place.binder(atom)[0], draw(pair[0], place), draw(pair[1], place), place)[
            1
        ]
    else:
        raise no_lemma(step)
    return place.conclude(place.goal(step), instance)


def independent_family(mean: Binder, members: Term, family: Term) -> Theorem:
    return mean.context.taken(w.INDEPENDENT_FAMILY(mean.admits, mean.head, members, family), LAWS)


def _factorised(whole: Atom, atom: Atom, place: Place) -> Theorem:
    mean, members = place.binder(atom)[0], place.binder(whole)[0].members
    inside, i = place.entering(whole)
    _, drawn, h = draw(whole.body, inside)
    each = inside.context.leaving(inside.binder(whole.body)[0].admitted(_after(h, drawn, place)))
    values = {**mean.values, "A": members, "X": function_of(i, drawn), "F": function_of(i, h)}
    independent = independent_family(mean, members, values["X"])
    return conjuncts(by(means.FAMILY_FACTORISED, independent, each, **values))[1]


def _pair(
    mean: Binder, one: tuple[Atom, Term, Term], other: tuple[Atom, Term, Term], place: Place
) -> list[Theorem]:
    """That a function of one variable times one of another is integrable, and its mean."""
    (first, f, h), (second, g, u) = one, other
    if first.family != second.family:
        independent = place.context.taken(w.INDEPENDENT_PAIR(mean.admits, mean.head, f, g), LAWS)
    else:
        independent = _two_of_a_family(mean, f, g, place)
    admitted = (mean.admitted(_after(*pair, place)) for pair in ((h, f), (u, g)))
    values = {**mean.values, "f": f, "g": g, "h": h, "u": u}
    return conjuncts(by(means.PAIR_FACTORISED, independent, *admitted, **values))


def _two_of_a_family(mean: Binder, f: Term, g: Term, place: Place) -> Theorem:
    """The family is independent over the range of either index, or else just these two are."""
    x, k = (place.context.ledger.local(name) for name in "wi")
    (name, i), j = apply(f, x).parts, apply(g, x).parts[1]
    apart = place.conclude(DIFFERENT(i, j))
    ranges: dict[Term, Term] = dict(place.context.ranges)
    guard = next((ranges[each] for each in (i, j) if each in ranges), None)
    if guard is None:
        claim = IMPLIES(DIFFERENT(i, j), w.INDEPENDENT_PAIR(mean.admits, mean.head, f, g))
        return kernel.modus_ponens(place.context.taken(claim, LAWS), apart)
    if not guard.is_a(CALL):
        raise NotAssembledError("the lemmas for independence need a plain range of indices")
    members, family = guard.parts[0], function_of(k, function_of(x, name(k)))
    finite = place.concluding.binder(w.SUM_OVER(members), place.context).finite
    within = (place.conclude(members(index)) for index in (i, j))
    premises = mean.expectation, finite, independent_family(mean, members, family), *within, apart
    return by(
        means.TWO_OF_FAMILY, *premises, **{**mean.values, "A": members, "X": family}, i=i, j=j
    )


def _diagonal(step: LinkStep, total: Atom, place: Place) -> Theorem:
    """Of a sum of covariances, only the variance is left."""
    total = opened(total, frozenset(k for k in place.bindings.values if isinstance(k, Atom)))
    (binder, f), (inside, j) = place.binder(total), place.entering(total)
    covariances = (part for part in factors(total.body) if is_a(part, Head.MEAN))
    atom = next(each for each in covariances if len(factors(each.body)) == 2)
    own, other = sorted(factors(atom.body), key=lambda each: each.parts[1:] != total.bound)
    i, body = place.number(other.body), apply(f, j)
    goal = EQUAL(body, w.INDICATOR(EQUAL(j, i)) * body)

    def branch(is_same: bool, case: Place) -> Theorem:
        if is_same:
            return case.conclude(goal, by(supremum_lemmas.HOLDS, kernel.assume(EQUAL(j, i))))
        mean, draws = case.binder(atom)[0], [draw(atom.with_body(v), case) for v in (own, other)]
        centred = case.context.taken(EQUAL(mean.head(draws[0][1]), ZERO), LAWS)
        zero = case.conclude(
            EQUAL(case.number(atom), ZERO), _pair(mean, draws[0], draws[1], case)[1], centred
        )
        absent = by(supremum_lemmas.FAILS, kernel.assume(NOT(EQUAL(j, i))))
        return case.concluding.with_value(goal, case.context, zero, absent)

    terms = binder.congruent(inside.context, by_cases(EQUAL(j, i), inside, branch))
    within = place.conclude(apply(binder.members, i))
    return chained(terms, by(sum_lemmas.PICKED, within, A=binder.members, f=f, i=i))


def _covariances(variance: Atom, place: Place) -> Iterator[Theorem]:
    """That the mean of the product of any two terms of a sum factorises."""
    mean = Atom(Head.MEAN, variance.label, variance.parts, variance.bound)
    draws = [draw(mean.with_body(term), place) for term in variance.body.args]
    for one, other in combinations(draws, 2):
        yield _pair(place.binder(mean)[0], one, other, place)[1]


def _variance_of_sum(step: LinkStep, atom: Atom, place: Place) -> Theorem:
    whole = value_of(step)
    if not whole.is_a(Head.SUM):
        raise no_lemma(step)
    mean, total = place.binder(atom)[0], place.binder(whole)[0]
    term = Atom(Head.MEAN, atom.label, whole.body.parts, whole.body.bound)
    outer, i = place.entering(whole)
    inner, j = outer.entering(whole)
    first, second = draw(term, outer), draw(term, inner)
    f, g = (_after(h, drawn, place) for _, drawn, h in (first, second))
    x, here = place.context.ledger.local("w"), inner.concluding.binder(mean.head, inner.context)
    case = inner.supposing(DIFFERENT(i, j))
    product = kernel.discharge(DIFFERENT(i, j), _pair(here, first, second, case)[1])
    both = by(
        logic_lemmas.AND_BOTH, here.admitted(function_of(x, apply(f, x) * apply(g, x))), product
    )
    each = outer.context.leaving(outer.concluding.binder(mean.head, outer.context).admitted(f))
    pairs = outer.context.leaving(inner.context.leaving(both))
    values = {**mean.values, "A": total.members, "F": function_of(i, f)}
    return by(means.VARIANCE_OF_SUM, mean.expectation, total.finite, each, pairs, **values)


def symmetry(step: LinkStep, place: Place) -> Theorem:
    atom = part_of(step)
    (mean, f), randomness = place.binder(atom), place.translation.randomness
    (inside, x), i = place.entering(atom), place.context.ledger.local("i")
    both = (*all_atoms(atom), *all_atoms(value_of(step)))
    indexed = [each for each in both if each.is_a(Head.INDEX) and len(each.parts) == 2]
    own = [each for each in indexed if randomness.is_sign(each) or randomness.may_be_sign(each)]
    vector, stand_in = inside.number(own[0]).parts[0], Variable("s", FORMULA, "hole")
    body = exchange(apply(f, x), {vector: stand_in})
    if x in body.variables:
        raise NotAssembledError("the lemma for symmetry takes a mean over the signs alone")
    family = function_of(i, function_of(x, vector(i)))
    symmetric = place.context.taken(w.SYMMETRIC_FAMILY(mean.head, family), LAWS)
    others = (each for each in indexed if each not in own)
    labels = [each for each in others if each.letter == "y" or randomness.has(each.family, "unit")]
    anywhere, k = place.context.entering(w.ANYTHING, "i")
    for unit in (ONE, *dict.fromkeys(place.number(each).parts[0](k) for each in labels)):
        square = [] if unit == ONE else [anywhere.taken(EQUAL(unit**2, ONE), _LABELS)]
        for turn in (-unit, unit)[: 1 + (unit != ONE)]:
            is_unit = anywhere.leaving(anywhere.equal(turn**2, ONE, square))
            values = {"N": abstract(stand_in, body), "u": function_of(k, turn)}
            instance = by(means.TURNED, symmetric, is_unit, **values)
            if shown := place.concluding.attempt(place.goal(step), place.context, instance):
                return shown
    raise no_lemma(step)


def conditioning(step: LinkStep, place: Place) -> Theorem:
    """Given an event, a mean has the event's indicator over its probability as a density."""
    atom = part_of(step)
    subscript, given, _ = atom.parts
    if given == 1 or not is_event(given):
        raise no_lemma(step)
    (mean, f), (whole, event) = (
        place.binder(atom),
        place.binder(atom.with_parts(subscript, 1, given)),
    )
    x = place.context.ledger.local("w")
    density = function_of(x, apply(event, x) / whole.head(event))
    weighted = place.context.taken(w.HAS_DENSITY(whole.head, density, mean.head), _CONDITIONED)
    return place.conclude(place.goal(step), by(means.WEIGHTED, weighted, f=f))


def change_of_measure(step: LinkStep, place: Place) -> Theorem:
    old, new = part_of(step), value_of(step)
    (before, _), (after, f) = place.binder(old), place.binder(new)
    laws = (
        each.with_body(Atom(Head.CALL, "", (each.parts[0], *each.bound))) for each in (new, old)
    )
    g, h = (place.binder(each)[1] for each in laws)
    anywhere, x = place.context.entering(w.ANYTHING)
    premises = (
        place.context.taken(w.HAS_DENSITY(_BASE, g, after.head), _DENSITIES),
        place.context.taken(w.HAS_DENSITY(_BASE, h, before.head), _DENSITIES),
        anywhere.leaving(anywhere.granted(DIFFERENT(apply(h, x), 0), DEFINED)),
    )
    return place.conclude(place.goal(step), by(means.MEASURE_CHANGED, *premises, f=f, g=g, h=h))
