"""Replace a bound by a looser or an equal one, and move terms across."""

from dataclasses import replace

import sympy

from symbounds.core.domain import Domain
from symbounds.core.errors import UnsoundStepError
from symbounds.derivation.refusals import at_most, holds, require, require_form
from symbounds.derivation.rules.parameters import term_in
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics import monotone_steps
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import moved_by, required, with_level, with_side
from symbounds.statements.shape import Form
from symbounds.terms.logic import EQUAL
from symbounds.terms.tree import Term


def weaken(step: Step, bound: sympy.Expr) -> Step:
    """Replace the bound by one that is proved to be no better."""
    old = step.statement
    if bound == old.bound:
        return step
    equal = holds(sympy.Eq(old.bound, bound, evaluate=False), old.domain)
    if not equal:
        pair = (bound, old.bound) if old.form is Form.COMPLEMENT else (old.bound, bound)
        require(at_most(*pair), old.domain, f"weakening {old.name}")
    return with_bound(step, bound, equal=equal)


def with_bound(step: Step, bound: sympy.Expr, *, equal: bool) -> Step:
    """Have the kernel accept a bound that the prover has found equal or looser."""
    old, opened, new = step.statement, Opened.of(step), term_in(step, bound)
    if old.threshold is not None and opened.is_inner(new):
        inner = (
            s for s, term in step.reading.terms.items() if bound.has(s) and opened.is_inner(term)
        )
        raise UnsoundStepError(
            f"a probability cannot be bounded by {next(inner)}, which is random or ranges inside it"
        )
    opened = _with_equal_bound(step, opened, new) if equal else with_looser_bound(step, opened, new)
    reason = "by algebra" if equal else "loosening the bound"
    return replace(finished(opened, "weaken", [step], reason, equal=equal), loosens=not equal)


def _with_equal_bound(step: Step, opened: Opened, new: Term) -> Opened:
    old = step.reading.shape.chance
    if old is None or opened.form is Form.CONFIDENCE:
        return with_side(opened, 1, new)
    return with_level(opened, required(opened, EQUAL(old, new)))


def with_looser_bound(step: Step, opened: Opened, new: Term) -> Opened:
    """The opened step with this bound, which must follow from what is assumed."""
    old = step.reading.shape.chance
    if old is None or opened.form is Form.CONFIDENCE:
        knowledge = opened.knowledge(None, required(opened, opened.right <= new))
        claim = monotone_steps.loosened(knowledge, opened.claim, opened.left, new)
        assert claim is not None
        return replace(opened, claim=claim)
    if opened.form is Form.TAIL:
        return with_level(opened, required(opened, old <= new))
    proof = monotone_steps.at_most(
        opened.knowledge(old, required(opened, new <= old)), 1 - old, 1 - new
    )
    assert proof is not None
    return with_level(opened, proof)


def neaten(step: Step) -> Step:
    """Tidy the bound, as bookkeeping."""
    neat = weaken(step, neater(step.statement.bound, step.statement.domain))
    return step if neat is step else neat.because("")


def neater(expression: sympy.Expr, domain: Domain) -> sympy.Expr:
    """Take powers out of logarithms and squares out of roots, where that is proved to be equal."""
    neat = expression.replace(_hides_a_power, _with_power_outside)
    equal = neat != expression and holds(sympy.Eq(expression, neat, evaluate=False), domain)
    return neat if equal else expression


def _hides_a_power(node: sympy.Expr) -> bool:
    if isinstance(node, sympy.log):
        return bool(node.args[0].is_Pow and not node.args[0].exp.is_number)
    return bool(node.is_Pow and node.exp == sympy.S.Half and _squares(node.base))


def _with_power_outside(node: sympy.Expr) -> sympy.Expr:
    if isinstance(node, sympy.log):
        return node.args[0].exp * sympy.log(node.args[0].base)
    squares = _squares(node.base)
    outside = sympy.Mul(*(square.base ** (square.exp / 2) for square in squares))
    return outside * sympy.sqrt(node.base / sympy.Mul(*squares))


def _squares(product: sympy.Expr) -> list[sympy.Expr]:
    return [f for f in sympy.Mul.make_args(product) if f.is_Pow and f.exp in (2, -2)]


def rearrange(step: Step, term: sympy.Expr) -> Step:
    """Add a term to both sides, inside the probability if there is one."""
    if term == 0:
        return step
    return finished(
        moved_by(Opened.of(step), term_in(step, term)), "rearrange", [step], "rearranging"
    )


def isolate(step: Step) -> Step:
    """Leave only the quantity that is bounded above on the left, as in `risk <= emp_risk + ...`."""
    old = step.statement
    require_form(old, "isolating a quantity", Form.CONFIDENCE, Form.SURE)
    bounded = [term for term in sympy.Add.make_args(old.left) if term.is_Symbol]
    if len(bounded) != 1:
        raise UnsoundStepError(f"the left side of {old.name} has no one quantity to isolate")
    return rearrange(step, bounded[0] - old.left)
