"""Take the mean over samples of a bound that holds on each."""

import sympy

from symbounds.catalog.steps.learning_lemmas import IN_EXPECTATION, MEANS_OF_QUANTITIES
from symbounds.core.errors import UnsoundStepError
from symbounds.core.symbols import fresh
from symbounds.derivation.refusals import require_form, require_ungiven
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.kernel import theorem as kernel
from symbounds.statements.shape import Form
from symbounds.statements.view import concept_of, key_of
from symbounds.terms.sorts import match
from symbounds.terms.substitution import abstract, exchange, substitute
from symbounds.terms.tree import Term, Variable


def expectation(step: Step) -> Step:
    """Average over samples a bound that is linear in the empirical complexities it mentions."""
    old, opened = step.statement, Opened.of(step)
    purpose = f"taking expectations in {old.name}"
    require_form(old, purpose, Form.SURE, Form.EQUALITY)
    require_ungiven(old, purpose)
    sample = opened.sample_at_hand
    if sample is None or opened.ranging != (sample,) or _mean_of(opened.left, sample) is None:
        raise UnsoundStepError(f"{old.name} does not bound an empirical complexity")
    means, names, needed = {}, dict(opened.presentation.names), []
    for symbol in old.random(sympy.Tuple(old.left, old.bound, *old.conditions)):
        quantity = step.reading.terms[symbol]
        found = _mean_of(quantity, sample)
        is_linear = not old.random(old.bound.diff(symbol)) and not any(
            c.has(symbol) for c in old.conditions
        )
        if found is None or not is_linear:
            raise UnsoundStepError(
                f"{old.name} depends on the sample through {symbol}, so it bounds the empirical"
                " complexity emp_rad and not the expected complexity rad"
            )
        means[quantity], premises = found
        usual = concept_of(quantity).symbol, concept_of(means[quantity]).symbol
        name = sympy.Symbol(symbol.name.replace(*usual))
        names[key_of(means[quantity])] = fresh(name, old.symbols - {symbol}).name
        needed += premises if old.bound.has(symbol) else []
    goal = exchange(opened.claim.conclusion, means)
    on_each = kernel.generalise(sample, opened.claim)
    lemma = next(each for each in IN_EXPECTATION if match(each.conclusion, goal) is not None)
    claim = applied(lemma, on_each, goal=goal)
    averaged = Opened(opened.form, claim, opened.assumed, (), opened.presentation)
    averaged = averaged.assuming(*needed).presented(names=names)
    return finished(averaged, "expectation", [step], "taking expectations")


def _mean_of(quantity: Term, sample: Variable) -> tuple[Term, list[Term]] | None:
    """A quantity's mean over samples, and what it takes for that to exist."""
    for lemma in MEANS_OF_QUANTITIES:
        _, function, mean = lemma.conclusion.parts
        if (values := match(function, abstract(sample, quantity))) is not None:
            return substitute(mean, values), [substitute(each, values) for each in lemma.hypotheses]
    return None
