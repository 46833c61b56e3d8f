"""Union bounds. Each accounts for the whole failure probability."""

from collections.abc import Sequence
from dataclasses import replace

import sympy

from symbounds.catalog import lookup
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.domain import Domain
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.statement import Copies, Form, Statement
from symbounds.core.symbols import N, fresh, in_order, j, weight
from symbounds.derivation.checks import (
    at_most,
    free_level,
    holds,
    require_consistent,
    require_form,
    require_plain,
)
from symbounds.derivation.rules.substitution import require_agreement
from symbounds.derivation.steps import Step, tidy
from symbounds.intervals import decide, is_whole, substitute

# Series over j = 1, 2, ... whose sums are at most 1.
SERIES = (1 / (j * (j + 1)), 2**-j, 1 / (2 * j**2), 6 / (sympy.pi**2 * j**2))
_OF_A_MEMBER = {q.MEAN: q.RISK, q.SAMPLE_MEAN: q.EMP_RISK}


def union_of_copies(step: Step, count: sympy.Expr) -> Step:
    """The statement for so many classes at once, with an equal share of delta for each."""
    whole = count.is_Symbol or (
        count.is_number and is_whole(count) and decide(at_most(sympy.S.One, count), {})
    )
    if not whole or count in step.statement.symbols:
        raise InputError(
            f"the number of classes must be a new name or a whole number from 1; got {plain(count)}"
        )
    conditions = (count >= 1,) if count.is_Symbol else ()
    return _copied(step, count, 1 / count, conditions, f"a union bound over {plain(count)} classes")


def union_weighted(step: Step, share: sympy.Expr) -> Step:
    """The statement for the classes j = 1, 2, ... at once, with this share of delta for each."""
    if j in step.statement.symbols or share.free_symbols != {j}:
        raise InputError(
            "the weights must be an expression in a new index j alone, such as 1/(j*(j+1))"
        )
    indices = Domain((j >= 1,), frozenset({j}))
    series = next((s for s in SERIES if s == share or holds(at_most(share, s), indices)), None)
    if series is None or not holds(sympy.Gt(share, 0, evaluate=False), indices):
        known = ", ".join(map(plain, SERIES))
        raise UnsoundStepError(
            f"the weights {plain(share)} could not be shown positive with a sum of at most 1;"
            f" they must stay below one of {known}"
        )
    return _copied(step, None, share, (j >= 1,), "a weighted union bound", series=series)


def _copied(
    step: Step,
    count: sympy.Expr | None,
    share: sympy.Expr,
    conditions: tuple[sympy.Rel, ...],
    reason: str,
    **arguments: sympy.Expr,
) -> Step:
    old = step.statement
    level = free_level(old, "a union bound")
    require_plain(old, "a union bound")
    varying = in_order(set(old.fixed) - {level} - old.size.free_symbols)
    index = fresh(
        j, old.symbols | share.free_symbols - {j} | (count.free_symbols if count else set())
    )
    new = replace(
        old,
        bound=substitute(old.bound, {level: share * level}),
        conditions=(*old.conditions, *conditions),
        copies=Copies(index, count, varying),
        counts=old.counts | share.free_symbols,
    )
    return step.then("union_of_copies", new, reason, share=share, **arguments)


def union_over_class(step: Step, *, weighted: bool = False) -> Step:
    """From one fixed variable to every member of a finite class, or of a weighted countable one."""
    old = step.statement
    purpose = "a union bound over a class"
    require_form(old, purpose, *([Form.CONFIDENCE] if weighted else [Form.TAIL, Form.CONFIDENCE]))
    require_plain(old, purpose)
    if {use.concept for use in old.hypotheses} != {
        use.concept for use in lookup("hoeffding").hypotheses
    }:
        raise UnsoundStepError(
            f"{purpose} needs a bound for the mean of one variable in a stated range"
        )
    ends = next(use.arguments for use in old.hypotheses if use.concept == h.VARIABLE_IN_RANGE)
    symbol = fresh(weight if weighted else N, old.symbols)
    share = symbol if weighted else 1 / symbol
    meanings = {
        s: replace(u, concept=_OF_A_MEMBER[u.concept], families=("H",))
        for s, u in old.meanings.items()
    }
    losses = replace(h.LOSS_IN_RANGE.of("H"), arguments=ends)
    if weighted:
        new = replace(old, meanings=meanings | {symbol: lookup("occam").meanings[weight]})
    else:
        new = replace(
            old,
            meanings=meanings,
            conditions=(*old.conditions, symbol >= 1),
            counts=old.counts | {symbol},
        )
    kind = h.WEIGHTED.of("H") if weighted else h.FINITE.of("H", N=symbol)
    new = replace(
        new,
        title=f"{old.title}, over a class",
        bound=_at_share(old, share),
        hypotheses=(h.IID.of(), losses, kind),
        members=h.ALL.of("H"),
    )
    return step.then(
        "union_over_class", new, "a union bound over the class", share=share, weighted=weighted
    )


def _at_share(statement: Statement, share: sympy.Expr) -> sympy.Expr:
    if statement.form is Form.TAIL:
        return statement.bound / share
    level = free_level(statement, "a union bound over a class")
    return substitute(statement.bound, {level: share * level})


def best_of(steps: Sequence[Step]) -> Step:
    """The least of several confidence bounds on one quantity. Their failures add up."""
    first, *others = (step.statement for step in steps)
    meanings = dict(first.meanings)
    for statement in (first, *others):
        require_plain(statement, "taking the best bound")
        _require_same_subject(first, statement)
        for symbol, use in statement.meanings.items():
            if meanings.setdefault(symbol, use) != use or any(
                symbol in s.fixed for s in (first, *others)
            ):
                raise UnsoundStepError(
                    f"{symbol} means different things in the bounds; rename it in one"
                )
    every = (first, *others)
    new = replace(
        first,
        name=f"min({', '.join(statement.name for statement in every)})",
        title="The best of several bounds",
        bound=sympy.Min(*dict.fromkeys(statement.bound for statement in every), evaluate=False),
        failure=sum(statement.failure for statement in every if statement.failure is not None),
        meanings=meanings,
        conditions=sum((statement.conditions for statement in every), ()),
        hypotheses=sum((statement.hypotheses for statement in every), ()),
        counts=frozenset().union(*(statement.counts for statement in every)),
        defaults={s: v for statement in every for s, v in statement.defaults.items()},
        uniform=tuple(s for statement in every for s in statement.uniform),
    )
    if tuned := set(new.uniform) & {s for statement in every for s in statement.fixed}:
        raise UnsoundStepError(f"{in_order(tuned)[0]} is fixed in one bound and free in another")
    require_consistent(new)
    return Step("best_of", tidy(new), tuple(steps), {}, "a union bound, keeping the least")


def _require_same_subject(first: Statement, other: Statement) -> None:
    def subject(statement: Statement) -> tuple[object, ...]:
        uses = {s: statement.meanings.get(s) for s in statement.left.free_symbols}
        return statement.left, uses, statement.members, statement.size

    if subject(first) != subject(other):
        raise UnsoundStepError(f"{first.name} and {other.name} bound different things")
    require_agreement(first, other)
