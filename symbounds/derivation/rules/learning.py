"""Excess risk, the empirical complexity, and parameters chosen from the data."""

from dataclasses import replace

import sympy

from symbounds.algebra import monotonicity
from symbounds.catalog import lookup
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.errors import UnsoundStepError
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import a, b, excess_risk, fresh
from symbounds.derivation.checks import free_level, require_form, require_monotone, require_plain
from symbounds.derivation.rules.parameters import specialise
from symbounds.derivation.rules.rescaling import stated_range
from symbounds.derivation.rules.substitution import share, using
from symbounds.derivation.rules.symmetry import as_gap, estimated_pair, two_sided
from symbounds.derivation.rules.weakening import weaken
from symbounds.derivation.steps import Step, cite
from symbounds.intervals import substitute

_EXCESS = {q.EXPECTATION: q.EXCESS_RISK, q.ERROR: q.EXCESS_ERROR}
_MINIMISERS = {q.EXPECTATION: h.LOSS_MINIMISERS, q.ERROR: h.MINIMISERS}


def to_empirical(step: Step) -> Step:
    """Replace the expected complexity by the empirical one, for half of delta."""
    old = step.statement
    require_form(old, "passing to the empirical complexity", Form.CONFIDENCE, Form.SURE)
    expected = [
        symbol
        for symbol in old.inputs
        if symbol in old.meanings and old.meanings[symbol].concept == q.RAD
    ]
    if not expected:
        raise UnsoundStepError(f"{old.name} has no expected complexity to replace")
    family = old.meanings[expected[0]].families[0]
    stated = stated_range(old, family)
    if stated is None and h.BINARY.of(family) not in old.hypotheses:
        raise UnsoundStepError(
            f"the empirical complexity is close to the expected one only for a class with a stated"
            f" range, and {old.name} states none; start from a theorem named ..._empirical"
        )
    ends = stated.arguments if stated else (sympy.S.NegativeOne, sympy.S.One)
    lemma = specialise(cite("expected_rademacher"), dict(zip((a, b), ends, strict=True)))
    return using(step, lemma.because("") if lemma.premises else lemma, expected[0])


def excess_risk_direct(step: Step) -> Step:
    """One side for the minimiser, and Hoeffding's inequality for the best member."""
    step = as_gap(step)
    true, estimate, width = _learning_setting(step.statement)
    if step.statement.left != true - estimate:
        raise UnsoundStepError(
            f"this route needs a one-sided bound on the risk; {step.statement.name} is not one"
        )
    if step.statement.failure is not None and step.statement.failure.is_Symbol:
        step = share(step, sympy.S.Half)
    old = step.statement
    assert old.failure is not None
    deviation = width * sympy.sqrt(sympy.log(1 / old.failure) / (2 * old.size))
    new = replace(
        _about_excess(old, true, width), bound=old.bound + deviation, failure=2 * old.failure
    )
    reason = "comparing the minimiser with a fixed member, by Hoeffding's inequality"
    return step.then("excess_risk_direct", new, reason)


def excess_risk_twice(step: Step) -> Step:
    """Twice the two-sided deviation."""
    step = step if isinstance(step.statement.left, sympy.Abs) else two_sided(step)
    old = step.statement
    true, estimate, width = _learning_setting(old)
    if old.left.args[0] not in (true - estimate, estimate - true):
        raise UnsoundStepError(f"{old.name} does not bound the gap between the two risks")
    new = replace(_about_excess(old, true, width), bound=2 * old.bound)
    return step.then("excess_risk_twice", new, "the excess risk is at most twice the deviation")


def _learning_setting(statement: Statement) -> tuple[sympy.Symbol, sympy.Symbol, sympy.Expr]:
    """The risk, its estimate, and the width of their range."""
    purpose = "an excess-risk bound"
    require_form(statement, purpose, Form.CONFIDENCE)
    require_plain(statement, purpose)
    pair = estimated_pair(statement)
    truth = pair and statement.meanings[pair[0]]
    if (
        not pair
        or not truth
        or truth.concept not in _EXCESS
        or statement.members != h.ALL.of(*truth.families)
    ):
        raise UnsoundStepError(
            f"{purpose} needs a bound on the gap between the risk and the empirical risk of every"
            f" member of a class; {statement.name} is not one"
        )
    if own := [
        s for s in statement.random(statement.bound) if statement.meanings[s].concept.per_member
    ]:
        raise UnsoundStepError(f"{purpose} needs one bound for all members, but {own[0]} varies")
    assert truth.upper is not None and truth.lower is not None
    return *pair, truth.upper - truth.lower


def _about_excess(statement: Statement, true: sympy.Symbol, width: sympy.Expr) -> Statement:
    truth = statement.meanings[true]
    symbol = fresh(excess_risk, statement.symbols)
    excess = _EXCESS[truth.concept].of(*truth.families).within(0, width)
    members = _MINIMISERS[truth.concept].of(*truth.families)
    return replace(
        statement,
        title=lookup("erm").title,
        left=symbol,
        meanings={**statement.meanings, symbol: excess},
        members=members,
    )


def uniform_over(step: Step, symbol: sympy.Symbol, top: sympy.Symbol) -> Step:
    """Let a fixed parameter range over (0, top], by a union bound over top/2, top/4, ...

    The k-th value gets delta/(2 k^2). Any value lies within a factor 2 above the k-th, for some
    k <= log2(2 top / value).
    """
    old = step.statement
    purpose = f"a grid over {symbol}"
    level = free_level(old, purpose)
    require_plain(old, purpose)
    _require_scale_parameter(old, symbol, level, top)
    position = sympy.log(2 * top / symbol) / sympy.log(2)
    new = replace(
        old,
        bound=substitute(old.bound, {symbol: symbol / 2, level: level / (2 * position**2)}),
        conditions=(*old.conditions, symbol <= top),
        uniform=(*old.uniform, symbol),
        when_tuned="",
    )
    reason = "a union bound over a geometric grid"
    uniform = step.then("uniform_over", new, reason, symbol=symbol, top=top)
    return _with_own_term(
        uniform, substitute(old.bound, {symbol: symbol / 2, level: level / 2}), position
    )


def _with_own_term(step: Step, halved: sympy.Expr, position: sympy.Expr) -> Step:
    """Give the cost of the grid a term of its own, as textbooks do, if that can be proved."""
    level = step.statement.failure
    costs = dict.fromkeys(
        (log for log in halved.atoms(sympy.log) if log.has(level)), 2 * sympy.log(position)
    )
    extra = halved.as_independent(level, as_Add=True)[1].xreplace(costs)
    try:
        return weaken(step, halved + extra).because("by subadditivity of the root")
    except UnsoundStepError:
        return step


def _require_scale_parameter(
    old: Statement, symbol: sympy.Symbol, level: sympy.Symbol, top: sympy.Symbol
) -> None:
    why = f"{symbol} cannot be rounded down to a grid"
    if top in old.symbols:
        raise UnsoundStepError(
            f"{old.name} already has a {top}; give the top of the grid another name"
        )
    conditions = {c for c in old.conditions if c.has(symbol)}
    in_setting = any(symbol in use.symbols for use in old.hypotheses) or (old.size + old.left).has(
        symbol
    )
    if (
        symbol not in old.fixed
        or symbol == level
        or symbol in old.counts
        or conditions != {symbol > 0}
        or in_setting
    ):
        raise UnsoundStepError(
            f"{why}: it must be a fixed real parameter, on which the class does not depend, and"
            f" of which only {symbol} > 0 is assumed"
        )
    for quantity, use in old.meanings.items():
        if symbol in use.symbols:
            if not use.concept.increasing or use.arguments != (symbol,):
                raise UnsoundStepError(f"{why}: {quantity} is not known to increase with it")
            require_monotone(old, quantity, 1, old.domain, why)
    for falling in (symbol, level):
        if monotonicity(old.bound, falling, old.domain) not in (0, -1):
            raise UnsoundStepError(f"{why}: the bound is not provably decreasing in {falling}")
