"""What is left to do with a sum or a mean that has no constant factor: above all, exchange two."""

from collections.abc import Iterator
from typing import NamedTuple

from symbounds.catalog.steps.links import linearity, means, norm_lemmas, sum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts, reversed_equation
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder, is_binder
from symbounds.manuscript.assembly.context import ProofContext, function_of
from symbounds.manuscript.assembly.equations import by, chained
from symbounds.manuscript.assembly.operand_layout import OperandLayout
from symbounds.manuscript.assembly.translation import COORDINATES
from symbounds.manuscript.elaboration.step_atoms import factors
from symbounds.terms.logic import EQUAL, NOT
from symbounds.terms.logic import conjuncts as conditions_in
from symbounds.terms.real_functions import ABS
from symbounds.terms.substitution import apply, function_sort
from symbounds.terms.tree import Abstraction, Term, Variable

_FUBINI = "a mean may be exchanged with another, or with a series, as Fubini's theorem says"
_IN_RANGE = "an index that a sum leaves out lies in its range"
_JOINT = Variable("joint_mean", function_sort(w.FUNCTIONAL, w.FUNCTIONAL, w.J.sort))
_JOINTLY = Variable("has_joint_mean", function_sort(w.FUNCTIONAL, w.FUNCTIONAL, w.K.sort))


class _Nested(NamedTuple):
    """The outer `body` at the variable `x` is `rest` times the inner binder at `function`."""

    inside: ProofContext
    x: Variable
    body: Term
    rest: Term
    inner: Binder
    function: Term


def _nested(outer: Binder, function: Term, layout: OperandLayout) -> Iterator[_Nested]:
    """Each factor that is a binder whose range or law does not vary."""
    inside, x = outer.entering(function)
    body = layout.expression(apply(function, x))
    for base, exponent in (part.as_base_exp() for part in factors(body)):
        atom = layout.term(base)
        if exponent in (1, 2) and is_binder(atom) and x not in atom.parts[0].variables:
            inner = Binder(atom.parts[0], outer.context, outer.translation)
            rest = layout.term(body / base)
            yield _Nested(inside, x, apply(function, x), rest, inner, atom.parts[1])


def _is_movable(binder: Binder) -> bool:
    """The sum over the coordinates is an inner product, and stays inmost."""
    return binder.is_sum and binder.members != COORDINATES and binder.may_be_finite


def pushed_inside(
    outer: Binder, function: Term, layout: OperandLayout, *, in_products: bool
) -> Theorem | None:
    """A mean, an integral or an inner product, moved inside a finite sum."""
    if outer.is_sum and outer.members != COORDINATES:
        return None
    for each in _nested(outer, function, layout):
        if _is_movable(each.inner) and (each.rest == ONE or in_products or outer.is_sum):
            return _past_a_sum(outer, each)
        if outer.is_mean and each.inner.members.is_a(w.INTEGERS_FROM) and each.rest == ONE:
            return _by_fubini(outer, each)
    return None


def turned(outer: Binder, function: Term, layout: OperandLayout) -> Theorem | None:
    """Two sums or two means in the other order."""
    for each in _nested(outer, function, layout):
        if _is_movable(outer) and _is_movable(each.inner):
            return _past_a_sum(outer, each)
        if outer.is_mean and each.inner.is_mean and each.rest == ONE:
            return _by_fubini(outer, each)
    return None


def _by_fubini(outer: Binder, nested: _Nested) -> Theorem:
    pair, context = (outer.head, nested.inner.head), outer.context
    family = function_of(nested.x, nested.function)
    joint = context.taken(w.JOINT_MEAN(*pair, _JOINTLY(*pair), _JOINT(*pair)), _FUBINI)
    return by(means.EXCHANGED, joint, context.taken(_JOINTLY(*pair, family), _FUBINI))


def without_one(total: Binder, function: Term, layout: OperandLayout) -> Theorem | None:
    """A sum over every index but one, as the whole sum less that term."""
    if not total.is_sum or not isinstance(total.members, Abstraction):
        return None
    anywhere, x = total.context.entering(w.ANYTHING)
    *wider, last = conditions_in(apply(total.members, x))
    if len(wider) != 1 or not last.is_a(NOT) or not last.parts[0].is_a(EQUAL):
        return None
    gap, members = last.parts[0].parts[0], wider[0].parts[0]
    expr, index = layout.expression(gap), layout.symbol(x)
    other = index - expr * expr.coeff(index)
    if expr.coeff(index) not in (1, -1) or layout.mentions(other, x) or members(x) != wider[0]:
        return None
    i, context = layout.term(other), total.context
    premises = (
        Binder(w.SUM_OVER(members), context, total.translation).admitted(function),
        context.lookup(members(i)) or context.taken(members(i), _IN_RANGE),
        anywhere.leaving(anywhere.equal(ABS(gap), ABS(x - i))),
    )
    return by(sum_lemmas.LEFT_OUT, *premises, A=members, f=function, g=function_of(x, gap), i=i)


def _past_a_sum(outer: Binder, nested: _Nested) -> Theorem:
    inside, x, body, rest, inner, function = nested
    here = Binder(inner.head, inside, outer.translation)
    entered = by(linearity.MULTIPLE, here.linear, here.admitted(function), c=rest, f=function)
    entered = reversed_equation(conjuncts(entered)[1])
    equation = chained(inside.equal(body, entered.conclusion.parts[0]), entered)
    among, i = inner.entering(function)
    term = function_of(x, rest * apply(function, i))
    each = among.leaving(Binder(outer.head, among, outer.translation).admitted(term))
    values = {**outer.values, "B": inner.members, "F": function_of(i, term)}
    exchange = by(linearity.EXCHANGE, outer.linear, inner.finite, each, **values)
    return chained(outer.congruent(inside, equation), conjuncts(exchange)[1])


def as_length(outer: Binder, function: Term, layout: OperandLayout) -> Theorem | None:
    """The inner product of a vector with itself, as the square of its length."""
    if not outer.is_sum or outer.members != COORDINATES:
        return None
    inside, x = outer.entering(function)
    base, exponent = layout.expression(apply(function, x)).as_base_exp()
    if exponent != 2:
        return None
    coordinate = layout.term(base)
    square = by(norm_lemmas.SQUARED, outer.finite, f=function_of(x, coordinate))
    body = inside.equal(apply(function, x), coordinate * coordinate)
    return chained(outer.congruent(inside, body), reversed_equation(square))
