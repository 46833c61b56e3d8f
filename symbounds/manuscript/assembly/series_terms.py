"""Which series of the catalogue has a given term."""

import sympy
from sympy import Expr, Mul

from symbounds.catalog.steps import logic_lemmas
from symbounds.catalog.steps.links import sum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.intervals import power
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.context import ProofContext
from symbounds.manuscript.assembly.equations import by, chained, in_place, right
from symbounds.manuscript.assembly.operand_layout import OperandLayout
from symbounds.manuscript.elaboration.step_atoms import factors
from symbounds.terms.tree import Number, Term, Variable

_MOST_LEFT_OUT = 3
_CONVERGES = "the ratio of a geometric series is below 1"


def ratio_of(body: Expr, index: Expr) -> Expr | None:
    """The r of a body that is r to the power of the index."""
    pairs = [
        (base, exponent / index) for base, exponent in (p.as_base_exp() for p in factors(body))
    ]
    is_constant = not any(each.has(index) for pair in pairs for each in pair)
    return Mul(*(power(*pair) for pair in pairs)) if is_constant and pairs else None


def fitting(
    members: Term, body: Term, x: Variable, context: ProofContext, layout: OperandLayout
) -> Theorem | None:
    """That a series whose term may be this one converges, and its value."""
    if not members.is_a(w.INTEGERS_FROM):
        return None
    (first,), expr, index = members.parts, layout.expression(body), layout.symbol(x)
    if expr == index**-2:
        return _from(by(sum_lemmas.INVERSE_SQUARES), first, context)
    if (ratio := ratio_of(expr, index)) is not None:
        p = layout.term(ratio)
        limits = context.base(p), context.granted(p < 1, _CONVERGES)
        return by(sum_lemmas.GEOMETRIC, context.whole(first), *limits)
    if (ratio := ratio_of(expr * sympy.factorial(index), index)) is not None:
        whole = by(sum_lemmas.EXPONENTIAL, context.base(layout.term(ratio)))
        return _from(whole, first, context)
    return None


def _from(series: Theorem, first: Term, context: ProofContext) -> Theorem | None:
    """The series without its terms before a given one."""
    admitted, value = conjuncts(series)
    (start,) = admitted.conclusion.parts[0].parts[0].parts
    if not (isinstance(start, Number) and isinstance(first, Number)):
        return None
    if not 0 < first.value - start.value <= _MOST_LEFT_OUT:
        return series if first == start else None
    step = context.equal(Number(start.value + 1), start + 1)
    admitted, tail = conjuncts(by(sum_lemmas.TAIL, admitted, context.whole(start), step))
    tail = chained(tail, in_place(right(tail), 0, value))
    return _from(by(logic_lemmas.AND_BOTH, admitted, tail), first, context)
