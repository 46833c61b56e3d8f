"""Binders compared by their bodies, and with their members."""

from symbounds.catalog.steps import calculus
from symbounds.catalog.steps.links import linearity, sum_lemmas, supremum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder, constant
from symbounds.manuscript.assembly.context import DEFINED, ProofContext, function_of
from symbounds.manuscript.assembly.equations import Exchange, NotAssembledError, by
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of
from symbounds.manuscript.assembly.translation import ZERO
from symbounds.manuscript.elaboration.step_atoms import Atom, Head, atoms_in
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms import tree
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import EXP, LOG, REAL_POWER, SQRT
from symbounds.terms.substitution import apply, substitute
from symbounds.terms.tree import ABOVE, AT_LEAST, Application, Term, Variable

_POSITIVE = "what is positive everywhere has a positive mean or integral"
_DERIVATIVES = {
    operator: next(x for x in calculus.DERIVATIVES if x.name == f"derivative_of_{name}")
    for name, operator in {
        "sum": tree.ADD,
        "difference": tree.SUBTRACT,
        "negation": tree.NEGATE,
        "product": tree.MULTIPLY,
        "quotient": tree.DIVIDE,
        "real_power": REAL_POWER,
        "root": SQRT,
        "exponential": EXP,
        "logarithm": LOG,
    }.items()
}


def termwise(step: LinkStep, place: Place) -> Theorem:
    goal, gap = place.goal(step), step.claim.gap
    about = sorted(atoms_in(gap), key=gap.coeff)
    if step.part is not None:
        return every_member(step, place)
    if len(about) < 2:
        return place.conclude(goal, *(_signed(atom, step, place) for atom in about))
    small, large = about
    (binder, f), g = place.binder(small), place.binder(large)[1]
    inside, x = place.entering(small, step.variables)
    shown = inside.premises(step)
    if step.claim.sign == "=":
        equation = inside.conclude(EQUAL(apply(f, x), apply(g, x)), *shown)
        return place.conclude(goal, binder.congruent(inside.context, equation))
    return place.conclude(goal, monotone(binder, f, g, inside, *shown))


def monotone(binder: Binder, f: Term, g: Term, inside: Place, *facts: Theorem) -> Theorem:
    """That a binder is at most as large at f as at g."""
    x, values = inside.context.ranges[-1][0], {**binder.values, "f": f, "g": g}
    below = inside.conclude(apply(f, x) <= apply(g, x), *facts)
    if binder.is_linear:
        premises = binder.linear, binder.admitted(f), binder.admitted(g)
        return by(linearity.MONOTONE, *premises, inside.context.leaving(below), **values)
    if binder.head.is_a(w.PRODUCT_OVER):
        premises = (
            binder.finite,
            inside.for_each(apply(f, x) >= 0, *facts),
            inside.context.leaving(below),
        )
        return conjuncts(by(sum_lemmas.SMALLER_FACTORS, *premises, **values))[1]
    within = inside.conclude(apply(binder.members, x))
    member = by(supremum_lemmas.ABOVE_MEMBER, binder.bounded(g), within, A=binder.members, f=g, i=x)
    each = inside.for_each(apply(f, x) <= binder.head(g), below, member)
    return by(supremum_lemmas.LEAST, binder.occupied, each, c=binder.head(g), **values)


def _signed(atom: Atom, step: LinkStep, place: Place) -> Theorem:
    """The sign of a binder, from that of its body."""
    (binder, f), sign = place.binder(atom), step.claim.sign
    inside, x = place.entering(atom, step.variables)
    body, shown, values = apply(f, x), inside.premises(step), {**binder.values, "f": f}
    if sign == "=":
        equation = binder.congruent(inside.context, inside.conclude(EQUAL(body, ZERO), *shown))
        return place.conclude(EQUAL(binder.head(f), ZERO), equation)
    order = ABOVE if sign == ">" else AT_LEAST
    each = inside.for_each(order(body, 0), *shown)
    if binder.head.is_a(w.SUP_OVER):
        return by(
            supremum_lemmas.ABOVE_ALL[order],
            binder.occupied,
            binder.bounded(f),
            each,
            c=0,
            **values,
        )
    if not binder.is_linear and sign == ">":
        return conjuncts(by(sum_lemmas.LOG_OF_PRODUCT, binder.finite, each, **values))[0]
    if not binder.is_linear:
        premises = binder.finite, each, inside.for_each(body <= body)
        return conjuncts(by(sum_lemmas.SMALLER_FACTORS, *premises, g=f, **values))[0]
    if sign != ">":
        return by(linearity.NONNEGATIVE, binder.linear, binder.admitted(f), each, **values)
    if binder.is_sum:
        keeps = by(linearity.POSITIVE_SUMS, binder.occupied)
    else:
        keeps = place.context.taken(
            w.KEEPS_POSITIVE(binder.members, binder.admits, binder.head), _POSITIVE
        )
    return by(linearity.POSITIVE, keeps, binder.admitted(f), each, **values)


def sign(step: LinkStep, place: Place) -> Theorem:
    """A bound that an atom has by its form."""
    goal, (atom,) = place.goal(step), atoms_in(step.claim.gap)
    if atom.is_a(Head.MEAN) and step.claim.gap == 1 - atom:
        binder, f = place.binder(atom)
        inside, x = place.entering(atom)
        event = inside.concluding.limits(apply(f, x), inside.context)
        return place.conclude(goal, monotone(binder, f, constant(ONE), inside, *event), binder.mass)
    if step.premises or atom.is_a(Head.VARIANCE):
        return place.conclude(goal, _signed(atom, step, place))
    return place.conclude(goal, *place.concluding.limits(place.number(atom), place.context))


def every_member(step: LinkStep, place: Place) -> Theorem:
    """What holds at each member holds at the supremum, if that is attained or the claim closed."""
    goal, atom = place.goal(step), part_of(step)
    (binder, f), supremum = place.binder(atom), place.number(atom)
    inside, x = place.entering(atom, step.variables)
    shown, values = inside.premises(step), {"A": binder.members, "f": f}
    scale = step.claim.gap.coeff(atom)
    rest = step.claim.gap - scale * atom
    if step.claim.sign == ">=" and scale.is_Rational and scale < 0 and not rest.has(atom):
        level = place.number(-rest / scale)
        each = inside.for_each(apply(f, x) <= level, *shown)
        return place.conclude(
            goal, by(supremum_lemmas.LEAST, binder.occupied, each, c=level, **values)
        )
    if attained := binder.attained(f):
        reached = EQUAL(supremum, apply(f, x))
        own = inside.concluding.with_value(goal, inside.context, kernel.assume(reached), *shown)
        each = inside.context.leaving(kernel.discharge(reached, own))
        return by(supremum_lemmas.ATTAINED, attained, each, Q=goal, **values)
    if step.claim.sign != ">=":
        raise no_lemma(step)
    y = place.context.ledger.local("y")
    curve = Exchange.by_equation(goal.parts[0], kernel.assume(EQUAL(supremum, y))).after
    slope = _derivative(curve, y, supremum, place.context)
    each = inside.for_each(substitute(curve, {y: apply(f, x)}) >= 0, *shown)
    premises = binder.occupied, binder.bounded(f), slope, each
    return by(
        supremum_lemmas.SMOOTH,
        *premises,
        g=function_of(y, curve),
        c=slope.conclusion.parts[2],
        **values,
    )


def _derivative(curve: Term, y: Variable, point: Term, context: ProofContext) -> Theorem:
    """That a formula in y has a derivative at a point."""
    if y not in curve.variables or curve == y:
        return by(calculus.DERIVATIVES[curve == y], c=curve, x=point)
    if curve.is_a(tree.POWER):
        base, exponent = curve.parts
        return by(supremum_lemmas.SMOOTH_POWER, _derivative(base, y, point, context), n=exponent)
    if not isinstance(curve, Application) or curve.operator not in _DERIVATIVES:
        raise NotAssembledError("the kernel could not show that a claim passes to the supremum")
    lemma, inner = (
        _DERIVATIVES[curve.operator],
        [_derivative(p, y, point, context) for p in curve.parts],
    )
    needed = []
    if curve.is_a(tree.DIVIDE, REAL_POWER, SQRT, LOG):
        value = substitute(curve.parts[curve.is_a(tree.DIVIDE)], {y: point})
        needed = [
            context.granted(
                tree.DIFFERENT(value, 0) if curve.is_a(tree.DIVIDE) else value > 0, DEFINED
            )
        ]
    return by(lemma, *inner, *needed)


def member(step: LinkStep, place: Place) -> Theorem:
    """One member lies below a supremum, and one nonnegative term below a sum."""
    atom = part_of(step)
    if len(step.values) != 1:
        raise no_lemma(step)
    (binder, f), index = place.binder(atom), place.number(step.values[0][1])
    outer = step.premises[: len(step.premises) - binder.is_sum]
    within = place.conclude(apply(binder.members, index), *map(place.proof, outer))
    values = {"A": binder.members, "f": f, "i": index}
    if not binder.is_sum:
        return place.conclude(
            place.goal(step), by(supremum_lemmas.ABOVE_MEMBER, binder.bounded(f), within, **values)
        )
    inside, x = place.entering(atom, step.variables)
    each = inside.for_each(apply(f, x) >= 0, inside.proof(step.premises[-1]))
    return place.conclude(
        place.goal(step), by(sum_lemmas.ONE_TERM, binder.admitted(f), within, each, **values)
    )
