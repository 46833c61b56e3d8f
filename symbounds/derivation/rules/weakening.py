"""Replace a bound by a looser or an equal one, and move terms across."""

from dataclasses import replace

import sympy

from symbounds.core.domain import Domain
from symbounds.core.errors import UnsoundStepError
from symbounds.core.statement import Form
from symbounds.derivation.checks import at_most, holds, require, require_form
from symbounds.derivation.steps import Step


def weaken(step: Step, bound: sympy.Expr) -> Step:
    """Replace the bound by one that is proved to be no better."""
    old = step.statement
    if bound == old.bound:
        return step
    equal = holds(sympy.Eq(old.bound, bound, evaluate=False), old.domain)
    if not equal:
        pair = (bound, old.bound) if old.form is Form.COMPLEMENT else (old.bound, bound)
        require(at_most(*pair), old.domain, f"weakening {old.name}")
    return with_proved_bound(step, bound, equal=equal)


def with_proved_bound(step: Step, bound: sympy.Expr, *, equal: bool) -> Step:
    """Record a bound that the prover has shown to be equal or looser."""
    old = step.statement
    if old.threshold is not None and (random := old.random(bound)):
        raise UnsoundStepError(f"a probability cannot be bounded by {random[0]}, which is random")
    form = Form.SURE if old.form is Form.EQUALITY and not equal else old.form
    reason = "by algebra" if equal else "loosening the bound"
    new = step.then("weaken", replace(old, bound=bound, form=form), reason, equal=equal)
    return replace(new, loosens=not equal)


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
    old = step.statement
    if term == 0:
        return step
    if old.threshold is None:
        new = replace(old, left=old.left + term, bound=old.bound + term)
    else:
        new = replace(old, left=old.left + term, threshold=old.threshold + term)
    return step.then("rearrange", new, "rearranging", term=term)


def isolate(step: Step) -> Step:
    """Leave only the quantity that is bounded above on the left, as in `risk <= emp_risk + ...`."""
    old = step.statement
    require_form(old, "isolating a quantity", Form.CONFIDENCE, Form.SURE)
    bounded = [term for term in sympy.Add.make_args(old.left) if term.is_Symbol]
    if len(bounded) != 1:
        raise UnsoundStepError(f"the left side of {old.name} has no one quantity to isolate")
    return rearrange(step, bounded[0] - old.left)
