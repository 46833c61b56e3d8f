"""Jensen, Cauchy-Schwarz, the triangle inequality, the order of norms, and suprema over balls."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import sympy
from sympy import Add, Expr, Mul

from symbounds.catalog.steps.links import linearity, means, norm_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder, constant, dimension
from symbounds.manuscript.assembly.context import DEFINED, function_of
from symbounds.manuscript.assembly.equations import NotAssembledError, by, right
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of, value_of
from symbounds.manuscript.assembly.translation import COORDINATE, COORDINATES
from symbounds.manuscript.elaboration.step_atoms import (
    INFINITY,
    Atom,
    Head,
    atoms_in,
    factors,
    is_a,
    names_in,
)
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.real_functions import ABS, EXP, LOG, REAL_POWER, SQRT
from symbounds.terms.substitution import apply
from symbounds.terms.tree import POWER, Number, Term

_EVERY_VECTOR = "the supremum over a ball is over all the vectors in it"
_P_NORMS = "the 1-norm adds the sizes of the coordinates, and the maximum norm takes the largest"


def jensen(step: LinkStep, place: Place) -> Theorem:
    if any(is_a(a, Head.MEAN) and a.body == 1 for a in atoms_in(step.value)):
        return cauchy_schwarz(step, place)
    atom = part_of(step)
    binder, curved = place.binder(atom)
    if is_a(atom.body, Head.NORM):
        return place.conclude(place.goal(step), _norm_inside(atom.body, atom, place))
    inside, x = place.entering(atom, step.variables)
    body = apply(curved, x)
    if body.is_a(ABS):
        f = function_of(x, body.parts[0])
        needed = binder.linear, binder.admitted(f), binder.admitted(curved)
        instance = by(linearity.TRIANGLE, *needed, f=f, **binder.values)
        return place.conclude(place.goal(step), instance, *size_of(binder))
    instance = under_a_curve(step, body, step.premises, average(binder), place, inside)
    return place.conclude(place.goal(step), instance, *size_of(binder))


class Average(NamedTuple):
    """That a functional has mass 1, and how to show that it admits a function."""

    of_mass: Theorem
    admitted: Callable[[Term], Theorem]

    @property
    def values(self) -> dict[str, Term]:
        return dict(zip("ACL", self.of_mass.conclusion.parts, strict=False))


def under_a_curve(
    step: LinkStep,
    body: Term,
    guards: Sequence[LinkStep],
    mean: Average,
    place: Place,
    inside: Place,
) -> Theorem:
    """Jensen's inequality for a body. The guards are on its argument, and then on its exponent."""
    lemma, argument, curve, values = _curve(step, body, place)
    x = inside.context.ranges[-1][0]
    f, shown = function_of(x, argument), [inside.proof(each) for each in guards]
    premises = [mean.of_mass, mean.admitted(f), mean.admitted(function_of(x, curve))]
    if lemma in (means.JENSEN_WHOLE_POWER, means.JENSEN_ROOT):
        premises.append(inside.for_each(argument >= 0, *shown))
    elif lemma not in (means.JENSEN_EXP, means.JENSEN_SQUARE):
        here = inside.context.knowing(*shown)
        is_log = lemma is means.JENSEN_LOG
        positive = here.granted(argument > 0, DEFINED) if is_log else here.base(argument)
        premises += (
            inside.context.leaving(positive),
            place.context.granted(apply(mean.values["L"], f) > 0, DEFINED),
        )
    if (p := values.get("p")) is not None:
        limits = [p >= 1] if lemma is means.JENSEN_LARGE_POWER else [p >= 0, p <= 1]
        premises += (place.conclude(limit, *map(place.proof, guards[1:])) for limit in limits)
    return by(lemma, *premises, f=f, **mean.values, **values)


def size_of(binder: Binder) -> list[Theorem]:
    """That a sum, which the step divides by its number of terms, has some."""
    return [] if binder.is_mean else [binder.context.granted(right(binder.mass) > 0, DEFINED)]


def average(binder: Binder) -> Average:
    """That a mean, or a sum divided by its number of terms, has mass 1."""
    if binder.is_mean:
        return Average(binder.of_mass, binder.admitted)
    size = right(binder.mass)
    premises = (
        binder.admitted(constant(ONE)),
        binder.mass,
        binder.context.granted(size > 0, DEFINED),
    )
    of_mass = by(linearity.AVERAGED, binder.linear, *premises, c=size, **binder.values)
    return Average(of_mass, binder.admitted)


def _curve(
    step: LinkStep, body: Term, place: Place
) -> tuple[Citation, Term, Term, dict[str, Term]]:
    """The lemma for a body, its argument, the body as the lemma has it, and any exponent."""
    plain = {EXP: means.JENSEN_EXP, LOG: means.JENSEN_LOG, SQRT: means.JENSEN_ROOT}
    for operator, lemma in plain.items():
        if body.is_a(operator):
            return lemma, body.parts[0], body, {}
    layout = place.translation.layout
    pairs = [part.as_base_exp() for part in factors(layout.expression(body))]
    base, exponent = layout.term(Mul(*(base for base, _ in pairs))), pairs[0][1]
    if exponent == 2:
        return means.JENSEN_SQUARE, base, base**2, {}
    if exponent.is_Integer and exponent > 0:
        n, base = Number(int(exponent), is_exponent=True), ABS(base) if exponent.is_even else base
        return means.JENSEN_WHOLE_POWER, base, POWER(base, n), {"n": n}
    if exponent.is_negative:
        raise no_lemma(step)
    is_small = exponent.is_Rational and exponent < 1
    lemma, p = (
        means.JENSEN_SMALL_POWER if is_small else means.JENSEN_LARGE_POWER,
        layout.term(exponent),
    )
    return lemma, base, REAL_POWER(base, p), {"p": p}


def _norm_inside(norm: Atom, over: Atom, place: Place) -> Theorem:
    """The norm of a sum or a mean is at most the sum or mean of the norms."""
    binder = place.binder(over)[0]
    inside, x = place.entering(over)
    size, vector = inside.binder(norm)
    size, family = place.concluding.binder(size.head, place.context), function_of(x, vector)
    if binder.is_sum:
        return by(norm_lemmas.OF_FINITE_SUM, size.seminorm, binder.finite, F=family)
    if not size.head.is_a(w.LENGTH_OVER):
        raise NotAssembledError("no lemma covers the mean of a norm that is not Euclidean")
    among, k = place.context.entering(COORDINATES, "k")
    each = place.concluding.binder(binder.head, among).admitted(function_of(x, apply(vector, k)))
    lengths = binder.admitted(function_of(x, size.head(vector)))
    values = {**binder.values, "A": COORDINATES, "B": binder.members, "F": family}
    return by(
        norm_lemmas.JENSEN,
        binder.linear,
        dimension(place.context),
        among.leaving(each),
        lengths,
        **values,
    )


def cauchy_schwarz(step: LinkStep, place: Place) -> Theorem:
    about = atoms_in(step.claim.gap if step.part is None else step.part)
    inner = next((atom for atom in about if atom.is_a(Head.INNER)), None)
    if inner is None or inner.parts[2] != 0:
        return place.conclude(place.goal(step), *_for_a_binder(step, about[0], place))
    f, g = (place.translation.coordinates(part, place.bindings) for part in inner.parts[:2])
    return place.conclude(
        place.goal(step), by(norm_lemmas.CAUCHY_SCHWARZ, dimension(place.context), f=f, g=g)
    )


def _for_a_binder(step: LinkStep, atom: Atom, place: Place) -> Iterator[Theorem]:
    if not atom.is_a(Head.SUM, Head.MEAN):
        raise no_lemma(step)
    squares = set(atoms_in(step.value))
    for first in (*factors(atom.body), sympy.S.One):
        second = atom.body / first
        if {atom.with_body(first**2), atom.with_body(second**2)} == squares:
            (binder, f), g = (
                place.binder(atom.with_body(first)),
                place.binder(atom.with_body(second))[1],
            )
            x = place.context.ledger.local("x")
            pairs = (function_of(x, apply(a, x) * apply(b, x)) for a, b in ((f, f), (g, g), (f, g)))
            premises = binder.linear, *map(binder.admitted, pairs)
            both = conjuncts(by(linearity.CAUCHY_SCHWARZ, *premises, f=f, g=g, **binder.values))
            yield both[step.part == atom]
            return
    raise no_lemma(step)


def triangle(step: LinkStep, place: Place) -> Theorem:
    norm = part_of(step)
    vector, (size, _) = norm.parts[0], place.binder(norm)
    if is_a(vector, Head.SUM, Head.MEAN) and is_a(step.value, Head.SUM, Head.MEAN):
        return place.conclude(
            place.goal(step), _norm_inside(value_of(step).body, value_of(step), place)
        )
    k, instances = place.context.ledger.local("k"), []
    first, *others = (
        place.translation.vector(v, place.bindings, k) for v in _summands(step, vector)
    )
    for other in others:
        instances.append(
            by(
                norm_lemmas.TRIANGLE,
                size.seminorm,
                f=function_of(k, first),
                g=function_of(k, other),
            )
        )
        first += other
    return place.conclude(place.goal(step), *instances)


def _summands(step: LinkStep, vector: Expr) -> list[Expr]:
    """The vectors of the norms on the larger side, with signs that make them add up."""
    parts = [atom.parts[0] for atom in atoms_in(step.value)]
    for signs in product((1, -1), repeat=min(len(parts), 4)):
        signed = [
            sign * part for sign, part in zip((*signs, *[1] * len(parts)), parts, strict=False)
        ]
        if sympy.expand(Add(*signed) - vector) == 0:
            return signed
    raise no_lemma(step)


def ordered_norms(step: LinkStep, place: Place) -> Theorem:
    """The maximum norm, the Euclidean one and the 1-norm of one vector."""
    f, context, k = place.binder(part_of(step))[1], place.context, place.context.ledger.local("k")
    sizes, meanings = function_of(k, ABS(apply(f, k))), []
    for norm in (part_of(step), value_of(step)):
        if norm.parts[1] != 2:
            if norm.parts[1] != 1 and INFINITY not in names_in(norm.parts[1]):
                raise no_lemma(step)
            over = w.SUM_OVER if norm.parts[1] == 1 else w.SUP_OVER
            meaning = EQUAL(place.number(norm), over(COORDINATES)(sizes))
            meanings.append(context.taken(meaning, _P_NORMS))
    occupied = place.concluding.binder(w.SUP_OVER(COORDINATES), context).occupied
    order = conjuncts(by(norm_lemmas.ORDERED, dimension(context), occupied, f=f))
    return place.conclude(place.goal(step), *order, *meanings)


def over_a_ball(step: LinkStep, place: Place) -> Theorem:
    atom = part_of(step)
    norm = next((a for a in factors(step.value) if is_a(a, Head.NORM)), None)
    if norm is None or not place.binder(norm)[0].head.is_a(w.LENGTH_OVER):
        raise no_lemma(step)
    (binder, f), (length, g) = place.binder(atom), place.binder(norm)
    radius, (inside, x) = place.number(step.value / norm), place.entering(atom)
    k = place.context.ledger.local("k")
    vector = function_of(k, COORDINATE(x, k))
    paired = w.SUM_OVER(COORDINATES)(function_of(k, COORDINATE(x, k) * apply(g, k)))
    on_sphere = EQUAL(length.head(vector), radius)
    member = place.supposing(on_sphere).conclude(apply(binder.members, x), kernel.assume(on_sphere))
    premises = (
        dimension(place.context),
        place.context.taken(w.NAMES_EVERY_VECTOR(COORDINATES, COORDINATE), _EVERY_VECTOR),
        binder.occupied,
        inside.for_each(length.head(vector) <= radius, *inside.context.near(length.head(vector))),
        kernel.generalise(x, kernel.discharge(on_sphere, member)),
        *map(inside.for_each, (paired <= apply(f, x), apply(f, x) <= ABS(paired))),
    )
    values = {"A": COORDINATES, "B": binder.members, "F": COORDINATE, "f": f, "g": g, "c": radius}
    return place.conclude(place.goal(step), by(norm_lemmas.BALL, *premises, **values))
