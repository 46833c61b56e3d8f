"""Sums, multiples and minima of bounds, and transitivity. Failure probabilities add up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import sympy

from symbounds.catalog.steps import order_lemmas
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.derivation.refusals import has_free_level, require, require_form
from symbounds.derivation.rules.aligning import compatible
from symbounds.derivation.rules.identifying import identified
from symbounds.derivation.rules.level_shares import shared_out
from symbounds.derivation.rules.parameters import term_in
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics import monotone_steps
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import (
    NotMonotoneError,
    mentions,
    scaled_by,
    with_equation,
    with_inequality,
    with_side,
)
from symbounds.derivation.tactics.tidying import collected
from symbounds.kernel.theorem import Theorem
from symbounds.statements.shape import Form
from symbounds.statements.view import concept_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import EQUAL
from symbounds.terms.substitution import exchange
from symbounds.terms.sympy_view import atoms
from symbounds.terms.tree import AT_MOST, Term

_COMBINABLE = (Form.SURE, Form.EQUALITY, Form.CONFIDENCE)


def total(steps: Sequence[Step], shares: Sequence[sympy.Expr] | None = None) -> Step:
    """The sum of the left sides is at most the sum of the right sides."""
    return _folded(shared_out(steps, shares), "add", _sum, "adding the bounds")


def least(steps: Sequence[Step], shares: Sequence[sympy.Expr] | None = None) -> Step:
    """The least of several bounds on one left side."""
    return least_as_they_are(shared_out(steps, shares))


def least_as_they_are(steps: Sequence[Step]) -> Step:
    """The same, at the sum of their failure probabilities."""
    return _folded(steps, "minimum", _least, "keeping the least bound")


def _folded(
    steps: Sequence[Step],
    rule: str,
    join: Callable[[Opened, Opened], Opened],
    reason: str,
) -> Step:
    for step in steps:
        require_form(step.statement, reason, *_COMBINABLE)

    def joined(first: Step, second: Step) -> Step:
        ours, theirs, _ = identified(first, second)
        both = join(ours.assuming(*compatible(ours, theirs)), theirs)
        name = f"{rule}({', '.join(step.statement.name for step in steps)})"
        words = {"name": name, "title": "A bound from several", "source": "", "when_tuned": ""}
        return finished(both.presented(**words), rule, (first, second), reason)

    return reduce(joined, steps)


def _as_inequality(claim: Theorem) -> Theorem:
    sign = claim.conclusion.operator  # type: ignore[attr-defined]
    return claim if sign == AT_MOST else applied(order_lemmas.TO_AT_MOST[sign], claim)


def _sum(ours: Opened, theirs: Opened) -> Opened:
    both = ours.joined(
        theirs, lambda *claims: applied(order_lemmas.ADDED, *map(_as_inequality, claims))
    )
    both = with_side(both, 0, collected(both.left))
    return with_side(both, 1, collected(both.right))


def _least(ours: Opened, theirs: Opened) -> Opened:
    if collected(ours.left) != collected(theirs.left):
        raise UnsoundStepError(f"{ours.name} and {theirs.name} bound different things")
    return ours.joined(
        with_side(theirs, 0, ours.left),
        lambda *claims: applied(order_lemmas.LEAST, *map(_as_inequality, claims)),
    )


def chained(outer: Step, lemma: Step) -> Step:
    """By transitivity: the lemma's right side in place of its left, in the outer bound."""
    purpose = f"substituting into {outer.statement.name}"
    require_form(lemma.statement, purpose, *_COMBINABLE)
    if has_free_level(outer.statement) and has_free_level(lemma.statement):
        outer, lemma = shared_out((outer, lemma))
    opened, inner, _ = identified(outer, lemma)
    if inner.likely and opened.form not in _COMBINABLE:
        raise UnsoundStepError(
            f"{inner.name} may fail, so {opened.name} must be in confidence form"
        )
    both = opened.assuming(*inner.assumed, *compatible(opened, inner))
    result = _replaced(both, inner).joined(replace(inner, assumed=()), lambda claim, _: claim)
    name = f"{opened.name}+({inner.name})" if "+" in inner.name else f"{opened.name}+{inner.name}"
    # A proof quotes a lemma of one line in the outer bound's notation, where that has one.
    is_quoted = not lemma.premises and inner.left in outer.reading.terms.values()
    quoted = {"replaced": inner.left, "by": inner.right} if is_quoted else {}
    reason = f"by {lemma.statement.title}"
    result = result.presented(name=name)
    return finished(result, "substitute", (outer, lemma), reason, spare=None, **quoted)


def _replaced(opened: Opened, inner: Opened) -> Opened:
    """The left side may stand whole in the bound, or its terms among the bound's."""
    places = (opened.right, *filter(None, [opened.level]))
    if any(mentions(place, inner.left) for place in places) and not mentions(
        opened.left, inner.left
    ):
        if not any(map(concept_of, atoms(inner.left))):
            # Parameters stay as they are in the conditions.
            return _loosened(opened, inner, exchange(opened.right, {inner.left: inner.right}))
        if inner.claim.conclusion.is_a(EQUAL):
            return with_equation(opened, inner.claim)
        try:
            return with_inequality(opened, inner.claim, inner.left, inner.right)
        except NotMonotoneError as error:
            why = f"the upper bound {inner.name} cannot replace {plain(opened.shown(inner.left))}"
            raise UnsoundStepError(f"{why}: {error}") from None
    view = opened.view()
    bound, left, right = map(view.expression, (opened.right, inner.left, inner.right))
    first = sympy.Add.make_args(left)[0]
    factor = sympy.expand_mul(bound).coeff(first.as_coeff_Mul()[1]) / first.as_coeff_Mul()[0]
    rest = sympy.expand_mul(bound - factor * left)
    if factor == 0 or len(sympy.Add.make_args(rest)) >= len(
        sympy.Add.make_args(sympy.expand_mul(bound))
    ):
        raise UnsoundStepError(
            f"{inner.name} bounds {plain(left)}, which is not in the bound of {opened.name}"
        )
    return _loosened(opened, inner, term_of(rest + factor * right, view.terms.__getitem__))


def _loosened(opened: Opened, inner: Opened, bound: Term) -> Opened:
    knowledge = opened.knowledge(None, _as_inequality(inner.claim))
    if (claim := monotone_steps.loosened(knowledge, opened.claim, opened.left, bound)) is None:
        left = plain(opened.shown(inner.left))
        raise UnsoundStepError(f"the bound of {opened.name} is not shown to rise with {left}")
    return replace(opened, claim=claim)


def scaled(step: Step, factor: sympy.Expr) -> Step:
    """Both sides multiplied by a positive factor."""
    old = step.statement
    if old.random(factor):
        raise InputError(f"a factor must be fixed, and {old.random(factor)[0]} is not")
    opened, new = Opened.of(step), factor.free_symbols - old.symbols
    opened = opened.assuming(*(term_in(step, symbol) > 0 for symbol in sorted(new, key=str)))
    positive = sympy.Gt(factor, 0, evaluate=False)
    signs = (sympy.Gt(symbol, 0, evaluate=False) for symbol in new)
    require(positive, old.domain.given(*signs), f"scaling {old.name}")
    return finished(scaled_by(opened, term_in(step, factor)), "scale", [step], "scaling both sides")
