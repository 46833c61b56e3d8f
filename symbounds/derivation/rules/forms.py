"""Tail bounds, their complements, and confidence bounds."""

from contextlib import suppress
from dataclasses import replace

import sympy

from symbounds.algebra.solving.closed_forms import closed_form
from symbounds.catalog.steps import probability_lemmas
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import delta, epsilon, fresh, in_order
from symbounds.derivation.refusals import free_level, require_form
from symbounds.derivation.rules.parameters import assume, specialise
from symbounds.derivation.rules.symmetry import as_gap
from symbounds.derivation.rules.weakening import neater, weaken
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.kernel import theorem as kernel
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement


def complement(step: Step) -> Step:
    """Bound the probability of the opposite event."""
    old = step.statement
    require_form(old, "the complement", Form.TAIL, Form.COMPLEMENT)
    form = Form.COMPLEMENT if old.form is Form.TAIL else Form.TAIL
    return finished(replace(Opened.of(step), form=form), "complement", [step], "the complement")


def to_confidence(step: Step, deviation: sympy.Expr | None = None) -> Step:
    """Choose the deviation at which the tail is delta, or check one that the user proposes."""
    step = complement(step) if step.statement.form is Form.COMPLEMENT else step
    if step.statement.failure is not None and _has_deviation(step.statement):
        step = _read_as_tail(step).because("")
    old = step.statement
    require_form(old, "the confidence form", Form.TAIL)
    assert old.threshold is not None
    free = in_order(old.threshold.free_symbols & old.bound.free_symbols & set(old.fixed))
    if not free:
        return _read_as_confidence(step)
    symbol, level = epsilon if epsilon in free else free[0], fresh(delta, old.symbols)
    conditions = (level > 0, level < 1)
    domain = old.domain.given(*conditions)
    refusal = f"no closed form for {symbol} makes {plain(old.bound)} equal to {level}; propose one"
    value = _deviation_at(old.bound, symbol, level, domain) if deviation is None else deviation
    if value is None:
        raise UnsoundStepError(refusal)
    try:
        chosen = assume(specialise(assume(step, conditions), {symbol: value}), conditions)
        return _read_as_confidence(weaken(chosen, level).because(""))
    except UnsoundStepError:
        if deviation is None:
            raise UnsoundStepError(refusal) from None
        raise


def _has_deviation(statement: Statement) -> bool:
    """Whether a bound is a tail in all but form, as `A <= t` except with probability exp(-t) is."""
    assert statement.failure is not None
    return not statement.failure.is_Symbol and statement.bound in statement.failure.free_symbols


def _read_as_confidence(step: Step) -> Step:
    opened = replace(Opened.of(step), form=Form.CONFIDENCE)
    return finished(opened, "to_confidence", [step], "the confidence form")


def to_tail(step: Step) -> Step:
    """Call the terms that hold delta epsilon, and bound the probability of exceeding them."""
    level = free_level(step.statement, "the tail form")
    step = as_gap(step)
    old = step.statement
    rest, moving = old.bound.as_independent(level, as_Add=True)
    symbol = fresh(epsilon, old.symbols)
    is_fixed = not old.random(moving) and not moving.free_symbols & old.ranging
    if is_fixed and (found := closed_form(moving, level, symbol, old.domain.given(symbol > 0))):
        with suppress(SymboundsError):
            chosen = assume(specialise(step, {level: found.threshold}), [symbol > 0])
            return _read_as_tail(weaken(chosen, rest + symbol).because(""))
    raise UnsoundStepError(f"{plain(moving)} = {symbol} has no closed form for a fixed {level}")


def _read_as_tail(step: Step) -> Step:
    """The tail is trivial where it is 1 or more, so the condition that it is less can go."""
    opened = Opened.of(step)
    assert opened.likely is not None and opened.level is not None
    below_one = opened.level < 1
    if below_one in opened.assumed:
        likely = applied(
            probability_lemmas.EVEN_IF_TRIVIAL, kernel.discharge(below_one, opened.likely)
        )
        opened = replace(opened.assuming(without=[below_one]), likely=likely)
    return finished(replace(opened, form=Form.TAIL), "to_tail", [step], "the tail form")


def _deviation_at(
    tail: sympy.Expr, symbol: sympy.Symbol, level: sympy.Symbol, domain: Domain
) -> sympy.Expr | None:
    """The value of the symbol at which a tail is the level, written in terms of 1/level."""
    found = closed_form(tail, symbol, level, domain)
    if found is None or found.threshold.has(sympy.LambertW):  # The kernel has no term for W.
        return None

    def is_small(part: sympy.Expr) -> bool:
        return bool(part.as_independent(level, as_Add=False)[1] == level)

    value = found.threshold.replace(
        lambda part: isinstance(part, sympy.log) and is_small(part.args[0]),
        lambda log: -sympy.log(1 / log.args[0]),
    ).replace(
        lambda part: part.is_Pow and is_small(part.base) and part.exp.is_negative,
        lambda power: (1 / power.base) ** -power.exp,
    )
    return neater(positive_logs(value), domain)


def positive_logs(product: sympy.Expr) -> sympy.Expr:
    """Writes -log(delta) as log(1/delta)."""
    factors = sympy.Mul.make_args(product)
    logs = [factor for factor in factors if isinstance(factor, sympy.log) and factor.free_symbols]
    if not logs or product.as_coeff_Mul()[0] > 0:
        return product
    return -product / logs[0] * sympy.log(1 / logs[0].args[0])
