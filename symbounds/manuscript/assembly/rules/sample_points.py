"""Labels that are 1 or -1, and two samples that differ in one point."""

from sympy import Expr

from symbounds.catalog.steps.links import distributions, sum_lemmas
from symbounds.derivation.tactics.applying import rewritten
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE
from symbounds.manuscript.assembly.context import STATED, range_of
from symbounds.manuscript.assembly.equations import (
    Exchange,
    by,
    chained,
    left,
    same,
)
from symbounds.manuscript.assembly.normal_theorems import same_event
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of
from symbounds.manuscript.assembly.translation import ZERO
from symbounds.manuscript.elaboration.step_atoms import (
    RANGED,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    name,
)
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.logic import EQUAL, IMPLIES
from symbounds.terms.substitution import apply
from symbounds.terms.tree import DIFFERENT, Term

_NEIGHBOURS = "the two samples differ only at the index that the link names, which is one of theirs"


def labels(step: LinkStep, place: Place) -> Theorem:
    events = {atom for atom in all_atoms(part_of(step)) if atom.is_a(Head.ZERO)}
    gone = events.difference(all_atoms(step.value))
    return place.conclude(place.goal(step), _agreements(part_of(step), gone, place))


def _agreements(expr: Expr, events: set[Atom], place: Place) -> Theorem:
    """That an expression keeps its value with a product for each of these events."""
    equations: dict[Term, Theorem] = {}
    for atom in atoms_in(expr):
        if atom in events:
            a, b = map(place.number, atoms_in(atom.body))
            units = (place.context.taken(EQUAL(each**2, ONE), STATED) for each in (a, b))
            event = same_event(place.number(atom).parts[0], EQUAL(a - b, ZERO), place.context)
            equations[left(event)] = chained(event, by(distributions.AGREEMENT, *units))
        elif atom.is_a(*RANGED, Head.MEAN) and not events.isdisjoint(all_atoms(atom)):
            inside = place.entering(atom)[0]
            body = _agreements(atom.body, events, inside)
            equations[place.number(atom)] = place.binder(atom)[0].congruent(inside.context, body)
    return Exchange(place.number(expr), equations.__getitem__, equations.__contains__).equation


def neighbours(step: LinkStep, place: Place) -> Theorem:
    own = part_of(step)
    others = [atom for atom in atoms_in(step.value) if atom.is_a(Head.SUM)]
    if len(others) != 1:
        raise no_lemma(step)
    (binder, f), g = place.binder(own), place.binder(others[0])[1]
    (guess,), kept = atoms_in(step.premises[0].claim.gap), others[0].free
    (inside, x), i = place.entering(own), place.number(guess.parts[0])
    apart, equation = DIFFERENT(x, i), same(apply(f, x))
    for point in all_atoms(own.body):
        if point.is_a(Head.INDEX) and point.parts[1:] == own.bound and point.parts[0] not in kept:
            original = name(point.letter if point.parts[0].marks else "X")
            pair = inside.number(point), inside.number(point.with_parts(original, point.body))
            shared = inside.context.taken(IMPLIES(apart, EQUAL(*pair)), _NEIGHBOURS)
            shared = kernel.modus_ponens(shared, kernel.assume(apart))
            equation = rewritten(equation, shared, [1])
    equation = inside.conclude(EQUAL(apply(f, x), apply(g, x)), equation)
    premises = (
        binder.admitted(g),
        _among(apply(binder.members, i), place),
        inside.context.leaving(kernel.discharge(apart, equation)),
    )
    return place.conclude(
        place.goal(step), by(sum_lemmas.ALL_BUT_ONE, *premises, A=binder.members, f=f, g=g, i=i)
    )


def _among(member: Term, place: Place) -> Theorem:
    """That the changed point is one of the sample's."""
    if (members := range_of(member)) is None:
        return place.context.taken(member, _NEIGHBOURS)
    index, (first, *last) = member.parts[1], members.parts
    limits = (first <= index, *(index <= end for end in last))
    return place.conclude(member, *(place.context.granted(each, _NEIGHBOURS) for each in limits))
